//! Cuts a galley into pages. A page is a slice of the galley, so whatever lies side by side stays so.

mod even;
mod foot;
mod slice;
mod sweep;

use std::ops::Range;
use std::sync::Arc;

use foot::{Fit, NoteQueue};
pub(crate) use slice::{Kind, PageSlice};
use sweep::{Sweep, in_order};

use crate::flow::{Galley, Keep, Panel, SetTable};
use crate::inline::{Ending, Line, Setter};
use crate::note::Footnotes;
use crate::setup::{Frame, Rect};

/// Heights that differ by less than this are the same.
const SLACK: f32 = 0.25;
/// The cost of a cut that passes through a line of another column, as a squared share of an empty page.
const THROUGH_A_LINE: f32 = 0.3;
/// The same for a cut after a hyphen, which is worth about four lines.
const AFTER_A_HYPHEN: f32 = 0.02;
/// To rid a page's last line of its hyphen, this many lines before it may be broken again, if the paragraph ends within
/// the second number.
const LINES_BEFORE: usize = 5;
const LINES_AFTER: usize = 96;
/// A figure gives up as much as this share of its height rather than leave a hole at the foot of a page.
const FIGURE_GIVE: f32 = 0.25;
/// Less of a panel than this, in pixels, is the edge of a border that the page before has shown.
const SLIVER: f32 = 2.0;
/// More than a page of the smallest text has lines.
const MOST_CUTS: usize = 2048;

struct PageBreaker<'s, 'a> {
    setter: &'s mut Setter<'a>,
    frame: Frame,
    lines: Sweep<Line>,
    panels: Sweep<Panel>,
    keeps: Sweep<Keep>,
    tables: Sweep<SetTable>,
    notes: NoteQueue,
    breaks: Vec<f32>,
    /// Where the last page's panels ended, once there is a page.
    done: Option<f32>,
}

pub(crate) fn cut(galley: Galley, mut notes: Footnotes, setter: &mut Setter) -> Vec<PageSlice> {
    let frame = *setter.frame;
    let Galley { mut lines, panels, mut keeps, tables, breaks, .. } = galley;
    lines.retain(|line| line.rect.bottom().is_finite());
    keeps.retain(|keep| keep.bottom - keep.top <= frame.depth + SLACK);
    notes.tie_to(&lines);
    let mut breaker = PageBreaker {
        setter,
        frame,
        lines: Sweep::new(lines, |line| line.rect.y),
        panels: Sweep::new(panels, |panel| panel.rect.y),
        keeps: Sweep::new(keeps, |keep| keep.top),
        tables: Sweep::new(tables, |table| table.rect.y),
        notes: NoteQueue::new(notes, frame),
        breaks,
        done: None,
    };
    let next = || {
        let mut page = breaker.next_page().or_else(|| breaker.page_of_notes())?;
        breaker.notes.read_with(&mut page, breaker.lines.ahead().next().is_none());
        Some(page)
    };
    std::iter::from_fn(next).collect()
}

impl PageBreaker<'_, '_> {
    fn next_page(&mut self) -> Option<PageSlice> {
        let first = self.lines.ahead().next()?.rect;
        let depth = self.frame.depth;
        let (passed, coming) = self.breaks.split_at(self.breaks.partition_point(|at| *at <= first.y + SLACK));
        let next_break = coming.first().copied().unwrap_or(f32::INFINITY);
        let done = self.done.unwrap_or(0.0).min(first.y);
        let opening = passed.last().copied().filter(|at| *at + SLACK >= done).or(self.done.is_none().then_some(0.0));
        // Space above the first line gives way if the line would not fit, or would start at the foot.
        let is_continuous = self.frame.is_continuous;
        // Strips meet between two rows of pixels, so that no seam shows in a box that lies across both.
        let seam = |height: f32| if is_continuous { height.floor() } else { height };
        let top = opening.unwrap_or_else(|| if is_continuous { done } else { self.natural_top(first.y, done) });
        let mut top = seam(top.max(first.bottom() - depth).max(first.y - depth / 2.0).min(first.y));
        let start = top.max(done);
        let header = self.header_over(start, first).filter(|_| !is_continuous);
        if let Some(header) = &header {
            top = header.rect.y;
        }
        let foot = (top + depth).max(first.bottom());

        self.lines.admit(foot.min(next_break) + SLACK);
        self.panels.admit(foot.min(next_break));
        let figure = self.yielding_figure(foot).filter(|_| !is_continuous);
        let limit =
            (foot + figure.map_or(0.0, |figure| figure.height * FIGURE_GIVE)).min(next_break).max(first.bottom());
        self.lines.admit(limit + SLACK);
        self.keeps.admit(limit);
        self.keeps.open.retain(|(_, keep)| keep.bottom > top);
        let ending = self.last_page(foot, next_break);
        let (cut, notes) = ending.map_or_else(|| self.unhyphenated_cut(foot, limit), |notes| (foot.min(limit), notes));

        let mut lines =
            in_order(self.lines.open.extract_if(.., |(_, line)| line.rect.bottom() <= cut + SLACK).collect());
        if let Some(figure) = figure.filter(|_| cut > foot) {
            shrink_figure(&mut lines, figure, cut - foot);
        }
        let lowest = if notes.height > 0.0 { foot - notes.height } else { foot } + self.frame.pitch / 2.0;
        let span = start..seam(self.panels_end(cut).min(next_break).min(lowest).max(cut.min(lowest))).max(start);
        let panels = self.take_panels(&span);
        self.done = Some(span.end);
        self.tables.admit(span.end);
        let shown = Rect::new(-depth, span.start, self.frame.measure + 2.0 * depth, span.end - span.start);
        let squeezed = self.tables.open().filter_map(|table| Some((table.rect.intersection(shown)?, table.squeezed?)));
        Some(PageSlice {
            squeezed: squeezed.collect(),
            lines,
            panels,
            top,
            span,
            is_opening: opening.is_some(),
            runs_on: self.lines.ahead().next().is_some_and(|line| line.rect.y + SLACK < next_break),
            header,
            foot: self.notes.take(notes, foot),
            ..PageSlice::default()
        })
    }

    /// What is left of the notes once the text has ended. They start at the head of the page.
    fn page_of_notes(&mut self) -> Option<PageSlice> {
        let fit = (!self.notes.is_empty()).then(|| self.notes.fit_alone())?;
        Some(PageSlice { foot: Some(self.notes.take(fit, fit.height)?), ..PageSlice::default() })
    }

    /// The header of the table that a page starts within, placed to end at `start`.
    fn header_over(&mut self, start: f32, first: Rect) -> Option<Line> {
        self.tables.admit(first.y);
        self.tables.open.retain(|(_, table)| table.rect.bottom() > first.y + SLACK);
        let mut headers = self.tables.open().filter_map(|table| table.header.as_ref());
        let header = headers.find(|header| header.rect.bottom() <= first.y + SLACK)?;
        let rect = Rect { y: start - header.rect.height, ..header.rect };
        (first.bottom() - rect.y <= self.frame.depth).then(|| Line { rect, ..header.clone() })
    }

    /// The notes of a page that ends at `foot`, if all up to the next break fits on it.
    fn last_page(&self, foot: f32, next_break: f32) -> Option<Fit> {
        let overflow = self.lines.ahead().find(|line| line.rect.bottom() > foot + SLACK);
        if overflow.is_some_and(|line| line.rect.y + SLACK < next_break) {
            return None;
        }
        let lines = self.lines.open().map(|line| line.rect.bottom()).filter(|bottom| *bottom <= next_break + SLACK);
        let boxes = self.panels.open().map(|panel| panel.rect.bottom());
        let bottom = lines.chain(boxes).filter(|bottom| *bottom <= foot + SLACK).fold(f32::MIN, f32::max);
        Some(self.notes.fit(bottom, foot, true)).filter(|fit| fit.cost == 0.0)
    }

    /// Nobody should have to turn a leaf in the middle of a word. Which side a page falls on is not yet known, so none
    /// ends in one: its last paragraph is broken again, or else the page ends sooner.
    fn unhyphenated_cut(&mut self, foot: f32, limit: f32) -> (f32, Fit) {
        let best @ (cut, _) = self.best_cut(foot, limit, 0.0);
        match self.hyphenated_at(cut).cloned() {
            Some(last) if !self.break_again(&last) => self.best_cut(foot, limit, AFTER_A_HYPHEN),
            _ => best,
        }
    }

    fn hyphenated_at(&self, cut: f32) -> Option<&Line> {
        self.lines.open().find(|line| line.ending == Ending::Hyphen && (line.rect.bottom() - cut).abs() <= SLACK)
    }

    fn break_again(&mut self, last: &Line) -> bool {
        let is_own = |line: &Line| Arc::ptr_eq(&line.paragraph, &last.paragraph);
        let near = self.lines.open.len() + LINES_AFTER;
        let own: Vec<_> = self.lines.ahead().take(near).filter(|line| is_own(line)).collect();
        let Some(at) = own.iter().position(|line| line.text == last.text) else { return false };
        let is_forced = |line: &&Line| line.ending == Ending::Forced;
        let first =
            own[..at].iter().rposition(is_forced).map_or(0, |forced| forced + 1).max(at.saturating_sub(LINES_BEFORE));
        let Some(end) = own[at..].iter().position(is_forced).map(|forced| at + forced) else { return false };
        // A call must stay on the line that its note is tied to.
        if self.notes.due(own[end].rect.bottom()) > self.notes.due(own[first].rect.y) {
            return false;
        }
        let old: Vec<_> = own[first..=end].iter().copied().cloned().collect();
        let Some(new) = self.setter.unhyphenated(&old, at - first) else { return false };
        for (new, line) in new.into_iter().zip(self.lines.ahead_mut().filter(|line| is_own(line)).skip(first)) {
            *line = new;
        }
        true
    }

    /// The top of a page that the text runs on to: its first line or box, or the line of the grid above that
    /// if a third of the page's lines stand on the grid.
    fn natural_top(&self, first_line: f32, done: f32) -> f32 {
        let Frame { pitch, depth, .. } = self.frame;
        let first_panel = self.panels.ahead().map(|panel| panel.rect.y).find(|top| *top + SLACK >= done);
        let top = first_panel.map_or(first_line, |panel| panel.min(first_line));
        let lines = self.lines.ahead().take_while(|line| line.rect.y < top + depth);
        let votes = lines.map(|line| if line.rect.height == pitch && line.rect.y % pitch == 0.0 { 2 } else { -1 });
        if votes.sum::<i32>() > 0 { (top / pitch).floor() * pitch } else { top }
    }

    /// The last figure on the page, if it stands clear of other things and it or its caption crosses `foot`.
    fn yielding_figure(&self, foot: f32) -> Option<Rect> {
        let figure = self.lines.open().filter(|line| line.paragraph.is_pictures_only).last()?.rect;
        let beside = self.lines.open().filter(|line| line.rect.y < figure.bottom() && line.rect.bottom() > figure.y);
        let is_clear = beside.count() == 1 && self.panels.open().all(|panel| panel.rect.bottom() <= figure.y);
        (is_clear
            && self.notes.due(figure.bottom() + self.frame.depth) == 0
            && figure.bottom() + 3.0 * self.frame.pitch > foot)
            .then_some(figure)
    }

    /// The line bottom that best trades white space above `foot` against what it would part.
    /// One below `foot` means that a figure must shrink.
    fn best_cut(&self, foot: f32, limit: f32, after_a_hyphen: f32) -> (f32, Fit) {
        let mut bottoms: Vec<_> = self.lines.open().map(|line| line.rect.bottom()).collect();
        bottoms.retain(|bottom| *bottom <= limit + SLACK);
        bottoms.sort_by(|a, b| b.total_cmp(a));
        bottoms.dedup();
        // Each is weighed against every line, so of a crowd only some are tried.
        let step = bottoms.len().div_ceil(MOST_CUTS).max(1);
        let mut best = (limit, Fit::default());
        let has_notes = self.notes.due(limit) > 0;
        let mut least_cost = f32::INFINITY;
        for cut in bottoms.into_iter().step_by(step) {
            let notes = self.notes.fit(cut, foot, false);
            let misfit = ((foot - cut - notes.height) / self.frame.depth).powi(2) + notes.cost;
            if misfit >= least_cost {
                // Without notes, every earlier cut leaves more room empty.
                if has_notes { continue } else { break }
            }
            let is_cut = |top: f32, bottom: f32| top + SLACK < cut && cut + SLACK < bottom;
            let broken = self.keeps.open().filter(|keep| is_cut(keep.top, keep.bottom));
            let through = self.lines.open().any(|line| is_cut(line.rect.y, line.rect.bottom()));
            let cost = misfit
                + broken.map(|keep| keep.strength.0.powi(2)).sum::<f32>()
                + f32::from(through) * THROUGH_A_LINE
                + if after_a_hyphen > 0.0 && self.hyphenated_at(cut).is_some() { after_a_hyphen } else { 0.0 };
            if cost < least_cost {
                best = (cut, notes);
                least_cost = cost;
            }
        }
        best
    }

    /// The borders and rules that close a page's content stay with it; a box that opens the next page's does not.
    fn panels_end(&self, cut: f32) -> f32 {
        let next_line = self.lines.ahead().next().map_or(f32::INFINITY, |line| line.rect.y);
        let opens_next =
            self.panels.open().map(|panel| panel.rect).find(|rect| rect.y + SLACK >= cut && rect.bottom() > next_line);
        opens_next.map_or(next_line, |rect| rect.y.min(next_line))
    }

    fn take_panels(&mut self, span: &Range<f32>) -> Vec<Panel> {
        let is_shown = |rect: Rect| rect.y < span.end && (rect.y >= span.start || rect.bottom() > span.start + SLIVER);
        let shown = in_order(self.panels.open.iter().filter(|(_, panel)| is_shown(panel.rect)).cloned().collect());
        self.panels.open.retain(|(_, panel)| panel.rect.y >= span.end || panel.rect.bottom() > span.end + SLIVER);
        shown
    }
}

/// Takes `excess` off the height of the line at `figure`, and moves up what is below it.
fn shrink_figure(lines: &mut [Line], figure: Rect, excess: f32) {
    for line in lines {
        if line.rect == figure {
            let scale = (figure.height - excess) / figure.height;
            line.rect.height = figure.height - excess;
            line.baseline *= scale;
            line.scale *= scale;
        } else if line.rect.y >= figure.bottom() {
            line.rect.y -= excess;
        }
    }
}
