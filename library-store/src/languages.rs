//! The names and codes by which languages go.

/// Each language's tag, its three-letter codes and its name in English.
const LANGUAGES: &str = "af afr afrikaans, ar ara arabic, be bel belarusian, bg bul bulgarian, bn ben bengali, \
    br bre breton, ca cat catalan, cs ces cze czech, cy cym wel welsh, da dan danish, de deu ger german, \
    el ell gre greek, en eng english, eo epo esperanto, es spa spanish, et est estonian, eu eus baq basque, \
    fa fas per persian, fi fin finnish, fr fra fre french, ga gle irish, gd gla gaelic, he heb hebrew, hi hin hindi, \
    hr hrv croatian, hu hun hungarian, hy hye arm armenian, id ind indonesian, is isl ice icelandic, it ita italian, \
    ja jpn japanese, ka kat geo georgian, ko kor korean, ku kur kurdish, la lat latin, lt lit lithuanian, \
    lv lav latvian, mk mkd mac macedonian, ms msa malay, nl nld dut dutch, no nor nob nb norwegian, pl pol polish, \
    pt por portuguese, ro ron rum romanian, ru rus russian, sa san sanskrit, sk slk slo slovak, sl slv slovenian, \
    sq sqi alb albanian, sr srp serbian, sv swe swedish, sw swa swh swahili, ta tam tamil, th tha thai, \
    tr tur turkish, uk ukr ukrainian, ur urd urdu, vi vie vietnamese, yi yid yiddish, zh zho chi chinese";

/// The tag of the language that a code or an English name stands for.
pub(crate) fn named(word: &str) -> Option<&'static str> {
    let names = LANGUAGES.split(", ").find(|names| names.split(' ').any(|name| name.eq_ignore_ascii_case(word)))?;
    names.split(' ').next()
}

/// The language of a tag, without its region or script, by its shortest code.
pub(crate) fn primary(tag: &str) -> String {
    let first = tag.split(['-', '_']).next().unwrap_or_default();
    named(first).map_or_else(|| first.to_ascii_lowercase(), str::to_owned)
}

/// A tag for what a person typed, if that has the form of one or names a language.
pub(crate) fn tag(typed: &str) -> Option<String> {
    let typed = typed.replace('_', "-");
    let (first, rest) = typed.split_at(typed.find('-').unwrap_or(typed.len()));
    let is_code = (2..=3).contains(&first.len()) && first.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_subtag = |part: &str| (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let first = if is_code { first.to_ascii_lowercase() } else { named(first)?.to_owned() };
    rest.split('-').skip(1).all(is_subtag).then(|| first + rest)
}
