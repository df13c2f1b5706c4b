//! A rectangle on a page.

use hayro::kurbo;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl From<kurbo::Rect> for Area {
    fn from(rect: kurbo::Rect) -> Self {
        Self { left: rect.x0 as f32, top: rect.y0 as f32, right: rect.x1 as f32, bottom: rect.y1 as f32 }
    }
}

impl From<Area> for kurbo::Rect {
    fn from(area: Area) -> Self {
        Self::new(area.left.into(), area.top.into(), area.right.into(), area.bottom.into())
    }
}
