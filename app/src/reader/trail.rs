//! The reader's place, and the ways back from a jump: the ribbon, Back and Forward.

use std::time::Duration;

use octavo_library_store::{BookId, Library};
use octavo_publication::{Locator, Publication, Target};
use octavo_reader_fsm::{AppEvent, ReaderEvent};
use octavo_typeset::PageNumber;
use serde::{Deserialize, Serialize};

use super::loan::{self, Loan, News};
use crate::services::Services;
use crate::settings::Settings;
use crate::strings::say;
use crate::work;

const KEY: &str = "reader";
/// One turn after a jump may only be the rest of a note. Two are reading on.
const READING_ON: i32 = 2;
/// About 220 words a minute.
const USUAL_PACE: f32 = 0.045;
/// A slower or quicker spread than this was not being read.
const PLAUSIBLE_PACE: std::ops::Range<f32> = 0.008..0.2;
const MOST_REMEMBERED: usize = 100;

/// What is stored for a book beside its place.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Kept {
    /// The reading place, while the reader is looking at something else.
    pub ribbon: Option<Locator>,
    pub pin: Option<Locator>,
    /// In seconds a character.
    pace: Option<f32>,
    /// Only those of the page count.
    pub settings: Option<Settings>,
}

#[derive(Clone)]
pub enum Goal {
    Page(PageNumber),
    /// From 0, the first page, to 1.
    Share(f32),
    /// An index into the book's contents.
    Entry(usize),
    Place(Locator),
    Target(Target),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Trip {
    /// The reading place moves.
    Move,
    /// The ribbon stays behind.
    Excursion,
    /// An excursion that Back need not undo.
    Retrace,
    /// Back or Forward to what was then the reading place, and so is again.
    Resume,
}

/// A jump that waits to learn its page.
struct Journey {
    goal: Goal,
    trip: Trip,
    /// The serial numbers of the edition that it was looked up in, and of that look-up.
    asked: Option<(u64, u64)>,
    page: Option<PageNumber>,
}

#[derive(Default)]
pub struct Trail {
    pub kept: Kept,
    stored: Kept,
    /// Each with the trip that leads back to it.
    pub back: Vec<(Locator, Trip)>,
    pub forward: Vec<(Locator, Trip)>,
    journey: Option<Journey>,
    /// The spread that the last jump led to.
    pub arrived: i32,
    /// When the last turn was made, and how many characters it showed.
    turned: Option<(Duration, usize)>,
}

impl Kept {
    pub fn read(library: &Library, id: BookId, book: &Publication) -> Self {
        let kept: Self =
            library.book_value(id, KEY).and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default();
        let [ribbon, pin] = [&kept.ribbon, &kept.pin].map(|place| place.as_ref().map(|place| place.reanchor(book)));
        Self { ribbon, pin, ..kept }
    }

    pub fn pace(&self) -> f32 {
        self.pace.unwrap_or(USUAL_PACE)
    }
}

impl Trail {
    pub fn resume(&mut self, kept: Kept) {
        self.stored = kept.clone();
        self.kept = kept;
    }

    pub fn found(&mut self, look_up: u64, page: PageNumber, place: Locator, services: &Services) {
        if let Some(journey) =
            self.journey.as_mut().filter(|journey| journey.asked.is_some_and(|(_, asked)| asked == look_up))
        {
            journey.page = Some(page);
            journey.goal = Goal::Place(place);
            services.raise(AppEvent::Reader(ReaderEvent::Jump));
        }
    }

    fn time_turn(&mut self, now: Duration, is_next: bool, characters: usize) {
        let last = self.turned.replace((now, characters)).filter(|(_, read)| is_next && *read > 400);
        let pace = last.map(|(when, read)| (now - when).as_secs_f32() / read as f32);
        if let Some(pace) = pace.filter(|pace| PLAUSIBLE_PACE.contains(pace)) {
            self.kept.pace = Some(0.8 * self.kept.pace() + 0.2 * pace);
        }
    }
}

impl Loan {
    pub fn travel(&mut self, goal: Goal, trip: Trip) {
        self.trail.journey = Some(Journey { goal, trip, asked: None, page: None });
    }

    pub fn retrace(&mut self, is_back: bool) {
        let here = self.here();
        let Trail { back, forward, .. } = &mut self.trail;
        let (from, to) = if is_back { (back, forward) } else { (forward, back) };
        if let Some((place, trip)) = from.pop() {
            to.push(here);
            self.travel(Goal::Place(place), trip);
        }
    }

    fn here(&self) -> (Locator, Trip) {
        match &self.trail.journey {
            Some(Journey { goal: Goal::Place(place), trip: trip @ (Trip::Retrace | Trip::Resume), .. }) => {
                (place.clone(), *trip)
            }
            _ => (self.place.clone(), if self.trail.kept.ribbon.is_none() { Trip::Resume } else { Trip::Retrace }),
        }
    }

    /// Has the machine told to jump as soon as the page is known.
    pub(super) fn set_out(&mut self, services: &Services) {
        let Some((journey, edition)) = self.trail.journey.as_mut().zip(self.edition.as_ref()) else { return };
        let is_asked = journey.asked.is_some_and(|(asked, _)| asked == edition.serial);
        let Some((count, book)) = edition.press.count.as_ref().zip(self.publication.clone()).filter(|_| !is_asked)
        else {
            return;
        };
        let look_up = loan::serial();
        let last = count.pages();
        let press = edition.press.clone();
        journey.asked = Some((edition.serial, look_up));
        journey.page = None;
        let find: Box<dyn FnOnce() -> Locator + Send> = match journey.goal.clone() {
            Goal::Place(place) => Box::new(|| place),
            Goal::Target(Target { item, fragment }) => Box::new(move || {
                let document = book.document(item);
                Locator::new(item, &document, fragment.and_then(|id| document.offset_of_id(&id)).unwrap_or_default())
            }),
            goal => {
                journey.page = match goal {
                    Goal::Page(PageNumber(page)) => Some(PageNumber(page.clamp(1, last))),
                    Goal::Share(share) => {
                        Some(PageNumber(1 + (share.clamp(0.0, 1.0) * (last - 1) as f32).round() as u32))
                    }
                    Goal::Entry(entry) => count.contents().get(entry).copied(),
                    Goal::Place(_) | Goal::Target(_) => None,
                };
                return services.raise(AppEvent::Reader(ReaderEvent::Jump));
            }
        };
        loan::send(services, self.serial, move || {
            let place = find();
            Some(News::Found(look_up, press.number_at(&place)?, place))
        });
    }

    pub(super) fn jump(&mut self, services: &Services) {
        let Some(Journey { goal, trip, page: Some(page), .. }) =
            self.trail.journey.take_if(|journey| journey.page.is_some())
        else {
            return;
        };
        let spread = self.edition.as_ref().and_then(|edition| edition.spread_of(page));
        let Some(spread) = spread.filter(|spread| *spread != self.turning.target) else { return };
        let here = self.here();
        let trail = &mut self.trail;
        if matches!(trip, Trip::Move | Trip::Excursion) {
            trail.forward.clear();
            trail.back.drain(..trail.back.len().saturating_sub(MOST_REMEMBERED));
            trail.back.push(here);
        }
        trail.kept.ribbon = trail
            .kept
            .ribbon
            .take()
            .or(Some(self.place.clone()))
            .filter(|_| matches!(trip, Trip::Excursion | Trip::Retrace));
        self.turning.target = spread;
        trail.arrived = spread;
        trail.turned = None;
        if let Goal::Place(place) = goal {
            self.move_place(services, place);
        }
    }

    /// Whether a turn has been made that is not yet written down.
    pub fn has_unsaved_place(&self) -> bool {
        self.edition.is_some() && self.place_spread != self.turning.target
    }

    /// Writes down whatever has changed.
    pub(super) fn save_place(&mut self, services: &Services) {
        let target = self.turning.target;
        let mut moved_to = None;
        if let Some(edition) = self.edition.as_ref().filter(|edition| edition.has(target)) {
            let is_back =
                |ribbon: &mut Locator| edition.prints(target).any(|print| print.proof.holds((&*ribbon).into()));
            self.trail.kept.ribbon.take_if(|ribbon| is_back(ribbon) || target - self.trail.arrived >= READING_ON);
            if let Some(first) = edition.prints(target).next().filter(|_| self.has_unsaved_place()) {
                let characters = edition.prints(target).map(|print| print.proof.text.chars().count()).sum();
                self.trail.time_turn(services.now.get(), target == self.place_spread + 1, characters);
                moved_to = Some(first.proof.start.clone());
            }
        }
        for place in moved_to {
            self.move_place(services, place);
        }
        self.store_kept(services);
    }

    fn move_place(&mut self, services: &Services, place: Locator) {
        self.place = place.clone();
        self.place_spread = self.turning.target;
        if self.trail.kept.ribbon.is_none() {
            let share = self.edition.as_ref().and_then(|edition| edition.share_before(self.place_spread as f32));
            self.progress = share.unwrap_or_else(|| self.rough_progress());
        }
        // The ribbon is safe before the place leaves it.
        self.store_kept(services);
        let id = self.id;
        let progress = self.progress;
        write(services, move |library| library.save_place(id, &place, progress));
    }

    fn store_kept(&mut self, services: &Services) {
        if self.trail.kept != self.trail.stored {
            self.trail.stored = self.trail.kept.clone();
            let id = self.id;
            let json = serde_json::to_string(&self.trail.kept).ok();
            write(services, move |library| library.set_book_value(id, KEY, json.as_deref()));
        }
    }

    /// By the sizes of the chapters, for as long as there is no page count.
    fn rough_progress(&self) -> f32 {
        let sizes =
            self.publication.iter().flat_map(|publication| publication.reading_order()).map(|item| item.size as f32);
        sizes.clone().take(self.place.item.0).sum::<f32>() / sizes.sum::<f32>().max(1.0)
    }
}

fn write(services: &Services, job: impl FnOnce(&Library) -> octavo_library_store::Result<()> + Send + 'static) {
    let library = services.library.clone();
    let complain = |cause: octavo_library_store::Error| {
        work::Message::Notice(say!("cannot-save-place", cause = cause.to_string()))
    };
    services.work.write(move || job(&library).err().map(complain));
}
