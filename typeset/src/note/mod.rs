//! Notes: which links call one, how far it reaches, and setting it on a slip of its own or at the foot of a page.

mod call;
mod called;
mod extent;
mod foot;
mod hidden;
mod markup;

pub(crate) use call::{calls_note, is_call, linked_element};
pub(crate) use foot::{Footnote, Footnotes, NoteSource, Placing};
pub(crate) use hidden::{Call, Calls};
use image::RgbaImage;
pub(crate) use markup::{NOTE_KINDS, has_kind, is_arrow_back, is_classed, is_note_in_sentence};
use octavo_publication::Locator;

use crate::boxes::{Extent, Part};
use crate::cut::Cut;
use crate::pagebreak::PageSlice;
use crate::paint::Palette;
use crate::setup::{Frame, PageSetup};
use crate::typesetter::Typesetter;

/// In pixels.
const TALLEST: f32 = 8192.0;
/// The margin round a note, in ems.
const PADDING: f32 = 0.6;
/// No more characters of a note are set.
const LONGEST: u32 = 40_000;

/// A note, set as one tall picture.
#[derive(Clone, Debug)]
pub struct SetNote {
    pub picture: RgbaImage,
    pub text: String,
}

impl Typesetter {
    /// The whole note that starts at a place, at the reader's text size, even if the book hides it. The picture
    /// is opaque and at most 8192 pixels high.
    pub fn note(&self, place: &Locator, width: u32, palette: Palette) -> Option<SetNote> {
        self.book.item(place.item)?;
        let chapter = self.chapter(place.item.0);
        let start = markup::first_ink(&chapter.document, place.offset)?;
        let [first, last] = extent::of_note(start);
        let mut extent = Extent::of(first, last, Part::Note);
        let limit = Cut::near(&chapter.document, start.offset().0.saturating_add(LONGEST));
        extent.end = limit.filter(|limit| limit.node < extent.end.node).unwrap_or(extent.end);

        let width = width.clamp(32, 8192);
        let padding = (PADDING * self.frame.em()).min(width as f32 / 8.0).round();
        let setup = PageSetup { width, ..self.frame.setup };
        let frame = Frame { setup, left: padding, top: padding, measure: width as f32 - 2.0 * padding, ..self.frame };
        let (root, _) = self.boxes(self.scope(&chapter, extent), &frame, self.body_text());
        self.with_setter(&frame, |setter| {
            let slice = PageSlice::whole(crate::flow::lay_out(&root, setter), TALLEST - 2.0 * padding)?;
            let height = slice.span.end - slice.top + 2.0 * padding;
            let picture = self.paint(&slice.print(setter).items, [width, height as u32], palette);
            Some(SetNote { picture, text: slice.text() })
        })
    }
}
