//! The width of whatever lies between two spaces, and the places where it can be split. A novel repeats
//! each word a dozen times, so these are kept.

use icu_segmenter::LineSegmenter;
use icu_segmenter::options::{LineBreakOptions, LineBreakStrictness};
use rustc_hash::FxHashMap;

use super::hyphenate::{Hyphenator, Need};
use super::pairs::{self, Pairs, Prefix};
use super::shape::{Glyph, Stack};
use crate::fonts::Fonts;
use crate::style::LineBreak;

/// Longer words are not kept, since they hardly ever come again.
const LONGEST_KEPT: usize = 64;
/// A word with fewer bytes than this is its own key.
const SHORT: usize = 16;

/// Why a line may end somewhere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ending {
    Space,
    /// After a dash or slash that is in the text.
    Dash,
    Ideograph,
    /// Within a word, with a hyphen added.
    Hyphen,
    /// Wherever the line is full, since nothing better fits.
    Emergency,
    /// A forced break, or the paragraph's end.
    Forced,
}

/// A prefix of a word.
#[derive(Clone, Copy)]
pub(super) struct Split {
    pub byte: u32,
    pub clusters: u32,
    /// In ems.
    pub width: f32,
    pub ending: Ending,
    /// Whether hyphenation patterns found it, rather than a soft hyphen in the text.
    pub automatic: bool,
}

#[derive(Default)]
pub(super) struct Words {
    /// Each word's range of `splits`. Its last split is the whole word.
    short: FxHashMap<(u64, u64), (u32, u32)>,
    long: FxHashMap<Box<str>, (u32, u32)>,
    splits: Vec<Split>,
    pairs: Pairs,
    scratch: Scratch,
}

#[derive(Default)]
struct Scratch {
    hyphenator: Hyphenator,
    glyphs: Vec<Glyph>,
    /// For each byte, the width of the cluster that starts there.
    clusters: Vec<Option<f32>>,
    splits: Vec<Split>,
}

impl Words {
    /// The splits of the word that `text` starts with, in order and ending with the whole of it.
    pub fn measure(&mut self, stack: &mut Stack, fonts: &Fonts, text: &str, length: usize) -> &[Split] {
        let known =
            if length < SHORT { self.short.get(&short_key(text, length)) } else { self.long.get(&text[..length]) };
        match known.copied() {
            Some((start, end)) => &self.splits[start as usize..end as usize],
            None => self.measure_new(stack, fonts, &text[..length]),
        }
    }

    /// The bytes and the width of the word that `text` starts with, if it is plain letters that can only be split by
    /// hyphenation.
    #[inline]
    pub fn plain(&mut self, stack: &mut Stack, fonts: &Fonts, text: &str) -> Option<(usize, Prefix)> {
        self.pairs.word(stack, fonts, text)
    }

    /// Gives `found` each place where such a word may be hyphenated, with what lies before it.
    pub fn hyphenate_plain(
        &mut self,
        stack: &mut Stack,
        fonts: &Fonts,
        word: &str,
        mut found: impl FnMut(usize, Prefix),
    ) {
        let Some(language) = stack.hyphenation else { return };
        // Each is a bit, since no plain word has more bytes than a number has bits.
        let mut places = 0_u64;
        self.scratch.hyphenator.places(word, language, Need::Ordinary, |byte| places |= 1 << byte);
        let mut prefixes = [Prefix::default(); pairs::LONGEST + 1];
        if places != 0 && self.pairs.measure(stack, fonts, word, &mut prefixes).is_some() {
            while places != 0 {
                let byte = places.trailing_zeros() as usize;
                found(byte, prefixes[byte]);
                places &= places - 1;
            }
        }
    }

    pub fn pairs(&self) -> &Pairs {
        &self.pairs
    }

    fn measure_new(&mut self, stack: &mut Stack, fonts: &Fonts, word: &str) -> &[Split] {
        let scratch = &mut self.scratch;
        let mut prefixes = [Prefix::default(); pairs::LONGEST + 1];
        if self.pairs.measure(stack, fonts, word, &mut prefixes).is_some() {
            scratch.find_splits(stack, word, Need::Ordinary);
            for split in &mut scratch.splits {
                let Prefix { width, characters } = prefixes[split.byte as usize];
                split.width = width;
                split.clusters = characters;
            }
        } else {
            scratch.shape(stack, fonts, word);
            scratch.find_splits(stack, word, Need::Ordinary);
            scratch.fill_widths(word);
        }
        let range = (self.splits.len() as u32, (self.splits.len() + scratch.splits.len()) as u32);
        match word.len() {
            ..SHORT => self.short.insert(short_key(word, word.len()), range),
            SHORT..=LONGEST_KEPT => self.long.insert(word.into(), range),
            _ => return &scratch.splits,
        };
        self.splits.extend(&scratch.splits);
        &scratch.splits
    }

    /// As `measure`, with an emergency split before every other cluster.
    pub fn split_anywhere(&mut self, stack: &mut Stack, fonts: &Fonts, word: &str) -> &[Split] {
        let scratch = &mut self.scratch;
        scratch.shape(stack, fonts, word);
        scratch.find_splits(stack, word, Need::Dire);
        let starts = (1..word.len()).filter(|byte| scratch.clusters[*byte].is_some());
        scratch.splits.extend(starts.map(|byte| Split::at(byte, Ending::Emergency)));
        scratch.fill_widths(word);
        &scratch.splits
    }

    pub fn bytes(&self) -> usize {
        self.short.capacity() * 25
            + self.long.len() * 96
            + size_of_val(&*self.splits)
            + self.pairs.bytes()
            + self.scratch.hyphenator.bytes()
    }
}

/// The first `length` bytes of `text` as two numbers. Reading a fixed sixteen and masking the rest avoids a loop
/// whose end the processor would mispredict for most words.
fn short_key(text: &str, length: usize) -> (u64, u64) {
    let bytes = text.as_bytes().first_chunk().copied().unwrap_or_else(|| {
        let mut padded = [0; SHORT];
        padded[..length].copy_from_slice(&text.as_bytes()[..length]);
        padded
    });
    let key = u128::from_le_bytes(bytes) & ((1 << (8 * length)) - 1);
    (key as u64, (key >> 64) as u64)
}

impl Split {
    fn at(byte: usize, ending: Ending) -> Self {
        Self { byte: byte as u32, clusters: 0, width: 0.0, ending, automatic: false }
    }
}

impl Scratch {
    fn shape(&mut self, stack: &mut Stack, fonts: &Fonts, word: &str) {
        self.glyphs.clear();
        stack.shape(fonts, word, None, &mut self.glyphs);
        self.clusters.clear();
        self.clusters.resize(word.len() + 1, None);
        for glyph in &self.glyphs {
            *self.clusters[glyph.cluster.min(word.len())].get_or_insert(0.0) += glyph.advance;
        }
    }

    fn find_splits(&mut self, stack: &Stack, word: &str, need: Need) {
        self.splits.clear();
        if !word.chars().all(is_unbreakable) {
            for byte in line_breaks(word, stack.spec.line_break).filter(|byte| (1..word.len()).contains(byte)) {
                let (before, after) = word.split_at(byte);
                let ending = match before.chars().next_back() {
                    Some('\u{ad}') => Ending::Hyphen,
                    Some(last) if breaks_freely(last) || after.starts_with(breaks_freely) => Ending::Ideograph,
                    _ if after.starts_with(['—', '–']) => continue,
                    // Punctuation alone neither starts nor ends a line.
                    _ if !before.chars().rev().take(8).any(char::is_alphanumeric) => continue,
                    _ if !after.chars().take(8).any(char::is_alphanumeric) => continue,
                    _ => Ending::Dash,
                };
                self.splits.push(Split::at(byte, ending));
            }
        }
        if let Some(language) = stack.hyphenation.filter(|_| !word.contains('\u{ad}')) {
            self.hyphenator.places(word, language, need, |byte| {
                self.splits.push(Split { automatic: true, ..Split::at(byte, Ending::Hyphen) })
            });
        }
        self.splits.push(Split::at(word.len(), Ending::Space));
    }

    /// Sorts the splits and fills in their widths. A split within a ligature takes its share of it.
    fn fill_widths(&mut self, word: &str) {
        self.splits.sort_by_key(|split| split.byte);
        self.splits.dedup_by_key(|split| split.byte);
        let mut width = 0.0;
        let mut clusters = 0;
        let mut last_start = 0;
        let mut from = 0;
        for split in &mut self.splits {
            let byte = split.byte as usize;
            for at in from..byte {
                if let Some(advance) = self.clusters[at] {
                    width += advance;
                    clusters += 1;
                    last_start = at;
                }
            }
            let next_start = (byte..word.len()).find(|at| self.clusters[*at].is_some()).unwrap_or(word.len());
            let beyond = (next_start - byte) as f32 / (next_start - last_start).max(1) as f32;
            split.width = width - beyond * self.clusters[last_start].unwrap_or(0.0);
            split.clusters = clusters;
            from = byte;
        }
    }
}

fn line_breaks(text: &str, rules: LineBreak) -> impl Iterator<Item = usize> {
    let mut options = LineBreakOptions::default();
    options.strictness = Some(match rules {
        LineBreak::Strict => LineBreakStrictness::Strict,
        LineBreak::Normal => LineBreakStrictness::Normal,
        LineBreak::Loose => LineBreakStrictness::Loose,
    });
    if text.contains(needs_dictionary) {
        LineSegmenter::new_dictionary(options).segment_str(text)
    } else {
        LineSegmenter::new_for_non_complex_scripts(options).segment_str(text)
    }
}

/// Thai, Lao, Burmese and Khmer, which put no spaces between words.
fn needs_dictionary(character: char) -> bool {
    matches!(character, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}')
}

/// Whether a break beside a character is as good as one at a space.
fn breaks_freely(character: char) -> bool {
    is_ideographic(character) || needs_dictionary(character) || matches!(character, '\u{ac00}'..='\u{d7a3}')
}

/// Whether a line may break between two characters that lie in different runs.
pub(super) fn ending_between(before: char, after: char) -> Option<Ending> {
    let is_ideograph = is_ideographic(before) || is_ideographic(after);
    if !is_ideograph && (is_unbreakable(before) || !after.is_alphanumeric()) {
        return None;
    }
    let breaks =
        line_breaks(&String::from_iter([before, after]), LineBreak::Strict).any(|byte| byte == before.len_utf8());
    breaks.then_some(match before {
        '\u{ad}' => Ending::Hyphen,
        _ if is_ideograph => Ending::Ideograph,
        _ => Ending::Dash,
    })
}

/// Letters and punctuation that never offer a break by themselves, which spares most words the segmenter.
fn is_unbreakable(character: char) -> bool {
    pairs::slot(character).is_some()
        || matches!(character, '\u{100}'..='\u{2bf}' | '\u{370}'..='\u{52f}' | '\u{900}'..='\u{963}')
}

pub(super) fn is_ideographic(character: char) -> bool {
    matches!(character, '\u{2e80}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{ff00}'..='\u{ff60}' | '\u{20000}'..='\u{3ffff}')
}
