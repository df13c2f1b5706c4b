//! Decoding pictures and fitting them to the page.

use image::ImageFormat;
use octavo_typeset::{PictureError, decode_picture};

use crate::book::*;

const SVG: &str = r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;

fn is_red(pixel: &image::Rgba<u8>) -> bool {
    pixel.0[0] > 190 && pixel.0[1] < 70
}

#[test]
fn every_format_is_scaled_down_to_fit_and_never_up() {
    for format in [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::Gif, ImageFormat::WebP] {
        let bytes = picture(240, 160, format);
        let small = decode_picture(&bytes, 60, 60).unwrap();
        assert!(small.dimensions() == (60, 40) && is_red(small.get_pixel(30, 20)), "{format:?}");
        assert_eq!(decode_picture(&bytes, 999, 999).unwrap().dimensions(), (240, 160));
    }
    let drawing = decode_picture(
        format!("<svg {SVG} viewBox='0 0 2 4'><rect width='2' height='4' fill='red'/></svg>").as_bytes(),
        60,
        60,
    )
    .unwrap();
    assert!(drawing.dimensions() == (30, 60) && drawing.pixels().all(is_red));
}

#[test]
fn bad_pictures_are_errors() {
    assert!(matches!(decode_picture(b"words", 9, 9), Err(PictureError::UnknownFormat)));
    assert!(matches!(decode_picture(&picture(99, 99, ImageFormat::Png)[..90], 9, 9), Err(PictureError::Damaged(_))));
    let mut vast = picture(8, 8, ImageFormat::Gif);
    vast[6..10].fill(0xff);
    assert!(matches!(decode_picture(&vast, 9, 9), Err(PictureError::TooLarge)));
    let deep = format!("<svg {SVG}>{}{}</svg>", "<g>".repeat(100_000), "</g>".repeat(100_000));
    assert!(decode_picture(deep.as_bytes(), 9, 9).is_err());
}

#[test]
fn a_drawing_reads_the_books_files_and_no_others() {
    let outside = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("outside.png");
    std::fs::write(&outside, picture(120, 80, ImageFormat::Png)).unwrap();
    let drawing = |href: &str| {
        format!("<svg {SVG} width='120' height='80'><g><image xlink:href='{href}' width='120' height='80'/></g></svg>")
    };
    let shows_sun = |body: &str| render(&set("", body), DAY).pixels().any(is_red);
    assert!(shows_sun(&drawing("sea.png")));
    assert!(!shows_sun(&drawing(outside.to_str().unwrap())));
    assert!(!decode_picture(drawing(outside.to_str().unwrap()).as_bytes(), 60, 60).unwrap().pixels().any(is_red));
}

#[test]
fn a_picture_keeps_its_proportions_and_fits() {
    for style in ["", "width: 5000px", "height: 300vh", "width: 100%; height: 100%", "width: 60px; height: 400px"] {
        let page = first_page("", &format!("<p>a</p><img src='sea.png' style='{style}'/>"));
        let rect = page.pictures().next().unwrap().rect;
        assert!((rect.width / rect.height - 1.5).abs() < 0.01 && rect.width <= 405.0, "{style}: {rect:?}");
    }
}

#[test]
fn a_wrapped_cover_fills_the_page_between_the_gutters() {
    let page = first_page(
        "",
        &format!("<svg {SVG} width='100%' height='100%' viewBox='0 0 9 9'><image xlink:href='sea.png'/></svg>"),
    );
    let rect = page.pictures().next().unwrap().rect;
    assert!((rect.x - SETUP.inner_margin()).abs() < 2.0 && (rect.y + rect.height / 2.0 - 300.0).abs() < 1.0);
}

#[test]
fn a_figure_that_almost_fits_shrinks_rather_than_leave_a_hole() {
    let body = format!(
        "<p>{}</p><figure><img src='sea.png' width='390'/><figcaption>Sun</figcaption></figure><p>on</p>",
        "x<br/>".repeat(11)
    );
    let page = first_page("", &body);
    let rect = page.pictures().next().unwrap().rect;
    assert!((290.0..385.0).contains(&rect.width), "{rect:?}");
    assert!(page.text().ends_with("Sun") && glyphs(&page).last().unwrap().y > rect.bottom());
}

#[test]
fn a_picture_that_a_drawing_uses_many_times_is_held_once() {
    let padded = [picture(8, 8, ImageFormat::Png), vec![0; 1 << 20]].concat();
    let uses: String =
        (0..300).map(|n| format!("<image xlink:href='x{n}/../big.png' x='{n}' width='9' height='9'/>")).collect();
    let book = fixture("", &format!("<svg {SVG} width='300' height='9'>{uses}</svg>")).resource(
        "big.png",
        "image/png",
        padded,
    );
    let book = open(&book, SETUP);
    let cost = allocation_counter::measure(|| assert!(render(&book, DAY).pixels().any(is_red)));
    assert!(cost.bytes_max < 30 << 20, "{cost:?}");
}

#[test]
fn a_very_wide_bitmap_can_be_stretched_downwards() {
    let body = "<img src='wide.png' style='width: 900px; height: 1000px'/><p>a</p>";
    let book = fixture("", body).resource("wide.png", "image/png", picture(200_000, 1, ImageFormat::Png));
    let book = open(&book.metadata("<meta property='rendition:layout'>pre-paginated</meta>"), SETUP);
    let cost =
        allocation_counter::measure(|| assert_eq!(render(&book, DAY).get_pixel(100, 100).0, [90, 140, 200, 255]));
    assert!(cost.bytes_max < 60 << 20, "{cost:?}");
}

#[test]
fn a_picture_that_cannot_be_drawn_leaves_a_frame_and_is_named_once() {
    let book =
        fixture("", "<img src='torn.svg'/>").resource("torn.svg", "image/svg+xml", format!("<svg {SVG}><g></svg>"));
    let book = open(&book, SETUP);
    assert!(render(&book, DAY).get_pixel(250, 300).0[0] < 250);
    assert!(matches!(&*book.take_drawing_warnings(), [warning] if warning.contains("torn.svg")));
    render(&book, NIGHT);
    assert!(book.take_drawing_warnings().is_empty());
}

#[test]
fn a_drawing_has_our_faces() {
    let text = format!("<svg {SVG} width='90' height='60'><text y='50' font-size='60' fill='red'>a→</text></svg>");
    assert!(decode_picture(text.as_bytes(), 90, 60).unwrap().pixels().any(is_red));
}
