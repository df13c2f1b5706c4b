//! Notes that the book hides, and that are shown only at the foot of a page in another section. Each belongs to the page
//! that first calls it.

use octavo_publication::{CharOffset, ItemIndex, Layout, Link, Node};
use rustc_hash::FxHashMap;

use super::call::{is_call, is_sign, linked_element};
use super::foot::Placing;
use super::markup::{NOTE_KINDS, first_ink, first_ink_from, has_kind};
use crate::chapter::Chapter;
use crate::inline::Line;
use crate::style::{Cascade, Display};
use crate::typesetter::{PageId, SectionId, Typesetter};

/// Where a link to a note is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Call {
    pub item: usize,
    pub offset: u32,
}

/// For each item, the links that may call a note in it, in reading order.
#[derive(Default)]
pub(crate) struct Calls(FxHashMap<usize, Vec<Candidate>>);

struct Candidate {
    fragment: String,
    call: Call,
    /// Whether it is a call only if its style raises it.
    is_doubtful: bool,
}

impl Typesetter {
    pub(super) fn is_hidden(&self, chapter: &Chapter, node: Node) -> bool {
        let mut cascade = Cascade::new(&chapter.styles, &chapter.frame, self.body_text(), self.language);
        let elements: Vec<_> = std::iter::once(node).chain(node.ancestors()).filter(|node| node.is_element()).collect();
        let mut style = cascade.initial.clone();
        elements.into_iter().rev().any(|element| {
            style = cascade.compute(&cascade.matches(element), None, &style);
            style.own.display == Display::None
        })
    }

    /// That of the last note to start at or before some text. The first time, this reads the whole book.
    pub(super) fn first_call(&self, chapter: &Chapter, text: Node) -> Option<Call> {
        let calls = chapter.first_calls.get_or_init(|| self.find_first_calls(chapter));
        calls[..calls.partition_point(|(note, _)| *note <= text.offset().0)].last().map(|(_, call)| *call)
    }

    /// The lines of the hidden note that holds a place, each with its page.
    pub(crate) fn revealed_note(&self, item: ItemIndex, offset: CharOffset) -> Option<Vec<(PageId, Line)>> {
        self.book.item(item).filter(|file| file.layout != Layout::Fixed && self.typography.footnotes)?;
        let chapter = self.chapter(item.0);
        if self.section(SectionId { item: item.0, part: chapter.section_at(offset.0) }).shows(offset.0) {
            return None;
        }
        let text = first_ink(&chapter.document, offset).filter(|text| self.is_hidden(&chapter, *text))?;
        let call = self.first_call(&chapter, text)?;
        let id = SectionId { item: call.item, part: self.chapter(call.item).section_at(call.offset) };
        let mut lines = Vec::new();
        for (number, page) in self.section(id).pages.iter().enumerate() {
            for part in page.foot.iter().flat_map(|foot| &foot.parts) {
                let note = &part.source;
                if note.placing == Placing::Revealed && note.item == item.0 && note.offsets.contains(&offset.0) {
                    lines.extend(part.lines.iter().map(|line| (id.page(number), line.clone())));
                }
            }
        }
        (!lines.is_empty()).then_some(lines)
    }

    /// Each with the offset of its note's first words, in their order.
    fn find_first_calls(&self, chapter: &Chapter) -> Vec<(u32, Call)> {
        let calls = self.calls.get_or_init(|| self.find_calls());
        let placed = |candidate: &Candidate| {
            let start = first_ink_from(linked_element(&chapter.document, Some(&candidate.fragment))?)?;
            // A call in the note's own file moves it.
            let rank = (candidate.is_doubtful, candidate.call.item != chapter.item);
            Some((start.offset().0, rank, candidate.call))
        };
        let mut found: Vec<_> = calls.0.get(&chapter.item).into_iter().flatten().filter_map(placed).collect();
        found.sort_by_key(|(note, rank, _)| (*note, *rank));
        found.dedup_by_key(|(note, ..)| *note);
        found.into_iter().map(|(note, _, call)| (note, call)).collect()
    }

    fn find_calls(&self) -> Calls {
        let mut calls = Calls::default();
        for (item, file) in
            self.book.reading_order().iter().enumerate().filter(|(_, file)| file.layout != Layout::Fixed)
        {
            let document = self.book.document(ItemIndex(item));
            for anchor in document.nodes().filter(|node| node.name() == "a") {
                let Some(reference) = anchor.attribute("href").filter(|reference| reference.contains('#')) else {
                    continue;
                };
                let is_marked = has_kind(anchor, &["noteref"]);
                if is_call(anchor, true)
                    && !anchor.ancestors().any(|node| has_kind(node, NOTE_KINDS))
                    && let Link::Internal(target) = self.book.link(&file.href, reference)
                    && let Some(fragment) = target.fragment
                {
                    let is_doubtful = !is_marked && !is_sign(anchor, false);
                    let call = Call { item, offset: anchor.offset().0 };
                    calls.0.entry(target.item.0).or_default().push(Candidate { fragment, call, is_doubtful });
                }
            }
        }
        calls
    }
}
