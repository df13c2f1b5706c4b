//! Bytes to pixels, by the way that suits the risk: a modest bitmap of a common kind here, and anything else in the sandbox.

use image::RgbaImage;

use super::bitmap::Codec;
use super::error::{DecodeError, PictureError, damaged};
use super::resources::Resources;
use super::{Shape, View, bitmap, failures, sandbox, svg_markup};
use crate::fonts::Fonts;

/// A bitmap with more pixels than this can take hundreds of megabytes from a file of a few kilobytes.
const MODEST_PIXELS: u64 = 25_000_000;

/// Decodes a JPEG, PNG, GIF, WebP, AVIF, JPEG XL or SVG picture, scaled down to fit; a drawing is scaled up too.
/// An SVG picture can reach nothing outside itself.
pub fn decode_picture(bytes: &[u8], max_width: u32, max_height: u32) -> Result<RgbaImage, PictureError> {
    try_decode_picture(bytes, max_width, max_height).map_err(|error| match error {
        DecodeError::Picture(error) => error,
        DecodeError::Unavailable(cause) => damaged(cause),
    })
}

/// As [`decode_picture`], for a caller that remembers failures, and so must know which of them will last.
pub fn try_decode_picture(bytes: &[u8], max_width: u32, max_height: u32) -> Result<RgbaImage, DecodeError> {
    let view = View::all(fitted(bytes, [max_width, max_height])?);
    draw(bytes, view, &Resources::new(&Fonts::new(), None))
}

/// `size` pixels from `corner` of a picture that is stretched to the size `whole`.
pub fn decode_part_of_picture(
    bytes: &[u8],
    whole: [u32; 2],
    corner: [u32; 2],
    size: [u32; 2],
) -> Result<RgbaImage, DecodeError> {
    let size = size.map(|side| side.clamp(1, super::MAX_SIDE));
    let view = View { whole: [whole[0].max(size[0]), whole[1].max(size[1])], corner, size };
    draw(bytes, view, &Resources::new(&Fonts::new(), None))
}

/// A picture's width and height, from its header. A drawing with no size of its own is one unit wide.
pub fn picture_size(bytes: &[u8]) -> Result<[f32; 2], PictureError> {
    let Shape { width, aspect } = shape(bytes)?;
    Ok([1.0, aspect].map(|side| side * width.unwrap_or(1.0)))
}

/// As [`decode_picture`], but never in the sandbox. This is for a program's own icons, not for anything from a book.
pub fn decode_trusted_picture(bytes: &[u8], max_width: u32, max_height: u32) -> Result<RgbaImage, PictureError> {
    let view = View::all(fitted(bytes, [max_width, max_height])?);
    sandbox::draw_here(bytes, view, &Resources::new(&Fonts::new(), None))
}

/// The largest size within `most` that a picture has detail for.
pub(super) fn fitted(bytes: &[u8], most: [u32; 2]) -> Result<[u32; 2], PictureError> {
    let own = shape(bytes)?;
    Ok(if bitmap::is_bitmap(bytes) { own } else { Shape { width: None, ..own } }.fitted(most))
}

/// Reads only the header.
pub(super) fn shape(bytes: &[u8]) -> Result<Shape, PictureError> {
    if bitmap::is_bitmap(bytes) {
        Ok(bitmap::size(bytes)?.shape())
    } else {
        svg_markup::shape(bytes).ok_or(PictureError::UnknownFormat)
    }
}

pub(super) fn draw(bytes: &[u8], view: View, resources: &Resources) -> Result<RgbaImage, DecodeError> {
    if matches!(Codec::of(bytes), Some(Codec::Common(_))) && bitmap::size(bytes)?.pixels() <= MODEST_PIXELS {
        return Ok(bitmap::draw(bytes, view)?);
    }
    failures::unless_known_to_fail((bytes, resources.identity()), view, || sandbox::draw(bytes, view, resources))
}
