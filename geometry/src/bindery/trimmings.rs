//! What is sewn or stapled to a book: headbands, a ribbon, staples.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};

use super::stack::{Stack, lifted};
use super::{Style, cubic};
use crate::mesh::Vertex;
use crate::solid::MeshWriter;
use crate::{Detail, Surface};

const HEADBAND_RADIUS: f32 = 0.0075;
const RIBBON_WIDTH: f32 = 0.021;

/// `apex` is the outermost point of the spine.
pub(super) fn build(stacks: &[Stack; 2], apex: Vec2, writer: &mut MeshWriter) {
    let [read, unread] = stacks;
    let style = read.bindery.style;
    for side in [1.0, -1.0] {
        if style == Style::Pamphlet {
            let staple = |step: usize| lifted(apex, read.head() * (0.9 * side + 0.08 * (step as f32 - 0.5)));
            cord(writer, 2, 0.005, Vec3::X, staple);
        } else if style.is_cased() && read.bindery.detail != Detail::Coarse {
            let y = side * (read.head() - read.trim(0.0) + 0.7 * HEADBAND_RADIUS);
            let root = |step: usize| match step as f32 / 2.0 - 1.0 {
                down if down < 0.0 => read.root(-down),
                down => unread.root(down),
            };
            // It keeps to the level of the gutter, where it can be seen, as the book opens.
            let level = |at: Vec2| at.lerp(at.with_y(unread.root(0.0).y - 0.004), read.book.open.powi(4));
            cord(writer, 5, HEADBAND_RADIUS, Vec3::Y, |step| lifted(level(root(step)), y));
        }
    }
    if style.is_cased() && read.book.open > 0.0 {
        ribbon(unread, writer);
    }
}

/// A tube along a path that never runs along `up`. Its first texture coordinate is the distance along it.
fn cord(writer: &mut MeshWriter, steps: usize, radius: f32, up: Vec3, path: impl Fn(usize) -> Vec3) {
    const SIDES: usize = 6;
    writer.grid(Surface::Headband, steps + 2, SIDES + 1, |column, side| {
        // The first and the last ring close the ends.
        let step = column.clamp(1, steps) - 1;
        let radius = if (1..=steps).contains(&column) { radius } else { 0.0 };
        let run =
            (path((step + 1).min(steps - 1)) - path(step.saturating_sub(1))).normalize_or(up.any_orthonormal_vector());
        let (sin, cos) = (TAU * side as f32 / SIDES as f32).sin_cos();
        let normal = run.cross(up).normalize_or(Vec3::Z) * cos + up * sin;
        let along = (0..step).map(|step| path(step).distance(path(step + 1))).sum();
        Vertex { position: path(step) + normal * radius, normal, uv: vec2(along, side as f32 / SIDES as f32) }
    });
}

/// It falls from the tail of the gutter, over the board, and curls away along the desk. It comes out as the book opens.
fn ribbon(stack: &Stack, writer: &mut MeshWriter) {
    const STEPS: usize = 20;
    let out = stack.book.open.powi(2);
    let board = stack.on_board(0.0);
    let tail = -stack.head();
    let drop = stack.case_head() - stack.head();
    let points = [vec2(0.016, 0.03), vec2(0.02, -0.022 - drop), vec2(0.1, -0.022 - drop), vec2(0.27, -0.009 - drop)];
    let path = |t: f32| {
        let at = cubic(points, t);
        vec3(at.x, tail + at.y, board.y + 0.003 + 0.012 * (1.0 - t).powi(3))
    };
    writer.grid(Surface::Ribbon, STEPS + 1, 3, |step, row| {
        let t = out * step as f32 / STEPS as f32;
        let run = (path(t + 0.01) - path(t - 0.01)).normalize_or(Vec3::X);
        let level = Vec3::Z.cross(run).normalize_or(Vec3::Y);
        // Silk never lies quite flat, which is what makes it shine in patches.
        let roll = 0.5 * (9.0 * t + 0.6).sin() * t.sqrt();
        let across = level * roll.cos() + Vec3::Z * roll.sin();
        let notch = if step == STEPS && row == 1 { 0.4 * RIBBON_WIDTH } else { 0.0 };
        let side = row as f32 / 2.0 - 0.5;
        let position = path(t) + across * side * RIBBON_WIDTH - run * notch + Vec3::Z * 0.004 * roll.abs();
        Vertex { position, normal: (run.cross(across) + across * side * 0.5).normalize(), uv: vec2(t, side + 0.5) }
    });
}
