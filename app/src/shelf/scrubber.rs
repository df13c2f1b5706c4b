//! The strip on the right-hand upright that shows letters or groups, and jumps to them.

use egui::{Align2, Color32, Id, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};
use octavo_geometry::{Bookcase, Slot};
use octavo_reader_fsm::{AppEvent, Distance, ShelfEvent};

use super::Shelf;
use super::order::Band;
use super::plan::{CORNICE, Plan};
use crate::strings::say;
use crate::ui::{self, Kit, Type};

/// Marks closer together than this are left out.
const MARK_HEIGHT: f32 = 15.0;

/// The stretch that the thumb's middle runs along, if there is far enough to go.
pub fn track(plan: &Plan) -> Option<Rect> {
    let right = plan.window.x;
    let width = 0.85 * plan.case.upright;
    let track = Rect::from_min_max(pos2(right - width, CORNICE + 22.0), pos2(right, plan.window.y - 22.0));
    (plan.most_scroll() > 0.5 * plan.depth() && track.is_positive()).then_some(track)
}

impl Shelf {
    pub(super) fn scrubber(&self, ui: &Ui, kit: &Kit, plan: &Plan, slots: &[Slot]) {
        let Some(track) = track(plan) else { return };
        let strip = track.expand2(vec2(0.0, 22.0));
        ui.painter().rect_filled(strip.with_min_x(strip.left() + 5.0), 0, Color32::from_black_alpha(90));
        let target = strip.with_min_x(strip.right() - ui::TARGET);
        kit.claim(ui, target);
        let response = ui.interact(target, Id::unique("scrubber"), Sense::DRAG);
        let scroll_at = |y: f32| ((y - track.top()) / track.height()).clamp(0.0, 1.0) * plan.most_scroll();
        let mut last = f32::MIN;
        let mut under = None;
        for &(spot, band) in self.lineup.bands.iter().take_while(|(spot, _)| spot.0 < slots.len()) {
            let scroll = (slots[spot.0].row as f32 * plan.pitch()).min(plan.most_scroll());
            let at = pos2(track.center().x + 2.0, track.top() + track.height() * scroll / plan.most_scroll());
            if at.y - last < MARK_HEIGHT {
                continue;
            }
            last = at.y;
            let rect = Rect::from_center_size(at, vec2(track.width(), MARK_HEIGHT));
            let name = band.name(&self.stock);
            let mark = if matches!(band, Band::Letter(_)) { &name } else { "•" };
            kit.write(ui, at, Align2::CENTER_CENTER, mark, Type::new(13.0, ui::BRASS), 32.0);
            // This is for screen readers and scripts. A pointer gets the strip under it.
            let button = ui.interact(rect, Id::unique(("band", spot.0)), Sense::CLICK);
            button.widget_info(|| {
                WidgetInfo::labeled(Role::Button, ui.is_enabled(), say!("jump-to", name = name.as_str()))
            });
            if button.clicked() {
                self.jump(scroll);
            }
            under = under.or(ui.pointer_hover_pos().filter(|at| rect.y_range().contains(at.y)).map(|_| scroll));
        }
        let is_held = response.dragged() || response.is_pointer_button_down_on();
        let Some(pointer) = ui.pointer_hover_pos().filter(|at| is_held || target.contains(*at)) else { return };
        let scroll = under.unwrap_or((scroll_at(pointer.y) / plan.pitch()).round() * plan.pitch());
        if is_held {
            self.jump(scroll);
        }
        let row = plan.rows_at(scroll).start;
        let spots = Bookcase::slots_in(slots, row..row + 1);
        let band = self.lineup.bands.iter().rfind(|(spot, _)| spot.0 < spots.end);
        let name = band.map_or_else(|| say!("on-display"), |(_, band)| band.name(&self.stock));
        if let Some(text) = kit.text(ui, &name, Type::new(24.0, ui::CREAM), 260.0) {
            let size = (text.size() + vec2(28.0, 16.0)).max(vec2(52.0, 0.0));
            let y = pointer.y.clamp(track.top(), track.bottom());
            let rect = Rect::from_center_size(pos2(target.left() - 10.0 - size.x / 2.0, y), size);
            ui::plate(ui, rect);
            text.paint(ui, rect.center() - text.size() / 2.0);
        }
    }

    fn jump(&self, scroll: f32) {
        let distance = self.bounded(scroll).round() - self.scroll.goal;
        if distance != 0.0 {
            self.services.raise(AppEvent::Shelf(ShelfEvent::Scroll(Distance(distance))));
        }
    }
}
