//! Pop-ups over the page: the book's own notes, outside links, definitions, and the menu.

use egui::{Color32, Rect, Role, Sense, Ui, UiBuilder, WidgetInfo, pos2, vec2};
use octavo_geometry::Side;
use octavo_library_store::{Definition, Dictionaries};
use octavo_publication::Locator;
use octavo_reader_fsm::{AppEvent, PanelEvent};

use super::Reader;
use super::framing::Across;
use super::tools::{Act, DISMISS};
use crate::input::Request;
use crate::strings::say;
use crate::ui::{self, Canvas, Icon, Kit, Type};

/// Round a note's text, and under it for its buttons.
const PAD: f32 = 14.0;
const FOOT: f32 = 52.0;

pub struct Popups {
    /// What was pressed.
    pub beside: Rect,
    pub address: String,
    note: Option<(Locator, Canvas, String)>,
    definitions: Vec<Definition>,
    /// Why there are none.
    remarks: Vec<String>,
}

impl Default for Popups {
    fn default() -> Self {
        let (address, note, definitions, remarks) = Default::default();
        Self { beside: Rect::ZERO, address, note, definitions, remarks }
    }
}

impl Reader {
    /// The facing page. With one page across, the larger part of it above or below the sentence.
    fn room_for_note(&self, call: Rect) -> Rect {
        let is_left = call.center().x < self.page_rect(Side::Left).right();
        if self.framing().across == Across::Two {
            return self.page_rect(if is_left { Side::Right } else { Side::Left }).shrink(22.0);
        }
        let page = self.page_rect(if is_left { Side::Left } else { Side::Right }).shrink(8.0);
        let sentence = 3.5 * call.height();
        match call.center().y > page.center().y {
            true => page.with_max_y(call.top() - sentence),
            false => page.with_min_y(call.bottom() + sentence),
        }
    }

    pub(super) fn open_note(&mut self, place: Locator, call: Rect) {
        self.tools.popups.beside = call;
        let width = ((self.room_for_note(call).width() - 2.0 * PAD - 10.0) * self.services.viewport.get().scale) as u32;
        self.ask(
            move |press| {
                (
                    press
                        .typesetter
                        .note(&place, width, press.format.palette)
                        .map(|note| (Canvas::new(&note.picture), note.text)),
                    place,
                )
            },
            |reader, (note, place)| match note {
                Some((canvas, text)) => {
                    reader.tools.popups.note = Some((place, canvas, text));
                    reader.open(PanelEvent::Note);
                }
                None => reader.follow_to(place),
            },
        );
    }

    pub(super) fn book_note(&mut self, ui: &mut Ui, kit: &Kit) {
        let (Some((place, canvas, text)), call) = (&self.tools.popups.note, self.tools.popups.beside) else { return };
        let room = self.room_for_note(call);
        let size = canvas.pixels / ui.pixels_per_point();
        let height = (size.y + 2.0 * PAD + FOOT).min(room.height()).max(FOOT + 3.0 * PAD);
        let top = (call.center().y - height / 2.0).min(room.bottom() - height).max(room.top());
        let card = Rect::from_min_size(pos2(room.left(), top), vec2(room.width().max(3.0 * PAD), height));
        kit.pop_up(ui, card, DISMISS);
        ui::plate(ui, card);
        let (paper, foot) = card.split_top_bottom_at_y(card.bottom() - FOOT);
        let [r, g, b] = self.settings().theme.palette().paper;
        ui.painter().rect_filled(paper.shrink(3.0), 7, Color32::from_rgb(r, g, b));
        ui::scrolled(&mut ui.new_child(UiBuilder::new().id_salt(place).max_rect(paper.shrink(PAD))), |ui| {
            let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
            response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
            canvas.paint(ui, rect);
        });
        if kit.icon_button(ui, foot.right_center() - vec2(28.0, 2.0), Icon::Close, &say!("close")) {
            self.services.raise(DISMISS);
        }
        if kit.button(
            ui,
            Rect::from_min_size(foot.min + vec2(8.0, 4.0), vec2(130.0, ui::TARGET)),
            &say!("go-to-note"),
            None,
        ) {
            self.services.raise(DISMISS);
            self.follow_to(place.clone());
        }
    }

    pub(super) fn link_question(&mut self, ui: &mut Ui, kit: &Kit) {
        let address = &self.tools.popups.address;
        // Escapes keep look-alike and invisible characters from disguising it.
        let shown: String = address
            .chars()
            .map(|c| if c.is_ascii_graphic() { c.into() } else { c.escape_unicode().to_string() })
            .collect();
        let row = ui::above_buttons(ui, |ui| {
            ui::scrolled(ui, |ui| {
                kit.prose(ui, &say!("link-question"), Type::QUIET);
                kit.prose(ui, &shown, Type::BODY);
            });
        });
        let requests = [None, Some(Request::Copy(address.clone())), Some(Request::Open(address.into()))];
        if let Some(chosen) = kit.buttons(ui, row, &[(0, "cancel"), (1, "copy"), (2, "open-link")]) {
            for request in requests[chosen].iter() {
                self.services.request(request.clone());
            }
            self.services.raise(DISMISS);
        }
    }

    pub fn look_up(&self) {
        self.with_selected_text(|reader, _, word| {
            let folder = reader.services.library.folders().dictionaries();
            let look_up = move |_: &_| {
                let dictionaries = Dictionaries::open(&folder);
                let mut remarks: Vec<_> = dictionaries.problems().iter().map(ToString::to_string).collect();
                let found =
                    dictionaries.look_up(&word).map_err(|cause| remarks.push(cause.to_string())).unwrap_or_default();
                if dictionaries.is_empty() {
                    let _the_advice_holds_anyway = std::fs::create_dir_all(&folder);
                    remarks.insert(0, say!("no-dictionaries", folder = folder.display().to_string()));
                } else if found.is_empty() {
                    remarks.insert(0, say!("no-definition", word = word.chars().take(60).collect::<String>()));
                }
                (found, remarks)
            };
            reader.ask(look_up, |reader, answer| {
                (reader.tools.popups.definitions, reader.tools.popups.remarks) = answer;
                reader.open(PanelEvent::Define);
            });
        });
    }

    pub(super) fn definitions(&mut self, ui: &mut Ui, kit: &Kit) {
        ui::scrolled(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            for Definition { dictionary, headword, text } in &self.tools.popups.definitions {
                kit.prose(ui, headword, Type::new(21.0, ui::BRASS));
                kit.prose(ui, text, Type::BODY);
                kit.prose(ui, dictionary, Type::new(13.0, ui::FADED));
                ui.add_space(12.0);
            }
            for remark in self.tools.popups.remarks.iter() {
                kit.prose(ui, remark, Type::BODY);
            }
        });
    }

    pub(super) fn menu(&mut self, ui: &mut Ui, kit: &Kit) {
        let at = self.tools.popups.beside.min;
        let bookmark = if self.bookmarks_here().is_empty() { "bookmark" } else { "unbookmark" };
        let items: [(&str, Act); 8] = [
            (bookmark, |reader| reader.toggle_bookmark()),
            ("pin", Self::toggle_pin),
            ("zoom-page", |reader| reader.zoom_page(Some(reader.tools.popups.beside.min))),
            ("contents", |reader| reader.open(PanelEvent::Contents)),
            ("search", |reader| reader.open(PanelEvent::Search)),
            ("marks", |reader| reader.open(PanelEvent::Marks)),
            ("go-to", |reader| reader.open(PanelEvent::GoTo)),
            ("shelf", |reader| reader.services.raise(AppEvent::Back)),
        ];
        let window = ui.max_rect().shrink(4.0);
        let size = vec2(260.0, items.len() as f32 * ui::TARGET + 12.0);
        let card = Rect::from_min_size(at.min(window.max - size).max(window.min), size);
        kit.pop_up(ui, card, DISMISS);
        ui::plate(ui, card);
        let mut ui = ui.new_child(UiBuilder::new().max_rect(card.shrink(6.0)));
        ui.spacing_mut().item_spacing.y = 0.0;
        for (key, act) in items {
            if kit.text_row(&mut ui, &say!(key), false).1 {
                self.services.raise(DISMISS);
                act(self);
            }
        }
    }
}
