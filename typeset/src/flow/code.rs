//! Code: it spreads and shrinks before it wraps, and keeps step with the numbers of its lines.

use std::ops::Range;
use std::sync::Arc;

use super::{Column, Flow, Panel};
use crate::boxes::{Block, Child};
use crate::fonts::Generic;
use crate::inline::{Ending, Line, Paragraph};
use crate::style::{Clear, LEFT, RIGHT};

const SMALLEST_SCALE: f32 = 0.84;
/// In ems: how much further than its own start the rest of a line is indented, which leaves room for the mark.
const RUNOVER: f32 = 1.2;
/// A column of fewer ems than this has no room for that.
const NARROWEST_INDENTED: f32 = 10.0;

impl Flow<'_, '_> {
    /// Lays out blocks in turn. Code that has a block for each of its lines is spread and shrunk as one.
    pub(super) fn children(&mut self, children: &[Child], column: Column) {
        let is_code = |child: &Child| match child {
            Child::Block(block) => block.is_code || (block.children.is_empty() && block.style.text.is_code()),
            _ => false,
        };
        for run in children.chunk_by(|a, b| is_code(a) && is_code(b)) {
            let outer = self.longest_code;
            for child in run.iter().filter(|_| run.len() > 1) {
                if let Child::Block(block) = child {
                    self.longest_code = self.extent(block).most.max(self.longest_code);
                }
            }
            for child in run {
                self.child(child, column);
            }
            self.longest_code = outer;
        }
    }

    /// Lays out the outermost box round some code, which was to lie across `outer`.
    pub(super) fn listing(&mut self, block: &Block, mut outer: Column, whole: f32) {
        let edges = block.style.edge(LEFT, whole) + block.style.edge(RIGHT, whole);
        let most = self.extent(block).most.max(self.longest_code);
        let bounds = self.cursor.bounds;
        let lacking = most + edges - outer.width;
        let is_free = self.bottom_of(Clear::Both) <= self.cursor.y && block.marker.is_none();
        if lacking > 0.0 && is_free {
            let spread = self.cursor.spread;
            let left = if self.cursor.after_marker { 0.0 } else { (outer.x - spread.x).max(0.0) };
            let right = (spread.right() - outer.right()).max(0.0);
            // Listings of nearly one width would look like a mistake, so one that spreads at all takes all the room.
            outer = Column { x: outer.x - left, width: outer.width + left + right };
            let x = bounds.x.min(outer.x);
            self.cursor.bounds = Column { x, width: bounds.right().max(outer.right()) - x };
        }
        // The padding of inner boxes does not shrink with the text, hence the little that is taken off.
        let fitting = (outer.width - edges) / most;
        self.code_scale = Some(if fitting < 1.0 { (fitting - 0.015).max(SMALLEST_SCALE) } else { 1.0 });
        self.frame_and_fill(block, outer, whole);
        self.code_scale = None;
        self.cursor.bounds = bounds;
    }

    /// The lines that one line of code becomes, and how far all but the first are indented.
    pub(super) fn code_lines(
        &mut self,
        paragraph: &Arc<Paragraph>,
        range: Range<usize>,
        mut widths: Vec<f32>,
        column: f32,
    ) -> (Vec<Line>, f32) {
        let scale = self.code_scale.unwrap_or(1.0);
        let size = paragraph.style.text.size;
        for width in &mut widths {
            *width /= scale;
        }
        let mut lines = self.setter.lines_in(paragraph, range.clone(), &widths, column);
        let narrowest = widths[1..].iter().copied().fold(f32::INFINITY, f32::min);
        let mut runover = 0.0;
        if lines.len() > 1 && narrowest > NARROWEST_INDENTED * size {
            let gutter = self.setter.width_of(paragraph, range.start..paragraph.end_of_gutter(range.clone()));
            runover = (gutter.max(0.0) + RUNOVER * size).min(narrowest / 2.0);
            for width in &mut widths[1..] {
                *width -= runover;
            }
            lines = self.setter.lines_in(paragraph, range, &widths, column);
        }
        for (number, line) in lines.iter_mut().enumerate() {
            line.transform(scale, [0.0; 2]);
            line.rect.height = line.rect.height.round().max(1.0);
            line.is_runover = number > 0 && runover > 0.0;
        }
        (lines, runover * scale)
    }
}

/// If `numbers` number the lines of `code`, makes each level with the start of its own, and stretches their `panels`.
/// Gives how much lower they then end.
pub(super) fn keep_in_step(numbers: &mut [Line], panels: &mut [Panel], code: &[Line]) -> Option<f32> {
    let is_number = |line: &Line| {
        line.ending == Ending::Forced && !line.paragraph.text[line.text.clone()].contains(char::is_alphabetic)
    };
    let is_code =
        |line: &Line| line.paragraph.runs.iter().any(|run| run.style.text.font.families.generic == Generic::Mono);
    if numbers.len() < 2 || !numbers.iter().all(is_number) || !code.iter().all(is_code) {
        return None;
    }
    let starts: Vec<_> = code.split_inclusive(|line| line.ending == Ending::Forced).map(|lines| &lines[0]).collect();
    // Either may have lost an empty last line.
    if starts.len().abs_diff(numbers.len()) > 1 {
        return None;
    }
    let old_bottom = numbers.last()?.rect.bottom();
    let mut bottom = code.last()?.rect.bottom();
    for (index, number) in numbers.iter_mut().enumerate() {
        if let Some(start) = starts.get(index) {
            number.rect.y = start.rect.y;
            number.rect.height = start.rect.height;
            number.baseline = start.baseline;
            number.scale = number.scale.min(start.scale);
        } else {
            number.rect.y = bottom;
            bottom = number.rect.bottom();
        }
    }
    for panel in panels.iter_mut().filter(|panel| panel.rect.bottom() >= old_bottom) {
        panel.rect.height = (panel.rect.height + bottom - old_bottom).max(0.0);
    }
    Some(bottom - old_bottom)
}
