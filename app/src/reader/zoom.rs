//! A picture or a page, opened to zoom and pan. The part in view is drawn again at each size, so it stays sharp.

use std::sync::Arc;

use egui::{Color32, Key, Pos2, Rect, Sense, Ui, Vec2, pos2, vec2};
use image::{RgbaImage, imageops};
use octavo_reader_fsm::{PanelEvent, PanelState};
use octavo_typeset::{self as typeset, PlacedPicture};

use super::Reader;
use super::tools::DISMISS;
use crate::strings::say;
use crate::ui::{Canvas, Icon, Kit};

const LARGEST_PICTURE: u32 = 4096;
const MOST: f32 = 12.0;
const STEP: f32 = 1.4;
const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

/// Draws a part, given in shares of the whole, with the whole this many pixels wide.
type Source = Arc<dyn Fn(Rect, f32) -> RgbaImage + Send + Sync>;

pub struct Zoom {
    source: Source,
    whole: Canvas,
    /// 1 fits the window.
    factor: f32,
    /// The share of the whole that is at the window's middle.
    middle: Vec2,
    /// The part in view, and the width that it calls for.
    wanted: Option<(Rect, f32)>,
    asked: Option<(Rect, f32)>,
    sharp: Option<((Rect, f32), Canvas)>,
}

impl Reader {
    pub(super) fn zoom_picture(&self, placed: PlacedPicture) {
        self.open_zoom(1.0, move |press| {
            let picture = press.typesetter.picture(&placed, LARGEST_PICTURE)?;
            let size = vec2(picture.width() as f32, picture.height() as f32);
            Some(Arc::new(move |part: Rect, width: f32| {
                let corner = (part.min.to_vec2() * size).round();
                let crop = (part.size() * size).round().max(Vec2::splat(1.0));
                let [to_x, to_y] = <[f32; 2]>::from(crop * width / size.x).map(|side| (side.round() as u32).max(1));
                let part = imageops::crop_imm(&picture, corner.x as u32, corner.y as u32, crop.x as u32, crop.y as u32);
                imageops::resize(&part.to_image(), to_x, to_y, imageops::CatmullRom)
            }))
        });
    }

    /// The page nearest to a point, or else the first.
    pub fn zoom_page(&self, near: Option<Pos2>) {
        let Some(page) = near.and_then(|at| self.page_near(at)).or(self.open_pages().next()) else { return };
        let id = page.proof.id;
        let folio = page.proof.folio;
        self.open_zoom(2.0, move |press| {
            let press = press.clone();
            let size = vec2(press.format.setup.width as f32, press.format.setup.height as f32);
            Some(Arc::new(move |part: Rect, width: f32| {
                let corner = part.min.to_vec2() * size;
                let reach = part.size() * size;
                let area = typeset::Rect { x: corner.x, y: corner.y, width: reach.x, height: reach.y };
                press.typesetter.render_area(id, folio, press.format.palette, area, width / size.x)
            }))
        });
    }

    fn open_zoom(&self, factor: f32, source: impl FnOnce(&super::edition::Press) -> Option<Source> + Send + 'static) {
        self.ask(
            |press| source(press).map(|source| (Canvas::new(&source(WHOLE, 500.0)), source)),
            move |reader, made| {
                let Some((whole, source)) = made else { return };
                reader.tools.zoom = Some(Zoom {
                    source,
                    whole,
                    factor,
                    middle: vec2(0.5, 0.0),
                    wanted: None,
                    asked: None,
                    sharp: None,
                });
                reader.open(PanelEvent::Zoom);
            },
        );
    }

    /// One part is drawn at a time.
    pub(super) fn keep_zoom_up(&mut self, panel: PanelState) {
        let is_gone = panel != PanelState::Zoomed && self.tools.veil.card != Some(PanelState::Zoomed);
        self.tools.zoom.take_if(|zoom| is_gone && zoom.wanted.is_some());
        let Some(zoom) = &mut self.tools.zoom else { return };
        let is_free = zoom.asked == zoom.sharp.as_ref().map(|(part, _)| *part);
        let Some(part) = zoom.wanted.filter(|_| is_free && zoom.wanted != zoom.asked) else { return };
        zoom.asked = Some(part);
        let source = zoom.source.clone();
        self.ask(
            move |_| (Canvas::new(&source(part.0, part.1)), source),
            move |reader, (canvas, source)| {
                if let Some(zoom) = reader.tools.zoom.as_mut().filter(|zoom| Arc::ptr_eq(&zoom.source, &source)) {
                    zoom.sharp = Some((part, canvas));
                }
            },
        );
    }

    pub(super) fn zoomed(&mut self, ui: &mut Ui, kit: &Kit) {
        let (Some(zoom), window) = (&mut self.tools.zoom, ui.max_rect()) else { return };
        kit.claim(ui, window);
        let drag = ui.interact(window, ui.scope_id().with("pan"), Sense::DRAG).drag_delta();
        let fitted = zoom.whole.pixels * (window.shrink(12.0).size() / zoom.whole.pixels).min_elem().max(0.01);
        let mut by = 1.0;
        let mut pan = drag;
        let mut about = Vec2::ZERO;
        ui.input(|input| {
            for event in input.events.iter().filter(|_| ui.is_enabled()) {
                match event {
                    egui::Event::MouseWheel { delta, .. } => {
                        by *= STEP.powf(delta.y / 110.0);
                        about = input.pointer.hover_pos().map_or(Vec2::ZERO, |at| at - window.center());
                    }
                    egui::Event::Key { key, pressed: true, .. } => match key {
                        Key::Plus | Key::Equals => by *= STEP,
                        Key::Minus => by /= STEP,
                        Key::ArrowLeft | Key::ArrowRight => {
                            pan.x += if *key == Key::ArrowLeft { 120.0 } else { -120.0 }
                        }
                        Key::ArrowUp | Key::ArrowDown => pan.y += if *key == Key::ArrowUp { 120.0 } else { -120.0 },
                        _ => {}
                    },
                    _ => {}
                }
            }
        });
        zoom.shift(by, pan, about, fitted, window);
        let whole = Rect::from_min_size(window.center() - zoom.middle * fitted * zoom.factor, fitted * zoom.factor);
        let within = |part: Rect| {
            Rect::from_min_max(whole.lerp_inside(part.min.to_vec2()), whole.lerp_inside(part.max.to_vec2()))
        };
        ui.painter().rect_filled(window, 0, Color32::from_black_alpha(235));
        zoom.whole.paint(ui, whole);
        zoom.sharp.as_ref().inspect(|((part, _), canvas)| canvas.paint(ui, within(*part)));
        let share = |at: Pos2| ((at - whole.min) / whole.size()).to_pos2();
        zoom.wanted = Some((
            Rect::from_min_max(share(window.min), share(window.max)).intersect(WHOLE),
            whole.width() * ui.pixels_per_point(),
        ));

        let corner = window.right_top() + vec2(-28.0, 28.0);
        crate::ui::plate(ui, Rect::from_min_max(corner - vec2(116.0, 24.0), corner + vec2(24.0, 24.0)));
        for (left, icon, key, by) in [(92.0, Icon::Minus, "zoom-out", STEP.recip()), (46.0, Icon::Add, "zoom-in", STEP)]
        {
            if kit.icon_button(ui, corner - vec2(left, 0.0), icon, &say!(key)) {
                zoom.shift(by, Vec2::ZERO, Vec2::ZERO, fitted, window);
                self.services.refresh_controls();
            }
        }
        if kit.icon_button(ui, corner, Icon::Close, &say!("close")) {
            self.services.raise(DISMISS);
        }
    }
}

impl Zoom {
    /// What is at `about`, from the window's middle, stays there.
    fn shift(&mut self, by: f32, pan: Vec2, about: Vec2, fitted: Vec2, window: Rect) {
        let before = fitted * self.factor;
        self.factor = (self.factor * by).clamp(1.0, MOST);
        let size = fitted * self.factor;
        let margin = (window.size() / size / 2.0).min(Vec2::splat(0.5));
        self.middle = (self.middle + about / before - (about + pan) / size).clamp(margin, Vec2::splat(1.0) - margin);
    }
}
