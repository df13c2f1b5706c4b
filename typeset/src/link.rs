//! The links on a page, and which of them call up a note.

use std::ops::Range;

use octavo_publication::{CharOffset, Link, Locator, Namespace, Node, Target, one_line};

use crate::limits::PAGE_LINKS;
use crate::note::{NOTE_KINDS, first_ink_from, has_kind, opens_line};
use crate::page::Page;
use crate::setup::Rect;
use crate::typesetter::Typesetter;

/// No note's number or sign has more characters.
const LONGEST_SIGN: usize = 5;
const OPENING_BRACKETS: [char; 6] = ['[', '(', '{', '［', '（', '〔'];
const CLOSING_BRACKETS: [char; 6] = [']', ')', '}', '］', '）', '〕'];

/// A link, as far as it is on one page.
#[derive(Clone, Debug, PartialEq)]
pub struct PageLink {
    /// Never empty.
    pub rects: Vec<Rect>,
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
        let item = page.start().item;
        if self.book.item(item).is_none() {
            return Vec::new();
        }
        let chapter = self.chapter(item.0);
        let shown = page.span();
        let link = |anchor: Node| {
            let span = anchor.offset()..anchor.end_offset();
            let reference = anchor.attribute("href").filter(|_| span.end > shown.start)?;
            let rects = Some(page.rects(span.clone())).filter(|rects| !rects.is_empty())?;
            let target = match self.book.link(&chapter.href, reference) {
                Link::External(address) => LinkTarget::Outside(address),
                // A file that is in the reading order twice keeps its own links.
                Link::Internal(target) if reference.starts_with('#') => {
                    self.follow(anchor, &Target { item, ..target }, page.is_superscript(&span))
                }
                Link::Internal(target) => self.follow(anchor, &target, page.is_superscript(&span)),
                Link::Resource(_) | Link::Broken => return None,
            };
            Some(PageLink { rects, span, label: label(anchor), target })
        };
        let nodes = chapter.document.body().descendants().take_while(|node| node.offset() < shown.end);
        nodes.filter(|node| node.name() == "a").filter_map(link).take(PAGE_LINKS).collect()
    }

    fn follow(&self, anchor: Node, target: &Target, is_superscript: bool) -> LinkTarget {
        let document = &self.chapter(target.item.0).document;
        let id = target.fragment.as_deref();
        let place =
            Locator::new(target.item, document, id.and_then(|id| document.offset_of_id(id)).unwrap_or_default());
        // What is in the head is never shown, whatever it is called.
        let is_shown = |element: &Node| !element.ancestors().any(|outer| outer.name() == "head");
        match id.and_then(|id| document.by_id(id)).filter(is_shown) {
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

fn calls_note(anchor: Node, target: Node, is_superscript: bool) -> bool {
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
        let is_heading = |node: Node| matches!(node.name(), "h1" | "h2" | "h3") && node.namespace() == Namespace::Html;
        opens_line(text) && !text.ancestors().any(is_heading)
    });
    let in_sentence = first_ink_from(anchor).is_some_and(|text| !opens_line(text));
    is_sign(anchor, is_superscript) && in_sentence && opens_note
}

/// Whether a link looks like a note's sign: a raised or bracketed number or letter, or an asterisk or the like.
fn is_sign(anchor: Node, is_superscript: bool) -> bool {
    let text = anchor.all_text();
    let bare = text.trim().trim_start_matches(OPENING_BRACKETS).trim_end_matches(CLOSING_BRACKETS);
    let before = anchor.previous_sibling().and_then(Node::text).unwrap_or_default();
    let is_bracketed = bare.len() < text.trim().len() || before.ends_with(OPENING_BRACKETS);
    let is_symbol = bare.chars().all(|sign| "*†‡§¶※⁰¹²³⁴⁵⁶⁷⁸⁹".contains(sign));
    (1..=LONGEST_SIGN).contains(&bare.chars().count()) && (is_superscript || is_bracketed || is_symbol)
}
