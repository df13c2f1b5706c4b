//! The settings screen.

use egui::{Align, Align2, Ui, vec2};
use octavo_reader_fsm::AppState;

use crate::command::{Command, Commands};
use crate::input::Request;
use crate::jobs::Task;
use crate::screen::Situation;
use crate::services::Services;
use crate::settings::{Face, LineSpacing, Margins, PageAnimation, Pages, Scope, Settings, Showing, Theme, Wood};
use crate::sheet::SheetContents;
use crate::strings::say;
use crate::ui::{self, Icon, Kit, Sheet, Type};

#[derive(Default)]
pub struct SettingsSheet {
    listing: Task<Vec<String>>,
    /// The installed typefaces.
    families: Vec<String>,
}

impl SettingsSheet {
    pub fn list_faces(&mut self, services: &Services) {
        let fonts = services.fonts.clone();
        self.listing = services.jobs.spawn(move || fonts.families());
    }
}

impl SheetContents for SettingsSheet {
    fn is_up(&self, state: AppState) -> bool {
        matches!(state, AppState::ShelfSettings | AppState::ReaderSettings)
    }

    fn frame(&self) -> Sheet {
        Sheet { title: say!("settings"), side: Align::Max, size: vec2(380.0, f32::MAX) }
    }

    fn update(&mut self, commands: &mut Commands) {
        if let Some(families) = commands.poll(&mut self.listing) {
            self.families = families;
        }
    }

    fn fill(&mut self, ui: &mut Ui, kit: &Kit, situation: Situation, commands: &mut Commands) {
        let Situation { mut settings, mut scope, mut full_screen, .. } = situation;
        ui::scrolled(ui, |ui| {
            if let Some(scope) = &mut scope {
                kit.choice(ui, "scope", scope, &[(Scope::AllBooks, "all"), (Scope::ThisBook, "this")]);
            }
            page(ui, kit, &self.families, &mut settings);
            let brightness = say!("percent", percent = u8::from(settings.brightness));
            let steps = stepper(ui, kit, "brightness", &brightness, ["dimmer", "brighter"]);
            settings.brightness = settings.brightness.changed_by(steps);
            let animations =
                [(PageAnimation::Curl, "curl"), (PageAnimation::Slide, "slide"), (PageAnimation::None, "none")];
            kit.choice(ui, "animation", &mut settings.page_animation, &animations);
            kit.choice(ui, "motion", &mut settings.reduced_motion, &[(false, "full"), (true, "reduced")]);
            let facings = [(Showing::Automatic, "auto"), (Showing::Covers, "covers"), (Showing::Spines, "spines")];
            kit.choice(ui, "facing", &mut settings.shelf, &facings);
            let woods =
                [(Wood::Walnut, "walnut"), (Wood::Oak, "oak"), (Wood::Mahogany, "mahogany"), (Wood::Ebony, "ebony")];
            kit.choice(ui, "wood", &mut settings.wood, &woods);
            kit.choice(ui, "screen", &mut full_screen, &[(false, "window"), (true, "full")]);
        });
        if let Some(scope) = scope.filter(|_| scope != situation.scope) {
            commands.push(Command::ChangeScope(scope));
        }
        if settings != situation.settings {
            commands.push(Command::ChangeSettings(settings));
        }
        if full_screen != situation.full_screen {
            commands.request(Request::FullScreen(full_screen));
        }
    }
}

fn page(ui: &mut Ui, kit: &Kit, families: &[String], settings: &mut Settings) {
    use Theme::{Black, Contrast, Night, Paper, Sepia};
    let themes = [(Paper, "paper"), (Sepia, "sepia"), (Night, "night"), (Black, "black"), (Contrast, "contrast")];
    kit.choice(ui, "theme", &mut settings.theme, &themes);

    let size = settings.text_size.pixels().to_string();
    let steps = stepper(ui, kit, "text-size", &size, ["text-smaller", "text-larger"]);
    settings.text_size = settings.text_size.changed_by(steps);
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

/// A value between two buttons. Gives the steps up that were asked for.
fn stepper(ui: &mut Ui, kit: &Kit, heading: &str, value: &str, [less, more]: [&str; 2]) -> i8 {
    kit.heading(ui, &say!(heading));
    let [rect] = ui::cells(ui);
    kit.write(ui, rect.center(), Align2::CENTER_CENTER, value, Type::new(21.0, ui::CREAM), 70.0);
    let is_less = kit.icon_button(ui, rect.center() - vec2(64.0, 0.0), Icon::Minus, &say!(less));
    let is_more = kit.icon_button(ui, rect.center() + vec2(64.0, 0.0), Icon::Add, &say!(more));
    i8::from(is_more) - i8::from(is_less)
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
