//! The open book.

mod bar;
mod buttons;
mod contents;
mod draw;
mod edges;
mod edition;
mod flight;
mod framing;
mod hand;
mod loan;
mod marks;
mod pointing;
mod popups;
mod print;
mod search;
mod select;
mod tools;
mod trail;
mod turning;
mod zoom;

use std::rc::Rc;

use buttons::Buttons;
use edition::{Edition, Format};
use flight::{Flight, Held};
use framing::{Across, Framing};
use loan::Loan;
pub use loan::Message;
use octavo_geometry::Bound;
use octavo_library_store::BookId;
use octavo_publication::Spread;
use octavo_reader_fsm::{
    AppEvent, AppFSM, AppState, BookUIButtonsEvent, BookUIButtonsState, PanelState, ReaderEvent, ReaderState,
    ShelfState, Volume,
};
pub use select::Unit;
pub use trail::{Goal, Trip};

use crate::motion::{Between, Fade, STEP_SECONDS};
use crate::services::Services;
use crate::settings::{PageAnimation, Pages, Scope, Settings};
use crate::shelf::{Dye, Entry};
use crate::work;

pub struct Reader {
    services: Rc<Services>,
    loan: Option<Loan>,
    flight: Flight,
    /// The last leaf to have been taken in hand. It is held only while the machine is `Dragging`.
    hand: Option<hand::Hand>,
    pub buttons: Buttons,
    tools: tools::Tools,
    stage: draw::Stage,
}

/// What lies open, for scripts and screen readers.
#[derive(Default)]
pub struct Showing {
    pub page: Option<u32>,
    pub pages: Option<u32>,
    pub text: String,
    /// In physical pixels, left to right.
    pub rects: Vec<[i32; 4]>,
}

impl Reader {
    pub fn new(services: &Rc<Services>) -> Result<Self, octavo_geometry::Error> {
        let (loan, flight, hand, buttons, tools) = Default::default();
        Ok(Self {
            services: services.clone(),
            loan,
            flight,
            hand,
            buttons,
            tools,
            stage: draw::Stage::new(&services.gpu)?,
        })
    }

    pub fn borrow(&mut self, volume: Volume, entry: &Entry) {
        self.loan = Some(Loan::new(&self.services, volume, entry));
        self.read_marks();
    }

    /// For a book that is seen shut, on its way from the shelf or back to it.
    pub fn bind_finely(&self, entry: &Entry) {
        for loan in self.loan.iter() {
            loan.bind(&self.services, &entry.book, 0.9);
        }
    }

    /// Little of the jacket shows round an open book, so a rough one will do for now.
    pub fn lay_open(&mut self, entry: &Entry) {
        for loan in self.loan.iter() {
            loan.bind(&self.services, &entry.book, 0.1);
        }
        self.flight = Flight::at_rest(1.0);
    }

    pub fn is_roughly_bound(&self) -> bool {
        let binding = self.loan.as_ref().and_then(|loan| loan.binding.as_ref());
        binding.is_some_and(|binding| binding.jacket.size().y < self.services.viewport.get().pixels.y.min(1200) / 2)
    }

    /// Gives the book's progress.
    pub fn give_back(&mut self) -> Option<(Volume, f32)> {
        (self.flight, self.buttons, self.tools) = Default::default();
        self.loan.take().map(|loan| (loan.volume, loan.progress))
    }

    /// Writes down which book is to lie open at the next launch.
    pub fn remember(&self, id: Option<BookId>) {
        let library = self.services.library.clone();
        // A library that cannot be written to is reported when a place is lost, which matters more.
        self.services.work.write(move || library.set_left_open(id).ok().and(None::<work::Message>));
    }

    pub fn book(&self) -> Option<(Volume, BookId, &str)> {
        self.loan.as_ref().map(|loan| (loan.volume, loan.id, loan.title.as_str()))
    }

    /// What the book's cover tells of it, once that has been seen.
    pub fn dye(&self) -> Option<(Volume, Option<Dye>)> {
        self.loan.as_ref().filter(|loan| loan.binding.is_some()).map(|loan| (loan.volume, loan.dye))
    }

    /// The settings in force, which the open book may have overridden.
    pub fn settings(&self) -> Settings {
        let all = self.services.settings.get();
        let own = self.loan.as_ref().and_then(|loan| loan.trail.kept.settings);
        own.map_or(all, |own| all.with_pages_of(own))
    }

    pub fn scope(&self) -> Option<Scope> {
        let loan = self.loan.as_ref().filter(|loan| loan.publication.is_some())?;
        Some(if loan.trail.kept.settings.is_some() { Scope::ThisBook } else { Scope::AllBooks })
    }

    pub fn override_settings(&mut self, own: Option<Settings>) {
        for loan in self.loan.iter_mut() {
            loan.trail.kept.settings = own.map(|own| Settings::default().with_pages_of(own));
        }
    }

    pub fn travel(&mut self, goal: Goal, trip: Trip) {
        for (loan, goal) in self.loan.iter_mut().zip([goal]) {
            loan.travel(goal, trip);
        }
    }

    pub fn retrace(&mut self, is_back: bool) {
        for loan in self.loan.iter_mut() {
            loan.retrace(is_back);
        }
    }

    pub fn return_to_ribbon(&mut self) {
        let ribbon = self.loan.as_ref().and_then(|loan| loan.trail.kept.ribbon.clone());
        for ribbon in ribbon {
            self.travel(Goal::Place(ribbon), Trip::Excursion);
        }
        self.unmark_hits();
    }

    pub fn receive(&mut self, message: Message) {
        for (loan, message) in self.loan.iter_mut().zip([message]) {
            loan.receive(&self.services, message);
        }
    }

    pub fn is_shut(&self) -> bool {
        self.flight.now() <= flight::OPENS_AT
    }

    /// Whether turns have been asked for that no leaf has yet set out on.
    pub fn is_behind(&self) -> bool {
        self.loan.as_ref().is_some_and(|loan| loan.turning.frontier() != loan.turning.target)
    }

    /// Stops what can be stopped, and tells whether the place is still to be saved.
    pub fn wind_down(&self) -> bool {
        self.loan.as_ref().inspect(|loan| loan.stop_counting()).is_some_and(Loan::has_unsaved_place)
    }

    pub fn keep_up(&mut self, machine: &AppFSM) {
        let settings = self.settings();
        let state = machine.state();
        let goal = self.goal(machine);
        let animation = self.animation();
        let Framing { setup, across, .. } = self.frame(self.across());
        let format = Format {
            setup,
            composition: settings.composition(across == Across::Two),
            across,
            palette: settings.theme.palette(),
        };
        let (Some(loan), services) = (&mut self.loan, &self.services) else { return };
        // Pages change while nobody can see them, or under a cross-fade while nothing else moves.
        let is_flat = self.flight.rests_at(1.0);
        let unseen = self.flight.now() <= flight::OPENS_AT || state == AppState::Resuming;
        loan.keep_up(services, format);
        if (unseen || is_flat) && loan.change_edition() {
            loan.keep_up(services, format);
            services.refresh_controls();
            if !unseen {
                services.dissolve();
            }
        }
        if let Some(edition) = loan.edition.as_ref().filter(|_| is_flat && state != AppState::Closing) {
            let turning = &mut loan.turning;
            let slides_too_far = animation == PageAnimation::Slide
                && turning.stops().next().is_some_and(|to| to.abs_diff(turning.frontier()) > 1);
            if animation != PageAnimation::None && !slides_too_far {
                turning.launch(|spread| edition.has(spread));
            } else if turning.is_calm() && !turning.is_settled() && edition.has(turning.target) {
                turning.rest = turning.target;
                services.refresh_controls();
                if settings.page_animation != PageAnimation::None {
                    services.dissolve();
                }
            }
        }
        if settings.reduced_motion && goal != self.flight.now() && goal != flight::OPENS_AT {
            self.flight = Flight::at_rest(goal);
            services.dissolve();
        }
        self.keep_tools_up(machine);
        self.report(machine);
    }

    /// Tells the machines of every move that has ended.
    fn report(&self, machine: &AppFSM) {
        let Some(loan) = &self.loan else { return };
        let fading = matches!(
            machine.book_ui_buttons().state(),
            BookUIButtonsState::FadeUpUIButtons | BookUIButtonsState::FadeDownUIButtons
        );
        let event = match machine.state() {
            _ if machine.reader().state() == ReaderState::Settling && loan.turning.is_settled() => {
                AppEvent::Reader(ReaderEvent::Settled)
            }
            _ if fading && !self.buttons.opacity.moves() => AppEvent::BookUIButtons(BookUIButtonsEvent::Done),
            AppState::Resuming if loan.binding.is_some() && loan.edition.is_some() => AppEvent::Loaded,
            AppState::Opening if self.flight.rests_at(1.0) => AppEvent::Arrived,
            AppState::Closing if self.flight.rests_at(0.0) && !loan.has_unsaved_place() => AppEvent::Arrived,
            _ => return,
        };
        self.services.raise(event);
    }

    /// How far along its flight the book should be. It never shows what has not been made yet.
    fn goal(&self, machine: &AppFSM) -> f32 {
        let Some(loan) = &self.loan else { return 0.0 };
        match machine.state() {
            AppState::Opening if machine.shelf().state() != ShelfState::Lent || loan.binding.is_none() => 0.0,
            AppState::Opening if loan.edition.is_none() => flight::OPENS_AT,
            AppState::Closing if loan.turning.is_calm() => 0.0,
            _ => 1.0,
        }
    }

    /// With reduced motion there is no flight, and the book waits on its shelf.
    fn flies_to(&self, machine: &AppFSM) -> f32 {
        if self.services.settings.get().reduced_motion { self.flight.now() } else { self.goal(machine) }
    }

    pub fn step(&mut self, machine: &AppFSM) {
        if self.flight_moves(machine) || self.buttons.opacity.moves() || self.tools.veil.fade.moves() {
            self.services.refresh_controls();
        }
        self.flight.step(self.flies_to(machine));
        self.buttons.opacity.step(buttons::FADE_SECONDS);
        self.tools.veil.fade.step(crate::ui::SHEET_SECONDS);
        for loan in self.loan.iter_mut() {
            loan.turning.step();
        }
        if machine.reader().state() == ReaderState::Dragging {
            self.follow(STEP_SECONDS);
        }
    }

    fn flight_moves(&self, machine: &AppFSM) -> bool {
        !self.flight.rests_at(self.flies_to(machine))
    }

    pub fn aim(&mut self, machine: &AppFSM) {
        self.tools.veil.aim(Some(machine.panel().state()).filter(|panel| *panel != PanelState::Hidden));
    }

    pub fn moves(&self, machine: &AppFSM) -> bool {
        let is_held = machine.reader().state() == ReaderState::Dragging;
        let turns = self.loan.as_ref().is_some_and(|loan| loan.turning.moves())
            || is_held && self.hand.is_some_and(|hand| hand.moves);
        turns || self.flight_moves(machine) || [self.buttons.opacity, self.tools.veil.fade].into_iter().any(Fade::moves)
    }

    /// How far the room has dimmed, from 0 to 1.
    pub fn dimness(&self, between: Between) -> f32 {
        octavo_geometry::smoothstep(self.flight.at(between) / 0.85)
    }

    pub fn showing(&self) -> Showing {
        let Some((loan, edition)) = self.edition() else { return Showing::default() };
        let spread = loan.turning.rest;
        let framing = self.framing();
        let mut rects: Vec<_> = self.open_pages().map(|page| framing.rect(page.side)).collect();
        rects.sort();
        Showing {
            page: edition.numbers(spread).map(|[first, _]| first),
            pages: edition.press.count.as_ref().map(|count| count.pages()),
            text: edition.prints(spread).map(|print| print.proof.text.trim_end()).collect::<Vec<_>>().join("\n"),
            rects,
        }
    }

    fn edition(&self) -> Option<(&Loan, &Edition)> {
        self.loan.as_ref().and_then(|loan| Some((loan, loan.edition.as_ref()?)))
    }

    fn animation(&self) -> PageAnimation {
        let settings = self.services.settings.get();
        if settings.reduced_motion { PageAnimation::None } else { settings.page_animation }
    }

    fn bound(&self) -> Bound {
        self.loan.as_ref().map_or(Bound::Left, |loan| loan.look.shape.bound)
    }

    /// The book follows the window at once, with its old pages stretched until the new ones come.
    fn framing(&self) -> Framing {
        self.frame(self.edition().map_or_else(|| self.across(), |(_, edition)| edition.press.format.across))
    }

    /// Fixed pages may say whether they go in pairs. Landscape ones that do not are larger alone.
    fn across(&self) -> Across {
        let fixed = self.loan.as_ref().and_then(|loan| loan.proportions.zip(loan.publication.as_ref()));
        let asked = fixed.map_or(Pages::Automatic, |(proportions, book)| match book.metadata().spread {
            Spread::Never => Pages::One,
            Spread::Always => Pages::Two,
            Spread::Auto if proportions > 1.15 && book.reading_order().iter().all(|item| item.side.is_none()) => {
                Pages::One
            }
            Spread::Auto | Spread::Landscape => Pages::Automatic,
        });
        let chosen = Some(self.settings().pages).filter(|pages| *pages != Pages::Automatic);
        Across::fitting(self.services.viewport.get(), chosen.unwrap_or(asked))
    }

    fn frame(&self, across: Across) -> Framing {
        let size = self.settings().text_size.pixels();
        let fixed = self.loan.as_ref().and_then(|loan| loan.proportions);
        Framing::new(self.services.viewport.get(), across, self.bound(), size, fixed)
    }

    /// The book as it is, or will be, when it lies open.
    fn lying(&self) -> Option<Held> {
        self.loan.as_ref().map(|loan| Held::new(1.0, &loan.look, &self.framing(), None, loan.progress))
    }
}
