//! Measures plain words without shaping them.
//!
//! In the built-in faces a letter's advance depends on the next letter alone, unless the two are substituted, as
//! for a ligature. So each pair is shaped once, and a word with no such pair is a sum of table entries.

use rustc_hash::FxHashMap;

use super::shape::Stack;
use crate::fonts::Fonts;

/// The longest word, in bytes, that is measured this way.
pub(super) const LONGEST: usize = 32;
const SLOTS: usize = 256;
/// The slot that stands for the end of the word.
const END: u8 = 0;
/// Table entries other than advances.
const UNKNOWN: f32 = 0.0;
const SUBSTITUTED: f32 = -1.0;

#[derive(Default)]
pub(super) struct Pairs {
    /// The advance of the row's character before the column's, in ems. Empty until first used.
    advances: Vec<f32>,
    /// The glyph and the advance of each character when it stands alone.
    lone: FxHashMap<char, Option<(u16, f32)>>,
}

/// The start of a word.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Prefix {
    pub width: f32,
    pub characters: u32,
}

/// What lies before each character's first byte, and before the word's end.
pub(super) type Prefixes = [Prefix; LONGEST + 1];

impl Pairs {
    /// Fills in `prefixes`, or gives `None` if the word must be shaped.
    pub fn measure(&mut self, stack: &mut Stack, fonts: &Fonts, word: &str, prefixes: &mut Prefixes) -> Option<()> {
        if word.len() > LONGEST || !stack.is_builtin() {
            return None;
        }
        self.advances.resize(SLOTS * SLOTS, UNKNOWN);
        let mut characters = word.chars();
        let mut current = characters.next()?;
        let mut row = slot(current)?;
        let mut byte = 0;
        let mut sum = Prefix::default();
        loop {
            let next = characters.next();
            let column = next.map_or(Some(END), slot)?;
            let advance = &mut self.advances[usize::from(row) * SLOTS + usize::from(column)];
            if *advance <= UNKNOWN {
                if *advance == UNKNOWN {
                    *advance = shape_pair(&mut self.lone, stack, fonts, current, next).unwrap_or(SUBSTITUTED);
                }
                if *advance == SUBSTITUTED {
                    return None;
                }
            }
            byte += current.len_utf8();
            sum.width += *advance;
            sum.characters += 1;
            prefixes[byte] = sum;
            let Some(next) = next else { return Some(()) };
            current = next;
            row = column;
        }
    }

    /// The bytes and the width of the word that `text` starts with, unless it must be shaped. This is what most of a
    /// novel goes through, and is quicker than finding the word in a table.
    #[inline]
    pub fn word(&mut self, stack: &mut Stack, fonts: &Fonts, text: &str) -> Option<(usize, Prefix)> {
        self.known_word(text).or_else(|| self.learn_word(stack, fonts, text))
    }

    /// Whether a word is plain must not depend on what has been set before it.
    #[cold]
    fn learn_word(&mut self, stack: &mut Stack, fonts: &Fonts, text: &str) -> Option<(usize, Prefix)> {
        let length = text.bytes().take(LONGEST + 1).take_while(|byte| *byte > b' ').count();
        let mut prefixes = [Prefix::default(); LONGEST + 1];
        self.measure(stack, fonts, text.get(..length)?, &mut prefixes)?;
        Some((length, prefixes[length]))
    }

    /// As `word`, if each of its pairs has been met before.
    #[inline(always)]
    pub fn known_word(&self, text: &str) -> Option<(usize, Prefix)> {
        let advances: &[f32; SLOTS * SLOTS] = self.advances.as_slice().try_into().ok()?;
        let advance = |row: u8, column: u8| {
            Some(advances[usize::from(row) << 8 | usize::from(column)]).filter(|advance| *advance > UNKNOWN)
        };
        let bytes = text.as_bytes();
        let (mut row, mut end) = match *bytes.first()? {
            ..=b' ' => return None,
            byte @ ..0x80 => (byte, 1),
            _ => wide_slot(text)?,
        };
        let mut later_bytes = end - 1;
        let mut width = 0.0;
        loop {
            // A sign that has no slot is never entered in the table, and so is never known.
            while let Some(&column @ b'!'..0x80) = bytes.get(end) {
                width += advance(row, column)?;
                row = column;
                end += 1;
            }
            if bytes.get(end).is_none_or(u8::is_ascii) {
                let word = Prefix { width: width + advance(row, END)?, characters: (end - later_bytes) as u32 };
                return (end <= LONGEST).then_some((end, word));
            }
            let (column, length) = wide_slot(&text[end..])?;
            width += advance(row, column)?;
            row = column;
            end += length;
            later_bytes += length - 1;
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.advances)
    }
}

/// The slot and the bytes of the character that `text` starts with.
#[inline]
fn wide_slot(text: &str) -> Option<(u8, usize)> {
    let character = text.chars().next()?;
    Some((slot(character)?, character.len_utf8()))
}

/// Letters, digits, and the punctuation that never offers a line break within a word.
pub(super) fn slot(character: char) -> Option<u8> {
    const PLAIN_ASCII: u128 = {
        let marks = b".,;:!?'\"()";
        let mut set = 0x3ff << b'0' | 0x3ff_ffff << b'A' | 0x3ff_ffff << b'a';
        let mut at = 0;
        while at < marks.len() {
            set |= 1 << marks[at];
            at += 1;
        }
        set
    };
    let code = u32::from(character);
    match character {
        ..'\u{80}' => (PLAIN_ASCII >> code & 1 == 1).then_some(code as u8),
        '‘' | '’' | '“' | '”' => Some((code - 0x2017) as u8),
        'À'..='ÿ' => Some((code - 0xc0 + 128) as u8),
        'А'..='я' => Some((code - 0x410 + 192) as u8),
        _ => None,
    }
}

/// The advance of `first` before `second`, if each is the glyph that it is alone and only the first is moved.
#[cold]
fn shape_pair(
    lone: &mut FxHashMap<char, Option<(u16, f32)>>,
    stack: &mut Stack,
    fonts: &Fonts,
    first: char,
    second: Option<char>,
) -> Option<f32> {
    let mut shape = |text: String| {
        let mut glyphs = Vec::new();
        stack.shape(fonts, &text, None, &mut glyphs);
        glyphs
    };
    let mut alone = |character: char| {
        *lone.entry(character).or_insert_with(|| {
            if let [only] = shape(character.into())[..] { Some((only.id, only.advance)) } else { None }
        })
    };
    let (first_id, mut advance) = alone(first)?;
    if let Some(second) = second {
        let lone_second = alone(second)?;
        let [a, b] = shape(String::from_iter([first, second]))[..] else { return None };
        advance = (a.id == first_id && (b.id, b.advance) == lone_second).then_some(a.advance)?;
    }
    (advance > 0.0).then_some(advance)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::fonts::{FontSpec, Generic, Language};
    use crate::style::{Caps, Slant};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, cases: 48, ..ProptestConfig::default() })]

        #[test]
        fn a_sum_of_pairs_is_the_width_that_shaping_gives(
            words in prop::collection::vec("[“(]?([A-Z]?[a-zéñß]{1,9}(’s)?|[А-Я]?[а-я]{1,8}|[0-9]{1,4})[.,;!?]?[”)]?", 100),
            generic in prop::sample::select(&[Generic::Serif, Generic::Serif, Generic::Sans, Generic::Mono]),
            slant in prop::sample::select(&[Slant::Upright, Slant::Italic]),
            caps in prop::sample::select(&[Caps::Normal, Caps::Normal, Caps::Small]),
            weight in prop::sample::select(&[400u16, 600, 700]),
            old_style in any::<bool>(),
        ) {
            let fonts = Fonts::built_in_only();
            let mut spec = FontSpec { slant, caps, weight, ..FontSpec::new(Language::new("en")) };
            spec.families.generic = generic;
            spec.numerals.old_style = old_style;
            let mut stack = Stack::new(&fonts, &spec);
            let mut pairs = Pairs::default();
            let mut prefixes = [Prefix::default(); LONGEST + 1];
            let mut measured = 0;
            for word in words {
                if pairs.measure(&mut stack, &fonts, &word, &mut prefixes).is_some() {
                    let mut glyphs = Vec::new();
                    stack.shape(&fonts, &word, None, &mut glyphs);
                    let shaped: f32 = glyphs.iter().map(|glyph| glyph.advance).sum();
                    prop_assert!((prefixes[word.len()].width - shaped).abs() < 1e-4, "{word}: {:?} {shaped}", prefixes[word.len()]);
                    let (bytes, known) = pairs.known_word(&format!("{word} and")).unwrap();
                    prop_assert_eq!((bytes, known.width), (word.len(), prefixes[word.len()].width));
                    measured += 1;
                }
            }
            prop_assert!(measured > 50);
        }
    }
}
