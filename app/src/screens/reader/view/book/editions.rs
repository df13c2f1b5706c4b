//! The edition on show, the count of the book's pages, and the next edition: the actions of `edition.fsm`.

use std::rc::Rc;
use std::sync::Arc;

use machine::{EditionController, EditionEvent, EditionFSM, EditionState};
use octavo_geometry::Bound;
use octavo_publication::Locator;

use super::edition::Edition;
use super::paging::{Format, Paging, SpreadOffset};
use crate::command::Commands;
use crate::jobs::Task;
use crate::machine::{Visitor, include_machine};
use crate::screens::reader::view::PageRenderer;
use crate::screens::reader::view::counter::Counter;
use crate::services::Services;
use crate::session::Session;

include_machine!("edition");

pub struct Editions {
    machine: EditionFSM,
    succession: Succession,
    pub counter: Counter,
}

struct Succession {
    services: Rc<Services>,
    current: Option<Edition>,
    /// What the next is to be made from.
    wanted: Option<(Format, PageRenderer, Locator)>,
    setting: Task<Paging>,
    next: Option<Edition>,
}

impl Editions {
    pub fn new(services: &Rc<Services>) -> Self {
        let succession = Succession {
            services: services.clone(),
            current: None,
            wanted: None,
            setting: Task::default(),
            next: None,
        };
        Self { machine: EditionFSM::new(), succession, counter: Counter::default() }
    }

    pub fn current(&self) -> Option<&Edition> {
        self.succession.current.as_ref()
    }

    pub fn current_mut(&mut self) -> Option<&mut Edition> {
        self.succession.current.as_mut()
    }

    /// Takes what the jobs have made.
    pub fn receive(&mut self, session: &mut Session, commands: &mut Commands) {
        let Succession { services, current, setting, next, .. } = &mut self.succession;
        for edition in current.iter_mut().chain(&mut *next) {
            edition.receive(services, commands);
        }
        match setting.poll() {
            Some(Ok(paging)) => {
                *next = Some(Edition::new(services, paging));
                self.handle(EditionEvent::Set);
            }
            Some(Err(failure)) => session.give_up(failure),
            None => {}
        }
        self.counter.receive(session, commands);
    }

    /// Has an edition made for the session's place, unless the one on show is of this format and has all that is known.
    pub fn prepare(&mut self, session: &Session, format: Format, bound: Bound) {
        // While a window is being dragged larger, only the sizes that get as far as being set are counted.
        let Some(document) = session.document().filter(|_| self.machine.state() != EditionState::Setting) else {
            return;
        };
        let source = self.counter.source(&self.succession.services.jobs, document, (format.setup, format.composition));
        let is_current = |edition: &Edition| {
            edition.paging.format == format && Arc::ptr_eq(&edition.paging.renderer.source, &source)
        };
        let Succession { services, current, next, .. } = &mut self.succession;
        if let Some(next) = next.as_mut().filter(|next| is_current(next) && next.paging.place == *session.place()) {
            next.fetch(services, &[SpreadOffset(0)]);
        } else if current.as_ref().is_some_and(is_current) {
            self.handle(EditionEvent::Discard);
        } else {
            let renderer = PageRenderer { source, palette: format.palette, bound };
            self.succession.wanted = Some((format, renderer, session.place().clone()));
            self.handle(EditionEvent::Outdate);
        }
    }

    /// Shows the next edition, if its first spread is ready and holds `place`. Tells whether it did.
    pub fn change_at(&mut self, place: &Locator) -> bool {
        let is_ready = |next: &Edition| next.has(SpreadOffset(0)) && next.paging.place == *place;
        self.succession.next.as_ref().is_some_and(is_ready) && self.handle(EditionEvent::Show)
    }

    /// Whether it has, or is making, any.
    pub fn is_in_use(&self) -> bool {
        self.current().is_some() || self.machine.state() != EditionState::Current
    }

    pub fn visit(&self, mut see: &mut Visitor) {
        self.machine.visit(&mut see);
    }

    fn handle(&mut self, event: EditionEvent) -> bool {
        self.machine.handle(&mut self.succession, event)
    }
}

impl EditionController for Succession {
    fn do_set(&mut self) {
        self.next = None;
        if let Some((format, renderer, place)) = self.wanted.take() {
            self.setting = self.services.jobs.spawn(move || Paging::new(format, renderer, place));
        }
    }

    fn do_show(&mut self) {
        self.current = self.next.take();
    }

    fn do_discard(&mut self) {
        self.next = None;
    }
}
