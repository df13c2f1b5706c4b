//! Holds the reader's tools together: their state, the actions of `panel.fsm`, and the marks that they leave on pages.

use egui::{Align, Id, Role, Sense, Ui, WidgetInfo, vec2};
use octavo_reader_fsm::{AppEvent, AppFSM, AppState, PanelController, PanelEvent, PanelState, SelectionState};
use octavo_typeset::PageNumber;
use serde_json::{Value, json};

use super::edition::Press;
use super::print::Caret;
use super::{Reader, contents, edges, marks, popups, search, select, zoom};
use crate::motion::{Between, Veil};
use crate::strings::say;
use crate::ui::{self, Kit, Sheet};

pub const DISMISS: AppEvent = AppEvent::Panel(PanelEvent::Dismiss);

/// What a button does.
pub type Act = fn(&mut Reader);

/// It lasts as long as the loan.
#[derive(Default)]
pub struct Tools {
    pub veil: Veil<PanelState>,
    pub contents: contents::Contents,
    pub marks: marks::Marks,
    pub search: search::Search,
    pub selection: select::Selection,
    pub popups: popups::Popups,
    pub edges: edges::Edges,
    pub zoom: Option<zoom::Zoom>,
    /// Counts the changes to what is marked on the pages.
    pub revision: u64,
    numbering: Numbering,
}

/// How far marks and hits have got their page numbers.
#[derive(Clone, Copy, Default, PartialEq)]
enum Numbering {
    #[default]
    Due,
    UnderWay,
    Done {
        revision: u64,
        edition: u64,
    },
}

impl PanelController for Reader {
    fn do_find_chapter(&mut self) {
        self.tools.contents.bring_into_view = self.chapter();
    }

    fn do_begin_search(&mut self) {
        self.begin_search();
    }

    /// A selection goes first.
    fn has_marked_hits(&self) -> bool {
        self.tools.search.is_marked && !self.tools.search.hits.is_empty() && self.tools.selection.span().is_empty()
    }

    fn do_unmark_hits(&mut self) {
        self.unmark_hits();
    }

    fn do_ask_for_page(&mut self) {
        self.services.focus(contents::PAGE_FIELD, ui::Arrival::Replaces);
    }

    fn do_ask_for_note(&mut self) {
        self.services.focus(marks::NOTE_FIELD, ui::Arrival::Appends);
    }

    fn do_save_note(&mut self) {
        self.save_note();
    }

    fn has_pin(&self) -> bool {
        self.loan.as_ref().is_some_and(|loan| loan.trail.kept.pin.is_some())
    }

    fn do_peek(&mut self) {
        self.print_pinned();
    }
}

impl Reader {
    /// Runs `job` on the pool, and `then` here if the same book is still open.
    pub(super) fn ask<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Press) -> T + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let Some((loan, edition)) = self.edition() else { return };
        let serial = loan.serial;
        let press = edition.press.clone();
        self.services.ask(
            move |_| job(&press),
            move |screens, answer| screens.reader.if_on_loan(serial, |reader| then(reader, answer)),
        );
    }

    pub(super) fn if_on_loan(&mut self, serial: u64, deed: impl FnOnce(&mut Self)) {
        if self.loan.as_ref().is_some_and(|loan| loan.serial == serial) {
            deed(self);
        }
    }

    pub(super) fn open(&self, panel: PanelEvent) {
        self.services.raise(AppEvent::Panel(panel));
    }

    pub(super) fn keep_tools_up(&mut self, machine: &AppFSM) {
        let (Some(edition), tools) = (self.loan.as_mut().and_then(|loan| loan.edition.as_mut()), &mut self.tools)
        else {
            return;
        };
        for (_, print) in edition.prints.iter_mut().filter(|(_, print)| print.revision != Some(tools.revision)) {
            let proof = &print.proof;
            let washes =
                tools.marks.washes(proof).chain(tools.search.washes(proof)).chain(tools.selection.washes(proof));
            print.wash(washes.collect(), edition.press.format.palette.paper);
            print.revision = Some(tools.revision);
        }
        let serial = edition.serial;
        let done = Numbering::Done { revision: tools.revision, edition: edition.serial };
        if edition.press.count.is_some() && ![done, Numbering::UnderWay].contains(&tools.numbering) {
            let wanted = tools.marks.carets().chain(tools.search.carets());
            let missing: Vec<_> = wanted.filter(|caret| !edition.folios.contains_key(caret)).collect();
            tools.numbering = if missing.is_empty() { done } else { Numbering::UnderWay };
            self.number(serial, missing);
        }
        self.keep_zoom_up(machine.panel().state());
        self.keep_preview_up();
        self.keep_search_up();
    }

    fn number(&self, serial: u64, carets: Vec<Caret>) {
        let find = |press: &Press, caret: Caret| Some((caret, press.number_at(&caret.locator())?));
        if !carets.is_empty() {
            self.ask(
                move |press| carets.into_iter().filter_map(|caret| find(press, caret)).collect::<Vec<_>>(),
                move |reader, folios| {
                    let edition = reader.loan.as_mut().and_then(|loan| loan.edition.as_mut());
                    if let Some(edition) = edition.filter(|edition| edition.serial == serial) {
                        edition.folios.extend(folios);
                    }
                    reader.tools.numbering = Numbering::Due;
                },
            );
        }
    }

    pub(super) fn folio(&self, caret: Caret) -> Option<PageNumber> {
        self.edition()?.1.folios.get(&caret).copied()
    }

    pub fn controls(&mut self, ui: &mut Ui, kit: &Kit, machine: &AppFSM, between: Between) {
        let state = machine.state();
        let panel = machine.panel().state();
        if state == AppState::Reader {
            let text = ui.interact(ui.max_rect(), Id::unique("text"), Sense::hover());
            text.widget_info(|| WidgetInfo::labeled(Role::Label, true, self.showing().text));
        }
        let is_free = matches!(state, AppState::Opening | AppState::Reader) && panel == PanelState::Hidden;
        let dimness = self.dimness(between);
        let opacity = self.buttons.opacity.at(between) * dimness.powi(4);
        ui::layer(ui, opacity, is_free && self.buttons.opacity.is_aimed_up(), |ui| self.bar(ui, kit));
        if self.flight.rests_at(1.0) {
            ui::layer(ui, 1.0, is_free, |ui| {
                self.ribbon_button(ui, kit);
                self.edge_tabs(ui, kit);
                self.page_controls(ui);
                if is_free && machine.selection().state() == SelectionState::Selected {
                    self.selection_bar(ui, kit);
                }
            });
        }
        if let Some(card) = self.tools.veil.card {
            self.panel(ui, kit, card, self.tools.veil.fade.at(between), panel == card);
        }
    }

    fn panel(&mut self, ui: &mut Ui, kit: &Kit, card: PanelState, opacity: f32, live: bool) {
        type Fill = fn(&mut Reader, &mut Ui, &Kit);
        let at_side = |title| Some((title, Align::Min, vec2(420.0, f32::MAX)));
        let central = |title, x, y| Some((title, Align::Center, vec2(x, y)));
        let (sheet, fill): (_, Fill) = match card {
            PanelState::Hidden => return,
            PanelState::Contents => (at_side("contents"), Self::contents),
            PanelState::Search => (at_side("search"), Self::search_panel),
            PanelState::Marks => (at_side("marks"), Self::marks_panel),
            PanelState::GoTo => {
                (central("go-to", 400.0, if self.has_printed_pages() { 250.0 } else { 166.0 }), Self::go_to)
            }
            PanelState::Annotating => (central("note", 520.0, 380.0), Self::note_editor),
            PanelState::Link => (central("outside-link", 560.0, 260.0), Self::link_question),
            PanelState::Defined => (central("look-up", 540.0, 460.0), Self::definitions),
            PanelState::Note => (None, Self::book_note),
            PanelState::Menu => (None, Self::menu),
            PanelState::Peeking => (None, Self::peek),
            PanelState::Zoomed => (None, Self::zoomed),
        };
        match sheet {
            Some((title, side, size)) => {
                kit.sheet(ui, Sheet { title: say!(title), side, size, close: DISMISS }, opacity, live, |ui| {
                    fill(self, ui, kit)
                });
            }
            None => ui::layer(ui, opacity, live, |ui| fill(self, ui, kit)),
        }
    }

    /// What scripts may know of the tools.
    pub fn describe_tools(&self) -> Value {
        let loan = self.loan.as_ref();
        let tools = &self.tools;
        json!({
            "progress": loan.map(|loan| loan.progress),
            "ribbon": loan.is_some_and(|loan| loan.trail.kept.ribbon.is_some()),
            "selection": tools.selection.text,
            "marks": tools.marks.list.len(),
            "hits": tools.search.hits.len(),
        })
    }
}
