//! English-like text that is the same on every run.

const WORDS: &str = "the of and a to in he was that it with for had at on by not all from she they were which there \
    when one out into over lamp tide gull rail night harbour morning keeper window lantern weather through evening \
    distance remember afterwards considered lighthouse particular impossible difficulty conversation understanding \
    nevertheless extraordinary brought against thought little water before island silence, quietly, again; shore,";

/// `count` paragraphs of a few sentences each.
pub fn paragraphs(count: usize) -> String {
    (0..count).map(|number| format!("<p>{}</p>\n", words(20 + number * 37 % 130, number as u64))).collect()
}

/// A sentence of `count` words.
pub fn words(count: usize, mut seed: u64) -> String {
    let vocabulary: Vec<_> = WORDS.split_whitespace().collect();
    let mut pick = || {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        vocabulary[(seed >> 33) as usize % vocabulary.len()]
    };
    let middle: Vec<_> = (2..count).map(|_| pick()).collect();
    format!("Then {} slept.", middle.join(" "))
}
