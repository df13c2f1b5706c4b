use octavo_formats::Format;

use crate::archives::zip;
use crate::files::*;

pub const BOOK: &str = r##"<?xml version="1.0" encoding="utf-8"?>
<FictionBook xmlns="http://www.gribuser.ru/xml/fictionbook/2.0" xmlns:l="http://www.w3.org/1999/xlink">
<description><title-info><genre>sea_stories</genre>
<author><first-name>Анна</first-name><last-name>Морская</last-name></author><book-title>Приливы</book-title>
<annotation><p>О лампе.</p></annotation><coverpage><image l:href="#Cover.png"/></coverpage><lang>ru</lang>
<sequence name="Острова" number="2"/></title-info></description>
<body><section><title><p>Часть первая</p></title>
<section><title><p>Глава 1</p><p>Сумерки</p></title>
<epigraph><p>Свет во тьме.</p><text-author>Смотритель</text-author></epigraph>
<p>Лампа <emphasis>горела</emphasis><a l:href="#n1" type="note">[1]</a> всю ночь.</p>
<poem><stanza><v>Белеет парус</v><v>В тумане моря</v></stanza></poem><image l:href="#chart"/></section></section></body>
<body name="notes"><section id="n1"><title><p>1</p></title><p>На сурепном масле.</p></section></body>
<binary id="cover.png" content-type="image/png">Y292
ZXI=</binary><binary id="chart" content-type="image/jpeg">Y2hhcnQ</binary></FictionBook>"##;

#[test]
fn its_description_cover_and_pictures_are_read() {
    let book = open("a.fb2", BOOK);
    let metadata = book.metadata();
    let series = metadata.series.as_ref().unwrap();
    assert_eq!((book.title(), book.authors()), ("Приливы", vec!["Анна Морская"]));
    assert_eq!((series.name.as_str(), series.index), ("Острова", Some(2.0)));
    assert_eq!((metadata.description.as_deref(), metadata.language.as_deref()), (Some("О лампе."), Some("ru")));
    assert_eq!(book.pictures(), [b"cover", b"chart"]);
    assert_eq!(book.outline(), ["Часть первая", "-Глава 1. Сумерки", "Notes"]);
}

#[test]
fn notes_are_notes_and_poems_and_epigraphs_keep_their_shape() {
    let book = open("a.fb2", BOOK);
    assert_eq!(book.follow("1"), "1 На сурепном масле.");
    let documents = book.documents();
    let with = |name: &str, value: &str| -> Vec<String> {
        let nodes = documents.iter().flat_map(|document| document.nodes());
        nodes
            .filter(|node| node.any_attribute(name) == Some(value))
            .map(|node| node.all_text().trim().to_owned())
            .collect()
    };
    assert_eq!([with("type", "noteref"), with("type", "footnote")], [["1"], ["1 На сурепном масле."]]);
    assert_eq!(with("class", "verse"), ["Белеет парус", "В тумане моря"]);
    assert_eq!(with("class", "epigraph"), ["Свет во тьме.\nСмотритель"]);
}

#[test]
fn any_encoding_a_zip_and_a_lost_namespace_give_the_same_text() {
    let text = open("a.fb2", BOOK).text();
    let declared = |name: &str| BOOK.replace("utf-8", name);
    let encoded = |encoding: &'static encoding_rs::Encoding| encoding.encode(&declared(encoding.name())).0.into_owned();
    let utf_16: Vec<u8> = format!("\u{feff}{}", declared("utf-16")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let bare = BOOK.replace(r#" xmlns="http://www.gribuser.ru/xml/fictionbook/2.0""#, "").into_bytes();
    for bytes in [encoded(encoding_rs::WINDOWS_1251), encoded(encoding_rs::KOI8_R), utf_16, bare] {
        assert_eq!(open("a.xml", &bytes).text(), text);
        let zipped = open("a.zip", zip(&[("inner/a.FB2", &bytes), ("__MACOSX/a.fb2", b"junk")]));
        assert_eq!((zipped.format, zipped.text()), (Format::ZippedFb2, text.clone()));
    }
}

#[test]
fn one_that_is_cut_short_keeps_what_is_left_or_is_refused() {
    let until = |words: &str| &BOOK[..BOOK.find(words).unwrap()];
    let book = open("a.fb2", until("<poem>"));
    assert!(book.text().contains("всю ночь") && book.is_cut_short && book.warned().contains("cut short"));
    is_refused("a.fb2", until("<body>"), "has no body");
    is_refused("a.zip", zip(&[("a.fb2", BOOK.as_bytes()), ("b.fb2", BOOK.as_bytes())]), "several books");
}

#[test]
fn a_bold_line_that_opens_a_section_is_its_heading_where_none_has_a_title() {
    let section = |name: &str| {
        format!(
            "<section><empty-line/><p><strong>\n {name}</strong></p><p>Text.</p><p><strong>Stop!</strong></p></section>"
        )
    };
    let book = open("a.fb2", format!("<FictionBook><body>{}{}</body></FictionBook>", section("Dusk"), section("Dawn")));
    assert_eq!(book.outline(), ["Dusk", "Dawn"]);
}
