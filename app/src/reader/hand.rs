//! Turning by hand and by key: the actions of `reader.fsm`.

use glam::{Vec2, Vec3Swizzles, vec2};
use octavo_geometry::{Heading, Leaf, Pinch, Pose, Side, smoothstep};
use octavo_reader_fsm::{Grip, Point, ReaderController, Velocity, Way};

use super::Reader;
use super::framing::Across;
use crate::input::Device;
use crate::motion::STEP_SECONDS;
use crate::settings::PageAnimation;

/// The share of a page, from its fore-edge, in which a tap turns. A mouse must be able to reach the ends of the lines.
fn outer_margin(device: Device) -> f32 {
    if device == Device::Finger { 0.18 } else { 0.11 }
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

impl Reader {
    /// The way that a tap or a key at this side of the book turns.
    pub fn way_at(&self, side: Side) -> Way {
        if (side == Side::Right) == (self.bound().sign() > 0.0) { Way::Forward } else { Way::Back }
    }

    /// The side whose outer margin, or the room beyond it, is under a point.
    pub(super) fn edge_at(&self, Point(at): Point, device: Device) -> Option<Side> {
        let framing = self.framing();
        let held = self.lying()?;
        // Above and below the pages, the margins go on.
        let at = vec2(at[0], held.lens.pixel(held.origin).y);
        let side = if at.x < held.lens.size.x / 2.0 { Side::Left } else { Side::Right };
        let Ok(Some(point)) = held.shape.pick(held.lens.ray(at).within(held.pose())) else { return Some(side) };
        let from_outer_edge = if side == Side::Left { point.at.x } else { 1.0 - point.at.x };
        let on_hidden_page = framing.across == Across::One && self.way_at(point.side) == Way::Back;
        (from_outer_edge < outer_margin(device) || on_hidden_page).then_some(side)
    }

    /// The way that a drag turns: a leaf comes from the side that the pointer moves away from.
    pub fn way_of(&self, Grip { from, to }: Grip) -> Way {
        self.way_at(if to.0[0] < from.0[0] { Side::Right } else { Side::Left })
    }

    pub(super) fn heading(&self, way: i32) -> Heading {
        if way as f32 * self.bound().sign() > 0.0 { Heading::Left } else { Heading::Right }
    }

    /// Moves the held leaf to the pointer, `seconds` after it was last moved.
    pub(super) fn follow(&mut self, seconds: f32) {
        let Some(mut hand) = self.hand else { return };
        let before = hand.pose;
        let progress = self.solve(&mut hand, Vec2::ZERO, seconds);
        hand.moves = seconds == 0.0 || (hand.pose.tilt - before.tilt).abs() > 1e-4;
        for loan in self.loan.iter_mut() {
            loan.turning.move_held(hand.pose, progress);
        }
        self.hand = Some(hand);
    }

    /// Gives the leaf's progress with the pointer `further` than it is.
    fn solve(&self, hand: &mut Hand, further: Vec2, seconds: f32) -> f32 {
        let Some(held) = self.lying() else { return 0.0 };
        let mut moved =
            (Vec2::from(hand.grip.to.0) + further - Vec2::from(hand.grip.from.0)) * vec2(1.0, -1.0) / held.page_width;
        let onward = moved.x * -hand.edge.x.signum();
        let across = self.framing().across;
        if self.animation() == PageAnimation::Slide {
            return (onward / across.pages() as f32).clamp(0.0, 1.0);
        }
        // With one page across, a leaf that comes back starts outside the window, and hurries in to meet the pointer.
        if across == Across::One && hand.edge.x * self.bound().sign() < 0.0 {
            moved.x -= hand.edge.x * smoothstep(onward / 0.15);
        }
        let eye = (held.lens.eye - held.origin) / held.page_width;
        let rise = hand.leaf.rise();
        let seen = |point: glam::Vec3| eye.xy() + (point - eye).xy() * (eye.z / (eye.z - point.z + rise));
        hand.pose = hand.pinch.follow(hand.edge + moved, seconds, seen);
        hand.leaf.progress(hand.pose.lift)
    }

    /// How fast a pointer's velocity moves the leaf, in turns a second.
    fn turns_per_second(&self, Velocity(velocity): Velocity) -> f32 {
        let progress =
            |seconds: f32| self.hand.map_or(0.0, |mut hand| self.solve(&mut hand, Vec2::from(velocity) * seconds, 0.0));
        (progress(STEP_SECONDS) - progress(0.0)) / STEP_SECONDS
    }
}

pub(super) fn stride(way: Way) -> i32 {
    if way == Way::Forward { 1 } else { -1 }
}

impl ReaderController for Reader {
    fn do_turn(&mut self, way: Way) {
        for loan in self.loan.iter_mut() {
            loan.turning.target += stride(way);
        }
    }

    fn do_jump(&mut self) {
        for loan in self.loan.iter_mut() {
            loan.jump(&self.services);
        }
    }

    fn can_grab(&self, grip: Grip) -> bool {
        let Some((turning, edition)) =
            self.loan.as_ref().and_then(|loan| Some((&loan.turning, loan.edition.as_ref()?)))
        else {
            return false;
        };
        let to = turning.target + stride(self.way_of(grip));
        let is_next = turning.frontier() == turning.target && turning.has_room_for(to) && edition.has(to);
        is_next && self.flight.rests_at(1.0) && self.animation() != PageAnimation::None
    }

    fn do_grab(&mut self, grip: Grip) {
        let way = stride(self.way_of(grip));
        let heading = self.heading(way);
        let held = self.lying();
        let (Some(loan), Some(held)) = (&mut self.loan, held) else { return };
        let Ok(leaf) = held.shape.leaf(loan.turning.stiffness_in_hand()) else { return };
        loan.turning.hold(loan.turning.target + way);
        let height = held.shape.height;
        let y =
            ((held.lens.pixel(held.origin).y - grip.from.0[1]) / held.page_width).clamp(-height / 2.0, height / 2.0);
        let edge = vec2(if heading == Heading::Left { leaf.reach() } else { -leaf.reach() }, y);
        let pinch = Pinch::new(leaf, heading, 0.5 - y / height);
        self.hand = Some(Hand { pinch, leaf, heading, grip, edge, pose: Pose::default(), moves: true });
        self.follow(0.0);
    }

    fn do_follow(&mut self, to: Point) {
        for hand in self.hand.iter_mut() {
            hand.grip.to = to;
        }
        self.follow(0.0);
    }

    /// A flick decides by its way, and a slow release by how far the leaf has come.
    fn carries_over(&self, Velocity([speed, _]): Velocity) -> bool {
        let Some(Hand { grip, heading, .. }) = self.hand else { return false };
        let onward = if heading == Heading::Left { -1.0 } else { 1.0 };
        let framing = self.framing();
        let far_enough = framing.page_size().x * if framing.across == Across::Two { 0.8 } else { 0.4 };
        if speed.abs() > 200.0 { speed * onward > 0.0 } else { (grip.to.0[0] - grip.from.0[0]) * onward > far_enough }
    }

    fn do_carry_over(&mut self, velocity: Velocity) {
        let velocity = self.turns_per_second(velocity);
        for loan in self.loan.iter_mut() {
            loan.turning.carry_over(velocity);
        }
    }

    fn do_fall_back(&mut self, velocity: Velocity) {
        let velocity = self.turns_per_second(velocity);
        for loan in self.loan.iter_mut() {
            loan.turning.throw(velocity);
        }
    }

    fn do_let_go(&mut self) {
        if let (Some(loan), Some(hand)) = (&mut self.loan, &self.hand) {
            loan.turning.let_go(&hand.leaf);
        }
    }
}
