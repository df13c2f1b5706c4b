//! Cuts a galley into pages. A page is a slice of the galley, so whatever lies side by side stays so.

use std::ops::Range;

use crate::flow::{Galley, Keep, Panel};
use crate::inline::Line;
use crate::print::DisplayList;
use crate::setup::{Frame, Rect};

/// Heights that differ by less than this are the same.
const SLACK: f32 = 0.25;
/// The cost of a cut that passes through a line of another column, as a squared share of an empty page.
const THROUGH_A_LINE: f32 = 0.3;
/// A figure gives up as much as this share of its height rather than leave a hole at the foot of a page.
const FIGURE_GIVE: f32 = 0.25;
/// Less of a panel than this, in pixels, is the edge of a border that the page before has shown.
const SLIVER: f32 = 2.0;
/// More than a page of the smallest text has lines.
const MOST_CUTS: usize = 2048;

/// The lines and panels of one page, still at their heights in the galley.
#[derive(Default)]
pub(crate) struct PageSlice {
    pub lines: Vec<Line>,
    pub panels: Vec<Panel>,
    /// The height that lies at the top of the text block.
    pub top: f32,
    /// The heights that its panels are cut to.
    pub span: Range<f32>,
    /// Whether it starts a section or follows a forced break.
    pub is_opening: bool,
    pub kind: Kind,
}

#[derive(Default)]
pub(crate) enum Kind {
    #[default]
    Flowing,
    /// A picture that makes up a whole section.
    Plate,
    Note,
    /// Finished as the publisher laid it out. The lines are only its text.
    Fixed(DisplayList),
}

impl PageSlice {
    /// Leaves as much of the text block before its lines as after them.
    pub fn centre(&mut self, frame: &Frame) {
        let rects = self.lines.iter().map(|line| line.rect);
        let boxes = self.panels.iter().map(|panel| panel.rect);
        if let Some(all) = rects.chain(boxes).reduce(Rect::union).filter(|all| all.height < frame.depth) {
            self.top = (all.y - (frame.depth - all.height) / 2.0).round();
        }
    }

    /// As much of a galley as fits in `height`, from its first line or box, unless it has no lines.
    pub fn whole(Galley { mut lines, mut panels, .. }: Galley, height: f32) -> Option<Self> {
        let top =
            lines.iter().map(|line| line.rect.y).chain(panels.iter().map(|panel| panel.rect.y)).reduce(f32::min)?;
        lines.retain(|line| line.rect.bottom() <= top + height);
        panels.retain(|panel| panel.rect.y < top + height);
        let bottom = lines.iter().map(|line| line.rect.bottom()).reduce(f32::max)?;
        let bottom = panels.iter().map(|panel| panel.rect.bottom()).fold(bottom, f32::max).min(top + height);
        Some(Self { lines, panels, top, span: top..bottom, is_opening: false, kind: Kind::Note })
    }
}

struct PageBreaker<'a> {
    frame: &'a Frame,
    lines: Sweep<Line>,
    panels: Sweep<Panel>,
    keeps: Sweep<Keep>,
    breaks: Vec<f32>,
    /// Where the last page's panels ended, once there is a page.
    done: Option<f32>,
}

pub(crate) fn cut(galley: Galley, frame: &Frame) -> Vec<PageSlice> {
    let Galley { mut lines, panels, mut keeps, breaks } = galley;
    lines.retain(|line| line.rect.bottom().is_finite());
    keeps.retain(|keep| keep.bottom - keep.top <= frame.depth + SLACK);
    let lines = Sweep::new(lines, |line| line.rect.y);
    let panels = Sweep::new(panels, |panel| panel.rect.y);
    let keeps = Sweep::new(keeps, |keep| keep.top);
    let mut breaker = PageBreaker { frame, lines, panels, keeps, breaks, done: None };
    std::iter::from_fn(|| breaker.next_page()).collect()
}

impl PageBreaker<'_> {
    fn next_page(&mut self) -> Option<PageSlice> {
        let first = self.lines.ahead().next()?.rect;
        let depth = self.frame.depth;
        let (passed, coming) = self.breaks.split_at(self.breaks.partition_point(|at| *at <= first.y + SLACK));
        let next_break = coming.first().copied().unwrap_or(f32::INFINITY);
        let done = self.done.unwrap_or(0.0).min(first.y);
        let opening = passed.last().copied().filter(|at| *at + SLACK >= done).or(self.done.is_none().then_some(0.0));
        // Space above the first line gives way if the line would not fit, or would start at the foot.
        let top = opening.unwrap_or_else(|| self.natural_top(first.y, done));
        let top = top.max(first.bottom() - depth).max(first.y - depth / 2.0).min(first.y);
        let foot = (top + depth).max(first.bottom());

        self.lines.admit(foot.min(next_break) + SLACK);
        self.panels.admit(foot.min(next_break));
        let figure = self.yielding_figure(foot);
        let limit =
            (foot + figure.map_or(0.0, |figure| figure.height * FIGURE_GIVE)).min(next_break).max(first.bottom());
        self.lines.admit(limit + SLACK);
        self.keeps.admit(limit);
        self.keeps.open.retain(|(_, keep)| keep.bottom > top);
        let overflow = self.lines.ahead().find(|line| line.rect.bottom() > foot + SLACK);
        let is_last = overflow.is_none_or(|line| line.rect.y + SLACK >= next_break);
        let cut = if is_last { foot.min(limit) } else { self.best_cut(foot, limit) };

        let mut lines =
            in_order(self.lines.open.extract_if(.., |(_, line)| line.rect.bottom() <= cut + SLACK).collect());
        if let Some(figure) = figure.filter(|_| cut > foot) {
            shrink_figure(&mut lines, figure, cut - foot);
        }
        let span = top.max(done)..self.panels_end(cut).min(next_break).min(foot + self.frame.pitch / 2.0).max(cut);
        let panels = self.take_panels(&span);
        self.done = Some(span.end);
        Some(PageSlice { lines, panels, top, span, is_opening: opening.is_some(), kind: Kind::Flowing })
    }

    /// The top of a page that the text runs on to: its first line or box, or the line of the grid above that
    /// if a third of the page's lines stand on the grid.
    fn natural_top(&self, first_line: f32, done: f32) -> f32 {
        let Frame { pitch, depth, .. } = *self.frame;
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
        (is_clear && figure.bottom() + 3.0 * self.frame.pitch > foot).then_some(figure)
    }

    /// The line bottom that best trades white space above `foot` against what it would part.
    /// One below `foot` means that a figure must shrink.
    fn best_cut(&self, foot: f32, limit: f32) -> f32 {
        let mut bottoms: Vec<_> = self.lines.open().map(|line| line.rect.bottom()).collect();
        bottoms.retain(|bottom| *bottom <= limit + SLACK);
        bottoms.sort_by(|a, b| b.total_cmp(a));
        bottoms.dedup();
        // Each is weighed against every line, so of a crowd only some are tried.
        let step = bottoms.len().div_ceil(MOST_CUTS).max(1);
        let mut best_cut = limit;
        let mut least_cost = f32::INFINITY;
        for cut in bottoms.into_iter().step_by(step) {
            let misfit = ((foot - cut) / self.frame.depth).powi(2);
            if misfit >= least_cost {
                break;
            }
            let is_cut = |top: f32, bottom: f32| top + SLACK < cut && cut + SLACK < bottom;
            let broken = self.keeps.open().filter(|keep| is_cut(keep.top, keep.bottom));
            let through = self.lines.open().any(|line| is_cut(line.rect.y, line.rect.bottom()));
            let cost =
                misfit + broken.map(|keep| keep.strength.0.powi(2)).sum::<f32>() + f32::from(through) * THROUGH_A_LINE;
            if cost < least_cost {
                best_cut = cut;
                least_cost = cost;
            }
        }
        best_cut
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

fn in_order<T>(mut numbered: Vec<(usize, T)>) -> Vec<T> {
    numbered.sort_by_key(|(number, _)| *number);
    numbered.into_iter().map(|(_, thing)| thing).collect()
}

/// Things met in order of their tops, so that each page looks only at those near it. Each keeps its number
/// in the galley.
struct Sweep<T> {
    waiting: std::vec::IntoIter<(usize, T)>,
    open: Vec<(usize, T)>,
    top: fn(&T) -> f32,
}

impl<T> Sweep<T> {
    fn new(things: Vec<T>, top: fn(&T) -> f32) -> Self {
        let mut waiting: Vec<_> = things.into_iter().enumerate().collect();
        waiting.sort_by(|(_, a), (_, b)| top(a).total_cmp(&top(b)));
        Self { waiting: waiting.into_iter(), open: Vec::new(), top }
    }

    fn admit(&mut self, limit: f32) {
        let count = self.waiting.as_slice().partition_point(|(_, thing)| (self.top)(thing) <= limit);
        self.open.extend(self.waiting.by_ref().take(count));
    }

    fn open(&self) -> impl Iterator<Item = &T> {
        self.open.iter().map(|(_, thing)| thing)
    }

    /// All that is not yet on a page, from the top.
    fn ahead(&self) -> impl Iterator<Item = &T> {
        self.open.iter().chain(self.waiting.as_slice()).map(|(_, thing)| thing)
    }
}
