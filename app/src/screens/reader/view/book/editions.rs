//! The edition on show, the count of the book's pages, and the next edition: the actions of `edition.fsm`.

use std::rc::Rc;
use std::sync::Arc;

use machine::{EditionController, EditionEvent, EditionFSM, EditionState};
use octavo_geometry::Bound;
use octavo_publication::Locator;
use octavo_typeset::PageSetup;

use super::edition::Edition;
use super::paging::{Format, Paging, SpreadOffset};
use crate::command::Commands;
use crate::document::{Document, PageSource};
use crate::jobs::Task;
use crate::machine::{Visitor, include_machine};
use crate::screens::reader::view::PageRenderer;
use crate::services::Services;
use crate::session::Session;
use crate::settings::Composition;
use crate::strings::say;

include_machine!("edition");

pub struct Editions {
    machine: EditionFSM,
    succession: Succession,
    count: Option<Count>,
    /// What has been said of fonts that the book lacks, and of pictures that cannot be drawn.
    complaints: Vec<String>,
}

struct Succession {
    services: Rc<Services>,
    current: Option<Edition>,
    /// What the next is to be made from.
    wanted: Option<(Format, PageRenderer, Locator)>,
    setting: Task<Paging>,
    next: Option<Edition>,
}

/// The pages of a book at one setup, which get their numbers when the task ends.
struct Count {
    document: Arc<dyn Document>,
    setup: (PageSetup, Composition),
    source: Arc<dyn PageSource>,
    counting: Task<Arc<dyn PageSource>>,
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
        Self { machine: EditionFSM::new(), succession, count: None, complaints: Vec::new() }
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
        for edition in current.iter_mut().chain(next) {
            edition.receive(services, commands);
        }
        match setting.poll() {
            Some(Ok(paging)) => {
                self.succession.next = Some(Edition::new(paging));
                self.handle(EditionEvent::Set);
            }
            Some(Err(failure)) => session.give_up(failure),
            None => {}
        }
        let Some(count) = &mut self.count else { return };
        let mut warnings = count.source.take_warnings();
        if let Some(counted) = commands.poll(&mut count.counting) {
            warnings.extend(counted.numbering().iter().flat_map(|numbering| numbering.missing_fonts.clone()));
            count.source = counted;
        }
        for warning in warnings {
            if !self.complaints.contains(&warning) && !count.source.has_failed() {
                commands.notify(say!("cannot-show", title = session.title.as_str(), cause = warning.as_str()));
                self.complaints.push(warning);
            }
        }
    }

    /// Has an edition made for the session's place, unless the one on show is of this format and has all that is known.
    pub fn prepare(&mut self, session: &Session, format: Format, bound: Bound) {
        // While a window is being dragged larger, only the sizes that get as far as being set are counted.
        let Some(document) = session.document().filter(|_| self.machine.state() != EditionState::Setting) else {
            return;
        };
        let source = self.source_for(document, (format.setup, format.composition));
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

    pub fn stop_counting(&mut self) {
        if let Some(count) = &mut self.count {
            count.counting = Task::default();
        }
    }

    pub fn visit(&self, mut see: &mut Visitor) {
        self.machine.visit(&mut see);
    }

    fn source_for(&mut self, document: &Arc<dyn Document>, setup: (PageSetup, Composition)) -> Arc<dyn PageSource> {
        self.count.take_if(|count| count.setup != setup || !Arc::ptr_eq(&count.document, document));
        let count = self.count.get_or_insert_with(|| {
            let source = document.clone().pages(setup.0, setup.1.preferences(), setup.1.typography);
            let uncounted = source.clone();
            let counting = self.succession.services.jobs.spawn_streaming(move |sender| {
                if let Some(counted) = uncounted.count(sender.cancelled()) {
                    sender.send(counted);
                }
            });
            Count { document: document.clone(), setup, source, counting }
        });
        count.source.clone()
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
