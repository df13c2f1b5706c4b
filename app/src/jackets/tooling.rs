//! Rules, ornaments and letters, stamped on a cover. A picture's alpha is not opacity here: it is 0 where there is gilt.

use glam::{Vec2, Vec3, vec2};
use image::{GrayImage, Rgba, RgbaImage};

use crate::render::colour;

pub const GILT: Rgba<u8> = Rgba([244, 208, 128, 0]);
const DARK_INK: Rgba<u8> = Rgba([40, 30, 24, u8::MAX]);
const PALE_INK: Rgba<u8> = Rgba([244, 238, 224, u8::MAX]);

/// A picture that is being tooled. Places are in pixels.
pub struct Board {
    pub picture: RgbaImage,
    pub size: Vec2,
}

pub fn lightness(ground: [u8; 3]) -> f32 {
    colour(ground).dot(Vec3::new(0.3, 0.59, 0.11))
}

/// Only a cased book is gilded.
pub fn ink_on(ground: [u8; 3], is_cased: bool) -> Rgba<u8> {
    match lightness(ground) {
        0.41.. => DARK_INK,
        _ if is_cased => GILT,
        _ => PALE_INK,
    }
}

pub fn plain([red, green, blue]: [u8; 3]) -> Rgba<u8> {
    Rgba([red, green, blue, u8::MAX])
}

impl Board {
    pub fn new(width: u32, height: u32, ground: [u8; 3]) -> Self {
        let picture = RgbaImage::from_pixel(width.max(1), height.max(1), plain(ground));
        Self { size: vec2(picture.width() as f32, picture.height() as f32), picture }
    }

    /// A rectangle with smooth edges.
    pub fn bar(&mut self, middle: Vec2, size: Vec2, ink: Rgba<u8>) {
        let least = middle - size / 2.0;
        let most = middle + size / 2.0;
        for y in least.y as u32..=most.y as u32 {
            for x in least.x as u32..=most.x as u32 {
                let corner = vec2(x as f32, y as f32);
                self.blend(x, y, ink, ((corner + 1.0).min(most) - corner.max(least)).max(Vec2::ZERO).element_product());
            }
        }
    }

    /// A line all round. Both measures are shares of the height.
    pub fn frame(&mut self, inset: f32, weight: f32, ink: Rgba<u8>) {
        let size = self.size;
        let [inset, weight] = [inset * size.y, weight * size.y];
        let across = size - 2.0 * inset;
        for side in [inset, size.y - inset] {
            self.bar(vec2(size.x / 2.0, side), vec2(across.x + weight, weight), ink);
        }
        for side in [inset, size.x - inset] {
            self.bar(vec2(side, size.y / 2.0), vec2(weight, across.y), ink);
        }
    }

    /// Three lozenges in a row, `down` the board from 0 to 1.
    pub fn ornament(&mut self, down: f32, ink: Rgba<u8>) {
        for (x, reach) in [(0.5, 0.022), (0.41, 0.009), (0.59, 0.009)] {
            let reach = reach * self.size.y;
            let side = 2 * reach.ceil() as u32 + 2;
            let from_middle = |at: u32| (at as f32 + 0.5 - side as f32 / 2.0).abs();
            let covered = |x, y| [((reach - from_middle(x) - from_middle(y) + 0.5) * 255.0) as u8].into();
            self.stamp(&GrayImage::from_fn(side, side, covered), vec2(x, down), ink);
        }
    }

    /// `middle` is in shares of the board.
    pub fn stamp(&mut self, coverage: &GrayImage, middle: Vec2, ink: Rgba<u8>) {
        let half = vec2(coverage.width() as f32, coverage.height() as f32) / 2.0;
        let corner = (middle * self.size - half).round().as_ivec2();
        for (x, y, covered) in coverage.enumerate_pixels() {
            self.blend(
                x.wrapping_add_signed(corner.x),
                y.wrapping_add_signed(corner.y),
                ink,
                f32::from(covered[0]) / 255.0,
            );
        }
    }

    fn blend(&mut self, x: u32, y: u32, ink: Rgba<u8>, share: f32) {
        for (channel, ink) in
            self.picture.get_pixel_mut_checked(x, y).into_iter().flat_map(|pixel| &mut pixel.0).zip(ink.0)
        {
            *channel = (f32::from(*channel) + (f32::from(ink) - f32::from(*channel)) * share).round() as u8;
        }
    }
}
