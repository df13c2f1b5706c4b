//! The shadows, background and borders of a box.

mod background;
mod gradient;

use std::ops::Range;

pub(crate) use background::{Area, layers};
pub(crate) use gradient::is_drawable;
use resvg::tiny_skia::Transform;

use crate::flow::Panel;
use crate::inline::Setter;
use crate::limits::Allowance;
use crate::print::{Item, mapped};
use crate::setup::Rect;
use crate::style::{BOTTOM, Border, Display, Grid, LEFT, RIGHT, Stroke, Style, TOP, Visibility, WritingMode};

/// More than a page of any size shows.
const MOST_DASHES: u32 = 4096;

impl Setter<'_> {
    /// Prints the part of a box that lies within `span`. One that runs on to another page is left open on that side.
    pub fn print_panel(&self, panel: &Panel, span: &Range<f32>, dashes: &Allowance) -> Vec<Item> {
        let style = &*panel.style;
        let mut whole = panel.rect;
        if style.own.display == Display::Cell && style.text.grid == Grid::Collapse {
            // Collapsed borders lie on top of those of the next cell.
            whole.width += style.own.border[RIGHT].width;
            whole.height += style.own.border[BOTTOM].width;
        }
        let ends_here = whole.bottom() <= span.end + style.own.border[BOTTOM].width + 0.5;
        let top = whole.y.max(span.start).round();
        let bottom = if ends_here { whole.bottom() } else { span.end }.round();
        let rect = Rect::new(whole.x.round(), top, whole.right().round() - whole.x.round(), bottom - top);
        let is_closed = [whole.y + 0.5 >= span.start, true, ends_here, true];
        let mut items = Vec::from_iter(background(style, rect, is_closed));
        if style.has_art() {
            // A picture that is sized by its box would be vast behind one of many pages.
            let is_by_part = whole.height > self.frame.depth && style.own.effects.background_size.is_some();
            let area = Area {
                rect: if is_by_part { rect } else { whole },
                shown: rect,
                radius: radius(style, rect, is_closed),
                px: self.frame.px() * panel.scale,
                has_text: panel.has_text,
                shows_whole: false,
            };
            items.extend(self.upright_layers(style, area));
        }
        shadows(style, rect, is_closed, &mut items);
        borders(style, rect, is_closed, dashes, &mut items);
        items
    }

    /// Pictures stay upright among vertical lines, so they are placed on the turned page and then turned back.
    fn upright_layers(&self, style: &Style, area: Area) -> Vec<Item> {
        let Some(pictures) = self.pictures else { return Vec::new() };
        if self.frame.mode == WritingMode::Horizontal {
            return layers(style, area, pictures);
        }
        let turn = Transform::from_row(0.0, 1.0, -1.0, 0.0, 0.0, 0.0);
        let turned = Area { rect: mapped(area.rect, turn), shown: mapped(area.shown, turn), ..area };
        let mut items = layers(style, turned, pictures);
        for item in &mut items {
            item.transform(Transform::from_row(0.0, -1.0, 1.0, 0.0, 0.0, 0.0));
        }
        items
    }
}

/// An outer shadow is not painted under its box, so it may come after the background.
pub(crate) fn shadows(style: &Style, rect: Rect, is_closed: [bool; 4], out: &mut Vec<Item>) {
    for shadow in style.own.effects.shadows.iter().rev().filter(|_| style.text.visibility == Visibility::Visible) {
        let spread = if shadow.is_inset { -shadow.spread } else { shadow.spread };
        let [x, y] = shadow.offset;
        out.push(Item::Shadow {
            rect,
            cast: Rect::new(rect.x + x, rect.y + y, rect.width, rect.height).grown(spread),
            color: style.color(shadow.paint),
            radius: radius(style, rect, is_closed),
            blur: shadow.blur,
            is_inset: shadow.is_inset,
        });
    }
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
        return out.push(Item::Ring { rect, color: style.color(paint), radius, width });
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
        let color = style.color(border.paint);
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
