//! Turns a paragraph into lines that know their text and size. They hold no glyphs: counting pages needs none.

use std::ops::Range;
use std::sync::Arc;

use super::linebreak::{Aim, Edge, Method, Shape, break_lines};
use super::measure::Breakpoint;
use super::paragraph::{Paragraph, Reader, RunKind};
use super::shape::Shaper;
use super::word::Ending;
use crate::fonts::Fonts;
use crate::picture::Pictures;
use crate::setup::{Frame, Rect};
use crate::style::{Align, Break, Direction, LineHeight, Style, TextStyle, VerticalAlign, WhiteSpace};

/// A column narrower than this many ems cannot be justified without holes.
const NARROWEST_JUSTIFIED: f32 = 15.0;
/// Longer paragraphs, in bytes, are never balanced.
const LONGEST_BALANCED: usize = 400;
/// An endless paragraph is broken this many bytes at a time, which bounds the memory it takes. The last lines of
/// each stretch are broken again with the next, so that the seam does not show.
const LONGEST_STRETCH: usize = 1 << 15;
const OVERLAP: usize = 8;
/// Room for this many breakpoints is kept for the next paragraph.
const SPARE_POINTS: usize = 2048;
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
    /// A label has none.
    pub pictures: Option<&'a Pictures>,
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
    /// How far to the left of `rect` something that is shifted may be printed.
    pub room_outside: f32,
    /// Whether it is the rest of a line of code that had to wrap.
    pub is_runover: bool,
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

    /// Gives `visit` what a reader would copy from it, and what parts it from the next.
    pub fn read(&self, visit: &mut Reader) {
        self.paragraph.read(self.text.clone(), visit);
        if let Some(separator) = self.separator() {
            let is_in_text = separator == ' ' && self.next > self.text.end;
            visit(separator, is_in_text.then_some((&self.paragraph, self.text.end)));
        }
    }

    /// The part of its room that it fills.
    pub fn ink(&self) -> Range<f32> {
        let Rect { x, width, .. } = self.rect;
        let spare = (width - self.natural * self.scale).max(0.0);
        match (self.align, self.paragraph.style.text.direction) {
            (Align::Justify, _) => x..x + width,
            (Align::Center, _) => x + spare / 2.0..x + width - spare / 2.0,
            (Align::Right, _) | (Align::End, Direction::Ltr) | (Align::Start, Direction::Rtl) => x + spare..x + width,
            _ => x..x + width - spare,
        }
    }

    pub fn baseline_y(&self) -> f32 {
        self.rect.y + self.baseline
    }

    /// Scales it about the origin, and then moves it.
    pub fn transform(&mut self, scale: f32, by: [f32; 2]) {
        self.rect = self.rect.transformed(scale, by);
        self.baseline *= scale;
        self.scale *= scale;
        self.room_outside *= scale;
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
    pub fn within<'f>(&'f mut self, frame: &'f Frame) -> Setter<'f> {
        Setter { fonts: self.fonts, shaper: self.shaper, frame, method: self.method, pictures: self.pictures }
    }

    /// Breaks `paragraph` into lines of the given lengths, the last of which repeats. The lines are not yet placed.
    pub fn lines(&mut self, paragraph: &Arc<Paragraph>, widths: &[f32], column: f32) -> Vec<Line> {
        self.lines_in(paragraph, 0..paragraph.text.len(), widths, column)
    }

    /// As `lines`, for part of the text.
    pub fn lines_in(
        &mut self,
        paragraph: &Arc<Paragraph>,
        range: Range<usize>,
        widths: &[f32],
        column: f32,
    ) -> Vec<Line> {
        let mut lines = Vec::new();
        let mut start = range.start;
        let first_line = paragraph.first_line.as_ref().filter(|_| start == 0);
        let mut restyled = first_line.map(|style| Arc::new(paragraph.restyled(&style.text)));
        loop {
            let end = paragraph.text.floor_char_boundary(start + LONGEST_STRETCH).min(range.end);
            let widths = &widths[lines.len().min(widths.len() - 1)..];
            let mut more =
                self.break_range(restyled.as_ref().unwrap_or(paragraph), start..end, widths, column, Aim::default());
            let count = more.len();
            if restyled.take().is_some() {
                more.truncate(1);
            } else if end < range.end {
                more.truncate(count.saturating_sub(OVERLAP).max(1));
            }
            let is_done = more.len() == count && end == range.end;
            if is_done && lines.is_empty() {
                return more;
            }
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

    /// The width of some text that has no forced break, with the spaces at its end.
    pub fn width_of(&mut self, paragraph: &Paragraph, range: Range<usize>) -> f32 {
        let points = self.breakpoints(paragraph, range, self.frame.measure, f32::INFINITY);
        points.last().map_or(0.0, |point| point.next.width as f32)
    }

    /// The height of the capitals of the style's first face, in ems.
    pub fn cap_height(&mut self, style: &TextStyle) -> f32 {
        self.shaper.stack(self.fonts, &style.font).0.faces[0].cap_height
    }

    pub(super) fn break_range(
        &mut self,
        paragraph: &Arc<Paragraph>,
        range: Range<usize>,
        widths: &[f32],
        column: f32,
        aim: Aim,
    ) -> Vec<Line> {
        let style = &paragraph.style.text;
        let narrowest = widths.iter().copied().fold(f32::INFINITY, f32::min);
        let mut points = self.breakpoints(paragraph, range, column, narrowest);
        let can_justify = column >= NARROWEST_JUSTIFIED * style.size && style.white_space != WhiteSpace::Pre;
        let align = if style.align == Align::Justify && !can_justify { Align::Start } else { style.align };
        let is_heading = paragraph.style.own.break_after == Break::Avoid;
        let edge = match align {
            Align::Justify => Edge::Justified,
            _ if (is_heading || align == Align::Center) && paragraph.text.len() < LONGEST_BALANCED => Edge::Balanced,
            _ if style.white_space == WhiteSpace::Pre => Edge::Ragged,
            _ => Edge::Verse,
        };
        let shape = Shape { widths, edge, em: style.size, aim };
        let pictures_only = paragraph.is_pictures_only;
        let mut routes = std::mem::take(&mut self.shaper.spare_routes);
        let method = self.method;
        let chosen = break_lines(&mut points, &mut routes, &shape, method, &mut |point, out| {
            self.hyphenate_after(paragraph, point, out)
        });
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
                room_outside: 0.0,
                is_runover: false,
            }
        };
        let lines = chosen.into_iter().enumerate().map(line).collect();
        if points.capacity() <= SPARE_POINTS {
            self.shaper.spare_points = points;
            self.shaper.spare_routes = routes;
        }
        lines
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
                // A little padding round a word does not push the lines apart.
                RunKind::Box(set) if set.lines.len() == 1 && set.height <= 1.3 * block.pitch => {
                    (set.baseline - 0.2 * block.pitch, set.height - set.baseline - 0.2 * block.pitch)
                }
                RunKind::Box(set) => (set.baseline, set.height - set.baseline),
                RunKind::Gap(_) | RunKind::Shift(_) | RunKind::Combined => continue,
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
