//! The sizes that a style gives a box.

use crate::css::Length;
use crate::style::*;

/// No box is larger, in CSS pixels.
pub(super) const ENDLESS: f32 = 1e5;

/// The room that a box's percentages refer to.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub width: f32,
    /// `None` if it depends on the content.
    pub height: Option<f32>,
}

/// What a style says of the width, or of the height, of a content box.
pub(super) struct Axis {
    pub size: Option<f32>,
    least: f32,
    most: f32,
}

impl Axis {
    pub fn both(style: &Style, room: Room) -> [Self; 2] {
        let own = &style.own;
        let axis = |lengths: [Option<Length>; 3], whole: Option<f32>, sides: [usize; 2]| {
            let edges = sides.iter().filter(|_| own.sizing == Sizing::Border).map(|side| style.edge(*side, room.width));
            let resolve = |length: Length| Some(length.of(whole.or((length.share == 0.0).then_some(0.0))?));
            let [size, least, most] = lengths.map(|length| Some(resolve(length?)? - edges.clone().sum::<f32>()));
            Self { size, least: least.unwrap_or(0.0).clamp(0.0, ENDLESS), most: most.unwrap_or(ENDLESS).min(ENDLESS) }
        };
        [
            axis([own.width, own.min_width, own.max_width], Some(room.width), [LEFT, RIGHT]),
            axis([own.height, own.min_height, own.max_height], room.height, [TOP, BOTTOM]),
        ]
    }

    pub fn limit(&self, size: f32) -> f32 {
        size.min(self.most).max(self.least)
    }
}

/// How spare room is shared among `count` items: what lies before the first, and between each two.
pub(super) fn pack(packing: Packing, spare: f32, count: usize) -> (f32, f32) {
    match packing {
        Packing::Normal | Packing::Stretch | Packing::Start | Packing::Baseline => (0.0, 0.0),
        Packing::Center => (spare / 2.0, 0.0),
        Packing::End => (spare, 0.0),
        Packing::Between => (0.0, spare.max(0.0) / (count.max(2) - 1) as f32),
        Packing::Evenly => (spare / (count + 1) as f32, spare / (count + 1) as f32),
        Packing::Around => (spare / count.max(1) as f32 / 2.0, spare / count.max(1) as f32),
    }
}
