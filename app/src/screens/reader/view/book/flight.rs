//! The one move that takes a book from the mouth of its shelf to lying open: it turns, comes forward and opens.

use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec3};
use octavo_geometry::{Bindery, Book as Shape, Detail, Lens, smoothstep};

use super::framing::Framing;
use crate::jackets::{Look, Placing};
use crate::motion::{Between, STEP_SECONDS, Track};

const SECONDS: f32 = 0.68;
/// The cover starts to open at this share of the move, and the book has arrived at that one.
pub const OPENS_AT: f32 = 0.36;
const ARRIVES_AT: f32 = 0.7;

#[derive(Clone, Copy, Default)]
pub struct Flight {
    share: Track,
    velocity: f32,
}

/// The book as it is at one moment of its flight.
pub struct BookPose {
    pub bindery: Bindery,
    pub shape: Shape,
    pub turn: Quat,
    pub origin: Vec3,
    pub page_width: f32,
    pub lens: Lens,
}

impl Flight {
    pub fn at_rest(share: f32) -> Self {
        Self { share: Track::at_rest(share), velocity: 0.0 }
    }

    /// Runs at an even pace, but takes a moment to turn round.
    pub fn step(&mut self, goal: f32) {
        let now = self.share.now();
        let pace = (goal - self.share.now()).signum() / SECONDS;
        self.velocity = if self.velocity == 0.0 { pace } else { self.velocity + (pace - self.velocity) * 0.25 };
        let next = (now + self.velocity * STEP_SECONDS).clamp(0.0, 1.0);
        let arrives = (goal - now) * (goal - next) <= 0.0;
        self.share.step_to(if arrives { goal } else { next });
        self.velocity *= f32::from(!arrives);
    }

    pub fn now(self) -> f32 {
        self.share.now()
    }

    pub fn at(self, between: Between) -> f32 {
        self.share.at(between)
    }

    pub fn rests_at(self, share: f32) -> bool {
        self.share.rests_at(share)
    }
}

impl BookPose {
    /// `read` is the share of the leaves that lie on the side that has been read.
    pub fn new(share: f32, look: &Look, framing: &Framing, from: Option<Placing>, read: f32) -> Self {
        let travel = smoothstep(share / ARRIVES_AT);
        let open = smoothstep((share - OPENS_AT) / (1.0 - OPENS_AT));
        let mix = |a: f32, b: f32, t: f32| a * (1.0 - t) + b * t;
        let page = framing.page_size();
        let shut = look.shape;
        let lens = framing.lens();
        let shape = Shape {
            height: mix(shut.height, page.y / page.x + framing.headroom(), open),
            gutter: mix(shut.gutter, framing.gutter, open),
            page: read.clamp(0.0, 1.0) * shut.pages as f32,
            open,
            ..shut
        };
        let in_hand = mix((0.8 * page.y / shut.height).min(page.x), page.x, open);
        let from = from.unwrap_or(Placing { turn: Quat::IDENTITY, middle: Vec3::ZERO, page_width: in_hand, lens });
        let page_width = mix(from.page_width, in_hand, travel);
        // A hand tips it to show its head, and turns it a little too far, so that its fore-edge shows as it opens.
        let swing = |from: f32, to: f32| (PI * ((share - from) / (to - from)).clamp(0.0, 1.0)).sin().powi(2);
        let nod = Quat::from_rotation_x(0.42 * swing(0.0, 0.95))
            * Quat::from_rotation_y(-0.5 * shut.bound.sign() * swing(0.2, 0.95));
        let turn =
            if share < 1.0 { nod * from.turn.slerp(Quat::IDENTITY, smoothstep(share / 0.5)) } else { Quat::IDENTITY };
        let middle = from.middle * (1.0 - travel) + (framing.origin() * open).extend(0.0);
        let lens = Lens { eye: from.lens.eye * (1.0 - travel) + lens.eye * travel, ..lens };
        let bindery = Bindery::new(look.style, Detail::Fine);
        let bindery = if framing.is_folded_back { bindery.folded_back() } else { bindery };
        let origin = middle - turn * look.middle * (1.0 - open) * page_width;
        Self { bindery, shape, turn, origin, page_width, lens }
    }

    /// How far all its leaves fan out when it lies open, in logical pixels.
    pub fn fan(&self) -> f32 {
        Bindery::fan(&self.shape) * self.page_width
    }

    /// From page widths to the window's own frame.
    pub fn transform(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(Vec3::splat(self.page_width), self.turn, self.origin)
    }
}
