//! Folding, and the way back from a match to a place.

#![no_main]

use octavo_publication::fixture::Fixture;
use octavo_publication::{Closeness, ItemIndex, Locator, Quotation, Quotations, Words};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let Some((words, body)) = input.split_once('|') else { return };
    let book = Fixture::new("Tides").chapter("One", &format!("{body}{words}")).open();
    let item = ItemIndex(0);
    let document = book.document(item);
    let whole = [Closeness::Phrase, Closeness::Near].map(|how| book.find_words(item, &Words::new(words), how, 9));
    for hit in book.find(item, words).into_iter().chain(whole.concat()) {
        assert_eq!(hit.start, Locator::new(item, &document, hit.start.offset));
        assert!(hit.start.offset < hit.end && hit.end <= document.end());
    }
    assert!(!book.tokens(item).contains('"'));
    let quotation = Quotation { exact: words.to_owned(), ..Quotation::default() };
    assert!(Quotations::new(&book).place(&quotation).is_none_or(|(start, end)| start.offset < end.offset));
});
