//! The furniture: shelves with a moulded edge, uprights and a back.
//!
//! Its front is the plane z = 0 and its middle x = 0. Row 0 hangs from y = 0, and rows go down.

use std::f32::consts::FRAC_PI_2;
use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use crate::mesh::Vertex;
use crate::outline::{Outline, OutlineBuilder};
use crate::solid::{MeshWriter, Slab};
use crate::{Error, Mesh, Room, Surface};

/// A bookcase's measures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bookcase {
    /// Between the uprights.
    pub width: f32,
    /// From one shelf's top to the next.
    pub pitch: f32,
    /// The thickness of a shelf.
    pub board: f32,
    /// The width of an upright's face.
    pub upright: f32,
    /// From front to back.
    pub depth: f32,
}

/// Builds bookcases. Making it allocates; building does not.
#[derive(Clone, Debug)]
pub struct Joiner {
    /// Sections a unit wide, with the moulded face at the top and the back at y = -2.
    shelf: Outline,
    upright: Outline,
    cornice: Outline,
    ribbon: Outline,
}

impl Bookcase {
    /// The y on which the books of a row stand.
    pub fn floor(&self, row: u32) -> f32 {
        self.board - self.pitch * (row + 1) as f32
    }

    /// A shelf sags if it is too long, so a wide case is a wall of narrower ones. A row runs through all of them.
    pub fn bays(&self) -> u32 {
        ((self.width / (4.6 * self.pitch)).round() as u32).clamp(1, 12)
    }

    /// From the middle of one bay to the next.
    pub fn bay_step(&self) -> f32 {
        (self.width + self.divider()) / self.bays() as f32
    }

    /// The room in one bay.
    pub fn bay_width(&self) -> f32 {
        self.bay_step() - self.divider()
    }

    pub(crate) fn bay_middle(&self, bay: u32) -> f32 {
        (self.bay_width() - self.width) / 2.0 + bay as f32 * self.bay_step()
    }

    fn divider(&self) -> f32 {
        2.0 * self.board
    }
}

impl Joiner {
    /// Enough for a case of two dozen rows.
    pub const ROOM: Room = Room { vertices: 6000, indices: 12_000 };

    /// Tessellates the mouldings.
    pub fn new() -> Result<Self, Error> {
        let start = || OutlineBuilder::from([0.0, -2.0]).line([1.0, -2.0]);
        let shelf = start().line([1.0, -0.3]).curve([1.0, 0.0], [0.7, 0.0]).curve([0.45, 0.0], [0.4, -0.2]);
        let shelf = shelf.line([0.32, -0.2]).curve([0.28, -0.42], [0.1, -0.45]).line([0.0, -0.5]).close(0.02)?;
        let upright = start().line([1.0, -0.12]).curve([1.0, 0.0], [0.88, 0.0]).line([0.78, 0.0]).line([0.74, -0.06]);
        let upright = upright.curve([0.5, 0.1], [0.26, -0.06]).line([0.22, 0.0]).line([0.12, 0.0]);
        let upright = upright.curve([0.0, 0.0], [0.0, -0.12]).close(0.012)?;
        let cornice = start().line([1.0, 0.0]).line([0.24, 0.0]).line([0.22, -0.04]).line([0.19, -0.04]);
        let cornice = cornice.curve([0.18, 0.06], [0.1, 0.06]).curve([0.0, 0.06], [0.0, -0.08]).close(0.005)?;
        let ribbon = OutlineBuilder::from([-0.5, 0.0])
            .line([-0.5, -1.0])
            .line([0.0, -0.8])
            .line([0.5, -1.0])
            .line([0.5, 0.0])
            .close(0.01)?;
        Ok(Self { shelf, upright, cornice, ribbon })
    }

    /// Adds the first `rows` of a case to `mesh`, nearest surfaces first.
    pub fn build(&self, case: &Bookcase, rows: u32, mesh: &mut Mesh) -> Result<(), Error> {
        let half = case.width / 2.0;
        let span = case.floor(rows)..case.pitch;
        let dividers = (1..case.bays()).map(|bay| (case.bay_middle(bay - 1) + case.bay_width() / 2.0, case.divider()));
        for (x, face) in [(-half - case.upright, case.upright), (half, case.upright)].into_iter().chain(dividers) {
            let frame = Affine3A::from_translation(vec3(x, 0.0, 0.0)) * Affine3A::from_rotation_x(FRAC_PI_2);
            timber(&self.upright, Surface::Upright, vec2(face, case.depth), -span.end..-span.start, frame, mesh);
        }
        for row in 0..rows {
            let frame = level(vec3(0.0, case.floor(row) - case.board, -0.15 * case.upright));
            timber(&self.shelf, Surface::Shelf, vec2(case.board, case.depth), -half..half, frame, mesh);
        }
        MeshWriter::new(mesh, Affine3A::IDENTITY).grid(Surface::Panel, 2, 2, |column, row| {
            let position = vec3([-half, half][column], [span.start, span.end][row], -case.depth);
            Vertex { position, normal: Vec3::Z, uv: Vec2::ZERO }
        });
        mesh.finish()
    }

    /// Adds the rail that crowns a case, from y = 0 up to `height`, standing a little proud.
    pub fn build_cornice(&self, case: &Bookcase, height: f32, mesh: &mut Mesh) -> Result<(), Error> {
        let half = case.width / 2.0 + case.upright;
        let proud = 0.12 * height;
        timber(&self.cornice, Surface::Shelf, vec2(height, case.depth), -half..half, level(Vec3::Z * proud), mesh);
        mesh.finish()
    }

    /// Adds a ribbon, a unit wide, that comes from `reach` behind the origin and hangs `drop` below it.
    pub fn build_ribbon(&self, reach: f32, drop: f32, mesh: &mut Mesh) -> Result<(), Error> {
        let writer = &mut MeshWriter::new(mesh, Affine3A::IDENTITY);
        let stretch = |point: Vec2| (point * vec2(1.0, drop), point);
        let ribbon = Surface::Ribbon;
        writer.slab(Slab { outline: &self.ribbon, stretch, depth: -0.05..0.0, bottom: ribbon, rest: ribbon });
        writer.grid(ribbon, 2, 2, |column, row| Vertex {
            position: vec3(column as f32 - 0.5, 0.0, -reach * row as f32),
            normal: Vec3::Y,
            uv: Vec2::ZERO,
        });
        mesh.finish()
    }
}

/// The frame of a timber that lies along x: its section's x goes up, and its face looks at +z.
fn level(at: Vec3) -> Affine3A {
    Affine3A::from_cols(Vec3::Y.into(), Vec3::Z.into(), Vec3::X.into(), at.into())
}

/// A moulding that is `size.x` across its face and `size.y` deep.
fn timber(outline: &Outline, wood: Surface, size: Vec2, length: Range<f32>, frame: Affine3A, mesh: &mut Mesh) {
    let stretch =
        |point: Vec2| (vec2(point.x * size.x, if point.y < -1.0 { -size.y } else { point.y * size.x }), point);
    MeshWriter::new(mesh, frame).slab(Slab { outline, stretch, depth: length, bottom: wood, rest: wood });
}
