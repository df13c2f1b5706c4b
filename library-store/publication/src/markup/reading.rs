//! A document's text as it reads without its markup.

use std::ops::Range;

use super::placed::{Follows, PlacedLetter, find_words, position};
use crate::{CharOffset, Document, Namespace, Node};

/// Stands between blocks, which often have no white space between them.
pub(crate) const BREAK: char = '\u{2029}';
/// Stands where only the layout may part two words. It reads as a space, and a search takes it for one or for nothing.
pub(crate) const SEAM: char = '\u{2028}';

/// No line, page or note has a number of more characters than the first, nor its element more than the second.
const LONGEST_SIGN: usize = 5;
const LONGEST_SIGN_ELEMENT: u32 = 48;
const BRACKETS: [[char; 2]; 5] = [['[', ']'], ['(', ')'], ['{', '}'], ['（', '）'], ['〔', '〕']];

#[derive(Clone, Copy, PartialEq)]
enum PageKind {
    /// It says how large it is, so a style sheet may put any element in its place.
    Sized,
    Other,
}

impl Document {
    /// Each character with its byte in [`text`](Self::text), without ruby annotations, and a [`BREAK`] between blocks.
    /// The words of a drawing all have its one byte.
    pub(crate) fn reading(&self) -> impl Iterator<Item = (usize, char)> {
        let page = self.page_kind();
        let span = |node: Node| [node.offset().0 as usize, node.end_offset().0 as usize];
        let mut edges: Vec<usize> = self
            .nodes()
            .filter(|node| is_block(node.name()) && !is_placed_letter(*node, page))
            .flat_map(span)
            .collect();
        edges.sort_unstable();
        edges.dedup();
        let mut edges = edges.into_iter().peekable();
        let mut seams = self.word_seams().into_iter().map(|seam| seam.0 as usize).peekable();
        let is_unread = move |node: &Node| matches!(node.name(), "rt" | "rp") || is_between_placed_letters(*node, page);
        let mut annotations = self.nodes().filter(is_unread).map(span).peekable();
        let mut drawings = self
            .nodes()
            .filter(|node| matches!(node.name(), "svg" | "img") && node.end_offset() > node.offset())
            .peekable();
        self.text().char_indices().enumerate().flat_map(move |(offset, (byte, character))| {
            while annotations.next_if(|[_, end]| *end <= offset).is_some() {}
            let is_read = annotations.peek().is_none_or(|[start, _]| offset < *start);
            let words = drawings.next_if(|drawing| drawing.offset().0 as usize == offset).map(Node::drawn_text);
            let words = words.map_or_else(Vec::new, |words| words.chars().map(|character| (byte, character)).collect());
            let own = is_read.then_some((byte, character));
            let seam = seams.next_if_eq(&offset).map(|_| (byte, SEAM));
            edges.next_if_eq(&offset).map(|_| (byte, BREAK)).or(seam).into_iter().chain(own).chain(words)
        })
    }

    /// Where a word seems to start with no space before it, as among letters that are placed one by one. In order.
    pub fn word_seams(&self) -> Vec<CharOffset> {
        let page = self.page_kind();
        let is_read = |node: &Node| node.end_offset() > node.offset() && !is_between_placed_letters(*node, page);
        let texts: Vec<_> = self.nodes().filter(|node| node.text().is_some()).filter(is_read).collect();
        let letters: Vec<_> = texts.iter().copied().map(PlacedLetter::of).collect();
        let follows = find_words(&letters);
        let is_seam = |index: &usize| match follows[*index] {
            Follows::Unknown => may_be_apart(texts[index - 1], texts[*index]),
            follows => follows == Follows::InNewWord,
        };
        (1..texts.len()).filter(is_seam).map(|index| texts[index].offset()).collect()
    }

    fn page_kind(&self) -> PageKind {
        let mut head = self.nodes().take_while(|node| node.name() != "body");
        let gives_size = |node: Node| {
            node.attribute("name") == Some("viewport")
                && node
                    .attribute("content")
                    .is_some_and(|content| content.contains("height") && !content.contains("device"))
        };
        if head.any(gives_size) { PageKind::Sized } else { PageKind::Other }
    }

    /// [`reading`](Self::reading) without its [lone signs](Node::lone_sign), if it has any.
    pub(crate) fn reading_without_signs(&self) -> Option<impl Iterator<Item = (usize, char)>> {
        let signs = self.nodes().filter_map(Node::lone_sign);
        let mut signs = signs.map(|sign| self.byte_at(sign.start)..self.byte_at(sign.end)).peekable();
        signs.peek()?;
        Some(self.reading().filter(move |(byte, character)| {
            while signs.next_if(|sign| sign.end <= *byte).is_some() {}
            *character == BREAK || signs.peek().is_none_or(|sign| *byte < sign.start)
        }))
    }
}

impl Node<'_> {
    /// If all that an element says is a number or a mark, as with the number of a line or the call of a note: its
    /// offsets, with any brackets round it.
    pub fn lone_sign(self) -> Option<Range<CharOffset>> {
        let Range { start, end } = self.offset().0..self.end_offset().0;
        if !self.is_element() || !(1..=LONGEST_SIGN_ELEMENT).contains(&(end - start)) {
            return None;
        }
        let inside = || self.descendants().take(16);
        let text: String = inside().filter_map(Node::text).flat_map(|text| text.chars().take(64)).collect();
        let is_wrapping =
            |sign: char| sign.is_whitespace() || ".:".contains(sign) || BRACKETS.as_flattened().contains(&sign);
        let sign = text.trim_matches(is_wrapping);
        let sign =
            ["Pg", "pg", "Page ", "p."].iter().find_map(|word| sign.strip_prefix(word)).unwrap_or(sign).trim_start();
        let is_number = sign.chars().all(|sign| sign.is_numeric() || "*†‡§¶※".contains(sign));
        let is_letter = || {
            (sign.len() == 1 || sign.chars().all(|sign| "ivxlc".contains(sign)))
                && inside().any(|node| node.name() == "a" && node.attribute("href").is_some())
        };
        if !(1..=LONGEST_SIGN).contains(&sign.chars().count()) || !(is_number || is_letter()) {
            return None;
        }
        let [before, after] =
            [self.previous_sibling(), self.next_sibling()].map(|node| node.and_then(Node::text).unwrap_or_default());
        let brackets =
            u32::from(BRACKETS.iter().any(|[open, close]| before.ends_with(*open) && after.starts_with(*close)));
        Some(CharOffset(start.saturating_sub(brackets))..CharOffset(end + brackets))
    }

    /// The words that an `svg` element shows, or the `img` that stands for an SVG item, with a space after each line.
    pub fn drawn_text(self) -> String {
        if self.name() == "img" {
            return self.attribute("data-drawn-text").unwrap_or_default().into();
        }
        let texts = self.descendants().filter(|node| node.text().is_some());
        let shown: Vec<_> = texts.filter_map(|node| Some((node, drawn_by(node, self)?))).collect();
        let letters: Vec<_> = shown.iter().map(|(node, _)| PlacedLetter::of(*node)).collect();
        let mut text = String::new();
        let mut last = None::<Node>;
        for ((node, holder), follows) in shown.into_iter().zip(find_words(&letters)) {
            let starts_line = node
                .parent()
                .is_some_and(|span| span != holder && span.first_child() == Some(node) && moves_down(span));
            let is_spelt = last.is_some_and(|last| {
                is_one_letter(last) && is_one_letter(holder) && last.attribute("y") == holder.attribute("y")
            });
            let starts_word = match follows {
                Follows::Unknown => (last != Some(holder) && !is_spelt) || starts_line,
                follows => follows == Follows::InNewWord,
            };
            if starts_word {
                text.push(' ');
            }
            text += node.text().unwrap_or_default();
            last = Some(holder);
        }
        text.split_whitespace().flat_map(|word| [word, " "]).collect()
    }
}

/// Whether two texts that touch look like two words all the same, as the items of a flex row or placed words do.
fn may_be_apart(before: Node, after: Node) -> bool {
    let [first, second] = [before, after].map(|node| node.text().unwrap_or_default());
    let Some((last, next)) = first.chars().next_back().zip(second.chars().next()) else { return false };
    let is_sign = |node: Node| node.ancestors().take(2).any(|outer| matches!(outer.name(), "a" | "sub" | "sup"));
    let is_placed = |node: Node| node.parent().and_then(position).is_some();
    let changes_kind = (last.is_lowercase() && next.is_uppercase()) || last.is_numeric() != next.is_numeric();
    let is_letter = first.chars().nth(1).is_none() && second.chars().nth(1).is_none();
    last.is_alphanumeric()
        && next.is_alphanumeric()
        && !is_letter
        && ((changes_kind && !is_sign(before) && !is_sign(after)) || (is_placed(before) && is_placed(after)))
}

/// The element of a drawing that shows a text node, if any does.
fn drawn_by<'a>(node: Node<'a>, drawing: Node<'a>) -> Option<Node<'a>> {
    let within = || node.ancestors().take_while(|outer| *outer != drawing);
    let is_unseen = |outer: Node| {
        matches!(outer.name(), "title" | "desc" | "metadata" | "style" | "script" | "defs" | "clipPath" | "mask")
            || outer.attribute("display") == Some("none")
    };
    within()
        .find(|outer| outer.name() == "text" && outer.namespace() == Namespace::Svg)
        .filter(|_| !within().any(is_unseen))
}

/// Whether a `tspan` starts another line than the one before it.
fn moves_down(span: Node) -> bool {
    let before = std::iter::successors(span.previous_sibling(), |node| node.previous_sibling())
        .take(2)
        .find(|node| node.is_element());
    let is_lower = span.attribute("y").is_some()
        && span.attribute("y") != before.or(span.parent()).and_then(|node| node.attribute("y"));
    is_lower || (span.attribute("dy").is_some() && span.attribute("x").is_some())
}

fn is_one_letter(node: Node) -> bool {
    let mut texts = node.descendants().take(4).filter_map(Node::text);
    node.descendants().nth(4).is_none()
        && texts.next().is_some_and(|text| text.chars().nth(1).is_none())
        && texts.next().is_none()
}

/// Whether an element is one character that a fixed page puts in its place.
fn is_placed_letter(node: Node, page: PageKind) -> bool {
    let has_own_place =
        || node.attribute("style").is_some_and(|style| style.contains("left:") || style.contains("translate"));
    let may_be_given_one = || page == PageKind::Sized && matches!(node.name(), "div" | "p" | "span");
    node.end_offset().0 - node.offset().0 == 1 && (has_own_place() || may_be_given_one())
}

/// Whether a node is only the line break that the file has between two such letters.
fn is_between_placed_letters(node: Node, page: PageKind) -> bool {
    node.text().is_some_and(|text| text.starts_with('\n') && text.trim_ascii_start().is_empty())
        && [node.previous_sibling(), node.next_sibling()]
            .into_iter()
            .all(|other| other.is_some_and(|other| is_placed_letter(other, page)))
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
