//! Markup to tags and text. It never fails: what is not a tag is text.

use std::borrow::Cow;

use memchr::{memchr, memchr_iter, memchr2, memmem};

use super::entities::Entities;
use crate::limits;

pub(super) enum Token<'a> {
    /// Its attributes stay with the tokenizer until the next start tag.
    Start(Tag<'a>),
    End(&'a str),
    Text(Cow<'a, str>),
}

#[derive(Clone, Copy)]
pub(super) struct Tag<'a> {
    pub name: &'a str,
    /// Written as `<name/>`.
    pub empty: bool,
}

pub(super) type RawAttribute<'a> = (&'a str, Cow<'a, str>);

pub(super) struct Tokenizer<'a> {
    rest: &'a str,
    attributes: Vec<RawAttribute<'a>>,
    entities: Entities<'a>,
    /// Terminators that the rest is known to lack. Searching for them again would take quadratic time.
    lacking: Vec<&'static str>,
}

impl<'a> Tokenizer<'a> {
    pub(super) fn new(markup: &'a str) -> Self {
        let rest = markup.trim_start_matches('\u{feff}');
        Self { rest, attributes: Vec::new(), entities: Entities::default(), lacking: Vec::new() }
    }

    /// The attributes of the last start tag.
    pub(super) fn attributes(&self) -> &[RawAttribute<'a>] {
        &self.attributes
    }

    pub(super) fn next(&mut self) -> Option<Token<'a>> {
        loop {
            match self.rest.as_bytes() {
                [] => return None,
                [b'<', b'/', first, ..] if starts_name(*first) => {
                    self.take(2);
                    let name = self.take_while(|byte| !ends_name(byte));
                    self.take_while(|byte| byte != b'>' && byte != b'<');
                    self.skip(">");
                    return Some(Token::End(name));
                }
                [b'<', first, ..] if starts_name(*first) => return Some(Token::Start(self.start_tag())),
                [b'<', b'!' | b'?', ..] => {
                    if let Some(text) = self.declaration() {
                        return Some(Token::Text(
                            self.entities.decode(&text.replace('&', "&#38;")).into_owned().into(),
                        ));
                    }
                }
                [_, tail @ ..] => {
                    let text = self.take(1 + memchr(b'<', tail).unwrap_or(tail.len()));
                    return Some(Token::Text(self.entities.decode(text)));
                }
            }
        }
    }

    /// Everything up to the end tag of a `script`, `style` or `title`, or `None` if that tag never comes.
    pub(super) fn raw_text(&mut self, name: &'static str) -> Option<Cow<'a, str>> {
        if self.lacking.contains(&name) {
            return None;
        }
        let bytes = self.rest.as_bytes();
        let ends = |at: &usize| {
            let tag = bytes.get(at + 1..at + 2 + name.len()).and_then(|tag| tag.strip_prefix(b"/"));
            tag.is_some_and(|tag| tag.eq_ignore_ascii_case(name.as_bytes()))
        };
        let Some(end) = memchr_iter(b'<', bytes).find(ends) else {
            self.lacking.push(name);
            return None;
        };
        let text = self.take(end);
        let text = self.entities.decode(text);
        Some(if text.contains("<![CDATA[") { text.replace("<![CDATA[", "").replace("]]>", "").into() } else { text })
    }

    /// Passes a comment, DOCTYPE or processing instruction, or returns the text of a CDATA section.
    fn declaration(&mut self) -> Option<&'a str> {
        if self.skip("<![CDATA[") {
            return self.through("]]>");
        }
        if self.skip("<!--") && (self.skip(">") || self.through("-->").is_some()) {
            return None;
        }
        let end = memchr2(b'>', b'[', self.rest.as_bytes()).unwrap_or(self.rest.len());
        if self.take(end).get(..9).is_some_and(|word| word.eq_ignore_ascii_case("<!doctype"))
            && self.skip("[")
            && let Some(subset) = self.through("]")
        {
            self.entities.declare(subset);
        }
        self.take_while(|byte| byte != b'>');
        self.skip(">");
        None
    }

    fn start_tag(&mut self) -> Tag<'a> {
        self.take(1);
        self.attributes.clear();
        let name = self.take_while(|byte| !ends_name(byte));
        loop {
            let gap = self.take_while(|byte| byte.is_ascii_whitespace() || b"/=\"'".contains(&byte));
            if self.skip(">") || self.rest.is_empty() || self.rest.starts_with('<') {
                return Tag { name, empty: gap.trim_ascii_end().ends_with('/') };
            }
            let key = self.take_while(|byte| !ends_name(byte) && byte != b'=');
            self.take_while(|byte| byte.is_ascii_whitespace());
            let value = if self.skip("=") { self.value() } else { "" };
            if self.attributes.len() < limits::ATTRIBUTES {
                self.attributes.push((key, self.entities.decode(value)));
            }
        }
    }

    fn value(&mut self) -> &'a str {
        self.take_while(|byte| byte.is_ascii_whitespace());
        let quote = if self.rest.starts_with('"') { "\"" } else { "'" };
        if !self.skip(quote) {
            let mut length = self.rest.bytes().take_while(|byte| !byte.is_ascii_whitespace() && *byte != b'>').count();
            length -= usize::from(self.rest[..length].ends_with('/') && self.rest[length..].starts_with('>'));
            return self.take(length);
        }
        let before = self.rest;
        match self.through(quote) {
            Some(value) if !runs_on(value, self.rest) => value,
            _ => {
                self.rest = before;
                self.take_while(|byte| byte != b'>')
            }
        }
    }

    /// Takes everything through a terminator, and returns what came before it.
    fn through(&mut self, terminator: &'static str) -> Option<&'a str> {
        if self.lacking.contains(&terminator) {
            return None;
        }
        let found = match terminator.as_bytes() {
            [byte] => memchr(*byte, self.rest.as_bytes()),
            bytes => memmem::find(self.rest.as_bytes(), bytes),
        };
        let Some(end) = found else {
            self.lacking.push(terminator);
            return None;
        };
        Some(&self.take(end + terminator.len())[..end])
    }

    fn skip(&mut self, prefix: &str) -> bool {
        let Some(rest) = self.rest.strip_prefix(prefix) else { return false };
        self.rest = rest;
        true
    }

    /// `keep` must treat all non-ASCII bytes alike, so that the cut falls between characters.
    fn take_while(&mut self, keep: impl Fn(u8) -> bool) -> &'a str {
        self.take(self.rest.bytes().position(|byte| !keep(byte)).unwrap_or(self.rest.len()))
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }
}

fn starts_name(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

fn ends_name(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b'/' | b'>' | b'<')
}

/// Whether a value lacks its closing quote, so that it ran through text up to the opening quote of a later tag.
fn runs_on(value: &str, after: &str) -> bool {
    let ends_cleanly = after.starts_with(|c: char| c.is_ascii_whitespace() || c == '>' || c == '/');
    (!ends_cleanly || value.ends_with('=')) && value.contains('>') && value.contains('<')
}
