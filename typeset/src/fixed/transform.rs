//! `transform`.

use resvg::tiny_skia::Transform;

use crate::css::{Length, Token, Units, degrees, position};
use crate::print::{DisplayList, Group};
use crate::style::Style;

/// No box is scaled by more than this, or by less than its inverse.
const LARGEST_SCALE: f32 = 1000.0;

/// Makes one group of a box of this size, transformed as its style says.
pub(super) fn apply(style: &Style, size: [f32; 2], opacity: f32, print: &mut DisplayList) {
    let whole = matrix(style, size);
    // The even part of the scale goes into the sizes of glyphs and pictures, which keeps them sharp.
    let scale = (whole.sx * whole.sy - whole.kx * whole.ky).abs().sqrt();
    if !(whole.is_finite() && (1.0 / LARGEST_SCALE..LARGEST_SCALE).contains(&scale)) {
        return *print = DisplayList::default();
    }
    let is_even = !whole.has_skew() && whole.sx == whole.sy && whole.sx > 0.0;
    print.magnify(scale, if is_even { [whole.tx, whole.ty] } else { [0.0; 2] });
    let warp = (!is_even).then(|| whole.pre_scale(1.0 / scale, 1.0 / scale));
    print.group(|group| Group { warp, opacity, ..group });
}

/// What the style does to a box of this size, whose corner is the origin.
pub(crate) fn matrix(style: &Style, size: [f32; 2]) -> Transform {
    let effects = &style.own.effects;
    let steps = effects.transform.iter().flat_map(|steps| steps.iter());
    let product =
        steps.map(|token| step(token, size, &Units::MEASURED)).collect::<Option<Vec<_>>>().unwrap_or_default();
    let origin = position(effects.origin.as_deref().unwrap_or_default(), 0.5);
    let [x, y] = [0, 1].map(|axis| origin[axis].of(size[axis]));
    product.into_iter().fold(Transform::from_translate(x, y), |a, b| a.pre_concat(b)).pre_translate(-x, -y)
}

fn step(token: &Token, size: [f32; 2], units: &Units) -> Option<Transform> {
    let Token::Function(name, arguments) = token else { return None };
    let argument = |index: usize| arguments.iter().filter(|token| !token.is_comma()).nth(index);
    let length = |index, axis: usize| Some(Length::parse(argument(index)?, units)?.of(size[axis]));
    let number = |index| {
        if let Token::Number(number) | Token::Percent(number) = argument(index)? { Some(*number) } else { None }
    };
    let slope = |index| Some(degrees(argument(index)?)?.to_radians().tan());
    Some(match &**name {
        "translate" | "translate3d" => Transform::from_translate(length(0, 0)?, length(1, 1).unwrap_or(0.0)),
        "translatex" => Transform::from_translate(length(0, 0)?, 0.0),
        "translatey" => Transform::from_translate(0.0, length(0, 1)?),
        "translatez" => Transform::identity(),
        "scale" | "scale3d" => Transform::from_scale(number(0)?, number(1).or(number(0))?),
        "scalex" => Transform::from_scale(number(0)?, 1.0),
        "scaley" => Transform::from_scale(1.0, number(0)?),
        "rotate" | "rotatez" => Transform::from_rotate(degrees(argument(0)?)?),
        "skew" | "skewx" => Transform::from_skew(slope(0)?, slope(1).unwrap_or(0.0)),
        "skewy" => Transform::from_skew(0.0, slope(0)?),
        "matrix" => Transform::from_row(number(0)?, number(1)?, number(2)?, number(3)?, number(4)?, number(5)?),
        _ => return None,
    })
}
