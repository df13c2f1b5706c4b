//! The bookcase's looks: its light, its wood, and its jackets and letters.

use image::RgbaImage;
use image::imageops::crop_imm;
use octavo::Player;
use octavo_publication::fixture::Fixture;

use crate::stage::Stage;

/// All that is below the buttons.
fn bookcase(app: &mut Player) -> RgbaImage {
    let shot = app.shot().unwrap();
    crop_imm(&shot, 0, 60, shot.width(), shot.height() - 60).to_image()
}

fn brightest(image: &RgbaImage) -> u8 {
    image.pixels().map(|pixel| pixel[0]).max().unwrap()
}

#[test]
fn the_key_for_night_dims_the_bookcase_and_comes_back_to_the_theme_that_it_left() {
    let stage = Stage::new();
    let mut app = stage.launch_quickly();
    stage.play(&mut app, "drop HERE/many; settle; key Escape");
    stage.play(&mut app, "settle; key Ctrl+Comma; settle; activate Sepia; key Escape; settle");
    let day = bookcase(&mut app);
    stage.play(&mut app, "key Ctrl+N; settle");
    assert!(brightest(&bookcase(&mut app)) < brightest(&day) / 5 * 3);
    drop(app);

    let mut app = stage.launch_quickly();
    stage.play(&mut app, "settle; key Ctrl+N; settle");
    drop(app);
    let settings = std::fs::read_to_string(stage.path("library/settings.toml")).unwrap();
    assert!(settings.lines().any(|line| line == r#"theme = "sepia""#), "{settings}");
}

#[test]
fn the_dimmer_darkens_the_page_but_never_hides_it() {
    let stage = Stage::new();
    let mut app = stage.launch_quickly();
    stage.play(&mut app, "settle; activate Settings; activate Paper fibre; key Escape");
    stage.play(&mut app, "drop HERE/tides.epub; settle; key Right; settle");
    assert!(brightest(&app.shot().unwrap()).abs_diff(250) <= 1);
    stage.play(&mut app, "key F5; key F5; key F5; key F6; settle");
    assert!(brightest(&app.shot().unwrap()).abs_diff(200) <= 1);
    stage.play(&mut app, &"key F5;".repeat(12));
    assert!(brightest(&app.shot().unwrap()).abs_diff(75) <= 1);
}

#[test]
fn the_wood_can_be_changed() {
    let stage = Stage::new();
    let mut app = stage.launch_quickly();
    let [walnut, oak, ebony] = ["Walnut", "Oak", "Ebony"].map(|wood| {
        stage.play(&mut app, &format!("settle; key Ctrl+Comma; settle; activate {wood}; key Escape; settle"));
        bookcase(&mut app).iter().map(|channel| u64::from(*channel)).sum::<u64>()
    });
    assert!(ebony < walnut && walnut < oak);
}

#[test]
fn covers_stay_on_their_books_while_the_window_is_resized() {
    let stage = Stage::new();
    let mut app = stage.launch_quickly();
    let gilt = |app: &mut Player| bookcase(app).pixels().filter(|pixel| pixel[1] > 125).count();
    stage.play(&mut app, "settle; key Ctrl+Comma; settle; activate Ebony; activate Covers; key Escape");
    stage.play(&mut app, "drop HERE/many; settle; key Escape; settle");
    stage.step(&mut app, "size 1280 700").unwrap();
    let at_once = gilt(&mut app);
    stage.play(&mut app, "settle");
    let at_rest = gilt(&mut app);
    assert!(at_rest > 2000 && at_once > at_rest * 7 / 10, "{at_once} of {at_rest}");
}

#[test]
fn the_rail_has_the_letters_of_the_last_rows_too() {
    let stage = Stage::new();
    for letter in 'A'..='Z' {
        let book = Fixture::new(&format!("Book {letter}")).author(&format!("{letter}nn"));
        book.chapter("One", "<p>Brief.</p>").write(&stage.path(&format!("letters/{letter}.epub")));
    }
    let mut app = stage.launch_quickly();
    let controls = stage.play(&mut app, "drop HERE/letters; settle; key F4; settle")["controls"].to_string();
    let missing: String = ('A'..='Z').filter(|letter| !controls.contains(&format!("Jump to {letter}"))).collect();
    assert_eq!(missing, "");
}

#[test]
fn a_finished_book_has_a_tick() {
    let stage = Stage::new();
    let mut app = stage.launch_quickly();
    let enamel = |app: &mut Player| {
        bookcase(app).pixels().filter(|pixel| pixel[1] > pixel[0].saturating_add(40) && pixel[1] > pixel[2]).count()
    };
    stage.play(&mut app, "settle");
    assert_eq!(enamel(&mut app), 0);
    stage.play(&mut app, "key Home; key F2; settle; activate Mark as read; key Escape; settle");
    assert!(enamel(&mut app) > 80);
}

#[test]
fn the_next_shelf_shows_only_when_there_is_one() {
    let stage = Stage::new();
    let mut app = stage.launch_quickly();
    stage.play(&mut app, "settle; key Ctrl+Comma; settle; activate Covers; key Escape; drop HERE/isles; settle");
    let pale_at_the_foot = |shot: RgbaImage| (0..1200).filter(|x| shot[(*x, 795)][2] > 150).count();
    let few = stage.play(&mut app, "scroll 0 900; settle");
    assert!(few["rows_scrolled"] == 0.0 && pale_at_the_foot(app.shot().unwrap()) == 0);
    stage.play(&mut app, "drop HERE/many; settle; key Escape; scroll 0 -9000; settle");
    assert!(pale_at_the_foot(app.shot().unwrap()) > 200, "the heads of its books show");
}
