//! The widths of a table's columns.

use super::Flow;
use super::speakers::Speakers;
use crate::boxes::Table;
use crate::inline::Widths;
use crate::style::TableLayout;

#[derive(Clone, Copy, Default)]
pub(super) struct Track {
    pub least: f32,
    pub most: f32,
    /// The share of the table that a cell or a `col` asks for.
    pub share: f32,
    /// Whether `most` is a width that was asked for, and not that of its text.
    is_set: bool,
}

impl Flow<'_, '_> {
    pub(super) fn tracks(&mut self, table: &Table) -> Vec<Track> {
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
                is_set: cell.columns == 1 && cell.block.style.own.width.is_some_and(|width| width.share == 0.0),
            };
            for track in spanned {
                track.least += more.least;
                track.most = (track.most + more.most).max(track.least);
                track.share += more.share;
                track.is_set |= more.is_set;
            }
        }
        for (track, width) in tracks.iter_mut().zip(&table.source.widths) {
            match width {
                Some(width) if width.share > 0.0 => track.share = width.share,
                Some(width) if width.pixels > 0.0 => {
                    *track = Track { most: width.pixels.max(track.least), is_set: true, ..*track }
                }
                _ => {}
            }
        }
        tracks
    }
}

/// Whatever the style says, no column is narrower than its longest word while there is room for that.
pub(super) fn widths(table: &Table, mut tracks: Vec<Track>, room: f32, speakers: Option<Speakers>) -> Vec<f32> {
    let own = &table.style.own;
    if let Some(Speakers { width, .. }) = speakers {
        tracks[0] = Track { least: width, most: width, share: 0.0, is_set: true };
        for track in &mut tracks[1..] {
            track.share = 0.0;
        }
    } else if own.arrangement.table_layout == TableLayout::Fixed && own.width.is_some() {
        fix(table, &mut tracks, room);
    }
    distribute(&tracks, room)
}

/// The `col` elements and the first row decide, and the other columns share what is left equally.
fn fix(table: &Table, tracks: &mut [Track], room: f32) {
    let mut asked: Vec<_> =
        (0..tracks.len()).map(|column| Some((*table.source.widths.get(column)?)?.of(room))).collect();
    for cell in table.cells.iter().take_while(|cell| cell.row == 0) {
        let style = &cell.block.style;
        let edges = style.edge(crate::style::LEFT, 0.0) + style.edge(crate::style::RIGHT, 0.0);
        let width = style.own.width.map(|width| width.of(room) + if width.share > 0.0 { 0.0 } else { edges });
        for asked in &mut asked[cell.column..cell.column + cell.columns] {
            *asked = asked.or(width.map(|width| width / cell.columns as f32));
        }
    }
    let left = (room - asked.iter().flatten().sum::<f32>()).max(0.0);
    let equal = left / asked.iter().filter(|width| width.is_none()).count().max(1) as f32;
    for (track, asked) in tracks.iter_mut().zip(asked) {
        track.share = (asked.unwrap_or(equal) / room).max(1e-4);
        track.most = track.share * room;
    }
}

/// Gives each column its least width, then what it was asked to have, then what its text could use, then the rest.
fn distribute(tracks: &[Track], room: f32) -> Vec<f32> {
    let mut widths = vec![0.0; tracks.len()];
    let all_have_shares = tracks.iter().all(|track| track.share > 0.0);
    let any_is_free = tracks.iter().any(|track| track.share == 0.0 && !track.is_set);
    let grows = |track: &Track| all_have_shares || (track.share == 0.0 && !(track.is_set && any_is_free));
    let goals: [&dyn Fn(&Track) -> f32; 5] = [
        &|track| track.least,
        &|track| track.share * room,
        // A width that was meant for a wider page leaves the other columns something.
        &|track| if track.share == 0.0 && track.is_set && any_is_free { track.most.min(room / 2.0) } else { 0.0 },
        &|track| if track.share > 0.0 { 0.0 } else { track.most },
        &|track| if grows(track) { (track.most + 1.0) * room } else { 0.0 },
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
