//! Which sheet each page of the open book shows.

use octavo_publication::ItemIndex;
use octavo_typeset::PageNumber;

#[derive(PartialEq)]
pub struct Plan(Vec<Slot>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    pub sheet: ItemIndex,
    pub part: Part,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Whole,
    /// Of a sheet that lies across a spread, in the order in which they are read.
    FirstHalf,
    SecondHalf,
    /// A blank page that follows the sheet, so that the next can lie across a spread.
    Nothing,
}

impl Plan {
    /// `is_wide` has an entry for each sheet.
    pub fn new(is_wide: impl Iterator<Item = bool>, pairs_cover: bool) -> Self {
        let mut slots: Vec<Slot> = Vec::new();
        for (index, is_wide) in is_wide.enumerate() {
            let sheet = ItemIndex(index);
            let starts_spread = slots.len().is_multiple_of(2) == pairs_cover;
            // A wide cover that is to be alone is shown small, so that the book does not start with a blank.
            if !is_wide || slots.is_empty() && !starts_spread {
                slots.push(Slot { sheet, part: Part::Whole });
                continue;
            }
            slots.extend(slots.last().filter(|_| !starts_spread).map(|last| Slot { part: Part::Nothing, ..*last }));
            slots.extend([Part::FirstHalf, Part::SecondHalf].map(|part| Slot { sheet, part }));
        }
        Self(slots)
    }

    pub fn slots(&self) -> &[Slot] {
        &self.0
    }

    pub fn last(&self) -> PageNumber {
        PageNumber(self.0.len() as u32)
    }

    pub fn slot(&self, PageNumber(number): PageNumber) -> Option<Slot> {
        self.0.get(number.checked_sub(1)? as usize).copied()
    }

    /// The first page that shows a sheet.
    pub fn number_of(&self, sheet: ItemIndex) -> PageNumber {
        PageNumber(self.0.partition_point(|slot| slot.sheet < sheet) as u32 + 1).min(self.last())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sheet_is_shown_once_and_a_wide_one_fills_a_spread() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let wide: Vec<_> = (0..random.usize(1..12)).map(|_| random.u8(..3) == 0).collect();
            let pairs_cover = random.bool();
            let plan = Plan::new(wide.iter().copied(), pairs_cover);
            let starts = plan.slots().iter().filter(|slot| matches!(slot.part, Part::Whole | Part::FirstHalf));
            assert!(starts.map(|slot| slot.sheet.0).eq(0..wide.len()));
            for (sheet, is_wide) in wide.iter().enumerate().skip(usize::from(!pairs_cover)) {
                let first = plan.number_of(ItemIndex(sheet));
                assert_eq!(plan.slot(first).unwrap().part == Part::FirstHalf, *is_wide);
                assert!(!is_wide || first.0.is_multiple_of(2) != pairs_cover, "{wide:?}");
            }
        }
    }
}
