//! The actions of `book_ui_buttons.fsm`.

use octavo_reader_fsm::{BookUIButtonsController, BookUIButtonsState};

use crate::motion::Fade;

const FADE_SECONDS: f32 = 0.25;

#[derive(Default)]
pub struct Buttons {
    pub opacity: Fade,
}

impl Buttons {
    pub fn step(&mut self) {
        self.opacity.step(FADE_SECONDS);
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
