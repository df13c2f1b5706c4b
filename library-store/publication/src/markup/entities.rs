//! Character references, and the characters that markup may not hold.

use std::borrow::Cow;
use std::collections::HashMap;

use web_atoms::{C1_REPLACEMENTS, NAMED_ENTITIES};

/// Longer than any name in HTML's table.
const LONGEST_NAME: usize = 40;

/// Bytes that a document's own entities may add to it. They never refer to each other, so growth is linear.
const EXPANSION_BUDGET: usize = 1 << 20;

/// HTML's entities, and those that a document declares in its DOCTYPE.
#[derive(Default)]
pub(super) struct Entities<'a> {
    declared: HashMap<&'a str, &'a str>,
    expanded: usize,
}

impl<'a> Entities<'a> {
    /// Takes in the internal entities of a DOCTYPE. External ones name files outside the book, and are ignored.
    pub(super) fn declare(&mut self, doctype: &'a str) {
        for declaration in doctype.split("<!ENTITY").skip(1) {
            if let Some((name, rest)) = declaration.trim_start().split_once(char::is_whitespace)
                && let Some(quote @ ('"' | '\'')) = rest.trim_start().chars().next()
                && let Some(value) = rest.split(quote).nth(1)
            {
                self.declared.entry(name).or_insert(value);
            }
        }
    }

    /// Replaces references, turns every line ending into a line feed and drops control characters.
    pub(super) fn decode<'t>(&mut self, raw: &'t str) -> Cow<'t, str> {
        // No early exit, so that the loop is vectorised.
        if !raw.bytes().fold(false, |found, byte| found | is_special(byte)) {
            return Cow::Borrowed(raw);
        }
        let mut text = String::with_capacity(raw.len());
        let mut rest = raw;
        while let Some(at) = rest.bytes().position(is_special) {
            text.push_str(&rest[..at]);
            let special = rest.as_bytes()[at];
            rest = &rest[at + 1..];
            match special {
                b'&' => rest = &rest[self.reference(rest, &mut text)..],
                b'\r' if !rest.starts_with('\n') => text.push('\n'),
                b'\x0b' | b'\x0c' => text.push(' '),
                _ => {}
            }
        }
        text.push_str(rest);
        Cow::Owned(text)
    }

    /// Appends what an `&` followed by `rest` stands for, and says how many bytes of `rest` that used.
    fn reference(&mut self, rest: &str, text: &mut String) -> usize {
        let in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"#_-.".contains(byte);
        let name = &rest[..rest.bytes().take(LONGEST_NAME).take_while(in_name).count()];
        let closed = rest[name.len()..].starts_with(';');
        if let Some(value) = self.declared.get(name).filter(|_| closed && self.expanded < EXPANSION_BUDGET) {
            self.expanded += value.len();
            text.push_str(&Entities::default().decode(value));
            return name.len() + 1;
        }
        numeric(rest, text).or_else(|| named(rest, text)).unwrap_or_else(|| {
            text.push('&');
            0
        })
    }
}

fn is_special(byte: u8) -> bool {
    (byte == b'&') | ((byte < b' ') & (byte != b'\n') & (byte != b'\t'))
}

fn numeric(rest: &str, text: &mut String) -> Option<usize> {
    let digits = rest.strip_prefix('#')?;
    let (digits, radix) = digits.strip_prefix(['x', 'X']).map_or((digits, 10), |digits| (digits, 16));
    let count = digits.chars().take(LONGEST_NAME).take_while(|digit| digit.is_digit(radix)).count();
    match u32::from_str_radix(&digits[..count], radix).ok()? {
        9 => text.push('\t'),
        10 | 13 => text.push('\n'),
        0..32 => {}
        // Authors mean the Windows characters, never the control codes.
        code @ 0x80..0xa0 => text.extend(C1_REPLACEMENTS[code as usize - 0x80]),
        code => text.push(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)),
    }
    Some(rest.len() - digits.len() + count + usize::from(digits[count..].starts_with(';')))
}

/// The oldest entities need no semicolon, except where they look like a parameter of a URL.
fn named(rest: &str, text: &mut String) -> Option<usize> {
    let name = rest.bytes().take(LONGEST_NAME).take_while(u8::is_ascii_alphanumeric).count();
    let length = match rest.as_bytes().get(name) {
        Some(b';') => name + 1,
        Some(b'=') => return None,
        _ => name,
    };
    let (first, second) = NAMED_ENTITIES.get(&rest[..length]).filter(|codes| codes.0 != 0)?;
    text.extend([*first, *second].into_iter().filter(|code| *code != 0).filter_map(char::from_u32));
    Some(length)
}
