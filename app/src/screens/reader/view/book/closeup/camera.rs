//! The flat pages' size and place as they move: the actions of `closeup.fsm`.

use glam::{Vec2, vec2};
use octavo_reader_fsm::{Point, Velocity};

use super::machine::CloseupController;
use super::stage::Stage;
use crate::motion::{Between, Eased};
use crate::settings::Closeness;

/// How briskly it follows a key, a wheel or a pinch, and how soon pages that were thrown slow down.
pub const FOLLOWING: f32 = 26.0;
pub const GLIDING: f32 = 5.0;

/// Lengths are in physical pixels.
#[derive(Default)]
pub struct Camera {
    /// Where it is heading.
    pub closeness: Closeness,
    /// `None` until the book has pages.
    pub stage: Option<Stage>,
    page_width: Eased,
    corner: [Eased; 2],
    /// Where the pointer has hold of the pages, from their corner.
    grip: Vec2,
}

impl Camera {
    pub fn aim(&mut self) {
        let Some(stage) = self.stage else { return };
        self.page_width.goal = stage.page_at(self.closeness).x;
        [self.corner[0].goal, self.corner[1].goal] = stage.corner(self.closeness).to_array();
    }

    /// Goes at once to where it is heading.
    pub fn cut(&mut self) {
        self.aim();
        for value in self.corner.iter_mut().chain([&mut self.page_width]) {
            *value = Eased::at_rest(value.goal);
        }
    }

    pub fn step(&mut self, rate: f32) {
        for value in self.corner.iter_mut().chain([&mut self.page_width]) {
            value.step(rate, 0.5);
        }
    }

    pub fn moves(&self) -> bool {
        self.zooms() || self.corner.iter().any(|value| value.moves())
    }

    pub fn zooms(&self) -> bool {
        self.page_width.moves()
    }

    /// The corner and the size of the page that is `index` from the left, on whole pixels.
    pub fn page(&self, index: usize, between: Between) -> Option<[Vec2; 2]> {
        let size = self.stage?.page_of_width(self.page_width.at(between).round()).round();
        let corner = Vec2::from(self.corner.map(|value| value.at(between))).round();
        Some([corner + vec2(index as f32 * size.x, 0.0), size])
    }

    /// `corner` gives where the pages' corner is to be, from a scale.
    fn move_to(&mut self, corner: impl FnOnce(f32) -> Vec2) {
        if let Some(stage) = self.stage {
            self.closeness = stage.moved(self.closeness, corner(stage.scale) - stage.corner(self.closeness));
        }
    }

    fn corner_now(&self) -> Vec2 {
        self.corner.map(Eased::now).into()
    }
}

impl CloseupController for Camera {
    /// It sets out from where the whole book has its pages.
    fn do_approach(&mut self) {
        let goal = std::mem::take(&mut self.closeness);
        self.cut();
        self.closeness = goal;
    }

    fn do_hold(&mut self, Point(at): Point) {
        self.grip = Vec2::from(at) * self.stage.map_or(1.0, |stage| stage.scale) - self.corner_now();
    }

    fn do_follow(&mut self, Point(at): Point) {
        let grip = self.grip;
        self.move_to(|scale| Vec2::from(at) * scale - grip);
        self.cut();
    }

    fn do_throw(&mut self, Velocity(velocity): Velocity) {
        let from = self.corner_now();
        self.move_to(|scale| from + Vec2::from(velocity) * scale / GLIDING);
        self.aim();
        // At this speed a spring slows evenly, and does not pass its goal.
        for value in &mut self.corner {
            value.velocity = (value.goal - value.now()) * GLIDING;
        }
    }
}
