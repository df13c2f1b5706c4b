//! One side of a book: its stack of leaves, hinge, board and headbands.
//!
//! A half is drawn in its own section, with the root of its top leaf at the origin, the fore-edge at +x and
//! the board below. Every leaf is the top one's curve moved along the back, so none stretches, and the
//! fore-edge repeats the back: concave when shut, fanned out when open.

use std::f32::consts::PI;
use std::ops::Range;

use glam::{Affine3A, Vec2, Vec3Swizzles, vec2, vec3};

use super::{Binder, Binding, Book, Bound, Case, Detail};
use crate::gutter::SEGMENTS;
use crate::solid::{MeshWriter, Prism, Slab};
use crate::{Gutter, Mesh, Surface};

/// How far the back of a stack leans out when the book lies flat. It sets how much of the edges shows from above.
pub(super) const FAN: f32 = 0.6;
pub(super) const ENDPAPER: f32 = 1e-3;
pub(super) const CORNER: f32 = 0.016;
const HEADBAND: f32 = 0.013;
const MAX_ROWS: usize = 4;

pub(super) struct Half<'a> {
    book: &'a Book,
    case: Case,
    is_read: bool,
    pages: f32,
    /// Into the frame of a book that is bound on the left.
    frame: Affine3A,
    /// Distance along the top leaf, and place, for the first `columns`.
    along: [f32; SEGMENTS + 2],
    profile: [Vec2; SEGMENTS + 2],
    columns: usize,
    /// Depth into the stack, and place of that leaf's root, for the first `rows`.
    down: [f32; MAX_ROWS],
    back: [Vec2; MAX_ROWS],
    rows: usize,
}

impl<'a> Half<'a> {
    /// The side that has been read, then the other.
    pub fn both(book: &'a Book, gutter: Gutter, detail: Detail) -> [Self; 2] {
        let super::Segments { gutter: curve_segments, back: back_segments, .. } = detail.segments();
        let mut along = [1.0; SEGMENTS + 2];
        let mut profile = [Vec2::ZERO; SEGMENTS + 2];
        for (column, (distance, point)) in gutter.profile(book.open, curve_segments).enumerate() {
            along[column] = distance;
            profile[column] = point;
        }
        profile[curve_segments + 1] = profile[curve_segments] + Vec2::X * (1.0 - gutter.length());

        let case = book.case();
        let block = book.block();
        let shut = 1.0 - book.open;
        // Distances through the block are taken from its middle.
        let rounding = |through: f32| shut * case.rounding * block * (2.0 * through / block).powi(2);
        let parting = book.stack(book.page) - block / 2.0;
        let root =
            Affine3A::from_translation(vec3(rounding(parting), 0.0, -shut * parting - profile[curve_segments].y));
        let swung = Affine3A::from_rotation_y(shut * PI) * Affine3A::from_scale(vec3(-1.0, 1.0, 1.0));
        let (sin, cos) = (FAN * book.open).sin_cos();
        [(true, book.page, root * swung), (false, book.pages as f32 - book.page, root)].map(
            |(is_read, pages, frame)| {
                let top = if is_read { -parting } else { parting };
                let down = std::array::from_fn(|row| book.stack(pages) * row as f32 / back_segments as f32);
                let back = down.map(|depth| vec2(depth * sin + rounding(top + depth) - rounding(top), -depth * cos));
                let columns = curve_segments + 2;
                let rows = back_segments + 1;
                Self { book, case, is_read, pages, frame, along, profile, columns, down, back, rows }
            },
        )
    }

    /// How far the level part of the top leaf is above its root.
    pub fn rise(&self) -> f32 {
        self.profile[self.columns - 1].y
    }

    /// Where the hinge meets the spine, in x and z of the book.
    pub fn shoulder(&self) -> Vec2 {
        let at = self.hinge(0, 0.0);
        self.frame.transform_point3(vec3(at.x, 0.0, at.y)).xz()
    }

    /// Gives the indices of the top page, which come first.
    pub fn build(&self, binder: &Binder, frame: Affine3A, mesh: &mut Mesh) -> Range<u32> {
        let writer = &mut MeshWriter::new(mesh, frame * self.frame);
        let head = self.book.height / self.book.width / 2.0;
        let page = writer.prism(Prism {
            along: &self.along[..self.columns],
            down: &self.down[..self.rows],
            point: |column, row| self.profile[column] + self.back[row],
            height: -head..head,
            top: if self.pages > 0.0 { Surface::Page } else { Surface::Endpaper },
            bottom: Surface::Endpaper,
            sides: Surface::Edges,
        });
        self.build_hinge(binder.detail, head + self.case.square, writer);
        self.build_board(binder, head + self.case.square, writer);
        if self.book.binding == Binding::Hardback && binder.detail != Detail::Coarse {
            self.build_headbands(head, writer);
            if !self.is_read {
                self.build_ribbon(binder, head, writer);
            }
        }
        page
    }

    /// A point of the bottom leaf.
    fn underside(&self, column: usize) -> Vec2 {
        self.profile[column] + self.back[self.rows - 1]
    }

    /// The outside of the hinge, `share` of the way from spine to board: as thick as the board at its ends, grooved between.
    fn hinge(&self, column: usize, share: f32) -> Vec2 {
        let thickness = self.case.skin + (self.case.board - self.case.skin) * (2.0 * share - 1.0).powi(2);
        self.underside(column) + vec2(0.3 * self.book.open * (1.0 - share), -1.0) * thickness
    }

    fn build_hinge(&self, detail: Detail, head: f32, writer: &mut MeshWriter) {
        let super::Segments { gutter: curve_segments, hinge: segments, .. } = detail.segments();
        let point = |node: usize, row: usize| {
            // Nodes fall on or between those of the leaf, so the hinge cannot cut into it.
            let share = node as f32 / segments as f32;
            let column = node * curve_segments / segments;
            let part = (share * curve_segments as f32).fract();
            let at = |column| if row == 0 { self.underside(column) } else { self.hinge(column, share) };
            at(column).lerp(at(column + 1), part)
        };
        let along = &[0.0; SEGMENTS][..=segments];
        let cloth = Surface::Cloth;
        writer.prism(Prism {
            along,
            down: &[0.0; 2],
            point,
            height: -head..head,
            top: cloth,
            bottom: cloth,
            sides: cloth,
        });
    }

    fn build_board(&self, binder: &Binder, head: f32, writer: &mut MeshWriter) {
        let start = self.underside(self.columns - 2);
        let width = 1.0 - self.book.gutter + self.case.square;
        let stretch = |point: Vec2| {
            let x = if point.x > 0.5 { point.x - 1.0 + width } else { point.x };
            let y = point.y + point.y.signum() * (head - 0.5);
            let across = if self.book.bound == Bound::Left { x / width } else { 1.0 - x / width };
            (vec2(start.x + x, y), vec2(across, 0.5 - y / head / 2.0))
        };
        let bottom = if self.is_read { Surface::Cover } else { Surface::Cloth };
        let depth = start.y - self.case.board..start.y;
        writer.slab(Slab { outline: &binder.board, stretch, depth, bottom, rest: Surface::Cloth });
    }

    fn build_headbands(&self, head: f32, writer: &mut MeshWriter) {
        let reach = (self.profile[1] - self.profile[0]).normalize() * HEADBAND;
        for height in [head..head + HEADBAND, -head - HEADBAND..-head] {
            let point = |column: usize, row: usize| self.back[row] + reach * column as f32;
            let down = &self.down[..self.rows];
            let band = Surface::Headband;
            writer.prism(Prism { along: &[0.0, HEADBAND], down, point, height, top: band, bottom: band, sides: band });
        }
    }

    /// The end that hangs out of the tail. It keeps within the boards until the book opens.
    fn build_ribbon(&self, binder: &Binder, head: f32, writer: &mut MeshWriter) {
        let start = self.underside(self.columns - 2);
        let length = self.case.square + 0.05 * self.book.open;
        let stretch = |point: Vec2| {
            (vec2(start.x + 0.03 + 0.026 * point.x - 0.2 * length * point.y, length * point.y - head), point.abs())
        };
        let depth = start.y + 2e-4..start.y + ENDPAPER * 0.8;
        let ribbon = Surface::Ribbon;
        writer.slab(Slab { outline: &binder.ribbon, stretch, depth, bottom: ribbon, rest: ribbon });
    }
}
