//! The older kind of Kindle book: one stream of HTML 3, with page breaks, and with links to positions in it.

use std::ops::Range;

use octavo_publication::{limits, plain_text};

use super::header::Header;
use super::parts::{Linker, Parts, Pointer};
use super::records::Records;
use super::resources::Resources;
use super::tags::{Edit, Tag, Tags};

/// The tag that holds the position of an entry in the contents.
const POSITION: u8 = 1;

/// A book with no page breaks is cut at the first paragraph after this many bytes.
const LONG_PART: usize = 4 << 20;

/// What a Kindle does of itself.
const STYLE: &str = "p { margin-block: 0 } blockquote { margin-block: 0; margin-inline: 1.5em 0 }";

pub(super) fn convert(text: &[u8], records: &Records, header: &Header, resources: &Resources) -> Parts {
    let tags = Tags::of(text);
    let mut linker = Linker { tags: &tags, spans: spans(&tags), edits: Vec::new() };
    for tag in tags.all.iter().filter(|tag| tag.opens()) {
        if let Some((span, position)) = tag.number("filepos").filter(|_| tag.is("a")) {
            let reference = linker.reference(Some(position));
            linker.edits.push((span, format!("href=\"{reference}\"")));
        }
        linker.edits.extend(picture(tag, resources).or_else(|| spacing(tag)));
        if tag.is("mbp:pagebreak") {
            linker.edits.push((tag.start..tag.end(), String::new()));
        }
    }
    let mut contents = linker.contents(records, header, |entry| entry.value(POSITION));
    let mut guide = Vec::new();
    for tag in tags.all.iter().filter(|tag| tag.is("reference")).take(limits::NAMES) {
        let said = |name| header.line(tag.attribute(name).map_or(&[], |(_, value)| value));
        let Some((_, position)) = tag.number("filepos") else { continue };
        let role = said("type").to_lowercase();
        if role == "toc" && contents.is_empty() {
            contents = printed_contents(position, &mut linker, header);
        }
        guide.extend(linker.pointer(said("title"), position).map(|pointer| (role, pointer)));
    }
    let page = |body| format!("<html><head><style>{STYLE}</style></head><body>{body}</body></html>");
    Parts { parts: linker.into_parts(header).into_iter().map(page).collect(), files: Vec::new(), contents, guide }
}

/// The body, cut after each page break that has something before it.
fn spans(tags: &Tags) -> Vec<Range<usize>> {
    let opening = |name| tags.all.iter().take(1_000).find(|tag| tag.is(name));
    let mut start = opening("body").or_else(|| opening("/head")).map_or(0, Tag::end);
    let mut spans = Vec::new();
    let mut position = start;
    let mut has_ink = false;
    for tag in tags.from(start) {
        has_ink |= tag.is("img") || !tags.text[position..tag.start].trim_ascii().is_empty();
        position = tag.end();
        if has_ink && (tag.is("mbp:pagebreak") || (position - start > LONG_PART && tag.is("/p"))) {
            spans.push(start..position);
            start = position;
            has_ink = false;
        }
    }
    if has_ink || !tags.text[position..].trim_ascii().is_empty() {
        spans.push(start..tags.text.len());
    }
    spans
}

fn picture(tag: &Tag, resources: &Resources) -> Option<Edit> {
    let named = |attribute| resources.name(tag.number(attribute)?.1);
    let name = ["hirecindex", "recindex", "lorecindex"].into_iter().filter(|_| tag.is("img")).find_map(named)?;
    Some(tag.with_attribute(&format!("src=\"{name}\"")))
}

/// On a block, `height` is the space above it and `width` its first line's indent.
fn spacing(tag: &Tag) -> Option<Edit> {
    if !["p", "div", "blockquote"].iter().any(|name| tag.is(name)) {
        return None;
    }
    let length = |name| {
        let value = str::from_utf8(tag.attribute(name)?.1).ok()?.trim();
        let unit = value.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || c == '-');
        let amount: f32 = value[..value.len() - unit.len()].parse().ok()?;
        Some((amount, ["em", "pt", "%"].into_iter().find(|known| *known == unit).unwrap_or("px")))
    };
    let mut style = String::new();
    if let Some((amount, unit)) = length("height") {
        style += &format!("margin-top: {amount}{unit};");
    }
    if let Some((amount, unit)) = length("width") {
        style += &format!("text-indent: {amount}{unit}; padding-left: {}{unit}", (-amount).max(0.0));
    }
    (!style.is_empty()).then(|| tag.with_attribute(&format!("style=\"{style}\"")))
}

/// The links on the book's own contents page, as deep as they are indented.
fn printed_contents(start: usize, linker: &mut Linker, header: &Header) -> Vec<(usize, Pointer)> {
    let tags = linker.tags;
    let start = tags.anchor(start).map_or(start, |anchor| anchor.position);
    let page = tags.from(start);
    let mut contents = Vec::new();
    let mut depth = 0_usize;
    for (nth, tag) in page.iter().enumerate() {
        if tag.is("mbp:pagebreak") && !contents.is_empty() {
            break;
        }
        depth += usize::from(["blockquote", "ul", "ol"].iter().any(|name| tag.is(name)));
        depth = depth.saturating_sub(["/blockquote", "/ul", "/ol"].iter().any(|name| tag.is(name)).into());
        if let Some((_, position)) = tag.number("filepos")
            && let Some(end) = page[nth..].iter().take(16).find(|tag| tag.is("/a"))
            && let Some(label) = tags.text.get(tag.end()..end.start)
        {
            contents
                .extend(linker.pointer(plain_text(&header.decode(label)), position).map(|pointer| (depth, pointer)));
        }
    }
    contents
}
