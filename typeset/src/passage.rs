//! Words, sentences and passages, read from the lines as they are set, so that hidden text and ruby are left out.

use std::ops::Range;

use icu_segmenter::{SentenceSegmenter, WordSegmenter};
use octavo_publication::{CharOffset, ItemIndex, Locator};

use crate::copy::{Omit, copy};
use crate::drawn_text::{DrawnLetter, span_in_source, words_of};
use crate::inline::Line;
use crate::pagebreak::PageSlice;
use crate::typesetter::{SectionId, Typesetter};

/// A capitalised word of up to this many letters before a full stop may be an initial or a title.
const LONGEST_TITLE: usize = 3;
/// A passage that ends no more characters than this past the last of a note lies within it.
const TRAILING_SPACE: u32 = 64;

/// Readable text that remembers where each character came from.
#[derive(Default)]
struct SourcedText {
    text: String,
    /// The byte and the source offset of each character that has a source.
    sources: Vec<(usize, u32)>,
}

impl Typesetter {
    /// The place at an offset, with the words that find it again.
    pub fn locator(&self, item: ItemIndex, offset: CharOffset) -> Locator {
        let item = item.0.min(self.book.reading_order().len() - 1);
        Locator::new(ItemIndex(item), &self.chapter(item).document, span_in_source(offset..offset).start)
    }

    /// The word, or else the space or mark, that holds a character. Empty if the character is not shown.
    pub fn word_at(&self, item: ItemIndex, offset: CharOffset) -> Range<CharOffset> {
        self.unit_at(item, offset, word_boundaries)
    }

    /// The sentence that holds a character. Empty if the character is not shown.
    pub fn sentence_at(&self, item: ItemIndex, offset: CharOffset) -> Range<CharOffset> {
        self.unit_at(item, offset, sentence_boundaries)
    }

    /// The text from one place up to another, with a line feed between blocks. It leaves out the numbers of lines and
    /// pages and the calls of notes, unless there is nothing else.
    pub fn passage(&self, start: &Locator, end: &Locator) -> String {
        if let Some(apart) = self.text_apart(start.item, start.offset).filter(|_| start.item == end.item)
            && apart.sources.last().is_some_and(|(_, last)| end.offset.0 <= last.saturating_add(TRAILING_SPACE))
        {
            return apart.between(start.offset.0..end.offset.0).trim().into();
        }
        let bare = self.copy_between(start, end, Omit::Apparatus);
        if bare.is_empty() { self.copy_between(start, end, Omit::Nothing) } else { bare }
    }

    fn copy_between(&self, start: &Locator, end: &Locator, omit: Omit) -> String {
        let mut passage = String::new();
        for item in start.item.0..=end.item.0.min(self.book.reading_order().len() - 1) {
            let from = if item == start.item.0 { start.offset.0 } else { 0 };
            let to = if item == end.item.0 { end.offset.0 } else { u32::MAX };
            let chapter = self.chapter(item);
            for part in chapter.section_at(from)..=chapter.section_at(to) {
                let section = self.section(SectionId { item, part });
                let notes = section.pages.iter().flat_map(PageSlice::moved_notes);
                for text in [copy(section.lines(), from..to, &chapter, omit), copy(notes, from..to, &chapter, omit)] {
                    passage.extend([if passage.is_empty() || text.is_empty() { "" } else { "\n" }, &text]);
                }
            }
        }
        passage
    }

    /// The words of the drawing or the hidden note that holds a place, which are on no line of its section.
    fn text_apart(&self, item: ItemIndex, offset: CharOffset) -> Option<SourcedText> {
        let Some(DrawnLetter { drawing, .. }) = DrawnLetter::at(offset.0) else {
            return Some(SourcedText::new(self.revealed_note(item, offset)?.iter().map(|(_, line)| line)));
        };
        self.book.item(item)?;
        let mut sourced = SourcedText::default();
        for (index, character) in (0..).zip(words_of(&self.chapter(item.0).document, drawing).chars()) {
            sourced.push(character, DrawnLetter { drawing, index }.offset());
        }
        Some(sourced)
    }

    /// The text that is set round a place.
    fn text_near(&self, item: ItemIndex, offset: CharOffset) -> Option<SourcedText> {
        self.book.item(item)?;
        let section = self.section(SectionId { item: item.0, part: self.chapter(item.0).section_at(offset.0) });
        let page = section.page_of(offset.0)?;
        let near = section.pages.iter().take(page + 2).skip(page.saturating_sub(1));
        Some(if section.moved.iter().any(|note| note.contains(&offset.0)) {
            SourcedText::new(near.flat_map(PageSlice::moved_notes))
        } else {
            SourcedText::new(near.flat_map(|page| &page.lines))
        })
    }

    /// `boundaries` gives the bytes between the units of a text, with both its ends.
    fn unit_at(&self, item: ItemIndex, offset: CharOffset, boundaries: fn(&str) -> Vec<usize>) -> Range<CharOffset> {
        let find = || {
            let sourced = self.text_apart(item, offset).or_else(|| self.text_near(item, offset))?;
            let (byte, _) = *sourced.sources.iter().find(|(_, source)| *source == offset.0)?;
            let boundaries = boundaries(&sourced.text);
            let after = boundaries.partition_point(|boundary| *boundary <= byte);
            let start = *boundaries.get(after.checked_sub(1)?)?;
            let end = *boundaries.get(after)?;
            let inked = start + sourced.text[start..end].trim_end().len();
            sourced.source(start..if inked > start { inked } else { end })
        };
        find().unwrap_or(offset..offset)
    }
}

impl SourcedText {
    fn new<'a>(lines: impl Iterator<Item = &'a Line>) -> Self {
        let mut sourced = Self::default();
        for line in lines {
            line.read(&mut |character, place| {
                sourced.push(character, place.and_then(|(paragraph, byte)| paragraph.offset_at(byte)));
            });
        }
        sourced
    }

    fn push(&mut self, character: char, source: Option<u32>) {
        if character != '\n' || !self.text.ends_with('\n') {
            self.sources.extend(source.map(|source| (self.text.len(), source)));
            self.text.push(character);
        }
    }

    fn between(&self, offsets: Range<u32>) -> &str {
        let mut bytes = self.sources.iter().filter(|(_, source)| offsets.contains(source)).map(|(byte, _)| *byte);
        let Some(first) = bytes.next() else { return "" };
        &self.text[first..self.text.ceil_char_boundary(bytes.next_back().unwrap_or(first) + 1)]
    }

    fn source(&self, bytes: Range<usize>) -> Option<Range<CharOffset>> {
        let offsets = self.sources.iter().filter(|(byte, _)| bytes.contains(byte)).map(|(_, offset)| *offset);
        Some(CharOffset(offsets.clone().min()?)..CharOffset(offsets.max()? + 1))
    }
}

/// The bytes between the words, spaces and marks of a text, with both its ends.
pub fn word_boundaries(text: &str) -> Vec<usize> {
    WordSegmenter::new_dictionary(Default::default()).segment_str(text).collect()
}

/// The bytes between the sentences of a text, with both its ends.
pub fn sentence_boundaries(text: &str) -> Vec<usize> {
    let ends = SentenceSegmenter::new(Default::default()).segment_str(text);
    ends.filter(|end| *end == text.len() || !ends_with_title(&text[..*end])).collect()
}

/// Whether text ends like "J. " or "Mrs. ": a capital, and no vowel after it.
fn ends_with_title(text: &str) -> bool {
    let Some(before) = text.strip_suffix(". ") else { return false };
    let word = before.rsplit(|character: char| !character.is_alphabetic()).next().unwrap_or_default();
    let mut letters = word.chars();
    word != "I"
        && letters.next().is_some_and(char::is_uppercase)
        && word.chars().count() <= LONGEST_TITLE
        && letters.all(|letter| letter.is_ascii_lowercase() && !"aeiouy".contains(letter))
}
