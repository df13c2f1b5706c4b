//! The pointer on the open book: the margins in which a tap turns, and the leaf that a drag holds.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use octavo_geometry::{Bound, Heading, Leaf, Pinch, Pose, Side, smoothstep};
use octavo_reader_fsm::{Grip, Point, Velocity, Way};

use super::flight::BookPose;
use super::paging::stride;
use super::turning::Turning;
use crate::input::Device;
use crate::motion::STEP_SECONDS;
use crate::screens::reader::view::{Across, way_at};
use crate::settings::PageAnimation;

/// In logical pixels a second: a release that is faster than this decides by its way, not by its place.
const FLICK: f32 = 200.0;

/// The book as it is, or will be, when it lies open.
pub struct Lying {
    pub pose: BookPose,
    pub across: Across,
    pub animation: PageAnimation,
}

/// A leaf under the pointer.
#[derive(Clone, Copy)]
pub struct Hand {
    pinch: Pinch,
    leaf: Leaf,
    heading: Heading,
    grip: Grip,
    /// Where the held point lay, in page widths.
    edge: Vec2,
    pose: Pose,
    /// Whether the last step changed the pose; the tilt takes a few steps to catch up with the pointer.
    pub moves: bool,
}

/// The way that a drag turns: a leaf comes from the side that the pointer moves away from.
pub fn way_of(Grip { from, to }: Grip, bound: Bound) -> Way {
    way_at(if to.0[0] < from.0[0] { Side::Right } else { Side::Left }, bound)
}

pub fn heading(way: Way, bound: Bound) -> Heading {
    if way == way_at(Side::Right, bound) { Heading::Left } else { Heading::Right }
}

impl Lying {
    /// The way that a tap turns, if it is in an outer margin or the room beyond it.
    pub fn turn_at(&self, Point([x, _]): Point, device: Device) -> Option<Way> {
        let BookPose { lens, shape, origin, .. } = &self.pose;
        // Above and below the pages, the margins go on.
        let at = vec2(x, lens.pixel(*origin).y);
        let side = if x < lens.size.x / 2.0 { Side::Left } else { Side::Right };
        let way = way_at(side, shape.bound);
        let Ok(Some(point)) = shape.pick(lens.ray(at).within(self.pose.transform())) else { return Some(way) };
        let from_outer_edge = if side == Side::Left { point.at.x } else { 1.0 - point.at.x };
        // A mouse must be able to reach the ends of the lines.
        let margin = if device == Device::Finger { 0.18 } else { 0.11 };
        let is_on_hidden_page = self.across == Across::One && way_at(point.side, shape.bound) == Way::Back;
        (from_outer_edge < margin || is_on_hidden_page).then_some(way)
    }
}

impl Hand {
    pub fn grab(grip: Grip, book: &Lying, turning: &mut Turning) -> Option<Self> {
        let BookPose { lens, shape, origin, page_width, .. } = &book.pose;
        let way = way_of(grip, shape.bound);
        let heading = heading(way, shape.bound);
        let leaf = shape.leaf(turning.stiffness_in_hand()).ok()?;
        turning.hold(turning.target + stride(way));
        let y = ((lens.pixel(*origin).y - grip.from.0[1]) / page_width).clamp(-shape.height / 2.0, shape.height / 2.0);
        let edge = vec2(if heading == Heading::Left { leaf.reach() } else { -leaf.reach() }, y);
        let pinch = Pinch::new(leaf, heading, 0.5 - y / shape.height);
        let mut hand = Self { pinch, leaf, heading, grip, edge, pose: Pose::default(), moves: true };
        hand.follow(book, turning, 0.0);
        Some(hand)
    }

    pub fn move_to(&mut self, to: Point, book: &Lying, turning: &mut Turning) {
        self.grip.to = to;
        self.follow(book, turning, 0.0);
    }

    /// Moves the leaf to the pointer, `seconds` after it was last moved.
    pub fn follow(&mut self, book: &Lying, turning: &mut Turning, seconds: f32) {
        let before = self.pose;
        let progress = self.solve(book, Vec2::ZERO, seconds);
        self.moves = seconds == 0.0 || (self.pose.tilt - before.tilt).abs() > 1e-4;
        turning.move_held(self.pose, progress);
    }

    pub fn let_go(&self, turning: &mut Turning) {
        turning.let_go(&self.leaf);
    }

    pub fn carries_over(&self, Velocity([speed, _]): Velocity, book: &Lying) -> bool {
        let onward = if self.heading == Heading::Left { -1.0 } else { 1.0 };
        let far_enough = book.pose.page_width * if book.across == Across::Two { 0.8 } else { 0.4 };
        let travelled = self.grip.to.0[0] - self.grip.from.0[0];
        if speed.abs() > FLICK { speed * onward > 0.0 } else { travelled * onward > far_enough }
    }

    /// How fast a pointer's velocity moves the leaf.
    pub fn turns_per_second(&self, Velocity(velocity): Velocity, book: &Lying) -> f32 {
        let progress_after = |seconds: f32| {
            let mut hand = *self;
            hand.solve(book, Vec2::from(velocity) * seconds, 0.0)
        };
        (progress_after(STEP_SECONDS) - progress_after(0.0)) / STEP_SECONDS
    }

    /// Gives the leaf's progress with the pointer `further` than it is.
    fn solve(&mut self, book: &Lying, further: Vec2, seconds: f32) -> f32 {
        let BookPose { lens, shape, origin, page_width, .. } = &book.pose;
        let dragged = Vec2::from(self.grip.to.0) + further - Vec2::from(self.grip.from.0);
        let mut moved = dragged * vec2(1.0, -1.0) / *page_width;
        let onward = moved.x * -self.edge.x.signum();
        if book.animation == PageAnimation::Slide {
            return (onward / book.across.pages() as f32).clamp(0.0, 1.0);
        }
        // With one page across, a leaf that comes back starts outside the window, and hurries in to meet the pointer.
        if book.across == Across::One && self.edge.x * shape.bound.sign() < 0.0 {
            moved.x -= self.edge.x * smoothstep(onward / 0.15);
        }
        let eye = (lens.eye - *origin) / *page_width;
        let rise = self.leaf.rise();
        let seen = |point: Vec3| eye.xy() + (point - eye).xy() * (eye.z / (eye.z - point.z + rise));
        self.pose = self.pinch.follow(self.edge + moved, seconds, seen);
        self.leaf.progress(self.pose.lift)
    }
}
