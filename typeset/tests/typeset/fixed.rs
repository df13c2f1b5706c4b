//! Pages that the publisher laid out, and the sides of a spread that pages ask for.

use std::sync::Arc;

use image::ImageFormat;
use octavo_publication::fixture::{Files, Fixture, page};
use octavo_publication::{CharOffset, Locator};
use octavo_typeset::{Folio, PageNumber, PageSetup, Preferences, Rect, Side, Typesetter};

use crate::book::*;
use crate::prose;
use crate::reference::check;

const FOLIO: Folio = Folio { number: None, side: Side::Right };
/// Half the size of the pages that `book` makes.
const HALF: PageSetup = PageSetup { width: 200, height: 300, font_size: 18.0 };

fn sized(viewport: &str, body: &str) -> String {
    page("Page", body).replace("<title>", &format!("<meta name='viewport' content='{viewport}'/><title>"))
}

fn empty() -> Fixture {
    let fixed = Fixture::new("Tides").metadata("<meta property='rendition:layout'>pre-paginated</meta>");
    fixed.resource("sea.png", "image/png", picture(120, 80, ImageFormat::Png))
}

fn book(css: &str, bodies: &[&str]) -> Fixture {
    bodies.iter().fold(empty().css(css), |book, body| book.raw_chapter("Page", sized("width=400, height=600", body)))
}

fn with_property(files: Files, item: usize, property: &str) -> Files {
    files.replace(
        "OPS/book.opf",
        &format!("idref=\"c{item}\""),
        &format!("idref=\"c{item}\" properties=\"{property}\""),
    )
}

fn numbered_texts(files: &Files, preferences: Preferences) -> Vec<String> {
    let book = Typesetter::with_preferences(Arc::new(files.open()), FONTS.clone(), HALF, preferences);
    let pagination = count(&book);
    let text = |number| {
        let id = pagination.page_id(number).unwrap();
        assert_eq!(pagination.number(id), number);
        book.page(id).text()
    };
    (1..=pagination.pages()).map(PageNumber).map(text).collect()
}

#[test]
fn a_document_is_one_page_whatever_it_holds_and_whatever_the_text_size() {
    let fixture = book("", &[&prose::paragraphs(40), "<p>Two</p>"]);
    let large = open(&fixture, PageSetup { font_size: 24.0, ..HALF });
    assert_eq!(count(&large).pages(), 2);
    assert_eq!(render(&large, DAY), render(&open(&fixture, HALF), DAY));
    assert_eq!(large.proportions(), Some(400.0 / 600.0));
    assert_eq!(set("", "<p>Flowing</p>").proportions(), None);
}

#[test]
fn the_first_width_and_height_of_the_viewport_count_whatever_their_units() {
    for viewport in
        ["width=300,height=150", "Width = 300px; height=150mm, odd", "width=300, height=150, width=9, height=9"]
    {
        assert_eq!(
            open(&empty().raw_chapter("Page", sized(viewport, "")), HALF).proportions(),
            Some(2.0),
            "{viewport}"
        );
    }
    assert_eq!(open(&empty().chapter("Page", "<img src='sea.png'/>"), HALF).proportions(), Some(1.5));
}

#[test]
fn boxes_lie_where_their_positions_and_transforms_put_them() {
    let place = |outer: &str, style: &str| {
        let body = format!("<div style='{outer}'><img src='sea.png' style='position: absolute; {style}'/></div>");
        let Rect { x, y, width, height } = pages(&open(&book("", &[&body]), HALF))[0].pictures().next().unwrap().rect;
        [x, y, width, height].map(|side| (side * 2.0).round())
    };
    assert_eq!(place("", "left: 10px; top: 50%"), [10.0, 300.0, 120.0, 80.0]);
    assert_eq!(place("", "right: 0; bottom: 20px; width: 50px; height: 10%"), [350.0, 520.0, 50.0, 60.0]);
    assert_eq!(place("", "inset: 0; margin: auto"), [140.0, 260.0, 120.0, 80.0]);
    assert_eq!(
        place("position: relative; margin: 30px; border: 2px solid", "left: 0; top: 0"),
        [32.0, 32.0, 120.0, 80.0]
    );
    let scaled = "transform: translate(8px, 4px) scale(0.05); transform-origin: 0 0";
    assert_eq!(place(scaled, "left: 2000px; top: 400px; width: 2400px"), [108.0, 24.0, 120.0, 80.0]);
}

#[test]
fn a_flex_box_packs_its_items() {
    let corners = |style: &str| {
        let body = format!(
            "<div style='display: flex; height: 600px; {style}'><img src='sea.png'/><img src='sea.png'/></div>"
        );
        let page = pages(&open(&book("img { display: block }", &[&body]), HALF)).remove(0);
        page.pictures().map(|picture| [picture.rect.x * 2.0, picture.rect.y * 2.0]).collect::<Vec<_>>()
    };
    assert_eq!(corners("justify-content: space-between; align-items: center"), [[0.0, 260.0], [280.0, 260.0]]);
    assert_eq!(corners("flex-direction: column; justify-content: flex-end"), [[0.0, 440.0], [0.0, 520.0]]);
}

#[test]
fn pinned_words_read_in_the_order_of_the_source_and_can_be_selected() {
    let body = "<p><span style='top: 200px'>High</span><span style='top: 100px; left: 200px'>tide</span></p>";
    let page = pages(&open(&book("span { position: absolute; font-size: 40px }", &[body]), HALF)).remove(0);
    assert_eq!(page.text(), "High tide");
    assert_eq!(page.character_at(102.0, 60.0), Some(CharOffset(4)));
}

#[test]
fn the_page_clips_and_keeps_its_colours() {
    let body = "<div style='position: absolute; inset: -500px; background: #f00'></div>";
    let pixels = render(&open(&book("", &[body]), PageSetup { width: 300, ..HALF }), DAY);
    assert_eq!([10, 150, 290].map(|x| pixels.get_pixel(x, 150).0), [[255; 4], [255, 0, 0, 255], [255; 4]]);
}

#[test]
fn a_background_repeats_only_the_ways_it_is_told_to_however_small_it_is() {
    let painted = |repeat: &str| {
        let pixels = render(
            &open(&book(&format!("body {{ background: url(sea.png) 0 0 / 2px 2px {repeat} }}"), &[""]), HALF),
            DAY,
        );
        [(0, 0), (199, 0), (0, 299), (199, 299)].map(|(x, y)| pixels.get_pixel(x, y).0 != [255; 4])
    };
    assert_eq!(painted("repeat"), [true; 4]);
    assert_eq!(painted("repeat-x"), [true, true, false, false]);
    assert_eq!(painted("no-repeat"), [true, false, false, false]);
}

#[test]
fn blank_pages_put_each_page_on_the_side_that_it_asks_for() {
    let sides =
        |fixture: Fixture| with_property(with_property(fixture.files(), 1, "page-spread-left"), 2, "page-spread-left");
    let fixture = book("", &["A", "B", "C"]);
    assert_eq!(numbered_texts(&sides(fixture.clone()), Preferences::default()), ["", "A", "", "B", "C"]);
    assert_eq!(numbered_texts(&sides(fixture.clone().right_to_left()), Preferences::default()), ["A", "", "B", "C"]);
    assert_eq!(numbered_texts(&sides(fixture), Preferences { spreads: false, ..Default::default() }), ["A", "B", "C"]);
}

#[test]
fn a_wide_page_that_asks_for_the_middle_lies_across_the_spread() {
    let wide =
        book("", &["A"]).raw_chapter("Map", sized("width=800,height=600", "<p style='text-align: right'>Map</p>"));
    let files = with_property(wide.files(), 2, "rendition:page-spread-center");
    assert_eq!(numbered_texts(&files, Preferences::default()), ["A", "Map", ""]);
    let book = Typesetter::new(Arc::new(files.open()), FONTS.clone(), HALF);
    assert_eq!(
        pages(&book)[1..].iter().map(|page| page.rects(CharOffset(0)..CharOffset(3)).len()).collect::<Vec<_>>(),
        [0, 1]
    );
    assert!(ids(&book).into_iter().all(|id| book.page_at(&book.page(id).start()) == id));
}

#[test]
fn a_flowing_chapter_among_fixed_pages_flows() {
    let files = with_property(book("", &["A", &prose::paragraphs(6), "C"]).files(), 2, "rendition:layout-reflowable");
    assert!(numbered_texts(&files, Preferences::default()).len() > 4);
}

#[test]
fn a_zoomed_area_is_that_part_of_a_larger_page() {
    let fixture = book("img { width: 100% }", &["<h1>Tides</h1><img src='sea.png'/>"]);
    let small = open(&fixture, HALF);
    let large = open(&fixture, PageSetup::new(1600, 2400, 18.0));
    let zoomed =
        small.render_area(small.page_at(&Locator::start()), FOLIO, DAY, Rect::new(0.0, 10.0, 100.0, 90.0), 8.0);
    let expected = image::imageops::crop_imm(&render(&large, DAY), 0, 80, 800, 720).to_image();
    let differing = zoomed.pixels().zip(expected.pixels()).filter(|(a, b)| a.0[0].abs_diff(b.0[0]) > 40).count();
    assert!(zoomed.dimensions() == (800, 720) && differing < 200, "{differing}");
}

#[test]
fn absurd_positions_sizes_and_transforms_do_no_harm() {
    for style in [
        "transform: scale(1e30) rotate(1deg)",
        "transform: matrix(900, 0, 0, 0.002, 1e30, 0) skew(89.99deg)",
        "transform: rotate(3deg) scale(900); opacity: 0.5; overflow: hidden",
        "font-size: 1e30px; line-height: 0; left: -1e30px; width: 1e30%; height: 1e30%; border: 1e30px dotted",
        "background: url(sea.png) 1e30px / 0 0, linear-gradient(red 1e30%, blue -1e30px); height: 1e30px; width: 9em",
        "writing-mode: vertical-rl; height: 0; padding: 1e30%",
    ] {
        let css = format!("div, img {{ position: absolute; {style} }}");
        let book = open(&book(&css, &[&format!("{}still here<img src='sea.png'/>", "<div>".repeat(40))]), HALF);
        assert!(texts(&book)[0].contains("still"), "{style}");
        render(&book, NIGHT);
    }
}

#[test]
fn layers_backgrounds_and_transforms() {
    let css = "body { background: linear-gradient(to bottom, #bdf, #fff) } div, p { position: absolute; margin: 0 }";
    let body = "<div style='left: 20px; top: 20px; width: 200px; height: 130px; background: url(sea.png) 0 0 / 60px; \
            border: 4px solid navy; border-radius: 30px; z-index: 1'></div>\
        <div style='left: 150px; top: 90px; width: 200px; height: 120px; background: gold; border-radius: 30px'></div>\
        <p style='left: 40px; top: 250px; font-size: 50px; transform: rotate(-15deg); color: #a00'>High water</p>\
        <div style='left: 30px; top: 380px; width: 150px; height: 150px; overflow: hidden; opacity: 0.5'>\
            <img src='sea.png' style='width: 300px'/></div>\
        <p style='right: 20px; top: 380px; width: 170px; font-size: 24px; text-align: center'>A caption that wraps in its box</p>\
        <p style='right: 20px; top: 490px; height: 100px; font-size: 24px; writing-mode: vertical-rl'>down the page</p>";
    check("fixed", render(&open(&book(css, &[body]), HALF), DAY));
}

#[test]
fn letters_that_are_placed_one_by_one_are_words() {
    let css = "span, p { position: absolute; top: 0; margin: 0; font: 20px monospace }";
    for (tag, between, spaces) in [("span", "", true), ("span", "", false), ("p", "\n", false)] {
        let letters = "The lamp".char_indices().filter(|(_, letter)| spaces || *letter != ' ');
        let letters: Vec<_> =
            letters.map(|(at, letter)| format!("<{tag} style='left:{}px'>{letter}</{tag}>", 10 * at)).collect();
        let fixture = book(css, &[&letters.join(between)]);
        let set = open(&fixture, HALF);
        assert_eq!(texts(&set), ["The lamp"], "{tag} {spaces}");
        let [hit] = &fixture.open().find(octavo_publication::ItemIndex(0), "lamp")[..] else { panic!("{tag}") };
        assert_eq!(set.word_at(hit.start.item, hit.start.offset), hit.start.offset..hit.end);
    }
}

#[test]
fn the_words_of_a_drawing_are_in_the_text_of_a_fixed_page() {
    let drawing = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 400 600'><text y='40'>Lamp room</text></svg>";
    assert_eq!(texts(&open(&book("", &[drawing]), HALF)), ["Lamp room"]);
}

#[test]
fn letters_that_a_style_sheet_places_are_found_as_a_word() {
    let rules: String = (0..4).map(|at| format!("#l{at} {{ left: {}px }}", 10 * at)).collect();
    let css = format!("div {{ position: absolute; top: 0; font: 20px monospace }} {rules}");
    let letters: String =
        "lamp".char_indices().map(|(at, letter)| format!("<div id='l{at}'>{letter}</div>\n")).collect();
    let fixture = book(&css, &[&letters]);
    assert_eq!(texts(&open(&fixture, HALF)), ["lamp"]);
    assert_eq!(fixture.open().find(octavo_publication::ItemIndex(0), "lamp").len(), 1);
}
