//! Messages for the reader: the action of `notice.fsm`, and the card that shows them.

use egui::{Id, Rect, Role, Sense, Ui, WidgetInfo, accesskit::Live, pos2, vec2};
use octavo_reader_fsm::{AppEvent, NoticeController, NoticeEvent};
use octavo_typeset::LabelFace;

use crate::motion::Fade;
use crate::services::Services;
use crate::strings::say;
use crate::ui::{self, Icon, Kit};

const MOST_SHOWN: usize = 5;

#[derive(Default)]
pub struct Notices {
    pub opacity: Fade,
    pub unread: Vec<String>,
    /// Kept only so that the card has something to show as it fades.
    read: Vec<String>,
}

impl NoticeController for Notices {
    fn do_mark_read(&mut self) {
        self.read = std::mem::take(&mut self.unread);
    }
}

impl Notices {
    pub fn post(&mut self, message: String) {
        if self.unread.last() != Some(&message) {
            self.unread.push(message);
        }
    }

    pub fn card(&self, ui: &Ui, kit: &Kit, services: &Services) {
        let (messages, window) = (if self.unread.is_empty() { &self.read } else { &self.unread }, ui.max_rect());
        let more = (messages.len() > MOST_SHOWN).then(|| say!("more-messages", count = messages.len() - MOST_SHOWN));
        let shown: Vec<_> = messages.iter().take(MOST_SHOWN).chain(&more).map(String::as_str).collect();
        let lines: Vec<_> = shown
            .iter()
            .filter_map(|text| kit.label(text, LabelFace::Regular, 17.0, (window.width() - 100.0).min(700.0), 5))
            .collect();
        let text =
            lines.iter().fold(vec2(60.0, -8.0), |size, line| vec2(size.x.max(line.size.x), size.y + line.size.y + 8.0));
        let size = vec2(text.x + 76.0, text.y.max(24.0) + 28.0);
        let rect = Rect::from_min_size(
            pos2(window.center().x - size.x / 2.0, (window.bottom() - 80.0 - size.y).max(4.0)),
            size,
        );
        ui::plate(ui, rect);
        let mut y = rect.center().y - text.y / 2.0;
        for line in lines {
            line.paint(ui, pos2(rect.left() + 20.0 + (text.x - line.size.x) / 2.0, y), ui::CREAM);
            y += line.size.y + 8.0;
        }
        let alert = ui.interact(rect, Id::unique("notice"), Sense::hover());
        alert.widget_info(|| WidgetInfo::labeled(Role::Label, true, shown.join("\n")));
        ui.ctx().accesskit_node_builder(alert.id, |node| node.set_live(Live::Polite));
        if kit.icon_button(ui, rect.right_top() + vec2(-27.0, 26.0), Icon::Close, &say!("dismiss")) {
            services.raise(AppEvent::Notice(NoticeEvent::Dismiss));
        }
    }
}
