//! Finds the pose that keeps a point of the fore-edge under the pointer.
//!
//! Two nested bracketed roots do it: lift matches x, and lean matches y or saturates. A two-dimensional Newton
//! solver sticks and jumps here, and so does this one without its limit on how fast the lean may change. Each root is
//! sought from where it was in the last frame.

use glam::{Vec2, Vec3};

use super::{Heading, Leaf, LeafMesh, Pose};
use crate::root::MovingRoot;

/// A leaf that is held by its fore-edge.
#[derive(Clone, Copy, Debug)]
pub struct Pinch {
    leaf: Leaf,
    heading: Heading,
    down: f32,
    lean: f32,
    /// The lean that the pointer asks for, which `lean` follows.
    wanted: MovingRoot,
    lift: MovingRoot,
}

impl Pinch {
    /// Takes hold of a leaf at `down` from its head, from 0 to 1.
    pub fn new(leaf: Leaf, heading: Heading, down: f32) -> Self {
        Self {
            leaf,
            heading,
            down: down.clamp(0.0, 1.0),
            lean: 0.0,
            wanted: MovingRoot::new(0.0),
            lift: MovingRoot::new(0.0),
        }
    }

    /// The pose in which the held point is seen at `target`, `seconds` after the last one.
    /// `view` maps a point of the leaf to where it is seen, in page widths with y up.
    pub fn follow(&mut self, target: Vec2, seconds: f32, view: impl Fn(Vec3) -> Vec2) -> Pose {
        let mut mesh = LeafMesh::default();
        let mut wanted = self.wanted;
        wanted.follow(-1.0, 1.0, 5e-5, |lean| self.level_with(target.x, lean, &view, &mut mesh) - target.y);
        self.wanted = wanted;
        let reach = 3.0 * seconds / self.lift.at.clamp(1e-6, 1.0);
        self.lean = wanted.at.clamp(self.lean - reach, self.lean + reach);
        if self.lean != wanted.at {
            self.level_with(target.x, self.lean, &view, &mut mesh);
        }
        self.pose(self.lift.at, self.lean)
    }

    /// Finds the lift at which the held point is seen at `x`, and gives the y at which it is then seen.
    fn level_with(&mut self, x: f32, lean: f32, view: impl Fn(Vec3) -> Vec2, mesh: &mut LeafMesh) -> f32 {
        let forward = if self.heading == Heading::Left { -1.0 } else { 1.0 };
        let mut seen = Vec2::ZERO;
        let mut lift = self.lift;
        lift.follow(0.0, self.leaf.landed(), 1e-5, |lift| {
            self.leaf.bend(self.pose(lift, lean), self.heading, mesh);
            seen = view(mesh.fore_edge(self.down));
            (seen.x - x) * forward
        });
        self.lift = lift;
        seen.y
    }

    /// Tilt is held low enough that the held point has left the stack, and dies as the leaf lands.
    fn pose(&self, lift: f32, lean: f32) -> Pose {
        let from_near_edge = self.leaf.height * if lean < 0.0 { self.down } else { 1.0 - self.down };
        let most = (0.35 * lift.min(1.0) / from_near_edge.max(1e-4)).min(0.7);
        Pose { lift, tilt: lean * most * self.leaf.tilt_left(lift) }
    }
}
