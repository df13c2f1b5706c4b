//! A book's facts in words, for cards, lists and dialogs.

use std::time::SystemTime;

use octavo_library_store::Book;

use super::catalogue::order;
use crate::strings::say;

pub fn progress(book: &Book) -> String {
    match book.progress {
        _ if book.missing => say!("file-missing"),
        _ if book.finished => say!("finished"),
        ..=0.0 => say!("unread"),
        share => say!("percent-read", percent = ((share * 100.0) as u32).max(1)),
    }
}

pub fn series(book: &Book) -> String {
    let numbered = |series: &octavo_publication::Series| match series.index {
        Some(index) => format!("{}, {index}", series.name),
        None => series.name.clone(),
    };
    book.series.as_ref().map(numbered).unwrap_or_default()
}

pub fn ago(time: SystemTime) -> String {
    match order::days_between(time, SystemTime::now()) {
        days @ ..60 => say!("days-ago", count = days),
        days @ ..730 => say!("months-ago", count = days / 30),
        days => say!("years-ago", count = days / 365),
    }
}
