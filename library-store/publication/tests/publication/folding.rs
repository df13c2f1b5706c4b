//! The form in which text is compared.

use octavo_publication::fold;

#[test]
fn differences_that_nobody_types_are_folded_away() {
    let pairs = [
        ("  Émile \n\u{a0} ZOLA ", "emile zola"),
        ("E\u{301}te\u{301}", "ete"),
        ("“Don’t”—well‑known…", "\"don't\"-well-known..."),
        ("hy\u{ad}phen\u{200b}ated", "hyphenated"),
        ("Straße ﬁn Æsop Søren Łódź İstanbul", "strasse fin aesop soren lodz istanbul"),
        ("ＡＢＣ１　ｶﾞﾗｽ", "abc1 ガラス"),
        ("ΟΔΥΣΣΕΎΣ Οδυσσεύς", "οδυσσευσ οδυσσευσ"),
        ("Ёлка", "елка"),
        ("שָׁלוֹם", "שלום"),
        ("أَهْـلاً", "اهلا"),
        ("Tiếng Việt", "tieng viet"),
    ];
    for (text, folded) in pairs {
        assert_eq!(fold(text), folded);
    }
}

#[test]
fn marks_that_make_another_letter_stay() {
    for text in ["किताब कुत्ता", "がぱか", "한국어", "தொடர்", "น้อย", "мой"]
    {
        assert_eq!(fold(text), text);
    }
    assert_eq!(fold("か\u{3099} и\u{306} \u{95b}"), "が й \u{91c}\u{93c}");
}

#[test]
fn folding_twice_changes_nothing_more() {
    for character in ('\0'..='\u{1ffff}').filter(|character| !('\u{3400}'..='\u{d7ff}').contains(character)) {
        let once = fold(&format!("a{character}b"));
        assert_eq!(fold(&once), once, "{character:?}");
    }
}
