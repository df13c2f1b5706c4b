//! Tells a new edition of a book from another book, by title, author and text.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use octavo_publication::{Words, fold};
use rusqlite::params;

use crate::{Book, BookId, Library};

/// Books whose titles start alike that are looked at, and those of them whose text is read.
const MOST_NAMESAKES: i64 = 50;
const MOST_COMPARED: usize = 3;

/// Two texts that share a run of so many words do not share it by chance.
const PHRASE_WORDS: usize = 6;

/// How much of a book is compared. It is more than any front matter, and quick to read even from a PDF.
const MOST_WORDS: usize = 60_000;
const MOST_ITEMS: usize = 200;

impl Library {
    /// The latest other book that this one seems to be an edition of. One that cannot be read is passed over.
    pub(super) fn earlier_edition(&self, id: BookId) -> Option<BookId> {
        let new = self.book(id).ok()?;
        let title = main_title(&new.title);
        let query = "SELECT id, title FROM books
                     WHERE title COLLATE NOCASE BETWEEN ?1 AND ?1 || char(1114111) AND id != ?2
                         AND removed IS NULL AND NOT builtin
                     ORDER BY title COLLATE NOCASE LIMIT ?3";
        let values = params![title, id, MOST_NAMESAKES];
        let mut namesakes: Vec<(BookId, String)> =
            self.0.catalogue.read(|sql| sql.all(query, values, |row| row.try_into())).ok()?;
        namesakes.retain(|(_, other)| fold(main_title(other)) == fold(title));
        namesakes.sort();
        let books = namesakes.into_iter().rev().filter_map(|(id, _)| self.book(id).ok());
        let candidates: Vec<Book> = books.filter(|old| share_an_author(old, &new)).take(MOST_COMPARED).collect();
        if candidates.is_empty() {
            return None;
        }
        let hasher = RandomState::new();
        let own = self.phrases(id, &hasher)?;
        let is_alike = |old: &BookId| {
            let Some(other) = self.phrases(*old, &hasher) else { return false };
            let shared = own.intersection(&other).count();
            shared > 0 && 2 * shared >= own.len().min(other.len())
        };
        candidates.into_iter().map(|old| old.id).find(is_alike)
    }

    fn phrases(&self, id: BookId, hasher: &RandomState) -> Option<HashSet<u64>> {
        let (book, _) = self.peek(id).ok()?;
        let mut words = Vec::new();
        for item in book.item_indices().take(MOST_ITEMS) {
            words.extend(book.tokens(item).split_whitespace().take(MOST_WORDS).map(|word| hasher.hash_one(word)));
            if words.len() >= MOST_WORDS {
                break;
            }
        }
        words.truncate(MOST_WORDS);
        Some(words.windows(PHRASE_WORDS).map(|phrase| hasher.hash_one(phrase)).collect())
    }
}

/// Without a subtitle, or the name of an edition in brackets.
fn main_title(title: &str) -> &str {
    let main = title.split([':', ';', '(', '[']).next().unwrap_or_default().trim();
    if main.is_empty() { title } else { main }
}

/// Editions differ in initials and in the order of names, and a plain text may name nobody.
fn share_an_author(one: &Book, other: &Book) -> bool {
    let names = |book: &Book| -> HashSet<String> {
        Words::new(&book.authors.join(" ")).tokens().filter(|name| name.chars().count() > 1).collect()
    };
    one.authors.is_empty() || other.authors.is_empty() || !names(one).is_disjoint(&names(other))
}
