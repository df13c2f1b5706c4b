//! Files of marks, on their way into a book or out of it. The work goes on when the book is closed.

use std::path::PathBuf;

use octavo_library_store::{BookId, Error, ExportFormat, NotesReport, Result};

use crate::command::{Command, Commands, OfferKind};
use crate::input::Request;
use crate::jobs::Task;
use crate::services::Services;
use crate::session::Session;
use crate::strings::say;

#[derive(Default)]
pub struct Exchange {
    imports: Vec<(BookId, Task<Result<NotesReport>>)>,
    exports: Vec<Task<Result<PathBuf>>>,
}

impl Exchange {
    pub fn import(&mut self, services: &Services, book: BookId, file: PathBuf) {
        let library = services.library.clone();
        self.imports.push((book, services.jobs.edit(move || library.import_notes(book, &file))));
    }

    /// Into the library's `exports` folder. The id keeps books of one title apart.
    pub fn export(&mut self, services: &Services, session: &Session, format: ExportFormat) {
        let book = session.id;
        let title: String = session.title.chars().take(50).map(|c| if c.is_alphanumeric() { c } else { ' ' }).collect();
        let name = format!("{book} {}.{}", title.split_whitespace().collect::<Vec<_>>().join(" "), format.extension());
        let library = services.library.clone();
        self.exports.push(services.jobs.edit(move || {
            let text = library.export_marks(book, format)?;
            let folder = library.folders().data.join("exports");
            let path = folder.join(name);
            match std::fs::create_dir_all(&folder).and_then(|()| std::fs::write(&path, text)) {
                Ok(()) => Ok(path),
                Err(cause) => Err(Error::File { path, cause }),
            }
        }));
    }

    pub fn update(&mut self, mut open: Option<&mut Session>, commands: &mut Commands) {
        for (book, task) in &mut self.imports {
            let Some(outcome) = commands.poll(task) else { continue };
            if let Some(session) = open.as_mut().filter(|session| session.id == *book) {
                session.reread_marks();
            }
            let Some(NotesReport { marks: imported, unread_dates, .. }) = commands.report(outcome) else { continue };
            commands.notify(say!("marks-imported", added = imported.added, known = imported.already_there));
            if let Some(date) = unread_dates.first() {
                commands.notify(say!("dates-unread", count = unread_dates.len(), date = date.as_str()));
            }
            for text in &imported.unplaced {
                commands.notify(say!("mark-unplaced", text = text.as_str()));
            }
        }
        for task in &mut self.exports {
            let Some(file) = commands.poll(task).and_then(|outcome| commands.report(outcome)) else { continue };
            let show = Command::Host(Request::Open(file.parent().unwrap_or(&file).into()));
            commands.offer(say!("exported", file = file.display().to_string()), OfferKind::ShowFile, show);
        }
        self.imports.retain(|(_, task)| task.is_running());
        self.exports.retain(Task::is_running);
    }
}
