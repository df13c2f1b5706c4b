//! The running head and the page number.

use crate::css::Color;
use crate::label::{LabelFace, LabelStyle};
use crate::pagebreak::Kind;
use crate::pagination::PageNumber;
use crate::print::Item;
use crate::style::Align;
use crate::typesetter::{PageId, PageRole, Typesetter};

/// Their size in ems of the text, and a grey that lets them recede behind it.
const SIZE: f32 = 0.8;
const GREY: Color = Color([84, 84, 84, 255]);
/// A contents label as short as this, such as a numeral, is shown after its parent's.
const SHORT_LABEL: usize = 12;

/// Where a page lies in the bound book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Folio {
    /// Left out until the whole book has been counted.
    pub number: Option<PageNumber>,
    pub side: Side,
}

/// A side of a spread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Left,
    Right,
}

impl Typesetter {
    /// The book's title heads left-hand pages and the chapter's right-hand ones, with the number at the outer
    /// edge. A page that opens a chapter has only a number, at its foot, and a plate has nothing.
    pub(crate) fn add_running_head(&self, id: PageId, folio: Folio, items: &mut Vec<Item>) {
        let section = self.section(id.section);
        let frame = &self.frame;
        let slice = &section.pages[id.page];
        if !matches!(slice.kind, Kind::Flowing) || slice.lines.is_empty() || id.leaf != PageRole::Printed {
            return;
        }
        let size = (SIZE * frame.em()).min(frame.top / 2.5);
        let mut print = |text: &str, face, room: f32, align, baseline: f32| {
            let style = LabelStyle { face, size, min_size: size * 0.9, max_width: 0, max_lines: 1 };
            let first = items.len();
            self.with_setter(frame, |setter| {
                for mut line in setter.label(text, &style, room, self.language) {
                    line.rect.x = frame.left + (frame.measure - room) / 2.0;
                    line.rect.y = baseline - line.baseline;
                    line.align = align;
                    setter.place(&line, items);
                }
            });
            for item in &mut items[first..] {
                if let Item::Glyphs(run) = item {
                    run.color = GREY
                }
            }
        };
        let number = folio.number.map(|number| number.0.to_string()).unwrap_or_default();
        if slice.is_opening {
            let bottom = frame.top + frame.depth;
            let height = frame.setup.height as f32;
            let baseline = (bottom + 1.5 * frame.em()).min((bottom + height + size) / 2.0);
            return print(&number, LabelFace::Regular, frame.measure, Align::Center, baseline);
        }
        let baseline = frame.top - (frame.top * 0.3).min(1.2 * frame.em());
        let title = self.book.metadata().title.clone();
        let (head, face, outer) = match folio.side {
            Side::Left => (title, LabelFace::SmallCaps, Align::Left),
            Side::Right => (
                self.heading(id.section.item, section.starts[id.page]).unwrap_or(title),
                LabelFace::Italic,
                Align::Right,
            ),
        };
        print(&number, LabelFace::Regular, frame.measure, outer, baseline);
        if frame.measure > 10.0 * size {
            print(&head, face, frame.measure - 6.0 * size, Align::Center, baseline);
        }
    }

    /// The label of the contents entry that a place lies under.
    fn heading(&self, item: usize, offset: u32) -> Option<String> {
        let here = self.chapter(item).anchors.iter().rfind(|anchor| anchor.offset <= offset).map(|anchor| anchor.entry);
        let index = here.or_else(|| self.entries()[..item].iter().rev().find_map(|entries| entries.last().copied()))?;
        let earlier = &self.book.contents()[..index];
        let entry = &self.book.contents()[index];
        let parent = earlier
            .iter()
            .rfind(|other| other.depth < entry.depth)
            .filter(|_| entry.label.chars().count() <= SHORT_LABEL);
        Some(parent.map_or_else(|| entry.label.clone(), |parent| format!("{} · {}", parent.label, entry.label)))
    }
}
