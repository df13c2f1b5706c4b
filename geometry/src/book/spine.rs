//! The hollow spine: an arc of fixed length between the two hinges, which bows out as they come together.

use std::f32::consts::PI;

use glam::Vec2;

use super::{Book, Bound, Detail};
use crate::solid::{MeshWriter, Prism};
use crate::{Surface, root};

const MAX_NODES: usize = 17;

pub(super) fn build(book: &Book, [read, unread]: [Vec2; 2], detail: Detail, writer: &mut MeshWriter) {
    let case = book.case();
    let segments = detail.segments().spine;
    let chord = unread - read;
    let length = case.slack * (book.block() + 2.0 * case.board);
    let angle = half_angle(length / chord.length());
    let radius = chord.length() / 2.0 / angle.sin();
    let outward = -chord.normalize().perp();
    let centre = (read + unread) / 2.0 - outward * radius * angle.cos();
    let share = |node: usize| node as f32 / segments as f32;
    let mut spokes = [Vec2::ZERO; MAX_NODES];
    for (node, spoke) in spokes[..=segments].iter_mut().enumerate() {
        *spoke = outward.rotate(Vec2::from_angle(angle * (2.0 * share(node) - 1.0)));
    }
    let along: [f32; MAX_NODES] =
        std::array::from_fn(|node| if book.bound == Bound::Left { 1.0 - share(node) } else { share(node) });
    let head = book.height / book.width / 2.0 + case.square;
    writer.prism(Prism {
        along: &along[..=segments],
        down: &[0.0; 2],
        point: |node: usize, row: usize| centre + spokes[node] * (radius + case.skin * row as f32),
        height: -head..head,
        top: Surface::Cloth,
        bottom: Surface::Spine,
        sides: Surface::Cloth,
    });
}

/// The height of an arc over its chord, when it is `slack` times as long as the chord.
pub(super) fn bulge(slack: f32) -> f32 {
    (half_angle(slack) / 2.0).tan() / 2.0
}

fn half_angle(slack: f32) -> f32 {
    root::find(0.1, PI - 0.1, 1e-7, |angle| 1.0 / slack - angle.sin() / angle)
}
