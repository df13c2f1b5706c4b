//! The hits of one query as they come: the exact ones first, and then those with other punctuation.

use std::ops::{ControlFlow, Range};

use octavo_publication::{Likeness, Match, Query};
use octavo_reader_fsm::Way;
use octavo_typeset::span_in_drawing;

use crate::document::Caret;
use crate::jobs::Task;
use crate::screens::reader::tools::{Outbox, Reading};

pub const MOST_HITS: usize = 2000;
/// In bytes. One Latin letter is on every page, but one Chinese character is a word.
const SHORTEST: usize = 2;

#[derive(Default)]
pub struct Hits {
    /// They come chapter by chapter.
    finding: Task<Vec<Match>>,
    /// Each kind is in reading order.
    list: Vec<Match>,
    current: Option<usize>,
}

pub fn is_too_short(query: &Query) -> bool {
    query.words.trim().len() < SHORTEST
}

impl Hits {
    pub fn of(query: &Query, reading: &Reading) -> Self {
        let Some(document) = reading.session.document().filter(|_| !is_too_short(query)).cloned() else {
            return Self::default();
        };
        let query = query.clone();
        let finding = reading.services.jobs.spawn_streaming(move |sender| {
            let mut exact = 0;
            let mut loose = 0;
            document.search(&query, &mut |mut found| {
                found.retain(|found| {
                    let count = if is_exact(found) { &mut exact } else { &mut loose };
                    *count += 1;
                    *count <= MOST_HITS
                });
                if !found.is_empty() {
                    sender.send(found);
                }
                if exact >= MOST_HITS || sender.is_cancelled() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
        });
        Self { finding, ..Self::default() }
    }

    pub fn update(&mut self, out: &mut Outbox) {
        while let Some(found) = out.poll(&mut self.finding) {
            self.add(found);
        }
    }

    pub fn is_finding(&self) -> bool {
        self.finding.is_running()
    }

    pub fn all(&self) -> &[Match] {
        &self.list
    }

    pub fn exact_count(&self) -> usize {
        self.list.partition_point(is_exact)
    }

    pub fn current(&self) -> Option<usize> {
        self.current
    }

    pub fn choose(&mut self, index: usize) {
        self.current = Some(index);
    }

    pub fn starting_at(&self, start: Caret) -> Option<usize> {
        self.list.iter().position(|found| start_of(found) == start)
    }

    /// Whether no hit that is still to come can be the next.
    pub fn knows_next(&self, here: Caret) -> bool {
        let last_exact = self.list[..self.exact_count()].last();
        !self.is_finding() || self.current.is_some() || last_exact.is_some_and(|last| start_of(last) >= here)
    }

    /// The neighbour in the list of the current hit, if that is on show. Otherwise the nearest of its kind to `here`, or
    /// of the best kind.
    pub fn next(&self, way: Way, here: Caret, is_on_show: impl Fn(Caret) -> bool) -> Option<usize> {
        let (Range { start, end }, following) = match self.current {
            Some(current) if is_on_show(start_of(&self.list[current])) => {
                (0..self.list.len(), current + usize::from(way == Way::Forward))
            }
            current => {
                let exact = self.exact_count();
                let kind = if current.unwrap_or(0) < exact { 0..exact } else { exact..self.list.len() };
                (kind.clone(), self.list[kind].partition_point(|found| start_of(found) < here))
            }
        };
        let count = end - start;
        (count > 0).then(|| start + (following + count - usize::from(way == Way::Back)) % count)
    }

    fn add(&mut self, found: Vec<Match>) {
        let (exact, loose): (Vec<_>, Vec<_>) = found.into_iter().partition(is_exact);
        let at = self.exact_count();
        let moved = self.current.map(|current| if current < at { current } else { current + exact.len() });
        self.list.splice(at..at, exact);
        self.list.extend(loose);
        self.list.truncate(MOST_HITS);
        self.current = moved.filter(|current| *current < MOST_HITS);
    }
}

/// What is marked on the page.
pub fn span_of(found: &Match) -> Range<Caret> {
    let start = start_of(found);
    let drawn = found.drawn.clone().and_then(|letters| span_in_drawing(start.offset, letters));
    let offsets = drawn.unwrap_or(start.offset..found.hit.end);
    start.at(offsets.start)..start.at(offsets.end)
}

fn is_exact(found: &Match) -> bool {
    found.likeness == Likeness::Exact
}

fn start_of(found: &Match) -> Caret {
    Caret::from(&found.hit.start)
}
