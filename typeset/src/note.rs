//! Finds how far a note reaches, and sets it on a slip of its own.

use std::iter::successors;

use image::RgbaImage;
use octavo_publication::{CharOffset, Document, Locator, Namespace, Node};

use crate::boxes::{Extent, last_index};
use crate::cut::Cut;
use crate::page::Page;
use crate::pagebreak::PageSlice;
use crate::paint::Palette;
use crate::setup::{Frame, PageSetup};
use crate::typesetter::Typesetter;

pub(crate) const NOTE_KINDS: &[&str] = &["footnote", "endnote", "rearnote", "note", "glossdef", "biblioentry"];
/// In pixels.
const TALLEST: f32 = 8192.0;
/// The margin round a note, in ems.
const PADDING: f32 = 0.6;
/// A note that is not marked as one is taken to run over no more blocks than this.
const MOST_BLOCKS: usize = 24;
/// What lies next to a node is looked for among this many others, since a page may ask for each of its links.
const NEARBY_NODES: usize = 256;
/// No more characters of a note are set.
const LONGEST: u32 = 40_000;

/// A note, set as one tall picture.
#[derive(Clone, Debug)]
pub struct SetNote {
    pub picture: RgbaImage,
    pub text: String,
}

impl Typesetter {
    /// The whole note that starts at a place, at the reader's text size, even if the book hides it. The picture
    /// is opaque and at most 8192 pixels high.
    pub fn note(&self, place: &Locator, width: u32, palette: Palette) -> Option<SetNote> {
        self.book.item(place.item)?;
        let chapter = self.chapter(place.item.0);
        let extent = extent(first_ink(&chapter.document, place.offset)?);
        let width = width.clamp(32, 8192);
        let em = self.frame.em();
        let padding = (PADDING * em).min(width as f32 / 8.0).round();
        let setup = PageSetup { width, ..self.frame.setup };
        let frame = Frame { setup, left: padding, top: padding, measure: width as f32 - 2.0 * padding, ..self.frame };
        let (root, _) = self.boxes(&chapter, extent, &frame, self.body_text());
        let (page, height) = self.with_setter(&frame, |setter| {
            let slice = PageSlice::whole(crate::flow::lay_out(&root, setter), TALLEST - 2.0 * padding)?;
            let height = slice.span.end - slice.top + 2.0 * padding;
            Some((Page::new(&slice, place.clone(), 0..0, setter), height))
        })?;
        Some(SetNote { picture: self.paint(&page.print.items, [width, height as u32], palette), text: page.text() })
    }
}

/// Whether `epub:type` or `role` gives an element one of these meanings.
pub(crate) fn has_kind(node: Node, kinds: &[&str]) -> bool {
    let said = node.attribute_in(Namespace::Epub, "type").into_iter().chain(node.attribute("role"));
    said.flat_map(str::split_whitespace).any(|word| kinds.contains(&word.trim_start_matches("doc-")))
}

/// The first text or picture that has something to print, in an element or soon after it.
pub(crate) fn first_ink_from(element: Node) -> Option<Node> {
    let following = successors(Some(element), |node| {
        node.first_child().or_else(|| successors(Some(*node), |node| node.parent()).find_map(Node::next_sibling))
    });
    following.take(NEARBY_NODES).find(|node| node.end_offset() > node.offset() && is_ink(*node))
}

/// The first text or picture that has something to print at or after an offset.
fn first_ink(document: &Document, offset: CharOffset) -> Option<Node<'_>> {
    document.body().descendants().find(|node| node.end_offset() > offset.max(node.offset()) && is_ink(*node))
}

/// Whether nothing but an opening bracket comes before a node in its block, or since the last `br`.
pub(crate) fn opens_line(node: Node) -> bool {
    let inline = successors(Some(node), |node| node.parent().filter(|parent| !is_block(*parent)));
    let before = inline.flat_map(|node| successors(node.previous_sibling(), |node| node.previous_sibling()));
    let is_bracket = |node: Node| node.text().is_some_and(|text| matches!(text.trim(), "[" | "("));
    let mut line = before.take(NEARBY_NODES).take_while(|node| !is_block(*node) && node.name() != "br");
    !line.any(|node| !is_bracket(node) && node.descendants().any(is_ink))
}

fn is_ink(node: Node) -> bool {
    node.text().map_or(matches!(node.name(), "img" | "svg" | "math"), |text| !text.trim().is_empty())
}

fn is_block(node: Node) -> bool {
    const NAMES: &str = "body p div li dd dt aside section blockquote td th tr table ol ul dl pre figure footer hr";
    NAMES.split(' ').any(|name| name == node.name()) || is_heading(node)
}

fn is_heading(node: Node) -> bool {
    matches!(node.name(), "h1" | "h2" | "h3" | "h4" | "h5" | "h6")
}

/// The note whose first words are `start`.
fn extent(start: Node) -> Extent {
    let mut opened =
        start.ancestors().take_while(|outer| outer.descendants().find(|node| is_ink(*node)) == Some(start));
    let is_one_note = |node: &Node| {
        let class = node.attribute("class").unwrap_or_default().to_ascii_lowercase();
        let is_called_one = node.name() == "div" && class.contains("note") && !class.contains("notes");
        let holds_others = || node.children().filter(|child| is_block(*child) && starts_note(*child)).nth(1).is_some();
        matches!(node.name(), "li" | "tr") || ((is_called_one || node.name() == "aside") && !holds_others())
    };
    let marked = start.ancestors().find(|node| has_kind(*node, NOTE_KINDS)).or_else(|| opened.find(is_one_note));
    let block = start.ancestors().find(|node| is_block(*node)).unwrap_or(start);
    let [first, last] = match marked {
        Some(note) => [note, note],
        None => lines_of(start, block).unwrap_or_else(|| [block, last_block(block)]),
    };
    let after = Cut { node: last_index(last) + 1, byte: 0, offset: last.end_offset().0 };
    let limit = Cut::near(first.document(), start.offset().0.saturating_add(LONGEST));
    Extent {
        start: Cut::before(first),
        end: limit.filter(|limit| limit.node < after.node).unwrap_or(after),
        section: None,
    }
}

/// The first and last node of a note that shares its block with others.
fn lines_of<'a>(start: Node<'a>, block: Node<'a>) -> Option<[Node<'a>; 2]> {
    let first = successors(Some(start), |node| node.parent()).find(|node| node.parent() == Some(block))?;
    let is_next = |node: Node| is_heading(node) || (starts_note(node) && (is_block(node) || opens_line(node)));
    let mut own = successors(Some(first), |node| node.next_sibling().filter(|next| !is_next(*next)));
    let last = own.by_ref().last()?;
    let is_whole = block.descendants().find(|node| is_ink(*node)) == Some(start) && last.next_sibling().is_none();
    (!is_whole && opens_line(start)).then_some([first, last])
}

/// The last block of the note that opens `block`: those of its kind that follow belong to it, up to the next note.
fn last_block(block: Node) -> Node {
    let is_like = |node: &Node| match node.name() {
        "blockquote" | "table" | "ul" | "ol" | "figure" | "pre" | "dd" => true,
        name => {
            is_heading(block) && name == "p"
                || name == block.name() && node.attribute("class") == block.attribute("class")
        }
    };
    let siblings = |step: fn(Node) -> Option<Node>| {
        successors(step(block), move |node| step(*node)).filter(|node| is_block(*node)).take(MOST_BLOCKS)
    };
    // A lone note amid the text has no way to say where it ends.
    let is_listed = block.attribute("class").is_some()
        || block.name() != "p"
        || siblings(|node| node.next_sibling())
            .chain(siblings(|node| node.previous_sibling()).take(1))
            .any(starts_note);
    let more =
        siblings(|node| node.next_sibling()).take_while(|node| is_listed && is_like(node) && !starts_note(*node));
    more.last().unwrap_or(block)
}

/// Whether an element can be linked to, or links back, before its first words.
fn starts_note(node: Node) -> bool {
    let is_anchor = |node: Node| node.attribute("id").is_some() || node.name() == "a";
    let before = successors(node.previous_sibling().filter(|_| is_block(node)), |node| node.previous_sibling());
    let mut empty_before = before.take(4).take_while(|node| !node.descendants().any(is_ink));
    node.descendants().take_while(|node| !is_ink(*node)).any(is_anchor) || empty_before.any(is_anchor)
}
