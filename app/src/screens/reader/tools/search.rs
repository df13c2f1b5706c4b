//! Searching the open book: the actions of `search.fsm`, and the panel of hits.

use std::ops::ControlFlow;

use egui::Ui;
use machine::{SearchController, SearchEvent, SearchFSM, SearchState};
use octavo_publication::Hit;
use octavo_reader_fsm::{PanelState, Way};

use super::{Action, Outbox, Panel, Reading, Tool};
use crate::command::Command;
use crate::document::Caret;
use crate::jobs::Task;
use crate::machine::{Visitor, include_machine};
use crate::screens::reader::view::{Overlay, OverlayKind};
use crate::session::{Goal, Session, Trip};
use crate::strings::say;
use crate::ui::{self, Entering, Field, Kit, Type, Typing};

include_machine!("search");

const MOST_HITS: usize = 2000;
/// In bytes. One Latin letter is on every page, but one Chinese character is a word.
const SHORTEST: usize = 2;
/// Of a selection, no more words than this are looked for.
const MOST_WORDS: usize = 30;

#[derive(Default)]
pub struct Search {
    machine: SearchFSM,
    words: String,
    results: Results,
}

#[derive(Default)]
struct Results {
    /// They come chapter by chapter.
    finding: Task<Vec<Hit>>,
    hits: Vec<Hit>,
    current: Option<usize>,
    bring_into_view: Option<usize>,
}

#[derive(Clone)]
pub enum Message {
    /// From the hit that is on show, or else from the reader's place. It wraps round.
    Next(Way),
    /// Goes to a hit that the library's search has found, and finds the others.
    OpenAt(Box<Hit>),
}

struct Finder<'a> {
    words: &'a str,
    results: &'a mut Results,
    reading: &'a Reading<'a>,
}

impl Search {
    /// For when the panel opens. Any `selected` words replace those that were last looked for.
    pub fn begin(&mut self, selected: &str, reading: &Reading, out: &mut Outbox) {
        let selected = selected.split_whitespace().take(MOST_WORDS).collect::<Vec<_>>().join(" ");
        let is_new = !selected.is_empty();
        if is_new {
            self.words = selected;
        }
        self.handle(
            if is_new || self.results.current.is_none() { SearchEvent::Find } else { SearchEvent::Show },
            reading,
        );
        self.results.bring_into_view = self.results.current;
        out.push(Command::Focus(Field::BookSearch, Entering::Replaces));
    }

    pub fn count(&self) -> usize {
        self.results.hits.len()
    }

    pub fn has_marked_hits(&self) -> bool {
        self.is_marked() && self.count() > 0
    }

    fn is_marked(&self) -> bool {
        self.machine.state() != SearchState::Unmarked
    }

    fn handle(&mut self, event: SearchEvent, reading: &Reading) {
        self.machine.handle(&mut Finder { words: self.words.trim(), results: &mut self.results, reading }, event);
    }

    fn next_hit(&mut self, way: Way, reading: &Reading, out: &mut Outbox) {
        let Results { hits, current, .. } = &self.results;
        let here = Caret::from(reading.session.place());
        let is_on_show = |hit: &Hit| !reading.shown.is_at_rest || reading.shown.holds((&hit.start).into());
        let next = match current.filter(|current| is_on_show(&hits[*current])) {
            Some(current) => current + usize::from(way == Way::Forward),
            None => hits.partition_point(|hit| Caret::from(&hit.start) < here),
        };
        if !hits.is_empty() {
            self.go_to_hit((next + hits.len() - usize::from(way == Way::Back)) % hits.len(), reading, out);
        }
    }

    fn go_to_hit(&mut self, index: usize, reading: &Reading, out: &mut Outbox) {
        // Back returns to where the search began, not to each hit on the way.
        let trip = if self.results.current.is_some() && self.is_marked() { Trip::Retrace } else { Trip::Excursion };
        self.results.current = Some(index);
        self.results.bring_into_view = Some(index);
        self.handle(SearchEvent::Show, reading);
        out.act(Action::go(Goal::Place(self.results.hits[index].start.clone()), trip));
    }

    fn fill(&mut self, ui: &mut Ui, kit: &Kit, reading: &Reading, out: &mut Outbox) {
        let [field] = ui::cells(ui);
        match kit.field(ui, field, Field::BookSearch, &mut self.words) {
            Typing::Changed => self.handle(SearchEvent::Find, reading),
            Typing::Entered => {
                self.next_hit(Way::Forward, reading, out);
                if self.results.current.is_some() {
                    out.dismiss();
                }
            }
            Typing::Nothing => {}
        }
        let status = match self.count() {
            _ if self.words.trim().len() < SHORTEST => say!("search-advice"),
            0 if self.machine.state() == SearchState::Finding => say!("searching"),
            MOST_HITS => say!("first-hits", count = MOST_HITS),
            count => say!("hits", count = count),
        };
        kit.prose(ui, &status, Type::QUIET);
        let Results { hits, current, bring_into_view, .. } = &mut self.results;
        let mut chosen = None;
        ui::rows(ui, ui::PASSAGE, hits.len(), bring_into_view.take(), |ui, index| {
            let Hit { start, before, text, after, .. } = &hits[index];
            let page = reading.shown.page_of(start.into());
            let chapter = page.and_then(|page| reading.chapter_name(page)).unwrap_or_default();
            let number = page.map(|page| reading.shown.name_of(page)).unwrap_or_default();
            if kit.passage(ui, chapter, &number, [before, text, after], *current == Some(index)).1 {
                chosen = Some(index);
            }
        });
        if let Some(index) = chosen {
            out.dismiss();
            self.go_to_hit(index, reading, out);
        }
    }
}

impl Tool for Search {
    fn perform(&mut self, action: &Action, reading: &Reading, out: &mut Outbox) {
        match action {
            Action::Search(Message::Next(way)) => self.next_hit(*way, reading, out),
            Action::Search(Message::OpenAt(hit)) => {
                self.words.clone_from(&hit.text);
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
        while let Some(hits) = out.poll(&mut self.results.finding) {
            self.results.hits.extend(hits);
        }
        if !self.results.finding.is_running() {
            self.handle(SearchEvent::Done, reading);
        }
    }

    fn add_overlays(&self, _: &Session, overlays: &mut Vec<Overlay>) {
        if !self.is_marked() {
            return;
        }
        for (index, hit) in self.results.hits.iter().enumerate() {
            let start = Caret::from(&hit.start);
            let kind = OverlayKind::Hit { is_current: self.results.current == Some(index) };
            overlays.push(Overlay { span: start..start.at(hit.end), kind });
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
        *self.results = Results { bring_into_view: Some(0), ..Results::default() };
        let Some(document) = self.reading.session.document().filter(|_| self.words.len() >= SHORTEST).cloned() else {
            return;
        };
        let words = self.words.to_owned();
        self.results.finding = self.reading.services.jobs.spawn_streaming(move |sender| {
            let mut room = MOST_HITS;
            document.find(&words, &mut |mut hits| {
                hits.truncate(room);
                room -= hits.len();
                if !hits.is_empty() {
                    sender.send(hits);
                }
                if room == 0 || sender.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        });
    }
}
