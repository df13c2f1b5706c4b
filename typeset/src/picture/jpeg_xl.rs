//! JPEG XL through jxl-oxide, which runs only in the sandbox. The size is read here, from the first few bits.

use image::{DynamicImage, ImageBuffer};
use jxl_oxide::{EnumColourEncoding, JxlImage, PixelFormat, RenderingIntent};

use super::bitmap::{Size, unweighted};
use super::error::{PictureError, damaged};
use super::iso_box::boxes;

const STREAM_SIGNATURE: &[u8] = b"\xff\x0a";
const CONTAINER_SIGNATURE: &[u8] = b"\0\0\0\x0cJXL \r\n\x87\n";
/// Width over height, for the shapes that a header can name.
const RATIOS: [(u64, u64); 7] = [(1, 1), (12, 10), (4, 3), (3, 2), (16, 9), (5, 4), (2, 1)];

pub(super) fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(STREAM_SIGNATURE) || bytes.starts_with(CONTAINER_SIGNATURE)
}

pub(super) fn size(bytes: &[u8]) -> Option<Size> {
    let mut bits = Bits(u128::from_le_bytes(stream_start(bytes)?) >> (8 * STREAM_SIGNATURE.len()));
    let is_in_eights = bits.flag();
    let height = bits.side(is_in_eights);
    let width = match bits.take(3) {
        0 => bits.side(is_in_eights),
        ratio => {
            let (across, down) = RATIOS[ratio as usize - 1];
            height * across / down
        }
    };
    let is_all_default = bits.flag();
    let has_orientation = !is_all_default && bits.flag();
    let is_turned = has_orientation && bits.take(3) >= 4;
    let size = Size { width: width.try_into().ok()?, height: height.try_into().ok()? };
    Some(if is_turned { size.turned() } else { size })
}

/// The first frame, the right way up.
pub(super) fn decode(bytes: &[u8]) -> Result<DynamicImage, PictureError> {
    let mut file = JxlImage::builder().read(bytes).map_err(damaged)?;
    let metadata = &file.image_header().metadata;
    let is_weighted = metadata.ec_info.iter().find_map(|channel| channel.alpha_associated()) == Some(true);
    // Samples that only a profile describes are shown as they are, like those of other formats.
    if metadata.xyb_encoded || !metadata.colour_encoding.want_icc() {
        let encoding = if metadata.grayscale() { EnumColourEncoding::gray_srgb } else { EnumColourEncoding::srgb };
        file.request_color_encoding(encoding(RenderingIntent::Relative));
    }
    if file.num_loaded_keyframes() == 0 {
        return Err(damaged("it is cut short"));
    }
    let frame = file.render_frame(0).map_err(damaged)?;
    let mut stream = frame.stream();
    let width = stream.width();
    let height = stream.height();
    let channels = stream.channels() as usize;
    let mut samples = vec![0_u8; width as usize * height as usize * channels];
    stream.write_to_buffer(&mut samples);
    let picture = match file.pixel_format() {
        PixelFormat::Gray => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLuma8),
        PixelFormat::Graya => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLumaA8),
        PixelFormat::Rgb => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgb8),
        PixelFormat::Rgba => ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgba8),
        PixelFormat::Cmyk | PixelFormat::Cmyka => {
            let samples = samples.chunks_exact(channels).flat_map(inks_to_light).collect();
            ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgba8)
        }
    };
    let picture = picture.ok_or_else(|| damaged("it lacks a channel"))?;
    Ok(if is_weighted { unweighted(picture.into_rgba8()).into() } else { picture })
}

/// An ink's sample is the light that it lets through.
fn inks_to_light(samples: &[u8]) -> [u8; 4] {
    let sample = |channel: usize| samples.get(channel).copied().unwrap_or(u8::MAX);
    let under_black = |channel| (u16::from(sample(channel)) * u16::from(sample(3)) / 255) as u8;
    [under_black(0), under_black(1), under_black(2), sample(4)]
}

/// The first bytes of the stream, which a container may hold whole or in numbered pieces.
fn stream_start(bytes: &[u8]) -> Option<[u8; 16]> {
    let mut start: Vec<u8> = if bytes.starts_with(STREAM_SIGNATURE) {
        bytes.iter().copied().take(16).collect()
    } else {
        let pieces = boxes(bytes).filter_map(|(kind, content)| match kind {
            b"jxlc" => Some(content),
            b"jxlp" => content.get(4..),
            _ => None,
        });
        pieces.flatten().copied().take(16).collect()
    };
    let has_header = start.len() > 4 && start.starts_with(STREAM_SIGNATURE);
    start.resize(16, 0);
    start.try_into().ok().filter(|_| has_header)
}

/// What is left of a header, lowest bit first.
struct Bits(u128);

impl Bits {
    fn take(&mut self, count: u32) -> u64 {
        let value = self.0 & ((1 << count) - 1);
        self.0 >>= count;
        value as u64
    }

    fn flag(&mut self) -> bool {
        self.take(1) == 1
    }

    fn side(&mut self, is_in_eights: bool) -> u64 {
        if is_in_eights {
            return 8 * (self.take(5) + 1);
        }
        let length = [9, 13, 18, 30][self.take(2) as usize];
        self.take(length) + 1
    }
}
