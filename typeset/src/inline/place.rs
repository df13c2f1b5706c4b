//! Shapes one line for good, orders it for display, justifies it and says where everything goes.

use std::ops::Range;
use std::sync::Arc;

use unicode_bidi::{BidiInfo, Level};

use super::annotate::decorate;
use super::linebreak::SHRINK;
use super::lines::{Line, Setter, picture_drop};
use super::measure::{IDEOGRAPH_SPACE, hang};
use super::paragraph::{Run, RunKind};
use super::shape::Glyph;
use super::word::{Ending, is_ideographic};
use crate::fonts::{Face, FontSpec};
use crate::print::{DisplayList, GlyphRotation, GlyphRun, Group, Item, PlacedGlyph, PlacedPicture};
use crate::selection::{Slot, SlotKind};
use crate::setup::Rect;
use crate::style::{Align, Direction, Orientation, TextStyle, Visibility};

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
    /// Appends what a line prints that nobody will point at.
    pub fn place(&mut self, line: &Line, out: &mut Vec<Item>) {
        let mut print = DisplayList::default();
        self.place_line(line, &mut print);
        out.append(&mut print.items);
    }

    /// Appends what `line` prints, with its rectangle taken as it stands, and where its characters are.
    pub fn place_line(&mut self, line: &Line, print: &mut DisplayList) {
        let atoms = self.atoms(line);
        let fit = self.fit(line, &atoms);
        let baseline = line.baseline_y().round();
        let mut x = line.rect.x + fit.start;
        let mut spans = Vec::with_capacity(atoms.len());
        let mut slots = Vec::new();
        for atom in in_visual_order(&atoms) {
            let width = (atom.width + atom.elastic * fit.stretch) * fit.scale;
            let style = &atom.run.style.text;
            let y = baseline - (style.rise * fit.scale).round();
            let out = &mut print.items;
            if style.visibility == Visibility::Visible && !matches!(atom.run.kind, RunKind::Shift(_)) {
                let is_ruled = !matches!(atom.run.kind, RunKind::Gap(_) | RunKind::Box(_));
                decorate(style, x..x + width, y, style.size * fit.scale, is_ruled, out);
                match &atom.run.kind {
                    RunKind::Text if atom.glyphs.is_empty() => {
                        add_slots(line, atom, atom.range.clone(), x..x + width, &mut slots)
                    }
                    RunKind::Text | RunKind::Combined => {
                        let letters = place_glyphs(line, atom, [x, y], &fit, out, &mut slots);
                        self.place_emphasis(line, style, &letters, out);
                    }
                    RunKind::Formula(formula) => {
                        let em = formula.em(style, line.column, self.frame) * fit.scale;
                        let offset = line.paragraph.offset_at(atom.range.start);
                        formula.print(self.fonts, [x, y], em, style, offset, out);
                        add_slots(line, atom, atom.range.clone(), x..x + width, &mut slots);
                    }
                    RunKind::Picture(picture) => {
                        let height = picture.size(&atom.run.style, line.column, self.frame)[1];
                        let drop =
                            if line.paragraph.is_pictures_only { 0.0 } else { picture_drop(&atom.run.style, height) };
                        let y = (baseline + (drop - height) * fit.scale).max(line.rect.y);
                        let rect = Rect { x, y, width, height: height * fit.scale };
                        let offset = line.paragraph.offset_at(atom.range.start);
                        add_slots(line, atom, atom.range.clone(), x..x + width, &mut slots);
                        let picture = Item::Picture(PlacedPicture { rect, offset, picture: picture.clone() });
                        let opacity = style.opacity;
                        out.push(if opacity < 1.0 {
                            Group { opacity, ..Group::new(vec![picture]) }.into()
                        } else {
                            picture
                        });
                    }
                    RunKind::Box(set) => {
                        print.slots.push(std::mem::take(&mut slots));
                        self.place_box(set, [x, y], fit.scale, print);
                    }
                    RunKind::Gap(_) | RunKind::Shift(_) => {}
                }
            }
            spans.push((atom.range.clone(), x..x + width));
            x += width;
        }
        self.place_ruby(line, &spans, &mut print.items);
        self.mark_runover(line, &mut print.items);
        print.slots.push(slots);
    }

    /// The byte of each box on a line, and where it starts.
    pub fn box_places(&mut self, line: &Line) -> Vec<(usize, f32)> {
        let atoms = self.atoms(line);
        let fit = self.fit(line, &atoms);
        let mut x = line.rect.x + fit.start;
        let mut places = Vec::new();
        for atom in in_visual_order(&atoms) {
            places.extend(matches!(atom.run.kind, RunKind::Box(_)).then_some((atom.range.start, x)));
            x += (atom.width + atom.elastic * fit.stretch) * fit.scale;
        }
        places.sort_by_key(|(byte, _)| *byte);
        places
    }

    fn atoms<'l>(&mut self, line: &'l Line) -> Vec<Atom<'l>> {
        let text = &line.paragraph.text;
        let levels = line.paragraph.levels();
        let level = |byte: usize| levels.get(byte).copied().unwrap_or(Level::ltr());
        let annotations = &line.paragraph.annotations;
        let later = &annotations[annotations.partition_point(|(base, _)| base.start < line.text.start)..];
        let bases = later.iter().map(|(base, _)| base).take_while(|base| base.start < line.text.end);
        let ruby_edges: Vec<_> = bases.flat_map(|base| [base.start, base.end]).collect();
        let mut atoms = Vec::new();
        for (run, range) in line.paragraph.runs_in(line.text.clone()) {
            let mut start = range.start;
            while start < range.end {
                let is_space = |byte: usize| text.as_bytes()[byte] == b' ';
                let ends = |at: &usize| {
                    let parts = is_space(start)
                        || is_space(*at)
                        || level(*at) != level(start)
                        || ruby_edges.binary_search(at).is_ok();
                    parts && matches!(run.kind, RunKind::Text)
                };
                let end =
                    (start + 1..range.end).filter(|at| text.is_char_boundary(*at)).find(ends).unwrap_or(range.end);
                let mut atom =
                    Atom { run, range: start..end, level: level(start), glyphs: Vec::new(), width: 0.0, elastic: 0.0 };
                match &run.kind {
                    RunKind::Text => self.shape_atom(&mut atom, line),
                    RunKind::Combined => self.shape_combined(&mut atom, line),
                    RunKind::Formula(formula) => {
                        atom.width = formula.width * formula.em(&run.style.text, line.column, self.frame);
                    }
                    RunKind::Picture(picture) => atom.width = picture.size(&run.style, line.column, self.frame)[0],
                    RunKind::Gap(width) => atom.width = width.min(line.column / line.scale / 2.0),
                    RunKind::Shift(by) => atom.width = *by,
                    RunKind::Box(set) => atom.width = set.width,
                }
                atoms.push(atom);
                start = end;
            }
        }
        atoms
    }

    fn shape_atom(&mut self, atom: &mut Atom, line: &Line) {
        let text = &line.paragraph.text[atom.range.clone()];
        let style = &atom.run.style.text;
        let (stack, _) = self.shaper.stack(self.fonts, &style.font);
        if text == " " {
            atom.width = (stack.space * style.size + style.word_spacing + style.letter_spacing).max(0.0);
            atom.elastic = atom.width;
            return;
        }
        let hyphen = if line.ending == Ending::Hyphen && atom.range.end == line.text.end { "-" } else { "" };
        let mut glyphs = Vec::new();
        let before = &line.paragraph.text[..atom.range.start];
        let after = &line.paragraph.text[atom.range.end..];
        stack.shape_between(
            self.fonts,
            [before, &[text, hyphen].concat(), after],
            Some(atom.level.is_rtl()),
            &mut glyphs,
        );
        for cluster in glyphs.chunk_by(|a, b| a.cluster == b.cluster) {
            atom.width += cluster.iter().map(|glyph| glyph.advance * style.size).sum::<f32>() + style.letter_spacing;
            atom.elastic += ideograph_room(line, atom.range.start + cluster[0].cluster, style);
        }
        atom.glyphs = glyphs.into_iter().map(|glyph| (stack.faces[glyph.face].clone(), glyph)).collect();
    }

    fn shape_combined(&mut self, atom: &mut Atom, line: &Line) {
        let style = &atom.run.style.text;
        let mut glyphs = Vec::new();
        let (stack, _) = self.shaper.stack(
            self.fonts,
            &FontSpec { orientation: Orientation::Sideways, numerals: Default::default(), ..style.font.clone() },
        );
        stack.shape(self.fonts, &line.paragraph.text[atom.range.clone()], Some(false), &mut glyphs);
        super::vertical::combine(&mut glyphs);
        atom.width = style.size;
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
        let hangs_left = matches!(line.align, Align::Justify | Align::Start) && !is_rtl && !self.frame.is_fixed();
        let left = if hangs_left { overhang(opening_quote, atoms.first()) } else { 0.0 };
        let right = if is_rtl { 0.0 } else { overhang(last, atoms.last()) };

        let [before, after] = if line.paragraph.is_displaced { overflow(line, atoms) } else { [0.0; 2] };
        let natural = before + atoms.iter().map(|atom| atom.width).sum::<f32>() + after;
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
        Fit { start: (start - left + before * scale) * line.scale, stretch, scale: scale * line.scale }
    }
}

fn in_visual_order<'a, 'l>(atoms: &'a [Atom<'l>]) -> impl Iterator<Item = &'a Atom<'l>> {
    let levels: Vec<_> = atoms.iter().map(|atom| atom.level).collect();
    BidiInfo::reorder_visual(&levels).into_iter().map(|index| &atoms[index])
}

/// The room that must be added at each end of a line so that nothing shifted is printed out of bounds.
fn overflow(line: &Line, atoms: &[Atom]) -> [f32; 2] {
    let [mut pen, mut least, mut most] = [0.0_f32; 3];
    for atom in in_visual_order(atoms) {
        let ink = match &atom.run.kind {
            RunKind::Shift(_) | RunKind::Gap(_) => None,
            RunKind::Box(set) => set.ink(),
            _ => Some(0.0..atom.width),
        };
        if let Some(ink) = ink {
            least = least.min(pen + ink.start);
            most = most.max(pen + ink.end);
        }
        pen += atom.width;
    }
    [(-least - line.room_outside / line.scale).max(0.0), (most - pen).max(0.0)]
}

/// The room after the character at `byte` that justification may widen.
fn ideograph_room(line: &Line, byte: usize, style: &TextStyle) -> f32 {
    let mut rest = line.paragraph.text.get(byte..line.text.end).unwrap_or_default().chars();
    if rest.next().is_some_and(is_ideographic) && rest.next().is_some() { IDEOGRAPH_SPACE * style.size } else { 0.0 }
}

/// Gives the byte and the middle of each cluster that takes an emphasis mark.
fn place_glyphs(
    line: &Line,
    atom: &Atom,
    [mut x, y]: [f32; 2],
    fit: &Fit,
    out: &mut Vec<Item>,
    slots: &mut Vec<Slot>,
) -> Vec<(usize, f32)> {
    let style = &atom.run.style.text;
    let mut emphasised = Vec::new();
    let mut starts: Vec<_> = atom.glyphs.iter().map(|(_, glyph)| atom.range.start + glyph.cluster).collect();
    starts.sort_unstable();
    let em = style.size * fit.scale;
    for stretch in atom.glyphs.chunk_by(|(_, a), (_, b)| (a.face, a.scale, a.upright) == (b.face, b.scale, b.upright)) {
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
            if style.emphasis.mark.is_some() && byte < atom.range.end {
                emphasised.push((byte, (left + x) / 2.0));
            }
            if matches!(atom.run.kind, RunKind::Text) {
                x += (style.letter_spacing + ideograph_room(line, byte, style) * fit.stretch) * fit.scale;
            }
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
            embolden: face.embolden_to(style.font.weight),
            slant: style.font.is_italic() && !face.is_italic,
            rotation: if first.upright { GlyphRotation::Upright } else { GlyphRotation::Level },
            color: style.color.faded(style.opacity),
            shadow: style.shadow.as_deref().copied(),
            backdrop: style.backdrop,
        }));
    }
    emphasised
}

/// Notes that a cluster lies across `span`. The letters of a ligature share it equally.
fn add_slots(line: &Line, atom: &Atom, bytes: Range<usize>, span: Range<f32>, slots: &mut Vec<Slot>) {
    let Some(source) = line.paragraph.source(bytes.clone()).filter(|source| !source.is_empty()) else { return };
    let is_ligature = line.paragraph.text[bytes].bytes().all(|byte| byte.is_ascii_alphabetic());
    let step = if is_ligature { 1 } else { source.len() };
    let style = &atom.run.style.text;
    let width = (span.end - span.start) * step as f32 / source.len() as f32;
    let kind = match atom.run.kind {
        _ if style.rise > 0.1 * style.size => SlotKind::Superscript,
        RunKind::Picture(_) => SlotKind::Picture,
        _ => SlotKind::Text,
    };
    slots.extend(source.step_by(step).enumerate().map(|(index, start)| Slot {
        rect: Rect { x: span.start + index as f32 * width, width, ..line.rect },
        source: start..start + step as u32,
        note: None,
        onward: [if atom.level.is_rtl() { -1.0 } else { 1.0 }, 0.0],
        kind,
    }));
}
