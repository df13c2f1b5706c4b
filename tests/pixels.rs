//! What the 3D must not do to the page.

use image::RgbaImage;
use octavo_publication::fixture::Fixture;
use serde_json::Value;

use crate::stage::Stage;

fn rects(state: &Value) -> Vec<[u32; 4]> {
    serde_json::from_value(state["page_rects"].clone()).unwrap()
}

fn flat_page(stage: &Stage, state: &Value, number: u64, scale: f32) -> RgbaImage {
    let [_, _, width, height] = rects(state)[0];
    let number = number.to_string();
    let size = format!("{width}x{height}");
    let font = (18.0 * scale).to_string();
    let made = stage.run(&[
        "page",
        state["book"].as_str().unwrap(),
        &number,
        "--size",
        &size,
        "--font-size",
        &font,
        "-o",
        "flat.png",
    ]);
    assert!(made.status.success());
    image::open(stage.path("flat.png")).unwrap().into_rgba8()
}

fn greatest_difference(a: &RgbaImage, b: &RgbaImage) -> u8 {
    a.iter().zip(b.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

#[test]
fn on_plain_paper_the_flat_part_of_a_resting_page_is_the_flat_page_pixel_for_pixel() {
    let stage = Stage::new();
    let cases = [
        ("tides", 1280, 800, 1.0),
        ("tides", 1366, 768, 1.25),
        ("tides", 1921, 1081, 1.5),
        ("tides", 611, 903, 1.0),
        ("mirror", 1280, 800, 1.0),
    ];
    stage.play(
        &mut stage.launch_quickly(),
        "settle; activate Settings; activate Paper fibre; activate Print shows through",
    );
    for (book, width, height, scale) in cases {
        let mut app = stage.launch_quickly();
        let state = stage.play(
            &mut app,
            &format!("size {width} {height}; scale {scale}; settle; drop HERE/{book}.epub; settle; key Space; settle"),
        );
        let shot = app.shot().unwrap();
        let mut rects = rects(&state);
        assert_eq!(rects.len(), if width > height { 2 } else { 1 });
        if book == "mirror" {
            rects.reverse();
        }
        for (number, [x, y, width, height]) in (state["page"].as_u64().unwrap()..).zip(rects) {
            // The margins are all that may differ: one of them holds the gutter.
            let margin = width * 9 / 100;
            let crop = |image, x, y| {
                image::imageops::crop_imm::<RgbaImage>(image, x + margin, y, width - 2 * margin, height).to_image()
            };
            let flat = flat_page(&stage, &state, number, scale);
            assert!(flat.pixels().filter(|pixel| pixel[0] < 100).count() > 1000, "the page has text on it");
            assert_eq!(
                greatest_difference(&crop(&shot, x, y), &crop(&flat, 0, 0)),
                0,
                "page {number} of {book} at scale {scale}"
            );
        }
    }
}

#[test]
fn fibre_and_the_other_side_s_print_show_but_cost_little_contrast() {
    let stage = Stage::new();
    let mut app = stage.launch_quickly();
    let state = stage.play(&mut app, "drop HERE/tides.epub; settle; key Space; settle");
    let [x, y, width, height] = rects(&state)[1];
    let text = |shot: RgbaImage| image::imageops::crop_imm(&shot, x + width / 10, y, width * 8 / 10, height).to_image();
    let mut shots = vec![text(app.shot().unwrap())];
    for switch in ["Paper fibre", "Print shows through"] {
        stage.play(&mut app, &format!("key Ctrl+Comma; settle; activate {switch}; key Escape; settle"));
        shots.push(text(app.shot().unwrap()));
    }
    assert!(shots[0] != shots[1] && shots[1] != shots[2]);
    assert!(greatest_difference(&shots[0], &shots[2]) < 36, "{}", greatest_difference(&shots[0], &shots[2]));
}

#[test]
fn a_leaf_at_either_end_of_its_turn_looks_like_the_resting_page() {
    let stage = Stage::new();
    let mut app = stage.launch_quickly();
    stage.play(&mut app, "drop HERE/tides.epub; settle; key Right; settle");
    for (to, page) in [(1250, 2), (-200, 4)] {
        // Few frames are drawn, and no edge is smoothed while the pointer holds something.
        app.shot().unwrap();
        let held =
            stage.play(&mut app, &format!("down 1180 700; move 900 650; settle; move {to} 700; settle; wait 200"));
        assert_eq!(held["machines"]["ReaderFSM"], "Dragging");
        let in_hand = app.shot().unwrap();
        assert_eq!(stage.play(&mut app, "up; settle")["page"], page);
        let jumps = in_hand.iter().zip(app.shot().unwrap().iter()).filter(|(a, b)| a.abs_diff(**b) > 16).count();
        assert!(jumps < in_hand.len() / 1000, "{jumps} channels jump at page {page}");
    }
}

#[test]
fn the_back_of_a_turning_leaf_is_the_next_page_unmirrored() {
    let stage = Stage::new();
    let mut app = stage.launch();
    let state = stage.play(&mut app, "drop HERE/tides.epub; settle; key Right; settle");
    let [x, y, width, height] = rects(&state)[0];
    let [right, ..] = rects(&state)[1];
    // Held by its middle, a hair short of landing, the leaf lies over the left page.
    stage.play(
        &mut app,
        &format!("down {} {middle}; move {} {middle}; settle", right + width, x + 1, middle = y + height / 2),
    );
    let ink = |image: &RgbaImage| image::imageops::resize(image, 30, 40, image::imageops::FilterType::Triangle);
    let seen = ink(&image::imageops::crop_imm(&app.shot().unwrap(), x, y, width * 8 / 10, height).to_image());
    let distance = |page: &RgbaImage| {
        let page = ink(&image::imageops::crop_imm(page, 0, 0, width * 8 / 10, height).to_image());
        page.iter().zip(seen.iter()).map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2)).sum::<u32>()
    };
    let [under, front, next] = [2, 3, 4].map(|number| flat_page(&stage, &state, number, 1.0));
    for wrong in [&under, &front, &image::imageops::flip_horizontal(&next)] {
        assert!(distance(&next) < distance(wrong), "{} against {}", distance(&next), distance(wrong));
    }
}

#[test]
fn fixed_pages_give_the_book_their_proportions_and_turn_like_any_other() {
    let stage = Stage::new();
    let page = r#"<html xmlns="http://www.w3.org/1999/xhtml"><head><meta name="viewport" content="width=600, height=790"/></head>
        <body style="margin: 0"><div style="height: 790px; background: #0a0"/></body></html>"#;
    let book = Fixture::new("Plates").metadata(r#"<meta property="rendition:layout">pre-paginated</meta>"#);
    (0..4).fold(book, |book, _| book.raw_chapter("Plate", page)).write(&stage.path("plates.epub"));
    let mut app = stage.launch_quickly();
    let state =
        stage.play(&mut app, "drop HERE/plates.epub; settle; down 1150 700; move 300 650; wait 300; up; settle");
    let [x, y, width, height] = rects(&state)[0];
    assert!(state["page"] == 2 && (height * 600 / 790).abs_diff(width) <= 1, "{state}");
    assert_eq!(app.shot().unwrap()[(x + width / 2, y + height / 2)].0, [0, 170, 0, 255]);
}

#[test]
fn a_script_repeats_exactly() {
    let steps = "drop HERE/many; settle; drop HERE/tides.epub; settle; key End; wait 300";
    let [first, second] = [(); 2].map(|()| {
        let stage = Stage::new();
        let mut app = stage.launch_quickly();
        (stage.play(&mut app, steps), app.shot().unwrap())
    });
    assert!(first == second);
}
