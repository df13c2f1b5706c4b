//! Books in other formats, from the drop to the export.

use octavo_publication::fixture::Files;
use serde_json::Value;

use crate::stage::{Stage, letters, nights};

/// The novel's chapters with their tags replaced.
fn retagged(heading: [&str; 2], paragraph: [&str; 2]) -> Vec<String> {
    let tags = ["<h1>", "</h1>", "<p>", "</p>"].into_iter().zip(heading.into_iter().chain(paragraph));
    let retag = |body: String| tags.clone().fold(body, |body, (old, new)| body.replace(old, new));
    nights(3).map(|(_, body)| retag(body)).collect()
}

/// A Mobipocket book of one stream of HTML, stored with no compression.
fn mobipocket(html: &str) -> Vec<u8> {
    let text: Vec<&[u8]> = html.as_bytes().chunks(4096).collect();
    let header = [0, 1, 0, 0, 0, 0, 0, 0, 0, text.len() as u8, 16, 0, 0, 0, 0, 0];
    let records = [&[&header[..]], &text[..]].concat();
    let mut file = [&b"Nights"[..], &[0; 54], b"BOOKMOBI", &[0; 9], &[records.len() as u8]].concat();
    let mut start = file.len() + 8 * records.len();
    for record in &records {
        file.extend([(start as u32).to_be_bytes(), [0; 4]].concat());
        start += record.len();
    }
    [file, records.concat()].concat()
}

/// Drops a file whose name says nothing true, marks a passage, and finds both again after a restart.
fn is_a_whole_book(bytes: impl AsRef<[u8]>, format: &str, phrase: &str) -> Stage {
    let stage = Stage::new();
    std::fs::write(stage.path("long_nights.bin"), bytes).unwrap();
    let mut app = stage.launch_quickly();
    stage.play(&mut app, "settle; drop HERE/long_nights.bin; settle");
    let found =
        stage.play(&mut app, &format!("key Ctrl+F; settle; type {phrase}; key Enter; settle; key Escape; settle"));
    assert!(letters(&found).contains(&phrase.replace(' ', "")), "{}", found["text"]);
    let selected = stage.play(&mut app, "key S; settle; key Down; key Down; key Down; settle")["selection"].clone();
    let before = stage.play(&mut app, "key Enter; settle; type Whose lamp?; key Escape; settle; key Right; settle");
    drop(app);

    let after = stage.play(&mut stage.launch_quickly(), "settle");
    assert_eq!([&after["text"], &after["marks"]], [&before["text"], &Value::from(1)]);
    let exported = String::from_utf8(stage.run(&["export", "2"]).stdout).unwrap();
    let first_word = selected.as_str().unwrap().split_whitespace().next().unwrap();
    assert!(exported.contains(&format!("> {first_word}")) && exported.contains("Whose lamp?"), "{exported}");
    assert_eq!(stage.json(&["search", phrase, "--json"])[0]["id"], "2");
    assert_eq!(stage.json(&["info", "2", "--json"])["format"], format);
    stage
}

fn is_a_whole_novel(bytes: impl AsRef<[u8]>, format: &str) {
    let stage = is_a_whole_book(bytes, format, "Wave 50 of night 2");
    let hit = &stage.json(&["search", "Wave 50 of night 2", "--json"])[0];
    assert!(hit["chapter"].as_str().unwrap().ends_with("Night 2"), "{hit}");
}

#[test]
fn a_kindle_book_is_a_whole_book() {
    let chapters: Vec<String> = nights(3).map(|(_, body)| body).collect();
    is_a_whole_novel(mobipocket(&format!("<html><body>{}</body></html>", chapters.join("<mbp:pagebreak/>"))), "mobi");
}

#[test]
fn a_zipped_fiction_book_is_a_whole_book() {
    let sections = retagged(["<title>", "</title>"], ["<p>", "</p>"]).join("</section><section>");
    let book = format!("<FictionBook><body><section>{sections}</section></body></FictionBook>");
    is_a_whole_novel(Files::default().set("nights.fb2", book).bytes(), "fb2.zip");
}

#[test]
fn a_text_is_a_whole_book() {
    is_a_whole_novel(retagged(["\n\n\n", "\n\n"], ["", "\n\n"]).concat(), "txt");
}

#[test]
fn markdown_is_a_whole_book() {
    is_a_whole_novel(retagged(["## ", "\n\n"], ["", "\n\n"]).concat(), "md");
}

#[test]
fn a_web_page_is_a_whole_book() {
    is_a_whole_novel(format!("<!DOCTYPE html>{}", retagged(["<h2>", "</h2>"], ["<p>", "</p>"]).concat()), "html");
}

#[test]
fn a_pdf_is_a_whole_book_whose_length_is_in_pages() {
    let stage = is_a_whole_book(crate::stage::logbook(12).bytes(), "pdf", "Watch 9 of day 6");
    let details = stage.play(&mut stage.launch_quickly(), "settle; key Escape; settle; type logbook; key F2; settle");
    assert!(details["labels"].to_string().contains("12 pages"), "{}", details["labels"]);
}

#[test]
fn a_bad_file_costs_its_own_import_and_is_named_with_the_cause() {
    let stage = Stage::new();
    let files: [(&str, &[u8], &str); 4] = [
        ("page.epub", b"<!DOCTYPE html><html><body>Sign in</body></html>", "saved web page"),
        ("cut.mobi", &mobipocket("<p>Dusk</p>")[..80], "cut short"),
        ("cut.cb7", b"7z\xbc\xaf\x27\x1c\0\x04", "cut short"),
        ("locked.azw", b"\xeaDRMION\xee and so on", "DRM"),
    ];
    for (name, bytes, _) in files {
        std::fs::write(stage.path(&format!("isles/{name}")), bytes).unwrap();
    }
    let state = stage.play(&mut stage.launch_quickly(), "settle; drop HERE/isles; settle");
    assert_eq!(state["shelved"], 4);
    let notices: Vec<String> = serde_json::from_value(state["notices"].clone()).unwrap();
    for (name, _, cause) in files {
        assert!(notices.iter().any(|notice| notice.contains(name) && notice.contains(cause)), "{name}: {notices:?}");
    }
}
