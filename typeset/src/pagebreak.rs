//! Cuts a galley into pages. A page is a window on the galley, so whatever lies side by side stays so.

use std::ops::Range;

use crate::flow::{Bond, Galley, Panel};
use crate::inline::Line;
use crate::setup::Frame;

/// Heights that differ by less than this are the same.
const SLACK: f32 = 0.25;
/// The cost of a cut that passes through a line of another column, as a squared share of an empty page.
const THROUGH_A_LINE: f32 = 0.3;

/// The lines and panels of one page, still at their heights in the galley.
#[derive(Default)]
pub(crate) struct Window {
    pub lines: Vec<Line>,
    pub panels: Vec<Panel>,
    /// The height that lies at the top of the text block.
    pub top: f32,
    /// The heights that its panels are cut to.
    pub span: Range<f32>,
    /// Whether it starts a section or follows a forced break.
    pub is_opening: bool,
    /// Whether it is a picture that makes up the whole section.
    pub is_plate: bool,
}

pub(crate) fn cut(galley: Galley, frame: &Frame) -> Vec<Window> {
    let Galley { lines, panels, mut bonds, breaks } = galley;
    bonds.retain(|bond| bond.bottom - bond.top <= frame.depth + SLACK);
    let mut bonds = Sweep::new(bonds, |bond| bond.top);
    let mut lines = Sweep::new(lines.into_iter().enumerate().collect(), |(_, line)| line.rect.y);
    let mut panels = Sweep::new(panels.into_iter().enumerate().collect(), |(_, panel)| panel.rect.y);
    let (mut windows, mut last_cut) = (Vec::<Window>::new(), 0.0);

    while let Some(first) = lines.open.first().or(lines.waiting.last()).map(|(_, line)| line.rect) {
        let later_breaks = breaks.partition_point(|at| *at <= first.y + SLACK);
        let forced = breaks[..later_breaks].last().copied().filter(|at| *at + SLACK >= last_cut);
        let opening = forced.or(windows.is_empty().then_some(0.0));
        let top = opening.unwrap_or_else(|| {
            let starts = panels.open.iter().chain(panels.waiting.iter().rev()).map(|(_, panel)| panel.rect.y);
            let top = { starts }.find(|start| *start + SLACK >= last_cut).map_or(first.y, |start| start.min(first.y));
            (top / frame.pitch + 0.001).floor() * frame.pitch
        });
        // Space above the first line gives way if the line would not fit, or be left alone at the foot.
        let top = top.max(first.bottom() - frame.depth).max(first.y - frame.depth / 2.0).min(first.y);
        let next_break = breaks.get(later_breaks).copied().unwrap_or(f32::INFINITY);
        let limit = (top + frame.depth).min(next_break).max(first.bottom());

        lines.admit(limit + SLACK);
        bonds.admit(limit);
        bonds.open.retain(|bond| bond.bottom > top);
        let fits = |line: &Line, cut: f32| line.rect.bottom() <= cut + SLACK;
        let rest_starts = lines.open.iter().find(|(_, line)| !fits(line, limit)).or(lines.waiting.last());
        let is_last = rest_starts.is_none_or(|(_, line)| line.rect.y + SLACK >= next_break);
        let cut = if is_last { limit } else { best_cut(&lines.open, &bonds.open, limit, frame) };
        let mut placed: Vec<_> = lines.open.extract_if(.., |(_, line)| fits(line, cut)).collect();
        placed.sort_by_key(|(order, _)| *order);

        // The borders and rules that close this page's content stay with it, if there is room.
        panels.admit(limit);
        let next_line = lines.open.first().or(lines.waiting.last()).map_or(f32::INFINITY, |(_, line)| line.rect.y);
        let continues = |panel: &&Panel| panel.rect.y + SLACK >= cut && panel.rect.bottom() > next_line;
        let next_panel =
            panels.open.iter().map(|(_, panel)| panel).find(continues).map_or(f32::INFINITY, |panel| panel.rect.y);
        let end =
            next_line.min(next_panel).max(cut).min(next_break.max(cut)).min(top + frame.depth + frame.pitch / 2.0);
        let is_shown = |panel: &Panel| panel.rect.bottom() > top.max(last_cut.min(first.y)) + 2.0 && panel.rect.y < end;
        let mut shown: Vec<_> = panels
            .open
            .iter()
            .filter(|(_, panel)| is_shown(panel) || panel.rect.y >= top && panel.rect.y < end)
            .cloned()
            .collect();
        shown.sort_by_key(|(order, _)| *order);
        panels.open.retain(|(_, panel)| panel.rect.bottom() > end + 2.0 || panel.rect.y >= end);

        let start = if opening.is_some() { top } else { top.max(last_cut.min(first.y)) };
        windows.push(Window {
            lines: placed.into_iter().map(|(_, line)| line).collect(),
            panels: shown.into_iter().map(|(_, panel)| panel).collect(),
            span: start..end,
            top,
            is_opening: opening.is_some(),
            is_plate: false,
        });
        last_cut = end;
    }
    windows
}

/// The line bottom that best trades white space at the foot against the bonds it would cut.
fn best_cut(lines: &[(usize, Line)], bonds: &[Bond], limit: f32, frame: &Frame) -> f32 {
    let mut bottoms: Vec<_> =
        lines.iter().map(|(_, line)| line.rect.bottom()).filter(|bottom| *bottom <= limit + SLACK).collect();
    bottoms.sort_by(|a, b| b.total_cmp(a));
    bottoms.dedup();
    let mut best = (f32::INFINITY, limit);
    for cut in bottoms {
        let emptiness = ((limit - cut) / frame.depth).powi(2);
        if emptiness >= best.0 {
            break;
        }
        let is_cut = |top: f32, bottom: f32| top + SLACK < cut && cut + SLACK < bottom;
        let broken: f32 =
            bonds.iter().filter(|bond| is_cut(bond.top, bond.bottom)).map(|bond| bond.strength.0.powi(2)).sum();
        let through = lines.iter().any(|(_, line)| is_cut(line.rect.y, line.rect.bottom()));
        let cost = emptiness + broken + if through { THROUGH_A_LINE } else { 0.0 };
        if cost < best.0 {
            best = (cost, cut);
        }
    }
    best.1
}

/// Things met in order of their tops, so that each page looks only at those near it.
struct Sweep<T> {
    /// Lowest first, so that the next to come is the last.
    waiting: Vec<T>,
    open: Vec<T>,
    top: fn(&T) -> f32,
}

impl<T> Sweep<T> {
    fn new(mut waiting: Vec<T>, top: fn(&T) -> f32) -> Self {
        waiting.sort_by(|a, b| top(a).total_cmp(&top(b)));
        waiting.reverse();
        Self { waiting, open: Vec::new(), top }
    }

    fn admit(&mut self, limit: f32) {
        while let Some(next) = self.waiting.pop_if(|next| (self.top)(next) <= limit) {
            self.open.push(next);
        }
    }
}
