//! Tells the reader which scripts of a book no face can show.

use rustc_hash::FxHashSet;
use unicode_script::{Script, UnicodeScript};

use super::{FontLibrary, FontSpec, Fonts, Generic, Language};
use crate::warning::{Warning, WarningKind};

/// The first byte of Armenian in UTF-8. The book face has the alphabets before it.
const FIRST_FOREIGN_BYTE: u8 = 0xd5;
/// The first byte of punctuation and symbols.
const SYMBOL_BYTE: u8 = 0xe2;

impl Fonts {
    /// A warning for each script of `text` that neither the book's faces nor the installed ones have.
    pub(crate) fn missing_scripts(&self, text: &str, library: &FontLibrary, language: Language) -> Vec<Warning> {
        let is_foreign = |byte: &u8| (*byte >= FIRST_FOREIGN_BYTE) & (*byte != SYMBOL_BYTE);
        if !text.as_bytes().iter().fold(false, |any, byte| any | is_foreign(byte)) {
            return Vec::new();
        }
        let mut last_block = 0;
        let mut seen = FxHashSet::default();
        // One letter stands for its script, and each run within a block of 128 is looked at once.
        let mut is_new_block =
            |character: char| std::mem::replace(&mut last_block, character as u32 >> 7) != last_block;
        let letters = text.chars().filter(|character| *character > '\u{52f}' && is_new_block(*character));
        let samples = letters.filter_map(|letter| Some((name(letter)?, letter))).filter(|(name, _)| seen.insert(*name));
        // The symbol faces have a few letters of many scripts, but cannot set text in them.
        let is_missing = |letter| {
            !self.builtin(Generic::Serif, 400, false).has(letter)
                && self.installed_like(letter, &FontSpec::new(language)).is_none()
                && !library.has(letter)
        };
        let warning = |((script, package), _)| {
            let text =
                format!("no installed font has {script}; install Noto's (on Debian and Ubuntu, the package {package})");
            Warning::new(WarningKind::MissingFont, text)
        };
        samples.filter(|(_, letter)| is_missing(*letter)).map(warning).collect()
    }
}

/// What a character's script is called, and the package that has a face for it.
fn name(character: char) -> Option<(&'static str, &'static str)> {
    match character.script() {
        Script::Han => Some(("Chinese characters", "fonts-noto-cjk")),
        Script::Hiragana | Script::Katakana => Some(("Japanese kana", "fonts-noto-cjk")),
        Script::Hangul => Some(("Korean Hangul", "fonts-noto-cjk")),
        _ if matches!(character, '\u{1f300}'..='\u{1faff}') => Some(("emoji", "fonts-noto-color-emoji")),
        Script::Common | Script::Inherited | Script::Unknown | Script::Latin | Script::Greek | Script::Cyrillic => None,
        script => Some((script.full_name(), "fonts-noto-core")),
    }
}
