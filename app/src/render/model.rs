//! A mesh on the GPU.

use std::hash::BuildHasher;

use bytemuck::cast_slice;
use foldhash::quality::FixedState;
use octavo_geometry::Mesh;
use three_d::core::{ElementBuffer, Program, VertexBuffer};

use crate::gl::Gpu;
use crate::memory::{Full, Scratch};

pub struct Model {
    positions: VertexBuffer<[f32; 3]>,
    normals: VertexBuffer<[f32; 3]>,
    uvs: VertexBuffer<[f32; 2]>,
    /// A colour, or a growth and a surface; the effect knows which.
    extras: VertexBuffer<[f32; 4]>,
    pub(super) indices: ElementBuffer<u32>,
    /// A hash of all but its normals, which follow from the rest.
    fingerprint: u64,
    _gpu: Gpu,
}

impl Model {
    pub fn new(gpu: &Gpu) -> Self {
        let context = &gpu.context;
        Self {
            positions: VertexBuffer::new(context),
            normals: VertexBuffer::new(context),
            uvs: VertexBuffer::new(context),
            extras: VertexBuffer::new(context),
            indices: ElementBuffer::new(context),
            fingerprint: 0,
            _gpu: gpu.clone(),
        }
    }

    /// The unit square, in texture coordinates alone.
    pub fn square(gpu: &Gpu) -> Self {
        let mut square = Self::new(gpu);
        square.fill_flat(&[], &[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]], &[], &[0, 1, 2, 2, 1, 3]);
        square
    }

    /// `growth` tells how each vertex moves with the size of an instance.
    pub fn fill(&mut self, mesh: &Mesh, scratch: &mut Scratch, growth: impl Fn(usize) -> [f32; 3]) -> Result<(), Full> {
        let extras = scratch.take(mesh.surfaces().len())?;
        for (vertex, (extra, &surface)) in extras.iter_mut().zip(mesh.surfaces()).enumerate() {
            let [x, y, z] = growth(vertex);
            *extra = [x, y, z, f32::from(surface)];
        }
        self.normals.fill(mesh.normals());
        self.fill_flat(mesh.positions(), mesh.uvs(), extras, mesh.indices());
        Ok(())
    }

    pub fn fill_flat(&mut self, positions: &[[f32; 3]], uvs: &[[f32; 2]], extras: &[[f32; 4]], indices: &[u32]) {
        let parts: [&[u8]; 4] = [cast_slice(positions), cast_slice(uvs), cast_slice(extras), cast_slice(indices)];
        self.fingerprint = FixedState::default().hash_one(parts);
        self.positions.fill(positions);
        self.uvs.fill(uvs);
        self.extras.fill(extras);
        self.indices.fill(indices);
    }

    /// In indices.
    pub fn length(&self) -> u32 {
        self.indices.count()
    }

    pub fn set_indices(&mut self, indices: &[u32]) {
        self.fingerprint = FixedState::default().hash_one((self.fingerprint, indices));
        self.indices.fill(indices);
    }

    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    pub(super) fn bind(&self, program: &Program) {
        for (name, buffer) in [("position", &self.positions), ("normal", &self.normals)] {
            if program.requires_attribute(name) {
                program.use_vertex_attribute(name, buffer);
            }
        }
        if program.requires_attribute("uv") {
            program.use_vertex_attribute("uv", &self.uvs);
        }
        if program.requires_attribute("extra") {
            program.use_vertex_attribute("extra", &self.extras);
        }
    }
}
