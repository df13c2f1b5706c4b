//! The dialog that corrects what a book says of itself, and changes its cover.

use std::collections::HashMap;

use egui::{Ui, vec2};
use octavo_library_store::{Book, BookId, Correction, Details, Redescription};
use octavo_publication::Series;

use super::DISMISS;
use super::details::beside_cover;
use crate::command::{Command, Commands, Edit};
use crate::input::{Request, Wanted};
use crate::screens::shelf::catalogue::ShelfBook;
use crate::strings::say;
use crate::ui::{self, Emphasis, Field, Kit, Typing};

const DESCRIPTION_HEIGHT: f32 = 130.0;

/// A draft that is left stays for the next time.
#[derive(Default)]
pub struct Correct {
    drafts: HashMap<BookId, Draft>,
}

/// What is in the fields.
struct Draft {
    title: String,
    authors: String,
    series: String,
    index: String,
    language: String,
    subjects: String,
    /// `None` until the book's own has been read.
    description: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Button {
    Discard,
    ChangeCover,
    OwnCover,
    Save,
}

impl Correct {
    pub fn begin(&mut self, book: &Book) {
        self.drafts.entry(book.id).or_insert_with(|| Draft::of(book));
    }

    pub fn forget(&mut self, id: BookId) {
        self.drafts.remove(&id);
    }

    pub fn fill(
        &mut self,
        ui: &mut Ui,
        kit: &Kit,
        shelved: &ShelfBook,
        more: Option<&Details>,
        commands: &mut Commands,
    ) {
        let book = &shelved.book;
        // As it fades away, it shows the book as it now is.
        let mut saved = Draft::of(book);
        let draft = self.drafts.get_mut(&book.id).unwrap_or(&mut saved);
        if let Some(details) = more {
            draft.description.get_or_insert_with(|| details.description.clone().unwrap_or_default());
        }
        let mut buttons = vec![(Button::Discard, "discard", Emphasis::Destroys)];
        if more.is_some_and(|details| details.has_chosen_cover) {
            buttons.push((Button::OwnCover, "own-cover", Emphasis::Plain));
        }
        buttons.extend([
            (Button::ChangeCover, "change-cover", Emphasis::Plain),
            (Button::Save, "save", Emphasis::Primary),
        ]);
        let mut is_entered = false;
        let pressed = ui::above_buttons(ui, kit, &buttons, |ui| {
            beside_cover(ui, kit, shelved, |ui| is_entered = draft.fields(ui, kit));
        });
        match pressed.or(is_entered.then_some(Button::Save)) {
            Some(Button::Discard) => {
                self.forget(book.id);
                commands.raise(DISMISS);
            }
            Some(Button::ChangeCover) => commands.request(Request::PickFiles(Wanted::Cover(book.id))),
            Some(Button::OwnCover) => commands.push(Command::Edit(Edit::ChangeCover(book.id, None))),
            Some(Button::Save) => {
                if let Some(correction) = commands.report(draft.correction()) {
                    let more = draft.redescription(book).map(Box::new);
                    commands.push(Command::Edit(Edit::Correct(book.id, Box::new(correction), more)));
                }
            }
            None => {}
        }
    }
}

impl Draft {
    fn of(book: &Book) -> Self {
        let series = book.series.as_ref();
        Self {
            title: book.title.clone(),
            authors: book.authors.join(" & "),
            series: series.map(|series| series.name.clone()).unwrap_or_default(),
            index: series.and_then(|series| series.index).map(|index| index.to_string()).unwrap_or_default(),
            language: book.language.clone().unwrap_or_default(),
            subjects: book.subjects.join("; "),
            description: None,
        }
    }

    /// Tells whether Enter was pressed in one.
    fn fields(&mut self, ui: &mut Ui, kit: &Kit) -> bool {
        kit.heading(ui, &say!("field-title"));
        let [rect] = ui::cells(ui);
        let title = kit.field(ui, rect, Field::Title, &mut self.title);
        kit.heading(ui, &say!("field-authors"));
        let [rect] = ui::cells(ui);
        let authors = kit.field(ui, rect, Field::Authors, &mut self.authors);
        kit.heading(ui, &say!("field-series"));
        let [row] = ui::cells(ui);
        let (left, right) = row.split_left_right_at_x((row.right() - 96.0).max(row.center().x));
        let series = kit.field(ui, left.with_max_x(right.left() - 8.0), Field::Series, &mut self.series);
        let index = kit.field(ui, right, Field::SeriesIndex, &mut self.index);
        kit.heading(ui, &say!("subjects-and-language"));
        let [row] = ui::cells(ui);
        let (left, right) = row.split_left_right_at_x((row.right() - 96.0).max(row.center().x));
        let subjects = kit.field(ui, left.with_max_x(right.left() - 8.0), Field::Subjects, &mut self.subjects);
        let language = kit.field(ui, right, Field::Language, &mut self.language);
        kit.heading(ui, &say!("field-description"));
        let rect = ui.allocate_space(vec2(ui.available_width(), DESCRIPTION_HEIGHT)).1;
        let description = self.description.as_mut().map(|text| kit.field(ui, rect, Field::Description, text));
        [title, authors, series, index, subjects, language].contains(&Typing::Entered)
            || description == Some(Typing::Entered)
    }

    fn redescription(&self, book: &Book) -> Option<Redescription> {
        let mut edits = Redescription::default();
        edits.description = self.description.clone()?;
        edits.language.clone_from(&self.language);
        // A subject may have a semicolon of its own, and must not be split unless it has been edited.
        let is_untouched = self.subjects == book.subjects.join("; ");
        edits.subjects =
            if is_untouched { book.subjects.clone() } else { self.subjects.split(';').map(String::from).collect() };
        Some(edits)
    }

    fn correction(&self) -> Result<Correction, String> {
        let number = Some(self.index.trim()).filter(|index| !index.is_empty());
        let parse = |index: &str| index.replace(',', ".").parse().ok().filter(|index: &f64| index.is_finite());
        let index = number.map(|index| parse(index).ok_or_else(|| say!("not-a-number", text = index))).transpose()?;
        let authors = self.authors.split(" & ").map(String::from).collect();
        Ok(Correction { title: self.title.clone(), authors, series: Some(Series { name: self.series.clone(), index }) })
    }
}
