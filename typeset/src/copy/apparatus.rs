//! What an edition adds to its text: the numbers of lines and pages, and the calls of notes.
//!
//! Only [lone signs](Node::lone_sign) are struck out of running text, since a stored quotation is looked for again both
//! with and without those.

use octavo_publication::Node;
use rustc_hash::FxHashMap;

use super::{Letter, Setting};
use crate::chapter::Chapter;
use crate::inline::{Continuation, Line};
use crate::note::{has_kind, is_call, is_classed};

/// Parts of the classes that are given to such numbers, and whole ones.
const CLASS_PARTS: &[&str] = &[
    "linenum",
    "line-num",
    "line_num",
    "lineno",
    "line-no",
    "lnum",
    "versenum",
    "verse-num",
    "pagenum",
    "page-num",
    "pageno",
    "noteref",
    "fnanchor",
    "fnref",
];
const CLASSES: &[&str] = &["ln", "lnt", "lno"];
/// Lines are numbered at one of these intervals.
const STEPS: [u32; 5] = [1, 4, 5, 10, 20];

pub(super) fn is_numbers(text: &str) -> bool {
    text.contains(|sign: char| sign.is_ascii_digit()) && !text.contains(char::is_alphabetic)
}

/// Whether a paragraph is only a number that the style has made, or numbers that stand beside the code that is `next`.
pub(super) fn is_numbering(lines: &[&Line], next: Option<&[&Line]>) -> bool {
    let first = lines[0];
    let is_beside = |code: &[&Line]| {
        code[0].paragraph.style.text.is_code()
            && first.rect.y + 1.0 < code[code.len() - 1].rect.bottom()
            && code[0].rect.y + 1.0 < lines[lines.len() - 1].rect.bottom()
    };
    let is_generated = || first.paragraph.source(0..first.paragraph.text.len()).is_none();
    let text = first.paragraph.text.as_str();
    // Some listings number only a few of their lines, and give the others a dash.
    let may_number_code = text == "-" || is_numbers(text.trim_start_matches("Line "));
    (may_number_code && next.is_some_and(is_beside))
        || (first.continuation == Continuation::Ordinary && is_numbers(text) && is_generated())
}

pub(super) fn strike_out(letters: &mut [Option<Letter>], chapter: &Chapter) {
    let sourced = |(index, letter): (usize, &Option<Letter>)| Some((letter.as_ref()?.source?, index));
    let mut by_source: Vec<_> = letters.iter().enumerate().filter_map(sourced).collect();
    by_source.sort_unstable();
    let from = |offset: u32| by_source.partition_point(|(source, _)| *source < offset);
    let signs: Vec<_> = chapter.document.nodes().filter_map(|node| Some((node, node.lone_sign()?))).collect();
    let steps = steps_between(signs.iter().map(|(node, _)| *node));
    for ((node, span), step) in signs.into_iter().zip(steps) {
        let own = &by_source[from(span.start.0)..from(span.end.0)];
        let Some(&(_, start)) = own.first() else { continue };
        let mut inked =
            own.iter().filter_map(|(_, index)| letters[*index]).filter(|letter| !letter.character.is_whitespace());
        let Some(Letter { setting, .. }) = inked.nth(usize::from(span.start < node.offset())) else { continue };
        let before = letters[..start].iter().rev().flatten().next().map(|letter| letter.character);
        let is_number = match setting {
            // On a fixed page everything is pinned.
            Setting::Beside => step.is_some() && !chapter.frame.is_fixed(),
            Setting::Verbatim => step == Some(1) && before.is_none_or(|before| before == '\n') && opens_line(node),
            Setting::Running | Setting::Raised => false,
        };
        if !(is_number || is_named_so(node) || calls_note(node, setting, before)) {
            continue;
        }
        for &(_, index) in own {
            letters[index] = None;
        }
        // The end of a float's own line.
        if let Some(after) = own.last().and_then(|(_, last)| letters.get_mut(last + 1)) {
            after.take_if(|after| after.source.is_none() && after.setting == Setting::Beside);
        }
    }
}

fn is_named_so(node: Node) -> bool {
    has_kind(node, &["pagebreak"])
        || is_classed(node, CLASS_PARTS)
        || node.attribute("class").is_some_and(|classes| classes.split(' ').any(|class| CLASSES.contains(&class)))
}

/// "See (3)" and "as in [12]" are parts of their sentences.
fn calls_note(node: Node, setting: Setting, before: Option<char>) -> bool {
    let Some(anchor) = node.descendants().take(8).find(|node| node.name() == "a" && node.attribute("href").is_some())
    else {
        return false;
    };
    let is_raised = setting == Setting::Raised;
    is_call(anchor, is_raised)
        && (is_raised || has_kind(anchor, &["noteref"]) || before.is_some_and(|before| !before.is_whitespace()))
}

/// In preformatted text.
fn opens_line(node: Node) -> bool {
    node.previous_sibling()
        .is_none_or(|before| before.name() == "br" || before.text().is_some_and(|text| text.ends_with('\n')))
}

/// For each sign that counts on from the last of its kind, or is counted on from by the next, the interval. A year or a
/// price that floats beside a line does neither.
fn steps_between<'a>(signs: impl Iterator<Item = Node<'a>>) -> Vec<Option<u32>> {
    let mut steps = Vec::new();
    let mut last_of_kind = FxHashMap::default();
    for (index, node) in signs.enumerate() {
        steps.push(None);
        let Ok(number) = node.all_text().trim_matches(|sign: char| !sign.is_ascii_digit()).parse::<u32>() else {
            continue;
        };
        if let Some((last, its_number)) = last_of_kind.insert((node.name(), node.attribute("class")), (index, number))
            && let Some(step) = number.checked_sub(its_number).filter(|step| STEPS.contains(step) && number % step == 0)
        {
            steps[last] = Some(step);
            steps[index] = Some(step);
        }
    }
    steps
}
