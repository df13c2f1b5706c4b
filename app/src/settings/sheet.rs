//! The settings screen.

use egui::{Align, Align2, Rect, ScrollArea, Ui, vec2};
use octavo_reader_fsm::AppEvent;

use super::{PageAnimation, Settings, Showing, Theme};
use crate::strings::say;
use crate::ui::{self, Icon, Kit, Sheet};

pub fn sheet(ui: &mut Ui, kit: &Kit, opacity: f32, live: bool, settings: &mut Settings) {
    let sheet = Sheet { title: say!("settings"), side: Align::Max, size: vec2(370.0, 492.0), close: AppEvent::Back };
    kit.sheet(ui, sheet, opacity, live, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let themes = [(Theme::Paper, "theme-paper"), (Theme::Sepia, "theme-sepia"), (Theme::Night, "theme-night")];
            choice(ui, kit, "theme", &mut settings.theme, &themes);

            let rect = setting(ui, kit, "text-size");
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                settings.text_size.pixels(),
                ui::serif(21.0),
                ui::CREAM,
            );
            for (steps, icon, key) in [(-1, Icon::Minus, "text-smaller"), (1, Icon::Add, "text-larger")] {
                if kit.icon_button(ui, rect.center() + vec2(64.0 * f32::from(steps), 0.0), icon, &say!(key)) {
                    settings.text_size = settings.text_size.changed_by(steps);
                }
            }

            let animations = [
                (PageAnimation::Curl, "animation-curl"),
                (PageAnimation::Slide, "animation-slide"),
                (PageAnimation::None, "animation-none"),
            ];
            choice(ui, kit, "page-animation", &mut settings.page_animation, &animations);
            choice(
                ui,
                kit,
                "motion",
                &mut settings.reduced_motion,
                &[(false, "motion-full"), (true, "motion-reduced")],
            );
            let facings = [
                (Showing::Automatic, "facing-auto"),
                (Showing::Covers, "facing-covers"),
                (Showing::Spines, "facing-spines"),
            ];
            choice(ui, kit, "facing", &mut settings.shelf, &facings);
        });
    });
}

/// Writes a setting's name, and gives the room for its controls.
fn setting(ui: &mut Ui, kit: &Kit, key: &str) -> Rect {
    ui.add_space(7.0);
    kit.heading(ui, &say!(key));
    ui.allocate_space(vec2(ui.available_width(), ui::TARGET)).1
}

fn choice<T: Copy + PartialEq>(ui: &mut Ui, kit: &Kit, key: &str, value: &mut T, options: &[(T, &str)]) {
    let rect = setting(ui, kit, key);
    let step = (rect.width() + 6.0) / options.len() as f32;
    for (index, &(option, key)) in options.iter().enumerate() {
        let rect = Rect::from_min_size(rect.min + vec2(step * index as f32, 0.0), vec2(step - 6.0, rect.height()));
        if kit.button(ui, rect, &say!(key), Some(*value == option)) {
            *value = option;
        }
    }
}
