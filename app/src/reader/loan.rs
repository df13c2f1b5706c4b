//! The book that is off the shelf: its text, the reader's place in it, and the editions that show it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use arrayvec::ArrayVec;
use image::RgbaImage;
use octavo_library_store::{Book, BookId};
use octavo_publication::{Locator, Publication};
use octavo_reader_fsm::{AppEvent, Volume};
use octavo_typeset::{PageNumber, PageSetup, Pagination, Typesetter};

use super::edition::{Edition, Format, Press, Printed};
use super::trail::{Kept, Trail};
use super::turning::Turning;
use crate::gl::{Sampling, Texture};
use crate::services::Services;
use crate::settings::Composition;
use crate::shelf::jacket::{self, Cut, Jacket};
use crate::shelf::{Dye, Entry, Look, Patch};
use crate::strings::say;
use crate::work;

/// How the typesetter's warning of a missing script starts.
const NO_FONT: &str = "no installed font";

/// Addressed to a loan or an edition by its serial number, so that news of one that is gone is dropped.
pub struct Message(u64, News);

pub enum News {
    Opened(Result<Box<Opened>, String>),
    Bound(Cut, Box<Jacket>, RgbaImage),
    Set(Press, Locator),
    Counted(Arc<Typesetter>, Arc<Pagination>),
    Printed(i32, Printed),
    /// The answer to a jump's look-up.
    Found(u64, PageNumber, Locator),
}

pub struct Opened {
    publication: Arc<Publication>,
    place: Locator,
    kept: Kept,
    proportions: Option<f32>,
}

pub struct Loan {
    pub serial: u64,
    pub volume: Volume,
    pub id: BookId,
    pub title: String,
    pub look: Look,
    pub dye: Option<Dye>,
    /// In characters, roughly.
    pub length: u64,
    pub progress: f32,
    pub binding: Option<Binding>,
    pub publication: Option<Arc<Publication>>,
    /// Width over height, if its pages are fixed.
    pub proportions: Option<f32>,
    /// What has been said of fonts that it lacks.
    complaints: Vec<String>,
    /// Only turns and jumps change it. It lies in the spread `place_spread`.
    pub place: Locator,
    pub place_spread: i32,
    pub turning: Turning,
    pub trail: Trail,
    pub edition: Option<Edition>,
    next: Next,
    counting: Option<Counting>,
}

pub struct Binding {
    pub jacket: Texture,
    pub patch: Patch,
    pub jacket_height: f32,
    pub endpaper: Texture,
}

/// The edition that is to replace the one on show.
enum Next {
    None,
    Setting,
    Printing(Box<Edition>),
}

/// The whole-book count for one setup. Dropping it stops the work.
struct Counting {
    setup: (PageSetup, Composition),
    typesetter: Arc<Typesetter>,
    count: Option<Arc<Pagination>>,
    cancel: Arc<AtomicBool>,
}

pub fn serial() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed)
}

pub fn send<N: Into<Option<News>>>(services: &Services, serial: u64, job: impl FnOnce() -> N + Send + 'static) {
    services.work.spawn(move || job().into().map(|news| work::Message::Reader(Message(serial, news))));
}

impl Loan {
    pub fn new(services: &Services, volume: Volume, Entry { book, look, dye, .. }: &Entry) -> Self {
        let serial = serial();
        let &Book { id, progress, .. } = book;
        let library = services.library.clone();
        let fonts = services.fonts.clone();
        // As a write, it comes after the place that the last loan of this book saved.
        services.work.write(move || {
            let opened = library.publication(id).map_err(|cause| cause.to_string()).map(|publication| {
                let place = library.place(id).map_or_else(Locator::start, |place| place.reanchor(&publication));
                let kept = Kept::read(&library, id, &publication);
                let publication = Arc::new(publication);
                let proportions =
                    Typesetter::new(publication.clone(), fonts, PageSetup::new(600, 900, 18.0)).proportions();
                Box::new(Opened { publication, place, kept, proportions })
            });
            Some(work::Message::Reader(Message(serial, News::Opened(opened))))
        });
        Self {
            serial,
            volume,
            id,
            title: book.title.clone(),
            look: *look,
            dye: *dye,
            length: book.length,
            progress,
            binding: None,
            publication: None,
            proportions: None,
            complaints: Vec::new(),
            place: Locator::start(),
            place_spread: 0,
            turning: Turning::default(),
            trail: Trail::default(),
            edition: None,
            next: Next::None,
            counting: None,
        }
    }

    /// Has the jacket painted, with a height of this share of the window's.
    pub fn bind(&self, services: &Services, book: &Book, share: f32) {
        let library = services.library.clone();
        let fonts = services.fonts.clone();
        let book = book.clone();
        let cut = Cut::new(((services.viewport.get().pixels.y as f32 * share) as u32).clamp(48, 1200), 0.7);
        send(services, self.serial, move || {
            let jacket = jacket::make(&library, &fonts, &book, cut);
            let endpaper = jacket::endpaper(&library, &book, &jacket.look);
            News::Bound(cut, Box::new(jacket), endpaper)
        });
    }

    pub fn receive(&mut self, services: &Services, Message(serial, news): Message) {
        match news {
            News::Printed(offset, printed) => {
                let next = if let Next::Printing(next) = &mut self.next { Some(&mut **next) } else { None };
                if let Some(edition) = self.edition.iter_mut().chain(next).find(|edition| edition.serial == serial) {
                    edition.receive(&services.gpu, offset, printed);
                }
            }
            _ if serial != self.serial => {}
            News::Found(look_up, page, place) => self.trail.found(look_up, page, place, services),
            News::Opened(Ok(opened)) => {
                self.publication = Some(opened.publication);
                self.place = opened.place;
                self.proportions = opened.proportions;
                self.trail.resume(opened.kept);
            }
            News::Opened(Err(cause)) => {
                services.notify(say!("cannot-open", title = self.title.as_str(), cause = cause));
                services.raise(AppEvent::Fail);
            }
            News::Bound(cut, ..) if self.binding.as_ref().is_some_and(|old| old.jacket.size().y >= cut.size().y) => {}
            News::Bound(cut, jacket, endpaper) => {
                let [texture, endpaper] =
                    [&jacket.image, &endpaper].map(|image| services.gpu.texture(image, Sampling::Bent));
                let patch = Patch::new(glam::UVec2::ZERO, cut, jacket.spine, texture.size());
                let jacket_height = cut.height as f32 / texture.size().y as f32;
                self.look = jacket.look;
                self.dye = jacket.dye;
                self.binding = Some(Binding { jacket: texture, patch, jacket_height, endpaper });
            }
            News::Set(press, place) => self.next = Next::Printing(Box::new(Edition::new(self::serial(), press, place))),
            News::Counted(typesetter, count) => {
                for warning in count.warnings().iter().filter(|warning| warning.starts_with(NO_FONT)) {
                    if !self.complaints.contains(warning) {
                        services.notify(say!("lacks-font", title = self.title.as_str(), cause = warning.as_str()));
                        self.complaints.push(warning.clone());
                    }
                }
                for counting in
                    self.counting.iter_mut().filter(|counting| Arc::ptr_eq(&counting.typesetter, &typesetter))
                {
                    counting.count = Some(count.clone());
                }
            }
        }
    }

    /// Asks for whatever is missing, and saves the place if it has moved.
    pub fn keep_up(&mut self, services: &Services, format: Format) {
        if let Some(edition) = &mut self.edition {
            let (first, last) = edition.spreads().into_inner();
            let turning = &mut self.turning;
            turning.target = turning.target.clamp(first, last);
            let near = [0, 1, -1, 2, -2].map(|away| turning.target + away);
            let wanted: ArrayVec<i32, 32> = turning.showing().chain(turning.stops().take(8)).chain(near).collect();
            fetch(services, edition, &wanted);
        }
        self.save_place(services);
        self.keep_count(services, (format.setup, format.composition));
        self.prepare_next(services, format);
        self.set_out(services);
    }

    fn keep_count(&mut self, services: &Services, setup: (PageSetup, Composition)) {
        // While a window is being dragged larger, only the sizes that get as far as being set are counted.
        let is_current = self.counting.as_ref().is_some_and(|counting| counting.setup == setup);
        let Some(publication) = self.publication.clone().filter(|_| !is_current && !matches!(self.next, Next::Setting))
        else {
            return;
        };
        let typesetter =
            Typesetter::with_preferences(publication, services.fonts.clone(), setup.0, setup.1.preferences());
        let typesetter = Arc::new(typesetter);
        let cancel = Arc::<AtomicBool>::default();
        self.counting = Some(Counting { setup, typesetter: typesetter.clone(), count: None, cancel: cancel.clone() });
        let library = services.library.clone();
        let id = self.id;
        send(services, self.serial, move || {
            let key = format!("pages {}", typesetter.cache_key());
            let count = library.cached(id, &key).and_then(|json| serde_json::from_slice(&json).ok()).or_else(|| {
                let count = typesetter.paginate(&cancel)?;
                library.cache(id, &key, &serde_json::to_vec(&count).ok()?);
                Some(count)
            });
            count.map(|count| News::Counted(typesetter, Arc::new(count)))
        });
    }

    fn prepare_next(&mut self, services: &Services, format: Format) {
        let Some(Counting { typesetter, count, .. }) =
            self.counting.as_ref().filter(|counting| counting.setup == (format.setup, format.composition))
        else {
            return;
        };
        let is_current = |press: &Press| press.format == format && press.count.is_some() == count.is_some();
        match &mut self.next {
            Next::Setting => {}
            Next::Printing(next) if is_current(&next.press) && next.place == self.place => fetch(services, next, &[0]),
            _ if self.edition.as_ref().is_some_and(|edition| is_current(&edition.press)) => self.next = Next::None,
            _ => {
                let typesetter = typesetter.clone();
                let count = count.clone();
                let bound = self.look.shape.bound;
                let place = self.place.clone();
                send(services, self.serial, move || {
                    News::Set(Press::new(format, typesetter, count, bound, &place), place)
                });
                self.next = Next::Setting;
            }
        }
    }

    /// Shows the next edition if it is ready and no leaf is in the way. Tells whether it did.
    pub fn change_edition(&mut self) -> bool {
        let is_ready = matches!(&self.next, Next::Printing(next) if next.has(0) && next.place == self.place);
        if !is_ready || !self.turning.is_calm() || self.turning.rest != self.place_spread {
            return false;
        }
        if let Next::Printing(next) = std::mem::replace(&mut self.next, Next::None) {
            self.edition = Some(*next);
        }
        self.trail.arrived -= self.turning.rest;
        self.turning.target = self.turning.target - self.turning.rest;
        self.turning.rest = 0;
        self.place_spread = 0;
        true
    }

    /// Stops the page count, which nobody will see.
    pub fn stop_counting(&self) {
        for counting in self.counting.iter() {
            counting.cancel.store(true, Ordering::Relaxed);
        }
    }
}

fn fetch(services: &Services, edition: &mut Edition, wanted: &[i32]) {
    let serial = edition.serial;
    edition.fetch(wanted, |press, offset| send(services, serial, move || News::Printed(offset, press.print(offset))));
}

impl Drop for Counting {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}
