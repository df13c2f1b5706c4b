//! The read-out behind F12.

use std::time::Duration;

use egui::{Ui, vec2};
use octavo_reader_fsm::MeterController;

use crate::memory::Usage;
use crate::strings::say;
use crate::ui;

/// The last frame's costs.
#[derive(Default)]
pub struct Meter {
    pub time: Duration,
    pub draws: usize,
    pub memory: Usage,
}

impl MeterController for Meter {}

impl Meter {
    pub fn show(&self, ui: &Ui) {
        let Usage { most_lasting, most_scratch, total } = self.memory;
        let milliseconds = format!("{:.1}", self.time.as_secs_f32() * 1e3);
        let [lasting, scratch, total] = [most_lasting, most_scratch, total].map(|bytes| bytes.div_ceil(1024));
        let text = say!(
            "meter",
            milliseconds = milliseconds,
            draws = self.draws,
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
