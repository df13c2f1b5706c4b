//! Items that are clipped, faded, warped or repeated together.

use image::RgbaImage;
use resvg::tiny_skia::{FillRule, FilterQuality, Mask, PathBuilder, PixmapMut, PixmapPaint, PixmapRef, Transform};

use super::{Canvas, coverage, snapped};
use crate::print::{DisplayList, Group, Item, mapped};
use crate::setup::Rect;

/// A faded, rounded or warped group is painted on a canvas of its own, of at most this many pixels.
const MOST_PIXELS: f32 = 8e6;
/// Groups within more of those than this are painted plainly.
const DEEPEST: usize = 6;
/// A warped group is painted this much larger, so that its text survives being resampled.
const OVERSAMPLING: f32 = 1.5;
/// What placing a tile counts for, in pixels painted.
const TILE_COST: u64 = 16;
/// Clearing a pixel of a mask is about this many times quicker than painting one.
const MASK_SPEED: u64 = 256;
/// How much a page that keeps its colours is darkened on dark paper, out of 255.
const NIGHT_SHADE: u8 = 45;
/// The opacity of a picture behind text on dark paper, so that the page stays dark.
const NIGHT_GROUND: f32 = 0.22;

impl Canvas<'_> {
    pub(super) fn group(&mut self, group: &Group) {
        let palette = self.palette;
        let clip = self.clip;
        self.palette = palette.filter(|_| !group.keeps_colors);
        let is_dimmed = group.is_ground && self.palette.is_some_and(|palette| palette.is_dark());
        let opacity = group.opacity * if is_dimmed { NIGHT_GROUND } else { 1.0 };
        if (opacity < 1.0 || group.warp.is_some() || group.radius > 0.0) && self.depth < DEEPEST {
            self.paint_apart(group, opacity);
            if let Some(extent) = group.extent() {
                self.grounds.add(extent);
            }
        } else if let Some(inner) = group.clip.map_or(clip, snapped).intersection(clip) {
            self.clip = inner;
            self.paint(&group.items);
            if group.keeps_colors && palette.is_some_and(|palette| palette.is_dark()) {
                self.fill(inner, [0; 3], NIGHT_SHADE, 0.0);
            }
        }
        self.palette = palette;
        self.clip = clip;
    }

    pub(super) fn tiles(&mut self, area: Rect, tile: &Item) {
        let (Some(shown), Some(first)) = (snapped(area).intersection(self.clip), tile.bounds()) else { return };
        let shifts = |start: f32, side: f32, from: f32, length: f32| {
            let side = side.max(1.0);
            let before = ((from - start) / side).floor();
            (0..(length / side) as u32 + 2).map(move |index| (before + index as f32) * side)
        };
        let count = (shown.width / first.width.max(1.0) + 2.0) * (shown.height / first.height.max(1.0) + 2.0);
        if !self.allowances.painted.take(count as u64 * TILE_COST) {
            return;
        }
        let clip = std::mem::replace(&mut self.clip, shown);
        self.grounds.add(shown);
        for y in shifts(first.y, first.height, shown.y, shown.height) {
            for x in shifts(first.x, first.width, shown.x, shown.width) {
                let mut moved = tile.clone();
                moved.transform(Transform::from_translate(x, y));
                match moved {
                    Item::Picture(placed) => self.picture(&placed),
                    other => self.paint(&[other]),
                }
            }
        }
        self.clip = clip;
    }

    fn paint_apart(&mut self, group: &Group, opacity: f32) -> Option<()> {
        let warp = group.warp.unwrap_or_default();
        let source = snapped(group.extent()?.intersection(mapped(self.clip, warp.invert()?))?);
        let sharpest =
            if group.warp.is_some() { OVERSAMPLING * warp.get_scale().0.max(warp.get_scale().1) } else { 1.0 };
        let scale = sharpest.min((MOST_PIXELS / (source.width * source.height)).sqrt());
        // A clear pixel all round lets the filter smooth the edges.
        let [width, height] = [source.width, source.height].map(|side| ((side * scale).round() as u32).min(8190) + 2);
        let mask_cost = u64::from(self.image.width()) * u64::from(self.image.height()) / MASK_SPEED;
        if !self.allowances.painted.take(u64::from(width) * u64::from(height) + mask_cost) {
            return None;
        }
        let mut print = DisplayList { items: group.items.clone(), slots: Vec::new() };
        let corner = [1.0 - source.x * scale, 1.0 - source.y * scale];
        print.magnify(scale, corner);
        let clip = Rect::new(1.0, 1.0, (width - 2) as f32, (height - 2) as f32);
        let mut apart = Canvas {
            image: RgbaImage::new(width, height),
            clip,
            depth: self.depth + 1,
            grounds: Default::default(),
            ..*self
        };
        apart.paint(&print.items);
        if let Some(clip) = group.clip.filter(|_| group.radius > 0.0) {
            let clip = mapped(clip, Transform::from_scale(scale, scale).post_translate(corner[0], corner[1]));
            for (x, y, pixel) in apart.image.enumerate_pixels_mut() {
                let share = coverage(clip, group.radius * scale, (x as i32, y as i32));
                pixel.0 = pixel.0.map(|channel| (f32::from(channel) * share) as u8);
            }
        }

        let back = Transform::from_translate(-1.0, -1.0).post_scale(1.0 / scale, 1.0 / scale);
        let back = back.post_translate(source.x, source.y).post_concat(warp);
        let paint = PixmapPaint { opacity, quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        let mask = self.clip_mask();
        let (own_width, own_height) = self.image.dimensions();
        let pixels = PixmapRef::from_bytes(&apart.image, width, height)?;
        let mut own = PixmapMut::from_bytes(&mut self.image, own_width, own_height)?;
        own.draw_pixmap(0, 0, pixels, &paint, back, mask.as_ref());
        Some(())
    }

    fn clip_mask(&self) -> Option<Mask> {
        let Rect { x, y, width, height } = self.clip;
        let mut mask = Mask::new(self.image.width(), self.image.height())?;
        let outline = PathBuilder::from_rect(resvg::tiny_skia::Rect::from_xywh(x, y, width, height)?);
        mask.fill_path(&outline, FillRule::Winding, false, Transform::identity());
        Some(mask)
    }
}
