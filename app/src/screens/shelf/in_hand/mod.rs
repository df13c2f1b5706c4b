//! A book that has been taken down, to be turned round and looked at before it is opened: the actions of `in_hand.fsm`.

mod bar;
mod held_book;

use std::rc::Rc;

pub use bar::show as show_bar;
use egui::Key;
pub use held_book::HeldBook;
pub use machine::InHandEvent;
use machine::{InHandController, InHandFSM, InHandState};
use octavo_reader_fsm::{AppEvent, Point, Velocity, Volume};

use super::catalogue::Books;
use crate::command::Commands;
use crate::input::{Chord, Gesture};
use crate::machine::{Visitor, include_machine};
use crate::services::Services;

include_machine!("in_hand");

pub struct InHand {
    machine: InHandFSM,
    hand: Hand,
}

struct Hand {
    services: Rc<Services>,
    book: Option<HeldBook>,
}

impl InHand {
    pub fn new(services: &Rc<Services>) -> Self {
        Self { machine: InHandFSM::new(), hand: Hand { services: services.clone(), book: None } }
    }

    /// Tells whether it was taken up.
    pub fn handle(&mut self, event: InHandEvent) -> bool {
        self.machine.handle(&mut self.hand, event)
    }

    pub fn book(&self) -> Option<&HeldBook> {
        self.hand.book.as_ref()
    }

    pub fn book_mut(&mut self) -> Option<&mut HeldBook> {
        self.hand.book.as_mut()
    }

    /// Whether it takes the shelf's input.
    pub fn is_held(&self) -> bool {
        matches!(self.machine.state(), InHandState::Held | InHandState::Turning)
    }

    pub fn holds_pointer(&self) -> bool {
        self.machine.state() == InHandState::Turning
    }

    /// Tells whether the book has just come back to the mouth of its shelf.
    pub fn update(&mut self, books: &Books, commands: &mut Commands) -> bool {
        let Some(book) = &mut self.hand.book else { return false };
        book.update(books, commands);
        book.is_at_shelf() && self.machine.state() == InHandState::Returning && self.handle(InHandEvent::Done)
    }

    pub fn gesture(&mut self, gesture: Gesture, commands: &mut Commands) {
        let Some(book) = self.book() else { return };
        let event = match gesture {
            Gesture::Tap(touch, _) if book.is_at(touch.at) => return commands.raise(AppEvent::Open(book.volume)),
            Gesture::Tap(..) => InHandEvent::PutBack,
            Gesture::Grab { grip, .. } => InHandEvent::Grab(grip.from),
            Gesture::Drag(to) => InHandEvent::Drag(to),
            Gesture::Release(_, velocity) => InHandEvent::Release(velocity),
            Gesture::CancelDrag => InHandEvent::Release(Velocity([0.0; 2])),
            Gesture::Hover(_) | Gesture::LongPress(_) | Gesture::Menu(_) => return,
        };
        self.handle(event);
    }

    /// Tells whether it took the key.
    pub fn key(&mut self, chord: Chord, commands: &mut Commands) -> bool {
        let Some(book) = &mut self.hand.book else { return false };
        match chord.key {
            Key::ArrowLeft => book.turn_by_quarters(-1),
            Key::ArrowRight => book.turn_by_quarters(1),
            Key::Space => book.turn_by_quarters(2),
            Key::Enter => commands.raise(AppEvent::Open(book.volume)),
            Key::Escape | Key::F3 if chord.is_first() => drop(self.handle(InHandEvent::PutBack)),
            _ => return false,
        }
        true
    }

    pub fn visit(&self, mut see: &mut Visitor) {
        self.machine.visit(&mut see);
    }
}

impl InHandController for Hand {
    fn do_take(&mut self, volume: Volume) {
        self.book = Some(HeldBook::new(&self.services, volume));
    }

    fn do_grab(&mut self, at: Point) {
        if let Some(book) = &mut self.book {
            book.grab(at);
        }
    }

    fn do_turn(&mut self, to: Point) {
        if let Some(book) = &mut self.book {
            book.drag(to);
        }
    }

    fn do_spin(&mut self, velocity: Velocity) {
        if let Some(book) = &mut self.book {
            book.let_go(velocity);
        }
    }

    fn do_put_back(&mut self) {
        if let Some(book) = &mut self.book {
            book.put_back();
        }
    }

    fn do_drop(&mut self) {
        self.book = None;
    }
}
