use octavo_pdf::fixture::PdfFixture;
use octavo_pdf::{Character, Heading, PARAGRAPH_END};
use octavo_publication::Document;

use crate::open;

/// `/G` is Helvetica, with the letters from `a` on standing for the strings of `meanings`.
fn read(content: &str, meanings: &[&str], entries: &str) -> Vec<Character> {
    let mut fixture = PdfFixture::new("");
    let hex = |text: &str| text.encode_utf16().map(|unit| format!("{unit:04X}")).collect::<String>();
    let pairs: String =
        meanings.iter().zip(b'a'..).map(|(text, code)| format!("<{code:02X}> <{}> ", hex(text))).collect();
    let map =
        format!("1 begincodespacerange <00> <FF> endcodespacerange {} beginbfchar {pairs}endbfchar", meanings.len());
    let map = fixture.stream("", &format!("begincmap {map} endcmap"));
    let font = "/Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding";
    let resources = format!("/Resources << /Font << /F << {font} >> /G << {font} /ToUnicode {map} >> >> >>");
    fixture.page([595, 842], &format!("BT /F 10 Tf 100 700 Td {content} ET"), &format!("{resources} {entries}"));
    let (pdf, _file) = open(fixture);
    let contents = pdf.contents(0).unwrap();
    assert_eq!(Document::parse(&contents.text.markup()).text(), contents.text.lines());
    contents.text.characters.clone()
}

fn words(content: &str, meanings: &[&str]) -> String {
    let text: String = read(content, meanings, "").iter().map(|character| character.value).collect();
    text.trim_end().replace(PARAGRAPH_END, "¶")
}

#[test]
fn gaps_are_spaces_and_kerning_is_not() {
    assert_eq!(words("[(The) -260 (l) 20 (a) -40 (mp) -900 (was   lit )] TJ", &[]), "The lamp was lit");
    assert_eq!(words("2.5 Tc [(SPACED) -400 (OUT)] TJ", &[]), "SPACED OUT");
}

#[test]
fn markup_in_the_text_stays_text() {
    assert_eq!(words("(<b>&amp;</p> ) Tj /G 10 Tf (ab) Tj", &["\u{1b}", "\r"]), "<b>&amp;</p>");
}

#[test]
fn a_short_line_ends_its_paragraph() {
    let lines = "12 TL (The lamp was lit at dusk and it) Tj (burned until the break of the) ' (day.) ' (Nobody saw it go out at all.) '";
    assert_eq!(
        words(lines, &[]),
        "The lamp was lit at dusk and it\nburned until the break of the\nday.¶Nobody saw it go out at all."
    );
}

#[test]
fn invisible_text_is_read_and_overprinted_text_is_read_once() {
    assert_eq!(words("3 Tr (scanned) Tj", &[]), "scanned");
    assert_eq!(words("2 Tr (fill all) Tj", &[]), "fill all");
    assert_eq!(words("(bold ball) Tj 0.3 0 Td (bold ball) Tj", &[]), "bold ball");
}

#[test]
fn ligatures_accents_and_stated_text_are_spelt_out() {
    assert_eq!(words("/G 10 Tf (ab) Tj", &["ﬁ", "n"]), "fin");
    assert_eq!(words(r"[(f\250) 444 (ur)] TJ", &[]), "für");
    assert_eq!(words("(a ) Tj /Span << /ActualText <FEFF0915093F> >> BDC (xy) Tj EMC", &[]), "a कि");
}

#[test]
fn right_to_left_text_is_read_in_its_own_order_however_it_was_drawn() {
    // From the left: "12", a space, and a word of three letters in brackets.
    let hebrew = ["ר", "ו", "א"];
    assert_eq!(words(r"(12 \() Tj /G 10 Tf (abc) Tj /F 10 Tf (\)) Tj", &hebrew), "(אור) 12");
    assert_eq!(words("/G 10 Tf (c) Tj -5.56 0 Td (b) Tj -5.56 0 Td (a) Tj", &hebrew), "אור");
    // A number first, and then a long run that starts far to its right and grows towards it.
    let run = "(c) Tj -5.56 0 Td (b) Tj -5.56 0 Td (a) Tj -5.56 0 Td ".repeat(4);
    assert_eq!(words(&format!("(12) Tj 76 0 Td /G 10 Tf {run}"), &hebrew), "אור".repeat(4) + " 12");
    // Shaped letters, with the ligature of lam and alef.
    assert_eq!(words("/G 10 Tf (abc) Tj", &["\u{fee1}", "\u{fefc}", "\u{feb3}"]), "سلام");
    let characters = read("/G 10 Tf (abc) Tj", &hebrew, "");
    assert!(characters[0].heading == Heading::Left && characters[0].area.left >= characters[1].area.right - 0.01);
}

#[test]
fn boxes_follow_a_page_that_is_turned() {
    let upright = read("(Hm) Tj", &[], "");
    assert!(
        (upright[0].area.left - 100.0).abs() < 0.01 && (upright[0].area.top..upright[0].area.bottom).contains(&140.0)
    );
    let turned = read("(Hm) Tj", &[], "/Rotate 90");
    assert_eq!(turned[0].heading, Heading::Down);
    assert!((turned[0].area.top - 100.0).abs() < 0.01 && (turned[0].area.left..turned[0].area.right).contains(&702.0));
}
