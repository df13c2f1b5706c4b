//! Shares out a section's notes among the feet of its pages.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use super::{PageSlice, SLACK};
use crate::flow::Panel;
use crate::inline::{Continuation, Line};
use crate::note::{Footnote, Footnotes, NoteSource, Placing};
use crate::setup::Frame;

/// In lines of the text: from the last of them to the first note, and from the rule to that.
const GAP: f32 = 0.8;
const UNDER_RULE: f32 = 0.25;
/// Between two notes, in their own lines.
const BETWEEN: f32 = 0.15;
/// Notes take no more of a page that has text too.
const LARGEST_SHARE: f32 = 0.62;
/// The costs, as squared shares of an empty page, of running a note over, of each page of it that is then left, and of
/// starting one on a later page than its call.
const RUN_OVER: f32 = 0.012;
const LEFT_OVER: f32 = 0.08;
const PARTED: f32 = 0.4;

/// The notes on one page, at their heights in its slice.
#[derive(Clone)]
pub(crate) struct Foot {
    pub frame: Frame,
    pub rule: f32,
    /// Whether the first began on an earlier page.
    pub is_continued: bool,
    pub parts: Vec<NotePart>,
}

#[derive(Clone)]
pub(crate) struct NotePart {
    pub source: Arc<NoteSource>,
    pub lines: Vec<Line>,
    pub panels: Vec<Panel>,
    pub span: Range<f32>,
}

/// The notes that are not yet on a page.
pub(super) struct NoteQueue {
    frame: Frame,
    page: Frame,
    waiting: VecDeque<Footnote>,
    /// Whether the first has begun.
    has_begun: bool,
    /// The text of those that have begun but have not been read, with the bottom of the line that calls each.
    unread: VecDeque<(f32, Arc<str>)>,
}

/// What the foot of a page would hold.
#[derive(Clone, Copy, Default)]
pub(super) struct Fit {
    /// With the gap above.
    pub height: f32,
    pub cost: f32,
    whole: usize,
    /// How much of the next.
    part: f32,
}

impl NoteQueue {
    pub fn new(Footnotes { frame, notes, .. }: Footnotes, page: Frame) -> Self {
        Self { frame, page, waiting: notes.into(), has_begun: false, unread: VecDeque::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// How many are called by lines that end above `cut`.
    pub fn due(&self, cut: f32) -> usize {
        self.waiting.partition_point(|note| note.due <= cut + SLACK)
    }

    /// For a page whose text ends at `cut`, and which itself ends at `foot`.
    pub fn fit(&self, cut: f32, foot: f32, is_last: bool) -> Fit {
        let room = (foot - cut).min(self.page.depth * if is_last { 1.0 } else { LARGEST_SHARE });
        self.fill(self.due(cut), room)
    }

    /// For a page that has no text. It takes a line at least, so that the notes come to an end.
    pub fn fit_alone(&self) -> Fit {
        let fit = self.fill(self.waiting.len(), self.page.depth);
        let first = self.waiting.front().into_iter().flat_map(|note| &note.galley.lines);
        let part = first.map(|line| line.rect.bottom()).fold(f32::INFINITY, f32::min);
        if fit.height > 0.0 { fit } else { Fit { height: (self.gap() + part).min(self.page.depth), part, ..fit } }
    }

    fn fill(&self, due: usize, room: f32) -> Fit {
        let mut fit = Fit::default();
        for note in self.waiting.iter().take(due) {
            let above = fit.height + if fit.whole == 0 { self.gap() } else { self.between() };
            let height = height_of(note);
            if above + height <= room + SLACK {
                fit.height = above + height;
                fit.whole += 1;
                continue;
            }
            let mut late = due - fit.whole - usize::from(fit.whole == 0 && self.has_begun);
            if let Some(part) = first_part(note, room - above) {
                fit.height = above + part;
                fit.part = part;
                late = due - fit.whole - 1;
            }
            let parted = if late > 0 { PARTED + 0.01 * late as f32 } else { 0.0 };
            fit.cost = RUN_OVER + LEFT_OVER * ((height - fit.part) / self.page.depth).min(1.0) + parted;
            break;
        }
        fit
    }

    /// Takes the notes of a page that ends at `foot`.
    pub fn take(&mut self, fit: Fit, foot: f32) -> Option<Foot> {
        if fit.height == 0.0 {
            return None;
        }
        let is_continued = self.has_begun;
        let mut top = (foot - fit.height + self.gap()).round();
        let rule = (top - UNDER_RULE * self.page.pitch).round();
        let mut parts = Vec::new();
        for height in std::iter::repeat_n(f32::INFINITY, fit.whole).chain((fit.part > 0.0).then_some(fit.part)) {
            let part = self.take_part(height, top)?;
            top = part.span.end + self.between();
            parts.push(part);
        }
        Some(Foot { frame: self.frame, rule, is_continued, parts })
    }

    fn take_part(&mut self, height: f32, top: f32) -> Option<NotePart> {
        let note = self.waiting.front_mut()?;
        if !self.has_begun && note.source.placing != Placing::Copy {
            let mut text = String::new();
            for line in &note.galley.lines {
                line.read(&mut |character, _| text.push(character));
            }
            self.unread.push_back((note.due, text.into()));
        }
        let span = top..top + height.min(height_of(note));
        let galley = &mut note.galley;
        galley.shift([0.0, top]);
        let lines = galley.lines.extract_if(.., |line| line.rect.bottom() <= span.end + SLACK).collect();
        let panels = galley
            .panels
            .iter()
            .filter(|panel| panel.rect.y < span.end && panel.rect.bottom() > top)
            .cloned()
            .collect();
        let part = NotePart { source: note.source.clone(), lines, panels, span };
        let rest = galley.lines.iter().map(|line| line.rect.y).reduce(f32::min);
        self.has_begun = rest.is_some();
        match rest {
            Some(rest) => galley.shift([0.0, -rest]),
            None => drop(self.waiting.pop_front()),
        }
        Some(part)
    }

    /// Has the page's text give the notes that have begun, after a paragraph, so that none parts a sentence.
    pub fn read_with(&mut self, page: &mut PageSlice, is_last: bool) {
        if self.unread.is_empty() {
            return;
        }
        let end = page.lines.iter().rposition(ends_paragraph).filter(|_| page.runs_on && !is_last);
        let (after, bottom) = match end {
            Some(index) => (index, page.lines[index].rect.bottom()),
            None if page.runs_on && !is_last => return,
            None => (usize::MAX, f32::INFINITY),
        };
        while let Some((_, text)) = self.unread.pop_front_if(|(due, _)| *due <= bottom + SLACK) {
            page.notes_read.push((after, text));
        }
    }

    fn gap(&self) -> f32 {
        (GAP * self.page.pitch).round()
    }

    fn between(&self) -> f32 {
        (BETWEEN * self.frame.pitch).round()
    }
}

fn height_of(note: &Footnote) -> f32 {
    let panels = note.galley.panels.iter().map(|panel| panel.rect.bottom());
    note.galley.lines.iter().map(|line| line.rect.bottom()).chain(panels).fold(0.0, f32::max)
}

/// The most of a note that fits in `room`, with two lines at least on each side of the cut.
fn first_part(note: &Footnote, room: f32) -> Option<f32> {
    let lines = &note.galley.lines;
    let bottoms = lines.get(1..lines.len().checked_sub(2)?)?.iter().map(|line| line.rect.bottom());
    bottoms.filter(|bottom| *bottom <= room + SLACK).reduce(f32::max)
}

/// A line of verse, or one that leads in to a list, may be a paragraph and still not end its sentence.
fn ends_paragraph(line: &Line) -> bool {
    let text = &line.paragraph.text;
    let is_trailing =
        |sign: char| sign.is_numeric() || sign.is_whitespace() || "[]()*†‡\"'”’»」』）\u{fffc}\u{2063}".contains(sign);
    line.next >= text.len()
        && line.continuation == Continuation::Ordinary
        && text.trim_end_matches(is_trailing).ends_with(['.', '!', '?', '…', '。', '！', '？', '।', '؟'])
}
