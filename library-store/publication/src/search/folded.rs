//! Folded text in which each gap between words is one byte, and matching in it.

use std::ops::Range;

use super::mapped::Mapped;
use crate::fold;
use crate::markup::SEAM;

/// A hyphen at the end of a line, or a [`SEAM`], which may lie between two words or within one. Folding leaves no other
/// control character.
pub(super) const JOINT: u8 = 1;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Case {
    Ignored,
    Kept,
}

pub(super) fn folded(text: &str, case: Case) -> Mapped {
    let mut folded = Mapped::default();
    let mut gap = None;
    let mut dash = None;
    for (byte, character) in text.char_indices() {
        if character == '\u{ad}' && text[byte + character.len_utf8()..].starts_with(char::is_whitespace) {
            gap.get_or_insert(byte);
        }
        let is_capital = case == Case::Kept && character.is_uppercase();
        fold::fold_character(character, |part| {
            if matches!(part, ' ' | '-' | '\u{fffc}') {
                gap.get_or_insert(byte);
                dash = dash.or((part == '-').then_some(byte));
                return;
            }
            if let Some(start) = gap.take() {
                let before = folded.text.chars().next_back();
                if let Some(sign) = sign(before, &text[start..byte], dash.is_some(), part) {
                    folded.push(dash.take().unwrap_or(start), sign);
                }
            }
            folded.push_folded(byte, if is_capital { part.to_uppercase().next().unwrap_or(part) } else { part });
        });
    }
    if let Some(byte) = dash {
        folded.push(byte, '-');
    }
    folded
}

/// What stands for a gap between two characters.
fn sign(before: Option<char>, gap: &str, has_dash: bool, after: char) -> Option<char> {
    let is_line_end = |rest: &str| !rest.is_empty() && rest.trim().is_empty();
    if gap.strip_prefix(['-', '\u{2010}', '\u{ad}']).is_some_and(is_line_end)
        && before.is_some_and(char::is_alphabetic)
        && after.is_alphabetic()
    {
        Some(JOINT.into())
    } else if has_dash {
        Some('-')
    } else {
        let space = if gap.chars().eq([SEAM]) { JOINT.into() } else { ' ' };
        (!is_unspaced(before?) && !is_unspaced(after)).then_some(space)
    }
}

/// Whether spaces do not mark the words of a character's script: Chinese, Japanese, Korean, Thai and their neighbours.
pub(super) fn is_unspaced(character: char) -> bool {
    matches!(character, '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{2e80}'..='\u{9fff}')
        || matches!(character, '\u{ac00}'..='\u{d7ff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}')
}

/// The places where a folded phrase starts, in order. `accept` gives the end of the hit there, or turns it down.
pub(super) fn matches<'a>(
    text: &'a str,
    phrase: &'a str,
    accept: impl Fn(Range<usize>) -> Option<usize> + 'a,
) -> impl Iterator<Item = Range<usize>> + 'a {
    let mut resume = 0;
    let starts = phrase.bytes().next().map(|first| memchr::memchr_iter(first, text.as_bytes()));
    starts.into_iter().flatten().filter_map(move |start| {
        resume = (start >= resume).then(|| accept(start..match_at(text, start, phrase)?))??;
        Some(start..resume)
    })
}

/// The end of a folded phrase, if it starts here. A space finds a dash too, and a joint is a gap or nothing.
pub(super) fn match_at(text: &str, mut at: usize, phrase: &str) -> Option<usize> {
    let text = text.as_bytes();
    for wanted in phrase.bytes() {
        at += match (wanted, *text.get(at)?) {
            (_, found) if found == wanted => 1,
            (b' ' | b'-' | JOINT, b'-' | JOINT) => 1,
            (_, JOINT) if text.get(at + 1) == Some(&wanted) => 2,
            _ => return None,
        };
    }
    Some(at)
}
