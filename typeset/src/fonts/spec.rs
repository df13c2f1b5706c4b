//! Everything about a style that decides which glyphs a word becomes, and where it can be split.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::embedded::EmbeddedFamily;
use crate::style::{Caps, Case, LineBreak, Orientation, Slant};

/// How much of a text its script is judged by.
const SAMPLE_BYTES: usize = 2048;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FontSpec {
    pub families: Families,
    pub weight: u16,
    pub slant: Slant,
    pub caps: Caps,
    pub case: Case,
    pub numerals: Numerals,
    pub ligatures: bool,
    /// Sideways in a horizontal line too, since the glyphs lie along the line in both.
    pub orientation: Orientation,
    pub language: Language,
    pub line_break: LineBreak,
}

/// A `font-family` list, less the names that mean nothing here.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Families {
    /// Tried in order, before `generic`.
    pub embedded: Option<Arc<[Family]>>,
    /// A family that the reader chose, tried next.
    pub installed: Option<Arc<str>>,
    pub generic: Generic,
}

pub(crate) type Family = Arc<EmbeddedFamily>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Generic {
    #[default]
    Serif,
    Sans,
    Mono,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Numerals {
    pub old_style: bool,
    pub tabular: bool,
}

/// The start of a BCP 47 tag, in lower case and with the shortest code of its language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Language([u8; 8]);

impl FontSpec {
    pub fn new(language: Language) -> Self {
        Self {
            families: Families::default(),
            weight: 400,
            slant: Slant::Upright,
            caps: Caps::Normal,
            case: Case::AsWritten,
            numerals: Numerals::default(),
            ligatures: true,
            orientation: Orientation::Sideways,
            language,
            line_break: LineBreak::Strict,
        }
    }

    pub fn is_italic(&self) -> bool {
        self.slant == Slant::Italic
    }
}

impl Generic {
    /// The class of a family that is not in the book, going by its name in lower case.
    pub fn of(name: &str) -> Option<Self> {
        let any = |words: &[&str]| words.iter().any(|word| name.contains(word));
        if any(&["monospace", " mono", "courier", "consol", "menlo", "monaco", "typewriter"]) {
            Some(Self::Mono)
        } else if any(&["sans", "arial", "helvetica", "verdana", "tahoma", "calibri", "trebuchet", "system-ui"]) {
            Some(Self::Sans)
        } else {
            any(&["serif", "times", "georgia", "garamond", "palatino", "cursive", "fantasy"]).then_some(Self::Serif)
        }
    }
}

impl Language {
    pub fn new(tag: &str) -> Self {
        let tag = tag.trim();
        let (primary, rest) = tag.split_at(tag.bytes().take_while(u8::is_ascii_alphanumeric).count());
        let letters = shortest_code(primary).bytes().chain(rest.bytes());
        let mut bytes = [0; 8];
        for (slot, byte) in
            bytes.iter_mut().zip(letters.take_while(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte)))
        {
            *slot = if byte == b'_' { b'-' } else { byte.to_ascii_lowercase() };
        }
        Self(bytes)
    }

    pub fn tag(&self) -> &str {
        std::str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }

    /// The language without its region or script.
    pub fn primary(&self) -> &str {
        self.tag().split('-').next().unwrap_or_default()
    }

    /// The distance between baselines in ems. Scripts with tall marks or ruby need more than the alphabets.
    pub fn leading(&self) -> f32 {
        match self.primary() {
            "ja" | "zh" | "ko" | "ar" | "fa" | "ur" | "th" | "km" | "my" | "bo" => 1.7,
            "hi" | "sa" | "mr" | "ne" | "bn" | "gu" | "pa" | "ta" | "te" | "kn" | "ml" | "si" => 1.6,
            _ => 1.34,
        }
    }

    /// A language that is written as a good part of the start of `text` is, if that is in one of those scripts.
    pub fn of_tall_script(text: &str) -> Option<Self> {
        let start = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
        // This rules out the alphabets and their punctuation many bytes at a time.
        if !start.bytes().fold(false, |any, byte| any | ((byte >= 0xd8) & (byte != 0xe2))) {
            return None;
        }
        let tall = start.chars().filter_map(|character| match character {
            '\u{600}'..='\u{6ff}' => Some("ar"),
            '\u{900}'..='\u{dff}' => Some("hi"),
            '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' => Some("th"),
            '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}' => Some("zh"),
            _ => None,
        });
        let count = Some(tall.clone().count()).filter(|count| *count > 0)?;
        { tall }
            .nth(count / 2)
            .filter(|_| 8 * count > start.bytes().filter(u8::is_ascii_alphabetic).count())
            .map(Self::new)
    }

    /// The first-line indent in ems, where the publisher sets none.
    pub fn indent(&self) -> f32 {
        match self.primary() {
            "ja" | "ko" => 1.0,
            "zh" => 2.0,
            _ => 1.2,
        }
    }

    pub fn is_traditional_chinese(&self) -> bool {
        ["zh-tw", "zh-hk", "zh-mo", "zh-hant"].iter().any(|start| self.0.starts_with(start.as_bytes()))
    }

    pub fn is_right_to_left(&self) -> bool {
        // Every element asks, so this looks at the bytes.
        let [first, second, 0 | b'-', ..] = self.0 else { return false };
        matches!(&[first, second], b"ar" | b"he" | b"fa" | b"ur" | b"yi" | b"ps" | b"dv" | b"sd" | b"ug")
    }

    pub fn hyphenation(&self) -> Option<hypher::Lang> {
        // These are split as a neighbour is.
        let code = match self.primary() {
            "bs" => "hr",
            "grc" => "el",
            "gsw" | "lb" => "de",
            "sco" => "en",
            code => code,
        };
        hypher::Lang::from_iso(code.as_bytes().try_into().ok()?).filter(|lang| lang.hyphenation_character().is_some())
    }
}

/// The two-letter code of a language, if it has one.
fn shortest_code(code: &str) -> &str {
    /// Those of library catalogues, those that have been withdrawn, and the chief members of macrolanguages.
    #[rustfmt::skip]
    fn alias(code: &str) -> Option<&'static str> {
        Some(match code {
            "alb" | "als" => "sq", "arm" => "hy", "baq" => "eu", "bur" => "my", "chi" | "cmn" => "zh", "cze" => "cs",
            "dut" => "nl", "fre" => "fr", "geo" => "ka", "ger" => "de", "gre" => "el", "ice" => "is", "mac" => "mk",
            "mao" => "mi", "may" => "ms", "per" | "pes" => "fa", "rum" | "mol" | "mo" => "ro", "slo" => "sk",
            "tib" => "bo", "wel" => "cy", "scc" | "sh" | "hbs" => "sr", "scr" => "hr", "iw" => "he", "ji" => "yi",
            "in" => "id", "arb" => "ar", "ekk" => "et", "lvs" => "lv", "kmr" => "ku", "khk" => "mn",
            _ => return None,
        })
    }
    if code.len() > 3 {
        return code;
    }
    let lower = code.to_ascii_lowercase();
    alias(&lower).or_else(|| isolang::Language::from_639_3(&lower)?.to_639_1()).unwrap_or(code)
}
