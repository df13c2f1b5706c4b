//! Highlights and bookmarks: how they are made and deleted, and their overlays.

mod list;

use std::ops::Range;

use egui::Ui;
use list::List;
use octavo_library_store::{Mark, MarkKind};
use octavo_reader_fsm::PanelState;

use super::{Action, Outbox, Panel, Reading, SessionAction, Tool};
use crate::command::{Command, OfferKind};
use crate::document::Caret;
use crate::screens::reader::view::{BOOKMARK, Overlay, OverlayKind};
use crate::session::{KeyedMark, MarkEdit, MarkKey, Session};
use crate::strings::say;
use crate::ui::Kit;

#[derive(Default)]
pub struct MarksTool {
    list: List,
}

#[derive(Clone)]
pub enum Message {
    /// Adds a mark, or changes one.
    Put(Box<KeyedMark>),
    Delete(MarkKey),
    ToggleBookmark,
}

#[derive(Clone, Copy)]
pub enum HighlightColour {
    Yellow,
    Green,
    Blue,
    Pink,
}

impl HighlightColour {
    pub const ALL: [Self; 4] = [Self::Yellow, Self::Green, Self::Blue, Self::Pink];

    pub fn rgb(self) -> [u8; 3] {
        match self {
            Self::Yellow => [255, 214, 74],
            Self::Green => [150, 214, 128],
            Self::Blue => [124, 196, 236],
            Self::Pink => [250, 150, 176],
        }
    }

    /// Other programs' highlights come in shades of their own.
    pub fn nearest(shade: [u8; 3]) -> Self {
        let distance = |colour: &Self| -> u32 {
            colour.rgb().into_iter().zip(shade).map(|(own, other)| u32::from(own.abs_diff(other)).pow(2)).sum()
        };
        Self::ALL.into_iter().min_by_key(distance).unwrap_or(Self::Yellow)
    }

    /// Of its string.
    pub fn key(self) -> &'static str {
        match self {
            Self::Yellow => "yellow",
            Self::Green => "green",
            Self::Blue => "blue",
            Self::Pink => "pink",
        }
    }
}

/// Letters within a drawing have no offsets in their document, so the whole drawing stands for them.
pub fn stored_span(span: Range<Caret>) -> Range<Caret> {
    let stored = octavo_typeset::span_in_source(span.start.offset..span.end.offset);
    span.start.at(stored.start)..span.end.at(stored.end)
}

pub fn new_highlight(span: Range<Caret>, text: String) -> KeyedMark {
    let span = stored_span(span);
    let kind = MarkKind::Highlight { end: span.end.locator(), text, color: HighlightColour::Yellow.rgb() };
    KeyedMark::new(Mark { start: span.start.locator(), kind, note: String::new() })
}

pub fn colour_of(mark: &Mark) -> [u8; 3] {
    if let MarkKind::Highlight { color, .. } = mark.kind { color } else { BOOKMARK }
}

/// On one line.
pub fn words_of(mark: &Mark) -> String {
    let opening = &mark.start.quote.after;
    match &mark.kind {
        MarkKind::Highlight { text, .. } => text.replace('\n', " "),
        MarkKind::Bookmark => {
            format!("{}…", opening.rsplit_once(' ').map_or(&opening[..], |(whole_words, _)| whole_words))
        }
    }
}

impl Tool for MarksTool {
    fn perform(&mut self, action: &Action, reading: &Reading, out: &mut Outbox) {
        let Action::Marks(message) = action else { return };
        match message {
            Message::Put(mark) => put((**mark).clone(), reading, out),
            Message::Delete(key) => {
                if let Some(mark) = reading.session.marks().get(*key) {
                    delete(std::slice::from_ref(mark), out);
                    offer_undo(vec![mark.clone()], reading, out);
                }
            }
            Message::ToggleBookmark => toggle_bookmark(reading, out),
        }
    }

    fn update(&mut self, reading: &Reading, out: &mut Outbox) {
        if reading.panel == Some(PanelState::Marks) {
            self.list.update(reading, out);
        }
    }

    fn add_overlays(&self, session: &Session, overlays: &mut Vec<Overlay>) {
        overlays.extend(session.marks().placed().map(|keyed| match keyed.span() {
            Some(span) => {
                let has_note = !keyed.mark.note.is_empty();
                Overlay { span, kind: OverlayKind::Highlight { colour: colour_of(&keyed.mark), has_note } }
            }
            None => Overlay { span: keyed.start()..keyed.start(), kind: OverlayKind::Bookmark },
        }));
    }

    fn panel(&mut self, panel: Panel, ui: &mut Ui, kit: &Kit, reading: &Reading, out: &mut Outbox) {
        if panel.state == PanelState::Marks {
            panel.sheet(ui, kit, Panel::at_side("marks", 400.0), out, |ui, out| self.list.show(ui, kit, reading, out));
        }
    }
}

fn put(mark: KeyedMark, reading: &Reading, out: &mut Outbox) {
    if let Some(source) = reading.shown.source() {
        out.act(Action::Session(SessionAction::EditMarks(MarkEdit::Put(Box::new(mark), source.clone()))));
    }
}

fn delete(marks: &[KeyedMark], out: &mut Outbox) {
    let keys = marks.iter().map(|mark| mark.key).collect();
    out.act(Action::Session(SessionAction::EditMarks(MarkEdit::Delete(keys))));
}

fn offer_undo(deleted: Vec<KeyedMark>, reading: &Reading, out: &mut Outbox) {
    out.offer(say!("mark-deleted"), OfferKind::Undo, Command::RestoreMarks(reading.session.id, deleted));
}

fn toggle_bookmark(reading: &Reading, out: &mut Outbox) {
    let here: Vec<_> = reading.bookmarks_here().cloned().collect();
    if here.is_empty() {
        let mark = Mark { start: reading.session.place().clone(), kind: MarkKind::Bookmark, note: String::new() };
        return put(KeyedMark::new(mark), reading, out);
    }
    delete(&here, out);
    if here.iter().any(|keyed| !keyed.mark.note.is_empty()) {
        offer_undo(here, reading, out);
    }
}
