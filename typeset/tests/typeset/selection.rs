//! Points, boxes, words, sentences and passages.

use std::ops::Range;

use octavo_publication::{CharOffset, ItemIndex, Locator};
use octavo_typeset::{Page, Rect, Typesetter};

use crate::book::*;
use crate::prose;

fn span(range: Range<u32>) -> Range<CharOffset> {
    CharOffset(range.start)..CharOffset(range.end)
}

fn words(book: &Typesetter, span: Range<CharOffset>) -> String {
    book.passage(&book.locator(ItemIndex(0), span.start), &book.locator(ItemIndex(0), span.end))
}

pub fn middle(rect: Rect) -> [f32; 2] {
    [rect.x + rect.width / 2.0, rect.y + rect.height / 2.0]
}

/// Each glyph's character has a box, and the middle of the box finds the character again.
pub fn assert_characters_are_found(page: &Page) {
    for offset in glyphs(page).iter().filter_map(|glyph| glyph.offset) {
        let [x, y] = middle(page.rects(span(offset..offset + 1))[0]);
        assert_eq!(page.character_at(x, y), Some(CharOffset(offset)));
    }
}

#[test]
fn the_middle_of_a_characters_box_finds_it() {
    let body = format!("<p>Office אבג 12 דה fjord</p><ul><li>{}</li></ul>", prose::words(60, 1));
    assert_characters_are_found(&first_page("", &body));
}

#[test]
fn a_span_has_one_box_for_each_line_and_the_boxes_touch() {
    let page = first_page("", &format!("<p>{}</p>", prose::words(60, 1)));
    let rects = page.rects(page.span());
    assert_eq!(rects.len(), lines(&page).len());
    assert!(rects.windows(2).all(|pair| pair[0].bottom() == pair[1].y));
    assert_eq!(page.rects(span(5..5)), []);
}

#[test]
fn a_span_that_changes_direction_is_in_two_pieces() {
    let page = first_page("", "<p>ab אבגד cd</p>");
    let [latin, hebrew] = page.rects(span(0..5))[..] else { panic!() };
    assert!(hebrew.x > latin.right() + 5.0);
    let first = page.rects(span(3..4))[0];
    assert_eq!(page.offset_near(first.right() - 1.0, first.y + 2.0), Some(CharOffset(3)));
    assert_eq!(page.offset_near(first.x + 1.0, first.y + 2.0), Some(CharOffset(4)));
}

#[test]
fn a_point_beside_a_short_line_is_at_its_end_but_on_no_character() {
    let page = first_page("", &format!("<p>Dusk</p><p>{}</p>", prose::words(40, 1)));
    let [_, y] = middle(page.rects(span(0..4))[0]);
    assert_eq!((page.offset_near(400.0, y), page.character_at(400.0, y)), (Some(CharOffset(4)), None));
    assert_eq!(page.offset_near(0.0, 0.0), Some(CharOffset(0)));
    assert_eq!(first_page("", "").offset_near(9.0, 9.0), None);
}

#[test]
fn the_spans_of_a_chapters_pages_tile_it() {
    let book = set("", &prose::paragraphs(20));
    let spans: Vec<_> = pages(&book).iter().map(Page::span).collect();
    assert!(spans.len() > 2 && spans[0].start == CharOffset(0));
    assert!(spans.windows(2).all(|pair| pair[0].end == pair[1].start));
    for (id, span) in ids(&book).into_iter().zip(spans) {
        assert_eq!(book.page_at(&Locator { offset: span.start, ..Locator::start() }), id);
    }
}

#[test]
fn words_cross_styles_and_drop_capitals_but_not_blocks() {
    let book = set("p::first-letter { float: left; font-size: 4em }", "<p>Lan<i>tern</i>’s glow</p><div>Next</div>");
    let word = |offset| words(&book, book.word_at(ItemIndex(0), CharOffset(offset)));
    assert_eq!([0, 4, 11, 14].map(word), ["Lantern’s", "Lantern’s", "glow", "Next"]);
    assert!(book.word_at(ItemIndex(7), CharOffset(0)).is_empty());
}

#[test]
fn words_are_found_in_scripts_without_spaces() {
    let book = set("", "<p>今日は天気がいい</p><p>ภาษาไทยง่าย</p>");
    let word = |offset| words(&book, book.word_at(ItemIndex(0), CharOffset(offset)));
    assert_eq!([3, 9].map(word), ["天気", "ภาษา"]);
}

#[test]
fn a_title_does_not_end_a_sentence() {
    let book = set("", "<p>It was late. Mrs. J. Vane\n   lit the lamp. All slept.</p>");
    assert_eq!(words(&book, book.sentence_at(ItemIndex(0), CharOffset(22))), "Mrs. J. Vane lit the lamp.");
}

#[test]
fn a_passage_is_what_the_reader_sees_across_blocks_and_chapters() {
    let body = "<h2>One</h2>\n<p>two\n  <span hidden=''>no</span><ruby>three<rt>no</rt></ruby></p>";
    let book = open(&fixture("", body).chapter("Dawn", "<p>four five</p>"), SETUP);
    let [start, end] = [(0, 1), (1, 4)].map(|(item, offset)| book.locator(ItemIndex(item), CharOffset(offset)));
    assert_eq!(book.passage(&start, &end), "ne\ntwo three\nfour");
    assert_eq!(book.passage(&end, &start), "");
}

#[test]
fn a_list_marker_shares_its_line_of_text() {
    assert_eq!(text("", "<ol><li>Ebb</li><li>Flood</li></ol>"), "1. Ebb\n2. Flood");
}

#[test]
fn a_picture_is_enlarged_no_further_than_its_detail() {
    let drawing = "<svg xmlns='http://www.w3.org/2000/svg' width='40' height='20'><circle r='9'/></svg>";
    let book = set("", &format!("<p><img src='sea.png' width='30'/>{drawing}</p>"));
    let page = pages(&book).remove(0);
    let sizes =
        |most| page.pictures().map(|placed| book.picture(placed, most).unwrap().dimensions()).collect::<Vec<_>>();
    assert_eq!([sizes(600), sizes(60)], [[(120, 80), (600, 300)], [(60, 40), (60, 30)]]);
}
