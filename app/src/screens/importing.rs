//! Books on their way into the library, as the window shows them.

use std::path::PathBuf;
use std::rc::Rc;

use egui::{Align2, Rect, Ui, vec2};
use octavo_library_store::{Book, BookId, Cancel, Report};
use octavo_reader_fsm::AppEvent;

use crate::command::{Command, Commands, Edit, Offer, OfferKind};
use crate::jobs::Task;
use crate::screen::{Screen, Situation};
use crate::services::Services;
use crate::strings::say;
use crate::ui::{self, Icon, Kit};

pub struct Importing {
    services: Rc<Services>,
    batches: Vec<Batch>,
    commands: Commands,
}

struct Batch {
    task: Task<News>,
    cancel: Cancel,
    done: usize,
    total: usize,
}

enum News {
    Progress {
        done: usize,
        total: usize,
        book: Option<Box<Book>>,
    },
    /// The file of a new book that looks like a revised copy of an old one.
    Revision {
        old: BookId,
        title: String,
        path: PathBuf,
    },
    Over(Report),
}

impl Importing {
    pub fn new(services: &Rc<Services>) -> Self {
        Self { services: services.clone(), batches: Vec::new(), commands: Commands::default() }
    }

    pub fn start(&mut self, paths: Vec<PathBuf>) {
        let library = self.services.library.clone();
        let storage = self.services.settings().storage();
        let total = paths.len();
        let cancel = Cancel::new();
        let cancelled = cancel.clone();
        let task = self.services.jobs.spawn_async(|sender| async move {
            let report = library.import(paths, storage, cancelled, |progress| {
                let book = progress.imported.and_then(|imported| library.book(imported.id).ok());
                if let Some((old, book)) = progress.imported.and_then(|imported| imported.revises).zip(book.as_ref()) {
                    sender.send(News::Revision { old, title: book.title.clone(), path: progress.path });
                }
                sender.send(News::Progress { done: progress.done, total: progress.total, book: book.map(Box::new) });
            });
            sender.send(News::Over(report.await));
        });
        self.batches.push(Batch { task, cancel, done: 0, total });
    }

    /// Whether a single book is on its way, which will be opened.
    pub fn awaits_one(&self) -> bool {
        self.batches.iter().any(|batch| batch.total == 1)
    }

    pub fn cancel(&self) {
        for batch in &self.batches {
            batch.cancel.cancel();
        }
    }
}

impl Screen for Importing {
    fn commands(&mut self) -> &mut Commands {
        &mut self.commands
    }

    fn update(&mut self, _: Situation) {
        for batch in &mut self.batches {
            while let Some(news) = self.commands.poll(&mut batch.task) {
                batch.hear(news, &mut self.commands);
            }
        }
        self.batches.retain(|batch| batch.task.is_running());
    }

    fn controls(&mut self, ui: &mut Ui, kit: &Kit, _: Situation) {
        let done: usize = self.batches.iter().map(|batch| batch.done).sum();
        let total: usize = self.batches.iter().map(|batch| batch.total).sum();
        if total <= 1 {
            return;
        }
        let rect = Rect::from_center_size(ui.max_rect().center_top() + vec2(0.0, 94.0), vec2(310.0, 52.0));
        ui::plate(ui, rect);
        let text = say!("importing", done = done, total = total);
        ui.painter().text(rect.left_center() + vec2(16.0, -6.0), Align2::LEFT_CENTER, text, ui::serif(17.0), ui::CREAM);
        let track = Rect::from_min_size(rect.left_bottom() + vec2(16.0, -15.0), vec2(236.0, 4.0));
        ui::progress_bar(ui, track, done as f32 / total as f32);
        if kit.bare_button(ui, rect.right_center() - vec2(28.0, 0.0), Icon::Close, &say!("stop-importing"), ui::BRASS) {
            self.cancel();
        }
    }
}

impl Batch {
    fn hear(&mut self, news: News, commands: &mut Commands) {
        match news {
            News::Progress { done, total, book } => {
                self.done = done;
                self.total = total;
                if let Some(book) = book {
                    commands.push(Command::Shelve { book, is_alone: total == 1 });
                }
            }
            News::Revision { old, title, path } => {
                // Whichever of the two is open is about to change.
                let replace = vec![Command::Raise(AppEvent::Back), Command::Edit(Edit::Replace(old, path))];
                let offer = Offer { kind: OfferKind::Replace, commands: replace };
                commands.push(Command::Offer(say!("revised-copy", title = title), offer));
            }
            News::Over(report) => {
                for failure in &report.failures {
                    commands.notify(&failure.error);
                }
                if let Some(remark) = remark(&report) {
                    commands.notify(remark);
                }
            }
        }
    }
}

/// What is worth saying about an import, beside its failures.
fn remark(report: &Report) -> Option<String> {
    let found_nothing = report.imported.is_empty() && report.failures.is_empty() && !report.cancelled;
    match report.without_epub {
        0 => found_nothing.then(|| say!("no-books-found")),
        count => Some(say!("without-epub", count = count)),
    }
}
