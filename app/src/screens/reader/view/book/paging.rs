//! How pages fall into spreads, for one window, text size and theme.
//!
//! Pages and spreads are counted from the ones that hold the reader's place, so that a book can be read before all of
//! it has been counted.

use std::ops::{Add, Sub};

use octavo_publication::Locator;
use octavo_reader_fsm::Way;
use octavo_typeset::{PageNumber, PageSetup, Palette};

use super::page::RenderedPage;
use crate::document::{Caret, PageAddress, PageOffset};
use crate::screens::reader::view::{Across, Half, PageRenderer};
use crate::settings::Composition;

#[derive(Clone, Copy, PartialEq)]
pub struct Format {
    pub setup: PageSetup,
    pub composition: Composition,
    pub palette: Palette,
    pub across: Across,
    /// The page that one half shows, whatever the other turns to. There are then two across.
    pub held: Option<(Half, Caret)>,
}

/// How many spreads one lies after the one that holds an edition's place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SpreadOffset(pub i32);

/// It goes to other threads.
#[derive(Clone)]
pub struct Paging {
    pub format: Format,
    pub renderer: PageRenderer,
    /// The place that pages are counted from, and the number of its page.
    pub place: Locator,
    number: Option<PageNumber>,
    /// How many pages of that page's spread come before it.
    lead: i32,
}

impl Format {
    /// The half that shows one page after another, unless both turn.
    fn lone_half(self) -> Option<Half> {
        self.held.map(|(half, _)| half.other()).or((self.across == Across::One).then_some(Half::Later))
    }
}

impl Paging {
    /// Sets the part of the book that holds `place`, so it blocks.
    pub fn new(format: Format, renderer: PageRenderer, place: Locator) -> Self {
        let source = &renderer.source;
        let number = source.number_at((&place).into());
        // Without a count, only the first page is known to be odd.
        let is_first = || source.page(PageAddress::Near((&place).into(), PageOffset(-1))).is_err();
        let is_later = number.map_or_else(is_first, |number| renderer.half_of(number) == Half::Later);
        Self { format, renderer, place, number, lead: i32::from(is_later && format.lone_half().is_none()) }
    }

    /// Beyond either end of the book, gives the offset of the last page in that direction. It blocks.
    pub fn render(&self, offset: PageOffset) -> Result<RenderedPage, PageOffset> {
        let number = self.number(offset);
        let address = number.map_or(PageAddress::Near((&self.place).into(), offset), PageAddress::Number);
        let guessed = if (offset.0 + self.lead) % 2 == 0 { Half::Earlier } else { Half::Later };
        let own = number.map_or(guessed, |number| self.renderer.half_of(number));
        self.render_at(address, number, self.format.held.map_or(own, |(held, _)| held.other()))
    }

    /// It blocks.
    pub fn render_held(&self) -> Option<RenderedPage> {
        let (half, place) = self.format.held?;
        self.render_at(PageAddress::Near(place, PageOffset(0)), self.renderer.source.number_at(place), half).ok()
    }

    pub fn is_counted(&self) -> bool {
        self.number.is_some()
    }

    pub fn number(&self, offset: PageOffset) -> Option<PageNumber> {
        self.number?.0.checked_add_signed(offset.0).map(PageNumber)
    }

    pub fn offset_of(&self, number: PageNumber) -> Option<PageOffset> {
        Some(PageOffset(number.0 as i32 - self.number?.0 as i32))
    }

    /// With one page across, or one held, a spread has only one half.
    pub fn offset_in(&self, spread: SpreadOffset, half: Half) -> Option<PageOffset> {
        match self.format.lone_half() {
            Some(lone) => (half == lone).then_some(PageOffset(spread.0)),
            None => Some(PageOffset(2 * spread.0 - self.lead + i32::from(half == Half::Later))),
        }
    }

    pub fn spread_at(&self, offset: PageOffset) -> SpreadOffset {
        SpreadOffset((offset.0 + self.lead).div_euclid(if self.format.lone_half().is_some() { 1 } else { 2 }))
    }

    fn render_at(
        &self,
        address: PageAddress,
        number: Option<PageNumber>,
        half: Half,
    ) -> Result<RenderedPage, PageOffset> {
        let page = self.renderer.source.page(address)?;
        let folio = self.renderer.folio(number, half);
        Ok(RenderedPage { content: page.content(), picture: page.render(folio, self.format.palette), folio, page })
    }
}

/// In spreads.
pub fn stride(way: Way) -> i32 {
    if way == Way::Forward { 1 } else { -1 }
}

impl Add<i32> for SpreadOffset {
    type Output = Self;

    fn add(self, spreads: i32) -> Self {
        Self(self.0 + spreads)
    }
}

impl Sub for SpreadOffset {
    type Output = i32;

    fn sub(self, other: Self) -> i32 {
        self.0 - other.0
    }
}
