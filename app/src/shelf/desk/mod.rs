//! The cards that lie over the bookcase: the actions of `desk.fsm`.

mod arranging;
mod collecting;
mod details;
mod ledger;
mod searching;

use std::collections::{BTreeMap, HashMap};

use egui::{Align, Ui, Vec2, vec2};
use octavo_library_store::{Book, Details, Found};
use octavo_publication::fold;
use octavo_reader_fsm::{AppEvent, DeskController, DeskEvent, DeskState, Volume};

use super::Shelf;
use super::lineup::{Query, Tag};
use crate::motion::{Between, Veil};
use crate::strings::say;
use crate::ui::{self, Kit, Sheet};

#[derive(Default)]
pub struct Desk {
    pub veil: Veil<DeskState>,
    /// The books that the card is about.
    pub subject: Vec<Volume>,
    /// Fresh from the catalogue, since warnings are found in the background.
    details: Option<(Book, Details)>,
    drafts: HashMap<Volume, details::Draft>,
    /// Each with its number of books.
    tags: Vec<(Tag, usize)>,
    new_collection: String,
    ledger: ledger::Ledger,
    /// `None` while a search is under way.
    found: Option<Vec<Found>>,
}

impl Shelf {
    pub fn cards(&mut self, ui: &mut Ui, kit: &Kit, state: DeskState, between: Between) {
        type Fill = fn(&mut Shelf, &mut Ui, &Kit);
        let Some(card) = self.desk.veil.card else { return };
        let title = self.desk.subject.first().map(|volume| self.stock[*volume].book.title.clone()).unwrap_or_default();
        let (title, side, size, fill): (_, _, Vec2, Fill) = match card {
            DeskState::Clear => return,
            DeskState::Arranging => (say!("arrange"), Align::Max, vec2(400.0, f32::MAX), Self::arranging),
            DeskState::Managing => (say!("library"), Align::Center, vec2(620.0, 640.0), Self::ledger),
            DeskState::Collecting => (say!("collect"), Align::Center, vec2(440.0, 440.0), Self::collecting),
            DeskState::Searching => (say!("search-texts"), Align::Center, vec2(760.0, 720.0), Self::searching),
            DeskState::Details => (title, Align::Center, vec2(780.0, 470.0), Self::details),
            DeskState::Editing => (say!("edit"), Align::Center, vec2(520.0, 380.0), Self::editing),
        };
        let sheet = Sheet { title, side, size, close: AppEvent::Desk(DeskEvent::Dismiss) };
        kit.sheet(ui, sheet, self.desk.veil.fade.at(between), state == card, |ui| fill(self, ui, kit));
    }

    pub(super) fn collections(&self) -> Vec<String> {
        self.tally(|book| &book.collections).into_iter().map(|(name, _)| name).collect()
    }

    /// The names that books give, in order, and how many give each.
    fn tally(&self, names: impl Fn(&Book) -> &Vec<String>) -> Vec<(String, usize)> {
        let mut counts = BTreeMap::new();
        for name in self.stock.iter().flat_map(|(_, entry)| names(&entry.book)) {
            *counts.entry(name).or_insert(0) += 1;
        }
        let mut tally: Vec<_> = counts.into_iter().map(|(name, count)| (name.clone(), count)).collect();
        tally.sort_by_cached_key(|(name, _)| fold(name));
        tally
    }

    fn dismiss(&self) {
        self.services.raise(AppEvent::Desk(DeskEvent::Dismiss));
    }
}

impl DeskController for Shelf {
    fn do_count_tags(&mut self) {
        let collections =
            self.tally(|book| &book.collections).into_iter().map(|(name, count)| (Tag::Collection(name), count));
        let subjects = self.tally(|book| &book.subjects).into_iter().map(|(name, count)| (Tag::Subject(name), count));
        self.desk.tags = collections.chain(subjects).collect();
    }

    fn do_ask_for_collection(&mut self) {
        self.do_count_tags();
        self.services.focus("new-collection", ui::Arrival::Appends);
    }

    fn do_read_ledger(&mut self) {
        self.read_ledger();
    }

    fn do_inspect(&mut self, volume: Volume) {
        self.desk.subject = vec![volume];
        self.desk.details = None;
        let id = self.id(volume);
        self.services.store(
            move |library| Ok((library.book(id)?, library.details(id)?)),
            |screens, details| screens.shelf.desk.details = Some(details),
        );
    }

    fn do_draft(&mut self) {
        for volume in &self.desk.subject {
            self.desk.drafts.entry(*volume).or_insert_with(|| details::Draft::of(&self.stock[*volume].book));
        }
        self.services.focus("field-title", ui::Arrival::Appends);
    }

    fn do_search_texts(&mut self) {
        self.desk.found = None;
        self.search_texts();
        self.services.focus("words-to-find", ui::Arrival::Appends);
    }

    fn has_selection(&self) -> bool {
        self.is_selecting()
    }

    fn do_deselect(&mut self) {
        self.selection = Default::default();
        self.services.refresh_controls();
    }

    fn has_filter(&self) -> bool {
        self.query != Query::default()
    }

    fn do_put_filter_aside(&mut self) {
        self.put_aside = std::mem::take(&mut self.query).words;
    }
}
