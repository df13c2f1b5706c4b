//! Files of notes: their shapes, CFIs, colours and locators. The input overwrites part of a sound file.

#![no_main]

use octavo_library_store::{BookId, ExportFormat, Folders, Library, Storage};
use std::sync::LazyLock;

const SOUND: [&str; 3] = [
    r##"{"annotations":[{"value":"epubcfi(/6/2[a]!/4/4,/1:0,/1:3)","text":"The","color":"#1a2"}],
        "bookmarks":["epubcfi(/6/2!/4/4/3:2)"]}"##,
    r#"[{"highlighted_text":"lamp","spine_index":0,"start_cfi":"/2/4/4/2/1:0","timestamp":"2021-03-04T05:06:07Z",
        "style":{"which":"rgb(1,2,3)"},"notes":"1. a"},{"pos":"epubcfi(/2/2/4/2@1:1)"}]"#,
    r#"{"motivation":"highlighting","target":{"selector":{"type":"TextQuoteSelector","exact":"was lit"},
        "octavo:start":{"item":0,"offset":9,"quote":{"before":"DuskThe lamp ","after":"was lit."}},
        "octavo:end":{"item":0,"offset":16,"quote":{"before":"DuskThe lamp was lit","after":"."}}}}"#,
];

static LIBRARY: LazyLock<(Library, BookId)> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap().keep();
    octavo_fuzz::sound_book().write(&folder.join("book.epub"));
    let library = Library::open(&Folders::within(&folder)).unwrap();
    let id = library.import_file(&folder.join("book.epub"), Storage::Copy).unwrap().id;
    (library, id)
});

libfuzzer_sys::fuzz_target!(|input: (u8, u16, u8, &[u8])| {
    let (choice, start, length, bytes) = input;
    let (library, id) = &*LIBRARY;
    let mut notes = SOUND[usize::from(choice) % SOUND.len()].as_bytes().to_vec();
    let start = usize::from(start) % notes.len();
    notes.splice(start..notes.len().min(start + usize::from(length)), bytes.iter().copied());
    let file = library.folders().data.join("notes.json");
    std::fs::write(&file, notes).unwrap();
    let Ok(imported) = library.import_marks(*id, &file) else { return };
    assert!(!imported.unplaced.concat().contains(char::is_control));
    for format in [ExportFormat::Markdown, ExportFormat::WebAnnotation] {
        assert!(!library.export_marks(*id, format).unwrap().contains(|c: char| c.is_control() && c != '\n'));
    }
    for saved in library.marks(*id).unwrap() {
        library.delete_mark(saved.id).unwrap();
    }
    library.empty_trash().unwrap();
});
