//! A newcomer's first minutes with the guide, held against reference pictures.

use std::path::Path;

use image::{DynamicImage, imageops::FilterType};
use octavo::Player;

use crate::stage::{Stage, letters, opening_words};

/// Pictures are compared at 480x300. Another version of Mesa may round differently, so up to
/// one pixel in 500 may be off by more than 12 of 255 in a channel. `make references` renews them.
#[track_caller]
fn looks_like(player: &mut Player, name: &str) {
    let shot = DynamicImage::from(player.shot().unwrap()).resize_exact(480, 300, FilterType::Triangle).into_rgb8();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../tests/pictures/{name}.png"));
    if std::env::var_os("OCTAVO_UPDATE_PICTURES").is_some() {
        shot.save(&path).unwrap();
    }
    let reference = image::open(&path).unwrap().into_rgb8();
    let off = shot
        .pixels()
        .zip(reference.pixels())
        .filter(|(a, b)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 12))
        .count();
    if off > 480 * 300 / 500 {
        let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
        shot.save(&kept).unwrap();
        panic!("{off} pixels of {} differ from {}", kept.display(), path.display());
    }
}

#[test]
fn a_newcomer_opens_the_guide_turns_a_page_quits_and_comes_back_to_the_same_sentence() {
    let stage = Stage::new();
    let mut app = stage.launch();
    assert_eq!(stage.play(&mut app, "settle")["screen"], "shelf");
    looks_like(&mut app, "shelf");

    stage.play(&mut app, "tap 640 270; wait 650");
    looks_like(&mut app, "opening");
    let open = stage.play(&mut app, "wait 350");
    assert_eq!(open["machines"]["AppFSM"], "Reader", "it opens in under a second");
    assert!(letters(&open).starts_with("AGuidetoOctavo"));

    stage.play(&mut app, "settle; down 1180 720; move 1000 690; wait 50; move 620 640; wait 300");
    looks_like(&mut app, "dragging");
    let turned = stage.play(&mut app, "move 300 660; wait 300; up; settle");
    assert_eq!(turned["page"], 2);

    let opacity = |app: &mut Player, steps| stage.play(app, steps)["buttons_opacity"].as_f64().unwrap();
    let rising = opacity(&mut app, "tap 640 400; wait 150");
    assert!((0.5..0.65).contains(&rising), "{rising}");
    assert!((opacity(&mut app, "tap 640 400") - rising).abs() < 0.01, "a tap turns the fade round where it is");
    assert!((0.3..rising).contains(&opacity(&mut app, "wait 50")));
    assert_eq!(opacity(&mut app, "tap 640 400; settle"), 1.0);
    looks_like(&mut app, "spread");
    assert_eq!(opacity(&mut app, "tap 640 400; wait 280"), 0.0);

    drop(app);
    let mut app = stage.launch();
    let back = stage.play(&mut app, "settle");
    assert_eq!((&back["screen"], &back["text"]), (&"reader".into(), &turned["text"]));
    assert!(letters(&stage.play(&mut app, "size 620 860; key Ctrl+Plus; settle")).contains(&opening_words(&turned)));
}

#[test]
fn neither_place_nor_highlight_drifts_however_often_the_book_is_set_again() {
    let stage = Stage::new();
    let mut app = stage.launch_quickly();
    let steps = format!(
        "drop HERE/tides.epub; settle; {} settle; down 900 300; move 1000 420; up; key H; settle",
        "key Right;".repeat(7)
    );
    let before = stage.play(&mut app, &steps);
    let picture = app.shot().unwrap();
    assert_eq!(before["marks"], 1);
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..50 {
        let key = ["Plus", "Minus"][random.usize(..2)];
        stage.play(
            &mut app,
            &format!(
                "size {} {}; key Ctrl+{key}; wait {}",
                random.u32(400..1500),
                random.u32(400..1000),
                random.u32(..300)
            ),
        );
    }
    assert_eq!(stage.play(&mut app, "size 1280 800; key Ctrl+0; settle")["text"], before["text"]);
    assert!(app.shot().unwrap() == picture, "the highlight is on the same words");
}

#[test]
fn a_turn_is_kept_even_if_the_program_quits_before_its_page_is_set() {
    let stage = Stage::new();
    stage
        .play(&mut stage.launch_quickly(), &format!("drop HERE/tides.epub; settle; stall; {}", "key Right;".repeat(9)));
    assert_eq!(stage.play(&mut stage.launch_quickly(), "settle")["page"], 18);
}

#[test]
fn nothing_is_drawn_while_nothing_moves() {
    let stage = Stage::new();
    let mut app = stage.launch();
    for steps in [
        "settle",
        "drop HERE/embers.epub; settle",
        "down 1180 700; move 900 650; settle",
        "up; tap 640 400; settle",
        "activate Settings; settle",
    ] {
        let frames = stage.play(&mut app, steps)["frames"].clone();
        assert_eq!(stage.play(&mut app, "wait 5000")["frames"], frames, "after {steps}");
    }
}

#[test]
fn a_frame_of_a_drag_or_a_glide_allocates_nothing() {
    let stage = Stage::new();
    let mut app = stage.launch_quickly();
    let moves = [
        (
            "drop HERE/many; settle; activate Settings; activate Covers; key Escape; settle; scroll 0 -200; settle; scroll 0 150",
            None,
        ),
        ("drop HERE/tides.epub; settle; down 1180 700; move 1100 690", Some(650.0)),
    ];
    for (steps, pointer_y) in moves {
        stage.play(&mut app, steps);
        app.finished_frame(None).unwrap();
        let frames = || {
            for frame in 0..10 {
                app.finished_frame(pointer_y.map(|y| [1000.0 - 80.0 * frame as f32, y])).unwrap();
            }
        };
        assert_eq!(allocation_counter::measure(frames).count_total, 0, "after {steps}");
    }
}

#[test]
fn too_little_frame_memory_costs_detail_and_nothing_else() {
    for kibibytes in [0, 2, 500, 2000] {
        let stage = Stage::new();
        let mut app = stage.launch_quickly();
        app.shrink_frame_memory(kibibytes << 10);
        let state = stage.play(&mut app, "drop HERE/many; settle; drop HERE/tides.epub; settle; key Right; settle");
        let shows_paper = app.shot().unwrap()[(1185, 400)][1] > 230;
        assert!(state["page"] == 2 && shows_paper == (kibibytes >= 500), "with {kibibytes} KiB");
    }
}

#[test]
fn a_book_stays_readable_and_keeps_its_place_when_its_file_vanishes_and_the_window_has_no_size() {
    let stage = Stage::new();
    assert!(stage.run(&["import", "--link", "tides.epub"]).status.success());
    let mut app = stage.launch_quickly();
    stage.play(&mut app, "settle; activate Tides; settle; key Right; settle");
    std::fs::rename(stage.path("tides.epub"), stage.path("away")).unwrap();
    let before =
        stage.play(&mut app, "size 0 0; key Right; settle; scale 2; settle; scale 1; size 1280 800; key Right; settle");
    assert_eq!(before["page"], 6);
    drop(app);
    let mut app = stage.launch_quickly();
    assert!(stage.play(&mut app, "settle")["notices"][0].to_string().contains("missing"));
    assert_eq!(stage.play(&mut app, "drop HERE/away; settle")["text"], before["text"]);
}

#[test]
fn settings_persist_and_a_damaged_file_is_kept_aside_and_reported() {
    let stage = Stage::new();
    let steps =
        "settle; activate Settings; activate Night; activate Larger text; activate Slide; activate Reduced motion";
    stage.play(&mut stage.launch_quickly(), steps);
    let file = octavo_library_store::Folders::within(stage.path("library")).config.join("settings.toml");
    let saved = std::fs::read_to_string(&file).unwrap();
    assert!(
        ["\"night\"", "text_size = 19", "\"slide\"", "reduced_motion = true"].iter().all(|line| saved.contains(line)),
        "{saved}"
    );
    let paper = |app: &mut Player| app.shot().unwrap()[(1150, 400)][0];
    let mut app = stage.launch();
    stage.play(&mut app, "drop HERE/embers.epub; settle");
    assert!(paper(&mut app) < 60);
    drop(app);

    let damaged = saved.replace("19", "enormous");
    std::fs::write(&file, &damaged).unwrap();
    let mut app = stage.launch();
    let notice = stage.play(&mut app, "settle")["notices"][0].to_string();
    assert!(notice.contains("settings.toml is damaged") && notice.contains("text_size"), "{notice}");
    assert_eq!(std::fs::read_to_string(file.with_extension("toml.damaged-1")).unwrap(), damaged);
    assert!(paper(&mut app) < 60, "the wrong value costs only itself");
}
