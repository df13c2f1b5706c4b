//! Sets a table that was too wide for its page at the width that it needs.

use image::RgbaImage;

use crate::boxes::{Extent, Part};
use crate::flow;
use crate::inline::Line;
use crate::note::Footnotes;
use crate::page::PlacedTable;
use crate::paint::Palette;
use crate::setup::{Frame, PageSetup};
use crate::style::WritingMode;
use crate::typesetter::Typesetter;

/// In ems: the margin round it, and the width beyond which its cells wrap if they can.
const PADDING: f32 = 1.0;
const EASY_WIDTH: f32 = 64.0;
/// It is drawn this much larger than the page's text, so that it stays sharp when it is enlarged.
const SHARPNESS: f32 = 2.0;

impl Typesetter {
    /// A table with none of its columns squeezed, as an opaque picture with no side over `max_side`. Of a very long
    /// one it gives the rows about those on the page, under their header.
    pub fn table(&self, placed: &PlacedTable, max_side: u32, palette: Palette) -> Option<RgbaImage> {
        self.book.reading_order().get(placed.item)?;
        let chapter = self.chapter(placed.item);
        let node = chapter.document.node(placed.node);
        let max_side = max_side.clamp(64, 8192) as f32;
        let em = self.frame.em();
        let padding = (PADDING * em).min(max_side / 8.0).round();
        let roomy = Frame {
            left: padding,
            top: padding,
            measure: EASY_WIDTH * em,
            mode: WritingMode::Horizontal,
            ..self.frame
        };
        let (root, _) = self.boxes(self.scope(&chapter, Extent::of(node, node, Part::Table)), &roomy, self.body_text());
        let extent = self.with_setter(&roomy, |setter| flow::extent(&root, setter));
        let measure = extent.most.min(roomy.measure).max(1.15 * extent.least).min(4.0 * max_side).ceil();
        let width = measure + 2.0 * padding;
        let zoom = (max_side / width).min(SHARPNESS);
        let setup = PageSetup { width: width as u32, ..roomy.setup };
        let frame =
            Frame { setup, measure, depth: (max_side / zoom.min(1.0) - 2.0 * padding).max(roomy.pitch), ..roomy };
        self.with_setter(&frame, |setter| {
            let notes = Footnotes { frame, notes: Vec::new(), left_out: Vec::new() };
            let slices = crate::pagebreak::cut(flow::lay_out(&root, setter), notes, setter);
            let is_reached =
                |line: &Line| line.paragraph.source(line.text.clone()).is_some_and(|source| source.end > placed.offset);
            let slice = slices.iter().find(|slice| slice.lines.iter().any(is_reached)).or(slices.last())?;
            let bottoms = slice
                .lines
                .iter()
                .map(|line| line.rect.bottom())
                .chain(slice.panels.iter().map(|panel| panel.rect.bottom()));
            let height = bottoms.fold(slice.top, f32::max).min(slice.span.end) - slice.top + 2.0 * padding;
            let zoom = zoom.min(max_side / height);
            let mut print = slice.print(setter);
            print.magnify(zoom, [0.0; 2]);
            Some(self.paint(&print.items, [width, height].map(|side| ((side * zoom) as u32).max(1)), palette))
        })
    }
}
