use crate::files::*;

const PARAGRAPH: &str = "The lamp was lit before the tide turned, and a gull that had slept on the
rail all night rose and went out over the water with the first of the
boats, so that by morning the _whole_ harbour had gone quiet--as it does
in winter.";

const VERSE: &str = "    The tide is out, the lamp is lit,
    The gull is on the rail;
    And here beside the door I sit
    And watch for any sail.";

pub fn gutenberg() -> String {
    let prose = [PARAGRAPH; 4].join("\n\n");
    format!(
        "The Project Gutenberg eBook of Tides, by Ada Lovell\n\nTitle: Tides\n\nAuthor: Ada Lovell\n\n\
         *** START OF THE PROJECT GUTENBERG EBOOK TIDES ***\n\n\nCONTENTS\n\nCHAPTER I. Dusk\nCHAPTER II. Night\nCHAPTER III. Dawn\n\n\n\
         CHAPTER I.\nDusk\n\n{prose}\n\n\nCHAPTER II.\nNight\n\n{prose}\n\n{VERSE}\n\n\nCHAPTER III.\nDawn\n\n{prose}\n\n\
         *** END OF THE PROJECT GUTENBERG EBOOK TIDES ***\n\nA licence.\n"
    )
}

pub fn chinese() -> String {
    let prose = "　　海上起了大风，灯塔里的人一夜没有睡觉，天亮以后才看见船已经回到了港口。\n".repeat(12);
    format!("《灯塔记》\n作者：无名\n\n第一回 黄昏点灯\n{prose}\n第二回 夜半起风\n{prose}\n第十一回 天明归港\n{prose}")
}

#[test]
fn project_gutenbergs_title_author_and_chapters_are_found_but_not_its_list_of_them() {
    let book = open("pg1.txt", gutenberg());
    assert_eq!(
        (book.title(), book.authors(), book.metadata().language.as_deref()),
        ("Tides", vec!["Ada Lovell"], Some("en"))
    );
    let chapters = ["CONTENTS", "CHAPTER I. Dusk", "CHAPTER II. Night", "CHAPTER III. Dawn", "Project Gutenberg"];
    assert_eq!(book.outline(), chapters);
    assert!(book.at_entry(2).starts_with("CHAPTER II. Night The lamp"));
}

#[test]
fn wrapped_lines_are_joined_and_verse_is_not_whatever_ends_a_line() {
    for line_end in ["\n", "\r\n", "\r"] {
        let book = open("a.txt", gutenberg().replace('\n', line_end));
        let paragraphs = book.all("p");
        let joined = PARAGRAPH.replace('\n', " ").replace('_', "").replace("--", "—");
        assert_eq!(paragraphs.iter().filter(|paragraph| **paragraph == joined).count(), 12);
        assert!(VERSE.lines().all(|line| paragraphs.contains(&line.trim().to_owned())));
        assert_eq!(book.all("i"), ["whole"; 12]);
    }
}

#[test]
fn chinese_chapters_are_found_in_any_encoding() {
    let utf_16: Vec<u8> = format!("\u{feff}{}", chinese()).encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [chinese().into_bytes(), encoding_rs::GBK.encode(&chinese()).0.into_owned(), utf_16] {
        let book = open("a.txt", bytes);
        assert_eq!(
            (book.title(), book.authors(), book.metadata().language.as_deref()),
            ("灯塔记", vec!["无名"], Some("zh"))
        );
        assert_eq!(book.outline(), ["第一回 黄昏点灯", "第二回 夜半起风", "第十一回 天明归港"]);
    }
}

#[test]
fn legacy_encodings_are_detected() {
    let samples = [
        (encoding_rs::WINDOWS_1251, "Лампа горела всю ночь, и только утром он увидел, что это было."),
        (encoding_rs::WINDOWS_1252, "Le café était déjà fermé, et la lumière s’éteignait à la fenêtre."),
        (encoding_rs::SHIFT_JIS, "山路を登りながら、こう考えた。智に働けば角が立つ。"),
    ];
    for (encoding, sentence) in samples {
        assert_eq!(open("a.txt", encoding.encode(&format!("{sentence}\n\n").repeat(5)).0).all("p"), [sentence; 5]);
    }
}

#[test]
fn what_looks_like_markup_stays_text() {
    let words = "If a < b && c > d, write <script>alert(1)</script> &amp; stop.";
    assert_eq!(open("a.txt", words).text(), words);
}
