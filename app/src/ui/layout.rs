//! Rows, cells and lists.

use egui::scroll_area::ScrollSource;
use egui::style::ScrollAnimation;
use egui::{Key, Rect, ScrollArea, Ui, vec2};

use super::style::TARGET;

const GAP: f32 = 6.0;

/// Takes a row, and cuts it into equal parts.
pub fn cells<const N: usize>(ui: &mut Ui) -> [Rect; N] {
    let row = ui.allocate_space(vec2(ui.available_width(), TARGET)).1;
    std::array::from_fn(|index| cell(row, index, N))
}

pub fn cell(row: Rect, index: usize, count: usize) -> Rect {
    let step = (row.width() + GAP) / count as f32;
    Rect::from_min_size(row.min + vec2(step * index as f32, 0.0), vec2((step - GAP).max(0.0), row.height()))
}

/// Takes the last row of a sheet for its buttons, and leaves the rest to `contents`.
pub fn above_buttons(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) -> Rect {
    let room = ui.available_rect_before_wrap();
    let (body, buttons) = room.split_top_bottom_at_y((room.bottom() - TARGET - 2.0 * GAP).max(room.top()));
    contents(&mut ui.new_child(egui::UiBuilder::new().max_rect(body)));
    Rect::from_min_size(buttons.min + vec2(0.0, 1.5 * GAP), vec2(buttons.width(), TARGET))
}

pub(super) fn scroller() -> ScrollArea {
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).scroll_source(ScrollSource::ALL)
}

pub fn scrolled(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    scroller().show(ui, |ui| {
        contents(ui);
        obey_keys(ui, 48.0);
    });
}

/// Lays out only the rows in view. `show` is a row to be brought to the middle.
pub fn rows(ui: &mut Ui, height: f32, count: usize, show: Option<usize>, mut row: impl FnMut(&mut Ui, usize)) {
    let offset = show.map(|row| ((row as f32 + 0.5) * height - ui.available_height() / 2.0).max(0.0));
    let area = offset.into_iter().fold(scroller(), ScrollArea::vertical_scroll_offset);
    ui.spacing_mut().item_spacing.y = 0.0;
    area.show_rows(ui, height, count, |ui, rows| {
        for index in rows {
            ui.push_id(index, |ui| row(ui, index));
        }
        obey_keys(ui, 0.0);
    });
}

/// The arrows scroll only while they have no focus to move.
fn obey_keys(ui: &Ui, line: f32) {
    let page = 0.85 * ui.clip_rect().height();
    let line = line * f32::from(ui.memory(|memory| memory.focused().is_none()));
    for (key, by) in [(Key::PageUp, page), (Key::PageDown, -page), (Key::ArrowUp, line), (Key::ArrowDown, -line)] {
        if ui.is_enabled() && ui.input(|input| input.key_pressed(key)) {
            ui.scroll_with_delta_animation(vec2(0.0, by), ScrollAnimation::none());
        }
    }
}
