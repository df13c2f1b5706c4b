//! The words of drawings.

use octavo_publication::fixture::Fixture;
use octavo_publication::{CharOffset, ItemIndex, Locator};
use octavo_typeset::{Page, Rect, Typesetter, Zone, span_in_source};

use crate::book::*;

const FIRST: ItemIndex = ItemIndex(0);

fn drawing(inside: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' width='400' height='200' viewBox='0 0 200 100'>{inside}</svg>")
}

/// The word at a point of the page's one picture, given in the drawing's units, and the box round it.
fn word_at(book: &Typesetter, page: &Page, [x, y]: [f32; 2]) -> Option<(String, Rect)> {
    let picture = page.pictures().next().unwrap().rect;
    let scale = picture.width / 200.0;
    let (item, offset) = page.place_at(picture.x + x * scale, picture.y + y * scale)?;
    let word = book.word_at(item, offset);
    let [start, end] = [word.start, word.end].map(|offset| Locator { offset, ..Locator::start() });
    let [rect] = page.rects(word)[..] else { panic!("a word has one box") };
    let rect =
        Rect::new((rect.x - picture.x) / scale, (rect.y - picture.y) / scale, rect.width / scale, rect.height / scale);
    Some((book.passage(&start, &end), rect))
}

#[test]
fn each_word_of_a_drawing_is_selected_where_it_stands() {
    let inside = "<text x='10' y='20' font-size='12'>First office</text>\
        <g transform='translate(190 0)'><text y='90' text-anchor='end' font-size='12'>Oil <tspan font-weight='bold'>store</tspan></text></g>\
        <text transform='translate(20 95) rotate(-90)' font-size='12'>Height</text>";
    let inline = set("", &format!("<p>Before.</p>{}<p>After.</p>", drawing(inside)));
    let item = open(&Fixture::new("Tides").item("plan.svg", "image/svg+xml", drawing(inside)), SETUP);
    for book in [inline, item] {
        let page = &pages(&book)[0];
        assert!(page.text().contains("First office Oil store Height"), "{}", page.text());
        let words =
            [[14.0, 16.0], [48.0, 16.0], [185.0, 86.0], [16.0, 80.0]].map(|at| word_at(&book, page, at).unwrap());
        assert_eq!(words.each_ref().map(|(word, _)| &**word), ["First", "office", "store", "Height"]);
        let [(_, first), _, (_, store), (_, turned)] = words;
        assert!((first.x - 10.0).abs() < 1.0 && (store.right() - 190.0).abs() < 1.0 && turned.height > turned.width);
        assert_eq!(word_at(&book, page, [100.0, 50.0]), None);
    }
}

#[test]
fn words_of_a_drawing_are_stored_as_the_drawing_and_move_no_offset() {
    let fixture = fixture("", &format!("<p>Before.</p>{}<p>After.</p>", drawing("<text y='20'>Lamp room</text>")));
    let book = open(&fixture, SETUP);
    let page = &pages(&book)[0];
    let picture = page.pictures().next().unwrap();
    let own = CharOffset(picture.offset.unwrap());
    assert_eq!(span_of(&fixture, 0, "After").start.0, own.0 + 1);
    let x = picture.rect.x + 9.0;
    let y = picture.rect.y + 30.0;
    let word = book.word_at(FIRST, page.place_at(x, y).unwrap().1);
    assert_eq!(span_in_source(word.clone()), own..CharOffset(own.0 + 1));
    assert_eq!(book.locator(FIRST, word.start), book.locator(FIRST, own));
    assert!(page.drawn_texts().any(|(_, all)| all.contains(&word.start)) && page.holds(FIRST, word.start));
    assert_eq!([page.offset_near(x, y), page.place_near(x, y, Zone::Text).map(|(_, at)| at)], [Some(own); 2]);
    assert_eq!(page.character_at(x, y), None);
}
