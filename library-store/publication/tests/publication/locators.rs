//! Places are found again after the text around them changes.

use octavo_publication::fixture::Fixture;
use octavo_publication::{CharOffset, ItemIndex, Locator, Publication};

const BEFORE: &str = "The lamp was lit before the tide turned, and the keeper went down. ";
const HERE: &str = "“A gull slept on the rail all night,” he wrote in the log. ";
const AFTER: &str = "By morning the harbour had gone quiet and the boats were out.";

fn book(chapters: &[&str]) -> Publication {
    chapters.iter().fold(Fixture::new("Any"), |book, text| book.chapter("Chapter", &format!("<p>{text}</p>"))).open()
}

/// The place where some words start.
fn at(book: &Publication, item: usize, words: &str) -> Locator {
    let document = book.document(ItemIndex(item));
    let offset = document.text()[..document.text().find(words).unwrap()].chars().count();
    Locator::new(ItemIndex(item), &document, CharOffset(offset as u32))
}

fn original() -> Publication {
    book(&[&[BEFORE, HERE, AFTER].concat()])
}

fn place() -> Locator {
    at(&original(), 0, "“A gull")
}

#[test]
fn a_locator_survives_json_and_an_unchanged_book() {
    let stored: Locator = serde_json::from_str(&serde_json::to_string(&place()).unwrap()).unwrap();
    assert_eq!(stored.reanchor(&original()), place());
    assert_eq!(Locator::start().reanchor(&original()), at(&original(), 0, "The lamp"));
}

#[test]
fn a_place_follows_its_words_into_another_chapter() {
    let revised = book(&["A new preface.", &["More words. ", BEFORE, HERE, AFTER].concat()]);
    assert_eq!(place().reanchor(&revised), at(&revised, 1, "“A gull"));
}

#[test]
fn new_punctuation_case_and_spacing_do_not_matter() {
    let revised =
        book(&[&[&BEFORE.replace(' ', "\n  "), "'A GULL <i>slept</i> on the rail--all night' he wrote"].concat()]);
    assert_eq!(place().reanchor(&revised), at(&revised, 0, "'A GULL"));
}

#[test]
fn one_side_of_the_quote_is_enough() {
    let new_start = book(&[&["All new. ", HERE].concat()]);
    assert_eq!(place().reanchor(&new_start), at(&new_start, 0, "“A gull"));
    let new_end = book(&[&["Moved. ", BEFORE, "“Nothing happened.”"].concat()]);
    assert_eq!(place().reanchor(&new_end), at(&new_end, 0, "“Nothing"));
}

#[test]
fn a_whole_match_far_away_beats_half_a_match_nearby() {
    let revised = book(&[HERE, "Between.", &[BEFORE, HERE].concat()]);
    assert_eq!(place().reanchor(&revised).item, ItemIndex(2));
}

#[test]
fn of_a_repeated_passage_the_nearest_is_chosen() {
    let refrain = [BEFORE, HERE].concat().repeat(5);
    let old = Locator::new(ItemIndex(0), &book(&[&refrain]).document(ItemIndex(0)), CharOffset(300));
    assert_eq!(old.reanchor(&book(&[&format!("New. {refrain}")])).offset, CharOffset(305));
}

#[test]
fn a_place_inside_a_long_run_of_dots_or_pictures_keeps_its_spot() {
    let pictures = "<img src='a.png'/>".repeat(5);
    let old =
        Locator::new(ItemIndex(0), &book(&[&[BEFORE, &pictures].concat()]).document(ItemIndex(0)), CharOffset(70));
    assert_eq!(old.reanchor(&book(&[&["New. ", BEFORE, &pictures].concat()])).offset, CharOffset(75));
}

#[test]
fn a_place_whose_words_are_gone_stays_inside_the_book() {
    let lost = Locator { item: ItemIndex(9), ..place() };
    let other = book(&["One.", "Two."]);
    assert_eq!(lost.find_in(&other), None);
    assert_eq!((lost.reanchor(&other).item, lost.reanchor(&other).offset), (ItemIndex(1), CharOffset(4)));
}

#[test]
fn a_passage_is_found_by_its_ends_or_by_its_own_words() {
    let start = at(&original(), 0, "gull");
    let end = at(&original(), 0, " all night");
    let words = "gull slept on the rail";
    let found = |text: &str| {
        let revised = book(&["Preface.", text]);
        let (from, to) = Locator::find_range(&start, &end, words, &revised)?;
        Some(
            revised
                .document(from.item)
                .text()
                .chars()
                .take(to.offset.0 as usize)
                .skip(from.offset.0 as usize)
                .collect::<String>(),
        )
    };
    assert_eq!(found(&[BEFORE, HERE, AFTER].concat()).unwrap(), words);
    assert_eq!(
        found(&[BEFORE, &HERE.replace("slept", "dozed off"), AFTER].concat()).unwrap(),
        "gull dozed off on the rail"
    );
    assert_eq!(found("They say one gull slept on the rail, once.").unwrap(), words);
    assert_eq!(found(&[BEFORE, AFTER].concat()), None);
}
