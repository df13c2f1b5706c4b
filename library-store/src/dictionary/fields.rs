//! An article's fields as plain text.
//!
//! A field's type is a letter. Lower case is text that ends at a zero, and upper case is binary data after its size.

use octavo_publication::{decode_text, plain_text};

use super::headwords::number;

/// `types` is the dictionary's `sametypesequence`. With one, the last field has no zero or size, and runs to the end.
pub(super) fn text(mut article: &[u8], types: &str) -> String {
    let mut declared = types.bytes();
    let mut parts = Vec::new();
    while let Some(kind) = if types.is_empty() { article.split_off_first().copied() } else { declared.next() } {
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
        b'h' => text.replace("<li>", "<li>• "),
        // Pango, XDXF, PowerWord and WordNet, in which line ends count. XDXF's `tr` is a transcription.
        b'g' | b'x' | b'k' | b'n' => text.replace("<tr>", "[").replace("</tr>", "]").replace('\n', "<br/>"),
        b't' => format!("[{}]", escaped()),
        _ => escaped(),
    })
}
