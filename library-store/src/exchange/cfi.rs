//! EPUB canonical fragment identifiers, as far as calibre and Foliate need them.
//!
//! One tells apart passages that have the same words, and is all that a bookmark of theirs has.

use std::collections::HashMap;

use octavo_publication::{CharOffset, Document, Node, NodeId};

/// A place, or the start of a range.
#[derive(Debug, Clone)]
pub(super) struct Cfi {
    pub item: ItemStep,
    /// From the body down. An even step counts elements, and an odd one the text between them.
    steps: Vec<usize>,
    /// UTF-16 code units into that text.
    units: usize,
}

/// Which item a CFI is in, counted from 0.
#[derive(Debug, Clone, Copy)]
pub(super) enum ItemStep {
    /// Among all the package's `itemref`s, even those that lead nowhere.
    Standard(usize),
    /// Among the linear items, and after them the rest.
    Calibre(usize),
}

/// The child elements of each node of one document that a CFI has gone through. A chapter can have very many.
#[derive(Default)]
pub(super) struct Children(HashMap<NodeId, Vec<NodeId>>);

impl Children {
    /// Counted from 1.
    fn nth<'a>(&mut self, parent: Node<'a>, number: usize) -> Option<Node<'a>> {
        let list = || parent.children().filter(|child| child.is_element()).map(Node::id).collect();
        let child = self.0.entry(parent.id()).or_insert_with(list).get(number.checked_sub(1)?)?;
        Some(parent.document().node(*child))
    }
}

impl Cfi {
    /// `epubcfi(/6/ITEM!/BODY/...)`
    pub(super) fn standard(cfi: &str) -> Option<Self> {
        Self::parse(cfi, 1, ItemStep::Standard)
    }

    /// `epubcfi(/ITEM/HTML/BODY/...)`
    pub(super) fn calibre(cfi: &str) -> Option<Self> {
        Self::parse(cfi, 0, ItemStep::Calibre)
    }

    fn parse(cfi: &str, item_step: usize, counted: fn(usize) -> ItemStep) -> Option<Self> {
        let bare = without_assertions(cfi);
        let path: String = bare.trim().trim_start_matches("epubcfi(").split(',').take(2).collect();
        let path = path.split([')', '@', '~']).next()?;
        let (path, units) = path.split_once(':').unwrap_or((path, "0"));
        let steps = path.split(['/', '!']).filter(|step| !step.is_empty()).map(|step| step.parse().ok());
        let steps: Vec<usize> = steps.collect::<Option<_>>()?;
        let item = counted((steps.get(item_step)? / 2).checked_sub(1)?);
        Some(Self { item, steps: steps.into_iter().skip(3).collect(), units: units.parse().ok()? })
    }

    /// Where it leads, if the document has such a place.
    pub(super) fn offset_in(&self, document: &Document, children: &mut Children) -> Option<CharOffset> {
        let mut node = document.body();
        for step in &self.steps {
            if step % 2 == 0 {
                node = children.nth(node, step / 2)?;
                continue;
            }
            let next = if *step == 1 { node.first_child() } else { children.nth(node, step / 2)?.next_sibling() };
            let Some(next) = next else { return Some(node.end_offset()) };
            let passed = characters_within(next.text().unwrap_or_default(), self.units);
            return Some(CharOffset(next.offset().0 + passed as u32).min(next.end_offset()));
        }
        Some(node.offset())
    }
}

/// How many characters of a text fit in some UTF-16 code units.
fn characters_within(text: &str, most_units: usize) -> usize {
    let mut units = 0;
    for (count, character) in text.chars().enumerate() {
        units += character.len_utf16();
        if units > most_units {
            return count;
        }
    }
    text.chars().count()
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
