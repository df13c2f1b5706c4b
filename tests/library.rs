//! Dictionaries, files of notes, exports and the library's dialogs.

use std::fs;

use image::{Rgb, RgbImage};
use octavo::Player;
use octavo_publication::fixture::{Files, Fixture};
use serde_json::{Value, json};

use crate::stage::{Stage, letters, nights};

/// Selects the first word on show, and looks it up.
const LOOK_UP: &str = "key S; settle; key D; settle";

fn with_books(stage: &Stage, books: &[&str]) -> Player {
    assert!(stage.run(&[&["import"], books].concat()).status.success());
    let mut app = stage.launch_quickly();
    stage.play(&mut app, "settle");
    app
}

#[track_caller]
fn has(state: &Value, field: &str, words: &str) {
    assert!(state[field].to_string().contains(words), "{field} lacks {words:?}: {}", state[field]);
}

/// The steps that type a path into the app's own file dialog.
fn locate(path: &str) -> String {
    format!("settle; activate Location; key Ctrl+A; type HERE/{path}; key Enter; settle")
}

/// A zipped StarDict dictionary. Its words must be in order.
fn write_dictionary(stage: &Stage, file: &str, name: &str, entries: &[(&str, &str)]) {
    let mut index = Vec::new();
    let mut articles = String::new();
    for (word, article) in entries {
        let [start, size] = [articles.len(), article.len()].map(|number| (number as u32).to_be_bytes());
        index.extend([word.as_bytes(), &[0], &start, &size].concat());
        articles += article;
    }
    let facts = format!("StarDict's dict ifo file\nversion=2.4.2\nbookname={name}\nsametypesequence=h\n");
    Files::default().set("a.ifo", facts).set("a.idx", index).set("a.dict", articles).write(&stage.path(file));
}

/// A highlight in Tides, which starts and ends within words, as calibre writes it.
fn write_notes(stage: &Stage, note: &str) {
    let words = "arbour wall, and the lamp burned on. Wave 7 of night 11 broke again";
    let notes = json!({ "highlights": [{ "type": "highlight", "highlighted_text": words, "notes": note }] });
    fs::write(stage.path("notes.txt"), notes.to_string()).unwrap();
}

#[test]
fn a_dropped_dictionary_gives_a_card_with_links_and_its_words_are_kept_for_anki() {
    let stage = Stage::new();
    let book = Fixture::new("Phare").language("fr").chapter("Un", "<p>Lampes et voiles. Le reste suit.</p>");
    book.write(&stage.path("phare.epub"));
    write_dictionary(&stage, "de.zip", "German-English", &[("lampe", "a German lamp")]);
    let entries = [("feu", "fire"), ("lampe", "a lamp; see <a href='bword://feu'>feu</a>")];
    write_dictionary(&stage, "fr.zip", "French-English", &entries);
    let mut app = with_books(&stage, &["phare.epub", "de.zip"]);
    let added = stage.play(&mut app, "activate Phare; settle; drop HERE/fr.zip; settle");
    has(&added, "notices", "“French-English” was added");

    let card = stage.play(&mut app, &format!("key Escape; settle; {LOOK_UP}"));
    has(&card, "labels", "a lamp; see feu");
    assert!(!card["labels"].to_string().contains("German"), "{}", card["labels"]);
    has(&stage.play(&mut app, "activate feu; settle"), "labels", "fire");
    let asked = stage.play(&mut app, "activate Previous word; settle; activate Wikipedia; settle");
    assert_eq!(asked["opened"], "https://fr.wikipedia.org/w/index.php?search=Lampes");

    stage.play(&mut app, "key Escape; settle; key Escape; settle; key Escape; settle; activate Library; settle");
    stage.play(&mut app, "move 640 400; scroll 0 900; settle; activate Export for Anki…; settle");
    let cards = fs::read_to_string(stage.path("library/exports/Words for Anki.txt")).unwrap();
    assert!(cards.ends_with("lampe\ta lamp; see feu<br><br><b>Lampes</b> et voiles. — <i>Phare</i>\n"), "{cards}");
}

#[test]
fn notes_find_their_book_wherever_they_are_dropped_and_an_edited_one_adds_no_highlight() {
    let stage = Stage::new();
    let mut app = with_books(&stage, &["tides.epub", "isles/1.epub"]);
    write_notes(&stage, "First thought");
    has(&stage.play(&mut app, "drop HERE/notes.txt; settle"), "notices", "made in “Tides”");
    write_notes(&stage, "Second thought");
    let elsewhere = stage.play(&mut app, "key Escape; settle; activate Zenith; settle; drop HERE/notes.txt; settle");
    has(&elsewhere, "notices", "One note has taken in new words");
    assert_eq!(elsewhere["marks"], 0);

    write_notes(&stage, "Third thought");
    stage.play(&mut app, "key Escape; settle; key Escape; settle; activate Tides; settle; key Ctrl+B; settle");
    let chosen = stage.play(&mut app, &format!("activate Import…; {}", locate("notes.txt")));
    assert_eq!(chosen["marks"], 1);
    has(&chosen, "labels", "Third thought");

    write_notes(&stage, "Last thought");
    assert!(stage.run(&["import", "notes.txt"]).status.success());
    assert_eq!(stage.json(&["list", "--json"]).as_array().unwrap().len(), 3);
    assert!(String::from_utf8(stage.run(&["export", "2"]).stdout).unwrap().ends_with("again\n\nLast thought\n"));
}

#[test]
fn marks_are_saved_where_the_reader_chooses_and_kept_up_to_date_in_a_folder() {
    let stage = Stage::new();
    let mut app = with_books(&stage, &["tides.epub"]);
    stage.play(&mut app, &format!("activate Library; settle; activate Choose a folder…; {}", locate("many")));
    stage.play(&mut app, "activate Use this folder; settle; key Escape; settle; activate Tides; settle");
    let marked = stage.play(&mut app, "key Right; settle; key S; settle; key H; settle; key Ctrl+B; settle");
    stage.play(&mut app, "activate To Markdown; settle; activate Save elsewhere…; settle");
    let unentered = stage.play(&mut app, "activate Location; key Ctrl+A; type HERE/isles; activate Save; settle");
    assert_eq!(unentered["machines"]["PickerFSM"], "Asking");
    stage.play(&mut app, "activate Save; settle");
    let saved = fs::read_to_string(stage.path("isles/Tides.md")).unwrap();
    assert!(saved.contains(&format!("## Night 1\n\n*Page {} · Yellow · ", marked["page"])), "{saved}");

    assert_eq!(stage.play(&mut app, &"key Escape; settle;".repeat(3))["screen"], "shelf");
    assert_eq!(fs::read_to_string(stage.path("many/Tides.md")).unwrap().lines().last(), saved.lines().last());
}

#[test]
fn the_librarys_search_counts_every_hit_by_book_and_leads_to_one() {
    let stage = Stage::new();
    let mut app = with_books(&stage, &["tides.epub", "embers.epub"]);
    let found = stage.play(&mut app, "type harbour wall; key Ctrl+Enter; settle");
    has(&found, "labels", "Found 1,680 times in 2 books.");
    let one = stage.play(&mut app, "key Ctrl+A; type Wave 60 of night 9; settle; activate Hits in “Tides”; settle");
    assert!(letters(&one).contains("Wave60ofnight9"), "{}", one["text"]);
}

#[test]
fn a_cover_description_language_and_subjects_are_changed_from_the_details() {
    let stage = Stage::new();
    RgbImage::from_fn(60, 90, |x, _| Rgb([0, 255, 255 - x as u8])).save(stage.path("cyan.png")).unwrap();
    let mut app = with_books(&stage, &["tides.epub"]);
    let cyan = |app: &mut Player| {
        app.shot().unwrap().pixels().filter(|pixel| pixel[0] < 60 && pixel[1] > 170 && pixel[2] > 170).count()
    };
    stage.play(&mut app, "type tides; key F2; settle; drop HERE/cyan.png; settle");
    assert!(cyan(&mut app) > 20_000);
    stage.play(&mut app, "activate Edit; settle; activate Original cover; settle");
    assert_eq!(cyan(&mut app), 0);

    for (field, words) in [("Subjects, parted by ;", "Sea"), ("Language", "French"), ("Description", "Twelve nights.")]
    {
        stage.step(&mut app, &format!("activate {field}\nkey Ctrl+A\ntype {words}\nsettle")).unwrap();
    }
    has(&stage.play(&mut app, "activate Save; settle"), "labels", "Twelve nights.");
    let book = &stage.json(&["list", "--json"])[1];
    assert_eq!([&book["subjects"], &book["language"]], [&json!(["Sea"]), &json!("fr")]);
}

#[test]
fn a_new_edition_in_another_format_takes_over_the_marks() {
    let stage = Stage::new();
    let chapters: String = nights(3).map(|(_, body)| body).collect();
    fs::write(stage.path("new.html"), format!("<html><title>Embers: Revised</title><p>A preface.</p>{chapters}"))
        .unwrap();
    let mut app = with_books(&stage, &["embers.epub"]);
    stage.play(&mut app, "activate Embers; settle; key Right; settle; key S; settle; key H; settle");
    let replaced = stage.play(&mut app, "drop HERE/new.html; settle; activate Replace; settle");
    assert_eq!(replaced["shelved"], 2);
    let state = stage.play(&mut app, "activate Embers: Revised; settle");
    assert_eq!([&state["book"], &state["marks"]], [&json!("2"), &json!(1)]);
}

#[test]
fn turning_the_last_page_finishes_a_book_and_offers_the_next_which_then_counts_as_opened() {
    let stage = Stage::new();
    let mut app = with_books(&stage, &["isles"]);
    let closed = stage.play(&mut app, "activate Zenith; settle; key End; settle; key Right; settle");
    assert_eq!(closed["screen"], "shelf");
    has(&closed, "notices", "Next in The Isles is “Écueil”");
    assert_eq!(stage.play(&mut app, "activate Read it; settle")["book"], "3");
    drop(app);
    let books = stage.json(&["list", "--json"]);
    let facts = [1, 2, 3].map(|book| ["finished", "opened"].map(|fact| books[book][fact] == true));
    assert_eq!([facts[0], facts[2]], [[true, true], [false, false]]);
    assert!(facts[1][1]);
}

#[test]
fn plus_adds_books_and_a_filter_never_hides_them() {
    let stage = Stage::new();
    let mut app = stage.launch_quickly();
    for plus in ["key Plus", "type +", "key Plus; type +"] {
        assert_eq!(stage.play(&mut app, &format!("settle; {plus}; settle"))["machines"]["AppFSM"], "Chooser");
        assert_eq!(stage.play(&mut app, "key Escape; settle")["shelved"], 1);
    }
    assert_eq!(stage.play(&mut app, "type nothing; settle; drop HERE/isles; settle")["shelved"], 4);
}
