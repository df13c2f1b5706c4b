//! Tables: rows that may split across pages, headers that repeat, and ways to fit what is too wide.

use super::code::keep_in_step;
use super::speakers::Speakers;
use super::{Column, Flow, Mark, Panel, SetTable, Strength, tracks};
use crate::boxes::{Cell, Table};
use crate::inline::{Line, SetBox, Widths};
use crate::setup::Rect;
use crate::style::*;

/// A table too wide for its column is scaled down this far before its words are broken.
const SMALLEST_SCALE: f32 = 0.62;
/// If its columns would still get less than this share of what they need, the cells are stacked instead.
const TIGHTEST: f32 = 0.55;

/// A header is repeated only if it takes less than this share of a page.
const TALLEST_HEADER: f32 = 0.3;

/// A cell that has been laid out at height zero, and waits for the height of its rows.
struct Pending<'t> {
    cell: &'t Cell,
    marks: [Mark; 2],
    height: f32,
    /// Whether it is code or its numbers, whose lines must stay level with each other.
    is_in_step: bool,
}

impl Flow<'_, '_> {
    pub(super) fn table(&mut self, table: &Table, mut column: Column) {
        self.clear(Clear::Both);
        if table.style.text.grid == Grid::Collapse && table.style.own.display == Display::Table {
            // The cells' borders lie on top of the table's own.
            let [top, left] =
                [TOP, LEFT].map(|side| table.style.own.border[side].width.min(column.x - self.cursor.bounds.x));
            column = Column { x: column.x - left, width: column.width + left };
            self.cursor.y -= top.min(self.cursor.y);
        }
        let tracks = self.tracks(table);
        let gaps = spacing(table) * (table.columns + 1) as f32;
        let least = gaps + tracks.iter().map(|track| track.least).sum::<f32>();
        let scale = (column.width / least).clamp(SMALLEST_SCALE, 1.0);
        let mut room = column.width / scale - gaps;
        let squeezed = table.source.node.filter(|_| self.is_cramped(&tracks, column.width - gaps));
        if room < (least - gaps) * TIGHTEST || room <= 0.0 || tracks.is_empty() {
            let top = self.next_top();
            for cell in &table.cells {
                self.frame_and_fill(&cell.block, column, column.width);
            }
            let rect = Rect::new(column.x, top, column.width, self.cursor.y - top);
            return self.galley.tables.push(SetTable { rect, header: None, squeezed });
        }
        self.settle_margins();
        self.begin_line(self.cursor.y);
        let from = self.galley.mark();
        let speakers = self.speakers(table, &tracks, room);
        if speakers.is_some() && scale == 1.0 {
            column = self.with_overhang(table, column);
            room = column.width - gaps;
        }
        let widths = tracks::widths(table, tracks, room, speakers);
        let mut header = None;
        let height =
            self.apart(Column { x: 0.0, width: room + gaps }, |flow| header = flow.rows(table, &widths, speakers));
        let header = header.filter(|header| header.rect.height * scale < TALLEST_HEADER * self.setter.frame.depth);
        if header.is_some() || squeezed.is_some() {
            self.galley.tables.push(SetTable { rect: Rect::new(0.0, 0.0, room + gaps, height), header, squeezed });
        }
        self.galley.transform([from, self.galley.mark()], scale, [column.x, self.cursor.y]);
        self.cursor.y += (height * scale).round();
        self.cursor.last_top = self.cursor.y - 1.0;
    }

    /// Whether a table is worth opening large: it has had to shrink, or many of its columns wrap word by word.
    fn is_cramped(&self, tracks: &[tracks::Track], room: f32) -> bool {
        let least: f32 = tracks.iter().map(|track| track.least).sum();
        let most: f32 = tracks.iter().map(|track| track.most).sum();
        least > room + 0.5 || (tracks.len() >= 4 && least > 0.8 * room && most > 1.5 * room)
    }

    pub(super) fn table_extent(&mut self, table: &Table) -> Widths {
        let gaps = spacing(table) * (table.columns + 1) as f32;
        let mut extent = Widths { least: gaps, most: gaps };
        for track in self.tracks(table) {
            extent.least += track.least;
            extent.most += track.most;
        }
        extent
    }

    /// Gives the header, as one line.
    fn rows(&mut self, table: &Table, widths: &[f32], speakers: Option<Speakers>) -> Option<Line> {
        let start = self.galley.mark();
        let mut header = None;
        let gap = spacing(table);
        let mut edges = vec![gap];
        for width in widths {
            edges.push(edges[edges.len() - 1] + width + gap);
        }
        let whole = edges[table.columns];
        let mut tops = vec![gap];
        let mut pending = Vec::<Pending>::new();
        let mut cells = table.cells.iter().peekable();
        let mut row_panels = Vec::new();
        for (row, style) in table.rows.iter().enumerate() {
            let top = tops[row];
            let panel = (style.is_decorated() && style.own.display == Display::Row).then_some(self.galley.panels.len());
            if let Some(panel) = panel {
                row_panels.push(panel - start.panels);
                self.galley.panels.push(Panel::new(Rect::new(0.0, top, whole, 0.0), style));
            }
            while let Some(cell) = cells.next_if(|cell| cell.row == row) {
                let start = edges[cell.column];
                let end = edges[cell.column + cell.columns] - gap;
                let x = if table.style.text.direction == Direction::Rtl { whole - end } else { start };
                let from = self.galley.mark();
                let column = Column { x, width: (end - start).max(0.0) };
                let height = match speakers.filter(|_| cell.column == 0 && cell.columns == 1) {
                    Some(speakers) => self.speaker(&cell.block, speakers, column, table.style.text.direction),
                    None => self.apart(column, |flow| flow.frame_and_fill(&cell.block, column, column.width)),
                };
                pending.push(Pending { cell, marks: [from, self.galley.mark()], height, is_in_step: false });
            }
            let mut ending: Vec<_> =
                pending.extract_if(.., |waiting| waiting.cell.row + waiting.cell.rows == row + 1).collect();
            if let [.., numbers, code] = &mut *ending {
                self.number_lines(numbers, code);
            }
            let bottom = ending.iter().map(|waiting| tops[waiting.cell.row] + waiting.height).fold(top, f32::max);
            for waiting in ending {
                self.finish_cell(&waiting, tops[waiting.cell.row], bottom);
            }
            if let Some(panel) = panel {
                self.galley.panels[panel].rect.height = bottom - top;
            }
            self.begin_line(top);
            self.keep(
                top,
                bottom,
                if style.own.break_inside == Break::Avoid { Strength::INSIDE } else { Strength::ROW },
            );
            self.cursor.kept_from = (style.own.break_after == Break::Avoid || row < table.header_rows).then_some(top);
            if row + 1 == table.header_rows && row + 1 < table.rows.len() && pending.is_empty() {
                let lines = self.galley.lines[start.lines..].to_vec();
                let panels = rows_first(self.galley.panels[start.panels..].to_vec(), &row_panels);
                header = Some(
                    SetBox { lines, panels, width: whole, height: bottom + gap, ..SetBox::default() }.into_line(style),
                );
            }
            tops.push(bottom + gap);
        }
        let panels = rows_first(self.galley.panels.split_off(start.panels), &row_panels);
        self.galley.panels.extend(panels);
        self.cursor.y = tops[table.rows.len()];
        header
    }

    fn number_lines(&mut self, numbers: &mut Pending, code: &mut Pending) {
        let [from, to] = numbers.marks;
        let [code_from, code_to] = code.marks;
        let (earlier, later) = self.galley.lines.split_at_mut(code_from.lines);
        let panels = &mut self.galley.panels[from.panels..to.panels];
        if numbers.cell.row == code.cell.row
            && let Some(growth) =
                keep_in_step(&mut earlier[from.lines..to.lines], panels, &later[..code_to.lines - code_from.lines])
        {
            numbers.height += growth;
            numbers.is_in_step = true;
            code.is_in_step = true;
        }
    }

    fn finish_cell(&mut self, waiting: &Pending, top: f32, bottom: f32) {
        let style = &waiting.cell.block.style;
        let spare = bottom - top - waiting.height;
        let offset = match style.own.vertical_align {
            // In a row taller than a page the short cells stay where the row starts.
            _ if bottom - top > self.setter.frame.depth || waiting.is_in_step => 0.0,
            VerticalAlign::Middle => (spare / 2.0).round(),
            VerticalAlign::Bottom => spare,
            _ => 0.0,
        };
        self.galley.transform(waiting.marks, 1.0, [0.0, top + offset]);
        if style.is_decorated() {
            let rect = &mut self.galley.panels[waiting.marks[0].panels].rect;
            *rect = Rect { y: top, height: bottom - top, ..*rect };
        }
    }
}

/// Puts the panels of rows, whose indices are in order, under those of the cells that reach down into them.
fn rows_first(panels: Vec<Panel>, rows: &[usize]) -> Vec<Panel> {
    let numbered = panels.into_iter().enumerate();
    let (rows, cells): (Vec<_>, Vec<_>) = numbered.partition(|(index, _)| rows.binary_search(index).is_ok());
    rows.into_iter().chain(cells).map(|(_, panel)| panel).collect()
}

fn spacing(table: &Table) -> f32 {
    let text = &table.style.text;
    if text.grid == Grid::Collapse { 0.0 } else { text.cell_spacing.min(text.size).round() }
}
