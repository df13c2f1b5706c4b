//! Opens a session's book, and opens it again if its file fails under the reader: the actions of `book_file.fsm`.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use machine::{BookFileController, BookFileEvent, BookFileFSM, BookFileState};
use octavo_library_store::{BookId, Library, Result};
use octavo_publication::Locator;
use octavo_typeset::Fonts;

use super::backlog::Backlog;
use super::history::History;
use super::state::BookState;
use crate::document::{self, Document, FixedPages};
use crate::jobs::Task;
use crate::machine::{Visitor, include_machine};
use crate::services::Services;

include_machine!("book_file");

const RETRY_AFTER: Duration = Duration::from_secs(2);

pub struct BookFile {
    machine: BookFileFSM,
    opener: Opener,
    /// Whether the file has changed.
    checking: Task<bool>,
}

struct Opener {
    services: Rc<Services>,
    id: BookId,
    backlog: Backlog,
    /// What is to be found again in the book that is opened next.
    history: History,
    /// For the next try.
    password: Option<String>,
    opening: Task<Result<Opened>>,
    last_try: Duration,
    /// Why the last try failed.
    cause: String,
    news: Option<FileNews>,
}

/// A book, with the places that were kept for it found in its present text.
pub struct Opened {
    pub document: Arc<dyn Document>,
    pub fixed_pages: Option<FixedPages>,
    pub place: Locator,
    pub state: BookState,
    pub history: History,
}

/// How it stands with the password of a locked book.
#[derive(Clone, Copy, PartialEq)]
pub enum Lock {
    Untried,
    BeingTried,
    Refused,
}

/// What the reader should be told, with its cause.
pub enum FileNews {
    CannotOpen(String),
    Changed,
    Unreadable(String),
    Reopened,
}

impl BookFile {
    pub fn open(services: &Rc<Services>, id: BookId, backlog: Backlog) -> Self {
        let mut opener = Opener {
            services: services.clone(),
            id,
            backlog,
            history: History::default(),
            password: None,
            opening: Task::default(),
            last_try: Duration::ZERO,
            cause: String::new(),
            news: None,
        };
        let mut machine = BookFileFSM::new();
        machine.start(&mut opener);
        Self { machine, opener, checking: Task::default() }
    }

    /// Gives the book whenever it has been opened.
    pub fn receive(&mut self) -> Option<Opened> {
        if self.checking.poll() == Some(Ok(true)) {
            self.handle(BookFileEvent::Changed);
        }
        if self.retry_at().is_some_and(|due| due <= self.opener.services.now()) {
            self.handle(BookFileEvent::Retry);
        }
        self.opener.cause = match self.opener.opening.poll()? {
            Ok(Ok(opened)) => {
                self.checking = Task::default();
                self.handle(BookFileEvent::Opened);
                return Some(opened);
            }
            Ok(Err(cause)) if document::is_locked(&cause) && self.handle(BookFileEvent::Barred) => return None,
            Ok(Err(cause)) => cause.to_string(),
            Err(failure) => failure.to_string(),
        };
        self.handle(BookFileEvent::Refused);
        None
    }

    /// `None` unless it is waiting for its password.
    pub fn lock(&self) -> Option<Lock> {
        match self.machine.state() {
            BookFileState::Locked => Some(Lock::Untried),
            BookFileState::Unlocking => Some(Lock::BeingTried),
            BookFileState::Rejected => Some(Lock::Refused),
            _ => None,
        }
    }

    pub fn unlock(&mut self, password: &str) {
        self.opener.password = Some(password.into());
        self.handle(BookFileEvent::Unlock);
    }

    /// A read of the book has failed.
    pub fn reopen(&mut self, history: &History) {
        if matches!(self.machine.state(), BookFileState::Sound | BookFileState::Outdated) {
            self.opener.history = history.clone();
            self.handle(BookFileEvent::ReadFailed);
        }
    }

    /// Looks whether the file is still the one that was opened.
    pub fn check(&mut self, document: &Arc<dyn Document>) {
        if self.machine.state() == BookFileState::Sound && !self.checking.is_running() {
            let document = document.clone();
            self.checking = self.opener.services.jobs.spawn(move || document.has_changed());
        }
    }

    pub fn retry_at(&self) -> Option<Duration> {
        let is_waiting = self.machine.state() == BookFileState::Waiting && !self.opener.opening.is_running();
        is_waiting.then_some(self.opener.last_try + RETRY_AFTER)
    }

    pub fn take_news(&mut self) -> Option<FileNews> {
        self.opener.news.take()
    }

    pub fn visit(&self, mut see: &mut Visitor) {
        self.machine.visit(&mut see);
    }

    fn handle(&mut self, event: BookFileEvent) -> bool {
        self.machine.handle(&mut self.opener, event)
    }
}

impl BookFileController for Opener {
    fn do_open(&mut self) {
        let library = self.services.library.clone();
        let fonts = self.services.fonts.clone();
        let backlog = self.backlog.clone();
        let history = self.history.clone();
        let id = self.id;
        self.last_try = self.services.now();
        let password = self.password.take();
        self.opening = self.services.jobs.spawn_after_saves(move || {
            if let Some(password) = password {
                library.unlock(id, &password);
            }
            open(&library, id, fonts, &backlog, history)
        });
    }

    fn do_give_up(&mut self) {
        self.news = Some(FileNews::CannotOpen(self.cause.clone()));
    }

    fn do_tell_of_change(&mut self) {
        self.news = Some(FileNews::Changed);
    }

    fn do_tell_of_wait(&mut self) {
        self.news = Some(FileNews::Unreadable(self.cause.clone()));
    }

    fn do_tell_of_reopening(&mut self) {
        self.news = Some(FileNews::Reopened);
    }
}

fn open(library: &Library, id: BookId, fonts: Arc<Fonts>, backlog: &Backlog, history: History) -> Result<Opened> {
    let document = document::open(library, id, fonts)?;
    // These are read when they are first asked for, which must not be on the frame thread.
    document.contents();
    document.printed_pages();
    let place = backlog.place(id).map_or_else(|| library.try_place(id), |place| Ok(Some(place)))?;
    let state = backlog.state(id).map_or_else(|| BookState::read(library, id), Ok)?;
    let document = state.imposition.and_then(|imposition| document.imposed(imposition)).unwrap_or(document);
    let opened = Opened {
        fixed_pages: document.fixed_pages(),
        place: place.map_or_else(|| document.opening_place(), |place| document.reanchor(&place)),
        state: state.reanchored(&*document),
        history: history.reanchored(&*document),
        document,
    };
    if opened.document.has_failed() {
        return Err(octavo_library_store::Error::Changing { path: library.details(id)?.file });
    }
    Ok(opened)
}
