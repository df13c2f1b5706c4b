//! The panels' sizes and light, and the settings that colour them: themes, own colours and the system's dark mode.

use image::imageops::crop_imm;
use image::{Rgba, RgbaImage};
use octavo::Player;
use serde_json::Value;

use crate::stage::Stage;

const SETTINGS: &str = "key Ctrl+Comma; settle";
const FOLLOW: &str = "activate Follow the system’s dark mode";

fn side_sheet(state: &Value) -> [u32; 4] {
    serde_json::from_value(state["side_sheet"].clone()).unwrap()
}

fn brightness(Rgba([red, green, blue, _]): &Rgba<u8>) -> f32 {
    let [red, green, blue] = [red, green, blue].map(|level| f32::from(*level).powi(2));
    (0.2126 * red + 0.7152 * green + 0.0722 * blue).sqrt()
}

fn brightest(image: &RgbaImage) -> f32 {
    image.pixels().map(brightness).fold(0.0, f32::max)
}

fn saved(stage: &Stage, name: &str) -> String {
    let settings: toml::Table = std::fs::read_to_string(stage.path("library/settings.toml")).unwrap().parse().unwrap();
    settings[name].to_string().replace('"', "")
}

fn launch_with(stage: &Stage, settings: &str) -> Player {
    std::fs::create_dir_all(stage.path("library")).unwrap();
    std::fs::write(stage.path("library/settings.toml"), settings).unwrap();
    stage.launch_quickly()
}

#[test]
fn a_side_sheet_is_no_larger_than_what_it_holds() {
    let stage = Stage::new();
    let mut app = stage.launch_quickly();
    let [left, _, width, two] = side_sheet(&stage.play(&mut app, "drop HERE/embers.epub; settle; key Ctrl+T; settle"));
    assert!(left == 10 && width <= 300 && two < 200, "{width} by {two}");
    let state = stage.play(&mut app, "key Escape; settle; drop HERE/tides.epub; settle; key Ctrl+T; settle");
    assert_eq!(side_sheet(&state)[3], two + 10 * 40 + 48, "ten more rows, and a filter");
    assert_eq!(side_sheet(&stage.play(&mut app, "size 1280 400; settle"))[3], 380);

    let empty = side_sheet(&stage.play(&mut app, "key Escape; size 1280 800; settle; key Ctrl+F; settle"))[3];
    let full = side_sheet(&stage.play(&mut app, "type harbour; settle"))[3];
    assert!(empty < 260 && full == 780, "{empty}, then {full}");
}

#[test]
fn a_side_sheet_tells_where_it_will_rest_for_as_long_as_it_is_wanted() {
    let stage = Stage::new();
    let mut app = stage.launch_quickly();
    let setting_out = stage.play(&mut app, "drop HERE/tides.epub; settle; key Ctrl+Comma");
    assert_eq!(side_sheet(&setting_out), [890, 10, 380, 780]);
    assert_eq!(stage.play(&mut app, "settle; key Escape")["side_sheet"], Value::Null);
    assert_eq!(stage.play(&mut app, "settle; key Ctrl+G; settle")["side_sheet"], Value::Null);
}

#[test]
fn a_switch_flips_and_each_of_its_states_can_be_asked_for_by_name() {
    let stage = Stage::new();
    for (steps, name, value) in [
        ("activate No hyphens; activate No hyphens", "hyphenate", "false"),
        ("activate Hyphenation", "hyphenate", "true"),
        ("activate Reduced motion; activate Full motion; activate Full motion", "reduced_motion", "false"),
        ("activate Paper fibre", "paper_fibre", "false"),
        ("activate Print shows through", "show_through", "false"),
    ] {
        stage.play(&mut stage.launch_quickly(), &format!("settle; {SETTINGS}; {steps}"));
        assert_eq!(saved(&stage, name), value, "{steps}");
    }
}

#[test]
fn at_night_no_panel_is_brighter_than_the_text() {
    let stage = Stage::new();
    for (settings, ink) in [
        ("theme = 'night'", [204, 196, 182]),
        ("theme = 'own'\npaper_colour = '#000000'\nink_colour = '#b07830'", [176, 120, 48]),
    ] {
        let mut app = launch_with(&stage, settings);
        let ink = brightness(&Rgba([ink[0], ink[1], ink[2], 255]));
        stage.play(&mut app, "drop HERE/tides.epub; settle");
        for keys in ["Ctrl+Comma", "Ctrl+T", "Ctrl+B", "Ctrl+F"] {
            let [x, y, width, height] = side_sheet(&stage.play(&mut app, &format!("key {keys}; settle")));
            let panel = brightest(&crop_imm(&app.shot().unwrap(), x, y, width, height).to_image());
            assert!(0.8 * ink < panel && panel <= ink + 1.0, "{keys}: {panel} beside ink of {ink}");
            stage.play(&mut app, "key Escape; settle");
        }
    }
}

#[test]
fn the_system_is_followed_only_when_asked_and_the_key_for_night_holds_until_it_changes() {
    let stage = Stage::new();
    let mut app = stage.launch_quickly();
    stage.play(&mut app, &format!("settle; {SETTINGS}"));
    for (steps, theme) in [
        ("activate True black; activate Sepia; system dark", "sepia"),
        (FOLLOW, "black"),
        ("system light", "sepia"),
        ("key Ctrl+N; system light; key F5", "black"),
        ("system dark", "black"),
        ("system light", "sepia"),
        (&format!("{FOLLOW}; system dark"), "sepia"),
    ] {
        assert_eq!(stage.play(&mut app, steps)["theme"], theme, "{steps}");
    }
}

#[test]
fn night_comes_to_a_book_with_its_own_settings_too() {
    let stage = Stage::new();
    let mut app = stage.launch_quickly();
    stage.play(&mut app, &format!("drop HERE/embers.epub; settle; {SETTINGS}; {FOLLOW}; activate This book only"));
    for (steps, theme) in [
        ("activate Sepia", "sepia"),
        ("system dark", "night"),
        ("key Ctrl+Plus", "night"),
        ("system light", "sepia"),
        ("key Ctrl+N", "night"),
        ("key Ctrl+N", "sepia"),
        ("activate All books", "paper"),
    ] {
        assert_eq!(stage.play(&mut app, steps)["theme"], theme, "{steps}");
    }
}

#[test]
fn own_colours_are_kept_and_dark_paper_dims_the_room() {
    let stage = Stage::new();
    let mut app = stage.launch_quickly();
    let shelf = |app: &mut Player| {
        crop_imm(&app.shot().unwrap(), 0, 100, 800, 700).to_image().pixels().map(brightness).sum::<f32>()
    };
    stage.play(&mut app, &format!("settle; {SETTINGS}; activate Own colours; activate Rose paper; settle"));
    let by_day = shelf(&mut app);
    stage.play(&mut app, "activate Midnight paper; activate Ink colour; activate Amber ink; settle");
    assert!(shelf(&mut app) < 0.6 * by_day);
    drop(app);
    assert_eq!(["theme", "paper_colour", "ink_colour"].map(|name| saved(&stage, name)), ["own", "#161e2e", "#dea85c"]);

    let mut app = stage.launch_quickly();
    stage.play(&mut app, "drop HERE/tides.epub; settle; key Right; settle");
    let is_midnight = |pixel: &&Rgba<u8>| pixel.0.iter().zip([22, 30, 46]).all(|(is, wanted)| is.abs_diff(wanted) <= 4);
    assert!(app.shot().unwrap().pixels().filter(is_midnight).count() > 1280 * 800 / 3);
    assert_eq!(stage.play(&mut app, "key Ctrl+N")["theme"], "paper");
    assert_eq!(stage.play(&mut app, "key Ctrl+N")["theme"], "own");
}

#[test]
fn a_slider_mixes_a_colour_when_it_is_let_go() {
    let stage = Stage::new();
    let mut app = stage.launch_quickly();
    stage.play(&mut app, &format!("settle; {SETTINGS}; activate Own colours; settle"));
    // Lightness, to beyond its end.
    stage.play(&mut app, "down 1100 530; move 1200 530; move 1275 530; settle");
    assert_eq!(saved(&stage, "paper_colour"), "#e2e8d6");
    stage.play(&mut app, "up; settle");
    assert_eq!(saved(&stage, "paper_colour"), "#ffffff");
}

#[test]
fn ink_of_the_colour_of_its_paper_can_still_be_read_and_a_wrong_colour_is_named() {
    let stage = Stage::new();
    let mut app = launch_with(&stage, "theme = own\npaper_colour = #1e342a\nink_colour = greenish");
    let notices = stage.play(&mut app, "settle")["notices"].to_string();
    assert!(notices.contains("line 3: ink_colour") && !notices.contains("line 2"), "{notices}");
    assert_eq!(saved(&stage, "ink_colour"), saved(&stage, "paper_colour"));
    let state = stage.play(&mut app, "key Escape; drop HERE/tides.epub; settle; key Right; settle");
    let [x, y, width, height]: [u32; 4] = serde_json::from_value(state["page_rects"][0].clone()).unwrap();
    assert!(brightest(&crop_imm(&app.shot().unwrap(), x + 60, y + 60, width - 120, height - 120).to_image()) > 150.0);
    assert!(stage.play(&mut app, SETTINGS)["labels"].to_string().contains("too close to the paper"));
}

#[test]
fn the_keyboard_alone_can_mix_a_colour_and_flip_a_switch() {
    let stage = Stage::new();
    let mut app = stage.launch_quickly();
    let tabs = |count| "key Tab;".repeat(count);
    stage.play(&mut app, &format!("settle; {SETTINGS}; {} key Enter; settle", tabs(6)));
    assert_eq!(saved(&stage, "theme"), "own");
    // Past paper and ink, six swatches, hue and saturation.
    stage.play(&mut app, &format!("{} {} settle", tabs(11), "key Right;".repeat(6)));
    assert_eq!(saved(&stage, "paper_colour"), "#ffffff");
    stage.play(&mut app, "key Tab; key Space; settle");
    assert_eq!(saved(&stage, "follow_system"), "true");
}
