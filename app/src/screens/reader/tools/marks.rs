//! Highlights and bookmarks: how they are made and deleted, their overlays, and the panel that lists them.

use std::ops::Range;

use egui::{Rect, Ui, vec2};
use octavo_library_store::{ExportFormat, Mark, MarkKind};
use octavo_reader_fsm::PanelState;

use super::{Action, Outbox, Panel, Reading, SessionAction, Tool};
use crate::command::{Command, OfferKind};
use crate::document::Caret;
use crate::input::{Request, Wanted};
use crate::screens::reader::view::{BOOKMARK, Overlay, OverlayKind};
use crate::session::{Goal, KeyedMark, MarkEdit, MarkKey, Session, Trip};
use crate::strings::say;
use crate::ui::{self, Emphasis, Icon, Kit, Type};

/// Under the words of a row, for the first line of its note.
const NOTE_HEIGHT: f32 = 22.0;

#[derive(Default)]
pub struct MarksTool;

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

#[derive(Clone, Copy)]
enum Button {
    Export(ExportFormat),
    Import,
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

pub fn new_highlight(span: Range<Caret>, text: String) -> KeyedMark {
    let stored = octavo_typeset::span_in_source(span.start.offset..span.end.offset);
    let span = span.start.at(stored.start)..span.end.at(stored.end);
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
            panel.sheet(ui, kit, Panel::at_side("marks", 400.0), out, |ui, out| list(ui, kit, reading, out));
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

fn list(ui: &mut Ui, kit: &Kit, reading: &Reading, out: &mut Outbox) {
    let marks = reading.session.marks().all();
    let buttons = [
        (Button::Export(ExportFormat::Markdown), "export-markdown", Emphasis::Plain),
        (Button::Export(ExportFormat::WebAnnotation), "export-json", Emphasis::Plain),
        (Button::Import, "import-marks", Emphasis::Plain),
    ];
    let pressed = ui::above_buttons(ui, kit, &buttons, |ui| {
        if marks.is_empty() {
            kit.nothing_here(ui, Icon::Marks, &say!("no-marks"));
        }
        ui::rows(ui, ui::PASSAGE + NOTE_HEIGHT, marks.len(), None, |ui, index| {
            row(ui, kit, &marks[index], reading, out)
        });
    });
    match pressed {
        Some(Button::Export(format)) => out.act(Action::ExportMarks(format)),
        Some(Button::Import) => out.request(Request::PickFiles(Wanted::Notes)),
        None => {}
    }
}

fn row(ui: &mut Ui, kit: &Kit, keyed: &KeyedMark, reading: &Reading, out: &mut Outbox) {
    let mark = &keyed.mark;
    let page = reading.shown.page_of(keyed.start()).filter(|_| !keyed.adrift);
    let chapter = page.and_then(|page| reading.chapter_name(page)).unwrap_or_default();
    let heading = if keyed.adrift { &say!("adrift") } else { chapter };
    let number = page.map(|page| reading.shown.name_of(page)).unwrap_or_default();
    ui.set_max_width((ui.available_rect_before_wrap().width() - 44.0).max(0.0));
    let (row, pressed) = kit.passage(ui, heading, &number, [&words_of(mark), "", ""], false);
    let note = ui.allocate_space(vec2(row.width(), NOTE_HEIGHT)).1.translate(vec2(10.0, -7.0));
    kit.line(ui, note, &mark.note.replace('\n', " "), Type::new(15.0, ui::BRASS));
    let colour = ui::rgb(colour_of(mark));
    ui.painter().rect_filled(Rect::from_min_size(row.min + vec2(-10.0, 8.0), vec2(3.0, 76.0)), 1, colour);
    let rule = ui.painter().round_to_pixel_center(row.bottom() + NOTE_HEIGHT - 1.0);
    ui.painter().hline(row.left()..=row.right() + 54.0, rule, (1.0, ui::RULE.gamma_multiply(0.45)));
    let button = |y: f32, icon, key, tint| kit.bare_button(ui, row.right_top() + vec2(34.0, y), icon, &say!(key), tint);
    if button(68.0, Icon::Trash, "delete", ui::DANGER) {
        out.act(Action::Marks(Message::Delete(keyed.key)));
    }
    if button(22.0, Icon::Edit, "edit-note", ui::BRASS) {
        out.act(Action::Annotate(Box::new(keyed.clone())));
    }
    if pressed {
        out.dismiss();
        out.act(Action::go(Goal::Place(mark.start.clone()), Trip::Excursion));
    }
}
