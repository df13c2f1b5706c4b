//! What is kept between frames must never show.

use image::RgbaImage;
use image::imageops::crop_imm;
use octavo::Player;

use crate::stage::Stage;

/// Where two surfaces meet, a sample may go to either.
fn are_alike(a: &RgbaImage, b: &RgbaImage) -> bool {
    a.iter().zip(b.iter()).filter(|(a, b)| a.abs_diff(**b) > 1).count() < 30
}

#[track_caller]
fn is_as_if_drawn_afresh(stage: &Stage, app: &mut Player, steps: &str) {
    stage.play(app, steps);
    let kept = app.shot().unwrap();
    let frames = app.state()["frames"].as_u64();
    assert!(stage.play(app, "repaint")["frames"].as_u64() > frames);
    assert!(are_alike(&app.shot().unwrap(), &kept), "after {steps}");
}

#[test]
fn the_bookcase_is_as_if_drawn_afresh_whatever_has_happened_to_it() {
    let stage = Stage::new();
    let mut app = stage.launch_quickly();
    app.draw_one_in = 5;
    for steps in [
        "size 700 500; drop HERE/many; settle; key Home; settle",
        "key Right; key Right; key Down; settle",
        "key End; settle; key F3; settle; key Right; settle",
        "activate Leather; settle; key Escape; settle",
        "type 1; settle",
    ] {
        is_as_if_drawn_afresh(&stage, &mut app, steps);
    }
}

#[test]
fn so_is_the_open_book_with_its_overlays() {
    let stage = Stage::new();
    let mut app = stage.launch_quickly();
    app.draw_one_in = 5;
    for steps in [
        "drop HERE/tides.epub; settle; key Right; settle; down 900 300; move 1000 420; wait 100; move 800 350; up; settle",
        "key H; key Ctrl+D; settle; key Right; settle; key Left; settle",
        "key Ctrl+Comma; settle; activate Night; key Escape; settle",
    ] {
        is_as_if_drawn_afresh(&stage, &mut app, steps);
    }
}

#[test]
fn a_glide_moves_the_rows_by_whole_pixels_and_changes_nothing_in_them() {
    let stage = Stage::new();
    let mut app = stage.launch_quickly();
    stage.play(&mut app, "settle; key Ctrl+Comma; settle; activate Covers; key Escape; drop HERE/many; settle");
    stage.play(&mut app, "key Escape; scroll 0 -9000; settle");
    let before = app.shot().unwrap();
    stage.play(&mut app, "scroll 0 137; settle");
    let part = |shot, top| crop_imm(shot, 0, top, 1200, 400).to_image();
    assert!(are_alike(&part(&before, 237), &part(&app.shot().unwrap(), 100)));
}
