//! Rules to computed styles.

mod adjust;
mod cascade;
mod computed;
mod declaration;
mod hints;
mod longhand;
mod sheets;
mod variables;

pub(crate) use adjust::BodyText;
pub(crate) use cascade::{Cascade, Matches};
pub(crate) use computed::*;
pub(crate) use declaration::{Declarations, is_supported};
pub(crate) use sheets::{DocumentStyles, Sheets};
