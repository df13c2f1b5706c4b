//! The pictures and gradients behind a box.

use std::sync::Arc;

use super::gradient::gradient;
use crate::css::{Length, Token, Units, position};
use crate::picture::Pictures;
use crate::print::{Group, Item, PlacedPicture};
use crate::setup::Rect;
use crate::style::Style;

const MOST_LAYERS: usize = 8;
/// A picture that covers this share of its box is a ground for the text, and not an ornament beside it.
const GROUND: f32 = 0.6;

/// Where a box's pictures go.
#[derive(Clone, Copy)]
pub(crate) struct Area {
    /// What they are sized and placed by.
    pub rect: Rect,
    /// The part that shows, with the radius of its corners.
    pub shown: Rect,
    pub radius: f32,
    /// The size of a picture's own pixel.
    pub px: f32,
    pub has_text: bool,
    /// Whether a picture shrinks rather than be cropped.
    pub shows_whole: bool,
}

/// The lowest first.
pub(crate) fn layers(style: &Style, area: Area, pictures: &Pictures) -> Vec<Item> {
    let images = style.own.effects.background_image.as_deref().unwrap_or_default().split(Token::is_comma);
    let mut layers: Vec<_> = (0..MOST_LAYERS)
        .zip(images)
        .filter_map(|(number, image)| layer(style, number, image, area, pictures))
        .collect();
    layers.reverse();
    layers
}

fn layer(style: &Style, number: usize, image: &[Token], area: Area, pictures: &Pictures) -> Option<Item> {
    let effects = &style.own.effects;
    let rect = area.rect;
    let [size, place, repeat] = [&effects.background_size, &effects.background_position, &effects.background_repeat]
        .map(|list| list.as_deref().unwrap_or_default().split(Token::is_comma).cycle().nth(number).unwrap_or_default());
    let picture = image.iter().find_map(|token| if let Token::File(href) = token { pictures.file(href) } else { None });
    let natural = picture.as_ref().map(|picture| {
        let fitted = rect.width.min(rect.height / picture.aspect());
        picture.natural_size(fitted / area.px).map(|side| side * area.px)
    });
    let mut tile = tile_size(size, natural, [rect.width, rect.height]);
    let shrink = (rect.width / tile[0]).min(rect.height / tile[1]);
    let is_shrunk = area.shows_whole && shrink < 1.0;
    tile = tile.map(|side| (side * if is_shrunk { shrink } else { 1.0 }).max(1.0));
    let place = if is_shrunk { position(&[], 0.5) } else { position(place.split(Token::is_slash).next()?, 0.0) };
    let says = |word| repeat.iter().any(|token| token.ident() == Some(word));
    let [x, y] =
        [0, 1].map(|axis| [rect.x, rect.y][axis] + place[axis].of([rect.width, rect.height][axis] - tile[axis]));
    let first = Rect::new(x, y, tile[0], tile[1]);
    let [across, down] = ["repeat-y", "repeat-x"]
        .map(|other| if is_shrunk || says("no-repeat") || says(other) { first } else { area.shown });
    let covered = Rect::new(across.x, down.y, across.width, down.height);
    let is_ground = area.has_text
        && picture.is_some()
        && covered.width * covered.height >= GROUND * area.shown.width * area.shown.height;
    let tile = match picture {
        Some(picture) => Item::Picture(PlacedPicture { rect: first, offset: None, picture }),
        None => {
            let gradient = image.iter().find_map(|token| gradient(token, tile, style.text.color))?;
            Item::Gradient { rect: first, gradient: Arc::new(gradient) }
        }
    };
    let tiles = Group::new(vec![Item::Tiles { rect: covered, tile: Box::new(tile) }]);
    Some(Group { clip: Some(area.shown), radius: area.radius, opacity: style.text.opacity, is_ground, ..tiles }.into())
}

fn tile_size(size: &[Token], natural: Option<[f32; 2]>, room: [f32; 2]) -> [f32; 2] {
    let [width, height] = [0, 1].map(|axis| Some(Length::parse(size.get(axis)?, &Units::MEASURED)?.of(room[axis])));
    let Some(natural) = natural else { return [width.unwrap_or(room[0]), height.unwrap_or(room[1])] };
    let across = room[0] / natural[0];
    let down = room[1] / natural[1];
    let scale = match (size.first().and_then(Token::ident), width, height) {
        (Some("cover"), ..) => across.max(down),
        (Some("contain"), ..) => across.min(down),
        (_, Some(width), Some(height)) => return [width, height],
        (_, Some(width), None) => width / natural[0],
        (_, None, height) => height.map_or(1.0, |height| height / natural[1]),
    };
    natural.map(|side| side * scale)
}
