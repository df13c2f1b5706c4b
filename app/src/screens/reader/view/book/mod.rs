//! The book view: a bound book that flies from the shelf, lies open, and has leaves that turn.

mod aside;
mod binding;
mod closeup;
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
use closeup::{Closeup, Focus, Stage};
use edition::Edition;
use editions::Editions;
use flight::{BookPose, Flight};
use framing::Framing;
use glam::{Mat4, vec2};
use hand::{Hand, Lying};
use leaves::Leaves;
pub use meshes::{BookMeshes, Built};
use octavo_geometry::{Bound, Side};
use octavo_reader_fsm::{AppEvent, AppFSM, AppState, Grip, Point, ReaderEvent, ReaderState, ShelfState, Velocity, Way};
use octavo_typeset::PageSetup;
use paging::{Format, stride};

use super::{Across, Half, OpenPage, Overlay, Shown, ViewAction, way_at};
use crate::command::{Command, Commands};
use crate::document::{FixedPages, Pairing};
use crate::gl::Sampling;
use crate::input::{Device, Viewport};
use crate::machine::Visitor;
use crate::motion::{Between, STEP_SECONDS};
use crate::render::{Layer, Model, Node, Scene, Veil, colour};
use crate::services::Services;
use crate::session::Session;
use crate::settings::{Fit, PageAnimation, Pages, Settings};

/// The share of the window, at either side, where a tap reads on through close pages.
const CLOSE_MARGIN: f32 = 0.1;

pub struct BookView {
    services: Rc<Services>,
    pub binding: Binding,
    flight: Flight,
    pub aside: Aside,
    pub closeup: Closeup,
    focus: Focus,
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
            closeup: Closeup::default(),
            focus: Focus::default(),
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
        if std::mem::replace(&mut self.fixed_pages, session.fixed_pages()).is_none() && self.fixed_pages.is_some() {
            self.closeup = Closeup::new(session.state().closeness.unwrap_or_default());
        }
        if let Some(imposition) = session.document().and_then(|document| document.imposition()) {
            self.binding.follow(imposition.direction, &self.services);
        }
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
            if !is_unseen && !self.closeup.moves() {
                commands.push(Command::Dissolve);
            }
        }
        self.progress = session.progress();
        if self.lies_open() && machine.state() != AppState::Closing {
            self.launch_leaves(commands);
        }
        self.update_closeup(session, machine, commands);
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

    pub fn show(&mut self, overlays: &[Overlay], session: &Session, commands: &mut Commands) {
        self.focus.watch(overlays, session.place().into());
        self.bring_focus_into_view();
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
            rect: self.closeup.rect(self.index_from_left(half)).unwrap_or(framing.rect(half.side(self.bound()))),
        });
        Shown {
            renderer: edition.map(|edition| &edition.paging.renderer),
            pages: pages.collect(),
            numbers: edition.and_then(|edition| edition.numbers(turning.rest)),
            heading_for: edition.and_then(|edition| edition.numbers(turning.target)).map(|numbers| *numbers.end()),
            is_at_rest: self.lies_open() && turning.is_settled() && !self.closeup.moves(),
            is_close: self.is_close(),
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
        self.closeup.step();
        if machine.reader().state() == ReaderState::Dragging {
            let book = self.lying();
            if let Some(hand) = &mut self.hand {
                hand.follow(&book, &mut self.leaves.turning, STEP_SECONDS);
            }
        }
    }

    pub fn moves(&self, machine: &AppFSM) -> bool {
        let hand_moves = machine.reader().state() == ReaderState::Dragging && self.hand.is_some_and(|hand| hand.moves);
        hand_moves
            || self.aside.moves()
            || self.closeup.moves()
            || self.leaves.turning.moves()
            || !self.flight.rests_at(self.flies_to(machine))
    }

    /// How far the room has dimmed, from 0 to 1.
    pub fn dimness(&self, between: Between) -> f32 {
        octavo_geometry::smoothstep(self.flight.at(between) / 0.85)
    }

    pub fn is_close(&self) -> bool {
        self.closeup.is_close()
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
        if self.fixed_pages.is_some() {
            self.closeup.visit(see);
        }
    }

    /// The way that a tap turns, if it is in an outer margin.
    pub fn turn_at(&self, at: Point, device: Device) -> Option<Way> {
        if !self.is_close() {
            return self.lying().turn_at(at, device);
        }
        let share = at.0[0] / self.services.viewport().size().x;
        let side = if share < 0.5 { Side::Left } else { Side::Right };
        (share.min(1.0 - share) < CLOSE_MARGIN).then(|| way_at(side, self.bound()))
    }

    /// Pages that are not seen close only turn.
    pub fn perform(&mut self, action: ViewAction, commands: &mut Commands) {
        let closeup = &mut self.closeup;
        let is_close = closeup.is_close();
        let (turn, reads_on) = match action {
            ViewAction::ReadOn(way) => (Some(way).filter(|_| !(is_close && closeup.read_on(way))), true),
            ViewAction::Pan(by, way) => {
                let has_moved = closeup.closeness().exact_fit() != Some(Fit::Book) && closeup.pan(by);
                (way.filter(|_| !has_moved), by.y.abs() > by.x.abs())
            }
            ViewAction::Magnify(by, about) => return closeup.magnify(by, about),
            ViewAction::Fit(fit) => return closeup.fit(fit),
            ViewAction::Toggle(fit) => return closeup.fit(if is_close { Fit::Book } else { fit }),
        };
        if let Some(way) = turn {
            let can_turn = self
                .editions
                .current()
                .is_some_and(|edition| edition.spreads().contains(&(self.leaves.turning.target + stride(way))));
            closeup.expect_turn(if reads_on && can_turn { way } else { Way::Forward });
            commands.raise(AppEvent::Reader(ReaderEvent::Turn(way)));
        }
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
            self.leaves.fetch(&self.services, edition, self.closeup.settled().exact_fit() != Some(Fit::Book));
            self.leaves.move_place(session, edition);
        }
        let Framing { mut setup, across, .. } = self.frame(self.across());
        if self.fixed_pages.is_some() {
            let page = self.stage(across, 1).page_at(self.closeup.settled()).as_uvec2();
            setup = PageSetup::new(page.x, page.y, setup.font_size * page.x as f32 / setup.width as f32);
        }
        let composition = self.settings.composition(across == Across::Two);
        let format = Format { setup, composition, across, palette: self.settings.palette() };
        self.editions.prepare(session, format, self.bound());
    }

    fn update_closeup(&mut self, session: &mut Session, machine: &AppFSM, commands: &mut Commands) {
        let was_close = self.is_close();
        let rest = self.leaves.turning.rest;
        // Until pages of the shape that is wanted have come, those at hand stay as they are.
        let edition = self.edition().filter(|edition| edition.paging.format.across == self.across());
        let on = edition
            .and_then(|edition| Some((edition.pages(rest).next()?.1.content.first(), edition.pages(rest).count())));
        if self.fixed_pages.is_none() || !self.lies_open() || machine.state() == AppState::Closing {
            self.closeup.withdraw();
        } else if let Some((on, pages)) = on.filter(|_| self.leaves.turning.is_calm()) {
            self.closeup.update(self.stage(self.across(), pages as u8), on, !self.settings.reduced_motion);
            if !self.closeup.moves() && !self.closeup.is_held() {
                session.set_closeness(self.closeup.closeness());
            }
        }
        if self.closeup.settle() {
            self.follow(session);
        }
        if was_close != self.is_close() {
            commands.push(Command::Dissolve);
        }
    }

    fn bring_focus_into_view(&mut self) {
        let Some((caret, edition)) = self.focus.wanted.zip(self.editions.current()) else { return };
        let Some((half, page)) = edition.pages(self.leaves.turning.rest).find(|(_, page)| page.content.holds(caret))
        else {
            return;
        };
        self.focus.wanted = None;
        let rects = page.content.rects(caret..caret.moved_by(2).unwrap_or(caret));
        if let Some(rect) = rects.first().filter(|_| self.is_close()) {
            let corners = [vec2(rect.x, rect.y), vec2(rect.right(), rect.bottom())];
            self.closeup
                .bring_into_view(self.index_from_left(half), corners.map(|at| at / page.texture.size().as_vec2()));
        }
    }

    fn draw_close<'a>(&'a self, scene: &mut Scene<'a>, square: &'a Model, between: Between) {
        scene.add(
            Node::new(Layer::Room, square, Mat4::IDENTITY),
            Veil { tint: colour(self.settings.room()), opacity: 1.0 },
        );
        for (half, page) in self.edition().into_iter().flat_map(|edition| edition.pages(self.leaves.turning.rest)) {
            let picture = page.picture(scene, square, colour(self.settings.palette().paper));
            self.closeup.draw(scene, square, self.index_from_left(half), picture, between);
        }
    }

    /// Among the pages on show.
    fn index_from_left(&self, half: Half) -> usize {
        let is_pair = self.edition().is_some_and(|edition| edition.pages(self.leaves.turning.rest).count() == 2);
        usize::from(is_pair && half.side(self.bound()) == Side::Right)
    }

    fn stage(&self, across: Across, pages: u8) -> Stage {
        let Viewport { pixels, scale } = self.services.viewport();
        let setup = self.frame(across).setup;
        let largest_side = self.services.gpu.largest_texture().min(8192) as f32;
        let page = vec2(setup.width as f32, setup.height as f32);
        Stage { window: pixels.as_vec2(), scale, page, pages, bound: self.bound(), largest_side }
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
        if self.settings.reduced_motion || self.is_close() { PageAnimation::None } else { self.settings.page_animation }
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
            _ if self.closeup.closeness().fit == Fit::Width => Pages::One,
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
