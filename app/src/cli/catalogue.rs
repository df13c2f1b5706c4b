//! The commands that change or list the library.

use std::io::Write;
use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use octavo_library_store::{Book, BookId, Cancel, Library, Storage};
use serde_json::json;

use super::{Outcome, complain, printable};

pub fn import(library: &Library, paths: Vec<PathBuf>, link: bool, out: &mut impl Write) -> Outcome {
    stock(library);
    let bar = ProgressBar::new(paths.len() as u64).with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len}")?);
    let import = library.import(paths, if link { Storage::Link } else { Storage::Copy }, Cancel::new(), |progress| {
        bar.set_length(progress.total as u64);
        bar.set_position(progress.done as u64);
    });
    let report = tokio::runtime::Builder::new_current_thread().enable_time().build()?.block_on(import);
    bar.finish_and_clear();
    report.failures.iter().for_each(|failure| complain(&failure.error));
    crate::importing::remark(&report).into_iter().for_each(complain);
    let listed = report.imported.iter().try_for_each(|imported| line(&library.book(imported.id)?, out));
    match report.failures.len() {
        0 => listed,
        failed => Err(format!("{failed} of {} could not be imported", failed + report.imported.len()).into()),
    }
}

pub fn list(library: &Library, json: bool, out: &mut impl Write) -> Outcome {
    stock(library);
    let books = library.books()?;
    if !json {
        return books.iter().try_for_each(|book| line(book, out));
    }
    let describe = |book: &Book| json!({ "id": book.id, "title": book.title, "authors": book.authors, "progress": book.progress, "builtin": book.builtin, "missing": book.missing });
    Ok(writeln!(out, "{}", books.iter().map(describe).collect::<serde_json::Value>())?)
}

pub fn remove(library: &Library, id: &str) -> Outcome {
    let id: BookId = id.parse().map_err(|_| format!("{id}: that is not a book's id; `octavo list` shows them"))?;
    Ok(library.remove(id)?)
}

/// A library that cannot take the guide is still worth listing.
fn stock(library: &Library) {
    library.install_guide(crate::GUIDE).err().into_iter().for_each(complain);
}

fn line(book: &Book, out: &mut impl Write) -> Outcome {
    Ok(writeln!(
        out,
        "{}\t{:.0}%\t{}\t{}",
        book.id,
        book.progress * 100.0,
        printable(&book.title),
        printable(&book.authors.join(", "))
    )?)
}
