//! The running head and the page number, and the numbers of the print edition in the margin.

use octavo_publication::CharOffset;

use crate::css::Color;
use crate::label::{LabelFace, LabelStyle};
use crate::page::Page;
use crate::pagebreak::Kind;
use crate::pagination::PageNumber;
use crate::print::Item;
use crate::setup::Rect;
use crate::style::{Align, WritingMode};
use crate::typesetter::{PageId, PageRole, Typesetter};

/// Their size in ems of the text, and a grey that lets them recede behind it.
const SIZE: f32 = 0.8;
const GREY: Color = Color([84, 84, 84, 255]);
const PRINT_PAGE_SIZE: f32 = 0.68;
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
        if !matches!(slice.kind, Kind::Flowing)
            || frame.is_continuous
            || (slice.lines.is_empty() && slice.foot.is_none())
            || id.leaf != PageRole::Printed
        {
            return;
        }
        let size = (SIZE * frame.em()).min(frame.top / 2.5);
        let mut print = |text: &str, face, room: f32, align, baseline: f32| {
            let across = frame.left + (frame.measure - room) / 2.0;
            self.print_label(text, face, Rect::new(across, baseline - size, room, size), align, items);
        };
        let number = folio.number.map(|number| number.0.to_string()).unwrap_or_default();
        if slice.is_opening {
            let bottom = frame.top + frame.depth;
            let height = frame.setup.height as f32;
            let baseline = (bottom + 1.5 * frame.em()).min((bottom + height + size) / 2.0);
            return print(&number, LabelFace::Regular, frame.measure, Align::Center, baseline);
        }
        let baseline = frame.top - (frame.top * 0.4).min(1.6 * frame.em());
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
            print(&head, face, frame.measure - (number.len().max(2) as f32 + 2.4) * size, Align::Center, baseline);
        }
    }

    /// Puts the number of each page of the print edition that starts here in the outer margin, beside its first line.
    pub(crate) fn add_print_pages(&self, id: PageId, folio: Folio, page: &mut Page) {
        let item = page.start.item;
        if !self.typography.print_pages || id.leaf != PageRole::Printed {
            return;
        }
        let chapter = self.chapter(item.0);
        let frame = &chapter.frame;
        let block = frame.text_block();
        let size = PRINT_PAGE_SIZE * frame.em();
        let mut last = None::<Rect>;
        for mark in self.book.page_list().iter().filter(|mark| mark.target.item == item && !frame.is_fixed()) {
            let offset =
                mark.target.fragment.as_ref().map_or(Some(CharOffset(0)), |id| chapter.document.offset_of_id(id));
            let Some(offset) = offset.filter(|offset| page.holds(item, *offset)) else { continue };
            let Some(line) = page.rects(offset..page.span().end).into_iter().next() else { continue };
            let room = (block.x - 1.2 * size).min(4.0 * size);
            let middle = line.y + line.height.min(frame.pitch) / 2.0 - 0.6 * size;
            let (rect, align) = match folio.side {
                _ if frame.mode != WritingMode::Horizontal => (
                    Rect::new(line.x + line.width / 2.0 - 1.5 * size, block.bottom() + 0.3 * size, 3.0 * size, size),
                    Align::Center,
                ),
                Side::Left => (Rect::new(block.x - 0.9 * size - room, middle, room, size), Align::Right),
                Side::Right => (Rect::new(block.right() + 0.9 * size, middle, room, size), Align::Left),
            };
            if rect.width >= size && last.is_none_or(|last| last.intersection(rect).is_none()) {
                self.print_label(&mark.label, LabelFace::Regular, rect, align, &mut page.print.items);
                last = Some(rect);
            }
        }
    }

    /// One grey line that stands on the bottom of `rect`, and has its height for a size.
    fn print_label(&self, text: &str, face: LabelFace, rect: Rect, align: Align, items: &mut Vec<Item>) {
        let style = LabelStyle { face, size: rect.height, min_size: rect.height * 0.85, max_width: 0, max_lines: 1 };
        let first = items.len();
        self.with_setter(&self.frame, |setter| {
            for mut line in setter.label(text, &style, rect.width, self.language) {
                line.rect.x = rect.x;
                line.rect.y = rect.bottom() - line.baseline;
                line.align = align;
                setter.place(&line, items);
            }
        });
        for item in &mut items[first..] {
            if let Item::Glyphs(run) = item {
                run.color = GREY
            }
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
