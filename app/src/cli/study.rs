//! The commands for working with what books say: searching, notes and dictionaries.

use std::io::Write;
use std::path::Path;

use octavo_library_store::{BookId, Dictionaries, Error, ExportFormat, Found, Library};
use serde_json::json;

use super::catalogue::{back_up, progress_bar};
use super::{Outcome, complain, printable};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    /// Markdown
    #[value(alias = "markdown")]
    Md,
    /// W3C Web Annotation
    Json,
}

pub fn search(library: &Library, words: &str, book: Option<BookId>, json: bool, out: &mut impl Write) -> Outcome {
    if library.is_read_only() {
        complain("the library is read-only, so books that have not been indexed are left out");
    }
    // Linked files may have moved or been edited. If that cannot be recorded, the rest can still be searched.
    if let Err(error) = library.refresh() {
        complain(error);
    }
    let attempt = || -> Outcome<Vec<Found>> {
        let bar = progress_bar("Indexing", library.pending()?)?;
        library.finish_pending_with(|_| bar.inc(1))?;
        bar.finish_and_clear();
        Ok(library.search(words, book)?)
    };
    let found = match attempt() {
        Err(error) if matches!(error.downcast_ref(), Some(Error::IndexDamaged { .. })) => attempt(),
        outcome => outcome,
    }?;
    let snippet = |Found { hit, .. }: &Found| printable([&*hit.before, &hit.text, &hit.after].concat().trim());
    if json {
        let describe = |found: &Found| json!({ "id": found.id, "title": found.title, "snippet": snippet(found), "locator": found.hit.start });
        return Ok(writeln!(out, "{}", found.iter().map(describe).collect::<serde_json::Value>())?);
    }
    for found in &found {
        writeln!(out, "{}\t{}\t{}", found.id, printable(&found.title), snippet(found))?;
    }
    Ok(())
}

pub fn export(library: &Library, id: BookId, format: Format, out: &mut impl Write) -> Outcome {
    let format = match format {
        Format::Md => ExportFormat::Markdown,
        Format::Json => ExportFormat::WebAnnotation,
    };
    Ok(out.write_all(library.export_marks(id, format)?.as_bytes())?)
}

pub fn import_notes(library: &Library, id: BookId, file: &Path, out: &mut impl Write) -> Outcome {
    let report = library.import_notes(id, file)?;
    back_up(library);
    for mark in &report.marks.unplaced {
        complain(format!("not placed: {mark}"));
    }
    writeln!(out, "{report}")?;
    match report.marks.unplaced.len() {
        0 => Ok(()),
        lost => Err(format!("{}: {lost} could not be placed in book {id}", file.display()).into()),
    }
}

pub fn define(folder: &Path, word: &str, out: &mut impl Write) -> Outcome {
    let dictionaries = Dictionaries::open(folder);
    for problem in dictionaries.problems() {
        complain(problem);
    }
    if dictionaries.is_empty() {
        return Err(format!("{}: put a dictionary in the StarDict format here", folder.display()).into());
    }
    let definitions = dictionaries.look_up(word)?;
    if definitions.is_empty() {
        return Err(format!("{}: no dictionary has “{word}”", folder.display()).into());
    }
    for definition in definitions {
        writeln!(out, "{} ({})", printable(&definition.headword), printable(&definition.dictionary))?;
        for line in definition.text.lines() {
            writeln!(out, "    {}", printable(line))?;
        }
    }
    Ok(())
}
