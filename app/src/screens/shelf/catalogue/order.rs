//! Sorts the library, and keeps each series together and in order.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::SystemTime;

use octavo_publication::fold;
use octavo_reader_fsm::Volume;

use super::books::{Books, ShelfBook, Status};
use crate::settings::Order;
use crate::strings::say;

/// The longest time ago, in days, that each of the strings `age-0` and so on stands for.
const AGES: [u64; 5] = [0, 7, 31, 365, u64::MAX];

/// A broad stretch of a sorted library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Band {
    Letter(char),
    Age(usize),
    Status(Status),
    /// The first book that is in a collection, and which of its collections that is.
    Collection(Volume, usize),
    /// The books that the order has nothing to say about.
    Rest(Order),
}

/// Under [`Order::Collection`] a book comes once for each collection that it is in.
pub fn sort(all: &Books, order: Order, is_reversed: bool) -> Vec<(Volume, Band)> {
    let now = SystemTime::now();
    let mut books: Vec<_> = all.iter().collect();
    let age = |time| Band::Age(AGES.partition_point(|most| *most < days_between(time, now)));
    match order {
        Order::Recent => books.sort_by_cached_key(|(_, shelved)| (Reverse(shelved.book.last_read), by_author(shelved))),
        Order::Added => books.sort_by_key(|(volume, shelved)| Reverse((shelved.book.added, volume.0))),
        Order::Progress => books.sort_by_cached_key(|(_, shelved)| {
            let read = if shelved.status() == Status::Reading { shelved.book.progress } else { 0.0 };
            (shelved.status(), Reverse(read.to_bits()), by_author(shelved))
        }),
        Order::Title => books.sort_by_cached_key(|(_, shelved)| name(shelved)),
        Order::Series => books.sort_by_cached_key(|(_, shelved)| (shelved.filing.series.is_empty(), name(shelved))),
        Order::Author | Order::Collection => books.sort_by_cached_key(|(_, shelved)| by_author(shelved)),
    }
    let band = |shelved: &ShelfBook| match order {
        Order::Recent => shelved.book.last_read.map(age),
        Order::Added => Some(age(shelved.book.added)),
        Order::Progress => Some(Band::Status(shelved.status())),
        Order::Title => letter(name(shelved)),
        Order::Series => letter(&shelved.filing.series),
        Order::Author => letter(&shelved.filing.author),
        Order::Collection => None,
    };
    let mut sorted: Vec<_> =
        books.into_iter().map(|(volume, shelved)| (volume, band(shelved).unwrap_or(Band::Rest(order)))).collect();
    if order == Order::Collection {
        sorted = collect(all, &sorted);
    }
    if is_reversed {
        sorted.reverse();
    }
    gather_series(all, sorted)
}

pub fn days_between(earlier: SystemTime, later: SystemTime) -> u64 {
    later.duration_since(earlier).unwrap_or_default().as_secs() / (24 * 60 * 60)
}

fn by_author(shelved: &ShelfBook) -> (bool, &str, &str) {
    (shelved.filing.author.is_empty(), unadorned(&shelved.filing.author), name(shelved))
}

/// A book of a series is filed under the series.
fn name(shelved: &ShelfBook) -> &str {
    unadorned(if shelved.filing.series.is_empty() { &shelved.filing.title } else { &shelved.filing.series })
}

fn unadorned(words: &str) -> &str {
    words.trim_start_matches(|c: char| !c.is_alphanumeric())
}

fn letter(words: &str) -> Option<Band> {
    let first = unadorned(words).chars().next()?;
    Some(Band::Letter(if first.is_numeric() { '#' } else { first.to_uppercase().next()? }))
}

fn collect(all: &Books, sorted: &[(Volume, Band)]) -> Vec<(Volume, Band)> {
    let mut bands = HashMap::new();
    let mut filed = Vec::new();
    for &(volume, rest) in sorted {
        let collections = &all[volume].book.collections;
        for (index, name) in collections.iter().enumerate() {
            filed.push((Ok(name), volume, *bands.entry(name).or_insert(Band::Collection(volume, index))));
        }
        filed.extend(collections.is_empty().then_some((Err(()), volume, rest)));
    }
    filed.sort_by_cached_key(|(name, ..)| name.map(|name| (fold(name), name)));
    filed.into_iter().map(|(_, volume, band)| (volume, band)).collect()
}

/// Within a band, a series stands where the first of its books came.
fn gather_series(all: &Books, sorted: Vec<(Volume, Band)>) -> Vec<(Volume, Band)> {
    let mut firsts = HashMap::new();
    let rank = |(place, (volume, band)): (usize, (Volume, Band))| match &all[volume].book.series {
        Some(series) => {
            let first = *firsts.entry((band, &all[volume].filing.series)).or_insert(place);
            (first, series.index.unwrap_or(f64::MAX), volume, band)
        }
        None => (place, 0.0, volume, band),
    };
    let mut ranked: Vec<_> = sorted.into_iter().enumerate().map(rank).collect();
    ranked.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    ranked.into_iter().map(|(.., volume, band)| (volume, band)).collect()
}

impl Band {
    pub fn name(self, all: &Books) -> String {
        match self {
            Self::Letter(letter) => letter.into(),
            Self::Age(age) => say!(&format!("age-{age}")),
            Self::Status(status) => say!(status.key()),
            Self::Collection(volume, index) => all[volume].book.collections.get(index).cloned().unwrap_or_default(),
            Self::Rest(Order::Recent) => say!("never-opened"),
            Self::Rest(Order::Collection) => say!("in-no-collection"),
            Self::Rest(Order::Series) => say!("in-no-series"),
            Self::Rest(_) => say!("others"),
        }
    }
}

impl Status {
    pub fn key(self) -> &'static str {
        match self {
            Self::Reading => "reading",
            Self::Unread => "unread",
            Self::Finished => "finished",
        }
    }
}
