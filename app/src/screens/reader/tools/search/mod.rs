//! Searching the open book: the actions of `search.fsm`.

mod hit_bar;
mod hits;
mod list;

use egui::Ui;
use hits::Hits;
use machine::{SearchController, SearchEvent, SearchFSM, SearchState};
use octavo_publication::{Hit, Query};
use octavo_reader_fsm::{AppFSM, PanelState, Way};

use super::{Action, Outbox, Panel, Reading, Tool};
use crate::command::Command;
use crate::document::Caret;
use crate::machine::{Visitor, include_machine};
use crate::screens::reader::view::{Overlay, OverlayKind};
use crate::session::{Goal, Session, Trip};
use crate::ui::{self, Entering, Field, Kit, Typing};

include_machine!("search");

/// Of a selection, no more words than this are looked for.
const MOST_WORDS: usize = 30;

#[derive(Default)]
pub struct Search {
    machine: SearchFSM,
    /// As it stands in the panel.
    query: Query,
    hits: Hits,
    bring_into_view: Option<usize>,
    /// Where the library's search has led, until the hit there is found.
    opened_at: Option<Caret>,
}

#[derive(Clone)]
pub enum Message {
    /// From the hit that is on show, or else from the reader's place. It wraps round.
    Next(Way),
    /// The same, but only while the hits are marked.
    NextMarked(Way),
    /// Goes to a hit that the library's search has found, and finds the others.
    OpenAt(Box<Hit>),
}

struct Finder<'a> {
    query: &'a Query,
    hits: &'a mut Hits,
    reading: &'a Reading<'a>,
}

impl Search {
    /// For when the panel opens. Any `selected` words replace those that were last looked for.
    pub fn begin(&mut self, selected: &str, reading: &Reading, out: &mut Outbox) {
        let selected = selected.split_whitespace().take(MOST_WORDS).collect::<Vec<_>>().join(" ");
        let is_new = !selected.is_empty();
        if is_new {
            self.query.words = selected;
        }
        self.handle(
            if is_new || self.hits.current().is_none() { SearchEvent::Find } else { SearchEvent::Show },
            reading,
        );
        self.bring_into_view = Some(self.hits.current().unwrap_or(0));
        out.push(Command::Focus(Field::BookSearch, Entering::Replaces));
    }

    pub fn count(&self) -> usize {
        self.hits.all().len()
    }

    pub fn has_marked_hits(&self) -> bool {
        self.is_marked() && self.count() > 0
    }

    fn is_marked(&self) -> bool {
        self.machine.state() != SearchState::Unmarked
    }

    fn handle(&mut self, event: SearchEvent, reading: &Reading) {
        self.machine.handle(&mut Finder { query: &self.query, hits: &mut self.hits, reading }, event);
    }

    fn next_hit(&mut self, way: Way, reading: &Reading, out: &mut Outbox) {
        let is_on_show = |start: Caret| !reading.shown.is_at_rest || reading.shown.holds(start);
        if let Some(index) = self.hits.next(way, reading.session.place().into(), is_on_show) {
            self.go_to_hit(index, reading, out);
        }
    }

    fn go_to_hit(&mut self, index: usize, reading: &Reading, out: &mut Outbox) {
        // Back returns to where the search began, not to each hit on the way.
        let trip = if self.hits.current().is_some() && self.is_marked() { Trip::Retrace } else { Trip::Excursion };
        self.hits.choose(index);
        self.bring_into_view = Some(index);
        self.handle(SearchEvent::Show, reading);
        out.act(Action::go(Goal::Place(self.hits.all()[index].hit.start.clone()), trip));
    }

    /// Goes to the next hit and leaves the panel, as soon as it is known which that is.
    fn enter(&mut self, reading: &Reading, out: &mut Outbox) {
        if !self.hits.knows_next(reading.session.place().into()) {
            return self.handle(SearchEvent::Await, reading);
        }
        self.next_hit(Way::Forward, reading, out);
        if self.count() > 0 && reading.panel == Some(PanelState::Search) {
            out.dismiss();
        }
    }

    fn fill(&mut self, ui: &mut Ui, kit: &Kit, reading: &Reading, out: &mut Outbox) {
        let before = self.query.clone();
        let [field] = ui::cells(ui);
        let typing = kit.field(ui, field, Field::BookSearch, &mut self.query.words);
        if list::switches(ui, kit, &mut self.query) {
            out.push(Command::Focus(Field::BookSearch, Entering::Appends));
        }
        if self.query != before {
            self.handle(SearchEvent::Find, reading);
            self.bring_into_view = Some(0);
        }
        if typing == Typing::Entered {
            self.enter(reading, out);
        }
        list::status(ui, kit, &self.query, &self.hits);
        if let Some(index) = list::rows(ui, kit, &self.hits, self.bring_into_view.take(), reading) {
            out.dismiss();
            self.go_to_hit(index, reading, out);
        }
    }
}

impl Tool for Search {
    fn perform(&mut self, action: &Action, reading: &Reading, out: &mut Outbox) {
        match action {
            Action::Search(Message::Next(way)) => self.next_hit(*way, reading, out),
            Action::Search(Message::NextMarked(way)) if self.is_marked() => self.next_hit(*way, reading, out),
            Action::Search(Message::OpenAt(hit)) => {
                self.query = Query::new(&hit.text);
                self.opened_at = Some((&hit.start).into());
                self.handle(SearchEvent::Defer, reading);
                out.act(Action::go(Goal::Place(hit.start.clone()), Trip::Excursion));
            }
            Action::Unmark => self.handle(SearchEvent::Hide, reading),
            _ => {}
        }
    }

    fn update(&mut self, reading: &Reading, out: &mut Outbox) {
        if !reading.shown.pages.is_empty() {
            self.handle(SearchEvent::Opened, reading);
        }
        self.hits.update(out);
        if self.machine.state() == SearchState::Awaited {
            self.enter(reading, out);
        }
        if self.hits.is_finding() || self.machine.state() == SearchState::Due {
            return;
        }
        self.handle(SearchEvent::Done, reading);
        if let Some(index) = self.opened_at.take().and_then(|start| self.hits.starting_at(start)) {
            self.hits.choose(self.hits.current().unwrap_or(index));
        }
    }

    fn add_overlays(&self, _: &Session, overlays: &mut Vec<Overlay>) {
        if !self.is_marked() {
            return;
        }
        for (index, found) in self.hits.all().iter().enumerate() {
            let kind = OverlayKind::Hit { is_current: self.hits.current() == Some(index) };
            overlays.push(Overlay { span: hits::span_of(found), kind });
        }
    }

    fn controls(&mut self, ui: &Ui, kit: &Kit, machine: &AppFSM, reading: &Reading, out: &mut Outbox) {
        if self.has_marked_hits() && machine.panel().state() == PanelState::Hidden {
            hit_bar::show(ui, kit, &self.hits, machine, &reading.shown, out);
        }
    }

    fn panel(&mut self, panel: Panel, ui: &mut Ui, kit: &Kit, reading: &Reading, out: &mut Outbox) {
        if panel.state == PanelState::Search {
            panel.sheet(ui, kit, Panel::at_side("search", 400.0), out, |ui, out| self.fill(ui, kit, reading, out));
        }
    }

    fn visit(&self, mut see: &mut Visitor) {
        self.machine.visit(&mut see);
    }
}

impl SearchController for Finder<'_> {
    fn do_find(&mut self) {
        *self.hits = Hits::of(self.query, self.reading);
    }
}
