//! The reader's buttons and the page slider. They keep to the strips above and below the pages.

use egui::{Align2, Color32, Id, Rect, Role, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};
use octavo_reader_fsm::{AppEvent, PanelController, PanelEvent};
use octavo_typeset::PageNumber;

use super::tools::Act;
use super::{Goal, Reader, Showing, Trip};
use crate::strings::say;
use crate::ui::{self, Icon, Kit, Type};

/// From the window's edge to the middle of a strip.
const STRIP: f32 = 21.0;

/// From one button to the next. Seven must fit across the window.
fn button_step(ui: &Ui) -> f32 {
    (ui.max_rect().width() / 7.3).min(46.0)
}

impl Reader {
    pub(super) fn bar(&mut self, ui: &Ui, kit: &Kit) {
        let window = ui.max_rect();
        let step = button_step(ui);
        let left: [(Icon, &str, Act); 4] = [
            (Icon::Shelf, "shelf", |reader| reader.services.raise(AppEvent::Back)),
            (Icon::Contents, "contents", |reader| reader.open(PanelEvent::Contents)),
            (Icon::Search, "search", |reader| reader.open(PanelEvent::Search)),
            (Icon::Marks, "marks", |reader| reader.open(PanelEvent::Marks)),
        ];
        let bookmark = if self.bookmarks_here().is_empty() {
            (Icon::Bookmark, "bookmark")
        } else {
            (Icon::Bookmarked, "unbookmark")
        };
        let right: [(Icon, &str, Act); 3] = [
            match self.has_pin() {
                true => (Icon::Pin, "peek", |reader| reader.open(PanelEvent::Peek)),
                false => (Icon::Pin, "pin", Self::toggle_pin),
            },
            (bookmark.0, bookmark.1, |reader| reader.toggle_bookmark()),
            (Icon::Settings, "settings", |reader| reader.services.raise(AppEvent::Settings)),
        ];
        let places = (0..4)
            .map(|index| 0.6 + index as f32)
            .chain((0..3).map(|index| window.width() / step - 2.6 + index as f32));
        for (place, (icon, key, act)) in places.zip(left.into_iter().chain(right)) {
            if kit.icon_button(ui, pos2(place * step, STRIP + 1.0), icon, &say!(key)) {
                act(self);
            }
        }
        let room = window.width() - 9.0 * step;
        if let Some(text) =
            self.outlook().filter(|_| room > 200.0).and_then(|outlook| kit.text(ui, &outlook, Type::QUIET, room))
        {
            let rect = Rect::from_center_size(pos2(window.center().x, STRIP - 6.0), text.size());
            ui.painter().rect_filled(rect.expand2(vec2(12.0, 3.0)), 12, ui::WELL);
            text.paint(ui, rect.min);
        }
        self.foot(ui, kit, step);
    }

    /// Pages left in the chapter, and the time that they and the book will take.
    fn outlook(&self) -> Option<String> {
        let (loan, edition) = self.edition()?;
        let [first, last] = edition.numbers(loan.turning.rest)?;
        let pages = edition.press.count.as_ref()?.pages();
        let end =
            self.chapter_starts().iter().map(|start| start.0).filter(|start| *start > last).min().unwrap_or(pages + 1);
        let a_page = loan.length as f32 / pages as f32 * loan.trail.kept.pace() / 60.0;
        let [chapter, book] = [end, pages + 1].map(|end| match ((end - first) as f32 * a_page).ceil() as u32 {
            minutes @ ..90 => say!("minutes", count = minutes),
            minutes => say!("hours", count = (minutes + 30) / 60),
        });
        Some(say!("outlook", pages = end - 1 - last, chapter = chapter, book = book))
    }

    fn foot(&mut self, ui: &Ui, kit: &Kit, step: f32) {
        let window = ui.max_rect();
        let y = ui.max_rect().bottom() - STRIP;
        let Some(trail) = self.loan.as_ref().map(|loan| &loan.trail) else { return };
        let ways = [(1.6, Icon::Back, "back", trail.back.len()), (2.6, Icon::Forward, "forward", trail.forward.len())];
        // A narrow window cannot keep room for buttons that are not there.
        let is_narrow = window.width() < 600.0;
        let start = ways.iter().filter(|way| way.3 > 0 || !is_narrow).fold(0.6, |_, way| way.0) + 0.8;
        for (place, icon, key, count) in ways {
            if count > 0 && kit.icon_button(ui, pos2(place * step, y), icon, &say!(key)) {
                self.retrace(icon == Icon::Back);
            }
        }
        let Showing { page: Some(page), pages: Some(pages), .. } = self.showing() else { return };
        let width = step * if is_narrow { 1.1 } else { 3.0 };
        let button = Rect::from_center_size(pos2(window.right() - width / 2.0 - 4.0, y), vec2(width, ui::TARGET));
        let response = ui::named(ui, ui.interact(button, Id::unique("go to"), Sense::click()), &say!("go-to"), None);
        let colour = if response.hovered() || response.has_focus() { ui::BRASS } else { ui::FADED };
        let number = if is_narrow { page.to_string() } else { say!("page-of", page = page, pages = pages) };
        kit.write(
            ui,
            button.center() + vec2(0.0, 5.0),
            Align2::CENTER_CENTER,
            &number,
            Type::new(15.0, colour),
            button.width(),
        );
        kit.claim(ui, button);
        if response.clicked() {
            self.open(PanelEvent::GoTo);
        }
        self.slider(
            ui,
            kit,
            Rect::from_x_y_ranges(start * step..=button.left() - 0.3 * step, button.y_range()),
            page,
            pages,
        );
    }

    fn slider(&mut self, ui: &Ui, kit: &Kit, rect: Rect, page: u32, pages: u32) {
        let response = ui.interact(rect, Id::unique("slider"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Slider, ui.is_enabled(), say!("slider")));
        ui.ctx().accesskit_node_builder(response.id, |node| {
            node.remove_action(egui::accesskit::Action::Click);
            node.set_numeric_value(page.into());
        });
        kit.claim(ui, rect);
        let [from, to] =
            if self.bound().sign() > 0.0 { [rect.left(), rect.right()] } else { [rect.right(), rect.left()] };
        let y = rect.center().y + 6.0;
        let last = (pages - 1).max(1) as f32;
        let x_of = |page: u32| egui::lerp(from..=to, (page - 1) as f32 / last);
        ui.painter().line_segment([pos2(from, y), pos2(to, y)], Stroke::new(2.0, ui::RULE));
        ui.painter().line_segment([pos2(from, y), pos2(x_of(page), y)], Stroke::new(2.0, ui::BRASS));
        for start in self.chapter_ticks(rect.width()) {
            _ = ui.painter().vline(
                x_of(start.0).round(),
                y - 4.0..=y + 4.0,
                Stroke::new(1.0, ui::FADED.gamma_multiply(0.6)),
            )
        }
        // A drag that is called off ends far outside the window.
        let pointer = response.interact_pointer_pos().or(response.hover_pos()).filter(|at| at.y > -5e3);
        let under = pointer.map(|at| {
            PageNumber(1 + (((at.x - from) / (to - from)).clamp(0.0, 1.0) * last).round() as u32).min(PageNumber(pages))
        });
        let knob = under.filter(|_| response.dragged()).map_or(page, |under| under.0);
        ui.painter().circle(pos2(x_of(knob), y), 6.5, ui::BRASS, Stroke::new(1.5, Color32::from_black_alpha(140)));
        if let Some(under) = under {
            self.show_preview(ui, kit, under, pos2(x_of(under.0), rect.top() - 4.0), Align2::CENTER_BOTTOM);
            if response.clicked() || response.drag_stopped() {
                self.travel(Goal::Page(under), Trip::Excursion);
            }
        }
    }

    /// The starts of as many levels of the contents as can be told apart.
    fn chapter_ticks(&self, width: f32) -> impl Iterator<Item = PageNumber> {
        let entries =
            self.loan.as_ref().and_then(|loan| loan.publication.as_ref()).map_or(&[][..], |book| book.contents());
        let fits = |depth: &usize| entries.iter().filter(|entry| entry.depth <= *depth).count() as f32 * 4.0 < width;
        let deepest = (0..4).take_while(fits).last();
        entries
            .iter()
            .zip(self.chapter_starts())
            .filter(move |(entry, _)| Some(entry.depth) <= deepest)
            .map(|(_, start)| *start)
    }

    /// It stays in view when the other buttons fade, so that the way back is never hidden.
    pub(super) fn ribbon_button(&mut self, ui: &Ui, kit: &Kit) {
        let at = ui.max_rect().left_bottom() + vec2(0.6 * button_step(ui), -STRIP);
        let is_away = self.loan.as_ref().is_some_and(|loan| loan.trail.kept.ribbon.is_some());
        if is_away && kit.tinted_button(ui, at, Icon::Ribbon, &say!("to-ribbon"), ui::RIBBON) {
            self.return_to_ribbon();
        }
    }
}
