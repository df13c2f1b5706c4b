//! Opening a library, and getting at its books' files.

use std::collections::HashMap;
use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use octavo_publication::Publication;
use tokio::sync::watch;

use crate::background::Wakers;
use crate::book::Holding;
use crate::catalogue::{Catalogue, Fault, Sql};
use crate::copies::Copies;
use crate::error::{at, invalid};
use crate::original::Hash;
use crate::{BookId, Error, Result};

/// Where a library keeps things.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Folders {
    /// The catalogue, the copied books and the backups.
    pub data: PathBuf,
    /// The app's settings. The store does not use it.
    pub config: PathBuf,
    /// What can be made again, and so deleted at any time.
    pub cache: PathBuf,
}

impl Folders {
    /// Everything in one folder.
    pub fn within(folder: impl AsRef<Path>) -> Self {
        let folder = folder.as_ref();
        Self { data: folder.to_owned(), config: folder.to_owned(), cache: folder.join("cache") }
    }

    /// Where the user puts StarDict dictionaries.
    pub fn dictionaries(&self) -> PathBuf {
        self.data.join("dictionaries")
    }
}

/// A library. Clones are cheap, and share its connections.
#[derive(Clone)]
pub struct Library(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    /// As the app gave them.
    pub folders: Folders,
    /// The data and cache folders with links resolved, for telling the library's own files from the user's.
    pub own: [PathBuf; 2],
    pub catalogue: Catalogue,
    pub copies: Copies,
    pub background: Wakers,
    pub watch_list: watch::Sender<()>,
    /// The bytes that each book had when it was last opened here.
    opened: Mutex<HashMap<BookId, Hash>>,
}

impl Library {
    /// Opens a library, creating it or bringing its format up to date if need be.
    ///
    /// One that is newer or corrupt is refused and left as it is. One that cannot be written is opened for reading.
    pub fn open(folders: &Folders) -> Result<Self> {
        if folders.data.is_file() {
            return Err(at(&folders.data)(invalid("a library is a folder, and this is a file")));
        }
        fs::create_dir_all(&folders.data).map_err(at(&folders.data))?;
        let data = fs::canonicalize(&folders.data).map_err(at(&folders.data))?;
        let path = data.join("library.sqlite");
        let is_new = !fs::metadata(&path).is_ok_and(|catalogue| catalogue.len() > 0);
        let catalogue = Catalogue::open(path)?;
        let copies = Copies::new(&data);
        copies.clear_drafts();
        let cache = fs::create_dir_all(&folders.cache).and_then(|()| fs::canonicalize(&folders.cache));
        let library = Self(Arc::new(Shared {
            own: [data, cache.unwrap_or_else(|_| folders.cache.clone())],
            folders: folders.clone(),
            catalogue,
            copies,
            background: Wakers::default(),
            watch_list: watch::Sender::new(()),
            opened: Mutex::default(),
        }));
        if is_new {
            library.adopt_copies()?;
        }
        Ok(library)
    }

    /// The folders that it was opened with.
    pub fn folders(&self) -> &Folders {
        &self.0.folders
    }

    /// Whether it was opened for reading only, because its folder is read-only or its disk is full.
    pub fn is_read_only(&self) -> bool {
        self.0.catalogue.is_read_only()
    }

    /// Opens a book. A linked file that has moved is looked for, and one that was edited is catalogued again.
    pub fn publication(&self, id: BookId) -> Result<Publication> {
        let (file, hash) = self.locate(id)?;
        let book = Publication::open(&file)?;
        self.0.opened.lock().unwrap_or_else(PoisonError::into_inner).insert(id, hash);
        Ok(book)
    }

    /// Opens a book for the library's own use, which says nothing about the bytes that the caller has in hand.
    pub(crate) fn peek(&self, id: BookId) -> Result<(Publication, Hash)> {
        let (file, hash) = self.locate_quickly(id)?;
        Ok((Publication::open(&file)?, hash))
    }

    /// The bytes that the caller's locators were made in: a book can be revised while it is being read.
    pub(crate) fn hash_in_hand(&self, sql: &Sql, id: BookId) -> Result<Hash, Fault> {
        let present = Holding::of(sql, id)?.hash;
        Ok(self.0.opened.lock().unwrap_or_else(PoisonError::into_inner).get(&id).copied().unwrap_or(present))
    }

    /// A book's cover as it is stored: JPEG, PNG, GIF, WebP or SVG.
    pub fn cover(&self, id: BookId) -> Result<Option<Vec<u8>>> {
        if let Some(cover) = self.calibre_cover(id)? {
            return Ok(Some(cover));
        }
        let query = "SELECT has_cover FROM books WHERE id = ? AND removed IS NULL";
        let has_cover: Option<bool> = self.0.catalogue.read(|sql| sql.first(query, [id], |row| row.get(0)))?;
        if !has_cover.ok_or(Error::NoSuchBook(id))? {
            return Ok(None);
        }
        let (book, _) = self.peek(id)?;
        Ok(book.cover().and_then(|cover| book.read(cover).ok()))
    }

    /// Saves a consistent copy of the catalogue, even while the library is in use.
    pub fn back_up(&self, target: &Path) -> Result<()> {
        self.0.catalogue.back_up(&std::path::absolute(target).map_err(at(target))?)
    }

    /// Brings the catalogue into line with the disk, and says whether any book changed. [`Library::watch`] calls it.
    ///
    /// It notes linked files that are missing, moved or edited, lists copies that the catalogue lacks, deletes those
    /// removed over thirty days ago, and renews the daily backup. It looks at every book's file.
    pub fn refresh(&self) -> Result<bool> {
        if self.is_read_only() {
            return Ok(false);
        }
        let changed = self.check_files()? | self.adopt_copies()?;
        self.delete_old_discards()?;
        self.0.catalogue.back_up_daily()?;
        Ok(changed)
    }
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Library").field(&self.0.folders.data).finish()
    }
}
