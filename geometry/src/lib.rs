//! Numbers in, vertices out: leaves, books, bookcases, springs and picking.
//!
//! x runs across the open book, y up its spine and z out of the page. Nothing here knows a renderer, and
//! generators write into memory that the caller owns, so a frame need not allocate.
//!
//! ```
//! use octavo_geometry::{Airborne, Binder, Book, Detail, Heading, MeshBuffer, Pose, Stiffness};
//!
//! let binder = Binder::new(Detail::Fine)?;
//! let book = Book { pages: 320, page: 100.0, open: 1.0, ..Book::default() };
//! let pose = Pose { lift: 0.6, tilt: 0.3 };
//! let leaf = Airborne { pose, heading: Heading::Left, stiffness: Stiffness::Limp };
//!
//! let mut buffer = MeshBuffer::new(Binder::ROOM);
//! let mut mesh = buffer.mesh();
//! let parts = binder.build(&book, &[leaf], &mut mesh)?;
//! assert_eq!(parts.leaves().count(), 1);
//! assert_eq!(mesh.positions().len(), mesh.normals().len());
//! # Ok::<(), octavo_geometry::Error>(())
//! ```
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod bindery;
mod book;
mod bookcase;
mod gutter;
mod leaf;
mod lens;
mod mesh;
mod outline;
mod root;
mod shelving;
mod solid;
mod spring;

pub use bindery::{Bindery, Pieces, Style};
pub use book::{Airborne, Binder, Binding, Book, Bound, Detail, MAX_AIRBORNE, Parts};
pub use bookcase::{Bookcase, Joiner};
pub use gutter::Gutter;
pub use leaf::{Heading, Leaf, LeafMesh, PAPER_LIFT, Pinch, Pose, Shadow, Stiffness};
pub use lens::{Lens, PagePoint, Ray, Side};
pub use mesh::{Mesh, MeshBuffer, Room, Surface};
pub use shelving::{Facing, Slot};
pub use spring::Spring;

/// Why a shape could not be made.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A length or count is zero, negative, infinite or NaN.
    #[error("the {0} must be a finite number above zero, not {1}")]
    NotPositive(Parameter, f32),
    /// A value lies outside its range, or is NaN.
    #[error("the {0} is out of range at {1}")]
    OutOfRange(Parameter, f32),
    /// More than [`MAX_AIRBORNE`] leaves, or any at all in a book that does not lie flat.
    #[error("{0} leaves cannot be in the air in this book")]
    TooManyLeaves(usize),
    /// The caller's mesh is too small.
    #[error("the mesh has no room for the shape")]
    OutOfRoom,
    /// An outline could not be cut into triangles.
    #[error("an outline could not be tessellated")]
    Tessellation,
}

/// The parameter that an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Parameter {
    Width,
    Height,
    Pages,
    PaperThickness,
    Gutter,
    Page,
    Open,
    Lift,
    Tilt,
}

impl Parameter {
    fn positive(self, value: f32) -> Result<f32, Error> {
        if value.is_normal() && value > 0.0 { Ok(value) } else { Err(Error::NotPositive(self, value)) }
    }

    fn within(self, value: f32, range: std::ops::RangeInclusive<f32>) -> Result<f32, Error> {
        if range.contains(&value) { Ok(value) } else { Err(Error::OutOfRange(self, value)) }
    }
}

impl std::fmt::Display for Parameter {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        std::fmt::Debug::fmt(self, f)
    }
}

/// Rises from 0 to 1 as `t` does, level at both ends.
pub fn smoothstep(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
