//! One page of a book, and the places in it.

use std::ops::Range;

use image::RgbaImage;
use octavo_publication::{CharOffset, ItemIndex, Locator};
use octavo_typeset::{Folio, PageLink, PageNumber, Palette, Rect};

/// A place between two characters. Unlike a [`Locator`], it is good only for this copy of the book.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Caret {
    pub item: ItemIndex,
    pub offset: CharOffset,
}

/// How many pages one lies after another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PageOffset(pub i32);

#[derive(Clone, Copy)]
pub enum PageAddress {
    /// Only once the book has been counted.
    Number(PageNumber),
    /// From the page that holds a place.
    Near(Caret, PageOffset),
}

/// One of a page's [`pictures`](PageContent::pictures).
#[derive(Clone, Copy)]
pub struct PictureIndex(pub usize);

/// Every method blocks. Rectangles are in pixels from the page's top left corner.
pub trait Page: Send + Sync {
    fn content(&self) -> PageContent;

    /// The same as the content's, at a fraction of the cost.
    fn text(&self) -> String;

    /// Opaque, and of the size that the source was made for.
    fn render(&self, folio: Folio, palette: Palette) -> RgbaImage;

    /// Part of it, drawn afresh at `zoom` times its size.
    fn render_area(&self, folio: Folio, palette: Palette, area: Rect, zoom: f32) -> RgbaImage;

    /// A picture on it, as large as it was made but with no side over `max_side`.
    fn picture(&self, index: PictureIndex, max_side: u32) -> Option<RgbaImage>;
}

/// What is on a page. Nothing here blocks.
pub struct PageContent {
    /// The place of the first thing on it.
    pub start: Locator,
    /// The offsets, in the item of `start`, that lead to it.
    pub span: Range<CharOffset>,
    pub text: String,
    pub boxes: Box<dyn TextBoxes>,
    pub links: Vec<PageLink>,
    /// From the lowest to the topmost.
    pub pictures: Vec<Rect>,
}

/// Where a page's characters are.
pub trait TextBoxes: Send {
    /// One for each unbroken piece of a line.
    fn rects(&self, span: Range<CharOffset>) -> Vec<Rect>;

    /// The character under a point, if that is on a line of text.
    fn character_at(&self, x: f32, y: f32) -> Option<CharOffset>;

    /// The place between two characters that is nearest to a point.
    fn offset_near(&self, x: f32, y: f32) -> Option<CharOffset>;
}

impl From<&Locator> for Caret {
    fn from(place: &Locator) -> Self {
        Self { item: place.item, offset: place.offset }
    }
}

impl Caret {
    /// With no quoted words.
    pub fn locator(self) -> Locator {
        Locator { item: self.item, offset: self.offset, ..Locator::default() }
    }

    /// Another place in the same item.
    pub fn at(self, offset: CharOffset) -> Self {
        Self { offset, ..self }
    }

    /// `None` before the start of its item.
    pub fn moved_by(self, characters: i32) -> Option<Self> {
        Some(self.at(CharOffset(self.offset.0.checked_add_signed(characters)?)))
    }
}

impl PageContent {
    pub fn first(&self) -> Caret {
        Caret::from(&self.start)
    }

    pub fn holds(&self, caret: Caret) -> bool {
        caret == self.first() || caret.item == self.start.item && self.span.contains(&caret.offset)
    }

    /// The boxes that cover what it shows of a passage.
    pub fn rects(&self, passage: Range<Caret>) -> Vec<Rect> {
        let start = passage.start.max(self.first().at(self.span.start));
        let end = passage.end.min(self.first().at(self.span.end));
        if start < end { self.boxes.rects(start.offset..end.offset) } else { Vec::new() }
    }
}
