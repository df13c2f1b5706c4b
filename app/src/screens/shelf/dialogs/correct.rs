//! The dialog that corrects a book's title, authors and series.

use std::collections::HashMap;

use egui::Ui;
use octavo_library_store::{Book, BookId, Correction};
use octavo_publication::Series;

use super::DISMISS;
use crate::command::{Command, Commands, Edit};
use crate::strings::say;
use crate::ui::{self, Emphasis, Field, Kit, Typing};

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
}

#[derive(Clone, Copy, PartialEq)]
enum Button {
    Discard,
    Save,
}

impl Correct {
    pub fn begin(&mut self, book: &Book) {
        self.drafts.entry(book.id).or_insert_with(|| Draft::of(book));
    }

    pub fn forget(&mut self, id: BookId) {
        self.drafts.remove(&id);
    }

    pub fn fill(&mut self, ui: &mut Ui, kit: &Kit, book: &Book, commands: &mut Commands) {
        // As it fades away, it shows the book as it now is.
        let mut saved = Draft::of(book);
        let draft = self.drafts.get_mut(&book.id).unwrap_or(&mut saved);
        let mut is_entered = false;
        let buttons = [(Button::Discard, "discard", Emphasis::Destroys), (Button::Save, "save", Emphasis::Primary)];
        let pressed =
            ui::above_buttons(ui, kit, &buttons, |ui| ui::scrolled(ui, |ui| is_entered = draft.fields(ui, kit)));
        if pressed == Some(Button::Discard) {
            self.forget(book.id);
            commands.raise(DISMISS);
        } else if (pressed == Some(Button::Save) || is_entered)
            && let Some(correction) = commands.report(draft.correction())
        {
            commands.push(Command::Edit(Edit::Correct(book.id, Box::new(correction))));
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
        [title, authors, series, index].contains(&Typing::Entered)
    }

    fn correction(&self) -> Result<Correction, String> {
        let number = Some(self.index.trim()).filter(|index| !index.is_empty());
        let parse = |index: &str| index.replace(',', ".").parse().ok().filter(|index: &f64| index.is_finite());
        let index = number.map(|index| parse(index).ok_or_else(|| say!("not-a-number", text = index))).transpose()?;
        let authors = self.authors.split(" & ").map(String::from).collect();
        Ok(Correction { title: self.title.clone(), authors, series: Some(Series { name: self.series.clone(), index }) })
    }
}
