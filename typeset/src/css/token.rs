//! Property values as owned trees of tokens, which the cascade evaluates once it knows the element.

use cssparser::{ParseError, Parser};
use octavo_publication::Href;

use crate::limits::{CSS_NESTING, VALUE_TOKENS};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Token {
    /// In lower case, but for the names of custom properties.
    Ident(Box<str>),
    String(Box<str>),
    Url(Box<str>),
    /// The file that a background's URL names, found from the sheet that it is in.
    File(Href),
    Hash(Box<str>),
    Number(f32),
    /// As a fraction.
    Percent(f32),
    Dimension(f32, Box<str>),
    /// Round brackets have an empty name, and square ones `[`.
    Function(Box<str>, Vec<Token>),
    Delim(char),
}

impl Token {
    pub fn ident(&self) -> Option<&str> {
        match self {
            Self::Ident(name) => Some(name),
            _ => None,
        }
    }

    pub fn word(name: &str) -> Self {
        Self::Ident(name.into())
    }

    /// Whether it names a picture, or is a function that makes one.
    pub fn is_picture(&self) -> bool {
        const MAKERS: [&str; 6] = ["gradient", "image-set", "image", "cross-fade", "element", "paint"];
        match self {
            Self::Url(_) | Self::File(_) => true,
            Self::Function(name, _) => MAKERS.iter().any(|maker| name.ends_with(maker)),
            _ => false,
        }
    }

    pub fn is_comma(&self) -> bool {
        *self == Self::Delim(',')
    }

    pub fn is_slash(&self) -> bool {
        *self == Self::Delim('/')
    }

    /// What it costs to copy: how many tokens it is, with those within, and a long one counting as several.
    pub fn weight(&self) -> usize {
        let long = |text: &str| text.len() / 32;
        1 + match self {
            Self::Function(name, arguments) => long(name) + arguments.iter().map(Self::weight).sum::<usize>(),
            Self::String(text) | Self::Url(text) | Self::Ident(text) | Self::Hash(text) | Self::Dimension(_, text) => {
                long(text)
            }
            _ => 0,
        }
    }
}

/// How many tokens a value has, with those in brackets.
pub(crate) fn count(value: &[Token]) -> usize {
    value.iter().map(|token| if let Token::Function(_, arguments) = token { 1 + count(arguments) } else { 1 }).sum()
}

/// The value's only token, if that is a word.
pub(crate) fn keyword(value: &[Token]) -> Option<&str> {
    match value {
        [token] => token.ident(),
        _ => None,
    }
}

pub(crate) fn tokenize(text: &str) -> Vec<Token> {
    read(&mut Parser::new(text))
}

/// Keeps one token more than a value may have, so that the caller can tell.
pub(super) fn read(input: &mut Parser) -> Vec<Token> {
    read_nested(input, 0, &mut (VALUE_TOKENS + 1))
}

/// Deeper brackets than the limit are dropped, which bounds every recursion over tokens.
fn read_nested(input: &mut Parser, depth: usize, room: &mut usize) -> Vec<Token> {
    use cssparser::Token as Raw;
    let mut tokens = Vec::new();
    while let Ok(raw) = input.next().cloned() {
        let Some(left) = room.checked_sub(1) else { continue };
        *room = left;
        let mut arguments = || {
            let inner = |input: &mut Parser| Ok::<_, ParseError<()>>(read_nested(input, depth + 1, room));
            if depth < CSS_NESTING { input.parse_nested_block(inner).unwrap_or_default() } else { Vec::new() }
        };
        tokens.push(match raw {
            Raw::Ident(name) if name.starts_with("--") => Token::word(&name),
            Raw::Ident(name) => Token::Ident(name.to_lowercase().into()),
            Raw::QuotedString(text) => Token::String((*text).into()),
            Raw::UnquotedUrl(url) => Token::Url((*url).into()),
            Raw::Hash(digits) | Raw::IDHash(digits) => Token::Hash((*digits).into()),
            Raw::Number { value, .. } => Token::Number(finite(value)),
            Raw::Percentage { unit_value, .. } => Token::Percent(finite(unit_value)),
            Raw::Dimension { value, unit, .. } => Token::Dimension(finite(value), unit.to_ascii_lowercase().into()),
            Raw::Function(name) => match (name.to_ascii_lowercase().as_str(), arguments().as_slice()) {
                ("url", [Token::String(url)]) => Token::Url(url.clone()),
                // Any one of a set will do.
                (name, [Token::Url(url) | Token::String(url), ..]) if name.ends_with("image-set") => {
                    Token::Url(url.clone())
                }
                (name, inner) => Token::Function(name.into(), inner.to_vec()),
            },
            Raw::ParenthesisBlock => Token::Function("".into(), arguments()),
            Raw::SquareBracketBlock => Token::Function("[".into(), arguments()),
            Raw::Delim(sign) => Token::Delim(sign),
            Raw::Comma => Token::Delim(','),
            Raw::Colon => Token::Delim(':'),
            _ => Token::Delim(char::REPLACEMENT_CHARACTER),
        });
    }
    tokens
}

/// A rule's own braces are a level beside those that values may have.
pub(super) fn is_too_deep(input: &mut Parser, depth: usize) -> bool {
    use cssparser::Token::{CurlyBracketBlock, Function, ParenthesisBlock, SquareBracketBlock};
    let mut found = depth > CSS_NESTING + 1;
    while !found && let Ok(raw) = input.next() {
        if matches!(raw, CurlyBracketBlock | Function(_) | ParenthesisBlock | SquareBracketBlock) {
            let _stops_early = input.parse_nested_block(|input| {
                found = is_too_deep(input, depth + 1);
                Ok::<_, ParseError<()>>(())
            });
        }
    }
    found
}

fn finite(number: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(-1e6, 1e6) }
}
