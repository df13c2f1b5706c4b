//! Tables: column widths from their content, rows that may split across pages, and ways to fit what is too wide.

use super::{Column, Flow, Mark, Panel, Strength};
use crate::boxes::{Cell, Table};
use crate::inline::Widths;
use crate::setup::Rect;
use crate::style::*;

/// A table too wide for its column is scaled down this far before its words are broken.
const SMALLEST_SCALE: f32 = 0.62;
/// If its columns would still get less than this share of what they need, the cells are stacked instead.
const TIGHTEST: f32 = 0.55;

#[derive(Clone, Copy, Default)]
struct Track {
    least: f32,
    most: f32,
    /// The share of the table that a cell asks for.
    share: f32,
}

/// A cell that has been laid out at height zero, and waits for the height of its rows.
struct Pending<'t> {
    cell: &'t Cell,
    marks: [Mark; 2],
    height: f32,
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
        let room = column.width / scale - gaps;
        if room < (least - gaps) * TIGHTEST || room <= 0.0 {
            for cell in &table.cells {
                self.frame_and_fill(&cell.block, column, column.width);
            }
            return;
        }
        self.settle_margins();
        self.begin_line(self.cursor.y);
        let from = self.galley.mark();
        let height =
            self.apart(Column { x: 0.0, width: room + gaps }, |flow| flow.rows(table, &distribute(&tracks, room)));
        self.galley.transform([from, self.galley.mark()], scale, [column.x, self.cursor.y]);
        self.cursor.y += (height * scale).round();
        self.cursor.last_top = self.cursor.y - 1.0;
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

    fn tracks(&mut self, table: &Table) -> Vec<Track> {
        let mut tracks = vec![Track::default(); table.columns];
        let mut cells: Vec<_> = table.cells.iter().collect();
        cells.sort_by_key(|cell| cell.columns);
        for cell in cells {
            let Widths { least, most } = self.outer_extent(&cell.block);
            let spanned = &mut tracks[cell.column..cell.column + cell.columns];
            let lacks = |wanted: f32, has: fn(&Track) -> f32| {
                (wanted - spanned.iter().map(has).sum::<f32>()).max(0.0) / cell.columns as f32
            };
            let share = cell.block.style.own.width.map_or(0.0, |width| width.share);
            let more = Track {
                least: lacks(least, |track| track.least),
                most: lacks(most, |track| track.most),
                share: lacks(share, |track| track.share),
            };
            for track in spanned {
                track.least += more.least;
                track.most = (track.most + more.most).max(track.least);
                track.share += more.share;
            }
        }
        tracks
    }

    fn rows(&mut self, table: &Table, widths: &[f32]) {
        let gap = spacing(table);
        let mut edges = vec![gap];
        for width in widths {
            edges.push(edges[edges.len() - 1] + width + gap);
        }
        let whole = edges[table.columns];
        let mut tops = vec![gap];
        let mut pending = Vec::<Pending>::new();
        let mut cells = table.cells.iter().peekable();
        for (row, style) in table.rows.iter().enumerate() {
            let top = tops[row];
            let panel = (style.is_decorated() && style.own.display == Display::Row).then_some(self.galley.panels.len());
            if panel.is_some() {
                self.galley
                    .panels
                    .push(Panel { rect: Rect { x: 0.0, y: top, width: whole, height: 0.0 }, style: style.clone() });
            }
            while let Some(cell) = cells.next_if(|cell| cell.row == row) {
                let start = edges[cell.column];
                let end = edges[cell.column + cell.columns] - gap;
                let x = if table.style.text.direction == Direction::Rtl { whole - end } else { start };
                let from = self.galley.mark();
                let column = Column { x, width: (end - start).max(0.0) };
                let height = self.apart(column, |flow| flow.frame_and_fill(&cell.block, column, column.width));
                pending.push(Pending { cell, marks: [from, self.galley.mark()], height });
            }
            let ending: Vec<_> =
                pending.extract_if(.., |waiting| waiting.cell.row + waiting.cell.rows == row + 1).collect();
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
            self.cursor.kept_from = (style.own.break_after == Break::Avoid).then_some(top);
            tops.push(bottom + gap);
        }
        self.cursor.y = tops[table.rows.len()];
    }

    fn finish_cell(&mut self, waiting: &Pending, top: f32, bottom: f32) {
        let style = &waiting.cell.block.style;
        let spare = bottom - top - waiting.height;
        let offset = match style.own.vertical_align {
            // In a row taller than a page the short cells stay where the row starts.
            _ if bottom - top > self.setter.frame.depth => 0.0,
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

fn spacing(table: &Table) -> f32 {
    let text = &table.style.text;
    if text.grid == Grid::Collapse { 0.0 } else { text.cell_spacing.min(text.size).round() }
}

/// Gives each column its least width, then its percentage, then what its text could use, then the rest.
fn distribute(tracks: &[Track], room: f32) -> Vec<f32> {
    let mut widths = vec![0.0; tracks.len()];
    let all_have_shares = tracks.iter().all(|track| track.share > 0.0);
    let goals: [&dyn Fn(&Track) -> f32; 4] = [
        &|track| track.least,
        &|track| track.share * room,
        &|track| if track.share > 0.0 { 0.0 } else { track.most },
        &|track| if track.share > 0.0 && !all_have_shares { 0.0 } else { (track.most + 1.0) * room },
    ];
    for goal in goals {
        let wanted: f32 = tracks.iter().zip(&widths).map(|(track, width)| (goal(track) - width).max(0.0)).sum();
        let granted = ((room - widths.iter().sum::<f32>()) / wanted.max(0.001)).clamp(0.0, 1.0);
        for (track, width) in tracks.iter().zip(&mut widths) {
            *width += (goal(track) - *width).max(0.0) * granted;
        }
    }
    widths
}
