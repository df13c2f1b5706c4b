//! A book's words as one tidy line, safe to print in a terminal.

use crate::{Node, limits};

/// Text as a label: white space collapsed, control characters dropped, and cut at [`limits::LABEL_CHARS`].
pub fn one_line(text: &str) -> String {
    line_within(text.chars(), limits::LABEL_CHARS)
}

pub(crate) fn line_within(text: impl Iterator<Item = char>, limit: usize) -> String {
    let mut line = String::new();
    // Word writes a vertical tab for a line break.
    let visible = text.map(|c| if c.is_control() && c.is_whitespace() { ' ' } else { c }).filter(|c| !c.is_control());
    // The bound on what is looked at keeps the cost of a label small, however much blank space it has.
    let mut kept = 0;
    for character in visible.take(limit * 8).skip_while(|c| c.is_whitespace()) {
        if kept == limit {
            break;
        }
        if character != ' ' || !line.ends_with(' ') {
            line.push(character);
            kept += 1;
        }
    }
    line.trim_end().to_owned()
}

/// What an element reads as: its text without ruby annotations, with pictures standing in by their descriptions.
pub(crate) fn of(element: Node) -> String {
    let is_annotation = |node: Node| matches!(node.name(), "rt" | "rp");
    let parts = element.descendants().take(limits::LABEL_CHARS).filter_map(|node| match node.name() {
        "br" | "p" | "div" => Some(" "),
        "img" => node.attribute("alt").filter(|alt| !alt.is_empty()).or(node.attribute("title")),
        _ => node.text().filter(|_| !node.parent().is_some_and(is_annotation)),
    });
    let label = line_within(parts.flat_map(str::chars), limits::LABEL_CHARS);
    if label.is_empty() { one_line(element.attribute("title").unwrap_or_default()) } else { label }
}
