//! Rows, cells and lists. A list is as high as what it holds, until it runs out of room and scrolls.

use egui::scroll_area::{ScrollAreaOutput, ScrollSource};
use egui::style::ScrollAnimation;
use egui::{Color32, Direction, Key, Margin, Rect, ScrollArea, Shape, Ui, UiBuilder, vec2};

use super::plate::well;
use super::style::TARGET;

pub(super) const GAP: f32 = 8.0;
/// So many rows below those in view are on offer too, to scripts and screen readers.
const BEYOND_VIEW: usize = 2;
const SHADE: f32 = 14.0;
/// A list reaches this far past its column: on the right for its scroll bar, and on the left for rings round its controls.
const OVERHANG: Margin = Margin { left: 4, right: 14, top: 0, bottom: 0 };

/// Takes a row, and cuts it into equal parts.
pub fn cells<const N: usize>(ui: &mut Ui) -> [Rect; N] {
    let row = ui.allocate_space(vec2(ui.available_width(), TARGET)).1;
    std::array::from_fn(|index| cell(row, index, N))
}

pub fn cell(row: Rect, index: usize, count: usize) -> Rect {
    let step = (row.width() + GAP) / count as f32;
    Rect::from_min_size(row.min + vec2(step * index as f32, 0.0), vec2((step - GAP).max(0.0), row.height()))
}

/// Keeps a foot of this `height` under `contents`, however long they are, and gives it.
pub fn above(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui)) -> Rect {
    let room = ui.available_rect_before_wrap();
    let body = room.with_max_y((room.bottom() - height - 2.0 * GAP).max(room.top()));
    let mut child = ui.new_child(UiBuilder::new().max_rect(body));
    contents(&mut child);
    let top = child.min_rect().bottom().min(body.bottom()) + 2.0 * GAP;
    let foot = Rect::from_x_y_ranges(room.x_range(), top..=top + height);
    ui.advance_cursor_after_rect(foot.with_min_y(room.top()));
    foot
}

pub(super) fn scroller() -> ScrollArea {
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).scroll_source(ScrollSource::ALL)
}

pub fn scrolled(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    overhanging(ui, |ui, area| {
        area.show(ui, |ui| {
            contents(ui);
            obey_keys(ui, 48.0);
        })
    });
}

/// As [`rows`], for rows that each have a height of their own.
pub fn uneven_rows(ui: &mut Ui, heights: &[f32], show: Option<usize>, mut row: impl FnMut(&mut Ui, usize)) {
    let middle = |row: usize| heights.iter().take(row).sum::<f32>() + heights.get(row).unwrap_or(&0.0) / 2.0;
    let offset = show.map(|row| (middle(row) - ui.available_height() / 2.0).max(0.0));
    overhanging(ui, |ui, area| {
        ui.spacing_mut().item_spacing.y = 0.0;
        offset.into_iter().fold(area, ScrollArea::vertical_scroll_offset).show_viewport(ui, |ui, in_view| {
            let all = ui.allocate_space(vec2(ui.available_width(), heights.iter().sum())).1;
            let mut top = 0.0;
            let mut beyond = 0;
            for (index, height) in heights.iter().enumerate() {
                beyond += usize::from(top > in_view.bottom());
                if top + height > in_view.top() - TARGET && beyond <= BEYOND_VIEW {
                    let rect = Rect::from_min_size(all.min + vec2(0.0, top), vec2(all.width(), *height));
                    row(&mut ui.new_child(UiBuilder::new().id_salt(index).max_rect(rect)), index);
                }
                top += height;
            }
            obey_keys(ui, 0.0);
        })
    });
}

/// Lays out only the rows in view. `show` is a row to be brought to the middle.
pub fn rows(ui: &mut Ui, height: f32, count: usize, show: Option<usize>, mut row: impl FnMut(&mut Ui, usize)) {
    let offset = show.map(|row| ((row as f32 + 0.5) * height - ui.available_height() / 2.0).max(0.0));
    overhanging(ui, |ui, area| {
        ui.spacing_mut().item_spacing.y = 0.0;
        offset.into_iter().fold(area, ScrollArea::vertical_scroll_offset).show_rows(ui, height, count, |ui, rows| {
            for index in rows.start..count.min(rows.end + BEYOND_VIEW) {
                ui.push_id(index, |ui| row(ui, index));
            }
            obey_keys(ui, 0.0);
        })
    });
}

/// A list within a sheet that itself scrolls, in a well with room for so many rows.
pub fn inset_rows(ui: &mut Ui, in_view: f32, count: usize, row: impl FnMut(&mut Ui, usize)) {
    inset_rows_of(ui, TARGET, in_view, count, row);
}

pub fn inset_rows_of(ui: &mut Ui, height: f32, in_view: f32, count: usize, row: impl FnMut(&mut Ui, usize)) {
    let rect = ui.allocate_space(vec2(ui.available_width(), in_view.min(count as f32) * height + GAP)).1;
    well(ui, rect, 6);
    let inside = rect - Margin { left: 4, right: 16, top: 4, bottom: 4 };
    rows(&mut ui.new_child(UiBuilder::new().id_salt("inset").max_rect(inside)), height, count, None, row);
}

fn overhanging(ui: &mut Ui, list: impl FnOnce(&mut Ui, ScrollArea) -> ScrollAreaOutput<()>) {
    let room = ui.available_rect_before_wrap();
    let mut child = ui.new_child(UiBuilder::new().max_rect(room + OVERHANG));
    let shown = list(&mut child, scroller().auto_shrink([false, true]).content_margin(OVERHANG));
    let taken = room.with_max_y(child.min_rect().bottom());
    ui.advance_cursor_after_rect(taken);
    let above = shown.state.clamped_offset().y;
    shade_edge(ui, taken.with_max_y(taken.top() + SHADE), Direction::TopDown, above);
    let below = shown.content_size.y - taken.height() - above;
    shade_edge(ui, taken.with_min_y(taken.bottom() - SHADE), Direction::BottomUp, below);
}

/// Where this much of a list is `hidden` beyond an edge, it seems to slide under the leather.
fn shade_edge(ui: &Ui, strip: Rect, inwards: Direction, hidden: f32) {
    if hidden > 1.0 {
        let strip = strip.expand2(vec2(4.0, 0.0));
        let depth = (hidden / SHADE).min(1.0);
        let dark = Color32::from_black_alpha(130).gamma_multiply(depth);
        ui.painter().add(Shape::gradient_rect(strip, inwards, [dark, Color32::TRANSPARENT]));
    }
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
