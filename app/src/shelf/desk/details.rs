//! A book's details card, and the card that corrects them.

use egui::{Color32, Ui, UiBuilder, vec2};
use octavo_library_store::{Book, Correction, Details};
use octavo_publication::Series;
use octavo_reader_fsm::{AppEvent, DeskEvent};

use crate::info::pair;
use crate::input::Request;
use crate::shelf::{Shelf, card, list};
use crate::strings::say;
use crate::ui::{self, Kit, Type, Typing};

const COVER: f32 = 300.0;
const CHARACTERS_A_WORD: u64 = 6;

/// What is in the fields.
pub struct Draft {
    title: String,
    authors: String,
    series: String,
    index: String,
}

#[derive(Clone, Copy)]
enum Act {
    Raise(AppEvent),
    Finish,
    ShowFile,
    Remove,
}

impl Draft {
    pub fn of(book: &Book) -> Self {
        let series = book.series.as_ref();
        Self {
            title: book.title.clone(),
            authors: book.authors.join(" & "),
            series: series.map(|series| series.name.clone()).unwrap_or_default(),
            index: series.and_then(|series| series.index).map(|index| index.to_string()).unwrap_or_default(),
        }
    }

    fn correction(&self) -> Result<Correction, String> {
        let number = Some(self.index.trim()).filter(|index| !index.is_empty());
        let parse = |index: &str| index.replace(',', ".").parse().ok().filter(|index: &f64| index.is_finite());
        let index = number.map(|index| parse(index).ok_or_else(|| say!("not-a-number", text = index))).transpose()?;
        let authors = self.authors.split(" & ").map(String::from).collect();
        Ok(Correction { title: self.title.clone(), authors, series: Some(Series { name: self.series.clone(), index }) })
    }
}

impl Shelf {
    pub(super) fn details(&mut self, ui: &mut Ui, kit: &Kit) {
        let Some(&volume) = self.desk.subject.first() else { return };
        let book = &self.stock[volume].book;
        let more = self.desk.details.as_ref().filter(|(other, _)| other.id == book.id);
        let finish = if book.finished { "mark-unfinished" } else { "mark-finished" };
        let desk = |event| Act::Raise(AppEvent::Desk(event));
        let acts = [
            (Act::Raise(AppEvent::Open(volume)), "read"),
            (desk(DeskEvent::Edit), "edit"),
            (desk(DeskEvent::Collect), "collect"),
            (Act::Finish, finish),
            (Act::ShowFile, "show-file"),
            (Act::Remove, "remove"),
        ];
        let is_wide = ui.available_width() > 680.0;
        let mut first_row = None;
        let last_row = ui::above_buttons(ui, |ui| {
            if is_wide {
                describe(ui, kit, book, more);
            } else {
                first_row = Some(ui::above_buttons(ui, |ui| describe(ui, kit, book, more)));
            }
        });
        let rows: Vec<_> = first_row.into_iter().chain([last_row]).collect();
        let pressed =
            rows.iter().zip(acts.chunks(acts.len() / rows.len())).map(|(row, acts)| kit.buttons(ui, *row, acts));
        match pressed.fold(None, Option::or) {
            Some(Act::Raise(event)) => self.services.raise(event),
            Some(Act::Finish) => self.toggle_finished(&[volume]),
            Some(Act::ShowFile) => more
                .and_then(|(_, details)| details.file.parent())
                .into_iter()
                .for_each(|folder| self.services.request(Request::Open(folder.into()))),
            Some(Act::Remove) => {
                self.dismiss();
                self.remove(&[volume]);
            }
            None => {}
        }
    }

    pub(super) fn editing(&mut self, ui: &mut Ui, kit: &Kit) {
        let Some(&volume) = self.desk.subject.first() else { return };
        let book = &self.stock[volume].book;
        let mut entered = false;
        let id = book.id;
        let mut saved = Draft::of(book);
        let draft = self.desk.drafts.get_mut(&volume).unwrap_or(&mut saved);
        let row = ui::above_buttons(ui, |ui| {
            ui::scrolled(ui, |ui| {
                for (key, text) in [("field-title", &mut draft.title), ("field-authors", &mut draft.authors)] {
                    kit.heading(ui, &say!(key));
                    let [rect] = ui::cells(ui);
                    entered |= kit.field(ui, rect, key, text) == Typing::Entered;
                }
                kit.heading(ui, &say!("field-series"));
                let [name, _, _, index] = ui::cells(ui);
                entered |= kit.field(ui, name.with_max_x(index.left() - 6.0), "field-series", &mut draft.series)
                    == Typing::Entered;
                entered |= kit.field(ui, index, "field-index", &mut draft.index) == Typing::Entered;
            });
        });
        let done = move |shelf: &mut Self| {
            shelf.desk.drafts.remove(&volume);
            shelf.dismiss();
        };
        match (
            kit.buttons(ui, row, &[(false, "discard"), (true, "save")]).or(entered.then_some(true)),
            draft.correction(),
        ) {
            (Some(true), Ok(correction)) => self.edit_then(move |library| library.correct(id, &correction), done),
            (Some(true), Err(complaint)) => self.services.notify(complaint),
            (Some(false), _) => done(self),
            (None, _) => {}
        }
    }
}

fn describe(ui: &mut Ui, kit: &Kit, book: &Book, more: Option<&(Book, Details)>) {
    let mut room = ui.available_rect_before_wrap();
    if room.width() > 480.0 {
        let cover = kit.cover(book, COVER.min(room.height()).max(20.0));
        cover.inspect(|cover| cover.paint(ui, room.min + vec2(0.0, 4.0), Color32::WHITE));
        room.min.x += cover.map_or(0.66 * COVER, |cover| cover.size.x) + 22.0;
    }
    ui::scrolled(&mut ui.new_child(UiBuilder::new().max_rect(room)), |ui| {
        ui.spacing_mut().item_spacing.y = 5.0;
        kit.prose(ui, &book.authors.join(", "), Type::new(21.0, ui::CREAM));
        let details = more.map(|(_, details)| details);
        let warnings = more.map_or(&book.warnings, |(book, _)| &book.warnings);
        let file = |details: &Details| {
            let size = format!("{:.1}", (details.size as f64 / 1e6).max(0.1));
            say!("file-of-size", file = details.file.display().to_string(), size = size)
        };
        let facts = [
            ("field-series", card::series(book)),
            ("order-progress", card::progress(book)),
            ("length", say!("about-words", count = book.length.div_ceil(1000 * CHARACTERS_A_WORD))),
            ("collect", book.collections.join(", ")),
            ("subjects", book.subjects.join("; ")),
            ("publisher", details.and_then(|details| details.publisher.clone()).unwrap_or_default()),
            ("order-added", list::ago(book.added)),
            ("file", details.map(file).unwrap_or_default()),
        ];
        let [before, after] = [&facts[..3], &facts[3..]].map(|facts| facts.iter().filter(|(_, fact)| !fact.is_empty()));
        for (key, fact) in before {
            pair(ui, kit, 0.22, &say!(key), fact);
        }
        if let Some(description) = details.and_then(|details| details.description.as_ref()) {
            ui.add_space(6.0);
            kit.prose(ui, description, Type::BODY);
            ui.add_space(6.0);
        }
        for (key, fact) in after {
            pair(ui, kit, 0.22, &say!(key), fact);
        }
        if !warnings.is_empty() {
            kit.heading(ui, &say!("warnings"));
            for warning in warnings.iter() {
                kit.prose(ui, warning, Type::QUIET);
            }
        }
    });
}
