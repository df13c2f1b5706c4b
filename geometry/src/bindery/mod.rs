//! A bound book in one of several styles, anywhere between shut and lying on a desk.
//!
//! It stands in the same frame as [`Binder`](crate::Binder)'s book, and takes the same leaves. Its case is one curve,
//! from one fore-edge round the spine to the other. Lying open, both boards are level and reach equally far, so only
//! the fans of leaves change as it is read.
//!
//! ```
//! use octavo_geometry::{Bindery, Book, Detail, MeshBuffer, Style};
//!
//! let mut buffer = MeshBuffer::new(Bindery::ROOM);
//! let mut mesh = buffer.mesh();
//! let pieces = Bindery::new(Style::Leather, Detail::Fine).build(&Book::default(), &mut mesh)?;
//! assert!(!pieces.spine.is_empty());
//! # Ok::<(), octavo_geometry::Error>(())
//! ```

mod case;
mod stack;
mod style;
mod trimmings;

use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3, vec3};
use stack::Stack;
pub use style::Style;

use crate::book::add_leaves;
use crate::solid::MeshWriter;
use crate::{Airborne, Book, Detail, Error, Mesh, Room, Shadow, smoothstep};

/// Builds books in one style and at one level of detail. It never allocates, and it ignores [`Book::binding`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bindery {
    style: Style,
    detail: Detail,
    is_folded_back: bool,
}

/// Where the pieces of a book are among its mesh's indices, in the order in which they come there.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Pieces {
    /// The outside of the spine.
    pub spine: Range<u32>,
    /// The outside of the front board.
    pub front: Range<u32>,
    /// The outside of the back board. Its surface is `Cloth`, and its texture coordinates are as for a cover.
    pub back: Range<u32>,
    /// The hinges, the inside of the case, and headbands or staples and a ribbon.
    pub trimmings: Range<u32>,
    /// The cut edges of the side that has been read and of the other. Their first texture coordinate is the share of the book's leaves that come before.
    pub edges: [Range<u32>; 2],
    /// Those that are pasted to the boards.
    pub endpapers: Range<u32>,
    /// The top pages of the side that has been read and of the other.
    pub pages: [Range<u32>; 2],
}

impl Bindery {
    /// Enough for any one book, or for all its leaves.
    pub const ROOM: Room = Room { vertices: 2400, indices: 10_400 };

    #[allow(missing_docs)]
    pub fn new(style: Style, detail: Detail) -> Self {
        Self { style, detail, is_folded_back: false }
    }

    /// As it opens, the half that has been read folds away, and leaves little more than its gutter in sight.
    pub fn folded_back(self) -> Self {
        Self { is_folded_back: true, ..self }
    }

    /// Adds a book to `mesh`.
    pub fn build(&self, book: &Book, mesh: &mut Mesh) -> Result<Pieces, Error> {
        let gutter = book.check()?;
        let stacks = Stack::both(book, gutter, *self);
        let frame = Affine3A::from_scale(vec3(book.bound.sign(), 1.0, 1.0) * book.width);
        let case = case::Case::new(&stacks);
        let mut piece = |build: &dyn Fn(&mut MeshWriter)| {
            let first = mesh.next_index();
            build(&mut MeshWriter::new(mesh, frame));
            first..mesh.next_index()
        };
        let pieces = Pieces {
            spine: piece(&|writer| case.build_spine(writer)),
            front: piece(&|writer| case.build_front(writer)),
            back: piece(&|writer| case.build_back(writer)),
            trimmings: piece(&|writer| {
                case.build_lining(writer);
                trimmings::build(&stacks, case.apex(), writer);
            }),
            edges: stacks.each_ref().map(|stack| piece(&|writer| stack.build_edges(writer))),
            endpapers: piece(&|writer| {
                for stack in &stacks {
                    stack.build_endpaper(writer);
                }
            }),
            pages: stacks.each_ref().map(|stack| piece(&|writer| stack.build_page(writer))),
        };
        mesh.finish().map(|()| pieces)
    }

    /// Adds leaves in the air, which are as for [`Binder::build`](crate::Binder::build). Gives the indices of each, and
    /// its shadow in page widths, for a light that moves it by `drift` for each unit of height.
    pub fn build_leaves(
        book: &Book,
        leaves: &[Airborne],
        drift: Vec2,
        mesh: &mut Mesh,
    ) -> Result<impl Iterator<Item = (Range<u32>, Shadow)> + use<>, Error> {
        let parts = add_leaves(book, leaves, book.check_with(leaves)?.rise(), drift, mesh)?;
        mesh.finish().map(|()| parts.into_iter().flatten())
    }

    /// The least and the greatest corner of the box round the shut book.
    pub fn shut_bounds(&self, book: &Book) -> [Vec3; 2] {
        let measures = self.style.measures();
        let block = book.block();
        let shoulder = measures.rounding * block;
        // A cubic curve gets three quarters of the way to its handles.
        let ends = [shoulder - 0.75 * measures.bulge * block - measures.board, shoulder + 1.0 + measures.square];
        let half = vec3(0.0, book.height / book.width / 2.0 + measures.square, block / 2.0 + measures.board);
        bounds(book, ends, -half, half)
    }

    /// The same for the book as it lies open at any page. Its ribbon lies outside, and its spine hangs a little below.
    pub fn open_bounds(&self, book: &Book) -> Result<[Vec3; 2], Error> {
        let book = Book { open: 1.0, ..*book };
        let stacks = Stack::both(&book, book.check()?, *self);
        let [read, unread] = stacks.each_ref().map(|stack| stack.on_board(stack.board_length));
        let head = stacks[0].case_head();
        let desk = unread.y - self.style.measures().board;
        Ok(bounds(&book, [read.x, unread.x], vec3(0.0, -head, desk), vec3(0.0, head, 0.0)))
    }

    /// How far the leaves of an open book fan out, on its two sides together. At their true thickness they would
    /// take too much room.
    pub fn fan(book: &Book) -> f32 {
        (0.22 * book.block()).min(0.042) * book.width
    }

    /// The share of its level part that the half that has been read keeps. It folds only once its cover is out of sight.
    pub fn unfolded(&self, open: f32) -> f32 {
        if self.is_folded_back { 1.0 - 0.98 * smoothstep(2.0 * open - 1.0) } else { 1.0 }
    }
}

/// A point of a Bézier curve.
fn cubic([from, near, far, to]: [Vec2; 4], t: f32) -> Vec2 {
    let s = 1.0 - t;
    from * s.powi(3) + near * 3.0 * s * s * t + far * 3.0 * s * t * t + to * t.powi(3)
}

fn bounds(book: &Book, ends: [f32; 2], least: Vec3, most: Vec3) -> [Vec3; 2] {
    let [a, b] = ends.map(|x| x * book.bound.sign());
    [least.with_x(a.min(b)) * book.width, most.with_x(a.max(b)) * book.width]
}
