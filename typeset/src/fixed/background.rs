//! The colour, pictures and gradients behind a box on a fixed page.

use std::sync::Arc;

use super::transform::{degrees, position, units};
use crate::css::{Color, Length, Paint, Token, Units};
use crate::picture::Pictures;
use crate::print::{Gradient, Group, Item, PlacedPicture};
use crate::setup::Rect;
use crate::style::Style;

const MOST_LAYERS: usize = 8;

pub(super) fn print(style: &Style, rect: Rect, pictures: &Pictures) -> Vec<Item> {
    let layers = style.own.fixed.background_image.as_deref().unwrap_or_default().split(Token::is_comma);
    let mut tiles: Vec<_> =
        (0..MOST_LAYERS).zip(layers).filter_map(|(n, image)| layer(style, n, image, rect, pictures)).collect();
    tiles.extend(crate::panel::background(style, rect, [true; 4]));
    tiles.reverse();
    tiles
}

fn layer(style: &Style, number: usize, image: &[Token], rect: Rect, pictures: &Pictures) -> Option<Item> {
    let fixed = &style.own.fixed;
    let units = units(style);
    let [size, place, repeat] = [&fixed.background_size, &fixed.background_position, &fixed.background_repeat]
        .map(|list| list.as_deref().unwrap_or_default().split(Token::is_comma).cycle().nth(number).unwrap_or_default());
    let picture = image.iter().find_map(|token| if let Token::File(href) = token { pictures.file(href) } else { None });
    let natural = picture.as_ref().map(|picture| picture.natural_size(rect.width.min(rect.height / picture.aspect())));
    let tile = tile_size(size, natural, [rect.width, rect.height], &units).map(|side| side.max(1.0));
    let gradient = image.iter().find_map(|token| gradient(token, tile, style, &units)).map(Arc::new);
    let place = position(place.split(Token::is_slash).next()?, &units, 0.0);
    let says = |word| repeat.iter().any(|token| token.ident() == Some(word));
    let [x, y] =
        [0, 1].map(|axis| [rect.x, rect.y][axis] + place[axis].of([rect.width, rect.height][axis] - tile[axis]));
    let first = Rect::new(x, y, tile[0], tile[1]);
    let [across, down] =
        ["repeat-y", "repeat-x"].map(|other| if says("no-repeat") || says(other) { first } else { rect });
    let tile = match picture {
        Some(picture) => Item::Picture(PlacedPicture { rect: first, offset: None, picture }),
        None => Item::Gradient { rect: first, gradient: gradient? },
    };
    let tiles = Item::Tiles { rect: Rect::new(across.x, down.y, across.width, down.height), tile: Box::new(tile) };
    let radius = crate::panel::radius(style, rect, [true; 4]);
    Some(Group { clip: Some(rect), radius, ..Group::new(vec![tiles]) }.into())
}

fn tile_size(size: &[Token], natural: Option<[f32; 2]>, room: [f32; 2], units: &Units) -> [f32; 2] {
    let [width, height] = [0, 1].map(|axis| Some(Length::parse(size.get(axis)?, units)?.of(room[axis])));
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

fn gradient(token: &Token, [width, height]: [f32; 2], style: &Style, units: &Units) -> Option<Gradient> {
    let Token::Function(name, arguments) = token else { return None };
    let first = arguments.split(Token::is_comma).next().filter(|_| &**name == "linear-gradient")?;
    let toward = |word| f32::from(first.iter().any(|token| token.ident() == Some(word)));
    let angle = match first.first()? {
        word if word.ident() == Some("to") => {
            ((toward("right") - toward("left")) * height).atan2((toward("top") - toward("bottom")) * width)
        }
        angle => degrees(angle).unwrap_or(180.0).to_radians(),
    };
    let direction = [angle.sin(), -angle.cos()];
    let length = (width * direction[0]).abs() + (height * direction[1]).abs();
    let mut stops: Vec<(Option<f32>, Color)> = Vec::new();
    for (paint, places) in
        arguments.split(Token::is_comma).filter_map(|stop| Some((Paint::parse(stop.first()?)?, &stop[1..])))
    {
        let places = places.iter().map(|place| Some(Length::parse(place, units)?.of(length) / length));
        stops.extend(
            places.clone().chain(places.count().eq(&0).then_some(None)).map(|at| (at, paint.or(style.text.color))),
        );
    }
    stops.first_mut()?.0.get_or_insert(0.0);
    stops.last_mut()?.0.get_or_insert(1.0);
    // A stop with no place of its own lies evenly between those that have one.
    let mut last = f32::MIN;
    let placed = (0..stops.len()).filter_map(|index| {
        let (steps, next) = stops[index..].iter().enumerate().find_map(|(steps, stop)| Some((steps, stop.0?)))?;
        last = if steps == 0 { next } else { last + (next - last) / (steps + 1) as f32 }.max(last);
        Some((last, stops[index].1))
    });
    Some(Gradient { direction, stops: placed.collect() })
}
