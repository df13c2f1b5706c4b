//! Marks exported, and imported from Octavo, calibre and Foliate.

use std::fs;

use octavo_library_store::{BookId, ExportFormat, Mark, MarkKind, MarksImported, Storage};
use octavo_publication::fixture::Fixture;
use serde_json::{Value, json};

use crate::desk::*;

fn add(desk: &Desk, name: &str, book: &Fixture) -> BookId {
    desk.library.import_file(&desk.write(name, book), Storage::Copy).unwrap().id
}

/// A book in which "the lamp" comes three times.
fn lamps(desk: &Desk) -> BookId {
    let second = "<p>Trim the lamp, <i>𝒜da</i> said; the lamp smoked.</p><p>A gull’s cry.</p>";
    add(desk, "lamps.epub", &Fixture::new("Lamps").chapter("One", "<p>Light the lamp now.</p>").chapter("Two", second))
}

fn try_import(desk: &Desk, id: BookId, bytes: impl AsRef<[u8]>) -> Result<MarksImported, String> {
    let file = desk.home.join("notes.json");
    fs::write(&file, bytes).unwrap();
    desk.library.import_marks(id, &file).map_err(|error| error.to_string())
}

fn import(desk: &Desk, id: BookId, json: &Value) -> MarksImported {
    try_import(desk, id, json.to_string()).unwrap()
}

fn marks(desk: &Desk, id: BookId) -> Vec<Mark> {
    desk.library.marks(id).unwrap().into_iter().map(|saved| saved.mark).collect()
}

fn mark(desk: &Desk, id: BookId, from: &str, highlight: Option<(&str, &str, [u8; 3])>, note: &str) -> Mark {
    let highlight =
        highlight.map(|(text, to, color)| MarkKind::Highlight { end: desk.at(id, to), text: text.into(), color });
    Mark { start: desk.at(id, from), kind: highlight.unwrap_or(MarkKind::Bookmark), note: note.into() }
}

/// Markdown without the lines that give each mark's page, colour and date.
fn without_facts(markdown: &str) -> String {
    markdown.split_inclusive("\n\n").filter(|block| !block.contains(" · ")).collect()
}

fn calibre_highlight(words: &str, book: u32) -> Value {
    json!({
        "type": "highlight", "highlighted_text": words, "notes": "Smoke\r\nagain", "book_id": book,
        "spine_index": 1, "spine_name": "OPS/c2.xhtml", "start_cfi": "/2/4/2[a^]/9]/3:7", "end_cfi": "/2/4/2/3:15",
        "style": { "kind": "color", "type": "builtin", "which": "green" }, "timestamp": "2021-03-04T05:06:07.089Z",
    })
}

#[test]
fn a_deleted_mark_comes_back_as_it_was_until_the_trash_is_emptied() {
    let desk = Desk::new();
    let (id, _) = desk.add("Lantern", Storage::Copy);
    desk.read(id);
    let before = desk.library.marks(id).unwrap();
    let delete = || desk.library.delete_mark(before[0].id).unwrap();
    delete();
    assert!(marks(&desk, id).is_empty() && desk.library.restore_mark(before[0].id).unwrap());
    assert_eq!(desk.library.marks(id).unwrap(), before);
    delete();
    desk.library.empty_trash().unwrap();
    assert!(!desk.library.restore_mark(before[0].id).unwrap());
}

#[test]
fn web_annotations_come_back_exactly_and_only_once() {
    let here = Desk::new();
    let there = Desk::new();
    let id = lamps(&here);
    let other = lamps(&there);
    let empty = here.library.export_marks(id, ExportFormat::WebAnnotation).unwrap();
    assert_eq!(try_import(&there, other, empty).unwrap(), MarksImported::default());
    for mark in [
        mark(&here, id, "now", Some(("now.\nTrim", " the lamp,", [1, 2, 3])), "Across\n“chapters”"),
        mark(&here, id, "the lamp smoked", Some(("the lamp", " smoked", [255, 0, 16])), ""),
        mark(&here, id, "A gull", None, "Come back"),
    ] {
        here.library.add_mark(id, &mark).unwrap();
    }
    let text = here.library.export_marks(id, ExportFormat::WebAnnotation).unwrap();
    let mut json: Value = serde_json::from_str(&text).unwrap();
    assert_eq!((import(&there, other, &json).added, import(&there, other, &json).already_there), (3, 3));
    assert_eq!(there.library.marks(other).unwrap(), here.library.marks(id).unwrap());

    // The standard's own fields are enough for a passage within a chapter.
    let annotation = &mut json["first"]["items"][1];
    annotation["target"].as_object_mut().unwrap().retain(|key, _| !key.starts_with("octavo"));
    assert_eq!(annotation["target"]["source"], "OPS/c2.xhtml");
    assert_eq!(import(&there, other, annotation).already_there, 1);
}

#[test]
fn our_own_marks_are_placed_in_a_revised_edition() {
    let desk = Desk::new();
    let (old, _) = desk.add("Lantern", Storage::Copy);
    desk.read(old);
    let new = add(&desk, "new.epub", &revised("Lantern"));
    try_import(&desk, new, desk.library.export_marks(old, ExportFormat::WebAnnotation).unwrap()).unwrap();
    assert_eq!(marks(&desk, new), [desk.highlight(new)]);
}

#[test]
fn markdown_has_chapters_and_keeps_words_from_becoming_markup() {
    let desk = Desk::new();
    let book = Fixture::new("A *B*").author("C_D").chapter("[One]", STORY).chapter("Two", "<p>Stay here, sailor.</p>");
    let id = add(&desk, "a.epub", &book);
    let highlight = mark(&desk, id, "gull", Some(("1. <b>gull</b>\n# slept", " all", [0; 3])), "- ![x](y)\x1b\n```");
    for mark in [highlight, mark(&desk, id, "Stay", None, "")] {
        desk.library.add_mark(id, &mark).unwrap();
    }
    let expected = [
        r"# A \*B\*",
        r"C\_D",
        r"## \[One\]",
        "> 1\\. \\<b\\>gull\\</b\\>  \n> \\# slept",
        r"\- !\[x\](y)",
        r"\`\`\`",
        "## Two",
        "**Bookmark:** Stay here, sailor.…\n",
    ];
    assert_eq!(without_facts(&desk.library.export_marks(id, ExportFormat::Markdown).unwrap()), expected.join("\n\n"));
}

#[test]
fn marks_are_exported_when_their_words_or_their_file_are_gone() {
    let desk = Desk::new();
    let (id, _) = desk.add("Lantern", Storage::Copy);
    desk.read(id);
    let path = desk.write("new.epub", &Fixture::new("Lantern").chapter("One", "<p>All new.</p>"));
    desk.library.replace(id, &path, Storage::Link).unwrap();
    let export = |format| desk.library.export_marks(id, format).unwrap();
    assert!(
        without_facts(&export(ExportFormat::Markdown))
            .ends_with("## Not in this edition\n\n> gull slept on the rail\n\nWhich gull?\n")
    );
    fs::remove_file(path).unwrap();
    assert!(export(ExportFormat::WebAnnotation).contains("Which gull?"));
}

#[test]
fn calibres_marks_are_placed_by_their_words_and_told_apart_by_their_position() {
    let desk = Desk::new();
    let id = lamps(&desk);
    let highlights = json!([
        calibre_highlight("the lamp", 1),
        calibre_highlight("the \x1b[0mwick", 1),
        { "type": "highlight", "removed": true, "uuid": "a" },
        { "type": "last-read", "pos": "epubcfi(/2/2/4/2/1:0)" },
        { "type": "bookmark", "title": "Ada", "pos": "epubcfi(/4/2/4/2/2/1:2@5:5)", "book_id": 1 },
    ]);
    let imported = import(&desk, id, &json!({ "type": "calibre_highlights", "highlights": highlights }));
    assert_eq!(imported.unplaced, ["“the [0mwick” (note: Smoke again)"]);
    let highlight = Some(("the lamp", " smoked", [160, 222, 130]));
    assert_eq!(
        marks(&desk, id),
        [mark(&desk, id, "da said", None, "Ada"), mark(&desk, id, "the lamp smoked", highlight, "Smoke\nagain")]
    );
    let created = desk.library.marks(id).unwrap()[1].created.duration_since(std::time::UNIX_EPOCH).unwrap();
    assert_eq!(created.as_millis(), 1_614_834_367_089);
}

#[test]
fn marks_that_calibre_left_inside_a_book_are_read() {
    let desk = Desk::new();
    let id = lamps(&desk);
    // [{"highlighted_text":"A gull"}]
    let file = "encoding=json+base64:\nW3siaGlnaGxpZ2h0ZWRfdGV4dCI6\nIkEgZ3VsbCJ9XQ==";
    try_import(&desk, id, story("Any").files().set("META-INF/calibre_bookmarks.txt", file).bytes()).unwrap();
    assert_eq!(marks(&desk, id)[0].start, desk.at(id, "A gull"));
}

#[test]
fn marks_from_another_book_are_listed_and_not_guessed_at() {
    let desk = Desk::new();
    let id = lamps(&desk);
    let annotations = [calibre_highlight("now", 7), calibre_highlight("the lamp smoked", 8)];
    let imported = import(&desk, id, &json!({ "annotations": annotations }));
    assert_eq!((imported.added, imported.unplaced), (1, vec!["“now” (note: Smoke again)".to_owned()]));

    let cfi = "epubcfi(/6/2!/4/2/1:0)";
    let foreign = json!({ "annotations": [{ "value": cfi, "text": "Call me Ishmael" }], "bookmarks": [cfi] });
    assert_eq!(import(&desk, id, &foreign).unplaced, ["“Call me Ishmael”", "a bookmark"]);
}

#[test]
fn foliates_marks_are_read_in_any_encoding() {
    let desk = Desk::new();
    let id = lamps(&desk);
    let json = json!({
        "metadata": { "title": "Lamps" },
        "annotations": [
            { "value": "epubcfi(/6/4[c2]!/4/2,/1:5,/1:13)", "text": "the lamp", "color": "#1a2", "note": "Été" },
            { "value": "epubcfi(/6/98!/4/98/1:0)", "text": "GULL'S", "color": "rgb(1,2,3)" },
        ],
        "bookmarks": ["epubcfi(/6/2!/4/2/1:15)", "epubcfi(/6/2!/4/40)"],
    });
    let utf16: Vec<u8> = format!("\u{feff}{json:#}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(try_import(&desk, id, utf16).unwrap().to_string(), "3 added, 1 not placed");
    let expected = [
        mark(&desk, id, "now", None, ""),
        mark(&desk, id, "the lamp,", Some(("the lamp", ", 𝒜da", [17, 170, 34])), "Été"),
        mark(&desk, id, "gull", Some(("GULL'S", " cry", [1, 2, 3])), ""),
    ];
    assert_eq!(marks(&desk, id), expected);
}

#[test]
fn a_file_that_is_not_notes_is_named_with_the_cause() {
    let desk = Desk::new();
    let id = lamps(&desk);
    let cases = [
        (Vec::new(), "empty"),
        (b"# Notes".to_vec(), "not JSON"),
        (br#"{"annotations": [{"text": "#.to_vec(), "line 1"),
        (br#"{"recipes": []}"#.to_vec(), "no notes in a form"),
        (vec![b'['; 100_000], "not JSON"),
        (story("Any").bytes(), "no notes in it"),
    ];
    for (bytes, cause) in cases {
        let message = try_import(&desk, id, bytes).unwrap_err();
        assert!(message.contains("notes.json: ") && message.contains(cause), "{message}");
    }
    assert_eq!(marks(&desk, id), []);
}

#[test]
fn each_program_counts_the_items_in_its_own_way() {
    let desk = Desk::new();
    let chapter = |book: Fixture, label| book.chapter(label, &format!("<p>{label} chapter.</p>"));
    let files = ["Cover", "First", "Notes", "Second"].into_iter().fold(Fixture::new("Tides"), chapter).files();
    let files = files
        .replace("OPS/book.opf", r#"idref="c1""#, r#"idref="gone"/><itemref idref="c1" linear="no""#)
        .replace("OPS/book.opf", r#"idref="c3""#, r#"idref="c3" linear="no""#);
    files.write(&desk.home.join("tides.epub"));
    let id = desk.library.import_file(&desk.home.join("tides.epub"), Storage::Copy).unwrap().id;
    let calibre =
        |step, title| json!({ "type": "bookmark", "title": title, "pos": format!("epubcfi(/{step}/2/4/2/1:0)") });
    import(&desk, id, &json!([calibre(2, "First"), calibre(4, "Second"), calibre(6, "Cover"), calibre(8, "Notes")]));
    assert_eq!(notes(&desk.library, id), ["Cover", "First", "Notes", "Second"]);

    import(&desk, id, &json!({ "bookmarks": ["epubcfi(/6/6!/4/2/1:2)"] }));
    assert_eq!(marks(&desk, id)[2].start, desk.at(id, "rst chapter"));
}

#[test]
fn a_note_keeps_its_date_or_the_reader_is_told() {
    let desk = Desk::new();
    let id = lamps(&desk);
    let dated = [
        ("Light", "created", json!("2024-03-04T10:00:00+0000")),
        ("now", "created", json!(1_709_546_400_000_u64)),
        ("Trim", "modified", json!("Mon, 4 Mar 2024 11:00:00 +0100")),
        ("said", "created", json!({ "@value": "2024-03-04 10:00" })),
        ("smoked", "created", json!("last Tuesday")),
        ("gull", "created", Value::Null),
    ];
    let note = |(words, key, date): (&str, &str, Value)| {
        let selector = json!({ "type": "TextQuoteSelector", "exact": words });
        json!({ key: date, "target": { "selector": selector } })
    };
    let file = desk.home.join("notes.json");
    fs::write(&file, Value::from_iter(dated.map(note)).to_string()).unwrap();
    let report = desk.library.import_notes(id, &file).unwrap();
    assert_eq!(report.to_string(), "6 added, 1 dated today because a date such as “last Tuesday” cannot be read");
    let exported = desk.library.export_marks(id, ExportFormat::WebAnnotation).unwrap();
    assert_eq!(exported.matches(r#""created": "2024-03-04T10:00:00.000Z""#).count(), 4);
}

#[test]
fn a_file_of_notes_past_a_limit_is_refused_by_name() {
    let desk = Desk::new();
    let id = lamps(&desk);
    let entry = r#"{"a":0}"#;
    for flood in [format!("[{}{{}}]", format!("{entry},").repeat(100_001)), format!("{entry}\n").repeat(100_001)] {
        let message = try_import(&desk, id, flood).unwrap_err();
        assert!(message.contains("notes.json: it is over the limit of 100000 entries"), "{message}");
    }
    let file = desk.home.join("huge.json");
    fs::File::create(&file).unwrap().set_len(1 << 40).unwrap();
    assert!(desk.library.import_marks(id, &file).unwrap_err().to_string().contains("limit of 128 MiB"));
}

#[test]
fn what_surrounds_the_notes_is_passed_over_however_large() {
    let desk = Desk::new();
    let id = lamps(&desk);
    let junk = r#"{"a":[0]},"#.repeat(200_000);
    let file = format!(r#"{{"metadata":[{junk}0],"annotations":[{{"highlighted_text":"gull","tags":[{junk}0]}}]}}"#);
    assert_eq!(try_import(&desk, id, file).unwrap().to_string(), "1 added");
}
