//! One small texture that repeats both ways, and has the fine structure of every material.

use glam::{UVec2, Vec2, uvec2, vec2};
use image::{Rgba, RgbaImage};

const SIDE: u32 = 256;

/// Its channels are smooth noise with 64 bumps across, a weave, the grain of leather, and the fibre of paper. Each has
/// a mean of one half.
pub fn grain() -> RgbaImage {
    RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let at = vec2(x as f32 + 0.5, y as f32 + 0.5) / SIDE as f32;
        let noise = |across, down| noise(at, uvec2(across, down)) - 0.5;
        let weave = 0.5 * (noise(SIDE, 24) + noise(24, SIDE)) + 0.3 * noise(SIDE, SIDE);
        let leather = 0.55 * noise(128, 128) + 0.45 * noise(6, 4) + 0.25 * noise(24, 20);
        let fibre = 0.7 * noise(128, SIDE) + 0.4 * noise(48, 64);
        Rgba([noise(64, 64), weave, leather, fibre].map(|value| (128.0 + 255.0 * value) as u8))
    })
}

/// Smooth noise from 0 to 1 that repeats over the unit square, in which it has `cells` bumps.
pub fn noise(at: Vec2, cells: UVec2) -> f32 {
    let at = at * cells.as_vec2() + 0.5;
    let cell = at.as_uvec2();
    let blend = (at - cell.as_vec2()).map(octavo_geometry::smoothstep);
    let corner = |x, y| hash((cell + uvec2(x, y)) % cells + cells * 31);
    let row = |y| corner(0, y) + (corner(1, y) - corner(0, y)) * blend.x;
    row(0) + (row(1) - row(0)) * blend.y
}

/// From 0 to 1.
pub fn hash(at: UVec2) -> f32 {
    fastrand::Rng::with_seed(u64::from(at.x) << 32 | u64::from(at.y)).f32()
}
