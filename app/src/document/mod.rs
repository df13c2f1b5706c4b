//! What the app knows of a book, whatever its format: a [`Document`], and its [`PageSource`] at one size.
//!
//! A method that is said to block reads, sets or draws, and so is not for the frame thread.

mod opening;
mod page;
mod typeset;

use std::ops::{ControlFlow, Range};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use octavo_library_store::{BookId, Library, Result};
use octavo_publication::{ContentsEntry, Hit, Locator, Metadata, PageMark, Target};
use octavo_typeset::{Fonts, PageNumber, PageSetup, Palette, Preferences, SetNote, Typography};
pub use page::{Caret, Page, PageAddress, PageContent, PageOffset, PictureIndex, TextBoxes};
use typeset::TypesetBook;

/// One book, apart from any size of page.
pub trait Document: Send + Sync {
    fn metadata(&self) -> &Metadata;

    fn has_cover(&self) -> bool;

    fn contents(&self) -> &[ContentsEntry];

    /// The pages of the print edition, if the book lists them.
    fn printed_pages(&self) -> &[PageMark];

    /// `None` if its text flows. It blocks.
    fn fixed_pages(&self) -> Option<FixedPages>;

    /// The share of the book that lies before a place, as well as that can be told with no pages.
    fn rough_progress(&self, place: &Locator) -> f32;

    /// Where it opens until it has been read: past its cover. It blocks.
    fn opening_place(&self) -> Locator;

    /// Where an entry of the contents or a printed page leads. It blocks.
    fn place_of(&self, target: &Target) -> Locator;

    /// A place that was saved earlier, found again by its words. It blocks.
    fn reanchor(&self, place: &Locator) -> Locator;

    /// Gives `found` the hits in order, some at a time, until it breaks. It blocks.
    fn find(&self, words: &str, found: &mut dyn FnMut(Vec<Hit>) -> ControlFlow<()>);

    /// Whether a read has failed because the file has changed or the disk has. From then on, nothing that comes from
    /// the book may be shown or kept.
    fn has_failed(&self) -> bool;

    /// Whether its path now leads to other bytes, or to none. It blocks.
    fn has_changed(&self) -> bool;

    /// Does no work yet.
    fn pages(
        self: Arc<Self>,
        setup: PageSetup,
        preferences: Preferences,
        typography: Typography,
    ) -> Arc<dyn PageSource>;
}

/// A book's pages at one size. All but the first three methods block.
pub trait PageSource: Send + Sync {
    /// `None` until they have been counted.
    fn numbering(&self) -> Option<&Numbering>;

    /// As [`Document::has_failed`].
    fn has_failed(&self) -> bool;

    /// What could not be drawn since this was last asked.
    fn take_warnings(&self) -> Vec<String>;

    /// The same pages with their numbers, or `None` if a read fails or soon after `cancel` is set.
    fn count(&self, cancel: &AtomicBool) -> Option<Arc<dyn PageSource>>;

    fn number_at(&self, place: Caret) -> Option<PageNumber>;

    /// Beyond either end of the book, gives the offset of the last page that there is in that direction.
    fn page(&self, address: PageAddress) -> Result<Arc<dyn Page>, PageOffset>;

    /// The word or sentence that holds a character. Empty if the character is not shown.
    fn span_at(&self, at: Caret, unit: TextUnit) -> Range<Caret>;

    /// With a line feed between paragraphs.
    fn passage(&self, span: Range<Caret>) -> String;

    /// A caret, with the words that find it again.
    fn locator(&self, at: Caret) -> Locator;

    /// The book's own note that starts at a place, as a picture this many pixels wide.
    fn note(&self, place: &Locator, width: u32, palette: Palette) -> Option<SetNote>;
}

#[derive(Clone, Copy)]
pub enum TextUnit {
    Word,
    Sentence,
}

/// Pages that have proportions of their own.
#[derive(Clone, Copy)]
pub struct FixedPages {
    /// Width over height.
    pub proportions: f32,
    pub pairing: Pairing,
}

/// Whether a book's pages are meant to be seen two at a time.
#[derive(Clone, Copy)]
pub enum Pairing {
    Never,
    Always,
    IfThereIsRoom,
}

/// What is known of a book once all its pages have been counted.
pub struct Numbering {
    pub last: PageNumber,
    /// The page of each entry of the contents.
    pub contents: Vec<PageNumber>,
    /// What had to be mended or left out.
    pub warnings: Vec<String>,
    /// Those of the warnings that tell of a font that the reader could install.
    pub missing_fonts: Vec<String>,
}

/// Opens a book of the library. It blocks.
pub fn open(library: &Library, id: BookId, fonts: Arc<Fonts>) -> Result<Arc<dyn Document>> {
    Ok(Arc::new(TypesetBook::new(library.publication(id)?, fonts, Some((library.clone(), id)))))
}

/// Opens a file that need not be in any library. It blocks.
pub fn open_file(path: &Path, fonts: Arc<Fonts>) -> Result<Arc<dyn Document>> {
    Ok(Arc::new(TypesetBook::new(octavo_formats::open(path, None)?.publication, fonts, None)))
}

impl Numbering {
    /// The last entry of the contents that starts on or before a page.
    pub fn chapter_at(&self, page: PageNumber) -> Option<usize> {
        let starts = &self.contents;
        (0..starts.len()).filter(|&entry| starts[entry] <= page).max_by_key(|&entry| starts[entry])
    }
}
