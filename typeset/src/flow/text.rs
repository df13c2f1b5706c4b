//! Puts a paragraph's lines into the galley, round any floats and on the grid.

use std::ops::Range;
use std::sync::Arc;

use super::block::make_level;
use super::inline_box::TallBoxes;
use super::{Column, Flow, Strength};
use crate::boxes::Block;
use crate::inline::{Line, Paragraph};
use crate::style::{Align, Clear, Direction, IndentedLines};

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
        let picture_gap = if is_figure && self.cursor.is_main && !self.cursor.is_pinned_to && self.cursor.y > 0.0 {
            PICTURE_GAP * style.size
        } else {
            0.0
        };
        self.add_margin(picture_gap);
        let is_indented = !is_figure && style.align != Align::Center;
        let amount = style.indent.filter(|_| is_indented).map_or(0.0, |indent| indent.of(column.width));
        let IndentedLines { hanging, each_line } = style.indented_lines;
        let [opening, turnover] = if hanging { [0.0, amount] } else { [amount, 0.0] };
        let mut indent = if paragraph.indented || each_line { opening } else { turnover };
        self.settle_on_grid(paragraph, indent, is_figure);
        let mut anchored = Vec::new();
        for (byte, float) in floats.iter().filter(|(_, block)| !block.is_inline_box()) {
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
                self.cursor.hung_line.take_if(|line| *line >= before);
                anchored.push((*byte, self.galley.lines.split_off(before)));
            }
        }

        let (paragraph, mut tall) = self.fill_boxes(paragraph, floats, column);
        let first = self.galley.lines.len();
        if each_line || (style.is_code() && !self.setter.frame.is_fixed()) {
            let mut start = 0;
            for text in paragraph.text.split_inclusive('\n') {
                self.stretch(&paragraph, start..start + text.len(), [indent, turnover], column, &mut tall);
                start += text.len();
                indent = if each_line { opening } else { turnover };
            }
        } else {
            self.stretch(&paragraph, 0..paragraph.text.len(), [indent, turnover], column, &mut tall);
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

    /// Sets part of a paragraph, with one indent for its first line and another for the rest.
    fn stretch(
        &mut self,
        paragraph: &Arc<Paragraph>,
        range: Range<usize>,
        indents: [f32; 2],
        column: Column,
        tall: &mut TallBoxes,
    ) {
        let style = &paragraph.style.text;
        let narrowest = if paragraph.is_pictures_only {
            self.setter.extent(paragraph).most.min(column.width)
        } else {
            self.narrowest_beside(column)
        };
        let mut widths = self.slots(column, narrowest, style.pitch, range.len());
        // A hanging indent reaches back no further than the bounds, and not at all from beside a float.
        let outside = if widths[0] + 0.5 < column.width { 0.0 } else { self.room_before(column, style.direction) };
        let least = widths.iter().copied().fold(f32::INFINITY, f32::min);
        let indent = indents[0].min(widths[0] / 2.0).max(-outside);
        let mut turnover = indents[1].min(least / 2.0).max(if widths.len() > 1 { 0.0 } else { -outside });
        if widths.len() == 1 {
            widths.push(column.width);
        }
        widths[0] -= indent;
        for width in &mut widths[1..] {
            *width -= turnover;
        }
        let lines = if style.is_code() && !self.setter.frame.is_fixed() {
            let (lines, runover) = self.code_lines(paragraph, range, widths, column.width);
            turnover += runover;
            lines
        } else {
            self.setter.lines_in(paragraph, range, &widths, column.width)
        };
        for (number, line) in lines.into_iter().enumerate() {
            self.place_line(line, column, if number == 0 { indent } else { turnover }, paragraph.is_pictures_only);
            if !tall.is_empty() {
                self.place_tall_boxes(tall);
            }
        }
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
    fn slots(&self, column: Column, narrowest: f32, pitch: f32, most: usize) -> Vec<f32> {
        let mut widths = Vec::with_capacity(2);
        let mut top = self.cursor.y;
        let bottom = self.bottom_of(Clear::Both);
        while top < bottom && widths.len() <= most {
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
        line.room_outside = if left > column.x { 0.0 } else { (line.rect.x - self.cursor.bounds.x).max(0.0) };
        if let Some(marker) = self.cursor.hung_line.take().and_then(|index| self.galley.lines.get_mut(index)) {
            make_level(marker, &line);
        }
        self.begin_line(line.rect.y);
        self.cursor.y = line.rect.bottom();
        self.galley.lines.push(line);
    }
}
