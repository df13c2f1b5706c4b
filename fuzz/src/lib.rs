//! What must hold for any book that opens, and a sound book for the targets to spoil.

#![forbid(unsafe_code)]

use octavo_publication::fixture::{Files, Fixture};
use octavo_publication::{CharOffset, Document, Locator, Publication, limits};

/// A book with every part that the parsers look at.
pub fn sound_book() -> Files {
    let series = r##"<meta property="belongs-to-collection" id="s">Tides</meta>
        <meta refines="#s" property="group-position">2</meta><dc:description>&lt;p&gt;Good.</dc:description>"##;
    let encryption = r#"<encryption><EncryptedData><EncryptionMethod Algorithm="http://www.idpf.org/2008/embedding"/>
        <CipherReference URI="OPS/art.png"/></EncryptedData></encryption>"#;
    let book = Fixture::new("Lantern").author("Given Family").metadata(series).cover("art.png", "image/png", *b"art");
    let book = book.chapter("Dusk", "<h1 id='a'>Dusk</h1><p>The <a href='c2.xhtml#b'>lamp</a> was lit.</p>");
    book.chapter("Night", "<img src='art.png'/>").files().set("META-INF/encryption.xml", encryption)
}

/// Opens a zip and, unless it is refused, uses all of it.
pub fn read(zip: Vec<u8>) {
    if let Ok(book) = Publication::from_bytes("fuzz.epub", zip) {
        use_all_of(&book);
    }
}

/// Reads a book's contents, cover, first chapters and links.
pub fn use_all_of(book: &Publication) {
    assert!(!book.metadata().title.contains(char::is_control));
    assert!(book.contents().iter().all(|entry| book.item(entry.target.item).is_some()));
    assert!(book.page_list().iter().all(|mark| book.item(mark.target.item).is_some()));
    assert!(book.landmarks().iter().all(|landmark| book.item(landmark.target.item).is_some()));
    if let Some(cover) = book.cover() {
        let _may_fail = book.read(cover);
    }
    for (index, item) in book.item_indices().zip(book.reading_order()).take(8) {
        let document = book.document(index);
        check(&document);
        for attribute in document.nodes().flat_map(|node| node.attributes()).take(16) {
            book.link(&item.href, attribute.value);
            if let Some(href) = book.resolve(&item.href, attribute.value) {
                book.media_type(&href);
                let _may_fail = book.read_text(&href);
            }
        }
        let place = Locator::new(index, &document, CharOffset(document.end().0 / 2));
        assert_eq!(place.reanchor(book), place);
        let moved = Locator { offset: CharOffset(u32::MAX), ..place }.reanchor(book);
        assert!(moved.offset <= book.document(moved.item).end());
    }
    assert!(book.warnings().iter().all(|warning| !warning.to_string().contains(char::is_control)));
}

/// Checks that a tree is shallow, whole and consistently numbered.
pub fn check(document: &Document) {
    assert_eq!((document.root().name(), document.body().name()), ("html", "body"));
    assert_eq!(document.root().descendants().count(), document.node_count());
    assert_eq!(document.text().chars().count(), document.end().0 as usize);
    for node in document.nodes() {
        assert!(node.ancestors().count() < limits::MARKUP_DEPTH + 2);
        assert!(node.offset() <= node.end_offset() && node.end_offset() <= document.end());
        assert_eq!(node.children().last(), node.last_child());
        assert!(node.next_sibling().is_none_or(|next| next.previous_sibling() == Some(node)));
    }
}
