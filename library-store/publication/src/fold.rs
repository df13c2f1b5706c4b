//! The form in which text is compared, for every search and filter.

use unicode_normalization::char::{compose, decompose_compatible, is_combining_mark};

/// Text without the differences that nobody types: case, accents, curly quotes, kinds of dash, soft hyphens, ligatures
/// and width forms. Each run of white space becomes one space, and none is left at the ends.
///
/// Marks that make another letter stay, such as Indic vowel signs, the voicing of kana and the breve of `й`.
///
/// ```
/// assert_eq!(octavo_publication::fold(" L’Œuvre —  Zola "), "l'oeuvre - zola");
/// ```
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for character in text.chars() {
        fold_character(character, |plain| match folded.chars().next_back() {
            None | Some(' ') if plain == ' ' => {}
            _ => {
                append(&mut folded, plain);
            }
        });
    }
    folded.truncate(folded.trim_end().len());
    folded
}

/// Gives the parts of a character in their plain forms, for [`append`] to put together.
pub(crate) fn fold_character(character: char, mut emit: impl FnMut(char)) {
    match character {
        ' '..='~' => emit(character.to_ascii_lowercase()),
        // These two would come apart into something else.
        '´' => emit('\''),
        '″' => emit('"'),
        _ if character.is_whitespace() => emit(' '),
        _ if is_invisible(character) => {}
        _ => decompose_compatible(character, |part| {
            for lower in part.to_lowercase() {
                match respelling(lower) {
                    Some(plain) => {
                        for letter in plain.chars() {
                            emit(letter);
                        }
                    }
                    None if is_invisible(lower) => {}
                    None => emit(lower),
                }
            }
        }),
    }
}

/// Adds a part to folded text, and says whether it began a character rather than joined the last or was dropped.
pub(crate) fn append(folded: &mut String, part: char) -> bool {
    if !part.is_ascii() {
        let joined = folded.chars().next_back().and_then(|last| compose(last, part));
        if let Some(letter) =
            joined.filter(|letter| !is_accent(part) || matches!(letter, 'й' | 'ї' | 'ў' | 'Й' | 'Ї' | 'Ў'))
        {
            folded.pop();
            folded.push(letter);
            return false;
        }
        if is_accent(part) {
            return false;
        }
    }
    folded.push(part);
    true
}

/// Whether a character belongs to the one before it.
pub(crate) fn is_mark(character: char) -> bool {
    !character.is_ascii() && (is_combining_mark(character) || matches!(character, '\u{ff9e}' | '\u{ff9f}'))
}

fn respelling(character: char) -> Option<&'static str> {
    Some(match character {
        '‘' | '’' | '‚' | '‛' | '′' | 'ʼ' | 'ʻ' | '‹' | '›' | '׳' => "'",
        '“' | '”' | '„' | '‟' | '«' | '»' | '״' => "\"",
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{2e3a}' | '\u{2e3b}' | '\u{5be}' => "-",
        'ß' => "ss",
        'æ' => "ae",
        'œ' => "oe",
        'ø' => "o",
        'ł' => "l",
        'đ' | 'ð' => "d",
        'ħ' => "h",
        'ı' => "i",
        'ς' => "σ",
        _ => return None,
    })
}

/// Controls, soft hyphens, joiners, direction marks, variation selectors and the Arabic stretching stroke.
fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{ad}' | '\u{61c}' | '\u{640}' | '\u{feff}' | '\u{fe00}'..='\u{fe0f}')
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
        || matches!(character, '\u{e0100}'..='\u{e01ef}')
}

/// The marks of Latin, Greek and Cyrillic, the points of Hebrew and Arabic, and the marks on symbols.
fn is_accent(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{6ff}' | '\u{1ab0}'..='\u{1aff}' | '\u{1dc0}'..='\u{20ff}')
        && is_combining_mark(character)
}
