//! Colours that change from pixel to pixel: gradients and shadows.

use super::{Canvas, coverage, snapped};
use crate::css::Color;
use crate::print::{GlyphRun, Gradient, GradientShape, PlacedGlyph};
use crate::setup::Rect;
use crate::style::Shadow;

/// The points that a gradient is sampled at in each pixel, so that a sharp stop makes a smooth edge.
const SAMPLES: [[f32; 2]; 3] = [[-0.33, 0.0], [0.0, 0.33], [0.33, -0.33]];
/// What a pixel of a gradient or a shadow counts for, beside one of a plain colour.
const COST: u64 = 4;

impl Canvas<'_> {
    pub(super) fn gradient(&mut self, rect: Rect, Gradient { shape, stops, repeats }: &Gradient) {
        let rect = snapped(rect);
        let themed = |&(place, color): &(f32, Color)| {
            let [red, green, blue] = self.translate(color);
            (place, Color([red, green, blue, color.0[3]]))
        };
        let stops: Vec<_> = stops.iter().map(themed).collect();
        let (Some(&(first, _)), Some(&(last, _))) = (stops.first(), stops.last()) else { return };
        for (x, y) in self.pixels_of(rect, COST) {
            let samples = SAMPLES.map(|[dx, dy]| {
                let at = share(*shape, rect, [x as f32 + 0.5 + dx - rect.x, y as f32 + 0.5 + dy - rect.y]);
                let at = if *repeats && last > first { first + (at - first).rem_euclid(last - first) } else { at };
                weighted_color_at(&stops, at)
            });
            let sum = |channel: usize| samples.iter().map(|sample| sample[channel]).sum::<f32>();
            let color = [0, 1, 2].map(|channel| (sum(channel) * 255.0 / sum(3).max(0.001)).round() as u8);
            self.blend((x, y), color, (sum(3) / samples.len() as f32).round() as u8);
        }
    }

    /// `rect` is the box, and `cast` the shape of its shadow before it is blurred.
    pub(super) fn shadow(&mut self, [rect, cast]: [Rect; 2], color: Color, radius: f32, blur: f32, is_inset: bool) {
        let ink = self.shadow_ink(color);
        for at @ (x, y) in self.pixels_of(if is_inset { rect } else { cast.grown(blur) }, COST) {
            let within = if rect.contains(x as f32 + 0.5, y as f32 + 0.5) { coverage(rect, radius, at) } else { 0.0 };
            let outside = distance(cast, radius, [x as f32 + 0.5, y as f32 + 0.5]);
            let edge = (0.5 - outside / (2.0 * blur).max(1.0)).clamp(0.0, 1.0);
            let shade = edge * edge * (3.0 - 2.0 * edge);
            let shade = if is_inset { (1.0 - shade) * within } else { shade * (1.0 - within) };
            self.blend(at, ink, (f32::from(color.0[3]) * shade) as u8);
        }
    }

    /// A blur is a ring of faint copies.
    pub(super) fn text_shadow(&mut self, run: &GlyphRun, shadow: Shadow) {
        const COPIES: u8 = 8;
        let color = shadow.paint.or(run.color);
        // The themes choose the text's colour, which a strong shadow could drown.
        let alpha = if self.palette.is_some() { color.0[3].min(110) } else { color.0[3] };
        let reach = (shadow.blur / 2.0).min(run.size / 6.0);
        let copies = if reach < 0.4 { 1 } else { COPIES };
        for copy in 0..copies {
            let (down, across) = (f32::from(copy) / f32::from(COPIES) * std::f32::consts::TAU).sin_cos();
            let [dx, dy] = [shadow.offset[0] + across * reach, shadow.offset[1] + down * reach];
            let glyphs = run.glyphs.iter().map(|glyph| PlacedGlyph { x: glyph.x + dx, y: glyph.y + dy, ..*glyph });
            let moved = GlyphRun { glyphs: glyphs.collect(), ..run.clone() };
            self.stamp(&moved, self.shadow_ink(color), alpha / copies.min(6));
        }
    }

    /// A shadow is never lighter than dark paper, or it would glow.
    fn shadow_ink(&self, color: Color) -> [u8; 3] {
        if self.palette.is_some_and(|palette| palette.is_dark()) { [0; 3] } else { self.translate(color) }
    }
}

/// How far through a gradient a point of its rectangle lies.
fn share(shape: GradientShape, Rect { width, height, .. }: Rect, [x, y]: [f32; 2]) -> f32 {
    match shape {
        GradientShape::Linear { direction: [dx, dy] } => {
            let length = ((width * dx).abs() + (height * dy).abs()).max(0.001);
            ((x - width / 2.0) * dx + (y - height / 2.0) * dy) / length + 0.5
        }
        GradientShape::Radial { centre, radii } => {
            ((x / width - centre[0]) / radii[0]).hypot((y / height - centre[1]) / radii[1])
        }
        GradientShape::Conic { centre, from } => {
            ((x - centre[0] * width).atan2(centre[1] * height - y) / std::f32::consts::TAU - from).rem_euclid(1.0)
        }
    }
}

/// From a point to the edge of a rounded rectangle, and negative within it.
fn distance(rect: Rect, radius: f32, [x, y]: [f32; 2]) -> f32 {
    let radius = radius.min(rect.width.min(rect.height) / 2.0);
    let dx = (rect.x - x).max(x - rect.right()) + radius;
    let dy = (rect.y - y).max(y - rect.bottom()) + radius;
    dx.max(0.0).hypot(dy.max(0.0)) + dx.max(dy).min(0.0) - radius
}

/// The colour between the two nearest stops, weighted by its opacity.
fn weighted_color_at(stops: &[(f32, Color)], at: f32) -> [f32; 4] {
    let weighted = |Color(color): Color| {
        std::array::from_fn(|i| f32::from(color[i]) * if i < 3 { f32::from(color[3]) / 255.0 } else { 1.0 })
    };
    let (before, after) = stops.split_at(stops.partition_point(|(place, _)| *place <= at));
    match (before.last(), after.first()) {
        (Some(&(start, from)), Some(&(end, to))) => {
            let share = (at - start) / (end - start);
            let from: [f32; 4] = weighted(from);
            let to = weighted(to);
            std::array::from_fn(|i| from[i] + (to[i] - from[i]) * share)
        }
        (from, to) => from.or(to).map_or([0.0; 4], |&(_, color)| weighted(color)),
    }
}
