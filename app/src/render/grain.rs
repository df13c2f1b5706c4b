//! One small texture that repeats both ways, and has the fine structure of every material.

use glam::FloatExt;
use image::{Rgba, RgbaImage};

const SIDE: u32 = 256;

/// Its channels are smooth noise with 64 bumps across, a weave, the grain of leather, and the fibre of paper. Each has
/// a mean of one half.
pub fn grain() -> RgbaImage {
    let [bumps, warp, weft, specks, pebbles, mottle, stains, fibres, flocks] =
        [(64, 64), (SIDE, 24), (24, SIDE), (SIDE, SIDE), (128, 128), (6, 4), (24, 20), (128, SIDE), (48, 64)]
            .map(field);
    RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let at = (y * SIDE + x) as usize;
        let weave = 0.5 * (warp[at] + weft[at]) + 0.3 * specks[at];
        let leather = 0.55 * pebbles[at] + 0.45 * mottle[at] + 0.25 * stains[at];
        let fibre = 0.7 * fibres[at] + 0.4 * flocks[at];
        Rgba([bumps[at], weave, leather, fibre].map(|value| (128.0 + 255.0 * value) as u8))
    })
}

/// Smooth noise from -0.5 to 0.5 for every texel, with this many bumps across and down. A launch waits for it, so each
/// row of bumps is smoothed only once.
fn field((across, down): (u32, u32)) -> Vec<f32> {
    let place = |texel: u32, cells: u32| {
        let at = (texel as f32 + 0.5) * cells as f32 / SIDE as f32 + 0.5;
        (at as u32 % cells, (at as u32 + 1) % cells, octavo_geometry::smoothstep(at - (at as u32) as f32))
    };
    let columns: Vec<_> = (0..SIDE).map(|x| place(x, across)).collect();
    let mut random = fastrand::Rng::with_seed(u64::from(across * 1000 + down));
    let mut row = |_| {
        let values: Vec<_> = (0..across).map(|_| random.f32() - 0.5).collect();
        let blend = |&(left, right, share): &(u32, u32, f32)| values[left as usize].lerp(values[right as usize], share);
        columns.iter().map(blend).collect::<Vec<_>>()
    };
    let rows: Vec<_> = (0..down).map(&mut row).collect();
    let blend = |(above, below, share): (u32, u32, f32)| {
        rows[above as usize].iter().zip(&rows[below as usize]).map(move |(above, below)| above.lerp(*below, share))
    };
    (0..SIDE).map(|y| place(y, down)).flat_map(blend).collect()
}
