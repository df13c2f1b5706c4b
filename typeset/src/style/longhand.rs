//! The table of supported properties.

use std::sync::{Arc, LazyLock};

use super::computed::*;
use super::values::*;
use crate::css::{Token, Units, keyword};
use crate::fonts::FontLibrary;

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
    "display-inside": own.inner = |value, _| {
        Display::parse(value.get(..1)?).map(|_| value.chunks(1).find_map(Inner::parse).unwrap_or_default())
    };
    "display-rows": own.rows = |value, _| Some(Rows::parse(value).unwrap_or_default());
    "font-size": text.em = font_size;
    "font-family": text.font.families = |value, context| context.library.families(value);
    "font-weight": text.published.weight = font_weight;
    "font-style": text.font.slant = |value, _| Slant::parse(value.get(..1)?);
    "font-variant-caps": text.font.caps = plain(Caps::parse);
    "font-variant-numeric": text.font.numerals = plain(numerals);
    "font-variant-ligatures": text.font.ligatures = |value, _| Some(!has(value, &["none", "no-common-ligatures"]));
    "text-transform": text.font.case = plain(Case::parse);
    "line-height": text.line_height = line_height;
    "color": text.color = |value, context| Some(paint(value)?.or(context.parent.text.color));
    "letter-spacing": text.published.letter_spacing = spacing;
    "word-spacing": text.word_spacing = spacing;
    "text-align": text.align = text_align;
    "text-align-last": text.align_last = |value, _| Some(Align::parse(value));
    "text-indent": text.indent = |value, context| value.chunks(1).find_map(|part| length(part, context)).map(Some);
    "text-indent-lines": text.indented_lines = plain(indented_lines);
    "text-shadow": text.shadow = |value, context| Some(shadows(value, context)?.first().copied().map(Arc::new));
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
    "list-style-image": text.marker_picture = pictures;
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
    "z-index": own.effects.z_index = |value, _| Some(number(value).unwrap_or(0.0) as i32);
    "opacity": own.effects.transparency = |value, _| Some(1.0 - number(value)?.clamp(0.0, 1.0));
    "overflow": own.effects.overflow = |value, _| Overflow::parse(value.get(..1)?);
    "object-fit": own.effects.fit = plain(ObjectFit::parse);
    "transform": own.effects.transform = measured;
    "transform-origin": own.effects.origin = measured;
    "background-image": own.effects.background_image = pictures;
    "background-size": own.effects.background_size = measured;
    "background-position": own.effects.background_position = measured;
    "background-repeat": own.effects.background_repeat = plain(tokens);
    "box-shadow": own.effects.shadows = shadows;
    "mask-image": own.effects.undrawn_picture = pictures;
    "flex-direction": own.arrangement.direction = plain(FlexDirection::parse);
    "flex-wrap": own.arrangement.wrap = plain(FlexWrap::parse);
    "flex-grow": own.arrangement.grow = |value, _| number(value).filter(|factor| *factor >= 0.0);
    "flex-shrink": own.arrangement.shrink = |value, _| number(value).filter(|factor| *factor >= 0.0).map(Some);
    "flex-basis": own.arrangement.basis = size;
    "order": own.arrangement.order = |value, _| Some(number(value)? as i32);
    "justify-content": own.arrangement.justify = plain(packing);
    "justify-items": own.arrangement.justify_items = plain(packing);
    "justify-self": own.arrangement.justify_self = plain(packing);
    "align-content": own.arrangement.align_content = plain(packing);
    "align-items": own.arrangement.align = plain(packing);
    "align-self": own.arrangement.align_self = plain(packing);
    "column-gap": own.arrangement.column_gap = gap;
    "row-gap": own.arrangement.row_gap = gap;
    "grid-template-columns": own.arrangement.columns = measured;
    "grid-template-rows": own.arrangement.rows = measured;
    "grid-template-areas": own.arrangement.areas = plain(tokens);
    "grid-auto-columns": own.arrangement.auto_columns = measured;
    "grid-auto-rows": own.arrangement.auto_rows = measured;
    "grid-auto-flow": own.arrangement.auto_flow = plain(tokens);
    "grid-column-start": own.arrangement.column_start = plain(tokens);
    "grid-column-end": own.arrangement.column_end = plain(tokens);
    "grid-row-start": own.arrangement.row_start = plain(tokens);
    "grid-row-end": own.arrangement.row_end = plain(tokens);
    "aspect-ratio": own.arrangement.aspect_ratio = plain(aspect_ratio);
    "table-layout": own.arrangement.table_layout = plain(TableLayout::parse);
};
