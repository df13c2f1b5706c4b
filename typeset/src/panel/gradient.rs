//! Reads linear, radial and conic gradients.

use crate::css::{Color, Length, Paint, Token, Units, degrees, position};
use crate::print::{Gradient, GradientShape};

/// The gradient that fills a tile of this size. `current` is the colour of the text.
pub(super) fn gradient(token: &Token, size: [f32; 2], current: Color) -> Option<Gradient> {
    let Token::Function(name, arguments) = token else { return None };
    let first = arguments.split(Token::is_comma).next()?;
    let geometry = if first.first().and_then(Paint::parse).is_some() { &[] } else { first };
    let (shape, length) = match name.rsplit('-').nth(1)? {
        "linear" => linear(geometry, size, name.starts_with('-')),
        "radial" => radial(geometry, size),
        "conic" => (GradientShape::Conic { centre: centre(geometry, size), from: turns_from(geometry) }, 360.0),
        _ => return None,
    };
    Some(Gradient { shape, stops: stops(arguments, length.max(0.001), current)?, repeats: name.contains("repeating") })
}

/// Whether a function that makes a picture is one that can be drawn.
pub(crate) fn is_drawable(token: &Token) -> bool {
    gradient(token, [1.0; 2], Color::BLACK).is_some()
}

/// The prefixed functions name the side that they start from, and count angles the other way round.
fn linear(geometry: &[Token], [width, height]: [f32; 2], is_prefixed: bool) -> (GradientShape, f32) {
    let toward = |word| f32::from(says(geometry, word)) * if is_prefixed { -1.0 } else { 1.0 };
    let angle = match geometry.first().map(degrees) {
        None => std::f32::consts::PI,
        Some(Some(angle)) => if is_prefixed { 90.0 - angle } else { angle }.to_radians(),
        Some(None) => ((toward("right") - toward("left")) * height).atan2((toward("top") - toward("bottom")) * width),
    };
    let direction = [angle.sin(), -angle.cos()];
    (GradientShape::Linear { direction }, (width * direction[0]).abs() + (height * direction[1]).abs())
}

fn radial(geometry: &[Token], size: [f32; 2]) -> (GradientShape, f32) {
    let centre = centre(geometry, size);
    let extent = geometry.split(|token| token.ident() == Some("at")).next().unwrap_or_default();
    let lengths: Vec<_> = extent.iter().filter_map(|token| Length::parse(token, &Units::MEASURED)).collect();
    let is_closest = says(extent, "closest-side") || says(extent, "closest-corner");
    let is_to_side = says(extent, "closest-side") || says(extent, "farthest-side");
    let pick = if is_closest { f32::min } else { f32::max };
    let [across, down] = [0, 1].map(|axis| pick(centre[axis].abs(), (1.0 - centre[axis]).abs()) * size[axis]);
    let radii = match (&*lengths, says(extent, "circle")) {
        ([radius], _) => [radius.pixels; 2],
        ([across, down], _) => [across.of(size[0]), down.of(size[1])],
        (_, true) => [if is_to_side { pick(across, down) } else { across.hypot(down) }; 2],
        _ => [across, down].map(|side| side * if is_to_side { 1.0 } else { std::f32::consts::SQRT_2 }),
    };
    (GradientShape::Radial { centre, radii: [0, 1].map(|axis| (radii[axis] / size[axis]).max(1e-4)) }, radii[0])
}

/// As shares of the tile.
fn centre(geometry: &[Token], size: [f32; 2]) -> [f32; 2] {
    let place = position(geometry.split(|token| token.ident() == Some("at")).nth(1).unwrap_or_default(), 0.5);
    [0, 1].map(|axis| place[axis].of(size[axis]) / size[axis])
}

fn turns_from(geometry: &[Token]) -> f32 {
    geometry.get(1).filter(|_| says(geometry, "from")).and_then(degrees).unwrap_or(0.0) / 360.0
}

fn says(tokens: &[Token], word: &str) -> bool {
    tokens.iter().any(|token| token.ident() == Some(word))
}

fn stops(arguments: &[Token], length: f32, current: Color) -> Option<Vec<(f32, Color)>> {
    let mut stops: Vec<(Option<f32>, Color)> = Vec::new();
    for (paint, places) in
        arguments.split(Token::is_comma).filter_map(|stop| Some((Paint::parse(stop.first()?)?, &stop[1..])))
    {
        let places = places.iter().map(|place| {
            Some(degrees(place).or_else(|| Some(Length::parse(place, &Units::MEASURED)?.of(length)))? / length)
        });
        stops.extend(places.clone().chain(places.count().eq(&0).then_some(None)).map(|at| (at, paint.or(current))));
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
    Some(placed.collect())
}
