//! Phrases, whole words and quotations, found through markup and every way of writing them.

use octavo_publication::fixture::Fixture;
use octavo_publication::{CharOffset, Closeness, ItemIndex, Locator, Publication, Query, Quotation, Quotations, Words};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const FIRST: ItemIndex = ItemIndex(0);

fn book(body: &str) -> Publication {
    Fixture::new("Tides").chapter("One", body).open()
}

fn between(book: &Publication, start: CharOffset, end: CharOffset) -> String {
    book.document(FIRST).text().chars().take(end.0 as usize).skip(start.0 as usize).collect()
}

/// The characters that each hit covers.
fn found(body: &str, words: &str) -> Vec<String> {
    let book = book(body);
    book.find(FIRST, words).iter().map(|hit| between(&book, hit.start.offset, hit.end)).collect()
}

#[test]
fn a_phrase_is_found_however_it_is_written() {
    let cases = [
        ("<p>Le CAFÉ noir</p>", "cafe", "CAFÉ"),
        ("<p>un cafe\u{301}, noir</p>", "Café", "cafe\u{301}"),
        ("<p>“Don’t,” she said</p>", "\"don't,\"", "“Don’t,”"),
        ("<p>a har\u{ad}bour wall</p>", "harbour", "har\u{ad}bour"),
        ("<p>a har-\n  bour wall</p>", "harbour wall", "har-\n  bour wall"),
        ("<p>a har-<br/>bour wall</p>", "harbour", "har-bour"),
        ("<p>a well-\nknown wall</p>", "well-known", "well-\nknown"),
        ("<p>the sperm-whale</p>", "sperm whale", "sperm-whale"),
        ("<p>lit — and left</p>", "lit--and", "lit — and"),
        ("<p>lit — and left</p>", "-", "—"),
        ("<p>the\u{a0}\n <i>la<b>mp</b></i> was</p>", " the  lamp ", "the\u{a0}\n lamp"),
        ("<p>one</p><p>two</p>", "one two", "onetwo"),
        ("<p>Große ﬁre</p>", "grosse f", "Große ﬁ"),
        ("<p><ruby>山<rt>やま</rt></ruby>路を\n登り</p>", "山路を登", "山やま路を\n登"),
        ("<p>ｶﾞﾗｽの</p>", "ガ", "ｶﾞ"),
        ("<p>एक किताब</p>", "किताब", "किताब"),
    ];
    for (body, words, covered) in cases {
        assert_eq!(found(body, words), [covered], "{words}");
    }
}

#[test]
fn what_is_not_the_phrase_is_not_found() {
    let cases = [
        ("<p>the art</p>", "heart"),
        ("<p>one</p><p>two</p>", "onetwo"),
        ("<p>がらす</p>", "から"),
        ("<p>कुताब</p>", "किताब"),
        ("<p>lamp</p>", "l.mp"),
        ("<p>lamp</p>", " \u{ad}"),
        ("<style>p { color: red }</style><p title='red'>lamp</p>", "red"),
    ];
    for (body, words) in cases {
        assert_eq!(found(body, words), [""; 0], "{words}");
    }
}

#[test]
fn a_hit_has_a_line_of_whole_words_on_each_side() {
    let book = book(&format!("<h1>Dusk</h1><p>The\n lamp<img src='a.png'/>was {}</p>", "burning ".repeat(20)));
    let hit = book.find(FIRST, "LAMP").remove(0);
    assert_eq!([hit.before, hit.text, hit.after], ["Dusk The ", "lamp", &format!(" was{}", " burning".repeat(5))]);
}

#[test]
fn hits_by_the_hundred_thousand_are_all_found_and_never_overlap() {
    let hits = book(&format!("<p>{}</p>", "é".repeat(200_001))).find(FIRST, "ee");
    assert_eq!((hits.len(), hits[99_999].start.offset), (100_000, CharOffset(199_998)));
}

#[test]
fn whole_words_are_found_in_order_or_near_each_other() {
    let book = book(&format!("<p>Clamps. Lamp, oil. An oil for the lamp. {} Lamp.</p>", "Dark. ".repeat(40)));
    let texts = |words, closeness| -> Vec<String> {
        book.find_words(FIRST, &Words::new(words), closeness, 9).into_iter().map(|hit| hit.text).collect()
    };
    assert_eq!(texts("lamp", Closeness::Phrase), ["Lamp", "lamp", "Lamp"]);
    assert_eq!(texts("lamp oil!", Closeness::Phrase), ["Lamp, oil"]);
    assert_eq!(texts("lamp oil", Closeness::Near), ["Lamp, oil", "oil for the lamp"]);
    assert_eq!(texts("?", Closeness::Near), [""; 0]);
}

#[test]
fn hyphens_at_line_ends_at_most_double_the_tokens() {
    let tokens = book(&format!("<p>{}</p>", "har-\nbour ".repeat(1_000))).tokens(FIRST);
    assert_eq!((tokens.matches("har bour").count(), tokens.matches("harbour").count()), (1_000, 1_000));
}

#[test]
fn a_quotation_is_placed_by_its_context_then_by_where_it_was() {
    let book = book("<p>Clamp it. A lamp here.</p><p>A lamp there.</p><p><ruby>山<rt>やま</rt></ruby>路</p>");
    let quotations = Quotations::new(&book);
    let place = |exact: &str, after: &str, near| {
        let near = (FIRST, CharOffset(near));
        let quotation = Quotation { exact: exact.into(), after: after.into(), near, ..Quotation::default() };
        quotations.place(&quotation).map(|(start, end)| (start.offset.0, end.offset.0))
    };
    assert_eq!(
        [place("lamp", "", 0), place("lamp", "", 1), place("lamp", "", 22)],
        [(12, 16), (1, 5), (24, 28)].map(Some)
    );
    assert_eq!([place("lamp", " there", 12), place("here.\n\nA", "", 0)], [(24, 28), (17, 23)].map(Some));
    assert_eq!([place("山路", "", 0), place("山やま路", "", 0)], [Some((35, 39)); 2]);
    assert_eq!([place("lantern", "", 0), place(" ", "", 0)], [None; 2]);
}

fn prose(most: usize) -> impl Strategy<Value = String> {
    let pieces = [
        "a", "B", "ß", "é", "\u{301}", "ﬁ", "…", " ", "\n", "-", "—", "\u{ad}", "山", "か", "\u{3099}", "ｶ", "ﾞ", "한",
        "\u{1100}", "\u{1161}", "ि", "¨", "ﷺ", "<p>", "<br/>", "<i>", "<rt>", "</rt>", "<img/>",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..most).prop_map(|all| all.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_hit_is_a_true_place_in_the_text(body in prose(60), phrases in prop::collection::vec(prose(3), 20)) {
        let book = book(&body);
        let document = book.document(FIRST);
        let quotations = Quotations::new(&book);
        for phrase in phrases {
            let near = book.find_words(FIRST, &Words::new(&phrase), Closeness::Near, 9);
            let loose = book.search(FIRST, &Query::new(&phrase)).into_iter().map(|found| found.hit);
            for hit in book.find(FIRST, &phrase).into_iter().chain(near).chain(loose) {
                prop_assert_eq!(&hit.start, &Locator::new(FIRST, &document, hit.start.offset));
                prop_assert!(hit.start.offset < hit.end && hit.end <= document.end());
            }
            if let Some((start, end)) = quotations.place(&Quotation { exact: phrase, ..Quotation::default() }) {
                prop_assert!(start.offset < end.offset && end.offset <= document.end());
            }
        }
    }
}
