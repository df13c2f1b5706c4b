//! What the lamp's light passes through, and the shadows that it casts. `prelude.glsl` has the lamp itself.

use glam::{Vec2, Vec3, Vec4, vec3};

use super::material;

/// The way that a shadow moves for each unit between a thing and what it falls on.
pub const SHADOW_DRIFT: Vec2 = Vec2::new(0.36, -0.45);

/// The front of a row of shelves, as `opening.glsl` wants it.
#[derive(Clone, Copy)]
pub struct Opening {
    /// The middle of a bay, the step to the next, and half its width.
    pub bays: Vec3,
    /// Its bottom, its top, and its z.
    pub opening: Vec3,
}

impl Opening {
    /// It lies far behind everything.
    pub const NONE: Self = Self { bays: Vec3::ONE, opening: vec3(0.0, 1.0, -1e6) };
}

material! {
    /// What one box takes from the light on one rectangle.
    pub struct Shadow from "opening.glsl", "shadow.fx" {
        parameters { bays: Vec3, opening: Vec3, }
        instance {
            /// The rectangle, which faces the side from which `along` runs right and `up` runs up.
            corner: Vec3,
            along: Vec3,
            up: Vec3,
            /// The box's left, bottom, right and top, and then its back and front.
            sides: Vec4,
            depths: Vec2,
            /// How far beside the box it still hides any of the room.
            reach: f32,
            strength: f32,
        }
    }
}

impl Shadow {
    pub fn bounds(&self) -> [Vec3; 2] {
        let opposite = self.corner + self.along + self.up;
        [self.corner.min(opposite), self.corner.max(opposite)]
    }
}
