//! A box that has been laid out on its own and then stands on a line as a letter does.

use std::ops::Range;
use std::sync::Arc;

use super::collect::Collector;
use super::lines::{Continuation, Line, Setter};
use super::word::Ending;
use crate::flow::Panel;
use crate::limits::Allowance;
use crate::print::{DisplayList, Group};
use crate::setup::Rect;
use crate::style::{Align, Style};

/// Dots and dashes in the borders of one box.
const DASHES: u64 = 1024;

/// An inline block, a pinned box or a repeated header. Its content is measured from its top left corner.
#[derive(Default)]
pub(crate) struct SetBox {
    pub lines: Vec<Line>,
    pub panels: Vec<Panel>,
    /// The room that it takes on its line, which its content may overflow.
    pub width: f32,
    pub height: f32,
    pub baseline: f32,
    /// Whether it is part of a sentence, so that its own lines are read as one.
    pub is_inline: bool,
}

impl SetBox {
    pub fn source(&self) -> Option<Range<u32>> {
        let sources = self.lines.iter().filter_map(|line| line.paragraph.source(line.text.clone()));
        sources.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
    }

    /// How far along the line it prints anything.
    pub fn ink(&self) -> Option<Range<f32>> {
        let panels = self.panels.iter().map(|panel| panel.rect.x..panel.rect.right());
        self.lines.iter().map(Line::ink).chain(panels).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
    }

    pub fn bytes(&self) -> usize {
        let line = |line: &Line| size_of::<Line>() + if line.text.start == 0 { line.paragraph.bytes() } else { 0 };
        size_of::<Self>() + self.lines.iter().map(line).sum::<usize>() + self.panels.len() * size_of::<Panel>()
    }

    /// A line with nothing else on it, whose corner is at the origin.
    pub fn into_line(self, style: &Style) -> Line {
        let Self { width, height, .. } = self;
        let mut plain = Style::anonymous(&style.text);
        plain.text.decoration = Default::default();
        plain.text.direction = Default::default();
        plain.text.visibility = Default::default();
        let paragraph = Collector::boxed(Self { baseline: 0.0, ..self }, &Arc::new(plain));
        Line {
            text: 0..paragraph.text.len(),
            next: paragraph.text.len(),
            paragraph: Arc::new(paragraph),
            ending: Ending::Forced,
            align: Align::Left,
            rect: Rect::new(0.0, 0.0, width, height),
            baseline: 0.0,
            column: width,
            natural: width,
            spaces: 0.0,
            scale: 1.0,
            continuation: Continuation::SameWord,
            room_outside: 0.0,
            is_runover: false,
        }
    }
}

impl Setter<'_> {
    /// Prints a box whose baseline starts at a point.
    pub(super) fn place_box(&mut self, set: &SetBox, [x, y]: [f32; 2], scale: f32, out: &mut DisplayList) {
        let mut print = DisplayList::default();
        let dashes = Allowance::new(DASHES);
        for panel in &set.panels {
            print.items.push(Group::new(self.print_panel(panel, &(f32::MIN..f32::MAX), &dashes)).into());
        }
        let mut lines = DisplayList::default();
        for line in &set.lines {
            self.place_line(line, &mut lines);
        }
        lines.group(|group| group);
        print.append(lines);
        print.magnify(scale, [x, (y - set.baseline * scale).round()]);
        out.append(print);
    }
}
