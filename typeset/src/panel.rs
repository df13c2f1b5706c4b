//! The background colour and the borders of a box.

use std::ops::Range;

use crate::limits::Allowance;
use crate::print::Item;
use crate::setup::{Frame, Rect};
use crate::style::{BOTTOM, Border, Display, Grid, LEFT, RIGHT, Stroke, Style, TOP};

/// More than a page of any size shows.
const MOST_DASHES: u32 = 4096;

/// Prints the part of a box that lies within `span`. A box that runs on to another page is left open on that side.
pub(crate) fn print_part(
    style: &Style,
    mut whole: Rect,
    span: &Range<f32>,
    frame: &Frame,
    dashes: &Allowance,
    out: &mut Vec<Item>,
) {
    if style.own.display == Display::Cell && style.text.grid == Grid::Collapse {
        // Collapsed borders lie on top of those of the next cell.
        whole.width += style.own.border[RIGHT].width;
        whole.height += style.own.border[BOTTOM].width;
    }
    let ends_here = whole.bottom() <= span.end + style.own.border[BOTTOM].width + 0.5;
    let top = whole.y.max(span.start).round();
    let bottom = if ends_here { whole.bottom() } else { span.end }.round();
    let left = whole.x.max(frame.left).round();
    let right = whole.right().min(frame.left + frame.measure + 1.0).round();
    let rect = Rect::new(left, top, right - left, bottom - top);
    let is_closed = [whole.y + 0.5 >= span.start, true, ends_here, true];
    out.extend(background(style, rect, is_closed));
    borders(style, rect, is_closed, dashes, out);
}

/// Corners are round only on a box that is whole, and has no border or the same solid one all round.
pub(crate) fn radius(style: &Style, rect: Rect, is_closed: [bool; 4]) -> f32 {
    let [first, others @ ..] = style.own.border;
    let is_even = others.iter().all(|other| other.width == first.width && (first.width == 0.0 || *other == first));
    let can_be_round = is_even && is_closed == [true; 4] && (first.width == 0.0 || first.stroke == Stroke::Solid);
    if can_be_round { style.own.radius.of(rect.width.min(rect.height)).max(0.0) } else { 0.0 }
}

pub(crate) fn background(style: &Style, rect: Rect, is_closed: [bool; 4]) -> Option<Item> {
    let color = style.background();
    let radius = radius(style, rect, is_closed);
    (!color.is_clear()).then_some(Item::Background { rect, color, radius })
}

/// Once a page's `dashes` are used up, its other borders are solid.
pub(crate) fn borders(style: &Style, rect: Rect, is_closed: [bool; 4], dashes: &Allowance, out: &mut Vec<Item>) {
    let Border { width, paint, .. } = style.own.border[TOP];
    let radius = radius(style, rect, is_closed);
    if radius > 0.0 && width > 0.0 {
        return out.push(Item::Ring { rect, color: paint.or(style.text.color), radius, width });
    }
    let [top, bottom] = [TOP, BOTTOM].map(|side| style.own.border[side].width);
    let [left, right] = [LEFT, RIGHT].map(|side| style.own.border[side].width.min(rect.width));
    let strips = [
        Rect { height: top, ..rect },
        Rect { x: rect.right() - right, width: right, ..rect },
        Rect { y: rect.bottom() - bottom, height: bottom, ..rect },
        Rect { width: left, ..rect },
    ];
    for side in (0..4usize).filter(|side| is_closed[*side] && style.own.border[*side].width > 0.0) {
        let border = &style.own.border[side];
        let color = border.paint.or(style.text.color);
        out.extend(
            strokes(strips[side], border, side.is_multiple_of(2), dashes)
                .into_iter()
                .map(|rect| Item::Rule { rect, color }),
        );
    }
}

/// The solid pieces of one side of a border.
fn strokes(strip: Rect, border: &Border, is_level: bool, allowance: &Allowance) -> Vec<Rect> {
    let length = if is_level { strip.width } else { strip.height };
    let width = border.width;
    let piece = |along: f32, long: f32, across: f32, thick: f32| {
        if is_level {
            Rect { x: strip.x + along, y: strip.y + across, width: long, height: thick }
        } else {
            Rect { x: strip.x + across, y: strip.y + along, width: thick, height: long }
        }
    };
    let dashes = |dash: f32, period: f32| {
        let count = ((length / period).ceil() as u32).min(MOST_DASHES);
        if !allowance.take(count.into()) {
            return vec![strip];
        }
        let starts = (0..count).map(|number| number as f32 * period);
        starts.map(|start| piece(start, dash.min(length - start), 0.0, width)).collect()
    };
    match border.stroke {
        Stroke::Dotted => dashes(width, 3.0 * width),
        Stroke::Dashed => dashes(4.0 * width, 7.0 * width),
        Stroke::Double if width >= 3.0 => {
            let third = (width / 3.0).round();
            vec![piece(0.0, length, 0.0, third), piece(0.0, length, width - third, third)]
        }
        _ => vec![strip],
    }
}
