//! Procedural surfaces: wood, book cloth and marbled paper.

use glam::{IVec2, Vec2, Vec3, ivec2, vec2, vec3};
use image::{Rgba, RgbaImage};

use super::look::Look;
use crate::render::colour;
use crate::settings::Wood;

/// The grain runs along x, and the picture repeats both ways.
pub fn wood(kind: Wood) -> RgbaImage {
    let (early_wood, late_wood) = match kind {
        Wood::Walnut => (vec3(0.60, 0.39, 0.22), vec3(0.27, 0.145, 0.075)),
        Wood::Oak => (vec3(0.65, 0.5, 0.32), vec3(0.35, 0.245, 0.135)),
        Wood::Mahogany => (vec3(0.54, 0.25, 0.15), vec3(0.24, 0.085, 0.055)),
        Wood::Ebony => (vec3(0.29, 0.235, 0.2), vec3(0.1, 0.08, 0.07)),
    };
    RgbaImage::from_fn(1024, 256, |x, y| {
        let at = vec2(x as f32 / 1024.0, y as f32 / 256.0);
        let wander = 2.6 * noise(at, ivec2(2, 3)) + 0.7 * noise(at, ivec2(5, 9));
        let ring = (at.y * 17.0 + 2.0 * wander).fract();
        // Early wood darkens slowly into late wood, which ends sharply.
        let late = ring.powi(3) * (1.0 - ring).min(0.12) / 0.12;
        let streak = noise(at, ivec2(3, 22)) + 0.6 * noise(at, ivec2(9, 80));
        let pore = (noise(at, ivec2(70, 200)) - 0.62).max(0.0);
        let darkness = 0.34 * late + 0.36 * streak + 0.6 * pore;
        pixel(early_wood.lerp(late_wood, darkness.min(1.0)))
    })
}

pub fn cloth(width: u32, height: u32, dye: [u8; 3]) -> RgbaImage {
    RgbaImage::from_fn(width.max(1), height.max(1), |x, y| {
        let x = x as i32;
        let y = y as i32;
        let threads = hash(ivec2(x, y / 5)) + hash(ivec2(x / 5 + 999, y));
        pixel(colour(dye) * (0.94 + 0.06 * threads))
    })
}

/// A combed pattern, in the colours of the book's cloth.
pub fn marbled(look: &Look) -> RgbaImage {
    let dye = colour(look.cloth);
    let cream = vec3(0.9, 0.84, 0.7);
    let inks =
        [dye * 0.8, dye.lerp(cream, 0.35), dye, cream * 0.92, dye * 0.6, vec3(0.72, 0.56, 0.3), dye.lerp(cream, 0.15)];
    RgbaImage::from_fn(600, 760, |x, y| {
        let at = vec2(x as f32 / 600.0, y as f32 / 760.0) + look.chance(4);
        let comb = ((at.x + 0.012 * (at.y * 19.0).sin()) * 62.0).sin().abs().sqrt();
        let band = (at.y - 0.035 * comb + 0.1 * noise(at, ivec2(3, 3)) + 0.015 * noise(at, ivec2(9, 30)) + 1.0) * 130.0;
        let ink = |band: f32| inks[(hash(ivec2(band as i32, 0)) * inks.len() as f32) as usize % inks.len()];
        pixel(ink(band).lerp(ink(band + 1.0), octavo_geometry::smoothstep(band.fract() * 2.0 - 1.0)).lerp(dye, 0.25))
    })
}

fn pixel(colour: Vec3) -> Rgba<u8> {
    Rgba((colour.extend(1.0) * 255.0).round().to_array().map(|channel| channel as u8))
}

/// Smooth noise from 0 to 1 that repeats over the unit square, in which it has `cells` bumps.
fn noise(at: Vec2, cells: IVec2) -> f32 {
    let at = at * cells.as_vec2();
    let cell = at.floor().as_ivec2();
    let blend = at.fract_gl().map(octavo_geometry::smoothstep);
    let corner = |x, y| hash((cell + ivec2(x, y)).rem_euclid(cells) + cells * 31);
    let row = |y| corner(0, y) + (corner(1, y) - corner(0, y)) * blend.x;
    row(0) + (row(1) - row(0)) * blend.y
}

fn hash(at: IVec2) -> f32 {
    fastrand::Rng::with_seed(u64::from(at.x as u32) << 32 | u64::from(at.y as u32)).f32()
}
