//! The card that goes to a page, a percentage, or a page of the print edition.

use egui::{Ui, vec2};
use octavo_publication::{PageMark, fold};
use octavo_reader_fsm::PanelState;
use octavo_typeset::PageNumber;

use super::{Action, Outbox, Panel, Reading, Tool};
use crate::session::{Goal, Trip};
use crate::strings::say;
use crate::ui::{self, Emphasis, Field, Kit, Type, Typing};

#[derive(Default)]
pub struct GoTo {
    page: String,
    printed_page: String,
}

impl Tool for GoTo {
    fn panel(&mut self, panel: Panel, ui: &mut Ui, kit: &Kit, reading: &Reading, out: &mut Outbox) {
        if panel.state != PanelState::GoTo {
            return;
        }
        let printed = reading.session.document().map_or(&[][..], |document| document.printed_pages());
        let pages = reading.shown.numbering().map_or(u32::MAX, |numbering| numbering.last.0);
        let sheet = Panel::central("go-to", vec2(400.0, 320.0));
        panel.sheet(ui, kit, sheet, out, |ui, out| {
            if ask(ui, kit, &say!("pages-from-one", pages = pages), Field::Page, "go", &mut self.page) {
                let typed = self.page.trim();
                // What is no page of this setting, such as "iv", may be one of the print edition.
                go(page_or_percent(typed, pages).or_else(|| printed_page(typed, printed)), &mut self.page, out);
            }
            let Some((first, last)) = printed.first().zip(printed.last()) else { return };
            ui.add_space(8.0);
            let heading = say!("printed-pages", first = first.label.as_str(), last = last.label.as_str());
            if ask(ui, kit, &heading, Field::PrintedPage, "go-printed", &mut self.printed_page) {
                go(printed_page(self.printed_page.trim(), printed), &mut self.printed_page, out);
            }
        });
    }
}

/// A heading, a field and a button. Tells whether the answer has been given.
fn ask(ui: &mut Ui, kit: &Kit, heading: &str, field: Field, button: &str, text: &mut String) -> bool {
    kit.prose(ui, heading, Type::new(16.0, ui::FADED));
    let emphasis = if field == Field::Page { Emphasis::Primary } else { Emphasis::Plain };
    let [left, _, right] = ui::cells(ui);
    let is_entered = kit.field(ui, left.with_max_x(right.left() - 8.0), field, text) == Typing::Entered;
    ui::button(ui, kit, right, &say!(button), emphasis) || is_entered
}

fn go(goal: Option<Goal>, typed: &mut String, out: &mut Outbox) {
    let Some(goal) = goal else { return out.notify(say!("no-such-page", page = typed.trim())) };
    typed.clear();
    out.dismiss();
    out.act(Action::go(goal, Trip::Excursion));
}

fn page_or_percent(text: &str, pages: u32) -> Option<Goal> {
    if let Some(percent) = text.strip_suffix('%') {
        let percent: f32 = percent.trim().parse().ok()?;
        return (0.0..=100.0).contains(&percent).then_some(Goal::Share(percent / 100.0));
    }
    let page = text.parse().ok()?;
    (1..=pages).contains(&page).then_some(Goal::Page(PageNumber(page)))
}

fn printed_page(text: &str, pages: &[PageMark]) -> Option<Goal> {
    // Some books bracket their page numbers.
    let bare = |label: &str| fold(label).trim_matches(|c: char| !c.is_alphanumeric()).to_owned();
    pages.iter().find(|page| bare(&page.label) == bare(text)).map(|page| Goal::Target(page.target.clone()))
}
