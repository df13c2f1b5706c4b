//! Buttons and panels. egui lays them out, but only when what they show has changed; other frames reuse its triangles.

mod kit;
mod layout;
mod paint;
mod pictures;
mod style;
mod text;

use std::rc::Rc;
use std::time::Duration;

use egui::accesskit::{Action, ActionRequest, Role, TreeId, TreeUpdate};
use egui::{Context, Event, RawInput, Rect, Ui, pos2};
pub use kit::{Kit, Sheet, layer, named, plate};
use layout::scroller;
pub use layout::{above_buttons, cell, cells, rows, scrolled};
use octavo_reader_fsm::Point;
pub use paint::Painter;
pub use pictures::{Canvas, Drawn, Icon, label as lettering};
pub use style::{BRASS, CREAM, FADED, RIBBON, RULE, SHEET_SECONDS, TARGET, WELL, sans, serif};
pub use text::{Arrival, PASSAGE, Text, Type, Typing, is_plain};

use crate::input::Request;
use crate::services::Services;

pub struct Controls {
    services: Rc<Services>,
    context: Context,
    kit: Kit,
    events: Vec<Event>,
    pub painter: Painter,
    /// What screen readers, and scripts, know of the window.
    tree: Option<TreeUpdate>,
    /// Counts the changes of the tree.
    pub revision: u64,
}

impl Controls {
    pub fn new(services: &Rc<Services>) -> Self {
        let context = Context::default();
        context.enable_accesskit();
        style::apply(&context);
        let kit = Kit::new(services);
        let painter = Painter::new(&services.gpu);
        Self { services: services.clone(), context, kit, events: Vec::new(), painter, tree: None, revision: 0 }
    }

    pub fn send(&mut self, event: Event) {
        self.events.push(event);
        self.services.refresh_controls();
    }

    pub fn receive(&mut self, drawn: Drawn) {
        self.kit.pictures.borrow_mut().receive(&self.context, drawn);
        self.services.refresh_controls();
    }

    /// Tells whether egui wants to run again at the next frame, as it does while a list scrolls.
    pub fn run(&mut self, now: Duration, mut lay_out: impl FnMut(&mut Ui, &Kit)) -> bool {
        let viewport = self.services.viewport.get();
        let is_arrow =
            |event: &Event| matches!(event, Event::Key { key: egui::Key::ArrowDown | egui::Key::ArrowUp, .. });
        let enters_list = self.events.iter().any(is_arrow) && (self.is_typing() || !self.has_focus());
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_max(pos2(0.0, 0.0), viewport.size().to_array().into())),
            time: Some(now.as_secs_f64()),
            events: std::mem::take(&mut self.events),
            ..RawInput::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(viewport.scale);
        let mut output = self.context.run_ui(input, |ui| {
            self.kit.begin();
            lay_out(ui, &self.kit);
        });
        if let Some(row) = self.kit.doorway.take().filter(|_| enters_list) {
            self.context.memory_mut(|memory| memory.request_focus(row));
            self.services.refresh_controls();
        }
        self.painter.set(&mut output.textures_delta, self.context.tessellate(output.shapes, output.pixels_per_point));
        for command in output.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.services.request(Request::Copy(text));
            }
        }
        if let Some((tree, id)) = output.platform_output.accesskit_update.as_mut().zip(self.kit.stand_in.take())
            && !self.has_focus()
        {
            tree.focus = id.accesskit_id();
        }
        if self.tree != output.platform_output.accesskit_update {
            self.tree = output.platform_output.accesskit_update;
            self.revision = self.revision + 1;
        }
        output.viewport_output.values().any(|viewport| viewport.repaint_delay.is_zero())
    }

    pub fn covers(&self, Point(at): Point) -> bool {
        self.kit.claims.borrow().iter().any(|rect| rect.contains(at.into()))
    }

    pub fn has_focus(&self) -> bool {
        self.context.memory(|memory| memory.focused().is_some())
    }

    pub fn is_in_field(&self, key: &str) -> bool {
        self.context.memory(|memory| memory.has_focus(egui::Id::unique(key)))
    }

    pub fn drop_focus(&self) {
        if let Some(id) = self.context.memory(|memory| memory.focused()) {
            self.context.memory_mut(|memory| memory.surrender_focus(id));
            self.services.refresh_controls();
        }
    }

    pub fn is_typing(&self) -> bool {
        self.context.text_edit_focused()
    }

    pub fn tree(&self) -> Option<&TreeUpdate> {
        self.tree.as_ref()
    }

    /// The accessible name of each control on offer, and the request that presses it.
    pub fn on_offer(&self) -> impl Iterator<Item = (&str, ActionRequest)> {
        let mut nodes: Vec<_> = self.tree.iter().flat_map(|tree| &tree.nodes).collect();
        // egui lists them in no order. By their feet, books of different heights come out row by row.
        nodes.sort_by_key(|(_, node)| node.bounds().map(|bounds| ((bounds.y1 / 32.0) as i32, bounds.x0 as i32)));
        nodes.into_iter().filter(|(_, node)| !node.is_disabled() && node.supports_action(Action::Click)).filter_map(
            |(id, node)| {
                let is_field = matches!(node.role(), Role::TextInput | Role::MultilineTextInput);
                let action = if is_field { Action::Focus } else { Action::Click };
                Some((node.label()?, ActionRequest { action, target_tree: TreeId::ROOT, target_node: *id, data: None }))
            },
        )
    }
}
