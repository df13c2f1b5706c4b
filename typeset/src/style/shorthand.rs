//! The shorthands of flex boxes and grids.

use crate::css::{Token, keyword};

/// Gives `set` the longhands, and says whether `name` is one of these shorthands.
pub(super) fn expand_arrangement(name: &str, value: &[Token], mut set: impl FnMut(&str, &[Token])) -> bool {
    let mut pair = |first: &str, second: &str| {
        set(first, value.get(..1).unwrap_or_default());
        set(second, value.last_chunk::<1>().map_or(&[], |last| last));
    };
    match name {
        "gap" | "grid-gap" => pair("row-gap", "column-gap"),
        "place-items" => pair("align-items", "justify-items"),
        "place-self" => pair("align-self", "justify-self"),
        "place-content" => pair("align-content", "justify-content"),
        "grid-row-gap" | "grid-column-gap" => set(&name["grid-".len()..], value),
        // Each word is offered to both, and is invalid for one.
        "flex-flow" => {
            for word in value.chunks(1) {
                set("flex-direction", word);
                set("flex-wrap", word);
            }
        }
        "flex" => flex(value, set),
        "grid-row" => lines(&["grid-row-start", "grid-row-end"], value, set),
        "grid-column" => lines(&["grid-column-start", "grid-column-end"], value, set),
        "grid-area" => lines(&["grid-row-start", "grid-column-start", "grid-row-end", "grid-column-end"], value, set),
        "grid" | "grid-template" => template(value, set),
        _ => return false,
    }
    true
}

fn flex(value: &[Token], mut set: impl FnMut(&str, &[Token])) {
    let is_factor = |token: &&Token| matches!(token, Token::Number(_));
    let mut factors = value.iter().filter(is_factor).cloned();
    let (grow, shrink, basis) = match keyword(value) {
        Some("none") => (0.0, 0.0, Token::word("auto")),
        Some("initial" | "unset" | "revert" | "inherit") => (0.0, 1.0, Token::word("auto")),
        _ => (1.0, 1.0, value.iter().find(|token| !is_factor(token)).cloned().unwrap_or(Token::Percent(0.0))),
    };
    set("flex-grow", &[factors.next().unwrap_or(Token::Number(grow))]);
    set("flex-shrink", &[factors.next().unwrap_or(Token::Number(shrink))]);
    set("flex-basis", &[basis]);
}

/// A line that is left out takes the name of the one opposite, if that is a name.
fn lines(names: &[&str], value: &[Token], mut set: impl FnMut(&str, &[Token])) {
    let auto = [Token::word("auto")];
    let mut parts: Vec<_> = value.split(Token::is_slash).take(names.len()).collect();
    while parts.len() < names.len() {
        let opposite = parts[parts.len().saturating_sub(names.len() / 2)];
        parts.push(if keyword(opposite).is_some() { opposite } else { &auto });
    }
    for (name, part) in names.iter().zip(parts) {
        set(name, part);
    }
}

fn template(value: &[Token], mut set: impl FnMut(&str, &[Token])) {
    let mut parts = value.split(Token::is_slash);
    for (axis, flow) in [("rows", "row"), ("columns", "column")] {
        let Some(part) = parts.next() else { return };
        let (areas, mut tracks): (Vec<_>, Vec<_>) =
            part.iter().cloned().partition(|token| matches!(token, Token::String(_)));
        if !areas.is_empty() {
            set("grid-template-areas", &areas);
        }
        if tracks.iter().any(|token| token.ident() == Some("auto-flow")) {
            tracks.retain(|token| !matches!(token.ident(), Some("auto-flow" | "dense")));
            set("grid-auto-flow", &[Token::word(flow)]);
            set(&format!("grid-auto-{axis}"), &tracks);
        } else {
            set(&format!("grid-template-{axis}"), &tracks);
        }
    }
}
