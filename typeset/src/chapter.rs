//! One item of the reading order, parsed, matched with its style sheets and cut into sections.

use std::ops::Range;
use std::sync::OnceLock;

use octavo_publication::{ContentsEntry, Document, Href, ItemIndex, Publication};

use crate::boxes::{Extent, Generator, Part};
use crate::cut::{Cut, cut_up};
use crate::limits::FIXED_CHARACTERS;
use crate::note::Call;
use crate::setup::Frame;
use crate::style::{DocumentStyles, Sheets};

/// A file with fewer bytes than this is always one section.
pub(crate) const GIANT_BYTES: u64 = 200_000;

pub(crate) struct Chapter {
    pub item: usize,
    pub href: Href,
    /// The text block as this chapter's lines run, or the whole of a fixed page.
    pub frame: Frame,
    pub document: Document,
    pub styles: DocumentStyles,
    /// Where each starts. Never empty.
    pub sections: Vec<Cut>,
    /// Where a fixed page that has too much text is ended.
    pub early_end: Option<Cut>,
    /// The counters as they stand at the start of each section, once one has needed them.
    pub counters: OnceLock<Vec<Generator>>,
    can_reveal: OnceLock<bool>,
    /// Where each of its notes starts and is first called, once a hidden one has needed that.
    pub first_calls: OnceLock<Vec<(u32, Call)>>,
    /// The contents entries that lead here, by offset.
    pub anchors: Vec<Anchor>,
    /// The offsets of those that are chapters.
    pub chapter_starts: Vec<u32>,
}

#[derive(Clone, Copy)]
pub(crate) struct Anchor {
    /// An index into the publication's contents.
    pub entry: usize,
    pub offset: u32,
}

impl Chapter {
    /// `document` is that of an item, which the contents entries numbered `entries` lead to.
    pub fn new(
        book: &Publication,
        item: ItemIndex,
        document: Document,
        entries: &[usize],
        frame: Frame,
        sheets: &Sheets,
    ) -> Self {
        let file = &book.reading_order()[item.0];
        let anchor = |entry: &usize| {
            let fragment = book.contents()[*entry].target.fragment.as_ref();
            Anchor {
                entry: *entry,
                offset: fragment.and_then(|id| document.offset_of_id(id)).map_or(0, |offset| offset.0),
            }
        };
        let mut anchors: Vec<_> = entries.iter().map(anchor).collect();
        anchors.sort_by_key(|anchor| anchor.offset);
        let chapters = anchors.iter().filter(|anchor| starts_chapter(&book.contents()[anchor.entry]));
        Self {
            item: item.0,
            href: file.href.clone(),
            frame,
            styles: sheets.of(&file.href, &document, &frame),
            sections: if file.size >= GIANT_BYTES && !frame.is_fixed() { cut_up(&document) } else { vec![Cut::START] },
            early_end: if frame.is_fixed() { Cut::near(&document, FIXED_CHARACTERS) } else { None },
            counters: OnceLock::new(),
            can_reveal: OnceLock::new(),
            first_calls: OnceLock::new(),
            chapter_starts: chapters.map(|anchor| anchor.offset).collect(),
            anchors,
            document,
        }
    }

    pub fn extent(&self, section: usize) -> Extent {
        let end = self.sections.get(section + 1).copied().or(self.early_end).unwrap_or(Cut::END);
        Extent { start: self.sections[section], end, part: Part::Section(section) }
    }

    /// The offsets that lead to a section. The last one has the document's end too.
    pub fn offsets(&self, section: usize) -> Range<u32> {
        self.sections[section].offset
            ..self.sections.get(section + 1).map_or(self.document.end().0 + 1, |next| next.offset)
    }

    /// The contents entries that lead to a section.
    pub fn anchors_in(&self, section: usize) -> &[Anchor] {
        let before = |offset| self.anchors.partition_point(|anchor| anchor.offset < offset);
        let offsets = self.offsets(section);
        &self.anchors[before(offsets.start)..before(offsets.end)]
    }

    /// Whether its first letters are mostly of a script that runs from right to left.
    pub fn looks_right_to_left(&self) -> bool {
        let start = self.document.text().chars().take(100_000);
        let letters = start.filter(|character| character.is_alphabetic()).take(2000);
        letters
            .map(|letter| if matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fefc}') { 2 } else { -1 })
            .sum::<i32>()
            >= 0
    }

    /// Whether it has a script, or a rule that shows something once it is pointed at or chosen.
    pub fn can_reveal(&self) -> bool {
        *self.can_reveal.get_or_init(|| {
            self.styles.sheets.iter().any(|sheet| sheet.reveals)
                || self.document.nodes().any(|node| node.name() == "script")
        })
    }

    pub fn section_at(&self, offset: u32) -> usize {
        self.sections.partition_point(|cut| cut.offset <= offset) - 1
    }
}

/// Whether a contents entry is a chapter, by its place at the top level or by calling itself one.
fn starts_chapter(entry: &ContentsEntry) -> bool {
    const WORDS: [&str; 9] =
        ["chapter", "chapitre", "capítulo", "capitolo", "kapitel", "hoofdstuk", "rozdział", "kapitola", "глава"];
    entry.depth == 0 || entry.label.split(' ').take(2).any(|word| WORDS.contains(&&*word.to_lowercase()))
}
