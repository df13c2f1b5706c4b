//! Measures bulk work, and the longest that saving a place waits meanwhile: `bulk BOOKS NOVEL.epub`.

use std::error::Error;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{fs, thread};

use octavo_library_store::{BookId, Folders, Library, Storage};
use octavo_publication::fixture::Fixture;
use octavo_publication::{Locator, Publication};
use serde_json::{Value, json};

const MARKS: usize = 5_000;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [count, novel] = &arguments[..] else { return Err("usage: bulk BOOKS NOVEL.epub".into()) };
    let root = tempfile::tempdir()?;
    let folders = Folders::within(root.path().join("library"));
    let catalogue = folders.data.join("library.sqlite");
    let file = root.path().join("open.epub");
    Fixture::new("Open").chapter("One", "<p>The lamp was lit.</p>").write(&file);
    let open = Library::open(&folders)?.import_file(&file, Storage::Copy)?.id;
    add_rows(&catalogue, count.parse()?)?;

    let start = Instant::now();
    let library = Library::open(&folders)?;
    println!("{:<28}{:>9.2?}  {} MiB", "open", start.elapsed(), fs::metadata(&catalogue)?.len() >> 20);
    let bench = Bench { library: &library, open };
    let ids: Vec<BookId> = library.books()?.iter().map(|book| book.id).filter(|id| *id != open).collect();
    bench.time("remove", || library.remove_books(&ids))?;
    bench.time("restore", || library.restore_books(&ids))?;
    bench.time("finish", || library.set_books_finished(&ids, true))?;
    bench.time("collect", || library.add_to_collection("All", &ids))?;
    bench.time("back up", || library.back_up_if_due())?;
    library.remove_books(&ids)?;
    bench.time("check, and empty the trash", || library.empty_trash())?;
    marks(&bench, Path::new(novel), root.path())?;

    drop(library);
    fs::File::options().write(true).open(&catalogue)?.set_len(fs::metadata(&catalogue)?.len() / 2)?;
    let start = Instant::now();
    let recovery = Library::open(&folders)?.recovery().ok_or("the damage was not noticed")?;
    println!("{:<28}{:>9.2?}  {}", "recover", start.elapsed(), recovery.cause);
    Ok(())
}

/// Books with a blurb of 1 kB and no file, since importing this many would take a minute.
fn add_rows(catalogue: &Path, count: u32) -> Outcome {
    let statement = "
        WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?)
        INSERT INTO books (hash, size, added, title, sort_title, description)
        SELECT lower(hex(randomblob(32))), 1, 0, 'Book ' || n, 'Book ' || n, hex(zeroblob(500)) FROM numbers";
    rusqlite::Connection::open(catalogue)?.execute(statement, [count])?;
    Ok(())
}

fn marks(bench: &Bench, novel: &Path, folder: &Path) -> Outcome {
    let book = Publication::open(novel)?;
    let chapters: Vec<String> =
        book.item_indices().map(|item| book.document(item).text().replace(['&', '<'], " ")).collect();
    let text = chapters.join(" ");
    let words: Vec<&str> = text.split_whitespace().collect();
    let edition = |preface: &str, chapters: &[String]| {
        let path = folder.join(format!("{preface}.epub"));
        let start = Fixture::new("Novel").chapter("Preface", preface);
        chapters.iter().fold(start, |book, text| book.chapter("", &format!("<p>{preface} {text}</p>"))).write(&path);
        path
    };
    let library = bench.library;
    for (length, context) in [(20, 0), (1, 0), (1, 6)] {
        let id = library.import_file(&edition(&format!("First {length} {context}"), &chapters), Storage::Copy)?.id;
        let note = |some: &[&str]| {
            let (before, rest) = some.split_at(context);
            let (exact, rest) = rest.split_at(length);
            let [prefix, exact, suffix] = [before, exact, &rest[..context]].map(|words| words.join(" "));
            let selector = json!({ "type": "TextQuoteSelector", "prefix": prefix, "exact": exact, "suffix": suffix });
            json!({ "target": { "selector": selector } })
        };
        let notes: Value = words.chunks_exact((words.len() / MARKS).max(32)).take(MARKS).map(note).collect();
        let file = folder.join("notes.json");
        fs::write(&file, notes.to_string())?;
        bench.time(&format!("import {length} words, {context} beside"), || library.import_marks(id, &file))?;
        for (name, kept) in [("find again", chapters.len()), ("find again, half gone", chapters.len() / 2)] {
            library.replace(
                id,
                &edition(&format!("Then {length} {context} {kept}"), &chapters[..kept]),
                Storage::Copy,
            )?;
            bench.time(&format!("  {name}"), || library.marks(id))?;
        }
    }
    Ok(())
}

struct Bench<'a> {
    library: &'a Library,
    /// The book whose place is saved.
    open: BookId,
}

impl Bench<'_> {
    fn time<T>(&self, name: &str, work: impl FnOnce() -> octavo_library_store::Result<T>) -> Outcome {
        let is_done = AtomicBool::new(false);
        thread::scope(|scope| {
            let saver = scope.spawn(|| self.longest_save(&is_done));
            let start = Instant::now();
            let outcome = work();
            let time = start.elapsed();
            is_done.store(true, Ordering::Relaxed);
            let longest = saver.join().map_err(|_| "saving a place panicked")??;
            outcome?;
            println!("{name:<28}{time:>9.2?}  a place waited {longest:.0?}");
            Ok(())
        })
    }

    fn longest_save(&self, is_done: &AtomicBool) -> octavo_library_store::Result<Duration> {
        let mut longest = Duration::ZERO;
        while !is_done.load(Ordering::Relaxed) {
            thread::sleep(Duration::from_millis(10));
            let start = Instant::now();
            self.library.save_place(self.open, &Locator::start(), 0.5)?;
            longest = longest.max(start.elapsed());
        }
        Ok(longest)
    }
}
