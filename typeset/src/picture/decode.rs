//! Bytes to pixels, within limits.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};

use image::imageops::FilterType;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage};
use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, PixmapRef, Transform};

use super::svg::{self, Resources};
use super::{Shape, View};
use crate::fonts::Fonts;

/// The most pixels that a picture may have, which at four bytes each is 256 MB.
pub(super) const MAX_PIXELS: u64 = 64_000_000;
/// No side of a result is longer.
const MAX_SIDE: u32 = 8192;

/// Why a picture cannot be shown.
#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("it is not a JPEG, PNG, GIF, WebP or SVG picture")]
    UnknownFormat,
    #[error("the picture has more than {MAX_PIXELS} pixels")]
    TooLarge,
    #[error("the picture is damaged: {0}")]
    Damaged(String),
}

/// Decodes a JPEG, PNG, GIF, WebP or SVG picture, scaled down to fit; a drawing is scaled up too.
/// An SVG picture can reach nothing outside itself.
pub fn decode_picture(bytes: &[u8], max_width: u32, max_height: u32) -> Result<RgbaImage, PictureError> {
    let shape = if image::guess_format(bytes).is_ok() { Some(guarded(|| bitmap_shape(bytes))?) } else { shape(bytes) };
    let size = fitted(bytes, shape.ok_or(PictureError::UnknownFormat)?, [max_width, max_height]);
    draw(bytes, View::all(size), &Resources { fonts: &Fonts::new(), place: None })
}

/// The largest size within `most` that a picture has detail for.
pub(super) fn fitted(bytes: &[u8], Shape { aspect, .. }: Shape, most: [u32; 2]) -> [u32; 2] {
    let [max_width, max_height] = most.map(|side| side.min(MAX_SIDE) as f32);
    let own = guarded(|| bitmap_shape(bytes)).ok().and_then(|shape| shape.width);
    let width = own.unwrap_or(max_width).min(max_width).min(max_height / aspect);
    [width, width * aspect].map(|side| (side.round() as u32).max(1))
}

/// Reads only the header.
pub(super) fn shape(bytes: &[u8]) -> Option<Shape> {
    if image::guess_format(bytes).is_ok() { guarded(|| bitmap_shape(bytes)).ok() } else { svg::shape(bytes) }
}

pub(super) fn draw(bytes: &[u8], view: View, resources: &Resources) -> Result<RgbaImage, PictureError> {
    guarded(|| match image::guess_format(bytes) {
        Ok(_) if view.size == view.whole => draw_bitmap(bytes, view.whole),
        Ok(_) => draw_part(bytes, view),
        Err(_) => svg::draw(bytes, view, resources),
    })
}

/// Enlarges only the part of a bitmap that is wanted.
fn draw_part(bytes: &[u8], View { whole, corner, size }: View) -> Result<RgbaImage, PictureError> {
    let [width, height] = fitted(bytes, bitmap_shape(bytes)?, whole);
    let source = scale_colors(draw_bitmap(bytes, [width, height])?, |color, alpha| color * alpha / 255);
    let source = PixmapRef::from_bytes(&source, width, height).ok_or(PictureError::TooLarge)?;
    let mut part = Pixmap::new(size[0], size[1]).ok_or(PictureError::TooLarge)?;
    let transform = Transform::from_scale(whole[0] as f32 / width as f32, whole[1] as f32 / height as f32)
        .post_translate(-(corner[0] as f32), -(corner[1] as f32));
    let paint = PixmapPaint { quality: FilterQuality::Bicubic, ..PixmapPaint::default() };
    part.draw_pixmap(0, 0, source, &paint, transform, None);
    RgbaImage::from_raw(size[0], size[1], part.take()).map(unweighted).ok_or(PictureError::TooLarge)
}

/// The decoders are not ours, and the bytes may be anything.
fn guarded<T>(work: impl FnOnce() -> Result<T, PictureError>) -> Result<T, PictureError> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(damaged("its decoder gave up")))
}

pub(super) fn damaged(cause: impl ToString) -> PictureError {
    PictureError::Damaged(cause.to_string())
}

fn open(bytes: &[u8]) -> Result<(impl ImageDecoder, Orientation), PictureError> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(damaged)?;
    let mut decoder = reader.into_decoder().map_err(|error| match error {
        image::ImageError::Unsupported(_) => PictureError::UnknownFormat,
        image::ImageError::Limits(_) => PictureError::TooLarge,
        error => damaged(error),
    })?;
    let (width, height) = decoder.dimensions();
    match u64::from(width) * u64::from(height) {
        0 => Err(damaged("it has no pixels")),
        1..=MAX_PIXELS => {
            let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
            Ok((decoder, orientation))
        }
        _ => Err(PictureError::TooLarge),
    }
}

pub(super) fn bitmap_shape(bytes: &[u8]) -> Result<Shape, PictureError> {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    let (decoder, orientation) = open(bytes)?;
    let (mut width, mut height) = decoder.dimensions();
    if matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH) {
        std::mem::swap(&mut width, &mut height);
    }
    Ok(Shape { width: Some(width as f32), aspect: height as f32 / width as f32 })
}

fn draw_bitmap(bytes: &[u8], [width, height]: [u32; 2]) -> Result<RgbaImage, PictureError> {
    let (decoder, orientation) = open(bytes)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    picture.apply_orientation(orientation);
    if (picture.width(), picture.height()) == (width, height) {
        return Ok(picture.into_rgba8());
    }
    // Colour is weighted by opacity while it is averaged, or the colour of clear pixels would fringe the edges.
    let has_alpha = picture.color().has_alpha();
    if has_alpha {
        picture = scale_colors(picture.into_rgba8(), |color, alpha| color * alpha / 255).into();
    }
    // A plain average does most of a large reduction at a fraction of the filter's cost.
    if picture.width() > 3 * width && picture.height() > 3 * height {
        picture = picture.thumbnail_exact(2 * width, 2 * height);
    }
    let resized = picture.resize_exact(width, height, FilterType::CatmullRom).into_rgba8();
    Ok(if has_alpha { unweighted(resized) } else { resized })
}

/// Undoes the weighting of colours by opacity.
pub(super) fn unweighted(picture: RgbaImage) -> RgbaImage {
    scale_colors(picture, |color, alpha| (color * 255 / alpha.max(1)).min(255))
}

fn scale_colors(mut picture: RgbaImage, scale: impl Fn(u32, u32) -> u32) -> RgbaImage {
    for [colors @ .., alpha] in picture.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < 255) {
        *colors = colors.map(|color| scale(color.into(), (*alpha).into()) as u8);
    }
    picture
}
