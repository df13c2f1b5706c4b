//! EPUB canonical fragment identifiers, as far as calibre and Foliate need them.
//!
//! One tells apart passages that have the same words, and is all that a bookmark of theirs has.

use octavo_publication::{CharOffset, Document, ItemIndex};

/// A place, or the start of a range.
#[derive(Debug, Clone)]
pub(super) struct Cfi {
    pub item: ItemIndex,
    /// From the body down. An even step counts elements, and an odd one the text between them.
    steps: Vec<usize>,
    /// UTF-16 code units into that text.
    units: usize,
}

impl Cfi {
    /// `epubcfi(/6/ITEM!/BODY/...)`
    pub(super) fn standard(cfi: &str) -> Option<Self> {
        Self::parse(cfi, 1)
    }

    /// `epubcfi(/ITEM/HTML/BODY/...)`
    pub(super) fn calibre(cfi: &str) -> Option<Self> {
        Self::parse(cfi, 0)
    }

    fn parse(cfi: &str, item_step: usize) -> Option<Self> {
        let bare = without_assertions(cfi);
        let path: String = bare.trim().trim_start_matches("epubcfi(").split(',').take(2).collect();
        let path = path.split([')', '@', '~']).next()?;
        let (path, units) = path.split_once(':').unwrap_or((path, "0"));
        let steps = path.split(['/', '!']).filter(|step| !step.is_empty()).map(|step| step.parse().ok());
        let steps: Vec<usize> = steps.collect::<Option<_>>()?;
        let item = ItemIndex((steps.get(item_step)? / 2).checked_sub(1)?);
        Some(Self { item, steps: steps.into_iter().skip(3).collect(), units: units.parse().ok()? })
    }

    /// Where it leads, if the document has such a place.
    pub(super) fn offset_in(&self, document: &Document) -> Option<CharOffset> {
        let mut node = document.body();
        for step in &self.steps {
            let element =
                |number: usize| node.children().filter(|child| child.is_element()).nth(number.checked_sub(1)?);
            if step % 2 == 0 {
                node = element(step / 2)?;
                continue;
            }
            let start = if *step == 1 { node.offset() } else { element(step / 2)?.end_offset() };
            let mut units = 0;
            let passed = document.text().chars().skip(start.0 as usize).take_while(|character| {
                units += character.len_utf16();
                units <= self.units
            });
            return Some(CharOffset(start.0 + passed.count() as u32).min(node.end_offset()));
        }
        Some(node.offset())
    }
}

/// Drops what is in square brackets, where `^` escapes the next character.
fn without_assertions(cfi: &str) -> String {
    let mut bare = String::new();
    let mut is_inside = false;
    let mut characters = cfi.chars();
    while let Some(character) = characters.next() {
        match character {
            '^' => {
                characters.next();
            }
            '[' | ']' => is_inside = character == '[',
            _ if is_inside => {}
            _ => bare.push(character),
        }
    }
    bare
}
