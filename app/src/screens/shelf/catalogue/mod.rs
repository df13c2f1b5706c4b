//! The books that the shelf knows of, kept up with the library's catalogue, and the ways to sort and filter them.

mod background;
mod books;
mod lineup;
pub mod order;

use std::collections::VecDeque;
use std::rc::Rc;

use background::{Background, News};

pub use books::{Books, Moment, Revisions, ShelfBook, Status};
pub use lineup::{Lineup, Query, Spot, Tag};
use octavo_library_store::{Book, BookId, Library, Result, Storage};
use octavo_reader_fsm::Volume;

use crate::command::{Command, Commands, Edit};
use crate::document::Imposition;
use crate::jackets::{JacketPainter, covers, styles};
use crate::jobs::Task;
use crate::services::Services;

pub struct Catalogue {
    services: Rc<Services>,
    pub books: Books,
    first_reading: Task<FirstReading>,
    /// In the order in which they will end.
    edits: VecDeque<PendingEdit>,
    /// A script has none.
    background: Option<Background>,
}

/// What the rest of the shelf should hear of.
pub enum Event {
    /// It is safe in the catalogue, and shows in the books.
    Edited(Edit),
    /// One more book has been indexed.
    Indexed,
}

struct FirstReading {
    guide: Result<()>,
    books: Result<Vec<ShelfBook>>,
    left_open: Option<BookId>,
}

struct PendingEdit {
    /// `None` only reads the catalogue again.
    edit: Option<Edit>,
    asked_at: Moment,
    task: Task<(Result<()>, Result<Vec<ShelfBook>>)>,
}

impl Catalogue {
    pub fn read(services: &Rc<Services>) -> Self {
        let library = services.library.clone();
        let first_reading = services.jobs.spawn(move || FirstReading {
            guide: library.install_guide(crate::GUIDE).map(drop),
            books: read(&library),
            left_open: library.left_open(),
        });
        Self {
            services: services.clone(),
            books: Books::default(),
            first_reading,
            edits: VecDeque::new(),
            background: None,
        }
    }

    /// Starts watching folders and indexing books.
    pub fn start_background(&mut self) {
        self.background = Some(Background::start(&self.services));
    }

    pub fn is_indexing(&self) -> bool {
        self.background.as_ref().is_some_and(Background::is_indexing)
    }

    pub fn edit(&mut self, edit: Edit) {
        self.edit_and_read(Some(edit));
    }

    /// A book that is only consulted has no place to save, and has still been opened.
    pub fn note_opened(&self, volume: Volume) {
        let library = self.services.library.clone();
        let Book { id, missing, .. } = self.books[volume].book;
        if !missing {
            // A library that cannot be written to is reported when a place is at stake, which matters more.
            drop(self.services.jobs.save(move || library.note_opened(id)));
        }
    }

    /// For when the catalogue has changed by another way.
    pub fn reread(&mut self) {
        self.edit_and_read(None);
    }

    pub fn update(&mut self, commands: &mut Commands) -> Vec<Event> {
        let mut events = Vec::new();
        if let Some(outcome) = self.first_reading.poll() {
            let reading = commands.report(outcome);
            self.launch(reading, commands);
        }
        while let Some(pending) = self.edits.front_mut() {
            if let Some((edited, books)) = commands.poll(&mut pending.task) {
                if let Some(books) = commands.report(books) {
                    self.books.replace(books, pending.asked_at);
                }
                let edit = commands.report(edited).and(pending.edit.take());
                if let Some(Edit::ChangeCover(id, _)) = &edit
                    && let Some(volume) = self.books.find(*id)
                {
                    self.books.renew_jacket(volume);
                }
                events.extend(edit.map(Event::Edited));
            }
            if pending.task.is_running() {
                break;
            }
            self.edits.pop_front();
        }
        while let Some(news) = self.background.as_mut().and_then(|background| background.next(&self.services, commands))
        {
            match news {
                News::Imported(book) => drop(self.books.add(*book)),
                News::Failed(message) => commands.notify(message),
                News::Changed => self.reread(),
                News::Examined(id, cover) => {
                    let volume = self.books.find(id).filter(|volume| self.books[*volume].cover.is_none());
                    if let Some(volume) = volume {
                        self.books.set_cover(volume, cover);
                    }
                    events.push(Event::Indexed);
                }
            }
        }
        events
    }

    /// The shelf does without whatever could not be read.
    fn launch(&mut self, reading: Option<FirstReading>, commands: &mut Commands) {
        let left_open = reading.as_ref().and_then(|reading| reading.left_open);
        let books = reading.and_then(|reading| {
            commands.report(reading.guide);
            commands.report(reading.books)
        });
        self.books.replace(books.unwrap_or_default(), Moment::default());
        commands.push(Command::Launch { left_open: left_open.and_then(|id| self.books.find(id)) });
    }

    fn edit_and_read(&mut self, edit: Option<Edit>) {
        let library = self.services.library.clone();
        let storage = self.services.settings().storage();
        let painter = JacketPainter::new(&self.services);
        let change = edit.clone();
        let task = self.services.jobs.edit(move || {
            let edited = change.map_or(Ok(()), |edit| apply(edit, &library, &painter, storage));
            (edited, read(&library))
        });
        self.edits.push_back(PendingEdit { edit, asked_at: self.books.now(), task });
    }
}

fn read(library: &Library) -> Result<Vec<ShelfBook>> {
    let covers = covers::known_facts(library);
    let bindings = styles::chosen(library)?;
    let impositions = Imposition::read_all(library)?;
    let shelve = |mut book: Book| {
        book.direction = impositions.get(&book.id).map_or(book.direction, |imposition| imposition.direction);
        let cover = covers.get(&(book.id, book.length)).copied().filter(|_| book.has_cover);
        let binding = bindings.get(&book.id).copied();
        ShelfBook::new(book, cover, binding)
    };
    Ok(library.books()?.into_iter().map(shelve).collect())
}

fn apply(edit: Edit, library: &Library, painter: &JacketPainter, storage: Storage) -> Result<()> {
    match edit {
        Edit::Remove(ids) => library.remove_books(&ids),
        Edit::Restore(ids) => library.restore_books(&ids),
        Edit::Finish(ids) => library.set_books_finished(&ids, true).map(drop),
        Edit::Unfinish(ids) => library.set_books_finished(&ids, false).map(drop),
        Edit::Collect(name, ids) => library.add_to_collection(&name, &ids),
        Edit::Uncollect(name, ids) => library.remove_from_collection(&name, &ids),
        Edit::Correct(id, correction, more) => {
            library.correct(id, &correction)?;
            more.map_or(Ok(()), |more| library.redescribe(id, &more))
        }
        Edit::ChangeCover(id, picture) => {
            library.set_cover(id, picture.map(|file| covers::read_picture(&file)).transpose()?.as_deref())?;
            // The catalogue is read next, and with it the new cover's shape and colour.
            painter.measure_cover(id);
            Ok(())
        }
        Edit::KeepNotesIn(folder) => library.set_notes_folder(folder.as_deref()),
        Edit::ForgetWord(word) => library.forget_word(&word).map(drop),
        Edit::Rebind(id, style) => styles::choose(library, id, style),
        Edit::Replace(id, file) => library.replace(id, &file, storage).map(drop),
        Edit::Watch(folder) => library.watch_folder(&folder, storage),
        Edit::Unwatch(folder) => library.unwatch_folder(&folder).map(drop),
        Edit::TakePdfs(folder, takes) => library.set_takes_pdfs(&folder, takes).map(drop),
    }
}
