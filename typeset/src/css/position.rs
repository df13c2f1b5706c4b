//! Angles, and the positions that backgrounds, gradients and transforms share a grammar for.

use super::{Length, Token, Units};

pub(crate) fn degrees(token: &Token) -> Option<f32> {
    match token {
        Token::Number(0.0) => Some(0.0),
        Token::Dimension(angle, unit) => match &**unit {
            "deg" => Some(*angle),
            "rad" => Some(angle.to_degrees()),
            "grad" => Some(angle * 0.9),
            "turn" => Some(angle * 360.0),
            _ => None,
        },
        _ => None,
    }
}

/// The place that `tokens` name, across and down. If they name none, both are the share `unset`.
pub(crate) fn position(tokens: &[Token], unset: f32) -> [Length; 2] {
    let share = |share| Length { pixels: 0.0, share };
    let part = |token: &Token| match token.ident() {
        Some("left") => Some((share(0.0), Some(0))),
        Some("right") => Some((share(1.0), Some(0))),
        Some("top") => Some((share(0.0), Some(1))),
        Some("bottom") => Some((share(1.0), Some(1))),
        Some("center") => Some((share(0.5), None)),
        _ => Some((Length::parse(token, &Units::MEASURED)?, None)),
    };
    let parts: Vec<_> = tokens.iter().filter_map(part).take(4).collect();
    let from = |(side, axis): (Length, Option<usize>), (inset, _): (Length, _)| {
        let inset = inset.times(if side.share == 0.0 { 1.0 } else { -1.0 });
        (Length { pixels: inset.pixels, share: side.share + inset.share }, axis)
    };
    let (first, second) = match parts[..] {
        [only] => (only, (share(0.5), None)),
        [first, second] => (first, second),
        [side @ (_, Some(_)), inset @ (_, None), second] => (from(side, inset), second),
        [first, side, inset] => (first, from(side, inset)),
        [first, first_inset, second, second_inset] => (from(first, first_inset), from(second, second_inset)),
        _ => return [share(unset); 2],
    };
    if first.1 == Some(1) || second.1 == Some(0) { [second.0, first.0] } else { [first.0, second.0] }
}
