//! Finds how far a note reaches, however it is built.

use std::iter::successors;

use octavo_publication::Node;

use super::call::{is_in_sentence, sign};
use super::markup::*;

/// A note that is not marked as one is taken to run over no more blocks than this.
const MOST_BLOCKS: usize = 32;
/// One that shares its block with others is taken to run over no more nodes.
const MOST_NODES: usize = 2048;

/// An element's name and class.
type Look<'a> = (&'a str, Option<&'a str>);

/// The first and last node of the note whose first words are `start`. They are the same, or siblings.
pub(super) fn of_note(start: Node) -> [Node; 2] {
    let start = bracket_before(start).unwrap_or(start);
    let opens = |outer: &Node| outer.descendants().take(NEARBY_NODES).find(|node| is_ink(*node)) == Some(start);
    let mut opened = start.ancestors().take_while(opens).filter(|node| !is_label(*node));
    let marked = start.ancestors().find(|node| has_kind(*node, NOTE_KINDS) && !is_label(*node) && node.name() != "dt");
    if let Some(note) = marked.or_else(|| opened.find(|node| is_one_note(*node))) {
        return [note; 2];
    }
    let block = start.ancestors().find(|node| is_block(*node)).unwrap_or(start);
    if is_label(block) {
        let wrappers =
            successors(Some(block), |node| node.parent().filter(|parent| is_label(*parent) && parent.name() != "body"));
        let label = wrappers.last().unwrap_or(block);
        let text = siblings(label, Node::next_sibling).next().filter(|next| !is_label(*next));
        return [label, text.map_or(label, last_block)];
    }
    lines_of(start, block).unwrap_or_else(|| [block, last_block(block)])
}

/// The first node of a note after a label that stands on a line of its own, if it has one.
pub(super) fn after_label<'a>([first, last]: [Node<'a>; 2]) -> Option<Node<'a>> {
    let start = first_ink_from(first)?;
    let is_apart = |node: &Node| is_block(*node) || siblings(*node, Node::next_sibling).next().is_some_and(is_block);
    let label = start.ancestors().take_while(|node| is_label(*node)).filter(is_apart).last()?;
    siblings(label, Node::next_sibling)
        .next()
        .filter(|next| label.id() >= first.id() && next.offset() < last.end_offset())
}

/// The bracket that opens a label, if the label's anchor lies within it.
fn bracket_before(start: Node) -> Option<Node> {
    let inline = successors(Some(start), |node| node.parent().filter(|parent| !is_block(*parent)));
    let before = inline.filter_map(Node::previous_sibling).find(|node| has_ink(*node))?;
    before.text().is_some_and(|text| matches!(text.trim(), "[" | "(")).then_some(before)
}

fn is_one_note(node: Node) -> bool {
    let blocks = || node.children().filter(|child| is_block(*child)).take(MOST_BLOCKS);
    let holds_others = || blocks().filter(|child| starts_note(*child)).nth(1).is_some();
    match node.name() {
        "li" | "tr" => true,
        "dl" => blocks().filter(|child| child.name() == "dt").count() == 1,
        "aside" => !holds_others(),
        "div" => is_classed(node, &["note"]) && !is_classed(node, &["notes"]) && !holds_others(),
        _ => false,
    }
}

/// The first and last node of a note that shares its block with others.
fn lines_of<'a>(start: Node<'a>, block: Node<'a>) -> Option<[Node<'a>; 2]> {
    let first = successors(Some(start), |node| node.parent()).find(|node| node.parent() == Some(block))?;
    // The link after a note's opening bracket is its own.
    let is_own_link =
        |node: Node| node.previous_sibling() == Some(first) && first.text().is_some_and(|text| text.trim().len() == 1);
    let is_next = |node: Node| {
        is_heading(node) || (starts_note(node) && (is_block(node) || opens_line(node)) && !is_own_link(node))
    };
    let last =
        successors(Some(first), |node| node.next_sibling().filter(|next| !is_next(*next))).take(MOST_NODES).last()?;
    let is_first = block.descendants().take(NEARBY_NODES).find(|node| is_ink(*node)) == Some(start);
    let is_whole = is_first && last.next_sibling().is_none();
    (!is_whole && opens_line(start)).then_some([first, last])
}

/// The last block of the note that opens `block`. What follows belongs to it up to the next note, unless that is the
/// running text going on.
fn last_block(block: Node) -> Node {
    let ends_note = |node: Node| is_divider(node) || node.name() == "dt" || starts_note(node);
    let mut run = Vec::new();
    let mut is_followed = false;
    for node in siblings(block, Node::next_sibling) {
        if ends_note(node) {
            is_followed = !is_divider(node);
            break;
        }
        run.push(node);
    }
    let Some(running_text) = running_text_before(block) else { return run.pop().unwrap_or(block) };
    // Where notes look like the text round them, only the next note can say where one ends.
    let is_enclosed =
        is_followed && look(block) == running_text && run.iter().all(|node| calling_block(*node).is_none());
    let is_own = |node: &Node| {
        matches!(node.name(), "blockquote" | "table" | "ul" | "ol" | "figure" | "pre" | "dd")
            || (look(*node) != running_text && (look(*node) == look(block) || is_classed(*node, &["note", "fn"])))
    };
    run.into_iter().take_while(|node| is_enclosed || is_own(node)).last().unwrap_or(block)
}

/// The look of the text that a note stands amid, unless it stands apart with other notes.
fn running_text_before(block: Node<'_>) -> Option<Look<'_>> {
    let before: Vec<_> = siblings(block, Node::previous_sibling).take_while(|node| !is_divider(*node)).collect();
    let is_unbroken_text = before.len() == MOST_BLOCKS && !before.iter().any(|node| starts_note(*node));
    let calling = before.iter().filter(|node| !is_label(**node)).find_map(|node| calling_block(*node));
    calling.or(before.first().copied().filter(|_| is_unbroken_text)).map(look)
}

/// The first block in or at `node` that calls a note in its own file.
fn calling_block(node: Node) -> Option<Node> {
    let is_call = |link: &Node| {
        link.name() == "a"
            && link.attribute("href").is_some_and(|reference| reference.contains('#'))
            && !is_arrow_back(*link)
            && sign(*link).is_some()
            && is_in_sentence(*link)
    };
    node.descendants().take(NEARBY_NODES).find(is_call)?.ancestors().find(|outer| is_block(*outer))
}

/// Those on one side that show something.
fn siblings<'a>(node: Node<'a>, step: fn(Node<'a>) -> Option<Node<'a>>) -> impl Iterator<Item = Node<'a>> {
    let all = successors(step(node), move |node| step(*node)).take(NEARBY_NODES);
    all.filter(|node| node.name() == "hr" || has_ink(*node)).take(MOST_BLOCKS)
}

fn look(node: Node<'_>) -> Look<'_> {
    (node.name(), node.attribute("class"))
}

pub(super) fn is_divider(node: Node) -> bool {
    node.name() == "hr" || (is_heading(node) && !is_label(node))
}

/// Whether an element is a label, or can be linked to or links back before its first words.
fn starts_note(node: Node) -> bool {
    let is_anchor = |node: Node| {
        let is_incidental = || is_classed(node, &["kobospan", "pagenum"]) || has_kind(node, &["pagebreak"]);
        (node.attribute("id").is_some() || node.name() == "a") && !is_incidental()
    };
    let before = successors(node.previous_sibling().filter(|_| is_block(node)), |node| node.previous_sibling());
    let mut empty_before = before.take(4).take_while(|node| !has_ink(*node));
    let is_bracket = |node: &Node| node.text().is_some_and(|text| text.trim() == "[");
    let mut opening = node.descendants().take(NEARBY_NODES).take_while(|inner| !is_ink(*inner) || is_bracket(inner));
    opening.any(is_anchor) || empty_before.any(is_anchor) || (is_block(node) && is_label(node))
}
