//! A play's column of speakers, which gives up all the room that it can so that verse does not turn over.

use super::tracks::Track;
use super::{Column, Flow};
use crate::boxes::{Block, Table};
use crate::style::{Direction, LEFT, RIGHT};

/// The column has room for the names over this share of the speeches. Longer names are set smaller, down to the second.
const FITTING_SHARE: f32 = 0.7;
const SMALLEST_SCALE: f32 = 0.76;
/// In ems: the gap between a name and its speech, and how far speeches may reach into the margin.
const GAP: f32 = 0.6;
const OVERHANG: f32 = 1.0;

#[derive(Clone, Copy)]
pub(super) struct Speakers {
    pub width: f32,
    /// How far a name's cell reaches into the padding of the speech's.
    overlap: f32,
}

impl Flow<'_, '_> {
    /// If a table is a play whose speeches lack room.
    pub(super) fn speakers(&mut self, table: &Table, tracks: &[Track], room: f32) -> Option<Speakers> {
        let (first, others) = tracks.split_first()?;
        let speech: f32 = others.iter().map(|track| track.most).sum();
        if speech <= room - first.most.max(first.share * room) || !table.has_speakers() {
            return None;
        }
        let names = || table.cells.iter().filter(|cell| cell.column == 0 && cell.columns == 1);
        let named = names().filter(|cell| !cell.block.children.is_empty());
        let mut widths: Vec<_> = named.map(|cell| self.outer_extent(&cell.block).least).collect();
        widths.sort_by(f32::total_cmp);
        let usual = widths.get((widths.len() as f32 * FITTING_SHARE) as usize);
        let Some(usual) = usual.filter(|_| names().all(|cell| !cell.block.style.is_decorated())) else {
            return Some(Speakers { width: first.least, overlap: 0.0 });
        };
        let [start, end] = if table.style.text.direction == Direction::Rtl { [RIGHT, LEFT] } else { [LEFT, RIGHT] };
        let least_padding = |column: usize, side: usize| {
            let cells = table.cells.iter().filter(|cell| cell.column == column && cell.columns == 1);
            cells.map(|cell| cell.block.style.edge(side, 0.0)).reduce(f32::min).unwrap_or(0.0)
        };
        let width = usual.max(first.least * SMALLEST_SCALE);
        let gap = least_padding(0, end) + least_padding(1, start);
        let overlap = (gap - GAP * table.style.text.size).clamp(0.0, width / 4.0);
        Some(Speakers { width: width - overlap, overlap })
    }

    /// `column`, and some of the margin at the end of its lines.
    pub(super) fn with_overhang(&self, table: &Table, column: Column) -> Column {
        let spread = self.cursor.spread;
        let is_rtl = table.style.text.direction == Direction::Rtl;
        let spare = if is_rtl { column.x - spread.x } else { spread.right() - column.right() };
        let overhang = spare.clamp(0.0, OVERHANG * table.style.text.size);
        Column { x: if is_rtl { column.x - overhang } else { column.x }, width: column.width + overhang }
    }

    /// Lays out a name's cell at height zero, and gives its height.
    pub(super) fn speaker(&mut self, name: &Block, speakers: Speakers, column: Column, direction: Direction) -> f32 {
        let x = if direction == Direction::Rtl { column.x - speakers.overlap } else { column.x };
        let room = column.width + speakers.overlap;
        let least = self.outer_extent(name).least;
        let scale = if least > room { (room / least).max(SMALLEST_SCALE) } else { 1.0 };
        let from = self.galley.mark();
        let inner = Column { x: 0.0, width: room / scale };
        let height = self.apart(inner, |flow| flow.frame_and_fill(name, inner, inner.width));
        // A smaller name still stands on the baseline of its speech.
        let baseline = self.galley.lines.get(from.lines).map_or(0.0, |line| line.baseline_y());
        self.galley.transform([from, self.galley.mark()], scale, [x, baseline * (1.0 - scale)]);
        height
    }
}
