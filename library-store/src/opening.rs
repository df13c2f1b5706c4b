//! Opening a book of the library, whatever its format.

use std::path::PathBuf;
use std::sync::PoisonError;

use octavo_formats::Opened;
use octavo_publication::Publication;

use crate::book::Holding;
use crate::catalogue::{Fault, Sql};
use crate::edition::Edition;
use crate::original::Original;
use crate::{BookId, Error, Library, Result};

/// Finds a book's file, and says what the catalogue holds of it.
type Locate = fn(&Library, BookId) -> Result<(PathBuf, Holding)>;

impl Library {
    /// Opens a book. A linked file that has moved is looked for, and one that was edited is catalogued again.
    pub fn publication(&self, id: BookId) -> Result<Publication> {
        Ok(self.open_book(id)?.publication)
    }

    /// As [`publication`](Self::publication), with what else its format has to offer.
    pub fn open_book(&self, id: BookId) -> Result<Opened> {
        let (book, edition) = self.open_located(id, Self::locate, self.password(id).as_deref())?;
        self.0.opened.lock().unwrap_or_else(PoisonError::into_inner).insert(id, edition);
        Ok(book)
    }

    /// Has a book opened with a password from now on, in place of any given before. It does not touch the disk.
    ///
    /// The password is kept in memory only, and tried at the next opening. Nothing of the book is indexed or cached.
    pub fn unlock(&self, id: BookId, password: &str) {
        self.0.passwords.lock().unwrap_or_else(PoisonError::into_inner).insert(id, password.to_owned());
    }

    pub(crate) fn password(&self, id: BookId) -> Option<String> {
        self.0.passwords.lock().unwrap_or_else(PoisonError::into_inner).get(&id).cloned()
    }

    /// Opens a book for the library's own use, which says nothing about the edition that the caller has in hand.
    pub(crate) fn peek(&self, id: BookId) -> Result<(Publication, Edition)> {
        let (book, edition) = self.open_located(id, Self::locate_quickly, self.password(id).as_deref())?;
        Ok((book.publication, edition))
    }

    /// As [`peek`](Self::peek), but with no password, for work whose results go to the disk.
    pub(crate) fn peek_without_password(&self, id: BookId) -> Result<(Opened, Edition)> {
        self.open_located(id, Self::locate_quickly, None)
    }

    /// Opens a book, and makes sure that its file did not change between being located and being opened.
    pub(crate) fn open_located(&self, id: BookId, locate: Locate, password: Option<&str>) -> Result<(Opened, Edition)> {
        let (file, Holding { hash, .. }) = locate(self, id)?;
        let outcome = octavo_formats::open(&file, password);
        let holding = self.holding(id)?;
        let is_as_catalogued = holding.hash == hash && self.is_unchanged(&holding)?;
        // A change that cannot be recorded, as on a full disk, leaves the book readable. Its bytes are then named for
        // what they are, so that nothing made in them is taken to belong to the catalogued ones.
        let original = (!is_as_catalogued).then(|| Original::at(&file)).transpose()?;
        let mut book = outcome?;
        let actual = original.map_or(Ok(hash), |original| original.hash())?;
        if !is_as_catalogued && (book.publication.has_changed() || (actual != hash && book.is_cut_short)) {
            return Err(Error::Changing { path: file });
        }
        // A copy is named by its hash, so the name that it came with is in the catalogue.
        book.publication.name_if_untitled(&self.catalogued_title(id)?);
        if let Some(language) = self.corrected_language(id)? {
            book.publication.set_language(&language);
        }
        let edition = Edition::of(actual, book.format);
        Ok((book, edition))
    }

    pub(crate) fn catalogued_title(&self, id: BookId) -> Result<String> {
        let title =
            self.0.catalogue.read(|sql| sql.first("SELECT title FROM books WHERE id = ?", [id], |row| row.get(0)))?;
        Ok(title.unwrap_or_default())
    }

    /// The edition that the caller's locators were made in: a book can be revised while it is being read.
    pub(crate) fn edition_in_hand(&self, sql: &Sql, id: BookId) -> Result<Edition, Fault> {
        let present = Holding::of(sql, id)?.edition();
        Ok(self.edition_opened(id).unwrap_or(present))
    }

    pub(crate) fn edition_opened(&self, id: BookId) -> Option<Edition> {
        self.0.opened.lock().unwrap_or_else(PoisonError::into_inner).get(&id).copied()
    }
}
