//! Several books at once: the actions of `shelf_selection.fsm`.

use std::collections::HashSet;

pub use machine::ShelfSelectionEvent as SelectionEvent;
use machine::{ShelfSelectionController, ShelfSelectionFSM, ShelfSelectionState};
use octavo_reader_fsm::Volume;

use super::catalogue::Lineup;
use crate::machine::{Visitor, include_machine};

include_machine!("shelf_selection");

#[derive(Default)]
pub struct Selection {
    machine: ShelfSelectionFSM,
    selected: Selected,
}

#[derive(Default)]
struct Selected {
    volumes: HashSet<Volume>,
    /// Where a run starts.
    last: Option<Volume>,
}

struct Selector<'a> {
    selected: &'a mut Selected,
    lineup: &'a Lineup,
}

impl Selection {
    pub fn handle(&mut self, event: SelectionEvent, lineup: &Lineup) {
        self.machine.handle(&mut Selector { selected: &mut self.selected, lineup }, event);
        self.end_if_empty(lineup);
    }

    /// Lets go of the books that are no longer on show.
    pub fn keep_to(&mut self, lineup: &Lineup) {
        self.selected.volumes.retain(|volume| lineup.home(*volume).is_some());
        self.end_if_empty(lineup);
    }

    pub fn is_active(&self) -> bool {
        self.machine.state() == ShelfSelectionState::Selecting
    }

    pub fn contains(&self, volume: Volume) -> bool {
        self.selected.volumes.contains(&volume)
    }

    pub fn in_order(&self, lineup: &Lineup) -> Vec<Volume> {
        let mut volumes: Vec<_> = self.selected.volumes.iter().copied().collect();
        volumes.sort_by_key(|volume| lineup.home(*volume));
        volumes
    }

    pub fn visit(&self, mut see: &mut Visitor) {
        self.machine.visit(&mut see);
    }

    fn end_if_empty(&mut self, lineup: &Lineup) {
        if self.selected.volumes.is_empty() {
            self.machine.handle(&mut Selector { selected: &mut self.selected, lineup }, SelectionEvent::Clear);
        }
    }
}

impl ShelfSelectionController for Selector<'_> {
    fn do_toggle(&mut self, volume: Volume) {
        if !self.selected.volumes.remove(&volume) {
            self.selected.volumes.insert(volume);
        }
        self.selected.last = Some(volume);
    }

    fn do_add_run(&mut self, volume: Volume) {
        let from = self.selected.last.replace(volume).unwrap_or(volume);
        if let Some((from, to)) = self.lineup.home(from).zip(self.lineup.home(volume)) {
            self.selected.volumes.extend(&self.lineup.volumes[from.min(to).0..=from.max(to).0]);
        }
    }

    fn do_add_all(&mut self) {
        self.selected.volumes.extend(&self.lineup.volumes);
    }

    fn do_clear(&mut self) {
        *self.selected = Selected::default();
    }
}
