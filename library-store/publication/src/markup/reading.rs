//! A document's text as it reads without its markup.

use crate::{Document, Node};

/// Stands between blocks, which often have no white space between them.
pub(crate) const BREAK: char = '\u{2029}';

impl Document {
    /// Each character with its byte in [`text`](Self::text), without ruby annotations, and a [`BREAK`] between blocks.
    pub(crate) fn reading(&self) -> impl Iterator<Item = (usize, char)> {
        let span = |node: Node| [node.offset().0 as usize, node.end_offset().0 as usize];
        let mut edges: Vec<usize> = self.nodes().filter(|node| is_block(node.name())).flat_map(span).collect();
        edges.sort_unstable();
        edges.dedup();
        let mut edges = edges.into_iter().peekable();
        let mut annotations = self.nodes().filter(|node| matches!(node.name(), "rt" | "rp")).map(span).peekable();
        self.text().char_indices().enumerate().flat_map(move |(offset, (byte, character))| {
            while annotations.next_if(|[_, end]| *end <= offset).is_some() {}
            let is_read = annotations.peek().is_none_or(|[start, _]| offset < *start);
            edges.next_if_eq(&offset).map(|_| (byte, BREAK)).into_iter().chain(is_read.then_some((byte, character)))
        })
    }
}

#[rustfmt::skip]
fn is_block(name: &str) -> bool {
    matches!(
        name,
        "p" | "div" | "br" | "hr" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "blockquote" | "pre" | "center"
            | "ul" | "ol" | "li" | "dl" | "dt" | "dd" | "table" | "caption" | "tr" | "td" | "th"
            | "section" | "article" | "aside" | "nav" | "header" | "footer" | "address" | "figure" | "figcaption"
            | "details" | "summary"
    )
}
