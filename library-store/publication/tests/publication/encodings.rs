//! Text in any encoding, declared truly, falsely or not at all.

use encoding_rs::*;
use octavo_publication::fixture::Fixture;

use crate::lantern::*;

const RUSSIAN: &str = "Чайка спала на перилах всю ночь, а утром гавань затихла.";
const JAPANESE: &str = "かもめは一晩中、手すりの上で眠っていた。朝になると港は静かになった。";
const CHINESE: &str = "海鸥在栏杆上睡了一整夜，到了早晨港口已经安静下来了。";
const FRENCH: &str = "Le café était fermé, et l’été s’achevait déjà.";

fn chapter_text(bytes: impl Into<Vec<u8>>) -> String {
    text(&Fixture::new("Any").raw_chapter("One", bytes).open())
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

#[test]
fn legacy_encodings_are_read_declared_or_not() {
    let cases = [
        (WINDOWS_1251, RUSSIAN),
        (KOI8_R, RUSSIAN),
        (SHIFT_JIS, JAPANESE),
        (EUC_JP, JAPANESE),
        (GBK, CHINESE),
        (WINDOWS_1252, FRENCH),
    ];
    for (encoding, words) in cases {
        let name = encoding.name();
        let meta = format!(r#"<meta http-equiv="Content-Type" content="text/html; charset={name}">"#);
        for prologue in [&format!("<?xml version='1.0' encoding='{name}'?>"), &meta, "<?xml encoding=\"UTF-8\"?>", ""] {
            assert_eq!(
                chapter_text(encoding.encode(&format!("{prologue}<p>{words}</p>")).0),
                words,
                "{name} {prologue}"
            );
        }
    }
}

#[test]
fn seven_bit_japanese_is_read_when_declared() {
    let markup = format!("<?xml version='1.0' encoding='iso-2022-jp'?><p>{JAPANESE}</p>");
    assert_eq!(chapter_text(ISO_2022_JP.encode(&markup).0), JAPANESE);
}

#[test]
fn utf8_is_utf8_whatever_it_claims() {
    for claim in ["<meta charset='iso-8859-1'/>", "<?xml version='1.0' encoding='UTF-16'?>", "<meta charset=nonsense>"]
    {
        assert_eq!(chapter_text(format!("{claim}<p>{FRENCH}</p>")), FRENCH);
    }
}

#[test]
fn a_stray_windows_byte_does_not_spoil_utf8() {
    assert_eq!(chapter_text([b"<p>", FRENCH.as_bytes(), b" It\x92s</p>"].concat()), format!("{FRENCH} It’s"));
}

#[test]
fn every_file_can_be_utf16_with_or_without_a_mark() {
    for (mark, order) in [
        ("\u{feff}", u16::to_le_bytes as fn(u16) -> [u8; 2]),
        ("\u{feff}", u16::to_be_bytes),
        ("", u16::to_le_bytes),
        ("", u16::to_be_bytes),
    ] {
        let mut files = files().remove(NAV);
        for file in ["META-INF/container.xml", OPF, NCX, NIGHT] {
            let bytes = utf16(&format!("{mark}{}", files.text(file)), order);
            files = files.set(file, bytes);
        }
        assert_sound(&files.open());
    }
}

#[test]
fn a_package_in_a_legacy_encoding_keeps_its_title() {
    let opf = files().text(OPF).replace("UTF-8", "windows-1251").replace("Lantern", "Фонарь");
    assert_eq!(files().set(OPF, WINDOWS_1251.encode(&opf).0).open().metadata().title, "Фонарь");
}

#[test]
fn a_style_sheet_follows_its_charset_rule() {
    let css = "@charset \"iso-8859-7\"; p::before { content: 'αβγ' }";
    let book = files().set("OPS/style.css", ISO_8859_7.encode(css).0).open();
    assert_eq!(book.read_text(&book.resolve(first_href(&book), "style.css").unwrap()).unwrap(), css);
}
