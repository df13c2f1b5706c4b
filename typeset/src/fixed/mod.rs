//! Fixed layout: one document is one page of a size that it declares, laid out as a browser would and then scaled.

mod layout;
mod size;
mod transform;
mod words;

use std::sync::Arc;

use octavo_publication::{Document, Href, Layout, PageSide, Spread};

pub(crate) use transform::matrix;

use crate::boxes::Block;
use crate::chapter::Chapter;
use crate::css::Color;
use crate::pagebreak::{Kind, PageSlice};
use crate::print::{Group, Item};
use crate::setup::{Frame, Rect};
use crate::typesetter::Typesetter;

/// The limits on a side of a page, in CSS pixels.
const SHORTEST_SIDE: f32 = 16.0;
const LONGEST_SIDE: f32 = 20_000.0;
/// The width of a page that is a drawing with proportions but no size.
const DRAWING_WIDTH: f32 = 1000.0;
/// The width of a page that leaves its size to the device, as mobile browsers take it.
const DEVICE_WIDTH: f32 = 980.0;
/// How many pages the proportions of a book are judged by.
const SAMPLE: usize = 5;

impl Typesetter {
    /// The width over the height of the pages, if most of the book has a fixed layout. It does not depend on the setup.
    pub fn proportions(&self) -> Option<f32> {
        let items = self.book.reading_order();
        let fixed: Vec<_> = (0..items.len()).filter(|item| items[*item].layout == Layout::Fixed).collect();
        if 2 * fixed.len() <= items.len() {
            return None;
        }
        let sample = fixed.iter().step_by(fixed.len().div_ceil(SAMPLE));
        let sizes = sample
            .filter_map(|item| Some((*item, self.declared_size(&self.chapter(*item).document, &items[*item].href)?)));
        let halved =
            |item: usize| items[item].side == Some(PageSide::Center) && self.book.metadata().spread != Spread::Never;
        let proportion = |(item, [width, height]): (usize, [f32; 2])| {
            width / height / if width > height && halved(item) { 2.0 } else { 1.0 }
        };
        let mut proportions: Vec<_> = sizes.map(proportion).collect();
        proportions.sort_by(f32::total_cmp);
        proportions.get(proportions.len() / 2).copied()
    }

    pub(crate) fn fixed_frame(&self, document: &Document, href: &Href) -> Frame {
        let device = [DEVICE_WIDTH, DEVICE_WIDTH * self.frame.setup.height as f32 / self.frame.setup.width as f32];
        Frame::fixed(self.declared_size(document, href).unwrap_or(device))
    }

    /// The size of a fixed page in CSS pixels: by its first viewport, or else by its only picture.
    fn declared_size(&self, document: &Document, href: &Href) -> Option<[f32; 2]> {
        let mut metas = document.nodes().filter(|node| node.name() == "meta");
        let size =
            match metas.find(|meta| meta.attribute("name").is_some_and(|name| name.eq_ignore_ascii_case("viewport"))) {
                Some(meta) => {
                    [dimension(meta.attribute("content")?, "width")?, dimension(meta.attribute("content")?, "height")?]
                }
                None if document.text().trim().chars().count() == 1 => {
                    let node = document.nodes().find(|node| matches!(node.name(), "img" | "svg"))?;
                    let picture = match node.attribute("src") {
                        Some(source) => self.pictures.linked(href, source),
                        None => self.pictures.inline(node, href, &Arc::default()),
                    };
                    picture?.natural_size(DRAWING_WIDTH)
                }
                None => return None,
            };
        Some(size.map(|side| side.clamp(SHORTEST_SIDE, LONGEST_SIDE)))
    }

    /// Whether pages face each other, so that it matters which side each is on.
    pub(crate) fn has_spreads(&self, layout: Layout) -> bool {
        self.preferences.spreads && (layout != Layout::Fixed || self.book.metadata().spread != Spread::Never)
    }

    /// A fixed document's page, or its two if it is wide and asks for the middle of a spread.
    pub(crate) fn set_fixed(&self, chapter: &Chapter, root: &Block) -> Vec<PageSlice> {
        let sheet = chapter.frame.text_block();
        let (mut print, mut lines) =
            self.with_setter(&chapter.frame, |setter| layout::lay_out(root, setter, &self.pictures));
        words::join(&mut lines, &print, &chapter.document);
        print.items.insert(0, Item::Background { rect: sheet, color: Color::WHITE, radius: 0.0 });
        print.group(|group| Group { clip: Some(sheet), keeps_colors: true, ..group });

        let page = Rect::new(0.0, 0.0, self.frame.setup.width as f32, self.frame.setup.height as f32);
        let side = self.book.reading_order()[chapter.item].side.filter(|_| self.has_spreads(Layout::Fixed));
        let is_across = side == Some(PageSide::Center) && sheet.width > sheet.height && chapter.document.end().0 > 0;
        let shifts = if !is_across {
            vec![0.0]
        } else if self.is_bound_left() {
            vec![0.0, page.width]
        } else {
            vec![page.width, 0.0]
        };
        let room = page.width * shifts.len() as f32;
        let scale = (room / sheet.width).min(page.height / sheet.height);
        // A page that knows its side lies against the gutter, so that a picture can run on across it.
        let share = match side {
            Some(PageSide::Left) => 1.0,
            Some(PageSide::Right) => 0.0,
            _ => 0.5,
        };
        let x = (room - sheet.width * scale) * share;
        let y = (page.height - sheet.height * scale) / 2.0;
        let slice = |shift: f32| {
            let mut print = print.clone();
            print.magnify(scale, [x - shift, y]);
            print.group(|group| Group { clip: Some(page), ..group });
            PageSlice { lines: std::mem::take(&mut lines), kind: Kind::Fixed(print), ..PageSlice::default() }
        };
        shifts.into_iter().map(slice).collect()
    }
}

/// The first value of `name` in a viewport's list, as pixels whatever its unit.
fn dimension(list: &str, name: &str) -> Option<f32> {
    let mut words = list.split([',', ';', '=', ' ', '\t', '\n']).filter(|word| !word.is_empty());
    words.find(|word| word.eq_ignore_ascii_case(name))?;
    let value = words.next()?.trim_end_matches(|character: char| !character.is_ascii_digit());
    value.parse().ok().filter(|side: &f32| *side > 0.0)
}
