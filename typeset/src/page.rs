//! A finished page: glyph runs, pictures and rules at their places, each remembering its source.

use std::ops::Range;
use std::sync::Arc;

use octavo_publication::{CharOffset, ItemIndex, Locator, NodeId};

use crate::drawn_text::DrawnLetter;
use crate::inline::Setter;
use crate::note::{NoteSource, Placing};
use crate::pagebreak::{Kind, PageSlice};
use crate::panel::{Area, layers};
use crate::print::{DisplayList, GlyphRun, Item, PlacedPicture};
use crate::section::Section;
use crate::setup::{Frame, PageSetup, Rect};
use crate::style::{Style, WritingMode};

/// What is printed on one page, in pixels from its top left corner, without running head or number.
pub struct Page {
    pub(crate) print: DisplayList,
    text: String,
    pub(crate) start: Locator,
    span: Range<u32>,
    /// The notes at its foot, each with the offsets of it that are here.
    pub(crate) notes: Vec<(Arc<NoteSource>, Range<u32>)>,
    /// The notes of its section that are set away from their own places.
    moved: Arc<[Range<u32>]>,
    tables: Vec<PlacedTable>,
}

/// The part on one page of a table that was too wide for it. [`Typesetter::table`](crate::Typesetter::table) sets it large.
#[derive(Clone, Debug)]
pub struct PlacedTable {
    pub rect: Rect,
    pub(crate) item: usize,
    pub(crate) node: NodeId,
    /// Of the page's first character.
    pub(crate) offset: u32,
}

impl Page {
    pub(crate) fn new(section: &Section, number: usize, start: Locator, setter: &mut Setter) -> Self {
        let slice = &section.pages[number];
        let evened = slice.evened(setter);
        let shown = evened.as_ref().unwrap_or(slice);
        let text = slice.text();
        let mut print = match &slice.kind {
            Kind::Fixed(print) => print.clone(),
            _ => print_flowing(shown, setter),
        };
        if let Some(canvas) = &section.canvas {
            add_canvas(&mut print, canvas, !text.trim().is_empty() || slice.foot.is_some(), setter);
        }
        let table = |&(rect, node): &(Rect, NodeId)| PlacedTable {
            rect: setter.frame.on_page(shown.in_frame(rect, setter.frame)),
            item: start.item.0,
            node,
            offset: start.offset.0,
        };
        let notes = slice.foot.iter().flat_map(|foot| &foot.parts).map(|part| {
            let sources = part.lines.iter().filter_map(|line| line.paragraph.source(line.text.clone()));
            (part.source.clone(), sources.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default())
        });
        Self {
            tables: shown.squeezed.iter().map(table).collect(),
            notes: notes.collect(),
            moved: section.moved.clone(),
            span: section.span(number),
            print,
            text,
            start,
        }
    }

    /// A page that only keeps the next one on its proper side.
    pub(crate) fn blank(start: Locator) -> Self {
        Self {
            print: DisplayList::default(),
            text: String::new(),
            span: start.offset.0..start.offset.0,
            start,
            notes: Vec::new(),
            moved: Arc::default(),
            tables: Vec::new(),
        }
    }

    /// The text in logical order. Lines are joined as in the source, with a line feed between paragraphs.
    /// A note that is set only at the foot comes whole after a paragraph, which may end on a later page.
    pub fn text(&self) -> String {
        self.text.clone()
    }

    /// The place of the first thing on the page. A blank page has that of the page that it faces.
    pub fn start(&self) -> Locator {
        self.start.clone()
    }

    /// The offsets, in the item of [`start`](Self::start), that lead to this page, but see [`holds`](Self::holds).
    pub fn span(&self) -> Range<CharOffset> {
        CharOffset(self.span.start)..CharOffset(self.span.end)
    }

    /// Whether a place leads to this page. Unlike [`span`](Self::span), it knows where footnotes have gone.
    pub fn holds(&self, item: ItemIndex, CharOffset(offset): CharOffset) -> bool {
        let offset = DrawnLetter::at(offset).map_or(offset, |letter| letter.drawing);
        let is_moved = self
            .moved
            .get(self.moved.partition_point(|note| note.end <= offset))
            .is_some_and(|note| note.start <= offset);
        let is_at_foot = |(note, here): &(Arc<NoteSource>, Range<u32>)| {
            note.placing != Placing::Copy && note.item == item.0 && here.contains(&offset)
        };
        self.notes.iter().any(is_at_foot) || (item == self.start.item && !is_moved && self.span.contains(&offset))
    }

    /// The tables that had to be squeezed to fit.
    pub fn tables(&self) -> &[PlacedTable] {
        &self.tables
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

fn print_flowing(slice: &PageSlice, setter: &mut Setter) -> DisplayList {
    let frame = setter.frame;
    let mut print = slice.print(setter);
    if frame.mode != WritingMode::Horizontal {
        print.turn(frame.setup.width as f32);
    } else if frame.is_continuous {
        return print;
    }
    let is_plate = matches!(slice.kind, Kind::Plate);
    if let [Item::Picture(picture)] = &mut *print.items {
        picture.rect = centre_picture(picture.rect, is_plate, frame);
        for slot in print.slots.iter_mut().flatten() {
            slot.rect = picture.rect;
        }
    } else if let Some(boxes) = slice.panels.iter().map(|panel| panel.rect).reduce(Rect::union).filter(|_| is_plate) {
        let all = slice.lines.iter().map(|line| line.rect).fold(boxes, Rect::union);
        let all = frame.on_page(slice.in_frame(all, frame));
        let block = frame.text_block();
        let spare = [block.width - all.width, block.height - all.height].map(|spare| spare.max(0.0));
        print.magnify(1.0, [(block.x + spare[0] / 2.0 - all.x).round(), (block.y + spare[1] * 0.45 - all.y).round()]);
    }
    print
}

/// A picture behind the root or the body covers the whole page. If that is all there is, none of it is cropped.
fn add_canvas(print: &mut DisplayList, style: &Style, has_text: bool, setter: &Setter) {
    let PageSetup { width, height, .. } = setter.frame.setup;
    let rect = Rect::new(0.0, 0.0, width as f32, height as f32);
    let area = Area { rect, shown: rect, radius: 0.0, px: setter.frame.px(), has_text, shows_whole: !has_text };
    print.group(|group| group);
    print.items.splice(..0, setter.pictures.into_iter().flat_map(|pictures| layers(style, area, pictures)));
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
