//! Puts the glyphs of one line in the order in which they are read, with their accents and with spaces between words.

use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::glyph::Glyph;

/// In ems. Kerning stays under this, and the tightest word spaces are over it.
const WORD_GAP: f64 = 0.15;
/// Justified Chinese and Japanese is spread between all its characters, so only a wider gap is a space.
const IDEOGRAPH_GAP: f64 = 0.6;

/// Each glyph, and whether it is read against the way that the pen moves.
pub fn read(glyphs: Vec<Glyph>) -> Vec<(Glyph, bool)> {
    let mut glyphs = join_accents(glyphs);
    let backward = glyphs.iter().filter(|glyph| glyph.is_right_to_left()).count();
    if backward == 0 {
        return with_spaces(glyphs).into_iter().map(|glyph| (glyph, false)).collect();
    }
    // A line of a right-to-left book may well have more Latin letters than others.
    let forward = glyphs.iter().filter(|glyph| bidi_class(glyph.first()) == BidiClass::L).count();
    let base = if 3 * backward >= forward { Level::rtl() } else { Level::ltr() };
    // Producers draw such lines in every order, but where the glyphs stand is always the same.
    glyphs.sort_by(|a, b| a.middle().total_cmp(&b.middle()));
    let mut line = from_visual_order(with_spaces(glyphs), base);
    face_brackets_inwards(&mut line);
    line
}

/// The algorithm that orders text for the eye undoes itself, for anything short of nested quotations.
fn from_visual_order(glyphs: Vec<Glyph>, base: Level) -> Vec<(Glyph, bool)> {
    let firsts: String = glyphs.iter().map(Glyph::first).collect();
    let bidi = ParagraphBidiInfo::new(&firsts, Some(base));
    let levels = bidi.reordered_levels_per_char(0..firsts.len());
    let order = ParagraphBidiInfo::reorder_visual(&levels);
    order.into_iter().map(|index| (glyphs[index].clone(), levels[index].is_rtl())).collect()
}

/// Some producers name a mirrored bracket by its shape, and others by its meaning.
fn face_brackets_inwards(line: &mut [(Glyph, bool)]) {
    for [open, close] in [["(", ")"], ["[", "]"], ["{", "}"], ["«", "»"]] {
        let is_bracket =
            |(glyph, is_backward): &&mut (Glyph, bool)| *is_backward && [open, close].contains(&&*glyph.text);
        let brackets: Vec<_> = line.iter_mut().filter(is_bracket).map(|(glyph, _)| &mut glyph.text).collect();
        if brackets.first().zip(brackets.last()).is_some_and(|(first, last)| *first == close && *last == open) {
            for bracket in brackets {
                *bracket = if bracket == open { close } else { open }.into();
            }
        }
    }
}

/// Makes one glyph of a letter and the marks that are drawn over it, before or after.
fn join_accents(mut glyphs: Vec<Glyph>) -> Vec<Glyph> {
    for index in 0..glyphs.len() {
        let Some(mark) = combining(&glyphs[index].text) else { continue };
        let is_spacing = mark != glyphs[index].first();
        let at = glyphs[index].middle();
        let is_letter = |other: &usize| !glyphs[*other].text.is_empty() && combining(&glyphs[*other].text).is_none();
        let distance = |other: &usize| (glyphs[*other].start - at).max(at - glyphs[*other].end);
        let before = (index.saturating_sub(3)..index).rev().find(is_letter);
        let after = (index + 1..glyphs.len()).take(3).find(is_letter);
        // A mark with no width of its own often stands at the very end of its letter, which is the start of the next.
        let nearest = match before.zip(after) {
            Some((before, after)) if distance(&after) < distance(&before) - 0.01 * glyphs[index].size => Some(after),
            _ => before.or(after),
        };
        if let Some(letter) = nearest.filter(|letter| !is_spacing || distance(letter) < 0.0) {
            let Glyph { start, end, .. } = glyphs[index];
            let base = glyphs[letter].text.replace('ı', if is_spacing { "i" } else { "ı" });
            glyphs[letter].text = base.chars().chain([mark]).nfc().collect();
            glyphs[letter].start = glyphs[letter].start.min(start);
            glyphs[letter].end = glyphs[letter].end.max(end);
            glyphs[index].text.clear();
        }
    }
    glyphs.retain(|glyph| !glyph.text.is_empty());
    glyphs
}

/// The combining mark that a glyph is, or that it stands for where TeX has set it over a letter.
fn combining(text: &str) -> Option<char> {
    let mut characters = text.chars();
    let character = characters.next().filter(|_| characters.next().is_none())?;
    let spacing = "`´ˆ˜¯˘˙¨˚˝ˇ¸˛"
        .chars()
        .zip("\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30b}\u{30c}\u{327}\u{328}".chars());
    match character {
        'a'..='z' => None,
        _ if is_combining_mark(character) => Some(character),
        _ => spacing.into_iter().find(|(accent, _)| *accent == character).map(|(_, mark)| mark),
    }
}

/// One space for each gap, whether or not any was drawn there, and none at the ends.
fn with_spaces(glyphs: Vec<Glyph>) -> Vec<Glyph> {
    let tracking = tracking(&glyphs);
    let mut spaced: Vec<Glyph> = Vec::with_capacity(glyphs.len() * 5 / 4);
    let mut follows_blank = false;
    for glyph in glyphs {
        if glyph.is_blank() {
            follows_blank = true;
            continue;
        }
        if let Some(last) = spaced.last() {
            let gap = (glyph.start - last.end) / last.size.max(glyph.size);
            let is_unspaced = last.text.ends_with(is_ideographic) && is_ideographic(glyph.first());
            let least = if is_unspaced { IDEOGRAPH_GAP } else { WORD_GAP + tracking };
            if gap > least || follows_blank && gap > 0.02 {
                spaced.push(Glyph { text: " ".into(), start: last.end, end: glyph.start, ..*last });
            } else if follows_blank && !is_unspaced {
                spaced.push(Glyph { text: " ".into(), start: last.end, ..*last });
            }
        }
        follows_blank = false;
        spaced.push(glyph);
    }
    spaced
}

/// How far apart, in ems, the letters of a spaced-out heading stand.
fn tracking(glyphs: &[Glyph]) -> f64 {
    let letters = glyphs.windows(2).filter(|pair| pair.iter().all(|glyph| glyph.first().is_alphabetic()));
    let mut gaps: Vec<_> = letters.map(|pair| (pair[1].start - pair[0].end) / pair[0].size).collect();
    gaps.sort_by(f64::total_cmp);
    gaps.get(gaps.len() / 3).copied().filter(|gap| gaps.len() >= 4 && (0.0..0.45).contains(gap)).unwrap_or(0.0)
}

fn is_ideographic(character: char) -> bool {
    matches!(character, '\u{2e80}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{ff00}'..='\u{ffef}' | '\u{20000}'..)
}
