//! Elements that are replaced by a picture.

use std::sync::Arc;

use octavo_publication::Node;

use super::build::{Builder, Container, is_inline};
use crate::css::Length;
use crate::inline::Origin;
use crate::picture::Picture;
use crate::style::*;

impl Builder<'_> {
    /// The picture that an element shows. If an `img` has none, its alternative text takes its place.
    pub(super) fn picture(&mut self, node: Node, style: &Arc<Style>, into: &mut Container) -> Option<Arc<Picture>> {
        let (pictures, base) = (self.scope.pictures, self.scope.base);
        let reference = match node.name() {
            "svg" => return pictures.inline(node, base),
            "img" | "embed" => node.attribute("src"),
            "object" => node.attribute("data"),
            "video" => node.attribute("poster"),
            _ => return None,
        };
        let picture = reference.and_then(|reference| pictures.linked(base, reference));
        if picture.is_none() && node.name() == "img" {
            let name: String = reference.unwrap_or_default().chars().take(200).collect();
            self.warnings.push(format!("the picture {name:?} is missing or cannot be read"));
            let mut italic = Style::anonymous(&style.text);
            italic.text.font.slant = Slant::Italic;
            into.text.text(node.attribute("alt").unwrap_or_default(), Origin::Atom(node.offset().0), &Arc::new(italic));
        }
        picture
    }

    /// A picture that is a block or a float becomes one, holding a line with only the picture on it.
    pub(super) fn place_picture(
        &mut self,
        picture: Arc<Picture>,
        origin: Origin,
        style: Arc<Style>,
        into: &mut Container,
    ) {
        if is_inline(&style) {
            return self.inline(&style, into, |_, into| into.text.picture(picture, origin, &style));
        }
        let mut frame = Style::anonymous(&style.text);
        let BoxStyle { float, clear, margin, break_before, break_after, .. } = style.own;
        frame.own = BoxStyle { display: Display::Block, float, clear, margin, break_before, break_after, ..frame.own };
        let mut inner = Style::clone(&style);
        if float != Float::None && style.own.width.is_some_and(|width| width.share > 0.0) {
            frame.own.width = inner.own.width.replace(Length { pixels: 0.0, share: 1.0 });
        }
        frame.text.align = match [margin[LEFT], margin[RIGHT]].map(|margin| margin == Margin::Auto) {
            [true, true] => Align::Center,
            [true, false] => Align::Right,
            _ => style.text.align,
        };
        let mut container = Container::new(&Arc::new(frame));
        container.text.picture(picture, origin, &Arc::new(inner));
        let block = self.close(container);
        self.add(block, into);
    }
}
