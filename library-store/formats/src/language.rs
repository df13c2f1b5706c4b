//! Tells a text's language well enough to hyphenate it and to choose its faces.

/// Characters that are looked at, from the middle, where a book has left its front matter behind.
const SAMPLE: usize = 8_000;

/// Words that are among each language's commonest, and rare in the others.
const COMMON_WORDS: [(&str, &str); 15] = [
    ("en", "the and of that with was you this it"),
    ("de", "und der die das nicht ich ist sie ein"),
    ("fr", "les des est une dans pas qui et vous"),
    ("es", "el los las y del por pero como muy"),
    ("it", "che di non per della gli è sono più"),
    ("pt", "não uma com os ao em é seu ele"),
    ("nl", "het een van ik niet zijn hij dat op"),
    ("sv", "och att är inte på för jag som till"),
    ("pl", "się nie że jest jak przez już w z"),
    ("cs", "se že jsem ale jako byl když už v"),
    ("fi", "ja oli hän että ei mutta niin kun ole"),
    ("hu", "az és hogy nem egy volt meg csak már"),
    ("ru", "что он как это был она его было только"),
    ("uk", "що він як це був вона його і та"),
    ("bg", "да се че това той като беше са ще"),
];

/// The language that a book declares, unless its text is plainly in another; or else the text's, if that can be told.
pub(crate) fn settle(declared: Option<&str>, text: &str) -> Option<String> {
    let declared = declared.map(str::trim).filter(|tag| !tag.is_empty());
    let Some(tag) = declared else { return guess(text).map(str::to_owned) };
    let (primary, rest) = tag.split_at(tag.find(['-', '_']).unwrap_or(tag.len()));
    let primary = primary.to_ascii_lowercase();
    // These two are what converters write when they have not been told.
    match guess(text) {
        Some(guessed) if guessed != primary && matches!(primary.as_str(), "en" | "ru" | "und") => Some(guessed.into()),
        _ => Some(primary + rest),
    }
}

pub(crate) fn is_ideographic(tag: &str) -> bool {
    matches!(tag.split(['-', '_']).next(), Some("zh" | "ja"))
}

/// Whether a character takes two columns, and needs no space beside it.
pub(crate) fn is_wide(character: char) -> bool {
    matches!(character, '\u{2e80}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{fe30}'..='\u{fe4f}' | '\u{ff00}'..='\u{ff60}' | '\u{20000}'..='\u{3ffff}')
}

fn guess(text: &str) -> Option<&'static str> {
    let start = text.floor_char_boundary((text.len() / 2).saturating_sub(SAMPLE));
    let sample = text[start..].chars().take(SAMPLE).collect::<String>().to_lowercase();
    by_script(&sample).or_else(|| by_words(&sample))
}

fn by_script(sample: &str) -> Option<&'static str> {
    let letters = sample.chars().filter(|c| c.is_alphabetic()).count().max(1);
    let percent =
        |first: char, last: char| sample.chars().filter(|c| (first..=last).contains(c)).count() * 100 / letters;
    let is_persian = || sample.matches(['پ', 'چ', 'ژ', 'گ', 'ی']).count() * 50 > letters;
    let scripts = [
        ("ja", percent('\u{3041}', '\u{30fa}') > 10),
        ("ko", percent('\u{ac00}', '\u{d7a3}') > 30),
        ("zh", percent('\u{4e00}', '\u{9fff}') > 30),
        ("el", percent('\u{370}', '\u{3ff}') > 50),
        ("he", percent('\u{5d0}', '\u{5ea}') > 50),
        ("fa", percent('\u{620}', '\u{6ff}') > 50 && is_persian()),
        ("ar", percent('\u{620}', '\u{6ff}') > 50),
        ("hi", percent('\u{900}', '\u{97f}') > 50),
        ("th", percent('\u{e00}', '\u{e7f}') > 50),
    ];
    scripts.into_iter().find_map(|(language, is_it)| is_it.then_some(language))
}

fn by_words(sample: &str) -> Option<&'static str> {
    let words: Vec<&str> = sample.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let mut scores = COMMON_WORDS.map(|(language, common)| {
        let common: Vec<&str> = common.split(' ').collect();
        (words.iter().filter(|word| common.contains(word)).count(), language)
    });
    scores.sort_unstable();
    let [.., (second, _), (best, language)] = scores;
    (best >= 4 && best * 30 >= words.len() && best * 2 >= second * 3).then_some(language)
}
