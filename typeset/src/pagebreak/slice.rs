//! One page's share of a galley, and what that reads and prints as.

use std::ops::Range;
use std::sync::Arc;

use octavo_publication::NodeId;

use super::foot::Foot;
use crate::css::Color;
use crate::flow::{Galley, Panel};
use crate::inline::{Line, Setter};
use crate::limits::{Allowance, PAGE_DASHES};
use crate::print::{DisplayList, Group, Item};
use crate::setup::{Frame, Rect};
use crate::style::{Direction, WritingMode};

/// The rule over the notes, as a share of the measure. It is full where a note goes on from the page before.
const SHORT_RULE: f32 = 0.22;
const RULE_COLOR: Color = Color([70, 70, 70, 255]);

/// The lines and panels of one page, still at their heights in the galley.
#[derive(Clone, Default)]
pub(crate) struct PageSlice {
    pub lines: Vec<Line>,
    pub panels: Vec<Panel>,
    /// The height that lies at the top of the text block.
    pub top: f32,
    /// The heights that its panels are cut to.
    pub span: Range<f32>,
    /// Whether it starts a section or follows a forced break.
    pub is_opening: bool,
    /// Whether the text goes on on the next page.
    pub runs_on: bool,
    pub kind: Kind,
    /// A table's header, repeated from an earlier page.
    pub header: Option<Line>,
    /// The tables on it that were too wide.
    pub squeezed: Vec<(Rect, NodeId)>,
    pub foot: Option<Foot>,
    /// The text of the notes that are read after each of these lines.
    pub notes_read: Vec<(usize, Arc<str>)>,
}

#[derive(Clone, Default)]
pub(crate) enum Kind {
    #[default]
    Flowing,
    /// A picture that makes up a whole section.
    Plate,
    /// Finished as the publisher laid it out. The lines are only its text.
    Fixed(DisplayList),
}

impl PageSlice {
    /// Leaves as much of the text block before its lines as after them.
    pub fn centre(&mut self, frame: &Frame) {
        let rects = self.lines.iter().map(|line| line.rect);
        let boxes = self.panels.iter().map(|panel| panel.rect);
        if let Some(all) = rects.chain(boxes).reduce(Rect::union).filter(|all| all.height < frame.depth) {
            self.top = (all.y - (frame.depth - all.height) / 2.0).round();
        }
    }

    /// As much of a galley as fits in `height`, from its first line or box, unless it has no lines.
    pub fn whole(Galley { mut lines, mut panels, .. }: Galley, height: f32) -> Option<Self> {
        let top =
            lines.iter().map(|line| line.rect.y).chain(panels.iter().map(|panel| panel.rect.y)).reduce(f32::min)?;
        lines.retain(|line| line.rect.bottom() <= top + height);
        panels.retain(|panel| panel.rect.y < top + height);
        let bottom = lines.iter().map(|line| line.rect.bottom()).reduce(f32::max)?;
        let bottom = panels.iter().map(|panel| panel.rect.bottom()).fold(bottom, f32::max).min(top + height);
        Some(Self { lines, panels, top, span: top..bottom, ..Self::default() })
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        let mut notes = self.notes_read.iter().peekable();
        for (index, line) in self.lines.iter().enumerate() {
            line.read(&mut |character, _| text.push(character));
            while let Some((_, note)) = notes.next_if(|(after, _)| *after == index) {
                text += note;
            }
        }
        text.extend(notes.map(|(_, note)| &**note));
        text.truncate(text.trim_end_matches([' ', '\n']).len());
        text
    }

    /// The lines of the notes that are set nowhere else.
    pub fn moved_notes(&self) -> impl Iterator<Item = &Line> {
        let parts = self.foot.iter().flat_map(|foot| &foot.parts);
        parts.filter(|part| part.source.is_moved()).flat_map(|part| &part.lines)
    }

    /// Where something in it lies within `frame`, with the lines still level.
    pub fn in_frame(&self, rect: Rect, frame: &Frame) -> Rect {
        in_order(self.shifted(rect, frame), frame)
    }

    /// Its boxes and lines within the setter's frame, with the lines still level.
    pub fn print(&self, setter: &mut Setter) -> DisplayList {
        self.print_within(setter, &Allowance::new(PAGE_DASHES))
    }

    pub fn print_within(&self, setter: &mut Setter, dashes: &Allowance) -> DisplayList {
        let frame = *setter.frame;
        let mut print = self.print_part(&self.lines, &self.panels, self.span.clone(), &frame, setter, dashes);
        if let Some(header) = &self.header {
            let mut copy = self.print_part(std::slice::from_ref(header), &[], 0.0..0.0, &frame, setter, dashes);
            copy.forget_sources();
            print.items.splice(..0, copy.items);
        }
        let Some(foot) = &self.foot else { return print };
        let width = if foot.is_continued { frame.measure } else { (SHORT_RULE * frame.measure).round() };
        let first = foot.parts.iter().flat_map(|part| &part.lines).next();
        let is_rtl = first.is_some_and(|line| line.paragraph.style.text.direction == Direction::Rtl);
        let rule = Rect::new(
            if is_rtl { frame.measure - width } else { 0.0 },
            foot.rule,
            width,
            (frame.em() / 24.0).round().max(1.0),
        );
        print.items.push(Item::Rule { rect: self.in_frame(rule, &frame), color: RULE_COLOR });
        for (number, part) in foot.parts.iter().enumerate() {
            let setter = &mut setter.within(&foot.frame);
            let mut note = self.print_part(&part.lines, &part.panels, part.span.clone(), &frame, setter, dashes);
            if !part.source.is_moved() {
                note.forget_sources();
            }
            for slot in note.slots.iter_mut().flatten() {
                slot.note = Some(number);
            }
            print.append(note);
        }
        print
    }

    fn print_part(
        &self,
        lines: &[Line],
        panels: &[Panel],
        span: Range<f32>,
        frame: &Frame,
        setter: &mut Setter,
        dashes: &Allowance,
    ) -> DisplayList {
        let span = span.start - self.top + frame.top..span.end - self.top + frame.top;
        // A list paints all its colours first, so what must lie between them needs lists of its own.
        let is_layered =
            panels.iter().any(|panel| panel.style.has_art() || !panel.style.own.effects.shadows.is_empty());
        let mut print = DisplayList::default();
        for panel in panels {
            let mut items =
                setter.print_panel(&Panel { rect: self.shifted(panel.rect, frame), ..panel.clone() }, &span, dashes);
            if frame.mode == WritingMode::VerticalLr {
                reverse_columns(&mut items, frame);
            }
            if is_layered { print.items.push(Group::new(items).into()) } else { print.items.append(&mut items) }
        }
        let mut text = DisplayList::default();
        for line in lines {
            setter.place_line(&Line { rect: self.in_frame(line.rect, frame), ..line.clone() }, &mut text);
        }
        if is_layered {
            text.group(|group| group);
        }
        print.append(text);
        print
    }

    fn shifted(&self, rect: Rect, frame: &Frame) -> Rect {
        Rect { x: rect.x + frame.left, y: rect.y - self.top + frame.top, ..rect }
    }
}

/// Columns that run from left to right are those that run from right to left, in the opposite order.
fn in_order(rect: Rect, frame: &Frame) -> Rect {
    match frame.mode {
        WritingMode::VerticalLr => Rect { y: 2.0 * frame.top + frame.depth - rect.bottom(), ..rect },
        _ => rect,
    }
}

fn reverse_columns(items: &mut [Item], frame: &Frame) {
    let mirror = resvg::tiny_skia::Transform::from_row(1.0, 0.0, 0.0, -1.0, 0.0, 2.0 * frame.top + frame.depth);
    for item in items {
        item.transform(mirror);
    }
}
