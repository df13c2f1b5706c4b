//! Gathers a paragraph's text, collapsing white space as it goes.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::paragraph::{GAP, Mark, OBJECT, Origin, Paragraph, Run, RunKind};
use super::set_box::SetBox;
use super::word::is_ideographic;
use crate::math::Formula;
use crate::picture::Picture;
use crate::style::{Case, Combine, Style, WhiteSpace};

/// Marks are at most about this many bytes apart, so that finding an offset never means counting far.
const MARK_SPACING: usize = 256;
pub(crate) const TAB_WIDTH: usize = 4;
const BLOCK: usize = 16;
/// More characters than this cannot be read side by side in one em.
const LONGEST_COMBINED: usize = 5;

#[derive(Default)]
pub(crate) struct Collector {
    text: String,
    runs: Vec<Run>,
    marks: Vec<Mark>,
    annotations: Vec<(Range<usize>, Arc<Paragraph>)>,
    /// The origin that the next character would have without a new mark.
    expected: Option<Origin>,
    last: Last,
    /// Whether there is anything to make a line of.
    has_content: bool,
}

/// What the text ends with, as far as collapsing goes.
#[derive(Clone, Copy, Default, PartialEq)]
enum Last {
    #[default]
    LineStart,
    Space,
    Other,
}

impl Collector {
    pub fn len(&self) -> usize {
        self.text.len()
    }

    pub fn has_content(&self) -> bool {
        self.has_content
    }

    pub fn text(&mut self, mut text: &str, mut origin: Origin, style: &Arc<Style>) {
        if text.len() > BLOCK && !text.trim_ascii_start().is_empty() {
            self.text.reserve(text.len());
            self.marks.reserve(text.len() / MARK_SPACING + 1);
        }
        while let Some(first) = text.chars().next() {
            let length = match plain_length(text) {
                0 => {
                    self.special(first, &text[first.len_utf8()..], origin, style);
                    origin = advance(origin, &text[..first.len_utf8()]);
                    first.len_utf8()
                }
                length => {
                    self.push_plain(&text[..length], origin, style);
                    origin = self.expected.unwrap_or(origin);
                    length
                }
            };
            text = &text[length..];
        }
    }

    pub fn line_break(&mut self, style: &Arc<Style>) {
        self.trim_end();
        self.push("\n", Origin::Generated, style, RunKind::Text);
        self.last = Last::LineStart;
        self.has_content = true;
    }

    pub fn picture(&mut self, picture: Arc<Picture>, origin: Origin, style: &Arc<Style>) {
        self.push(OBJECT.encode_utf8(&mut [0; 4]), origin, style, RunKind::Picture(picture));
        self.last = Last::Other;
        self.has_content = true;
    }

    pub fn formula(&mut self, formula: Formula, origin: Origin, style: &Arc<Style>) {
        self.push(OBJECT.encode_utf8(&mut [0; 4]), origin, style, RunKind::Formula(Arc::new(formula)));
        self.last = Last::Other;
        self.has_content = true;
    }

    pub fn gap(&mut self, width: f32, style: &Arc<Style>) {
        if width > 0.0 {
            self.push(GAP.encode_utf8(&mut [0; 4]), Origin::Generated, style, RunKind::Gap(width));
        }
    }

    pub fn shift(&mut self, by: f32, style: &Arc<Style>) {
        if by != 0.0 {
            self.push(GAP.encode_utf8(&mut [0; 4]), Origin::Generated, style, RunKind::Shift(by));
        }
    }

    /// Keeps a place for an inline block.
    pub fn empty_box(&mut self, style: &Arc<Style>) {
        self.push(OBJECT.encode_utf8(&mut [0; 4]), Origin::Generated, style, RunKind::Box(Arc::default()));
        self.last = Last::Other;
        self.has_content = true;
    }

    /// A paragraph of one box.
    pub(super) fn boxed(set: SetBox, style: &Arc<Style>) -> Paragraph {
        let text = OBJECT.to_string();
        Paragraph {
            is_pictures_only: set.lines.is_empty(),
            is_displaced: true,
            runs: vec![Run { range: 0..text.len(), style: style.clone(), kind: RunKind::Box(Arc::new(set)) }],
            marks: vec![Mark { byte: 0, origin: Origin::Generated }],
            text,
            style: style.clone(),
            first_line: None,
            indented: false,
            annotations: Vec::new(),
            levels: OnceLock::new(),
        }
    }

    /// Adds bidi controls, which white space collapses across.
    pub fn controls(&mut self, controls: &str, style: &Arc<Style>) {
        if !controls.is_empty() {
            self.push(controls, Origin::Generated, style, RunKind::Text);
        }
    }

    /// Sets `ruby` over as much of these bytes as has none yet.
    pub fn annotate(&mut self, base: Range<usize>, ruby: Paragraph) {
        let start = self.annotations.last().map_or(base.start, |(last, _)| base.start.max(last.end));
        if start < base.end {
            self.annotations.push((start..base.end, Arc::new(ruby)));
        }
    }

    /// Takes what has been gathered, if it would make a line.
    pub fn finish(&mut self, style: &Arc<Style>) -> Option<Paragraph> {
        self.trim_end();
        let Self { text, runs, marks, annotations, has_content, .. } = std::mem::take(self);
        let style = style.clone();
        let levels = OnceLock::new();
        has_content.then(|| Paragraph {
            is_pictures_only: is_pictures_only(&text, &runs),
            is_displaced: runs.iter().any(|run| matches!(run.kind, RunKind::Box(_) | RunKind::Shift(_))),
            text,
            runs,
            marks,
            annotations,
            style,
            first_line: None,
            indented: false,
            levels,
        })
    }

    /// A paragraph of one generated string.
    pub fn plain(text: &str, style: &Arc<Style>) -> Option<Paragraph> {
        let mut collector = Self::default();
        collector.text(text, Origin::Generated, style);
        collector.finish(style)
    }

    fn special(&mut self, character: char, rest: &str, origin: Origin, style: &Arc<Style>) {
        match (character, style.text.white_space) {
            ('\n', WhiteSpace::Pre) if self.text.is_empty() => {}
            ('\n', WhiteSpace::Pre | WhiteSpace::PreLine) => self.line_break(style),
            (' ', WhiteSpace::Pre) => self.push_plain(" ", origin, style),
            ('\t', WhiteSpace::Pre) => {
                let column = self.text.chars().rev().take(MARK_SPACING).take_while(|c| *c != '\n').count();
                self.push_plain(&" ".repeat(TAB_WIDTH - column % TAB_WIDTH), Origin::Generated, style);
            }
            ('\r', WhiteSpace::Pre) => {}
            // Scripts that use no spaces do not gain one where the source file breaks a line.
            ('\n', _) if self.text.ends_with(is_ideographic) && rest.starts_with(is_ideographic) => {}
            (' ' | '\t' | '\n' | '\r' | '\x0c' | '\u{85}', _) if self.last == Last::Other => {
                self.push(" ", origin, style, RunKind::Text);
                self.last = Last::Space;
            }
            _ => {}
        }
    }

    fn push_plain(&mut self, text: &str, origin: Origin, style: &Arc<Style>) {
        let combines = style.text.combine == Combine::All && style.text.is_vertical();
        match style.text.font.case {
            _ if combines && text.chars().count() <= LONGEST_COMBINED => {
                self.push(text, origin, style, RunKind::Combined)
            }
            Case::Capitalize => self.push(&capitalize(text, self.last != Last::Other), origin, style, RunKind::Text),
            Case::FullWidth => {
                self.push(&text.chars().map(full_width).collect::<String>(), origin, style, RunKind::Text)
            }
            _ => self.push(text, origin, style, RunKind::Text),
        }
        self.last = Last::Other;
        self.has_content = true;
    }

    fn push(&mut self, text: &str, origin: Origin, style: &Arc<Style>, kind: RunKind) {
        let start = self.text.len();
        if self.expected != Some(origin) || self.marks.last().is_some_and(|mark| start - mark.byte >= MARK_SPACING / 2)
        {
            self.marks.push(Mark { byte: start, origin });
        }
        self.expected = Some(advance(origin, text));
        self.text.push_str(text);
        match (self.runs.last_mut(), &kind) {
            (Some(Run { range, style: last, kind: RunKind::Text }), RunKind::Text) if Arc::ptr_eq(last, style) => {
                range.end = self.text.len();
            }
            _ => self.runs.push(Run { range: start..self.text.len(), style: style.clone(), kind }),
        }
    }

    /// Takes off a space, and shifts that have nothing left to move.
    fn trim_end(&mut self) {
        while let Some(shift) = self.runs.pop_if(|run| matches!(run.kind, RunKind::Shift(_))) {
            self.text.truncate(shift.range.start);
            self.marks.pop_if(|mark| mark.byte == shift.range.start);
            self.expected = None;
        }
        if self.last != Last::Space || !self.text.ends_with(' ') {
            return;
        }
        self.text.pop();
        let end = self.text.len();
        self.runs.pop_if(|run| {
            run.range.end = end;
            run.range.is_empty()
        });
        self.marks.pop_if(|mark| mark.byte == end);
        self.expected = None;
        self.last = Last::Other;
    }
}

fn is_pictures_only(text: &str, runs: &[Run]) -> bool {
    runs.iter().any(|run| matches!(run.kind, RunKind::Picture(_)))
        && !runs.iter().any(|run| matches!(run.kind, RunKind::Formula(_) | RunKind::Box(_)))
        && text.chars().all(|c| matches!(c, OBJECT | GAP | ' ' | '\n'))
}

/// How much of `text` is printable words with single spaces between them, which can be copied as it is.
fn plain_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    if bytes.first().is_some_and(|first| *first <= b' ') {
        return 0;
    }
    let limit = text.floor_char_boundary(MARK_SPACING);
    let is_special = |at: usize| match bytes[at] {
        b' ' => at == 0 || bytes.get(at + 1).is_none_or(|next| *next <= b' '),
        0xc2 => bytes[at + 1] < 0xa0,
        byte => byte < b' ' || byte == 0x7f,
    };
    // Whole blocks are ruled out without a branch for each byte, which the compiler can vectorise.
    let is_clean = |block: &[u8; BLOCK + 1]| {
        let suspect = |(byte, next): (&u8, &u8)| {
            (*byte < b' ') | (*byte == 0x7f) | (*byte == 0xc2) | ((*byte == b' ') & (*next <= b' '))
        };
        !block.iter().zip(&block[1..]).fold(false, |any, pair| any | suspect(pair))
    };
    let mut blocks =
        (0..limit).step_by(BLOCK).filter(|at| *at == 0 || !bytes[*at..].first_chunk().is_some_and(is_clean));
    let length = blocks.find_map(|start| (start..limit.min(start + BLOCK)).find(|at| is_special(*at))).unwrap_or(limit);
    text[..length].trim_end_matches(' ').len()
}

fn advance(origin: Origin, text: &str) -> Origin {
    match origin {
        Origin::Text(offset) => Origin::Text(offset + text.chars().count() as u32),
        fixed => fixed,
    }
}

fn full_width(character: char) -> char {
    match character {
        ' ' => '\u{3000}',
        '!'..='~' => char::from_u32(u32::from(character) + 0xfee0).unwrap_or(character),
        _ => character,
    }
}

/// Keeps the number of characters, so that offsets hold.
fn capitalize(text: &str, mut at_word_start: bool) -> String {
    let convert = |character: char| {
        let capital = character.to_uppercase().next().filter(|_| at_word_start && character.to_uppercase().len() == 1);
        at_word_start = character.is_whitespace() || (at_word_start && !character.is_alphanumeric());
        capital.unwrap_or(character)
    };
    text.chars().map(convert).collect()
}
