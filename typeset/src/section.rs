//! The unit of layout: a chapter, or a bounded piece of a giant one, set into pages.

use std::ops::Range;

use crate::flow::Galley;
use crate::inline::Line;
use crate::pagebreak::{Window, cut};
use crate::setup::Frame;

pub(crate) struct Section {
    /// Only the first section of a document is sure to have a page.
    pub pages: Vec<Window>,
    /// Where each page starts. No two are the same.
    pub starts: Vec<u32>,
    /// The source offsets of each line that has any, with its page, by their starts.
    index: Vec<(Range<u32>, usize)>,
    pub warnings: Vec<String>,
}

impl Section {
    pub fn new(galley: Galley, frame: &Frame, is_first: bool, warnings: Vec<String>) -> Self {
        let mut section = Self { pages: Vec::new(), starts: Vec::new(), index: Vec::new(), warnings };
        let mut taken = rustc_hash::FxHashSet::default();
        let windows = cut(galley, frame);
        let is_alone = windows.len() == 1;
        for window in windows {
            let sources = window.lines.iter().filter_map(|line| line.paragraph.source(line.text.clone()));
            let sources: Vec<_> = sources.collect();
            // A place must lead to one page, so a page needs a character that no earlier page starts a line with.
            // One without is blank lines or generated ornament, or else the rest of an overlong formula.
            let start = sources.iter().map(|source| source.start).filter(|start| !taken.contains(start)).min();
            let Some(start) =
                start.or(sources.first().map(|source| source.start)).or((is_alone && is_first).then_some(0))
            else {
                continue;
            };
            let page = section.pages.len();
            section
                .index
                .extend(sources.into_iter().filter(|source| taken.insert(source.start)).map(|source| (source, page)));
            section.starts.push(start);
            section.pages.push(window);
        }
        section.index.sort_by_key(|(source, _)| source.start);
        // A float can push the text before it on to the next page, yet a section must open at its first words.
        if let Some(opening @ 1..) = section.index.first().map(|(_, page)| *page) {
            section.pages[..=opening].rotate_right(1);
            section.starts[..=opening].rotate_right(1);
            section
                .index
                .iter_mut()
                .filter(|(_, page)| *page <= opening)
                .for_each(|(_, page)| *page = (*page + 1) % (opening + 1));
        }
        match &mut *section.pages {
            [] if is_first => (section.pages, section.starts) = (vec![Window::default()], vec![0]),
            [only] => only.is_plate = matches!(&*only.lines, [line] if line.paragraph.is_pictures_only()),
            _ => {}
        }
        section
    }

    /// The page that shows the character at `offset`, or else the next one that is shown, if any is.
    pub fn page_of(&self, offset: u32) -> Option<usize> {
        // A float's lines lie within the source of the line that it is anchored in.
        const NESTED_LINES: usize = 64;
        let (before, after) = self.index.split_at(self.index.partition_point(|(source, _)| source.start <= offset));
        let holder = before.iter().rev().take(NESTED_LINES).find(|(source, _)| offset < source.end);
        holder.or(after.first()).map(|(_, page)| *page)
    }

    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.pages.iter().flat_map(|page| &page.lines)
    }

    pub fn bytes(&self) -> usize {
        let paragraph = |line: &Line| if line.text.start == 0 { line.paragraph.bytes() } else { 0 };
        self.lines().map(|line| size_of::<Line>() + size_of::<(Range<u32>, usize)>() + paragraph(line)).sum()
    }
}
