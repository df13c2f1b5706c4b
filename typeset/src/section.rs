//! The unit of layout: a chapter, or a bounded piece of a giant one, set into pages.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::inline::Line;
use crate::pagebreak::{Kind, PageSlice};
use crate::style::Style;
use crate::warning::Warning;

/// About what a glyph and its slot take.
const PRINTED_CHARACTER_BYTES: usize = 80;
/// A picture that the style puts in is worth a page of its own if it is taller than this many ems.
const TALLEST_ORNAMENT: f32 = 5.0;

pub(crate) struct Section {
    /// Only the first section of a document is sure to have a page.
    pub pages: Vec<PageSlice>,
    /// The offset that names each page.
    pub starts: Vec<u32>,
    /// The lines that have a source, in its order.
    index: Vec<Entry>,
    offsets: Range<u32>,
    /// The offsets of the notes that have been moved to the foot of a page, in order.
    pub moved: Arc<[Range<u32>]>,
    /// The style whose picture lies behind each page.
    pub canvas: Option<Arc<Style>>,
    pub warnings: Vec<Warning>,
}

struct Entry {
    source: Range<u32>,
    /// The farthest end of any source so far. A float's lines lie within the source of the line it is anchored in.
    reach: u32,
    page: usize,
    /// Where its note starts, if it is a line of one.
    note: Option<u32>,
}

impl Section {
    /// `offsets` are those that belong to the section.
    pub fn new(slices: Vec<PageSlice>, offsets: Range<u32>, warnings: Vec<Warning>) -> Self {
        let mut section = Self {
            pages: Vec::new(),
            starts: Vec::new(),
            index: Vec::new(),
            offsets: offsets.clone(),
            moved: Arc::default(),
            canvas: None,
            warnings,
        };
        let is_first = offsets.start == 0;
        let mut taken = FxHashSet::default();
        let mut unnamed = Vec::new();
        let is_only_page = is_first && slices.len() == 1;
        let mut moved = Vec::new();
        for slice in slices {
            let sources = || slice.lines.iter().filter_map(|line| line.paragraph.source(line.text.clone()));
            // A page with nothing from the source is blank lines or a stray ornament, and is left out.
            let is_art = |line: &Line| {
                line.paragraph.is_pictures_only && line.rect.height > TALLEST_ORNAMENT * line.paragraph.style.text.size
            };
            let is_shown = || is_only_page || slice.foot.is_some() || slice.lines.iter().any(is_art);
            let after_last =
                || section.index.iter().rfind(|line| line.note.is_none()).map_or(offsets.start, |line| line.source.end);
            let Some(first) = sources().next().map(|source| source.start).or_else(|| is_shown().then(after_last))
            else {
                continue;
            };
            // A formula has one offset, which belongs to the first of its lines.
            let own =
                sources().filter_map(|source| Some(source.clone().find(|start| taken.insert(*start))?..source.end));
            let page = section.pages.len();
            let known = section.index.len();
            section.index.extend(own.map(|source| Entry { source, reach: 0, page, note: None }));
            for part in slice.foot.iter().flat_map(|foot| &foot.parts).filter(|part| part.source.is_moved()) {
                let note = Some(part.source.offsets.start);
                let sources = part.lines.iter().filter_map(|line| line.paragraph.source(line.text.clone()));
                section.index.extend(sources.map(|source| Entry { source, reach: 0, page, note }));
                moved.push(part.source.offsets.clone());
            }
            // What is set later than it is written, as a table's footer is, names a page only if nothing else does.
            let before = section.starts.last().copied().unwrap_or(0);
            let rank = |line: &&Entry| (line.note.is_some(), line.source.start < before, line.source.start);
            let start = section.index[known..].iter().min_by_key(rank).map(|line| line.source.start);
            unnamed.extend(start.is_none().then_some(page));
            section.starts.push(start.unwrap_or(first));
            section.pages.push(slice);
        }
        moved.sort_by_key(|offsets| offsets.start);
        moved.dedup();
        section.moved = moved.into();
        section.sort_index();
        section.name_by_spare_offsets(&unnamed, offsets.end, taken);
        section.open_at_first_words();
        match &mut *section.pages {
            [] if is_first => {
                section.pages = vec![PageSlice::default()];
                section.starts = vec![0];
            }
            [only] if only.foot.is_none() && matches!(&*only.lines, [line] if line.paragraph.is_pictures_only) => {
                only.kind = Kind::Plate
            }
            _ => {}
        }
        section
    }

    /// A fixed page, which may lie across two. The second is then named by the document's end.
    pub fn fixed(pages: Vec<PageSlice>, offsets: Range<u32>, warnings: Vec<Warning>) -> Self {
        let starts: Vec<_> = [0, offsets.end - 1].into_iter().take(pages.len()).collect();
        let entry = |(page, start): (usize, &u32)| {
            let end = starts.get(page + 1).copied().unwrap_or(offsets.end);
            Entry { source: *start..end, reach: end, page, note: None }
        };
        Self {
            index: starts.iter().enumerate().map(entry).collect(),
            pages,
            starts,
            offsets,
            moved: Arc::default(),
            canvas: None,
            warnings,
        }
    }

    /// The page that shows the character at `offset`, or else the next one that is shown, if any is.
    pub fn page_of(&self, offset: u32) -> Option<usize> {
        let next = self.index.partition_point(|line| line.source.start <= offset);
        let following = || self.index[next..].iter().find(|line| line.note.is_none_or(|start| start <= offset));
        self.holder(offset).or_else(following).map(|line| line.page)
    }

    /// Whether an offset is on one of its lines.
    pub fn shows(&self, offset: u32) -> bool {
        self.holder(offset).is_some()
    }

    /// The offsets that lead to a page, but for those of moved notes.
    pub fn span(&self, page: usize) -> Range<u32> {
        let text = || self.index.iter().filter(|line| line.note.is_none());
        let end = |page| text().filter(|line| line.page == page).map(|line| line.source.end).max();
        if end(page).is_none() && self.pages[page].foot.is_some() {
            return self.starts[page]..self.starts[page];
        }
        let start =
            page.checked_sub(1).map_or(Some(self.offsets.start), end).unwrap_or(u32::MAX).min(self.starts[page]);
        start..end(page).filter(|_| text().any(|line| line.page > page)).unwrap_or(self.offsets.end)
    }

    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.pages.iter().flat_map(|page| &page.lines)
    }

    pub fn bytes(&self) -> usize {
        let paragraph = |line: &Line| if line.text.start == 0 { line.paragraph.bytes() } else { 0 };
        let printed = |page: &PageSlice| match &page.kind {
            Kind::Fixed(print) => print.slots.iter().map(Vec::len).sum::<usize>() * PRINTED_CHARACTER_BYTES,
            _ => 0,
        };
        let notes =
            self.pages.iter().flat_map(|page| &page.foot).flat_map(|foot| &foot.parts).flat_map(|part| &part.lines);
        self.lines().chain(notes).map(|line| size_of::<Line>() + size_of::<Entry>() + paragraph(line)).sum::<usize>()
            + self.pages.iter().map(printed).sum::<usize>()
    }

    fn holder(&self, offset: u32) -> Option<&Entry> {
        let before = &self.index[..self.index.partition_point(|line| line.source.start <= offset)];
        before.iter().rev().take_while(|line| offset < line.reach).find(|line| offset < line.source.end)
    }

    fn sort_index(&mut self) {
        self.index.sort_by_key(|line| line.source.start);
        let mut reach = 0;
        for line in &mut self.index {
            reach = line.source.end.max(reach);
            line.reach = reach;
        }
    }

    /// A page that holds only the rest of a formula is named by white space that follows it and is on no line.
    fn name_by_spare_offsets(&mut self, pages: &[usize], end: u32, mut taken: FxHashSet<u32>) {
        const NEAR: u32 = 256;
        let mut named = Vec::new();
        for &page in pages {
            let mut near = self.starts[page]..end.min(self.starts[page] + NEAR);
            if let Some(spare) = near.find(|offset| self.holder(*offset).is_none() && taken.insert(*offset)) {
                self.starts[page] = spare;
                named.push(Entry { source: spare..spare + 1, reach: 0, page, note: None });
            }
        }
        self.index.append(&mut named);
        self.sort_index();
    }

    /// A float can push the text before it on to a later page, which then goes first. But a table's footer that is
    /// written before its rows stays after them, if there is white space before it to name the first page by.
    fn open_at_first_words(&mut self) {
        let first = self.index.iter().find(|line| line.note.is_none()).map(|line| (line.page, line.source.start));
        let Some((opening @ 1.., words)) = first else { return };
        let lines = &self.pages[opening].lines;
        let is_above_the_rest = |own: &Line| lines.iter().all(|line| line.rect.bottom() > own.rect.y);
        let has_words = |line: &&Line| line.paragraph.source(line.text.clone()).is_some_and(|at| at.start == words);
        let start = self.offsets.start;
        if start < words && lines.iter().find(has_words).is_some_and(|line| !is_above_the_rest(line)) {
            self.starts[0] = start;
            self.index.push(Entry { source: start..start + 1, reach: 0, page: 0, note: None });
            return self.sort_index();
        }
        self.pages[..=opening].rotate_right(1);
        self.starts[..=opening].rotate_right(1);
        for line in self.index.iter_mut().filter(|line| line.page <= opening) {
            line.page = (line.page + 1) % (opening + 1);
        }
    }
}
