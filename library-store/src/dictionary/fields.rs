//! The fields of a StarDict article.
//!
//! A field's type is a letter. Lower case is text that ends at a zero, and upper case is binary data after its size.

use octavo_publication::{decode_text, plain_text};

use super::headwords::number;
use super::{Paragraph, marked_up, typed};

/// Of one article. Real ones have a few, and each is parsed on its own.
const MOST_FIELDS: usize = 100;

/// XDXF's reference to a sound or a picture, and HTML's players, whose text is a file's name or an apology.
const RESOURCES: [&str; 3] = ["rref", "audio", "video"];

/// A field that has words in it.
pub(super) enum Field {
    Markup(String),
    Plain(String),
}

/// `types` is the dictionary's `sametypesequence`. With one, the last field has no zero or size, and runs to the end.
pub(super) fn split(mut article: &[u8], types: &str) -> Vec<Field> {
    let mut declared = types.bytes();
    let mut parts = Vec::new();
    for _ in 0..MOST_FIELDS {
        let next = if types.is_empty() { article.split_off_first().copied() } else { declared.next() };
        let Some(kind) = next else { break };
        let (field, rest) = if !types.is_empty() && declared.len() == 0 {
            (article, &[][..])
        } else if kind.is_ascii_uppercase() {
            let sized = article.split_at_checked(4);
            sized.and_then(|(size, rest)| rest.split_at_checked(number(size) as usize)).unwrap_or_default()
        } else {
            let mut halves = article.splitn(2, |byte| *byte == 0);
            (halves.next().unwrap_or_default(), halves.next().unwrap_or_default())
        };
        article = rest;
        parts.extend(decode(kind, field));
    }
    parts
}

pub(super) fn text(fields: &[Field]) -> String {
    let text = |field: &Field| match field {
        Field::Markup(markup) => plain_text(&markup.replace("<li>", "<li>• ")),
        Field::Plain(text) => plain_text(&text.replace('&', "&amp;").replace('<', "&lt;").replace('\n', "<br/>")),
    };
    fields.iter().map(text).filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
}

pub(super) fn paragraphs(fields: &[Field]) -> Vec<Paragraph> {
    let paragraphs = |field: &Field| match field {
        Field::Markup(markup) => marked_up::paragraphs(markup),
        Field::Plain(text) => typed::paragraphs(text),
    };
    fields.iter().flat_map(paragraphs).collect()
}

/// `None` for a picture, a sound or a list of them.
fn decode(kind: u8, field: &[u8]) -> Option<Field> {
    let text = (kind.is_ascii_lowercase() && kind != b'r').then(|| decode_text(field.to_vec()))?;
    Some(match kind {
        b'h' => Field::Markup(without_resources(&text)),
        // Pango, XDXF, PowerWord and WordNet, in which line ends count. XDXF's `tr` is a transcription.
        b'g' | b'x' | b'k' | b'n' => {
            Field::Markup(without_resources(&text).replace("<tr>", "[").replace("</tr>", "]").replace('\n', "<br/>"))
        }
        b't' => Field::Plain(format!("[{text}]")),
        _ => Field::Plain(text),
    })
}

fn without_resources(markup: &str) -> String {
    let mut markup = markup.to_owned();
    for name in RESOURCES {
        markup = without_elements(&markup, name);
    }
    markup
}

/// An element that is never closed ends with its line, or at the next tag.
fn without_elements(markup: &str, name: &str) -> String {
    let lower = markup.to_ascii_lowercase();
    let start_tag = format!("<{name}");
    let end_tag = format!("</{name}>");
    let is_whole_name = |at: &usize| lower[at + start_tag.len()..].starts_with([' ', '\t', '\r', '\n', '/', '>']);
    let mut starts = lower.match_indices(&start_tag).map(|(at, _)| at).filter(is_whole_name).peekable();
    let mut kept = String::new();
    let mut passed = 0;
    while let Some(start) = starts.next() {
        kept += &markup[passed..start];
        let element = &lower[start..starts.peek().copied().unwrap_or(lower.len())];
        let (tag, rest) = element.split_at(element.find('>').map_or(element.len(), |end| end + 1));
        let inside = match rest.find(&end_tag) {
            _ if tag.ends_with("/>") => 0,
            Some(end) => end + end_tag.len(),
            None => rest.find(['<', '\n']).unwrap_or(rest.len()),
        };
        passed = start + tag.len() + inside;
    }
    kept + &markup[passed..]
}
