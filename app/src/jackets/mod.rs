//! How books are bound and what is printed on them, for the shelf and the open book alike.

mod covering;
pub mod covers;
mod designs;
pub mod held;
mod look;
pub mod materials;
mod paint;
mod spine_words;
pub mod styles;
mod tooling;

pub use covering::{Covering, Patch, Placing};
pub use look::{CoverFacts, Look};
use octavo_library_store::Book;
pub use paint::{Jacket, JacketPainter, JacketSize};

use crate::ui::{Kit, Picture};

/// A book's cover, for a card or a dialog. `None` until it has been drawn.
pub fn cover_picture(kit: &Kit, book: &Book, look: &Look, height: f32) -> Option<Picture> {
    // A designed cover changes with the title and the binding.
    let chosen = look.chosen;
    kit.picture(format!("cover {chosen:?} {} {}", book.id, book.title), height, |services, height| {
        let painter = JacketPainter::new(services);
        let book = book.clone();
        move || {
            let (mut cover, _) = painter.cover(&book, chosen, height);
            for pixel in cover.pixels_mut() {
                pixel[3] = u8::MAX;
            }
            cover
        }
    })
}
