//! Shapes one line for good, orders it for display, justifies it and says where everything goes.

use std::ops::Range;
use std::sync::Arc;

use unicode_bidi::{BidiInfo, Level};

use super::linebreak::SHRINK;
use super::lines::{Line, Setter, picture_drop};
use super::measure::{IDEOGRAPH_SPACE, hang};
use super::paragraph::{Run, RunKind};
use super::shape::Glyph;
use super::word::{Ending, is_ideographic};
use crate::fonts::Face;
use crate::page::{GlyphRun, Item, PlacedGlyph, PlacedPicture};
use crate::selection::{Slot, SlotKind};
use crate::setup::Rect;
use crate::style::{Align, Direction, TextStyle, Visibility};

/// Word spaces grow to at most this many times their width. Beyond that a short line looks better than holes.
const WIDEST_SPACE: f32 = 3.6;

/// A word, a space, a picture or a gap, in one style and one direction.
struct Atom<'a> {
    run: &'a Run,
    range: Range<usize>,
    level: Level,
    glyphs: Vec<(Arc<Face>, Glyph)>,
    width: f32,
    /// The natural width of the room in it that justification may change.
    elastic: f32,
}

/// How the atoms are fitted to the line.
struct Fit {
    start: f32,
    /// Added to each pixel of elastic room.
    stretch: f32,
    /// Below one only if the line cannot be made to fit otherwise.
    scale: f32,
}

impl Setter<'_> {
    /// Appends what `line` prints, with its rectangle taken as it stands, and says where its characters are.
    pub fn place(&mut self, line: &Line, out: &mut Vec<Item>) -> Vec<Slot> {
        let atoms = self.atoms(line);
        let levels: Vec<_> = atoms.iter().map(|atom| atom.level).collect();
        let fit = self.fit(line, &atoms);
        let baseline = (line.rect.y + line.baseline).round();
        let mut x = line.rect.x + fit.start;
        let (mut spans, mut slots) = (Vec::with_capacity(atoms.len()), Vec::new());
        for atom in BidiInfo::reorder_visual(&levels).into_iter().map(|index| &atoms[index]) {
            let width = (atom.width + atom.elastic * fit.stretch) * fit.scale;
            let style = &atom.run.style.text;
            let y = baseline - (style.rise * fit.scale).round();
            if style.visibility == Visibility::Visible {
                decorate(style, x..x + width, y, style.size * fit.scale, out);
                match &atom.run.kind {
                    RunKind::Text if atom.glyphs.is_empty() => {
                        add_slots(line, atom, atom.range.clone(), x..x + width, &mut slots)
                    }
                    RunKind::Text => place_glyphs(line, atom, [x, y], &fit, out, &mut slots),
                    RunKind::Picture(picture) => {
                        let height = picture.size(&atom.run.style, line.column, self.frame)[1];
                        let drop =
                            if line.paragraph.is_pictures_only() { 0.0 } else { picture_drop(&atom.run.style, height) };
                        let y = (baseline + (drop - height) * fit.scale).max(line.rect.y);
                        let rect = Rect { x, y, width, height: height * fit.scale };
                        let offset = line.paragraph.offset_at(atom.range.start);
                        add_slots(line, atom, atom.range.clone(), x..x + width, &mut slots);
                        out.push(Item::Picture(PlacedPicture { rect, offset, picture: picture.clone() }));
                    }
                    RunKind::Gap(_) => {}
                }
            }
            spans.push((atom.range.clone(), x..x + width));
            x += width;
        }
        self.place_ruby(line, &spans, out);
        slots
    }

    fn atoms<'l>(&mut self, line: &'l Line) -> Vec<Atom<'l>> {
        let (text, levels) = (&line.paragraph.text, line.paragraph.levels());
        let level = |byte: usize| levels.get(byte).copied().unwrap_or(Level::ltr());
        let bases =
            line.paragraph.annotations.iter().map(|(base, _)| base).filter(|base| line.text.contains(&base.start));
        let ruby_edges: Vec<_> = bases.flat_map(|base| [base.start, base.end]).collect();
        let mut atoms = Vec::new();
        for (run, range) in line.paragraph.runs_in(line.text.clone()) {
            let mut start = range.start;
            while start < range.end {
                let is_space = |byte: usize| text.as_bytes()[byte] == b' ';
                let ends = |at: &usize| {
                    is_space(start) || is_space(*at) || level(*at) != level(start) || ruby_edges.contains(at)
                };
                let end =
                    (start + 1..range.end).filter(|at| text.is_char_boundary(*at)).find(ends).unwrap_or(range.end);
                let mut atom =
                    Atom { run, range: start..end, level: level(start), glyphs: Vec::new(), width: 0.0, elastic: 0.0 };
                match &run.kind {
                    RunKind::Text => self.shape_atom(&mut atom, line),
                    RunKind::Picture(picture) => atom.width = picture.size(&run.style, line.column, self.frame)[0],
                    RunKind::Gap(width) => atom.width = width.min(line.column / line.scale / 2.0),
                }
                atoms.push(atom);
                start = end;
            }
        }
        atoms
    }

    fn shape_atom(&mut self, atom: &mut Atom, line: &Line) {
        let (text, style) = (&line.paragraph.text[atom.range.clone()], &atom.run.style.text);
        let (stack, _) = self.shaper.stack(self.fonts, &style.font);
        if text == " " {
            atom.width = (stack.space * style.size + style.word_spacing + style.letter_spacing).max(0.0);
            atom.elastic = atom.width;
            return;
        }
        let hyphen = if line.ending == Ending::Hyphen && atom.range.end == line.text.end { "-" } else { "" };
        let mut glyphs = Vec::new();
        stack.shape(self.fonts, &[text, hyphen].concat(), Some(atom.level.is_rtl()), &mut glyphs);
        for cluster in glyphs.chunk_by(|a, b| a.cluster == b.cluster) {
            atom.width += cluster.iter().map(|glyph| glyph.advance * style.size).sum::<f32>() + style.letter_spacing;
            atom.elastic += ideograph_room(line, atom.range.start + cluster[0].cluster, style);
        }
        atom.glyphs = glyphs.into_iter().map(|glyph| (stack.faces[glyph.face].clone(), glyph)).collect();
    }

    fn fit(&self, line: &Line, atoms: &[Atom]) -> Fit {
        let is_rtl = line.paragraph.style.text.direction == Direction::Rtl;
        let text = &line.paragraph.text[line.text.clone()];
        let overhang = |character: Option<char>, atom: Option<&Atom>| {
            let size = atom.map_or(0.0, |atom| atom.run.style.text.size).min(1.5 * self.frame.em());
            character.map_or(0.0, hang) * size
        };
        let last = if line.ending == Ending::Hyphen { Some('-') } else { text.chars().next_back() };
        let opening_quote = text.chars().next().filter(|first| matches!(first, '“' | '‘'));
        let hangs_left = matches!(line.align, Align::Justify | Align::Start) && !is_rtl;
        let left = if hangs_left { overhang(opening_quote, atoms.first()) } else { 0.0 };
        let right = if is_rtl { 0.0 } else { overhang(last, atoms.last()) };

        let natural: f32 = atoms.iter().map(|atom| atom.width).sum();
        let elastic: f32 = atoms.iter().map(|atom| atom.elastic).sum();
        let mut room = line.rect.width / line.scale + left;
        if line.align == Align::Justify || natural > room {
            room += right;
        }
        let is_filled = line.align == Align::Justify && room - natural <= (WIDEST_SPACE - 1.0) * elastic;
        let most = if is_filled { WIDEST_SPACE } else { 0.0 };
        // Reshaping at a hyphen can make a line a little wider than it was measured, hence the extra shrink.
        let stretch = if elastic > 0.0 { ((room - natural) / elastic).clamp(-1.6 * SHRINK, most) } else { 0.0 };
        let width = natural + stretch * elastic;
        let spare = (room - width).max(0.0);
        let start = match (line.align, is_rtl) {
            (Align::Center, _) => spare / 2.0,
            (Align::Right, _) | (Align::End, false) | (Align::Start | Align::Justify, true) => spare,
            _ => 0.0,
        };
        let scale = if width > room + 0.5 { room.max(1.0) / width } else { 1.0 };
        Fit { start: (start - left) * line.scale, stretch, scale: scale * line.scale }
    }

    /// Centres each annotation over the part of its base that is on this line.
    fn place_ruby(&mut self, line: &Line, spans: &[(Range<usize>, Range<f32>)], out: &mut Vec<Item>) {
        let annotations = &line.paragraph.annotations;
        let first = annotations.partition_point(|(base, _)| base.start < line.text.start);
        for (base, ruby) in annotations[first..].iter().take_while(|(base, _)| base.start < line.text.end) {
            let under = spans.iter().filter(|(range, _)| base.contains(&range.start)).map(|(_, span)| span.clone());
            let Some(span) = under.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)) else { continue };
            let size = line.paragraph.style.text.size * line.scale;
            let width = (span.end - span.start + size).min(line.rect.width);
            let x = ((span.start + span.end - width) / 2.0).min(line.rect.right() - width).max(line.rect.x);
            let rect = Rect { x, y: line.rect.y - size, width, ..line.rect };
            let text = 0..ruby.text.find('\n').unwrap_or(ruby.text.len());
            self.place(
                &Line {
                    paragraph: ruby.clone(),
                    text,
                    ending: Ending::Forced,
                    align: Align::Center,
                    rect,
                    ..line.clone()
                },
                out,
            );
        }
    }
}

/// The room after the character at `byte` that justification may widen.
fn ideograph_room(line: &Line, byte: usize, style: &TextStyle) -> f32 {
    let mut rest = line.paragraph.text.get(byte..line.text.end).unwrap_or_default().chars();
    if rest.next().is_some_and(is_ideographic) && rest.next().is_some() { IDEOGRAPH_SPACE * style.size } else { 0.0 }
}

fn place_glyphs(line: &Line, atom: &Atom, [mut x, y]: [f32; 2], fit: &Fit, out: &mut Vec<Item>, slots: &mut Vec<Slot>) {
    let style = &atom.run.style.text;
    let mut starts: Vec<_> = atom.glyphs.iter().map(|(_, glyph)| atom.range.start + glyph.cluster).collect();
    starts.sort_unstable();
    let em = style.size * fit.scale;
    for stretch in atom.glyphs.chunk_by(|(_, a), (_, b)| a.face == b.face && a.scale == b.scale) {
        let mut glyphs = Vec::with_capacity(stretch.len());
        for cluster in stretch.chunk_by(|(_, a), (_, b)| a.cluster == b.cluster) {
            let byte = atom.range.start + cluster[0].1.cluster;
            let offset = (byte < atom.range.end).then(|| line.paragraph.offset_at(byte)).flatten();
            let left = x;
            for (_, glyph) in cluster {
                let advance = glyph.advance * em;
                glyphs.push(PlacedGlyph {
                    id: glyph.id,
                    x: x + glyph.offset[0] * em,
                    y: y - glyph.offset[1] * em,
                    advance,
                    offset,
                });
                x += advance;
            }
            x += (style.letter_spacing + ideograph_room(line, byte, style) * fit.stretch) * fit.scale;
            let end = starts.get(starts.partition_point(|start| *start <= byte)).map_or(atom.range.end, |end| *end);
            match slots.last_mut() {
                // An added hyphen goes with the letter before it.
                Some(last) if byte >= atom.range.end => last.rect.width = last.rect.width.max(x - last.rect.x),
                _ => add_slots(line, atom, byte..end.min(atom.range.end), left..x, slots),
            }
        }
        let (face, first) = &stretch[0];
        out.push(Item::Glyphs(GlyphRun {
            glyphs,
            size: em * first.scale,
            face: face.clone(),
            embolden: style.font.weight > 500 && !face.is_bold,
            slant: style.font.is_italic() && !face.is_italic,
            color: style.color,
            backdrop: style.backdrop,
        }));
    }
}

/// Notes that a cluster lies across `span`. The letters of a ligature share it equally.
fn add_slots(line: &Line, atom: &Atom, bytes: Range<usize>, span: Range<f32>, slots: &mut Vec<Slot>) {
    let Some(source) = line.paragraph.source(bytes.clone()).filter(|source| !source.is_empty()) else { return };
    let is_ligature = line.paragraph.text[bytes].bytes().all(|byte| byte.is_ascii_alphabetic());
    let (step, style) = (if is_ligature { 1 } else { source.len() }, &atom.run.style.text);
    let width = (span.end - span.start) * step as f32 / source.len() as f32;
    let kind = match atom.run.kind {
        _ if style.rise > 0.1 * style.size => SlotKind::Superscript,
        RunKind::Picture(_) => SlotKind::Picture,
        _ => SlotKind::Text,
    };
    slots.extend(source.step_by(step).enumerate().map(|(index, start)| Slot {
        rect: Rect { x: span.start + index as f32 * width, width, ..line.rect },
        source: start..start + step as u32,
        onward: [if atom.level.is_rtl() { -1.0 } else { 1.0 }, 0.0],
        kind,
    }));
}

/// The background of inline boxes, and lines under, over and through the text.
fn decorate(style: &TextStyle, span: Range<f32>, baseline: f32, size: f32, out: &mut Vec<Item>) {
    let (x, width) = (span.start.round(), span.end.round() - span.start.round());
    if !style.highlight.is_clear() {
        let rect = Rect { x, y: (baseline - 0.82 * size).round(), width, height: (1.1 * size).round() };
        out.push(Item::Background { rect, color: style.highlight, radius: 0.0 });
    }
    let lines = [(style.decoration.under, -0.1), (style.decoration.through, 0.27), (style.decoration.over, 0.78)];
    for (_, height) in lines.into_iter().filter(|(drawn, _)| *drawn) {
        let rect = Rect { x, y: (baseline - height * size).round(), width, height: (size / 22.0).round().max(1.0) };
        out.push(Item::Rule { rect, color: style.color });
    }
}
