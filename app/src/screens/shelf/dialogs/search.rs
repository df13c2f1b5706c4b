//! The dialog that searches the text of every book.

use egui::Ui;
use octavo_library_store::{Found, Result};
use octavo_reader_fsm::AppEvent;

use crate::command::{Command, Commands};
use crate::jobs::Task;
use crate::screens::shelf::action::{Action, Browsing, Outbox};
use crate::strings::say;
use crate::ui::{self, Field, Kit, Type, Typing};

/// While books are being indexed, the search is made again after each so many.
const INDEXED_A_SEARCH: usize = 20;

#[derive(Default)]
pub struct TextSearch {
    searching: Task<Result<Answer>>,
    /// `None` until the first has come.
    answer: Option<Answer>,
}

#[derive(Default)]
struct Answer {
    found: Vec<Found>,
    /// Books that have yet to be indexed.
    pending: usize,
}

impl TextSearch {
    pub fn begin(&mut self, browsing: Browsing) {
        self.answer = None;
        self.search(browsing.query.words.clone(), browsing);
    }

    pub fn update(&mut self, commands: &mut Commands) {
        if let Some(outcome) = self.searching.poll() {
            let answer = commands.report(outcome).and_then(|searched| commands.report(searched));
            self.answer = Some(answer.unwrap_or_default());
        }
    }

    pub fn count_indexed(&mut self, browsing: Browsing) {
        let Some(answer) = &mut self.answer else { return };
        answer.pending = answer.pending.saturating_sub(1);
        let is_last = answer.pending == 0;
        if is_last || answer.pending.is_multiple_of(INDEXED_A_SEARCH) && !self.searching.is_running() {
            self.search(browsing.query.words.clone(), browsing);
        }
    }

    pub fn fill(&mut self, ui: &mut Ui, kit: &Kit, browsing: Browsing, out: &mut Outbox) {
        let [field] = ui::cells(ui);
        let mut query = browsing.query.clone();
        if kit.field(ui, field, Field::LibrarySearch, &mut query.words) != Typing::Nothing {
            self.search(query.words.clone(), browsing);
            out.act(Action::SetQuery(query));
        }
        let Some(Answer { found, pending }) = &self.answer else {
            return kit.prose(ui, &say!("searching"), Type::QUIET);
        };
        let to_index = if *pending > 0 { say!("to-index", count = *pending) } else { String::new() };
        kit.prose(ui, &format!("{} {to_index}", say!("hits", count = found.len())), Type::QUIET);
        ui::rows(ui, ui::PASSAGE, found.len(), None, |ui, index| {
            let Found { id, title, hit } = &found[index];
            if kit.passage(ui, title, "", [&hit.before, &hit.text, &hit.after], false).1
                && let Some(volume) = browsing.books.find(*id)
            {
                out.raise(AppEvent::Open(volume));
                out.push(Command::ShowHit(Box::new(hit.clone())));
                // The words were never meant for the books' names.
                out.act(Action::PutFilterAside);
            }
        });
    }

    fn search(&mut self, words: String, browsing: Browsing) {
        let library = browsing.services.library.clone();
        let is_indexing = browsing.is_indexing;
        self.searching = browsing.services.jobs.spawn(move || {
            if !is_indexing {
                library.finish_pending()?;
            }
            Ok(Answer { found: library.search(&words, None)?, pending: library.pending()? })
        });
    }
}
