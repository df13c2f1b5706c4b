//! Folders of books.

use std::fs::{self, File};
use std::path::Path;

use octavo_library_store::{Arrival, Cancel, Folders, Library, Progress, Storage};

use crate::desk::*;

fn numbered(desk: &Desk, count: usize) -> Vec<String> {
    let titles: Vec<String> = (0..count).map(|number| format!("Book {number:02}")).collect();
    for title in &titles {
        desk.write(&format!("{title}.epub"), &story(title));
    }
    titles
}

#[test]
fn a_folder_is_imported_in_order_past_its_bad_files() {
    let desk = Desk::new();
    let titles = numbered(&desk, 12);
    fs::write(desk.home.join("Book 03 empty.epub"), "").unwrap();
    let library = desk.library.clone();
    let home = desk.home.clone();
    let (sender, news) = std::sync::mpsc::channel();
    let tell = move |progress| sender.send(progress).unwrap();
    let task = async move { library.import(vec![home], Storage::Copy, Cancel::new(), tell).await };
    let runtime = runtime();
    let report = runtime.block_on(runtime.spawn(task)).unwrap();

    assert_eq!((desk.titles(), report.to_string()), (titles, "12 added, 1 failed".to_owned()));
    assert!(report.failures[0].to_string().contains("Book 03 empty.epub: the file is empty"));
    let steps: Vec<_> = news.iter().map(|step| (step.done, step.total, step.imported.is_some())).collect();
    assert_eq!(steps, (1..=13).map(|done| (done, 13, done != 4)).collect::<Vec<_>>());
}

#[test]
fn only_books_are_taken_from_a_folder() {
    let desk = Desk::new();
    desk.write("a/deep/er/Shouting.EPUB", &story("Nested"));
    desk.write("b.epub/inner.epub", &story("In a folder named like a book"));
    story("Unpacked").files().remove("META-INF/container.xml").unpack(&desk.home.join("c"));
    desk.write(".trash/old.epub", &story("Hidden"));
    fs::write(desk.home.join("notes.txt"), "Buy lamp oil.").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(&desk.home, desk.home.join("loop")).unwrap();
    assert_eq!(desk.import_home(Storage::Link).to_string(), "3 added");
    assert_eq!(desk.titles(), ["Nested", "In a folder named like a book", "Unpacked"]);
}

#[test]
fn a_library_inside_the_folder_does_not_import_itself() {
    let desk = Desk::new();
    numbered(&desk, 2);
    let library = Library::open(&Folders::within(desk.home.join("library"))).unwrap();
    import(&library, &desk.home, Storage::Copy);
    assert_eq!(import(&library, &desk.home, Storage::Copy).to_string(), "0 added, 2 already there");
}

#[test]
fn duplicates_read_side_by_side_are_one_book() {
    let desk = Desk::new();
    for number in 0..6 {
        desk.write(&format!("{number}.epub"), &story("Lantern"));
    }
    assert_eq!(desk.import_home(Storage::Copy).to_string(), "1 added, 5 already there");
    assert_eq!((desk.copies(), tree(&desk.folders.data.join("drafts")).len()), (1, 0));
}

#[test]
fn a_cancelled_import_keeps_what_it_reported_and_can_be_finished() {
    let desk = Desk::new();
    let titles = numbered(&desk, 12);
    let cancel = Cancel::new();
    let stop_at_four = |progress: Progress| {
        if progress.done == 4 {
            cancel.cancel();
        }
    };
    let report =
        runtime().block_on(desk.library.import(vec![desk.home.clone()], Storage::Copy, cancel.clone(), stop_at_four));
    assert_eq!(
        (report.to_string(), desk.titles(), desk.copies()),
        ("4 added, then cancelled".to_owned(), titles[..4].to_vec(), 4)
    );
    assert_eq!(desk.import_home(Storage::Copy).to_string(), "8 added, 4 already there");
}

/// Spoils a file but keeps its size and date, so that only reading it would show.
fn spoil_unseen(path: &Path) {
    let before = fs::metadata(path).unwrap();
    fs::write(path, vec![0; before.len() as usize]).unwrap();
    File::options().write(true).open(path).unwrap().set_modified(before.modified().unwrap()).unwrap();
}

#[test]
fn an_unchanged_file_is_not_read_again() {
    for storage in [Storage::Copy, Storage::Link] {
        let desk = Desk::new();
        numbered(&desk, 3);
        desk.import_home(storage);
        for path in tree(&desk.home).keys() {
            spoil_unseen(path);
        }
        desk.write("new.epub", &story("New"));
        let arrivals: Vec<_> = desk.import_home(storage).imported.iter().map(|book| book.arrival).collect();
        assert_eq!(arrivals, [Arrival::AlreadyThere, Arrival::AlreadyThere, Arrival::AlreadyThere, Arrival::New]);
    }
}

#[needs::corpus]
#[test]
fn the_corpus_imports_but_for_the_books_that_must_be_refused() {
    let corpus = std::env::var_os("OCTAVO_CORPUS").expect("OCTAVO_CORPUS is set");
    let desk = Desk::new();
    let corpus = Path::new(&corpus);
    assert!(import(&desk.library, &corpus.join("books"), Storage::Link).failures.is_empty());
    let odd = import(&desk.library, &corpus.join("odd-books"), Storage::Copy);
    let cases: serde_json::Map<_, _> =
        serde_json::from_slice(&fs::read(corpus.join("odd-books/expected.json")).unwrap()).unwrap();
    let refusals: Vec<_> =
        cases.iter().filter(|case| case.1["refusal_names_one_of"].is_array()).map(|case| case.0.as_str()).collect();
    assert_eq!(odd.failures.iter().map(|failure| failure.path.file_name().unwrap()).collect::<Vec<_>>(), refusals);
    assert_eq!(odd.imported.len() + refusals.len(), cases.len());
    for book in desk.library.books().unwrap() {
        assert_eq!(desk.library.cover(book.id).unwrap().is_some(), book.has_cover, "{}", book.title);
    }
}
