//! The leaves on one side of a book, and the board that they lie on.
//!
//! A stack is worked out in its own section, with the root of its top leaf at the origin, the fore-edge at +x and the
//! board below. Its top leaf has the gutter's curve, its bottom leaf is flat, and the others lie evenly between.

use std::f32::consts::{FRAC_PI_2, PI};

use arrayvec::ArrayVec;
use glam::{Affine2, Mat2, Vec2, Vec3, vec2, vec3};

use super::style::Measures;
use super::{Bindery, Style};
use crate::gutter::SEGMENTS;
use crate::mesh::Vertex;
use crate::solid::MeshWriter;
use crate::{Book, Detail, Gutter, Surface};

/// Half the width of the spine of an open book.
const OPEN_SPINE: f32 = 0.034;
/// Perspective hides about this much of a fan, and of a board's overhang, since they lie below the pages.
const HIDDEN: f32 = 0.011;
/// How much of a board's inside the covering keeps, as a share of its overhang.
const TURN_IN: f32 = 0.85;

pub(super) struct Stack<'a> {
    pub book: &'a Book,
    pub bindery: Bindery,
    pub measures: Measures,
    pub is_read: bool,
    /// From the shoulder, where the spine meets the board, to the board's fore-edge.
    pub board_length: f32,
    /// Distance along the top leaf, and place.
    top: ArrayVec<(f32, Vec2), 48>,
    /// The root and the fore-edge of the bottom leaf.
    shoulder: Vec2,
    fore: f32,
    /// How far the middle leaves' roots stand out from a straight back.
    belly: f32,
    flex: f32,
    /// Into x and z of a book that is bound on the left.
    frame: Affine2,
}

impl<'a> Stack<'a> {
    /// The side that has been read, then the other.
    pub fn both(book: &'a Book, gutter: Gutter, bindery: Bindery) -> [Self; 2] {
        let measures = bindery.style.measures();
        let open = book.open;
        let shut = 1.0 - open;
        let block = book.block();
        // Distances through the block are taken from its middle.
        let rounding = |through: f32| shut * measures.rounding * block * (2.0 * through / block).powi(2);
        let parting = book.stack(book.page) - block / 2.0;
        let whole_fan = Bindery::fan(book) / book.width;
        let depth_when_open = gutter.rise() + 0.012 + 0.3 * whole_fan;
        [true, false].map(|is_read| {
            let pages = if is_read { book.page } else { book.pages as f32 - book.page };
            let level = (1.0 - gutter.length()) * if is_read { bindery.unfolded(open) } else { 1.0 };
            let top = top_leaf(gutter, open, level, bindery);
            let (_, end) = top[top.len() - 1];
            let first = if is_read { -parting } else { parting };
            let thickness = book.stack(pages);
            let lean = rounding(first + thickness) - rounding(first);
            let shoulder = vec2(lean + open * OPEN_SPINE, -shut * thickness - open * (depth_when_open - gutter.rise()));
            let board_end = end.x + lean + measures.square + open * (HIDDEN + whole_fan + 0.004);
            let swing = if is_read {
                Mat2::from_angle(-shut * PI) * Mat2::from_diagonal(vec2(-1.0, 1.0))
            } else {
                Mat2::IDENTITY
            };
            Self {
                book,
                bindery,
                measures,
                is_read,
                board_length: board_end - shoulder.x,
                top,
                shoulder,
                fore: end.x + lean + open * (HIDDEN + whole_fan * pages / book.pages as f32),
                belly: rounding(first + thickness / 2.0) - rounding(first) - lean / 2.0,
                // It leads at first, as if peeled up by its fore-edge, and lags as it falls.
                flex: if is_read { -measures.flex * (1.5 * PI * open).sin() * (PI * open).sin() } else { 0.0 },
                frame: Affine2::from_mat2_translation(swing, vec2(rounding(parting), -shut * parting - end.y)),
            }
        })
    }

    /// Half the height of the pages.
    pub fn head(&self) -> f32 {
        self.book.height / self.book.width / 2.0
    }

    pub fn case_head(&self) -> f32 {
        // A cover that is cut flush grows a little as it opens, or it could not be seen at all.
        self.head() + self.measures.square.max((HIDDEN + 0.002) * self.book.open)
    }

    /// The inside of the board, `along` from the shoulder, in the book's section.
    pub fn on_board(&self, along: f32) -> Vec2 {
        self.placed(self.shoulder + Vec2::X * along)
    }

    /// The root of the leaf that lies `down` the stack, from 0 to 1, in the book's section.
    pub fn root(&self, down: f32) -> Vec2 {
        self.point(0, down)
    }

    /// How much the head and the tail of the pages fall short, `along` from the spine.
    pub fn trim(&self, along: f32) -> f32 {
        let Book { gutter, open, .. } = *self.book;
        let bow = Style::bow(gutter, along) * open;
        let radius = self.bindery.style.page_corner();
        let into_corner = (along - 1.0 + radius).clamp(0.0, radius);
        bow + radius - (radius * radius - into_corner * into_corner).sqrt()
    }

    pub fn build_page(&self, writer: &mut MeshWriter) {
        let last = self.top.len() - 1;
        self.grid(writer, Surface::Page, self.top.len(), 2, |column, row| {
            let along = self.top[column].0;
            let y = (self.head() - self.trim(along)) * [-1.0, 1.0][row];
            let run = self.point((column + 1).min(last), 0.0) - self.point(column.saturating_sub(1), 0.0);
            let uv = vec2(along, 0.5 - y / self.head() / 2.0);
            Vertex { position: lifted(self.point(column, 0.0), y), normal: self.left_of(run), uv }
        });
    }

    pub fn build_edges(&self, writer: &mut MeshWriter) {
        let rows = if self.bindery.detail == Detail::Fine { 4 } else { 2 };
        let down = |row: usize| row as f32 / (rows - 1) as f32;
        let read = self.book.page / self.book.pages as f32;
        let share = |down: f32| read + down * (f32::from(!self.is_read) - read);
        let head = |column: usize| self.head() - self.trim(self.top[column].0);
        let last = self.top.len() - 1;
        for side in [1.0, -1.0] {
            self.grid(writer, Surface::Edges, self.top.len(), rows, |column, row| {
                let down = down(if side > 0.0 { row } else { rows - 1 - row });
                let position = lifted(self.point(column, down), side * head(column));
                Vertex { position, normal: Vec3::Y * side, uv: vec2(share(down), self.top[column].0) }
            });
        }
        self.grid(writer, Surface::Edges, rows, 2, |row, end| {
            let run = self.point(last, down(row) + 0.1) - self.point(last, down(row) - 0.1);
            let position = lifted(self.point(last, down(row)), head(last) * [-1.0, 1.0][end]);
            Vertex { position, normal: self.left_of(run), uv: vec2(share(down(row)), 1.0 - end as f32) }
        });
    }

    pub fn build_endpaper(&self, writer: &mut MeshWriter) {
        let margin = TURN_IN * self.measures.square;
        let length = self.board_length - margin;
        let radius = self.bindery.style.page_corner();
        let straight = (0..=6).map(|step| ((length - radius) * step as f32 / 6.0, 0.0));
        let columns: ArrayVec<_, 12> =
            straight.chain(round_corner(length, radius, if radius > 0.0 { 4 } else { 0 })).collect();
        self.grid(writer, Surface::Endpaper, columns.len(), 2, |column, row| {
            let (along, trim) = columns[column];
            let normal = self.left_of(self.on_board(along + 0.01) - self.on_board(along));
            let y = (self.case_head() - margin * (1.0 + 0.6 * self.book.open) - trim) * [-1.0, 1.0][row];
            let uv = vec2(along / length, 1.0 - row as f32);
            Vertex { position: lifted(self.on_board(along), y) + normal * 6e-4, normal, uv }
        });
    }

    fn point(&self, column: usize, down: f32) -> Vec2 {
        let (along, top) = self.top[column];
        let (length, _) = self.top[self.top.len() - 1];
        let bottom = self.shoulder.lerp(self.shoulder.with_x(self.fore), along / length);
        self.placed(top.lerp(bottom, down) + Vec2::X * self.belly * 4.0 * down * (1.0 - down))
    }

    fn placed(&self, point: Vec2) -> Vec2 {
        self.frame.transform_point2(point + self.flex * point.x * point.x * vec2(-0.6 * self.flex * point.x, 1.0))
    }

    /// The normal on the left hand of a run in the stack's own section, which for the read side is mirrored.
    fn left_of(&self, run: Vec2) -> Vec3 {
        lifted(run.normalize_or(Vec2::X).perp() * if self.is_read { -1.0 } else { 1.0 }, 0.0)
    }

    fn grid(
        &self,
        writer: &mut MeshWriter,
        surface: Surface,
        columns: usize,
        rows: usize,
        vertex: impl Fn(usize, usize) -> Vertex,
    ) {
        writer.grid(surface, columns, rows, |column, row| {
            vertex(column, if self.is_read { rows - 1 - row } else { row })
        });
    }
}

/// A point of a section, at a height.
pub(super) fn lifted(point: Vec2, y: f32) -> Vec3 {
    vec3(point.x, y, point.y)
}

/// Steps round a corner that ends at `length`: how far along each is, and how far it falls short of the head.
pub(super) fn round_corner(length: f32, radius: f32, steps: usize) -> impl Iterator<Item = (f32, f32)> {
    (1..=steps).map(move |step| {
        let (sin, cos) = (FRAC_PI_2 * step as f32 / steps as f32).sin_cos();
        (length - radius * (1.0 - sin), radius * (1.0 - cos))
    })
}

fn top_leaf(gutter: Gutter, open: f32, level: f32, bindery: Bindery) -> ArrayVec<(f32, Vec2), 48> {
    let is_fine = bindery.detail == Detail::Fine;
    let mut top: ArrayVec<_, 48> = gutter.profile(open, if is_fine { SEGMENTS } else { 1 }).collect();
    let (start, from) = top[top.len() - 1];
    let radius = if level > 0.5 { bindery.style.page_corner() } else { 0.0 };
    let steps = if is_fine && bindery.style.measures().flex > 0.0 { 6 } else { 1 };
    let bowed = ((Style::BOW_LENGTH - 1.0) * gutter.length()).min(0.6 * level) * f32::from(is_fine);
    let bow = (1..=8).filter(|_| is_fine).map(|step| bowed * step as f32 / 8.0);
    let straight = bow.chain((1..=steps).map(|step| bowed + (level - radius - bowed) * step as f32 / steps as f32));
    let corner = round_corner(level, radius, if radius > 0.0 { 6 } else { 0 }).map(|(along, _)| along);
    top.extend(straight.chain(corner).map(|along| (start + along, from + Vec2::X * along)));
    top
}
