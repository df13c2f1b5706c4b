mod bindery;
mod book;
mod leaf;
mod motion;
mod shelving;

use glam::{DVec3, Vec3};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

type Triangle = [DVec3; 3];

fn triangle(corners: [Vec3; 3]) -> Triangle {
    corners.map(|corner| corner.as_dvec3())
}

/// How far the shorter end of any edge of `cutters` sticks through any of `walls`.
fn deepest_cut(cutters: &[Triangle], walls: &[Triangle]) -> f64 {
    let mut deepest = 0f64;
    for &[a, b, c] in walls {
        let Some(normal) = (b - a).cross(c - a).try_normalize().filter(|_| (b - a).cross(c - a).length() > 1e-8) else {
            continue;
        };
        for (p, q) in cutters.iter().flat_map(|&[p, q, r]| [(p, q), (q, r), (r, p)]) {
            let above = (p - a).dot(normal);
            let below = (q - a).dot(normal);
            if above * below < 0.0 && above.abs().min(below.abs()) > deepest {
                let at = p.lerp(q, above / (above - below));
                if [(a, b), (b, c), (c, a)]
                    .iter()
                    .all(|&(from, to)| (to - from).normalize().cross(at - from).dot(normal) > 1e-5)
                {
                    deepest = above.abs().min(below.abs());
                }
            }
        }
    }
    deepest
}
