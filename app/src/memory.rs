//! Frame memory: one block, taken at start and used from both ends.
//!
//! What lasts for a scene grows up from the bottom. Scratch grows down from the top, and is dropped with its [`Scratch`].

use std::marker::PhantomData;

use bytemuck::Pod;
use octavo_geometry::{Mesh, Room};

/// The unit of allocation. Its alignment serves every type that lives here.
type Cell = glam::Vec4;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("frame memory is full")]
pub struct Full;

pub struct FrameMemory {
    block: Box<[Cell]>,
    lasting: usize,
    most_lasting: usize,
    most_scratch: usize,
}

/// A slice at the lasting end, good until that end is cleared.
#[derive(Clone, Copy, Default)]
pub struct Span<T> {
    start: usize,
    length: usize,
    of: PhantomData<T>,
}

#[derive(Clone, Copy)]
pub struct Lasting<'a>(&'a [Cell]);

pub struct Scratch<'a> {
    free: &'a mut [Cell],
    used: usize,
    most: &'a mut usize,
}

/// In bytes.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub most_lasting: usize,
    pub most_scratch: usize,
    pub total: usize,
}

impl FrameMemory {
    pub fn new(bytes: usize) -> Self {
        Self { block: vec![Cell::ZERO; bytes / size_of::<Cell>()].into(), lasting: 0, most_lasting: 0, most_scratch: 0 }
    }

    pub fn clear_lasting(&mut self) {
        self.lasting = 0;
    }

    pub fn keep<T: Pod>(&mut self, length: usize) -> Result<(Span<T>, &mut [T]), Full> {
        let start = self.lasting;
        let cells = self.block.get_mut(start..start + cells::<T>(length)).ok_or(Full)?;
        self.lasting += cells.len();
        self.most_lasting = self.most_lasting.max(self.lasting);
        Ok((Span { start, length, of: PhantomData }, typed(cells, length)))
    }

    pub fn lasting(&self) -> Lasting<'_> {
        Lasting(&self.block[..self.lasting])
    }

    pub fn split(&mut self) -> (Lasting<'_>, Scratch<'_>) {
        let (lasting, free) = self.block.split_at_mut(self.lasting);
        (Lasting(lasting), Scratch { free, used: 0, most: &mut self.most_scratch })
    }

    pub fn usage(&self) -> Usage {
        let [most_lasting, most_scratch, total] =
            [self.most_lasting, self.most_scratch, self.block.len()].map(|n| n * size_of::<Cell>());
        Usage { most_lasting, most_scratch, total }
    }
}

impl<'a> Lasting<'a> {
    pub fn get<T: Pod>(self, span: Span<T>) -> &'a [T] {
        let bytes: &[u8] = bytemuck::cast_slice(&self.0[span.start..]);
        bytemuck::cast_slice(&bytes[..span.length * size_of::<T>()])
    }
}

impl<'a> Scratch<'a> {
    /// What the slice holds is left over from earlier frames.
    pub fn take<T: Pod>(&mut self, length: usize) -> Result<&'a mut [T], Full> {
        let cells =
            self.free.split_off_mut(self.free.len().checked_sub(cells::<T>(length)).ok_or(Full)?..).ok_or(Full)?;
        self.used += cells.len();
        *self.most = self.used.max(*self.most);
        Ok(typed(cells, length))
    }

    /// In bytes.
    pub fn room(&self) -> usize {
        size_of_val(self.free)
    }

    pub fn mesh(&mut self, Room { vertices, indices }: Room) -> Result<Mesh<'a>, Full> {
        Ok(Mesh::new(
            self.take(vertices)?,
            self.take(vertices)?,
            self.take(vertices)?,
            self.take(vertices)?,
            self.take(indices)?,
        ))
    }
}

fn cells<T>(length: usize) -> usize {
    (length * size_of::<T>()).div_ceil(size_of::<Cell>())
}

fn typed<T: Pod>(cells: &mut [Cell], length: usize) -> &mut [T] {
    let bytes: &mut [u8] = bytemuck::cast_slice_mut(cells);
    bytemuck::cast_slice_mut(&mut bytes[..length * size_of::<T>()])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_two_ends_share_the_block_and_never_overlap() {
        let mut memory = FrameMemory::new(160);
        let (span, kept) = memory.keep::<[u8; 3]>(20).unwrap();
        kept.fill([7; 3]);
        for _frame in 0..2 {
            let (lasting, mut scratch) = memory.split();
            scratch.take::<u32>(20).unwrap().fill(0);
            assert_eq!(scratch.take::<u8>(17), Err(Full));
            scratch.take::<u8>(16).unwrap().fill(0);
            assert_eq!(lasting.get(span), [[7; 3]; 20]);
        }
        assert_eq!((memory.usage().most_lasting, memory.usage().most_scratch), (64, 96));
        assert!(memory.keep::<u8>(97).is_err());
        memory.clear_lasting();
        assert!(memory.keep::<u8>(160).is_ok());
    }
}
