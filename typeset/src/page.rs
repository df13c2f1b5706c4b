//! A finished page: glyph runs, pictures and rules at their places, each remembering its source.

use std::ops::Range;

use octavo_publication::{CharOffset, Locator};

use crate::inline::{Line, Setter};
use crate::limits::{Allowance, PAGE_DASHES};
use crate::pagebreak::{Kind, PageSlice};
use crate::print::{DisplayList, GlyphRun, Item, PlacedPicture};
use crate::setup::{Frame, Rect};
use crate::style::WritingMode;

/// What is printed on one page, in pixels from its top left corner, without running head or number.
pub struct Page {
    pub(crate) print: DisplayList,
    text: String,
    start: Locator,
    span: Range<u32>,
}

impl Page {
    pub(crate) fn new(slice: &PageSlice, start: Locator, span: Range<u32>, setter: &mut Setter) -> Self {
        let print = match &slice.kind {
            Kind::Fixed(print) => print.clone(),
            kind => {
                let mut print = slice.print(setter, &Allowance::new(PAGE_DASHES));
                if setter.frame.mode != WritingMode::Horizontal {
                    print.turn(setter.frame.setup.width as f32);
                }
                if let [Item::Picture(picture)] = &mut *print.items
                    && !matches!(kind, Kind::Note)
                {
                    picture.rect = centre_picture(picture.rect, matches!(kind, Kind::Plate), setter.frame);
                    for slot in print.slots.iter_mut().flatten() {
                        slot.rect = picture.rect;
                    }
                }
                print
            }
        };
        Self { print, text: slice.text(), start, span }
    }

    /// A page that only keeps the next one on its proper side.
    pub(crate) fn blank(start: Locator) -> Self {
        Self { print: DisplayList::default(), text: String::new(), span: start.offset.0..start.offset.0, start }
    }

    /// The text in logical order. Lines are joined as in the source, with a line feed between paragraphs.
    pub fn text(&self) -> String {
        self.text.clone()
    }

    /// The place of the first thing on the page. A blank page has that of the page that it faces.
    pub fn start(&self) -> Locator {
        self.start.clone()
    }

    /// The offsets, in the item of [`start`](Self::start), that lead to this page.
    pub fn span(&self) -> Range<CharOffset> {
        CharOffset(self.span.start)..CharOffset(self.span.end)
    }

    /// The glyph runs, line by line.
    pub fn runs(&self) -> impl Iterator<Item = &GlyphRun> {
        self.leaves().filter_map(|item| if let Item::Glyphs(run) = item { Some(run) } else { None })
    }

    /// The pictures, but for backgrounds, from the lowest to the topmost.
    pub fn pictures(&self) -> impl Iterator<Item = &PlacedPicture> {
        self.leaves().filter_map(|item| if let Item::Picture(picture) = item { Some(picture) } else { None })
    }

    fn leaves(&self) -> impl Iterator<Item = &Item> {
        self.print.items.iter().flat_map(Item::leaves)
    }
}

impl PageSlice {
    pub fn text(&self) -> String {
        let readable = |line: &Line| {
            let characters = line.paragraph.readable(line.text.clone()).map(|(_, character)| character);
            String::from_iter(characters.chain(line.separator()))
        };
        let mut text: String = self.lines.iter().map(readable).collect();
        text.truncate(text.trim_end_matches([' ', '\n']).len());
        text
    }

    /// Its boxes and lines within the setter's frame, with the lines still level.
    pub fn print(&self, setter: &mut Setter, dashes: &Allowance) -> DisplayList {
        let frame = *setter.frame;
        let mut print = DisplayList::default();
        let shift = |rect: Rect| Rect { x: rect.x + frame.left, y: rect.y - self.top + frame.top, ..rect };
        // Columns that run from left to right are those that run from right to left, in the opposite order.
        let order = |rect: Rect| match frame.mode {
            WritingMode::VerticalLr => Rect { y: 2.0 * frame.top + frame.depth - rect.bottom(), ..rect },
            _ => rect,
        };
        let span = self.span.start - self.top + frame.top..self.span.end - self.top + frame.top;
        for panel in &self.panels {
            crate::panel::print_part(&panel.style, shift(panel.rect), &span, &frame, dashes, &mut print.items);
        }
        for item in &mut print.items {
            if let Item::Background { rect, .. } | Item::Rule { rect, .. } | Item::Ring { rect, .. } = item {
                *rect = order(*rect);
            }
        }
        for line in &self.lines {
            print.slots.push(setter.place(&Line { rect: order(shift(line.rect)), ..line.clone() }, &mut print.items));
        }
        print
    }
}

/// Centres a picture that is alone on its page. A large one that is a whole document, as a cover is, grows
/// into the margins.
fn centre_picture(rect: Rect, is_plate: bool, frame: &Frame) -> Rect {
    let width = frame.setup.width as f32;
    let height = frame.setup.height as f32;
    let margin = frame.setup.inner_margin();
    let block = frame.text_block();
    let is_large = rect.width >= block.width / 2.0 || rect.height >= block.height / 2.0;
    if !(is_plate && is_large) {
        let x = if frame.mode == WritingMode::Horizontal { rect.x } else { (width - rect.width) / 2.0 };
        return Rect { x, y: block.y + (block.height - rect.height) * 0.45, ..rect };
    }
    let scale = ((width - 2.0 * margin - 2.0) / rect.width).min((height - 2.0 * margin.min(block.y)) / rect.height);
    let fitted_width = rect.width * scale;
    let fitted_height = rect.height * scale;
    Rect::new((width - fitted_width) / 2.0, (height - fitted_height) / 2.0, fitted_width, fitted_height)
}
