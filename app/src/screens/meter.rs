//! The read-out behind F12.

use std::hash::Hasher;
use std::time::Duration;

use egui::{Ui, vec2};
use octavo_reader_fsm::{MeterController, MeterState};

use crate::command::Commands;
use crate::memory::Usage;
use crate::screen::{Screen, Situation};
use crate::strings::say;
use crate::ui::{self, Kit};

#[derive(Default)]
pub struct Meter {
    pub shown: FrameCost,
    commands: Commands,
}

#[derive(Clone, Copy, Default)]
pub struct FrameCost {
    pub time: Duration,
    pub draws: usize,
    pub memory: Usage,
}

impl MeterController for Meter {}

impl Screen for Meter {
    fn commands(&mut self) -> &mut Commands {
        &mut self.commands
    }

    fn hash_moving_parts(&self, _: Situation, hasher: &mut dyn Hasher) {
        hasher.write_u128(self.shown.time.as_nanos());
    }

    fn controls(&mut self, ui: &mut Ui, _: &Kit, situation: Situation) {
        if situation.machine.meter().state() != MeterState::On {
            return;
        }
        let FrameCost { time, draws, memory: Usage { most_lasting, most_scratch, total } } = self.shown;
        let milliseconds = format!("{:.1}", time.as_secs_f32() * 1e3);
        let [lasting, scratch, total] = [most_lasting, most_scratch, total].map(|bytes| bytes.div_ceil(1024));
        let text = say!(
            "meter",
            milliseconds = milliseconds,
            draws = draws,
            lasting = lasting,
            scratch = scratch,
            total = total
        );
        let text = ui.painter().layout(text, ui::sans(13.0), ui::CREAM, ui.max_rect().width() - 32.0);
        let corner = ui.max_rect().left_bottom() + vec2(16.0, -12.0 - text.size().y);
        ui::plate(ui, egui::Rect::from_min_size(corner, text.size()).expand2(vec2(10.0, 6.0)));
        ui.painter().galley(corner, text, ui::CREAM);
    }
}
