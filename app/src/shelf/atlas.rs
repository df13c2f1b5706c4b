//! One texture that holds the jackets of the books in view. The longest unseen gives way first.

use glam::{UVec2, Vec4, uvec2, vec4};
use octavo_geometry::Facing;
use octavo_reader_fsm::Volume;

use super::jacket::{BLEED, Cut, Jacket};
use crate::gl::{Gpu, Sampling, Texture};

/// 32 MiB, and twice that on a dense screen.
const SIZE: UVec2 = uvec2(4096, 2048);

pub struct Atlas {
    pub texture: Texture,
    pub cut: Cut,
    cells: Vec<Cell>,
    /// Each book's cell, if it has one.
    homes: Vec<Option<u16>>,
    clock: u64,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    volume: Option<Volume>,
    /// The width of the spine, once the jacket has come.
    spine: Option<u32>,
    seen: u64,
}

/// Where a jacket is in its texture, as `book.fx` wants it.
#[derive(Clone, Copy)]
pub struct Patch {
    pub frame: Vec4,
    pub cover_start: f32,
}

impl Patch {
    pub fn new(corner: UVec2, cut: Cut, spine: u32, texture: UVec2) -> Self {
        let (corner, width) = ((corner + BLEED).as_vec2() / texture.as_vec2(), texture.x as f32);
        let frame = vec4(corner.x, corner.y, spine as f32 / width, cut.cover as f32 / width);
        Self { frame, cover_start: (cut.spine + 2 * BLEED) as f32 / width }
    }
}

impl Atlas {
    /// The texture's size, and the largest cut up to `height` pixels at which it holds `count` jackets.
    pub fn plan(gpu: &Gpu, scale: f32, facing: Facing, height: f32, count: usize) -> (UVec2, Cut) {
        let size = (SIZE * uvec2(1, if scale < 1.5 { 1 } else { 2 })).min(UVec2::splat(gpu.largest_texture()));
        // A book that shows its spine shows its cover only at a glancing angle.
        let cut = |steps: u32| Cut::new(32 * steps, if facing == Facing::Cover { 0.7 } else { 0.14 });
        let fitting = (1..=(height / 32.0).ceil() as u32)
            .rev()
            .map(cut)
            .find(|&cut| grid(size, cut).element_product() as usize >= count);
        (size, fitting.unwrap_or(cut(1)))
    }

    pub fn new(gpu: &Gpu, size: UVec2, cut: Cut) -> Self {
        let cells = vec![Cell::default(); grid(size, cut).element_product().min(u16::MAX.into()) as usize];
        Self { texture: gpu.blank(size, Sampling::Flat), cut, cells, homes: Vec::new(), clock: 0 }
    }

    /// Keeps these books' cells from being taken until the next call.
    pub fn keep(&mut self, volumes: impl Iterator<Item = Volume>) {
        self.clock += 1;
        for volume in volumes {
            self.home(volume).into_iter().for_each(|home| self.cells[home].seen = self.clock);
        }
    }

    /// Gives a cell to a book that has none, if there is one to give. Its jacket is then to be made.
    pub fn reserve(&mut self, volume: Volume) -> bool {
        if self.home(volume).is_some() {
            return false;
        }
        let stalest =
            self.cells.iter().enumerate().filter(|(_, cell)| cell.seen < self.clock).min_by_key(|(_, cell)| cell.seen);
        let Some((home, cell)) = stalest else { return false };
        cell.volume.into_iter().for_each(|evicted| self.forget(evicted));
        self.homes.resize(self.homes.len().max(volume.0 as usize + 1), None);
        self.homes[volume.0 as usize] = Some(home as u16);
        self.cells[home] = Cell { volume: Some(volume), spine: None, seen: self.clock };
        true
    }

    pub fn forget(&mut self, volume: Volume) {
        if let Some(home) = self.homes.get_mut(volume.0 as usize).and_then(Option::take) {
            self.cells[usize::from(home)] = Cell::default();
        }
    }

    pub fn put(&mut self, volume: Volume, cut: Cut, jacket: &Jacket) {
        if let Some(home) = self.home(volume).filter(|_| cut == self.cut) {
            self.texture.write(self.corner(home), jacket.image.dimensions().into(), &jacket.image);
            self.cells[home].spine = Some(jacket.spine);
        }
    }

    pub fn patch(&self, volume: Volume) -> Option<Patch> {
        let home = self.home(volume)?;
        Some(Patch::new(self.corner(home), self.cut, self.cells[home].spine?, self.texture.size()))
    }

    fn home(&self, volume: Volume) -> Option<usize> {
        self.homes.get(volume.0 as usize)?.map(usize::from)
    }

    fn corner(&self, home: usize) -> UVec2 {
        let columns = grid(self.texture.size(), self.cut).x;
        uvec2(home as u32 % columns, home as u32 / columns) * cell_size(self.cut)
    }
}

fn cell_size(cut: Cut) -> UVec2 {
    uvec2(cut.width(), cut.height + 2 * BLEED)
}

fn grid(size: UVec2, cut: Cut) -> UVec2 {
    size / cell_size(cut)
}
