//! The reader's theme, and how the publisher's colours are carried over into it.

use image::RgbaImage;

use crate::css::Color;

/// Text differs from what is behind it by at least this share of the theme's own contrast.
const LEAST_CONTRAST: f32 = 0.55;

/// The colours of the paper and of plain text, in sRGB.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Palette {
    pub paper: [u8; 3],
    pub ink: [u8; 3],
}

impl Palette {
    /// Publishers design for black on white. Black becomes the ink, white the paper, and any other colour
    /// keeps its hue and its place between them, so that what was legible stays so.
    pub(super) fn translate(&self, color: Color) -> [u8; 3] {
        self.shade(color.rgb(), lightness(color.rgb()))
    }

    pub(super) fn text(&self, color: Color, backdrop: Color) -> [u8; 3] {
        let color = color.over(backdrop).rgb();
        let behind = lightness(backdrop.rgb());
        let level = match lightness(color) {
            level if (level - behind).abs() >= LEAST_CONTRAST => level,
            // Text that all but vanishes was meant for a picture or a page colour that is not there.
            level if (level - behind).abs() < 0.12 => 1.0 - behind.round(),
            _ if behind > 0.5 => behind - LEAST_CONTRAST,
            _ => behind + LEAST_CONTRAST,
        };
        self.shade(color, level.clamp(0.0, 1.0))
    }

    /// Blending sRGB values starves thin light strokes on dark paper, and less so dark ones on light paper.
    pub(super) fn coverage_curve(&self) -> [u8; 256] {
        let exponent = if self.is_dark() { 0.76 } else { 0.88 };
        std::array::from_fn(|coverage| ((coverage as f32 / 255.0).powf(exponent) * 255.0).round() as u8)
    }

    /// How a picture's pixels are printed. On light paper white is the paper. On dark paper a black drawing
    /// with no ground of its own is printed in ink, and anything else lies on a dimmed white ground.
    pub(super) fn picture_ink(&self, picture: &RgbaImage) -> impl Fn([u8; 4]) -> ([u8; 3], u8) + use<> {
        let palette = *self;
        let is_drawing = palette.is_dark() && is_drawing(picture);
        move |[red, green, blue, alpha]| match (palette.is_dark(), is_drawing) {
            (false, _) => (
                std::array::from_fn(|i| {
                    let level = u32::from([red, green, blue][i]);
                    let mixed = level * u32::from(palette.paper[i]) + (255 - level) * u32::from(palette.ink[i] / 2);
                    (mixed / 255) as u8
                }),
                alpha,
            ),
            (true, true) => (palette.translate(Color([red, green, blue, 255])), alpha),
            (true, false) => {
                let Color([red, green, blue, _]) = Color([red, green, blue, alpha]).over(Color::WHITE);
                ([red, green, blue].map(|channel| (u16::from(channel) * 210 / 255) as u8), 255)
            }
        }
    }

    pub(super) fn is_dark(&self) -> bool {
        lightness(self.paper) < lightness(self.ink)
    }

    /// The hue of `color` at `level`, from ink at zero to paper at one.
    fn shade(&self, color: [u8; 3], level: f32) -> [u8; 3] {
        let grey = lightness(color) * 255.0;
        let vividness = if self.is_dark() { 0.45 } else { 0.6 };
        std::array::from_fn(|i| {
            let neutral = f32::from(self.ink[i]) * (1.0 - level) + f32::from(self.paper[i]) * level;
            (neutral + (f32::from(color[i]) - grey) * vividness).round() as u8
        })
    }
}

fn lightness([red, green, blue]: [u8; 3]) -> f32 {
    (0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue)) / 255.0
}

/// Mostly clear, and dark wherever it is not.
fn is_drawing(picture: &RgbaImage) -> bool {
    let mut clear = 0;
    let mut light = 0;
    for &image::Rgba([red, green, blue, alpha]) in picture.pixels() {
        clear += usize::from(alpha < 128);
        light += usize::from(alpha >= 128 && red.max(green).max(blue) > 110);
    }
    let count = picture.pixels().len();
    clear > count / 10 && light < (count - clear) / 4 + 1
}
