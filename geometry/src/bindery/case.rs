//! The case: one curve from the front board's fore-edge, round the spine, to the back board's.
//!
//! Its outside and its inside are two sheets that curl towards each other at the rim, and meet.

use std::f32::consts::PI;
use std::ops::RangeInclusive;

use arrayvec::ArrayVec;
use glam::{Vec2, Vec3, vec2};

use super::stack::{Stack, lifted, round_corner};
use super::{Style, cubic};
use crate::mesh::Vertex;
use crate::solid::MeshWriter;
use crate::{Bound, Detail, Surface, smoothstep};

/// How far the spine of an open book hangs below its boards.
const SAG: f32 = 0.009;
/// Half the width of a raised band, as a share of the spine's length, and its height.
const BAND: Vec2 = vec2(0.013, 0.009);

pub(super) struct Case<'a> {
    front: &'a Stack<'a>,
    nodes: ArrayVec<Node, 64>,
    /// The last node of the front board and the first of the back one. The hinges and the spine lie between.
    boards: [usize; 2],
    shoulders: [usize; 2],
}

#[derive(Clone, Copy, Default)]
struct Node {
    inside: Vec2,
    outside: Vec2,
    thickness: f32,
    /// How far it falls short of the head and the tail, at a corner.
    trim: f32,
    /// From the fore-edge of its board, or the front of the spine, from 0 to 1.
    across: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Sheet {
    Outside,
    Banded,
    Inside,
}

/// A line across a sheet.
#[derive(Clone, Copy)]
struct Row {
    y: f32,
    /// How far it has curled towards the other sheet, as an angle that is negative at the tail.
    curl: f32,
    swell: f32,
}

impl<'a> Case<'a> {
    pub fn new([front, back]: &'a [Stack<'a>; 2]) -> Self {
        let (front_nodes, hinge) = board(front);
        let mut nodes: ArrayVec<_, 64> = front_nodes.into_iter().rev().collect();
        let first_shoulder = nodes.len() - 1;
        nodes.extend(spine(front, back));
        let shoulders = [first_shoulder, nodes.len()];
        nodes.extend(board(back).0);
        for index in 0..nodes.len() {
            let outward = outward(&nodes, index, |node| node.inside);
            nodes[index].outside = nodes[index].inside + outward * nodes[index].thickness;
        }
        Self { front, nodes, boards: [shoulders[0] - hinge, shoulders[1] + hinge], shoulders }
    }

    /// The outermost point of the spine.
    pub fn apex(&self) -> Vec2 {
        self.nodes[self.shoulders[0].midpoint(self.shoulders[1])].outside
    }

    pub fn build_spine(&self, writer: &mut MeshWriter) {
        let [first, last] = self.shoulders;
        let is_banded = self.front.bindery.style == Style::Leather && self.front.bindery.detail == Detail::Fine;
        let across = |index: usize| match index {
            _ if index == first => 1.0,
            _ if index == last => 0.0,
            _ => 1.0 - self.nodes[index].across,
        };
        self.sheet(
            writer,
            Surface::Spine,
            if is_banded { Sheet::Banded } else { Sheet::Outside },
            first..=last,
            across,
        );
    }

    pub fn build_front(&self, writer: &mut MeshWriter) {
        self.sheet(writer, Surface::Cover, Sheet::Outside, 0..=self.boards[0], |index| 1.0 - self.nodes[index].across);
    }

    pub fn build_back(&self, writer: &mut MeshWriter) {
        let nodes = self.boards[1]..=self.nodes.len() - 1;
        self.sheet(writer, Surface::Cloth, Sheet::Outside, nodes, |index| self.nodes[index].across);
    }

    /// The hinges, and all of the inside.
    pub fn build_lining(&self, writer: &mut MeshWriter) {
        for hinge in [self.boards[0]..=self.shoulders[0], self.shoulders[1]..=self.boards[1]] {
            self.sheet(writer, Surface::Cloth, Sheet::Outside, hinge, |_| 0.0);
        }
        self.sheet(writer, Surface::Cloth, Sheet::Inside, 0..=self.nodes.len() - 1, |_| 0.0);
    }

    fn sheet(
        &self,
        writer: &mut MeshWriter,
        surface: Surface,
        sheet: Sheet,
        nodes: RangeInclusive<usize>,
        across: impl Fn(usize) -> f32,
    ) {
        let (first, last) = nodes.into_inner();
        let rows = self.rows(sheet);
        let end = self.nodes.len() - 1;
        let side = |node: &Node| if sheet == Sheet::Inside { node.inside } else { node.outside };
        writer.grid(surface, last + 1 - first, rows.len(), |column, row| {
            let index = if sheet == Sheet::Inside { first + column } else { last - column };
            let node = &self.nodes[index];
            let Row { y, curl, swell } = rows[row];
            let middle = node.inside.midpoint(node.outside);
            let facing = outward(&self.nodes, index, side) * if sheet == Sheet::Inside { -1.0 } else { 1.0 };
            let (at, facing) = match index {
                0 => (middle, (node.inside - self.nodes[2].inside).normalize_or(facing)),
                _ if index == end => (middle, (node.inside - self.nodes[end - 2].inside).normalize_or(facing)),
                _ if index == first || index == last => (middle.lerp(side(node), curl.cos()), facing),
                _ => (middle.lerp(side(node), curl.cos()) + facing * swell, facing),
            };
            let y = y - node.trim * y.signum();
            let u = if self.front.book.bound == Bound::Left { across(index) } else { 1.0 - across(index) };
            Vertex {
                position: lifted(at, y),
                normal: lifted(facing, 0.0) * curl.cos() + Vec3::Y * curl.sin(),
                uv: vec2(u, 0.5 - y / self.front.case_head() / 2.0),
            }
        });
    }

    /// From the tail to the head.
    fn rows(&self, sheet: Sheet) -> ArrayVec<Row, 20> {
        let head = self.front.case_head();
        let radius = self.front.measures.board / 2.0;
        let curls: &[f32] = if self.front.bindery.detail == Detail::Fine { &[0.0, 0.25, 0.5] } else { &[0.0, 0.5] };
        let rim = |curl: f32, side: f32| Row {
            y: side * (head - radius * (1.0 - (curl * PI).sin())),
            curl: side * curl * PI,
            swell: 0.0,
        };
        let mut rows: ArrayVec<_, 20> = curls.iter().rev().map(|curl| rim(*curl, -1.0)).collect();
        for band in Style::BANDS.into_iter().rev().filter(|_| sheet == Sheet::Banded) {
            for (offset, swell) in [(1.0, 0.0), (0.4, BAND.y), (-0.4, BAND.y), (-1.0, 0.0)] {
                rows.push(Row { y: head * (1.0 - 2.0 * (band + offset * BAND.x)), curl: 0.0, swell });
            }
        }
        rows.extend(curls.iter().map(|curl| rim(*curl, 1.0)));
        rows
    }
}

/// From the shoulder to the fore-edge, and how many steps of that are hinge.
fn board(stack: &Stack) -> (ArrayVec<Node, 24>, usize) {
    let measures = stack.measures;
    let length = stack.board_length;
    let is_fine = stack.bindery.detail == Detail::Fine;
    let node = |along: f32, thickness: f32, trim: f32| Node {
        inside: stack.on_board(along),
        thickness: thickness * measures.board,
        trim,
        across: (length - along) / (length - measures.hinge),
        ..Node::default()
    };
    let groove: &[(f32, f32)] = match stack.bindery.detail {
        _ if measures.hinge == 0.0 => &[],
        Detail::Coarse => &[(0.6, 0.5), (1.0, 1.0)],
        _ => &[(0.25, 0.9), (0.55, 0.45), (0.8, 0.55), (1.0, 1.0)],
    };
    let mut nodes = ArrayVec::from_iter([node(0.0, 1.0, 0.0)]);
    nodes.extend(groove.iter().map(|(along, thickness)| node(along * measures.hinge, *thickness, 0.0)));
    // This one keeps the curve beside it from shading the whole board.
    let start = measures.hinge + 0.008;
    let end = (length - measures.corner).max(start + 1e-3);
    let steps = if is_fine && measures.flex > 0.0 { 6 } else { 1 };
    nodes.extend((0..=steps).map(|step| node(start + (end - start) * step as f32 / steps as f32, 1.0, 0.0)));
    let corner_steps = if measures.corner > 0.03 { 6 } else { 2 + usize::from(is_fine) };
    nodes.extend(round_corner(length, length - end, corner_steps).map(|(along, trim)| node(along, 1.0, trim)));
    (nodes, groove.len())
}

/// The nodes between the shoulders: a cubic curve that leaves each along its board.
fn spine(front: &Stack, back: &Stack) -> impl Iterator<Item = Node> + use<> {
    let Stack { book, measures, .. } = *front;
    let [from, to] = [front, back].map(|stack| stack.on_board(0.0));
    let slack = (2.0 * book.open).min(1.0);
    let handle = measures.bulge * book.block() * (1.0 - slack) + from.distance(to) / 3.0 * slack;
    let [near, far] = [front, back].map(|stack| stack.on_board(-handle));
    let segments = match front.bindery.detail {
        Detail::Coarse => 4,
        Detail::Medium => 6,
        Detail::Fine => 16,
    };
    let sag = (from - to).normalize_or_zero().perp() * SAG * book.open;
    (1..segments).map(move |step| {
        let t = step as f32 / segments as f32;
        let curve = cubic([from, near, far, to], t);
        // Lettering is spread as it is seen from the front, and clear of the shoulders.
        let across = 0.5 + (smoothstep(t) - 0.5) * 0.92;
        Node { inside: curve + sag * (PI * t).sin().powi(2), thickness: measures.board, across, ..Node::default() }
    })
}

fn outward(nodes: &[Node], index: usize, point: impl Fn(&Node) -> Vec2) -> Vec2 {
    let [before, here, after] =
        [index.saturating_sub(1), index, (index + 1).min(nodes.len() - 1)].map(|index| point(&nodes[index]));
    -((here - before).normalize_or_zero() + (after - here).normalize_or_zero()).normalize_or(Vec2::X).perp()
}
