//! A library in a temporary folder, beside a folder of the user's own books.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use octavo_library_store::{BookId, Cancel, Folders, Library, Mark, MarkKind, Report, Storage};
use octavo_publication::fixture::Fixture;
use octavo_publication::{CharOffset, Locator};
use tempfile::TempDir;

pub const STORY: &str = "<p>The lamp was lit before the tide turned.</p> <p>A gull slept on the rail all night.</p>
    <p>By morning the harbour had gone quiet.</p>";

pub struct Desk {
    pub library: Library,
    pub folders: Folders,
    /// Where the user's files are.
    pub home: PathBuf,
    _root: TempDir,
}

impl Desk {
    pub fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        let path = root.path().canonicalize().unwrap();
        // Deep enough that the search for a moved file stays inside this test's folder.
        let folders = Folders::within(path.join("library"));
        let home = path.join("users/reader/books");
        fs::create_dir_all(&home).unwrap();
        Self { library: Library::open(&folders).unwrap(), folders, home, _root: root }
    }

    /// Closes the library, lets something happen to its files, and opens it again.
    pub fn reopen_after(self, mishap: impl FnOnce(&Path)) -> Self {
        let Self { library, folders, home, _root } = self;
        drop(library);
        mishap(&folders.data.join("library.sqlite"));
        Self { library: Library::open(&folders).unwrap(), folders, home, _root }
    }

    pub fn catalogue(&self) -> PathBuf {
        self.folders.data.join("library.sqlite")
    }

    pub fn write(&self, name: &str, book: &Fixture) -> PathBuf {
        let path = self.home.join(name);
        book.write(&path);
        path
    }

    /// Imports the story under a title, from a file of that name.
    pub fn add(&self, title: &str, storage: Storage) -> (BookId, PathBuf) {
        let path = self.write(&format!("{title}.epub"), &story(title));
        (self.library.import_file(&path, storage).unwrap().id, path)
    }

    pub fn import_home(&self, storage: Storage) -> Report {
        import(&self.library, &self.home, storage)
    }

    pub fn titles(&self) -> Vec<String> {
        titles(&self.library)
    }

    pub fn copies(&self) -> usize {
        tree(&self.folders.data.join("books")).len()
    }

    /// The place where some words start.
    pub fn at(&self, id: BookId, words: &str) -> Locator {
        let book = self.library.publication(id).unwrap();
        let find = |item| {
            let document = book.document(item);
            let offset = document.text()[..document.text().find(words)?].chars().count();
            Some(Locator::new(item, &document, CharOffset(offset as u32)))
        };
        book.item_indices().find_map(find).unwrap()
    }

    /// A highlight of the story's second sentence, with a note.
    pub fn highlight(&self, id: BookId) -> Mark {
        let kind = MarkKind::Highlight {
            end: self.at(id, " all night"),
            text: "gull slept on the rail".into(),
            color: [255, 220, 0],
        };
        Mark { start: self.at(id, "gull"), kind, note: "Which gull?".to_owned() }
    }

    /// Leaves a place and a note in the story.
    pub fn read(&self, id: BookId) {
        self.library.save_place(id, &self.at(id, "By morning"), 0.5).unwrap();
        self.library.add_mark(id, &self.highlight(id)).unwrap();
    }

    /// Checks that what [`read`](Self::read) left is on the same words, wherever they are now.
    #[track_caller]
    pub fn assert_read(&self, id: BookId) {
        let place = self.library.place(id);
        let marks = self.library.marks(id).unwrap();
        assert_eq!(place, Some(self.at(id, "By morning")));
        assert_eq!(
            marks.into_iter().map(|saved| (saved.mark, saved.adrift)).collect::<Vec<_>>(),
            [(self.highlight(id), false)]
        );
        assert_eq!(self.library.book(id).unwrap().progress, 0.5);
    }
}

pub fn story(title: &str) -> Fixture {
    Fixture::new(title).chapter("One", STORY)
}

/// The story with a new chapter before it, and new words at its start.
pub fn revised(title: &str) -> Fixture {
    Fixture::new(title).chapter("Preface", "<p>A preface.</p>").chapter("One", &format!("<p>New words.</p> {STORY}"))
}

pub fn titles(library: &Library) -> Vec<String> {
    library.books().unwrap().into_iter().map(|book| book.title).collect()
}

pub fn runtime() -> tokio::runtime::Runtime {
    tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_time().build().unwrap()
}

pub fn import(library: &Library, path: &Path, storage: Storage) -> Report {
    runtime().block_on(library.import(vec![path.to_owned()], storage, Cancel::new(), |_| {}))
}

/// Every file below a folder, with its bytes.
pub fn tree(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = walkdir::WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    files.map(|entry| (entry.path().to_owned(), fs::read(entry.path()).unwrap())).collect()
}

/// A process that runs one test of this program, after the words of `wrapper`.
pub fn test_process(wrapper: &[&str], test: &str) -> Command {
    let program = std::env::current_exe().unwrap();
    let mut words = wrapper.iter().map(Path::new).chain([program.as_path()]);
    let mut command = Command::new(words.next().unwrap());
    command.args(words).args([test, "--exact", "--nocapture"]);
    command
}

/// Runs statements on a catalogue or a backup behind the library's back.
pub fn tamper(database: &Path, statements: &str) {
    rusqlite::Connection::open(database).unwrap().execute_batch(statements).unwrap();
}

pub fn number(database: &Path, query: &str) -> i64 {
    rusqlite::Connection::open(database).unwrap().query_row(query, [], |row| row.get(0)).unwrap()
}

pub fn bookmark(note: &str) -> Mark {
    Mark { start: Locator::start(), kind: MarkKind::Bookmark, note: note.to_owned() }
}

pub fn notes(library: &Library, id: BookId) -> Vec<String> {
    library.marks(id).unwrap().into_iter().map(|saved| saved.mark.note).collect()
}
