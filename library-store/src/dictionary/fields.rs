//! An article's fields as plain text.
//!
//! A field's type is a letter. Lower case is text that ends at a zero, and upper case is binary data after its size.

use octavo_publication::{decode_text, plain_text};

use super::headwords::number;

/// Of one article. Real ones have a few, and each is parsed on its own.
const MOST_FIELDS: usize = 100;

/// XDXF's reference to a sound or a picture, and HTML's players, whose text is a file's name or an apology.
const RESOURCES: [&str; 3] = ["rref", "audio", "video"];

/// `types` is the dictionary's `sametypesequence`. With one, the last field has no zero or size, and runs to the end.
pub(super) fn text(mut article: &[u8], types: &str) -> String {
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
        parts.extend(markup(kind, field).map(|markup| plain_text(&markup)).filter(|text| !text.is_empty()));
    }
    parts.join("\n")
}

/// A field as HTML, unless it is a picture, a sound or a list of them.
fn markup(kind: u8, field: &[u8]) -> Option<String> {
    let text = (kind.is_ascii_lowercase() && kind != b'r').then(|| decode_text(field.to_vec()))?;
    let escaped = || text.replace('&', "&amp;").replace('<', "&lt;").replace('\n', "<br/>");
    Some(match kind {
        b'h' => without_resources(&text).replace("<li>", "<li>• "),
        // Pango, XDXF, PowerWord and WordNet, in which line ends count. XDXF's `tr` is a transcription.
        b'g' | b'x' | b'k' | b'n' => {
            without_resources(&text).replace("<tr>", "[").replace("</tr>", "]").replace('\n', "<br/>")
        }
        b't' => format!("[{}]", escaped()),
        _ => escaped(),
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
