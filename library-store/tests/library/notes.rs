//! What exports say of a mark's place, notes that are imported twice, and the notes folder.

use std::fs;

use octavo_library_store::{BookId, ExportFormat, Mark, MarkKind, NotesReport, Storage};
use octavo_publication::fixture::Fixture;
use serde_json::{Value, json};

use crate::desk::*;
use crate::watching::Watch;

/// All its acts are under its title, and its second act has printed pages.
pub fn play(desk: &Desk) -> BookId {
    let scenes = "<p>Enter a gull.</p><h2 id='s1'>I</h2><p>To be, or not to be,<br/>that is the question.</p>
        <h2 id='s2'>II</h2><p>Speak the <span id='p9'/>speech, I pray you, gull.</p>";
    let list = |entries: &str| format!("<ol>{entries}</ol>");
    let entry = |href: &str, label: &str, inner: &str| format!("<li><a href='{href}'>{label}</a>{inner}</li>");
    let scenes_list = list(&(entry("c2.xhtml#s1", "Scene I", "") + &entry("c2.xhtml#s2", "Scene II", "")));
    let acts = list(&(entry("c1.xhtml", "Act I", "") + &entry("c2.xhtml", "Act III", &scenes_list)));
    let nav = format!(
        "<nav epub:type='toc'>{}</nav><nav epub:type='page-list'>{}</nav>",
        list(&entry("c1.xhtml", "The Prince", &acts)),
        list(&entry("c2.xhtml#p9", "ix", ""))
    );
    let book = Fixture::new("The Prince").chapter("1", "<p>Who is there?</p>").chapter("2", scenes);
    let path = desk.home.join("play.epub");
    book.files().set("OPS/nav.xhtml", octavo_publication::fixture::page("", &nav)).write(&path);
    desk.library.import_file(&path, Storage::Copy).unwrap().id
}

fn import(desk: &Desk, id: BookId, notes: &[(&str, &str)]) -> NotesReport {
    let annotation = |(words, note): &(&str, &str)| {
        let target = json!({ "selector": { "type": "TextQuoteSelector", "exact": words } });
        json!({ "bodyValue": note, "created": "2024-03-04T10:00:00Z", "target": target })
    };
    let file = desk.home.join("notes");
    fs::write(&file, notes.iter().map(annotation).collect::<Value>().to_string()).unwrap();
    desk.library.import_notes(id, &file).unwrap()
}

fn edit_note(desk: &Desk, id: BookId, note: &str) {
    let saved = desk.library.marks(id).unwrap().remove(0);
    desk.library.update_mark(saved.id, &Mark { note: note.into(), ..saved.mark }).unwrap();
}

#[test]
fn markdown_gives_the_whole_path_the_page_the_colour_and_the_date_and_keeps_verse_as_lines() {
    let desk = Desk::new();
    let id = play(&desk);
    import(&desk, id, &[("Enter a gull", ""), ("not to be,\nthat is", "Well?"), ("I pray you", "")]);
    let mut last = desk.library.marks(id).unwrap().pop().unwrap();
    if let MarkKind::Highlight { color, .. } = &mut last.mark.kind {
        *color = [124, 196, 236];
    }
    desk.library.update_mark(last.id, &last.mark).unwrap();
    let expected = "# The Prince\n\n## Act III\n\n*Page 7 · Yellow · 2024-03-04*\n\n> Enter a gull\n\n\
        ## Act III, Scene I\n\n*Page 7 · Yellow · 2024-03-04*\n\n> not to be,  \n> that is\n\nWell?\n\n\
        ## Act III, Scene II\n\n*Page ix · Blue · 2024-03-04*\n\n> I pray you\n";
    assert_eq!(desk.library.export_paged_marks(id, ExportFormat::Markdown, |_| Some(7)).unwrap(), expected);
    assert!(desk.library.export_marks(id, ExportFormat::Markdown).unwrap().contains("% · Yellow"));
    let json: Value =
        serde_json::from_str(&desk.library.export_marks(id, ExportFormat::WebAnnotation).unwrap()).unwrap();
    assert_eq!(json["first"]["items"][1]["target"]["octavo:chapter"], "Act III, Scene I");
}

#[test]
fn a_note_that_was_edited_on_either_side_adds_no_second_highlight_and_loses_no_words() {
    let desk = Desk::new();
    let (id, _) = desk.add("Lantern", Storage::Copy);
    let bring = |note| import(&desk, id, &[("gull slept", note)]).to_string();
    assert_eq!(bring("First."), "1 added");
    assert_eq!(bring("Edited there."), "0 added, 1 already there, 1 with a new note");
    assert_eq!(notes(&desk.library, id), ["Edited there."]);

    edit_note(&desk, id, "Edited here.");
    assert_eq!([bring("Edited there."), bring("First."), bring("")], ["0 added, 1 already there"; 3]);
    assert_eq!(notes(&desk.library, id), ["Edited here."]);

    for _ in 0..2 {
        bring("Edited on both.");
        assert_eq!(notes(&desk.library, id), ["Edited here.\n\nEdited on both."]);
    }
}

#[test]
fn an_older_export_does_not_bring_back_a_note_that_was_rewritten() {
    let desk = Desk::new();
    let (id, _) = desk.add("Lantern", Storage::Copy);
    desk.read(id);
    let file = desk.home.join("old");
    fs::write(&file, desk.library.export_marks(id, ExportFormat::WebAnnotation).unwrap()).unwrap();
    edit_note(&desk, id, "A tern, I think.");
    desk.library.import_notes(id, &file).unwrap();
    assert_eq!(notes(&desk.library, id), ["A tern, I think."]);
}

#[test]
fn two_notes_on_one_passage_stay_two() {
    let desk = Desk::new();
    let (id, _) = desk.add("Lantern", Storage::Copy);
    import(&desk, id, &[("gull slept", "One."), ("gull slept", "Two.")]);
    import(&desk, id, &[("gull slept", "Two, edited."), ("gull slept", "One.")]);
    assert_eq!(notes(&desk.library, id), ["One.", "Two, edited."]);
}

#[test]
fn a_file_of_notes_leads_to_the_book_that_it_quotes() {
    let desk = Desk::new();
    let (lantern, _) = desk.add("Lantern", Storage::Copy);
    let prince = play(&desk);
    for (words, book) in [
        ("or not to be, that is", Some(prince)),
        ("peak the speech, I pray you, gu", Some(prince)),
        ("a gull", None),
        ("call me Ishmael, if you like", None),
    ] {
        import(&desk, lantern, &[(words, "")]);
        assert_eq!(desk.library.book_of_notes(&desk.home.join("notes")).unwrap(), book, "{words}");
    }
}

#[test]
fn the_notes_folder_follows_the_marks_and_never_writes_over_the_users_words() {
    let desk = Desk::new();
    let folder = desk.home.join("vault");
    let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
    let id = desk.library.import_file(&desk.write("a.epub", &story("../A: Tale")), Storage::Copy).unwrap().id;
    desk.add("Unmarked", Storage::Copy);
    desk.read(id);
    assert!(desk.library.set_notes_folder(Some(&folder)).unwrap_err().to_string().contains("vault"));
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("A Tale.md"), "The user's own.").unwrap();
    desk.library.set_notes_folder(Some(&folder)).unwrap();
    assert!(read("A Tale (2).md").contains("Which gull?") && desk.library.update_notes_folder().unwrap().is_empty());

    edit_note(&desk, id, "That gull.");
    Watch::start(&desk).round();
    assert!(read("A Tale (2).md").contains("That gull.") && tree(&folder).len() == 2);

    fs::write(folder.join("A Tale (2).md"), "Rewritten by hand.").unwrap();
    edit_note(&desk, id, "No gull.");
    assert_eq!(desk.library.update_notes_folder().unwrap(), [folder.join("A Tale (3).md")]);
    assert_eq!([read("A Tale.md"), read("A Tale (2).md")], ["The user's own.", "Rewritten by hand."]);

    desk.library.set_notes_folder(None).unwrap();
    edit_note(&desk, id, "Unseen.");
    assert!(desk.library.update_notes_folder().unwrap().is_empty() && read("A Tale (3).md").contains("No gull."));
}

#[test]
fn a_notes_folder_that_is_away_is_told_of_and_caught_up_later() {
    let desk = Desk::new();
    let [folder, away] = ["vault", "away"].map(|name| desk.home.join(name));
    fs::create_dir(&folder).unwrap();
    desk.library.set_notes_folder(Some(&folder)).unwrap();
    fs::rename(&folder, &away).unwrap();
    desk.read(desk.add("Lantern", Storage::Copy).0);
    assert_eq!(Watch::start(&desk).round(), ["vault"]);
    fs::rename(&away, &folder).unwrap();
    assert_eq!(desk.library.update_notes_folder().unwrap(), [folder.join("Lantern.md")]);
}
