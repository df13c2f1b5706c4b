//! Reads an ill-formed chapter, supplying the tags that HTML lets an author leave out.

use super::builder::Builder;
use super::names::{self, Namespace};
use super::tokenizer::{Tag, Token, Tokenizer};
use super::tree::Document;

const VOID: &[&str] =
    &["br", "hr", "img", "meta", "link", "col", "input", "area", "base", "embed", "param", "source", "track", "wbr"];
const RAW_TEXT: &[&str] = &["script", "style", "title"];
const HEAD_CONTENT: &[&str] = &["base", "link", "meta", "script", "style", "title"];
const HEADINGS: &[&str] = &["h1", "h2", "h3", "h4", "h5", "h6"];
const BLOCKS: &[&str] = &[
    "p",
    "div",
    "blockquote",
    "ul",
    "ol",
    "dl",
    "li",
    "dd",
    "dt",
    "table",
    "pre",
    "hr",
    "section",
    "article",
    "aside",
    "nav",
    "header",
    "footer",
    "figure",
    "center",
    "address",
    "main",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
];
const TABLE_PARTS: &[&str] = &["table", "thead", "tbody", "tfoot", "tr", "td", "th", "caption", "colgroup"];
/// Elements that no tag inside them can close its way out of.
const ISLANDS: &[&str] = &["td", "th", "caption", "table", "object", "foreignObject"];

pub(super) fn parse(markup: &str) -> Document {
    let builder = Builder::new(Namespace::Html, markup.len());
    let mut recovery = Recovery { builder, tokens: Tokenizer::new(markup), place: Place::Start };
    while let Some(token) = recovery.tokens.next().filter(|_| !recovery.builder.is_full()) {
        match token {
            Token::Start(tag) => recovery.start(tag),
            Token::End(name) => recovery.end(name),
            Token::Text(text) if recovery.place < Place::Body && text.trim_ascii().is_empty() => {}
            Token::Text(text) => {
                recovery.advance(Place::Body, None);
                recovery.builder.text(&text);
            }
        }
    }
    recovery.advance(Place::Body, None);
    recovery.builder.finish()
}

/// Whether an element inside this parent is a sign that the chapter was not meant as XML.
pub(super) fn is_misplaced(name: &str, parent: &str) -> bool {
    matches!(parent, "br" | "hr" | "img" | "script" | "style") || (parent == "head" && among(name, BLOCKS))
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Place {
    Start,
    Html,
    Head,
    Body,
}

struct Recovery<'a> {
    builder: Builder<'a>,
    tokens: Tokenizer<'a>,
    place: Place,
}

impl<'a> Recovery<'a> {
    /// Opens `html`, `head` and `body` as far as needed. The last takes the attributes of `tag`, if it was written.
    fn advance(&mut self, goal: Place, tag: Option<Tag<'a>>) {
        for (place, name) in [(Place::Html, "html"), (Place::Head, "head"), (Place::Body, "body")] {
            if self.place < place && place <= goal {
                while self.builder.depth() > 1 {
                    self.builder.close();
                }
                let attributes = if place == goal && tag.is_some() { self.tokens.attributes() } else { &[] };
                self.builder.start(&Tag { name, empty: false }, attributes);
                self.place = place;
            }
        }
    }

    fn start(&mut self, tag: Tag<'a>) {
        let name = tag.name;
        match name {
            _ if names::same(name, "html") => return self.advance(Place::Html, Some(tag)),
            _ if names::same(name, "head") => return self.advance(Place::Head, Some(tag)),
            _ if names::same(name, "body") => return self.advance(Place::Body, Some(tag)),
            _ if among(name, HEAD_CONTENT) => self.advance(Place::Head, None),
            _ => self.advance(Place::Body, None),
        }
        self.close_implied(name);
        let raw_name = RAW_TEXT.iter().find(|raw| raw.eq_ignore_ascii_case(name)).filter(|_| !tag.empty);
        let raw_text = raw_name.map(|name| self.tokens.raw_text(name));
        // A title that never ends is empty, or it would swallow the chapter.
        let empty = tag.empty || among(name, VOID) || raw_text == Some(None);
        self.builder.start(&Tag { name, empty }, self.tokens.attributes());
        if let Some(Some(text)) = raw_text {
            self.builder.text(&text);
        }
    }

    /// Closes what a start tag implies has ended.
    fn close_implied(&mut self, name: &str) {
        if among(name, BLOCKS) && self.builder.in_foreign_content() {
            self.close(&["svg", "math"], ISLANDS);
        }
        match name {
            _ if among(name, &["li"]) => self.close(&["li"], &["ul", "ol", "td", "th"]),
            _ if among(name, &["dd", "dt"]) => self.close(&["dd", "dt"], &["dl", "td", "th"]),
            _ if among(name, &["td", "th"]) => self.close(&["td", "th"], &["tr", "table"]),
            _ if among(name, &["tr"]) => self.close(&["tr"], &["table"]),
            _ if among(name, &["thead", "tbody", "tfoot"]) => self.close(&["thead", "tbody", "tfoot"], &["table"]),
            _ if among(name, &["rt", "rp", "rb"]) => self.close(&["rt", "rp", "rb"], &["ruby"]),
            _ if among(name, &["a"]) => self.close(&["a"], BLOCKS),
            _ => {}
        }
        if among(name, BLOCKS) {
            self.close(&["p"], ISLANDS);
            // A heading left open would set the rest of the chapter as a heading.
            if !among(name, &["div"]) {
                self.close(HEADINGS, BLOCKS);
            }
        }
    }

    fn end(&mut self, name: &str) {
        match name {
            _ if among(name, &["html", "head", "body"]) || among(name, VOID) => {}
            _ if among(name, HEADINGS) => self.close(HEADINGS, ISLANDS),
            _ if among(name, TABLE_PARTS) => self.close(&[name], &["table"]),
            _ if among(name, BLOCKS) => self.close(&[name], ISLANDS),
            _ => self.close(&[name], TABLE_PARTS),
        }
    }

    fn close(&mut self, wanted: &[&str], barriers: &[&str]) {
        self.builder.close_nearest(|open| among(open, wanted), |open| among(open, barriers));
    }
}

fn among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|other| other.eq_ignore_ascii_case(name))
}
