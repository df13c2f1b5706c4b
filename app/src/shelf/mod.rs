//! The home screen: a bookcase, and the books in it.

mod atlas;
mod browse;
mod controls;
mod draw;
pub mod jacket;
mod look;
pub mod materials;
mod plan;

use std::rc::Rc;

use arrayvec::ArrayVec;
use atlas::Atlas;
pub use atlas::Patch;
pub use browse::Step;
pub use draw::{PAPER, Placing, instance};
use image::RgbaImage;
use jacket::{Cut, Jacket};
pub use look::{Look, colour};
use octavo_geometry::{Bookcase, Slot};
use octavo_library_store::{Book, BookId};
use octavo_reader_fsm::Volume;
use plan::Plan;

use crate::gl::Sampling;
use crate::motion::{Eased, Fade};
use crate::services::Services;
use crate::strings::say;
use crate::work;

/// Jackets that may be in the making at once. Few, so that a fast glide leaves no queue behind it.
const JACKETS_AT_ONCE: usize = 4;

pub enum Message {
    Catalogue { books: Vec<Book>, left_open: Option<BookId>, wood: RgbaImage },
    Jacket(Volume, Cut, Box<Jacket>),
}

pub struct Entry {
    pub book: Book,
    pub look: Look,
}

pub struct Shelf {
    services: Rc<Services>,
    /// A [`Volume`] is an index into these.
    entries: Vec<Entry>,
    /// `None` when it has to be made again.
    plan: Option<Plan>,
    /// `None` until the catalogue has been read.
    furniture: Option<draw::Furniture>,
    atlas: Option<Atlas>,
    jackets_coming: usize,
    scroll: Eased,
    /// The scroll, plus the pointer's y, when a drag began.
    grip: f32,
    /// The book under the pointer or the keyboard's focus.
    chosen: Option<Volume>,
    nudged: ArrayVec<(Volume, Eased), 12>,
    /// The books that are out of their rows; the last is the one that was asked for most lately.
    pulled: ArrayVec<(Volume, Fade), 4>,
}

impl Shelf {
    /// Starts to read the catalogue.
    pub fn new(services: &Rc<Services>) -> Self {
        let library = services.library.clone();
        services.work.stream(|post| async move {
            let read = tokio::task::spawn_blocking(move || {
                let mut tell = |cause: octavo_library_store::Error| post.send(work::Message::Notice(cause.to_string()));
                let _guide = library.install_guide(crate::GUIDE).map_err(&mut tell);
                let books = library.books().map_err(tell).unwrap_or_default();
                post.send(work::Message::Shelf(Message::Catalogue {
                    books,
                    left_open: library.left_open(),
                    wood: materials::walnut(),
                }));
            });
            let _a_panic_has_been_printed = read.await;
        });
        Self {
            services: services.clone(),
            entries: Vec::new(),
            plan: None,
            furniture: None,
            atlas: None,
            jackets_coming: 0,
            scroll: Eased::default(),
            grip: 0.0,
            chosen: None,
            nudged: ArrayVec::new(),
            pulled: ArrayVec::new(),
        }
    }

    /// Gives the book that was left open, when the catalogue comes.
    pub fn receive(&mut self, message: Message) -> Option<Volume> {
        match message {
            Message::Catalogue { books, left_open, wood } => {
                let wood = self.services.gpu.texture(&wood, Sampling::Tiled);
                self.furniture =
                    draw::Furniture::new(&self.services.gpu, wood).map_err(|cause| self.services.notify(cause)).ok();
                // A dropped book may have been quicker than the catalogue, and keeps its number.
                let early: Vec<_> = self.entries.iter().map(|entry| entry.book.id).collect();
                self.entries.extend(books.into_iter().filter(|book| !early.contains(&book.id)).map(Entry::new));
                self.plan = None;
                self.find(left_open?)
            }
            Message::Jacket(volume, cut, jacket) => {
                self.jackets_coming -= 1;
                self.atlas.iter_mut().for_each(|atlas| atlas.put(volume, cut, &jacket));
                self.dress(volume, jacket.look);
                None
            }
        }
    }

    /// Puts a book on the shelf, or brings the one that is there up to date.
    pub fn add(&mut self, book: Book) -> Volume {
        let Some(volume) = self.find(book.id) else {
            self.entries.push(Entry::new(book));
            self.plan = None;
            return Volume(self.entries.len() as u32 - 1);
        };
        let old = std::mem::replace(&mut self.entries[volume.0 as usize].book, book);
        let new = &self.entry(volume).book;
        if (&old.title, &old.authors, old.length, old.has_cover)
            != (&new.title, &new.authors, new.length, new.has_cover)
        {
            self.atlas.iter_mut().for_each(|atlas| atlas.forget(volume));
        }
        volume
    }

    /// Gives a book the shape and colour that its cover turned out to have.
    pub fn dress(&mut self, volume: Volume, look: Look) {
        if std::mem::replace(&mut self.entries[volume.0 as usize].look, look).size != look.size {
            self.plan = None;
        }
    }

    pub fn set_progress(&mut self, volume: Volume, progress: f32) {
        self.entries[volume.0 as usize].book.progress = progress;
    }

    pub fn entry(&self, volume: Volume) -> &Entry {
        &self.entries[volume.0 as usize]
    }

    pub fn titled(&self, title: &str) -> Option<Volume> {
        self.entries.iter().position(|entry| entry.book.title == title).map(|index| Volume(index as u32))
    }

    fn find(&self, id: BookId) -> Option<Volume> {
        self.entries.iter().position(|entry| entry.book.id == id).map(|index| Volume(index as u32))
    }

    pub fn has_catalogue(&self) -> bool {
        self.furniture.is_some()
    }

    pub fn awaits_jackets(&self) -> bool {
        self.jackets_coming > 0
    }

    /// Call when the window or the settings have changed.
    pub fn rearrange(&mut self) {
        self.plan = None;
    }

    pub fn keep_up(&mut self) {
        if self.plan.is_none() && self.has_catalogue() {
            self.make_plan();
        }
    }

    fn make_plan(&mut self) {
        let (services, viewport) = (&self.services, self.services.viewport.get());
        let memory = &mut services.memory.borrow_mut();
        let plan = Plan::new(viewport.size(), services.settings.get().shelf, &self.entries, memory);
        let slots = memory.lasting().get(plan.slots);
        if slots.len() < self.entries.len() {
            services.notify(say!("shelf-full", count = slots.len()));
        }
        // Thin books set how many jackets there can be in view, with a row to spare for gliding.
        let narrowest = if plan.facing == octavo_geometry::Facing::Cover { 0.66 } else { 0.085 } * plan.case.pitch;
        let count = slots.len().min((plan.case.width / narrowest + 1.0) as usize * (plan.rows_in_view() as usize + 1));
        // On a coarse screen, a jacket a little larger than it is seen keeps its lettering crisp.
        let height = plan.tallest() * viewport.scale.max(1.3);
        let (size, cut) = Atlas::plan(&services.gpu, viewport.scale, plan.facing, height, count);
        if self.atlas.as_ref().is_none_or(|atlas| (atlas.texture.size(), atlas.cut) != (size, cut)) {
            self.atlas = Some(Atlas::new(&services.gpu, size, cut));
        }
        let mut scroll = self.scroll.goal;
        if let Some(slot) = self
            .pulled
            .last()
            .filter(|(_, pull)| pull.is_aimed_up())
            .and_then(|(volume, _)| slots.get(volume.0 as usize))
        {
            scroll = plan.scroll_showing(slot.row, scroll);
        }
        if scroll.min(plan.most_scroll()) != self.scroll.goal {
            self.scroll = Eased::at_rest(scroll.min(plan.most_scroll()));
        }
        self.plan = Some(plan);
        services.refresh_controls();
    }

    /// Has jackets made for the books in view, and then for the rows just out of it.
    pub fn fetch_jackets(&mut self) {
        let (Some(plan), Some(atlas)) = (self.plan, &mut self.atlas) else { return };
        let memory = self.services.memory.borrow();
        let (slots, rows) = (memory.lasting().get(plan.slots), plan.rows_at(self.scroll.now()));
        let volumes = |rows| Bookcase::slots_in(slots, rows).map(|index| Volume(index as u32));
        let near = volumes(rows.clone())
            .chain(volumes(rows.end..rows.end + 1))
            .chain(volumes(rows.start.saturating_sub(1)..rows.start));
        atlas.keep(near.clone());
        for volume in near {
            if self.jackets_coming < JACKETS_AT_ONCE && atlas.reserve(volume) {
                self.jackets_coming += 1;
                let (library, fonts, cut) = (self.services.library.clone(), self.services.fonts.clone(), atlas.cut);
                let book = self.entries[volume.0 as usize].book.clone();
                let made = move || Message::Jacket(volume, cut, Box::new(jacket::make(&library, &fonts, &book, cut)));
                self.services.work.spawn(move || work::Message::Shelf(made()));
            }
        }
    }

    fn with_slots<T>(&self, look: impl FnOnce(&Plan, &[Slot]) -> Option<T>) -> Option<T> {
        let plan = self.plan.as_ref()?;
        look(plan, self.services.memory.borrow().lasting().get(plan.slots))
    }
}

impl Entry {
    fn new(book: Book) -> Self {
        Self { look: Look::of(&book), book }
    }
}
