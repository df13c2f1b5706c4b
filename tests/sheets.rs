//! PDFs and comics in the open book.

use image::{Rgb, RgbImage, RgbaImage};
use octavo::Player;
use octavo_pdf::fixture::PdfFixture;
use octavo_publication::fixture::Files;
use serde_json::Value;

use crate::stage::Stage;

/// The pixel that lies at shares of the width and height of the page that is `index` from the left.
fn point(state: &Value, index: usize, [across, down]: [f32; 2]) -> (u32, u32) {
    let [x, y, width, height]: [f32; 4] = serde_json::from_value(state["page_rects"][index].clone()).unwrap();
    ((x + across * width) as u32, (y + down * height) as u32)
}

fn comic(stage: &Stage, pictures: &[RgbImage]) {
    let mut files = Files::default();
    for (number, picture) in pictures.iter().enumerate() {
        let mut png = std::io::Cursor::new(Vec::new());
        picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
        files = files.set(&format!("{number}.png"), png.into_inner());
    }
    files.write(&stage.path("comic.cbz"));
}

/// Which of red, green and blue is strongest.
fn hue(shot: &RgbaImage, at: (u32, u32)) -> usize {
    (0..3).max_by_key(|channel| shot[at][*channel]).unwrap()
}

#[test]
fn a_pdf_is_searched_marked_and_exported_as_any_book_is() {
    let stage = Stage::new();
    let mut app = stage.open("logbook.pdf");
    let found =
        stage.play(&mut app, "key Ctrl+F; type watch 3 of day 8; settle; key Enter; settle; key Escape; settle");
    assert_eq!(found["page"], 8);
    let (x, y) = point(&found, 0, [115.0 / 595.0, 108.0 / 842.0]);
    assert_eq!(stage.play(&mut app, &format!("tap {x} {y}; tap {x} {y}; settle"))["selection"], "Watch");
    stage.play(&mut app, "activate Select the sentence; settle; key H; settle");
    drop(app);
    let exported = String::from_utf8(stage.run(&["export", found["book"].as_str().unwrap()]).stdout).unwrap();
    assert!(exported.contains("Watch 1 of day 8: the wind held"), "{exported}");
}

#[test]
fn a_link_in_a_pdf_leads_to_its_page() {
    let stage = Stage::new();
    let mut app = stage.open("logbook.pdf");
    let (x, y) = point(&app.state(), 0, [115.0 / 595.0, 108.0 / 842.0]);
    let state = stage.play(&mut app, &format!("tap {x} {y}; settle"));
    assert!(state["text"].as_str().unwrap().contains("of day 5:") && state["ribbon"] == true);
}

#[test]
fn trimmed_margins_make_the_print_larger_and_are_remembered() {
    let stage = Stage::new();
    let mut app = stage.open("logbook.pdf");
    let inked = |app: &mut Player| {
        app.shot()
            .unwrap()
            .pixels()
            .filter(|pixel| pixel.0[..3].iter().all(|channel| (70..150).contains(channel)))
            .count()
    };
    let whole = inked(&mut app);
    stage.play(&mut app, "key Ctrl+Comma; activate Trim the margins; key Escape; settle");
    drop(app);
    let mut app = stage.launch_quickly();
    stage.play(&mut app, "settle");
    assert!(inked(&mut app) > whole * 11 / 10);
}

#[test]
fn a_dark_theme_reverses_print_and_leaves_a_photograph() {
    let stage = Stage::new();
    let mut pdf = PdfFixture::new("/Title (Album)");
    let tones: String =
        (0..1024).map(|n| format!("{:02x}{:02x}{:02x}", 150 + n % 97, 60 + n % 53, 20 + n % 41)).collect();
    let image =
        "/Subtype /Image /Width 32 /Height 32 /ColorSpace /DeviceRGB /BitsPerComponent 8 /Filter /ASCIIHexDecode";
    let photograph = pdf.stream(image, &(tones + ">"));
    let resources = format!("/Resources << /XObject << /P {photograph} >> >>");
    pdf.page([600, 800], "100 100 400 60 re f 300 0 0 300 150 400 cm /P Do", &resources);
    std::fs::write(stage.path("album.pdf"), pdf.bytes()).unwrap();
    let mut app = stage.open("album.pdf");
    let state = stage.play(&mut app, "key Ctrl+N; settle");
    let shot = app.shot().unwrap();
    let [paper, ink, picture] = [0.05, 0.84, 0.3].map(|down| point(&state, 0, [0.5, down]));
    assert!(shot[paper][1] < 60 && shot[ink][1] > 140);
    assert_eq!(hue(&shot, picture), 0);
}

#[test]
fn a_comics_wide_picture_lies_across_the_spread_in_either_direction() {
    let stage = Stage::new();
    let plain = RgbImage::from_pixel(200, 300, Rgb([0, 200, 0]));
    let wide = RgbImage::from_fn(400, 300, |x, _| Rgb(if x < 200 { [200, 0, 0] } else { [0, 0, 200] }));
    comic(&stage, &[plain.clone(), wide, plain.clone(), plain]);
    let mut app = stage.open("comic.cbz");
    for steps in ["key Space", "key Ctrl+Comma; activate Right to left; key Escape"] {
        let state = stage.play(&mut app, &format!("{steps}; settle"));
        let shot = app.shot().unwrap();
        assert_eq!([0, 1].map(|page| hue(&shot, point(&state, page, [0.5, 0.5]))), [0, 2], "{steps}");
    }
    assert_eq!(stage.play(&mut app, "key Left; settle")["page"], 4);
    let shifted =
        stage.play(&mut app, "key Ctrl+Comma; activate Cover alone (shifts the pairs); key Escape; key Home; settle");
    assert_eq!(shifted["page_rects"].as_array().unwrap().len(), 2);
}

#[test]
fn a_very_long_comic_scrolls_at_its_full_width_and_keeps_its_place_within_a_picture() {
    let stage = Stage::new();
    let long = RgbImage::from_fn(100, 1200, |_, y| Rgb([[200, 0, 0], [0, 200, 0], [0, 0, 200]][y as usize / 400]));
    comic(&stage, &[long.clone(), long]);
    let mut app = stage.open("comic.cbz");
    stage.play(&mut app, "key V; settle");
    let mut hues = Vec::new();
    for _ in 0..5 {
        let shot = app.shot().unwrap();
        assert_eq!(shot[(150, 400)], shot[(1130, 400)]);
        hues.push(hue(&shot, (640, 400)));
        stage.play(&mut app, "wheel 37; settle");
    }
    assert_eq!(hues, [0, 1, 2, 0, 1]);
    let left = app.state()["page_rects"].clone();
    drop(app);
    assert_eq!(stage.play(&mut stage.launch_quickly(), "settle")["page_rects"], left);
}
