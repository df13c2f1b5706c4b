//! A piece of the column, and the job that draws it.

use std::ops::Range;
use std::sync::Arc;

use image::RgbaImage;
use octavo_reader_fsm::Way;
use octavo_typeset::{Folio, PageNumber, Rect};

use crate::document::{Caret, Half, Page, PageAddress, PageContent, PageOffset, Strip, StripLine};
use crate::screens::reader::view::shapes::{Shape, Surface};
use crate::screens::reader::view::{Overlay, PageRenderer};

/// In pixels. A longer strip is cut into tiles, so that a comic of any length takes no more memory than a page.
const TALLEST: u32 = 2048;

/// A page's strip, or some rows of it.
pub struct Tile {
    pub page: Arc<dyn Page>,
    pub content: PageContent,
    pub strip: Strip,
    pub folio: Folio,
    pub rows: Range<u32>,
    width: u32,
    /// Those of the whole strip, and what they were made from.
    pub shapes: Vec<Shape>,
    overlays: Arc<[Overlay]>,
}

pub type Drawn = (Tile, RgbaImage);

/// Where the top of the window lies in a book, whatever its setting.
#[derive(Clone, Copy, PartialEq)]
pub struct Spot {
    pub landmark: Landmark,
    /// How far below that, in widths of the column.
    pub past: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Landmark {
    Line(Caret),
    Page(PageNumber),
}

/// It holds nothing that must be allocated.
pub struct Order {
    address: PageAddress,
    row: Row,
    pub overlays: Arc<[Overlay]>,
}

/// A row of its strip that a tile is to hold.
#[derive(Clone, Copy)]
enum Row {
    At(u32),
    Last,
    AtSpot(Spot),
}

impl Order {
    pub fn at(spot: Spot, overlays: Arc<[Overlay]>) -> Self {
        let address = match spot.landmark {
            Landmark::Line(caret) => PageAddress::Near(caret, PageOffset(0)),
            Landmark::Page(number) => PageAddress::Number(number),
        };
        Self { address, row: Row::AtSpot(spot), overlays }
    }

    /// `None` beyond either end of the book. It blocks.
    pub fn make(self, renderer: &PageRenderer, width: u32) -> Option<Drawn> {
        let page = renderer.source.page(self.address).ok()?;
        let content = page.content();
        let number = match self.address {
            PageAddress::Number(number) => Some(number),
            PageAddress::Near(..) => renderer.source.number_at(content.first()),
        };
        let folio = renderer.folio(number, Half::Later);
        let strip = page.strip();
        let mut tile =
            Tile { page, content, strip, folio, rows: 0..0, width, shapes: Vec::new(), overlays: Arc::default() };
        let row = match self.row {
            Row::At(row) => row,
            Row::Last => u32::MAX,
            Row::AtSpot(spot) => tile.row_of(spot) as u32,
        };
        let top = row.min(tile.strip.height.saturating_sub(1)) / TALLEST * TALLEST;
        tile.rows = top..tile.strip.height.min(top + TALLEST);
        tile.show(&self.overlays);
        let area = Rect::new(0.0, top as f32, width as f32, tile.rows.len() as f32);
        let picture = tile.page.render_area(folio, renderer.palette, area, 1.0);
        Some((tile, picture))
    }
}

impl Tile {
    pub fn neighbour(&self, way: Way, overlays: Arc<[Overlay]>) -> Order {
        let (pages, row) = match way {
            Way::Forward if self.ends_strip() => (1, Row::At(0)),
            Way::Forward => (0, Row::At(self.rows.end)),
            Way::Back if self.rows.start == 0 => (-1, Row::Last),
            Way::Back => (0, Row::At(self.rows.start - 1)),
        };
        let address = match self.folio.number {
            Some(PageNumber(own)) => PageAddress::Number(PageNumber(own.saturating_add_signed(pages))),
            None => PageAddress::Near(self.content.first(), PageOffset(pages)),
        };
        Order { address, row, overlays }
    }

    pub fn ends_strip(&self) -> bool {
        self.rows.end == self.strip.height
    }

    /// Whether it is read all at once and not line by line, as vertical text is, and fits this height.
    pub fn is_block_within(&self, height: f32) -> bool {
        let is_tall = |line: &StripLine| line.heights.end - line.heights.start > height / 2.0;
        self.rows.start == 0 && self.strip.height as f32 <= height && self.strip.lines.iter().any(is_tall)
    }

    /// The row of its strip that lies at the top of the window. It may be beyond either end.
    pub fn row_of(&self, Spot { landmark, past }: Spot) -> f32 {
        let line = match landmark {
            Landmark::Line(caret) if caret > self.content.first() => self.strip.line_of(caret),
            Landmark::Line(_) | Landmark::Page(_) => None,
        };
        line.map_or(0.0, |line| line.heights.start) + past * self.width as f32
    }

    pub fn show(&mut self, overlays: &Arc<[Overlay]>) {
        if !Arc::ptr_eq(&self.overlays, overlays) {
            self.overlays = overlays.clone();
            let strip = Some(&self.strip);
            self.shapes =
                Surface { content: &self.content, width: self.width, side: self.folio.side, strip }.shapes(overlays);
        }
    }
}
