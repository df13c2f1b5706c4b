//! Searching the text of every book. The index ranks the chapters, and the hits are then found in the books themselves.

mod by_book;
mod index;

use std::collections::{HashMap, HashSet};

use octavo_publication::{Closeness, Hit, ItemIndex, Publication, Words};

use crate::book::Holding;
use crate::chapters::Chapters;
use crate::edition::Edition;
use crate::{Book, BookId, Library, Result};
pub use by_book::{BookHits, ChapterHit};
pub(crate) use index::Index;

const MOST_HITS: usize = 200;

/// The hits that a chapter gets before every other chapter has had its share.
const SHARE: usize = 5;

/// Chapters read for one search. The index passes a few that turn out to have no hit, and each takes milliseconds.
const MOST_CHAPTERS: usize = 2 * MOST_HITS;

/// A hit in one of the library's books.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Found {
    /// The book.
    pub id: BookId,
    /// Its title.
    pub title: String,
    /// The place and its words.
    pub hit: Hit,
}

impl Library {
    /// Finds whole words in one book or in all, as far as the background work has come. The best 200 hits come first.
    ///
    /// The words are sought as a phrase, and if no book has that, near each other in any order. Punctuation is ignored.
    pub fn search(&self, words: &str, book: Option<BookId>) -> Result<Vec<Found>> {
        if let Some(id) = book {
            self.holding(id)?;
        }
        let words = Words::new(words);
        for &closeness in tries(&words) {
            let found = self.find(&words, closeness, book)?;
            if !found.is_empty() {
                return Ok(found);
            }
        }
        Ok(Vec::new())
    }

    /// Each hit's path through its book's contents, such as "Act III, Scene I". It is empty where there is none.
    pub fn chapters_of(&self, found: &[Found]) -> Vec<String> {
        let mut paths = vec![String::new(); found.len()];
        for id in found.iter().map(|found| found.id).collect::<HashSet<_>>() {
            let Ok((book, _)) = self.peek(id) else { continue };
            let chapters = Chapters::of(&book);
            for (path, found) in paths.iter_mut().zip(found).filter(|(_, found)| found.id == id) {
                *path = chapters.path(&found.hit.start);
            }
        }
        paths
    }

    pub(crate) fn find(&self, words: &Words, closeness: Closeness, book: Option<BookId>) -> Result<Vec<Found>> {
        let chapters = self.likely_chapters(words, closeness, book)?;
        self.gather(chapters, book, |book, item| book.find_words(item, words, closeness, MOST_HITS))
    }

    /// What the index has to say, the best first.
    fn likely_chapters(
        &self,
        words: &Words,
        closeness: Closeness,
        book: Option<BookId>,
    ) -> Result<Vec<(Edition, ItemIndex)>> {
        let edition = book.map(|id| self.holding(id)).transpose()?.map(|holding| holding.edition());
        let chapters = self.index().and_then(|index| index.chapters(words, closeness, edition));
        if chapters.is_err() {
            // The background work mends an index that has failed.
            self.0.background.wake();
        }
        chapters
    }

    /// Reads the best chapters until there are enough hits.
    fn gather(
        &self,
        chapters: Vec<(Edition, ItemIndex)>,
        only: Option<BookId>,
        find: impl Fn(&Publication, ItemIndex) -> Vec<Hit>,
    ) -> Result<Vec<Found>> {
        let converted = self.converted_books(only)?;
        let mut opened = HashMap::new();
        let mut found = Vec::new();
        let mut surplus = Vec::new();
        let mut read = 0;
        for (edition, item) in chapters {
            if found.len() >= MOST_HITS || read == MOST_CHAPTERS {
                break;
            }
            let volume = match opened.get(&edition) {
                Some(volume) => volume,
                None => opened.entry(edition).or_insert(self.volume(edition, &converted, only)?),
            };
            let Some((book, publication)) = volume else { continue };
            read += 1;
            let mut hits = find(publication, item).into_iter().enumerate();
            let place = |(nth, hit)| ((read, nth), Found { id: book.id, title: book.title.clone(), hit });
            found.extend(hits.by_ref().take(SHARE).map(place));
            surplus.extend(hits.take(MOST_HITS - surplus.len()).map(place));
        }
        found.append(&mut surplus);
        found.truncate(MOST_HITS);
        found.sort_by_key(|(rank, _)| *rank);
        Ok(found.into_iter().map(|(_, found)| found).collect())
    }

    /// The books whose editions are not their hashes, and so cannot be looked up in the catalogue.
    fn converted_books(&self, only: Option<BookId>) -> Result<HashMap<Edition, BookId>> {
        let condition = "format != 'epub' AND removed IS NULL AND id = coalesce(?, id)";
        let books = self.0.catalogue.read(|sql| Holding::select(sql, condition, [only]))?;
        Ok(books.iter().map(|book| (book.edition(), book.id)).collect())
    }

    /// The book on the shelf that is this edition, if its file opens.
    fn volume(
        &self,
        edition: Edition,
        converted: &HashMap<Edition, BookId>,
        only: Option<BookId>,
    ) -> Result<Option<(Book, Publication)>> {
        let condition = "(b.hash = ? OR id = ?) AND removed IS NULL AND id = coalesce(?, id)";
        let values = rusqlite::params![edition, converted.get(&edition), only];
        let Some(book) = self.select(condition, values)?.pop() else { return Ok(None) };
        Ok(self.peek(book.id).ok().map(|(publication, _)| (book, publication)))
    }
}

/// The ways to look for some words. The next is tried only if the last found nothing.
fn tries(words: &Words) -> &'static [Closeness] {
    match words.tokens().len() {
        0 => &[],
        1 => &[Closeness::Phrase],
        _ => &[Closeness::Phrase, Closeness::Near],
    }
}
