//! What every screen may use.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::sync::Arc;

use octavo_library_store::Library;
use octavo_reader_fsm::{AppEvent, NoticeEvent};
use octavo_typeset::Fonts;

use crate::gl::Gpu;
use crate::input::{Request, Viewport};
use crate::memory::FrameMemory;
use crate::settings::Settings;
use crate::work::Work;

pub struct Services {
    pub library: Library,
    pub fonts: Arc<Fonts>,
    pub work: Work,
    pub gpu: Gpu,
    pub memory: RefCell<FrameMemory>,
    pub viewport: Cell<Viewport>,
    pub settings: Cell<Settings>,
    pub outbox: RefCell<Outbox>,
}

/// What the screens have asked for since the app last looked.
#[derive(Default)]
pub struct Outbox {
    pub events: VecDeque<AppEvent>,
    pub notices: Vec<String>,
    pub requests: Vec<Request>,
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
