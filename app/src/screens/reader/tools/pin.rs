//! The pinned pages, and a peek at them from anywhere in the book.

use egui::{Color32, Rect, Ui, vec2};
use octavo_geometry::Side;
use octavo_reader_fsm::PanelState;
use octavo_typeset::PageNumber;

use super::{Action, Outbox, Panel, Reading, SessionAction, Tool, hold};
use crate::command::Command;
use crate::document::Caret;
use crate::jobs::Task;
use crate::screens::reader::view::{Across, Half, PageRenderer};
use crate::session::{Goal, Trip};
use crate::strings::say;
use crate::ui::{self, Canvas, Emphasis, Kit};

#[derive(Default)]
pub struct Pin {
    rendering: Task<Vec<(Side, Canvas)>>,
    pages: Vec<(Side, Canvas)>,
}

#[derive(Clone, Copy)]
enum Button {
    Go,
    Hold,
    Unpin,
}

impl Pin {
    pub fn begin_peek(&mut self, reading: &Reading) {
        self.pages.clear();
        let Some((pin, renderer)) = reading.session.state().pin.as_ref().zip(reading.shown.renderer.cloned()) else {
            return;
        };
        let pin = Caret::from(pin);
        let across = reading.shown.across;
        self.rendering = reading.services.jobs.spawn(move || spread_at(pin, &renderer, across));
    }

    fn peek(&self, ui: &mut Ui, kit: &Kit, reading: &Reading, out: &mut Outbox) {
        if kit.pop_up(ui, Rect::ZERO) {
            out.dismiss();
        }
        ui.painter().rect_filled(ui.max_rect(), 0, Color32::from_black_alpha(120));
        for (side, canvas) in &self.pages {
            canvas.paint(ui, reading.shown.page_rect(*side));
        }
        let mut buttons = vec![(Button::Go, "go-there", Emphasis::Primary), (Button::Unpin, "unpin", Emphasis::Plain)];
        buttons.extend(hold::has_room(&reading.shown).then_some((Button::Hold, "hold-beside", Emphasis::Plain)));
        let foot = Rect::from_center_size(
            ui.max_rect().center_bottom() - vec2(0.0, 24.0),
            vec2(130.0 * buttons.len() as f32 + 40.0, ui::TARGET),
        );
        let Some(button) = ui::buttons(ui, kit, foot, &buttons) else { return };
        out.act(match (button, reading.session.state().pin.clone()) {
            (Button::Go, Some(pin)) => Action::go(Goal::Place(pin), Trip::Excursion),
            (Button::Hold, Some(pin)) => Action::Hold(hold::Message::Beside(pin)),
            _ => Action::Session(SessionAction::SetPin(None)),
        });
        out.push(Command::Hint(None));
        out.dismiss();
    }
}

impl Tool for Pin {
    /// Pins the open pages, or unpins them if they are the ones.
    fn perform(&mut self, action: &Action, reading: &Reading, out: &mut Outbox) {
        if let Action::TogglePin = action {
            let unpins = reading.session.state().pin.as_ref().is_some_and(|pin| reading.shown.holds(pin.into()));
            out.act(Action::Session(SessionAction::SetPin((!unpins).then(|| reading.session.place().clone()))));
            out.push(Command::Hint(Some(say!(if unpins { "unpinned" } else { "pinned" }))));
        }
    }

    fn update(&mut self, _: &Reading, out: &mut Outbox) {
        if let Some(pages) = out.poll(&mut self.rendering) {
            self.pages = pages;
        }
    }

    fn panel(&mut self, panel: Panel, ui: &mut Ui, kit: &Kit, reading: &Reading, out: &mut Outbox) {
        if panel.state == PanelState::Peeking {
            panel.bare(ui, |ui| self.peek(ui, kit, reading, out));
        }
    }
}

fn spread_at(place: Caret, renderer: &PageRenderer, across: Across) -> Vec<(Side, Canvas)> {
    let Some(PageNumber(page)) = renderer.source.number_at(place) else { return Vec::new() };
    let pages = match across {
        Across::One => vec![(Half::Later, page)],
        Across::Two if renderer.half_of(PageNumber(page)) == Half::Later => {
            vec![(Half::Earlier, page - 1), (Half::Later, page)]
        }
        Across::Two => vec![(Half::Earlier, page), (Half::Later, page + 1)],
    };
    let render =
        |(half, page): (Half, u32)| Some((half.side(renderer.bound), Canvas::new(&renderer.render(PageNumber(page))?)));
    pages.into_iter().filter_map(render).collect()
}
