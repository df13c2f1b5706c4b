//! A PDF's outline, text, links and pixels.
//!
//! All parsing and drawing is done by [`DECODER`], which the program runs in a worker process. Nothing that a PDF holds
//! is ever run: its scripts, forms and launch actions are not read at all.
//!
//! Lengths are in points, from the top left corner of a page as it is shown.

#![forbid(unsafe_code)]

mod area;
mod catalogue;
mod contents;
mod decoder;
mod error;
#[cfg(feature = "fixture")]
pub mod fixture;
mod message;
mod pdf;
mod text;
mod white_runs;

pub use area::Area;
pub use catalogue::{Catalogue, OutlineEntry};
pub use contents::{Destination, Link, LinkTarget, PageContents};
pub use decoder::DECODER;
pub use error::PdfError;
pub use pdf::Pdf;
pub use text::{Character, Heading, PARAGRAPH_END, PageText};
