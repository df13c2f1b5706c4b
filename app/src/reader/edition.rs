//! A book as set for one window, text size and theme, and those of its pages that are at hand.
//!
//! Pages and spreads are counted from the ones that hold the reader's place, so an edition is usable before the
//! whole book has been counted. It then has no page numbers, and a new edition replaces it when the count comes.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use octavo_geometry::{Bound, Side};
use octavo_publication::Locator;
use octavo_typeset::{Folio, PageId, PageNumber, PageSetup, Pagination, Palette, Typesetter};

use super::framing::Across;
use super::print::{Caret, Print, Proof};
use crate::gl::{Gpu, Texture};
use crate::settings::Composition;

/// Pages that may be in the press at once. Few, so that what is asked for next is never far down a queue.
const AT_ONCE: usize = 3;
/// Pages that are not wanted are dropped beyond this many bytes. Each is kept clean, and as a texture with its marks.
const BUDGET: usize = 48 << 20;

#[derive(Clone, Copy, PartialEq)]
pub struct Format {
    pub setup: PageSetup,
    pub composition: Composition,
    pub palette: Palette,
    pub across: Across,
}

/// A half of a spread.
#[derive(Clone, Copy, PartialEq)]
pub enum Half {
    Earlier,
    Later,
}

/// All that it takes to print a page. It goes to other threads.
#[derive(Clone)]
pub struct Press {
    pub format: Format,
    pub typesetter: Arc<Typesetter>,
    pub count: Option<Arc<Pagination>>,
    bound: Bound,
    anchor: PageId,
    /// 1 if the anchor is the later page of two.
    lead: i32,
}

/// A page, or else the offset of the last one that there is in that direction.
pub type Printed = Result<Box<Proof>, i32>;

#[derive(Clone, Copy)]
pub enum Face<'a> {
    Printed(&'a Texture),
    /// Before the first page or after the last.
    Endpaper,
    /// With one page across, the backs of the leaves are empty.
    Blank,
}

pub struct Edition {
    pub serial: u64,
    pub press: Press,
    /// The place that it was made for.
    pub place: Locator,
    /// Page offsets, as far as they are known.
    extent: RangeInclusive<i32>,
    pub prints: Vec<(i32, Print)>,
    coming: Vec<i32>,
    /// The pages of marks and search hits.
    pub folios: HashMap<Caret, PageNumber>,
}

impl Half {
    pub const BOTH: [Self; 2] = [Self::Earlier, Self::Later];

    pub fn side(self, bound: Bound) -> Side {
        if (self == Self::Earlier) == (bound == Bound::Left) { Side::Left } else { Side::Right }
    }
}

impl Press {
    /// Sets the section that holds `place`.
    pub fn new(
        format: Format,
        typesetter: Arc<Typesetter>,
        count: Option<Arc<Pagination>>,
        bound: Bound,
        place: &Locator,
    ) -> Self {
        let anchor = typesetter.page_at(place);
        // Odd pages are the later ones, as in any printed book. Without a count, only the first is known to be odd.
        let odd = count
            .as_ref()
            .map_or_else(|| typesetter.previous(anchor).is_none(), |count| count.number(anchor).0 % 2 == 1);
        Self { format, typesetter, count, bound, anchor, lead: i32::from(odd && format.across == Across::Two) }
    }

    pub fn print(&self, offset: i32) -> Printed {
        let number = self.number(offset);
        let id = match self.count.as_ref().zip(number).and_then(|(count, number)| count.page_id(number)) {
            Some(id) => id,
            None => (0..offset.abs()).try_fold(self.anchor, |id, walked| {
                if offset > 0 {
                    self.typesetter.next(id).ok_or(walked)
                } else {
                    self.typesetter.previous(id).ok_or(-walked)
                }
            })?,
        };
        let earlier = number.map_or((offset + self.lead) % 2 == 0, |number| number.0 % 2 == 0);
        let folio = self.folio(number, earlier);
        let page = self.typesetter.page(id);
        let picture = self.typesetter.render(id, folio, self.format.palette);
        let links = self.typesetter.links(&page);
        Ok(Box::new(Proof { id, folio, links, picture, text: page.text(), start: page.start(), page }))
    }

    /// A picture of any page, once the book has been counted.
    pub fn render(&self, number: PageNumber) -> Option<image::RgbaImage> {
        let id = self.count.as_ref()?.page_id(number)?;
        let folio = self.folio(Some(number), number.0.is_multiple_of(2));
        Some(self.typesetter.render(id, folio, self.format.palette))
    }

    pub fn number_at(&self, place: &Locator) -> Option<PageNumber> {
        Some(self.count.as_ref()?.number(self.typesetter.page_at(place)))
    }

    fn folio(&self, number: Option<PageNumber>, is_earlier: bool) -> Folio {
        let side = match if is_earlier { Half::Earlier } else { Half::Later }.side(self.bound) {
            Side::Left => octavo_typeset::Side::Left,
            Side::Right => octavo_typeset::Side::Right,
        };
        Folio { number, side }
    }

    fn number(&self, offset: i32) -> Option<PageNumber> {
        self.count.as_ref()?.number(self.anchor).0.checked_add_signed(offset).map(PageNumber)
    }
}

impl Edition {
    pub fn new(serial: u64, press: Press, place: Locator) -> Self {
        let first = press.number(0).map(|anchor| 1 - anchor.0 as i32);
        let extent = first
            .zip(press.count.as_ref())
            .map_or(-1_000_000..=1_000_000, |(first, count)| first..=first + count.pages() as i32 - 1);
        Self { serial, press, place, extent, prints: Vec::new(), coming: Vec::new(), folios: HashMap::new() }
    }

    pub fn spreads(&self) -> RangeInclusive<i32> {
        self.spread_at(*self.extent.start())..=self.spread_at(*self.extent.end())
    }

    pub fn spread_of(&self, number: PageNumber) -> Option<i32> {
        Some(self.spread_at(number.0 as i32 - self.press.number(0)?.0 as i32))
    }

    /// The numbers of a spread's first and last page.
    pub fn numbers(&self, spread: i32) -> Option<[u32; 2]> {
        let ends = [self.offsets(spread).next()?, self.offsets(spread).last()?];
        Some([self.press.number(ends[0])?.0, self.press.number(ends[1])?.0])
    }

    /// How much of the book lies before a spread, which may be a fraction.
    pub fn share_before(&self, spread: f32) -> Option<f32> {
        let (first, last) = self.spreads().into_inner();
        self.press.count.as_ref().map(|_| ((spread - first as f32) / (last - first).max(1) as f32).clamp(0.0, 1.0))
    }

    /// `None` if it has yet to be printed.
    pub fn face(&self, spread: i32, half: Half) -> Option<Face<'_>> {
        match self.offset(spread, half) {
            None => Some(Face::Blank),
            Some(offset) if !self.extent.contains(&offset) => Some(Face::Endpaper),
            Some(offset) => self.print(offset).map(|print| Face::Printed(&print.texture)),
        }
    }

    pub fn has(&self, spread: i32) -> bool {
        self.spreads().contains(&spread) && self.offsets(spread).all(|offset| self.print(offset).is_some())
    }

    pub fn print_at(&self, spread: i32, half: Half) -> Option<&Print> {
        self.print(self.offset(spread, half)?)
    }

    /// Those pages of a spread that are at hand, in reading order.
    pub fn prints(&self, spread: i32) -> impl Iterator<Item = &Print> {
        self.offsets(spread).filter_map(|offset| self.print(offset))
    }

    /// Sends the missing pages of the wanted spreads to the press, most urgent first, and drops what is over budget.
    pub fn fetch(&mut self, wanted: &[i32], mut send: impl FnMut(Press, i32)) {
        for offset in wanted.iter().flat_map(|&spread| Half::BOTH.map(|half| (spread, half))) {
            if let Some(offset) = self.offset(offset.0, offset.1).filter(|offset| self.extent.contains(offset))
                && self.coming.len() < AT_ONCE
                && !self.coming.contains(&offset)
                && self.print(offset).is_none()
            {
                self.coming.push(offset);
                send(self.press.clone(), offset);
            }
        }
        let setup = self.press.format.setup;
        while self.prints.len() * setup.width as usize * setup.height as usize * 8 > BUDGET
            && let Some(oldest) = self.prints.iter().position(|(offset, _)| !wanted.contains(&self.spread_at(*offset)))
        {
            self.prints.remove(oldest);
        }
    }

    pub fn receive(&mut self, gpu: &Gpu, offset: i32, printed: Printed) {
        self.coming.retain(|other| *other != offset);
        match printed {
            Ok(proof) => self.prints.push((offset, Print::new(gpu, *proof))),
            Err(last) if offset > 0 => self.extent = *self.extent.start()..=last,
            Err(first) => self.extent = first..=*self.extent.end(),
        }
    }

    fn print(&self, offset: i32) -> Option<&Print> {
        self.prints.iter().find(|(other, _)| *other == offset).map(|(_, print)| print)
    }

    fn offset(&self, spread: i32, half: Half) -> Option<i32> {
        match self.press.format.across {
            Across::One => (half == Half::Later).then_some(spread),
            Across::Two => Some(2 * spread - self.press.lead + half as i32),
        }
    }

    fn offsets(&self, spread: i32) -> impl Iterator<Item = i32> {
        Half::BOTH
            .into_iter()
            .filter_map(move |half| self.offset(spread, half))
            .filter(|offset| self.extent.contains(offset))
    }

    fn spread_at(&self, offset: i32) -> i32 {
        (offset + self.press.lead).div_euclid(self.press.format.across.pages())
    }
}
