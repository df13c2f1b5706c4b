//! The jacket and endpapers of the book in the hand.

use std::time::Duration;

use octavo_geometry::Bound;
use octavo_library_store::Book;
use octavo_publication::Direction;
use octavo_reader_fsm::Volume;

use crate::command::{Command, Commands};
use crate::jackets::held::{Pictures, TALLEST, Wrappings};
use crate::jackets::{JacketPainter, Look};
use crate::jobs::Task;
use crate::services::Services;

const PATIENCE: Duration = Duration::from_secs(1);

pub struct Binding {
    pub volume: Volume,
    pub look: Look,
    book: Book,
    painting: Task<Pictures>,
    asked_at: Duration,
    /// `None` until they have been painted.
    pub wrappings: Option<Wrappings>,
}

#[derive(Clone, Copy)]
pub enum Finish {
    /// Little of the jacket shows round an open book.
    Rough,
    /// For a book that is seen shut, on its way from the shelf or back to it.
    Fine,
}

impl Binding {
    pub fn new(volume: Volume, book: &Book, look: Look) -> Self {
        Self { volume, look, book: book.clone(), painting: Task::default(), asked_at: Duration::ZERO, wrappings: None }
    }

    pub fn paint(&mut self, services: &Services, finish: Finish) {
        let share_of_window = match finish {
            Finish::Rough => 0.1,
            Finish::Fine => 0.9,
        };
        let height = (services.viewport().pixels.y as f32 * share_of_window) as u32;
        let painter = JacketPainter::new(services);
        let book = self.book.clone();
        let look = self.look;
        self.asked_at = services.now();
        self.painting = services.jobs.spawn(move || Pictures::paint(&painter, &book, &look, height));
    }

    /// Binds the book again, if it is bound on the other side.
    pub fn follow(&mut self, direction: Direction, services: &Services) {
        if std::mem::replace(&mut self.book.direction, direction) != direction {
            self.look.shape.bound = if direction == Direction::Rtl { Bound::Right } else { Bound::Left };
            self.paint(services, Finish::Fine);
        }
    }

    pub fn is_rough(&self, services: &Services) -> bool {
        let enough = services.viewport().pixels.y.min(TALLEST) / 2;
        self.wrappings.as_ref().is_some_and(|wrappings| wrappings.height() < enough)
    }

    /// When it will stop waiting for its jacket.
    pub fn patience_ends(&self) -> Option<Duration> {
        self.wrappings.is_none().then_some(self.asked_at + PATIENCE)
    }

    pub fn update(&mut self, services: &Services, commands: &mut Commands) {
        if let Some(pictures) = commands.poll(&mut self.painting) {
            self.look = pictures.jacket.look;
            let edges = self.wrappings.take().and_then(|old| old.edges);
            self.wrappings.insert(Wrappings::new(&services.gpu, &pictures)).edges = edges;
            commands.push(Command::CoverSeen(self.volume, pictures.jacket.facts));
        }
        // With a cover that is slow, or a job that has failed, the book can be read in plain cloth.
        if self.patience_ends().is_some_and(|end| end <= services.now() || !self.painting.is_running()) {
            self.wrappings = Some(Wrappings::bare(&services.gpu, &self.look));
        }
    }
}
