//! A page as a strip of one continuous column.

use std::ops::Range;

use octavo_publication::CharOffset;

use crate::inline::Line;
use crate::pagebreak::{Kind, PageSlice};
use crate::setup::LINES_BETWEEN_CHAPTERS;
use crate::style::WritingMode;
use crate::typesetter::{PageId, Typesetter};

/// The top part of a page, under which the next page goes on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Strip {
    /// In pixels.
    pub height: u32,
    /// In the order of reading. A fixed page, or one of upright lines, has one for all its text.
    pub lines: Vec<StripLine>,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StripLine {
    /// From the strip's top.
    pub heights: Range<f32>,
    pub start: CharOffset,
    /// With the space or line feed that joins it to the next.
    pub text: String,
}

impl Typesetter {
    /// How much of a page is used, and by which lines. The pages join only if the typography is
    /// [`continuous`](crate::Typography::continuous).
    pub fn strip(&self, id: PageId) -> Strip {
        let id = self.clamp(id);
        let section = self.section(id.section);
        let chapter = self.chapter(id.section.item);
        let slice = &section.pages[id.page];
        let mut start = CharOffset(section.starts[id.page]);
        let page_height = self.frame.setup.height;
        let is_backdrop = section.canvas.is_some() && slice.text().trim().is_empty();
        if matches!(slice.kind, Kind::Fixed(_)) || chapter.frame.mode != WritingMode::Horizontal || is_backdrop {
            let line = StripLine { heights: 0.0..page_height as f32, start, text: slice.text() + "\n" };
            return Strip { height: page_height, lines: vec![line] };
        }
        let line = |line: &Line| {
            let mut text = String::new();
            line.read(&mut |character, _| text.push(character));
            start = line.paragraph.source(line.text.clone()).map_or(start, |source| CharOffset(source.start));
            StripLine { heights: line.rect.y - slice.top..line.rect.bottom() - slice.top, start, text }
        };
        let is_cut_for_size = id.page + 1 == section.pages.len() && id.section.part + 1 < chapter.sections.len();
        let gap = if is_cut_for_size { 0.0 } else { LINES_BETWEEN_CHAPTERS * chapter.frame.pitch };
        let bottom = if slice.runs_on { slice.span.end } else { last_ink(slice) + gap };
        let height = ((bottom - slice.top).round() as u32).clamp(1, page_height);
        Strip { height, lines: slice.lines.iter().map(line).collect() }
    }
}

fn last_ink(slice: &PageSlice) -> f32 {
    let boxes = slice.panels.iter().map(|panel| panel.rect.bottom().min(slice.span.end));
    slice.lines.iter().map(|line| line.rect.bottom()).chain(boxes).fold(slice.top, f32::max)
}
