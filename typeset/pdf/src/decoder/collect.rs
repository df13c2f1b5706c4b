//! Runs a page without drawing it, to find its glyphs and its pictures.

use hayro::hayro_interpret::font::{self, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::{BfString, WritingMode};
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache, SoftMask,
    TransformExt, interpret_page,
};
use hayro::hayro_syntax::object::{self, Dict};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Affine, BezPath, Point, Rect, Vec2};
use unicode_normalization::UnicodeNormalization;

use super::glyph::{Glyph, on_line};
use super::{fonts, strings};
use crate::{Area, Heading};

/// A page of very small print has a tenth of these.
const MOST_GLYPHS: usize = 200_000;
const MOST_PICTURES: usize = 2000;
/// The most characters that one glyph, or one stated replacement, can stand for.
const LONGEST_TEXT: usize = 400;
/// In a glyph's own units.
const EM: f64 = 1000.0;

struct Collector {
    page: Rect,
    glyphs: Vec<Glyph>,
    pictures: Vec<Area>,
    /// For each open span of marked content that states its own text: that, and how many glyphs came before it.
    spans: Vec<Option<(String, usize)>>,
}

/// In the order in which they are drawn. Invisible text is among them, since that is how a scan holds its words.
pub fn glyphs_and_pictures<'a>(page: &'a Page<'a>, cache: &InterpreterCache<'a>) -> (Vec<Glyph>, Vec<Area>) {
    let (width, height) = page.render_dimensions();
    let whole = Rect::new(0.0, 0.0, width.into(), height.into());
    let mut context =
        Context::new(page.initial_transform(true).to_kurbo(), whole, cache, page.xref(), fonts::settings());
    let mut collector = Collector { page: whole, glyphs: Vec::new(), pictures: Vec::new(), spans: Vec::new() };
    interpret_page(page, &mut context, &mut collector);
    collector.glyphs.retain(|glyph| !glyph.text.is_empty());
    (collector.glyphs, collector.pictures)
}

impl<'a> Device<'a> for Collector {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        let type_3_em = type_3_em(run);
        for glyph in run.glyphs().iter().take(MOST_GLYPHS - self.glyphs.len()) {
            let to_page = props.transform * glyph.transform();
            if self.page.inflate(4.0, 4.0).contains(to_page * Point::ZERO) {
                self.glyphs.extend(place(glyph, to_page, run.writing_mode(), type_3_em));
            }
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let whole = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        let shown = props.transform.transform_rect_bbox(whole).intersect(self.page);
        if matches!(image, Image::Raster(_)) && shown.area() > 0.0 && self.pictures.len() < MOST_PICTURES {
            self.pictures.push(shown.into());
        }
    }

    fn begin_marked_content(&mut self, _: &[u8], properties: Option<&Dict<'_>>) {
        let stated = properties.and_then(|properties| properties.get::<object::String>("ActualText"));
        self.spans.push(stated.map(|text| (tidy(&strings::decode(&text)), self.glyphs.len())));
    }

    /// Producers state the text of a ligature or a syllable, whose glyphs alone do not tell it.
    fn end_marked_content(&mut self) {
        let Some((text, from)) = self.spans.pop().flatten() else { return };
        let Some([first, rest @ ..]) = self.glyphs.get_mut(from..) else { return };
        let is_on_one_line = rest.iter().all(|glyph| (glyph.baseline - first.baseline).abs() < first.size);
        // An empty one hides a hyphen at the end of a line, which search needs to see.
        if is_on_one_line && !text.is_empty() {
            first.text = text;
            for glyph in rest {
                first.start = first.start.min(glyph.start);
                first.end = first.end.max(glyph.end);
            }
            self.glyphs.truncate(from + 1);
        }
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'a>, _: &DrawMode) {}
    fn draw_rect(&mut self, _: &Rect, _: DrawProps<'a>, _: &DrawMode) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn push_clip_rect(&mut self, _: &Rect) {}
    fn pop_clip(&mut self) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode) {}
    fn pop_transparency_group(&mut self) {}
}

/// A Type 3 font can have any units, so where those are far from the usual its em is judged by its letters' widths.
fn type_3_em(run: &GlyphRun) -> f64 {
    let widths = run.glyphs().iter().filter_map(|glyph| match &**glyph {
        font::Glyph::Type3(glyph) => glyph.advance_width(),
        font::Glyph::Outline(_) => None,
    });
    let (count, sum) = widths.fold((0.0, 0.0), |(count, sum), width| (count + 1.0, sum + f64::from(width.abs())));
    if sum == 0.0 || (0.15 * EM..1.5 * EM).contains(&(sum / count)) { EM } else { 2.0 * sum / count }
}

fn place(glyph: &font::Glyph, to_page: Affine, mode: WritingMode, type_3_em: f64) -> Option<Glyph> {
    let (width, em) = match glyph {
        font::Glyph::Outline(glyph) => (glyph.advance_width(), EM),
        font::Glyph::Type3(glyph) => (glyph.advance_width(), type_3_em),
    };
    let width = width.map_or(em / 2.0, f64::from);
    let (origin, pen, advance, up) = match mode {
        WritingMode::Horizontal => (Point::ZERO, Vec2::new(1.0, 0.0), width, Vec2::new(0.0, em)),
        // As if it were a line that had been turned clockwise, with the baseline near its left.
        WritingMode::Vertical => (Point::new(0.2 * em, 0.88 * em), Vec2::new(0.0, -1.0), em, Vec2::new(em, 0.0)),
    };
    let from = to_page * origin;
    let [pen, up] = [pen, up].map(|vector| to_page * (origin + vector) - from);
    let heading = match (pen.x.abs() >= pen.y.abs(), pen.x + pen.y > 0.0) {
        (true, true) => Heading::Right,
        (true, false) => Heading::Left,
        (false, true) => Heading::Down,
        (false, false) => Heading::Up,
    };
    let [start, baseline] = on_line(heading, from.x, from.y);
    let end = start + advance * pen.length();
    let size = on_line(heading, up.x, up.y)[1].abs();
    let glyph = Glyph { text: text_of(glyph), heading, start: start.min(end), end: start.max(end), baseline, size };
    (size > 0.0 && (size + end + baseline).is_finite()).then_some(glyph)
}

fn text_of(glyph: &font::Glyph) -> String {
    match (glyph.as_unicode(), glyph) {
        (Some(BfString::Char(character)), _) if character.is_ascii_graphic() => character.into(),
        (Some(BfString::Char(character)), _) => tidy(character.encode_utf8(&mut [0; 4])),
        (Some(BfString::String(text)), _) => tidy(&text),
        // TeX's bitmap fonts name no glyph, but keep ASCII in its place.
        (None, font::Glyph::Type3(_)) => {
            char::from_u32(glyph.char_code()).filter(char::is_ascii_graphic).into_iter().collect()
        }
        (None, font::Glyph::Outline(_)) => String::new(),
    }
}

/// Spells out ligatures and Arabic's shaped letters, and leaves nothing that a terminal or markup would act on.
fn tidy(text: &str) -> String {
    let mut tidy = String::new();
    for character in text.chars().take(LONGEST_TEXT) {
        match character {
            _ if character.is_whitespace() => tidy.push(' '),
            _ if character.is_control() => {}
            '\u{ad}' => tidy.push('-'),
            '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {}
            '\u{feff}' | '\u{fffc}'..='\u{ffff}' => {}
            // Fonts map some ideographs back to the radicals that look the same.
            '\u{2f00}'..='\u{2fdf}' | '\u{fb00}'..='\u{fdff}' | '\u{fe70}'..='\u{fefe}' => {
                tidy.extend(std::iter::once(character).nfkc().skip_while(|part| *part == ' '));
            }
            _ => tidy.push(character),
        }
    }
    tidy
}
