//! The leaves in the air, between the spread that lies open and the one that the reader has asked for.

use arrayvec::ArrayVec;
use octavo_geometry::{Airborne, Heading, Leaf, MAX_AIRBORNE, Pose, Spring, Stiffness, smoothstep};
use octavo_reader_fsm::Way;

use super::paging::{SpreadOffset, stride};
use crate::motion::{Between, STEP_SECONDS, Track};

/// A leaf aims this far past its stack, so that it lands rather than creeps. With the rate, a turn takes 350 ms.
const OVERSHOOT: f32 = 0.06;
const RATE: f32 = 13.0;
/// The least time between one leaf and the next.
const SPACING_SECONDS: f32 = 0.045;
/// How far the bottom corner leads in a turn by key, and in a riffle.
const LEAN: [f32; 2] = [0.22, 0.02];

pub struct Turning {
    /// The spread that the leaves have landed on.
    pub rest: SpreadOffset,
    pub target: SpreadOffset,
    /// The way that the leaves in the air set out. They may be falling back.
    pub way: Way,
    /// First to last.
    air: ArrayVec<Flying, MAX_AIRBORNE>,
    since_launch: f32,
}

#[derive(Clone, Copy)]
struct Flying {
    /// The spread that lies open once it has landed.
    to: SpreadOffset,
    progress: Track,
    velocity: f32,
    stiffness: Stiffness,
    tilt: Tilt,
}

#[derive(Clone, Copy)]
enum Tilt {
    /// The pointer sets the pose, and the spring leaves it alone.
    Held(Pose),
    /// The lean dies away from this progress on, before the leaf is upright.
    Free { lean: f32, from: f32 },
}

/// A leaf as it is to be drawn.
#[derive(Clone, Copy)]
pub struct Aloft {
    pub from: SpreadOffset,
    pub to: SpreadOffset,
    pub progress: f32,
    pub airborne: Airborne,
}

impl Default for Turning {
    fn default() -> Self {
        Self {
            rest: SpreadOffset(0),
            target: SpreadOffset(0),
            way: Way::Forward,
            air: ArrayVec::new(),
            since_launch: 0.0,
        }
    }
}

impl Turning {
    /// The spread that would lie open if every leaf in the air landed.
    pub fn frontier(&self) -> SpreadOffset {
        self.air.last().map_or(self.rest, |leaf| leaf.to)
    }

    pub fn is_calm(&self) -> bool {
        self.air.is_empty()
    }

    pub fn is_settled(&self) -> bool {
        self.is_calm() && self.rest == self.target
    }

    /// Whether a step would change anything.
    pub fn moves(&self) -> bool {
        self.air.iter().any(|leaf| matches!(leaf.tilt, Tilt::Free { .. }))
    }

    /// The spreads on the way to the target. A far jump takes long strides first and single leaves last.
    pub fn stops(&self) -> impl Iterator<Item = SpreadOffset> + use<> {
        let target = self.target;
        let next = move |at: &SpreadOffset| match target - *at {
            0 => None,
            left @ -8..=8 => Some(*at + left.signum()),
            left => Some(target + -left / 3),
        };
        std::iter::successors(next(&self.frontier()), next)
    }

    /// Of each leaf in the air.
    pub fn progress(&self) -> impl Iterator<Item = f32> {
        self.air.iter().map(|leaf| leaf.progress.now())
    }

    /// Every spread that shows now.
    pub fn showing(&self) -> impl Iterator<Item = SpreadOffset> {
        std::iter::once(self.rest).chain(self.air.iter().map(|leaf| leaf.to))
    }

    /// Whether a leaf could set out for `to`. Leaves that share the air all go one way.
    pub fn has_room_for(&self, to: SpreadOffset) -> bool {
        let way = stride(self.way);
        let onward = (to - self.frontier()).signum() == way && (self.target - self.frontier()) * way >= 0;
        self.is_calm()
            || onward && !self.air.is_full() && self.air.iter().all(|leaf| matches!(leaf.tilt, Tilt::Free { .. }))
    }

    /// Sends the next leaf on its way, if it is time and its pages are ready.
    pub fn launch(&mut self, is_ready: impl Fn(SpreadOffset) -> bool) {
        if let Some(to) = self.stops().next()
            && self.has_room_for(to)
            && (self.is_calm() || self.since_launch >= SPACING_SECONDS)
            && is_ready(to)
        {
            let lean = LEAN[usize::from(to != self.target || !self.is_calm())];
            self.lift(to, Stiffness::Crisp, Tilt::Free { lean, from: 0.25 });
        }
    }

    /// Of a leaf that is taken in hand now.
    pub fn stiffness_in_hand(&self) -> Stiffness {
        if self.is_calm() { Stiffness::Limp } else { Stiffness::Crisp }
    }

    pub fn hold(&mut self, to: SpreadOffset) {
        self.lift(to, self.stiffness_in_hand(), Tilt::Held(Pose::default()));
    }

    pub fn move_held(&mut self, pose: Pose, progress: f32) {
        if let Some(leaf) = self.air.last_mut() {
            leaf.tilt = Tilt::Held(pose);
            leaf.progress = Track::at_rest(progress);
        }
    }

    pub fn let_go(&mut self, shape: &Leaf) {
        if let Some(leaf) = self.air.last_mut()
            && let Tilt::Held(pose) = leaf.tilt
        {
            leaf.tilt =
                Tilt::Free { lean: pose.tilt / shape.tilt(pose.lift, 1.0).max(1e-6), from: leaf.progress.now() };
        }
    }

    /// Gives the leaf that was just let go a velocity, in turns a second.
    pub fn throw(&mut self, velocity: f32) {
        if let Some(leaf) = self.air.last_mut() {
            leaf.velocity = velocity;
        }
    }

    pub fn step(&mut self) {
        self.since_launch += STEP_SECONDS;
        for leaf in self.air.iter_mut().filter(|leaf| matches!(leaf.tilt, Tilt::Free { .. })) {
            let goal = if (self.target - leaf.to) * stride(self.way) >= 0 { 1.0 + OVERSHOOT } else { -OVERSHOOT };
            let mut spring = Spring { position: leaf.progress.now(), velocity: leaf.velocity };
            spring.advance(goal, RATE, STEP_SECONDS);
            leaf.progress.step_to(spring.position.clamp(0.0, 1.0));
            leaf.velocity = if (0.0..=1.0).contains(&spring.position) { spring.velocity } else { 0.0 };
        }
        let target = self.target;
        let way = stride(self.way);
        let is_down = |leaf: &Flying, end: f32| {
            matches!(leaf.tilt, Tilt::Free { .. })
                && leaf.progress.rests_at(end)
                && ((target - leaf.to) * way >= 0) == (end == 1.0)
        };
        while self.air.first().is_some_and(|leaf| is_down(leaf, 1.0)) {
            self.rest = self.air.remove(0).to;
        }
        while self.air.last().is_some_and(|leaf| is_down(leaf, 0.0)) {
            self.air.pop();
        }
    }

    /// Where the book lies open, in spreads, with a leaf in the air counting in part.
    pub fn position(&self, between: Between) -> f32 {
        let strides =
            self.showing().zip(&self.air).map(|(from, leaf)| (leaf.to - from) as f32 * leaf.progress.at(between));
        self.rest.0 as f32 + strides.sum::<f32>()
    }

    /// Each leaf is held back as far as it must be to stay clear of the one before.
    pub fn aloft(
        &self,
        shape: impl Fn(Stiffness) -> Leaf,
        heading: Heading,
        between: Between,
    ) -> ArrayVec<Aloft, MAX_AIRBORNE> {
        let mut room = f32::MAX;
        let pose = |(from, leaf): (SpreadOffset, &Flying)| {
            let shape = shape(leaf.stiffness);
            let progress = leaf.progress.at(between);
            let lift = if let Tilt::Held(pose) = leaf.tilt { pose.lift } else { shape.lift(progress) }.min(room);
            let tilt = match leaf.tilt {
                Tilt::Held(pose) => pose.tilt,
                Tilt::Free { lean, from } => {
                    shape.tilt(lift, lean) * (1.0 - smoothstep((progress - from) / (0.5 * (1.0 - from)).max(1e-3)))
                }
            };
            let pose = Pose { lift, tilt: tilt.clamp(-1.0, 1.0) };
            room = shape.room_behind(pose);
            Aloft {
                from,
                to: leaf.to,
                progress: shape.progress(lift),
                airborne: Airborne { pose, heading, stiffness: leaf.stiffness },
            }
        };
        self.showing().zip(&self.air).map(pose).collect()
    }

    fn lift(&mut self, to: SpreadOffset, stiffness: Stiffness, tilt: Tilt) {
        self.way = if to > self.frontier() { Way::Forward } else { Way::Back };
        self.since_launch = 0.0;
        self.air.push(Flying { to, progress: Track::default(), velocity: 0.0, stiffness, tilt });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs until nothing is left to do. Gives the seconds that it took and the most leaves that were in the air.
    fn settle(turning: &mut Turning) -> (f32, usize) {
        let mut seconds = 0.0;
        let mut most = 0;
        while !turning.is_settled() {
            turning.launch(|_| true);
            turning.step();
            seconds += STEP_SECONDS;
            most = most.max(turning.air.len());
            assert!(seconds < 5.0);
        }
        (seconds, most)
    }

    #[test]
    fn one_turn_takes_about_350_ms() {
        let (seconds, most) = settle(&mut Turning { target: SpreadOffset(1), ..Turning::default() });
        assert!((0.33..0.38).contains(&seconds) && most == 1, "{seconds}");
    }

    #[test]
    fn a_far_jump_riffles_with_eight_leaves_and_ends_within_about_a_second() {
        for target in [5000, -5000].map(SpreadOffset) {
            let (seconds, most) = settle(&mut Turning { target, ..Turning::default() });
            assert!(seconds < 1.2 && (7..=8).contains(&most), "{seconds} {most}");
        }
    }

    #[test]
    fn no_press_is_lost_however_often_the_reader_changes_way() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut turning = Turning::default();
        let mut sum = 0;
        for _ in 0..5000 {
            let press = if random.u8(..6) == 0 { random.i32(-1..=1) } else { 0 };
            turning.target = turning.target + press;
            sum += press;
            turning.launch(|_| true);
            turning.step();
        }
        settle(&mut turning);
        assert_eq!(turning.rest, SpreadOffset(sum));
    }
}
