//! Paragraphs to lines: collect the text, measure its words, choose the breaks and, once a page is
//! wanted, place the glyphs.

mod annotate;
mod collect;
mod german;
mod hyphenate;
mod linebreak;
mod lines;
mod measure;
mod pairs;
mod paragraph;
mod place;
mod rebreak;
mod set_box;
mod shape;
mod vertical;
mod word;

pub(crate) use collect::{Collector, TAB_WIDTH};
pub use linebreak::Method;
pub(crate) use lines::{Continuation, Line, Setter, Widths, ascent};
pub(crate) use paragraph::{Origin, Paragraph, RunKind};
pub(crate) use rebreak::LOOSE;
pub(crate) use set_box::SetBox;
pub(crate) use shape::Shaper;
pub(crate) use word::Ending;
