//! Cuts a giant document into sections. The cuts depend on the markup alone, so that no section has to be styled or
//! set to find another.

use std::iter::successors;

use octavo_publication::{Document, Namespace, Node};

/// A cut is made at the first heading after this many characters.
const SHORTEST_SECTION: u32 = 50_000;
/// Failing a heading, it is made at the first block after this many.
const LONGEST_SECTION: u32 = 150_000;
/// Failing a block, it is made within the text after this many.
const LONGEST_UNBROKEN: u32 = 500_000;
/// No cut leaves fewer than this at the end.
const SHORTEST_TAIL: u32 = 5000;
/// However few its characters, a section ends at the first block after this many HTML elements, or nodes of any kind.
const MOST_ELEMENTS: usize = 50_000;
const MOST_NODES: usize = 250_000;
/// How far the end of a line or a word is looked for, in bytes.
const NEAR: usize = 2000;
/// An element with more blank nodes than this before it does not open its parent.
const MOST_BLANKS: usize = 64;

/// A place between two nodes, or within a text node.
#[derive(Clone, Copy)]
pub(crate) struct Cut {
    /// The index of the node that follows, or that is cut.
    pub node: usize,
    /// How much of that node's text lies before.
    pub byte: usize,
    pub offset: u32,
}

impl Cut {
    pub const START: Self = Self { node: 0, byte: 0, offset: 0 };
    pub const END: Self = Self { node: usize::MAX, byte: 0, offset: u32::MAX };

    pub fn before(node: Node) -> Self {
        Self { node: node.id().index(), byte: 0, offset: node.offset().0 }
    }

    /// The cut at about an offset, if the document is that long.
    pub fn near(document: &Document, offset: u32) -> Option<Self> {
        let node = document.body().descendants().find(|node| node.text().is_some() && node.end_offset().0 > offset)?;
        Some(Self::before(node).advanced(node.text()?, offset))
    }

    /// Moves on through its node's text to an offset, and then past the end of the line or word there.
    fn advanced(self, text: &str, offset: u32) -> Self {
        let rest = &text[self.byte..];
        let least = rest.char_indices().nth(offset.saturating_sub(self.offset) as usize).map_or(0, |(byte, _)| byte);
        let near = &rest[least..rest.floor_char_boundary(least + NEAR)];
        let end = near.find('\n').or_else(|| near.find(' ')).map(|space| least + space + 1);
        let passed = &rest[..end.filter(|end| *end < rest.len()).unwrap_or(least)];
        Self { node: self.node, byte: self.byte + passed.len(), offset: self.offset + passed.chars().count() as u32 }
    }
}

/// Where each section starts.
pub(crate) fn cut_up(document: &Document) -> Vec<Cut> {
    let mut cuts = vec![Cut::START];
    let mut last = Cut::START;
    let mut elements = 0;
    for node in document.body().descendants() {
        elements += usize::from(node.namespace() == Namespace::Html);
        let is_crowded = elements > MOST_ELEMENTS || node.id().index().saturating_sub(last.node) > MOST_NODES;
        let mut next = match node.text() {
            Some(text) => cut_in_text(node, text, last),
            None => cut_at_element(node, last, is_crowded),
        };
        while let Some(cut) =
            next.filter(|cut| cut.offset > last.offset && document.end().0 - cut.offset >= SHORTEST_TAIL)
        {
            cuts.push(cut);
            last = cut;
            elements = 0;
            next = node.text().and_then(|text| cut_in_text(node, text, last));
        }
    }
    cuts
}

fn cut_in_text(node: Node, text: &str, last: Cut) -> Option<Cut> {
    let due = last.offset + LONGEST_UNBROKEN;
    let from = if last.node == node.id().index() { last } else { Cut::before(node) };
    (node.end_offset().0 > due.max(node.offset().0)).then(|| from.advanced(text, due))
}

fn cut_at_element(node: Node, last: Cut, is_crowded: bool) -> Option<Cut> {
    let needed = match node.name() {
        _ if node.namespace() != Namespace::Html => return None,
        "h1" | "h2" | "h3" => SHORTEST_SECTION,
        "p" | "div" | "li" | "tr" | "dt" | "pre" | "blockquote" | "section" | "h4" => LONGEST_SECTION,
        "br" => 2 * LONGEST_SECTION,
        _ => return None,
    };
    if node.offset().0 < last.offset + if is_crowded { 1 } else { needed } {
        return None;
    }
    if node.name() == "br" { node.next_sibling() } else { Some(outermost_start(node)) }.map(Cut::before)
}

/// The outermost element that opens with `node`, so that a chapter's wrapper goes with its heading.
fn outermost_start(node: Node) -> Node {
    let is_blank =
        |node: Node| node.text().map_or(node.offset() == node.end_offset(), |text| text.trim_ascii().is_empty());
    let opens = |node: &Node| {
        let mut before = successors(node.previous_sibling(), |node| node.previous_sibling());
        before.by_ref().take(MOST_BLANKS).all(is_blank) && before.next().is_none()
    };
    successors(Some(node), |node| node.parent().filter(|_| opens(node))).last().unwrap_or(node)
}
