//! The links on a page, and which of them call up a note.

use std::ops::Range;

use octavo_publication::{CharOffset, ItemIndex, Link, Locator, Node, Target, one_line};

use crate::chapter::Chapter;
use crate::limits::PAGE_LINKS;
use crate::note::{calls_note, linked_element};
use crate::page::Page;
use crate::setup::Rect;
use crate::typesetter::Typesetter;

/// A link, as far as it is on one page.
#[derive(Clone, Debug, PartialEq)]
pub struct PageLink {
    /// Never empty.
    pub rects: Vec<Rect>,
    /// In the item of the page, or of the note at its foot that it is in.
    pub span: Range<CharOffset>,
    /// Its text, or that of its picture.
    pub label: String,
    pub target: LinkTarget,
}

/// Where a link leads.
#[derive(Clone, Debug, PartialEq)]
pub enum LinkTarget {
    Place(Locator),
    /// To a note, which [`Typesetter::note`] sets.
    Note(Locator),
    /// To an `http`, `https` or `mailto` address.
    Outside(String),
}

impl Typesetter {
    /// The links on a page that lead somewhere, in reading order. This reads the chapters that they lead to.
    pub fn links(&self, page: &Page) -> Vec<PageLink> {
        let item = page.start.item;
        if self.book.item(item).is_none() {
            return Vec::new();
        }
        let chapter = self.chapter(item.0);
        let shown = page.span();
        let is_at_foot =
            |node: &Node| page.notes.iter().any(|(note, _)| note.is_moved() && note.nodes.contains(&node.id().index()));
        let nodes = chapter.document.body().descendants().take_while(|node| node.offset() < shown.end);
        let anchors = nodes.filter(|node| node.name() == "a" && node.end_offset() > shown.start && !is_at_foot(node));
        let mut links: Vec<_> =
            anchors.filter_map(|anchor| self.link(anchor, &chapter, page)).take(PAGE_LINKS).collect();
        for (note, _) in &page.notes {
            let home = self.chapter(note.item);
            let anchors =
                note.nodes.clone().filter_map(|index| home.document.nth_node(index)).filter(|node| node.name() == "a");
            // A note's link back to its call has nowhere to go.
            let leads_away = |link: &PageLink| !matches!(&link.target, LinkTarget::Place(place) if page.holds(place.item, place.offset));
            let room = PAGE_LINKS - links.len();
            links.extend(anchors.filter_map(|anchor| self.link(anchor, &home, page)).filter(leads_away).take(room));
        }
        links
    }

    fn link(&self, anchor: Node, chapter: &Chapter, page: &Page) -> Option<PageLink> {
        let item = ItemIndex(chapter.item);
        let span = anchor.offset()..anchor.end_offset();
        let reference = anchor.attribute("href")?;
        let rects = Some(page.rects_between((item, span.start)..(item, span.end))).filter(|rects| !rects.is_empty())?;
        let target = match self.book.link(&chapter.href, reference) {
            Link::External(address) => LinkTarget::Outside(address),
            Link::Internal(target) => {
                // A file that is in the reading order twice keeps its own links.
                let target = if reference.starts_with('#') { Target { item, ..target } } else { target };
                self.follow(anchor, &target, page.is_superscript(item, &span))
            }
            Link::Resource(_) | Link::Broken => return None,
        };
        Some(PageLink { rects, span, label: label(anchor), target })
    }

    fn follow(&self, anchor: Node, target: &Target, is_superscript: bool) -> LinkTarget {
        let document = &self.chapter(target.item.0).document;
        let id = target.fragment.as_deref();
        let place =
            Locator::new(target.item, document, id.and_then(|id| document.offset_of_id(id)).unwrap_or_default());
        match linked_element(document, id) {
            Some(element) if calls_note(anchor, element, is_superscript) => LinkTarget::Note(place),
            _ => LinkTarget::Place(place),
        }
    }
}

fn label(anchor: Node) -> String {
    let text = one_line(&anchor.all_text());
    let described = || anchor.descendants().find_map(|node| node.attribute("alt").or(node.attribute("title")));
    if text.is_empty() { one_line(described().unwrap_or_default()) } else { text }
}
