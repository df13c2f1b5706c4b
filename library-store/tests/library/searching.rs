//! Searching the text of the whole library.

use std::fs;

use octavo_library_store::{BookHits, BookId, Error, Library, Storage};
use octavo_publication::fixture::Fixture;

use crate::desk::*;

fn add(desk: &Desk, title: &str, body: &str) -> BookId {
    let path = desk.write(&format!("{title}.epub"), &Fixture::new(title).chapter("One", body));
    desk.library.import_file(&path, Storage::Copy).unwrap().id
}

/// The title and words of each hit, once the index is complete.
fn search(desk: &Desk, words: &str) -> Vec<String> {
    desk.library.finish_pending().unwrap();
    let found = desk.library.search(words, None).unwrap();
    found.iter().map(|found| format!("{}: {}", found.title, found.hit.text)).collect()
}

#[test]
fn the_book_that_is_most_about_a_word_comes_first_and_a_hit_names_its_place() {
    let desk = Desk::new();
    let (id, _) = desk.add("Lantern", Storage::Copy);
    add(&desk, "Birds", "<p>A Gull, a gull.</p>");
    assert_eq!(search(&desk, "GULL"), ["Birds: Gull", "Birds: gull", "Lantern: gull"]);
    let found = desk.library.search("gull", Some(id)).unwrap();
    assert_eq!((found.len(), found[0].id, &found[0].hit.start), (1, id, &desk.at(id, "gull")));
    assert!(matches!(desk.library.search("gull", "99".parse().ok()), Err(Error::NoSuchBook(_))));
}

#[test]
fn words_are_a_phrase_and_failing_that_neighbours() {
    let desk = Desk::new();
    add(&desk, "A", "<p>The “white” whale’s café in the har-\nbour.</p>");
    add(&desk, "B", "<p>A whale, all white and grey.</p>");
    assert_eq!(search(&desk, "white whale"), ["A: white” whale"]);
    assert_eq!(search(&desk, "grey whale"), ["B: whale, all white and grey"]);
    assert_eq!(search(&desk, "whale's cafe in the harbour"), ["A: whale’s café in the har- bour"]);
    assert_eq!([search(&desk, "grey cafe"), search(&desk, "hale")], [[""; 0]; 2]);
}

#[test]
fn words_of_any_length_are_found_in_scripts_without_spaces() {
    let desk = Desk::new();
    add(&desk, "J", "<p><ruby>山<rt>やま</rt></ruby>路を登りながら、こう考えた。</p>");
    add(&desk, "C", "<p>构建Debian软件包。山，路。서울에서 किताब</p>");
    for (words, hit) in [("山路", "J"), ("登", "J"), ("ながら", "J"), ("软件", "C"), ("Debian软件", "C"), ("서울", "C")]
    {
        assert_eq!(search(&desk, words), [format!("{hit}: {words}")]);
    }
    assert_eq!([search(&desk, "debian"), search(&desk, "किताब")], [["C: Debian"], ["C: किताब"]]);
    assert_eq!(search(&desk, "考え 登り"), ["J: 登りながら、こう考え"]);
}

#[test]
fn whatever_is_typed_is_text() {
    let desk = Desk::new();
    add(&desk, "A", "<p>Gulls or not, near the rail.</p>");
    assert_eq!([search(&desk, "OR NOT"), search(&desk, "\"NEAR(the")], [["A: or not"], ["A: near the"]]);
    let long = "rail road ".repeat(5_000);
    for words in ["", "\"", "*", "gul*", "rail OR whale", "tokens:rail", "'; DROP TABLE volumes; --", "\0^(", &long] {
        assert_eq!(search(&desk, words), [""; 0], "{words}");
    }
}

#[test]
fn every_word_of_a_long_phrase_counts() {
    let desk = Desk::new();
    let phrase: String = (0..40).map(|number| format!("w{number} ")).collect();
    add(&desk, "A", &format!("<p>{phrase}end</p>"));
    add(&desk, "B", &format!("<p>{phrase}close</p>"));
    assert_eq!(search(&desk, &format!("{phrase}close")), [format!("B: {phrase}close")]);
}

#[test]
fn one_chapter_does_not_crowd_out_the_rest() {
    let desk = Desk::new();
    add(&desk, "Many", &"<p>Gull.</p>".repeat(500));
    desk.add("Lantern", Storage::Copy);
    let hits = search(&desk, "gull");
    assert_eq!((hits.len(), hits[0].as_str(), hits[199].as_str()), (200, "Many: Gull", "Lantern: gull"));
}

#[test]
fn the_index_follows_revisions_and_removals() {
    let desk = Desk::new();
    let id = add(&desk, "A", "<p>An albatross.</p>");
    assert_eq!(search(&desk, "albatross").len(), 1);
    desk.library.replace(id, &desk.write("new.epub", &story("A")), Storage::Copy).unwrap();
    assert_eq!((desk.library.search("albatross", None).unwrap(), desk.library.pending().unwrap()), (vec![], 1));
    assert_eq!(search(&desk, "gull"), ["A: gull"]);

    desk.library.remove(id).unwrap();
    assert_eq!(desk.library.search("gull", None).unwrap(), []);
    desk.library.finish_pending().unwrap();
    let index = rusqlite::Connection::open(desk.folders.cache.join("search.sqlite")).unwrap();
    assert_eq!(index.query_row("SELECT count(*) FROM chapters", [], |row| row.get::<_, i64>(0)).unwrap(), 0);
    desk.library.restore(id).unwrap();
    assert_eq!(search(&desk, "gull"), ["A: gull"]);
}

#[test]
fn the_index_outlasts_a_restart_and_is_made_again_if_deleted_or_damaged() {
    let desk = Desk::new();
    desk.add("Lantern", Storage::Copy);
    desk.library.finish_pending().unwrap();
    assert_eq!(Library::open(&desk.folders).unwrap().pending().unwrap(), 0);

    fs::remove_dir_all(&desk.folders.cache).unwrap();
    assert_eq!((desk.library.pending().unwrap(), search(&desk, "gull").len()), (1, 1));

    let path = desk.folders.cache.join("search.sqlite");
    let sound = fs::read(&path).unwrap();
    for page in 0..sound.len() / 4096 {
        let mut damaged = sound.clone();
        damaged[page * 4096..][..4096].fill(0xa5);
        fs::write(&path, damaged).unwrap();
        if let Err(error) = desk.library.search("gull", None) {
            assert!(error.to_string().contains("search.sqlite: the search index was damaged"), "page {page}: {error}");
        }
        assert_eq!(search(&desk, "gull"), ["Lantern: gull"], "page {page}");
    }
}

#[test]
fn a_cache_that_cannot_be_written_costs_only_the_search() {
    let desk = Desk::new();
    let id = add(&desk, "Deep", &"<div>".repeat(200));
    fs::remove_dir_all(&desk.folders.cache).unwrap();
    fs::write(&desk.folders.cache, "a file in the folder's way").unwrap();
    assert!(desk.library.finish_pending().unwrap_err().to_string().contains("cache"));
    assert!(desk.library.book(id).unwrap().warnings[0].contains("nests its markup"));
}

#[test]
fn a_search_by_book_counts_every_hit_and_names_its_chapter() {
    let desk = Desk::new();
    add(&desk, "Many", &"<p>Gull.</p>".repeat(3_000));
    let prince = crate::notes::play(&desk);
    desk.library.finish_pending().unwrap();
    let by_book = |words: &str, only, is_cancelled: bool| {
        let mut lines = Vec::new();
        let note = |book: BookHits| {
            let chapters: Vec<String> = book.hits.into_iter().map(|hit| hit.chapter).collect();
            lines.push(format!("{} {}: {}", book.title, book.count, chapters.join("; ")));
        };
        desk.library.search_by_book(words, only, 2, &is_cancelled.into(), note).unwrap();
        lines
    };
    assert_eq!(by_book("gull", None, false), ["Many 3000: One; One", "The Prince 2: Act III; Act III, Scene II"]);
    assert_eq!(by_book("to be or not to be that is", None, false), ["The Prince 1: Act III, Scene I"]);
    assert_eq!([by_book("gull", Some(prince), false).len(), by_book("gull", None, true).len()], [1, 0]);
    assert_eq!(desk.library.chapters_of(&desk.library.search("speech", None).unwrap()), ["Act III, Scene II"]);
}
