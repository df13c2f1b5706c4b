//! Elements that are replaced by a picture.

use std::sync::Arc;

use octavo_publication::Node;

use super::build::{Builder, Container};
use super::{Block, Role};
use crate::css::{Length, Token};
use crate::inline::Origin;
use crate::picture::Picture;
use crate::style::*;
use crate::warning::{Warning, WarningKind};

impl Builder<'_> {
    /// The picture that an element shows. If an `img` has none, its alternative text takes its place.
    pub(super) fn picture(&mut self, node: Node, style: &Arc<Style>, into: &mut Container) -> Option<Arc<Picture>> {
        let pictures = self.scope.pictures;
        let base = &self.scope.chapter.href;
        let reference = match node.name() {
            "svg" => return pictures.inline(node, base, &self.cascade.styles.svg_css),
            "img" | "embed" => node.attribute("src"),
            "object" => node.attribute("data"),
            "video" => node.attribute("poster"),
            _ => return None,
        };
        let picture = reference.and_then(|reference| pictures.linked(base, reference));
        if picture.is_none() && node.name() == "img" {
            let name: String = reference.unwrap_or_default().chars().take(200).collect();
            self.warnings.insert(Warning::new(
                WarningKind::Picture,
                format!("the picture {name:?} is missing or cannot be read"),
            ));
            let mut italic = Style::anonymous(&style.text);
            italic.text.font.slant = Slant::Italic;
            into.text.text(node.attribute("alt").unwrap_or_default(), Origin::Atom(node.offset().0), &Arc::new(italic));
        }
        picture
    }

    /// Finds the files that a `style` attribute names. Those in style sheets were found when the sheets were read.
    pub(super) fn find_backgrounds(&self, style: &mut Style) {
        let Some(image) = style.own.fixed.background_image.as_mut().filter(|_| self.cascade.frame.is_fixed()) else {
            return;
        };
        let find = |token: &Token| match token {
            Token::Url(url) => self.scope.book.resolve(&self.scope.chapter.href, url).map(Token::File),
            other => Some(other.clone()),
        };
        *image = image.iter().filter_map(find).collect();
    }

    /// A picture that is a block or a float becomes one, holding a line with only the picture on it.
    pub(super) fn place_picture(
        &mut self,
        picture: Arc<Picture>,
        origin: Origin,
        style: Arc<Style>,
        into: &mut Container,
    ) {
        if style.is_inline() {
            return self.inline(&style, into, |_, into| into.text.picture(picture, origin, &style));
        }
        if self.cascade.frame.is_fixed() && style.own.float == Float::None {
            let mut container = Container::new(&style);
            container.text.picture(picture, origin, &style);
            let block = Block { role: Role::Replaced, ..self.close(container) };
            return self.add(block, into);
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
