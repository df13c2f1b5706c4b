//! Many texts as one, for looking for thousands of patterns without reading through it for each.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use memchr::memmem::{Finder, FinderRev};

/// Ends each part. It is in no UTF-8, so no match spans two.
const SEPARATOR: u8 = 0xff;

/// The index lists where each run of this many bytes is.
const GRAM: usize = 4;

/// Building the index costs about as much as reading through the text this many times, so fewer searches do without.
const SEARCHES_WITHOUT_INDEX: usize = 64;

/// The index takes four times the text's size. No real book comes near this.
const MOST_INDEXED_BYTES: usize = 128 << 20;

#[derive(Debug, Default)]
pub(super) struct Haystack {
    bytes: Vec<u8>,
    parts: Vec<Range<usize>>,
    searches: AtomicUsize,
    index: OnceLock<Index>,
}

impl Haystack {
    pub(super) fn new<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        let mut haystack = Self::default();
        for text in texts {
            let start = haystack.bytes.len();
            haystack.bytes.extend(text.as_bytes());
            haystack.parts.push(start..haystack.bytes.len());
            haystack.bytes.push(SEPARATOR);
        }
        haystack
    }

    pub(super) fn whole(&self) -> Range<usize> {
        0..self.bytes.len()
    }

    /// Where a part lies. One that is past the last lies at the end.
    pub(super) fn part(&self, part: usize) -> Range<usize> {
        self.parts.get(part).cloned().unwrap_or(self.bytes.len()..self.bytes.len())
    }

    /// The part that a position is in, and the position within that part.
    pub(super) fn locate(&self, position: usize) -> (usize, usize) {
        let part = self.parts.partition_point(|part| part.end < position);
        (part, position - self.part(part).start)
    }

    /// Prepares to look for a pattern, which may not be empty.
    pub(super) fn search<'a>(&'a self, pattern: &'a [u8]) -> Search<'a> {
        let is_worth_an_index = self.searches.fetch_add(1, Ordering::Relaxed) >= SEARCHES_WITHOUT_INDEX
            && self.bytes.len() <= MOST_INDEXED_BYTES;
        let index = is_worth_an_index.then(|| self.index.get_or_init(|| Index::new(&self.bytes)));
        // In very repetitive text, trying each candidate would cost more than reading through.
        let is_selective =
            |(_, places): &(usize, &[u32])| places.len().saturating_mul(pattern.len()) <= self.bytes.len() * 4;
        let method = match index.and_then(|index| index.rarest(pattern)).filter(is_selective) {
            Some((lead, places)) => Method::Candidates { lead, places },
            None => Method::Scan(Box::new((Finder::new(pattern), FinderRev::new(pattern)))),
        };
        Search { bytes: &self.bytes, pattern, method }
    }
}

pub(super) struct Search<'a> {
    bytes: &'a [u8],
    pattern: &'a [u8],
    method: Method<'a>,
}

enum Method<'a> {
    Scan(Box<(Finder<'a>, FinderRev<'a>)>),
    /// Where the gram that is `lead` bytes into the pattern may be.
    Candidates {
        lead: usize,
        places: &'a [u32],
    },
}

impl Search<'_> {
    /// The matches that start in a range, from its start on. They can overlap.
    pub(super) fn forward(&self, starts: Range<usize>) -> impl Iterator<Item = usize> {
        let mut from = starts.start;
        std::iter::from_fn(move || {
            let found = self.first(from..starts.end)?;
            from = found + 1;
            Some(found)
        })
    }

    /// The same, from the range's end back.
    pub(super) fn backward(&self, starts: Range<usize>) -> impl Iterator<Item = usize> {
        let mut end = starts.end;
        std::iter::from_fn(move || {
            end = self.last(starts.start..end)?;
            Some(end)
        })
    }

    fn first(&self, starts: Range<usize>) -> Option<usize> {
        match &self.method {
            Method::Scan(finders) => Some(starts.start + finders.0.find(self.window(&starts)?)?),
            Method::Candidates { lead, places } => self.candidates(*lead, places, starts).next(),
        }
    }

    fn last(&self, starts: Range<usize>) -> Option<usize> {
        match &self.method {
            Method::Scan(finders) => Some(starts.start + finders.1.rfind(self.window(&starts)?)?),
            Method::Candidates { lead, places } => self.candidates(*lead, places, starts).next_back(),
        }
    }

    /// The bytes that a match which starts in a range can cover.
    fn window(&self, starts: &Range<usize>) -> Option<&[u8]> {
        self.bytes.get(starts.start..(starts.end + self.pattern.len()).saturating_sub(1).min(self.bytes.len()))
    }

    fn candidates(&self, lead: usize, places: &[u32], starts: Range<usize>) -> impl DoubleEndedIterator<Item = usize> {
        let before = |start: usize| places.partition_point(|place| (*place as usize) < start + lead);
        let places = places.get(before(starts.start)..before(starts.end)).unwrap_or_default();
        places
            .iter()
            .map(move |place| *place as usize - lead)
            .filter(|start| self.bytes[*start..].starts_with(self.pattern))
    }
}

/// Every position of a text, sorted by the hash of the gram that starts there, and then in order.
#[derive(Debug)]
struct Index {
    hash_bits: u32,
    /// Where each hash's positions start, and last where they all end.
    buckets: Vec<u32>,
    places: Vec<u32>,
}

impl Index {
    fn new(bytes: &[u8]) -> Self {
        let hash_bits = bytes.len().max(1).ilog2().clamp(4, 18);
        let grams = bytes.windows(GRAM).map(|gram| hash(gram, hash_bits));
        let mut buckets = vec![0; (1 << hash_bits) + 1];
        for bucket in grams.clone() {
            buckets[bucket] += 1;
        }
        let mut total = 0;
        for end in &mut buckets {
            total += *end;
            *end = total;
        }
        // Filling each bucket from its end leaves its start in its place.
        let mut places = vec![0; total as usize];
        for (place, bucket) in grams.enumerate().rev() {
            buckets[bucket] -= 1;
            places[buckets[bucket] as usize] = place as u32;
        }
        Self { hash_bits, buckets, places }
    }

    /// Of a pattern's grams, the one with the fewest places: how far into the pattern it is, and those places.
    fn rarest(&self, pattern: &[u8]) -> Option<(usize, &[u32])> {
        let places = |gram| {
            let bucket = hash(gram, self.hash_bits);
            &self.places[self.buckets[bucket] as usize..self.buckets[bucket + 1] as usize]
        };
        pattern.windows(GRAM).map(places).enumerate().min_by_key(|(_, places)| places.len())
    }
}

/// Fibonacci hashing.
fn hash(gram: &[u8], bits: u32) -> usize {
    let gram = u32::from_le_bytes(gram.first_chunk().copied().unwrap_or_default());
    (gram.wrapping_mul(0x9e37_79b1) >> (32 - bits)) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_index_finds_what_a_scan_does_among_few_candidates() {
        let text: String = (0..20_000).map(|number| format!("wave{number}broke")).collect();
        let haystack = Haystack::new([text.as_str(), "wave777broke"].into_iter());
        let expected = [text.find("wave777broke").unwrap(), text.len() + 1];
        for round in 0..=SEARCHES_WITHOUT_INDEX {
            let search = haystack.search(b"wave777broke");
            assert!(search.forward(haystack.whole()).eq(expected));
            assert!(search.backward(haystack.whole()).eq(expected.into_iter().rev()));
            assert_eq!(search.forward(expected[0] + 1..expected[1]).next(), None);
            let is_narrow = matches!(search.method, Method::Candidates { places, .. } if places.len() < 100);
            assert_eq!(is_narrow, round == SEARCHES_WITHOUT_INDEX);
        }
    }
}
