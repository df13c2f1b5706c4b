//! How much of each sheet is shown when margins are trimmed.
//!
//! The same amount is taken from every sheet, so that the print keeps one size, but never any of its ink.

use egui::emath::RectTransform;
use egui::{Pos2, Rangef, Rect, Vec2, pos2, vec2};
use octavo_publication::ItemIndex;

use super::stack::Stack;

/// How many sheets are looked at.
const SAMPLE: usize = 9;
/// What is left round the ink, as a share of it. At the sides it is more than curves into the gutter.
const MARGIN: Vec2 = vec2(0.05, 0.025);
/// However little the sheets have on them, this share of each side is kept.
const LEAST: f32 = 0.4;
const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

/// What a full page has ink on, in shares of a sheet.
#[derive(Clone, Copy)]
pub struct Trim(Rect);

impl Trim {
    /// It blocks.
    pub fn of(stack: &Stack) -> Self {
        let count = stack.len().min(SAMPLE);
        let sheets = (0..count).map(|index| ItemIndex((2 * index + 1) * stack.len() / (2 * count)));
        let ink =
            |sheet| Some(RectTransform::from_to(stack.whole(sheet), WHOLE).transform_rect(stack.survey(sheet).ink?));
        let inks: Vec<_> = sheets.filter_map(ink).collect();
        // Some sheets are half empty, and a few have pictures that run to the edge.
        let usual = |measure: fn(&Rect) -> f32, rank: f32| {
            let mut values: Vec<_> = inks.iter().map(measure).collect();
            values.sort_by(f32::total_cmp);
            values.get((values.len() as f32 * rank) as usize).copied().unwrap_or(measure(&WHOLE))
        };
        let across = Rangef::point(usual(|ink| ink.center().x, 0.5)).expand(usual(Rect::width, 0.75).max(LEAST) / 2.0);
        let top = usual(Rect::top, 0.25).min(1.0 - LEAST);
        Self(Rect::from_x_y_ranges(across, top..=usual(Rect::bottom, 0.75).max(top + LEAST)))
    }

    /// The factor by which it changes a sheet's width over its height.
    pub fn stretch(self) -> f32 {
        with_margin(self.0, WHOLE).aspect_ratio()
    }

    /// Of a sheet that has this ink.
    pub fn shown(self, sheet: Rect, ink: Option<Rect>) -> Rect {
        let usual = RectTransform::from_to(WHOLE, sheet).transform_rect(self.0);
        let ink = ink.unwrap_or(usual);
        // Left and right pages have their print at different distances from the left edge.
        let is_full_width = ink.width() > 0.9 * usual.width();
        let across =
            if is_full_width { Rangef::point(ink.center().x).expand(usual.width() / 2.0) } else { usual.x_range() };
        with_margin(
            Rect::from_x_y_ranges(holding(across, ink.x_range()), holding(usual.y_range(), ink.y_range())),
            sheet,
        )
    }
}

fn with_margin(ink: Rect, sheet: Rect) -> Rect {
    let size = (ink.size() * (Vec2::splat(1.0) + 2.0 * MARGIN)).min(sheet.size());
    let room = Rect::from_center_size(sheet.center(), sheet.size() - size);
    Rect::from_center_size(room.clamp(ink.center()), size)
}

/// Moves a stretch as little as it takes to hold the ink, or else takes the ink's own.
fn holding(usual: Rangef, ink: Rangef) -> Rangef {
    let shift = (ink.max - usual.max).max(0.0) + (ink.min - usual.min).min(0.0);
    if ink.span() > usual.span() { ink } else { Rangef::new(usual.min + shift, usual.max + shift) }
}
