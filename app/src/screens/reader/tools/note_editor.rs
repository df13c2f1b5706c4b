//! The card on which the reader writes a note.

use egui::{Ui, vec2};
use octavo_reader_fsm::{AppEvent, PanelEvent, PanelState, SelectionEvent};

use super::{Action, Outbox, Panel, Reading, Tool, marks};
use crate::session::KeyedMark;
use crate::ui::{self, Emphasis, Field, Kit, Type, Typing};

#[derive(Default)]
pub struct NoteEditor {
    /// With its note as it has been typed so far.
    draft: Option<KeyedMark>,
}

impl NoteEditor {
    pub fn save(&self, out: &mut Outbox) {
        let Some(mut keyed) = self.draft.clone() else { return };
        keyed.mark.note = keyed.mark.note.trim().to_owned();
        out.act(Action::Marks(marks::Message::Put(Box::new(keyed))));
        out.raise(AppEvent::Selection(SelectionEvent::Clear));
    }
}

impl Tool for NoteEditor {
    fn perform(&mut self, action: &Action, _: &Reading, out: &mut Outbox) {
        if let Action::Annotate(mark) = action {
            self.draft = Some((**mark).clone());
            out.open(PanelEvent::Annotate);
        }
    }

    fn panel(&mut self, panel: Panel, ui: &mut Ui, kit: &Kit, _: &Reading, out: &mut Outbox) {
        let Some(draft) = self.draft.as_mut().filter(|_| panel.state == PanelState::Annotating) else { return };
        panel.sheet(ui, kit, Panel::central("note", vec2(520.0, 380.0)), out, |ui, out| {
            let [quotation] = ui::cells(ui);
            let bar = quotation.shrink2(vec2(0.0, 2.0)).with_max_x(quotation.left() + 3.0);
            ui.painter().rect_filled(bar, 1, ui::rgb(marks::colour_of(&draft.mark)));
            let words = quotation.with_min_x(quotation.left() + 14.0);
            kit.line(ui, words, &marks::words_of(&draft.mark), Type::new(16.0, ui::FADED).lines(2));
            let mut typing = Typing::Nothing;
            let pressed = ui::above_buttons(ui, kit, &[((), "save", Emphasis::Primary)], |ui| {
                typing = kit.field(ui, ui.max_rect(), Field::Note, &mut draft.mark.note);
                ui.advance_cursor_after_rect(ui.max_rect());
            });
            if pressed.is_some() || typing == Typing::Entered {
                out.dismiss();
            }
        });
    }
}
