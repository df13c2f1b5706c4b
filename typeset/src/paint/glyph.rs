//! Glyph bitmaps at thirds of a pixel: fontdue draws the built-in faces, and swash all others.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};

use swash::scale::image::Content;
use swash::scale::{Render, ScaleContext, Source, StrikeWith};
use swash::zeno::{Angle, Transform, Vector};

use crate::cache::{Cache, lock};
use crate::fonts::{Face, FaceId, LARGEST_GLYPH_BITMAP};
use crate::print::{Embolden, GlyphRun, PlacedGlyph};

const GLYPH_BYTES: usize = 8 << 20;
/// fontdue's sub-pixel output is three times as wide, which gives three places within a pixel.
const PHASES: usize = 3;
/// Sizes are rounded to this many steps a pixel.
const SIZE_STEPS: f32 = 16.0;
/// An outline that reaches further than this many ems from its origin is damaged, and is not drawn.
const FARTHEST_REACH: f32 = 12.0;
/// Nor is one that reaches further than this many pixels.
const FARTHEST_PIXEL: f32 = 4096.0;
/// Above this many pixels to the em, fontdue's flattened curves would show.
const LARGEST_FONTDUE: f32 = 100.0;

pub(crate) struct GlyphCache {
    bitmaps: Cache<Key, Arc<Bitmap>>,
    swash: Mutex<ScaleContext>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    face: FaceId,
    glyph: u16,
    size: u32,
    phase: usize,
    embolden: Embolden,
    slant: bool,
    sideways: bool,
}

pub(super) struct Bitmap {
    /// From the glyph's origin to the top left pixel.
    offset: [i32; 2],
    pub width: usize,
    pub pixels: Pixels,
}

pub(super) enum Pixels {
    Coverage(Vec<u8>),
    /// Four bytes a pixel.
    Color(Vec<u8>),
}

impl GlyphCache {
    pub fn new() -> Self {
        Self { bitmaps: Cache::new(GLYPH_BYTES), swash: Mutex::default() }
    }

    /// The glyph's bitmap, and the pixel where its top left corner goes.
    pub(super) fn get(&self, run: &GlyphRun, glyph: &PlacedGlyph) -> (Arc<Bitmap>, [i32; 2]) {
        let sideways = run.is_sideways();
        let [along, across] = if sideways { [glyph.y, glyph.x] } else { [glyph.x, glyph.y] };
        let thirds = (along * PHASES as f32).round() as i32;
        let along = thirds.div_euclid(PHASES as i32);
        let phase = thirds.rem_euclid(PHASES as i32) as usize;
        let size = (run.size * SIZE_STEPS).round() as u32;
        let embolden = run.embolden;
        let slant = run.slant;
        let key = Key { face: run.face.id, glyph: glyph.id, size, phase, embolden, slant, sideways };
        let bitmap = self.bitmaps.get_or_make(&key, || {
            // A book's own font may be damaged in ways that its parser does not expect.
            let drawn = catch_unwind(AssertUnwindSafe(|| self.draw(&run.face, &key))).ok().flatten();
            let bitmap = drawn.unwrap_or(Bitmap { offset: [0; 2], width: 1, pixels: Pixels::Coverage(Vec::new()) });
            let (Pixels::Coverage(bytes) | Pixels::Color(bytes)) = &bitmap.pixels;
            let bytes = bytes.len();
            (Arc::new(bitmap), bytes)
        });
        let [x, y] = if sideways { [across.round() as i32, along] } else { [along, across.round() as i32] };
        let corner = [x + bitmap.offset[0], y + bitmap.offset[1]];
        (bitmap, corner)
    }

    fn draw(&self, face: &Face, key: &Key) -> Option<Bitmap> {
        let size = key.size as f32 / SIZE_STEPS;
        match (!key.sideways && key.embolden == Embolden::No && size <= LARGEST_FONTDUE)
            .then(|| face.fontdue())
            .flatten()
        {
            Some(font) => draw_with_fontdue(font, key, size),
            None => face.with_swash(|font| self.draw_with_swash(font, face.variation, key, size))?,
        }
    }

    fn draw_with_swash(&self, font: swash::FontRef, weight: Option<f32>, key: &Key, size: f32) -> Option<Bitmap> {
        let mut context = lock(&self.swash);
        let mut scaler = context
            .builder_with_id(font, [key.face.0.into(), 0])
            .size(size)
            .normalized_coords([0_i16; 0])
            .variations(weight.map(|weight| ("wght", weight)))
            .build();
        let outline = scaler.scale_color_outline(key.glyph).or_else(|| scaler.scale_outline(key.glyph));
        let bounds = outline.map(|outline| outline.bounds()).unwrap_or_default();
        let strike = font.color_strikes().find_by_nearest_ppem(size as u16, key.glyph);
        if strike
            .is_some_and(|strike| LARGEST_GLYPH_BITMAP as f32 * size > 2.0 * FARTHEST_PIXEL * f32::from(strike.ppem()))
        {
            return None;
        }
        if [bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y]
            .iter()
            .any(|reach| reach.abs() > (FARTHEST_REACH * size).min(FARTHEST_PIXEL))
        {
            return None;
        }
        let shift = key.phase as f32 / PHASES as f32;
        let degrees = Angle::from_degrees;
        let skew = key.slant.then(|| Transform::skew(degrees(12.0), Angle::ZERO));
        let turned = key.sideways.then(|| skew.unwrap_or(Transform::IDENTITY).then_rotate(degrees(-90.0)));
        let image = Render::new(&[Source::ColorOutline(0), Source::ColorBitmap(StrikeWith::BestFit), Source::Outline])
            .offset(if key.sideways { Vector::new(0.0, -shift) } else { Vector::new(shift, 0.0) })
            .embolden(match key.embolden {
                Embolden::No => 0.0,
                Embolden::ToMedium => size / 200.0,
                Embolden::ToBold => size / 48.0,
            })
            .transform(turned.or(skew))
            .render(&mut scaler, key.glyph)?;
        let pixels =
            if image.content == Content::Mask { Pixels::Coverage(image.data) } else { Pixels::Color(image.data) };
        Some(Bitmap {
            offset: [image.placement.left, -image.placement.top],
            width: image.placement.width.max(1) as usize,
            pixels,
        })
    }
}

/// Each pixel is the mean of the three sub-pixels that fall in it once the glyph is shifted by its phase.
fn draw_with_fontdue(font: &fontdue::Font, key: &Key, size: f32) -> Option<Bitmap> {
    let (metrics, wide) = (key.glyph < font.glyph_count()).then(|| font.rasterize_indexed_subpixel(key.glyph, size))?;
    let width = metrics.width + 1;
    let mut coverage = Vec::with_capacity(width * metrics.height);
    for row in wide.chunks_exact((metrics.width * PHASES).max(1)) {
        coverage.extend((0..width).map(|x| {
            let under = (x * PHASES).saturating_sub(key.phase)..((x + 1) * PHASES - key.phase).min(row.len());
            (row[under].iter().map(|part| usize::from(*part)).sum::<usize>() / PHASES) as u8
        }));
    }
    Some(Bitmap {
        offset: [metrics.xmin, -metrics.ymin - metrics.height as i32],
        width,
        pixels: Pixels::Coverage(coverage),
    })
}
