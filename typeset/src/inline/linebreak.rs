//! Chooses the breakpoints that make a paragraph best as a whole, after Knuth and Plass.

use super::measure::Breakpoint;
use super::word::Ending;

/// Word spaces grow by this share of their width for a stretch ratio of one, and shrink by at most this.
const STRETCH: f32 = 0.5;
pub(super) const SHRINK: f32 = 0.25;
/// Looser lines are tried only where a line has no other way to end, which keeps the search linear and short.
const TOLERANCE: f32 = 1.6;
/// The ragged edge, in ems, that is as bad as word spaces stretched by `STRETCH`.
const RAG: f32 = 3.0;
const MAX_HYPHENS_IN_A_ROW: u8 = 2;
/// No real line has this many breakpoints; characters without width could have any number.
const LONGEST_LINE: usize = 256;

// Demerits. A line at stretch ratio one costs about 12,000.
const HYPHEN: f32 = 3_500.0;
/// Ragged text is hyphenated only to fill a hole of about eight ems.
const RAGGED_HYPHEN: f32 = 3e6;
const SECOND_HYPHEN: f32 = 6_000.0;
const HYPHEN_BEFORE_LAST_LINE: f32 = 12_000.0;
const DASH: f32 = 600.0;
/// A tight line next to a loose one.
const UNEVEN: f32 = 2_500.0;
/// A last line of only a few letters.
const RUNT: f32 = 8_000.0;
/// A last line that is only the end of a hyphenated word.
const FRAGMENT: f32 = 400_000.0;
/// No line costs more than `LOOSEST`, so that any line is preferred to a forbidden break.
const LOOSEST: f32 = 1e9;
const FORBIDDEN: f32 = 1e10;

/// How lines are chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Method {
    /// The breaks that make the whole paragraph most even.
    #[default]
    TotalFit,
    /// Each line takes all that fits at natural spacing, as in a web browser.
    Greedy,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Edge {
    Justified,
    Ragged,
    /// Ragged, with the last line as long as the others.
    Balanced,
}

pub(super) struct Shape<'a> {
    /// The length of each line. The last entry serves for all further lines.
    pub widths: &'a [f32],
    pub edge: Edge,
    pub em: f32,
    /// The number of a line that ends a page.
    pub unhyphenated: Option<usize>,
}

/// The best way found to reach a breakpoint.
#[derive(Clone, Copy)]
struct Route {
    demerits: f64,
    from: usize,
    lines: usize,
    ratio: f32,
    hyphens: u8,
}

/// The indices of the chosen breakpoints, without the start.
pub(super) fn break_lines(points: &[Breakpoint], shape: &Shape, method: Method) -> Vec<usize> {
    if method == Method::Greedy {
        return greedy(points, shape);
    }
    let unreached = Route { demerits: f64::INFINITY, from: 0, lines: 0, ratio: 0.0, hyphens: 0 };
    let mut routes = vec![unreached; points.len()];
    routes[0].demerits = 0.0;
    let mut far = 0;
    for from in 0..points.len() - 1 {
        let route = routes[from];
        if route.demerits.is_infinite() {
            continue;
        }
        let width = shape.width(route.lines);
        far = farthest(points, from, far, width, shape);
        for to in (from + 1..=far).rev() {
            let ratio = shape.ratio(&points[from], &points[to], width);
            if ratio < -1.0 && to > from + 1 {
                continue;
            }
            let demerits = route.demerits + f64::from(shape.demerits(&route, &points[from], &points[to], ratio));
            let ending = points[to].ending;
            if demerits < routes[to].demerits {
                let hyphens = if ending == Ending::Hyphen { route.hyphens.saturating_add(1) } else { 0 };
                routes[to] = Route { demerits, from, lines: route.lines + 1, ratio, hyphens };
            }
            if ratio > TOLERANCE
                && shape.edge != Edge::Balanced
                && !matches!(ending, Ending::Hyphen | Ending::Emergency)
            {
                break;
            }
        }
    }
    let trail = std::iter::successors(Some(points.len() - 1), |at| Some(routes[*at].from).filter(|from| *from > 0));
    let mut chosen: Vec<_> = trail.collect();
    chosen.reverse();
    chosen
}

/// The last breakpoint that a line from `from` might reach, starting the search at `guess`.
fn farthest(points: &[Breakpoint], from: usize, guess: usize, width: f32, shape: &Shape) -> usize {
    let start = &points[from].next;
    let reaches = |to: usize| {
        let end = &points[to].end;
        // Widths do not quite rise with the index, since a hyphen adds its own; half an em covers that.
        (end.width - start.width) as f32 - (end.spaces - start.spaces) as f32 * SHRINK <= width + shape.em / 2.0
    };
    let mut far = guess.max(from + 1);
    while far > from + 1 && !reaches(far) {
        far -= 1;
    }
    while points[far].ending != Ending::Forced && far < from + LONGEST_LINE && reaches(far + 1) {
        far += 1;
    }
    far
}

fn greedy(points: &[Breakpoint], shape: &Shape) -> Vec<usize> {
    let mut chosen = Vec::new();
    let mut from = 0;
    let mut hyphens = 0;
    while from + 1 < points.len() {
        let width = shape.width(chosen.len());
        let fits = |to: &usize| (points[*to].end.width - points[from].next.width) as f32 <= width;
        let is_allowed = |to: &usize| match points[*to].ending {
            Ending::Hyphen => hyphens < MAX_HYPHENS_IN_A_ROW,
            ending => ending != Ending::Emergency,
        };
        let mut fitting = (from + 1..=farthest(points, from, 0, width, shape)).rev().filter(fits);
        from = fitting.clone().find(is_allowed).or(fitting.next()).unwrap_or(from + 1);
        hyphens = if points[from].ending == Ending::Hyphen { hyphens + 1 } else { 0 };
        chosen.push(from);
    }
    chosen
}

impl Shape<'_> {
    pub fn width(&self, line: usize) -> f32 {
        self.widths[line.min(self.widths.len() - 1)]
    }

    /// How far the line must stretch (positive) or shrink (negative); below -1 it does not fit.
    fn ratio(&self, from: &Breakpoint, to: &Breakpoint, width: f32) -> f32 {
        // A hundredth of a pixel forgives the rounding in a box that was made exactly as wide as its text.
        let spare = width + 0.01 - (to.end.width - from.next.width) as f32;
        let spaces = (to.end.spaces - from.next.spaces) as f32;
        match self.edge {
            Edge::Justified if spare < 0.0 => spare / (spaces * SHRINK).max(0.001),
            _ if spare < 0.0 => -2.0,
            Edge::Justified | Edge::Ragged if to.ending == Ending::Forced => 0.0,
            Edge::Justified => {
                spare / ((spaces + (to.end.slack - from.next.slack) as f32) * STRETCH).max(0.05 * self.em)
            }
            Edge::Ragged => spare / (RAG * self.em),
            Edge::Balanced => spare / width.max(1.0),
        }
    }

    fn demerits(&self, route: &Route, from: &Breakpoint, to: &Breakpoint, ratio: f32) -> f32 {
        // A fully shrunk line reads about as well as one stretched by four fifths.
        let strain = if ratio < 0.0 { -0.8 * ratio } else { ratio };
        let per_line = if self.edge == Edge::Balanced { 300.0 } else { 10.0 };
        let line = (per_line + 100.0 * strain.powi(3)).powi(2).min(LOOSEST);
        let uneven = if (ratio - route.ratio).abs() > 1.2 && route.lines > 0 { UNEVEN } else { 0.0 };
        let ending = match to.ending {
            Ending::Space | Ending::Ideograph => 0.0,
            Ending::Dash => DASH,
            Ending::Emergency => FORBIDDEN,
            Ending::Hyphen if route.hyphens >= MAX_HYPHENS_IN_A_ROW => FORBIDDEN / 2.0,
            Ending::Hyphen if self.unhyphenated == Some(route.lines) => FORBIDDEN / 2.0,
            Ending::Hyphen if self.edge != Edge::Justified => RAGGED_HYPHEN,
            Ending::Hyphen => HYPHEN + f32::from(route.hyphens) * SECOND_HYPHEN,
            Ending::Forced if from.ending == Ending::Forced => 0.0,
            Ending::Forced => {
                let is_runt = ((to.end.width - from.next.width) as f32) < 2.0 * self.em;
                let is_fragment = to.end.spaces == from.next.spaces;
                match route.hyphens {
                    0 if is_runt => RUNT,
                    0 => 0.0,
                    _ if is_fragment => FRAGMENT,
                    _ => HYPHEN_BEFORE_LAST_LINE,
                }
            }
        };
        line + uneven + ending
    }
}
