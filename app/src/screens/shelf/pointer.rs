//! What the pointer's gestures ask for on the shelf.

use glam::Vec2;
use octavo_reader_fsm::{AppEvent, DeskEvent, Point, ShelfEvent, Volume};

use super::action::{Action, Outbox};
use crate::input::{Device, Gesture};

pub fn gesture(
    gesture: Gesture,
    mut book_at: impl FnMut(Point) -> Option<Volume>,
    is_selecting: bool,
    out: &mut Outbox,
) {
    match gesture {
        Gesture::Hover(at) => out.act(Action::Choose(at.and_then(book_at))),
        Gesture::Tap(touch, _) => match book_at(touch.at) {
            Some(volume) if touch.held.shift => out.act(Action::SelectThrough(volume)),
            Some(volume) if touch.held.command || is_selecting => out.act(Action::Toggle(volume)),
            Some(volume) => out.raise(AppEvent::Open(volume)),
            None => {}
        },
        // A finger cannot hover, so this is also how it looks at a book without opening it.
        Gesture::LongPress(touch) => {
            let volume = book_at(touch.at);
            out.act(Action::Choose(volume));
            if let Some(volume) = volume.filter(|_| touch.device == Device::Finger) {
                out.act(Action::SelectThrough(volume));
            }
        }
        Gesture::Menu(at) => {
            if let Some(volume) = book_at(at) {
                out.raise(AppEvent::Desk(DeskEvent::Inspect(volume)));
            }
        }
        // A book comes away if it was held first, or if a mouse pulls it sideways. Any other drag scrolls.
        Gesture::Grab { grip, device, was_held } => {
            let across = (Vec2::from(grip.to.0) - Vec2::from(grip.from.0)).abs();
            let pulls = was_held || device == Device::Mouse && across.x > across.y;
            let lifts = pulls && book_at(grip.from).is_some();
            out.raise(AppEvent::Shelf(if lifts { ShelfEvent::Lift(grip.from) } else { ShelfEvent::Grab(grip.from) }));
            out.raise(AppEvent::Shelf(ShelfEvent::Drag(grip.to)));
        }
        Gesture::Drag(to) => out.raise(AppEvent::Shelf(ShelfEvent::Drag(to))),
        Gesture::Release(_, velocity) => out.raise(AppEvent::Shelf(ShelfEvent::Release(velocity))),
        Gesture::CancelDrag => out.raise(AppEvent::Shelf(ShelfEvent::Interrupt)),
    }
}
