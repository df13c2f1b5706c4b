//! AVIF: AV1 frames in a container. The frames go to rav1d, which runs only in the sandbox.

mod color;
mod container;

use image::{DynamicImage, RgbImage, RgbaImage, imageops};
use re_rav1d::{Decoder, Picture, Settings};

use self::container::{Item, Transform};
use super::bitmap::{Size, unweighted};
use super::error::{MAX_PIXELS, PictureError, damaged};
use super::iso_box::boxes;

pub(super) fn is_one(bytes: &[u8]) -> bool {
    let Some((b"ftyp", brands)) = boxes(bytes).next() else { return false };
    brands.as_chunks().0.iter().any(|brand| matches!(brand, b"avif" | b"avis"))
}

pub(super) fn size(bytes: &[u8]) -> Option<Size> {
    let item = Item::primary(bytes)?;
    let transformed = |size: Size, transform| match transform {
        Transform::Crop { size, .. } => size,
        Transform::QuarterTurns(1 | 3) => size.turned(),
        _ => size,
    };
    Some(item.transforms().into_iter().fold(item.size()?, transformed))
}

/// The still picture, cropped and the right way up.
pub(super) fn decode(bytes: &[u8]) -> Result<DynamicImage, PictureError> {
    let item = Item::primary(bytes).ok_or_else(|| damaged("it has no still picture"))?;
    let colors = pixels(item)?;
    let picture: DynamicImage = match item.alpha().map(pixels).transpose()? {
        Some(alpha) if item.is_weighted() => unweighted(with_alpha(colors, alpha)).into(),
        Some(alpha) => with_alpha(colors, alpha).into(),
        None => colors.into(),
    };
    Ok(item.transforms().into_iter().fold(picture, |picture, transform| match transform {
        Transform::Crop { left, top, size } => picture.crop_imm(left, top, size.width, size.height),
        Transform::QuarterTurns(1) => picture.rotate270(),
        Transform::QuarterTurns(2) => picture.rotate180(),
        Transform::QuarterTurns(3) => picture.rotate90(),
        Transform::QuarterTurns(_) => picture,
        Transform::FlipVertically => picture.flipv(),
        Transform::FlipHorizontally => picture.fliph(),
    }))
}

fn pixels(item: Item) -> Result<RgbImage, PictureError> {
    if item.size().is_some_and(|size| size.pixels() > MAX_PIXELS) {
        return Err(PictureError::TooLarge);
    }
    match item.kind() {
        Some(b"av01") => Ok(color::to_rgb(&frame(item)?, item.color())),
        Some(b"grid") => tiled(item),
        _ => Err(damaged("it holds neither an AV1 frame nor a grid of them")),
    }
}

fn tiled(item: Item) -> Result<RgbImage, PictureError> {
    let (grid, size) = item.grid().zip(item.size()).ok_or_else(|| damaged("its grid lacks tiles"))?;
    let mut whole = RgbImage::new(size.width, size.height);
    for (number, tile) in (0..).zip(grid.tiles) {
        let tile = color::to_rgb(&frame(tile)?, item.color().or(tile.color()));
        let left = i64::from(number % grid.columns) * i64::from(tile.width());
        let top = i64::from(number / grid.columns) * i64::from(tile.height());
        imageops::replace(&mut whole, &tile, left, top);
    }
    Ok(whole)
}

fn frame(item: Item) -> Result<Picture, PictureError> {
    let data = item.data().filter(|data| !data.is_empty()).ok_or_else(|| damaged("it is cut short"))?;
    let mut settings = Settings::new();
    settings.set_n_threads(1);
    settings.set_max_frame_delay(1);
    settings.set_all_layers(false);
    settings.set_frame_size_limit(MAX_PIXELS as u32);
    let unsound = |_| damaged("its AV1 frame cannot be decoded");
    let mut decoder = Decoder::with_settings(&settings).map_err(unsound)?;
    match decoder.send_data(data, None, None, None) {
        Err(error) if !error.is_again() => Err(unsound(error)),
        _ => decoder.get_picture().map_err(unsound),
    }
}

fn with_alpha(colors: RgbImage, mut alpha: RgbImage) -> RgbaImage {
    if alpha.dimensions() != colors.dimensions() {
        alpha = imageops::thumbnail(&alpha, colors.width(), colors.height());
    }
    let mut picture = DynamicImage::from(colors).into_rgba8();
    for (pixel, opacity) in picture.pixels_mut().zip(alpha.pixels()) {
        pixel[3] = opacity[1];
    }
    picture
}
