use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles, dvec2, vec2};
use octavo_geometry::{Gutter, Heading, Leaf, LeafMesh, PAPER_LIFT, Pinch, Pose, Stiffness};
use proptest::prelude::*;

use crate::{Triangle, deepest_cut, seeded, triangle};

const HEIGHT: f32 = 1.5;

/// A book on a table: the gutters of its right and left stacks, and a leaf between them.
fn on_table() -> impl Strategy<Value = ([Gutter; 2], Leaf)> {
    (0.02f32..0.25, 0f32..=1.0, prop_oneof![Just(Stiffness::Limp), Just(Stiffness::Crisp)]).prop_map(
        |(thickness, read, stiffness)| {
            let tops = [thickness * (1.0 - read), thickness * read];
            let gutters = tops.map(|top| Gutter::rising(top - (0.4 * tops[0].min(tops[1]) - 0.03)).unwrap());
            (gutters, Leaf::new(HEIGHT, gutters[0], gutters[1], stiffness).unwrap())
        },
    )
}

fn plain(leaf: &Leaf, share: f32, lean: f32, heading: Heading) -> LeafMesh {
    let mut mesh = LeafMesh::default();
    let lift = share * leaf.landed();
    leaf.bend_plainly(Pose { lift, tilt: leaf.tilt(lift, lean) }, heading, &mut mesh);
    mesh
}

fn vertices() -> impl Iterator<Item = (usize, usize)> {
    (0..LeafMesh::RULINGS).flat_map(|ruling| [(ruling, 0), (ruling, 1)])
}

fn corners() -> impl Iterator<Item = [(usize, usize); 3]> {
    (1..LeafMesh::RULINGS).flat_map(|n| [[(n - 1, 0), (n, 0), (n - 1, 1)], [(n - 1, 1), (n, 0), (n, 1)]])
}

fn triangles(mesh: &LeafMesh) -> Vec<Triangle> {
    corners().map(|corners| triangle(corners.map(|(ruling, end)| mesh.position(ruling, end)))).collect()
}

/// The exact rest curve, finely summed in doubles: each step's place and upward normal.
fn rest_curve(gutter: Gutter) -> Vec<(DVec2, DVec2)> {
    const STEPS: usize = 2000;
    let slope = |step: f64| FRAC_PI_2 * (1.0 - step / STEPS as f64 / f64::from(gutter.length())).max(0.0).powi(2);
    let mut at = DVec2::ZERO;
    let node = |step: usize| {
        let here = (at, DVec2::from_angle(slope(step as f64)).perp());
        at += DVec2::from_angle(slope(step as f64 + 0.5)) / STEPS as f64;
        here
    };
    (0..=STEPS).map(node).collect()
}

/// How far a point is outside a convex stack: the most by which it clears any tangent.
fn clearance(curve: &[(DVec2, DVec2)], point: Vec3, side: f64) -> f64 {
    let point = dvec2(side * f64::from(point.x), f64::from(point.z - PAPER_LIFT));
    curve.iter().map(|(at, normal)| (point - *at).dot(*normal)).fold(f64::MIN, f64::max)
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn paper_neither_stretches_nor_tears_nor_loses_area((_, leaf) in on_table(), share in 0f32..=1.0, lean in -1f32..=1.0) {
        let mesh = plain(&leaf, share, lean, Heading::Left);
        let flat = |(ruling, end)| (mesh.uv(ruling, end) * vec2(1.0, HEIGHT)).as_dvec2();
        let mut area = 0.0;
        for [a, b, c] in corners() {
            area += (flat(c) - flat(a)).perp_dot(flat(b) - flat(a)) / 2.0;
            for (p, q) in [(a, b), (b, c), (c, a)] {
                let length = mesh.position(p.0, p.1).as_dvec3().distance(mesh.position(q.0, q.1).as_dvec3());
                prop_assert!((length - flat(p).distance(flat(q))).abs() <= 2e-6, "{p:?} to {q:?}");
            }
        }
        prop_assert!((area - f64::from(HEIGHT)).abs() < 1e-4, "area {area}");
        prop_assert_eq!([0, 1].map(|end| mesh.position(0, end).abs()), [Vec3::new(0.0, HEIGHT / 2.0, PAPER_LIFT); 2]);
    }

    #[test]
    fn a_leaf_stays_out_of_both_stacks((gutters, leaf) in on_table(), share in 0f32..=1.0, lean in -1f32..=1.0) {
        let mesh = plain(&leaf, share, lean, Heading::Left);
        let curves = gutters.map(rest_curve);
        for point in vertices().map(|(ruling, end)| mesh.position(ruling, end)) {
            prop_assert!(clearance(&curves[0], point, 1.0).min(clearance(&curves[1], point, -1.0)) >= -5e-4, "{point}");
        }
    }

    #[test]
    fn the_end_poses_are_the_rest_curves((gutters, leaf) in on_table()) {
        for (share, gutter, side) in [(0.0, gutters[0], 1.0), (1.0, gutters[1], -1.0)] {
            let mesh = plain(&leaf, share, 0.0, Heading::Left);
            let curve = rest_curve(gutter);
            prop_assert!(vertices().all(|(ruling, end)| clearance(&curve, mesh.position(ruling, end), side).abs() <= 3e-4));
        }
    }

    #[test]
    fn normals_are_unit_and_agree_with_the_winding((_, leaf) in on_table(), share in 0f32..=1.0, lean in -1f32..=1.0, left: bool) {
        let mesh = plain(&leaf, share, lean, if left { Heading::Left } else { Heading::Right });
        for (corners, [a, b, c]) in corners().zip(triangles(&mesh)) {
            let normal = mesh.normal(corners[1].0);
            let face = (b - a).cross(c - a);
            prop_assert!((normal.length() - 1.0).abs() < 1e-5);
            prop_assert!(face.length() < 1e-5 || face.normalize().as_vec3().dot(normal) > 0.95, "{corners:?}");
        }
    }

    #[test]
    fn a_small_change_of_pose_moves_the_fore_edge_a_little((_, leaf) in on_table(), share in 0f32..0.99, lean in prop_oneof![-1f32..0.99, Just(-5e-5)], down in 0f32..=1.0) {
        let [a, b] = [0.0, 1e-4].map(|step| plain(&leaf, share + step, lean + step, Heading::Left).fore_edge(down));
        prop_assert!(a.distance(b) < 0.02, "{a} to {b}");
    }

    #[test]
    fn progress_and_lift_are_inverses((_, leaf) in on_table(), progress in 0f32..=1.0) {
        prop_assert!((leaf.progress(leaf.lift(progress)) - progress).abs() < 1e-4);
    }

    #[test]
    fn a_crisp_leaf_never_cuts_the_one_before_it(
        height in 0.7f32..2.0, gutter in 0.04f32..0.15, limp: bool, leans in [-1f32..=1.0, -1f32..=1.0],
        share in 0f32..=1.0, behind in prop_oneof![0f32..=1.0, 0.9f32..=1.0, Just(1.0)], level: [bool; 2],
    ) {
        let gutter = Gutter::new(gutter)?;
        let first = Leaf::new(height, gutter, gutter, if limp { Stiffness::Limp } else { Stiffness::Crisp })?;
        let second = Leaf::new(height, gutter, gutter, Stiffness::Crisp)?;
        let pose = |leaf: &Leaf, lift, n: usize| Pose { lift, tilt: if level[n] { 0.0 } else { leaf.tilt(lift, leans[n]) } };
        let ahead = pose(&first, share * first.landed(), 0);
        let [a, b] = [(first, ahead), (second, pose(&second, behind * first.room_behind(ahead), 1))].map(|(leaf, pose)| {
            let mut mesh = LeafMesh::default();
            leaf.bend(pose, Heading::Left, &mut mesh);
            triangles(&mesh)
        });
        let cut = deepest_cut(&a, &b).max(deepest_cut(&b, &a));
        prop_assert!(cut <= f64::from(PAPER_LIFT), "{cut}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_dragged_corner_stays_under_the_pointer(
        gutter in 0.05f32..0.12, arc in 0f32..0.3, top: bool, left: bool, down in prop_oneof![Just(None), (0f32..=1.0).prop_map(Some)],
    ) {
        let gutter = Gutter::new(gutter)?;
        let leaf = Leaf::new(HEIGHT, gutter, gutter, Stiffness::Limp)?;
        let heading = if left { Heading::Left } else { Heading::Right };
        let held = down.unwrap_or(f32::from(!top));
        let start = plain(&leaf, 0.0, 0.0, heading).fore_edge(held).xy();
        let mut pinch = Pinch::new(leaf, heading, held);
        for share in (1..90).map(|frame| frame as f32 / 90.0) {
            let rise = arc * (share * std::f32::consts::PI).sin().powi(2) * if top { -1.0 } else { 1.0 };
            let target = vec2(start.x * (1.0 - 2.0 * share), start.y + rise);
            let mut mesh = LeafMesh::default();
            leaf.bend_plainly(pinch.follow(target, 1.0 / 60.0, |point| point.xy()), heading, &mut mesh);
            let miss: Vec2 = (mesh.fore_edge(held).xy() - target).abs();
            // Away from the corners a large arc is out of reach, and only x is promised.
            prop_assert!(miss.x <= 1e-4 && (down.is_some() || miss.y <= 2e-4), "{miss} at {share}");
        }
    }

    #[test]
    fn so_does_one_that_is_jerked_about(down in 0f32..=1.0, targets in prop::collection::vec([-0.9f32..0.9, -1.2f32..1.2], 60)) {
        let gutter = Gutter::new(0.07)?;
        let leaf = Leaf::new(HEIGHT, gutter, gutter, Stiffness::Limp)?;
        let mut pinch = Pinch::new(leaf, Heading::Left, down);
        let in_perspective = |point: glam::Vec3| point.xy() * 7.0 / (7.0 - point.z);
        for target in targets.into_iter().map(Vec2::from) {
            let mut mesh = LeafMesh::default();
            leaf.bend_plainly(pinch.follow(target, 1.0 / 60.0, in_perspective), Heading::Left, &mut mesh);
            let miss = in_perspective(mesh.fore_edge(down)).x - target.x;
            prop_assert!(miss.abs() <= 1e-4, "{miss} at {target}");
        }
    }

    #[test]
    fn the_shadow_lies_under_the_raised_corner_and_not_far_from_the_leaf(share in 0.05f32..0.8, lean in -1f32..=1.0, left: bool) {
        let gutter = Gutter::new(0.07)?;
        let mesh = plain(&Leaf::new(HEIGHT, gutter, gutter, Stiffness::Limp)?, share, lean, if left { Heading::Left } else { Heading::Right });
        let shadow = mesh.shadow(gutter.rise(), vec2(0.2, -0.1));
        let inside = |point: Vec2| shadow.edges.iter().all(|edge| edge.dot(point.extend(1.0)) < 1e-5);
        prop_assert!(shadow.height > 0.0 && inside(mesh.fore_edge(f32::from(lean >= 0.0)).xy()));
        prop_assert!(![Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].iter().any(|&way| inside(way * 2.5)));
    }
}
