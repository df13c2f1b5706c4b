//! Octavo's own widgets.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use egui::{
    Align, Align2, Color32, Id, Pos2, Rect, Response, Role, Sense, Shadow, Stroke, StrokeKind, Ui, UiBuilder, Vec2,
    WidgetInfo, pos2, vec2,
};
use image::RgbaImage;
use octavo_typeset::{LabelFace, LabelStyle};

use super::pictures::{self, Icon, Picture, Pictures, Subject};
use super::style::{BRASS, CREAM, LEATHER, RULE, TARGET, WELL, sans};
use super::{Entering, Field, Type, cell};
use crate::services::Services;
use crate::strings::say;

pub struct Kit {
    pub(super) services: Rc<Services>,
    pub(super) pictures: RefCell<Pictures>,
    /// Where the pointer belongs to the controls, and not to the scene behind them.
    pub(super) claims: RefCell<Vec<Rect>>,
    pub(super) stand_in: Cell<Option<Id>>,
    /// The row by which an arrow key enters a list: the current one, or else the first in view.
    pub(super) first_row: Cell<Option<Id>>,
    /// Those on show.
    pub(super) fields: RefCell<Vec<Field>>,
    /// The field that is to get the keyboard as soon as it is on show.
    pub(super) due_focus: RefCell<Option<(Field, Entering)>>,
}

/// A panel with a title, which takes the pointer from all that is behind it.
pub struct Sheet {
    pub title: String,
    pub side: Align,
    /// It is smaller if the window is.
    pub size: Vec2,
}

/// How far some controls have faded in. They work only while they are `live`.
#[derive(Clone, Copy)]
pub struct Presence {
    pub opacity: f32,
    pub live: bool,
}

/// Controls that fade as one.
pub fn layer(ui: &mut Ui, Presence { opacity, live }: Presence, contents: impl FnOnce(&mut Ui)) {
    if opacity > 0.0 || live {
        let mut ui =
            ui.new_child(UiBuilder::new().id_salt(std::any::type_name_of_val(&contents)).max_rect(ui.max_rect()));
        ui.multiply_opacity(opacity);
        if !live {
            ui.disable();
        }
        contents(&mut ui);
    }
}

/// The ground of a card or a sheet.
pub fn plate(ui: &Ui, rect: Rect) {
    let shadow = Shadow { offset: [0, 6], blur: 26, spread: 0, color: Color32::from_black_alpha(130) };
    ui.painter().add(shadow.as_shape(rect, 9));
    ui.painter().rect(rect, 9, LEATHER, Stroke::new(1.0, RULE), StrokeKind::Inside);
}

impl Kit {
    pub(super) fn new(services: &Rc<Services>) -> Self {
        Self {
            services: services.clone(),
            pictures: RefCell::default(),
            claims: RefCell::default(),
            stand_in: Cell::default(),
            first_row: Cell::default(),
            fields: RefCell::default(),
            due_focus: RefCell::default(),
        }
    }

    pub(super) fn begin(&self) {
        self.claims.borrow_mut().clear();
        self.fields.borrow_mut().clear();
        self.pictures.borrow_mut().begin();
    }

    /// Names what screen readers are to take as focused, for as long as no control is.
    pub fn stand_in_for_focus(&self, id: Id) {
        self.stand_in.set(Some(id));
    }

    pub fn claim(&self, ui: &Ui, rect: Rect) {
        self.claims.borrow_mut().extend(ui.is_enabled().then_some(rect));
    }

    /// Tells whether the reader has asked to close it.
    #[must_use]
    pub fn sheet(&self, ui: &mut Ui, sheet: Sheet, presence: Presence, contents: impl FnOnce(&mut Ui)) -> bool {
        let mut closes = false;
        layer(ui, presence, |ui| {
            let window = ui.max_rect();
            self.claim(ui, window);
            // A sheet at the side leaves the page in view, so that a setting can be seen to work.
            let is_central = sheet.side == Align::Center;
            ui.painter().rect_filled(window, 0, Color32::from_black_alpha(if is_central { 130 } else { 0 }));
            let room = window.shrink(10.0);
            let rect = Align2([sheet.side, if is_central { Align::Center } else { Align::Min }])
                .align_size_within_rect(sheet.size.min(room.size()), room);
            let travel =
                if self.services.settings().reduced_motion { 0.0 } else { 28.0 * (1.0 - presence.opacity).powi(2) };
            let rect = rect.translate(if is_central { Vec2::Y } else { Vec2::X * sheet.side.to_sign() } * travel);
            let outside = ui.interact(window, ui.scope_id().with("outside"), Sense::CLICK);
            ui.interact(rect, ui.scope_id().with("inside"), Sense::CLICK);
            plate(ui, rect);
            let title = Rect::from_min_size(rect.min + vec2(22.0, 3.0), vec2(rect.width() - 84.0, 56.0));
            self.line(ui, title, &sheet.title, Type::new(25.0, BRASS));
            ui.painter().hline(rect.x_range().shrink(20.0), rect.top() + 58.0, Stroke::new(1.0, RULE));
            let body = Rect::from_min_max(
                rect.min + vec2(20.0, 68.0),
                (rect.max - vec2(20.0, 14.0)).max(rect.min + vec2(60.0, 70.0)),
            );
            contents(&mut ui.new_child(UiBuilder::new().id_salt(&sheet.title).max_rect(body)));
            closes = self.icon_button(ui, rect.right_top() + vec2(-32.0, 30.0), Icon::Close, &say!("close"))
                || outside.clicked();
        });
        closes
    }

    /// Tells whether there has been a press anywhere else, which closes a pop-up.
    #[must_use]
    pub fn pop_up(&self, ui: &Ui, rect: Rect) -> bool {
        self.claim(ui, ui.max_rect());
        let outside = ui.interact(ui.max_rect(), ui.scope_id().with("outside"), Sense::CLICK);
        ui.interact(rect, ui.scope_id().with("inside"), Sense::CLICK);
        outside.clicked()
    }

    /// A round button with a tooltip.
    pub fn icon_button(&self, ui: &Ui, middle: Pos2, icon: Icon, name: &str) -> bool {
        self.tinted_button(ui, middle, icon, name, BRASS)
    }

    pub fn tinted_button(&self, ui: &Ui, middle: Pos2, icon: Icon, name: &str, tint: Color32) -> bool {
        let rect = Rect::from_center_size(middle, Vec2::splat(TARGET + 4.0));
        let response = named(ui, ui.interact(rect, ui.scope_id().with(name), Sense::click()), name, None);
        self.claim(ui, rect);
        let lit = is_lit(&response);
        let ring = if response.has_focus() { Stroke::new(1.5, BRASS) } else { Stroke::NONE };
        ui.painter().circle(middle, 18.0, if lit { WELL } else { ui.visuals().extreme_bg_color }, ring);
        self.icon(ui, middle, icon, if lit { tint.lerp_to_gamma(Color32::WHITE, 0.4) } else { tint });
        if lit {
            let mut painter = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, Id::unique("tooltip")));
            painter.set_opacity(ui.opacity());
            let text = painter.layout_no_wrap(name.into(), sans(13.0), CREAM);
            let size = text.size() + vec2(16.0, 8.0);
            let left = (middle.x - size.x / 2.0).min(ui.ctx().content_rect().right() - size.x - 4.0).max(4.0);
            let is_low = rect.bottom() + size.y > ui.ctx().content_rect().bottom();
            let tip = Rect::from_min_size(pos2(left, if is_low { rect.top() - size.y } else { rect.bottom() }), size);
            painter.rect(tip, 5, WELL, Stroke::new(1.0, RULE), StrokeKind::Inside);
            painter.galley(tip.min + vec2(8.0, 4.0), text, CREAM);
        }
        response.clicked()
    }

    /// A button with words on it. With `chosen`, it is one of a set.
    pub fn button(&self, ui: &Ui, rect: Rect, name: &str, chosen: Option<bool>) -> bool {
        let response = named(ui, ui.interact(rect, ui.scope_id().with(name), Sense::click()), name, chosen);
        self.claim(ui, rect);
        let (fill, ink) = if chosen == Some(true) { (BRASS, WELL) } else { (WELL, CREAM) };
        let edge = if response.has_focus() {
            Stroke::new(2.0, CREAM)
        } else {
            Stroke::new(1.0, if is_lit(&response) { BRASS } else { RULE })
        };
        ui.painter().rect(rect, 6, fill, edge, StrokeKind::Inside);
        self.write(ui, rect.center(), Align2::CENTER_CENTER, name, Type::new(17.0, ink), rect.width() - 6.0);
        response.clicked()
    }

    /// Buttons side by side, named by strings. Gives what the one that was pressed stands for.
    pub fn buttons<T: Copy>(&self, ui: &Ui, row: Rect, buttons: &[(T, &str)]) -> Option<T> {
        let press = |(index, &(value, key))| {
            self.button(ui, cell(row, index, buttons.len()), &say!(key), None).then_some(value)
        };
        buttons.iter().enumerate().map(press).fold(None, Option::or)
    }

    /// A heading, and a button for each option. Their strings are `key`, and `key` joined to the option's.
    pub fn choice<T: Copy + PartialEq>(&self, ui: &mut Ui, key: &str, value: &mut T, options: &[(T, &str)]) {
        self.heading(ui, &say!(key));
        for options in options.chunks(options.len().div_ceil(options.len().div_ceil(4))) {
            let [row] = super::cells(ui);
            for (index, &(option, name)) in options.iter().enumerate() {
                let name = say!(&format!("{key}-{name}"));
                if self.button(ui, cell(row, index, options.len()), &name, Some(*value == option)) {
                    *value = option;
                }
            }
        }
    }

    /// A row of a list, which the caller fills. Tells whether it was pressed.
    pub fn row(&self, ui: &mut Ui, name: &str, height: f32, current: bool) -> (Rect, bool) {
        // Its id must not depend on how many rows above it are laid out.
        let rect = ui.allocate_space(vec2(ui.available_width(), height)).1;
        let response = ui.interact(rect, ui.scope_id().with(name), Sense::click());
        let response = named(ui, response, name, None);
        if ui.is_enabled() && ui.clip_rect().contains(rect.center()) && (current || self.first_row.get().is_none()) {
            self.first_row.set(Some(response.id));
        }
        if response.gained_focus() {
            response.scroll_to_me_animation(Some(Align::Center), egui::style::ScrollAnimation::none());
        }
        if current || is_lit(&response) {
            let edge = if response.has_focus() { Stroke::new(1.0, BRASS) } else { Stroke::NONE };
            let fill = if current { WELL } else { RULE.gamma_multiply(0.45) };
            ui.painter().rect(rect, 6, fill, edge, StrokeKind::Inside);
        }
        (rect.shrink2(vec2(10.0, 0.0)), response.clicked())
    }

    /// A row that shows its name, with a little room left at its end.
    pub fn text_row(&self, ui: &mut Ui, name: &str, current: bool) -> (Rect, bool) {
        let (rect, pressed) = self.row(ui, name, TARGET, current);
        self.line(ui, rect.with_max_x(rect.right() - 48.0), name, Type::new(17.0, if current { BRASS } else { CREAM }));
        (rect, pressed)
    }

    /// Quiet words at the end of a row.
    pub fn aside(&self, ui: &Ui, row: Rect, text: impl ToString) {
        self.write(ui, row.right_center(), Align2::RIGHT_CENTER, &text.to_string(), Type::QUIET, 120.0);
    }

    pub fn icon(&self, ui: &Ui, middle: Pos2, icon: Icon, colour: Color32) {
        let size = self.pixels(24.0);
        let picture = self
            .pictures
            .borrow_mut()
            .get(&self.services, Subject::Icon(icon, size), || move || pictures::icon(icon, size));
        if let Some(picture) = picture {
            picture.paint(ui, middle - picture.size / 2.0, colour);
        }
    }

    /// White, to be tinted. `None` until it has been drawn.
    pub fn label(&self, text: &str, face: LabelFace, size: f32, width: f32, lines: u32) -> Option<Picture> {
        // Widths come in steps, so that a window that is being resized does not redraw every label at every pixel.
        let size = self.pixels(size);
        let width = self.pixels((width / 16.0).floor().max(1.0) * 16.0);
        self.pictures.borrow_mut().get(
            &self.services,
            Subject::Label { text: text.into(), face, size, width, lines },
            || {
                let fonts = self.services.fonts.clone();
                let text = text.to_string();
                let style =
                    LabelStyle { face, size: size as f32, min_size: size as f32, max_width: width, max_lines: lines };
                move || pictures::label(&fonts, &text, &style)
            },
        )
    }

    /// A picture that is `None` until it has been drawn. `draw` is given its height in physical pixels, and makes the
    /// job that draws it.
    pub fn picture<Job>(&self, name: String, height: f32, draw: impl FnOnce(&Services, u32) -> Job) -> Option<Picture>
    where
        Job: FnOnce() -> RgbaImage + Send + 'static,
    {
        let height = self.pixels(height);
        self.pictures.borrow_mut().get(&self.services, Subject::Named(name, height), || draw(&self.services, height))
    }

    fn pixels(&self, logical: f32) -> u32 {
        (logical * self.services.viewport().scale).round() as u32
    }
}

pub fn named(ui: &Ui, response: Response, name: &str, chosen: Option<bool>) -> Response {
    response.widget_info(|| match chosen {
        Some(chosen) => WidgetInfo::selected(Role::RadioButton, ui.is_enabled(), chosen, name),
        None => WidgetInfo::labeled(Role::Button, ui.is_enabled(), name),
    });
    if response.gained_focus() {
        response.scroll_to_me_animation(None, egui::style::ScrollAnimation::none());
    }
    response
}

fn is_lit(response: &Response) -> bool {
    response.hovered() || response.has_focus()
}
