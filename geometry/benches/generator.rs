//! Prints `name number` lines. The two sides of a ratio are timed in turns, so that both meet the same machine.

use std::f32::consts::{FRAC_PI_2, PI};
use std::hint::black_box;
use std::time::{Duration, Instant};

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use octavo_geometry::*;

const HEIGHT: f32 = 1.5;
const POSES: usize = 64;

/// Nanoseconds for one call of each job: the best of many short rounds, which is the round that was least disturbed.
fn race<const N: usize>(mut jobs: [&mut dyn FnMut(usize); N]) -> [f64; N] {
    let mut best = [f64::MAX; N];
    let started = Instant::now();
    while started.elapsed() < Duration::from_millis(1500) {
        for (job, best) in jobs.iter_mut().zip(&mut best) {
            let round = Instant::now();
            for pose in 0..POSES {
                job(pose);
            }
            *best = best.min(round.elapsed().as_nanos() as f64 / POSES as f64);
        }
    }
    best
}

/// Poses from all through a turn, leaning both ways.
fn pose(leaf: &Leaf, n: usize) -> Pose {
    let lift = leaf.landed() * (n as f32 + 0.5) / POSES as f32;
    Pose { lift, tilt: leaf.tilt(lift, (n * 7 % 16) as f32 / 8.0 - 1.0) }
}

/// The usual page curl: each point of a fixed grid is wrapped round a cone, which then swings about the spine.
fn cone_curl(share: f32, grid: &mut [(Vec3, Vec3); 33 * 49]) {
    let angle = FRAC_PI_2 - 1.2 * (share * PI).sin();
    let apex = -1.0 - 2.0 * share;
    let (sin, cos) = angle.sin_cos();
    let (swing_sin, swing_cos) = (share * PI).sin_cos();
    let swing = |v: Vec3| vec3(v.x * swing_cos - v.z * swing_sin, v.y, v.x * swing_sin + v.z * swing_cos);
    for (index, vertex) in grid.iter_mut().enumerate() {
        let flat = vec2((index % 33) as f32 / 32.0, (index / 33) as f32 / 48.0 * HEIGHT - apex);
        let distance = flat.length();
        let radius = flat.length() * sin;
        let (round_sin, round_cos) = ((flat.x / distance).asin() / sin).sin_cos();
        let raised = radius * (1.0 - round_cos);
        let position = vec3(radius * round_sin, distance + apex - raised * sin, raised * cos);
        let normal = vec3(-round_sin * cos, sin * cos * (1.0 - round_cos), sin * sin + round_cos * cos * cos);
        *vertex = (swing(position), swing(normal));
    }
}

fn leaves() -> Result<(), Error> {
    let gutter = Gutter::new(0.07)?;
    let leaf = Leaf::new(HEIGHT, gutter, gutter, Stiffness::Limp)?;
    let poses: [Pose; POSES] = std::array::from_fn(|n| pose(&leaf, n));
    let mut mesh = LeafMesh::default();
    let mut plain_mesh = LeafMesh::default();
    let mut grid = [(Vec3::ZERO, Vec3::ZERO); 33 * 49];
    // Two ends of five numbers and a normal, for each ruling: the output without its padding.
    let output = [1f32; LeafMesh::RULINGS * 13];
    let mut copy = [0f32; LeafMesh::RULINGS * 13];
    let mut pinch = Pinch::new(leaf, Heading::Left, 1.0);
    let [tuned, plain, cone, copied, solver] = race([
        &mut |n| leaf.bend(black_box(poses[n]), Heading::Left, black_box(&mut mesh)),
        &mut |n| leaf.bend_plainly(black_box(poses[n]), Heading::Left, black_box(&mut plain_mesh)),
        &mut |n| cone_curl(black_box(n as f32 / POSES as f32), black_box(&mut grid)),
        &mut |_| black_box(&mut copy).copy_from_slice(black_box(&output)),
        &mut |n| {
            let share = n as f32 / POSES as f32;
            let target = Vec2::new(0.98 - 1.96 * share, 0.3 * (share * PI).sin() - HEIGHT / 2.0);
            black_box(pinch.follow(target, 1.0 / 60.0, |point| point.xy()));
        },
    ]);
    println!("leaf_ns {tuned:.0}\nleaf_speedup {:.2}", plain / tuned);
    println!("leaf_vs_grid {:.1}\nleaf_vs_copy {:.2}\nsolver_ns {solver:.0}", cone / tuned, tuned / copied);
    println!("solver_vs_leaf {:.1}", solver / tuned);
    Ok(())
}

fn books() -> Result<(), Error> {
    let fine = Bindery::new(Style::Cloth, Detail::Fine);
    let coarse = Bindery::new(Style::Cloth, Detail::Coarse);
    let open = Book { open: 1.0, page: 150.0, ..Book::default() };
    let leaf = open.leaf(Stiffness::Limp)?;
    let [mut first, mut second] = [(); 2].map(|()| MeshBuffer::new(Bindery::ROOM));
    let [open, shut] = race([
        &mut |n| {
            let leaves = [Airborne { pose: pose(&leaf, n), heading: Heading::Left, stiffness: Stiffness::Limp }];
            black_box(fine.build(black_box(&open), &mut first.mesh()).expect("the book is valid"));
            black_box(
                Bindery::build_leaves(&open, &leaves, glam::Vec2::ONE, &mut first.mesh())
                    .expect("the leaf is valid")
                    .count(),
            );
        },
        &mut |_| {
            _ = black_box(coarse.build(black_box(&Book::default()), &mut second.mesh()).expect("the book is valid"))
        },
    ]);
    println!("open_book_ns {open:.0}\nshut_book_ns {shut:.0}");
    Ok(())
}

fn shelves() {
    let case = Bookcase { width: 1200.0, pitch: 250.0, board: 18.0, upright: 36.0, depth: 200.0 };
    // Thicknesses must not repeat, or the processor learns where the rows of a small library end.
    let mut seed = 1u32;
    let mut slot = |_| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        Slot { size: vec3(135.0, 200.0, 15.0 + (seed >> 27) as f32), ..Slot::default() }
    };
    let mut books: Vec<Slot> = (0..100_000).map(&mut slot).collect();
    let counts = [100, 1000, 10_000, 100_000];
    let mut best = [f64::MAX; 4];
    // Each size works through the same books, so that none is helped by a warmer cache.
    for _ in 0..300 {
        for (count, best) in counts.into_iter().zip(&mut best) {
            let round = Instant::now();
            for library in books.chunks_mut(count) {
                black_box(case.arrange(Facing::Spine, black_box(library)));
            }
            *best = best.min(round.elapsed().as_nanos() as f64 * count as f64 / 100_000.0);
        }
    }
    for (count, time) in counts.into_iter().zip(best) {
        println!("shelf_layout_{count}_ns {time:.0}");
    }
    println!("shelf_layout_growth {:.2}", best[3] / best[2]);
}

fn main() -> Result<(), Error> {
    leaves()?;
    books()?;
    shelves();
    Ok(())
}
