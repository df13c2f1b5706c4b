//! Rules to computed styles.

mod adjust;
mod cascade;
mod computed;
mod declaration;
mod hints;
mod longhand;
mod position;
mod rare;
mod sheets;
mod shorthand;
mod values;
mod variables;

pub(crate) use adjust::BodyText;
pub(crate) use cascade::{Cascade, Matches};
pub(crate) use computed::*;
pub(crate) use declaration::{Declarations, is_supported};
pub(crate) use rare::{Arrangement, Shadow, Tokens};
pub(crate) use sheets::{DocumentStyles, Sheets};
