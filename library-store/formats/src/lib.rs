//! Opens a book of any format as a publication. What a file holds decides its format, not its name.

#![forbid(unsafe_code)]

mod door;
mod format;
mod opened;
mod pdf;
mod title;

pub use door::open;
pub use format::Format;
pub use opened::Opened;
pub use title::title_from_name;
