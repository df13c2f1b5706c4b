//! Package files that break the rules, and reading orders with holes in them.

use octavo_publication::{ItemIndex, Layout, Link, MediaType, PageSide};

use crate::lantern::*;

const SECOND: &str = r#"<itemref idref="c2"/>"#;
const SECOND_ITEM: &str = r#"<item id="c2" href="c2.xhtml" media-type="application/xhtml+xml"/>"#;

#[test]
fn whatever_precedes_the_package_element_is_ignored() {
    let opf = files().text(OPF);
    let bare = opf.split_once("?>").unwrap().1;
    for start in [
        "\u{feff}",
        "\n  <?xml version='1.0'?>",
        "<!-- made by hand -- twice -->",
        "<!DOCTYPE package [<!ELEMENT a ANY>]>",
        "junk",
    ] {
        assert_sound(&files().set(OPF, format!("{start}{bare}")).open());
    }
}

#[test]
fn prefixes_and_namespaces_do_not_matter() {
    let mut opf = files().text(OPF).replace("xmlns=", "xmlns:o=");
    for name in ["package", "metadata", "manifest", "item", "spine"] {
        opf = opf
            .replace(&format!("<{name}"), &format!("<o:{name}"))
            .replace(&format!("</{name}"), &format!("</o:{name}"));
    }
    assert_sound(&files().set(OPF, opf).open());
    assert_sound(&files().replace(OPF, "xmlns", "ignored").open());
    assert_sound(
        &files().replace(OPF, "dc:title", "dc:Title").replace(OPF, "<dc:Title", "<dc-metadata><dc:Title").open(),
    );
}

#[test]
fn ill_formed_titles_are_read_as_meant() {
    for (written, meant) in [
        ("Salt & Smoke", "Salt & Smoke"),
        ("<![CDATA[Salt <&> Smoke]]>", "Salt <&> Smoke"),
        ("Caf&eacute; &mdash; <i>Noir</i>", "Café — Noir"),
        ("\n  Two\n\tLines ", "Two Lines"),
        ("1 < 2", "1 < 2"),
        ("Bell\u{7}\u{1b}[0m&#27;\u{9b}", "Bell[0m"),
    ] {
        assert_eq!(files().replace(OPF, "Lantern", written).open().metadata().title, meant);
    }
}

#[test]
fn missing_end_tags_lose_nothing() {
    for end in ["</dc:title>", "</metadata>", "</manifest>", "</spine></package>"] {
        assert_sound(&files().replace(OPF, end, "").open());
    }
    assert_sound(&files().replace(OPF, "/>", ">").open());
}

#[test]
fn a_book_with_no_title_takes_its_files_name() {
    assert_eq!(files().replace(OPF, "Lantern", " ").open().metadata().title, "fixture");
}

#[test]
fn an_identifier_can_be_empty() {
    let book = files().replace(OPF, "urn:fixture", "").open();
    assert_sound(&book);
    assert_eq!(book.metadata().identifier, None);
}

#[test]
fn of_items_that_share_an_id_the_first_counts() {
    let repeats = SECOND_ITEM.repeat(500) + &SECOND_ITEM.replace("c2.xhtml", "c1.xhtml");
    assert_sound(&files().replace(OPF, SECOND_ITEM, &repeats).open());
}

#[test]
fn an_item_read_twice_is_linked_at_its_first_place() {
    let book = files().replace(OPF, "</spine>", &format!("{SECOND}</spine>")).open();
    assert_eq!(text(&book).matches(LINES[1]).count(), 2);
    assert_eq!(book.contents()[1].target.item, ItemIndex(1));
}

#[test]
fn a_dangling_idref_is_a_warning() {
    let book = files().replace(OPF, SECOND, &format!(r#"<itemref idref="gone"/>{SECOND}"#)).open();
    assert_whole(&book);
    assert!(warnings(&book).contains("\"gone\""));
}

#[test]
fn an_idref_can_miss_its_id_by_case_or_name_the_file() {
    assert_sound(&files().replace(OPF, SECOND, r#"<itemref idref="C2"/>"#).open());
    assert_sound(&files().replace(OPF, SECOND, r#"<itemref idref="c2.xhtml"/>"#).open());
}

#[test]
fn a_missing_chapter_costs_only_itself() {
    let book = files().remove(NIGHT).open();
    assert_eq!(text(&book), "Dusk The lamp was lit.|Morning The harbour went quiet.");
    assert_eq!(labels(&book), ["Dusk", "Morning"]);
    assert!(warnings(&book).contains("\"c2.xhtml\" is missing"));
}

#[test]
fn without_a_reading_order_the_manifest_gives_one() {
    let book = files().replace(OPF, "<itemref", "<other").open();
    assert_whole(&book);
    assert!(warnings(&book).contains("no usable reading order"));
}

#[test]
fn without_a_package_the_chapters_are_read_in_the_order_of_their_names() {
    let book = files().remove(OPF).remove(NAV).rename("OPS/c3.xhtml", "OPS/c10.xhtml").open();
    assert!(text(&book).ends_with("A gull slept on the rail.|Morning The harbour went quiet."));
    assert!(warnings(&book).contains("package file is lost"));
}

#[test]
fn a_chapter_can_be_declared_as_anything() {
    for declared in ["text/html", "application/xml", "TEXT/HTML; charset=utf-8", "", "application/octet-stream"] {
        let item = SECOND_ITEM.replace("application/xhtml+xml", declared);
        let files = files().replace(OPF, SECOND_ITEM, &item);
        assert_sound(&files.open());
        assert!(text(&files.rename(NIGHT, "OPS/c2").replace(OPF, "c2.xhtml", "c2").open()).contains(LINES[1]));
    }
}

#[test]
fn pictures_in_the_reading_order_are_wrapped() {
    let book =
        fixture().item("art/a #1.png", "image/png", *b"raster").item("b.svg", "image/svg+xml", *b"<svg/>").open();
    for (item, bytes) in [(ItemIndex(3), b"raster"), (ItemIndex(4), b"<svg/>")] {
        let document = book.document(item);
        let source = document.body().first_child().unwrap().attribute("src").unwrap();
        assert_eq!(book.read(&book.resolve(&book.item(item).unwrap().href, source).unwrap()).unwrap(), bytes);
        assert_eq!(document.text(), "\u{fffc}");
    }
}

#[test]
fn plain_text_in_the_reading_order_becomes_paragraphs() {
    let book = fixture().item("notes.txt", "text/plain", "One <b>\r\n\r\nTwo").open();
    let paragraphs: Vec<String> = book.document(ItemIndex(3)).body().children().map(|node| node.all_text()).collect();
    assert_eq!(paragraphs, ["One <b>", "Two"]);
}

#[test]
fn a_foreign_item_gives_way_to_its_fallback() {
    let foreign = r#"<item id="json" href="a.json" media-type="application/json" fallback="xml"/>
        <item id="xml" href="a.xml" media-type="application/xml" fallback="c2"/></manifest>"#;
    let files = files().set("OPS/a.json", "{}").set("OPS/a.xml", "<a/>").replace(OPF, "</manifest>", foreign);
    let files = files.replace(OPF, SECOND, r#"<itemref idref="json"/>"#).replace(NAV, "c2.xhtml", "a.json");
    assert_sound(&files.open());

    let looping = files.replace(OPF, r#"fallback="c2""#, r#"fallback="json""#).open();
    assert!(warnings(&looping).contains("\"OPS/a.json\" is of a kind that cannot be shown"));
    assert!(matches!(looping.link(first_href(&looping), "a.json"), Link::Resource(_)));
}

#[test]
fn a_foreign_picture_gives_way_to_its_fallback() {
    let foreign = r#"<item id="psd" href="a.psd" media-type="image/psd" fallback="art.png"/></manifest>"#;
    let book = files().set("OPS/a.psd", "layers").replace(OPF, "</manifest>", foreign).open();
    assert_eq!(book.resolve(first_href(&book), "a.psd").as_ref(), book.cover());
}

#[test]
fn items_carry_their_own_properties() {
    let marked = r#"<itemref idref="c2" linear="no" properties="rendition:layout-reflowable page-spread-left rendition:layout-pre-paginated"/>"#;
    let files = fixture().metadata(r#"<meta property="rendition:layout">pre-paginated</meta>"#).files();
    let book = files.clone().replace(OPF, SECOND, marked).open();
    let [first, second, _] = book.reading_order() else { panic!("three items") };
    assert_eq!((first.linear, first.layout, first.side), (true, Layout::Fixed, None));
    assert_eq!((second.linear, second.layout, second.side), (false, Layout::Reflowable, Some(PageSide::Left)));
    assert_eq!((second.media_type, second.size), (MediaType::Html, files.text(NIGHT).len() as u64));
}
