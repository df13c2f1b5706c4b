//! The book view: a bound book that flies from the shelf, lies open, and has leaves that turn.

mod aside;
mod binding;
mod desk;
mod edition;
mod editions;
mod flight;
mod fore_edge;
mod framing;
mod hand;
mod leaves;
mod meshes;
mod page;
mod paging;
mod paper;
mod turning;

use std::rc::Rc;

use aside::Aside;
pub use binding::{Binding, Finish};
use edition::Edition;
use editions::Editions;
use flight::{BookPose, Flight};
use framing::Framing;
use hand::{Hand, Lying};
use leaves::Leaves;
pub use meshes::{BookMeshes, Built};
use octavo_geometry::{Bound, Side};
use octavo_reader_fsm::{AppEvent, AppFSM, AppState, Grip, Point, ReaderEvent, ReaderState, ShelfState, Velocity, Way};
use paging::{Format, stride};

use super::{Across, OpenPage, Overlay, Shown};
use crate::command::{Command, Commands};
use crate::document::{FixedPages, Pairing};
use crate::gl::Sampling;
use crate::input::Device;
use crate::machine::Visitor;
use crate::motion::{Between, STEP_SECONDS};
use crate::services::Services;
use crate::session::Session;
use crate::settings::{PageAnimation, Pages, Settings};

pub struct BookView {
    services: Rc<Services>,
    pub binding: Binding,
    flight: Flight,
    pub aside: Aside,
    editions: Editions,
    leaves: Leaves,
    /// The last leaf to have been taken in hand. It is held only while the machine is `Dragging`.
    hand: Option<Hand>,
    /// As the session had them at the last update.
    settings: Settings,
    fixed_pages: Option<FixedPages>,
    progress: f32,
}

impl BookView {
    pub fn new(services: &Rc<Services>, session: &Session, binding: Binding) -> Self {
        Self {
            services: services.clone(),
            binding,
            flight: Flight::default(),
            aside: Aside::default(),
            editions: Editions::new(services),
            leaves: Leaves::default(),
            hand: None,
            settings: session.settings(),
            fixed_pages: None,
            progress: session.progress(),
        }
    }

    pub fn skip_flight(&mut self) {
        self.flight = Flight::at_rest(1.0);
    }

    pub fn update(&mut self, session: &mut Session, machine: &AppFSM, commands: &mut Commands) {
        self.settings = session.settings();
        self.fixed_pages = session.fixed_pages();
        let was_bare = self.binding.wrappings.is_none();
        self.binding.update(&self.services, commands);
        if was_bare {
            self.rule_fore_edge(session);
        }
        self.editions.receive(session, commands);
        self.follow(session);
        // Pages change while nobody can see them, or under a cross-fade while nothing else moves.
        let is_unseen = self.is_shut() || machine.state() == AppState::Resuming;
        if (is_unseen || self.lies_open())
            && self.leaves.rest_at_place(self.edition())
            && self.editions.change_at(session.place())
        {
            self.leaves.count_from_place();
            self.rule_fore_edge(session);
            self.follow(session);
            if !is_unseen {
                commands.push(Command::Dissolve);
            }
        }
        self.progress = session.progress();
        if self.lies_open() && machine.state() != AppState::Closing {
            self.launch_leaves(commands);
        }
        let goal = self.flight_goal(machine);
        if self.settings.reduced_motion && goal != self.flight.now() && goal != flight::OPENS_AT {
            self.flight = Flight::at_rest(goal);
            commands.push(Command::Dissolve);
        }
    }

    /// Moves the book clear of a side panel, or back.
    pub fn make_room(&mut self, panel: Option<egui::Rect>, commands: &mut Commands) {
        let viewport = self.services.viewport();
        self.aside.aim(panel, self.frame(self.across()).span(), viewport.size().x, viewport.scale);
        if self.settings.reduced_motion && self.aside.moves() {
            self.aside.finish();
            commands.push(Command::Dissolve);
        }
    }

    /// The event that tells the machines of a move that is due, or has ended.
    pub fn news(&self, session: &Session, machine: &AppFSM) -> Option<AppEvent> {
        match machine.state() {
            _ if session.destination().is_some() => Some(AppEvent::Reader(ReaderEvent::Jump)),
            _ if machine.reader().state() == ReaderState::Settling && self.leaves.turning.is_settled() => {
                Some(AppEvent::Reader(ReaderEvent::Settled))
            }
            AppState::Resuming if self.binding.wrappings.is_some() && self.edition().is_some() => {
                Some(AppEvent::Loaded)
            }
            AppState::Opening if self.lies_open() => Some(AppEvent::Arrived),
            AppState::Closing if self.flight.rests_at(0.0) && !self.is_ahead_of_place() => Some(AppEvent::Arrived),
            _ => None,
        }
    }

    pub fn show(&mut self, overlays: &[Overlay], commands: &mut Commands) {
        if let Some(edition) = self.editions.current_mut() {
            edition.show(&self.services, overlays, commands);
        }
    }

    pub fn shown(&self) -> Shown<'_> {
        let edition = self.edition();
        let turning = &self.leaves.turning;
        let framing = self.framing();
        let pages = edition.into_iter().flat_map(|edition| edition.pages(turning.rest)).map(|(half, page)| OpenPage {
            page: &page.page,
            content: &page.content,
            folio: page.folio,
            pixels: page.texture.size().as_vec2().to_array().into(),
            rect: framing.rect(half.side(self.bound())),
        });
        Shown {
            renderer: edition.map(|edition| &edition.paging.renderer),
            pages: pages.collect(),
            numbers: edition.and_then(|edition| edition.numbers(turning.rest)),
            heading_for: edition.and_then(|edition| edition.numbers(turning.target)).map(|numbers| *numbers.end()),
            is_at_rest: self.lies_open() && turning.is_settled(),
            bound: self.bound(),
            across: framing.across,
            left_page: framing.rect(Side::Left),
            right_page: framing.rect(Side::Right),
            overlays: edition.map_or(&[], Edition::overlays),
            overlay_pages: edition.map(|edition| &edition.overlay_pages),
        }
    }

    pub fn step(&mut self, machine: &AppFSM) {
        self.flight.step(self.flies_to(machine));
        self.leaves.turning.step();
        self.aside.step();
        if machine.reader().state() == ReaderState::Dragging {
            let book = self.lying();
            if let Some(hand) = &mut self.hand {
                hand.follow(&book, &mut self.leaves.turning, STEP_SECONDS);
            }
        }
    }

    pub fn moves(&self, machine: &AppFSM) -> bool {
        let hand_moves = machine.reader().state() == ReaderState::Dragging && self.hand.is_some_and(|hand| hand.moves);
        hand_moves || self.aside.moves() || self.leaves.turning.moves() || !self.flight.rests_at(self.flies_to(machine))
    }

    /// How far the room has dimmed, from 0 to 1.
    pub fn dimness(&self, between: Between) -> f32 {
        octavo_geometry::smoothstep(self.flight.at(between) / 0.85)
    }

    pub fn is_shut(&self) -> bool {
        self.flight.now() <= flight::OPENS_AT
    }

    pub fn lies_open(&self) -> bool {
        self.flight.rests_at(1.0)
    }

    /// Whether turns have been asked for that no leaf has yet set out on.
    pub fn is_behind(&self) -> bool {
        self.leaves.turning.frontier() != self.leaves.turning.target
    }

    /// Whether a turn has been made that the session has yet to hear of.
    pub fn is_ahead_of_place(&self) -> bool {
        self.edition().is_some_and(|edition| !edition.has_failed()) && self.leaves.are_ahead_of_place()
    }

    /// How far each has turned, from 0 to 1.
    pub fn leaves_in_air(&self) -> Vec<f32> {
        self.leaves.turning.progress().collect()
    }

    pub fn stop_counting(&mut self) {
        self.editions.stop_counting();
    }

    pub fn visit(&self, see: &mut Visitor) {
        self.editions.visit(see);
    }

    /// The way that a tap turns, if it is in an outer margin.
    pub fn turn_at(&self, at: Point, device: Device) -> Option<Way> {
        self.lying().turn_at(at, device)
    }

    pub fn way_of(&self, grip: Grip) -> Way {
        hand::way_of(grip, self.bound())
    }

    pub fn turn(&mut self, way: Way) {
        self.leaves.turning.target = self.leaves.turning.target + stride(way);
    }

    pub fn jump(&mut self, session: &mut Session) {
        match self.editions.current() {
            Some(edition) => self.leaves.jump(session, edition),
            None => session.stay(),
        }
    }

    pub fn can_grab(&self, grip: Grip) -> bool {
        let turning = &self.leaves.turning;
        let to = turning.target + stride(self.way_of(grip));
        let is_next =
            !self.is_behind() && turning.has_room_for(to) && self.edition().is_some_and(|edition| edition.has(to));
        is_next && self.lies_open() && self.animation() != PageAnimation::None
    }

    pub fn grab(&mut self, grip: Grip) {
        self.hand = Hand::grab(grip, &self.lying(), &mut self.leaves.turning);
    }

    pub fn drag(&mut self, to: Point) {
        let book = self.lying();
        if let Some(hand) = &mut self.hand {
            hand.move_to(to, &book, &mut self.leaves.turning);
        }
    }

    pub fn carries_over(&self, velocity: Velocity) -> bool {
        self.hand.is_some_and(|hand| hand.carries_over(velocity, &self.lying()))
    }

    pub fn let_go(&mut self) {
        if let Some(hand) = &self.hand {
            hand.let_go(&mut self.leaves.turning);
        }
    }

    /// Sends the leaf that was just let go to the other side.
    pub fn carry_over(&mut self) {
        self.leaves.turning.target = self.leaves.turning.frontier();
    }

    /// Gives the leaf that was just let go the pointer's speed.
    pub fn throw(&mut self, velocity: Velocity) {
        if let Some(hand) = &self.hand {
            self.leaves.turning.throw(hand.turns_per_second(velocity, &self.lying()));
        }
    }

    /// Asks for the pages and the edition that the place and the settings call for.
    fn follow(&mut self, session: &mut Session) {
        if let Some(edition) = self.editions.current_mut() {
            self.leaves.fetch(&self.services, edition);
            self.leaves.move_place(session, edition);
        }
        let Framing { setup, across, .. } = self.frame(self.across());
        let composition = self.settings.composition(across == Across::Two);
        let format = Format { setup, composition, across, palette: self.settings.palette() };
        self.editions.prepare(session, format, self.bound());
    }

    fn rule_fore_edge(&mut self, session: &Session) {
        let fan = self.lying().pose.fan() * self.services.viewport().scale;
        let numbering = self.editions.current().and_then(|edition| edition.paging.renderer.source.numbering());
        let contents = session.document().map_or(&[][..], |document| document.contents());
        if let Some(wrappings) = &mut self.binding.wrappings {
            let lines = fore_edge::picture(self.binding.look.style, fan, contents, numbering);
            wrappings.edges = Some(self.services.gpu.texture(&lines, Sampling::Flat));
        }
    }

    fn launch_leaves(&mut self, commands: &mut Commands) {
        let animation = self.animation();
        let Some(edition) = self.editions.current() else { return };
        let turning = &mut self.leaves.turning;
        let is_far = turning.stops().next().is_some_and(|to| (to - turning.frontier()).abs() > 1);
        if animation == PageAnimation::Curl || animation == PageAnimation::Slide && !is_far {
            turning.launch(|spread| edition.has(spread));
        } else if turning.is_calm() && !turning.is_settled() && edition.has(turning.target) {
            turning.rest = turning.target;
            if self.settings.page_animation != PageAnimation::None {
                commands.push(Command::Dissolve);
            }
        }
    }

    /// How far along its flight the book should be. It never shows what has not been made yet.
    fn flight_goal(&self, machine: &AppFSM) -> f32 {
        match machine.state() {
            AppState::Opening if machine.shelf().state() != ShelfState::Lent || self.binding.wrappings.is_none() => 0.0,
            AppState::Opening if self.edition().is_none() => flight::OPENS_AT,
            AppState::Closing if self.leaves.turning.is_calm() => 0.0,
            _ => 1.0,
        }
    }

    /// With reduced motion there is no flight, and the book waits on its shelf.
    fn flies_to(&self, machine: &AppFSM) -> f32 {
        if self.settings.reduced_motion { self.flight.now() } else { self.flight_goal(machine) }
    }

    fn edition(&self) -> Option<&Edition> {
        self.editions.current()
    }

    fn animation(&self) -> PageAnimation {
        if self.settings.reduced_motion { PageAnimation::None } else { self.settings.page_animation }
    }

    fn bound(&self) -> Bound {
        self.binding.look.shape.bound
    }

    /// The book follows the window at once, with its old pages stretched until the new ones come.
    fn framing(&self) -> Framing {
        self.frame(self.edition().map_or_else(|| self.across(), |edition| edition.paging.format.across))
            .moved(self.aside)
    }

    fn across(&self) -> Across {
        let pages = match (self.settings.pages, self.fixed_pages.map(|fixed| fixed.pairing)) {
            (Pages::Automatic, Some(Pairing::Never)) => Pages::One,
            (Pages::Automatic, Some(Pairing::Always)) => Pages::Two,
            (chosen, _) => chosen,
        };
        Across::fitting(self.services.viewport(), pages)
    }

    fn frame(&self, across: Across) -> Framing {
        let proportions = self.fixed_pages.map(|fixed| fixed.proportions);
        Framing::new(self.services.viewport(), across, self.bound(), self.settings.text_size.pixels(), proportions)
    }

    fn lying(&self) -> Lying {
        let framing = self.framing();
        let pose = BookPose::new(1.0, &self.binding.look, &framing, None, self.progress);
        Lying { pose, across: framing.across, animation: self.animation() }
    }
}
