//! The material of a bound book, for the shelf and the hand alike.

use glam::{Affine3A, Quat, UVec2, Vec2, Vec3, Vec4, vec2, vec3, vec4};
use octavo_geometry::{Lens, Style};

use super::paint::BLEED;
use super::{JacketSize, Look};
use crate::gl::Texture;
use crate::render::{Opening, colour, material};

/// The colour of cut edges.
const EDGES: Vec3 = vec3(0.9, 0.86, 0.76);
const NO_NEIGHBOUR: Vec4 = vec4(0.0, 0.0, 0.0, -1e6);

material! {
    pub struct Covering<'a> from "opening.glsl", "book.fx" {
        parameters {
            eye: Vec3,
            /// The lamp's pool is measured by this. It is in pixels, as all lengths are.
            half_window: f32,
            bays: Vec3,
            /// 1 if `cover_patch` is for any surface, and not the cover alone.
            all_printed: f32,
            opening: Vec3,
            /// The y on which the neighbours stand, their depth, and how much they shade.
            neighbours: Vec3,
            paper: Vec3,
            bands: Vec3,
            /// The size of one of the print's.
            texel: Vec2,
        }
        instance {
            /// Of its origin, and then the width of a page.
            place: Vec4,
            turn: Vec4,
            /// How much thicker and taller it is than its mesh.
            growth: Vec2,
            /// How many gatherings show on its edges, and where its grain starts.
            leaves: Vec2,
            cloth: Vec3,
            /// Each a corner and a size in the print, or nothing.
            spine_patch: Vec4,
            cover_patch: Vec4,
            /// Weave, leather grain, gloss, and 1 if it has bands.
            finish: Vec4,
            /// The left, right, top and front of what stands on either side.
            left: Vec4,
            right: Vec4,
        }
        textures { print: &'a Texture, grain: &'a Texture, }
    }
}

/// Where a shut book is, in the window's own frame.
#[derive(Clone, Copy)]
pub struct Placing {
    pub turn: Quat,
    /// Of the box round it.
    pub middle: Vec3,
    pub page_width: f32,
    pub lens: Lens,
}

/// Where a jacket is in its texture. The default is nowhere, and leaves a book in plain cloth.
#[derive(Clone, Copy, Default)]
pub struct Patch {
    spine: Vec4,
    cover: Vec4,
}

impl Placing {
    /// From page widths in the book's own frame.
    pub fn transform(&self, look: &Look) -> Affine3A {
        let origin = self.middle - self.turn * look.middle * self.page_width;
        Affine3A::from_scale_rotation_translation(Vec3::splat(self.page_width), self.turn, origin)
    }

    /// The corners of an upright box round the book.
    pub fn bounds(&self, look: &Look) -> [Vec3; 2] {
        let half = glam::Mat3::from_quat(self.turn).abs() * look.size * self.page_width / 2.0;
        [self.middle - half, self.middle + half]
    }
}

impl Patch {
    /// `spine` is how much of the spine's room the jacket uses.
    pub fn new(corner: UVec2, size: JacketSize, spine: u32, texture: UVec2) -> Self {
        let area = |left: u32, width: u32, height: u32| {
            let corner = corner + BLEED + UVec2::X * left;
            let area = glam::uvec4(corner.x, corner.y, width, height).as_vec4();
            area / texture.as_vec2().extend(texture.x as f32).extend(texture.y as f32)
        };
        Self {
            spine: area(0, spine, size.height),
            cover: area(size.spine + 2 * BLEED, size.cover, size.cover_height()),
        }
    }
}

impl<'a> Covering<'a> {
    /// A book with nothing round it. `pose` may turn it, and scale it evenly.
    pub fn new(look: &Look, pose: Affine3A, lens: Lens, print: &'a Texture, patch: Patch, grain: &'a Texture) -> Self {
        let page_width = pose.x_axis.length();
        let turn = Quat::from_mat3a(&(pose.matrix3 / page_width.max(1e-6)));
        let finish = match look.style {
            Style::Cloth => vec4(0.62, 0.0, 0.02, 0.0),
            Style::Leather => vec4(0.0, 0.62, 0.11, 1.0),
            Style::Pamphlet => vec4(0.0, 0.08, 0.015, 0.0),
            _ => vec4(0.0, 0.03, 0.1, 0.0),
        };
        // Gatherings that were finer than a pixel would only shimmer.
        let gatherings = if look.style == Style::Board { 0.0 } else { look.thickness() * page_width / 1.4 };
        Self {
            eye: lens.eye,
            half_window: lens.size.x / 2.0,
            bays: Opening::NONE.bays,
            all_printed: 0.0,
            opening: Opening::NONE.opening,
            neighbours: Vec3::ZERO,
            paper: EDGES,
            bands: Style::BANDS.into(),
            texel: print.size().as_vec2().recip(),
            place: Vec3::from(pose.translation).extend(page_width),
            turn: turn.into(),
            growth: Vec2::ZERO,
            leaves: vec2(gatherings, look.chance(9)),
            cloth: colour(look.cloth),
            spine_patch: patch.spine,
            cover_patch: patch.cover,
            finish,
            left: NO_NEIGHBOUR,
            right: NO_NEIGHBOUR,
            print,
            grain,
        }
    }

    /// For a piece that has a picture to itself.
    pub fn printed_with(self, print: &'a Texture) -> Self {
        let texel = print.size().as_vec2().recip();
        Self { print, texel, all_printed: 1.0, cover_patch: vec4(0.0, 0.0, 1.0, 1.0), ..self }
    }
}
