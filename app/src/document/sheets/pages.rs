//! A book of sheets at one size of page.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use egui::Vec2;
use octavo_publication::{CharOffset, ItemIndex, Locator};
use octavo_typeset::{PageNumber, Palette, SetNote};

use super::page::{Room, SheetPage};
use super::plan::Plan;
use super::{SheetBook, words};
use crate::document::{Caret, Numbering, Page, PageAddress, PageOffset, PageSource, TextUnit};

/// A sheet is wide if it is broader than high, and this much broader for its height than most of the book.
const WIDE: f32 = 1.45;

/// It has numbers from the start. A comic's change when its count finds wide pictures.
pub struct SheetPages {
    book: Arc<SheetBook>,
    room: Room,
    splits_wide_sheets: bool,
    plan: Plan,
    numbering: Numbering,
}

impl SheetPages {
    /// `in_spreads` if two pages are shown at a time.
    pub fn new(book: Arc<SheetBook>, room: Room, in_spreads: bool) -> Self {
        let splits_wide_sheets = in_spreads && book.imposition.spreads_wide_sheets;
        Self::planned(book, room, splits_wide_sheets)
    }

    /// By the sizes that are known.
    fn planned(book: Arc<SheetBook>, room: Room, splits_wide_sheets: bool) -> Self {
        let publication = &book.stack.publication;
        let is_wide = |size: Vec2| splits_wide_sheets && size.x / size.y > (WIDE * book.usual_shape).max(1.0);
        let sheets = publication.item_indices().map(|sheet| book.stack.sheets.known_size(sheet).is_some_and(is_wide));
        let plan = Plan::new(sheets, book.imposition.pairs_cover);
        let label = |sheet: ItemIndex| Some(publication.page_list().get(sheet.0)?.label.clone());
        let numbering = Numbering {
            last: plan.last(),
            contents: publication.contents().iter().map(|entry| plan.number_of(entry.target.item)).collect(),
            labels: plan.slots().iter().map(|slot| label(slot.sheet)).collect::<Option<_>>().unwrap_or_default(),
            warnings: publication.warnings().iter().map(ToString::to_string).collect(),
            missing_fonts: Vec::new(),
        };
        Self { book, room, splits_wide_sheets, plan, numbering }
    }
}

impl PageSource for SheetPages {
    fn numbering(&self) -> Option<&Numbering> {
        Some(&self.numbering)
    }

    fn has_failed(&self) -> bool {
        self.book.stack.has_failed()
    }

    fn take_warnings(&self) -> Vec<String> {
        self.book.stack.take_warnings()
    }

    fn pairs_first_page(&self) -> bool {
        self.book.imposition.pairs_cover
    }

    fn count(&self, cancel: &AtomicBool) -> Option<Arc<dyn PageSource>> {
        if !self.splits_wide_sheets {
            return None;
        }
        self.book.stack.sheets.measure(&|| cancel.load(Relaxed));
        let counted = Self::planned(self.book.clone(), self.room, true);
        (counted.plan != self.plan && !self.has_failed()).then(|| Arc::new(counted) as _)
    }

    fn number_at(&self, place: Caret) -> Option<PageNumber> {
        Some(self.plan.number_of(place.item))
    }

    fn page(&self, address: PageAddress) -> Result<Arc<dyn Page>, PageOffset> {
        let slot = match address {
            PageAddress::Number(number) => self.plan.slot(number).ok_or(PageOffset(0))?,
            PageAddress::Near(place, PageOffset(offset)) => {
                let from = self.plan.number_of(place.item).0 as i32;
                let beyond = PageOffset(if offset > 0 { self.plan.last().0 as i32 } else { 1 } - from);
                self.plan.slot(PageNumber(from.saturating_add(offset).max(0) as u32)).ok_or(beyond)?
            }
        };
        Ok(Arc::new(SheetPage::new(self.book.clone(), slot, self.room)))
    }

    fn span_at(&self, at: Caret, unit: TextUnit) -> Range<Caret> {
        let span = words::span_at(&self.book.stack.contents(at.item).text, at.offset, unit);
        at.at(span.start)..at.at(span.end)
    }

    fn passage(&self, Range { start, end }: Range<Caret>) -> String {
        let sheets = self.book.stack.publication.item_indices().filter(|sheet| (start.item..=end.item).contains(sheet));
        let parts = sheets.map(|sheet| {
            let from = if sheet == start.item { start.offset } else { CharOffset(0) };
            let to = if sheet == end.item { end.offset } else { CharOffset(u32::MAX) };
            words::passage(&self.book.stack.contents(sheet).text, from..to)
        });
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }

    fn locator(&self, at: Caret) -> Locator {
        let sheet = ItemIndex(at.item.0.min(self.book.stack.len() - 1));
        Locator::new(sheet, &self.book.stack.publication.document(sheet), at.offset)
    }

    fn note(&self, _: &Locator, _: u32, _: Palette) -> Option<SetNote> {
        None
    }
}
