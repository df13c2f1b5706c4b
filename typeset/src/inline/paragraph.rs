//! The text between two block boundaries, with its styles and the way back to its source.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use unicode_bidi::{Level, ParagraphBidiInfo};

use super::set_box::SetBox;
use crate::math::Formula;
use crate::picture::Picture;
use crate::style::{Direction, Style, TextStyle};

/// Stands in the text for a picture, a formula or a box.
pub(super) const OBJECT: char = '\u{fffc}';
/// Stands in the text for the margin of an inline box. It is invisible and neutral to bidi.
pub(super) const GAP: char = '\u{2063}';

#[derive(Clone)]
pub(crate) struct Paragraph {
    /// With white space collapsed, and `\n` for a forced break.
    pub text: String,
    pub runs: Vec<Run>,
    /// The style of the block that holds it.
    pub style: Arc<Style>,
    pub first_line: Option<Arc<Style>>,
    /// Whether `text-indent` applies, as it does to a block's first paragraph only.
    pub indented: bool,
    /// Ruby, each over a range of `text`.
    pub annotations: Vec<(Range<usize>, Arc<Paragraph>)>,
    /// Whether it has a picture, and no text or formula.
    pub is_pictures_only: bool,
    /// Whether any run is a box or a shift, and so may be printed away from where it stands.
    pub is_displaced: bool,
    pub(super) marks: Vec<Mark>,
    pub(super) levels: OnceLock<Vec<Level>>,
}

#[derive(Clone)]
pub(crate) struct Run {
    pub range: Range<usize>,
    pub style: Arc<Style>,
    pub kind: RunKind,
}

#[derive(Clone)]
pub(crate) enum RunKind {
    Text,
    /// Text that stands side by side in one em of a vertical line.
    Combined,
    Picture(Arc<Picture>),
    /// A formula, or a piece of one that a line may end after.
    Formula(Arc<Formula>),
    Gap(f32),
    /// Moves what follows along the line, either way.
    Shift(f32),
    /// Empty until `flow` has laid it out.
    Box(Arc<SetBox>),
}

/// Where text comes from, in the document's character offsets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    /// Each character has its own offset, counting from this one.
    Text(u32),
    /// A picture or formula, all at one offset.
    Atom(u32),
    Generated,
}

/// The text from `byte` up to the next mark has this origin.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub byte: usize,
    pub origin: Origin,
}

/// Takes each character, with its paragraph and its byte there unless it only parts two lines.
pub(crate) type Reader<'a> = dyn FnMut(char, Option<(&Paragraph, usize)>) + 'a;

/// For a line or two of text, on which the standard library's count spends longer getting ready than counting.
fn count_characters(text: &str) -> u32 {
    const ONES: u64 = u64::MAX / 255;
    let (eights, rest) = text.as_bytes().as_chunks();
    // A byte that starts with the bits 10 continues a character. The product sums such bytes in its top one.
    let continuing = |eight: u64| (((eight >> 7) & !(eight >> 6) & ONES).wrapping_mul(ONES) >> 56) as usize;
    let in_eights: usize = eights.iter().map(|eight| continuing(u64::from_le_bytes(*eight))).sum();
    (text.len() - in_eights - rest.iter().filter(|byte| **byte >> 6 == 0b10).count()) as u32
}

fn read_box(set: &SetBox, visit: &mut Reader) {
    // One line of the source is a word of its sentence. Anything else is set off from what follows.
    let is_set_off = set.lines.len() > 1 || set.source().is_none();
    for line in &set.lines {
        line.read(&mut |character, source| match character {
            '\n' if set.is_inline && is_set_off => visit(' ', None),
            '\n' if set.is_inline => {}
            _ => visit(character, source),
        });
    }
}

impl Paragraph {
    /// The source offset of the character at `byte`.
    pub fn offset_at(&self, byte: usize) -> Option<u32> {
        let mark = self.marks[..self.marks.partition_point(|mark| mark.byte <= byte)].last()?;
        self.offset_from(mark, byte)
    }

    /// The source offsets that a stretch of the text spans, unless all of it is generated.
    pub fn source(&self, range: Range<usize>) -> Option<Range<u32>> {
        let own = self.own_source(range.clone());
        if !self.is_displaced {
            return own;
        }
        let boxes = self.boxes_in(range).filter_map(|(_, set)| set.source());
        own.into_iter().chain(boxes).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
    }

    /// Each with its byte.
    pub fn boxes_in(&self, range: Range<usize>) -> impl Iterator<Item = (usize, &SetBox)> {
        self.runs_in(range).filter_map(|(run, _)| {
            if let RunKind::Box(set) = &run.kind { Some((run.range.start, &**set)) } else { None }
        })
    }

    /// The same text, with its boxes filled in turn.
    pub fn with_boxes(&self, mut boxes: impl Iterator<Item = SetBox>) -> Self {
        let mut copy = self.clone();
        for run in &mut copy.runs {
            if let RunKind::Box(set) = &mut run.kind {
                *set = Arc::new(boxes.next().unwrap_or_default());
            }
        }
        copy
    }

    /// Where the text of a line of code starts: past its indent, and past a number that the style puts before it or that
    /// is an element of its own.
    pub fn end_of_gutter(&self, range: Range<usize>) -> usize {
        const LONGEST: usize = 128;
        let is_number = |byte: usize| {
            let mut runs = self.runs_in(byte..byte + 1).map(|(run, _)| &self.text[run.range.clone()]);
            runs.any(|text| text.len() <= 8 && text.chars().all(|sign| sign.is_ascii_digit() || " .:".contains(sign)))
        };
        let is_text = |&(at, character): &(usize, char)| {
            !matches!(character, ' ' | '\u{a0}')
                && self.offset_at(range.start + at).is_some()
                && !is_number(range.start + at)
        };
        range.start + self.text[range.clone()].char_indices().take(LONGEST).find(is_text).map_or(0, |(at, _)| at)
    }

    fn own_source(&self, range: Range<usize>) -> Option<Range<u32>> {
        let first = self.marks.partition_point(|mark| mark.byte <= range.start).saturating_sub(1);
        let count = self.marks[first..].iter().take_while(|mark| mark.byte < range.end).count();
        let marks = &self.marks[first..first + count];
        let start = marks.iter().find_map(|mark| self.offset_from(mark, mark.byte.max(range.start)))?;
        let last = marks.iter().rposition(|mark| mark.origin != Origin::Generated)?;
        let end = marks.get(last + 1).map_or(range.end, |next| next.byte);
        let is_atom = matches!(marks[last].origin, Origin::Atom(_));
        Some(start..self.offset_from(&marks[last], end)? + u32::from(is_atom))
    }

    fn offset_from(&self, mark: &Mark, byte: usize) -> Option<u32> {
        match mark.origin {
            Origin::Text(offset) => Some(offset + count_characters(self.text.get(mark.byte..byte)?)),
            Origin::Atom(offset) => Some(offset),
            Origin::Generated => None,
        }
    }

    /// The runs that overlap `range`, each with the part of it that does.
    pub fn runs_in(&self, range: Range<usize>) -> impl Iterator<Item = (&Run, Range<usize>)> {
        let first = self.runs.partition_point(|run| run.range.end <= range.start);
        let runs = self.runs[first..].iter().take_while(move |run| run.range.start < range.end);
        runs.map(move |run| (run, run.range.start.max(range.start)..run.range.end.min(range.end)))
    }

    /// Gives `visit` what a reader would copy from `range`.
    pub fn read(&self, range: Range<usize>, visit: &mut Reader) {
        let is_formatting =
            |c: char| matches!(c, OBJECT | GAP | '\u{ad}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let visible =
            self.runs_in(range).filter(|(run, _)| run.style.text.visibility == crate::style::Visibility::Visible);
        for (run, range) in visible {
            let (text, step) = match &run.kind {
                RunKind::Formula(formula) => (&*formula.text, 0),
                RunKind::Picture(picture) => (picture.text(), 0),
                RunKind::Box(set) => {
                    read_box(set, visit);
                    continue;
                }
                _ => (&self.text[range.clone()], 1),
            };
            for (at, character) in text.char_indices().filter(|(_, character)| !is_formatting(*character)) {
                visit(character, Some((self, range.start + at * step)));
            }
        }
    }

    /// The picture that is all there is in it, with that picture's style.
    pub fn sole_picture(&self) -> Option<(&Arc<Picture>, &Arc<Style>, Option<u32>)> {
        let mut runs = self.runs.iter().filter(|run| !matches!(run.kind, RunKind::Gap(_)));
        match (runs.next()?, runs.next()) {
            (Run { kind: RunKind::Picture(picture), style, range }, None) => {
                Some((picture, style, self.offset_at(range.start)))
            }
            _ => None,
        }
    }

    /// The bidi level of each byte, or nothing if all of the text runs left to right.
    pub(super) fn levels(&self) -> &[Level] {
        self.levels.get_or_init(|| {
            let is_rtl = self.style.text.direction == Direction::Rtl;
            let may_turn = |c| matches!(c, '\u{590}'..='\u{8ff}' | '\u{200f}' | '\u{202b}' | '\u{202e}' | '\u{2067}' | '\u{fb1d}'..);
            if !is_rtl && !self.text.chars().any(may_turn) {
                return Vec::new();
            }
            ParagraphBidiInfo::new(&self.text, Some(if is_rtl { Level::rtl() } else { Level::ltr() })).levels
        })
    }

    /// The same text with `::first-line` applied wherever a run has not set the property itself.
    pub(super) fn restyled(&self, first_line: &TextStyle) -> Self {
        let mut copy = self.clone();
        let block = &self.style.text;
        for run in &mut copy.runs {
            let text = &mut Arc::make_mut(&mut run.style).text;
            macro_rules! overlay {
                ($($($field:ident).+),*) => {$(
                    if text.$($field).+ == block.$($field).+ {
                        text.$($field).+.clone_from(&first_line.$($field).+);
                    }
                )*};
            }
            overlay!(
                font.families,
                font.weight,
                font.slant,
                font.caps,
                font.case,
                size,
                color,
                letter_spacing,
                decoration
            );
        }
        copy
    }

    pub fn bytes(&self) -> usize {
        let per_run = size_of::<Run>() + size_of::<Style>();
        let object = |run: &Run| match &run.kind {
            RunKind::Formula(formula) => formula.bytes(),
            RunKind::Box(set) => set.bytes(),
            _ => 0,
        };
        size_of::<Self>()
            + self.runs.iter().map(object).sum::<usize>()
            + self.text.len()
            + self.runs.len() * per_run
            + self.marks.len() * size_of::<Mark>()
    }
}
