//! The panel that lists a book's marks with their whole notes, and finds some among them.

use std::collections::HashMap;

use egui::{Rect, Ui, pos2, vec2};
use octavo_library_store::{Chapters, ExportFormat, Mark, MarkKind};
use octavo_publication::fold;

use super::{HighlightColour, Message, colour_of, words_of};
use crate::document::Caret;
use crate::input::{Request, Wanted};
use crate::jobs::Task;
use crate::screens::reader::tools::{Action, Outbox, Reading};
use crate::screens::reader::view::BOOKMARK;
use crate::session::{Goal, KeyedMark, Trip};
use crate::strings::say;
use crate::ui::{self, Emphasis, Field, Icon, Kit, Text, Type, Typing};

/// At the end of a row, for its buttons, and on either side of its words.
const BUTTONS: f32 = 44.0;
const PAD: f32 = 10.0;
/// Under a row.
const FOOT: f32 = 18.0;
const NOTE: Type = Type::new(15.0, ui::BRASS).lines(400);

#[derive(Default)]
pub struct List {
    words: String,
    /// The only one that is listed. Bookmarks have one of their own.
    colour: Option<[u8; 3]>,
    /// Through the contents, to each mark.
    paths: HashMap<Caret, String>,
    finding_paths: Task<Vec<(Caret, String)>>,
}

#[derive(Clone, Copy)]
enum Button {
    Export(ExportFormat),
    Import,
}

impl List {
    pub fn update(&mut self, reading: &Reading, out: &mut Outbox) {
        match self.finding_paths.poll().map(|outcome| out.report(outcome)) {
            Some(Some(paths)) => self.paths.extend(paths),
            // They are listed without, rather than failing again at every update.
            Some(None) => self.paths.extend(reading.session.marks().placed().map(|mark| (mark.start(), String::new()))),
            None => {}
        }
        let starts = reading.session.marks().placed().map(KeyedMark::start);
        let missing: Vec<_> = starts.filter(|start| !self.paths.contains_key(start)).collect();
        let is_due = !missing.is_empty() && !self.finding_paths.is_running();
        if let Some(document) = reading.session.document().filter(|_| is_due).cloned() {
            self.finding_paths = reading.services.jobs.spawn(move || {
                let chapters = Chapters::of(document.publication());
                missing.into_iter().map(|start| (start, chapters.path(&start.locator()))).collect()
            });
        }
    }

    pub fn show(&mut self, ui: &mut Ui, kit: &Kit, reading: &Reading, out: &mut Outbox) {
        let buttons = [
            (Button::Export(ExportFormat::Markdown), "export-markdown", Emphasis::Plain),
            (Button::Export(ExportFormat::WebAnnotation), "export-json", Emphasis::Plain),
            (Button::Import, "import-marks", Emphasis::Plain),
        ];
        match ui::above_buttons(ui, kit, &buttons, |ui| self.fill(ui, kit, reading, out)) {
            Some(Button::Export(format)) => out.act(Action::ExportMarks(format)),
            Some(Button::Import) => out.request(Request::PickFiles(Wanted::Notes)),
            None => {}
        }
    }

    fn fill(&mut self, ui: &mut Ui, kit: &Kit, reading: &Reading, out: &mut Outbox) {
        let all = reading.session.marks().all();
        if all.is_empty() {
            return kit.nothing_here(ui, Icon::Marks, &say!("no-marks"));
        }
        let is_changed = self.filters(ui, kit, all);
        let words = fold(&self.words);
        let marks: Vec<_> = all.iter().filter(|keyed| self.admits(keyed, &words)).collect();
        if marks.is_empty() {
            kit.nothing_here(ui, Icon::Search, &say!("no-such-marks"));
        }
        let width = ui.available_width() - BUTTONS - 2.0 * PAD;
        let note = |keyed: &KeyedMark| note_lines(ui, kit, &keyed.mark.note, width).collect::<Vec<_>>();
        let notes: Vec<_> = marks.iter().map(|keyed| note(keyed)).collect();
        let height = |note: &Vec<Text>| ui::PASSAGE + note.iter().map(|lines| lines.size().y).sum::<f32>() + FOOT;
        let heights: Vec<_> = notes.iter().map(height).collect();
        ui::uneven_rows(ui, &heights, is_changed.then_some(0), |ui, index| {
            self.row(ui, kit, marks[index], &notes[index], reading, out);
        });
    }

    /// A field, and a swatch for each colour that is in use. Tells whether either was changed.
    fn filters(&mut self, ui: &mut Ui, kit: &Kit, marks: &[KeyedMark]) -> bool {
        let known = HighlightColour::ALL
            .map(|colour| (colour.rgb(), colour.key()))
            .into_iter()
            .chain([(BOOKMARK, "bookmarks")]);
        let used: Vec<_> = known.filter(|(rgb, _)| marks.iter().any(|keyed| swatch_of(&keyed.mark) == *rgb)).collect();
        self.colour.take_if(|chosen| used.iter().all(|(rgb, _)| rgb != chosen));
        let [row] = ui::cells(ui);
        let left = row.right() - ui::TARGET * used.len() as f32;
        let field = if left - row.left() > 140.0 { row.with_max_x(left - 4.0) } else { ui::cells::<1>(ui)[0] };
        let mut is_changed = kit.field(ui, field, Field::MarksFilter, &mut self.words) == Typing::Changed;
        for (index, (rgb, key)) in used.into_iter().enumerate() {
            let middle = pos2(left + ui::TARGET * (index as f32 + 0.5), row.center().y);
            let is_chosen = self.colour == Some(rgb);
            if kit.swatch(ui, middle, ui::rgb(rgb), &say!(&format!("only-{key}")), is_chosen) {
                self.colour = (!is_chosen).then_some(rgb);
                is_changed = true;
            }
        }
        is_changed
    }

    /// `words` have been folded.
    fn admits(&self, keyed: &KeyedMark, words: &str) -> bool {
        let has_words = || {
            let all = fold(&[&words_of(&keyed.mark), &keyed.mark.note, self.path(keyed)].join(" "));
            words.split_whitespace().all(|word| all.contains(word))
        };
        self.colour.is_none_or(|colour| colour == swatch_of(&keyed.mark)) && (words.is_empty() || has_words())
    }

    fn path(&self, keyed: &KeyedMark) -> &str {
        self.paths.get(&keyed.start()).map_or("", String::as_str)
    }

    fn row(&self, ui: &mut Ui, kit: &Kit, keyed: &KeyedMark, note: &[Text], reading: &Reading, out: &mut Outbox) {
        let mark = &keyed.mark;
        let whole = ui.max_rect();
        let page = reading.shown.page_of(keyed.start()).filter(|_| !keyed.adrift);
        let heading = if keyed.adrift { &say!("adrift") } else { self.path(keyed) };
        let number = page.map(|page| reading.shown.name_of(page)).unwrap_or_default();
        ui.set_max_width((whole.width() - BUTTONS).max(0.0));
        let (row, pressed) = kit.passage(ui, heading, &number, [&words_of(mark), "", ""], false);
        let mut corner = row.left_bottom();
        for lines in note {
            lines.paint(ui, corner);
            corner.y += lines.size().y;
        }
        let spoken = [heading, &mark.note].into_iter().filter(|text| !text.is_empty());
        for (index, text) in spoken.enumerate() {
            ui::spoken(ui, whole.with_min_y(row.bottom()), ui.scope_id().with(index), text);
        }
        let stripe = Rect::from_min_size(whole.min + vec2(0.0, 8.0), vec2(3.0, whole.height() - 18.0));
        ui.painter().rect_filled(stripe, 1, ui::rgb(colour_of(mark)));
        let rule = ui.painter().round_to_pixel_center(whole.bottom() - 1.0);
        ui.painter().hline(row.left()..=whole.right(), rule, (1.0, ui::RULE.gamma_multiply(0.45)));
        let button =
            |y: f32, icon, key, tint| kit.bare_button(ui, row.right_top() + vec2(34.0, y), icon, &say!(key), tint);
        if button(66.0, Icon::Trash, "delete", ui::DANGER) {
            out.act(Action::Marks(Message::Delete(keyed.key)));
        }
        if button(22.0, Icon::Edit, "edit-note", ui::BRASS) {
            out.act(Action::Annotate(Box::new(keyed.clone())));
        }
        if pressed {
            out.dismiss();
            out.act(Action::go(Goal::Place(mark.start.clone()), Trip::Excursion));
        }
    }
}

fn swatch_of(mark: &Mark) -> [u8; 3] {
    if let MarkKind::Highlight { color, .. } = mark.kind { HighlightColour::nearest(color).rgb() } else { BOOKMARK }
}

/// One for each paragraph.
fn note_lines<'a>(ui: &'a Ui, kit: &'a Kit, note: &'a str, width: f32) -> impl Iterator<Item = Text> + 'a {
    note.lines().filter_map(move |paragraph| kit.text(ui, paragraph, NOTE, width))
}
