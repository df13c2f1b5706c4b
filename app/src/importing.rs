//! Books on their way into the library, as the window shows them.

use std::path::PathBuf;
use std::rc::Rc;

use egui::{Align2, Rect, Ui, vec2};
use octavo_library_store::{Book, BookId, Cancel, Report};
use octavo_reader_fsm::AppEvent;

use crate::notice::Offer;
use crate::services::Services;
use crate::strings::say;
use crate::ui::{self, Icon, Kit};
use crate::work;

pub struct Message(u64, News);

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

/// A book that has come, and whether it was the only one asked for.
pub struct Arrival {
    pub book: Book,
    pub is_alone: bool,
}

struct Batch {
    serial: u64,
    cancel: Cancel,
    done: usize,
    total: usize,
}

pub struct Importing {
    services: Rc<Services>,
    batches: Vec<Batch>,
    started: u64,
}

impl Importing {
    pub fn new(services: &Rc<Services>) -> Self {
        Self { services: services.clone(), batches: Vec::new(), started: 0 }
    }

    pub fn start(&mut self, paths: Vec<PathBuf>) {
        self.started += 1;
        let serial = self.started;
        let cancel = Cancel::new();
        let library = self.services.library.clone();
        let storage = self.services.settings.get().storage();
        self.batches.push(Batch { serial, cancel: cancel.clone(), done: 0, total: paths.len() });
        self.services.work.stream(|post| async move {
            let tell = |news| post.send(work::Message::Import(Message(serial, news)));
            let report = library.import(paths, storage, cancel, |progress| {
                let book = progress.imported.and_then(|imported| library.book(imported.id).ok());
                if let Some((old, book)) = progress.imported.and_then(|imported| imported.revises).zip(book.as_ref()) {
                    tell(News::Revision { old, title: book.title.clone(), path: progress.path });
                }
                tell(News::Progress { done: progress.done, total: progress.total, book: book.map(Box::new) });
            });
            tell(News::Over(report.await));
        });
    }

    pub fn receive(&mut self, Message(serial, news): Message) -> Option<Arrival> {
        let index = self.batches.iter().position(|batch| batch.serial == serial)?;
        self.services.refresh_controls();
        match news {
            News::Progress { done, total, book } => {
                self.batches[index].done = done;
                self.batches[index].total = total;
                book.map(|book| Arrival { book: *book, is_alone: total == 1 })
            }
            News::Revision { old, title, path } => {
                let storage = self.services.settings.get().storage();
                let replace = Offer::new("replace", move |screens| {
                    // Whichever of the two is open is about to change.
                    screens.services.raise(AppEvent::Back);
                    screens.shelf.edit(move |library| library.replace(old, &path, storage).map(drop));
                });
                self.services.offer(say!("revised-copy", title = title), replace);
                None
            }
            News::Over(report) => {
                self.batches.remove(index);
                for failure in report.failures.iter() {
                    self.services.notify(&failure.error);
                }
                for remark in remark(&report) {
                    self.services.notify(remark);
                }
                None
            }
        }
    }

    /// Whether a single book is on its way, which will be opened.
    pub fn awaits_one(&self) -> bool {
        self.batches.iter().any(|batch| batch.total == 1)
    }

    pub fn cancel(&self) {
        for batch in self.batches.iter() {
            batch.cancel.cancel();
        }
    }

    pub fn controls(&self, ui: &Ui, kit: &Kit) {
        let (done, total) =
            self.batches.iter().fold((0, 0), |(done, total), batch| (done + batch.done, total + batch.total));
        if total > 1 {
            let rect = Rect::from_center_size(ui.max_rect().center_top() + vec2(0.0, 94.0), vec2(310.0, 52.0));
            ui::plate(ui, rect);
            let text = say!("importing", done = done, total = total);
            ui.painter().text(
                rect.left_center() + vec2(16.0, -4.0),
                Align2::LEFT_CENTER,
                text,
                ui::serif(17.0),
                ui::CREAM,
            );
            ui.painter().rect_filled(
                Rect::from_min_size(
                    rect.left_bottom() + vec2(16.0, -13.0),
                    vec2(236.0 * done as f32 / total as f32, 2.0),
                ),
                1,
                ui::BRASS,
            );
            if kit.icon_button(ui, rect.right_center() - vec2(28.0, 0.0), Icon::Close, &say!("stop-importing")) {
                self.cancel();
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
