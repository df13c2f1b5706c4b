//! The made-up page: its foot, its hyphens, and the reader's typography.

use octavo_publication::ItemIndex;
use octavo_typeset::{BodyFace, Fonts, LetterSpacing, Page, PageSetup, Paragraphs, Preferences, Typesetter, Weight};

use crate::book::*;
use crate::prose;

fn is_hyphenated(line: &[octavo_typeset::PlacedGlyph]) -> bool {
    line.last().unwrap().offset.is_none()
}

fn hyphens(language: &str, text: &str) -> usize {
    let book =
        open(&fixture("", &format!("<p>{}</p>", text.repeat(30))).language(language), PageSetup::new(340, 2000, 16.0));
    pages(&book).iter().flat_map(lines).filter(|line| is_hyphenated(line)).count()
}

fn ink(book: &Typesetter) -> u64 {
    render(book, DAY).pixels().map(|pixel| u64::from(255 - pixel[0])).sum()
}

#[test]
fn pages_end_on_the_same_line_and_never_in_a_hyphen() {
    let fixture = fixture("", &prose::paragraphs(160));
    let book = open(&fixture, SETUP);
    let pages = pages(&book);
    let last_line = |page: &Page| lines(page).pop().unwrap();
    assert!(pages.len() > 30);
    for page in &pages[..pages.len() - 1] {
        assert_eq!(last_line(page)[0].y, last_line(&pages[0])[0].y);
        assert!(!is_hyphenated(&last_line(page)));
    }
    let letters = fixture.open().document(ItemIndex(0)).text().chars().filter(|c| !c.is_whitespace()).count();
    let slots = |page: &Page| {
        (page.span().start.0..page.span().end.0)
            .filter(|at| {
                let at = octavo_publication::CharOffset(*at);
                !page.rects(at..octavo_publication::CharOffset(at.0 + 1)).is_empty()
            })
            .count()
    };
    assert!(pages.iter().map(slots).sum::<usize>() > letters);
}

#[test]
fn names_and_words_with_a_hyphen_are_left_whole() {
    assert!(hyphens("en", "an extraordinary conversation ") > 0);
    assert_eq!(hyphens("en", "an Extraordinary Conversation "), 0);
    assert_eq!(hyphens("en", "an extraordinary-conversation "), 0);
    assert!(hyphens("de", "die Leuchtturmwärter und Wetterbeobachtungen im Hafenbecken ") > 0);
}

#[test]
fn every_code_of_a_language_means_that_language() {
    let text = "latarnik obserwował powracające kutry rybackie skrupulatnie ";
    for (two_letters, others) in [
        ("pl", ["pol", "PL", "Pol-PL"]),
        ("pt", ["por", "pt_BR", "POR"]),
        ("nl", ["dut", "nld", "nl-BE"]),
        ("cs", ["cze", "ces", "CS-cz"]),
    ] {
        let expected = hyphens(two_letters, text);
        assert!(expected > 0);
        assert_eq!(others.map(|code| hyphens(code, text)), [expected; 3], "{two_letters}");
    }
}

#[test]
fn each_weight_is_darker_and_each_spacing_wider_than_the_last() {
    let fixture = fixture("", "<p>The <i>lamp <i>was</i></i> lit.</p>");
    let inks = [Weight::Regular, Weight::Medium, Weight::Semibold]
        .map(|weight| ink(&with_typography(&fixture, |choice| choice.weight = weight)));
    assert!(inks[0] * 105 < inks[1] * 100 && inks[1] * 103 < inks[2] * 100, "{inks:?}");
    let [regular, open, wide] = [LetterSpacing::Regular, LetterSpacing::Open, LetterSpacing::Wide].map(|spacing| {
        right_end(&glyphs(&pages(&with_typography(&fixture, |choice| choice.letter_spacing = spacing))[0]))
    });
    // It is added once to each of sixteen gaps, however deep the markup.
    assert!(regular < open && (wide - regular - 16.0 * 0.12 * 16.0).abs() < 1.0, "{regular} {open} {wide}");
}

#[test]
fn the_reader_chooses_how_paragraphs_are_parted() {
    for css in ["p { margin: 1em 0 }", "p { margin: 0; text-indent: 2em }"] {
        let second = |paragraphs| {
            let lines = lines(
                &pages(&with_typography(&fixture(css, "<p>a</p><p>b</p>"), |choice| choice.paragraphs = paragraphs))[0],
            );
            (lines[1][0].x > LEFT, lines[1][0].y - lines[0][0].y)
        };
        assert_eq!([Paragraphs::Indented, Paragraphs::Spaced].map(second), [(true, 21.0), (false, 42.0)], "{css}");
    }
}

#[test]
fn the_other_built_in_families_need_nothing_installed() {
    let fixture = fixture("", "<p>The lamp was lit.</p>");
    let [sturdy, clear, absent] = [Fonts::BUILT_IN_FAMILIES[0], Fonts::BUILT_IN_FAMILIES[1], "Absent"].map(|family| {
        let preferences = Preferences { body_face: BodyFace::Installed(family.into()), ..Preferences::default() };
        ink(&Typesetter::with_preferences(fixture.open().into(), FONTS.clone(), SETUP, preferences))
    });
    assert!(sturdy != clear && sturdy != absent && clear != absent);
}

#[test]
fn adobes_page_map_gives_numbers_for_the_outer_margin() {
    let map = "<page-map><page name='xiv' href='c1.xhtml#p'/><page name='' href='c1.xhtml'/></page-map>";
    let fixture = fixture("", "<p>a</p><p id='p'>b</p>").resource("map.xml", "application/oebps-page-map+xml", map);
    assert_eq!(fixture.open().page_list().iter().map(|page| &*page.label).collect::<Vec<_>>(), ["xiv"]);
    let [plain, numbered] =
        [false, true].map(|shown| render(&with_typography(&fixture, |choice| choice.print_pages = shown), DAY));
    let added: Vec<_> = numbered.enumerate_pixels().filter(|(x, y, pixel)| plain.get_pixel(*x, *y) != *pixel).collect();
    assert!(!added.is_empty() && added.iter().all(|(x, y, _)| *x as f32 > RIGHT && (70..100).contains(y)));
}

#[test]
fn german_names_are_left_whole_and_other_nouns_are_not() {
    assert_eq!(hyphens("de", "rief Margarete und Herr Klöterjahnsen aus Magdeburg an "), 0);
    assert!(hyphens("de", "mit der Laterne und dem Fernrohre auf die Terrasse an einem Nachmittag ") > 0);
}

#[test]
fn a_line_of_verse_that_is_a_hair_too_long_does_not_turn_over() {
    let verse = "How say you then would heart of man once think it";
    let width = right_end(&glyphs(&first_page("", verse))) - LEFT;
    let count = |lack: f32| {
        lines(&first_page("", &format!("<p style='text-align: left; width: {}px'>{verse}</p>", width - lack))).len()
    };
    assert_eq!([count(4.0), count(20.0)], [1, 2]);
}

#[test]
fn a_heading_is_centred_with_its_box_but_never_justified() {
    let [centred] = rects("", "<header style='text-align: center'><h2>Dusk</h2></header>", ["Dusk"]);
    assert!((centred.x + centred.right() - LEFT - RIGHT).abs() < 2.0);
    assert!(right_end(&lines(&first_page("", &format!("<h2>{}</h2>", "Lighthouse ".repeat(5))))[0]) < RIGHT - 20.0);
}

#[needs::variable_font]
#[test]
fn a_variable_face_takes_its_weight_however_that_is_asked_for() {
    let listed = std::process::Command::new("fc-list")
        .args(["-f", "%{file}\n", "Inter:variable=true:slant=0"])
        .output()
        .unwrap();
    let face = std::fs::read(String::from_utf8(listed.stdout).unwrap().lines().min().unwrap()).unwrap();
    let ink_with = |descriptor: &str, style: &str| {
        let css =
            format!("@font-face {{ font-family: V; src: url(v.ttf); {descriptor} }} p {{ font-family: V; {style} }}");
        ink(&open(&fixture(&css, "<p>Harbour</p>").resource("v.ttf", "font/ttf", face.clone()), SETUP))
    };
    let range = "font-weight: 100 900";
    let inks = [200, 400, 550, 800].map(|weight| ink_with(range, &format!("font-weight: {weight}")));
    assert!(inks.is_sorted_by(|a, b| a * 11 < b * 10), "{inks:?}");
    assert_eq!(
        [ink_with(range, "font-variation-settings: 'wght' 800"), ink_with("font-weight: 800", "")],
        [inks[3]; 2]
    );
}
