//! Footnotes, wide tables and the settings of the type, in the running app.

use octavo::Player;
use octavo_publication::fixture::Fixture;
use serde_json::Value;

use crate::stage::{Stage, nights};

/// Its first page calls a footnote from the end of its own file, and an endnote from another.
fn open_annotated(stage: &Stage) -> (Player, Value) {
    let (_, night) = nights(1).next().unwrap();
    let calls = "<p>Dusk<a epub:type='noteref' href='#f'>1</a> fell<a epub:type='noteref' href='c2.xhtml#e'>2</a>.</p>";
    let footnote = "<aside epub:type='footnote' id='f'><p>Colza burned brightest.</p></aside>";
    let book = Fixture::new("Annotated")
        .chapter("Dusk", &format!("{calls}{}{footnote}", night.replace("h1", "b")))
        .chapter("Notes", "<h1>Notes</h1><ol><li epub:type='endnote' id='e'>Paraffin came later.</li></ol>");
    book.write(&stage.path("annotated.epub"));
    let mut app = stage.launch_quickly();
    let state = stage.play(&mut app, "drop HERE/annotated.epub; settle");
    (app, state)
}

/// A point on the first page on show, by shares of its size.
fn point(state: &Value, across: f64, down: f64) -> String {
    let [x, y, width, height]: [f64; 4] = serde_json::from_value(state["page_rects"][0].clone()).unwrap();
    format!("{:.0} {:.0}", x + across * width, y + down * height)
}

fn shows(state: &Value, words: &str) -> bool {
    state["text"].as_str().unwrap().contains(words)
}

#[test]
fn a_search_leads_to_the_page_that_has_a_note_at_its_foot() {
    let stage = Stage::new();
    let (mut app, _) = open_annotated(&stage);
    assert!(stage.play(&mut app, "key Right; settle; key Right; settle")["page"].as_u64() > Some(2));
    let state = stage.play(&mut app, "key Ctrl+F; type colza; settle; key Enter; settle");
    assert!(state["page"] == 1 && state["hits"] == 1 && shows(&state, "Colza burned"));
    assert_ne!(state["machines"]["SearchFSM"], "Unmarked");
}

#[test]
fn a_selection_stays_within_a_note_or_out_of_them_all() {
    let stage = Stage::new();
    let (mut app, state) = open_annotated(&stage);
    let [text, last_note, corner] = [(0.3, 0.7), (0.2, 0.905), (0.85, 0.905)].map(|(x, y)| point(&state, x, y));
    let mut drag = |from: &str, to: &str| {
        let state = stage.play(&mut app, &format!("down {from}; wait 700; move {to}; wait 50; up; settle"));
        stage.play(&mut app, "key Escape; settle");
        state["selection"].as_str().unwrap().to_owned()
    };
    let within = drag(&last_note, &corner);
    assert!(within.ends_with("came later."), "{within}");
    let from_text = drag(&text, &corner);
    assert!(from_text.contains("harbour") && from_text.len() < 700 && !from_text.contains("Paraffin"), "{from_text}");
}

#[test]
fn each_setting_of_the_type_is_kept_and_the_notes_can_go_back() {
    let stage = Stage::new();
    let (mut app, state) = open_annotated(&stage);
    assert!(shows(&state, "Colza"));
    let choices =
        ["Sturdy", "Heavier", "Loosest", "Spaced", "Notes at the foot of the page", "Print page numbers in the margin"];
    let steps = choices.map(|name| format!("activate {name}; settle")).join(";");
    let changed = stage.play(&mut app, &format!("key Ctrl+Comma; settle; {steps}; key Escape; settle"));
    assert!(
        !shows(&changed, "Colza") && shows(&changed, "Dusk") && changed["pages"].as_u64() > state["pages"].as_u64()
    );
    drop(app);
    let saved = std::fs::read_to_string(stage.path("library/settings.toml")).unwrap();
    for line in [
        "face = \"DejaVu Serif Condensed\"",
        "weight = \"medium\"",
        "letter_spacing = \"wide\"",
        "paragraphs = \"spaced\"",
        "footnotes = false",
        "print_pages = true",
    ] {
        assert!(saved.contains(line), "{line}");
    }
}

#[test]
fn a_wide_table_opens_large_by_name_and_by_a_double_tap() {
    let stage = Stage::new();
    let row = format!("<tr>{}</tr>", "<td>lighthouse</td>".repeat(9));
    Fixture::new("Tables")
        .chapter("One", &format!("<table>{}</table>", row.repeat(20)))
        .write(&stage.path("tables.epub"));
    let mut app = stage.launch_quickly();
    let at = point(&stage.play(&mut app, "drop HERE/tables.epub; settle"), 0.3, 0.3);
    for steps in ["activate Wide table".into(), format!("tap {at}; tap {at}")] {
        assert_eq!(stage.play(&mut app, &format!("{steps}; settle"))["machines"]["PanelFSM"], "Zoomed", "{steps}");
        stage.play(&mut app, "key Escape; settle");
    }
}

#[test]
fn one_word_of_a_drawing_is_selected_and_its_highlight_marks_the_drawing() {
    let stage = Stage::new();
    let words = "<text x='5' y='60' font-size='30'>Lamp</text><text x='5' y='95' font-size='30'>room</text>";
    let drawing = format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>{words}</svg>");
    Fixture::new("Plan")
        .chapter("Plan", &format!("<p>Before.</p>{drawing}<p>After.</p>"))
        .write(&stage.path("plan.epub"));
    let mut app = stage.launch_quickly();
    let state = stage.play(&mut app, "drop HERE/plan.epub; settle");
    let at = point(&state, 0.35, 0.42);
    assert_eq!(stage.play(&mut app, &format!("tap {at}; tap {at}; settle"))["selection"], "Lamp");
    stage.play(&mut app, "activate Highlight in yellow; settle");
    let beside = point(&state, 0.75, 0.25);
    assert_eq!(stage.play(&mut app, &format!("wait 700; tap {beside}; settle"))["selection"], "Lamp room");
}
