//! Holds a page on one side of the spread while the other side turns, as a finger does in a real book.

use egui::{Rect, Ui, pos2, vec2};
use octavo_geometry::Side;
use octavo_publication::Locator;
use octavo_reader_fsm::{AppFSM, Way};

use super::{Action, Outbox, Reading, SessionAction, Tool};
use crate::command::Command;
use crate::document::{Half, PageAddress, PageOffset};
use crate::jobs::Task;
use crate::screens::reader::view::{Across, Arrangement, BUTTON_STRIP, Shown};
use crate::session::Held;
use crate::strings::say;
use crate::ui::{self, Icon, Kit};

/// From one of the held page's buttons to the next.
const STEP: f32 = 44.0;
/// From the window's side to their middle, which is past the reader's own buttons.
const INSET: f32 = 305.0;
/// A narrower window has no room for them between those and the bar of a search.
const ROOMY: f32 = 1000.0;

#[derive(Default)]
pub struct Hold {
    /// Finds the page that the held side is to turn to.
    turning: Task<Option<Held>>,
}

#[derive(Clone)]
pub enum Message {
    /// Holds the page that lies on a half, or lets go of the one that is held.
    Toggle(Half),
    /// Holds a far page, and leaves the one that is being read in view.
    Beside(Locator),
    Turn(Way),
}

/// Whether there are two sides, so that one can be held.
pub fn has_room(shown: &Shown) -> bool {
    shown.across == Across::Two && shown.arrangement != Arrangement::Scrolled
}

impl Tool for Hold {
    fn perform(&mut self, action: &Action, reading: &Reading, out: &mut Outbox) {
        let Action::Hold(message) = action else { return };
        let shown = &reading.shown;
        let held = reading.session.state().held.clone();
        let start_of = |half| shown.pages.iter().find(|page| page.half == half).map(|page| page.content.start.clone());
        self.turning = Task::default();
        match *message {
            Message::Toggle(_) if held.is_some() => hold(None, None, out),
            _ if !has_room(shown) => out.push(Command::Hint(Some(say!("hold-needs-two")))),
            Message::Toggle(half) => {
                // The first and the last page may lie alone.
                let half = if start_of(half).is_some() { half } else { half.other() };
                hold(start_of(half).map(|place| Held { place, half }), start_of(half.other()), out);
            }
            Message::Beside(ref place) => {
                let being_read = shown.turning_pages().find(|page| page.content.holds(reading.session.place().into()));
                let half = being_read.map_or(Half::Earlier, |page| page.half.other());
                hold(Some(Held { place: place.clone(), half }), None, out);
            }
            Message::Turn(way) => {
                let Some((held, source)) = held.zip(shown.source().cloned()) else { return };
                let address =
                    PageAddress::Near((&held.place).into(), PageOffset(if way == Way::Forward { 1 } else { -1 }));
                let turned = move || Some(Held { place: source.page(address).ok()?.content().start, ..held });
                self.turning = reading.services.jobs.spawn(turned);
            }
        }
    }

    fn update(&mut self, _: &Reading, out: &mut Outbox) {
        if let Some(held) = out.poll(&mut self.turning).flatten() {
            hold(Some(held), None, out);
        }
    }

    /// They stay in view when the other buttons fade, so that it is never a puzzle why one side does not turn.
    fn controls(&mut self, ui: &Ui, kit: &Kit, _: &AppFSM, reading: &Reading, out: &mut Outbox) {
        let shown = &reading.shown;
        let Some(half) = shown.held else { return };
        let side = half.side(shown.bound);
        let page = shown.page_rect(side);
        let middle = match side {
            _ if shown.window.x < ROOMY => pos2(page.center().x, page.bottom() - 6.0).round(),
            Side::Left => pos2(INSET, BUTTON_STRIP / 2.0),
            Side::Right => pos2(shown.window.x - INSET, BUTTON_STRIP / 2.0),
        };
        ui::plate(ui, Rect::from_center_size(middle, vec2(3.0 * STEP + 4.0, BUTTON_STRIP - 4.0)));
        let turn = |side| match shown.way_at(side) {
            Way::Forward => ("held-forward", Message::Turn(Way::Forward)),
            Way::Back => ("held-back", Message::Turn(Way::Back)),
        };
        let buttons = [
            (Icon::Back, turn(Side::Left)),
            (Icon::Hold, ("let-go", Message::Toggle(half))),
            (Icon::Forward, turn(Side::Right)),
        ];
        for (place, (icon, (key, message))) in [-STEP, 0.0, STEP].into_iter().zip(buttons) {
            if kit.bare_button(ui, middle + vec2(place, 0.0), icon, &say!(key), ui::BRASS) {
                out.act(Action::Hold(message));
            }
        }
    }
}

fn hold(held: Option<Held>, beside: Option<Locator>, out: &mut Outbox) {
    out.act(Action::Session(SessionAction::Hold(held, beside)));
}
