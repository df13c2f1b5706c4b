//! Keys and typed text, to whatever is in front.

use egui::{Event, Key, Modifiers};
use octavo_geometry::Side;
use octavo_reader_fsm::*;

use crate::app::App;
use crate::input::{Request, Stroke, Wanted};
use crate::reader::{Goal, Trip, Unit};
use crate::routing::Front;
use crate::settings::{Settings, TextSize};
use crate::shelf::{FILTER, Step};

/// A key, with what is held down.
#[derive(Clone, Copy)]
struct Chord {
    key: Key,
    held: Modifiers,
    is_first: bool,
}

impl App {
    pub fn key(&mut self, key: Key, held: Modifiers, stroke: Stroke) {
        if stroke == Stroke::Released {
            return (key == Key::P)
                .then_some(AppEvent::Panel(PanelEvent::Unpeek))
                .into_iter()
                .for_each(|event| self.raise(event));
        }
        let chord = Chord { key, held, is_first: stroke == Stroke::First };
        // Up and down scroll a note. The keys that would read on put it away first.
        let reads_on = held.command
            || matches!(key, Key::ArrowLeft | Key::ArrowRight)
            || key == Key::Space && !self.controls.has_focus();
        if reads_on && self.machine.panel().state() == PanelState::Note {
            self.raise(AppEvent::Panel(PanelEvent::Dismiss));
            self.keep_up();
        }
        let is_taken =
            self.key_anywhere(chord) || self.machine.state() == AppState::Reader && self.key_for_tools(chord);
        match self.front() {
            _ if is_taken => {}
            Front::Shelf if self.controls.is_in_field(FILTER) && !leaves_filter(chord) => self.key_to_controls(chord),
            Front::Panel => self.key_to_controls(chord),
            Front::Book
                if key == Key::Tab && !self.screens.reader.buttons.opacity.is_aimed_up() && !self.has_selection() =>
            {
                self.raise(AppEvent::BookUIButtons(BookUIButtonsEvent::Tap));
                self.keep_up();
                self.key_to_controls(chord);
            }
            _ if key == Key::Tab => self.key_to_controls(chord),
            _ if matches!(key, Key::Enter | Key::Space) && self.controls.has_focus() && !self.controls.is_typing() => {
                self.key_to_controls(chord)
            }
            Front::Shelf => self.shelf_key(chord),
            Front::Book if self.has_selection() && self.selection_key(chord) => {}
            Front::Book => self.book_key(chord),
            Front::Nothing => {}
        }
        // If the key took away what the pointer held, the drag is over.
        self.keep_up();
        let holds = self.machine.reader().state() == ReaderState::Dragging
            || self.machine.selection().state() == SelectionState::Selecting
            || matches!(self.machine.shelf().state(), ShelfState::Dragging | ShelfState::Carrying);
        if !holds {
            self.gesture(GestureEvent::Cancel);
        }
    }

    pub fn text(&mut self, text: String, event: fn(String) -> Event) {
        match self.front() {
            _ if self.controls.is_typing() => self.controls.send(event(text)),
            Front::Shelf | Front::Book if text == "?" => self.raise(AppEvent::Info),
            Front::Shelf => self.screens.shelf.type_into_filter(Some(&text)),
            Front::Book | Front::Panel | Front::Nothing => {}
        }
    }

    /// The bookcase, or else the text.
    pub fn enlarge(&mut self, steps: i8) {
        let settings = self.screens.reader.settings();
        self.screens.change(match self.front() {
            Front::Shelf => self.screens.shelf.zoomed(steps),
            _ => Settings { text_size: settings.text_size.changed_by(steps), ..settings },
        });
    }

    fn has_selection(&self) -> bool {
        self.machine.selection().state() == SelectionState::Selected
    }

    /// Tells whether it took the key, as do the others that give a `bool`.
    fn key_anywhere(&mut self, Chord { key, held, is_first }: Chord) -> bool {
        let settings = self.screens.reader.settings();
        let is_typing = self.controls.is_typing();
        match (held.command, key) {
            (_, Key::Plus | Key::Equals | Key::Minus) if self.machine.panel().state() == PanelState::Zoomed => {
                return false;
            }
            (true, Key::Plus | Key::Equals) => self.enlarge(1),
            (true, Key::Minus) => self.enlarge(-1),
            (true, Key::Num0) if self.front() == Front::Shelf => self.screens.change(Settings { zoom: 0, ..settings }),
            (true, Key::Num0) => self.screens.change(Settings { text_size: TextSize::default(), ..settings }),
            (true, Key::Q) => self.services.request(Request::Quit),
            (true, Key::Comma) => self.raise(AppEvent::Settings),
            (true, Key::V) if is_typing || self.front() == Front::Shelf => self.services.request(Request::Paste),
            (true, Key::C) if is_typing => self.controls.send(Event::Copy),
            (true, Key::X) if is_typing => self.controls.send(Event::Cut),
            (true, Key::Z) if !is_typing => self.screens.notices.undo(&self.services),
            (_, Key::F1) => self.raise(AppEvent::Info),
            (false, Key::Questionmark) if !is_typing && self.front() != Front::Shelf => self.raise(AppEvent::Info),
            (_, Key::F11) if is_first => self.services.request(Request::FullScreen(!self.screens.full_screen)),
            (_, Key::F12) if is_first => self.raise(AppEvent::Meter(MeterEvent::Toggle)),
            // The key takes the pointer off the control, and that is all.
            (_, Key::Escape) if self.router.gestures.state() == GestureState::Operating => {}
            (_, Key::Escape) if is_first => {
                if self.machine.notice().state() == NoticeState::Quiet {
                    self.controls.drop_focus();
                }
                if self.front() == Front::Shelf {
                    self.screens.shelf.choose(None);
                }
                self.raise(AppEvent::Escape);
            }
            (_, Key::Escape) => {}
            _ => return false,
        }
        true
    }

    /// These work over a panel too.
    fn key_for_tools(&mut self, Chord { key, held, is_first }: Chord) -> bool {
        let panel = match (held.command, key) {
            (_, Key::F3) => {
                self.screens.reader.next_hit(if held.shift { Way::Back } else { Way::Forward });
                return true;
            }
            (true, Key::T) => PanelEvent::Contents,
            (true, Key::F) => PanelEvent::Search,
            (true, Key::B) => PanelEvent::Marks,
            (true, Key::G | Key::L) => PanelEvent::GoTo,
            _ => return false,
        };
        if is_first {
            self.raise(AppEvent::Reader(ReaderEvent::Interrupt));
            self.raise(AppEvent::Panel(panel));
        }
        true
    }

    fn key_to_controls(&mut self, Chord { key, held, .. }: Chord) {
        self.controls.send(Event::ModifiersChanged(held));
        for pressed in [true, false] {
            self.controls.send(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: held });
        }
    }

    fn shelf_key(&mut self, Chord { key, held, is_first }: Chord) {
        let shelf = &mut self.screens.shelf;
        let services = &self.services;
        let chosen = shelf.chosen();
        let desk = |event| services.raise(AppEvent::Desk(event));
        let step = match (held.command, key) {
            (true, Key::O) if is_first => return services.request(Request::PickFiles(Wanted::Books)),
            (true, Key::F) => return shelf.focus_filter(),
            (true, Key::Enter) => return desk(DeskEvent::Search),
            (true, Key::A) => return shelf.select_all(),
            (true, Key::Space) => return chosen.into_iter().for_each(|volume| shelf.toggle(volume)),
            (true, Key::L) | (_, Key::F4) if is_first => {
                let settings = shelf.toggled_layout();
                return self.screens.change(settings);
            }
            (true, Key::I) | (_, Key::F2) => {
                return shelf.obvious().into_iter().for_each(|volume| desk(DeskEvent::Inspect(volume)));
            }
            (_, Key::Delete) if is_first => {
                return shelf.remove(&shelf.selected_or(chosen.filter(|_| !shelf.is_selecting())));
            }
            (_, Key::Backspace) => return shelf.type_into_filter(None),
            (_, Key::Enter) => {
                return shelf
                    .obvious()
                    .map_or_else(|| shelf.search_texts_for_filter(), |volume| services.raise(AppEvent::Open(volume)));
            }
            (_, Key::Space) => return chosen.into_iter().for_each(|volume| services.raise(AppEvent::Open(volume))),
            _ if held.alt => return,
            (_, Key::ArrowLeft) => Step::Along(-1),
            (_, Key::ArrowRight) => Step::Along(1),
            (_, Key::ArrowUp) => Step::Rows(-1),
            (_, Key::ArrowDown) => Step::Rows(1),
            (_, Key::PageUp) => Step::Windows(-1),
            (_, Key::PageDown) => Step::Windows(1),
            (_, Key::Home) => Step::First,
            (_, Key::End) => Step::Last,
            _ => return,
        };
        self.controls.drop_focus();
        shelf.move_focus(step);
        for volume in chosen.into_iter().chain(shelf.chosen()).filter(|_| held.shift) {
            shelf.select_through(volume);
        }
    }

    fn selection_key(&mut self, Chord { key, held, .. }: Chord) -> bool {
        let reader = &mut self.screens.reader;
        match (held.command, key) {
            _ if held.alt => return false,
            (true, Key::C) => reader.copy(),
            (true, _) => return false,
            (_, Key::ArrowLeft) => reader.step_selection(Unit::Word, reader.way_at(Side::Left), held.shift),
            (_, Key::ArrowRight) => reader.step_selection(Unit::Word, reader.way_at(Side::Right), held.shift),
            (_, Key::ArrowUp) => reader.step_selection(Unit::Sentence, Way::Back, held.shift),
            (_, Key::ArrowDown) => reader.step_selection(Unit::Sentence, Way::Forward, held.shift),
            (_, Key::H | Key::Num1) => reader.highlight(0),
            (_, Key::Num2) => reader.highlight(1),
            (_, Key::Num3) => reader.highlight(2),
            (_, Key::Num4) => reader.highlight(3),
            (_, Key::Enter) => reader.annotate(),
            (_, Key::D) => reader.look_up(),
            (_, Key::Delete) => reader.delete_selected_mark(),
            _ => return false,
        }
        true
    }

    fn book_key(&mut self, Chord { key, held, is_first }: Chord) {
        let reader = &mut self.screens.reader;
        let services = &self.services;
        let way = match (held.command, key) {
            // A held key turns no faster than the leaves do, so that they stop when it is let go.
            _ if !is_first && (reader.is_behind() || held.command || held.alt) => return,
            (_, Key::ArrowLeft | Key::ArrowRight) if held.alt => return reader.retrace(key == Key::ArrowLeft),
            (true, Key::D) => return reader.toggle_bookmark(),
            (true, Key::P) => return reader.toggle_pin(),
            _ if held.command || held.alt => return,
            (_, Key::P) if is_first => return services.raise(AppEvent::Panel(PanelEvent::Peek)),
            (_, Key::R | Key::Backspace) => return reader.return_to_ribbon(),
            (_, Key::S | Key::F7) => return reader.step_selection(Unit::Word, Way::Forward, false),
            (_, Key::Z) => return reader.zoom_page(None),
            (_, Key::Home) => return reader.travel(Goal::Share(0.0), Trip::Excursion),
            (_, Key::End) => return reader.travel(Goal::Share(1.0), Trip::Excursion),
            (_, Key::ArrowLeft) => reader.way_at(Side::Left),
            (_, Key::ArrowRight) => reader.way_at(Side::Right),
            (_, Key::Space) if held.shift => Way::Back,
            (_, Key::Space | Key::PageDown | Key::ArrowDown) => Way::Forward,
            (_, Key::PageUp | Key::ArrowUp) => Way::Back,
            _ => return,
        };
        self.controls.drop_focus();
        services.raise(AppEvent::Reader(ReaderEvent::Turn(way)));
    }
}

/// The keys that go on to the books while the filter is being typed.
fn leaves_filter(Chord { key, held, .. }: Chord) -> bool {
    matches!(key, Key::Enter | Key::ArrowDown | Key::ArrowUp | Key::PageDown | Key::PageUp | Key::F2 | Key::F4)
        || held.command && matches!(key, Key::L | Key::O | Key::I)
}
