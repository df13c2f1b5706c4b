//! A close look at fixed pages. They lie flat, larger than the window, and the reader moves over them.
//!
//! They are the open book's own pages, drawn at the size at which they are seen, so every tool works on them.

mod camera;
mod focus;
mod stage;

use std::hash::Hasher;

use camera::Camera;
pub use focus::Focus;
use glam::{Mat4, Vec2, Vec4, vec2};
use machine::{CloseupEvent, CloseupFSM, CloseupState};
use octavo_reader_fsm::{Point, Velocity, Way};
pub use stage::Stage;

use crate::document::Caret;
use crate::gl::Texture;
use crate::machine::{Visitor, include_machine};
use crate::motion::Between;
use crate::render::{Layer, Model, Node, Scene, material};
use crate::settings::{Closeness, Fit};

include_machine!("closeup");

material! {
    struct FlatPage<'a> from "flat_page.fx" {
        parameters {
            /// Its top left and bottom right corners, in clip space.
            rect: Vec4,
        }
        textures { picture: &'a Texture, }
    }
}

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

    pub fn fit(&mut self, fit: Fit) {
        self.column = 0;
        self.change(|_, _| Closeness::of(fit));
    }

    /// `about` is in logical pixels, and is the middle of the window if it is not given.
    pub fn magnify(&mut self, by: f32, about: Option<Point>) {
        self.change(|stage, closeness| {
            stage.magnified(closeness, by, about.map_or(stage.window / 2.0, |Point(at)| Vec2::from(at) * stage.scale))
        });
        self.find_column();
    }

    /// Looks further right and down, by logical pixels. Tells whether the pages were still to move that way.
    pub fn pan(&mut self, by: Vec2) -> bool {
        let had_moved = self.moves();
        let has_changed = self.change(|stage, closeness| stage.moved(closeness, -by * stage.scale));
        if by.x.abs() > by.y.abs() {
            self.find_column();
        }
        has_changed || had_moved
    }

    /// Goes down the column, or on to the next. Tells whether there was one.
    pub fn read_on(&mut self, way: Way) -> bool {
        if self.change(|stage, closeness| stage.stepped(closeness, way).unwrap_or(closeness)) {
            return true;
        }
        let columns = self.camera.stage.map_or(1, |stage| stage.columns(self.closeness()));
        let next = if way == Way::Forward { self.column.checked_add(1) } else { self.column.checked_sub(1) };
        let Some(next) = next.filter(|next| *next < columns) else { return false };
        self.column = next;
        self.change(|stage, closeness| stage.entering(closeness, next, way)) || self.read_on(way)
    }

    /// Whether the pages that come next are entered at their end, as when reading backwards.
    pub fn expect_turn(&mut self, way: Way) {
        self.goes_back = way == Way::Back;
    }

    /// `least` and `most` are corners, in shares of the page that is `index` from the left.
    pub fn bring_into_view(&mut self, index: usize, corners: [Vec2; 2]) {
        self.change(|stage, closeness| {
            stage.showing(closeness, corners.map(|at| (at + vec2(index as f32, 0.0)) / vec2(stage.pages.into(), 1.0)))
        });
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

    pub fn draw<'a>(
        &self,
        scene: &mut Scene<'a>,
        square: &'a Model,
        index: usize,
        picture: &'a Texture,
        between: Between,
    ) {
        let Some(([corner, size], stage)) = self.camera.page(index, between).zip(self.camera.stage) else { return };
        let [from, to] = [corner, corner + size].map(|at| (2.0 * at / stage.window - 1.0) * vec2(1.0, -1.0));
        let rect = Vec4::new(from.x, from.y, to.x, to.y);
        scene.add(Node::new(Layer::Leaves, square, Mat4::IDENTITY), FlatPage { rect, picture });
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
