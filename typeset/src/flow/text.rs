//! Puts a paragraph's lines into the galley, round any floats and on the grid.

use std::sync::Arc;

use super::{Column, Flow, Strength};
use crate::boxes::Block;
use crate::inline::{Line, Paragraph};
use crate::style::{Align, Clear, Direction};

/// A picture at least this share of its column is centred, unless the publisher puts it on the far side.
const CENTRED_PICTURE: f32 = 0.3;
/// The least room above and below such a picture, in ems.
const PICTURE_GAP: f32 = 0.5;
/// A gap of less than this share of a line is never worth a whole one.
const HAIRLINE_GAP: f32 = 0.16;
/// A float after no more text than this, such as a quotation mark, opens its paragraph.
const OPENING_BYTES: usize = 3;

impl Flow<'_, '_> {
    pub(super) fn text(&mut self, paragraph: &Arc<Paragraph>, floats: &[(usize, Block)], column: Column) {
        let style = &paragraph.style.text;
        let is_figure = paragraph.is_pictures_only;
        let picture_gap =
            if is_figure && self.cursor.is_main && self.cursor.y > 0.0 { PICTURE_GAP * style.size } else { 0.0 };
        self.add_margin(picture_gap);
        let mut indent =
            style.indent.filter(|_| paragraph.indented && !is_figure).map_or(0.0, |indent| indent.of(column.width));
        if style.align == Align::Center {
            indent = 0.0;
        }
        self.settle_on_grid(paragraph, indent, is_figure);
        let mut anchored = Vec::new();
        for (byte, float) in floats {
            let before = self.galley.lines.len();
            if *byte <= OPENING_BYTES && self.drop_capital(float, style, column) {
                indent = 0.0;
            } else {
                // A float goes beside the line that mentions it, judged by an average character's width.
                let characters = paragraph.text.get(..*byte).map_or(0, str::len) as f32;
                self.float(
                    float,
                    column,
                    self.cursor.y + (characters * 0.42 * style.size / column.width).floor() * style.pitch,
                );
            }
            if *byte > OPENING_BYTES {
                anchored.push((*byte, self.galley.lines.split_off(before)));
            }
        }

        let narrowest = if is_figure {
            self.setter.extent(paragraph).most.min(column.width)
        } else {
            self.narrowest_beside(column)
        };
        let slots = self.slots(column, narrowest, paragraph);
        // A hanging indent reaches back no further than the bounds, and not at all from beside a float.
        let outside = if slots[0] + 0.5 < column.width { 0.0 } else { self.room_before(column, style.direction) };
        let indent = indent.min(slots[0] / 2.0).max(-outside);
        let mut widths = slots;
        if widths.len() == 1 {
            widths.push(column.width);
        }
        widths[0] -= indent;

        let first = self.galley.lines.len();
        for (number, mut line) in self.setter.lines(paragraph, &widths, column.width).into_iter().enumerate() {
            let runs_over = number > 0 && !paragraph.text[..line.text.start].ends_with('\n');
            let runover = if runs_over { paragraph.runover(line.rect.width) } else { 0.0 };
            line.rect.width -= runover;
            self.place_line(line, column, if number == 0 { indent } else { runover }, is_figure);
        }
        // No page ends after a paragraph's first line or before its last.
        let lines = &self.galley.lines[first..];
        let pairs =
            [lines.first_chunk(), lines.last_chunk()].map(|pair| pair.map(|[a, b]| (a.rect.y, b.rect.bottom())));
        for (top, bottom) in pairs.into_iter().flatten().filter(|_| !is_figure) {
            self.keep(top, bottom, Strength::WIDOW);
        }
        if !anchored.is_empty() {
            self.interleave(first, anchored);
        }
        self.add_margin(picture_gap);
    }

    /// Puts each float's lines after the line that it is anchored in, which keeps the galley in source order.
    fn interleave(&mut self, first: usize, floats: Vec<(usize, Vec<Line>)>) {
        let mut floats = floats.into_iter().peekable();
        for line in self.galley.lines.split_off(first) {
            let end = line.next;
            self.galley.lines.push(line);
            self.galley
                .lines
                .extend(std::iter::from_fn(|| floats.next_if(|(byte, _)| *byte <= end)).flat_map(|(_, lines)| lines));
        }
        self.galley.lines.extend(floats.flat_map(|(_, lines)| lines));
    }

    /// Moves body text onto the grid, so that lines back up across a spread whatever came before them.
    fn settle_on_grid(&mut self, paragraph: &Paragraph, indent: f32, is_figure: bool) {
        let above = self.cursor.y;
        let pitch = self.setter.frame.pitch;
        self.settle_margins();
        if !self.cursor.on_grid || is_figure || paragraph.style.text.pitch != pitch {
            return;
        }
        // An indent or a bullet marks the paragraph well enough to lose a small gap; without one the gap must show.
        let gap = self.cursor.y - above;
        let highest = if gap < pitch * if indent > 0.0 || self.cursor.after_marker { 0.5 } else { HAIRLINE_GAP } {
            above
        } else {
            self.cursor.y - (gap / 2.0).min(pitch / 2.0)
        };
        self.cursor.y = (highest / pitch).ceil() * pitch;
    }

    /// The length of each line beside the floats, and then that of a full line.
    fn slots(&self, column: Column, narrowest: f32, paragraph: &Paragraph) -> Vec<f32> {
        let pitch = paragraph.style.text.pitch;
        let mut widths = Vec::new();
        let mut top = self.cursor.y;
        let bottom = self.bottom_of(Clear::Both);
        while top < bottom && widths.len() <= paragraph.text.len() {
            top = self.first_opening(column, top, [narrowest, pitch]);
            let [left, right] = self.free_span(column, top, pitch);
            widths.push(right - left);
            top = (top + pitch).max(top.next_up());
        }
        widths.push(column.width);
        widths
    }

    fn place_line(&mut self, mut line: Line, column: Column, indent: f32, is_figure: bool) {
        let size = [line.rect.width + indent, line.rect.height];
        line.rect.y = self.first_opening(column, self.cursor.y, size);
        let [left, right] = self.free_span(column, line.rect.y, line.rect.height);
        let is_rtl = line.paragraph.style.text.direction == Direction::Rtl;
        line.rect.x = if is_rtl { right - size[0] } else { left + indent };
        let starting_side = if is_rtl { Align::Right } else { Align::Left };
        if is_figure && [Align::Start, Align::Justify, starting_side].contains(&line.align) {
            line.align = if line.natural >= CENTRED_PICTURE * column.width { Align::Center } else { Align::Start };
        }
        self.begin_line(line.rect.y);
        self.cursor.y = line.rect.bottom();
        self.galley.lines.push(line);
    }
}
