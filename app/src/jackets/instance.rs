//! A bound book as `book.fx` wants it.

use glam::{Quat, UVec2, Vec3, Vec4, vec3, vec4};
use octavo_geometry::Lens;

use super::paint::BLEED;
use super::{JacketSize, Look};
use crate::render::{Instance, colour};

/// The colour of the page edges on the shelf.
pub const PAPER: Vec3 = vec3(0.96, 0.94, 0.88);

/// Where a shut book is, in the window's own frame.
#[derive(Clone, Copy)]
pub struct Placing {
    pub turn: Quat,
    /// Of the box round it.
    pub middle: Vec3,
    pub page_width: f32,
    pub lens: Lens,
}

/// Where a jacket is in its texture.
#[derive(Clone, Copy, Default)]
pub struct Patch {
    frame: Vec4,
    cover_start: f32,
}

impl Patch {
    /// `spine` is how much of the spine's room the jacket uses.
    pub fn new(corner: UVec2, size: JacketSize, spine: u32, texture: UVec2) -> Self {
        let corner = (corner + BLEED).as_vec2() / texture.as_vec2();
        let width = texture.x as f32;
        let frame = vec4(corner.x, corner.y, spine as f32 / width, size.cover as f32 / width);
        Self { frame, cover_start: (size.spine + 2 * BLEED) as f32 / width }
    }
}

/// `growth` is extra thickness, extra height and the row.
pub fn instance(
    look: &Look,
    turn: Quat,
    origin: Vec3,
    page_width: f32,
    growth: Vec3,
    patch: Option<Patch>,
) -> Instance {
    let Patch { frame, cover_start } = patch.unwrap_or_default();
    [
        origin.extend(page_width),
        turn.into(),
        growth.extend(cover_start),
        frame,
        colour(look.cloth).extend(f32::from(patch.is_some())),
    ]
}
