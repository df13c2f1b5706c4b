//! What a small proof of a sheet tells: where its ink is, and which of its pictures are photographs.

use egui::emath::RectTransform;
use egui::{Pos2, Rect, Vec2, pos2, vec2};
use image::RgbaImage;
use octavo_pdf::PageContents;

use super::{pdf, tint};

/// In pixels. Small print still has paper between its strokes at this size.
const LONGEST_SIDE: f32 = 640.0;
/// Of 255. A pixel that is further than this from the ground in any channel is not bare paper.
const GRAIN: u8 = 26;
/// A picture is print, such as a scanned page or a chart, if at least this share of it is bare paper.
const PRINT: f32 = 0.5;
/// So is one that lies under this many characters of text, as a scan does under the words that were read from it.
const SCANNED_CHARACTERS: usize = 200;
/// Print is searched for photographs in squares of this many pixels, which are higher than a line of text.
const CELL: u32 = 14;
/// The most bare paper that a square of a photograph has, and the fewest such squares that make one.
const TONED: f32 = 0.08;
const LEAST_CELLS: usize = 9;

/// Rectangles are in the sheet's units.
#[derive(Default)]
pub struct Survey {
    /// Whether it has dark print on a light ground, or is blank.
    pub is_light: bool,
    /// `None` if it is blank.
    pub ink: Option<Rect>,
    pub photographs: Vec<Rect>,
}

/// Which pixels of a proof differ from its ground.
struct Marks {
    width: u32,
    height: u32,
    is_marked: Vec<bool>,
}

impl Survey {
    /// How large a proof should be.
    pub fn pixels(sheet: Vec2) -> [u32; 2] {
        <[f32; 2]>::from(sheet * LONGEST_SIDE / sheet.max_elem()).map(|side| (side.round() as u32).max(1))
    }

    pub fn new(proof: &RgbaImage, sheet: Rect, contents: &PageContents) -> Self {
        let ground = ground(proof);
        let is_marked =
            proof.pixels().map(|pixel| (0..3).any(|channel| pixel[channel].abs_diff(ground[channel]) > GRAIN));
        let marks = Marks { width: proof.width(), height: proof.height(), is_marked: is_marked.collect() };
        let to_proof = RectTransform::from_to(sheet, marks.whole());
        let to_sheet = |rect| to_proof.inverse().transform_rect(rect);
        let mut photographs = Vec::new();
        for picture in contents.pictures.iter().map(|picture| pdf::rect(*picture)) {
            let rect = to_proof.transform_rect(picture);
            // Formulas and initials are set as small pictures, and are dark too.
            let is_small = rect.size().min_elem() < CELL as f32;
            let over_it = contents.text.characters.iter().filter(|at| picture.contains(pdf::rect(at.area).center()));
            let is_dark = marks.bare_share(rect) < if is_small { TONED } else { PRINT };
            if is_dark && over_it.count() < SCANNED_CHARACTERS {
                photographs.push(picture);
            } else {
                photographs.extend(marks.toned_parts(rect).into_iter().map(to_sheet));
            }
        }
        Self { is_light: tint::lightness(ground) > 150, ink: marks.bounds().map(to_sheet), photographs }
    }
}

/// The colour of most of the outermost margin.
fn ground(proof: &RgbaImage) -> [u8; 3] {
    let (width, height) = proof.dimensions();
    let [left, top] = [width / 50, height / 50];
    let across = (0..width).flat_map(|x| [(x, top), (x, height - 1 - top)]);
    let down = (0..height).flat_map(|y| [(left, y), (width - 1 - left, y)]);
    let mut colours: Vec<_> = across.chain(down).map(|at| [proof[at][0], proof[at][1], proof[at][2]]).collect();
    colours.sort_unstable_by_key(|colour| tint::lightness(*colour));
    // Bands at the head and the foot of a slide are darker than its ground.
    colours[colours.len() * 2 / 3]
}

impl Marks {
    fn whole(&self) -> Rect {
        Rect::from_min_size(Pos2::ZERO, vec2(self.width as f32, self.height as f32))
    }

    fn bare_share(&self, rect: Rect) -> f32 {
        let rect = rect.intersect(self.whole());
        let [left, top, right, bottom] =
            [rect.left(), rect.top(), rect.right(), rect.bottom()].map(|at| at.round() as usize);
        let rows = self.is_marked.chunks_exact(self.width as usize).take(bottom).skip(top);
        let pixels = rows.flat_map(|row| row.get(left..right).unwrap_or_default());
        let (all, marked) = pixels.fold((0, 0), |(all, marked), is_marked| (all + 1, marked + usize::from(*is_marked)));
        1.0 - marked as f32 / all.max(1) as f32
    }

    /// A lone pixel is a speck of dust.
    fn bounds(&self) -> Option<Rect> {
        let at = |x: u32, y: u32| x < self.width && y < self.height && self.is_marked[(y * self.width + x) as usize];
        let pixels = (0..self.height).flat_map(|y| (0..self.width).map(move |x| (x, y)));
        let inked = pixels.filter(|&(x, y)| at(x, y) && (at(x + 1, y) || at(x, y + 1)));
        inked.map(|(x, y)| Rect::from_min_size(pos2(x as f32, y as f32), Vec2::splat(2.0))).reduce(Rect::union)
    }

    /// The photographs within print.
    fn toned_parts(&self, print: Rect) -> Vec<Rect> {
        let cell = |(x, y): (i32, i32)| {
            Rect::from_min_size(print.min + vec2(x as f32, y as f32) * CELL as f32, Vec2::splat(CELL as f32))
        };
        let [across, down] = <[f32; 2]>::from(print.size() / CELL as f32).map(|cells| cells as i32);
        let cells = (0..down).flat_map(|y| (0..across).map(move |x| (x, y)));
        let mut toned: std::collections::BTreeSet<_> = cells.filter(|at| self.bare_share(cell(*at)) < TONED).collect();
        let mut parts = Vec::new();
        while let Some(first) = toned.pop_first() {
            let mut joined = vec![first];
            let mut next = 0;
            while let Some(&(x, y)) = joined.get(next) {
                joined
                    .extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].into_iter().filter(|at| toned.remove(at)));
                next += 1;
            }
            let rect = joined.iter().fold(Rect::NOTHING, |rect, at| rect.union(cell(*at)));
            // The shadow round the edge of a scan is toned too, but is mostly a hole.
            if joined.len() >= LEAST_CELLS && self.bare_share(rect) < PRINT {
                parts.push(self.grown_to_paper(rect, print));
            }
        }
        parts
    }

    /// Moves each side outwards for as long as it meets something other than paper.
    fn grown_to_paper(&self, mut rect: Rect, within: Rect) -> Rect {
        for step in [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN] {
            loop {
                let corner = if step.min_elem() < 0.0 { rect.min + step } else { rect.min + step * rect.size() };
                let strip = Rect::from_min_size(corner, rect.size() * step.abs().yx() + step.abs());
                if !within.contains_rect(strip) || self.bare_share(strip) > 0.7 {
                    break;
                }
                rect = rect.union(strip);
            }
        }
        rect
    }
}
