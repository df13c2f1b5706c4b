//! A search that counts every hit, a book at a time.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};

use octavo_publication::{Hit, ItemIndex, Words};

use super::tries;
use crate::chapters::Chapters;
use crate::edition::Edition;
use crate::{BookId, Library, Result};

/// The hits of one chapter are in memory together while they are counted. The commonest word of a long novel has fewer.
const MOST_IN_A_CHAPTER: usize = 100_000;

/// What a search found in one book.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct BookHits {
    /// The book.
    pub id: BookId,
    /// Its title.
    pub title: String,
    /// How many hits it has in all.
    pub count: usize,
    /// The first of them, in reading order.
    pub hits: Vec<ChapterHit>,
}

/// A hit, and where in its book it is.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChapterHit {
    /// Its path through the contents, such as "Act III, Scene I". It may be empty.
    pub chapter: String,
    /// The place and its words.
    pub hit: Hit,
}

impl Library {
    /// Finds what [`search`](Self::search) does, and gives `found` each book as soon as all its hits have been counted.
    ///
    /// The book with the best chapter comes first, and each comes with at most `most_hits` of its hits. A common word
    /// means reading most of the library, so it returns early once `cancel` is set.
    pub fn search_by_book(
        &self,
        words: &str,
        only: Option<BookId>,
        most_hits: usize,
        cancel: &AtomicBool,
        mut found: impl FnMut(BookHits),
    ) -> Result<()> {
        let words = Words::new(words);
        let converted = self.converted_books(only)?;
        for &closeness in tries(&words) {
            let mut has_any = false;
            for (edition, items) in grouped(self.likely_chapters(&words, closeness, only)?) {
                let Some((book, publication)) = self.volume(edition, &converted, only)? else { continue };
                let chapters = Chapters::of(&publication);
                let mut all = BookHits { id: book.id, title: book.title, count: 0, hits: Vec::new() };
                for item in items {
                    if cancel.load(Ordering::Relaxed) {
                        return Ok(());
                    }
                    let hits = publication.find_words(item, &words, closeness, MOST_IN_A_CHAPTER);
                    all.count += hits.len();
                    let kept = hits.into_iter().take(most_hits - all.hits.len());
                    all.hits.extend(kept.map(|hit| ChapterHit { chapter: chapters.path(&hit.start), hit }));
                }
                if all.count > 0 {
                    has_any = true;
                    found(all);
                }
            }
            if has_any {
                break;
            }
        }
        Ok(())
    }
}

/// The books in the order in which they first come, each with its chapters in reading order.
fn grouped(chapters: Vec<(Edition, ItemIndex)>) -> Vec<(Edition, Vec<ItemIndex>)> {
    let mut positions = HashMap::new();
    let mut books = Vec::<(Edition, Vec<ItemIndex>)>::new();
    for (edition, item) in chapters {
        let position = *positions.entry(edition).or_insert(books.len());
        if position == books.len() {
            books.push((edition, Vec::new()));
        }
        books[position].1.push(item);
    }
    for (_, items) in &mut books {
        items.sort();
    }
    books
}
