//! Real processes: killed at any instant, or sharing one library.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Lines};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Stdio};
use std::time::Duration;

use octavo_library_store::{Folders, Library, Mark, MarkKind, Storage};
use octavo_publication::{CharOffset, Locator};

use crate::desk::*;

const FOLDER: &str = "OCTAVO_TEST_FOLDER";
const NUMBERS: &str = "OCTAVO_TEST_NUMBERS";

/// What a worker does to each book, in order. It acknowledges each step on its standard output.
const STEPS: [&str; 5] = ["imported", "placed", "noted", "revised", "tidied"];

fn place(number: usize) -> Locator {
    Locator { offset: CharOffset(number as u32 % 50), ..Locator::start() }
}

/// If this process was started as a worker, does the work and says so.
fn work() -> bool {
    let Some(root) = std::env::var_os(FOLDER).map(PathBuf::from) else { return false };
    let numbers = std::env::var(NUMBERS).unwrap();
    let (first, end) = numbers.split_once("..").unwrap();
    println!("\n@started");
    let library = Library::open(&Folders::within(root.join("library"))).unwrap();
    for number in first.parse::<usize>().unwrap()..end.parse().unwrap() {
        let title = format!("Book {number}");
        let file = root.join(format!("{number}-{}.epub", std::process::id()));
        let acknowledge = |step: usize| println!("@{} {number}", STEPS[step]);
        story(&title).write(&file);
        let id = library.import_file(&file, Storage::Copy).unwrap().id;
        acknowledge(0);
        library.save_place(id, &place(number), 0.5).unwrap();
        acknowledge(1);
        library.add_mark(id, &Mark { start: place(number), kind: MarkKind::Bookmark, note: title.clone() }).unwrap();
        acknowledge(2);
        revised(&title).author("Reviser").write(&file);
        library.replace(id, &file, Storage::Copy).unwrap();
        std::fs::remove_file(file).unwrap();
        acknowledge(3);
        library.empty_trash().unwrap();
        acknowledge(4);
    }
    true
}

struct Worker {
    process: Child,
    lines: Lines<BufReader<ChildStdout>>,
}

impl Worker {
    fn start(test: &str, root: &Path, numbers: std::ops::Range<usize>) -> Self {
        let mut command = test_process(&[], test);
        let mut process =
            command.env(FOLDER, root).env(NUMBERS, format!("{numbers:?}")).stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap() == "@started"));
        Self { process, lines }
    }

    /// The last step acknowledged for each book, once the process has ended.
    fn acknowledged(self) -> HashMap<usize, usize> {
        let parse = |line: String| {
            let (step, number) = line.strip_prefix('@')?.split_once(' ')?;
            Some((number.parse().ok()?, STEPS.iter().position(|known| *known == step)?))
        };
        self.lines.map_while(Result::ok).filter_map(parse).collect()
    }
}

/// Every listed book is whole, and every acknowledged step has happened.
fn assert_consistent(root: &Path, acknowledged: &HashMap<usize, usize>) -> Library {
    let folders = Folders::within(root.join("library"));
    let library = Library::open(&folders).unwrap();
    let books = library.books().unwrap();
    for book in &books {
        let bytes = std::fs::read(library.details(book.id).unwrap().file).unwrap();
        let expected =
            if book.authors.is_empty() { story(&book.title) } else { revised(&book.title).author("Reviser") };
        assert!(bytes == expected.bytes(), "{} is not whole", book.title);
    }
    for (number, step) in acknowledged {
        let book = books.iter().find(|book| book.title == format!("Book {number}")).expect("an acknowledged book");
        assert!(*step < 1 || library.place(book.id).is_some());
        assert!(*step < 2 || library.marks(book.id).unwrap()[0].mark.note == book.title);
        assert!(*step < 3 || book.authors == ["Reviser"]);
    }
    assert!(tree(&folders.data.join("drafts")).is_empty() && !library.is_read_only());
    library.back_up(&root.join("checked.sqlite")).unwrap();
    library
}

#[test]
fn a_kill_at_any_instant_loses_nothing_that_was_acknowledged() {
    if work() {
        return;
    }
    let mut random = fastrand::Rng::with_seed(5);
    let mut steps_seen = 0;
    for _ in 0..10 {
        let root = tempfile::tempdir().unwrap();
        for round in 0..8 {
            let test = "crashes::a_kill_at_any_instant_loses_nothing_that_was_acknowledged";
            let mut worker = Worker::start(test, root.path(), round * 1000..round * 1000 + 1000);
            // The first kill falls while the catalogue is being made. Most others wait for the work to be under way.
            let mut acknowledged = HashMap::new();
            if round > 1 {
                worker.lines.next().unwrap().unwrap();
                acknowledged.insert(round * 1000, 0);
            }
            std::thread::sleep(Duration::from_micros(random.u64(..if round == 0 { 6_000 } else { 25_000 })));
            worker.process.kill().unwrap();
            worker.process.wait().unwrap();
            acknowledged.extend(worker.acknowledged());
            steps_seen += acknowledged.len();

            let library = assert_consistent(root.path(), &acknowledged);
            library.refresh().unwrap();
            library.empty_trash().unwrap();
            assert_eq!(tree(&root.path().join("library/books")).len(), titles(&library).len(), "a copy without a book");
        }
    }
    assert!(steps_seen >= 60);
}

#[test]
fn processes_create_and_use_one_library_at_once() {
    if work() {
        return;
    }
    let root = tempfile::tempdir().unwrap();
    let test = "crashes::processes_create_and_use_one_library_at_once";
    let workers = [0..25, 25..50, 50..75].map(|numbers| Worker::start(test, root.path(), numbers));
    let mut acknowledged = HashMap::new();
    for mut worker in workers {
        // Each opening looks for litter among the drafts, and must leave those of the running workers alone.
        while worker.process.try_wait().unwrap().is_none() {
            Library::open(&Folders::within(root.path().join("library"))).unwrap().refresh().unwrap();
            std::thread::sleep(Duration::from_millis(10));
        }
        assert!(worker.process.wait().unwrap().success());
        acknowledged.extend(worker.acknowledged());
    }
    assert_eq!((acknowledged.len(), titles(&assert_consistent(root.path(), &acknowledged)).len()), (75, 75));
}

#[test]
fn a_kill_in_the_middle_of_a_repair_loses_nothing() {
    if work() {
        return;
    }
    let mut random = fastrand::Rng::with_seed(7);
    let root = tempfile::tempdir().unwrap();
    let test = "crashes::a_kill_in_the_middle_of_a_repair_loses_nothing";
    let mut worker = Worker::start(test, root.path(), 0..3);
    assert!(worker.process.wait().unwrap().success());
    let acknowledged = worker.acknowledged();
    for _ in 0..20 {
        tamper(&root.path().join("library/library.sqlite"), "DROP TABLE left_open");
        let mut worker = Worker::start(test, root.path(), 0..0);
        std::thread::sleep(Duration::from_micros(random.u64(..40_000)));
        worker.process.kill().unwrap();
        worker.process.wait().unwrap();
        assert_eq!(titles(&assert_consistent(root.path(), &acknowledged)).len(), 3);
    }
}
