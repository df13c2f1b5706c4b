//! Hands the `epub` crate a package or an NCX that it can read.
//!
//! The crate needs well-formed, shallow UTF-8 in exactly the right namespaces. So each file is parsed by our own
//! forgiving parser, written out again in that form, and passed over in a small zip in memory.

use std::collections::HashMap;
use std::io::{Cursor, Write};

use epub::doc::{EpubDoc, NavPoint};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::markup::escape;
use crate::{Cause, Document, Node, label, limits};

pub(crate) type Parsed = EpubDoc<Cursor<Vec<u8>>>;

/// The Dublin Core elements that are used.
const TERMS: [&str; 8] = ["title", "creator", "language", "identifier", "subject", "description", "publisher", "date"];

/// The crate recurses once for each level of the contents.
const NCX_DEPTH: usize = 32;

/// The crate takes 8 kB for each entry of the contents that it is reading, so it is given this many at a time.
const NCX_BATCH: usize = 2_000;

/// The metadata, manifest and spine of a package. Its paths come back as they were written.
pub(super) fn package(opf: &Document) -> Result<Parsed, Cause> {
    // Version 2.0 makes the crate read both EPUB 2's attributes and EPUB 3's refinements.
    let mut xml = String::from(r#"<package version="2.0" xmlns="http://www.idpf.org/2007/opf""#);
    xml += r#" xmlns:opf="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/""#;
    if let Some(package) = opf.named("package").next() {
        attributes(package, "", &["unique-identifier"], &mut xml);
    }
    xml += "><metadata>";
    // A collection has metadata of its own, which is not the book's.
    let is_the_books = |node: &Node| !node.ancestors().any(|ancestor| ancestor.is_named("collection"));
    // The crate takes about a kilobyte for each element, however short it is.
    let mut counts = HashMap::new();
    for node in opf.nodes().filter(|node| is_statement(*node)).filter(is_the_books) {
        let count = counts.entry(node.name().to_ascii_lowercase()).or_insert(0);
        *count += 1;
        if *count <= limits::METADATA_ELEMENTS {
            statement(node, &mut xml);
        }
    }
    xml += "</metadata><manifest>";
    // Of two items with one id the crate keeps the last, and readers keep the first.
    for item in opf.named("item").collect::<Vec<_>>().into_iter().rev() {
        xml += "<item";
        attributes(item, "", &["id", "href", "properties"], &mut xml);
        xml.extend([" media-type=\"", &escape(item.any_attribute("media-type").unwrap_or_default()), "\"/>"]);
    }
    xml += "</manifest><spine>";
    for itemref in opf.named("itemref").take(limits::ENTRIES) {
        xml += "<itemref";
        attributes(itemref, "", &["idref", "properties"], &mut xml);
        let is_aside = itemref.any_attribute("linear").is_some_and(|linear| linear.trim().eq_ignore_ascii_case("no"));
        xml += if is_aside { " linear=\"no\"/>" } else { "/>" };
    }
    xml += "</spine></package>";
    parse(&xml, "")
}

/// The contents that an NCX gives, in the order written, as trees and the depth at which each starts.
///
/// Its `playOrder` is too often wrong to be passed on.
pub(crate) fn ncx(ncx: &Document) -> Result<Vec<(usize, NavPoint)>, Cause> {
    let mut trees = Vec::new();
    let mut open: Vec<Node> = Vec::new();
    let mut batch = Batch::default();
    for point in ncx.named("navPoint").take(limits::NAVIGATION_ENTRIES) {
        while open.pop_if(|outer| !point.ancestors().any(|ancestor| ancestor == *outer)).is_some() {}
        if open.len() < batch.depth || batch.points == NCX_BATCH {
            trees.extend(batch.parse()?);
            batch = Batch { depth: open.len(), ..Batch::default() };
        }
        let (label, source) = ncx_entry(point);
        batch.add(open.len(), &label, source);
        // The crate drops an entry with no label, and all below it.
        if open.len() < NCX_DEPTH && !label.is_empty() {
            open.push(point);
        }
    }
    trees.extend(batch.parse()?);
    Ok(trees)
}

/// A run of an NCX's entries, none of which is shallower than the first.
#[derive(Default)]
struct Batch {
    xml: String,
    depth: usize,
    points: usize,
    /// The entries whose end tags have yet to be written.
    unclosed: usize,
}

impl Batch {
    fn add(&mut self, depth: usize, label: &str, source: &str) {
        let outer = depth - self.depth;
        self.xml += &"</navPoint>".repeat(self.unclosed - outer);
        self.xml.extend(["<navPoint><navLabel><text>", &escape(label), "</text></navLabel>"]);
        self.xml.extend(["<content src=\"", &escape(source), "\"/>"]);
        self.unclosed = outer + 1;
        self.points += 1;
    }

    fn parse(self) -> Result<Vec<(usize, NavPoint)>, Cause> {
        let xml = format!("<ncx><navMap>{}{}</navMap></ncx>", self.xml, "</navPoint>".repeat(self.unclosed));
        let manifest = r#"<manifest><item id="ncx" href="toc.ncx" media-type=""/></manifest>"#;
        let parsed = parse(&format!(r#"<package><metadata/>{manifest}<spine toc="ncx"/></package>"#), &xml)?;
        Ok(parsed.toc.into_iter().map(|point| (self.depth, point)).collect())
    }
}

/// The label and reference of a `navPoint` or `pageTarget`.
pub(crate) fn ncx_entry(point: Node<'_>) -> (String, &str) {
    let child = |name| point.children().find(|child| child.is_named(name));
    let source = child("content").and_then(|content| content.any_attribute("src"));
    (child("navLabel").map(label::of).unwrap_or_default(), source.unwrap_or_default())
}

fn statement(node: Node, xml: &mut String) {
    let term = TERMS.into_iter().find(|term| node.is_named(term));
    let tag = term.map_or_else(|| "meta".to_owned(), |term| format!("dc:{term}"));
    xml.extend(["<", &tag]);
    attributes(node, "", &["id", "property", "refines", "name", "content"], xml);
    attributes(node, "opf:", &["role", "file-as", "event"], xml);
    let value = match tag.as_str() {
        "dc:description" if is_marked_up(node) && !node.ancestors().any(is_statement) => node.to_xml(),
        "dc:title" | "dc:creator" => with_direction(node, own_text(node)),
        _ => own_text(node),
    };
    xml.extend([">", &escape(&value), "</", &tag, ">"]);
}

/// Plain text takes its direction from its first letter, so a name that `dir` turns the other way gains a mark.
fn with_direction(node: Node, text: String) -> String {
    let said = std::iter::once(node).chain(node.ancestors()).find_map(|node| node.any_attribute("dir"));
    let is_rtl = |letter: char| matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fefc}');
    let mut letters = text.chars().filter(|character| character.is_alphabetic()).map(is_rtl);
    match (said, letters.next()) {
        (Some("rtl"), Some(false)) if letters.any(|is_rtl| is_rtl) => format!("\u{200f}{}", text.trim_start()),
        _ => text,
    }
}

/// A description with more nodes than it may have characters is taken as plain text.
fn is_marked_up(description: Node) -> bool {
    description.children().any(Node::is_element) && description.descendants().nth(limits::DESCRIPTION_CHARS).is_none()
}

fn is_statement(node: Node) -> bool {
    node.is_named("meta") || TERMS.iter().any(|term| node.is_named(term))
}

/// An element's text, up to the next statement if its end tag is missing.
fn own_text(element: Node) -> String {
    element.descendants().skip(1).take_while(|node| !is_statement(*node)).filter_map(Node::text).collect()
}

fn attributes(node: Node, prefix: &str, names: &[&str], xml: &mut String) {
    for name in names {
        if let Some(value) = node.any_attribute(name) {
            xml.extend([" ", prefix, name, "=\"", &escape(value.trim()), "\""]);
        }
    }
}

fn parse(opf: &str, ncx: &str) -> Result<Parsed, Cause> {
    let container = r#"<container><rootfile full-path="book.opf"/></container>"#;
    let parse = || -> Result<Parsed, Box<dyn std::error::Error>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in [("META-INF/container.xml", container), ("book.opf", opf), ("toc.ncx", ncx)] {
            zip.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))?;
            zip.write_all(text.as_bytes())?;
        }
        Ok(EpubDoc::from_reader(zip.finish()?)?)
    };
    parse().map_err(|error| Cause::Damaged(label::one_line(&error.to_string())))
}
