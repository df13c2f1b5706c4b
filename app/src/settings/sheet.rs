//! The settings screen.

use egui::{Align, Align2, Ui, vec2};
use octavo_reader_fsm::AppEvent;

use super::{Face, LineSpacing, Margins, PageAnimation, Pages, Settings, Showing, Theme};
use crate::strings::say;
use crate::ui::{self, Icon, Kit, Sheet, Type};

/// Whom the settings of the page are for.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    AllBooks,
    ThisBook,
}

/// All that the sheet can change.
#[derive(Clone, Copy, PartialEq)]
pub struct Choices {
    pub settings: Settings,
    /// `None` over the shelf.
    pub scope: Option<Scope>,
    pub full_screen: bool,
}

pub fn sheet(ui: &mut Ui, kit: &Kit, opacity: f32, live: bool, families: &[String], choices: &mut Choices) {
    let sheet = Sheet { title: say!("settings"), side: Align::Max, size: vec2(380.0, f32::MAX), close: AppEvent::Back };
    kit.sheet(ui, sheet, opacity, live, |ui| {
        ui::scrolled(ui, |ui| {
            let settings = &mut choices.settings;
            if let Some(scope) = &mut choices.scope {
                kit.choice(ui, "scope", scope, &[(Scope::AllBooks, "all"), (Scope::ThisBook, "this")]);
            }
            page(ui, kit, families, settings);
            let animations =
                [(PageAnimation::Curl, "curl"), (PageAnimation::Slide, "slide"), (PageAnimation::None, "none")];
            kit.choice(ui, "animation", &mut settings.page_animation, &animations);
            kit.choice(ui, "motion", &mut settings.reduced_motion, &[(false, "full"), (true, "reduced")]);
            let facings = [(Showing::Automatic, "auto"), (Showing::Covers, "covers"), (Showing::Spines, "spines")];
            kit.choice(ui, "facing", &mut settings.shelf, &facings);
            kit.choice(ui, "screen", &mut choices.full_screen, &[(false, "window"), (true, "full")]);
        });
    });
}

fn page(ui: &mut Ui, kit: &Kit, families: &[String], settings: &mut Settings) {
    use Theme::{Black, Contrast, Night, Paper, Sepia};
    let themes = [(Paper, "paper"), (Sepia, "sepia"), (Night, "night"), (Black, "black"), (Contrast, "contrast")];
    kit.choice(ui, "theme", &mut settings.theme, &themes);

    kit.heading(ui, &say!("text-size"));
    let [rect] = ui::cells(ui);
    let size = settings.text_size.pixels().to_string();
    kit.write(ui, rect.center(), Align2::CENTER_CENTER, &size, Type::new(21.0, ui::CREAM), 60.0);
    for (steps, icon, key) in [(-1, Icon::Minus, "text-smaller"), (1, Icon::Add, "text-larger")] {
        if kit.icon_button(ui, rect.center() + vec2(64.0 * f32::from(steps), 0.0), icon, &say!(key)) {
            settings.text_size = settings.text_size.changed_by(steps);
        }
    }
    face(ui, kit, families, &mut settings.face);

    use LineSpacing::{Airy, Open, Regular, Tight};
    let spacings = [(Tight, "tight"), (Regular, "regular"), (Open, "open"), (Airy, "airy")];
    kit.choice(ui, "spacing", &mut settings.line_spacing, &spacings);
    let margins = [(Margins::Narrow, "narrow"), (Margins::Medium, "medium"), (Margins::Wide, "wide")];
    kit.choice(ui, "margins", &mut settings.margins, &margins);
    kit.choice(ui, "lines", &mut settings.justify, &[(true, "justified"), (false, "ragged")]);
    kit.choice(ui, "hyphens", &mut settings.hyphenate, &[(true, "on"), (false, "off")]);
    kit.choice(
        ui,
        "pages",
        &mut settings.pages,
        &[(Pages::Automatic, "auto"), (Pages::One, "one"), (Pages::Two, "two")],
    );
}

fn face(ui: &mut Ui, kit: &Kit, families: &[String], face: &mut Face) {
    let named = |family: &String| Face::try_from(family.clone()).ok();
    let installed = match *face {
        Face::Installed(_) => Some(*face),
        _ => families.iter().find(|family| family.ends_with("Serif")).or(families.first()).and_then(named),
    };
    let mut faces = vec![(Face::BuiltIn, "built-in"), (Face::Publishers, "publisher")];
    faces.extend(installed.map(|face| (face, "installed")));
    kit.choice(ui, "face", face, &faces);
    if let Face::Installed(chosen) = *face {
        ui.allocate_ui(vec2(ui.available_width(), 4.5 * ui::TARGET), |ui| {
            ui::rows(ui, ui::TARGET, families.len(), None, |ui, index| {
                if kit.text_row(ui, &families[index], families[index] == chosen.as_str()).1 {
                    *face = named(&families[index]).unwrap_or(*face);
                }
            });
        });
    }
}
