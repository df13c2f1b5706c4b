//! The colours of woods, and endpapers.

use glam::{UVec2, Vec2, Vec3, uvec2, vec2, vec3};
use image::{Rgba, RgbaImage};
use octavo_geometry::Style;

use super::look::Look;
use crate::render::colour;
use crate::settings::Wood;

const CREAM: Vec3 = vec3(0.9, 0.84, 0.71);

pub fn wood(kind: Wood) -> Vec3 {
    colour(match kind {
        Wood::Walnut => [116, 76, 46],
        Wood::Oak => [150, 114, 72],
        Wood::Mahogany => [108, 52, 34],
        Wood::Ebony => [56, 46, 40],
    })
}

/// A square sample, for choosing by. The effects make the wood of the furniture itself.
pub fn veneer(kind: Wood, side: u32) -> RgbaImage {
    RgbaImage::from_fn(side, side, |x, y| {
        let at = vec2(x as f32, y as f32) / side as f32;
        let ring = (7.0 * at.y + 1.6 * noise(at, uvec2(2, 3))).fract();
        pixel(wood(kind) * (1.04 - 0.2 * ring * ring + 0.14 * noise(at, uvec2(3, 30))))
    })
}

/// Leather has marbling, and cloth a tinted paper. Any other cover is bare card inside.
pub fn endpaper(look: &Look) -> RgbaImage {
    match look.style {
        Style::Leather => marbled(look),
        Style::Cloth => RgbaImage::from_pixel(1, 1, pixel(vec3(0.8, 0.7, 0.52).lerp(colour(look.cloth), 0.12))),
        _ => RgbaImage::from_pixel(1, 1, pixel(vec3(0.8, 0.77, 0.71))),
    }
}

/// A combed pattern, in pale shades of the book's own colour.
fn marbled(look: &Look) -> RgbaImage {
    let dye = colour(look.cloth);
    let inks = [0.5, 0.62, 0.56, 0.74, 0.46, 0.66].map(|paleness| dye.lerp(CREAM * 0.9, paleness));
    RgbaImage::from_fn(420, 540, |x, y| {
        let at = vec2(x as f32 / 420.0, y as f32 / 540.0) + look.chance(4);
        let comb = ((at.x + 0.012 * (at.y * 19.0).sin()) * 52.0).sin().abs().sqrt();
        let band = (at.y - 0.03 * comb + 0.1 * noise(at, uvec2(3, 3)) + 1.0) * 96.0;
        let ink = |band: f32| inks[(hash(uvec2(band as u32, 0)) * inks.len() as f32) as usize % inks.len()];
        pixel(ink(band).lerp(ink(band + 1.0), octavo_geometry::smoothstep(band.fract() * 1.5 - 0.5)))
    })
}

fn pixel(colour: Vec3) -> Rgba<u8> {
    Rgba((colour.extend(1.0) * 255.0).round().to_array().map(|channel| channel as u8))
}

/// Smooth noise from 0 to 1 that repeats over the unit square, in which it has `cells` bumps.
fn noise(at: Vec2, cells: UVec2) -> f32 {
    let at = at * cells.as_vec2() + 0.5;
    let cell = at.as_uvec2();
    let blend = (at - cell.as_vec2()).map(octavo_geometry::smoothstep);
    let corner = |x, y| hash((cell + uvec2(x, y)) % cells + cells * 31);
    let row = |y| corner(0, y) + (corner(1, y) - corner(0, y)) * blend.x;
    row(0) + (row(1) - row(0)) * blend.y
}

/// From 0 to 1.
fn hash(at: UVec2) -> f32 {
    fastrand::Rng::with_seed(u64::from(at.x) << 32 | u64::from(at.y)).f32()
}
