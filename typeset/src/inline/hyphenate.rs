//! Where a word may take a hyphen, by the patterns of its language.

use rustc_hash::FxHashMap;

/// In letters.
pub(super) const SHORTEST: usize = 5;
/// In bytes, so that the places in a word fit the bits of a number.
const LONGEST: usize = 64;

/// How much a word needs a hyphen.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Need {
    /// Names, and words that have a hyphen already, are left whole.
    Ordinary,
    /// It is wider than its line.
    Dire,
}

/// Remembers its answers, whatever the punctuation round a word or the case of its first letter.
#[derive(Default)]
pub(super) struct Hyphenator {
    /// The bytes of a word, and a bit for each byte that a syllable starts at.
    known: FxHashMap<[u64; 2], u16>,
}

impl Hyphenator {
    /// Calls `found` with each byte of `word` that may start a line, in order.
    pub fn places(&mut self, word: &str, language: hypher::Lang, need: Need, mut found: impl FnMut(usize)) {
        if word.len() < SHORTEST {
            return;
        }
        // German gives every noun a capital, so there the words round one must say whether it is a name.
        let takes_capital = need == Need::Dire || language == hypher::Lang::German;
        for byte in word.bytes() {
            match byte {
                // Addresses and identifiers are left alone.
                b'/' | b'_' | b'@' | b'=' => return,
                b'-' if need == Need::Ordinary => return,
                _ => {}
            }
        }
        if need == Need::Ordinary && !word.is_ascii() && word.contains(['‐', '‑']) {
            return;
        }
        let mut start = 0;
        let mut letters = 0;
        let mut is_ordinary = true;
        for (at, character) in word.char_indices().chain([(word.len(), ' ')]) {
            if character.is_ascii_lowercase()
                || (!matches!(character, '\u{2000}'..='\u{206f}') && character.is_alphabetic())
            {
                is_ordinary &= !character.is_uppercase() || (letters == 0 && takes_capital);
                letters += 1;
                continue;
            }
            if letters >= SHORTEST && is_ordinary && at - start <= LONGEST {
                let mut places = self.syllables(&word[start..at], language);
                while places != 0 {
                    found(start + places.trailing_zeros() as usize);
                    places &= places - 1;
                }
            }
            start = at + character.len_utf8();
            letters = 0;
            is_ordinary = true;
        }
    }

    pub fn bytes(&self) -> usize {
        self.known.capacity() * size_of::<([u64; 2], u16)>()
    }

    fn syllables(&mut self, letters: &str, language: hypher::Lang) -> u64 {
        let compute = || {
            let ends = hypher::hyphenate(letters, language).scan(0, |end, syllable| {
                *end += syllable.len();
                Some(*end)
            });
            ends.filter(|end| *end < letters.len()).fold(0, |places, end| places | 1 << end)
        };
        if letters.len() > 16 {
            return compute();
        }
        let key = letters.bytes().fold(0u128, |key, byte| key << 8 | u128::from(byte.to_ascii_lowercase()));
        (*self.known.entry([key as u64, (key >> 64) as u64]).or_insert_with(|| compute() as u16)).into()
    }
}
