//! Prints a sheet, which was made for white paper, in the colours of a theme.

use egui::Rect;
use image::RgbaImage;
use octavo_typeset::Palette;

/// What white comes to on a dark page, of 255, where it is not reversed.
const DIMMED: u32 = 200;
/// The share of its vividness that a colour keeps when it is reversed.
const VIVID: f32 = 0.7;

type Curves = [[u8; 256]; 3];

pub fn is_dark(palette: Palette) -> bool {
    lightness(palette.paper) < lightness(palette.ink)
}

pub fn lightness([red, green, blue]: [u8; 3]) -> u8 {
    ((77 * u32::from(red) + 151 * u32::from(green) + 28 * u32::from(blue)) >> 8) as u8
}

/// White becomes the paper, unless that is dark, when all is only dimmed.
pub fn print(sheet: &mut RgbaImage, palette: Palette) {
    let curves = if is_dark(palette) {
        curves(|_, level| level * DIMMED / 255)
    } else {
        // Black stays darker than the theme's ink, or pictures would look washed out.
        curves(|channel, level| mix(palette.ink[channel] / 2, palette.paper[channel], level))
    };
    for [red, green, blue, _] in sheet.as_chunks_mut().0 {
        *red = curves[0][usize::from(*red)];
        *green = curves[1][usize::from(*green)];
        *blue = curves[2][usize::from(*blue)];
    }
}

/// Black becomes the ink and white the paper, and colours keep their hues. `photographs` are only dimmed.
pub fn reverse(sheet: &mut RgbaImage, palette: Palette, photographs: &[Rect]) {
    // Thin light strokes on dark paper look thinner than dark ones on light, so edges lean towards the ink.
    let leaning = |level: u32| 255 - (((255 - level) as f32 / 255.0).powf(0.8) * 255.0).round() as u32;
    let greys = curves(|channel, level| mix(palette.ink[channel], palette.paper[channel], leaning(level)));
    let width = sheet.width() as usize;
    let mut is_photograph = vec![false; width];
    for (row, y) in sheet.as_chunks_mut::<4>().0.chunks_exact_mut(width).zip(0..) {
        is_photograph.fill(false);
        for rect in photographs.iter().filter(|rect| rect.y_range().contains(y as f32 + 0.5)) {
            let [from, to] = [rect.left(), rect.right()].map(|x| (x.round() as usize).min(width));
            is_photograph[from..to.max(from)].fill(true);
        }
        for ([colour @ .., _], is_photograph) in row.iter_mut().zip(&is_photograph) {
            let level = lightness(*colour);
            *colour = std::array::from_fn(|channel| {
                let hue = VIVID * (f32::from(colour[channel]) - f32::from(level));
                let reversed = f32::from(greys[channel][usize::from(level)]) + hue;
                if *is_photograph { (u32::from(colour[channel]) * DIMMED / 255) as u8 } else { reversed as u8 }
            });
        }
    }
}

fn curves(curve: impl Fn(usize, u32) -> u32) -> Curves {
    std::array::from_fn(|channel| std::array::from_fn(|level| curve(channel, level as u32) as u8))
}

fn mix(at_black: u8, at_white: u8, level: u32) -> u32 {
    (u32::from(at_black) * (255 - level) + u32::from(at_white) * level + 127) / 255
}
