//! One texture of a fixed size, in cells that pictures stream into. The longest unseen gives way first.

use std::collections::HashMap;

use glam::{UVec2, uvec2};
use image::RgbaImage;

use crate::gl::{Gpu, Sampling, Texture};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(pub u64);

pub struct Atlas {
    pub texture: Texture,
    pub cell: UVec2,
    cells: Vec<Cell>,
    homes: HashMap<Key, usize>,
    clock: u64,
    first_revision: u64,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    key: Option<Key>,
    /// What its picture was put with, once that has come.
    measure: Option<UVec2>,
    seen: u64,
}

impl Atlas {
    pub fn new(gpu: &Gpu, size: UVec2, cell: UVec2) -> Self {
        let cells = vec![Cell::default(); (size / cell).element_product() as usize];
        let homes = HashMap::with_capacity(2 * cells.len() + 2);
        let texture = gpu.blank(size, Sampling::Flat);
        Self { first_revision: texture.revision(), texture, cell, cells, homes, clock: 0 }
    }

    /// Keeps these pictures' cells from being taken until the next call.
    pub fn keep(&mut self, keys: impl Iterator<Item = Key>) {
        self.clock += 1;
        for &home in keys.filter_map(|key| self.homes.get(&key)) {
            self.cells[home].seen = self.clock;
        }
    }

    /// Gives a cell to a picture that has none, if there is one to give. It is then to be made.
    pub fn reserve(&mut self, key: Key) -> bool {
        if self.homes.contains_key(&key) {
            return false;
        }
        let stalest =
            self.cells.iter().enumerate().filter(|(_, cell)| cell.seen < self.clock).min_by_key(|(_, cell)| cell.seen);
        let Some((home, cell)) = stalest else { return false };
        if let Some(evicted) = cell.key {
            self.homes.remove(&evicted);
        }
        self.homes.insert(key, home);
        self.cells[home] = Cell { key: Some(key), measure: None, seen: self.clock };
        true
    }

    /// A picture that was made for cells of another size is dropped.
    pub fn put(&mut self, key: Key, image: &RgbaImage, measure: UVec2) {
        if let Some(&home) = self.homes.get(&key).filter(|_| self.cell == image.dimensions().into()) {
            self.texture.write(self.corner(home), self.cell, image);
            self.cells[home].measure = Some(measure);
        }
    }

    /// It is the same for as long as a picture is in this atlas, and in no other.
    pub fn identity(&self, key: Key) -> u64 {
        key.0 ^ self.first_revision.rotate_right(16)
    }

    /// A picture's corner and measure.
    pub fn find(&self, key: Key) -> Option<(UVec2, UVec2)> {
        let home = *self.homes.get(&key)?;
        Some((self.corner(home), self.cells[home].measure?))
    }

    fn corner(&self, home: usize) -> UVec2 {
        let columns = self.texture.size().x / self.cell.x;
        uvec2(home as u32 % columns, home as u32 / columns) * self.cell
    }
}
