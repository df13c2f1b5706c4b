//! A book's text as it leaves the worker, and the linking that both kinds of Kindle book need on the way there.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::header::{Field, Header};
use super::index::{Entry, Index};
use super::records::Records;
use super::tags::{Edit, Edits, Tags};

/// The tags of an entry in the contents.
const LABEL: u8 = 3;
const PARENT: u8 = 21;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Parts {
    /// The reading order. Each is called by its [`part_name`].
    pub parts: Vec<String>,
    /// Style sheets and drawings, with their names.
    pub files: Vec<(String, String)>,
    /// With their depths.
    pub contents: Vec<(usize, Pointer)>,
    /// With their roles.
    pub guide: Vec<(String, Pointer)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Pointer {
    pub label: String,
    pub part: usize,
    pub id: String,
}

pub(super) fn part_name(part: usize) -> String {
    format!("part{part}.html")
}

/// Turns positions in a text into ids in its parts, and gathers the edits that this takes.
pub(super) struct Linker<'a> {
    pub tags: &'a Tags<'a>,
    /// In order.
    pub spans: Vec<Range<usize>>,
    pub edits: Vec<Edit>,
}

impl Linker<'_> {
    pub(super) fn pointer(&mut self, label: String, position: usize) -> Option<Pointer> {
        let anchor = self.tags.anchor(position)?;
        self.edits.extend(anchor.edit);
        let part = self.spans.partition_point(|span| span.end <= anchor.position);
        (part < self.spans.len()).then_some(Pointer { label, part, id: anchor.id })
    }

    /// The reference for a link to a position.
    pub(super) fn reference(&mut self, position: Option<usize>) -> String {
        match position.and_then(|position| self.pointer(String::new(), position)) {
            Some(Pointer { part, id, .. }) => format!("{}#{id}", part_name(part)),
            None => "lost.html".to_owned(),
        }
    }

    /// The book's own table of contents, which lists each level whole before the next, in the order of a tree.
    pub(super) fn contents(
        &mut self,
        records: &Records,
        header: &Header,
        position_of: impl Fn(&Entry) -> Option<usize>,
    ) -> Vec<(usize, Pointer)> {
        let index = Index::read(records, header, Field::Contents).unwrap_or_default();
        let mut children = vec![Vec::new(); index.entries.len()];
        let mut pending = Vec::new();
        for (nth, entry) in index.entries.iter().enumerate().rev() {
            match entry.value(PARENT).filter(|parent| *parent < nth) {
                Some(parent) => children[parent].push(nth),
                None => pending.push((0, nth)),
            }
        }
        let mut contents = Vec::new();
        while let Some((depth, nth)) = pending.pop() {
            pending.extend(children[nth].iter().map(|child| (depth + 1, *child)));
            let entry = &index.entries[nth];
            let label = header.line(entry.value(LABEL).and_then(|place| index.string(place)).unwrap_or_default());
            let pointer = position_of(entry).and_then(|position| self.pointer(label, position));
            contents.extend(pointer.map(|pointer| (depth, pointer)));
        }
        contents
    }

    pub(super) fn into_parts(self, header: &Header) -> Vec<String> {
        let edits = Edits::new(self.edits);
        let part = |span| header.decode(&edits.apply(self.tags.text, span)).replace('\0', "");
        self.spans.into_iter().map(part).collect()
    }
}
