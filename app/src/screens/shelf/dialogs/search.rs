//! The dialog that searches the text of every book, and lists the hits under their books.

use egui::{Align2, Rect, Ui, vec2};
use octavo_library_store::{BookHits, BookId, ChapterHit, Result};
use octavo_reader_fsm::AppEvent;

use crate::command::{Command, Commands};
use crate::jobs::Task;
use crate::screens::shelf::action::{Action, Browsing, Outbox};
use crate::screens::shelf::wording::with_commas;
use crate::strings::say;
use crate::ui::{self, Field, Kit, Type, Typing};

/// While books are being indexed, the search is made again after each so many.
const INDEXED_A_SEARCH: usize = 20;

/// The hits that a book shows at first, and once it has been unfolded. The book's own search has the rest.
const FEW: usize = 3;
const MANY: usize = 500;

/// The room at the left of a book's rows, for its cover.
const MARGIN: f32 = 54.0;

#[derive(Default)]
pub struct TextSearch {
    searching: Task<News>,
    /// Of all the hits in one book.
    unfolding: Task<News>,
    /// `None` until the first has come. The last search's stays until the next has something to show.
    books: Option<Vec<BookHits>>,
    /// Books that have yet to be indexed.
    pending: usize,
}

enum News {
    /// It takes the place of all that an earlier search found.
    First(BookHits),
    Next(BookHits),
    Over {
        has_any: bool,
        pending: Result<usize>,
    },
}

/// A book's heading, or one of its hits.
#[derive(Clone, Copy)]
struct Row<'a> {
    book: &'a BookHits,
    hit: Option<&'a ChapterHit>,
}

impl TextSearch {
    pub fn begin(&mut self, browsing: Browsing) {
        self.books = None;
        self.search(browsing.query.words.clone(), browsing);
    }

    pub fn update(&mut self, commands: &mut Commands) {
        while let Some(outcome) = self.searching.poll() {
            match commands.report(outcome) {
                Some(News::First(book)) => self.books = Some(vec![book]),
                Some(News::Next(book)) => self.books.get_or_insert_default().push(book),
                Some(News::Over { has_any, pending }) => {
                    self.pending = commands.report(pending).unwrap_or(0);
                    self.books.get_or_insert_default().retain(|_| has_any);
                }
                None => self.books = Some(Vec::new()),
            }
        }
        while let Some(news) = commands.poll(&mut self.unfolding) {
            match news {
                News::First(whole) | News::Next(whole) => {
                    if let Some(book) = self.found_in(whole.id) {
                        *book = whole;
                    }
                }
                News::Over { pending, .. } => drop(commands.report(pending)),
            }
        }
    }

    /// Counting a common word goes on for long, and nobody is waiting for it any more.
    pub fn stop(&mut self) {
        self.searching = Task::default();
    }

    pub fn count_indexed(&mut self, browsing: Browsing) {
        if self.searching.is_running() {
            return;
        }
        self.pending = self.pending.saturating_sub(1);
        if self.pending.is_multiple_of(INDEXED_A_SEARCH) {
            self.search(browsing.query.words.clone(), browsing);
        }
    }

    pub fn fill(&mut self, ui: &mut Ui, kit: &Kit, browsing: Browsing, out: &mut Outbox) {
        let [field] = ui::cells(ui);
        let mut query = browsing.query.clone();
        if kit.field(ui, field, Field::LibrarySearch, &mut query.words) != Typing::Nothing {
            self.search(query.words.clone(), browsing);
            out.act(Action::SetQuery(query));
        }
        let Some(books) = &self.books else { return kit.prose(ui, &say!("searching"), Type::QUIET) };
        kit.prose(ui, &self.summary(books), Type::QUIET);
        let rows_of = |book| std::iter::once(None).chain(hits_of(book)).map(move |hit| Row { book, hit });
        let rows: Vec<Row> = books.iter().flat_map(rows_of).collect();
        let mut pressed = None;
        ui::rows(ui, ui::PASSAGE, rows.len(), None, |ui, index| {
            if rows[index].show(ui, kit, browsing) {
                pressed = Some(rows[index]);
            }
        });
        let Some(Row { book, hit }) = pressed else { return };
        let id = book.id;
        match hit.or(book.hits.first().filter(|_| book.count <= FEW)) {
            Some(hit) => open_at(id, hit, browsing, out),
            None => self.fold_or_unfold(id, browsing),
        }
    }

    fn summary(&self, books: &[BookHits]) -> String {
        let count: usize = books.iter().map(|book| book.count).sum();
        let mut parts =
            vec![say!("hits-in-books", count = count, figure = with_commas(count as u64), books = books.len())];
        parts.extend(self.searching.is_running().then(|| say!("still-counting")));
        parts.extend((self.pending > 0).then(|| say!("to-index", count = self.pending)));
        parts.join(" ")
    }

    fn found_in(&mut self, id: BookId) -> Option<&mut BookHits> {
        self.books.iter_mut().flatten().find(|book| book.id == id)
    }

    fn fold_or_unfold(&mut self, id: BookId, browsing: Browsing) {
        match self.found_in(id) {
            Some(book) if book.hits.len() > FEW => book.hits.truncate(FEW),
            _ => self.unfolding = spawn(browsing.query.words.clone(), Some(id), MANY, browsing),
        }
    }

    fn search(&mut self, words: String, browsing: Browsing) {
        self.unfolding = Task::default();
        self.searching = spawn(words, None, FEW, browsing);
    }
}

impl Row<'_> {
    /// Tells whether it was pressed.
    fn show(self, ui: &mut Ui, kit: &Kit, browsing: Browsing) -> bool {
        let Some(ChapterHit { chapter, hit, .. }) = self.hit else { return self.heading(ui, kit, browsing) };
        let room = ui.available_rect_before_wrap();
        let builder = egui::UiBuilder::new().max_rect(room.with_min_x(room.left() + MARGIN));
        ui.scope_builder(builder, |ui| kit.passage(ui, chapter, "", [&hit.before, &hit.text, &hit.after], false).1)
            .inner
    }

    fn heading(self, ui: &mut Ui, kit: &Kit, browsing: Browsing) -> bool {
        let BookHits { id, title, count, hits, .. } = self.book;
        let (row, pressed) = kit.row(ui, &say!("hits-in", title = title.as_str()), ui::PASSAGE, false);
        let rule = ui.painter().round_to_pixel_center(row.top());
        ui.painter().hline(row.x_range(), rule, (1.0, ui::RULE.gamma_multiply(0.6)));
        let shelved = browsing.books.find(*id).map(|volume| &browsing.books[volume]);
        if let Some(cover) = shelved.and_then(|shelved| shelved.cover_picture(kit, ui::PASSAGE - 16.0)) {
            let size = cover.size * ((MARGIN - 12.0) / cover.size.x).min(1.0);
            cover.fill(ui, Rect::from_min_size(row.left_center() - vec2(0.0, size.y / 2.0), size), 1, kit.room_light());
        }
        let words = row.shrink2(vec2(0.0, 12.0)).with_min_x(row.left() + MARGIN);
        let (upper, lower) = words.split_top_bottom_at_fraction(0.55);
        let authors = shelved.map(|shelved| shelved.book.authors.join(", ")).unwrap_or_default();
        kit.line(ui, upper.with_max_x(upper.right() - 110.0), title, Type::new(20.0, ui::BRASS));
        kit.line(ui, lower.with_max_x(lower.right() - 140.0), &authors, Type::QUIET);
        let times = say!("times", count = *count, figure = with_commas(*count as u64));
        kit.write(ui, upper.right_center(), Align2::RIGHT_CENTER, &times, Type::BODY, 110.0);
        let offer = match *count {
            0..=FEW => String::new(),
            _ if hits.len() > FEW => say!("show-few-hits"),
            count if count <= MANY => say!("show-all-hits"),
            _ => say!("show-first-hits", count = MANY),
        };
        kit.write(ui, lower.right_center(), Align2::RIGHT_CENTER, &offer, Type::QUIET, 140.0);
        pressed
    }
}

fn hits_of(book: &BookHits) -> impl Iterator<Item = Option<&ChapterHit>> {
    book.hits.iter().map(Some)
}

fn open_at(book: BookId, hit: &ChapterHit, browsing: Browsing, out: &mut Outbox) {
    if let Some(volume) = browsing.books.find(book) {
        out.raise(AppEvent::Open(volume));
        out.push(Command::ShowHit(Box::new(hit.hit.clone())));
        // The words were never meant for the books' names.
        out.act(Action::PutFilterAside);
    }
}

fn spawn(words: String, only: Option<BookId>, most_hits: usize, browsing: Browsing) -> Task<News> {
    let library = browsing.services.library.clone();
    let is_indexing = browsing.is_indexing;
    browsing.services.jobs.spawn_streaming(move |sender| {
        let mut has_any = false;
        let send = |book| {
            sender.send(if std::mem::replace(&mut has_any, true) { News::Next(book) } else { News::First(book) })
        };
        let indexed = if is_indexing { Ok(()) } else { library.finish_pending() };
        let searched = indexed.and_then(|()| library.search_by_book(&words, only, most_hits, sender.cancelled(), send));
        sender.send(News::Over { has_any, pending: searched.and_then(|()| library.pending()) });
    })
}
