//! How much a book may ask of the typesetter, so that time and memory grow no faster than the book.
//! Each limit is far above what real books need.

use std::cell::Cell;

use crate::warning::{Warning, WarningKind};

/// Brackets within brackets in a value.
pub(crate) const CSS_NESTING: usize = 12;
/// Tokens in one value. A long string counts as several.
pub(crate) const VALUE_TOKENS: usize = 1024;
/// Parts of one selector, with those in its brackets. Matching recurses over them.
pub(crate) const SELECTOR_PARTS: usize = 256;
/// Bytes of one rule's list of selectors.
pub(crate) const SELECTOR_LIST_BYTES: usize = 256 << 10;
/// Selectors, declarations and tokens in all the sheets of one document.
pub(crate) const STYLE_ITEMS: usize = 1_500_000;
/// The same in one `style` attribute.
pub(crate) const ATTRIBUTE_ITEMS: usize = 4096;
/// Sheets of one document, with those that they import.
pub(crate) const SHEETS: usize = 128;
/// `@font-face` rules of one document.
pub(crate) const FONT_FACES: usize = 512;
/// Steps that matching rules may take for each element, and besides those for each document.
pub(crate) const STYLE_STEPS: u64 = 2000;
pub(crate) const SPARE_STYLE_STEPS: u64 = 250_000;
/// Tokens and look-ups that the variables of one element may come to.
pub(crate) const VARIABLE_STEPS: usize = 8192;
/// Elements that are styled in one section or fixed page.
pub(crate) const SECTION_ELEMENTS: u64 = 100_000;
/// Bytes of generated text in one section.
pub(crate) const GENERATED_BYTES: u64 = 1 << 20;
/// Nodes and bytes of the formulas in one section.
pub(crate) const FORMULA_SIZE: u64 = 1_000_000;
/// Characters on a fixed page.
pub(crate) const FIXED_CHARACTERS: u32 = 200_000;
/// Further cells of a row go on a row of their own.
pub(crate) const TABLE_COLUMNS: usize = 64;
/// A flex box or grid with more items than this, or within more others than this, is stacked.
pub(crate) const ITEMS: usize = 2000;
pub(crate) const ITEM_NESTING: usize = 5;
/// Tracks that a grid may name each way.
pub(crate) const GRID_TRACKS: usize = 64;
/// The notes at the foot of a section's pages may be this many times its size, and come from this many files. The rest
/// keep their pop-ups.
pub(crate) const NOTE_GROWTH: u64 = 16;
pub(crate) const NOTE_FILES: usize = 512;
/// Links on one page.
pub(crate) const PAGE_LINKS: usize = 1000;
/// Dots and dashes in the borders of one page.
pub(crate) const PAGE_DASHES: u64 = 100_000;
/// How many times over a page may be painted.
pub(crate) const OVERPAINTING: u64 = 200;
/// Pixels of pictures that may be decoded for one page.
pub(crate) const DECODED_PIXELS: u64 = 800_000_000;

/// A limit that a book has run into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub(crate) enum Limit {
    #[error("a style sheet is nested too deeply, and part of it was left out")]
    CssNesting,
    #[error("a style has a value of more than {VALUE_TOKENS} parts, which was left out")]
    ValueTokens,
    #[error("a style sheet has a selector of more than {SELECTOR_PARTS} parts, or a list of them over {} KiB, which was left out", SELECTOR_LIST_BYTES >> 10)]
    SelectorSize,
    #[error("a chapter's style sheets have more than {STYLE_ITEMS} parts, and the rest were left out")]
    StyleItems,
    #[error("a style attribute has more than {ATTRIBUTE_ITEMS} parts, and the rest were left out")]
    AttributeItems,
    #[error("a chapter has more than {SHEETS} style sheets, and the rest were left out")]
    Sheets,
    #[error("a chapter has more than {FONT_FACES} embedded faces, and the rest were left out")]
    FontFaces,
    #[error("a chapter's style rules take more than {STYLE_STEPS} steps for each element, and some were left out")]
    StyleSteps,
    #[error("custom properties expand to too much, or depend on themselves, and were left out")]
    Variables,
    #[error("more than {SECTION_ELEMENTS} elements stand together, and the rest were set as plain text")]
    SectionElements,
    #[error("style sheets generate more than {} MiB of text at a stretch, and the rest was left out", GENERATED_BYTES >> 20)]
    GeneratedBytes,
    #[error("formulas that stand together have more than {FORMULA_SIZE} parts, and some were left out")]
    FormulaSize,
    #[error("a fixed page has more than {FIXED_CHARACTERS} characters, and the rest were left out")]
    FixedCharacters,
    #[error("a table spans more than {TABLE_COLUMNS} columns, and was folded to fit")]
    TableColumns,
    #[error(
        "a page is painted more than {OVERPAINTING} times over, and the rest of its boxes and pictures were left out"
    )]
    Overpainting,
    #[error("a page's pictures take too long to decode, and some were left out")]
    DecodedPixels,
}

impl From<Limit> for Warning {
    fn from(limit: Limit) -> Self {
        Self::new(WarningKind::Limit, limit)
    }
}

/// Work that may still be done. It is counted and not timed, so that every machine stops at the same place.
pub(crate) struct Allowance {
    left: Cell<u64>,
    has_refused: Cell<bool>,
}

impl Allowance {
    pub fn new(amount: u64) -> Self {
        Self { left: Cell::new(amount), has_refused: Cell::new(false) }
    }

    pub fn add(&self, amount: u64) {
        self.left.set(self.left.get().saturating_add(amount));
    }

    /// Takes `amount` if there is that much, and otherwise nothing.
    pub fn take(&self, amount: u64) -> bool {
        let left = self.left.get().checked_sub(amount);
        match left {
            Some(left) => self.left.set(left),
            None => self.has_refused.set(true),
        }
        left.is_some()
    }

    /// Counts work that has been done, whether or not there was enough for it.
    pub fn spend(&self, amount: u64) {
        self.left.set(self.left.get().saturating_sub(amount));
    }

    /// Whether nothing is left. Asking counts as being refused.
    pub fn is_spent(&self) -> bool {
        let is_spent = self.left.get() == 0;
        if is_spent {
            self.has_refused.set(true);
        }
        is_spent
    }

    pub fn has_refused(&self) -> bool {
        self.has_refused.get()
    }
}
