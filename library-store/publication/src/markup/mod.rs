//! Markup to a compact tree.
//!
//! Text is first read as XML, so that `<a/>` and `<title/>` are empty. A chapter that turns out to be ill-formed is
//! read again by the same tokenizer with HTML's rules for missing tags, and still with its empty elements honoured.

mod builder;
mod entities;
mod names;
mod placed;
mod reading;
mod recovery;
mod serialize;
mod tokenizer;
mod tree;

pub use names::Namespace;
pub(crate) use reading::{BREAK, SEAM};
pub use serialize::escape;
pub(crate) use tree::Excess;
pub use tree::{Attribute, Document, Node, NodeId};

use builder::Builder;
use tokenizer::{Token, Tokenizer};

impl Document {
    /// Parses a chapter. The result always has an `html` root with a `body` in it.
    pub fn parse(markup: &str) -> Self {
        well_formed(markup).unwrap_or_else(|| recovery::parse(markup))
    }

    /// Parses a package, contents or SVG file, with no HTML rules. An end tag closes whatever was left open inside it.
    pub fn parse_xml(markup: &str) -> Self {
        let mut builder = Builder::new(Namespace::None, markup.len());
        let mut tokens = Tokenizer::new(markup);
        while let Some(token) = tokens.next().filter(|_| !builder.is_full()) {
            match token {
                Token::Start(tag) => builder.start(&tag, tokens.attributes()),
                Token::End(name) => {
                    builder.close_nearest(|open| names::same(open, name), |_| false);
                }
                Token::Text(text) => builder.text(&text),
            }
        }
        builder.finish()
    }
}

/// The tree of a chapter whose tags all match and whose content is all in its body.
fn well_formed(markup: &str) -> Option<Document> {
    let mut builder = Builder::new(Namespace::Html, markup.len());
    let mut tokens = Tokenizer::new(markup);
    let mut has_body = false;
    while !builder.is_full() {
        let Some(token) = tokens.next() else { break };
        match token {
            Token::Start(tag) => {
                let local = names::local(tag.name);
                match builder.depth() {
                    0 if local == "html" && builder.is_empty() => {}
                    1 if local == "head" && !has_body => {}
                    1 if local == "body" && !has_body => has_body = true,
                    0 | 1 => return None,
                    _ if recovery::is_misplaced(tag.name, builder.innermost()) => return None,
                    _ => {}
                }
                builder.start(&tag, tokens.attributes());
            }
            Token::End(name) if builder.depth() > 0 && builder.innermost() == name => builder.close(),
            Token::End(_) => return None,
            Token::Text(text) if builder.depth() > 1 => builder.text(&text),
            Token::Text(text) if text.trim_ascii().is_empty() => {}
            Token::Text(_) => return None,
        }
    }
    (has_body && (builder.depth() == 0 || builder.is_full())).then(|| builder.finish())
}
