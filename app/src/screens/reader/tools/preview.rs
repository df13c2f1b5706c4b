//! The card that shows a far page, for the slider and for the edges.

use egui::{Align2, Pos2, Rect, Ui, vec2};
use image::{RgbaImage, imageops};
use octavo_typeset::PageNumber;

use super::{Outbox, Reading};
use crate::jobs::Latest;
use crate::screens::reader::view::PageRenderer;
use crate::strings::say;
use crate::ui::{self, Canvas, Kit, Type};

const HEIGHT: f32 = 300.0;

#[derive(Default)]
pub struct Preview(Latest<(PageRenderer, PageNumber), Canvas>);

impl Preview {
    pub fn update(&mut self, reading: &Reading, out: &mut Outbox) {
        let height = (HEIGHT * reading.services.viewport().scale) as u32;
        out.report(self.0.update(|(renderer, page)| {
            reading.services.jobs.spawn(move || {
                let page = renderer.render(page).unwrap_or_else(|| RgbaImage::new(1, 1));
                let width = (page.width() * height / page.height()).max(1);
                Canvas::new(&imageops::resize(&page, width, height, imageops::Triangle))
            })
        }));
    }

    /// The last picture stays until the one for `page` comes.
    pub fn show(&mut self, ui: &Ui, kit: &Kit, reading: &Reading, page: PageNumber, at: Pos2, align: Align2) {
        if let Some(renderer) = reading.shown.renderer {
            self.0.want((renderer.clone(), page));
        }
        let window = ui.max_rect().shrink(4.0);
        let picture = vec2(reading.shown.left_page.aspect_ratio(), 1.0) * HEIGHT.min(0.6 * window.height());
        let card = align.anchor_size(at, picture + vec2(16.0, 56.0));
        let card = Rect::from_min_size(card.min.min(window.max - card.size()).max(window.min), card.size());
        ui::plate(ui, card);
        if let Some((_, canvas)) = self.0.get() {
            canvas.paint(ui, Rect::from_min_size(card.min + vec2(8.0, 8.0), picture));
        }
        let lines = [
            (reading.chapter_name(page).unwrap_or_default(), 34.0, Type::new(15.0, ui::CREAM)),
            (&say!("page", page = reading.shown.name_of(page)), 15.0, Type::new(14.0, ui::BRASS)),
        ];
        for (text, up, kind) in lines {
            kit.write(ui, card.center_bottom() - vec2(0.0, up), Align2::CENTER_CENTER, text, kind, picture.x);
        }
    }
}
