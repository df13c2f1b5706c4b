//! The width of whatever lies between two spaces, and the places where it can be split. A novel repeats
//! each word a dozen times, so these are kept.

use icu_segmenter::LineSegmenter;
use icu_segmenter::options::LineBreakOptions;
use rustc_hash::FxHashMap;

use super::shape::{Glyph, Stack};
use crate::fonts::Fonts;

/// Longer words are not kept, since they hardly ever come again.
const LONGEST_KEPT: usize = 64;
const SHORTEST_HYPHENATED: usize = 5;
const LONGEST_HYPHENATED: usize = 48;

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
    index: FxHashMap<Box<str>, (u32, u32)>,
    splits: Vec<Split>,
    scratch: Scratch,
}

#[derive(Default)]
struct Scratch {
    glyphs: Vec<Glyph>,
    /// For each byte, the width of the cluster that starts there.
    clusters: Vec<Option<f32>>,
    splits: Vec<Split>,
}

impl Words {
    /// The word's splits in order, ending with the whole of it.
    pub fn measure(&mut self, stack: &mut Stack, fonts: &Fonts, word: &str) -> &[Split] {
        if let Some(&(start, end)) = self.index.get(word) {
            return &self.splits[start as usize..end as usize];
        }
        self.scratch.shape(stack, fonts, word);
        self.scratch.find_splits(stack, word);
        if word.len() <= LONGEST_KEPT {
            let start = self.splits.len() as u32;
            self.splits.extend(&self.scratch.splits);
            self.index.insert(word.into(), (start, self.splits.len() as u32));
        }
        self.scratch.splits.as_slice()
    }

    /// As `measure`, with an emergency split before every other cluster.
    pub fn shatter(&mut self, stack: &mut Stack, fonts: &Fonts, word: &str) -> &[Split] {
        let scratch = &mut self.scratch;
        scratch.shape(stack, fonts, word);
        scratch.find_splits(stack, word);
        let starts = (1..word.len()).filter(|byte| scratch.clusters[*byte].is_some());
        scratch.splits.extend(starts.map(|byte| Split::at(byte, Ending::Emergency)));
        scratch.weigh(word);
        &scratch.splits
    }

    pub fn bytes(&self) -> usize {
        self.index.len() * 64 + self.splits.len() * size_of::<Split>()
    }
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

    fn find_splits(&mut self, stack: &Stack, word: &str) {
        self.splits.clear();
        if !word.chars().all(is_unbreakable) {
            for byte in line_breaks(word).filter(|byte| (1..word.len()).contains(byte)) {
                let (before, after) = word.split_at(byte);
                let ending = match before.chars().next_back() {
                    Some('\u{ad}') => Ending::Hyphen,
                    Some(last) if is_ideographic(last) || after.starts_with(is_ideographic) => Ending::Ideograph,
                    _ if after.starts_with(['—', '–']) => continue,
                    // Punctuation alone neither starts nor ends a line.
                    _ if !before.chars().rev().take(8).any(char::is_alphanumeric) => continue,
                    _ if !after.chars().take(8).any(char::is_alphanumeric) => continue,
                    _ => Ending::Dash,
                };
                self.splits.push(Split::at(byte, ending));
            }
        }
        if let Some(language) = stack.spec.language.hyphenation().filter(|_| word.len() >= SHORTEST_HYPHENATED) {
            hyphenate(word, language, &mut self.splits);
        }
        self.splits.push(Split::at(word.len(), Ending::Space));
        self.weigh(word);
    }

    /// Sorts the splits and fills in their widths. A split within a ligature takes its share of it.
    fn weigh(&mut self, word: &str) {
        self.splits.sort_by_key(|split| split.byte);
        self.splits.dedup_by_key(|split| split.byte);
        let (mut width, mut clusters, mut last_start, mut from) = (0.0, 0, 0, 0);
        for split in &mut self.splits {
            let byte = split.byte as usize;
            for at in from..byte {
                if let Some(advance) = self.clusters[at] {
                    (width, clusters, last_start) = (width + advance, clusters + 1, at);
                }
            }
            let next_start = (byte..word.len()).find(|at| self.clusters[*at].is_some()).unwrap_or(word.len());
            let beyond = (next_start - byte) as f32 / (next_start - last_start).max(1) as f32;
            (split.width, split.clusters) = (width - beyond * self.clusters[last_start].unwrap_or(0.0), clusters);
            from = byte;
        }
    }
}

fn hyphenate(word: &str, language: hypher::Lang, splits: &mut Vec<Split>) {
    // Addresses, identifiers and words that say where they split are left alone.
    if word.contains(['\u{ad}', '/', '_', '@', '=']) {
        return;
    }
    // A compound already has a place to split, so only its long parts get more.
    let shortest = if word.contains('-') { SHORTEST_HYPHENATED + 3 } else { SHORTEST_HYPHENATED };
    let mut start = 0;
    for piece in word.split_inclusive(|c: char| !c.is_alphabetic()) {
        let letters = piece.trim_end_matches(|c: char| !c.is_alphabetic());
        let is_ordinary = || letters.chars().skip(1).all(char::is_lowercase);
        if (shortest..LONGEST_HYPHENATED).contains(&letters.chars().count()) && is_ordinary() {
            let mut byte = start;
            for syllable in hypher::hyphenate(letters, language) {
                byte += syllable.len();
                if byte < start + letters.len() {
                    splits.push(Split { automatic: true, ..Split::at(byte, Ending::Hyphen) });
                }
            }
        }
        start += piece.len();
    }
}

fn line_breaks(text: &str) -> impl Iterator<Item = usize> {
    LineSegmenter::new_for_non_complex_scripts(LineBreakOptions::default()).segment_str(text)
}

/// Whether a line may break between two characters that lie in different runs.
pub(super) fn ending_between(before: char, after: char) -> Option<Ending> {
    let is_ideograph = is_ideographic(before) || is_ideographic(after);
    if !is_ideograph && (is_unbreakable(before) || !after.is_alphanumeric()) {
        return None;
    }
    let breaks = line_breaks(&String::from_iter([before, after])).any(|byte| byte == before.len_utf8());
    breaks.then_some(match before {
        '\u{ad}' => Ending::Hyphen,
        _ if is_ideograph => Ending::Ideograph,
        _ => Ending::Dash,
    })
}

/// Letters and punctuation that never offer a break by themselves, which spares most words the segmenter.
fn is_unbreakable(character: char) -> bool {
    matches!(character, 'a'..='z' | 'A'..='Z' | '0'..='9' | '\u{c0}'..='\u{2bf}' | '\u{370}'..='\u{52f}' | '\u{900}'..='\u{963}')
        || matches!(character, '.' | ',' | ';' | ':' | '!' | '?' | '\'' | '"' | '(' | ')' | '‘' | '’' | '“' | '”')
}

pub(super) fn is_ideographic(character: char) -> bool {
    matches!(character, '\u{2e80}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{ff00}'..='\u{ff60}' | '\u{20000}'..='\u{3ffff}')
}
