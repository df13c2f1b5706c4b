//! The planes of a decoded AV1 frame, as red, green and blue.

use image::{Rgb, RgbImage};
use re_rav1d::pixel::YUVRange;
use re_rav1d::{Picture, PixelLayout, PlanarImageComponent};

/// How a frame's three planes make colours.
#[derive(Clone, Copy)]
enum Matrix {
    /// They are green, blue and red.
    Identity,
    YCgCo,
    /// They are luma and two differences, with these shares of red and blue in the luma.
    Luma {
        red: f32,
        blue: f32,
    },
}

impl Matrix {
    /// By its number in ITU-T H.273. One that is not given is that of JPEG.
    fn numbered(number: u64) -> Self {
        match number {
            0 => Self::Identity,
            1 => Self::Luma { red: 0.2126, blue: 0.0722 },
            4 => Self::Luma { red: 0.30, blue: 0.11 },
            7 => Self::Luma { red: 0.212, blue: 0.087 },
            8 => Self::YCgCo,
            9 | 10 => Self::Luma { red: 0.2627, blue: 0.0593 },
            _ => Self::Luma { red: 0.299, blue: 0.114 },
        }
    }

    fn mix(self, [y, u, v]: [f32; 3]) -> [f32; 3] {
        match self {
            Self::Identity => [v, y, u],
            Self::YCgCo => [y - u + v, y + u, y - u - v],
            Self::Luma { red, blue } => {
                let r = y + 2.0 * (1.0 - red) * v;
                let b = y + 2.0 * (1.0 - blue) * u;
                [r, (y - red * r - blue * b) / (1.0 - red - blue), b]
            }
        }
    }
}

/// `declared` is the file's word on the matrix and on whether the range is full, which overrules the frame's.
pub(super) fn to_rgb(frame: &Picture, declared: Option<(u64, bool)>) -> RgbImage {
    let (matrix, is_full) =
        declared.unwrap_or_else(|| (frame.matrix_coefficients() as u64, frame.color_range() == YUVRange::Full));
    let matrix = Matrix::numbered(matrix);
    let luma = Plane::new(frame, PlanarImageComponent::Y, Levels::of_light(frame, is_full));
    let chroma = (frame.pixel_layout() != PixelLayout::I400).then(|| {
        let levels = match matrix {
            Matrix::Identity => Levels::of_light(frame, is_full),
            _ => Levels::of_difference(frame, is_full),
        };
        [PlanarImageComponent::U, PlanarImageComponent::V].map(|component| Plane::new(frame, component, levels))
    });
    let mut picture = RgbImage::new(frame.width(), frame.height());
    for (y, pixels) in picture.rows_mut().enumerate() {
        let luma = luma.row(y);
        let chroma = chroma.as_ref().map(|[u, v]| [u.row(y), v.row(y)]);
        for (x, pixel) in pixels.enumerate() {
            let light = chroma.as_ref().map_or([luma[x]; 3], |[u, v]| matrix.mix([luma[x], u[x], v[x]]));
            *pixel = Rgb(light.map(|share| (share * 255.0 + 0.5) as u8));
        }
    }
    picture
}

/// The sample that stands for nothing, and the span of samples that stands for one.
#[derive(Clone, Copy)]
struct Levels {
    zero: f32,
    span: f32,
}

impl Levels {
    fn of_light(frame: &Picture, is_full: bool) -> Self {
        let step = Self::step(frame);
        if is_full {
            Self { zero: 0.0, span: 256.0 * step - 1.0 }
        } else {
            Self { zero: 16.0 * step, span: 219.0 * step }
        }
    }

    fn of_difference(frame: &Picture, is_full: bool) -> Self {
        let step = Self::step(frame);
        Self { zero: 128.0 * step, span: if is_full { 256.0 * step - 1.0 } else { 224.0 * step } }
    }

    /// How many levels there are to one of eight bits.
    fn step(frame: &Picture) -> f32 {
        (1 << (frame.bit_depth() - 8)) as f32
    }
}

struct Plane {
    bytes: re_rav1d::Plane,
    stride: usize,
    is_deep: bool,
    levels: Levels,
    /// Those of the frame, which a halved plane has one sample for every two of.
    width: usize,
    height: usize,
    is_halved_across: bool,
    is_halved_down: bool,
}

impl Plane {
    fn new(frame: &Picture, component: PlanarImageComponent, levels: Levels) -> Self {
        let layout = if component == PlanarImageComponent::Y { PixelLayout::I444 } else { frame.pixel_layout() };
        Self {
            bytes: frame.plane(component),
            stride: frame.stride(component) as usize,
            is_deep: frame.bit_depth() > 8,
            levels,
            width: frame.width() as usize,
            height: frame.height() as usize,
            is_halved_across: layout != PixelLayout::I444,
            is_halved_down: layout == PixelLayout::I420,
        }
    }

    /// A value for each pixel of a row of the frame.
    fn row(&self, y: usize) -> Vec<f32> {
        let row = if self.is_halved_down {
            let [near, far] = neighbours(y, self.height).map(|y| self.stored_row(y));
            near.into_iter().zip(far).map(|(near, far)| between(near, far)).collect()
        } else {
            self.stored_row(y)
        };
        if !self.is_halved_across {
            return row;
        }
        (0..self.width).map(|x| neighbours(x, self.width)).map(|[near, far]| between(row[near], row[far])).collect()
    }

    fn stored_row(&self, y: usize) -> Vec<f32> {
        let count = if self.is_halved_across { self.width.div_ceil(2) } else { self.width };
        let bytes = &self.bytes[y * self.stride..];
        let value = |sample: u16| (f32::from(sample) - self.levels.zero) / self.levels.span;
        if self.is_deep {
            bytes.as_chunks().0[..count].iter().map(|pair| value(u16::from_ne_bytes(*pair))).collect()
        } else {
            bytes[..count].iter().map(|byte| value((*byte).into())).collect()
        }
    }
}

/// The two samples of a halved plane that a pixel lies between, the nearer first.
fn neighbours(pixel: usize, pixels: usize) -> [usize; 2] {
    let beside = if pixel.is_multiple_of(2) { pixel.saturating_sub(1) } else { (pixel + 1).min(pixels - 1) };
    [pixel / 2, beside / 2]
}

fn between(near: f32, far: f32) -> f32 {
    0.75 * near + 0.25 * far
}
