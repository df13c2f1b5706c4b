//! The rows for an open book whose pages are fixed. What they set is kept for that book alone.

use egui::Ui;
use octavo_publication::Direction;

use crate::command::{Command, Commands};
use crate::document::Imposition;
use crate::screen::FixedView;
use crate::settings::{Fit, View};
use crate::strings::say;
use crate::ui::Kit;

pub fn rows(ui: &mut Ui, kit: &Kit, fixed: FixedView, view: View, commands: &mut Commands) {
    let is_bound = view == View::Book;
    if is_bound || fixed.imposition.is_some() {
        kit.heading(ui, &say!("this-books-pages"));
    }
    let mut fit = fixed.fit;
    if is_bound {
        kit.segments(ui, "fit", &mut fit, &[(Some(Fit::Book), "book"), (Some(Fit::Width), "width")]);
    }
    if let Some(fit) = fit.filter(|_| fit != fixed.fit) {
        commands.push(Command::Fit(fit));
    }
    let Some(before) = fixed.imposition else { return };
    let mut chosen = before;
    let mut is_right_to_left = before.direction == Direction::Rtl;
    let mut has_cover_alone = !before.pairs_cover;
    kit.switch(ui, "trim-margins", &mut chosen.trims_margins);
    kit.switch(ui, "dark-pages", &mut chosen.darkens);
    if is_bound {
        kit.switch(ui, "right-to-left", &mut is_right_to_left);
        kit.switch(ui, "cover-alone", &mut has_cover_alone);
        kit.switch(ui, "wide-across", &mut chosen.spreads_wide_sheets);
    }
    let direction = if is_right_to_left { Direction::Rtl } else { Direction::Ltr };
    let chosen = Imposition { direction, pairs_cover: !has_cover_alone, ..chosen };
    if chosen != before {
        commands.push(Command::Impose(chosen));
    }
}
