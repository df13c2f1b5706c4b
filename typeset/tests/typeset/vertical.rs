//! Lines that run down the page. No built-in face has ideographs, so most of these use upright Latin letters.

use octavo_publication::CharOffset;
use octavo_typeset::{Page, PlacedGlyph, Typesetter};

use crate::book::*;
use crate::prose;
use crate::reference::check_page;

const VERTICAL: &str = "html { -epub-writing-mode: vertical-rl }";

fn ends(page: &Page) -> [PlacedGlyph; 2] {
    [glyphs(page)[0], *glyphs(page).last().unwrap()]
}

#[test]
fn columns_follow_each_other_the_way_that_the_mode_says() {
    let body = format!("<p>{}</p>", prose::words(60, 1));
    let [first, last] = ends(&first_page(VERTICAL, &body));
    assert!(first.x > 400.0 && first.y < 80.0 && last.x < first.x);
    let [first, last] = ends(&first_page("body { writing-mode: vertical-lr }", &body));
    assert!(first.x < 100.0 && first.y < 80.0 && last.x > first.x);
    let [first, _] = ends(&first_page("", &format!("<div style='writing-mode: vertical-rl'>{body}</div>")));
    assert!(first.x > 400.0);
}

#[test]
fn letters_lie_sideways_and_ideographs_stand_an_em_apart() {
    let page = first_page(VERTICAL, "<p>潮汐ab</p>");
    assert_eq!(
        page.runs().map(|run| (run.is_sideways(), run.glyphs.len())).collect::<Vec<_>>(),
        [(false, 2), (true, 2)]
    );
    let [tide, ebb, ..] = glyphs(&page)[..] else { unreachable!() };
    assert_eq!((ebb.x, ebb.y - tide.y), (tide.x, SETUP.font_size));
}

#[test]
fn combined_digits_stand_side_by_side_in_one_em() {
    let page = first_page(VERTICAL, "<p>潮<span style='-epub-text-combine: horizontal'>12</span>汐</p>");
    let [before, one, two, after] = glyphs(&page)[..] else { panic!("{:?}", glyphs(&page)) };
    assert!((one.y - two.y).abs() < 0.01 && one.x < two.x);
    assert_eq!(after.y - before.y, 2.0 * SETUP.font_size);
}

#[test]
fn a_selection_runs_down_its_column() {
    let page = first_page(VERTICAL, "<p>潮汐の音</p>");
    let [rect] = page.rects(CharOffset(1)..CharOffset(3))[..] else { panic!() };
    assert_eq!(rect.height, 2.0 * SETUP.font_size);
    let x = rect.x + rect.width / 2.0;
    assert_eq!(page.character_at(x, rect.y + 20.0), Some(CharOffset(2)));
    assert_eq!([2.0, 14.0].map(|down| page.offset_near(x, rect.y + down)), [1, 2].map(|at| Some(CharOffset(at))));
}

#[test]
fn margins_and_pictures_keep_their_physical_sides() {
    let [plain, _] = ends(&first_page(VERTICAL, "<p>a</p>"));
    let [moved, _] = ends(&first_page(VERTICAL, "<p style='margin-top: 32px'>a</p>"));
    assert_eq!((moved.x, moved.y), (plain.x, plain.y + 32.0));
    let page = first_page(VERTICAL, "<p>a</p><img src='sea.png' style='width: 60px'/>");
    let rect = page.pictures().next().unwrap().rect;
    assert_eq!([rect.width, rect.height].map(f32::round), [60.0, 40.0]);
}

#[test]
fn upright_sideways_combined_and_annotated_text() {
    let css = format!("{VERTICAL} b {{ text-orientation: upright }} i {{ text-emphasis: filled circle red }}");
    let body = "<p><b>TIDE</b> on <span style='text-combine-upright: all'>25</span> May, <i>rising</i>, \
        <ruby><b>SEA</b><rt>the main</rt></ruby> and <u>shore</u>.</p>\
        <p style='border-right: 2px solid; margin-top: 2em'>Ruled on its right.</p><img src='sea.png' width='50'/>";
    check_page("vertical", DAY, &css, body);
}

#[test]
fn an_item_can_ask_for_its_columns_to_be_centred() {
    let files = fixture(VERTICAL, "<h1>潮</h1>").files();
    let files = files.replace("OPS/book.opf", "idref=\"c1\"", "idref=\"c1\" properties=\"rendition:align-x-center\"");
    let page = pages(&Typesetter::new(files.open().into(), FONTS.clone(), SETUP)).remove(0);
    let rect = page.rects(CharOffset(0)..CharOffset(1))[0];
    assert!((rect.x + rect.width / 2.0 - SETUP.width as f32 / 2.0).abs() <= 1.0, "{rect:?}");
}
