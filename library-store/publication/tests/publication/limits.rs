//! Books past a limit are refused by name or cut short with a warning.

use octavo_publication::fixture::Fixture;
use octavo_publication::{Document, ItemIndex, ReadError, limits};

use crate::lantern::*;

/// The zip with the inflated size in its directory changed for one file.
fn claiming(mut zip: Vec<u8>, name: &str, size: u64) -> Vec<u8> {
    let (_, record) = records(&zip, name);
    zip[record + 24..][..4].copy_from_slice(&(size as u32).to_le_bytes());
    zip
}

#[test]
fn an_oversized_chapter_or_picture_is_left_out() {
    let zip = claiming(files().bytes(), NIGHT, limits::TEXT_BYTES + 1);
    let book = open(claiming(zip, "OPS/art.png", limits::RESOURCE_BYTES + 1));
    assert_eq!(book.reading_order().len(), 2);
    assert!(warnings(&book).contains("over the size limit of 64 MiB"));
    assert!(matches!(book.read(book.cover().unwrap()), Err(ReadError::TooLarge { .. })));
}

#[test]
fn an_oversized_package_is_refused() {
    assert!(refusal(claiming(files().bytes(), OPF, limits::PACKAGE_BYTES + 1)).contains("size limit of 16 MiB"));
}

#[test]
fn a_file_never_inflates_past_the_size_that_it_claims() {
    let book = open(claiming(files().set("OPS/art.png", vec![0; 1 << 20]).bytes(), "OPS/art.png", 10));
    assert_eq!(book.read(book.cover().unwrap()).unwrap().len(), 10);
    assert!(warnings(&book).contains("is damaged"));
}

#[test]
fn one_chapter_read_many_times_counts_each_time() {
    let repeated = files().replace(OPF, "</spine>", &"<itemref idref='c2'/>".repeat(8)).bytes();
    assert!(refusal(claiming(repeated, NIGHT, limits::TEXT_BYTES)).contains("size limit of 512 MiB"));
}

#[test]
fn too_many_files_are_refused() {
    let empty_member = [&b"PK\x03\x04"[..], &[0; 26]].concat();
    assert!(refusal(empty_member.repeat(limits::ENTRIES + 1)).contains("limit of 100000 files"));
}

#[test]
fn deep_markup_is_flattened_and_keeps_its_text_and_ids() {
    for close in ["", "</div>"] {
        let body =
            format!("{}<style>p{{}}</style><p id='deep'>kept</p>{}end", "<div>".repeat(50_000), close.repeat(50_000));
        let book = Fixture::new("Deep").chapter("One", &body).open();
        let document = book.document(ItemIndex(0));
        assert_eq!(document.text(), "keptend");
        assert!(document.by_id("deep").is_some());
        assert!(document.nodes().all(|node| node.ancestors().count() < limits::MARKUP_DEPTH + 2));
        assert!(warnings(&book).contains("past the limit of 128 levels"));
    }
}

#[test]
fn deep_packages_and_contents_open() {
    let nested = "<navPoint><navLabel><text>Deep</text></navLabel><content src='c1.xhtml'/>".repeat(20_000);
    let files =
        files().remove(NAV).replace(NCX, "</navMap>", &nested).replace(OPF, "</metadata>", &"<x>".repeat(50_000));
    let book = files.open();
    assert_eq!((book.reading_order().len(), &labels(&book)[..4]), (3, &["Dusk", "Night", "Morning", "Deep"][..]));
}

#[test]
fn a_chapter_of_endless_nodes_is_cut_short() {
    let element = format!("<i{}/>", " a".repeat(199));
    let book =
        Fixture::new("Wide").chapter("One", &format!("start{}end", element.repeat(limits::MARKUP_NODES / 200))).open();
    assert_eq!(book.document(ItemIndex(0)).text(), "start");
    assert!(warnings(&book).contains("markup nodes"));
}

#[test]
fn declared_entities_cannot_multiply_a_document() {
    let markup = format!("<!DOCTYPE x [<!ENTITY e '{}'>]>{}", "x".repeat(100_000), "&e;".repeat(100_000));
    assert!(Document::parse(&markup).text().len() < 2 << 20);
}

/// Each of these takes minutes if the parser searches the rest of the text again for every repeat.
#[test]
fn unfinished_constructs_are_read_in_one_pass() {
    for piece in ["<!-- >", "<![CDATA[", "<title>", "<a b='>", "</x>", "<!DOCTYPE [>", "&#", "<b></i>"] {
        assert!(Document::parse(&(piece.repeat(100_000) + "<p>end")).text().ends_with("end"), "{piece}");
    }
}

#[test]
fn labels_and_warnings_are_bounded() {
    let dangling: String = (0..1000).map(|index| format!("<itemref idref='gone{index}'/>")).collect();
    let book = files().replace(OPF, "Lantern", &"long ".repeat(10_000)).replace(OPF, "</spine>", &dangling).open();
    assert!(book.metadata().title.chars().count() <= limits::LABEL_CHARS);
    assert_eq!(book.warnings().len(), limits::WARNINGS);
}

#[test]
fn a_flood_of_one_kind_of_metadata_is_cut_and_costs_no_other() {
    let flood = "<meta/>".repeat(limits::METADATA_ELEMENTS);
    let late = "<meta name='calibre:series' content='Tides'/><dc:subject>Sea</dc:subject></metadata>";
    let book = files().replace(OPF, "</metadata>", &(flood + late)).open();
    assert_eq!((&book.metadata().series, &book.metadata().subjects[..]), (&None, &["Sea".to_owned()][..]));
}

/// Each of these takes minutes if the long name is read again for every repeat.
#[test]
fn a_long_name_in_the_package_is_read_once() {
    let name = "n".repeat(4 << 20);
    let end_tags = format!("<{name}>{}</package>", "</x>".repeat(100_000));
    assert_whole(&files().replace(OPF, "</package>", &end_tags).open());

    let repeats = "<itemref idref='c2'/>".repeat(5_000) + "</spine>";
    let fallback = files().replace(OPF, r#"id="c2""#, &format!("id='c2' fallback='{name}'"));
    assert_eq!(fallback.replace(OPF, "</spine>", &repeats).open().reading_order().len(), 5_003);
}

#[test]
fn a_file_with_an_endless_path_counts_as_missing() {
    let book = files().rename(NIGHT, &format!("{}c2.xhtml", "deep/".repeat(limits::PATH_BYTES / 5))).open();
    assert!(warnings(&book).contains("\"c2.xhtml\" is missing"));
}

#[test]
fn a_long_ncx_keeps_every_entry_at_its_depth() {
    let point = |inside: &str| format!("<navPoint><navLabel>A</navLabel><content src='c1.xhtml'/>{inside}</navPoint>");
    let part = point(&point(&point("").repeat(1_100)).repeat(2));
    let book = files().remove(NAV).replace(NCX, "</navMap>", &(part.repeat(2) + "</navMap>")).open();
    let chapter = [vec![1], vec![2; 1_100]].concat();
    let expected = [vec![0; 3], [vec![0], chapter.repeat(2)].concat().repeat(2)].concat();
    assert!(book.contents().iter().map(|entry| entry.depth).eq(expected));
}
