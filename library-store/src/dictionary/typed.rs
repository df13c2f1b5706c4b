//! An article in plain text as paragraphs. By dictd's custom its lines are wrapped, and a link is in braces.

use std::ops::RangeInclusive;

use super::{Paragraph, Style};

/// A line was wrapped if it would have ended within these columns with the next one's first word, or just beyond.
const MEASURE: RangeInclusive<usize> = 62..=80;

/// The columns of indent that make one step.
const STEP: usize = 6;

/// WordNet's abbreviations, which stand before the first sense of each part of speech.
const PARTS_OF_SPEECH: [(&str, &str); 4] = [("n", "noun"), ("v", "verb"), ("adj", "adjective"), ("adv", "adverb")];

pub(super) fn paragraphs(text: &str) -> Vec<Paragraph> {
    let mut paragraphs = Vec::new();
    for (indent, words) in unwrapped(text) {
        let mut words = words.as_str();
        if let Some((name, rest)) = part_of_speech(words) {
            paragraphs.push_mut(Paragraph::default()).push(name, Style::Italic, None);
            words = rest;
        }
        let (marker, words) =
            numbered(words).map_or((String::new(), words), |(number, rest)| (format!("{number}."), rest));
        let paragraph = paragraphs.push_mut(Paragraph { depth: (indent / STEP).min(2), marker, runs: Vec::new() });
        write(words, paragraph);
    }
    paragraphs
}

/// Each paragraph on one line, with the indent of its first.
fn unwrapped(text: &str) -> Vec<(usize, String)> {
    let mut paragraphs = Vec::<(usize, String)>::new();
    let mut last_width = 0;
    for line in text.lines() {
        let words = line.trim();
        if words.is_empty() || is_source(words) {
            last_width = 0;
            continue;
        }
        let indent = line.chars().take_while(|c| c.is_whitespace()).count();
        let first_word = words.split(' ').next().unwrap_or_default().chars().count();
        let is_full = last_width + 1 + first_word >= *MEASURE.start() && last_width <= *MEASURE.end();
        let is_new = part_of_speech(words).is_some() || numbered(words).is_some();
        // Two hyphens come before the author of a quotation.
        let runs_on = last_width > 0 && !is_new && (is_full || words.starts_with("--"));
        match paragraphs.last_mut() {
            Some((first_indent, paragraph)) if runs_on && indent >= *first_indent && indent > 0 => {
                paragraph.extend([" ", words]);
            }
            _ => paragraphs.push((indent, words.to_owned())),
        }
        last_width = line.trim_end().chars().count();
    }
    paragraphs
}

/// GCIDE says after every paragraph which older dictionary it is from.
fn is_source(line: &str) -> bool {
    let inside = line.strip_prefix('[').and_then(|line| line.strip_suffix(']'));
    inside.is_some_and(|inside| {
        ["1913 Webster", "Webster 1913", "WordNet 1", "PJC"].iter().any(|it| inside.starts_with(it))
    })
}

/// Its name, and the numbered sense that follows it.
fn part_of_speech(words: &str) -> Option<(&'static str, &str)> {
    let (first, rest) = words.split_once(' ')?;
    let (_, name) = PARTS_OF_SPEECH.iter().find(|(short, _)| *short == first)?;
    numbered(rest).map(|_| (*name, rest))
}

/// The number of a sense, and its words.
fn numbered(words: &str) -> Option<(&str, &str)> {
    let (first, rest) = words.split_once(' ')?;
    let number = first.strip_suffix([':', '.', ')'])?;
    ((1..=2).contains(&number.len()) && number.bytes().all(|byte| byte.is_ascii_digit())).then_some((number, rest))
}

/// Sets `{links}`, `"examples"` and WordNet's `[syn: lists]`.
fn write(mut words: &str, paragraph: &mut Paragraph) {
    let mut style = Style::Plain;
    while let Some(at) = words.find(['{', '"', '[', ']']) {
        let (before, rest) = words.split_at(at);
        paragraph.push(before, style, None);
        let (sign, rest) = rest.split_at(1);
        let until = |end: char| rest.split_once(end).filter(|(inside, _)| !inside.is_empty());
        words = rest;
        match sign {
            "{" if let Some((link, after)) = until('}') => {
                let link = link.split_whitespace().collect::<Vec<_>>().join(" ").replace(char::is_control, "");
                paragraph.push(&link, Style::Plain, Some(&link));
                words = after;
            }
            "\"" if (before.is_empty() || before.ends_with(' '))
                && let Some((example, after)) = until('"') =>
            {
                paragraph.push(&format!("“{}”", example.replace(['{', '}'], "")), Style::Italic, None);
                words = after;
            }
            "[" if ["syn:", "ant:", "also:"].iter().any(|label| rest.starts_with(label)) => style = Style::Quiet,
            "]" if style == Style::Quiet => style = Style::Plain,
            _ => paragraph.push(sign, style, None),
        }
    }
    paragraph.push(words, style, None);
}
