//! Style sheet text to rules: tokens, values, selectors and media queries.

mod color;
mod length;
mod media;
mod selector;
mod sheet;
mod token;

pub(crate) use color::{Color, Paint};
pub(crate) use length::{Length, Units};
pub(crate) use media::Viewport;
pub(crate) use selector::{BookSelectors, Pseudo, StyledElement};
pub(crate) use sheet::{FontFaceRule, Rule, Sheet, family_name, parse_declarations};
pub(crate) use token::{Token, keyword, tokenize};
