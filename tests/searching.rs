//! The search of the open book, and the search for a typeface.

use octavo::Player;
use octavo_pdf::fixture::PdfFixture;
use octavo_publication::fixture::Fixture;
use serde_json::Value;

use crate::stage::{Stage, nights};

fn has_label(state: &Value, label: &str) -> bool {
    state["labels"].as_array().unwrap().iter().any(|other| other == label)
}

fn shows(state: &Value, words: &str) -> bool {
    state["text"].as_str().unwrap().contains(words)
}

/// Its first act has the line with other punctuation, and each scene of its second has it as it is typed.
fn open_play(stage: &Stage) -> Player {
    let (_, night) = nights(1).next().unwrap();
    let scenes =
        r#">Act II</a><ol><li><a href="c2.xhtml#a">Scene I</a></li><li><a href="c2.xhtml#b">Scene II</a></li></ol>"#;
    let book = Fixture::new("Play").chapter("Act I", &format!("<p>To ebb, or not:<br/>to ebb!</p>{night}")).chapter(
        "Act II",
        &format!("<p id='a'>First to ebb or not to ebb.</p>{night}<p id='b'>Last to ebb or not to ebb.</p>"),
    );
    book.files().replace("OPS/nav.xhtml", ">Act II</a>", scenes).write(&stage.path("play.epub"));
    let mut app = stage.launch_quickly();
    stage.play(&mut app, "drop HERE/play.epub; settle");
    app
}

#[test]
fn exact_matches_come_first_and_each_is_under_its_whole_path() {
    let stage = Stage::new();
    let mut app = open_play(&stage);
    let listed = stage.play(&mut app, "key Ctrl+F; type to ebb or not to ebb; settle");
    for label in
        ["Found 2 times as typed, and once with other punctuation.", "Act II, Scene I", "Act II, Scene II", "Act I"]
    {
        assert!(has_label(&listed, label), "{label} is not in {}", listed["labels"]);
    }
    for (words, count) in [("First to", "1 of 3"), ("Last to", "2 of 3"), ("or not:", "3 of 3"), ("First to", "1 of 3")]
    {
        let state = stage.play(&mut app, "key Enter; settle");
        assert!(shows(&state, words) && has_label(&state, count), "{count}");
    }
}

#[test]
fn the_bar_of_hits_changes_no_pixel_of_the_pages() {
    let stage = Stage::new();
    drop(open_play(&stage));
    let mut app = stage.launch();
    for size in ["1280 800", "420 700", "900 420"] {
        stage.play(&mut app, &format!("size {size}; settle; key Ctrl+F; type last to ebb; key Enter; settle"));
        let state = stage.play(&mut app, "key Left; settle; key Left; settle");
        assert!(has_label(&state, "1 of 1"));
        let with_bar = app.shot().unwrap();
        stage.play(&mut app, "key Escape; settle");
        let without = app.shot().unwrap();
        assert!(with_bar != without);
        for [x, y, width, height] in serde_json::from_value::<Vec<[u32; 4]>>(state["page_rects"].clone()).unwrap() {
            // The edges of the leaves have the tabs of hits.
            let [a, b] = [&with_bar, &without]
                .map(|shot| image::imageops::crop_imm(shot, x + 4, y, width - 8, height).to_image());
            assert!(a == b, "{size}");
        }
    }
}

#[test]
fn a_pdf_is_searched_across_its_lines_and_their_punctuation() {
    let stage = Stage::new();
    let mut pdf = PdfFixture::new("/Title (Paper)");
    for _ in 0..4 {
        pdf.text_page(&["Nothing of note."], "");
    }
    pdf.text_page(&["The Lamp, once lit, burned by the har-", "bour; then", "it went out."], "");
    std::fs::write(stage.path("lamp.pdf"), pdf.bytes()).unwrap();
    let mut app = stage.launch_quickly();
    let steps = "key Ctrl+F; type lamp once lit burned by the harbour then it; key Enter; settle";
    let state = stage.play(&mut app, &format!("drop HERE/lamp.pdf; settle; {steps}"));
    assert!(shows(&state, "once lit") && has_label(&state, "1 of 1"));
    assert_eq!(stage.play(&mut app, "key Ctrl+F; settle; activate Match case; settle")["hits"], 0);
}

#[test]
fn a_hit_of_the_librarys_search_is_the_current_one_in_its_book() {
    let stage = Stage::new();
    drop(open_play(&stage));
    let mut app = stage.launch_quickly();
    let found = stage.play(&mut app, "settle; key Escape; settle; type last to ebb; key Enter; settle");
    let mut controls = found["controls"].as_array().unwrap().iter().filter_map(Value::as_str);
    let hit = controls.find(|name| name.contains("Last to ebb")).unwrap();
    assert!(has_label(&stage.play(&mut app, &format!("activate {hit}; settle")), "1 of 1"));
}

#[needs::chinese_font]
#[test]
fn an_installed_typeface_is_found_by_its_name_and_symbols_are_not_offered() {
    let stage = Stage::new();
    let mut app = stage.launch_quickly();
    let offers = |state: &Value, words: &str| state["controls"].to_string().contains(words);
    stage.play(&mut app, "settle; key Ctrl+Comma; settle; activate Installed; settle; activate Find a typeface");
    let symbols = stage.play(&mut app, "type symbols; settle");
    assert!(has_label(&symbols, "No installed typeface has that name.") && !offers(&symbols, "Symbols"));
    let found = stage.play(&mut app, "key Ctrl+A; type CJK noto jp; settle");
    assert!(offers(&found, "Noto Sans CJK JP") && !offers(&found, "CJK KR"));
    stage.play(&mut app, "key Enter; settle");
    drop(app);
    assert!(std::fs::read_to_string(stage.path("library/settings.toml")).unwrap().contains("Noto Sans CJK JP"));
}
