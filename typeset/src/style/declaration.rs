//! One `name: value` pair, with shorthands and aliases expanded into longhands.

use std::sync::Arc;

use super::computed::{Caps, MarkerPlace, Numbering, Rows, Stroke};
use super::longhand::{LONGHANDS, Longhand};
use super::shorthand::expand_arrangement;
use super::variables::Definitions;
use crate::css::{Paint, Token, count_tokens, keyword};

const SIDES: [&str; 4] = ["top", "right", "bottom", "left"];

#[derive(Clone)]
pub(crate) enum Declaration {
    Longhand(&'static Longhand, Vec<Token>),
    /// A longhand for left-to-right text, and its mirror image.
    Logical([&'static Longhand; 2], Vec<Token>),

    /// A value with `var()` in it, which can be expanded only once the element is known.
    Deferred(Box<str>, Vec<Token>),
}

/// The declarations of one rule or `style` attribute.
#[derive(Default)]
pub(crate) struct Declarations {
    pub normal: Group,
    pub important: Group,
    /// How many declarations and tokens these are.
    pub items: usize,
    /// What applying them to an element costs, in about the same unit.
    pub weight: u64,
}

/// Declarations of one importance.
#[derive(Default)]
pub(crate) struct Group {
    pub list: Vec<Declaration>,
    /// The custom properties, which every element that has them shares.
    pub variables: Option<Arc<Definitions>>,
}

impl Declaration {
    fn value(&self) -> &[Token] {
        let (Self::Longhand(_, value) | Self::Logical(_, value) | Self::Deferred(_, value)) = self;
        value
    }
}

impl Declarations {
    pub fn sets(&self, name: &str) -> bool {
        let mut all = self.normal.list.iter().chain(&self.important.list);
        all.any(|declaration| matches!(declaration, Declaration::Longhand(longhand, _) if longhand.name == name))
    }

    pub fn push(&mut self, name: &str, mut value: Vec<Token>) {
        let group = match &*value {
            [.., Token::Delim('!'), Token::Ident(word)] if &**word == "important" => {
                value.truncate(value.len() - 2);
                &mut self.important
            }
            _ => &mut self.normal,
        };
        if name.starts_with("--") {
            self.items += 1 + count_tokens(&value);
            Arc::make_mut(group.variables.get_or_insert_default()).insert(name.into(), value.into());
            return;
        }
        let first = group.list.len();
        if uses_variables(&value) {
            self.weight += name.len() as u64 / 4;
            group.list.push(Declaration::Deferred(name.to_ascii_lowercase().into(), value));
        } else {
            expand(&name.to_ascii_lowercase(), &value, &mut group.list);
        }
        for value in group.list[first..].iter().map(Declaration::value) {
            self.items += 1 + count_tokens(value);
            self.weight += 1 + value.iter().map(Token::weight).sum::<usize>() as u64;
        }
    }
}

/// Whether `@supports (name: value)` holds.
pub(crate) fn is_supported(name: &str, value: &[Token]) -> bool {
    let mut longhands = Vec::new();
    expand(name, value, &mut longhands);
    // A mask is read only so that a warning can tell of it, and a publisher's own fallback is better.
    !longhands.is_empty() && !name.contains("mask") && !name.contains("border-image")
}

fn uses_variables(value: &[Token]) -> bool {
    value.iter().any(|token| matches!(token, Token::Function(name, inner) if &**name == "var" || uses_variables(inner)))
}

pub(super) fn expand(name: &str, value: &[Token], out: &mut Vec<Declaration>) {
    let name =
        ["-epub-", "-webkit-", "-moz-", "page-"].iter().fold(name, |name, prefix| name.trim_start_matches(prefix));
    let mut set = |name: &str, value: &[Token]| out.extend(declare(name, value));
    // A CSS-wide keyword goes to every longhand, whatever the shorthand's grammar.
    let wide = matches!(keyword(value), Some("inherit" | "initial" | "unset" | "revert")).then_some(value);
    let pick = |test: &dyn Fn(&Token) -> bool, default: &str| match wide {
        Some(value) => value.to_vec(),
        None => vec![value.iter().find(|token| test(token)).cloned().unwrap_or_else(|| Token::word(default))],
    };
    let is = |parses: fn(&[Token]) -> bool| move |token: &Token| parses(std::slice::from_ref(token));
    let is_paint = |token: &Token| Paint::parse(token).is_some();
    match name {
        "all" if wide.is_some() => {
            // An element that takes on its parent's look does not mean to repeat its page breaks.
            let is_kept =
                |name: &str| name == "direction" || name.starts_with("break-") && keyword(value) == Some("inherit");
            for each in LONGHANDS.iter().filter(|longhand| !is_kept(longhand.name)) {
                set(each.name, value);
            }
        }
        "margin" | "padding" => four_sides(value, |side, value| set(&format!("{name}-{side}"), value)),
        "border-width" | "border-style" | "border-color" => {
            four_sides(value, |side, value| set(&format!("border-{side}-{}", &name[7..]), value));
        }
        "margin-inline" | "margin-block" | "padding-inline" | "padding-block" if !value.is_empty() => {
            set(&format!("{name}-start"), &value[..1]);
            set(&format!("{name}-end"), &value[value.len() - 1..]);
        }
        "border"
        | "border-top"
        | "border-right"
        | "border-bottom"
        | "border-left"
        | "border-inline-start"
        | "border-inline-end"
        | "border-block-start"
        | "border-block-end" => {
            let is_stroke = is(|word| Stroke::parse(word).is_some());
            let own_side = name.strip_prefix("border-").map(|side| [side]);
            for side in own_side.as_ref().map_or(&SIDES[..], |side| side) {
                set(&format!("border-{side}-style"), &pick(&is_stroke, "none"));
                set(&format!("border-{side}-color"), &pick(&is_paint, "currentcolor"));
                set(&format!("border-{side}-width"), &pick(&|token| !is_stroke(token) && !is_paint(token), "medium"));
            }
        }
        "display" => {
            set("display", value);
            set("display-inside", value);
            if Rows::parse(value).is_some() {
                set("display-rows", value);
            }
        }
        "text-indent" => {
            set("text-indent", value);
            set("text-indent-lines", value);
        }
        "mask" | "border-image" | "border-image-source" => set("mask-image", value),
        "inset" => four_sides(value, set),
        "background" => {
            set("background-color", &pick(&is_paint, "transparent"));
            // Each of these picks its own words out of a layer, and a size is what follows a slash.
            for part in ["image", "repeat", "position"] {
                set(&format!("background-{part}"), value);
            }
            let sizes =
                value.split(Token::is_comma).map(|layer| layer.split(Token::is_slash).nth(1).unwrap_or_default());
            set("background-size", &sizes.collect::<Vec<_>>().join(&Token::Delim(',')));
        }
        "text-emphasis" => {
            set("text-emphasis-style", value);
            set("text-emphasis-color", &pick(&is_paint, "currentcolor"));
        }
        "text-combine" | "text-combine-horizontal" => set("text-combine-upright", value),
        "list-style" | "list-style-type" => {
            set("list-style-type", &pick(&is(|word| Numbering::parse(word).is_some()), "disc"));
            set("list-style-string", &pick(&|token| matches!(token, Token::String(_)), "none"));
            if name == "list-style" {
                set("list-style-image", value);
                set("list-style-position", &pick(&is(|word| MarkerPlace::parse(word).is_some()), "outside"));
            }
        }
        "font-variant" => {
            set("font-variant-caps", &pick(&is(|word| Caps::parse(word).is_some()), "normal"));
            if wide.is_some() || value.iter().filter_map(Token::ident).any(|word| word.ends_with("-nums")) {
                set("font-variant-numeric", value);
            }
        }
        "font-feature-settings" => features(value, set),
        "font-variation-settings" => {
            for setting in value.split(Token::is_comma) {
                if let [Token::String(axis), weight @ ..] = setting
                    && &**axis == "wght"
                {
                    set("font-weight", weight);
                }
            }
        }
        "font" if wide.is_some() => {
            for part in ["font-style", "font-variant-caps", "font-weight", "font-size", "line-height", "font-family"] {
                set(part, value);
            }
        }
        "font" => font(value, set),
        "text-decoration" => set("text-decoration-line", value),
        "clip-path" => set("clip", value),
        "adobe-hyphenate" => set("hyphens", value),
        _ if expand_arrangement(name, value, &mut set) => {}
        _ => set(name, value),
    }
}

fn declare(name: &str, value: &[Token]) -> Option<Declaration> {
    if let Some(longhand) = Longhand::named(name) {
        return Some(Declaration::Longhand(longhand, value.to_vec()));
    }
    let physical = |start, end| {
        let name = name.replace("inline-start", start).replace("inline-end", end);
        let name = name.replace("inline-size", "width").replace("block-size", "height");
        Longhand::named(&name.replace("block-start", "top").replace("block-end", "bottom"))
    };
    Some(Declaration::Logical([physical("left", "right")?, physical("right", "left")?], value.to_vec()))
}

fn four_sides(value: &[Token], mut set: impl FnMut(&str, &[Token])) {
    let order = match value.len() {
        1 => [0, 0, 0, 0],
        2 => [0, 1, 0, 1],
        3 => [0, 1, 2, 1],
        4 => [0, 1, 2, 3],
        _ => return,
    };
    for (side, index) in SIDES.iter().zip(order) {
        set(side, &value[index..=index]);
    }
}

/// The OpenType features that have a property of their own.
fn features(value: &[Token], mut set: impl FnMut(&str, &[Token])) {
    let enabled = |tag: &str| {
        value.split(Token::is_comma).any(|setting| match setting {
            [Token::String(name), state @ ..] => {
                &**name == tag && state != [Token::Number(0.0)] && keyword(state) != Some("off")
            }
            _ => false,
        })
    };
    for (tag, name, word) in [
        ("smcp", "font-variant-caps", "small-caps"),
        ("c2sc", "font-variant-caps", "all-small-caps"),
        ("onum", "font-variant-numeric", "oldstyle-nums"),
        ("lnum", "font-variant-numeric", "lining-nums"),
        ("tnum", "font-variant-numeric", "tabular-nums"),
    ] {
        if enabled(tag) {
            set(name, &[Token::word(word)]);
        }
    }
}

fn font(value: &[Token], mut set: impl FnMut(&str, &[Token])) {
    let is_size = |token: &Token| match token {
        Token::Ident(word) => {
            word.contains("large") || word.ends_with("small") || matches!(&**word, "medium" | "smaller")
        }
        _ => matches!(token, Token::Dimension(..) | Token::Percent(_) | Token::Function(..)),
    };
    let Some(size) = value.iter().position(is_size) else { return };
    let normal = [Token::word("normal")];
    let (line_height, family) = match &value[size + 1..] {
        [Token::Delim('/'), height, family @ ..] => (std::slice::from_ref(height), family),
        family => (&normal[..], family),
    };
    // Each word before the size is offered to all three, and is invalid for the two it does not belong to.
    for name in ["font-style", "font-variant-caps", "font-weight"] {
        set(name, &normal);
        for word in value[..size].chunks(1).filter(|word| *word != normal) {
            set(name, word);
        }
    }
    set("font-size", &value[size..=size]);
    set("line-height", line_height);
    set("font-family", family);
}
