//! The search of one book, which forgives punctuation, and passages that leave out line numbers and note calls.

use octavo_publication::fixture::Fixture;
use octavo_publication::{CharOffset, ItemIndex, Likeness, Locator, Query, Quotations};

const FIRST: ItemIndex = ItemIndex(0);

/// The words of each match, with a tilde before a loose one.
fn search(body: &str, query: &Query) -> Vec<String> {
    let found = Fixture::new("Tides").chapter("One", body).open().search(FIRST, query);
    let mark = |likeness| if likeness == Likeness::Exact { "" } else { "~" };
    found.iter().map(|found| format!("{}{}", mark(found.likeness), found.hit.text)).collect()
}

#[test]
fn punctuation_and_the_ends_of_lines_are_forgiven() {
    let cases = [
        ("<p>To be, or not to be: that</p>", "to be or not to be", "~To be, or not to be"),
        ("<p>To be or not to be</p>", "To be, or not to be?", "~To be or not to be"),
        ("<p>the question:<br/>Whether ’tis</p>", "question / whether tis", "~question: Whether ’tis"),
        ("<p>“Stop!” (she said)</p><p>— and left</p>", "stop she said and", "~Stop!” (she said) — and"),
        ("<p>o’er to-morrow’s 1,000</p>", "oer tomorrows 1000", "~o’er to-morrow’s 1,000"),
        ("<p>a har-\nbour, wall</p>", "harbour wall", "~har- bour, wall"),
        ("<p>山路を登りながら、こう考えた。</p>", "ながらこう", "~ながら、こう"),
        ("<p>نعم، لا</p>", "نعم لا", "~نعم، لا"),
        ("<div>the garden,<span>10</span></div><div>And drank</div>", "garden and", "~garden, And"),
        ("<p>the lamp[<a href='#n'>a</a>] was lit</p>", "lamp was", "lamp was"),
        ("<p>the lamp <span>[Pg 12]</span>was lit</p>", "lamp was", "lamp was"),
    ];
    for (body, words, found) in cases {
        assert_eq!(search(body, &Query::new(words)), [found], "{words}");
    }
}

#[test]
fn other_words_are_not_forgiven() {
    let cases = [
        ("<p>the art</p>", "heart"),
        ("<p>he, art</p>", "heart"),
        ("<p>anyone</p>", "any one"),
        ("<p>begin the egg</p>", "e.g."),
        ("<p>C and c</p>", "c++"),
        ("<p>lamp 10 was</p>", "lamp was"),
        ("<p>lamp</p>", "?!"),
    ];
    for (body, words) in cases {
        assert_eq!(search(body, &Query::new(words)), [""; 0], "{words}");
    }
}

#[test]
fn each_place_is_found_once_and_in_order() {
    let found = search("<p>Lamp oil. Lamp, oil. Clamp, oil<sup>1</sup>. Lamp; oil.</p>", &Query::new("lamp, oil"));
    assert_eq!(found, ["~Lamp oil", "Lamp, oil", "lamp, oil", "~Lamp; oil"]);
}

#[test]
fn whole_words_and_case_narrow_a_search() {
    let body = "<p>Will willed it; his will<sup>1</sup>, goodwill, WILL. Écu écu. Йод иод Иод</p>";
    let narrowed = |words, whole_words, match_case| {
        let mut query = Query::new(words);
        query.whole_words = whole_words;
        query.match_case = match_case;
        search(body, &query)
    };
    assert_eq!(narrowed("will", false, false).len(), 5);
    assert_eq!(narrowed("will", true, false), ["Will", "will", "WILL"]);
    assert_eq!(narrowed("will", false, true), ["will"; 3]);
    assert_eq!(narrowed("Will", true, true), ["Will"]);
    assert_eq!([narrowed("Ecu", false, true), narrowed("Йод", false, true)], [["Écu"], ["Йод"]]);
    assert_eq!([narrowed("it his", true, true).len(), narrowed("it His", true, true).len()], [1, 0]);
}

#[test]
fn a_match_names_the_entry_of_the_contents_that_it_comes_under() {
    let scenes = r#"</a><ol><li><a href="c1.xhtml#a">I</a></li><li><a href="c1.xhtml#b">II</a></li></ol>"#;
    let book = Fixture::new("Tides").chapter("Act", "<p>lamp</p><p id='a'>lamp</p><p id='b'>lamp</p>");
    let book = book.files().replace("OPS/nav.xhtml", "</a>", scenes).open();
    let entries: Vec<_> = book.search(FIRST, &Query::new("lamp")).iter().map(|found| found.entry).collect();
    assert_eq!(entries, [0, 1, 2].map(Some));
}

#[test]
fn a_passage_without_its_line_numbers_and_calls_is_found_again_by_its_words() {
    let verse = "<p>The lamp was lit,<span>10</span></p><p>the tide[<a href='#n'>3</a>] had turned</p>";
    let [old, new] = [("Once more", "at last"), ("Wholly other words", "and so forth")].map(|(before, after)| {
        Fixture::new("Tides").chapter("One", &format!("<p>{before}</p>{verse}<p>{after}</p>")).open()
    });
    let mut ends = [9, 50].map(|offset| Locator::new(FIRST, &old.document(FIRST), CharOffset(offset)));
    for end in &mut ends {
        end.quote.after = "words that are now gone".into();
        end.quote.before.clear();
    }
    let found = Quotations::new(&new).find_range(&ends[0], &ends[1], "The lamp was lit,\nthe tide had turned");
    assert_eq!(found.map(|(start, end)| (start.offset.0, end.offset.0)), Some((18, 59)));
}

#[test]
fn words_that_only_the_layout_parts_are_found_apart() {
    // The advances are those of Times at 100 pixels, with a quarter of that between the words.
    let advances = [72, 44, 33, 50, 50, 50, 33, 25, 28, 28, 50, 50, 28, 39];
    let spelt = |letter: fn(i32, char) -> String| -> String {
        let lefts = advances.iter().scan(0, |left, advance| Some(std::mem::replace(left, *left + advance)));
        lefts.zip("Harbour lights".chars()).filter(|(_, sign)| *sign != ' ').map(|(x, sign)| letter(x, sign)).collect()
    };
    let bodies = [
        spelt(|x, sign| format!("<div style='left: {x}px; top: 9px'>{sign}</div>\n")),
        spelt(|x, sign| format!("<span style='transform: translate({x}px, 9px)'>{sign}</span>")),
        format!("<svg>{}</svg>", spelt(|x, sign| format!("<text x='{x}' y='9'>{sign}</text>"))),
        "<span style='left:0'>Harbour</span><span style='left:9px'>lig</span><span style='left:19px'>hts</span>".into(),
        "<p><span>Harbour</span><span/><span>Lights</span></p>".into(),
    ];
    let mut query = Query::new("harbour lights");
    query.whole_words = true;
    for body in bodies {
        assert_eq!(search(&body, &query).len(), 1, "{body}");
    }
}
