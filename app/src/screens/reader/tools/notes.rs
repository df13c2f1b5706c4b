//! The book's own notes, shown beside their calls.

use egui::{Rect, Role, Sense, Ui, UiBuilder, WidgetInfo, pos2, vec2};
use octavo_geometry::Side;
use octavo_publication::Locator;
use octavo_reader_fsm::{PanelEvent, PanelState};
use octavo_typeset::LinkTarget;

use super::{Action, Outbox, Panel, Reading, Tool};
use crate::jobs::Task;
use crate::screens::reader::view::{Across, Shown};
use crate::strings::say;
use crate::ui::{self, Canvas, Emphasis, Icon, Kit};

/// Round a note's text, and under it for its buttons.
const PAD: f32 = 14.0;
const FOOT: f32 = 52.0;

#[derive(Default)]
pub struct BookNotes {
    /// Where there turns out to be no note to set, gives the place alone.
    setting: Task<Result<Note, Locator>>,
    note: Option<Note>,
}

struct Note {
    place: Locator,
    /// The link that was pressed.
    call: Rect,
    canvas: Canvas,
    text: String,
}

impl Tool for BookNotes {
    fn perform(&mut self, action: &Action, reading: &Reading, _: &mut Outbox) {
        let &Action::FollowLink(LinkTarget::Note(ref place), call) = action else { return };
        let Some(renderer) = reading.shown.renderer.cloned() else { return };
        let width = (room_for(call, &reading.shown).width() - 2.0 * PAD - 10.0) * reading.services.viewport().scale;
        let place = place.clone();
        self.setting =
            reading.services.jobs.spawn(move || match renderer.source.note(&place, width as u32, renderer.palette) {
                Some(note) => Ok(Note { place, call, canvas: Canvas::new(&note.picture), text: note.text }),
                None => Err(place),
            });
    }

    fn update(&mut self, _: &Reading, out: &mut Outbox) {
        match out.poll(&mut self.setting) {
            Some(Ok(note)) => {
                self.note = Some(note);
                out.open(PanelEvent::Note);
            }
            Some(Err(place)) => out.act(Action::GoToLinkTarget(place)),
            None => {}
        }
    }

    fn panel(&mut self, panel: Panel, ui: &mut Ui, kit: &Kit, reading: &Reading, out: &mut Outbox) {
        if let Some(note) = self.note.as_ref().filter(|_| panel.state == PanelState::Note) {
            panel.bare(ui, |ui| note.show(ui, kit, reading, out));
        }
    }
}

impl Note {
    fn show(&self, ui: &mut Ui, kit: &Kit, reading: &Reading, out: &mut Outbox) {
        let room = room_for(self.call, &reading.shown);
        let size = self.canvas.pixels / ui.pixels_per_point();
        let height = (size.y + 2.0 * PAD + FOOT).min(room.height()).max(FOOT + 3.0 * PAD);
        let top = (self.call.center().y - height / 2.0).min(room.bottom() - height).max(room.top());
        let card = Rect::from_min_size(pos2(room.left(), top), vec2(room.width().max(3.0 * PAD), height));
        let is_left = kit.pop_up(ui, card);
        ui::plate(ui, card);
        let (paper, foot) = card.split_top_bottom_at_y(card.bottom() - FOOT);
        ui.painter().rect_filled(paper.shrink(4.0), 4, ui::rgb(reading.session.settings().palette().paper));
        ui::scrolled(&mut ui.new_child(UiBuilder::new().id_salt(&self.place).max_rect(paper.shrink(PAD))), |ui| {
            let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
            response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &self.text));
            self.canvas.paint(ui, rect);
        });
        if kit.bare_button(ui, foot.right_center() - vec2(28.0, 2.0), Icon::Close, &say!("close"), ui::BRASS) || is_left
        {
            out.dismiss();
        }
        let button = Rect::from_min_size(foot.min + vec2(8.0, 4.0), vec2(130.0, ui::TARGET));
        if ui::button(ui, kit, button, &say!("go-to-note"), Emphasis::Plain) {
            out.dismiss();
            out.act(Action::GoToLinkTarget(self.place.clone()));
        }
    }
}

/// The facing page. With one page across, the larger part of it above or below the sentence.
fn room_for(call: Rect, shown: &Shown) -> Rect {
    let is_left = call.center().x < shown.left_page.right();
    if shown.across == Across::Two {
        return shown.page_rect(if is_left { Side::Right } else { Side::Left }).shrink(22.0);
    }
    let page = shown.page_rect(if is_left { Side::Left } else { Side::Right }).shrink(8.0);
    let sentence = 3.5 * call.height();
    if call.center().y > page.center().y {
        page.with_max_y(call.top() - sentence)
    } else {
        page.with_min_y(call.bottom() + sentence)
    }
}
