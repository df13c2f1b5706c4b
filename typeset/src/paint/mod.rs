//! A page's items to pixels.

mod glyph;
mod group;
mod legible;
mod palette;
mod shade;

use image::{Rgba, RgbaImage};

pub(crate) use glyph::GlyphCache;
use glyph::Pixels;
use legible::Grounds;
pub use palette::Palette;

use crate::css::Color;
use crate::fonts::Fonts;
use crate::limits::{self, Allowance, Limit};
use crate::picture::{Pictures, View};
use crate::print::{GlyphRun, Item, PlacedPicture};
use crate::setup::Rect;

/// Of a picture with more pixels than this, only the part that shows is drawn.
const LARGE_PICTURE: f32 = 2e6;
/// A smaller page may take as much work as one of this many pixels.
const SMALLEST_PAGE: u64 = 500_000;
/// In pixels to the em.
const LARGE_TEXT: f32 = 48.0;
/// The opacity of the ground and the edge of the frame that stands for a picture that cannot be drawn.
const FRAME_GROUND: u8 = 24;
const FRAME_EDGE: u8 = 90;

pub(crate) struct Canvas<'a> {
    /// With colours weighted by opacity.
    pub image: RgbaImage,
    fonts: &'a Fonts,
    pictures: Option<&'a Pictures>,
    /// `None` while the publisher's colours are kept.
    palette: Option<Palette>,
    /// Coverage to opacity.
    weights: [u8; 256],
    /// In whole pixels, within the image.
    clip: Rect,
    /// How many canvases this one will be laid on to.
    depth: usize,
    allowances: &'a Allowances,
    grounds: Grounds,
}

/// The work that one page may take, in pixels.
pub(crate) struct Allowances {
    painted: Allowance,
    decoded: Allowance,
}

impl Allowances {
    pub fn for_page([width, height]: [u32; 2]) -> Self {
        let pixels = (u64::from(width) * u64::from(height)).max(SMALLEST_PAGE);
        Self { painted: Allowance::new(pixels * limits::OVERPAINTING), decoded: Allowance::new(limits::DECODED_PIXELS) }
    }

    pub fn exceeded(&self) -> impl Iterator<Item = Limit> {
        let all = [(&self.painted, Limit::Overpainting), (&self.decoded, Limit::DecodedPixels)];
        all.into_iter().filter(|(allowance, _)| allowance.has_refused()).map(|(_, limit)| limit)
    }
}

impl<'a> Canvas<'a> {
    pub fn new(
        [width, height]: [u32; 2],
        fonts: &'a Fonts,
        pictures: Option<&'a Pictures>,
        palette: Palette,
        allowances: &'a Allowances,
    ) -> Self {
        let [red, green, blue] = palette.paper;
        let image = RgbaImage::from_pixel(width, height, Rgba([red, green, blue, 255]));
        let clip = Rect::new(0.0, 0.0, width as f32, height as f32);
        Self {
            image,
            fonts,
            pictures,
            palette: Some(palette),
            weights: palette.coverage_curve(),
            clip,
            depth: 0,
            allowances,
            grounds: Grounds::default(),
        }
    }

    /// Paints backgrounds first, so that none covers the overhang of a glyph beside it.
    pub fn paint(&mut self, items: &[Item]) {
        let chosen = std::mem::take(&mut self.grounds.chosen);
        for item in items {
            if let Item::Background { rect, color, radius } = item {
                self.fill(*rect, self.translate(*color), color.0[3], *radius);
            }
        }
        for (index, item) in items.iter().enumerate() {
            match item {
                Item::Glyphs(run) => self.glyphs(run, &items[index..]),
                Item::Rule { rect, color } => {
                    // A hairline that was scaled down must not fall between two pixels.
                    let rect = Rect { width: rect.width.max(1.0), height: rect.height.max(1.0), ..*rect };
                    self.fill(rect, self.translate(*color), color.0[3], 0.0);
                }
                Item::Ring { rect, color, radius, width } => self.ring(*rect, *color, *radius, *width),
                Item::Picture(placed) => {
                    self.picture(placed);
                    self.grounds.add(placed.rect);
                }
                Item::Shadow { rect, cast, color, radius, blur, is_inset } => {
                    self.shadow([*rect, *cast], *color, *radius, *blur, *is_inset);
                }
                Item::Gradient { rect, gradient } => self.gradient(*rect, gradient),
                Item::Tiles { rect, tile } => self.tiles(*rect, tile),
                Item::Group(group) => self.group(group),
                Item::Background { .. } => {}
            }
        }
        self.grounds.chosen = chosen;
    }

    fn translate(&self, color: Color) -> [u8; 3] {
        self.palette.map_or(color.rgb(), |palette| palette.translate(color))
    }

    fn glyphs(&mut self, run: &GlyphRun, rest: &[Item]) {
        let (ink, opacity) = match self.palette {
            Some(palette) => (self.legible_ink(run, rest, palette), 255),
            None => (run.color.rgb(), run.color.0[3]),
        };
        if let Some(shadow) = run.shadow {
            self.text_shadow(run, shadow);
        }
        self.stamp(run, ink, opacity);
    }

    fn stamp(&mut self, run: &GlyphRun, ink: [u8; 3], opacity: u8) {
        let opacity = u16::from(opacity);
        let clip = self.clip;
        let reach = 4.0 * run.size;
        let near = Rect::new(clip.x - reach, clip.y - reach, clip.width + 2.0 * reach, clip.height + 2.0 * reach);
        for glyph in run.glyphs.iter().filter(|glyph| near.contains(glyph.x, glyph.y)) {
            // Text of an ordinary size is cheap, and is painted whatever else has been left out.
            if run.size > LARGE_TEXT && !self.allowances.painted.take((run.size * run.size) as u64) {
                continue;
            }
            let (bitmap, [left, top]) = self.fonts.glyphs.get(run, glyph);
            let position = |index: usize| (left + (index % bitmap.width) as i32, top + (index / bitmap.width) as i32);
            match &bitmap.pixels {
                Pixels::Coverage(coverage) => {
                    for (index, coverage) in coverage.iter().enumerate().filter(|(_, coverage)| **coverage > 0) {
                        let weight = u16::from(self.weights[usize::from(*coverage)]);
                        self.blend(position(index), ink, (weight * opacity / 255) as u8);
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

    fn picture(&mut self, placed: &PlacedPicture) {
        let whole = snapped(placed.rect);
        let whole = Rect { width: whole.width.max(1.0), height: whole.height.max(1.0), ..whole };
        let Some(shown) = whole.intersection(self.clip) else { return };
        let part = if whole.width * whole.height > LARGE_PICTURE { shown } else { whole };
        let view = View {
            whole: [whole.width as u32, whole.height as u32],
            corner: [(part.x - whole.x) as u32, (part.y - whole.y) as u32],
            size: [part.width as u32, part.height as u32],
        };
        if !self.allowances.painted.take((part.width * part.height) as u64) {
            return;
        }
        let decoded = &self.allowances.decoded;
        let Some(pixels) =
            self.pictures.and_then(|pictures| pictures.pixels(&placed.picture, view, self.fonts, decoded))
        else {
            self.fill(whole, self.translate(Color::BLACK), FRAME_GROUND, 0.0);
            return self.ring(whole, Color([0, 0, 0, FRAME_EDGE]), 0.0, 1.0);
        };
        let print = self.palette.map(|palette| palette.picture_ink(&pixels));
        for (x, y, &Rgba(pixel)) in pixels.enumerate_pixels() {
            let (color, alpha) = print.as_ref().map_or((Color(pixel).rgb(), pixel[3]), |print| print(pixel));
            self.blend((part.x as i32 + x as i32, part.y as i32 + y as i32), color, alpha);
        }
    }

    fn fill(&mut self, rect: Rect, color: [u8; 3], alpha: u8, radius: f32) {
        for at in self.pixels_of(rect, 1) {
            self.blend(at, color, (f32::from(alpha) * coverage(rect, radius, at)) as u8);
        }
    }

    fn ring(&mut self, outer: Rect, color: Color, radius: f32, width: f32) {
        let outer = snapped(outer);
        let ink = self.translate(color);
        let width = width.round().max(1.0);
        let radius = radius.min(outer.width.min(outer.height) / 2.0);
        let inner = Rect::new(outer.x + width, outer.y + width, outer.width - 2.0 * width, outer.height - 2.0 * width);
        for at @ (x, y) in self.pixels_of(outer, 1) {
            let hole = if inner.contains(x as f32, y as f32) { coverage(inner, radius - width, at) } else { 0.0 };
            self.blend(at, ink, (f32::from(color.0[3]) * (coverage(outer, radius, at) - hole)) as u8);
        }
    }

    /// None of them, if at `cost` each they are more than the page may still take.
    fn pixels_of(&self, rect: Rect, cost: u64) -> impl Iterator<Item = (i32, i32)> + use<> {
        let is_allowed = |rect: &Rect| self.allowances.painted.take((rect.width * rect.height) as u64 * cost);
        let rect = snapped(rect).intersection(self.clip).filter(is_allowed).unwrap_or_default();
        (rect.y as i32..rect.bottom() as i32)
            .flat_map(move |y| (rect.x as i32..rect.right() as i32).map(move |x| (x, y)))
    }

    fn blend(&mut self, (x, y): (i32, i32), [red, green, blue]: [u8; 3], alpha: u8) {
        let is_shown = self.clip.contains(x as f32, y as f32);
        let Some(pixel) = self.image.get_pixel_mut_checked(x as u32, y as u32).filter(|_| is_shown) else { return };
        for (below, above) in pixel.0.iter_mut().zip([red, green, blue, 255]) {
            *below =
                ((u32::from(above) * u32::from(alpha) + u32::from(*below) * u32::from(255 - alpha) + 127) / 255) as u8;
        }
    }
}

/// How much of a pixel within a rectangle is left once the corners are rounded.
fn coverage(rect: Rect, radius: f32, (x, y): (i32, i32)) -> f32 {
    let radius = radius.min(rect.width.min(rect.height) / 2.0);
    let beyond = |at: f32, from: f32, to: f32| (from + radius - at).max(at - to + radius);
    let dx = beyond(x as f32 + 0.5, rect.x, rect.right());
    let dy = beyond(y as f32 + 0.5, rect.y, rect.bottom());
    if radius > 0.0 && dx > 0.0 && dy > 0.0 { (radius + 0.5 - dx.hypot(dy)).clamp(0.0, 1.0) } else { 1.0 }
}

/// Moves each edge to the nearest edge of a pixel, so that rectangles that touch still do.
fn snapped(rect: Rect) -> Rect {
    let x = rect.x.round();
    let y = rect.y.round();
    Rect::new(x, y, rect.right().round() - x, rect.bottom().round() - y)
}
