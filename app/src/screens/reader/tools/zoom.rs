//! A picture, a wide table or a page, opened to zoom and pan. The part in view is drawn again at each size, so it stays sharp.

use std::sync::Arc;

use egui::{Color32, Key, Pos2, Rect, Sense, Ui, Vec2, pos2, vec2};
use image::{RgbaImage, imageops};
use octavo_reader_fsm::{PanelEvent, PanelState};
use octavo_typeset::{self as typeset, Palette};

use super::{Action, Outbox, Panel, Reading, Tool};
use crate::document::{Page, PictureIndex};
use crate::jobs::{Latest, Task};
use crate::screens::reader::view::OpenPage;
use crate::strings::say;
use crate::ui::{self, Canvas, Icon, Kit};

const LARGEST_PICTURE: u32 = 4096;
const MOST: f32 = 12.0;
const STEP: f32 = 1.4;
/// In logical pixels: how far an arrow pans, and how far the wheel scrolls for a step.
const PAN: f32 = 120.0;
const NOTCH: f32 = 110.0;
const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

/// Draws a part of what is zoomed. It blocks.
type Painter = Arc<dyn Fn(Part) -> RgbaImage + Send + Sync>;

#[derive(Default)]
pub struct Zoom {
    opening: Task<Option<Zoomed>>,
    zoomed: Option<Zoomed>,
}

struct Zoomed {
    painter: Painter,
    whole: Canvas,
    /// 1 fits the window.
    factor: f32,
    /// The share of the whole that is at the window's middle.
    middle: Vec2,
    sharp: Latest<Part, Canvas>,
}

#[derive(Clone, Copy, PartialEq)]
struct Part {
    /// In shares of the whole.
    area: Rect,
    /// How many pixels wide the whole is.
    width: f32,
}

/// What the reader has done to the view.
#[derive(Clone, Copy)]
struct Shift {
    zoom: f32,
    pan: Vec2,
    /// What is here, from the window's middle, stays here.
    about: Vec2,
}

impl Tool for Zoom {
    fn perform(&mut self, action: &Action, reading: &Reading, _: &mut Outbox) {
        let jobs = &reading.services.jobs;
        match action {
            Action::ZoomPicture(page, index) => {
                let Some(palette) = reading.shown.renderer.map(|renderer| renderer.palette) else { return };
                let page = page.clone();
                let index = *index;
                self.opening = jobs.spawn(move || Some(Zoomed::new(picture_painter(&*page, index, palette)?, 1.0)));
            }
            Action::ZoomPage(near) => {
                let shown = &reading.shown;
                let page = near.and_then(|at| shown.page_near(at)).or(shown.pages.first().copied());
                if let Some((page, renderer)) = page.zip(shown.renderer) {
                    let painter = page_painter(page, renderer.palette);
                    self.opening = jobs.spawn(move || Some(Zoomed::new(painter, 2.0)));
                }
            }
            _ => {}
        }
    }

    fn update(&mut self, reading: &Reading, out: &mut Outbox) {
        if reading.panel != Some(PanelState::Zoomed) {
            self.zoomed = None;
        }
        if let Some(zoomed) = out.poll(&mut self.opening).flatten() {
            self.zoomed = Some(zoomed);
            out.open(PanelEvent::Zoom);
        }
        if let Some(Zoomed { painter, sharp, .. }) = &mut self.zoomed {
            out.report(sharp.update(|part| {
                let painter = painter.clone();
                reading.services.jobs.spawn(move || Canvas::new(&painter(part)))
            }));
        }
    }

    fn panel(&mut self, panel: Panel, ui: &mut Ui, kit: &Kit, _: &Reading, out: &mut Outbox) {
        if let Some(zoomed) = self.zoomed.as_mut().filter(|_| panel.state == PanelState::Zoomed) {
            panel.bare(ui, |ui| zoomed.show(ui, kit, out));
        }
    }
}

impl Zoomed {
    fn new(painter: Painter, factor: f32) -> Self {
        let whole = Canvas::new(&painter(Part { area: WHOLE, width: 500.0 }));
        Self { painter, whole, factor, middle: vec2(0.5, 0.0), sharp: Latest::default() }
    }

    fn show(&mut self, ui: &mut Ui, kit: &Kit, out: &mut Outbox) {
        let window = ui.max_rect();
        kit.claim(ui, window);
        let fitted = self.whole.pixels * (window.shrink(12.0).size() / self.whole.pixels).min_elem().max(0.01);
        self.shift(Shift::asked(ui), fitted, window);
        let whole = Rect::from_min_size(window.center() - self.middle * fitted * self.factor, fitted * self.factor);
        ui.painter().rect_filled(window, 0, Color32::from_black_alpha(235));
        self.whole.paint(ui, whole);
        if let Some((Part { area, .. }, canvas)) = self.sharp.get() {
            canvas.paint(
                ui,
                Rect::from_min_max(whole.lerp_inside(area.min.to_vec2()), whole.lerp_inside(area.max.to_vec2())),
            );
        }
        let share = |at: Pos2| ((at - whole.min) / whole.size()).to_pos2();
        let area = Rect::from_min_max(share(window.min), share(window.max)).intersect(WHOLE);
        self.sharp.want(Part { area, width: whole.width() * ui.pixels_per_point() });

        let corner = window.right_top() + vec2(-28.0, 28.0);
        ui::plate(ui, Rect::from_min_max(corner - vec2(116.0, 24.0), corner + vec2(24.0, 24.0)));
        for (left, icon, key, zoom) in
            [(92.0, Icon::Minus, "zoom-out", STEP.recip()), (46.0, Icon::Add, "zoom-in", STEP)]
        {
            if kit.bare_button(ui, corner - vec2(left, 0.0), icon, &say!(key), ui::BRASS) {
                self.shift(Shift { zoom, pan: Vec2::ZERO, about: Vec2::ZERO }, fitted, window);
            }
        }
        if kit.bare_button(ui, corner, Icon::Close, &say!("close"), ui::BRASS) {
            out.dismiss();
        }
    }

    fn shift(&mut self, Shift { zoom, pan, about }: Shift, fitted: Vec2, window: Rect) {
        let before = fitted * self.factor;
        self.factor = (self.factor * zoom).clamp(1.0, MOST);
        let size = fitted * self.factor;
        let margin = (window.size() / size / 2.0).min(Vec2::splat(0.5));
        self.middle = (self.middle + about / before - (about + pan) / size).clamp(margin, Vec2::splat(1.0) - margin);
    }
}

impl Shift {
    /// By a drag, the wheel and the keys.
    fn asked(ui: &Ui) -> Self {
        let window = ui.max_rect();
        let pan = ui.interact(window, ui.scope_id().with("pan"), Sense::DRAG).drag_delta();
        let mut shift = Self { zoom: 1.0, pan, about: Vec2::ZERO };
        if !ui.is_enabled() {
            return shift;
        }
        ui.input(|input| {
            for event in &input.events {
                match event {
                    egui::Event::MouseWheel { delta, .. } => {
                        shift.zoom *= STEP.powf(delta.y / NOTCH);
                        shift.about = input.pointer.hover_pos().map_or(Vec2::ZERO, |at| at - window.center());
                    }
                    egui::Event::Zoom(by) => {
                        shift.zoom *= by;
                        shift.about = input.pointer.hover_pos().map_or(Vec2::ZERO, |at| at - window.center());
                    }
                    egui::Event::Key { key, pressed: true, .. } => match key {
                        Key::Plus | Key::Equals => shift.zoom *= STEP,
                        Key::Minus => shift.zoom /= STEP,
                        Key::ArrowLeft => shift.pan.x += PAN,
                        Key::ArrowRight => shift.pan.x -= PAN,
                        Key::ArrowUp => shift.pan.y += PAN,
                        Key::ArrowDown => shift.pan.y -= PAN,
                        _ => {}
                    },
                    _ => {}
                }
            }
        });
        shift
    }
}

/// It blocks.
fn picture_painter(page: &dyn Page, index: PictureIndex, palette: Palette) -> Option<Painter> {
    let picture = page.picture(index, LARGEST_PICTURE, palette)?;
    let size = vec2(picture.width() as f32, picture.height() as f32);
    Some(Arc::new(move |Part { area, width }| {
        let corner = (area.min.to_vec2() * size).round();
        let crop = (area.size() * size).round().max(Vec2::splat(1.0));
        let [to_x, to_y] = <[f32; 2]>::from(crop * width / size.x).map(|side| (side.round() as u32).max(1));
        let part = imageops::crop_imm(&picture, corner.x as u32, corner.y as u32, crop.x as u32, crop.y as u32);
        imageops::resize(&part.to_image(), to_x, to_y, imageops::CatmullRom)
    }))
}

fn page_painter(OpenPage { page, folio, pixels, .. }: OpenPage, palette: Palette) -> Painter {
    let page = page.clone();
    Arc::new(move |Part { area, width }| {
        let corner = area.min.to_vec2() * pixels;
        let reach = area.size() * pixels;
        let area = typeset::Rect { x: corner.x, y: corner.y, width: reach.x, height: reach.y };
        page.render_area(folio, palette, area, width / pixels.x)
    })
}
