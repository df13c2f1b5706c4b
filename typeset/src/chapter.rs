//! One item of the reading order, parsed and cut into sections.

use std::ops::Range;
use std::sync::Arc;

use octavo_publication::{ContentsEntry, Document, Href, ItemIndex, Layout, Namespace, Node, Publication};

use crate::css::Sheet;
use crate::fonts::FontLibrary;
use crate::setup::Frame;

/// A file with fewer bytes than this is always one section.
pub(crate) const GIANT_BYTES: u64 = 200_000;
/// A giant one is cut at the first heading after this many characters.
const SHORTEST_SECTION: u32 = 50_000;
/// Failing a heading, it is cut at the first block after this many.
const LONGEST_SECTION: u32 = 150_000;

pub(crate) struct Chapter {
    pub item: usize,
    pub href: Href,
    /// The text block as this chapter's lines run, or the whole of a fixed page.
    pub frame: Frame,
    pub document: Document,
    pub sheets: Vec<Arc<Sheet>>,
    pub library: FontLibrary,
    /// Never empty.
    pub sections: Vec<Cut>,
    /// The contents entries that lead here, by offset.
    pub anchors: Vec<Anchor>,
}

/// Where a section starts.
#[derive(Clone, Copy)]
pub(crate) struct Cut {
    node: usize,
    pub offset: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Anchor {
    /// An index into the publication's contents.
    pub entry: usize,
    pub offset: u32,
}

impl Chapter {
    /// Parses an item, which the contents entries numbered `entries` lead to. It has no styles yet.
    pub fn read(book: &Publication, item: ItemIndex, entries: &[usize], frame: Frame) -> Self {
        let file = &book.reading_order()[item.0];
        let document = book.document(item);
        let mut sections = vec![Cut { node: 0, offset: 0 }];
        if file.size >= GIANT_BYTES && file.layout != Layout::Fixed {
            cut_up(&document, &mut sections);
        }
        let anchor = |entry: &usize| {
            let fragment = book.contents()[*entry].target.fragment.as_ref();
            Anchor {
                entry: *entry,
                offset: fragment.and_then(|id| document.offset_of_id(id)).map_or(0, |offset| offset.0),
            }
        };
        let mut anchors: Vec<_> = entries.iter().map(anchor).collect();
        anchors.sort_by_key(|anchor| anchor.offset);
        Self {
            item: item.0,
            href: file.href.clone(),
            frame,
            document,
            sheets: Vec::new(),
            library: FontLibrary::default(),
            sections,
            anchors,
        }
    }

    pub fn nodes(&self, section: usize) -> Range<usize> {
        self.sections[section].node..self.sections.get(section + 1).map_or(usize::MAX, |next| next.node)
    }

    /// The offsets that lead to a section. The last one has the document's end too.
    pub fn offsets(&self, section: usize) -> Range<u32> {
        self.sections[section].offset
            ..self.sections.get(section + 1).map_or(self.document.end().0 + 1, |next| next.offset)
    }

    /// Whether its first letters are mostly of a script that runs from right to left.
    pub fn looks_right_to_left(&self) -> bool {
        let letters = self.document.text().chars().filter(|character| character.is_alphabetic()).take(2000);
        letters
            .map(|letter| if matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fefc}') { 2 } else { -1 })
            .sum::<i32>()
            >= 0
    }

    pub fn section_at(&self, offset: u32) -> usize {
        self.sections.partition_point(|cut| cut.offset <= offset) - 1
    }
}

/// Whether a contents entry is a chapter, by its place at the top level or by calling itself one.
pub(crate) fn starts_chapter(entry: &ContentsEntry) -> bool {
    const WORDS: [&str; 9] =
        ["chapter", "chapitre", "capítulo", "capitolo", "kapitel", "hoofdstuk", "rozdział", "kapitola", "глава"];
    entry.depth == 0 || entry.label.split(' ').take(2).any(|word| WORDS.contains(&&*word.to_lowercase()))
}

/// The cuts depend on the markup alone, so that no section has to be styled or set to find another.
fn cut_up(document: &Document, sections: &mut Vec<Cut>) {
    let mut start = 0;
    for node in document.body().descendants().filter(|node| node.namespace() == Namespace::Html) {
        let needed = match node.name() {
            "h1" | "h2" | "h3" => SHORTEST_SECTION,
            "p" | "div" | "li" | "tr" | "dt" | "pre" | "blockquote" | "section" | "h4" => LONGEST_SECTION,
            "br" => 2 * LONGEST_SECTION,
            _ => continue,
        };
        if node.offset().0 < start + needed || document.end().0 - node.offset().0 < SHORTEST_SECTION / 10 {
            continue;
        }
        let first = if node.name() == "br" { node.next_sibling() } else { Some(outermost_start(node)) };
        if let Some(first) = first.filter(|first| first.offset().0 > start) {
            start = first.offset().0;
            sections.push(Cut { node: first.id().index(), offset: start });
        }
    }
}

/// The outermost element that opens with `node`, so that a chapter's wrapper goes with its heading.
fn outermost_start(node: Node) -> Node {
    let is_blank =
        |node: Node| node.text().map_or(node.offset() == node.end_offset(), |text| text.trim_ascii().is_empty());
    let opens =
        |node: &Node| std::iter::successors(node.previous_sibling(), |node| node.previous_sibling()).all(is_blank);
    std::iter::successors(Some(node), |node| node.parent().filter(|_| opens(node))).last().unwrap_or(node)
}
