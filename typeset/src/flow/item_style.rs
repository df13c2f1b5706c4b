//! Our styles as taffy's. Heights become least heights, so that nothing is cut off.

use std::fmt::Write;

use taffy::style::{GridAutoTracks, GridTemplateArea, GridTemplateAreas, GridTemplateComponent, GridTemplateTracks};
use taffy::{AlignContent, AlignItems, Dimension, LengthPercentage, LengthPercentageAuto, Size};

use crate::css::{Length, Token, Units};
use crate::limits::GRID_TRACKS;
use crate::style::*;

/// The room of a flex box or grid.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub width: f32,
    pub least_height: f32,
    /// What every width in pixels is multiplied by, so that a design for a wider page fits.
    pub squeeze: f32,
}

type Template = GridTemplateTracks<String, GridTemplateComponent<String>>;

#[derive(Clone, Copy, PartialEq)]
enum Axis {
    Columns,
    Rows,
}

pub(super) fn container(style: &Style, room: Room) -> taffy::Style {
    let own: &Arrangement = &style.own.arrangement;
    let text = |tokens: &Tokens, axis| css(tokens.as_deref().unwrap_or_default(), axis, room);
    let template = |tokens: &Tokens, axis| {
        let is_bounded = count_tracks(tokens.as_deref().unwrap_or_default()) <= GRID_TRACKS;
        text(tokens, axis).parse::<Template>().ok().filter(|_| is_bounded).unwrap_or_default()
    };
    let implicit =
        |tokens: &Tokens, axis| text(tokens, axis).parse::<GridAutoTracks>().map(|tracks| tracks.0).unwrap_or_default();
    let [columns, rows] = [template(&own.columns, Axis::Columns), template(&own.rows, Axis::Rows)];
    taffy::Style {
        display: if style.own.inner == Inner::Grid { taffy::Display::Grid } else { taffy::Display::Flex },
        direction: if style.text.direction == Direction::Rtl { taffy::Direction::Rtl } else { taffy::Direction::Ltr },
        size: Size { width: Dimension::length(room.width), height: Dimension::auto() },
        min_size: Size { width: LengthPercentageAuto::auto(), height: LengthPercentageAuto::length(room.least_height) },
        flex_direction: match own.direction {
            FlexDirection::Row => taffy::FlexDirection::Row,
            FlexDirection::RowReverse => taffy::FlexDirection::RowReverse,
            FlexDirection::Column => taffy::FlexDirection::Column,
            FlexDirection::ColumnReverse => taffy::FlexDirection::ColumnReverse,
        },
        flex_wrap: match own.wrap {
            FlexWrap::NoWrap => taffy::FlexWrap::NoWrap,
            FlexWrap::Wrap => taffy::FlexWrap::Wrap,
            FlexWrap::Reverse => taffy::FlexWrap::WrapReverse,
        },
        gap: Size {
            width: LengthPercentage::length(room.across(own.column_gap).max(0.0).floor()),
            height: LengthPercentage::length(own.row_gap.pixels.clamp(0.0, room.width / 4.0)),
        },
        justify_content: spread(own.justify),
        align_content: spread(own.align_content),
        align_items: align(own.align).unwrap_or(AlignItems::NORMAL),
        justify_items: align(own.justify_items).unwrap_or(AlignItems::NORMAL),
        grid_template_columns: columns.tracks.into_iter().collect(),
        grid_template_column_names: columns.line_names.into_iter().map(FromIterator::from_iter).collect(),
        grid_template_rows: rows.tracks.into_iter().collect(),
        grid_template_row_names: rows.line_names.into_iter().map(FromIterator::from_iter).collect(),
        grid_auto_columns: implicit(&own.auto_columns, Axis::Columns).into_iter().collect(),
        grid_auto_rows: implicit(&own.auto_rows, Axis::Rows).into_iter().collect(),
        grid_auto_flow: text(&own.auto_flow, Axis::Rows).parse().unwrap_or_default(),
        grid_template_areas: own.areas.as_deref().and_then(areas),
        ..Default::default()
    }
}

/// Its sizes are those of its border box.
pub(super) fn item(style: &Style, container: &Style, room: Room) -> taffy::Style {
    let own = &style.own;
    let arrangement = &own.arrangement;
    let edges = |sides: [usize; 2]| {
        let edges = sides.iter().map(|side| style.edge(*side, room.width));
        if own.sizing == Sizing::Content { edges.sum() } else { 0.0 }
    };
    let is_in_grid = container.own.inner == Inner::Grid;
    let width = |length: Length| (room.across(length) + edges([LEFT, RIGHT])).clamp(0.0, room.width);
    let size = |length: Option<Length>| match length {
        None => Dimension::auto(),
        Some(length) if is_in_grid && length.share > 0.0 => Dimension::percent(length.share.min(1.0)),
        Some(length) => Dimension::length(width(length)),
    };
    let limit = |length: Option<Length>| match length {
        None => LengthPercentageAuto::auto(),
        Some(length) if is_in_grid && length.share > 0.0 => LengthPercentageAuto::percent(length.share.min(1.0)),
        Some(length) => LengthPercentageAuto::length(width(length)),
    };
    let margin = |side: usize| match own.margin[side] {
        Margin::Auto => LengthPercentageAuto::auto(),
        margin => LengthPercentageAuto::length((margin.of(room.width) * room.squeeze).clamp(0.0, room.width / 2.0)),
    };
    let height = own
        .height
        .filter(|height| height.share == 0.0)
        .map(|height| (height.pixels + edges([TOP, BOTTOM])).min(room.width));
    let line =
        |tokens: &Tokens| css(tokens.as_deref().unwrap_or_default(), Axis::Columns, room).parse().unwrap_or_default();
    taffy::Style {
        size: Size { width: size(own.width), height: Dimension::auto() },
        // `min-width: 0` would let a word be cut.
        min_size: Size {
            width: limit(own.min_width.filter(|width| width.of(room.width) > 0.0)),
            height: height.map_or(LengthPercentageAuto::auto(), LengthPercentageAuto::length),
        },
        max_size: Size { width: limit(own.max_width), height: LengthPercentageAuto::auto() },
        margin: taffy::Rect { top: margin(TOP), right: margin(RIGHT), bottom: margin(BOTTOM), left: margin(LEFT) },
        flex_grow: arrangement.grow,
        flex_shrink: arrangement.shrink.unwrap_or(1.0),
        flex_basis: size(arrangement.basis.filter(|_| container.own.arrangement.direction.is_row())),
        align_self: align(arrangement.align_self),
        justify_self: align(arrangement.justify_self),
        grid_column: taffy::Line { start: line(&arrangement.column_start), end: line(&arrangement.column_end) },
        grid_row: taffy::Line { start: line(&arrangement.row_start), end: line(&arrangement.row_end) },
        ..Default::default()
    }
}

impl Room {
    fn across(self, length: Length) -> f32 {
        length.of(self.width) * self.squeeze
    }
}

fn align(packing: Packing) -> Option<AlignItems> {
    match packing {
        Packing::Stretch => Some(AlignItems::STRETCH),
        Packing::Start => Some(AlignItems::FLEX_START),
        Packing::Baseline => Some(AlignItems::BASELINE),
        Packing::Center => Some(AlignItems::SAFE_CENTER),
        Packing::End => Some(AlignItems::SAFE_FLEX_END),
        Packing::Normal | Packing::Between | Packing::Around | Packing::Evenly => None,
    }
}

fn spread(packing: Packing) -> AlignContent {
    match packing {
        Packing::Normal => AlignContent::NORMAL,
        Packing::Stretch => AlignContent::STRETCH,
        Packing::Start | Packing::Baseline => AlignContent::FLEX_START,
        Packing::Center => AlignContent::SAFE_CENTER,
        Packing::End => AlignContent::SAFE_FLEX_END,
        Packing::Between => AlignContent::SPACE_BETWEEN,
        Packing::Around => AlignContent::SPACE_AROUND,
        Packing::Evenly => AlignContent::SPACE_EVENLY,
    }
}

/// How many tracks a list has at least.
pub(super) fn count_tracks(tokens: &[Token]) -> usize {
    let count = |token: &Token| match token {
        Token::Function(name, _) if &**name == "[" => 0,
        Token::Function(name, arguments) if &**name == "repeat" => {
            let times = if let Some(Token::Number(times)) = arguments.first() { *times as usize } else { 1 };
            times.saturating_mul(count_tracks(arguments.get(2..).unwrap_or_default()))
        }
        _ => 1,
    };
    tokens.iter().map(count).fold(0, usize::saturating_add)
}

/// A value as taffy's parser takes it: in pixels, with small numbers, and with rows that can grow.
fn css(tokens: &[Token], axis: Axis, room: Room) -> String {
    let narrowest = room.width / GRID_TRACKS as f32;
    let mut text = String::new();
    for token in tokens {
        let _ = match token {
            Token::Ident(word) => write!(text, "{word} "),
            Token::Delim(sign) => write!(text, "{sign} "),
            Token::Number(number) if *number != 0.0 => {
                write!(text, "{} ", (*number as i32).clamp(-(GRID_TRACKS as i32), GRID_TRACKS as i32))
            }
            Token::Dimension(share, unit) if &**unit == "fr" => write!(text, "{}fr ", share.max(0.0)),
            _ if let Some(length) = Length::parse(token, &Units::MEASURED) => match axis {
                Axis::Columns => write!(text, "{}px ", room.across(length).clamp(0.0, room.width)),
                Axis::Rows => write!(text, "minmax({}px, auto) ", length.pixels.clamp(0.0, room.width)),
            },
            Token::Function(name, inner) if &**name == "[" => write!(text, "[{}] ", css(inner, axis, room)),
            Token::Function(name, _) if axis == Axis::Rows && &**name != "repeat" => write!(text, "auto "),
            // Tracks of next to no width would be repeated without end.
            Token::Function(name, inner)
                if is_filled_with_specks(inner, narrowest / room.squeeze, room) && &**name == "repeat" =>
            {
                write!(text, "auto ")
            }
            Token::Function(name, inner) => write!(text, "{name}({}) ", css(inner, axis, room)),
            _ => Ok(()),
        };
    }
    text
}

fn is_filled_with_specks(arguments: &[Token], narrowest: f32, room: Room) -> bool {
    let least = |track: &Token| match track {
        Token::Function(name, inner) if &**name == "minmax" => Length::parse(inner.first()?, &Units::MEASURED),
        track => Length::parse(track, &Units::MEASURED),
    };
    let tracks = arguments.get(2..).unwrap_or_default();
    let width: f32 = tracks.iter().filter_map(least).map(|length| length.of(room.width)).sum();
    arguments.first().and_then(Token::ident).is_some() && width < narrowest * tracks.len() as f32
}

fn areas(rows: &[Token]) -> Option<GridTemplateAreas<String>> {
    let rows = rows.iter().filter_map(|row| if let Token::String(row) = row { Some(row) } else { None });
    let mut areas = Vec::<GridTemplateArea<String>>::new();
    let [mut row_count, mut column_count] = [0; 2];
    for (row, names) in (1..=GRID_TRACKS as u16).zip(rows) {
        for (column, name) in (1..=GRID_TRACKS as u16).zip(names.to_lowercase().split_whitespace()) {
            row_count = row;
            column_count = column.max(column_count);
            if let Some(area) = areas.iter_mut().find(|area| area.name == name) {
                area.row_end = row + 1;
                area.column_end = area.column_end.max(column + 1);
            } else if !name.starts_with('.') && areas.len() < GRID_TRACKS {
                areas.push(GridTemplateArea {
                    name: name.into(),
                    row_start: row,
                    row_end: row + 1,
                    column_start: column,
                    column_end: column + 1,
                });
            }
        }
    }
    (row_count > 0).then(|| GridTemplateAreas { areas: areas.into_iter().collect(), row_count, column_count })
}
