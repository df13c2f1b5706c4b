//! A title for a book that has none.

use std::path::Path;

use octavo_publication::one_line;

use crate::Format;

/// Words that stay in lower case inside a title.
const SMALL_WORDS: [&str; 15] =
    ["a", "an", "and", "at", "by", "de", "for", "from", "in", "of", "on", "or", "the", "to", "with"];

/// A file's name as a title: without its ending and the tags of those who passed it on, and with spaces and capitals.
pub fn title_from_name(path: &Path) -> String {
    let name = match Format::with_ending(path) {
        Some((_, ending)) => {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            name[..name.len() - ending.len() - 1].to_owned()
        }
        None => path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
    };
    let title = one_line(&spaced(&without_tags(&name.replace("%20", " ").replace('_', " "))));
    match title.trim_matches([' ', '-', '.']) {
        "" => one_line(&path.file_name().unwrap_or_default().to_string_lossy()),
        title if title.chars().any(char::is_uppercase) => title.to_owned(),
        title => capitalised(title),
    }
}

/// Drops a `[group]` at the start, and all that is in brackets at the end but a volume or a part.
fn without_tags(name: &str) -> String {
    let mut name = name.trim();
    if let Some((_, rest)) = name.strip_prefix('[').and_then(|name| name.split_once(']'))
        && !rest.trim().is_empty()
    {
        name = rest.trim();
    }
    while let Some(open) =
        [(')', '('), (']', '[')].iter().find_map(|(close, open)| name.strip_suffix(*close)?.rfind(*open))
    {
        let tag = name[open + 1..].to_lowercase();
        let tells_apart = ["vol", "book", "part", "tome", "band", "том"].iter().any(|word| tag.starts_with(word));
        if open == 0 || tells_apart {
            break;
        }
        name = name[..open].trim_end();
    }
    name.strip_suffix(".kepub").unwrap_or(name).to_owned()
}

/// In a name with no spaces, hyphens and dots stand for them, except between digits.
fn spaced(name: &str) -> String {
    if name.contains(' ') {
        return name.to_owned();
    }
    let characters: Vec<char> = name.chars().collect();
    let is_digit = |index: usize| characters.get(index).is_some_and(char::is_ascii_digit);
    let space = |(index, &character): (usize, &char)| {
        let is_in_number = index > 0 && is_digit(index - 1) && is_digit(index + 1);
        if matches!(character, '-' | '.') && !is_in_number { ' ' } else { character }
    };
    characters.iter().enumerate().map(space).collect()
}

pub(crate) fn capitalised(title: &str) -> String {
    // Most other alphabets give only the first word a capital.
    let is_english_style = title.is_ascii();
    let word = |(index, word): (usize, &str)| {
        let mut letters = word.chars();
        match letters.next() {
            Some(first) if index == 0 || (is_english_style && !SMALL_WORDS.contains(&word)) => {
                first.to_uppercase().chain(letters).collect()
            }
            _ => word.to_owned(),
        }
    };
    title.split(' ').enumerate().map(word).collect::<Vec<String>>().join(" ")
}
