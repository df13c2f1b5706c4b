//! Style sheet text to rules, and the rules that match each element.

mod color;
mod element;
mod index;
mod length;
mod matched;
mod matcher;
mod media;
#[cfg(test)]
mod oracle;
mod position;
mod selector;
mod sheet;
mod token;

pub(crate) use color::{Color, Paint};
pub(crate) use element::{language, previous_element};
pub(crate) use length::{Length, Units};
pub(crate) use matched::{Match, MatchedRules};
pub(crate) use media::Viewport;
pub(crate) use position::{degrees, position};
pub(crate) use selector::Pseudo;
use sheet::Rule;
pub(crate) use sheet::{FontFaceRule, Sheet, family_name, parse_declarations};
pub(crate) use token::{Token, count as count_tokens, keyword, tokenize};
