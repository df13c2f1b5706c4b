//! The camera, and the way back from a pointer to what it points at.

use glam::{Affine3A, Mat4, Vec2, Vec3, vec2, vec4};

use crate::gutter::SEGMENTS;
use crate::{Book, Error};

/// A perspective camera that shows the plane z = 0 one unit to a pixel, with the origin in the middle and y up.
/// Moving the eye sideways changes the parallax but not that plane, so uprights stay upright.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// Of the window.
    pub size: Vec2,
    /// In front of the plane, at a positive z.
    pub eye: Vec3,
}

/// A half-line from the eye.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Of any length.
    pub direction: Vec3,
}

/// A half of the open book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Side {
    Left,
    Right,
}

/// A point on a resting page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PagePoint {
    /// Which page.
    pub side: Side,
    /// From the top left of the flat page, each from 0 to 1.
    pub at: Vec2,
}

impl Lens {
    /// To clip space. Depth is 0 at the plane, -1 half-way to the eye, and nears 1 far behind.
    pub fn matrix(&self) -> Mat4 {
        let scale = 2.0 / self.size;
        let eye = self.eye;
        let shear = -eye.truncate() / eye.z * scale;
        Mat4::from_cols(
            vec4(scale.x, 0.0, 0.0, 0.0),
            vec4(0.0, scale.y, 0.0, 0.0),
            vec4(shear.x, shear.y, -1.0 / eye.z, -1.0 / eye.z),
            vec4(0.0, 0.0, 0.0, 1.0),
        )
    }

    /// Where a point is seen, in pixels from the window's top left.
    pub fn pixel(&self, point: Vec3) -> Vec2 {
        let on_plane = self.eye + (point - self.eye) * (self.eye.z / (self.eye.z - point.z));
        self.size / 2.0 + vec2(on_plane.x, -on_plane.y)
    }

    /// Everything that is seen at a pixel.
    pub fn ray(&self, pixel: Vec2) -> Ray {
        let on_plane = (pixel - self.size / 2.0) * vec2(1.0, -1.0);
        Ray { origin: self.eye, direction: on_plane.extend(0.0) - self.eye }
    }
}

impl Ray {
    /// This ray as an object that was placed by `pose` meets it.
    pub fn within(self, pose: Affine3A) -> Self {
        let inverse = pose.inverse();
        Self { origin: inverse.transform_point3(self.origin), direction: inverse.transform_vector3(self.direction) }
    }

    /// How far along itself it enters a box of `size` round the origin.
    pub(crate) fn enters_box(self, size: Vec3) -> Option<f32> {
        let [a, b] = [-0.5, 0.5].map(|side| (size * side - self.origin) / self.direction);
        let enters = a.min(b).max_element();
        let leaves = a.max(b).min_element();
        (0.0 <= enters && enters <= leaves).then_some(enters)
    }
}

impl Book {
    /// Where a ray from above, in the book's own frame, meets a page when the book lies flat.
    pub fn pick(&self, ray: Ray) -> Result<Option<PagePoint>, Error> {
        let gutter = self.check()?;
        let rise = gutter.rise();
        let fore_edge = 1.0 - gutter.inset();
        let on_side = |side: Side| {
            let sign = if side == Side::Right { 1.0 } else { -1.0 };
            let section = |point: Vec3| vec2(sign * point.x, point.z) / self.width;
            let origin = section(ray.origin) + vec2(0.0, rise);
            let direction = section(ray.direction);
            let nodes = gutter.profile(1.0, SEGMENTS).chain([(1.0, vec2(fore_edge, rise))]);
            let segments = nodes.scan((0.0, Vec2::ZERO), |last, node| Some((std::mem::replace(last, node), node)));
            segments.skip(1).find_map(|((s, from), (next_s, to))| {
                let facing = direction.perp_dot(to - from);
                let share = (from - origin).perp_dot(direction) / facing;
                let y = ray.origin.y + ray.direction.y * (from - origin).perp_dot(to - from) / facing;
                let at = vec2((1.0 - sign) / 2.0 + sign * (s + share * (next_s - s)), 0.5 - y / self.height);
                (facing > 0.0 && (0.0..=1.0).contains(&share) && (0.0..=1.0).contains(&at.y))
                    .then_some(PagePoint { side, at })
            })
        };
        Ok(on_side(Side::Right).or_else(|| on_side(Side::Left)))
    }
}
