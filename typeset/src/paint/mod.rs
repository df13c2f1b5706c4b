//! A page's items to pixels.

mod glyph;
mod palette;

use image::{Rgba, RgbaImage};

pub(crate) use glyph::GlyphCache;
use glyph::Pixels;
pub use palette::Palette;

use crate::fonts::Fonts;
use crate::page::{GlyphRun, Item};
use crate::setup::Rect;

pub(crate) struct Canvas<'a> {
    pub image: RgbaImage,
    fonts: &'a Fonts,
    palette: Palette,
    /// Coverage to opacity.
    weights: [u8; 256],
}

impl<'a> Canvas<'a> {
    pub fn new(width: u32, height: u32, fonts: &'a Fonts, palette: Palette) -> Self {
        let [red, green, blue] = palette.paper;
        let image = RgbaImage::from_pixel(width, height, Rgba([red, green, blue, 255]));
        Self { image, fonts, palette, weights: palette.coverage_curve() }
    }

    /// Paints backgrounds first, so that none covers the overhang of a glyph beside it.
    pub fn paint(
        &mut self,
        items: &[Item],
        decode: impl Fn(&crate::picture::Picture, [u32; 2]) -> Option<std::sync::Arc<RgbaImage>>,
    ) {
        for item in items {
            if let Item::Background { rect, color, radius } = item {
                self.fill(*rect, self.palette.translate(*color), color.0[3], *radius);
            }
        }
        for item in items {
            match item {
                Item::Glyphs(run) => self.glyphs(run),
                Item::Rule { rect, color } => self.fill(*rect, self.palette.translate(*color), color.0[3], 0.0),
                Item::Picture(placed) => {
                    let size = [placed.rect.width, placed.rect.height].map(|side| (side.round() as u32).max(1));
                    match decode(&placed.picture, size) {
                        Some(pixels) => self.picture(&pixels, placed.rect),
                        None => self.fill(placed.rect, self.palette.ink, 24, 0.0),
                    }
                }
                Item::Background { .. } => {}
            }
        }
    }

    fn glyphs(&mut self, run: &GlyphRun) {
        let ink = self.palette.text(run.color, run.backdrop);
        for glyph in &run.glyphs {
            let (bitmap, [left, top]) = self.fonts.glyphs.get(run, glyph);
            let position = |index: usize| (left + (index % bitmap.width) as i32, top + (index / bitmap.width) as i32);
            match &bitmap.pixels {
                Pixels::Coverage(coverage) => {
                    for (index, coverage) in coverage.iter().enumerate().filter(|(_, coverage)| **coverage > 0) {
                        self.blend(position(index), ink, self.weights[usize::from(*coverage)]);
                    }
                }
                Pixels::Color(colors) => {
                    for (index, [red, green, blue, alpha]) in colors.as_chunks().0.iter().enumerate() {
                        self.blend(position(index), [*red, *green, *blue], *alpha);
                    }
                }
            }
        }
    }

    fn picture(&mut self, pixels: &RgbaImage, rect: Rect) {
        let (left, top) = (rect.x.round() as i32, rect.y.round() as i32);
        let print = self.palette.picture_ink(pixels);
        for (x, y, pixel) in pixels.enumerate_pixels() {
            let (color, alpha) = print(pixel.0);
            self.blend((left + x as i32, top + y as i32), color, alpha);
        }
    }

    fn fill(&mut self, rect: Rect, color: [u8; 3], alpha: u8, radius: f32) {
        let radius = radius.min(rect.width.min(rect.height) / 2.0);
        let pixels = |from: f32, to: f32, size: u32| (from.round() as i32).max(0)..(to.round() as i32).min(size as i32);
        for y in pixels(rect.y, rect.bottom(), self.image.height()) {
            for x in pixels(rect.x, rect.right(), self.image.width()) {
                let beyond = |at: i32, from: f32, to: f32| {
                    (from + radius - at as f32 - 0.5).max(at as f32 + 0.5 - to + radius).max(0.0)
                };
                let (dx, dy) = (beyond(x, rect.x, rect.right()), beyond(y, rect.y, rect.bottom()));
                let coverage = if dx > 0.0 && dy > 0.0 { (radius + 0.5 - dx.hypot(dy)).clamp(0.0, 1.0) } else { 1.0 };
                self.blend((x, y), color, (f32::from(alpha) * coverage) as u8);
            }
        }
    }

    fn blend(&mut self, (x, y): (i32, i32), color: [u8; 3], alpha: u8) {
        let Some(pixel) = self.image.get_pixel_mut_checked(x as u32, y as u32) else { return };
        for (below, above) in pixel.0.iter_mut().zip(color) {
            *below =
                ((u32::from(above) * u32::from(alpha) + u32::from(*below) * u32::from(255 - alpha) + 127) / 255) as u8;
        }
    }
}
