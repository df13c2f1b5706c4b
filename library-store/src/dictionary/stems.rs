//! The forms under which a dictionary may file a word. They are guesses: a wrong one is simply not found.

/// Regular endings and what takes their place, the likeliest first: English, then French, German and Spanish.
#[rustfmt::skip]
const ENDINGS: [(&str, &str); 24] = [
    ("s", ""), ("ies", "y"), ("es", ""), ("ves", "f"), ("ves", "fe"), ("men", "man"), ("ied", "y"), ("ying", "ie"),
    ("ier", "y"), ("iest", "y"), ("ily", "y"), ("ly", ""), ("ly", "le"), ("ally", ""), ("iness", "y"), ("ness", ""),
    ("aux", "al"), ("x", ""), ("ces", "z"), ("e", ""), ("n", ""), ("en", ""), ("a", "o"), ("as", "o"),
];

/// English endings before which a final e is dropped, or a consonant doubled.
const INFLECTIONS: [&str; 5] = ["ed", "ing", "er", "est", "eth"];

/// A folded word as it is, without the punctuation round it, without an elided word or a possessive, and as stems.
pub(super) fn forms(word: &str) -> Vec<String> {
    let bare = word.trim_matches(|c: char| c.is_ascii_punctuation() || " ¡¿。、「」『』".contains(c));
    let core = match bare.split_once('\'') {
        Some((elided, rest)) if elided.len() < rest.len() && rest.len() > 2 => rest,
        Some((owner, _)) => owner,
        None => bare,
    };
    let mut forms = vec![word.to_owned(), bare.to_owned(), bare.replace('-', ""), bare.replace('-', " "), core.into()];
    let stem = |ending: &str| core.strip_suffix(ending).filter(|stem| !stem.is_empty());
    let inflected = INFLECTIONS.into_iter().filter_map(stem).flat_map(respelt);
    let stems = inflected.chain(ENDINGS.iter().filter_map(|(ending, plain)| Some(stem(ending)?.to_owned() + plain)));
    forms.extend(stems.filter(|stem| stem.chars().count() > 1));
    forms.retain(|form| !form.is_empty());
    forms
}

/// "hoping" is from "hope" and "hopping" from "hop", but "singing" is from "sing".
fn respelt(stem: &str) -> Vec<String> {
    let is_vowel = |letter: &u8| b"aeiou".contains(letter);
    let bare = stem.to_owned();
    let with_e = format!("{stem}e");
    match stem.as_bytes() {
        [.., one, other] if one == other && one.is_ascii() => vec![bare, stem[..stem.len() - 1].to_owned(), with_e],
        [.., vowel, last] if is_vowel(vowel) && !is_vowel(last) => vec![with_e, bare],
        _ => vec![bare, with_e],
    }
}
