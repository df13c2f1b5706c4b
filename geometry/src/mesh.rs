//! Triangles in memory that the caller owns.

use glam::{Vec2, Vec3};

use crate::Error;

/// What a vertex is made of. Texture coordinates are (across, down) from 0 to 1 unless said otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Surface {
    /// The outside of the front board.
    Cover,
    /// The outside of the spine.
    Spine,
    /// The rest of the case.
    Cloth,
    /// Cut edges of leaves. The first coordinate is the depth into the stack, in page widths.
    Edges,
    /// The first coordinate is as for `Edges`.
    Headband,
    /// The marker that hangs from the tail.
    Ribbon,
    /// The first coordinate runs from the spine to the fore-edge, on either side.
    Page,
    /// As `Page`.
    Endpaper,
    /// Wood whose grain runs along x.
    Shelf,
    /// Wood whose grain runs along y.
    Upright,
    /// The back of a bookcase.
    Panel,
}

impl Surface {
    /// Each at the index of its number.
    pub const ALL: [Self; 11] = {
        use Surface::*;
        [Cover, Spine, Cloth, Edges, Headband, Ribbon, Page, Endpaper, Shelf, Upright, Panel]
    };
}

/// How much a mesh can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Room {
    /// The length of each vertex array.
    pub vertices: usize,
    /// Three for each triangle.
    pub indices: usize,
}

/// An indexed triangle list with one array for each attribute. Triangles run anticlockwise seen from outside.
#[derive(Debug)]
pub struct Mesh<'a> {
    positions: &'a mut [[f32; 3]],
    normals: &'a mut [[f32; 3]],
    uvs: &'a mut [[f32; 2]],
    surfaces: &'a mut [u8],
    indices: &'a mut [u32],
    /// Goes on counting past the end, so that generators need to check only once.
    wanted: Room,
}

#[derive(Clone, Copy)]
pub(crate) struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
}

impl Mesh<'_> {
    /// Places of the vertices written so far.
    pub fn positions(&self) -> &[[f32; 3]] {
        written(self.positions, self.wanted.vertices)
    }

    /// Their unit normals.
    pub fn normals(&self) -> &[[f32; 3]] {
        written(self.normals, self.wanted.vertices)
    }

    /// Their texture coordinates.
    pub fn uvs(&self) -> &[[f32; 2]] {
        written(self.uvs, self.wanted.vertices)
    }

    /// Their [`Surface`] numbers.
    pub fn surfaces(&self) -> &[u8] {
        written(self.surfaces, self.wanted.vertices)
    }

    /// The triangles written so far.
    pub fn indices(&self) -> &[u32] {
        written(self.indices, self.wanted.indices)
    }

    pub(crate) fn next_vertex(&self) -> u32 {
        self.wanted.vertices as u32
    }

    pub(crate) fn next_index(&self) -> u32 {
        self.wanted.indices as u32
    }

    #[inline]
    pub(crate) fn vertex(&mut self, surface: Surface, vertex: Vertex) {
        let at = self.wanted.vertices;
        self.wanted.vertices += 1;
        if let (Some(position), Some(normal), Some(uv), Some(kind)) =
            (self.positions.get_mut(at), self.normals.get_mut(at), self.uvs.get_mut(at), self.surfaces.get_mut(at))
        {
            *position = vertex.position.into();
            *normal = vertex.normal.into();
            *uv = vertex.uv.into();
            *kind = surface as u8;
        }
    }

    #[inline]
    pub(crate) fn triangle(&mut self, corners: [u32; 3]) {
        let at = self.wanted.indices;
        self.wanted.indices += 3;
        if let Some(indices) = self.indices.get_mut(at..at + 3) {
            indices.copy_from_slice(&corners);
        }
    }

    /// Fails, and empties the mesh, if anything did not fit.
    pub(crate) fn finish(&mut self) -> Result<(), Error> {
        let room = self.positions.len().min(self.normals.len()).min(self.uvs.len()).min(self.surfaces.len());
        if self.wanted.vertices > room || self.wanted.indices > self.indices.len() {
            self.wanted = Room { vertices: 0, indices: 0 };
            return Err(Error::OutOfRoom);
        }
        Ok(())
    }
}

impl<'a> Mesh<'a> {
    /// An empty mesh over the caller's arrays.
    pub fn new(
        positions: &'a mut [[f32; 3]],
        normals: &'a mut [[f32; 3]],
        uvs: &'a mut [[f32; 2]],
        surfaces: &'a mut [u8],
        indices: &'a mut [u32],
    ) -> Self {
        Self { positions, normals, uvs, surfaces, indices, wanted: Room { vertices: 0, indices: 0 } }
    }
}

fn written<T>(items: &[T], count: usize) -> &[T] {
    &items[..count.min(items.len())]
}

/// Heap memory for a [`Mesh`], for callers that have none of their own.
#[derive(Clone, Debug)]
pub struct MeshBuffer {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    uvs: Vec<[f32; 2]>,
    surfaces: Vec<u8>,
    indices: Vec<u32>,
}

impl MeshBuffer {
    /// Allocates once.
    pub fn new(Room { vertices, indices }: Room) -> Self {
        Self {
            positions: vec![[0.0; 3]; vertices],
            normals: vec![[0.0; 3]; vertices],
            uvs: vec![[0.0; 2]; vertices],
            surfaces: vec![0; vertices],
            indices: vec![0; indices],
        }
    }

    /// An empty mesh over this memory.
    pub fn mesh(&mut self) -> Mesh<'_> {
        Mesh::new(&mut self.positions, &mut self.normals, &mut self.uvs, &mut self.surfaces, &mut self.indices)
    }
}
