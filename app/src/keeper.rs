//! What goes on by itself while the window is open: watched folders, and the examining and indexing of new books.

use octavo_library_store::{Background, BookId, Library, Notice};

use crate::services::Services;
use crate::shelf::covers;
use crate::work::{Message, Post};

/// `None` if the library is read-only.
pub fn start(services: &Services) -> Option<Background> {
    let library = services.library.clone();
    let post = services.work.post();
    services.work.attend(async move { library.watch(|notice| tell(&library, &post, notice)).await });
    let library = services.library.clone();
    let post = services.work.post();
    services.library.start_background(move |id| survey(&library, &post, id)).ok()
}

fn tell(library: &Library, post: &Post, notice: Notice) {
    match notice {
        Notice::Imported(imported) => {
            for book in library.book(imported.id) {
                post.send(Message::reply(|screens| _ = screens.shelf.add(book)));
            }
        }
        Notice::Failed(failure) => post.send(Message::Notice(failure.error.to_string())),
        Notice::Changed => post.send(Message::Aside(Box::new(|screens| screens.shelf.reload()))),
        _ => {}
    }
}

/// Learns a book's colour before the book is ever in view.
fn survey(library: &Library, post: &Post, id: BookId) {
    let book = library.book(id).ok().filter(|book| book.has_cover);
    let dye = book.and_then(|book| covers::decode(library, &book)).map(|(_, dye)| dye);
    post.send(Message::Aside(Box::new(move |screens| screens.shelf.examined(id, dye))));
}
