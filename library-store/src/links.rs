//! Keeps track of files that the library does not control: they get moved, edited and deleted.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use octavo_formats::Format;
use rusqlite::params;
use walkdir::WalkDir;

use crate::book::Holding;
use crate::catalogue::RawPath;
use crate::import::{Description, Intent, Request};
use crate::original::{Hash, Original};
use crate::{BookId, Error, Library, Result, Storage};

/// How far the search around a missing file's old place goes. It has to be quick even in a home folder.
const SEARCH_DEPTH: usize = 3;
const SEARCH_ENTRIES: usize = 20_000;

/// Lost books by the sizes of their files, so that only a file of such a size has to be read.
type Wanted = HashMap<u64, Vec<Holding>>;

impl Library {
    /// A book's file and its record, after catching up with whatever has happened to it.
    pub(crate) fn locate(&self, id: BookId) -> Result<(PathBuf, Holding)> {
        let mut holding = self.holding(id)?;
        if !self.is_read_only() && (holding.missing || !self.is_unchanged(&holding)?) {
            // With a full disk nothing can be recorded, but a file that is there can still be read.
            let outcome = self.catch_up(&[holding]);
            holding = self.holding(id)?;
            holding.missing &= outcome.is_ok();
        }
        let path = self.file_of(&holding);
        if path.exists() && !holding.missing { Ok((path, holding)) } else { Err(Error::Missing { path }) }
    }

    /// As [`locate`](Self::locate), but with no new search for a file that is known to be missing.
    pub(crate) fn locate_quickly(&self, id: BookId) -> Result<(PathBuf, Holding)> {
        let holding = self.holding(id)?;
        let path = self.file_of(&holding);
        if holding.missing && !path.exists() { Err(Error::Missing { path }) } else { self.locate(id) }
    }

    /// Looks at every book's file, and says whether any book changed.
    pub(crate) fn check_files(&self) -> Result<bool> {
        let mut suspects = Vec::new();
        for holding in self.0.catalogue.read(|sql| Holding::select(sql, "removed IS NULL", []))? {
            if holding.missing || !self.is_unchanged(&holding)? {
                suspects.push(holding);
            }
        }
        self.catch_up(&suspects)?;
        let differs = |old: &Holding| {
            self.holding(old.id)
                .is_ok_and(|new| (new.hash, &new.link, new.missing) != (old.hash, &old.link, old.missing))
        };
        Ok(suspects.iter().any(differs))
    }

    /// Lists the copies that have no row: after a kill just before a commit, or after the loss of the catalogue.
    pub(crate) fn adopt_copies(&self) -> Result<bool> {
        let copies = self.0.copies.list();
        let query = "SELECT hash FROM books UNION SELECT hash FROM discards";
        let known: HashSet<Hash> =
            self.0.catalogue.read(|sql| sql.all(query, [], |row| row.get(0)))?.into_iter().collect();
        let mut changed = false;
        for stray in copies.into_iter().filter(|hash| !known.contains(hash)) {
            changed |= self.follow(&self.0.copies.path(stray), Storage::Copy);
        }
        Ok(changed)
    }

    /// Reads again the books of which a rebuilt catalogue knows little but their files. Says whether there were any.
    pub(crate) fn describe_bare_records(&self, most: usize) -> Result<bool> {
        let condition = "sort_title = '' AND length = 0 AND removed IS NULL";
        let bare = self.0.catalogue.read(|sql| Holding::select(sql, condition, []))?;
        let mut changed = false;
        for id in bare.into_iter().take(most).map(|holding| holding.id) {
            // One whose file is away is tried again by the next refresh.
            let Ok((file, Holding { hash, .. })) = self.locate_quickly(id) else { continue };
            let Ok(original) = Original::at(&file) else { continue };
            let Ok(description) = Description::read(&original.path, Some(&self.catalogued_title(id)?)) else {
                continue;
            };
            if self.is_unchanged(&self.holding(id)?)? {
                changed |= self.0.catalogue.write(|sql| {
                    let statement = "UPDATE books SET size = ?, format = ? WHERE id = ? AND hash = ?";
                    let values = params![original.size as i64, description.format.name(), id, hash];
                    let is_same = sql.run(statement, values)? > 0;
                    if is_same {
                        description.store(sql, id)?;
                    }
                    Ok(is_same)
                })?;
            }
        }
        Ok(changed)
    }

    /// Whether a book's file is there with the catalogued bytes, as far as its size and date can tell.
    pub(crate) fn is_unchanged(&self, holding: &Holding) -> Result<bool> {
        let Some(link) = &holding.link else { return Ok(self.file_of(holding).is_file()) };
        let Ok(original) = Original::at(link) else { return Ok(false) };
        Ok(self.0.catalogue.read(|sql| original.known_hash(sql))? == Some(holding.hash))
    }

    fn catch_up(&self, suspects: &[Holding]) -> Result<()> {
        self.follow_calibre(suspects)?;
        for link in self.still_lost(suspects)?.iter().filter_map(|lost| lost.link.as_ref()) {
            self.follow(link, Storage::Link);
        }
        for lost in self.still_lost(suspects)? {
            let query = "SELECT path FROM originals WHERE hash = ?";
            let seen = self.0.catalogue.read(|sql| sql.all::<RawPath>(query, [lost.hash], |row| row.get(0)))?;
            let mut wanted = HashMap::from([(lost.size, vec![lost])]);
            for RawPath(path) in seen {
                self.reclaim(&path, &mut wanted);
            }
        }
        self.search_nearby(self.still_lost(suspects)?);

        let lost: HashSet<BookId> = self.still_lost(suspects)?.iter().map(|lost| lost.id).collect();
        self.0.catalogue.write_each(suspects, |sql, book| {
            let statement = "UPDATE books SET missing = ?1 WHERE id = ?2 AND missing != ?1";
            sql.run(statement, params![lost.contains(&book.id), book.id]).map(drop)
        })
    }

    /// Those of some books whose files are still not as catalogued.
    fn still_lost(&self, books: &[Holding]) -> Result<Vec<Holding>> {
        let mut lost = Vec::new();
        for holding in books.iter().filter_map(|book| self.holding(book.id).ok()) {
            if !self.is_unchanged(&holding)? {
                lost.push(holding);
            }
        }
        Ok(lost)
    }

    /// Looks for renamed or moved files in and below the folder above each one's old folder.
    fn search_nearby(&self, lost: Vec<Holding>) {
        let links = lost.iter().filter_map(|lost| lost.link.as_ref());
        let above = links.flat_map(|link| link.ancestors().skip(1).take(2)).filter(|folder| folder.parent().is_some());
        let folders: BTreeSet<PathBuf> = above.map(Path::to_owned).collect();
        let mut wanted = Wanted::new();
        for book in lost {
            wanted.entry(book.size).or_default().push(book);
        }
        // In reverse order a folder comes before its parent, whose search may run out before it gets there.
        for folder in folders.into_iter().rev() {
            let entries = WalkDir::new(folder).max_depth(SEARCH_DEPTH).into_iter();
            for entry in entries.filter_entry(|entry| self.may_enter(entry)).take(SEARCH_ENTRIES).flatten() {
                if wanted.is_empty() {
                    return;
                }
                if Format::of_name(entry.path()).is_some() {
                    self.reclaim(entry.path(), &mut wanted);
                }
            }
        }
    }

    /// Gives a file back to the wanted book whose bytes it has, if there is one.
    fn reclaim(&self, path: &Path, wanted: &mut Wanted) {
        let Ok(original) = Original::at(path) else { return };
        let Some(books) = wanted.get_mut(&original.size) else { return };
        let known = self.0.catalogue.read(|sql| original.known_hash(sql)).ok().flatten();
        let hash = known.or_else(|| original.hash().ok());
        let storage = |book: &Holding| if book.link.is_some() { Storage::Link } else { Storage::Copy };
        books.retain(|book| Some(book.hash) != hash || !self.follow(path, storage(book)));
        if books.is_empty() {
            wanted.remove(&original.size);
        }
    }

    /// Takes in a file that nobody asked for by name, so a failure is nobody's to hear. Says whether a book changed.
    fn follow(&self, path: &Path, storage: Storage) -> bool {
        self.admit(Request::new(path, storage, Intent::Follow)).is_ok_and(|imported| imported.changed_shelf())
    }
}
