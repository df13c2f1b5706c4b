//! Tells the faces that a book can be set in from dingbats, symbols and icons.

use rustc_hash::FxHashMap;
use ttf_parser::{Face, Tag};
use unicode_script::{Script, UnicodeScript};

/// No script can be written with fewer letters.
const SMALLEST_ALPHABET: usize = 18;
const SAMPLE_LETTERS: usize = 9;
/// Faces with these words in their names may have an alphabet as well, but are not made for it.
const NOT_FOR_TEXT: &[&str] =
    &["symbol", "dingbat", "wingding", "webding", "emoji", "icons", "awesome", "ornament", "music", "math", "barcode"];

/// An installed family that text can be set in.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextFamily {
    pub name: String,
    /// Some letters of the script that it is made for, unless that is Latin, Greek or Cyrillic.
    pub sample: Option<String>,
}

impl TextFamily {
    /// `ranges` are the code points that the face has glyphs for.
    pub(super) fn of(name: &str, face: &Face, ranges: &[(u32, u32)]) -> Option<Self> {
        let lower = name.to_lowercase();
        if NOT_FOR_TEXT.iter().any(|word| lower.contains(word)) || is_classed_as_symbols(face) {
            return None;
        }
        let characters = ranges.iter().flat_map(|(first, last)| *first..=*last).filter_map(char::from_u32);
        let letters = characters.filter(|character| character.is_alphabetic());
        let mut counts = FxHashMap::<Script, usize>::default();
        for letter in letters.clone() {
            *counts.entry(letter.script()).or_default() += 1;
        }
        let has_latin = has_true_latin(face);
        counts.retain(|script, count| match script {
            Script::Common | Script::Inherited | Script::Unknown => false,
            Script::Latin => has_latin,
            _ => *count >= SMALLEST_ALPHABET,
        });
        let (script, _) = counts.into_iter().max_by_key(|(script, count)| (*count, script.short_name()))?;
        let is_european = matches!(script, Script::Latin | Script::Greek | Script::Cyrillic);
        let is_named_for_it = lower.contains(&script.full_name().to_lowercase());
        let sample = match script {
            _ if has_latin && is_european => None,
            Script::Han => Some("天地玄黄 宇宙洪荒".into()),
            Script::Hangul => Some("가나다라마바사".into()),
            // Most of a face of many scripts is often letters with accents.
            _ if has_latin && !is_named_for_it => None,
            _ => Some(first_letters(letters.filter(|letter| letter.script() == script))),
        };
        Some(Self { name: name.into(), sample })
    }
}

/// With a space between each and the next, and without the marks that need a letter under them.
fn first_letters(letters: impl Iterator<Item = char>) -> String {
    let stands_alone = |letter: &char| unicode_bidi::bidi_class(*letter) != unicode_bidi::BidiClass::NSM;
    // A script's block starts with signs and rare letters.
    let letters = letters.filter(stands_alone).skip(SMALLEST_ALPHABET - SAMPLE_LETTERS - 2).take(SAMPLE_LETTERS);
    letters.map(String::from).collect::<Vec<_>>().join(" ")
}

/// By the family class and the PANOSE kind in its `OS/2` table.
fn is_classed_as_symbols(face: &Face) -> bool {
    let table = face.raw_face().table(Tag::from_bytes(b"OS/2")).unwrap_or_default();
    table.get(30) == Some(&12) || table.get(32) == Some(&5)
}

/// Old symbol faces put their pictures in the places of letters, where they lack a letter's ascenders and descenders.
fn has_true_latin(face: &Face) -> bool {
    let reach = |letter| {
        let bounds = face.glyph_bounding_box(face.glyph_index(letter)?)?;
        Some([bounds.y_max, bounds.y_min].map(|y| f32::from(y) / f32::from(face.units_per_em())))
    };
    let [Some([x_height, baseline]), Some([ascender, _]), Some([_, descender])] = ['n', 'd', 'q'].map(reach) else {
        return false;
    };
    ascender > x_height + 0.06
        && descender < baseline - 0.06
        && ('a'..='z').all(|letter| face.glyph_index(letter).is_some())
}
