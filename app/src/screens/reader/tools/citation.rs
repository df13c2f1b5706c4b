//! A passage with its source, as it is copied.

use octavo_library_store::Chapters;
use octavo_publication::Locator;

use crate::document::Document;
use crate::strings::say;

/// The title and the authors are the library's, which the reader may have corrected. It blocks.
pub fn cite(passage: &str, start: &Locator, authors: &[String], title: &str, document: &dyn Document) -> String {
    let chapters = Chapters::of(document.publication());
    let path = Some(chapters.path(start)).filter(|path| path != title);
    let page = chapters.printed_page(start).map(|page| say!("cited-page", page = page));
    let source = authors.iter().cloned().chain([title.into()]).chain(path).chain(page).filter(|part| !part.is_empty());
    say!("citation", passage = passage.trim_end(), source = source.collect::<Vec<_>>().join(", "))
}
