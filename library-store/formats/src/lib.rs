//! Opens a book of any format as a publication. What a file holds decides its format, not its name.
//!
//! ```
//! let folder = tempfile::tempdir()?;
//! let file = folder.path().join("the_tides.txt");
//! std::fs::write(&file, "The lamp was lit.")?;
//!
//! let book = octavo_formats::open(&file, None)?;
//! assert_eq!((book.format.name(), book.publication.metadata().title.as_str()), ("txt", "The Tides"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A program that has workers lists [`KINDLE`], [`ARCHIVE`] and [`SOLID_ARCHIVE`] among their decoders.

#![forbid(unsafe_code)]

mod comic;
mod door;
mod fb2;
mod flow;
mod format;
mod html;
mod kindle;
mod language;
mod markdown;
mod names;
mod opened;
mod pdf;
mod sandbox;
mod sniff;
mod text;
mod title;

pub use comic::{ARCHIVE, SOLID_ARCHIVE};
pub use door::open;
pub use format::Format;
pub use kindle::KINDLE;
pub use opened::Opened;
pub use title::title_from_name;
