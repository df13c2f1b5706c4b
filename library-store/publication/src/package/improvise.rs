//! A package for a book that has lost its own, as happens when a download stops before the last file.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::Href;
use crate::archive::Archive;

/// What would otherwise mean something in a reference or an attribute.
const RESERVED: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'?').add(b'&').add(b'"').add(b'<').add(b':');

/// Lists the chapters in the order of their names. `None` unless the archive shows some other sign of being an EPUB.
pub(super) fn package(archive: &Archive) -> Option<String> {
    let says_epub = |href| archive.read_start(&href, 64).contains("epub");
    if archive.at_root("META-INF/container.xml").is_none() && !archive.at_root("mimetype").is_some_and(says_epub) {
        return None;
    }
    let with = |extensions: [&str; 3]| {
        extensions.into_iter().flat_map(|extension| archive.with_extension(extension)).collect::<Vec<_>>()
    };
    let mut chapters = with(["xhtml", "html", "htm"]);
    chapters.retain(|href| !href.file_name().starts_with("nav."));
    chapters.sort_by_cached_key(natural_order);
    let items = chapters.iter().cloned().chain(with(["jpg", "jpeg", "png"])).enumerate();
    let manifest: String = items
        .map(|(id, href)| format!(r#"<item id="{id}" href="{}"/>"#, utf8_percent_encode(href.as_str(), RESERVED)))
        .collect();
    let spine: String = (0..chapters.len()).map(|id| format!(r#"<itemref idref="{id}"/>"#)).collect();
    (!chapters.is_empty()).then(|| format!("<package>{manifest}{spine}</package>"))
}

/// A key by which chapter 2 comes before chapter 10.
fn natural_order(href: &Href) -> Vec<(usize, Vec<u8>)> {
    let runs = href.as_str().as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (run.iter().filter(|byte| byte.is_ascii_digit()).count(), run.to_ascii_lowercase())).collect()
}
