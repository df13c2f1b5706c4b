//! The actions of `book_ui_buttons.fsm`, and of `summons.fsm`, which taps for a mouse at the top or the bottom.

use machine::{SummonsController, SummonsEvent, SummonsFSM};
use octavo_reader_fsm::{AppEvent, BookUIButtonsController, BookUIButtonsEvent, BookUIButtonsState, Point};

use crate::command::Commands;
use crate::machine::{Visitor, include_machine};
use crate::motion::Fade;
use crate::screens::reader::view::BUTTON_STRIP;

include_machine!("summons");

const FADE_SECONDS: f32 = 0.25;
/// In logical pixels from the top or the bottom: the mouse has left the buttons once it is this far away.
const AWAY: f32 = 3.0 * BUTTON_STRIP;

#[derive(Default)]
pub struct Buttons {
    pub opacity: Fade,
    summons: SummonsFSM,
}

struct Tapper<'a> {
    are_shown: bool,
    commands: &'a mut Commands,
}

impl Buttons {
    pub fn step(&mut self) {
        self.opacity.step(FADE_SECONDS);
    }

    /// A mouse that has left the window is above and to the left of it.
    pub fn hover(&mut self, Point([x, y]): Point, window_height: f32, commands: &mut Commands) {
        let event = match y.min(window_height - y) {
            _ if x < 0.0 => SummonsEvent::Leave,
            ..BUTTON_STRIP => SummonsEvent::Approach,
            AWAY.. => SummonsEvent::Leave,
            _ => return,
        };
        self.summons.handle(&mut Tapper { are_shown: self.opacity.is_aimed_up(), commands }, event);
    }

    pub fn visit(&self, mut see: &mut Visitor) {
        self.summons.visit(&mut see);
    }

    /// Whether the fade that a state stands for is over.
    pub fn is_done(&self, state: BookUIButtonsState) -> bool {
        let is_fading = matches!(state, BookUIButtonsState::FadeUpUIButtons | BookUIButtonsState::FadeDownUIButtons);
        is_fading && !self.opacity.moves()
    }
}

impl BookUIButtonsController for Buttons {
    fn do_invisible_ui_buttons(&mut self) {
        self.opacity = Fade::default();
    }

    fn do_visible_ui_buttons(&mut self) {
        self.opacity = Fade::full();
    }

    fn do_activate_ui_buttons(&mut self) {
        self.opacity.aim(true);
    }

    fn do_deactivate_ui_buttons(&mut self) {
        self.opacity.aim(false);
    }
}

impl SummonsController for Tapper<'_> {
    fn are_shown(&self) -> bool {
        self.are_shown
    }

    fn do_show(&mut self) {
        self.commands.raise(AppEvent::BookUIButtons(BookUIButtonsEvent::Tap));
    }

    fn do_hide(&mut self) {
        if self.are_shown {
            self.commands.raise(AppEvent::BookUIButtons(BookUIButtonsEvent::Tap));
        }
    }
}
