//! Writes down what sessions change. What cannot be saved yet, as on a full disk, is kept and tried again.

use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use octavo_library_store::BookId;

use super::Change;
use super::backlog::Backlog;
use crate::jobs::Task;
use crate::services::Services;

const RETRY_AFTER: Duration = Duration::from_secs(5);

/// It outlasts the sessions.
pub struct Saver {
    services: Rc<Services>,
    backlog: Backlog,
    /// In the order in which they will end.
    writing: VecDeque<Task<Vec<SaveTrouble>>>,
    /// Set while there is something that could not be saved.
    retry_at: Option<Duration>,
}

pub enum SaveTrouble {
    /// Changes are being kept until they can be saved.
    Delayed(String),
    /// Those that were kept have now been saved.
    CaughtUp,
    /// A change can never be saved. If it had a note, these are its words.
    Refused { cause: String, note: Option<String> },
}

impl Saver {
    pub fn new(services: &Rc<Services>) -> Self {
        Self { services: services.clone(), backlog: Backlog::default(), writing: VecDeque::new(), retry_at: None }
    }

    pub fn save(&mut self, book: BookId, change: Change) {
        self.backlog.add(book, change);
        self.write();
    }

    /// Writes down which book is to lie open at the next launch.
    pub fn remember_open(&self, book: Option<BookId>) {
        let library = self.services.library.clone();
        // A library that cannot be written to is reported when a place is at stake, which matters more.
        drop(self.services.jobs.save(move || library.set_left_open(book)));
    }

    /// Gives what the reader should be told.
    pub fn update(&mut self) -> Vec<SaveTrouble> {
        let now = self.services.now();
        let mut news = Vec::new();
        while let Some(task) = self.writing.front_mut() {
            match task.poll() {
                Some(Ok(troubles)) => self.hear(troubles, &mut news),
                Some(Err(failure)) => news.push(SaveTrouble::Refused { cause: failure.to_string(), note: None }),
                None if task.is_running() => break,
                None => drop(self.writing.pop_front()),
            }
        }
        if self.retry_at.is_some_and(|due| due <= now) {
            self.retry_at = Some(now + RETRY_AFTER);
            self.write();
        }
        news
    }

    pub fn retry_at(&self) -> Option<Duration> {
        self.retry_at
    }

    /// Tries a last time, and waits. Gives the cause and the words of the notes, if anything is left unsaved.
    pub fn finish(&mut self) -> Option<(String, Vec<String>)> {
        self.write();
        self.services.jobs.finish_saves();
        self.services.jobs.release();
        let troubles = self.writing.back_mut()?.poll()?.ok()?;
        let cause = troubles.into_iter().find_map(|trouble| match trouble {
            SaveTrouble::Delayed(cause) => Some(cause),
            SaveTrouble::CaughtUp | SaveTrouble::Refused { .. } => None,
        })?;
        Some((cause, self.backlog.notes()))
    }

    pub(super) fn backlog(&self) -> Backlog {
        self.backlog.clone()
    }

    fn write(&mut self) {
        let library = self.services.library.clone();
        let backlog = self.backlog();
        self.writing.push_back(self.services.jobs.save(move || backlog.write(&library)));
    }

    /// A delay is told of once, however many tries it lasts for.
    fn hear(&mut self, troubles: Vec<SaveTrouble>, news: &mut Vec<SaveTrouble>) {
        let is_delay = |trouble: &SaveTrouble| matches!(trouble, SaveTrouble::Delayed(_));
        let was_delayed = self.retry_at.is_some();
        self.retry_at = troubles.iter().any(is_delay).then(|| self.services.now() + RETRY_AFTER);
        if was_delayed && self.retry_at.is_none() && troubles.is_empty() {
            news.push(SaveTrouble::CaughtUp);
        }
        news.extend(troubles.into_iter().filter(|trouble| !(was_delayed && is_delay(trouble))));
    }
}
