//! Searching the open book.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use egui::Ui;
use octavo_publication::{CharOffset, Hit, Locator};
use octavo_reader_fsm::Way;

use super::print::{Brush, Caret, Proof, Wash};
use super::tools::DISMISS;
use super::{Goal, Reader, Trip};
use crate::strings::say;
use crate::ui::{self, Kit, Type, Typing};
use crate::work::Message;

const FIELD: &str = "words-to-find";
const MOST_HITS: usize = 2000;
pub const HIT: [u8; 3] = [255, 190, 110];
const CURRENT_HIT: [u8; 3] = [255, 132, 60];

#[derive(Default)]
pub struct Search {
    words: String,
    pub hits: Vec<Hit>,
    current: Option<usize>,
    /// The hits outlast their marks, so that F3 can bring those back.
    pub is_marked: bool,
    is_under_way: bool,
    /// Whether the words are to be found once the book is open.
    is_due: bool,
    /// Where the last link led.
    linked: Option<Caret>,
    /// Counts searches. One that is no longer the last stops.
    serial: Arc<AtomicU64>,
    bring_into_view: Option<usize>,
}

impl Search {
    pub fn carets(&self) -> impl Iterator<Item = Caret> {
        self.hits.iter().map(|hit| Caret::from(&hit.start))
    }

    pub fn washes(&self, proof: &Proof) -> impl Iterator<Item = Wash> {
        let opening =
            self.linked.and_then(|at| proof.rects(at..Caret(at.0, CharOffset(at.1.0 + 40))).into_iter().next());
        let linked = opening.map(|rect| Wash { rect, colour: HIT, brush: Brush::Tint });
        linked.into_iter().chain(self.hits.iter().enumerate().filter(|_| self.is_marked).flat_map(|(index, hit)| {
            let colour = if self.current == Some(index) { CURRENT_HIT } else { HIT };
            let rects = proof.rects(Caret::from(&hit.start)..Caret(hit.start.item, hit.end));
            rects.into_iter().map(move |rect| Wash { rect, colour, brush: Brush::Tint })
        }))
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.serial.fetch_add(1, Ordering::Relaxed);
    }
}

impl Reader {
    pub(super) fn begin_search(&mut self) {
        let selected = self.tools.selection.text.split_whitespace().take(30).collect::<Vec<_>>().join(" ");
        if !selected.is_empty() {
            self.tools.search.words = selected;
            self.unselect();
        }
        if !self.tools.selection.text.is_empty() || self.tools.search.current.is_none() {
            self.find();
        }
        self.tools.search.is_marked = true;
        self.tools.search.bring_into_view = self.tools.search.current;
        self.tools.revision += 1;
        self.services.focus(FIELD, ui::Arrival::Replaces);
    }

    pub(super) fn unmark_hits(&mut self) {
        self.tools.search.is_marked = false;
        self.tools.search.linked = None;
        self.tools.revision += 1;
        self.services.refresh_controls();
    }

    /// For a hit that the library's search has found.
    pub fn open_at(&mut self, hit: Hit) {
        self.travel(Goal::Place(hit.start.clone()), Trip::Excursion);
        let search = &mut self.tools.search;
        search.words = hit.text;
        search.is_due = true;
        search.is_marked = true;
    }

    pub(super) fn keep_search_up(&mut self) {
        if std::mem::take(&mut self.tools.search.is_due) {
            self.find();
        }
    }

    /// Goes to where a link leads, and marks the spot.
    pub(super) fn follow_to(&mut self, place: Locator) {
        self.tools.search.linked = Some(Caret::from(&place)).filter(|caret| caret.1.0 > 0);
        self.tools.revision += 1;
        self.travel(Goal::Place(place), Trip::Excursion);
    }

    /// The hits come chapter by chapter.
    fn find(&mut self) {
        let search = &mut self.tools.search;
        let last = search.serial.clone();
        let words = search.words.trim().to_owned();
        let serial = last.fetch_add(1, Ordering::Relaxed) + 1;
        // One Latin letter is on every page. One Chinese character is a word.
        let book = self.loan.as_ref().and_then(|loan| loan.publication.clone()).filter(|_| words.len() > 1);
        search.hits = Vec::new();
        search.current = None;
        search.is_under_way = book.is_some();
        search.bring_into_view = Some(0);
        self.tools.revision += 1;
        let Some(book) = book else { return };
        self.services.work.pour(move |post| {
            let is_wanted = move || last.load(Ordering::Relaxed) == serial;
            let tell = |hits: Vec<Hit>, is_last: bool| {
                let is_wanted = is_wanted.clone();
                post.send(Message::reply(move |screens| {
                    let tools = &mut screens.reader.tools;
                    if is_wanted() {
                        tools.search.hits.extend(hits);
                        tools.search.is_under_way = !is_last;
                        tools.revision = tools.revision + 1;
                    }
                }));
            };
            let mut room = MOST_HITS;
            for item in book.item_indices().take_while(|_| is_wanted()) {
                let hits: Vec<_> = book.find(item, &words).into_iter().take(room).collect();
                room -= hits.len();
                if !hits.is_empty() {
                    tell(hits, false);
                }
                if room == 0 {
                    break;
                }
            }
            tell(Vec::new(), true);
        });
    }

    /// From the hit that is on show, or else from the reader's place. It wraps round.
    pub fn next_hit(&mut self, way: Way) {
        let (search, Some(loan)) = (&self.tools.search, &self.loan) else { return };
        let count = search.hits.len();
        let here = Caret::from(&loan.place);
        let is_on_show =
            |hit: &Hit| !self.is_at_rest() || self.open_pages().any(|page| page.proof.holds((&hit.start).into()));
        let next = match search.current.filter(|current| is_on_show(&search.hits[*current])) {
            Some(current) => current + usize::from(way == Way::Forward),
            None => search.hits.partition_point(|hit| Caret::from(&hit.start) < here),
        };
        if count > 0 {
            self.go_to_hit((next + count - usize::from(way == Way::Back)) % count);
        }
    }

    fn go_to_hit(&mut self, index: usize) {
        let search = &mut self.tools.search;
        // Back returns to where the search began, not to each hit on the way.
        let trip = if search.current.is_some() && search.is_marked { Trip::Retrace } else { Trip::Excursion };
        search.current = Some(index);
        search.bring_into_view = Some(index);
        search.is_marked = true;
        self.tools.revision += 1;
        self.travel(Goal::Place(self.tools.search.hits[index].start.clone()), trip);
        self.services.refresh_controls();
    }

    pub(super) fn search_panel(&mut self, ui: &mut Ui, kit: &Kit) {
        let [field] = ui::cells(ui);
        match kit.field(ui, field, FIELD, &mut self.tools.search.words) {
            Typing::Changed => self.find(),
            Typing::Entered => {
                self.next_hit(Way::Forward);
                self.tools.search.current.inspect(|_| self.services.raise(DISMISS));
            }
            Typing::Nothing => {}
        }
        let show = self.tools.search.bring_into_view.take();
        let mut chosen = None;
        let search = &self.tools.search;
        let status = match search.hits.len() {
            _ if search.words.trim().len() < 2 => say!("search-advice"),
            0 if search.is_under_way => say!("searching"),
            MOST_HITS => say!("first-hits", count = MOST_HITS),
            count => say!("hits", count = count),
        };
        kit.prose(ui, &status, Type::QUIET);
        ui::rows(ui, ui::PASSAGE, search.hits.len(), show, |ui, index| {
            let Hit { start, before, text, after, .. } = &search.hits[index];
            let page = self.folio(start.into());
            let [chapter, number] =
                [page.and_then(|page| self.chapter_name(page)), page.map(|page| page.0.to_string())]
                    .map(Option::unwrap_or_default);
            chosen = chosen.or(kit
                .passage(ui, &chapter, &number, [before, text, after], search.current == Some(index))
                .1
                .then_some(index));
        });
        if let Some(index) = chosen {
            self.services.raise(DISMISS);
            self.go_to_hit(index);
        }
    }
}
