//! Small questions about the markup round a note. Each looks only nearby, since a page may ask for each of its links.

use std::iter::successors;

use octavo_publication::{CharOffset, Document, Namespace, Node};

pub(crate) const NOTE_KINDS: &[&str] = &["footnote", "endnote", "rearnote", "note", "glossdef", "biblioentry"];
/// What lies next to a node is looked for among this many others.
pub(super) const NEARBY_NODES: usize = 256;
/// No note's number or sign has more characters.
pub(super) const LONGEST_SIGN: usize = 5;
/// An element with more characters than this, white space included, is more than a label.
const LONGEST_LABEL: u32 = 96;
pub(super) const OPENING_BRACKETS: [char; 7] = ['[', '(', '{', '［', '（', '〔', '【'];
pub(super) const CLOSING_BRACKETS: [char; 7] = [']', ')', '}', '］', '）', '〕', '】'];
pub(super) const SYMBOLS: &str = "*†‡§¶※⁰¹²³⁴⁵⁶⁷⁸⁹";
const ARROWS: &str = "↩↑←⏎↵⤴^\u{fe0e}\u{fe0f}";

/// Whether `epub:type` or `role` gives an element one of these meanings.
pub(crate) fn has_kind(node: Node, kinds: &[&str]) -> bool {
    let said = node.attribute_in(Namespace::Epub, "type").into_iter().chain(node.attribute("role"));
    said.flat_map(str::split_whitespace).any(|word| kinds.contains(&word.trim_start_matches("doc-")))
}

/// Whether an element's class has one of these in it, in any case.
pub(crate) fn is_classed(node: Node, parts: &[&str]) -> bool {
    let class = node.attribute("class").unwrap_or_default();
    let class = class[..class.floor_char_boundary(256)].to_ascii_lowercase();
    parts.iter().any(|part| class.contains(part))
}

/// Whether an element that stands among text is a note, which would break the sentence in two.
pub(crate) fn is_note_in_sentence(node: Node) -> bool {
    let is_marked = || has_kind(node, &["footnote", "endnote", "rearnote"]) && node.name() != "a";
    let is_aside = || node.name() == "aside" && node.attribute("id").is_some();
    (is_marked() || is_aside()) && !is_label(node)
}

/// Whether a node is the link at a note's end that leads back to its call.
pub(crate) fn is_arrow_back(node: Node) -> bool {
    node.name() == "a"
        && short_text(node).is_some_and(|text| !text.is_empty() && text.chars().all(|sign| ARROWS.contains(sign)))
}

/// The first text or picture that has something to print, in an element or soon after it.
pub(super) fn first_ink_from(element: Node) -> Option<Node> {
    let following = successors(Some(element), |node| {
        node.first_child().or_else(|| successors(Some(*node), |node| node.parent()).find_map(Node::next_sibling))
    });
    following.take(NEARBY_NODES).find(|node| node.end_offset() > node.offset() && is_ink(*node))
}

/// The first text or picture that has something to print at or after an offset.
pub(super) fn first_ink(document: &Document, offset: CharOffset) -> Option<Node<'_>> {
    document.body().descendants().find(|node| node.end_offset() > offset.max(node.offset()) && is_ink(*node))
}

/// Whether nothing but an opening bracket comes before a node in its block, or since the last `br`.
pub(super) fn opens_line(node: Node) -> bool {
    let inline = successors(Some(node), |node| node.parent().filter(|parent| !is_block(*parent)));
    let before = inline.flat_map(|node| successors(node.previous_sibling(), |node| node.previous_sibling()));
    let is_bracket = |node: Node| node.text().is_some_and(|text| matches!(text.trim(), "[" | "("));
    let mut line = before.take(NEARBY_NODES).take_while(|node| !is_block(*node) && node.name() != "br");
    !line.any(|node| !is_bracket(node) && has_ink(node))
}

pub(super) fn is_ink(node: Node) -> bool {
    node.text().map_or(matches!(node.name(), "img" | "svg" | "math"), |text| !text.trim_start().is_empty())
}

pub(super) fn has_ink(node: Node) -> bool {
    node.descendants().any(is_ink)
}

pub(super) fn is_block(node: Node) -> bool {
    matches!(node.name(), "body" | "p" | "div" | "li" | "dd" | "dt" | "aside" | "section" | "blockquote" | "td" | "th")
        || matches!(node.name(), "tr" | "table" | "ol" | "ul" | "dl" | "pre" | "figure" | "footer" | "header" | "hr")
        || is_heading(node)
}

pub(super) fn is_heading(node: Node) -> bool {
    matches!(node.name(), "h1" | "h2" | "h3" | "h4" | "h5" | "h6")
}

/// An element's text, if there is little of it.
pub(super) fn short_text(node: Node) -> Option<String> {
    let is_short = node.end_offset().0 - node.offset().0 <= LONGEST_LABEL;
    is_short.then(|| node.descendants().take(NEARBY_NODES).filter_map(Node::text).collect::<String>().trim().into())
}

/// Whether all that a node says is a note's number or sign, such as `[←1]`, `*` or `Note 12.`
pub(super) fn is_label(node: Node) -> bool {
    short_text(node).is_some_and(|text| match *text.split_whitespace().collect::<Vec<_>>() {
        [word] => is_label_word(word),
        [name, word] => {
            is_label_word(word) && ["note", "footnote", "endnote", "[", "←"].contains(&&*name.to_lowercase())
        }
        _ => false,
    })
}

pub(super) fn is_label_word(word: &str) -> bool {
    let is_wrapping =
        |sign| OPENING_BRACKETS.contains(&sign) || CLOSING_BRACKETS.contains(&sign) || ".:".contains(sign);
    let bare = word.trim_matches(|sign| is_wrapping(sign) || ARROWS.contains(sign));
    let is_lettered = bare.len() < word.len() && (bare.len() == 1 || bare.chars().all(|sign| "ivxlc".contains(sign)));
    (1..=LONGEST_SIGN).contains(&bare.chars().count())
        && (is_lettered || bare.chars().all(|sign| sign.is_numeric() || SYMBOLS.contains(sign)))
}
