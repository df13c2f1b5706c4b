//! The table of supported properties, and how each one's value is read.

use std::sync::{Arc, LazyLock};

use super::computed::*;
use crate::css::{Color, Length, Paint, Token, Units, keyword};
use crate::fonts::{FontLibrary, Numerals};

pub(crate) struct Longhand {
    pub name: &'static str,
    pub inherited: bool,
    /// Leaves the style alone and gives `None` if the value is invalid.
    pub apply: fn(&mut Style, &[Token], &Context) -> Option<()>,
    pub copy: fn(&mut Style, &Style),
}

/// What a value may depend on.
pub(crate) struct Context<'a> {
    pub parent: &'a Style,
    pub units: Units,
    /// `units` for font sizes, which are scaled to make the body text the reader's size.
    pub font_units: Units,
    pub library: &'a FontLibrary,
}

impl Longhand {
    pub fn named(name: &str) -> Option<&'static Self> {
        LONGHANDS.iter().find(|longhand| longhand.name == name)
    }

    /// The property that plays this one's part in layout when lines run down the page: a box's right or left
    /// side is then where it starts, which layout calls its top.
    pub fn turned(&'static self, mode: WritingMode) -> &'static Self {
        static TURNED: LazyLock<[Vec<&Longhand>; 2]> = LazyLock::new(|| {
            [["top", "bottom"], ["bottom", "top"]]
                .map(|sides| LONGHANDS.iter().map(|longhand| longhand.turned_to(sides)).collect())
        });
        let [right_to_left, left_to_right] = match mode {
            WritingMode::Horizontal => return self,
            _ => &*TURNED,
        };
        let table = if mode == WritingMode::VerticalRl { right_to_left } else { left_to_right };
        LONGHANDS.element_offset(self).map_or(self, |index| table[index])
    }

    /// Takes the names of the sides that the right and the left become.
    fn turned_to(&'static self, [right, left]: [&'static str; 2]) -> &'static Self {
        let is_border = self.name.starts_with("border");
        let turn = |word| match word {
            "right" => right,
            "bottom" => "right",
            "left" => left,
            "top" => "left",
            "width" if !is_border => "height",
            "height" if !self.inherited => "width",
            word => word,
        };
        Self::named(&self.name.split('-').map(turn).collect::<Vec<_>>().join("-")).unwrap_or(self)
    }

    /// Whether other properties' values depend on this one's.
    pub fn comes_first(&self) -> bool {
        matches!(self.name, "font-size" | "direction")
    }
}

macro_rules! longhands {
    ($($name:literal: $group:ident $(.$field:ident $([$side:expr])?)+ = $parse:expr;)*) => {
        &[$(Longhand {
            name: $name,
            inherited: matches!(stringify!($group).as_bytes(), b"text"),
            apply: |style, value, context| {
                style.$group $(.$field $([$side])?)+ = longhands!(@read $parse, value, context)?;
                Some(())
            },
            copy: |style, from| style.$group $(.$field $([$side])?)+.clone_from(&from.$group $(.$field $([$side])?)+),
        }),*]
    };
    (@read $parse:expr, $value:ident, $context:ident) => { read($parse, $value, $context) };
}

fn read<T>(parse: impl Fn(&[Token], &Context) -> Option<T>, value: &[Token], context: &Context) -> Option<T> {
    parse(value, context)
}

/// Adapts a reader that needs no context.
fn plain<T>(parse: fn(&[Token]) -> Option<T>) -> impl Fn(&[Token], &Context) -> Option<T> {
    move |value, _| parse(value)
}

pub(crate) static LONGHANDS: &[Longhand] = longhands! {
    "margin-top": own.margin[TOP] = margin;
    "margin-right": own.margin[RIGHT] = margin;
    "margin-bottom": own.margin[BOTTOM] = margin;
    "margin-left": own.margin[LEFT] = margin;
    "padding-top": own.padding[TOP] = length;
    "padding-right": own.padding[RIGHT] = length;
    "padding-bottom": own.padding[BOTTOM] = length;
    "padding-left": own.padding[LEFT] = length;
    "display": own.display = |value, _| Display::parse(value.get(..1)?);
    "font-size": text.em = font_size;
    "font-family": text.font.families = |value, context| context.library.families(value);
    "font-weight": text.font.weight = font_weight;
    "font-style": text.font.slant = |value, _| Slant::parse(value.get(..1)?);
    "font-variant-caps": text.font.caps = plain(Caps::parse);
    "font-variant-numeric": text.font.numerals = plain(numerals);
    "font-variant-ligatures": text.font.ligatures = |value, _| Some(!has(value, &["none", "no-common-ligatures"]));
    "text-transform": text.font.case = plain(Case::parse);
    "line-height": text.line_height = line_height;
    "color": text.color = |value, context| Some(paint(value)?.or(context.parent.text.color));
    "letter-spacing": text.letter_spacing = spacing;
    "word-spacing": text.word_spacing = spacing;
    "text-align": text.align = plain(Align::parse);
    "text-align-last": text.align_last = |value, _| Some(Align::parse(value));
    "text-indent": text.indent = |value, context| length(value.get(..1)?, context).map(Some);
    "text-decoration-line": text.decoration = decoration;
    "direction": text.direction = plain(Direction::parse);
    "writing-mode": text.writing_mode = plain(WritingMode::parse);
    "text-orientation": text.orientation = plain(Orientation::parse);
    "text-combine-upright": text.combine = |value, _| Combine::parse(value.get(..1)?);
    "line-break": text.font.line_break = plain(LineBreak::parse);
    "word-break": text.word_break = plain(WordBreak::parse);
    "text-underline-position": text.underline = plain(line_side);
    "text-emphasis-style": text.emphasis.mark = plain(emphasis_mark);
    "text-emphasis-color": text.emphasis.color = plain(own_color);
    "text-emphasis-position": text.emphasis.line_side = plain(line_side);
    "white-space": text.white_space = plain(WhiteSpace::parse);
    "hyphens": text.hyphens = plain(Hyphens::parse);
    "visibility": text.visibility = plain(Visibility::parse);
    "list-style-type": text.numbering = plain(Numbering::parse);
    "list-style-string": text.marker_text = plain(string);
    "list-style-position": text.marker_place = plain(MarkerPlace::parse);
    "border-collapse": text.grid = plain(Grid::parse);
    "border-spacing": text.cell_spacing = |value, context| Some(length(value.get(..1)?, context)?.pixels.max(0.0));
    "quotes": text.quotes = |value, _| Some((keyword(value) != Some("auto")).then(|| value.into()));
    "float": own.float = plain(Float::parse);
    "clear": own.clear = plain(Clear::parse);
    "position": own.position = plain(Position::parse);
    "top": own.inset[TOP] = size;
    "right": own.inset[RIGHT] = size;
    "bottom": own.inset[BOTTOM] = size;
    "left": own.inset[LEFT] = size;
    "border-top-width": own.border[TOP].width = border_width;
    "border-right-width": own.border[RIGHT].width = border_width;
    "border-bottom-width": own.border[BOTTOM].width = border_width;
    "border-left-width": own.border[LEFT].width = border_width;
    "border-top-style": own.border[TOP].stroke = plain(Stroke::parse);
    "border-right-style": own.border[RIGHT].stroke = plain(Stroke::parse);
    "border-bottom-style": own.border[BOTTOM].stroke = plain(Stroke::parse);
    "border-left-style": own.border[LEFT].stroke = plain(Stroke::parse);
    "border-top-color": own.border[TOP].paint = plain(paint);
    "border-right-color": own.border[RIGHT].paint = plain(paint);
    "border-bottom-color": own.border[BOTTOM].paint = plain(paint);
    "border-left-color": own.border[LEFT].paint = plain(paint);
    "border-radius": own.radius = |value, context| length(value.get(..1)?, context);
    "background-color": own.background = plain(background);
    "box-sizing": own.sizing = plain(Sizing::parse);
    "width": own.width = size;
    "min-width": own.min_width = size;
    "max-width": own.max_width = size;
    "height": own.height = size;
    "min-height": own.min_height = size;
    "max-height": own.max_height = size;
    "vertical-align": own.vertical_align = vertical_align;
    "unicode-bidi": own.bidi = plain(Bidi::parse);
    "break-before": own.break_before = plain(Break::parse);
    "break-after": own.break_after = plain(Break::parse);
    "break-inside": own.break_inside = plain(Break::parse);
    "clip": own.clip = clip;
    "initial-letter": own.initial_lines = plain(initial_lines);
    "content": own.content = plain(tokens);
    "counter-reset": own.counter_reset = plain(tokens);
    "counter-increment": own.counter_increment = plain(tokens);
    "z-index": own.fixed.z_index = |value, _| Some(number(value).unwrap_or(0.0) as i32);
    "opacity": own.fixed.transparency = |value, _| Some(1.0 - number(value)?.clamp(0.0, 1.0));
    "overflow": own.fixed.overflow = |value, _| Overflow::parse(value.get(..1)?);
    "object-fit": own.fixed.fit = plain(ObjectFit::parse);
    "flex-direction": own.fixed.direction = plain(FlexDirection::parse);
    "justify-content": own.fixed.justify = plain(Packing::parse);
    "align-items": own.fixed.align = plain(Packing::parse);
    "transform": own.fixed.transform = plain(tokens);
    "transform-origin": own.fixed.origin = plain(tokens);
    "background-image": own.fixed.background_image = plain(tokens);
    "background-size": own.fixed.background_size = plain(tokens);
    "background-position": own.fixed.background_position = plain(tokens);
    "background-repeat": own.fixed.background_repeat = plain(tokens);
};

fn has(value: &[Token], words: &[&str]) -> bool {
    value.iter().filter_map(Token::ident).any(|word| words.contains(&word))
}

fn length(value: &[Token], context: &Context) -> Option<Length> {
    let [token] = value else { return None };
    Length::parse(token, &context.units)
}

fn size(value: &[Token], context: &Context) -> Option<Option<Length>> {
    match keyword(value) {
        Some("auto" | "none" | "fit-content" | "min-content" | "max-content") => Some(None),
        _ => length(value, context).map(Some),
    }
}

fn margin(value: &[Token], context: &Context) -> Option<Margin> {
    Some(size(value, context)?.map_or(Margin::Auto, Margin::Length))
}

fn spacing(value: &[Token], context: &Context) -> Option<f32> {
    let em = context.units.em;
    let tightest = -0.1 * context.units.em.min(16.0 * context.units.px);
    if keyword(value) == Some("normal") { Some(0.0) } else { Some(length(value, context)?.of(em).clamp(tightest, em)) }
}

fn border_width(value: &[Token], context: &Context) -> Option<f32> {
    let width = match keyword(value) {
        Some("thin") => context.units.px,
        Some("medium") => 2.0 * context.units.px,
        Some("thick") => 4.0 * context.units.px,
        _ => length(value, context)?.pixels,
    };
    Some(if width > 0.0 { width.min(context.units.width / 16.0).round().max(1.0) } else { 0.0 })
}

fn paint(value: &[Token]) -> Option<Paint> {
    let [token] = value else { return None };
    Paint::parse(token)
}

fn background(value: &[Token]) -> Option<Option<Paint>> {
    paint(value).map(|paint| Some(paint).filter(|paint| !paint.or(Color::BLACK).is_clear()))
}

fn font_size(value: &[Token], context: &Context) -> Option<f32> {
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

fn font_weight(value: &[Token], context: &Context) -> Option<u16> {
    let parent = context.parent.text.font.weight;
    match (value, keyword(value)) {
        ([Token::Number(weight @ 1.0..=1000.0)], _) => Some(*weight as u16),
        (_, Some("normal")) => Some(400),
        (_, Some("bold")) => Some(700),
        (_, Some("bolder")) => Some((parent + 300).min(900)),
        (_, Some("lighter")) => Some(parent.saturating_sub(300).max(100)),
        _ => None,
    }
}

fn numerals(value: &[Token]) -> Option<Numerals> {
    Some(Numerals { old_style: has(value, &["oldstyle-nums"]), tabular: has(value, &["tabular-nums"]) })
}

fn line_height(value: &[Token], context: &Context) -> Option<LineHeight> {
    match value {
        [Token::Number(ems)] => Some(LineHeight::Ems(*ems)),
        _ if keyword(value) == Some("normal") => Some(LineHeight::Normal),
        _ => Some(LineHeight::Pixels(length(value, context)?.of(context.units.em))),
    }
}

/// A decoration is drawn through all descendants, which can add to it but not remove it.
fn decoration(value: &[Token], context: &Context) -> Option<Decoration> {
    let outer = context.parent.text.decoration;
    Some(Decoration {
        under: outer.under || has(value, &["underline"]),
        over: outer.over || has(value, &["overline"]),
        through: outer.through || has(value, &["line-through"]),
    })
}

fn line_side(value: &[Token]) -> Option<LineSide> {
    Some(LineSide { under: has(value, &["under"]), side: value.chunks(1).find_map(Float::parse).unwrap_or_default() })
}

fn emphasis_mark(value: &[Token]) -> Option<Option<char>> {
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

fn own_color(value: &[Token]) -> Option<Option<Color>> {
    Some(if let Paint::Color(color) = paint(value)? { Some(color) } else { None })
}

fn number(value: &[Token]) -> Option<f32> {
    if let [Token::Number(number) | Token::Percent(number)] = value { Some(*number) } else { None }
}

fn vertical_align(value: &[Token], context: &Context) -> Option<VerticalAlign> {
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

fn clip(value: &[Token], context: &Context) -> Option<Visibility> {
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

fn initial_lines(value: &[Token]) -> Option<Option<f32>> {
    Some(if let [Token::Number(lines @ 1.0..), ..] = value { Some(*lines) } else { None })
}

fn string(value: &[Token]) -> Option<Option<Arc<str>>> {
    Some(if let [Token::String(text)] = value { Some(Arc::from(&**text)) } else { None })
}

fn tokens(value: &[Token]) -> Option<Option<Arc<[Token]>>> {
    Some((!matches!(keyword(value), Some("none" | "normal"))).then(|| value.into()))
}
