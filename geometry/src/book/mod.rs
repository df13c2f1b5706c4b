//! A whole book from its parameters, anywhere between shut and flat.
//!
//! The half that is still to be read lies level, and the other swings about the spine. Shut, the front cover
//! faces +z and the thickness is centred on z = 0. Flat, the level parts of both pages lie in z = 0.

mod half;
mod spine;

use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3, vec3};
use half::Half;

use crate::gutter::SEGMENTS;
use crate::mesh::Vertex;
use crate::outline::{Outline, OutlineBuilder};
use crate::solid::MeshWriter;
use crate::{Error, Gutter, Heading, Leaf, LeafMesh, Mesh, Parameter, Pose, Room, Shadow, Stiffness, Surface};

/// The most leaves that can be in the air at once.
pub const MAX_AIRBORNE: usize = 8;

/// A book's parameters. Lengths are in any one unit, which the mesh then has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Book {
    /// Of a page.
    pub width: f32,
    /// Of a page, from a quarter of its width to four times it.
    pub height: f32,
    /// Two to a leaf.
    pub pages: u32,
    /// Of one leaf. The block may be up to twenty times as thick as it is wide.
    pub paper_thickness: f32,
    /// How it is cased.
    pub binding: Binding,
    /// Which side the spine is on.
    pub bound: Bound,
    /// How many pages lie on the side that has been read. A fraction passes thickness over smoothly.
    pub page: f32,
    /// From 0, shut, to 1, flat.
    pub open: f32,
    /// The length of the pages' curve and of the hinge, as a share of the width, from 0.02 to 0.3.
    pub gutter: f32,
}

/// How a book is cased.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binding {
    /// Boards that overhang, a grooved hinge, a rounded spine, headbands and a ribbon.
    Hardback,
    /// A card cover, cut flush, with a nearly flat spine.
    Paperback,
}

/// The side of the front cover on which the spine is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Bound {
    Left,
    Right,
}

/// How finely curves are cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Detail {
    /// For a shut book among hundreds.
    Coarse,
    /// For a shut book among a few.
    Medium,
    /// For a book in the hand. Only this matches the leaves.
    Fine,
}

/// A leaf in the air.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Airborne {
    pub pose: Pose,
    pub heading: Heading,
    pub stiffness: Stiffness,
}

/// Where the pieces of a book are among its mesh's indices.
#[derive(Clone, Debug, Default)]
pub struct Parts {
    /// The top page of the side that has been read.
    pub read: Range<u32>,
    /// The top page of the other side.
    pub unread: Range<u32>,
    /// Everything else but the leaves in the air.
    pub body: [Range<u32>; 2],
    leaves: LeafParts,
}

pub(crate) type LeafParts = [Option<(Range<u32>, Shadow)>; MAX_AIRBORNE];

/// Builds books at one level of detail. Making it allocates; building does not.
#[derive(Clone, Debug)]
pub struct Binder {
    detail: Detail,
    board: Outline,
    ribbon: Outline,
}

/// A binding's measures, in page widths.
#[derive(Clone, Copy)]
struct Case {
    /// The thickness of a board, and of the covering where it has no board behind it.
    board: f32,
    skin: f32,
    /// How far the boards overhang the pages.
    square: f32,
    /// How far the block's back bulges when shut, as a share of its thickness.
    rounding: f32,
    /// The length of the spine's arc over its chord when shut.
    slack: f32,
}

impl Default for Book {
    /// A shut octavo hardback, in millimetres.
    fn default() -> Self {
        let binding = Binding::Hardback;
        let bound = Bound::Left;
        Self {
            width: 140.0,
            height: 216.0,
            pages: 400,
            paper_thickness: 0.11,
            binding,
            bound,
            page: 0.0,
            open: 0.0,
            gutter: 0.065,
        }
    }
}

impl Book {
    /// The least and the greatest corner of the box round the shut book.
    pub fn shut_bounds(&self) -> [Vec3; 2] {
        let case = self.case();
        let block = self.block();
        let across = block + 2.0 * case.board;
        let half = vec3(0.0, self.height / self.width / 2.0 + case.square, across / 2.0 + case.skin);
        let ends =
            [-spine::bulge(case.slack) * across - case.skin, 1.0 + case.square].map(|x| x + case.rounding * block);
        let [back, fore] = ends.map(|x| Vec3::X * x * self.bound.sign());
        [(back.min(fore) - half) * self.width, (back.max(fore) + half) * self.width]
    }

    /// The page height that gives the front board the proportions `height_over_width`.
    pub fn height_for_cover(&self, height_over_width: f32) -> f32 {
        let square = self.case().square;
        (height_over_width * (1.0 - self.gutter + square) - 2.0 * square) * self.width
    }

    /// How far the flat book can reach beyond its pages at any page: at the fore-edge, and at head and tail.
    pub fn overhang(&self) -> Vec2 {
        (Vec2::X * self.block() * half::FAN.sin() + self.case().square) * self.width
    }

    /// This book's leaf.
    pub fn leaf(&self, stiffness: Stiffness) -> Result<Leaf, Error> {
        let gutter = self.check()?;
        Leaf::new(self.height / self.width, gutter, gutter, stiffness)
    }

    pub(crate) fn check(&self) -> Result<Gutter, Error> {
        Parameter::Width.positive(self.width)?;
        Parameter::Width.within(self.width, 1e-6..=1e9)?;
        Parameter::Height.within(Parameter::Height.positive(self.height)?, self.width / 4.0..=self.width * 4.0)?;
        Parameter::Page.within(self.page, 0.0..=Parameter::Pages.positive(self.pages as f32)?)?;
        let thickness = Parameter::PaperThickness.positive(self.paper_thickness)?;
        Parameter::PaperThickness.within(thickness, 0.0..=thickness / self.block() * 20.0)?;
        Parameter::Open.within(self.open, 0.0..=1.0)?;
        Gutter::new(Parameter::Gutter.within(self.gutter, 0.02..=0.3)?)
    }

    pub(crate) fn check_with(&self, leaves: &[Airborne]) -> Result<Gutter, Error> {
        let gutter = self.check()?;
        if leaves.len() > if self.open == 1.0 { MAX_AIRBORNE } else { 0 } {
            return Err(Error::TooManyLeaves(leaves.len()));
        }
        Ok(gutter)
    }

    /// The thickness of `pages` and an endpaper, in page widths.
    pub(crate) fn stack(&self, pages: f32) -> f32 {
        pages / 2.0 * self.paper_thickness / self.width + half::ENDPAPER
    }

    pub(crate) fn block(&self) -> f32 {
        self.stack(self.pages as f32) + half::ENDPAPER
    }

    fn case(&self) -> Case {
        match self.binding {
            // A narrow hinge cannot bend round a thick board.
            Binding::Hardback => {
                Case { board: (self.gutter / 4.0).min(0.016), skin: 0.004, square: 0.022, rounding: 0.16, slack: 1.11 }
            }
            Binding::Paperback => Case { board: 0.004, skin: 0.003, square: 0.004, rounding: 0.0, slack: 1.01 },
        }
    }
}

impl Bound {
    /// 1 when the pages still to be read lie at positive x, else -1.
    pub fn sign(self) -> f32 {
        if self == Self::Left { 1.0 } else { -1.0 }
    }
}

impl Detail {
    /// The least detail at which a shut book that is `pixels` tall looks round.
    pub fn for_height(pixels: f32) -> Self {
        match pixels {
            ..260.0 => Self::Coarse,
            ..560.0 => Self::Medium,
            _ => Self::Fine,
        }
    }

    fn segments(self) -> Segments {
        match self {
            Self::Coarse => Segments { gutter: 1, back: 1, hinge: 2, spine: 3 },
            Self::Medium => Segments { gutter: 2, back: 2, hinge: 4, spine: 9 },
            Self::Fine => Segments { gutter: SEGMENTS, back: 3, hinge: 8, spine: 16 },
        }
    }
}

/// How many straight pieces each curve is made of.
struct Segments {
    gutter: usize,
    /// In each half of the block's back.
    back: usize,
    hinge: usize,
    spine: usize,
}

impl Parts {
    /// The indices of each leaf in the air, in the order given, and its shadow in page widths.
    pub fn leaves(&self) -> impl DoubleEndedIterator<Item = &(Range<u32>, Shadow)> {
        self.leaves.iter().flatten()
    }
}

impl Binder {
    /// Enough for any one book, with all its leaves.
    pub const ROOM: Room = Room { vertices: 3200, indices: 10_000 };
    /// Shadows fall to the right and down, this far for each unit of height.
    const LIGHT_DRIFT: Vec2 = Vec2::new(0.22, -0.16);

    /// Tessellates the outlines.
    pub fn new(detail: Detail) -> Result<Self, Error> {
        // Both are drawn a unit high. A board's corners keep their size when it is stretched.
        let edge = 0.5;
        let r = half::CORNER;
        let board = OutlineBuilder::from([0.0, -edge]);
        let board = match detail {
            Detail::Coarse => board.line([1.0, -edge]).line([1.0, edge]),
            _ => {
                let tail = board.line([1.0 - r, -edge]).curve([1.0, -edge], [1.0, r - edge]);
                tail.line([1.0, edge - r]).curve([1.0, edge], [1.0 - r, edge])
            }
        };
        let board = board.line([0.0, edge]).close(if detail == Detail::Fine { 2e-4 } else { 1.5e-3 })?;
        let ribbon = OutlineBuilder::from([0.0, 0.0])
            .line([0.0, -1.0])
            .line([0.5, -0.8])
            .line([1.0, -1.0])
            .line([1.0, 0.0])
            .close(0.01)?;
        Ok(Self { detail, board, ribbon })
    }

    /// Adds a book to `mesh`. Leaves are given first to last; each must keep to the [`Leaf::room_behind`] the one before.
    pub fn build(&self, book: &Book, leaves: &[Airborne], mesh: &mut Mesh) -> Result<Parts, Error> {
        let gutter = book.check_with(leaves)?;
        let frame = Affine3A::from_scale(vec3(book.bound.sign(), 1.0, 1.0) * book.width);
        let halves = Half::both(book, gutter, self.detail);
        let [read, unread] = halves.each_ref().map(|half| half.build(self, frame, mesh));
        spine::build(book, halves.each_ref().map(Half::shoulder), self.detail, &mut MeshWriter::new(mesh, frame));
        let body = [read.end..unread.start, unread.end..mesh.next_index()];
        let leaves = add_leaves(book, leaves, halves[0].rise(), Self::LIGHT_DRIFT, mesh)?;
        mesh.finish().map(|()| Parts { read, unread, body, leaves })
    }
}

/// `rise` is the height of the level pages above the leaves' root, and `drift` is as for [`LeafMesh::shadow`].
pub(crate) fn add_leaves(
    book: &Book,
    leaves: &[Airborne],
    rise: f32,
    drift: Vec2,
    mesh: &mut Mesh,
) -> Result<LeafParts, Error> {
    let mut parts = LeafParts::default();
    let frame = Affine3A::from_scale(Vec3::splat(book.width)) * Affine3A::from_translation(Vec3::Z * -rise);
    for (part, airborne) in parts.iter_mut().zip(leaves) {
        let leaf = book.leaf(airborne.stiffness)?;
        let first = mesh.next_index();
        Parameter::Lift.within(airborne.pose.lift, 0.0..=leaf.landed())?;
        Parameter::Tilt.within(airborne.pose.tilt, -1.0..=1.0)?;
        let mut strip = LeafMesh::default();
        leaf.bend(airborne.pose, airborne.heading, &mut strip);
        MeshWriter::new(mesh, frame).grid(Surface::Page, LeafMesh::RULINGS, 2, |ruling, end| Vertex {
            position: strip.position(ruling, end),
            normal: strip.normal(ruling),
            uv: strip.uv(ruling, end),
        });
        *part = Some((first..mesh.next_index(), strip.shadow(rise, drift)));
    }
    Ok(parts)
}
