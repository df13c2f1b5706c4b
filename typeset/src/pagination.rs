//! Counts the pages of a whole book, on every core.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use octavo_publication::{Layout, PageSide};
use serde::{Deserialize, Serialize};

use crate::chapter::{Chapter, GIANT_BYTES};
use crate::inline::LOOSE;
use crate::typesetter::{PageId, PageRole, SectionId, Typesetter};
use crate::warning::{Warning, WarningKind};

/// Each thread has a word cache of its own, so more of them than this add memory and little speed.
const MAX_THREADS: usize = 8;
/// Of the publication's, and again of the typesetter's, so that neither crowds the other out.
const MAX_WARNINGS: usize = 200;
/// Marks an item that has no section left, so that no thread parses it only to find that out.
const ALL_CLAIMED: usize = usize::MAX / 2;
/// A justified line is tight when its word spaces are under this share of their natural width.
const TIGHT: f32 = 0.8;

/// A page's number in the whole book, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PageNumber(pub u32);

/// The page numbers of one book at one setup.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pagination {
    /// Each section that has pages, with their numbers. Any number between two sections is a blank page's.
    sections: Vec<(SectionId, Range<u32>)>,
    pages: u32,
    contents: Vec<PageNumber>,
    warnings: Vec<String>,
    /// The kind of each warning. A count that an older version stored has none.
    #[serde(default)]
    warning_kinds: Vec<WarningKind>,
    loose_lines: u32,
    #[serde(default)]
    tight_lines: u32,
}

/// What is kept of a section once it has been set.
struct Count {
    section: SectionId,
    pages: u32,
    /// Each contents entry that leads here, with its page; one past the last if it leads beyond the text.
    anchors: Vec<(usize, u32)>,
    warnings: Vec<Warning>,
    loose_lines: u32,
    tight_lines: u32,
}

impl Typesetter {
    /// Sets the whole book. Gives `None` soon after `cancel` is set.
    pub fn paginate(&self, cancel: &AtomicBool) -> Option<Pagination> {
        let claimed: Vec<_> = self.book.reading_order().iter().map(|_| AtomicUsize::new(0)).collect();
        let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
        let work = || self.count_unclaimed(&claimed, cancel);
        let mut counts = std::thread::scope(|scope| {
            let helpers: Vec<_> =
                (1..threads).flat_map(|_| std::thread::Builder::new().spawn_scoped(scope, work)).collect();
            let mut counts = work();
            for helper in helpers {
                counts.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            counts
        });
        counts.sort_by_key(|count| count.section);
        (!cancel.load(Relaxed)).then(|| self.sum_up(&counts))
    }

    /// Goes through the book, setting each section that no other thread has taken.
    fn count_unclaimed(&self, claimed: &[AtomicUsize], cancel: &AtomicBool) -> Vec<Count> {
        let mut counts = Vec::new();
        for (item, (file, claimed)) in self.book.reading_order().iter().zip(claimed).enumerate() {
            let mut held = None;
            while !cancel.load(Relaxed) {
                let part = claimed.fetch_add(1, Relaxed);
                // Only a giant chapter is shared, and so only that goes through the cache.
                let chapter = match part {
                    ALL_CLAIMED.. => break,
                    _ if file.size >= GIANT_BYTES => held.get_or_insert_with(|| self.chapter(item)),
                    0 => held.insert(Arc::new(self.read_chapter(item))),
                    _ => break,
                };
                if part + 1 >= chapter.sections.len() {
                    claimed.store(ALL_CLAIMED, Relaxed);
                }
                if part < chapter.sections.len() {
                    counts.push(self.count(chapter, SectionId { item, part }));
                }
            }
        }
        counts
    }

    fn count(&self, chapter: &Chapter, id: SectionId) -> Count {
        let section = self.set_section(chapter, id.part);
        let anchors = chapter.anchors_in(id.part).iter();
        let page_of = |offset| section.page_of(offset).unwrap_or(section.pages.len()) as u32;
        let spacings = || section.lines().filter_map(|line| line.looseness());
        Count {
            section: id,
            pages: section.pages.len() as u32,
            anchors: anchors.map(|anchor| (anchor.entry, page_of(anchor.offset))).collect(),
            loose_lines: spacings().filter(|spaces| *spaces > LOOSE).count() as u32,
            tight_lines: spacings().filter(|spaces| *spaces < TIGHT).count() as u32,
            warnings: section.warnings.into_iter().take(MAX_WARNINGS).collect(),
        }
    }

    /// Whether an item asks to start on an odd page, which is the later one of its spread, or on an even one.
    fn starts_on_odd_page(&self, first: &Count) -> Option<bool> {
        let item = &self.book.reading_order()[first.section.item];
        match item.side.filter(|_| self.has_spreads(item.layout))? {
            PageSide::Center => (item.layout == Layout::Fixed).then_some(first.pages == 1),
            side => Some((side == PageSide::Right) == self.is_bound_left()),
        }
    }

    fn sum_up(&self, counts: &[Count]) -> Pagination {
        let mut sections = Vec::new();
        let mut pages = 0;
        let mut contents = vec![PageNumber(1); self.book.contents().len()];
        for item in counts.chunk_by(|a, b| a.section.item == b.section.item) {
            if self.starts_on_odd_page(&item[0]).is_some_and(|is_odd| is_odd == (pages % 2 == 1)) {
                pages += 1;
            }
            let last = pages + item.iter().map(|count| count.pages).sum::<u32>();
            for count in item {
                sections.extend((count.pages > 0).then_some((count.section, pages + 1..pages + 1 + count.pages)));
                for (entry, page) in &count.anchors {
                    contents[*entry] = PageNumber((pages + 1 + page).min(last));
                }
                pages += count.pages;
            }
        }
        let own: BTreeSet<_> = counts.iter().flat_map(|count| count.warnings.iter().cloned()).collect();
        let published = self.book.warnings().into_iter().map(|warning| Warning::new(WarningKind::Publication, warning));
        let all = published.take(MAX_WARNINGS).chain(own.into_iter().take(MAX_WARNINGS));
        let (warnings, warning_kinds) = all.map(|warning| (warning.text, warning.kind)).unzip();
        Pagination {
            sections,
            pages,
            contents,
            warnings,
            warning_kinds,
            loose_lines: counts.iter().map(|count| count.loose_lines).sum(),
            tight_lines: counts.iter().map(|count| count.tight_lines).sum(),
        }
    }
}

impl Pagination {
    /// How many pages the book has: at least one.
    pub fn pages(&self) -> u32 {
        self.pages
    }

    /// The number of a page.
    pub fn number(&self, id: PageId) -> PageNumber {
        let earlier = &self.sections[..self.sections.partition_point(|(section, _)| *section <= id.section)];
        let printed = earlier.last().map_or(1, |(_, numbers)| numbers.start.saturating_add(id.page as u32));
        PageNumber((printed.saturating_add(id.leaf as u32) - PageRole::Printed as u32).min(self.pages).max(1))
    }

    /// The page with a number, if the book has one.
    pub fn page_id(&self, number: PageNumber) -> Option<PageId> {
        let number = Some(number.0).filter(|number| (1..=self.pages).contains(number))?;
        let (earlier, later) =
            self.sections.split_at(self.sections.partition_point(|(_, numbers)| numbers.start <= number));
        Some(match earlier.last() {
            Some((section, numbers)) if number < numbers.end => section.page((number - numbers.start) as usize),
            Some((section, numbers)) if number % 2 == 1 => {
                PageId { leaf: PageRole::BlankAfter, ..section.page(numbers.len().checked_sub(1)?) }
            }
            _ => PageId { leaf: PageRole::BlankBefore, ..later.first()?.0.page(0) },
        })
    }

    /// The page of each entry of the publication's contents.
    pub fn contents(&self) -> &[PageNumber] {
        &self.contents
    }

    /// What had to be mended or left out: the publication's warnings, and then the typesetter's.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The warnings of one kind.
    pub fn warnings_of(&self, kind: WarningKind) -> impl Iterator<Item = &str> {
        let kinds = self.warnings.iter().zip(&self.warning_kinds);
        kinds.filter(move |(_, own)| **own == kind).map(|(text, _)| text.as_str())
    }

    /// How many justified lines have word spaces over one and a half times their natural width.
    pub fn loose_lines(&self) -> u32 {
        self.loose_lines
    }

    /// How many have word spaces under four fifths of it. None has them under three quarters.
    pub fn tight_lines(&self) -> u32 {
        self.tight_lines
    }
}
