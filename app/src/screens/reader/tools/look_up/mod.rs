//! Looks the selected words up in the reader's dictionaries.

use std::path::Path;

use egui::{Ui, vec2};
use octavo_library_store::{Definition, Dictionaries};
use octavo_reader_fsm::{PanelEvent, PanelState};

use super::{Action, Outbox, Panel, Reading, Tool};
use crate::jobs::Task;
use crate::strings::say;
use crate::ui::{self, Icon, Kit, Type};

#[derive(Default)]
pub struct LookUp {
    looking: Task<Answer>,
    answer: Answer,
}

#[derive(Default)]
struct Answer {
    definitions: Vec<Definition>,
    /// Why there are none, or may be more.
    remarks: Vec<String>,
}

impl Tool for LookUp {
    fn perform(&mut self, action: &Action, reading: &Reading, _: &mut Outbox) {
        let Action::LookUp(span) = action else { return };
        let Some(source) = reading.shown.source().cloned() else { return };
        let span = span.clone();
        let folder = reading.services.library.folders().dictionaries();
        self.looking = reading.services.jobs.spawn(move || look_up(&source.passage(span), &folder));
    }

    fn update(&mut self, _: &Reading, out: &mut Outbox) {
        if let Some(answer) = out.poll(&mut self.looking) {
            self.answer = answer;
            out.open(PanelEvent::Define);
        }
    }

    fn panel(&mut self, panel: Panel, ui: &mut Ui, kit: &Kit, _: &Reading, out: &mut Outbox) {
        if panel.state == PanelState::Defined {
            let sheet = Panel::central("look-up", vec2(520.0, 560.0));
            panel.sheet(ui, kit, sheet, out, |ui, _| ui::scrolled(ui, |ui| self.answer.show(ui, kit)));
        }
    }
}

impl Answer {
    fn show(&self, ui: &mut Ui, kit: &Kit) {
        let palette = kit.settings().palette();
        let [paper, ink] = [palette.paper, palette.ink].map(ui::rgb);
        for Definition { dictionary, headword, text } in &self.definitions {
            ui::slip(ui, paper, |ui| {
                ui.spacing_mut().item_spacing.y = 5.0;
                kit.prose(ui, headword, Type::new(24.0, ink));
                kit.prose(ui, text, Type::new(17.0, ink));
                kit.prose(ui, dictionary, Type::new(13.5, ink.lerp_to_gamma(paper, 0.3)));
            });
        }
        for remark in &self.remarks {
            kit.nothing_here(ui, Icon::Dictionary, remark);
        }
    }
}

fn look_up(word: &str, folder: &Path) -> Answer {
    let dictionaries = Dictionaries::open(folder);
    let mut remarks: Vec<_> = dictionaries.problems().iter().map(ToString::to_string).collect();
    let definitions = dictionaries.look_up(word).unwrap_or_else(|cause| {
        remarks.push(cause.to_string());
        Vec::new()
    });
    if dictionaries.is_empty() {
        let _the_advice_holds_anyway = std::fs::create_dir_all(folder);
        remarks.insert(0, say!("no-dictionaries", folder = folder.display().to_string()));
    } else if definitions.is_empty() {
        remarks.insert(0, say!("no-definition", word = word.chars().take(60).collect::<String>()));
    }
    Answer { definitions, remarks }
}
