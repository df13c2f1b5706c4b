//! Turns a paragraph into lines that know their text and size. They hold no glyphs: counting pages needs none.

use std::ops::Range;
use std::sync::Arc;

use super::linebreak::{Edge, Method, Shape, break_lines};
use super::measure::Breakpoint;
use super::paragraph::{Paragraph, RunKind};
use super::shape::Shaper;
use super::word::Ending;
use crate::fonts::Fonts;
use crate::setup::{Frame, Rect};
use crate::style::{Align, Break, LineHeight, Style, TextStyle, VerticalAlign, WhiteSpace};

/// A column narrower than this many ems cannot be justified without holes.
const NARROWEST_JUSTIFIED: f32 = 15.0;
/// Longer paragraphs, in bytes, are never balanced.
const LONGEST_BALANCED: usize = 400;
/// An endless paragraph is broken this many bytes at a time, which bounds the memory it takes. The last lines of
/// each stretch are broken again with the next, so that the seam does not show.
const LONGEST_STRETCH: usize = 1 << 15;
const OVERLAP: usize = 8;
/// In ems: how far ruby and emphasis marks reach from the baseline, and the leading that has room for them.
const MARK_REACH: f32 = 1.4;
const ROOMY_LEADING: f32 = 1.55;
/// The least room above and below a formula, in its ems.
const FORMULA_CLEARANCE: f32 = 0.06;

/// What lines are made with.
pub(crate) struct Setter<'a> {
    pub fonts: &'a Fonts,
    pub shaper: &'a mut Shaper,
    pub frame: &'a Frame,
    pub method: Method,
}

#[derive(Clone)]
pub(crate) struct Line {
    pub paragraph: Arc<Paragraph>,
    pub text: Range<usize>,
    /// Where the next line starts, past any spaces.
    pub next: usize,
    pub ending: Ending,
    pub align: Align,
    /// The room the line has.
    pub rect: Rect,
    /// From the top of `rect`.
    pub baseline: f32,
    /// The width of the containing block, which pictures are sized by.
    pub column: f32,
    /// The width of the text, and of the word spaces in it, before justification.
    pub natural: f32,
    pub spaces: f32,
    /// Everything on the line is drawn this much larger.
    pub scale: f32,
    pub continuation: Continuation,
}

/// The least and the most width that some content can use.
#[derive(Clone, Copy, Default)]
pub(crate) struct Widths {
    pub least: f32,
    pub most: f32,
}

/// How the next line's text follows on from a line's.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Continuation {
    /// As its ending says.
    Ordinary,
    /// As after a drop capital.
    SameWord,
    /// As after a list marker.
    SameLine,
}

impl Line {
    pub fn splits_word(&self) -> bool {
        self.ending == Ending::Emergency && self.next == self.text.end
    }

    /// The width of the punctuation that `natural` leaves out because it may hang in the margin.
    pub fn hang(&self) -> f32 {
        let last = self.paragraph.text[self.text.clone()].chars().next_back().filter(|_| self.ending == Ending::Space);
        last.map_or(0.0, super::measure::hang) * self.paragraph.style.text.size
    }

    /// Whether something in the text separates this line from the next.
    pub fn separator(&self) -> Option<char> {
        match self.ending {
            _ if self.continuation == Continuation::SameWord => None,
            _ if self.continuation == Continuation::SameLine => Some(' '),
            Ending::Forced => Some('\n'),
            _ => (self.next > self.text.end).then_some(' '),
        }
    }

    /// The width of the word spaces over their natural width, if the line is justified.
    pub fn looseness(&self) -> Option<f32> {
        (self.align == Align::Justify && self.spaces > 0.0)
            .then(|| 1.0 + (self.rect.width - self.natural) / self.spaces)
    }
}

impl Setter<'_> {
    /// Breaks `paragraph` into lines of the given lengths, the last of which repeats. The lines are not yet placed.
    pub fn lines(&mut self, paragraph: &Arc<Paragraph>, widths: &[f32], column: f32) -> Vec<Line> {
        let mut lines = Vec::new();
        let mut start = 0;
        let mut restyled = paragraph.first_line.as_ref().map(|style| Arc::new(paragraph.restyled(&style.text)));
        loop {
            let end = paragraph.text.floor_char_boundary(start + LONGEST_STRETCH);
            let widths = &widths[lines.len().min(widths.len() - 1)..];
            let mut more = self.break_range(restyled.as_ref().unwrap_or(paragraph), start..end, widths, column);
            let count = more.len();
            if restyled.take().is_some() {
                more.truncate(1);
            } else if end < paragraph.text.len() {
                more.truncate(count.saturating_sub(OVERLAP).max(1));
            }
            let is_done = more.len() == count && end == paragraph.text.len();
            start = more.last().map(|line| line.next).filter(|next| *next > start).unwrap_or(end);
            lines.append(&mut more);
            if is_done {
                return lines;
            }
        }
    }

    /// The width of the paragraph's longest word, and of its longest line if nothing wrapped.
    pub fn extent(&mut self, paragraph: &Paragraph) -> Widths {
        let points = self.breakpoints(paragraph, 0..paragraph.text.len(), self.frame.measure, f32::INFINITY);
        let widest = |stops: &dyn Fn(Ending) -> bool| {
            let stops: Vec<_> = points.iter().filter(|point| stops(point.ending)).collect();
            // Punctuation that would hang has been taken off a word's width, but a box must hold it.
            let width = |pair: &[&Breakpoint]| (pair[1].end.width - pair[0].next.width) as f32;
            stops.windows(2).map(width).fold(0.0, f32::max)
        };
        let most = widest(&|ending| ending == Ending::Forced);
        let least =
            widest(&|ending| !matches!(ending, Ending::Hyphen | Ending::Emergency)) + 0.2 * paragraph.style.text.size;
        let least = if paragraph.is_pictures_only { least.min(4.0 * self.frame.em()) } else { least };
        Widths { least: least.min(most), most }
    }

    /// The height of the capitals of the style's first face, in ems.
    pub fn cap_height(&mut self, style: &TextStyle) -> f32 {
        self.shaper.stack(self.fonts, &style.font).0.faces[0].cap_height
    }

    fn break_range(
        &mut self,
        paragraph: &Arc<Paragraph>,
        range: Range<usize>,
        widths: &[f32],
        column: f32,
    ) -> Vec<Line> {
        let style = &paragraph.style.text;
        let narrowest = widths.iter().copied().fold(f32::INFINITY, f32::min);
        let runover = paragraph.runover(narrowest);
        let mut points = self.breakpoints(paragraph, range, column, narrowest - runover);
        for point in points.iter_mut().take_while(|_| runover > 0.0).filter(|point| point.ending != Ending::Forced) {
            point.next.width -= f64::from(runover);
        }
        let can_justify = column >= NARROWEST_JUSTIFIED * style.size && style.white_space != WhiteSpace::Pre;
        let align = if style.align == Align::Justify && !can_justify { Align::Start } else { style.align };
        let is_heading = paragraph.style.own.break_after == Break::Avoid;
        let edge = match align {
            Align::Justify => Edge::Justified,
            _ if (is_heading || align == Align::Center) && paragraph.text.len() < LONGEST_BALANCED => Edge::Balanced,
            _ => Edge::Ragged,
        };
        let shape = Shape { widths, edge, em: style.size };
        let pictures_only = paragraph.is_pictures_only;
        let chosen = break_lines(&points, &shape, self.method);
        let mut from = &points[0];
        let line = |(number, index): (usize, usize)| {
            let start = std::mem::replace(&mut from, &points[index]).next;
            let to = &points[index];
            let text = start.byte..to.end.byte.max(start.byte);
            let [above, below] = self.reach(paragraph, text.clone(), column, pictures_only);
            let is_last = to.ending == Ending::Forced;
            let last_align = style.align_last.unwrap_or(if align == Align::Justify { Align::Start } else { align });
            Line {
                paragraph: paragraph.clone(),
                text,
                next: to.next.byte,
                ending: to.ending,
                align: if is_last { last_align } else { align },
                rect: Rect {
                    x: 0.0,
                    y: 0.0,
                    width: shape.width(number),
                    height: (above + below).min(self.frame.depth),
                },
                baseline: above.min(self.frame.depth),
                column,
                natural: (to.end.width - start.width) as f32,
                spaces: (to.end.spaces - start.spaces) as f32,
                scale: 1.0,
                continuation: Continuation::Ordinary,
            }
        };
        chosen.into_iter().enumerate().map(line).collect()
    }

    /// How far a line reaches above and below its baseline. Only what would collide with the next line
    /// makes it taller, so that superscripts and fallback faces keep to the grid.
    fn reach(&mut self, paragraph: &Paragraph, text: Range<usize>, column: f32, pictures_only: bool) -> [f32; 2] {
        let block = &paragraph.style.text;
        let [mut above, mut below] = match ascent(block) {
            _ if pictures_only && !text.is_empty() => [0.0; 2],
            _ if self.frame.is_fixed() => self.published_reach(block),
            strut => [strut, block.pitch - strut],
        };
        // Leading that was chosen for ideographs has room for ruby and emphasis marks already.
        let mark_reach = if block.pitch < ROOMY_LEADING * block.size { MARK_REACH * block.size } else { 0.0 };
        let next_ruby = paragraph.annotations.partition_point(|(base, _)| base.start < text.start);
        if paragraph.annotations.get(next_ruby).is_some_and(|(base, _)| base.start < text.end) {
            above = above.max(mark_reach.ceil());
        }
        for (run, _) in paragraph.runs_in(text) {
            let style = &run.style.text;
            let (up, down) = match &run.kind {
                RunKind::Picture(picture) => {
                    let height = picture.size(&run.style, column, self.frame)[1];
                    let drop = if pictures_only { 0.0 } else { picture_drop(&run.style, height) };
                    (height - drop, drop)
                }
                RunKind::Formula(formula) => {
                    let em = formula.em(style, column, self.frame);
                    ((formula.ascent + FORMULA_CLEARANCE) * em, (formula.descent + FORMULA_CLEARANCE) * em)
                }
                RunKind::Text if self.frame.is_fixed() => {
                    let [up, down] = self.published_reach(style);
                    above = above.max(up + style.rise);
                    below = below.max(down - style.rise);
                    continue;
                }
                RunKind::Text if style.emphasis.mark.is_some() && mark_reach > 0.0 => {
                    if style.emphasis.line_side.is_under(style) { (0.0, 0.55 * mark_reach) } else { (mark_reach, 0.0) }
                }
                RunKind::Text if style.size > block.size * 1.2 => {
                    (style.rise + 0.85 * style.size, 0.3 * style.size - style.rise)
                }
                RunKind::Text => (style.rise + 0.6 * style.size, 0.15 * style.size - style.rise),
                RunKind::Gap(_) | RunKind::Combined => continue,
            };
            above = above.max(up.ceil());
            below = below.max(down.ceil());
        }
        [above, below]
    }

    /// How far a browser's line box reaches, which shares the leading equally about the face's own height.
    fn published_reach(&mut self, style: &TextStyle) -> [f32; 2] {
        let [up, down] = self.shaper.stack(self.fonts, &style.font).0.faces[0].reach.map(|reach| reach * style.size);
        let leading = if style.line_height == LineHeight::Normal { 0.0 } else { style.pitch - up - down };
        [up + leading / 2.0, down + leading / 2.0]
    }
}

/// From the top of a plain line to its baseline. It is the same for every face, so that mixed faces align.
pub(crate) fn ascent(style: &TextStyle) -> f32 {
    (style.pitch / 2.0 + 0.26 * style.size).round()
}

/// How far below the baseline a picture among text reaches.
pub(super) fn picture_drop(style: &Style, height: f32) -> f32 {
    let size = style.text.size;
    match style.own.vertical_align {
        VerticalAlign::Middle => height / 2.0 - 0.25 * size,
        VerticalAlign::Top => height - 0.8 * size,
        VerticalAlign::Bottom => 0.25 * size,
        _ => -style.text.rise,
    }
}
