//! Highlights, notes and bookmarks. A mark shows only once the catalogue has it.

use std::ops::Range;
use std::path::PathBuf;

use egui::{Color32, Rect, Ui, vec2};
use octavo_library_store::{BookId, ExportFormat, Library, Mark, MarkId, MarkKind, Result, SavedMark};
use octavo_reader_fsm::PanelEvent;
use octavo_typeset::{self as typeset, Typesetter};

use super::print::{Brush, Caret, Proof, Wash};
use super::select::passage;
use super::tools::DISMISS;
use super::{Goal, Reader, Trip};
use crate::input::{Request, Wanted};
use crate::notice::Offer;
use crate::screens::Screens;
use crate::strings::say;
use crate::ui::{self, Icon, Kit, Type, Typing};

pub const COLOURS: [(&str, [u8; 3]); 4] =
    [("yellow", [255, 214, 74]), ("green", [150, 214, 128]), ("blue", [124, 196, 236]), ("pink", [250, 150, 176])];
pub const BOOKMARK: [u8; 3] = [176, 48, 46];
pub const NOTE_FIELD: &str = "your-note";

#[derive(Default)]
pub struct Marks {
    pub list: Vec<SavedMark>,
    /// What the note that is being written is for.
    subject: Option<Subject>,
    note: String,
}

#[derive(Clone)]
enum Subject {
    Old(MarkId, Box<Mark>),
    New(Range<Caret>),
}

impl Subject {
    fn save(
        self,
        library: &Library,
        typesetter: &Typesetter,
        book: BookId,
        change: impl FnOnce(&mut Mark),
    ) -> Result<()> {
        let (id, mut mark) = match self {
            Self::Old(id, mark) => (Some(id), *mark),
            Self::New(span) => {
                let [start, end] = [span.start, span.end].map(|Caret(item, offset)| typesetter.locator(item, offset));
                let kind = MarkKind::Highlight { end, text: passage(typesetter, &span), color: COLOURS[0].1 };
                (None, Mark { start, kind, note: String::new() })
            }
        };
        change(&mut mark);
        // One that was deleted meanwhile comes back, rather than lose the change.
        match id.map_or(Ok(false), |id| library.update_mark(id, &mark))? {
            true => Ok(()),
            false => library.add_mark(book, &mark).map(drop),
        }
    }
}

pub fn colour_of(mark: &Mark) -> Color32 {
    let [r, g, b] = if let MarkKind::Highlight { color, .. } = mark.kind { color } else { BOOKMARK };
    Color32::from_rgb(r, g, b)
}

impl Marks {
    pub fn placed(&self) -> impl Iterator<Item = &SavedMark> {
        self.list.iter().filter(|saved| !saved.adrift)
    }

    pub fn carets(&self) -> impl Iterator<Item = Caret> {
        self.placed().map(|saved| Caret::from(&saved.mark.start))
    }

    pub fn highlights(&self) -> impl Iterator<Item = (MarkId, Range<Caret>)> {
        let span = |saved: &SavedMark| match &saved.mark.kind {
            MarkKind::Highlight { end, .. } => Some((saved.id, Caret::from(&saved.mark.start)..end.into())),
            MarkKind::Bookmark => None,
        };
        self.placed().filter_map(span)
    }

    pub fn washes(&self, proof: &Proof) -> impl Iterator<Item = Wash> {
        let unit = proof.picture.width() as f32 / 570.0;
        self.placed().flat_map(move |SavedMark { mark, .. }| match &mark.kind {
            MarkKind::Highlight { end, color, .. } => {
                let rects = proof.rects(Caret::from(&mark.start)..end.into());
                let thick = (1.5 * unit).max(1.0);
                let dark = color.map(|channel| (f32::from(channel) * 0.62) as u8);
                let underline = |rect: &typeset::Rect| Wash {
                    rect: typeset::Rect { y: rect.bottom() - thick, height: thick, ..*rect },
                    colour: dark,
                    brush: Brush::Solid,
                };
                let tints = rects.iter().map(|&rect| Wash { rect, colour: *color, brush: Brush::Tint });
                tints.chain(rects.iter().filter(|_| !mark.note.is_empty()).map(underline)).collect()
            }
            MarkKind::Bookmark if proof.holds((&mark.start).into()) => {
                let x = if proof.folio.side == typeset::Side::Left { 22.0 } else { 530.0 } * unit;
                vec![Wash {
                    rect: typeset::Rect { x, y: 0.0, width: 18.0 * unit, height: 46.0 * unit },
                    colour: BOOKMARK,
                    brush: Brush::Pennant,
                }]
            }
            MarkKind::Bookmark => Vec::new(),
        })
    }

    fn subject(&self, id: MarkId) -> Option<Subject> {
        self.list.iter().find(|saved| saved.id == id).map(|saved| Subject::Old(id, saved.mark.clone().into()))
    }
}

impl Reader {
    pub(super) fn read_marks(&self) {
        self.edit_marks(|_, _| Ok(()), |_, _| ());
    }

    /// `then` is told how the change went, once the marks have been read again.
    fn edit_marks<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Library, BookId) -> Result<T> + Send + 'static,
        then: impl FnOnce(&mut Screens, Option<T>) + Send + 'static,
    ) {
        let Some((id, serial)) = self.loan.as_ref().map(|loan| (loan.id, loan.serial)) else { return };
        self.services.store(
            move |library| Ok((change(library, id), library.marks(id).ok())),
            move |screens, (outcome, marks)| {
                screens.reader.if_on_loan(serial, |reader| {
                    for marks in marks {
                        reader.tools.marks.list = marks;
                    }
                    reader.tools.revision += 1;
                });
                let outcome = outcome.map_err(|cause| screens.services.notify(cause));
                then(screens, outcome.ok());
            },
        );
    }

    fn save(
        &self,
        subject: Subject,
        change: impl FnOnce(&mut Mark) + Send + 'static,
        failed: impl FnOnce(&mut Screens) + Send + 'static,
    ) {
        let Some(typesetter) = self.edition().map(|(_, edition)| edition.press.typesetter.clone()) else { return };
        self.edit_marks(
            move |library, book| subject.save(library, &typesetter, book, change),
            |screens, saved| saved.unwrap_or_else(|| failed(screens)),
        );
        self.unselect();
    }

    fn selected(&self) -> Option<Subject> {
        let selection = &self.tools.selection;
        let marks = &self.tools.marks;
        selection
            .mark
            .and_then(|id| marks.subject(id))
            .or(Some(selection.span()).filter(|span| !span.is_empty()).map(Subject::New))
    }

    /// `colour` counts from 0, in the order of the bar.
    pub fn highlight(&self, colour: usize) {
        let dye = move |mark: &mut Mark| {
            if let MarkKind::Highlight { color, .. } = &mut mark.kind {
                *color = COLOURS[colour].1;
            }
        };
        for subject in self.selected() {
            self.save(subject, dye, |_| ());
        }
    }

    pub fn annotate(&mut self) {
        self.write_note_for(self.selected());
    }

    fn write_note_for(&mut self, subject: Option<Subject>) {
        let note = if let Some(Subject::Old(_, mark)) = &subject { mark.note.clone() } else { String::new() };
        subject.as_ref().inspect(|_| self.open(PanelEvent::Annotate));
        self.tools.marks.subject = subject;
        self.tools.marks.note = note;
    }

    pub(super) fn save_note(&mut self) {
        let note = self.tools.marks.note.trim().to_owned();
        let Some(subject) = self.tools.marks.subject.clone() else { return };
        let (unsaved, message) = (note.clone(), say!("note-unsaved", note = note.as_str()));
        let copy = Offer::new("copy", |screens| screens.services.request(Request::Copy(unsaved)));
        self.save(subject, |mark| mark.note = note, |screens| screens.services.offer(message, copy));
    }

    pub(super) fn note_editor(&mut self, ui: &mut Ui, kit: &Kit) {
        let marks = &mut self.tools.marks;
        let quoted = if let Some(Subject::Old(_, mark)) = &marks.subject {
            words_of(mark)
        } else {
            self.tools.selection.text.replace('\n', " ")
        };
        let [quotation] = ui::cells(ui);
        kit.line(ui, quotation, &quoted, Type::QUIET.lines(2));
        let mut typing = Typing::Nothing;
        let row = ui::above_buttons(ui, |ui| typing = kit.field(ui, ui.max_rect(), NOTE_FIELD, &mut marks.note));
        if kit.button(ui, ui::cell(row, 2, 3), &say!("save"), None) || typing == Typing::Entered {
            self.services.raise(DISMISS);
        }
    }

    pub(super) fn bookmarks_here(&self) -> Vec<MarkId> {
        let is_here = |mark: &Mark| {
            mark.kind == MarkKind::Bookmark && self.open_pages().any(|page| page.proof.holds((&mark.start).into()))
        };
        self.tools.marks.placed().filter(|saved| is_here(&saved.mark)).map(|saved| saved.id).collect()
    }

    pub fn toggle_bookmark(&self) {
        let (old, Some(loan)) = (self.bookmarks_here(), &self.loan) else { return };
        let mark = Mark { start: loan.place.clone(), kind: MarkKind::Bookmark, note: String::new() };
        let has_note = self.tools.marks.list.iter().any(|saved| old.contains(&saved.id) && !saved.mark.note.is_empty());
        match old[..] {
            [] => self.edit_marks(move |library, book| library.add_mark(book, &mark), |_, _| ()),
            _ if has_note => self.delete(old),
            _ => self.edit_marks(|library, _| old.into_iter().try_for_each(|id| library.delete_mark(id)), |_, _| ()),
        }
    }

    pub fn delete_selected_mark(&mut self) {
        self.tools.selection.mark.inspect(|id| self.delete(vec![*id]));
        self.unselect();
    }

    fn delete(&self, ids: Vec<MarkId>) {
        let delete = |library: &Library, _| ids.iter().try_for_each(|id| library.delete_mark(*id)).map(|()| ids);
        self.edit_marks(delete, |screens, deleted| {
            let Some(ids) = deleted else { return };
            let undo = Offer::undo(|screens| {
                let restore = |library: &Library| ids.into_iter().try_for_each(|id| library.restore_mark(id).map(drop));
                screens.services.store(restore, |screens, ()| screens.reader.read_marks());
            });
            screens.services.offer(say!("mark-deleted"), undo);
        });
    }

    pub fn import_marks(&self, file: PathBuf) {
        self.edit_marks(
            move |library, book| library.import_marks(book, &file),
            |screens, imported| {
                let Some(imported) = imported else { return };
                screens.services.notify(say!("marks-imported", added = imported.added, known = imported.already_there));
                for text in imported.unplaced.iter() {
                    screens.services.notify(say!("mark-unplaced", text = text.as_str()));
                }
            },
        );
    }

    /// Into the library's `exports` folder. The id keeps books of one title apart.
    fn export_marks(&self, format: ExportFormat) {
        let Some(loan) = &self.loan else { return };
        let name: String = loan.title.chars().take(50).map(|c| if c.is_alphanumeric() { c } else { ' ' }).collect();
        let name =
            format!("{} {}.{}", loan.id, name.split_whitespace().collect::<Vec<_>>().join(" "), format.extension());
        let id = loan.id;
        let folder = self.services.library.folders().data.join("exports");
        let export = move |library: &Library| {
            let text = library.export_marks(id, format)?;
            let path = folder.join(name);
            let written = std::fs::create_dir_all(&folder).and_then(|()| std::fs::write(&path, text));
            written
                .map(|()| (path.display().to_string(), folder))
                .map_err(|cause| octavo_library_store::Error::File { path, cause })
        };
        self.services.store(export, |screens, (file, folder)| {
            let show = Offer::new("show-file", |screens| screens.services.request(Request::Open(folder.into())));
            screens.services.offer(say!("exported", file = file), show);
        });
    }

    pub(super) fn marks_panel(&mut self, ui: &mut Ui, kit: &Kit) {
        let row = ui::above_buttons(ui, |ui| {
            if self.tools.marks.list.is_empty() {
                kit.prose(ui, &say!("no-marks"), Type::QUIET);
            }
            ui::rows(ui, ui::PASSAGE + 18.0, self.tools.marks.list.len(), None, |ui, index| {
                self.mark_row(ui, kit, index)
            });
        });
        let acts = [
            (Some(ExportFormat::Markdown), "export-markdown"),
            (Some(ExportFormat::WebAnnotation), "export-json"),
            (None, "import-marks"),
        ];
        match kit.buttons(ui, row, &acts) {
            Some(Some(format)) => self.export_marks(format),
            Some(None) => self.services.request(Request::PickFiles(Wanted::Notes)),
            None => {}
        }
    }

    fn mark_row(&mut self, ui: &mut Ui, kit: &Kit, index: usize) {
        let SavedMark { id, mark, adrift, .. } = self.tools.marks.list[index].clone();
        let page = self.folio((&mark.start).into()).filter(|_| !adrift);
        let whole = ui.available_rect_before_wrap();
        let heading =
            if adrift { say!("adrift") } else { page.and_then(|page| self.chapter_name(page)).unwrap_or_default() };
        let number = page.map(|page| page.0.to_string()).unwrap_or_default();
        let words = words_of(&mark);
        ui.set_max_width((whole.width() - 44.0).max(0.0));
        let (row, pressed) = kit.passage(ui, &heading, &number, [&words, "", ""], false);
        let note = ui.allocate_space(vec2(row.width(), 18.0)).1.translate(vec2(10.0, -5.0));
        kit.line(ui, note, &mark.note.replace('\n', " "), Type::new(15.0, ui::BRASS));
        ui.painter().rect_filled(Rect::from_min_size(row.min + vec2(-9.0, 8.0), vec2(3.0, 58.0)), 1, colour_of(&mark));
        let button = |y: f32, icon, key| kit.icon_button(ui, row.right_top() + vec2(32.0, y), icon, &say!(key));
        if button(64.0, Icon::Trash, "delete") {
            self.delete(vec![id]);
        }
        if button(22.0, Icon::Edit, "edit-note") {
            self.write_note_for(self.tools.marks.subject(id));
        }
        if pressed {
            self.services.raise(DISMISS);
            self.travel(Goal::Place(mark.start), Trip::Excursion);
        }
    }
}

/// On one line.
fn words_of(mark: &Mark) -> String {
    let opening = &mark.start.quote.after;
    match &mark.kind {
        MarkKind::Highlight { text, .. } => text.replace('\n', " "),
        MarkKind::Bookmark => {
            format!("{}…", opening.rsplit_once(' ').map_or(&opening[..], |(whole_words, _)| whole_words))
        }
    }
}
