//! Text made from other text, which remembers where each character came from.

use std::ops::Range;

use crate::fold;

#[derive(Debug, Default)]
pub(super) struct Mapped {
    pub text: String,
    /// A byte here and its byte in the source, wherever the distance between the two changes.
    shifts: Vec<(u32, u32)>,
}

impl Mapped {
    pub(super) fn push(&mut self, source: usize, character: char) {
        self.note(self.text.len(), source);
        self.text.push(character);
    }

    /// Adds a part that [`fold::fold_character`] gave.
    pub(super) fn push_folded(&mut self, source: usize, part: char) {
        let at = self.text.len();
        if fold::append(&mut self.text, part) {
            self.note(at, source);
        }
    }

    fn note(&mut self, at: usize, source: usize) {
        let (last, its_source) = self.shifts.last().copied().unwrap_or_default();
        if source + last as usize != at + its_source as usize {
            self.shifts.push((at as u32, source as u32));
        }
    }

    /// Where the character that starts at a byte came from.
    pub(super) fn source(&self, at: usize) -> usize {
        let before = &self.shifts[..self.shifts.partition_point(|(shift, _)| *shift as usize <= at)];
        before.last().map_or(at, |(shift, source)| at - *shift as usize + *source as usize)
    }

    /// About where the first character from a byte of the source, or from beyond it, went.
    pub(super) fn position_of(&self, source: usize) -> usize {
        let next = self.shifts.partition_point(|(_, from)| *from as usize <= source);
        let (at, from) = self.shifts[..next].last().copied().unwrap_or_default();
        let limit = self.shifts.get(next).map_or(self.text.len(), |(at, _)| *at as usize);
        (at as usize + source - from as usize).min(limit)
    }

    /// Where some characters came from, with any accents that were folded into the last.
    pub(super) fn source_range(&self, range: Range<usize>, source: &str) -> Range<usize> {
        let last = self.source(self.text.floor_char_boundary(range.end.saturating_sub(1)));
        let mut rest = source[last..].char_indices().skip(1);
        let end = rest.find(|(_, character)| !fold::is_mark(*character)).map_or(source.len(), |(at, _)| last + at);
        self.source(range.start)..end
    }
}

impl FromIterator<(usize, char)> for Mapped {
    fn from_iter<I: IntoIterator<Item = (usize, char)>>(characters: I) -> Self {
        let mut mapped = Self::default();
        for (source, character) in characters {
            mapped.push(source, character);
        }
        mapped
    }
}
