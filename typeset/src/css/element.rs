//! What selectors ask of an element.

use std::iter::successors;

use octavo_publication::{Namespace, Node};

/// The language that an element itself declares.
pub(crate) fn language(element: Node<'_>) -> Option<&str> {
    element.attribute_in(Namespace::Xml, "lang").or_else(|| element.attribute("lang")).filter(|tag| !tag.is_empty())
}

pub(crate) fn previous_element(node: Node) -> Option<Node> {
    successors(node.previous_sibling(), |node| node.previous_sibling()).find(|node| node.is_element())
}

pub(super) fn next_element(node: Node) -> Option<Node> {
    successors(node.next_sibling(), |node| node.next_sibling()).find(|node| node.is_element())
}

pub(super) fn is_link(element: Node) -> bool {
    element.name() == "a" && element.attribute("href").is_some()
}

/// Whether the language in force is `wanted`, or a kind of it.
pub(super) fn has_language(element: Node, wanted: &str) -> bool {
    let tag = successors(Some(element), |node| node.parent()).find_map(language).unwrap_or_default();
    tag.split_at_checked(wanted.len())
        .is_some_and(|(start, rest)| start.eq_ignore_ascii_case(wanted) && (rest.is_empty() || rest.starts_with('-')))
}
