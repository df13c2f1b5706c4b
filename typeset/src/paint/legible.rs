//! Keeps text readable over a picture or a gradient, by looking at the pixels that it is about to be printed on.

use super::{Canvas, Palette};
use crate::css::Color;
use crate::print::{GlyphRun, Item, PlacedGlyph};
use crate::setup::Rect;

/// The ratio that WCAG asks of ordinary text.
const LEAST_CONTRAST: f32 = 4.5;
/// This share of the ground at each end of its range of lightness is taken for specks.
const SPECKS: f32 = 0.04;
/// The opacity of the paper that is laid under text whose ground suits no ink.
const VEIL: u8 = 222;
/// The most pictures of a page that are watched, and the most choices that are made for it.
const MOST: usize = 128;

/// The pictures on a canvas, and how the text over them is printed.
#[derive(Default)]
pub(super) struct Grounds {
    areas: Vec<Rect>,
    /// Text of one colour over one picture is all treated alike, so that it does not change from word to word.
    /// These hold only for the list that is being painted, since another may have a ground of its own.
    pub chosen: Vec<(Rect, [Color; 2], Treatment)>,
}

#[derive(Clone, Copy)]
pub(super) enum Treatment {
    Ink([u8; 3]),
    Veil,
}

impl Grounds {
    pub fn add(&mut self, area: Rect) {
        if self.areas.len() < MOST {
            self.areas.push(area);
        }
    }

    /// The topmost.
    fn under(&self, run: &GlyphRun) -> Option<Rect> {
        let is_under = |area: &Rect| {
            run.glyphs.iter().any(|glyph| area.grown(-0.2 * run.size).intersection(body(run, glyph)).is_some())
        };
        self.areas.iter().copied().rfind(is_under)
    }
}

impl Canvas<'_> {
    /// The ink for a run on a themed page. `rest` is what is still to be painted, beginning with the run.
    pub(super) fn legible_ink(&mut self, run: &GlyphRun, rest: &[Item], palette: Palette) -> [u8; 3] {
        let themed = palette.text(run.color, run.backdrop);
        let Some(area) = self.grounds.under(run) else { return themed };
        let known = self.grounds.chosen.iter().find(|(own, color, _)| *own == area && *color == colors(run));
        let treatment = match known {
            Some((.., treatment)) => *treatment,
            None if self.grounds.chosen.len() >= MOST => return themed,
            None => {
                let runs = rest.iter().filter_map(|item| if let Item::Glyphs(run) = item { Some(run) } else { None });
                let alike: Vec<_> = runs
                    .filter(|other| colors(other) == colors(run) && self.grounds.under(other) == Some(area))
                    .collect();
                let [red, green, blue] = run.color.rgb();
                let treatment = self.treat(
                    &alike,
                    [
                        themed,
                        palette.text(Color([red, green, blue, 255]), run.backdrop),
                        run.color.rgb(),
                        [0; 3],
                        [255; 3],
                    ],
                    palette,
                );
                self.grounds.chosen.push((area, colors(run), treatment));
                treatment
            }
        };
        match treatment {
            Treatment::Ink(ink) => ink,
            Treatment::Veil => palette.text(run.color, Color::WHITE),
        }
    }

    /// Takes the first of `inks` that stands out from all of the ground. If none does, it veils the ground.
    fn treat(&mut self, runs: &[&GlyphRun], inks: [[u8; 3]; 5], palette: Palette) -> Treatment {
        let bodies = || runs.iter().flat_map(|run| run.glyphs.iter().map(|glyph| body(run, glyph)));
        let corners = |rect: Rect| {
            [(rect.x, rect.y), (rect.right(), rect.y), (rect.x, rect.bottom()), (rect.right(), rect.bottom())]
        };
        let pixels = bodies().flat_map(corners).filter_map(|(x, y)| self.image.get_pixel_checked(x as u32, y as u32));
        let mut levels: Vec<_> = pixels.map(|pixel| luminance(Color(pixel.0).rgb())).collect();
        levels.sort_by(f32::total_cmp);
        let specks = (levels.len() as f32 * SPECKS) as usize;
        let [darkest, .., lightest] = levels[specks..levels.len() - specks] else { return Treatment::Ink(inks[0]) };
        let stands_out = |ink: &[u8; 3]| {
            let ink = luminance(*ink) + 0.05;
            ((darkest + 0.05) / ink).max(ink / (lightest + 0.05)) >= LEAST_CONTRAST
        };
        if let Some(ink) = inks.into_iter().find(stands_out) {
            return Treatment::Ink(ink);
        }
        let size = runs.iter().map(|run| run.size).fold(0.0, f32::max);
        if let Some(all) = bodies().reduce(Rect::union) {
            self.fill(all.grown(0.55 * size), palette.paper, VEIL, 0.3 * size);
        }
        Treatment::Veil
    }
}

fn colors(run: &GlyphRun) -> [Color; 2] {
    [run.color, run.backdrop]
}

/// About where a glyph's ink is.
fn body(run: &GlyphRun, glyph: &PlacedGlyph) -> Rect {
    let height = 0.6 * run.size;
    if run.is_sideways() {
        Rect::new(glyph.x, glyph.y, height, glyph.advance)
    } else {
        Rect::new(glyph.x, glyph.y - height, glyph.advance, height)
    }
}

fn luminance(color: [u8; 3]) -> f32 {
    let [red, green, blue] = color.map(|channel| (f32::from(channel) / 255.0).powf(2.2));
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}
