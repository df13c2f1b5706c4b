//! What every screen may use.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use octavo_library_store::Library;
use octavo_reader_fsm::{AppEvent, NoticeEvent};
use octavo_typeset::Fonts;

use crate::gl::Gpu;
use crate::input::{Request, Viewport};
use crate::memory::FrameMemory;
use crate::notice::Offer;
use crate::screens::Screens;
use crate::settings::Settings;
use crate::ui::Arrival;
use crate::work::{Deed, Message, Work};

pub struct Services {
    pub library: Library,
    pub fonts: Arc<Fonts>,
    pub work: Work,
    pub gpu: Gpu,
    pub memory: RefCell<FrameMemory>,
    pub viewport: Cell<Viewport>,
    pub settings: Cell<Settings>,
    pub now: Cell<Duration>,
    pub outbox: RefCell<Outbox>,
}

/// What the screens have asked for since the app last looked.
#[derive(Default)]
pub struct Outbox {
    pub events: VecDeque<AppEvent>,
    pub notices: Vec<String>,
    pub offer: Option<Offer>,
    pub deeds: VecDeque<Deed>,
    pub requests: Vec<Request>,
    /// The key of the field that is to get the keyboard.
    pub focus: Option<(&'static str, Arrival)>,
    pub dissolve: bool,
    pub stale_controls: bool,
}

impl Services {
    /// The machines get the event as soon as the present one is dealt with.
    pub fn raise(&self, event: AppEvent) {
        self.outbox.borrow_mut().events.push_back(event);
    }

    pub fn notify(&self, message: impl ToString) {
        self.outbox.borrow_mut().notices.push(message.to_string());
        self.raise(AppEvent::Notice(NoticeEvent::Post));
    }

    /// A notice with a button.
    pub fn offer(&self, message: String, offer: Offer) {
        self.outbox.borrow_mut().offer = Some(offer);
        self.notify(message);
    }

    /// For what a control cannot do while it is being laid out.
    pub fn soon(&self, deed: impl FnOnce(&mut Screens) + Send + 'static) {
        self.outbox.borrow_mut().deeds.push_back(Box::new(deed));
    }

    /// Runs `job` on the pool, and `then` on the frame thread.
    pub fn ask<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Library) -> T + Send + 'static,
        then: impl FnOnce(&mut Screens, T) + Send + 'static,
    ) {
        let library = self.library.clone();
        self.work.spawn(move || {
            let answer = job(&library);
            Message::reply(|screens| then(screens, answer))
        });
    }

    /// As [`ask`](Self::ask), but in its turn among the writes. A failure becomes a notice.
    pub fn store<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Library) -> octavo_library_store::Result<T> + Send + 'static,
        then: impl FnOnce(&mut Screens, T) + Send + 'static,
    ) {
        let library = self.library.clone();
        self.work.write(move || {
            Some(match job(&library) {
                Ok(answer) => Message::reply(|screens| then(screens, answer)),
                Err(cause) => Message::Notice(cause.to_string()),
            })
        });
    }

    pub fn focus(&self, field: &'static str, arrival: Arrival) {
        self.outbox.borrow_mut().focus = Some((field, arrival));
        self.refresh_controls();
    }

    pub fn request(&self, request: Request) {
        self.outbox.borrow_mut().requests.push(request);
    }

    /// Cross-fades from the last frame to whatever comes next.
    pub fn dissolve(&self) {
        self.outbox.borrow_mut().dissolve = true;
    }

    /// Buttons and panels are laid out again only when this has been called.
    pub fn refresh_controls(&self) {
        self.outbox.borrow_mut().stale_controls = true;
    }
}
