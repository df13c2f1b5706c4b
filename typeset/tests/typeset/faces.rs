//! Built-in, embedded and fallback faces.

use std::sync::Arc;

use notosans::REGULAR_TTF;
use octavo_typeset::{BodyFace, Fonts, Preferences, Typesetter};

use crate::book::*;
use crate::prose;

const FACE: &str = "@font-face { font-family: 'Own Face'; src: url(missing.ttf), url(own.font) }";

fn with_face(bytes: Vec<u8>, css: &str, body: &str) -> Typesetter {
    open(&fixture(&format!("{FACE} {css}"), body).resource("own.font", "font/ttf", bytes), SETUP)
}

fn glyph_ids(book: &Typesetter) -> Vec<u16> {
    glyphs(&pages(book)[0]).iter().map(|glyph| glyph.id).collect()
}

/// Each table's tag and bytes.
fn tables(font: &[u8]) -> Vec<(&[u8], &[u8])> {
    let number = |at: usize| u32::from_be_bytes(font[at..at + 4].try_into().unwrap()) as usize;
    (0..number(4) >> 16)
        .map(|index| 12 + 16 * index)
        .map(|at| (&font[at..at + 4], &font[number(at + 8)..][..number(at + 12)]))
        .collect()
}

fn words(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|number| (*number as u32).to_be_bytes()).collect()
}

/// WOFF with its tables stored as they are.
fn woff(font: &[u8]) -> Vec<u8> {
    let tables = tables(font);
    let mut directory = Vec::new();
    let mut data = Vec::new();
    let start = 44 + 20 * tables.len();
    for (tag, table) in &tables {
        directory.extend([tag, &*words(&[start + data.len(), table.len(), table.len(), 0])].concat());
        data.extend(*table);
        data.resize(data.len().next_multiple_of(4), 0);
    }
    let header =
        words(&[start + data.len(), tables.len() << 16, 12 + 16 * tables.len() + data.len(), 0, 0, 0, 0, 0, 0]);
    [b"wOFF", &font[..4], &header, &directory, &data].concat()
}

/// WOFF2 with no transforms, in Brotli's uncompressed blocks.
fn woff2(font: &[u8]) -> Vec<u8> {
    let tables = tables(font);
    let mut directory = Vec::new();
    let mut data = Vec::new();
    let mut stream = Vec::new();
    for (tag, table) in &tables {
        directory.push(if matches!(*tag, b"glyf" | b"loca") { 0xff } else { 0x3f });
        directory.extend(*tag);
        let digits = [21, 14, 7].into_iter().map(|shift| table.len() >> shift).filter(|high| *high > 0);
        directory.extend(digits.map(|high| high as u8 | 0x80).chain([table.len() as u8 & 0x7f]));
        data.extend(*table);
    }
    for (index, block) in data.chunks(1 << 16).enumerate() {
        let header = ((block.len() as u32 - 1) << 3 | 1 << 19) << u32::from(index == 0);
        stream.extend([&header.to_le_bytes()[..3], block].concat());
    }
    stream.push(3);
    let length = (48 + directory.len() + stream.len()).next_multiple_of(4);
    let header = words(&[length, tables.len() << 16, font.len(), stream.len(), 0, 0, 0, 0, 0, 0]);
    let mut file = [b"wOF2", &font[..4], &header, &directory, &stream].concat();
    file.resize(length, 0);
    file
}

#[test]
fn the_book_face_kerns_ligates_and_has_true_small_capitals() {
    let width = |body| right_end(&glyphs(&first_page("", body)));
    assert!(width("<p>AV</p>") < width("<p><span>A</span>V</p>") - 1.0);
    assert_eq!(glyphs(&first_page("", "<p>office</p>")).len(), 4);
    let small = first_page("p { font-variant: small-caps }", "<p>a</p>");
    assert_eq!(small.runs().next().unwrap().size, 16.0);
    assert!(!glyph_ids(&set("", "<p>aA</p>")).contains(&glyphs(&small)[0].id));
}

#[test]
fn embedded_faces_load_from_every_container() {
    let expected = glyph_ids(&set("h1 { font-family: sans-serif; font-weight: normal }", "<h1>Tide</h1>"));
    for bytes in [REGULAR_TTF.to_vec(), woff(REGULAR_TTF), woff2(REGULAR_TTF)] {
        let book = with_face(bytes, "h1 { font-family: own face, serif }", "<h1>Tide</h1>");
        assert_eq!(glyph_ids(&book), expected);
        assert!(render(&book, DAY).pixels().any(|pixel| pixel.0[0] == 0));
    }
}

#[test]
fn the_readers_face_replaces_the_publishers_for_running_text_unless_asked() {
    let body = prose::paragraphs(4);
    let fixture = fixture(&format!("{FACE} p {{ font-family: 'Own Face' }}"), &body).resource(
        "own.font",
        "font/ttf",
        REGULAR_TTF,
    );
    let preferences = Preferences { body_face: BodyFace::Publishers, ..Preferences::default() };
    let publishers = Typesetter::with_preferences(Arc::new(fixture.open()), FONTS.clone(), SETUP, preferences);
    assert_eq!(glyph_ids(&open(&fixture, SETUP)), glyph_ids(&set("", &body)));
    assert_ne!(glyph_ids(&publishers), glyph_ids(&set("", &body)));
}

#[test]
fn a_damaged_face_never_loses_the_text() {
    let scrambled = |seed: usize| {
        let mut bytes = REGULAR_TTF.to_vec();
        let places = (0..4000).map(|n| 300 + (n * 7919 + seed * 104_729) % (REGULAR_TTF.len() - 300));
        for at in places {
            bytes[at] = (at * seed) as u8;
        }
        bytes
    };
    let cut_short = [0, 11, 300, 50_000].map(|length| woff2(REGULAR_TTF)[..length].to_vec());
    for bytes in (1..20).map(scrambled).chain(cut_short).chain([REGULAR_TTF[..5000].to_vec()]) {
        let book = with_face(bytes, "p { font-family: 'Own Face' }", "<p>The office <b>lamp</b> was <i>lit</i>.</p>");
        assert_eq!(texts(&book), ["The office lamp was lit."]);
        render(&book, DAY);
    }
}

#[needs::chinese_font]
#[test]
fn installed_fonts_supply_what_the_built_in_ones_lack() {
    let book = Typesetter::new(Arc::new(fixture("", "<p>海 नदी</p>").open()), Arc::new(Fonts::new()), SETUP);
    assert_eq!(glyph_ids(&set("", "<p>海</p>")), [0]);
    assert_ne!(glyph_ids(&book)[0], 0);
}

#[test]
fn figures_among_capitals_are_lining() {
    let zero = |word: &str| glyphs(&first_page("", word))[1].id;
    assert_eq!(zero("<p>C0</p>"), zero("<h1>c0</h1>"));
    assert_ne!(zero("<p>C0</p>"), zero("<p>c0</p>"));
}

/// The face with an axis of weight from 400 to 900, at the end of which every glyph advances 400 units further.
fn variable(font: &[u8]) -> Vec<u8> {
    let shorts = |numbers: &[u16]| numbers.iter().flat_map(|number| number.to_be_bytes()).collect::<Vec<_>>();
    let axes =
        [shorts(&[1, 0, 16, 2, 1, 20, 0, 8]), b"wght".to_vec(), shorts(&[400, 0, 400, 0, 900, 0, 0, 256])].concat();
    let store = shorts(&[1, 0, 12, 1, 0, 22, 1, 1, 0, 0x4000, 0x4000, 1, 1, 1, 0, 400]);
    let advances = [words(&[0x10000, 20, 52, 0, 0]), store, shorts(&[0, 1, 0])].concat();
    with_tables(font, &[(b"fvar", &axes), (b"HVAR", &advances)])
}

/// The face with these tables in the place of its own, or beside them.
fn with_tables(font: &[u8], new: &[(&[u8], &[u8])]) -> Vec<u8> {
    let mut tables = tables(font);
    tables.retain(|(tag, _)| new.iter().all(|(other, _)| other != tag));
    tables.extend(new);
    tables.sort();
    let mut file = words(&[0x10000, tables.len() << 16, 0]);
    let mut data = Vec::new();
    for (tag, table) in &tables {
        file.extend([tag.to_vec(), words(&[0, 12 + 16 * tables.len() + data.len(), table.len()])].concat());
        data.extend(*table);
        data.resize(data.len().next_multiple_of(4), 0);
    }
    [file, data].concat()
}

#[test]
fn a_variable_face_takes_the_weight_that_is_asked_for() {
    let advance = |weight: u16| {
        let css = format!("p {{ font-family: 'Own Face'; font-weight: {weight} }}");
        glyphs(&pages(&with_face(variable(REGULAR_TTF), &css, "<p>m</p>"))[0])[0].advance
    };
    let [regular, between, black] = [400, 650, 900].map(advance);
    assert!(black > regular + 2.0 && (between - (regular + black) / 2.0).abs() < 0.1, "{regular} {between} {black}");
}

#[test]
fn a_face_with_symbols_for_letters_is_not_offered_for_text() {
    let offered = |face: Vec<u8>| {
        let fonts = Fonts::with_installed([face]);
        assert_eq!(fonts.families(), ["Noto Sans"]);
        fonts.text_families().iter().map(|family| family.sample.clone()).collect::<Vec<_>>()
    };
    // A character map that gives a run of characters the glyphs from one on.
    let mapping = |[first, last]: [char; 2], glyph: usize| {
        let map = words(&[1, 0x3000a, 12, 12 << 16, 28, 0, 1, first as usize, last as usize, glyph]);
        with_tables(REGULAR_TTF, &[(b"cmap", &map)])
    };
    assert_eq!(offered(REGULAR_TTF.to_vec()), [None]);
    assert_eq!(offered(mapping(['a', 'z'], 4)), []);
    assert_eq!(offered(mapping(['\u{e000}', '\u{e0ff}'], 4)), []);
    assert_eq!(offered(mapping(['✁', '➾'], 4)), []);
    assert_eq!(offered(mapping(['א', 'ת'], 4)), [Some("ח ט י ך כ ל ם מ ן".into())]);
}
