//! Every spelling of a path, and what references may not reach.

use octavo_publication::{ItemIndex, Link, MediaType, Target};

use crate::lantern::*;

/// The book with its second chapter stored under one name and referred to by another.
#[track_caller]
fn assert_found(stored: &str, written: &str) {
    let refer = |files: octavo_publication::fixture::Files, file| files.replace(file, "c2.xhtml", written);
    assert_sound(&[OPF, NAV, NCX].into_iter().fold(files().rename(NIGHT, stored), refer).open());
}

#[test]
fn percent_escapes_are_tried_both_ways() {
    assert_found("OPS/chapter two.xhtml", "chapter%20two.xhtml");
    assert_found("OPS/chapter%20two.xhtml", "chapter%20two.xhtml");
    assert_found("OPS/chapter%20two.xhtml", "chapter two.xhtml");
    assert_found("OPS/100%.xhtml", "100%.xhtml");
}

#[test]
fn case_and_accent_composition_do_not_matter() {
    assert_found("ops/Night.XHTML", "night.xhtml");
    assert_found("OPS/\u{e9}t\u{e9}.xhtml", "e%CC%81te%CC%81.xhtml");
    assert_found("OPS/E\u{301}te\u{301}.xhtml", "\u{e9}t\u{e9}.xhtml");
}

#[test]
fn separators_and_dots_are_resolved() {
    assert_found("OPS/text/c2.xhtml", "text\\c2.xhtml");
    assert_found("OPS\\text\\c2.xhtml", "./text//c2.xhtml");
    assert_found("text/c2.xhtml", "../text/c2.xhtml");
    assert_found("text/c2.xhtml", "/text/c2.xhtml");
    assert_found("text/c2.xhtml", "../../../text/c2.xhtml");
}

#[test]
fn characters_that_should_have_been_escaped_are_taken_literally() {
    assert_found("OPS/salt&smoke.xhtml", "salt&amp;smoke.xhtml");
    assert_found("OPS/salt&smoke.xhtml", "salt&smoke.xhtml");
    assert_found("OPS/no#2.xhtml", "no#2.xhtml");
    assert_found("OPS/why?.xhtml", "why?.xhtml");
    assert_found("OPS/part:2.xhtml", "part:2.xhtml");
    assert_found("OPS/c2.xhtml", " c2.xhtml?v=3 ");
}

#[test]
fn a_file_in_the_wrong_folder_is_found_by_its_name() {
    assert_found("Text/c2.xhtml", "c2.xhtml");
}

#[test]
fn a_missing_chapter_does_not_borrow_anothers_file() {
    let book = files().replace(OPF, "c2.xhtml", "second/c1.xhtml").remove(NIGHT).open();
    assert_eq!(book.reading_order().len(), 2);
}

#[test]
fn names_that_differ_only_in_case_stay_apart() {
    assert_found("OPS/C1.xhtml", "C1.xhtml");
}

#[test]
fn names_in_a_legacy_code_page_are_found() {
    let shift_jis = encoding_rs::SHIFT_JIS.encode("第二").0;
    for (raw, written) in [(&shift_jis[..], "第二"), (b"caf\x82", "café"), (b"caf\xe9", "café")] {
        let mut zip =
            files().rename(NIGHT, "OPS/@@@@.xhtml").replace(OPF, "c2.xhtml", &format!("{written}.xhtml")).bytes();
        let (header, record) = records(&zip, "OPS/@@@@");
        zip[header + 34..][..4].copy_from_slice(raw);
        zip[record + 50..][..4].copy_from_slice(raw);
        assert!(text(&open(zip)).contains(LINES[1]), "{written}");
    }
}

#[test]
fn references_never_lead_out_of_the_book() {
    let book = files().open();
    for outside in
        ["https://example.invalid/art.png", "//example.invalid/art.png", "file:///OPS/art.png", "../../gone", ""]
    {
        assert_eq!(book.resolve(first_href(&book), outside), None, "{outside}");
    }
}

#[test]
fn a_data_url_is_a_resource() {
    let book = files().open();
    let href = book.resolve(first_href(&book), " data:image/png;base64,cGlj\ndHVyZQ==").unwrap();
    assert_eq!((book.media_type(&href), book.read(&href).unwrap()), (MediaType::Raster, b"picture".to_vec()));
    assert!(book.read(&book.resolve(&href, "data:;base64,*").unwrap()).is_err());
}

#[test]
fn links_are_told_apart() {
    let book = files().open();
    let link = |reference| book.link(first_href(&book), reference);
    let internal = |item, id: &str| Link::Internal(Target { item: ItemIndex(item), fragment: Some(id.to_owned()) });
    assert_eq!(link("c3.xhtml#caf%C3%A9"), internal(2, "café"));
    assert_eq!(link("#note"), internal(0, "note"));
    assert_eq!(link("art.png"), Link::Resource(book.cover().unwrap().clone()));
    assert_eq!(link("HTTPS://example.invalid/"), Link::External("HTTPS://example.invalid/".to_owned()));
    for refused in ["javascript:go()", "file:///c1.xhtml", "data:text/html,hello", "gone.xhtml"] {
        assert_eq!(link(refused), Link::Broken, "{refused}");
    }
}
