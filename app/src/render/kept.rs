//! A picture that lasts from frame to frame. It is cut into tiles, and each remembers what it was drawn from.

use std::cell::Cell;

use glam::{IVec2, UVec2, Vec2, uvec2};

use crate::gl::{Gpu, Sampling, Smoothing, Target, Texture};

/// The longest side of a tile. A software renderer draws one, smoothed, in less than the time of two bare frames.
pub const TILE: u32 = 256;

pub struct Kept {
    pub(super) target: Target,
    tile: UVec2,
    contents: Vec<Cell<Option<Contents>>>,
}

#[derive(Clone, Copy, Hash)]
pub(super) struct Contents {
    pub fingerprint: u64,
    pub smoothing: Smoothing,
}

pub(super) struct Tile<'a> {
    /// Its bottom left corner.
    pub corner: UVec2,
    pub size: UVec2,
    pub contents: &'a Cell<Option<Contents>>,
    /// In the picture's clip space, with a pixel to spare.
    bounds: [Vec2; 2],
}

impl Kept {
    pub fn new(gpu: &Gpu, size: UVec2, sampling: Sampling) -> Result<Self, String> {
        let target = Target::flat(gpu, size, sampling)?;
        let across = target.size().map(|side| side.div_ceil(TILE));
        let tile = (target.size() + across - 1) / across;
        Ok(Self { target, tile, contents: vec![Cell::new(None); across.element_product() as usize] })
    }

    /// Puts a picture of this size in `slot`, unless one is there.
    pub fn fit(slot: &mut Option<Self>, gpu: &Gpu, size: UVec2) -> Result<(), String> {
        slot.take_if(|kept| kept.size() != size.max(UVec2::ONE));
        if slot.is_none() {
            *slot = Some(Self::new(gpu, size, Sampling::Flat)?);
        }
        Ok(())
    }

    pub fn size(&self) -> UVec2 {
        self.target.size()
    }

    /// Its bottom row comes first.
    pub fn texture(&self) -> &Texture {
        &self.target.picture
    }

    pub(super) fn tiles(&self) -> impl Iterator<Item = Tile<'_>> {
        let columns = self.size().x.div_ceil(TILE);
        (0..).zip(&self.contents).map(move |(index, contents)| {
            let corner = uvec2(index % columns, index / columns) * self.tile;
            let size = self.tile.min(self.size().saturating_sub(corner));
            let bounds = [corner.as_vec2() - 1.0, (corner + size).as_vec2() + 1.0];
            Tile { corner, size, contents, bounds: bounds.map(|at| 2.0 * at / self.size().as_vec2() - 1.0) }
        })
    }
}

impl Tile<'_> {
    /// `other` is of a picture whose corner lies `at` in this one's.
    pub fn overlaps(&self, other: &Tile, at: IVec2) -> bool {
        let offset = other.corner.as_ivec2() + at - self.corner.as_ivec2();
        offset.cmplt(self.size.as_ivec2()).all() && (-offset).cmplt(other.size.as_ivec2()).all()
    }

    pub fn touches(&self, [least, most]: [[f32; 2]; 2]) -> bool {
        self.bounds[0].cmplt(most.into()).all() && self.bounds[1].cmpgt(least.into()).all()
    }
}
