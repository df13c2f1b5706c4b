//! A close look at fixed pages. They lie flat, larger than the window, and the reader moves over them.
//!
//! They are the open book's own pages, drawn at the size at which they are seen, so every tool works on them.

mod camera;
mod stage;

use std::hash::Hasher;

use camera::Camera;
use glam::{Mat4, Vec2, vec2};
use machine::{CloseupEvent, CloseupFSM, CloseupState};
use octavo_reader_fsm::{Point, Velocity, Way};
pub use stage::Stage;

use super::page::LoadedPage;
use crate::document::Caret;
use crate::machine::{Visitor, include_machine};
use crate::motion::Between;
use crate::render::{Layer, Model, Node, Scene, Veil, colour};
use crate::screens::reader::view::flat_page;
use crate::screens::reader::view::focus::Focus;
use crate::screens::reader::view::{Overlay, ViewAction};
use crate::settings::{Closeness, Fit, Settings};

include_machine!("closeup");

#[derive(Default)]
pub struct Closeup {
    machine: CloseupFSM,
    camera: Camera,
    /// What the pages are to be drawn for. It waits for a zoom to end.
    settled: Closeness,
    /// The start of the pages that it is on.
    on: Option<Caret>,
    /// The one that is being read. Where all are in sight across, the camera does not tell.
    column: u8,
    /// Whether the next pages are to be entered at their end.
    goes_back: bool,
    focus: Focus,
}

impl Closeup {
    pub fn new(closeness: Closeness) -> Self {
        let is_sound = closeness.at.iter().chain([&closeness.times]).all(|number| number.is_finite());
        let mut closeup = Self { settled: if is_sound { closeness } else { Closeness::default() }, ..Self::default() };
        closeup.camera.closeness = closeup.settled;
        closeup
    }

    pub fn closeness(&self) -> Closeness {
        self.camera.closeness
    }

    pub fn settled(&self) -> Closeness {
        self.settled
    }

    pub fn is_close(&self) -> bool {
        self.machine.state() != CloseupState::Away
    }

    pub fn is_held(&self) -> bool {
        self.machine.state() == CloseupState::Held
    }

    pub fn moves(&self) -> bool {
        self.is_close() && self.camera.moves()
    }

    /// Follows the pages on show, which start at `on`.
    pub fn update(&mut self, stage: Stage, on: Caret, may_move: bool) {
        let is_restaged = self.camera.stage.replace(stage) != Some(stage);
        let has_turned = self.on.replace(on).is_some_and(|before| before != on);
        if has_turned {
            let way = if std::mem::take(&mut self.goes_back) { Way::Back } else { Way::Forward };
            self.column = if way == Way::Back { stage.columns(self.closeness()) - 1 } else { 0 };
            self.camera.closeness = stage.entering(self.closeness(), self.column, way);
        }
        if is_restaged || has_turned || !may_move {
            self.camera.cut();
        }
        let is_whole = self.closeness().exact_fit() == Some(Fit::Book);
        if !is_whole {
            self.handle(CloseupEvent::Approach);
        }
        if may_move {
            self.camera.aim()
        } else {
            self.camera.cut()
        }
        if !self.moves() {
            self.handle(if is_whole { CloseupEvent::Withdraw } else { CloseupEvent::Halt });
        }
    }

    /// For as long as the book does not lie open.
    pub fn withdraw(&mut self) {
        self.handle(CloseupEvent::Withdraw);
    }

    /// Tells whether the pages are now to be drawn at another size.
    pub fn settle(&mut self) -> bool {
        let size = |closeness: Closeness| (closeness.fit, closeness.times);
        let is_due = size(self.settled) != size(self.closeness()) && !(self.is_close() && self.camera.zooms());
        if is_due {
            self.settled = self.closeness();
        }
        is_due
    }

    pub fn step(&mut self) {
        if self.is_close() {
            let is_gliding = self.machine.state() == CloseupState::Gliding;
            self.camera.step(if is_gliding { camera::GLIDING } else { camera::FOLLOWING });
        }
    }

    /// Gives the way that the pages are to turn instead, if they cannot move. `can_turn` tells whether they could.
    pub fn perform(&mut self, action: ViewAction, can_turn: impl Fn(Way) -> bool) -> Option<Way> {
        let mut turn = None;
        let mut reads_on = true;
        match action {
            ViewAction::ReadOn(way) => turn = Some(way).filter(|_| !(self.is_close() && self.read_on(way))),
            ViewAction::Pan(scroll, way) => {
                let has_moved = self.closeness().exact_fit() != Some(Fit::Book) && self.pan(scroll.by);
                turn = way.filter(|_| !has_moved);
                reads_on = scroll.by.y.abs() > scroll.by.x.abs();
            }
            ViewAction::Magnify(by, about) => self.magnify(by, about),
            ViewAction::Fit(fit) => self.fit(fit),
            ViewAction::Toggle(fit) => self.fit(if self.is_close() { Fit::Book } else { fit }),
        }
        self.goes_back = turn? == Way::Back && reads_on && can_turn(Way::Back);
        turn
    }

    fn fit(&mut self, fit: Fit) {
        self.column = 0;
        self.change(|_, _| Closeness::of(fit));
    }

    /// `about` is in logical pixels, and is the middle of the window if it is not given.
    fn magnify(&mut self, by: f32, about: Option<Point>) {
        self.change(|stage, closeness| {
            stage.magnified(closeness, by, about.map_or(stage.window / 2.0, |Point(at)| Vec2::from(at) * stage.scale))
        });
        self.find_column();
    }

    /// Looks further right and down, by logical pixels. Tells whether the pages were still to move that way.
    fn pan(&mut self, by: Vec2) -> bool {
        let had_moved = self.moves();
        let has_changed = self.change(|stage, closeness| stage.moved(closeness, -by * stage.scale));
        if by.x.abs() > by.y.abs() {
            self.find_column();
        }
        has_changed || had_moved
    }

    /// Goes down the column, or on to the next. Tells whether there was one.
    fn read_on(&mut self, way: Way) -> bool {
        if self.change(|stage, closeness| stage.stepped(closeness, way).unwrap_or(closeness)) {
            return true;
        }
        let columns = self.camera.stage.map_or(1, |stage| stage.columns(self.closeness()));
        let next = if way == Way::Forward { self.column.checked_add(1) } else { self.column.checked_sub(1) };
        let Some(next) = next.filter(|next| *next < columns) else { return false };
        self.column = next;
        self.change(|stage, closeness| stage.entering(closeness, next, way)) || self.read_on(way)
    }

    /// Brings into view what the reader has just been sent to, once it is on one of `pages`, which are from the left.
    pub fn watch<'a>(&mut self, overlays: &[Overlay], place: Caret, pages: impl Iterator<Item = &'a LoadedPage>) {
        self.focus.watch(overlays, place);
        let Some(caret) = self.focus.wanted else { return };
        let Some((index, page)) = pages.enumerate().find(|(_, page)| page.content.holds(caret)) else { return };
        self.focus.wanted = None;
        let rects = page.content.rects(caret..caret.moved_by(2).unwrap_or(caret));
        let Some(rect) = rects.first().filter(|_| self.is_close()) else { return };
        let corners = [vec2(rect.x, rect.y), vec2(rect.right(), rect.bottom())];
        let corners = corners.map(|at| at / page.texture.size().as_vec2() + vec2(index as f32, 0.0));
        self.change(|stage, closeness| stage.showing(closeness, corners.map(|at| at / vec2(stage.pages.into(), 1.0))));
        self.find_column();
    }

    /// Whether the pages are too wide for the window.
    pub fn has_room_across(&self) -> bool {
        self.camera.stage.is_some_and(|stage| stage.column_at(self.closeness()).is_some())
    }

    pub fn grab(&mut self, at: Point) {
        self.handle(CloseupEvent::Grab(at));
    }

    pub fn drag(&mut self, to: Point) {
        self.handle(CloseupEvent::Drag(to));
    }

    pub fn let_go(&mut self, velocity: Velocity) {
        self.handle(CloseupEvent::Release(velocity));
        self.find_column();
    }

    /// Where the page that is `index` from the left lies, in logical pixels. `None` unless it is close.
    pub fn rect(&self, index: usize) -> Option<egui::Rect> {
        let [corner, size] = self.camera.page(index, Between(1.0)).filter(|_| self.is_close())?;
        Some(egui::Rect::from_min_size(corner.to_array().into(), size.to_array().into()) / self.camera.stage?.scale)
    }

    /// `pages` are those on show, from the left.
    pub fn draw<'a>(
        &self,
        scene: &mut Scene<'a>,
        square: &'a Model,
        pages: impl Iterator<Item = &'a LoadedPage>,
        settings: Settings,
        between: Between,
    ) {
        scene.add(Node::new(Layer::Room, square, Mat4::IDENTITY), Veil { tint: colour(settings.room()), opacity: 1.0 });
        for (index, page) in pages.enumerate() {
            if let Some((place, stage)) = self.camera.page(index, between).zip(self.camera.stage) {
                let picture = page.picture(scene, square, colour(settings.palette().paper));
                flat_page::add(scene, square, picture, place, stage.window);
            }
        }
    }

    /// Controls keep their places while the pages move, unless they are `attached` to some words.
    pub fn hash(&self, attached: bool, hasher: &mut dyn Hasher) {
        hasher.write(&[self.is_close().into(), self.moves().into()]);
        if let Some(rect) = self.rect(0).filter(|_| attached || !(self.moves() || self.is_held())) {
            for number in [rect.left(), rect.top(), rect.width()] {
                hasher.write_u32(number.to_bits());
            }
        }
    }

    pub fn visit(&self, mut see: &mut Visitor) {
        self.machine.visit(&mut see);
    }

    /// Tells whether the pages are to move.
    fn change(&mut self, change: impl FnOnce(Stage, Closeness) -> Closeness) -> bool {
        let Some(stage) = self.camera.stage else { return false };
        let before = self.closeness();
        self.camera.closeness = change(stage, before);
        self.handle(CloseupEvent::Halt);
        stage.corner(before) != stage.corner(self.closeness())
    }

    fn find_column(&mut self) {
        self.column = self.camera.stage.and_then(|stage| stage.column_at(self.closeness())).unwrap_or(self.column);
    }

    fn handle(&mut self, event: CloseupEvent) {
        self.machine.handle(&mut self.camera, event);
    }
}
