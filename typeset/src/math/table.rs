//! Matrices, and equations that line up.

use std::ops::Range;

use octavo_publication::Node;

use super::row::join;
use super::{Context, Formula, parts};

/// In ems.
const COLUMN_GAP: f32 = 0.8;
const ROW_GAP: f32 = 0.22;
/// Between a column that is flush right and one that is flush left, which are the two sides of an equation.
const EQUATION_GAP: f32 = 0.28;
/// The least height and depth of a row.
const STRUT: [f32; 2] = [0.72, 0.24];
/// Rather than be scaled down further than this, a displayed table gives up its columns and wraps its rows.
const SMALLEST_SCALE: f32 = 0.68;
const MAX_COLUMNS: usize = 256;

struct Cell {
    pieces: Vec<Formula>,
    column: usize,
    span: usize,
    /// The share of its spare room that lies on its left.
    align: f32,
}

#[derive(Clone, Copy)]
struct Column {
    width: f32,
    align: f32,
}

impl Cell {
    fn width(&self) -> f32 {
        self.pieces.iter().map(|piece| piece.width).sum()
    }
}

impl<'a> Context<'a> {
    pub(super) fn table(self, table: Node<'a>) -> Formula {
        let rows = Self { is_display: false, ..self }.within(table).cells(table);
        let columns = self.columns(&rows, f32::INFINITY);
        let mut whole = Formula::default();
        let mut y = 0.0;
        for (number, cells) in rows.into_iter().enumerate() {
            let row = self.line_up(cells, &columns);
            let baseline = y + row.ascent;
            let descent = row.descent;
            whole.text += if number > 0 { "; " } else { "" };
            whole.put(row, [COLUMN_GAP / 8.0, baseline]);
            y = baseline + descent;
        }
        Formula { width: whole.width + COLUMN_GAP / 8.0, ..whole }.centred_on(self.axis())
    }

    /// The rows of a table that is a whole formula, for a measure of `room` ems.
    pub(super) fn table_rows(mut self, table: Node<'a>, room: f32) -> Vec<Vec<Formula>> {
        self.is_display = true;
        let rows = self.within(table).cells(table);
        let columns = self.columns(&rows, room);
        let width = columns.last().map_or(0.0, |column| column.end);
        let set = |cells: Vec<Cell>| {
            let is_too_wide = |cell: &Cell| cell.width() > width + 0.01;
            if width * SMALLEST_SCALE <= room && !cells.iter().any(is_too_wide) {
                return vec![self.line_up(cells, &columns)];
            }
            let spaced = cells.into_iter().flat_map(|mut cell| {
                if let Some(last) = cell.pieces.last_mut() {
                    last.width += EQUATION_GAP;
                    last.text.push(' ');
                }
                cell.pieces
            });
            spaced.collect()
        };
        rows.into_iter().filter(|cells| !cells.is_empty()).map(set).collect()
    }

    /// The cells that show something, row by row.
    fn cells(self, table: Node<'a>) -> Vec<Vec<Cell>> {
        let row = |row: Node<'a>| {
            let mut next = 0;
            let cell = |node: Node<'a>| {
                let span = node.attribute("columnspan").and_then(|span| span.trim().parse().ok()).unwrap_or(1);
                let column = next.min(MAX_COLUMNS);
                let span = usize::clamp(span, 1, MAX_COLUMNS);
                next = column + span;
                let said = [node, row, table].into_iter().find_map(|node| node.attribute("columnalign"));
                let align = match said.and_then(|list| list.split_whitespace().take(column + 1).last()) {
                    Some("left") => 0.0,
                    Some("right") => 1.0,
                    _ => 0.5,
                };
                let mut content: Vec<_> = if node.name() == "mtd" { parts(node).collect() } else { vec![node] };
                while content.pop_if(|last| last.name() == "mspace").is_some() {}
                let pieces = self.within(node).pieces(content.into_iter());
                pieces.iter().any(|piece| !piece.text.trim().is_empty()).then_some(Cell { pieces, column, span, align })
            };
            let nodes: Vec<_> = if row.name().ends_with("tr") { parts(row).collect() } else { vec![row] };
            nodes.into_iter().filter_map(cell).collect()
        };
        parts(table).map(row).collect()
    }

    /// The left and right edge of each column. A cell that spans columns does not widen them beyond `room`.
    fn columns(self, rows: &[Vec<Cell>], room: f32) -> Vec<Range<f32>> {
        let cells = || rows.iter().flatten();
        let mut columns =
            vec![Column { width: 0.0, align: 0.5 }; cells().map(|cell| cell.column + cell.span).max().unwrap_or(0)];
        for cell in cells().filter(|cell| cell.span == 1) {
            let column = &mut columns[cell.column];
            column.width = column.width.max(cell.width());
            column.align = cell.align;
        }
        for cell in cells().filter(|cell| cell.span > 1 && cell.width() <= room) {
            let spanned = &mut columns[cell.column..cell.column + cell.span];
            let lack = cell.width() - spanned.iter().map(|column| column.width).sum::<f32>();
            spanned[cell.span - 1].width += lack.max(0.0);
        }
        let mut right = 0.0;
        let mut last_align = None;
        let edges = |Column { width, align }| {
            let gap = match if width > 0.0 { last_align.replace(align) } else { None } {
                None => 0.0,
                Some(1.0) if align < 1.0 && self.is_display => EQUATION_GAP,
                Some(_) => COLUMN_GAP,
            };
            let left = right + gap * self.size();
            right = left + width;
            left..right
        };
        columns.into_iter().map(edges).collect()
    }

    fn line_up(self, cells: Vec<Cell>, columns: &[Range<f32>]) -> Formula {
        let [ascent, descent] = STRUT.map(|reach| reach * self.size());
        let width = columns.last().map_or(0.0, |last| last.end);
        let mut row = Formula { width, ascent, descent, ..Formula::default() };
        for cell in cells {
            let left = columns[cell.column].start;
            let right = columns[cell.column + cell.span - 1].end;
            let x = left + (right - left - cell.width()).max(0.0) * cell.align;
            row.text += if row.text.is_empty() { "" } else { " " };
            row.put(join(cell.pieces), [x, 0.0]);
        }
        let gap = ROW_GAP / 2.0 * self.size();
        Formula { ascent: row.ascent + gap, descent: row.descent + gap, ..row }
    }
}
