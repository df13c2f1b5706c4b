//! Gathers glyphs into lines and paragraphs. They keep the order in which they were drawn, which follows columns.

use super::glyph::{Glyph, on_page};
use super::order;
use crate::{Character, Heading, PARAGRAPH_END, PageText};

/// In ems: how far a line reaches above and below its baseline.
const ASCENT: f64 = 0.86;
const DESCENT: f64 = 0.28;
/// In ems: a glyph that is further from the baseline of the last, or from all of its line, starts another.
const SHIFT: f64 = 0.62;
const GAP: f64 = 4.0;
/// In ems: runs that end up closer than this are of one line. Columns stand further apart.
const SEAM: f64 = 0.9;

struct Line {
    heading: Heading,
    start: f64,
    end: f64,
    /// Those of most of its glyphs.
    baseline: f64,
    size: f64,
    glyphs: Vec<(Glyph, bool)>,
}

pub fn text(glyphs: Vec<Glyph>) -> PageText {
    let lines: Vec<_> = rejoin(split(glyphs)).into_iter().filter_map(Line::new).collect();
    let mut text = PageText::default();
    for (index, line) in lines.iter().enumerate() {
        let before = index.checked_sub(1).map(|before| &lines[before]);
        let goes_on = lines.get(index + 1).is_some_and(|next| line.runs_on_to(next, before));
        line.write(if goes_on { '\n' } else { PARAGRAPH_END }, &mut text.characters);
    }
    text
}

fn split(glyphs: Vec<Glyph>) -> Vec<Vec<Glyph>> {
    let mut lines: Vec<Vec<Glyph>> = Vec::new();
    let mut reach = 0.0..0.0;
    for glyph in glyphs {
        let joins = |line: &&mut Vec<Glyph>| {
            let Some(last) = line.last() else { return false };
            let size = last.size.max(glyph.size);
            let is_near = glyph.start - reach.end < GAP * size && reach.start - glyph.end < GAP * size;
            last.heading == glyph.heading && (glyph.baseline - last.baseline).abs() < SHIFT * size && is_near
        };
        match lines.last_mut().filter(joins) {
            Some(line) if glyph.start < reach.end && is_overprinted(&glyph, line) => {}
            Some(line) => {
                reach = reach.start.min(glyph.start)..reach.end.max(glyph.end);
                line.push(glyph);
            }
            None => {
                reach = glyph.start..glyph.end;
                lines.push(vec![glyph]);
            }
        }
    }
    lines
}

/// A right-to-left line may be drawn in runs, each of which starts far from the last and grows towards it.
fn rejoin(pieces: Vec<Vec<Glyph>>) -> Vec<Vec<Glyph>> {
    let mut lines: Vec<Vec<Glyph>> = Vec::new();
    for mut piece in pieces {
        while let Some(mut earlier) = lines.pop_if(|earlier| are_of_one_line(earlier, &piece)) {
            earlier.append(&mut piece);
            piece = earlier;
        }
        lines.push(piece);
    }
    lines
}

fn are_of_one_line(earlier: &[Glyph], later: &[Glyph]) -> bool {
    let Some((one, other)) = earlier.last().zip(later.first()) else { return false };
    let start = |piece: &[Glyph]| piece.iter().map(|glyph| glyph.start).fold(f64::INFINITY, f64::min);
    let end = |piece: &[Glyph]| piece.iter().map(|glyph| glyph.end).fold(f64::NEG_INFINITY, f64::max);
    let gap = || (start(later) - end(earlier)).max(start(earlier) - end(later));
    one.heading == other.heading
        && (one.baseline - other.baseline).abs() < SHIFT * one.size
        && earlier.iter().chain(later).any(Glyph::is_right_to_left)
        && gap() < SEAM * one.size
}

/// Text is drawn twice to outline it, to give it a shadow, or to make it look bold.
fn is_overprinted(glyph: &Glyph, line: &[Glyph]) -> bool {
    let near = 0.4 * (glyph.end - glyph.start);
    let is_twin = |other: &Glyph| (other.start - glyph.start).abs() <= near && other.text == glyph.text;
    line.iter().rev().take(200).any(is_twin)
}

impl Line {
    /// `None` if it is blank.
    fn new(glyphs: Vec<Glyph>) -> Option<Self> {
        let glyphs = order::read(glyphs);
        let all = || glyphs.iter().map(|(glyph, _)| glyph);
        let median = |value: fn(&Glyph) -> f64| {
            let mut values: Vec<_> = all().map(value).collect();
            values.sort_by(f64::total_cmp);
            values.get(values.len() / 2).copied()
        };
        Some(Self {
            heading: all().next()?.heading,
            start: all().map(|glyph| glyph.start).reduce(f64::min)?,
            end: all().map(|glyph| glyph.end).reduce(f64::max)?,
            baseline: median(|glyph| glyph.baseline)?,
            size: median(|glyph| glyph.size)?,
            glyphs,
        })
    }

    /// Whether the next line is of the same paragraph: close below, of the same size, and after a line that is full.
    fn runs_on_to(&self, next: &Self, before: Option<&Self>) -> bool {
        let follows = |upper: &Self, lower: &Self| {
            let drop = (lower.baseline - upper.baseline) / upper.size;
            let overlaps = lower.start < upper.end && upper.start < lower.end;
            upper.heading == lower.heading
                && overlaps
                && (0.5..2.4).contains(&drop)
                && (0.8..1.25).contains(&(lower.size / upper.size))
        };
        let before = before.filter(|before| follows(before, self));
        let pitch = next.baseline - self.baseline;
        let is_spaced_off = before.is_some_and(|before| pitch > 1.35 * (self.baseline - before.baseline));
        let is_backward = 2 * self.glyphs.iter().filter(|(_, is_backward)| *is_backward).count() > self.glyphs.len();
        let shortfall = |other: &Self| if is_backward { self.start - other.start } else { other.end - self.end };
        let room = before.map_or(0.0, shortfall).max(shortfall(next));
        // The first word of the next line would have had room in this one, were it not the last.
        let first_word = next.glyphs.iter().take_while(|(glyph, _)| !glyph.is_blank()).take(12);
        let needed: f64 = first_word.map(|(glyph, _)| glyph.end - glyph.start).sum();
        follows(self, next) && !is_spaced_off && room < needed + self.size
    }

    fn write(&self, end: char, characters: &mut Vec<Character>) {
        let across = [self.baseline - ASCENT * self.size, self.baseline + DESCENT * self.size];
        let mut last_end = self.end;
        let mut heading = self.heading;
        for (glyph, is_backward) in &self.glyphs {
            let [from, to] = if *is_backward { [glyph.end, glyph.start] } else { [glyph.start, glyph.end] };
            let step = (to - from) / glyph.text.chars().count() as f64;
            heading = if *is_backward { self.heading.reversed() } else { self.heading };
            last_end = to;
            for (index, value) in glyph.text.chars().enumerate() {
                let start = from + step * index as f64;
                characters.push(Character {
                    value,
                    area: on_page(self.heading, [start, start + step], across).into(),
                    heading,
                });
            }
        }
        characters.push(Character { value: end, area: on_page(self.heading, [last_end; 2], across).into(), heading });
    }
}
