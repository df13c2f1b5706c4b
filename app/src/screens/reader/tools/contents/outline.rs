//! Which entries of the contents are listed: those that are not folded away, or else those that a filter finds.

use std::collections::BTreeSet;

use octavo_publication::{ContentsEntry, fold};

#[derive(Default)]
pub struct Outline {
    pub filter: String,
    /// The entries whose children are hidden.
    folded: BTreeSet<usize>,
}

impl Outline {
    /// In order. An entry that the filter finds comes with those that it lies under.
    pub fn listed(&self, entries: &[ContentsEntry]) -> Vec<usize> {
        if self.is_filtered() {
            let filter = fold(&self.filter);
            let is_found = |index: &usize| {
                let label = fold(&entries[*index].label);
                filter.split_whitespace().all(|word| label.contains(word))
            };
            let found = (0..entries.len()).filter(is_found).flat_map(|index| lineage(entries, index));
            return found.collect::<BTreeSet<_>>().into_iter().collect();
        }
        let mut hidden_below = usize::MAX;
        let is_listed = |index: &usize| {
            let depth = entries[*index].depth;
            if depth > hidden_below {
                return false;
            }
            hidden_below = if self.folded.contains(index) { depth } else { usize::MAX };
            true
        };
        (0..entries.len()).filter(is_listed).collect()
    }

    pub fn is_filtered(&self) -> bool {
        !self.filter.trim().is_empty()
    }

    pub fn is_folded(&self, index: usize) -> bool {
        self.folded.contains(&index)
    }

    pub fn has_folds(&self) -> bool {
        !self.folded.is_empty()
    }

    pub fn toggle(&mut self, index: usize) {
        if !self.folded.remove(&index) {
            self.folded.insert(index);
        }
    }

    /// Unfolds all, or else folds all but an entry that has the whole book under it.
    pub fn toggle_all(&mut self, entries: &[ContentsEntry]) {
        let is_sole = |index: usize| index == 0 && entries[1..].iter().all(|entry| entry.depth > 0);
        let parents = (0..entries.len()).filter(|index| has_children(entries, *index) && !is_sole(*index));
        self.folded = if self.has_folds() { BTreeSet::new() } else { parents.collect() };
    }

    pub fn reveal(&mut self, entries: &[ContentsEntry], index: usize) {
        for parent in lineage(entries, index).skip(1) {
            self.folded.remove(&parent);
        }
    }
}

pub fn has_children(entries: &[ContentsEntry], index: usize) -> bool {
    entries.get(index + 1).is_some_and(|next| next.depth > entries[index].depth)
}

/// An entry, and each that it lies under.
pub fn lineage(entries: &[ContentsEntry], index: usize) -> impl Iterator<Item = usize> {
    let parent = |child: &usize| {
        let depth = entries[*child].depth.checked_sub(1)?;
        entries[..*child].iter().rposition(|entry| entry.depth <= depth)
    };
    std::iter::successors(Some(index).filter(|index| *index < entries.len()), parent)
}
