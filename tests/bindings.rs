//! The bound book: its styles, and its place in the window.

use image::RgbaImage;
use image::imageops::crop_imm;
use octavo_publication::fixture::Fixture;
use serde_json::Value;

use crate::stage::{Stage, novel};

fn rects(state: &Value) -> Vec<[u32; 4]> {
    serde_json::from_value(state["page_rects"].clone()).unwrap()
}

fn paper_pixels(shot: &RgbaImage, [x, y, width, height]: [u32; 4]) -> usize {
    crop_imm(shot, x, y, width, height).to_image().pixels().filter(|pixel| pixel[2] > 170).count()
}

#[test]
fn each_binding_looks_different_and_the_one_that_is_chosen_lasts() {
    let stage = Stage::new();
    let mut app = stage.launch_quickly();
    stage.play(&mut app, "size 800 500; settle; key Home; key F3; settle");
    let mut shots: Vec<RgbaImage> = Vec::new();
    for binding in ["Cloth", "Paperback", "Pamphlet", "Board book", "Leather"] {
        stage.play(&mut app, &format!("activate {binding}; settle"));
        let shot = crop_imm(&app.shot().unwrap(), 200, 0, 400, 370).to_image();
        assert!(!shots.contains(&shot), "{binding}");
        shots.push(shot);
    }
    drop(app);
    let mut app = stage.launch_quickly();
    stage.play(&mut app, "size 800 500; settle; key Home; key F3; settle");
    assert!(crop_imm(&app.shot().unwrap(), 200, 0, 400, 370).to_image() == shots[4]);
}

#[test]
fn the_back_of_a_book_has_a_label_only_if_there_is_a_description() {
    let stage = Stage::new();
    let blurb = format!("<dc:description>{}</dc:description>", "A voyage, and what came of it. ".repeat(12));
    Fixture::new("Blurbed").metadata(&blurb).chapter("One", "<p>Brief.</p>").write(&stage.path("two/1.epub"));
    Fixture::new("Mute").chapter("One", "<p>Brief.</p>").write(&stage.path("two/2.epub"));
    let mut app = stage.launch_quickly();
    stage.play(&mut app, "drop HERE/two; settle");
    let [blurbed, mute] = ["Blurbed", "Mute"].map(|title| {
        stage.play(
            &mut app,
            &format!("type {title}; settle; key F3; settle; activate Leather; settle; key Space; settle"),
        );
        let label = paper_pixels(&app.shot().unwrap(), [440, 150, 400, 400]);
        stage.play(&mut app, "key Escape; settle; key Escape; settle");
        label
    });
    assert!(blurbed > 30_000 && mute < 500, "{blurbed} {mute}");
}

#[test]
fn the_buttons_leave_the_book_as_it_is_at_any_size_and_scale() {
    let stage = Stage::new();
    for (width, height, scale) in [(1280, 800, 1), (1366, 768, 1), (1280, 800, 2), (600, 900, 1)] {
        let mut app = stage.launch_quickly();
        let state =
            stage.play(&mut app, &format!("size {width} {height}; scale {scale}; drop HERE/tides.epub; settle"));
        let [_, top, _, tall] = rects(&state)[0];
        // The boards reach this far beyond the pages.
        let boards = tall / 60;
        let book = |shot: RgbaImage| crop_imm(&shot, 0, top - boards, width, tall + 2 * boards).to_image();
        let bare = book(app.shot().unwrap());
        assert_eq!(stage.play(&mut app, &format!("tap {} {}; settle", width / 2, height / 2))["buttons_opacity"], 1.0);
        assert!(book(app.shot().unwrap()) == bare, "at {width}x{height}, scale {scale}");
    }
}

#[test]
fn a_side_sheet_moves_the_book_clear_of_itself_and_sets_no_page_again() {
    let stage = Stage::new();
    let mut app = stage.launch_quickly();
    let before = stage.play(&mut app, "drop HERE/tides.epub; settle; key Right; settle");
    for key in ["Ctrl+Comma", "Ctrl+F"] {
        let state = stage.play(&mut app, &format!("key {key}; settle"));
        let [left, _, width, _]: [u32; 4] = serde_json::from_value(state["side_sheet"].clone()).unwrap();
        assert!(rects(&state).iter().all(|page| page[0] >= left + width || page[0] + page[2] <= left), "{state}");
        assert_eq!(state["text"], before["text"]);
        assert_eq!(stage.play(&mut app, "key Escape; settle")["page_rects"], before["page_rects"]);
    }
}

#[test]
fn one_page_in_a_wide_window_has_no_empty_page_beside_it() {
    let stage = Stage::new();
    let mut app = stage.launch_quickly();
    let steps = "drop HERE/tides.epub; settle; key Ctrl+Comma; settle; activate One page; key Escape; settle; key Right; settle";
    let [x, y, width, height] = rects(&stage.play(&mut app, steps))[0];
    let shot = app.shot().unwrap();
    assert!((x + width / 2).abs_diff(640) < 50);
    assert_eq!(paper_pixels(&shot, [0, y, x - width / 5, height]), 0);
}

#[test]
fn sliding_pages_keep_their_width_as_they_cross_the_gutter() {
    let stage = Stage::new();
    let bars = r#"<div style="margin: 0 auto; width: 60px; height: 200px; background: #000"></div>"#;
    let book = (0..6).fold(Fixture::new("Bars"), |book, _| book.chapter("Bar", &format!("<p>Bar</p>{bars}")));
    book.write(&stage.path("bars.epub"));
    let mut app = stage.launch_quickly();
    stage.play(&mut app, "drop HERE/bars.epub; settle; key Ctrl+Comma; settle; activate Slide; key Escape; settle");
    let mut bar = |steps| {
        stage.play(&mut app, steps);
        let shot = app.shot().unwrap();
        let black: Vec<_> = (540..1200).filter(|x| shot[(*x, 260)][0] < 50).collect();
        black.chunk_by(|a, b| b - a == 1).next().map(|run| (run[0], run.len())).unwrap()
    };
    let (start, width) = bar("key Right; settle");
    let (crossing, squeezed) = bar(&format!("down 1180 700; move 1100 700; move {} 700; settle", 1180 + 610 - start));
    assert!(
        (crossing..crossing + squeezed as u32).contains(&640) && squeezed.abs_diff(width) <= 1,
        "{crossing} {squeezed} {width}"
    );
}

#[test]
fn the_leaves_fan_out_as_far_as_the_reader_has_come() {
    let stage = Stage::new();
    novel("Epic", 60).write(&stage.path("epic.epub"));
    let mut app = stage.launch_quickly();
    let mut edges = |steps| {
        let state = stage.play(&mut app, steps);
        let [left, ..] = rects(&state)[0];
        crop_imm(&app.shot().unwrap(), left - 30, 400, 29, 1).to_image().pixels().filter(|pixel| pixel[2] > 140).count()
    };
    let early = edges("drop HERE/epic.epub; settle; key Right; settle");
    assert!(edges("key End; settle; key Left; settle") >= early + 6, "{early}");
}
