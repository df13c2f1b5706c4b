//! The home screen: a bookcase, and the books in it.
//!
//! The `stock` is sorted (`order`), filtered into a `lineup`, and given places by a `plan`. Each step is redone only
//! when it is stale.

mod arrange;
mod art;
mod atlas;
mod browse;
mod card;
mod carry;
mod catalogue;
mod controls;
pub mod covers;
mod desk;
mod draw;
mod furniture;
pub mod jacket;
mod lineup;
mod list;
mod look;
mod materials;
mod order;
mod plan;
mod scrubber;
mod select;
mod shuffle;
mod signs;
mod stock;

use std::rc::Rc;
use std::time::SystemTime;

use arrange::{Due, Stale};
use arrayvec::ArrayVec;
pub use art::Patch;
use art::{Art, Made};
pub use browse::Step;
pub use catalogue::read as read_catalogue;
pub use controls::FILTER;
pub use draw::{PAPER, Placing, instance};
use furniture::Furniture;
use image::RgbaImage;
use lineup::{Lineup, Query};
pub use look::{Dye, Look, colour};
use octavo_geometry::{Bookcase, Slot};
use octavo_library_store::{Background, Book, BookId};
use octavo_reader_fsm::Volume;
use plan::Plan;
use shuffle::Shuffle;
use stock::Change;
pub use stock::Entry;
use stock::{Moment, Stock};

use crate::gl::Sampling;
use crate::motion::{Eased, Fade};
use crate::services::Services;
use crate::settings::{Layout, Order};
use crate::work;

pub enum Message {
    Wood(RgbaImage),
    Made(Made),
}

pub struct Shelf {
    services: Rc<Services>,
    pub stock: Stock,
    query: Query,
    /// The words of a filter that Escape has cleared. They come back with the field's focus.
    put_aside: String,
    sorted: Vec<(Volume, order::Band)>,
    lineup: Lineup,
    /// `None` until the catalogue has been read.
    plan: Option<Plan>,
    /// What the line-up answers.
    answered: (Query, Order, bool),
    stale: Stale,
    due: Due,
    furniture: Option<Furniture>,
    has_ordered_wood: bool,
    art: Art,
    shuffle: Shuffle,
    scroll: Eased,
    /// The scroll, plus the pointer's y, when a drag began.
    grip: f32,
    /// The book under the pointer or the keyboard's focus.
    chosen: Option<Volume>,
    /// The last one that was, from which the arrows go on.
    last_chosen: Option<Volume>,
    selection: select::Selection,
    /// Where the pointer is while books are carried.
    carried_to: egui::Pos2,
    /// The thread that examines and indexes books. A script has none, and does that work when it needs it.
    background: Option<Background>,
    /// The last book to have arrived, until the view has gone to it.
    pub newest: Option<Volume>,
    nudged: ArrayVec<(Volume, Eased), 12>,
    /// The books that are out of their rows; the last is the one that was asked for most lately.
    pulled: ArrayVec<(Volume, Fade), 4>,
    pub desk: desk::Desk,
}

impl Shelf {
    pub fn new(services: &Rc<Services>) -> Self {
        Self {
            services: services.clone(),
            stock: Stock::default(),
            query: Query::default(),
            put_aside: String::new(),
            sorted: Vec::new(),
            lineup: Lineup::default(),
            plan: None,
            answered: Default::default(),
            stale: Stale::Nothing,
            due: Due::Never,
            furniture: None,
            has_ordered_wood: false,
            art: Art::default(),
            shuffle: Shuffle::default(),
            scroll: Eased::default(),
            grip: 0.0,
            chosen: None,
            last_chosen: None,
            selection: select::Selection::default(),
            carried_to: egui::Pos2::ZERO,
            background: None,
            newest: None,
            nudged: ArrayVec::new(),
            pulled: ArrayVec::new(),
            desk: desk::Desk::default(),
        }
    }

    pub fn receive(&mut self, message: Message) {
        match message {
            Message::Wood(wood) => {
                let wood = self.services.gpu.texture(&wood, Sampling::Tiled);
                self.furniture =
                    Furniture::new(&self.services.gpu, wood).map_err(|cause| self.services.notify(cause)).ok();
            }
            Message::Made(made) => {
                self.art.receive(&made);
                if let Made::Jacket(volume, _, jacket) = made {
                    self.dress(volume, jacket.dye);
                }
            }
        }
    }

    /// Takes the whole catalogue.
    pub fn restock(&mut self, entries: Vec<Entry>, read_at: Moment) {
        let mut most = if self.plan.is_none() { Change::Record } else { Change::None };
        self.stock.restock(entries, read_at, |volume, change| {
            most = most.max(change);
            if change == Change::Jacket {
                self.art.forget(volume);
            }
        });
        if most > Change::None {
            self.stale = Stale::Order;
        }
    }

    pub fn add(&mut self, book: Book) -> Volume {
        let (volume, change) = self.stock.put(Entry::new(book, None));
        if change == Change::Jacket {
            self.art.forget(volume);
        }
        if change > Change::None {
            self.due = Due::AtRest;
        }
        volume
    }

    /// Gives a book the shape and colour that its cover turned out to have.
    pub fn dress(&mut self, volume: Volume, dye: Option<Dye>) {
        if self.stock[volume].dye != dye {
            self.stock.dye(volume, dye);
        }
        let size = self.stock[volume].look.shelved;
        let fits = self.with_slots(|plan, slots| {
            Some(slots.get(self.lineup.home(volume)?.0)?.size.abs_diff_eq(size * plan.tallest(), 0.01))
        });
        if fits == Some(false) {
            self.stale = self.stale.max(Stale::Plan);
        }
    }

    pub fn set_progress(&mut self, volume: Volume, progress: f32) {
        if self.stock[volume].book.progress != progress {
            let book = &mut self.stock.amend(volume).book;
            book.progress = progress;
            book.last_read = Some(SystemTime::now());
            book.finished |= progress >= 1.0;
            self.due = self.due.max(Due::AtTheTop);
        }
    }

    pub fn id(&self, volume: Volume) -> BookId {
        self.stock[volume].book.id
    }

    pub fn titled(&self, title: &str) -> Option<Volume> {
        self.stock.iter().find(|(_, entry)| entry.book.title == title).map(|(volume, _)| volume)
    }

    /// The titles on show, in order.
    pub fn titles(&self) -> impl Iterator<Item = &str> {
        self.lineup.volumes.iter().map(|volume| self.stock[*volume].book.title.as_str())
    }

    pub fn is_ready(&self) -> bool {
        self.furniture.is_some() && self.plan.is_some()
    }

    pub fn awaits_art(&self) -> bool {
        self.art.is_awaited()
    }

    /// Has the wood made, and art for the books in view, and then for the rows just out of it.
    /// Labels need a face that a book may not, so they wait until the case `is_seen`.
    pub fn fetch_art(&mut self, is_seen: bool) {
        if self.plan.is_some() && !std::mem::replace(&mut self.has_ordered_wood, true) {
            self.services.work.spawn(|| work::Message::Shelf(Message::Wood(materials::walnut())));
        }
        let Some(plan) = self.plan.filter(|plan| plan.layout == Layout::Case) else { return };
        let memory = self.services.memory.borrow();
        let scale = self.services.viewport.get().scale;
        // What a long glide passes is gone before it could be painted.
        let is_far = (self.scroll.goal - self.scroll.now()).abs() > 2.0 * plan.depth();
        let slots = memory.lasting().get(plan.slots);
        let rows = plan.rows_at(if is_far { self.scroll.goal } else { self.scroll.now() });
        let near = [rows.clone(), rows.end..rows.end + 1, rows.start.saturating_sub(1)..rows.start];
        let near = near.into_iter().map(|rows| Bookcase::slots_in(slots, rows));
        let labels = near.clone().flat_map(|spots| signs::labels(&plan, &self.lineup, slots, spots, scale));
        let tick = (!self.selection.is_empty()).then(|| signs::tick(scale));
        self.art.fetch_labels(&self.services, labels.map(|label| label.lettering).chain(tick).filter(|_| is_seen));
        let jackets = near.flatten().map(|spot| (self.lineup.volumes[spot], plan.facing(slots[spot].row)));
        self.art.fetch_jackets(&self.services, &self.stock, jackets);
    }

    fn with_slots<T>(&self, look: impl FnOnce(&Plan, &[Slot]) -> Option<T>) -> Option<T> {
        let plan = self.plan.as_ref()?;
        look(plan, self.services.memory.borrow().lasting().get(plan.slots))
    }
}
