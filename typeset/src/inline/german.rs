//! Tells names from other nouns in German, which gives them all a capital. Without a dictionary this is a guess, so a
//! word is taken for a name unless something says otherwise.

/// Few names have this many letters, and a compound that has leaves a hole in its line.
const SHORTEST_COMPOUND: usize = 12;
/// An article may be parted from its noun by this many adjectives.
const MOST_ADJECTIVES: usize = 2;

const NOUN_ENDINGS: &[&str] = &[
    "ung", "ungen", "heit", "heiten", "keit", "keiten", "schaft", "schaften", "tion", "tionen", "tät", "nis", "nisse",
    "ismus",
];

/// `before` is the paragraph up to `word`.
pub(super) fn may_be_name(before: &str, word: &str) -> bool {
    let word = word.trim_matches(|sign: char| !sign.is_alphabetic());
    if !word.starts_with(char::is_uppercase) {
        return false;
    }
    let earlier = before[before.floor_char_boundary(before.len().saturating_sub(96))..].split_whitespace().rev();
    if earlier.clone().next().is_some_and(is_title) {
        return true;
    }
    let is_adjective = |word: &str| {
        word.starts_with(char::is_lowercase)
            && ["e", "en", "er", "es", "em"].iter().any(|ending| word.ends_with(ending))
    };
    let article = earlier.take(MOST_ADJECTIVES + 1).find(|word| is_article(word) || !is_adjective(word));
    !(article.is_some_and(is_article)
        || word.chars().count() >= SHORTEST_COMPOUND
        || NOUN_ENDINGS.iter().any(|ending| word.ends_with(ending)))
}

/// Or an initial.
#[rustfmt::skip]
fn is_title(word: &str) -> bool {
    let word = word.trim_start_matches(|sign: char| !sign.is_alphabetic());
    let is_initial = word.len() == 2 && word.starts_with(char::is_uppercase) && word.ends_with('.');
    is_initial || matches!(
        word,
        "Herr" | "Herrn" | "Frau" | "Fräulein" | "Familie" | "Dr." | "Doktor" | "Prof." | "Professor" | "Sankt" | "St."
            | "Graf" | "Gräfin" | "Baron" | "Baronin" | "Fürst" | "Fürstin" | "König" | "Königin" | "Kaiser" | "Prinz"
            | "Prinzessin" | "Onkel" | "Tante"
    )
}

/// Or a word that stands in the place of one, which a person's name seldom has.
#[rustfmt::skip]
fn is_article(word: &str) -> bool {
    let word = word.trim_start_matches(|sign: char| !sign.is_alphabetic()).to_lowercase();
    let declines = |stem: &&str| word.strip_prefix(stem).is_some_and(|end| matches!(end, "" | "e" | "en" | "em" | "er" | "es"));
    matches!(&*word, "der" | "die" | "das" | "den" | "dem" | "des" | "am" | "im" | "ins" | "ans" | "beim" | "vom" | "zum" | "zur")
        || ["ein", "kein", "mein", "dein", "sein", "ihr", "unser", "dies", "jed", "jen", "all", "viel", "einig"].iter().any(declines)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_capitalised_word_is_a_name_unless_it_reads_as_a_common_noun() {
        for name in [
            "sagte Friedrich",
            "nach Magdeburg,",
            "der Herr Klöterjahnsen",
            "Thomas Buddenbrook",
            "von E. Hohenzollern",
        ] {
            let (before, word) = name.rsplit_once(' ').unwrap();
            assert!(may_be_name(before, word), "{name}");
        }
        for noun in
            ["„Die Laterne", "mit seinem alten Fernrohr.", "voller Hoffnung", "für Leuchtturmwärter", "sie warteten"]
        {
            let (before, word) = noun.rsplit_once(' ').unwrap();
            assert!(!may_be_name(before, word), "{noun}");
        }
    }
}
