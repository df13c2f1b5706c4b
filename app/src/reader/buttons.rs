//! The actions of `book_ui_buttons.fsm`.

use octavo_reader_fsm::BookUIButtonsController;

use crate::motion::Fade;

pub const FADE_SECONDS: f32 = 0.25;

#[derive(Default)]
pub struct Buttons {
    pub opacity: Fade,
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
