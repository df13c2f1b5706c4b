//! Directions and line breaks in the world's scripts. The breaks do not depend on having a face for them.

use octavo_typeset::{Page, PageSetup};

use crate::book::*;

/// The text of each line.
fn line_texts(page: &Page, source: &str) -> Vec<String> {
    let characters: Vec<_> = source.chars().collect();
    let text = |line: Vec<_>| {
        line.iter().filter_map(|glyph: &octavo_typeset::PlacedGlyph| Some(characters[glyph.offset? as usize])).collect()
    };
    lines(page).into_iter().map(text).collect()
}

fn narrow(css: &str, text: &str) -> Vec<String> {
    let book = open(&fixture(css, &format!("<p>{text}</p>")), PageSetup::new(200, 2000, 16.0));
    line_texts(&pages(&book)[0], text)
}

#[test]
fn no_japanese_line_starts_with_a_stop_or_ends_with_an_opening_bracket() {
    let lines = narrow("", &"「あっ、潮だ。」と人々は言った。".repeat(12));
    assert!(lines.len() > 4);
    assert!(
        lines.iter().all(|line| !line.starts_with(['、', '。', '」', 'っ', '々']) && !line.ends_with('「')),
        "{lines:?}"
    );
}

#[test]
fn thai_breaks_between_words() {
    let lines = narrow("", &"ภาษาไทย".repeat(30));
    assert!(
        lines.len() > 3 && lines.iter().all(|line| line.starts_with("ภาษา") || line.starts_with("ไทย")),
        "{lines:?}"
    );
}

#[test]
fn word_break_keeps_korean_words_whole_or_splits_any_word() {
    let kept = narrow("p { word-break: keep-all }", &"바닷물이 ".repeat(30));
    assert!(kept.len() > 3 && kept.iter().all(|line| line.starts_with('바')), "{kept:?}");
    let split = narrow("p { -epub-word-break: break-all }", &"moonbeamshadow ".repeat(30));
    assert!(
        split.iter().any(|line| !["moon", "beam", "shadow", "ow"].iter().any(|syllable| line.starts_with(syllable))),
        "{split:?}"
    );
}

#[test]
fn a_right_to_left_language_turns_only_text_that_is_in_it() {
    let left_edge = |body: &str| {
        let page = pages(&open(&fixture("", body).language("he"), SETUP)).remove(0);
        glyphs(&page).iter().map(|glyph| glyph.x).fold(f32::MAX, f32::min)
    };
    assert!(left_edge("<p>שלום עולם</p>") > 300.0);
    assert!(left_edge("<p>Plain English</p>") < 100.0);
}

#[test]
fn quotation_marks_follow_the_documents_language_and_not_the_packages() {
    let quoted = |body: &str| texts(&open(&fixture("", body).language("de"), SETUP)).concat();
    assert_eq!(quoted("<q>Flut</q>"), "“Flut”");
    assert_eq!(quoted("<q lang='de'>Flut</q>"), "„Flut“");
}

#[test]
fn a_script_that_no_face_has_is_named_once_with_what_to_install() {
    let book = open(&fixture("", "<p>Tide, שלום, ज्वार and भाटा</p>").chapter("Two", "<p>सागर 潮</p>"), SETUP);
    let pagination = count(&book);
    let [han, devanagari] = pagination.warnings() else { panic!("{:?}", pagination.warnings()) };
    assert!(han.contains("Chinese") && han.contains("fonts-noto-cjk"), "{han}");
    assert!(devanagari.contains("Devanagari") && devanagari.contains("fonts-noto-core"), "{devanagari}");
}

#[test]
fn ideographs_get_their_leading_though_the_package_says_english() {
    let pitch = |text: &str| {
        let lines = lines(&first_page("", &format!("<p>{text}<br/>{text}</p>")));
        lines[1][0].y - lines[0][0].y
    };
    assert_eq!([pitch("Debian tools"), pitch("Debian 维护者指南")], [21.0, 27.0]);
}

#[test]
fn ruby_bases_in_a_row_take_their_annotations_in_turn() {
    let page = first_page("", "<p><ruby><rb>mmm</rb><rb>www</rb><rt>a</rt><rt>b</rt></ruby></p>");
    let [base, ruby] = &lines(&page)[..] else { panic!("{:?}", lines(&page)) };
    assert!(ruby.len() == 2 && ruby[0].x < base[2].x && ruby[1].x > base[3].x);
}

#[test]
fn arabic_letters_join_across_a_change_of_style() {
    let shapes = |body: &str| glyphs(&first_page("", body)).iter().map(|glyph| glyph.id).collect::<Vec<_>>();
    assert_eq!(shapes("<p>ك<span style='color: red'>ت</span>اب</p>"), shapes("<p>كتاب</p>"));
    assert_ne!(shapes("<p>ك ت اب</p>"), shapes("<p>كتاب</p>"));
}

#[test]
fn loose_rules_let_small_kana_start_a_line() {
    let starts_small = |css| narrow(css, &"きゃっ".repeat(40)).iter().any(|line| !line.starts_with('き'));
    assert_eq!(["p { -epub-line-break: loose }", "p { line-break: strict }"].map(starts_small), [true, false]);
}
