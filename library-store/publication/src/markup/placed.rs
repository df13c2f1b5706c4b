//! Finds the words among letters that a fixed page or a drawing places one by one, often with no spaces between them.
//!
//! No face is at hand here. So a row's advances are fitted to the usual widths of letters, and what is left over is a space.

use crate::Node;

/// Fewer letters than this do not tell how large they are.
const SHORTEST_ROW: usize = 5;
/// In ems. A word space is about a quarter, and faces differ from the usual widths by about a tenth.
const NARROWEST_SPACE: f32 = 0.18;

#[derive(Clone, Copy)]
pub(super) struct PlacedLetter {
    character: char,
    x: f32,
    y: f32,
}

/// How a letter follows the one before it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Follows {
    Unknown,
    InSameWord,
    InNewWord,
}

impl PlacedLetter {
    /// If a text node is one character, and an element that holds it says where it stands.
    pub(super) fn of(text: Node) -> Option<Self> {
        let mut characters = text.text()?.chars();
        let character = characters.next().filter(|_| characters.next().is_none())?;
        let [x, y] = text.ancestors().take(2).find_map(position)?;
        Some(Self { character, x, y })
    }
}

/// What an element's own attributes say of where it stands.
pub(super) fn position(element: Node) -> Option<[f32; 2]> {
    let style = element.attribute("style").unwrap_or_default();
    let property = |name: &str| {
        let mut declarations = style.split(';').filter_map(|declaration| declaration.split_once(':'));
        declarations.find(|(own, _)| own.trim() == name).map(|(_, value)| value)
    };
    let coordinate = |value: Option<&str>| numbers(value?).next();
    let moved = property("transform").or(element.attribute("transform")).and_then(translation);
    let Some(x) = coordinate(property("left").or(element.attribute("x"))) else { return moved };
    let y = coordinate(property("top").or(element.attribute("y"))).unwrap_or(0.0);
    let [across, down] = moved.unwrap_or_default();
    Some([x + across, y + down])
}

fn translation(transform: &str) -> Option<[f32; 2]> {
    let (function, arguments) = transform.split_once(')')?.0.split_once('(')?;
    let numbers_before = match function.trim() {
        "translate" => 0,
        "matrix" => 4,
        _ => return None,
    };
    let mut numbers = numbers(arguments).skip(numbers_before);
    Some([numbers.next()?, numbers.next().unwrap_or(0.0)])
}

fn numbers(list: &str) -> impl Iterator<Item = f32> {
    let unitless = list.split([' ', ',']).map(|word| word.trim_end_matches(|sign: char| !sign.is_ascii_digit()));
    unitless.filter_map(|word| word.parse().ok())
}

/// One answer for each piece of a text, which is `None` if it is no placed letter.
pub(super) fn find_words(pieces: &[Option<PlacedLetter>]) -> Vec<Follows> {
    let is_next_in_row = |before: &Option<PlacedLetter>, after: &Option<PlacedLetter>| {
        before.zip(*after).is_some_and(|(before, after)| (after.y - before.y).abs() < after.x - before.x)
    };
    let mut answers = Vec::with_capacity(pieces.len());
    let mut is_after_row = false;
    for row in pieces.chunk_by(is_next_in_row) {
        let row: Vec<_> = row.iter().flatten().copied().collect();
        let is_row = row.len() > 1;
        answers.push(if is_after_row && is_row { Follows::InNewWord } else { Follows::Unknown });
        answers.extend(within_row(&row));
        is_after_row = is_row;
    }
    answers
}

/// For each letter but the first.
fn within_row(row: &[PlacedLetter]) -> Vec<Follows> {
    if row.len() < SHORTEST_ROW {
        return vec![Follows::Unknown; row.len().saturating_sub(1)];
    }
    if row.iter().any(|letter| letter.character.is_whitespace()) {
        return vec![Follows::InSameWord; row.len() - 1];
    }
    let proportional = spare_room(row, usual_width);
    let monospaced = spare_room(row, |_| 0.6);
    let misfit = |spare: &[f32]| spare.iter().map(|room| room.abs().min(NARROWEST_SPACE)).sum::<f32>();
    let spare = if misfit(&proportional) < misfit(&monospaced) { proportional } else { monospaced };
    spare
        .into_iter()
        .map(|room| if room > NARROWEST_SPACE { Follows::InNewWord } else { Follows::InSameWord })
        .collect()
}

/// The room after each letter but the last, in ems, if letters have these widths and most of them touch the next.
fn spare_room(row: &[PlacedLetter], width: fn(char) -> f32) -> Vec<f32> {
    let advances = || row.windows(2).map(|pair| (pair[1].x - pair[0].x, width(pair[0].character)));
    let mut sizes: Vec<_> = advances().map(|(advance, width)| advance / width).collect();
    sizes.sort_by(f32::total_cmp);
    let em = sizes[(sizes.len() - 1) / 2];
    advances().map(|(advance, width)| advance / em - width).collect()
}

/// In ems.
fn usual_width(character: char) -> f32 {
    match character {
        'i' | 'j' | 'l' | '.' | ',' | ':' | ';' | '!' | '\'' | '’' => 0.27,
        'f' | 't' | 'I' | '-' | '(' | ')' => 0.32,
        'r' => 0.37,
        's' | 'J' => 0.44,
        'a' | 'c' | 'e' | 'z' => 0.48,
        'w' => 0.75,
        'm' => 0.82,
        'M' | 'W' | '—' => 0.93,
        _ if character.is_uppercase() => 0.68,
        _ => 0.53,
    }
}
