//! The leaves that stand bunched at the gutter while a page is held.

use glam::Vec3;

use crate::render::material;

/// Half its thickness, in page widths. The most leaves the inner margins' text clear.
pub const THINNEST: f32 = 0.007;
const THICKEST: f32 = 0.03;
/// It is half as thick as it can be with this many pages.
const MIDDLING: f32 = 90.0;

material! {
    pub struct Bunch from "bunch.fx" {
        parameters {
            paper: Vec3,
            /// Half its thickness, and half the height of a page, in page widths.
            thickness: f32,
            head: f32,
        }
    }
}

impl Bunch {
    /// `room` is the share of the usual margin that the pages have.
    pub fn new(paper: Vec3, page_height: f32, pages: u32, room: f32) -> Self {
        let fullness = pages as f32 / (pages as f32 + MIDDLING);
        Self { paper, thickness: THINNEST + (room * THICKEST - THINNEST) * fullness, head: page_height / 2.0 }
    }
}
