//! Real books, from the folder that `OCTAVO_CORPUS` names.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use octavo_publication::Publication;
use octavo_typeset::{LinkTarget, PageNumber, PageSetup, Typesetter};

use crate::book::*;

/// Larger books take seconds to count in the test profile.
const LARGEST_BOOK: u64 = 8 << 20;
const PAGES_TRIED: u32 = 12;

#[needs::corpus]
#[test]
fn real_pages_are_found_again_and_stay_between_the_gutters() {
    let corpus = std::env::var_os("OCTAVO_CORPUS").unwrap();
    let files = std::fs::read_dir(Path::new(&corpus).join("books")).unwrap().map(|entry| entry.unwrap().path());
    let is_tried = |path: &Path| {
        path.extension().is_some_and(|kind| kind == "epub") && path.metadata().unwrap().len() < LARGEST_BOOK
    };
    let setup = PageSetup::new(600, 690, 18.0);
    for path in files.filter(|path| is_tried(path)) {
        let book = Typesetter::new(Arc::new(Publication::open(&path).unwrap()), FONTS.clone(), setup);
        let pagination = count(&book);
        let numbers: HashSet<_> = (0..PAGES_TRIED).map(|step| 1 + step * pagination.pages() / PAGES_TRIED).collect();
        for number in numbers {
            let id = pagination.page_id(PageNumber(number)).unwrap();
            let page = book.page(id);
            if page.span().is_empty() {
                continue;
            }
            assert_eq!(book.page_at(&page.start()), id, "{path:?}, page {number}");
            let clearance =
                glyphs(&page).iter().map(|glyph| glyph.x.min(600.0 - glyph.x - glyph.advance)).fold(300.0, f32::min);
            assert!(clearance >= setup.inner_margin(), "{path:?}, page {number}");
        }
    }
}

#[needs::corpus]
#[test]
fn every_note_of_a_real_book_opens() {
    let corpus = std::env::var_os("OCTAVO_CORPUS").unwrap();
    for (name, calls) in [("voyage-of-the-beagle", 181), ("wasteland-obfuscated-fonts", 50), ("hamlet", 2)] {
        let book = Publication::open(&Path::new(&corpus).join(format!("books/{name}.epub"))).unwrap();
        let book = Typesetter::new(Arc::new(book), FONTS.clone(), SETUP);
        let links = pages(&book).iter().flat_map(|page| book.links(page)).collect::<Vec<_>>();
        let notes =
            links.iter().filter_map(|link| if let LinkTarget::Note(place) = &link.target { Some(place) } else { None });
        let texts: Vec<_> = notes.map(|place| book.note(place, 300, DAY).unwrap().text).collect();
        assert_eq!(texts.len(), calls, "{name}");
        assert!(texts.iter().all(|text| text.len() > 5), "{name}");
    }
}
