//! The tags in a book's raw text. Its links lead to byte positions, so it is edited as bytes before it is parsed.

use std::ops::Range;

use memchr::{memchr_iter, memchr2};

/// What lies after a link's target is looked at for this many tags, in search of what it means.
const LOOK_AHEAD: usize = 24;

pub(super) struct Tags<'a> {
    pub text: &'a [u8],
    pub all: Vec<Tag<'a>>,
}

pub(super) struct Tag<'a> {
    pub start: usize,
    /// From `<` to `>`.
    bytes: &'a [u8],
}

/// Bytes of the text, and what takes their place.
pub(super) type Edit = (Range<usize>, String);

/// A place that a link can lead to.
pub(super) struct Anchor {
    pub position: usize,
    pub id: String,
    /// What gives the place its id, if it has none.
    pub edit: Option<Edit>,
}

impl<'a> Tags<'a> {
    pub(super) fn of(text: &'a [u8]) -> Self {
        let tag = |start: usize| {
            let end = start + 1 + memchr2(b'<', b'>', &text[start + 1..])?;
            let is_tag = text[start + 1].is_ascii_alphabetic() || b"/!?".contains(&text[start + 1]);
            (is_tag && text[end] == b'>').then(|| Tag { start, bytes: &text[start..=end] })
        };
        Self { text, all: memchr_iter(b'<', text).filter_map(tag).collect() }
    }

    /// The tags that end after a position.
    pub(super) fn from(&self, position: usize) -> &[Tag<'a>] {
        &self.all[self.all.partition_point(|tag| tag.end() <= position)..]
    }

    /// The first element or text at or after a position, or after the page break that is all that follows it.
    pub(super) fn anchor(&self, position: usize) -> Option<Anchor> {
        let mut position = position.min(self.text.len());
        let mut element = None;
        for tag in self.from(position).iter().take(LOOK_AHEAD) {
            if self.text.get(position..tag.start).is_some_and(|between| !between.trim_ascii_start().is_empty()) {
                break;
            }
            position = tag.end();
            if tag.is("mbp:pagebreak") {
                element = None;
            } else if tag.opens() {
                element = element.or(Some(tag));
                if tag.is("img") || tag.is("svg") || tag.is("html") {
                    break;
                }
            }
        }
        let Some(tag) = element else {
            let starts_character = |byte: &u8| !byte.is_ascii_whitespace() && byte & 0xc0 != 0x80;
            let position = position + self.text[position..].iter().take(64).position(starts_character)?;
            let id = format!("position{position}");
            return Some(Anchor {
                position,
                edit: Some((position..position, format!("<span id=\"{id}\"></span>"))),
                id,
            });
        };
        let own = tag.attribute("id").and_then(|(_, id)| str::from_utf8(id).ok());
        if let Some(id) = own.filter(|id| !id.is_empty() && !id.contains(['%', '&', '"', '\''])) {
            return Some(Anchor { position: tag.start, id: id.to_owned(), edit: None });
        }
        let id = format!("position{}", tag.start);
        Some(Anchor { position: tag.start, edit: Some(tag.with_attribute(&format!("id=\"{id}\""))), id })
    }
}

impl<'a> Tag<'a> {
    pub(super) fn end(&self) -> usize {
        self.start + self.bytes.len()
    }

    /// With the slash of an end tag.
    fn name(&self) -> &'a [u8] {
        let length = self.bytes[2..].iter().position(|byte| byte.is_ascii_whitespace() || b"/>".contains(byte));
        &self.bytes[1..2 + length.unwrap_or(0)]
    }

    pub(super) fn is(&self, name: &str) -> bool {
        self.name().eq_ignore_ascii_case(name.as_bytes())
    }

    pub(super) fn opens(&self) -> bool {
        self.bytes[1].is_ascii_alphabetic()
    }

    /// Where in the text an attribute is, and its value.
    pub(super) fn attribute(&self, name: &str) -> Option<(Range<usize>, &'a [u8])> {
        let is_named = |equals: &usize| {
            let before = self.bytes[..*equals].split_at_checked(equals.wrapping_sub(name.len()));
            before.is_some_and(|(before, found)| {
                found.eq_ignore_ascii_case(name.as_bytes()) && before.last().is_some_and(u8::is_ascii_whitespace)
            })
        };
        let equals = memchr_iter(b'=', self.bytes).find(is_named)?;
        let rest = &self.bytes[equals + 1..];
        let (value, length) = match rest.first()? {
            quote @ (b'"' | b'\'') => {
                let length = rest[1..].iter().position(|byte| byte == quote)?;
                (&rest[1..=length], length + 2)
            }
            _ => {
                let length = rest.iter().position(|byte| byte.is_ascii_whitespace() || b"/>".contains(byte))?;
                (&rest[..length], length)
            }
        };
        Some((self.start + equals - name.len()..self.start + equals + 1 + length, value))
    }

    /// As [`attribute`](Self::attribute), for a value in decimal.
    pub(super) fn number(&self, name: &str) -> Option<(Range<usize>, usize)> {
        let (span, value) = self.attribute(name)?;
        Some((span, str::from_utf8(value).ok()?.trim().parse().ok()?))
    }

    pub(super) fn with_attribute(&self, attribute: &str) -> Edit {
        let position = self.start + 1 + self.name().len();
        (position..position, format!(" {attribute}"))
    }
}

/// Edits in order, each once.
pub(super) struct Edits(Vec<Edit>);

impl Edits {
    pub(super) fn new(mut edits: Vec<Edit>) -> Self {
        edits.sort_by(|a, b| (a.0.start, a.0.end, &a.1).cmp(&(b.0.start, b.0.end, &b.1)));
        edits.dedup();
        Self(edits)
    }

    /// A stretch of the text with the edits that lie in it. Of two that overlap, the second is left out.
    pub(super) fn apply(&self, text: &[u8], span: Range<usize>) -> Vec<u8> {
        let mut edited = Vec::with_capacity(span.len() + span.len() / 8);
        let mut position = span.start;
        let edits = &self.0[self.0.partition_point(|(old, _)| old.start < span.start)..];
        for (old, new) in edits.iter().take_while(|(old, _)| old.start < span.end) {
            if old.start >= position && old.end <= span.end {
                edited.extend_from_slice(&text[position..old.start]);
                edited.extend_from_slice(new.as_bytes());
                position = old.end;
            }
        }
        edited.extend_from_slice(&text[position..span.end]);
        edited
    }
}
