//! Whatever the markup, the CSS and the page, each visible character lands on exactly one page, inside it.

use std::collections::BTreeMap;

use octavo_publication::{CharOffset, ItemIndex, Locator};
use octavo_typeset::{PageSetup, Rect};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::book::*;
use crate::navigation::assert_consistent;

const TAGS: &[&str] =
    &["p", "div", "span", "em", "blockquote", "h1", "h3", "pre", "sup", "ul", "li", "figure", "code", "center"];
const LENGTHS: &[&str] = &["0", "1px", "0.5em", "3em", "40%", "100%", "250%", "700px", "-2em", "-60%", "auto", "120vh"];
const SIZED: &[&str] = &[
    "margin",
    "margin-left",
    "margin-top",
    "padding",
    "padding-right",
    "width",
    "min-width",
    "max-width",
    "height",
    "max-height",
    "text-indent",
    "font-size",
    "line-height",
    "letter-spacing",
    "word-spacing",
    "vertical-align",
    "border-spacing",
];
const FIXED: &[&str] = &[
    "float: left",
    "float: right",
    "clear: both",
    "display: block",
    "display: inline-block",
    "display: flex",
    "display: flex; flex-wrap: wrap; justify-content: space-around",
    "display: grid; grid-template-columns: 9em 1fr auto",
    "flex: 0 0 70%",
    "display: inline-block; width: 40%",
    "position: relative; left: -3em; top: -1em",
    "position: relative",
    "position: absolute; top: 10%; left: 60%",
    "float: left; width: 0; margin-left: -1em",
    "text-indent: 3em hanging each-line",
    "table-layout: fixed; width: 100%",
    "display: table",
    "display: table-row",
    "display: table-cell",
    "display: list-item",
    "white-space: nowrap",
    "white-space: pre",
    "text-align: center",
    "text-align: right",
    "direction: rtl",
    "border: 9px double",
    "overflow: hidden",
    "background: #ddd",
    "break-before: page",
    "break-after: avoid",
    "break-inside: avoid",
    "font-variant: small-caps",
    "position: absolute; right: 0",
    "font-family: monospace",
];
const STAGED: &[&str] = &[
    "position: absolute; left: 30%; bottom: 0",
    "position: relative; z-index: -1; top: 2em",
    "transform: rotate(30deg) scale(2, 0.5)",
    "opacity: 0.5; overflow: hidden; border-radius: 50%",
    "display: flex; flex-direction: column; align-items: center",
    "writing-mode: vertical-rl",
    "background: url(sea.png) center / 50%, linear-gradient(red, blue)",
];
const SHEETS: &[&str] = &[
    "",
    "p::first-letter { float: left; font-size: 4em }",
    "div::first-line { font-size: 2em }",
    "html { writing-mode: vertical-rl }",
    "html { writing-mode: vertical-lr; text-orientation: upright }",
    "em::before { content: '* *'; display: block }",
];

fn style() -> impl Strategy<Value = String> {
    let sized = (select(SIZED), select(LENGTHS)).prop_map(|(name, length)| format!("{name}: {length}"));
    prop::collection::vec(prop_oneof![sized, select(FIXED).prop_map(String::from)], 0..4).prop_map(|all| all.join(";"))
}

/// The letters form no ligatures, so that each has a glyph of its own.
fn markup() -> impl Strategy<Value = String> {
    let leaf = prop_oneof![
        6 => "([abdeghkmnorw]{1,11}[ ,-] ?){1,40}",
        1 => "[abdeghkmnorw]{30,90}",
        1 => "([אבגד]{2,6} ){1,5}",
        1 => Just("<br/>".to_string()),
        1 => style().prop_map(|style| format!("<img src='sea.png' style='{style}'/>")),
    ];
    leaf.prop_recursive(5, 40, 5, |inner| {
        let cell = (1..3, 1..3, inner.clone()).prop_map(|(across, down, inner)| format!("<td colspan='{across}' rowspan='{down}'>{inner}</td>"));
        let row = prop::collection::vec(cell, 1..5).prop_map(|cells| format!("<tr>{}</tr>", cells.concat()));
        prop_oneof![
            6 => (select(TAGS), style(), prop::collection::vec(inner, 1..5))
                .prop_map(|(tag, style, inner)| format!("<{tag} style='{style}'>{}</{tag}>", inner.concat())),
            1 => (style(), prop::collection::vec(row, 1..4)).prop_map(|(style, rows)| format!("<table style='{style}'>{}</table>", rows.concat())),
        ]
    })
}

fn check_landing(css: &str, body: &str, setup: PageSetup) -> Result<(), TestCaseError> {
    let fixture = fixture(css, body);
    let PageSetup { width, height, .. } = setup;
    let book = open(&fixture, setup);
    let margin = setup.inner_margin();
    let mut landed = BTreeMap::<u32, Vec<_>>::new();
    for id in ids(&book) {
        let page = book.page(id);
        let letters = page.runs().flat_map(|run| {
            run.glyphs.iter().map(|glyph| {
                let size = run.size;
                let x = glyph.x;
                let y = glyph.y;
                (
                    glyph.offset,
                    match (run.is_sideways(), css.contains("upright")) {
                        (true, _) => Rect::new(x - 0.2 * size, y, 0.9 * size, glyph.advance),
                        (_, true) => Rect::new(x, y - 0.7 * size, 0.3 * size, 0.7 * size),
                        _ => Rect::new(x, y - 0.7 * size, glyph.advance, 0.9 * size),
                    },
                )
            })
        });
        for (offset, rect) in letters.chain(page.pictures().map(|picture| (picture.offset, picture.rect))) {
            prop_assert!(rect.x >= margin && rect.right() <= width as f32 - margin, "{rect:?} is in a side margin");
            prop_assert!(rect.y >= 0.0 && rect.bottom() <= height as f32, "{rect:?} is off the page");
            if let Some(offset) = offset {
                landed.entry(offset).or_default().push(id);
            }
        }
    }
    let document = fixture.open().document(ItemIndex(0));
    for (offset, character) in (0..).zip(document.text().chars()).filter(|(_, character)| !character.is_whitespace()) {
        let place = Locator { offset: CharOffset(offset), ..Locator::start() };
        prop_assert_eq!(landed.remove(&offset), Some(vec![book.page_at(&place)]), "{:?} at {}", character, offset);
    }
    assert_consistent(&book);
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn each_visible_character_lands_on_exactly_one_page_inside_it(
        body in prop::collection::vec(markup(), 1..4),
        css in select(SHEETS),
        (width, height, font_size) in (100..900u32, 100..1000u32, 6.0..60f32),
    ) {
        check_landing(css, &body.concat(), PageSetup::new(width, height, font_size))?;
    }

    #[test]
    fn so_does_each_of_notes_that_are_designed_and_called_from_designed_boxes(
        parts in prop::collection::vec((style(), markup(), style(), markup(), any::<bool>()), 1..5),
        outer in style(),
        css in select(SHEETS),
        (width, height, font_size) in (300..900u32, 300..1000u32, 8.0..24f32),
    ) {
        let mut body = format!("<div style='{outer}'>");
        let mut gathered = String::new();
        for (number, (text_style, text, note_style, note, is_gathered)) in parts.iter().enumerate() {
            body += &format!("<div style='{text_style}'>{text} word<a epub:type='noteref' href='#n{number}'>{number}</a></div>");
            let place = if *is_gathered { &mut gathered } else { &mut body };
            *place += &format!("<aside epub:type='footnote' id='n{number}' style='{note_style}'>a note {note}</aside>");
        }
        check_landing(css, &format!("{body}</div>{gathered}"), PageSetup::new(width, height, font_size))?;
    }

    #[test]
    fn a_fixed_page_keeps_all_its_letters(
        body in prop::collection::vec(markup(), 1..4),
        rules in prop::collection::vec((select(TAGS), select(STAGED)), 0..6),
    ) {
        let css: String = rules.iter().map(|(tag, style)| format!("{tag} {{ {style} }}")).collect();
        let fixture = fixture(&css, &body.concat()).metadata("<meta property='rendition:layout'>pre-paginated</meta>");
        let book = open(&fixture, PageSetup::new(60, 90, 8.0));
        let letters = |text: &str| {
            let mut letters: Vec<_> = text.chars().filter(|character| character.is_alphabetic()).collect();
            letters.sort_unstable();
            letters
        };
        prop_assert_eq!(letters(&texts(&book).concat()), letters(fixture.open().document(ItemIndex(0)).text()));
        render(&book, DAY);
    }
}
