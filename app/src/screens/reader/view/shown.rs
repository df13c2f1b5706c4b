//! What a view has on show, and what lies at a point of it.

use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use arrayvec::ArrayVec;
use egui::{Pos2, Rect, Vec2, vec2};
use octavo_geometry::{Bound, Side};
use octavo_reader_fsm::Way;
use octavo_typeset::{self as typeset, Folio, PageLink, PageNumber};

use super::{Half, Overlay, PageRenderer};
use crate::document::{Caret, Numbering, Page, PageContent, PageSource, PictureIndex, Strip, StripLine};

/// A column of very short chapters may have more in sight, and the tools do not reach the rest.
pub const MOST_PAGES: usize = 24;

/// All that the tools know of a view. Places in the window are in logical pixels.
pub struct Shown<'a> {
    /// `None` until the first pages have been set.
    pub renderer: Option<&'a PageRenderer>,
    /// In reading order.
    pub pages: ArrayVec<OpenPage<'a>, MOST_PAGES>,
    /// The half whose page stays while the other turns.
    pub held: Option<Half>,
    /// The numbers of those that are not held, once the book has been counted.
    pub numbers: Option<RangeInclusive<PageNumber>>,
    /// The last of the pages that will be on show once the view is at rest.
    pub heading_for: Option<PageNumber>,
    pub is_at_rest: bool,
    pub arrangement: Arrangement,
    pub window: Vec2,
    pub bound: Bound,
    pub across: Across,
    /// Where the whole book has its pages, even when they are seen close.
    pub left_page: Rect,
    pub right_page: Rect,
    pub overlays: &'a [Overlay],
    /// The pages on which numbered overlays start, as far as they are known.
    pub overlay_pages: Option<&'a HashMap<Caret, PageNumber>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Arrangement {
    /// In a book on a desk.
    Bound,
    /// Flat and larger than the window, with no book round them.
    Close,
    /// In one column.
    Scrolled,
}

/// How many pages lie side by side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Across {
    One,
    Two,
}

#[derive(Clone, Copy)]
pub struct OpenPage<'a> {
    pub page: &'a Arc<dyn Page>,
    pub content: &'a PageContent,
    /// Only in a column.
    pub strip: Option<&'a Strip>,
    pub folio: Folio,
    pub half: Half,
    /// Its own size, and where it is in the window.
    pub pixels: Vec2,
    pub rect: Rect,
}

/// The way that a tap or a key at one side of a book turns.
pub fn way_at(side: Side, bound: Bound) -> Way {
    if (side == Side::Right) == (bound == Bound::Left) { Way::Forward } else { Way::Back }
}

impl<'a> Shown<'a> {
    pub fn source(&self) -> Option<&'a Arc<dyn PageSource>> {
        Some(&self.renderer?.source)
    }

    pub fn numbering(&self) -> Option<&'a Numbering> {
        self.source()?.numbering()
    }

    /// The number that is printed on a page, or else its own.
    pub fn name_of(&self, page: PageNumber) -> String {
        self.numbering().and_then(|numbering| numbering.label(page)).map_or_else(|| page.0.to_string(), String::from)
    }

    pub fn page_of(&self, caret: Caret) -> Option<PageNumber> {
        self.overlay_pages?.get(&caret).copied()
    }

    pub fn way_at(&self, side: Side) -> Way {
        way_at(side, self.bound)
    }

    pub fn page_rect(&self, side: Side) -> Rect {
        if side == Side::Left { self.left_page } else { self.right_page }
    }

    pub fn text(&self) -> String {
        if self.arrangement == Arrangement::Scrolled {
            let lines = self.pages.iter().flat_map(|page| page.lines_in(self.window));
            return lines.map(|line| line.text.as_str()).collect::<String>().trim_end().into();
        }
        self.pages.iter().map(|page| page.content.text.trim_end()).collect::<Vec<_>>().join("\n")
    }

    /// Whether a place is in sight, other than on a held page.
    pub fn holds(&self, caret: Caret) -> bool {
        self.turning_pages().filter(|page| page.content.holds(caret)).any(|page| {
            let line = page.strip.and_then(|strip| strip.line_of(caret));
            line.is_none_or(|line| line.shows_in(&page.heights_in(self.window)))
        })
    }

    /// The start of the text in sight, other than on a held page.
    pub fn first(&self) -> Option<Caret> {
        let line = self.pages.iter().flat_map(|page| page.lines_in(self.window)).next();
        line.map(|line| line.start).or(self.turning_pages().next().map(|page| page.content.first()))
    }

    pub fn turning_pages(&self) -> impl Iterator<Item = &OpenPage<'a>> {
        self.pages.iter().filter(|page| Some(page.half) != self.held)
    }

    /// Where a passage shows in the window.
    pub fn rects(&self, passage: Range<Caret>) -> Vec<Rect> {
        let mut rects = Vec::new();
        for page in &self.pages {
            rects.extend(page.content.rects(passage.clone()).into_iter().map(|rect| page.in_window(rect)));
        }
        rects
    }

    /// Nothing can be pointed at while leaves turn.
    pub fn page_near(&self, at: Pos2) -> Option<OpenPage<'a>> {
        let distance = |page: &OpenPage| page.rect.distance_to_pos(at);
        let is_flat = self.is_at_rest || self.arrangement == Arrangement::Scrolled;
        self.pages.iter().copied().filter(|_| is_flat).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub fn character_at(&self, at: Pos2) -> Option<Caret> {
        let page = self.page_near(at)?;
        let at = page.on_page(at);
        page.content.boxes.character_at(at.x, at.y)
    }

    pub fn caret_near(&self, at: Pos2, zone: typeset::Zone) -> Option<Caret> {
        let page = self.page_near(at)?;
        let at = page.on_page(at);
        page.content.boxes.caret_near(at.x, at.y, zone)
    }

    /// The nearest link within `reach`, and that part of it.
    pub fn link_at(&self, at: Pos2, reach: f32) -> Option<(&'a PageLink, Rect)> {
        let page = self.page_near(at)?;
        let links = page.content.links.iter();
        let parts = links.flat_map(|link| link.rects.iter().map(move |rect| (link, page.in_window(*rect))));
        let near = parts.filter(|(_, rect)| rect.distance_to_pos(at) <= reach);
        near.min_by(|a, b| a.1.distance_to_pos(at).total_cmp(&b.1.distance_to_pos(at)))
    }

    /// The topmost picture, or else a table that was too wide.
    pub fn picture_at(&self, at: Pos2) -> Option<(Arc<dyn Page>, PictureIndex)> {
        let page = self.page_near(at)?;
        let find = |rects: &[typeset::Rect]| rects.iter().rposition(|rect| page.in_window(*rect).contains(at));
        let picture = find(&page.content.pictures).map(PictureIndex::Picture);
        Some((page.page.clone(), picture.or(find(&page.content.tables).map(PictureIndex::Table))?))
    }
}

impl<'a> OpenPage<'a> {
    /// Those lines of a strip that can be read in a window.
    pub fn lines_in(&self, window: Vec2) -> impl Iterator<Item = &'a StripLine> + use<'a> {
        let sight = self.heights_in(window);
        self.strip.into_iter().flat_map(|strip| &strip.lines).filter(move |line| line.shows_in(&sight))
    }

    pub fn in_window(&self, rect: typeset::Rect) -> Rect {
        let zoom = self.rect.size() / self.pixels;
        Rect::from_min_size(self.rect.min + vec2(rect.x, rect.y) * zoom, vec2(rect.width, rect.height) * zoom)
    }

    fn heights_in(&self, window: Vec2) -> Range<f32> {
        self.on_page(Pos2::ZERO).y..self.on_page(window.to_pos2()).y
    }

    fn on_page(&self, at: Pos2) -> Vec2 {
        (at - self.rect.min) / (self.rect.size() / self.pixels)
    }
}
