//! The two kinds of closed solid from which books and bookcases are made.

use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use crate::mesh::{Mesh, Surface, Vertex};
use crate::outline::Outline;

/// Writes shapes through a transform that may turn, mirror and scale evenly.
pub(crate) struct MeshWriter<'a, 'b> {
    mesh: &'a mut Mesh<'b>,
    transform: Affine3A,
    normal_scale: f32,
    mirrored: bool,
}

/// A section in x and z, extruded along y. The section is a grid: `along` runs left to right, `down` top to bottom.
pub(crate) struct Prism<'a, F> {
    /// The first texture coordinate of the top and bottom, for each column.
    pub along: &'a [f32],
    /// The first texture coordinate of the other four faces, for each row.
    pub down: &'a [f32],
    pub point: F,
    pub height: Range<f32>,
    pub top: Surface,
    pub bottom: Surface,
    pub sides: Surface,
}

/// An outline in x and y, extruded along z.
pub(crate) struct Slab<'a, F> {
    pub outline: &'a Outline,
    /// Gives a point of the outline its true place and its texture coordinates.
    pub stretch: F,
    pub depth: Range<f32>,
    pub bottom: Surface,
    pub rest: Surface,
}

impl<'a, 'b> MeshWriter<'a, 'b> {
    pub fn new(mesh: &'a mut Mesh<'b>, transform: Affine3A) -> Self {
        let [x, y, z] = [0, 1, 2].map(|axis| transform.matrix3.col(axis));
        let normal_scale = x.length_recip();
        let mirrored = (x * normal_scale).cross(y * normal_scale).dot(z) < 0.0;
        Self { mesh, transform, normal_scale, mirrored }
    }

    /// Gives the indices of the top, which comes first.
    pub fn prism(&mut self, prism: Prism<impl Fn(usize, usize) -> Vec2>) -> Range<u32> {
        let Prism { along, down, point, height, top, bottom, sides } = prism;
        let last_column = along.len() - 1;
        let last_row = down.len() - 1;
        let first = self.mesh.next_index();
        self.wall(top, along.len(), &height, |n| (point(n, 0), along[n]));
        let top = first..self.mesh.next_index();
        self.wall(sides, down.len(), &height, |n| (point(last_column, n), down[n]));
        self.wall(bottom, along.len(), &height, |n| (point(last_column - n, last_row), along[last_column - n]));
        self.wall(sides, down.len(), &height, |n| (point(0, last_row - n), down[last_row - n]));
        for (y, normal) in [(height.end, Vec3::Y), (height.start, Vec3::NEG_Y)] {
            self.grid(sides, along.len(), down.len(), |column, row| {
                let row = if normal.y > 0.0 { row } else { last_row - row };
                let at = point(column, row);
                Vertex { position: vec3(at.x, y, at.y), normal, uv: vec2(down[row], along[column]) }
            });
        }
        top
    }

    pub fn slab(&mut self, slab: Slab<impl Fn(Vec2) -> (Vec2, Vec2)>) {
        let Slab { outline, stretch, depth, bottom, rest } = slab;
        for (surface, z, normal) in [(rest, depth.end, Vec3::Z), (bottom, depth.start, Vec3::NEG_Z)] {
            let first = self.mesh.next_vertex();
            for (at, uv) in outline.points.iter().map(|&point| stretch(point)) {
                self.vertex(surface, Vertex { position: at.extend(z), normal, uv });
            }
            for [a, b, c] in outline.triangles.iter().map(|corners| corners.map(|corner| first + corner)) {
                self.triangle(if normal.z > 0.0 { [a, b, c] } else { [a, c, b] });
            }
        }
        for (&from, &to) in outline.ring.iter().zip(outline.ring.iter().cycle().skip(1)) {
            let (from, from_uv) = stretch(from);
            let (to, to_uv) = stretch(to);
            let normal = (from - to).perp().normalize_or(Vec2::X).extend(0.0);
            self.grid(rest, 2, 2, |end, level| Vertex {
                position: [from, to][end].extend([depth.start, depth.end][level]),
                normal,
                uv: [from_uv, to_uv][end],
            });
        }
    }

    /// One smooth face of a prism, from nodes that run clockwise round the section.
    fn wall(&mut self, surface: Surface, nodes: usize, height: &Range<f32>, node: impl Fn(usize) -> (Vec2, f32)) {
        let first = self.mesh.next_vertex();
        let (mut here, mut u) = node(0);
        let mut before = Vec2::ZERO;
        for n in 1..=nodes {
            let (next, next_u) = node(n.min(nodes - 1));
            let after = (next - here).normalize_or_zero();
            let normal = (before + after).normalize_or(Vec2::X).perp();
            for (y, v) in [(height.start, 1.0), (height.end, 0.0)] {
                let position = vec3(here.x, y, here.y);
                let normal = vec3(normal.x, 0.0, normal.y);
                self.vertex(surface, Vertex { position, normal, uv: vec2(u, v) });
            }
            here = next;
            u = next_u;
            before = after;
        }
        self.quads(first, nodes, 2);
    }

    /// Faces the side from which columns run right and rows run up.
    #[inline]
    pub fn grid(&mut self, surface: Surface, columns: usize, rows: usize, vertex: impl Fn(usize, usize) -> Vertex) {
        let first = self.mesh.next_vertex();
        for column in 0..columns {
            for row in 0..rows {
                self.vertex(surface, vertex(column, row));
            }
        }
        self.quads(first, columns, rows);
    }

    fn quads(&mut self, first: u32, columns: usize, rows: usize) {
        let rows = rows as u32;
        for column in 0..columns as u32 - 1 {
            for corner in (0..rows - 1).map(|row| first + column * rows + row) {
                self.triangle([corner, corner + rows, corner + 1]);
                self.triangle([corner + 1, corner + rows, corner + rows + 1]);
            }
        }
    }

    #[inline]
    fn vertex(&mut self, surface: Surface, Vertex { position, normal, uv }: Vertex) {
        let position = self.transform.transform_point3(position);
        let normal = self.transform.transform_vector3(normal) * self.normal_scale;
        self.mesh.vertex(surface, Vertex { position, normal, uv });
    }

    #[inline]
    fn triangle(&mut self, [a, b, c]: [u32; 3]) {
        self.mesh.triangle(if self.mirrored { [a, c, b] } else { [a, b, c] });
    }
}
