//! Which links call up a note.

use octavo_publication::{Document, Namespace, Node};

use super::markup::*;

/// The element that a link's fragment names. What is in the head is never shown, whatever it is called.
pub(crate) fn linked_element<'a>(document: &'a Document, fragment: Option<&str>) -> Option<Node<'a>> {
    document.by_id(fragment?).filter(|element| !element.ancestors().any(|outer| outer.name() == "head"))
}

pub(crate) fn calls_note(anchor: Node, target: Node, is_superscript: bool) -> bool {
    let around = |node| std::iter::once(node).chain(Node::ancestors(node));
    if has_kind(anchor, &["backlink", "referrer"]) || has_kind(target, &["noteref"]) {
        return false;
    }
    if has_kind(anchor, &["noteref", "glossref", "biblioref"]) || around(target).any(|node| has_kind(node, NOTE_KINDS))
    {
        return true;
    }
    // A call stands within its sentence and leads to the start of a note; a link back does the opposite.
    let opens_note = first_ink_from(target).is_some_and(|text| {
        let is_title = |node: Node| {
            let repeats_sign = || is_superscript_or_bracketed(anchor, is_superscript) && is_label(node);
            matches!(node.name(), "h1" | "h2" | "h3") && node.namespace() == Namespace::Html && !repeats_sign()
        };
        opens_line(text) && !text.ancestors().any(is_title)
    });
    is_sign(anchor, is_superscript) && is_in_sentence(anchor) && opens_note
}

/// Whether a link is marked as a call or looks like one, wherever it leads.
pub(crate) fn is_call(anchor: Node, is_superscript: bool) -> bool {
    has_kind(anchor, &["noteref"]) || (is_sign(anchor, is_superscript) && is_in_sentence(anchor))
}

pub(super) fn is_in_sentence(anchor: Node) -> bool {
    first_ink_from(anchor).is_some_and(|text| !opens_line(text))
}

/// A link's text without its brackets, if it is short.
pub(super) fn sign(anchor: Node) -> Option<String> {
    let text = short_text(anchor)?;
    let bare = text.trim_start_matches(OPENING_BRACKETS).trim_end_matches(CLOSING_BRACKETS);
    (bare.chars().count() <= LONGEST_SIGN).then(|| bare.into())
}

/// Whether a link looks like a note's sign: a raised or bracketed number or letter, an asterisk or the like, or an icon.
pub(super) fn is_sign(anchor: Node, is_superscript: bool) -> bool {
    let Some(sign) = sign(anchor) else { return false };
    let near = || anchor.descendants().take(4).chain(anchor.parent());
    let is_called_note = || near().any(|node| !is_block(node) && is_classed(node, &["note", "fnanchor", "fnref"]));
    if sign.is_empty() {
        let says_note = |node: Node| node.attribute("alt").is_some_and(|text| text.len() < 16 && text.contains("ote"));
        let is_raised = is_superscript || near().any(|node| node.name() == "sup");
        return has_ink(anchor) && (is_raised || is_called_note() || near().any(says_note));
    }
    is_superscript_or_bracketed(anchor, is_superscript)
        || sign.chars().all(|sign| SYMBOLS.contains(sign))
        || is_called_note()
}

fn is_superscript_or_bracketed(anchor: Node, is_superscript: bool) -> bool {
    let before = anchor.previous_sibling().and_then(Node::text).unwrap_or_default();
    is_superscript
        || before.ends_with(OPENING_BRACKETS)
        || short_text(anchor).is_some_and(|text| text.starts_with(OPENING_BRACKETS) || text.ends_with(CLOSING_BRACKETS))
}
