//! Small books for tests, built in memory.
//!
//! ```
//! use octavo_publication::fixture::Fixture;
//!
//! let book = Fixture::new("Tides").css("p { margin: 0 }").chapter("Dusk", "<p>The lamp was lit.</p>");
//! assert_eq!(book.open().contents()[0].label, "Dusk");
//!
//! // The files of a sound book can be edited into an odd one.
//! let odd = book.files().remove("OPS/nav.xhtml").replace("OPS/book.opf", "Tides", "Salt & Smoke");
//! assert_eq!(odd.open().metadata().title, "Salt & Smoke");
//! ```
//!
//! Everything here panics on failure, as suits a test.

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::Publication;
use crate::markup::escape;

const CONTAINER: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container"><rootfiles>
<rootfile full-path="OPS/book.opf" media-type="application/oebps-package+xml"/></rootfiles></container>"#;

/// A valid EPUB 3 with a nav document and an NCX.
///
/// Its files are in `OPS/`: `book.opf`, `nav.xhtml`, `toc.ncx`, `style.css`, and the chapters `c1.xhtml`, `c2.xhtml`...
#[derive(Debug, Clone, Default)]
pub struct Fixture {
    title: String,
    language: String,
    metadata: String,
    spine_attributes: String,
    css: String,
    manifest: String,
    spine: String,
    /// Label and path of each contents entry.
    contents: Vec<(String, String)>,
    resources: Vec<(String, Vec<u8>)>,
}

impl Fixture {
    /// An English book with no author and no chapters yet.
    pub fn new(title: &str) -> Self {
        Self { title: escape(title), language: "en".to_owned(), ..Self::default() }
    }

    /// Adds an author.
    pub fn author(self, name: &str) -> Self {
        self.metadata(&format!("<dc:creator>{}</dc:creator>", escape(name)))
    }

    /// Sets the language.
    pub fn language(self, tag: &str) -> Self {
        Self { language: tag.to_owned(), ..self }
    }

    /// Binds the book on the right.
    pub fn right_to_left(self) -> Self {
        Self { spine_attributes: r#" page-progression-direction="rtl""#.to_owned(), ..self }
    }

    /// Adds XML to the package's `<metadata>`.
    pub fn metadata(mut self, xml: &str) -> Self {
        self.metadata += xml;
        self
    }

    /// Adds to the style sheet that every chapter links.
    pub fn css(mut self, css: &str) -> Self {
        self.css += css;
        self
    }

    /// Adds a chapter with this markup in its `<body>`, and a contents entry for it.
    pub fn chapter(self, label: &str, body: &str) -> Self {
        let page = page(label, body);
        self.raw_chapter(label, page)
    }

    /// Adds a chapter that is exactly these bytes, and a contents entry for it.
    pub fn raw_chapter(mut self, label: &str, bytes: impl Into<Vec<u8>>) -> Self {
        let id = format!("c{}", self.contents.len() + 1);
        let path = format!("{id}.xhtml");
        self.contents.push((escape(label), path.clone()));
        self.spine += &format!(r#"<itemref idref="{id}"/>"#);
        self.list(&id, &path, "application/xhtml+xml", "", bytes.into())
    }

    /// Adds a file, at a path from the chapters' folder. Its manifest id is that path.
    pub fn resource(self, path: &str, media_type: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.list(path, path, media_type, "", bytes.into())
    }

    /// Adds a file, and puts it next in the reading order.
    pub fn item(mut self, path: &str, media_type: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.spine += &format!(r#"<itemref idref="{}"/>"#, escape(path));
        self.resource(path, media_type, bytes)
    }

    /// Adds a picture, and declares it the cover.
    pub fn cover(self, path: &str, media_type: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.list(path, path, media_type, r#" properties="cover-image""#, bytes.into())
    }

    fn list(mut self, id: &str, path: &str, media_type: &str, attributes: &str, bytes: Vec<u8>) -> Self {
        let id = escape(id);
        let href = escape(path);
        self.manifest += &format!(r#"<item id="{id}" href="{href}" media-type="{media_type}"{attributes}/>"#);
        self.resources.push((format!("OPS/{path}"), bytes));
        self
    }

    /// The book's files, for a test to edit.
    pub fn files(&self) -> Files {
        let Self { title, language, metadata, spine_attributes, manifest, spine, .. } = self;
        let opf = format!(
            r#"<?xml version="1.0" encoding="UTF-8"?>
<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:opf="http://www.idpf.org/2007/opf">
<dc:identifier id="id">urn:fixture</dc:identifier><dc:title>{title}</dc:title><dc:language>{language}</dc:language>
{metadata}</metadata>
<manifest><item id="nav" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>
<item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/>
<item id="css" href="style.css" media-type="text/css"/>{manifest}</manifest>
<spine toc="ncx"{spine_attributes}>{spine}</spine></package>"#
        );
        let mut links = String::new();
        let mut points = String::new();
        for (label, path) in &self.contents {
            links += &format!(r#"<li><a href="{path}">{label}</a></li>"#);
            points +=
                &format!(r#"<navPoint><navLabel><text>{label}</text></navLabel><content src="{path}"/></navPoint>"#);
        }
        let ncx = format!(r#"<ncx xmlns="http://www.daisy.org/z3986/2005/ncx/"><navMap>{points}</navMap></ncx>"#);
        let mut files = Files::default()
            .set("mimetype", "application/epub+zip")
            .set("META-INF/container.xml", CONTAINER)
            .set("OPS/book.opf", opf)
            .set("OPS/nav.xhtml", page("Contents", &format!(r#"<nav epub:type="toc"><ol>{links}</ol></nav>"#)))
            .set("OPS/toc.ncx", ncx)
            .set("OPS/style.css", self.css.as_str());
        files.0.extend(self.resources.iter().cloned());
        files
    }

    /// The book as a zip. The same fixture always gives the same bytes.
    pub fn bytes(&self) -> Vec<u8> {
        self.files().bytes()
    }

    /// Saves the book as a zip.
    pub fn write(&self, path: &Path) {
        self.files().write(path);
    }

    /// Opens the book from memory.
    pub fn open(&self) -> Publication {
        self.files().open()
    }
}

/// An XHTML file that links the fixture's style sheet.
pub fn page(title: &str, body: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops"><head><title>{}</title>
<link rel="stylesheet" type="text/css" href="style.css"/></head><body>{body}</body></html>"#,
        escape(title)
    )
}

/// The paths and bytes of a book's files, in archive order.
#[derive(Debug, Clone, Default)]
pub struct Files(pub Vec<(String, Vec<u8>)>);

impl Files {
    /// Adds or overwrites a file.
    pub fn set(mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Self {
        match self.0.iter_mut().find(|file| file.0 == path) {
            Some(file) => file.1 = bytes.into(),
            None => self.0.push((path.to_owned(), bytes.into())),
        }
        self
    }

    /// Removes a file.
    pub fn remove(mut self, path: &str) -> Self {
        self.0.remove(self.position(path));
        self
    }

    /// Moves a file, leaving the references to it as they are.
    pub fn rename(mut self, path: &str, new_path: &str) -> Self {
        let position = self.position(path);
        self.0[position].0 = new_path.to_owned();
        self
    }

    /// The text of a file.
    pub fn text(&self, path: &str) -> String {
        String::from_utf8_lossy(&self.0[self.position(path)].1).into_owned()
    }

    /// Replaces text that must be in a file.
    pub fn replace(self, path: &str, old: &str, new: &str) -> Self {
        let text = self.text(path);
        assert!(text.contains(old), "{path} does not hold {old:?}");
        self.set(path, text.replace(old, new))
    }

    /// The files as a zip.
    pub fn bytes(&self) -> Vec<u8> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in &self.0 {
            let method = if path == "mimetype" { CompressionMethod::Stored } else { CompressionMethod::Deflated };
            zip.start_file(path, SimpleFileOptions::DEFAULT.compression_method(method)).expect("a new path");
            zip.write_all(bytes).expect("room in memory");
        }
        zip.finish().expect("room in memory").into_inner()
    }

    /// Saves the files as a zip, making its folder if need be.
    pub fn write(&self, path: &Path) {
        save(path, &self.bytes());
    }

    /// Saves the files as an unpacked book.
    pub fn unpack(&self, folder: &Path) {
        for (path, bytes) in &self.0 {
            save(&folder.join(path), bytes);
        }
    }

    /// Opens the files from memory.
    pub fn open(&self) -> Publication {
        Publication::from_bytes("fixture.epub", self.bytes()).expect("a book that opens")
    }

    fn position(&self, path: &str) -> usize {
        self.0.iter().position(|file| file.0 == path).unwrap_or_else(|| panic!("the book has no {path}"))
    }
}

fn save(path: &Path, bytes: &[u8]) {
    path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes)).expect("a writable folder");
}
