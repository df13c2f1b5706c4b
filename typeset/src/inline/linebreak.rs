//! Chooses the breakpoints that make a paragraph best as a whole, after Knuth and Plass.

use std::collections::BTreeMap;
use std::ops::Range;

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
/// The next word is hyphenated only for a line that is looser than this without it, since a hyphen costs about as much.
const HYPHEN_TRIED: f32 = 0.55;
/// The same where that word would fit whole.
const SHORTER_HYPHEN_TRIED: f32 = 1.2;
const RAGGED_HYPHEN_TRIED: f32 = 2.0;
/// No line is tried from a breakpoint that costs this much more to reach than the one after it.
const HOPELESS: f64 = 40_000.0;
/// In ems.
const SHORTEST_LAST_LINE: f32 = 2.0;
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
    /// Ragged, but word spaces shrink to keep a whole line of verse from turning over.
    Verse,
    /// Ragged, with the last line as long as the others.
    Balanced,
}

pub(super) struct Shape<'a> {
    /// The length of each line. The last entry serves for all further lines.
    pub widths: &'a [f32],
    pub edge: Edge,
    pub em: f32,
    pub aim: Aim,
}

/// What is asked of lines that are broken again once their page is known.
#[derive(Clone, Copy, Default)]
pub(super) struct Aim {
    pub page_end: PageEnd,
    /// There must be this many, with none very loose and the last no mere scrap. If that cannot be, there are none.
    pub lines: Option<usize>,
}

/// Where a page ends among the lines, if that is known.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum PageEnd {
    #[default]
    Unknown,
    /// After the line with this number, from zero, which is then not to end in a hyphen.
    After(usize),
    /// After the last, which is not the paragraph's last and must be full.
    AfterAll,
}

/// The best way found to reach a breakpoint.
#[derive(Clone, Copy)]
pub(super) struct Route {
    demerits: f64,
    from: u32,
    lines: u32,
    ratio: f32,
    hyphens: u8,
    /// Which breakpoints lie within the word after it, once that has been hyphenated.
    within: [u32; 2],
}

const UNREACHED: Route = Route { demerits: f64::INFINITY, from: 0, lines: 0, ratio: 0.0, hyphens: 0, within: [0; 2] };

/// Adds the places where the word after a breakpoint may be hyphenated.
pub(super) type Hyphenate<'a> = dyn FnMut(Breakpoint, &mut Vec<Breakpoint>) + 'a;

/// The breakpoints that were given come first, in order. Those found by hyphenation are added after them.
struct Search<'a, 'h> {
    points: &'a mut Vec<Breakpoint>,
    routes: &'a mut Vec<Route>,
    shape: &'a Shape<'a>,
    hyphenate: &'a mut Hyphenate<'h>,
}

/// The indices of the chosen breakpoints, without the start. `routes` is only room to work in.
pub(super) fn break_lines(
    points: &mut Vec<Breakpoint>,
    routes: &mut Vec<Route>,
    shape: &Shape,
    method: Method,
    hyphenate: &mut Hyphenate,
) -> Vec<usize> {
    let last = points.len() - 1;
    routes.clear();
    routes.resize(points.len(), UNREACHED);
    let mut search = Search { points, routes, shape, hyphenate };
    match (shape.aim.lines, method) {
        (Some(count), _) => search.exactly(last, count),
        (None, Method::Greedy) => search.greedy(last),
        (None, Method::TotalFit) => search.total_fit(last),
    }
}

impl Search<'_, '_> {
    fn total_fit(&mut self, last: usize) -> Vec<usize> {
        self.routes[0].demerits = 0.0;
        let mut far = 0;
        for given in 0..last {
            let [first, end] = self.routes[given].within.map(|index| index as usize);
            for from in std::iter::once(given).chain(first..end) {
                let demerits = self.routes[from].demerits;
                let is_outdone = || {
                    self.points[from].ending != Ending::Forced && self.routes[given + 1].demerits + HOPELESS < demerits
                };
                if demerits.is_finite() && !is_outdone() {
                    far = self.lines_from(from, given + 1, far);
                }
            }
        }
        let mut chosen = Vec::with_capacity(self.routes[last].lines as usize);
        chosen.extend(std::iter::successors(Some(last), |at| {
            Some(self.routes[*at].from as usize).filter(|from| *from > 0)
        }));
        chosen.reverse();
        chosen
    }

    /// Tries the lines that start at `from`, after which `next` is the first of the given breakpoints. Gives the last of
    /// those that such a line might reach, starting the search for it at `guess`.
    fn lines_from(&mut self, from: usize, next: usize, guess: usize) -> usize {
        let route = self.routes[from];
        let start = self.points[from];
        let width = self.shape.width(route.lines as usize);
        let far = self.farthest(&start, next, guess, width);
        let mut has_fitted = false;
        for to in (next..=far).rev() {
            let ratio = self.shape.ratio(&start, &self.points[to], width);
            if ratio < -1.0 && to > next {
                continue;
            }
            self.offer(from, to, ratio);
            let loosest_unhyphenated = match self.shape.edge {
                Edge::Justified if has_fitted => SHORTER_HYPHEN_TRIED,
                Edge::Justified => HYPHEN_TRIED,
                Edge::Ragged | Edge::Verse | Edge::Balanced => RAGGED_HYPHEN_TRIED,
            };
            has_fitted = true;
            if ratio > loosest_unhyphenated {
                for hyphen in self.within_word_after(to) {
                    let ratio = self.shape.ratio(&start, &self.points[hyphen], width);
                    if ratio >= -1.0 {
                        self.offer(from, hyphen, ratio);
                    }
                }
            }
            if ratio > TOLERANCE
                && self.shape.edge != Edge::Balanced
                && !matches!(self.points[to].ending, Ending::Hyphen | Ending::Emergency)
            {
                break;
            }
        }
        far
    }

    #[inline(always)]
    fn offer(&mut self, from: usize, to: usize, ratio: f32) {
        let route = self.routes[from];
        let demerits =
            route.demerits + f64::from(self.shape.demerits(&route, &self.points[from], &self.points[to], ratio));
        let best = &mut self.routes[to];
        if demerits < best.demerits {
            let hyphens = if self.points[to].ending == Ending::Hyphen { route.hyphens.saturating_add(1) } else { 0 };
            *best = Route { demerits, from: from as u32, lines: route.lines + 1, ratio, hyphens, within: best.within };
        }
    }

    fn within_word_after(&mut self, given: usize) -> Range<usize> {
        let point = self.points[given];
        if point.unhyphenated_word > 0 && point.ending != Ending::Forced {
            let first = self.points.len();
            (self.hyphenate)(point, self.points);
            self.points[given].unhyphenated_word = 0;
            self.routes.resize(self.points.len(), UNREACHED);
            self.routes[given].within = [first as u32, self.points.len() as u32];
        }
        let [first, end] = self.routes[given].within;
        first as usize..end as usize
    }

    fn farthest(&self, start: &Breakpoint, next: usize, guess: usize, width: f32) -> usize {
        let reaches = |to: usize| {
            let end = &self.points[to].end;
            // Widths do not quite rise with the index, since a hyphen adds its own; half an em covers that.
            (end.width - start.next.width) as f32 - (end.spaces - start.next.spaces) as f32 * SHRINK
                <= width + self.shape.em / 2.0
        };
        let mut far = guess.max(next);
        while far > next && !reaches(far) {
            far -= 1;
        }
        while self.points[far].ending != Ending::Forced && far + 1 < next + LONGEST_LINE && reaches(far + 1) {
            far += 1;
        }
        far
    }

    /// Keeps the best way to each breakpoint for each number of lines, which is too slow for all but a page in hand.
    fn exactly(&mut self, last: usize, count: usize) -> Vec<usize> {
        let mut order = Vec::new();
        for given in 0..=last {
            order.push(given);
            order.extend(self.within_word_after(given));
        }
        // For each number of lines, the ways found, by their places in `order`.
        let mut layers = vec![BTreeMap::from([(0, Route { demerits: 0.0, ..UNREACHED })])];
        for line in 0..count {
            let mut reached = BTreeMap::new();
            for (&from, route) in &layers[line] {
                let start = &self.points[order[from]];
                for (to, index) in order.iter().enumerate().skip(from + 1).take(LONGEST_LINE) {
                    let end = &self.points[*index];
                    let ratio = self.shape.ratio(start, end, self.shape.width(line));
                    if ratio < -1.0 && end.ending != Ending::Hyphen {
                        break;
                    }
                    let demerits = route.demerits + f64::from(self.shape.demerits(route, start, end, ratio));
                    let is_short = ((end.end.width - start.next.width) as f32) < SHORTEST_LAST_LINE * self.shape.em;
                    let ends_paragraph = end.ending == Ending::Forced && self.shape.aim.page_end != PageEnd::AfterAll;
                    let is_scrap = ends_paragraph && (is_short || start.ending == Ending::Hyphen);
                    if !is_scrap
                        && (-1.0..=TOLERANCE).contains(&ratio)
                        && demerits < reached.get(&to).unwrap_or(&UNREACHED).demerits
                    {
                        let hyphens = if end.ending == Ending::Hyphen { route.hyphens + 1 } else { 0 };
                        reached.insert(
                            to,
                            Route { demerits, from: from as u32, lines: route.lines + 1, ratio, hyphens, ..UNREACHED },
                        );
                    }
                }
            }
            layers.push(reached);
        }
        let mut chosen = Vec::new();
        let mut at = order.len() - 1;
        for layer in layers[1..].iter().rev() {
            let Some(route) = layer.get(&at).filter(|route| route.demerits < f64::from(LOOSEST)) else {
                return Vec::new();
            };
            chosen.push(order[at]);
            at = route.from as usize;
        }
        chosen.reverse();
        chosen
    }

    fn greedy(&mut self, last: usize) -> Vec<usize> {
        let mut chosen = Vec::new();
        let mut start = self.points[0];
        let mut next = 1;
        let mut hyphens = 0;
        while next <= last {
            let width = self.shape.width(chosen.len());
            // Each with the given breakpoint that it is, or comes after.
            let mut ends = Vec::new();
            for given in next..=self.farthest(&start, next, 0, width) {
                ends.push((given, given));
                ends.extend(self.within_word_after(given).map(|hyphen| (hyphen, given)));
            }
            let is_allowed = |(to, _): &(usize, usize)| match self.points[*to].ending {
                Ending::Hyphen => hyphens < MAX_HYPHENS_IN_A_ROW,
                ending => ending != Ending::Emergency,
            };
            let mut fitting = ends
                .iter()
                .copied()
                .rev()
                .filter(|(to, _)| (self.points[*to].end.width - start.next.width) as f32 <= width);
            let (to, given) = fitting.clone().find(is_allowed).or(fitting.next()).unwrap_or((next, next));
            start = self.points[to];
            next = given + 1;
            hyphens = if start.ending == Ending::Hyphen { hyphens + 1 } else { 0 };
            chosen.push(to);
        }
        chosen
    }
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
            Edge::Verse if spare < 0.0 && from.ending == Ending::Forced && to.ending == Ending::Forced => {
                spare / (spaces * SHRINK).max(0.001)
            }
            _ if spare < 0.0 => -2.0,
            Edge::Justified | Edge::Ragged | Edge::Verse
                if to.ending == Ending::Forced && self.aim.page_end != PageEnd::AfterAll =>
            {
                0.0
            }
            Edge::Justified => {
                spare / ((spaces + (to.end.slack - from.next.slack) as f32) * STRETCH).max(0.05 * self.em)
            }
            Edge::Ragged | Edge::Verse => spare / (RAG * self.em),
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
            Ending::Hyphen if self.aim.page_end == PageEnd::After(route.lines as usize) => FORBIDDEN / 2.0,
            Ending::Hyphen if self.edge != Edge::Justified => RAGGED_HYPHEN,
            Ending::Hyphen => HYPHEN + f32::from(route.hyphens) * SECOND_HYPHEN,
            Ending::Forced if from.ending == Ending::Forced => 0.0,
            Ending::Forced => {
                let is_runt = ((to.end.width - from.next.width) as f32) < SHORTEST_LAST_LINE * self.em;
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
