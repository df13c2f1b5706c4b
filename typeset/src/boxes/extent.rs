//! Which part of a document is set.

use octavo_publication::Node;

use crate::cut::Cut;

/// The part of a document to set.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub start: Cut,
    pub end: Cut,
    pub part: Part,
}

/// All but a section are shown even if hidden, at the reader's size, and without the boxes around them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Part {
    Section(usize),
    Note,
    /// A note at the foot of a page, which has the sign that calls it in place of any number from its list.
    Footnote,
    Table,
}

impl Extent {
    /// From the start of one node to the end of another.
    pub fn of(first: Node, last: Node, part: Part) -> Self {
        let end = Cut { node: last_index(last) + 1, byte: 0, offset: last.end_offset().0 };
        Self { start: Cut::before(first), end, part }
    }

    /// Whether any of a node that is not before the start lies within.
    pub(super) fn reaches(&self, node: Node) -> bool {
        node.id().index() < self.end.node.saturating_add(usize::from(self.end.byte > 0))
    }

    /// The part of a text node that lies within, and its offset.
    pub(super) fn text<'t>(&self, node: Node, text: &'t str) -> (&'t str, u32) {
        let text = if node.id().index() == self.end.node { &text[..self.end.byte] } else { text };
        if node.id().index() == self.start.node {
            (&text[self.start.byte..], self.start.offset)
        } else {
            (text, node.offset().0)
        }
    }
}

pub(crate) fn last_index(node: Node) -> usize {
    node.descendants().next_back().unwrap_or(node).id().index()
}
