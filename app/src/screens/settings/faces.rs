//! The typefaces, each shown by a specimen.

use egui::{Align2, Color32, Rect, Ui, vec2};
use octavo_typeset::Fonts;

use crate::command::Commands;
use crate::jobs::Task;
use crate::services::Services;
use crate::settings::Face;
use crate::strings::say;
use crate::ui::{self, Icon, Kit, Type};

const TILE_HEIGHT: f32 = 68.0;
const SPECIMEN_SIZE: f32 = 30.0;

#[derive(Default)]
pub struct Faces {
    listing: Task<Vec<String>>,
    /// The installed ones.
    families: Vec<String>,
}

impl Faces {
    pub fn list(&mut self, services: &Services) {
        let fonts = services.fonts.clone();
        self.listing = services.jobs.spawn(move || fonts.families());
    }

    pub fn update(&mut self, commands: &mut Commands) {
        if let Some(families) = commands.poll(&mut self.listing) {
            self.families = families.into_iter().filter(|family| !is_built_in(family)).collect();
        }
    }

    pub fn show(&self, ui: &mut Ui, kit: &Kit, face: &mut Face) {
        let installed = match *face {
            Face::Installed(family) if !is_built_in(&family) => Some(*face),
            _ => {
                let serif = self.families.iter().find(|family| family.ends_with("Serif"));
                serif.or(self.families.first()).and_then(|family| named(family))
            }
        };
        let mut faces = vec![(Face::BuiltIn, "face-built-in")];
        let others = Fonts::BUILT_IN_FAMILIES.into_iter().zip(["face-sturdy", "face-clear"]);
        faces.extend(others.filter_map(|(family, key)| Some((named(family)?, key))));
        faces.push((Face::Publishers, "face-publisher"));
        faces.extend(installed.map(|face| (face, "face-installed")));
        // Those that come with the program have a row of their own.
        for faces in faces.chunks(1 + Fonts::BUILT_IN_FAMILIES.len()) {
            tiles(ui, kit, faces, face);
        }
        if let Face::Installed(chosen) = *face
            && !is_built_in(&chosen)
        {
            self.installed(ui, kit, &chosen, face);
        }
    }

    fn installed(&self, ui: &mut Ui, kit: &Kit, chosen: &str, face: &mut Face) {
        ui::inset_rows(ui, 4.5, self.families.len(), |ui, index| {
            let family = &self.families[index];
            let (row, pressed) = kit.row(ui, family, ui::TARGET, family == chosen);
            if let Some(name) = kit.specimen(family, family, 17.0, row.width()) {
                let ink = if family == chosen { ui::BRASS } else { ui::CREAM };
                name.paint(ui, row.left_center() - vec2(0.0, name.size.y / 2.0), ink);
            }
            if pressed {
                *face = named(family).unwrap_or(*face);
            }
        });
    }
}

/// A row of them, each with the key of its name.
fn tiles(ui: &mut Ui, kit: &Kit, faces: &[(Face, &str)], face: &mut Face) {
    let row = ui.allocate_space(vec2(ui.available_width(), TILE_HEIGHT)).1;
    for (index, &(shown, key)) in faces.iter().enumerate() {
        let name = say!(key);
        let option = kit.option(ui, ui::cell(row, index, faces.len()), &name, *face == shown);
        let ink = kit.tile(ui, &option, *face == shown);
        let (upper, lower) = option.rect.shrink(4.0).split_top_bottom_at_fraction(0.66);
        specimen(ui, kit, upper, shown, ink);
        let caption = match &shown {
            Face::Installed(family) if *face == shown && !is_built_in(family) => family.as_str(),
            _ => &name,
        };
        kit.write(ui, lower.center(), Align2::CENTER_CENTER, caption, Type::new(14.5, ink), lower.width());
        if option.clicked() {
            *face = shown;
        }
    }
}

fn is_built_in(family: &str) -> bool {
    Fonts::BUILT_IN_FAMILIES.contains(&family)
}

fn named(family: &str) -> Option<Face> {
    Face::try_from(family.to_owned()).ok()
}

fn specimen(ui: &Ui, kit: &Kit, rect: Rect, face: Face, ink: Color32) {
    let letters = say!("face-letters");
    match face {
        Face::BuiltIn => {
            kit.write(ui, rect.center(), Align2::CENTER_CENTER, &letters, Type::new(SPECIMEN_SIZE, ink), rect.width());
        }
        // It is whatever each book brings with it.
        Face::Publishers => kit.sized_icon(ui, rect.center(), Icon::BookFace, 32.0, ink),
        Face::Installed(family) => {
            if let Some(letters) = kit.specimen(&family, &letters, 0.9 * SPECIMEN_SIZE, rect.width()) {
                letters.paint(ui, rect.center() - letters.size / 2.0, ink);
            }
        }
    }
}
