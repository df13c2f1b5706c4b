//! The colour of a book's cut edges, from its first leaf to its last, with a faint line where each chapter starts.

use image::{Rgba, RgbaImage};
use octavo_geometry::Style;
use octavo_publication::ContentsEntry;

use crate::document::Numbering;

/// In pixels: lines that were closer could not be told apart.
const SPACING: f32 = 3.4;
/// Texels to a pixel.
const FINENESS: f32 = 2.0;
const LEAVES_OF_A_BOARD_BOOK: f32 = 8.0;
const LINE: [u8; 4] = [186, 160, 130, u8::MAX];

/// One row of texels. `fan` is how many pixels the edges take when the book lies open.
pub fn picture(style: Style, fan: f32, contents: &[ContentsEntry], numbering: Option<&Numbering>) -> RgbaImage {
    let lines = match numbering {
        _ if style == Style::Board => {
            (1..LEAVES_OF_A_BOARD_BOOK as u8).map(|leaf| f32::from(leaf) / LEAVES_OF_A_BOARD_BOOK).collect()
        }
        Some(numbering) => chapters(contents, numbering, SPACING / fan),
        None => Vec::new(),
    };
    let width = (fan * FINENESS).clamp(48.0, 1024.0);
    let mut picture = RgbaImage::from_pixel(width as u32, 1, Rgba([u8::MAX; 4]));
    for share in lines {
        for x in [-0.5, 0.5].map(|side| (share * width + side) as u32) {
            if let Some(texel) = picture.get_pixel_mut_checked(x, 0) {
                texel.0 = LINE;
            }
        }
    }
    picture
}

/// The share of the book before each, with the higher levels of the contents served first.
fn chapters(contents: &[ContentsEntry], numbering: &Numbering, spacing: f32) -> Vec<f32> {
    let mut starts: Vec<_> = contents.iter().zip(&numbering.contents).collect();
    starts.sort_by_key(|(entry, _)| entry.depth);
    let mut shares = vec![0.0];
    for (_, page) in starts {
        let share = page.0.saturating_sub(1) as f32 / numbering.last.0 as f32;
        if shares.iter().all(|other: &f32| (other - share).abs() >= spacing) {
            shares.push(share);
        }
    }
    shares.split_off(1)
}
