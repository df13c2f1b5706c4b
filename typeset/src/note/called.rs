//! Chooses the notes that go to the foot of a section's pages, and says which of them leave their own places.

use std::collections::BTreeSet;
use std::iter::successors;
use std::ops::Range;
use std::sync::Arc;

use octavo_publication::{Document, Layout, Link, Node, NodeId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::call::{calls_note, is_call, linked_element, sign};
use super::extent::{after_label, is_divider, of_note};
use super::foot::{NoteSource, Placing};
use super::hidden::Call;
use super::markup::*;
use crate::boxes::{Extent, Part, last_index};
use crate::chapter::Chapter;
use crate::limits::{Allowance, NOTE_FILES, NOTE_GROWTH};
use crate::style::{Cascade, VerticalAlign};
use crate::typesetter::Typesetter;

/// In printing characters. The first is about seven lines at the foot of a page, and the second about three pages.
const SHORT_ENDNOTE: usize = 420;
const LONGEST_FOOTNOTE: usize = 6000;
/// A link back may lead to the paragraph or the word that holds the call, this many characters before it.
const NEAR_CALL: u32 = 64;

/// A note, and where it is first called.
pub(super) struct Called {
    pub call: u32,
    /// What it is to start with, if it has no sign of its own.
    pub label: Option<String>,
    /// `None` for the section's own.
    pub chapter: Option<Arc<Chapter>>,
    pub extent: Extent,
    pub source: NoteSource,
    anchor: usize,
    /// Its first and last node.
    ends: [NodeId; 2],
}

struct Search<'a> {
    typesetter: &'a Typesetter,
    chapter: &'a Chapter,
    nodes: Range<usize>,
    cascade: Cascade<'a>,
    files: FxHashMap<usize, Arc<Chapter>>,
    seen: FxHashSet<(usize, NodeId)>,
    /// Characters and nodes of notes that may still be looked at.
    size: Allowance,
}

/// The notes in the order of their calls, and the nodes that are then left out of the section.
pub(super) fn find(typesetter: &Typesetter, chapter: &Chapter, extent: Extent) -> (Vec<Called>, Vec<Range<usize>>) {
    let document = &chapter.document;
    let nodes = extent.start.node..extent.end.node.min(document.node_count());
    let characters = extent.end.offset.min(document.end().0) - extent.start.offset;
    let mut search = Search {
        typesetter,
        chapter,
        nodes: nodes.clone(),
        cascade: Cascade::new(&chapter.styles, &chapter.frame, typesetter.body_text(), typesetter.language),
        files: FxHashMap::default(),
        seen: FxHashSet::default(),
        size: Allowance::new(2 * LONGEST_FOOTNOTE as u64 + NOTE_GROWTH * (u64::from(characters) + nodes.len() as u64)),
    };
    let anchors = nodes.filter_map(|index| document.nth_node(index)).filter(|node| node.name() == "a");
    let mut called: Vec<_> = anchors.filter_map(|anchor| search.called_by(anchor)).collect();
    drop_nested(&mut called);
    keep_lists_whole(document, &mut called, |list| typesetter.is_hidden(chapter, list));
    let left_out = left_out(document, &called);
    (called, left_out)
}

impl<'a> Search<'a> {
    fn called_by(&mut self, anchor: Node<'a>) -> Option<Called> {
        let reference = anchor.attribute("href").filter(|reference| reference.contains('#'))?;
        let is_marked = has_kind(anchor, &["noteref"]);
        let sign = sign(anchor).or(is_marked.then(String::new))?;
        let is_superscript = self.is_superscript(anchor);
        let is_aside = || {
            has_kind(anchor, &["glossref", "biblioref"]) || anchor.ancestors().any(|node| has_kind(node, NOTE_KINDS))
        };
        if !is_call(anchor, is_superscript) || is_aside() || self.size.is_spent() {
            return None;
        }
        let Link::Internal(target) = self.typesetter.book.link(&self.chapter.href, reference) else { return None };
        let is_own = reference.starts_with('#') || target.item.0 == self.chapter.item;
        let other = if is_own { None } else { Some(self.file(target.item.0)?) };
        let home = other.as_deref().unwrap_or(self.chapter);
        let element = linked_element(&home.document, target.fragment.as_deref())?;
        let start = first_ink_from(element).filter(|_| calls_note(anchor, element, is_superscript))?;
        if !self.seen.insert((home.item, start.id())) {
            return None;
        }

        let ends @ [first, last] = of_note(start);
        let nodes = first.id().index()..last_index(last) + 1;
        let offsets = first.offset().0..last.end_offset().0;
        let inside = || nodes.clone().filter_map(|index| home.document.nth_node(index));
        let size = offsets.len() + nodes.len();
        if size > 4 * LONGEST_FOOTNOTE || !self.size.take(size as u64) {
            return None;
        }
        let around = || std::iter::once(element).chain(start.ancestors()).take(8).chain([anchor]);
        let is_kind = |kinds: &[&str]| around().any(|node| has_kind(node, kinds));
        let is_classed_footnote = around().any(|node| is_classed(node, &["footnote", "fnote"]));
        // HTML has a role only for a list of endnotes, so converters give that to a file's own footnotes.
        let is_among_footnotes = is_kind(&["footnotes"]) || (is_own && is_classed_footnote);
        let is_endnote = is_kind(&["endnote", "rearnote", "endnotes", "rearnotes"]) && !is_among_footnotes;
        let is_footnote = !is_endnote && (is_kind(&["footnote", "footnotes"]) || is_classed_footnote);
        let first_words = start.text().unwrap_or_default().trim_start();
        let repeats_sign = !sign.is_empty() && first_words.trim_start_matches(OPENING_BRACKETS).starts_with(&sign);
        // A link such as "(3)" may as well lead to an equation or a step, which must stay where it is.
        let is_note = is_marked
            || is_footnote
            || is_endnote
            || (is_superscript && repeats_sign)
            || around().any(|node| is_classed(node, &["note"]))
            || inside().any(|node| self.leads_back(node, home, anchor))
            || self.typesetter.is_hidden(home, start);
        let length = inside().filter_map(Node::text).flat_map(str::chars).filter(|c| !c.is_whitespace()).count();
        if !is_note
            || is_kind(&["glossdef", "biblioentry"])
            || length > if is_footnote { LONGEST_FOOTNOTE } else { SHORT_ENDNOTE }
        {
            return None;
        }

        let text = after_label(ends);
        let is_linked = start
            .ancestors()
            .take(4)
            .any(|node| node.name() == "a" && !is_arrow_back(node) && super::call::sign(node).is_some());
        let has_label = is_linked
            || (repeats_sign && first_words.trim_end() == sign)
            || first_words
                .split_whitespace()
                .next()
                .is_some_and(|word| word == "[" || is_label_word(word) && repeats_sign);
        let is_here = is_own && self.nodes.start <= nodes.start && nodes.end <= self.nodes.end;
        let is_hidden = || self.typesetter.is_hidden(home, start);
        let call = Call { item: self.chapter.item, offset: anchor.offset().0 };
        let placing = if is_here && (!is_endnote || is_hidden()) {
            Placing::Moved
        } else if !is_here && is_hidden() && self.typesetter.first_call(home, start).is_none_or(|first| first == call) {
            Placing::Revealed
        } else {
            Placing::Copy
        };
        Some(Called {
            call: call.offset,
            label: (text.is_some() || !has_label).then(|| label(&sign)),
            extent: Extent::of(text.unwrap_or(first), last, Part::Footnote),
            source: NoteSource { item: home.item, offsets, nodes, placing },
            anchor: anchor.id().index(),
            ends: ends.map(Node::id),
            chapter: other.clone(),
        })
    }

    /// Styles only the link and what is next to it, which is enough for the ways that signs are raised.
    fn is_superscript(&mut self, anchor: Node<'a>) -> bool {
        let near = anchor.descendants().take(4).chain(anchor.ancestors().take(2).filter(|node| !is_block(*node)));
        let initial = self.cascade.initial.clone();
        near.filter(|node| node.is_element()).any(|node| {
            node.name() == "sup" || {
                let style = self.cascade.compute(&self.cascade.matches(node), None, &initial);
                style.text.rise > 0.1 * style.text.size || style.own.vertical_align == VerticalAlign::Top
            }
        })
    }

    fn file(&mut self, item: usize) -> Option<Arc<Chapter>> {
        let is_allowed = self.files.len() < NOTE_FILES || self.files.contains_key(&item);
        let flows = self.typesetter.book.reading_order()[item].layout != Layout::Fixed;
        (is_allowed && flows).then(|| self.files.entry(item).or_insert_with(|| self.typesetter.chapter(item)).clone())
    }

    fn leads_back(&self, link: Node, home: &Chapter, anchor: Node) -> bool {
        let Some(reference) = link.attribute("href") else { return false };
        let Link::Internal(target) = self.typesetter.book.link(&home.href, reference) else { return false };
        let call = anchor.offset().0;
        let is_call = |node: Node| node.offset().0 <= call + 1 && call <= node.end_offset().0 + NEAR_CALL;
        target.item.0 == self.chapter.item
            && linked_element(&self.chapter.document, target.fragment.as_deref()).is_some_and(is_call)
    }
}

fn label(sign: &str) -> String {
    match sign {
        "" => "• ".into(),
        _ if sign.ends_with(|last: char| last.is_ascii_alphanumeric()) => format!("{sign}. "),
        _ => format!("{sign} "),
    }
}

/// A note that another calls keeps its pop-up, and one that overlaps another is part of that.
fn drop_nested(called: &mut Vec<Called>) {
    let mut own: Vec<_> =
        called.iter().filter(|note| note.chapter.is_none()).map(|note| note.source.nodes.clone()).collect();
    own.sort_by_key(|nodes| (nodes.start, usize::MAX - nodes.end));
    own.dedup_by(|later, earlier| later.start < earlier.end);
    let holder =
        |node: usize| own[..own.partition_point(|nodes| nodes.start <= node)].last().filter(|nodes| node < nodes.end);
    let mut taken = FxHashSet::default();
    called.retain(|note| {
        let nodes = &note.source.nodes;
        holder(note.anchor).is_none()
            && (note.chapter.is_some() || holder(nodes.start) == Some(nodes) && taken.insert(nodes.start))
    });
}

/// A list that kept only some of its items would number them wrongly, so it then keeps them all.
fn keep_lists_whole(document: &Document, called: &mut [Called], is_hidden: impl Fn(Node) -> bool) {
    let moved: FxHashSet<_> = called.iter().filter(|note| note.source.is_moved()).map(|note| note.ends[0]).collect();
    let mut lists = FxHashMap::default();
    for note in called.iter_mut().filter(|note| note.source.is_moved()) {
        let item = document.node(note.ends[0]);
        if let Some(list) = item.parent().filter(|_| item.name() == "li") {
            let is_emptied =
                || list.children().filter(|child| child.name() == "li").all(|item| moved.contains(&item.id()));
            if !*lists.entry(list.id()).or_insert_with(|| is_hidden(list) || is_emptied()) {
                note.source.placing = Placing::Copy;
            }
        }
    }
}

fn is_title_of_notes(node: Node) -> bool {
    let says_so =
        |text: String| matches!(text.to_lowercase().trim_end_matches(':'), "footnote" | "footnotes" | "notes");
    is_classed(node, &["rubric"]) || short_text(node).is_some_and(says_so)
}

/// The notes that are moved, with the rules, headings and boxes that would then stand round nothing.
fn left_out(document: &Document, called: &[Called]) -> Vec<Range<usize>> {
    let mut gone = BTreeSet::new();
    let mut parents = BTreeSet::new();
    for note in called.iter().filter(|note| note.source.is_moved()) {
        let [first, last] = note.ends.map(|end| document.node(end));
        gone.extend(successors(Some(first), |node| node.next_sibling().filter(|_| *node != last)).map(Node::id));
        parents.extend(first.parent().map(Node::id));
    }
    // Children come after their parents, so each parent is met once, after all that is in it.
    while let Some(parent) = parents.pop_last().map(|parent| document.node(parent)) {
        let shown: Vec<_> = parent.children().filter(|child| child.name() == "hr" || has_ink(*child)).collect();
        let mut is_over_nothing = false;
        let mut is_at_end = true;
        for child in shown.iter().rev() {
            if gone.contains(&child.id()) {
                is_over_nothing = is_at_end;
            } else if (is_divider(*child) || is_title_of_notes(*child))
                && is_over_nothing
                && short_text(*child).is_some()
            {
                gone.insert(child.id());
            } else {
                is_at_end = is_divider(*child);
                is_over_nothing = false;
            }
        }
        if parent.name() != "body" && shown.iter().all(|child| gone.contains(&child.id())) {
            gone.insert(parent.id());
            parents.extend(parent.parent().map(Node::id));
        }
    }
    let mut nodes: Vec<_> = gone.into_iter().map(|id| id.index()..last_index(document.node(id)) + 1).collect();
    nodes.dedup_by(|later, earlier| later.start < earlier.end);
    nodes
}
