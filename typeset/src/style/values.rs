//! Readers of property values. Each gives `None` for one that is invalid.

use std::sync::Arc;

use super::computed::*;
use super::longhand::Context;
use super::rare::{Shadow, Tokens};
use crate::css::{Color, Length, Paint, Token, keyword};
use crate::fonts::Numerals;

const MOST_SHADOWS: usize = 4;
/// No shadow is moved, spread or blurred by more CSS pixels.
const FARTHEST_SHADOW: f32 = 48.0;

pub(super) fn has(value: &[Token], words: &[&str]) -> bool {
    value.iter().filter_map(Token::ident).any(|word| words.contains(&word))
}

pub(super) fn length(value: &[Token], context: &Context) -> Option<Length> {
    let [token] = value else { return None };
    Length::parse(token, &context.units)
}

pub(super) fn size(value: &[Token], context: &Context) -> Option<Option<Length>> {
    match keyword(value) {
        Some("auto" | "none" | "fit-content" | "min-content" | "max-content") => Some(None),
        _ => length(value, context).map(Some),
    }
}

pub(super) fn margin(value: &[Token], context: &Context) -> Option<Margin> {
    Some(size(value, context)?.map_or(Margin::Auto, Margin::Length))
}

pub(super) fn spacing(value: &[Token], context: &Context) -> Option<f32> {
    let em = context.units.em;
    let tightest = -0.1 * context.units.em.min(16.0 * context.units.px);
    if keyword(value) == Some("normal") { Some(0.0) } else { Some(length(value, context)?.of(em).clamp(tightest, em)) }
}

pub(super) fn border_width(value: &[Token], context: &Context) -> Option<f32> {
    let width = match keyword(value) {
        Some("thin") => context.units.px,
        Some("medium") => 2.0 * context.units.px,
        Some("thick") => 4.0 * context.units.px,
        _ => length(value, context)?.pixels,
    };
    Some(if width > 0.0 { width.min(context.units.width / 16.0).round().max(1.0) } else { 0.0 })
}

pub(super) fn paint(value: &[Token]) -> Option<Paint> {
    let [token] = value else { return None };
    Paint::parse(token)
}

pub(super) fn background(value: &[Token]) -> Option<Option<Paint>> {
    paint(value).map(|paint| Some(paint).filter(|paint| !paint.or(Color::BLACK).is_clear()))
}

pub(super) fn font_size(value: &[Token], context: &Context) -> Option<f32> {
    let parent = context.parent.text.em;
    let medium = context.font_units.px * 16.0;
    let size = match keyword(value) {
        Some("xx-small") => medium * 0.6,
        Some("x-small") => medium * 0.75,
        Some("small") => medium * 0.85,
        Some("medium") => medium,
        Some("large") => medium * 1.15,
        Some("x-large") => medium * 1.5,
        Some("xx-large") => medium * 2.0,
        Some("xxx-large") => medium * 3.0,
        Some("smaller") => parent / 1.2,
        Some("larger") => parent * 1.2,
        _ => Length::parse(value.first()?, &context.font_units)?.of(parent),
    };
    (size >= 0.0).then_some(size.min(1e4))
}

/// `-octavo-ragged` is for our own sheets: the parent's alignment, unless that is justified.
pub(super) fn text_align(value: &[Token], context: &Context) -> Option<Align> {
    match (keyword(value)?, context.parent.text.align) {
        ("-octavo-ragged", Align::Justify) => Some(Align::Start),
        ("-octavo-ragged" | "match-parent", inherited) => Some(inherited),
        _ => Align::parse(value),
    }
}

pub(super) fn font_weight(value: &[Token], context: &Context) -> Option<u16> {
    let parent = context.parent.text.published.weight;
    match (value, keyword(value)) {
        ([Token::Number(weight @ 1.0..=1000.0)], _) => Some(*weight as u16),
        (_, Some("normal")) => Some(400),
        (_, Some("bold")) => Some(700),
        (_, Some("bolder")) => Some((parent + 300).min(900)),
        (_, Some("lighter")) => Some(parent.saturating_sub(300).max(100)),
        _ => None,
    }
}

pub(super) fn numerals(value: &[Token]) -> Option<Numerals> {
    Some(Numerals { old_style: has(value, &["oldstyle-nums"]), tabular: has(value, &["tabular-nums"]) })
}

pub(super) fn line_height(value: &[Token], context: &Context) -> Option<LineHeight> {
    match value {
        [Token::Number(ems)] => Some(LineHeight::Ems(*ems)),
        _ if keyword(value) == Some("normal") => Some(LineHeight::Normal),
        _ => Some(LineHeight::Pixels(length(value, context)?.of(context.units.em))),
    }
}

/// A decoration is drawn through all descendants, which can add to it but not remove it.
pub(super) fn decoration(value: &[Token], context: &Context) -> Option<Decoration> {
    let outer = context.parent.text.decoration;
    Some(Decoration {
        under: outer.under || has(value, &["underline"]),
        over: outer.over || has(value, &["overline"]),
        through: outer.through || has(value, &["line-through"]),
    })
}

pub(super) fn line_side(value: &[Token]) -> Option<LineSide> {
    Some(LineSide { under: has(value, &["under"]), side: value.chunks(1).find_map(Float::parse).unwrap_or_default() })
}

pub(super) fn emphasis_mark(value: &[Token]) -> Option<Option<char>> {
    const SHAPES: [(&str, [char; 2]); 5] = [
        ("dot", ['•', '◦']),
        ("circle", ['●', '○']),
        ("double-circle", ['◉', '◎']),
        ("triangle", ['▲', '△']),
        ("sesame", ['﹅', '﹆']),
    ];
    let named = SHAPES.iter().find(|(name, _)| has(value, &[name]));
    let shape = named.or(has(value, &["filled", "open"]).then_some(&SHAPES[1]));
    let own = value.iter().find_map(|token| if let Token::String(text) = token { text.chars().next() } else { None });
    Some(own.or(shape.map(|(_, marks)| marks[usize::from(has(value, &["open"]))])))
}

pub(super) fn own_color(value: &[Token]) -> Option<Option<Color>> {
    Some(if let Paint::Color(color) = paint(value)? { Some(color) } else { None })
}

pub(super) fn number(value: &[Token]) -> Option<f32> {
    if let [Token::Number(number) | Token::Percent(number)] = value { Some(*number) } else { None }
}

pub(super) fn vertical_align(value: &[Token], context: &Context) -> Option<VerticalAlign> {
    Some(match keyword(value) {
        Some("baseline") => VerticalAlign::Baseline,
        Some("sub") => VerticalAlign::Sub,
        Some("super") => VerticalAlign::Super,
        Some("top" | "text-top") => VerticalAlign::Top,
        Some("middle") => VerticalAlign::Middle,
        Some("bottom" | "text-bottom") => VerticalAlign::Bottom,
        _ => VerticalAlign::Raised(length(value, context)?.of(context.units.em * 1.2)),
    })
}

pub(super) fn clip(value: &[Token], context: &Context) -> Option<Visibility> {
    let lengths =
        |sides: &[Token]| sides.iter().filter_map(|side| Length::parse(side, &context.units)).collect::<Vec<_>>();
    let empty = match value {
        [Token::Function(shape, sides)] => match (&**shape, &*lengths(sides)) {
            ("rect", [top, _, bottom, _]) => bottom.pixels - top.pixels <= context.units.px,
            ("inset", [all]) => all.share >= 0.5,
            _ => false,
        },
        _ => false,
    };
    Some(if empty { Visibility::Hidden } else { Visibility::Visible })
}

pub(super) fn initial_lines(value: &[Token]) -> Option<Option<f32>> {
    Some(if let [Token::Number(lines @ 1.0..), ..] = value { Some(*lines) } else { None })
}

pub(super) fn string(value: &[Token]) -> Option<Option<Arc<str>>> {
    Some(if let [Token::String(text)] = value { Some(Arc::from(&**text)) } else { None })
}

pub(super) fn tokens(value: &[Token]) -> Option<Option<Arc<[Token]>>> {
    Some((!matches!(keyword(value), Some("none" | "normal"))).then(|| value.into()))
}

/// As [`tokens`], with every length turned into pixels of the device.
pub(super) fn measured(value: &[Token], context: &Context) -> Option<Tokens> {
    fn in_pixels(token: &Token, context: &Context) -> Token {
        match token {
            Token::Dimension(..) if let Some(length) = Length::parse(token, &context.units) => {
                Token::Dimension(length.pixels, "px".into())
            }
            Token::Function(name, inner) => {
                Token::Function(name.clone(), inner.iter().map(|token| in_pixels(token, context)).collect())
            }
            other => other.clone(),
        }
    }
    let is_set = !matches!(keyword(value), Some("none" | "normal" | "auto"));
    Some(is_set.then(|| value.iter().map(|token| in_pixels(token, context)).collect()))
}

/// The value, if it names a picture or a gradient.
pub(super) fn pictures(value: &[Token], context: &Context) -> Option<Tokens> {
    if value.iter().any(Token::is_picture) { measured(value, context) } else { Some(None) }
}

pub(super) fn shadows(value: &[Token], context: &Context) -> Option<Vec<Shadow>> {
    let farthest = FARTHEST_SHADOW * context.units.px;
    let shadow = |parts: &[Token]| {
        let lengths = parts.iter().filter_map(|part| Length::parse(part, &context.units));
        let mut lengths = lengths.map(|length| length.pixels.clamp(-farthest, farthest));
        Some(Shadow {
            offset: [lengths.next()?, lengths.next()?],
            blur: lengths.next().unwrap_or(0.0).max(0.0),
            spread: lengths.next().unwrap_or(0.0),
            paint: parts.iter().find_map(Paint::parse).unwrap_or(Paint::Current),
            is_inset: has(parts, &["inset"]),
        })
    };
    Some(value.split(Token::is_comma).filter_map(shadow).take(MOST_SHADOWS).collect())
}

pub(super) fn indented_lines(value: &[Token]) -> Option<IndentedLines> {
    Some(IndentedLines { hanging: has(value, &["hanging"]), each_line: has(value, &["each-line"]) })
}

/// Words such as `safe` and `first` come before the one that counts.
pub(super) fn packing(value: &[Token]) -> Option<Packing> {
    Packing::parse(value.last_chunk::<1>()?)
}

pub(super) fn gap(value: &[Token], context: &Context) -> Option<Length> {
    if keyword(value) == Some("normal") { Some(Length::ZERO) } else { length(value, context) }
}

pub(super) fn aspect_ratio(value: &[Token]) -> Option<Option<f32>> {
    let mut numbers = value.chunks(1).filter_map(number);
    let ratio = numbers.next().map(|width| width / numbers.next().unwrap_or(1.0));
    Some(ratio.filter(|ratio| (1e-3..1e3).contains(ratio)))
}
