//! One small picture for each feature, held against `tests/pictures`. `OCTAVO_UPDATE_PICTURES=1` rewrites them.

use std::path::Path;

use image::{DynamicImage, RgbaImage};
use octavo_typeset::{Folio, PageNumber, PageSetup, Palette, Side};

use crate::book::*;
use crate::prose::words;

pub const SMALL: PageSetup = PageSetup { width: 340, height: 300, font_size: 13.0 };
/// Floating point differs a little between processors, which can move a glyph by a third of a pixel.
const CHANNEL_TOLERANCE: u8 = 32;
const MOST_DIFFERING_PIXELS: usize = 40;

pub fn check(name: &str, pixels: RgbaImage) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/pictures/{name}.png"));
    let actual = DynamicImage::from(pixels).into_rgb8();
    if std::env::var_os("OCTAVO_UPDATE_PICTURES").is_some_and(|value| value == "1") {
        return actual.save(path).unwrap();
    }
    let expected = image::open(&path).unwrap().into_rgb8();
    let differs =
        |(a, b): &(&image::Rgb<u8>, &image::Rgb<u8>)| (0..3).any(|i| a.0[i].abs_diff(b.0[i]) > CHANNEL_TOLERANCE);
    let differing = actual.pixels().zip(expected.pixels()).filter(differs).count();
    if actual.dimensions() != expected.dimensions() || differing > MOST_DIFFERING_PIXELS {
        let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
        actual.save(&kept).unwrap();
        panic!("{differing} pixels of {kept:?} differ from {path:?}");
    }
}

pub fn check_page(name: &str, palette: Palette, css: &str, body: &str) {
    check(name, render(&open(&fixture(css, body), SMALL), palette));
}

#[test]
fn a_book_with_no_css() {
    let body = format!(
        "<h2>The Lamp</h2><p>“{}”</p><p>{}</p><blockquote>{}</blockquote>",
        words(24, 1),
        words(22, 2),
        words(12, 3)
    );
    check_page("plain", DAY, "", &body);
}

#[test]
fn running_heads_and_numbers() {
    let book = open(&fixture("", &format!("<p>{}</p>", words(130, 4))), SMALL);
    let mut spread = RgbaImage::new(2 * SMALL.width, 70);
    for (side, number, x) in [(Side::Left, 12, 0), (Side::Right, 13, SMALL.width)] {
        let page = book.render(ids(&book)[1], Folio { number: Some(PageNumber(number)), side }, DAY);
        image::imageops::replace(&mut spread, &page, x.into(), 0);
    }
    check("running-heads", spread);
}

#[test]
fn inline_styles() {
    let body = "<p><i>Italic</i>, <b>bold</b>, <span style='font-variant: small-caps'>Small Capitals</span>, \
        <span style='text-transform: uppercase; letter-spacing: 0.2em'>spaced</span>, \
        <span style='text-transform: capitalize'>title case</span>, x<sup>2</sup> and H<sub>2</sub>O in 1851, \
        <u>under lined</u>, <s>struck</s>, <mark>marked</mark>, <code>code()</code>, <font face='Arial' color='green'>sans</font>, \
        <a href='c1.xhtml'>a link</a>, <big>big</big> and <small>small</small>, office, fjord, ∑ → ♠.</p>\
        <p dir='rtl'>שלום (Octavo 12) עולם</p><p><ruby>ruby base<rt>over it</rt></ruby></p>";
    check_page("inline", DAY, "", body);
}

#[test]
fn drop_capital_and_first_line() {
    let css =
        "p::first-letter { float: left; font-size: 4.4em; color: #a00 } p::first-line { font-variant: small-caps }";
    check_page("drop-capital", DAY, css, &format!("<p>{}</p>", words(60, 5)));
}

#[test]
fn floats() {
    let css = "img { float: left; width: 35% } aside { float: right; width: 6em; padding: 0.4em; border: 1px solid }";
    let body =
        format!("<p><img src='sea.png'/>{}</p><aside>A note in a box.</aside><p>{}</p>", words(36, 6), words(30, 7));
    check_page("floats", DAY, css, &body);
}

const BOXES: &str = "<div style='border: 3px double; padding: 0.4em; margin: 0 2em 1em'>Double</div>\
    <div style='background: #cde; border-radius: 8px; padding: 0.4em; width: 50%; margin: auto; color: navy'>Centred</div><hr/>\
    <div style='border-left: 4px solid #c60; border-bottom: 1px dashed; padding-left: 1em; color: black'>Ruled</div>\
    <p style='background: black; color: white; text-align: right'>Reversed</p><img src='sea.png' width='45'/>\
    <svg xmlns='http://www.w3.org/2000/svg' width='90' height='40'><circle cx='20' cy='20' r='12'/><text x='40' y='26'>Ink</text></svg>";

#[test]
fn borders_and_backgrounds() {
    check_page("boxes", DAY, "", BOXES);
}

#[test]
fn hard_coded_colours_at_night() {
    check_page("night", NIGHT, "", BOXES);
}

#[test]
fn lists() {
    let body = format!(
        "<ol start='9'><li>{}<ul><li>Nested<ul><li>Deeper</li></ul></li></ul></li><li>Ten</li></ol>\
        <ol type='I' start='38'><li>Wide</li></ol><dl><dt>Term</dt><dd>Its meaning</dd></dl>",
        words(12, 8)
    );
    check_page("lists", DAY, "", &body);
}

#[test]
fn tables() {
    let body = format!(
        "<table border='1'><caption>Tides</caption><tr bgcolor='#dddddd'><th colspan='2'>Port</th><th>Notes</th></tr>\
        <tr><td rowspan='2' valign='middle'>North</td><td>Quay</td><td>{}</td></tr><tr><td>Bar</td><td align='right'>4.25</td></tr></table>",
        words(14, 9)
    );
    check_page("table", DAY, "", &body);
}

#[test]
fn verse_and_code() {
    let css = "span { display: block; padding-left: 2em; text-indent: -2em; text-align: left } pre { background: #eee; padding: 0.5em }";
    let body = "<p><span>The lamp was lit,</span><span>And all along the harbour wall the gulls were sleeping on the rail.</span></p>\
        <pre>fn tide() {\n\tlet height = moon.pull() * distance_from_the_harbour(now);\n}</pre>";
    check_page("verse-and-code", DAY, css, body);
}
