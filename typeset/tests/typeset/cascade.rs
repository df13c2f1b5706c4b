//! Which rule wins, and what text results.

use octavo_publication::fixture::{Fixture, page};

use crate::book::*;
use crate::prose;

/// Whether `css` leaves the marked paragraph showing.
fn shows(css: &str) -> bool {
    let body =
        r#"<div lang="en-GB"><h2>Head</h2><p id="a" class="b c" epub:type="note x">marked</p><p>other</p></div>"#;
    text(css, body).contains("marked")
}

#[test]
fn selectors_of_every_kind_match() {
    let selectors = [
        "#a",
        ".b.c",
        "div > p",
        "h2 + p",
        "h2 ~ .b",
        "p:first-of-type",
        "p:nth-child(2)",
        "p:not(:last-child)",
        ":is(h1, h2) + p",
        "div:has(h2)",
        "p:lang(en)",
        "[class^=b]",
        ":root p",
        "p:hover, #a",
    ];
    for selector in selectors {
        assert!(!shows(&format!("{selector} {{ display: none }}")), "{selector}");
    }
    assert!(!shows(r#"@namespace e "http://www.idpf.org/2007/ops"; [e|type~="note"] { display: none }"#));
    for selector in ["[type]", "p:hover", "p:first-child", "body > p", "p:lang(e)"] {
        assert!(shows(&format!("{selector} {{ display: none }}")), "{selector}");
    }
}

#[test]
fn like_siblings_are_told_apart_by_position() {
    let css = "p:first-child::before { content: '1' } p + p:not(:last-child)::after { content: '2' } p:has(b) { display: none }";
    assert_eq!(text(css, "<div><p>a</p><p>b</p><p><b>c</b></p><p>d</p></div>"), "1a\nb2\nd");
}

#[test]
fn specificity_order_and_importance_decide() {
    assert!(shows("#a { display: block } .b.c { display: none }"));
    assert!(shows(".b { display: none } .c { display: block }"));
    assert!(!shows("p { display: none !important } #a { display: block }"));
    assert!(!shows("p { display: none; display: sideways }"));
    assert_eq!(text("#a { display: none }", r#"<p id="a" style="display: block">kept</p>"#), "kept");
    assert_eq!(text("p { display: none !important }", r#"<p style="display: block">lost</p>"#), "");
}

#[test]
fn conditions_and_variables_are_evaluated() {
    assert!(!shows("@media screen and (min-width: 100px) { p { display: none } }"));
    assert!(shows("@media print, amzn-mobi { p { display: none } }"));
    assert!(!shows("@supports (float: left) and (not (shape-outside: circle())) { p { display: none } }"));
    assert!(!shows(":root { --off: none } p { display: var(--missing, var(--off)) }"));
    assert!(shows(":root { --a: var(--b); --b: var(--a) } p { display: var(--a) }"));
}

#[test]
fn imported_and_embedded_sheets_apply_and_import_loops_end() {
    let chapter = page("Dusk", "<p class='a'>one</p><p class='b'>two</p><p>three</p>");
    let book = Fixture::new("Tides")
        .css("@import 'more/a.css';")
        .resource("more/a.css", "text/css", "@import url(../style.css); .a { display: none }")
        .raw_chapter("Dusk", chapter.replace("</head>", "<style>.b { display: none }</style></head>"));
    assert_eq!(texts(&open(&book, SETUP)), ["three"]);
}

#[test]
fn hidden_and_off_screen_content_is_left_out() {
    for css in [
        "visibility: hidden",
        "position: absolute; left: -999em",
        "text-indent: -9999px",
        "position: absolute; clip: rect(0, 0, 0, 0)",
    ] {
        assert!(!shows(&format!("#a {{ {css} }}")), "{css}");
    }
    assert_eq!(text("", "<p hidden=''>no</p><script>no</script><p>yes</p>"), "yes");
}

#[test]
fn white_space_collapses_unless_it_is_kept() {
    assert_eq!(text("", "<p>  one \n <em> two </em>\tthree <br/> four </p>"), "one two three\nfour");
    assert_eq!(text("", "<pre>\nif a:\n\tb  = 1\n</pre>"), "if a:\n    b  = 1");
    assert_eq!(text("p { white-space: pre-line }", "<p>one  two\n  three</p>"), "one two\nthree");
}

#[test]
fn page_text_has_no_control_characters_or_added_hyphens() {
    assert_eq!(text("", "<p>a\u{1b}[31m b\u{9b}c\u{c}d co\u{ad}op</p>"), "a[31m b›c d coop");
    let sentence = prose::words(120, 1);
    assert_eq!(text("", &format!("<p>{sentence}</p>")), sentence);
}

#[test]
fn generated_content_counts_and_quotes() {
    let css = "body { counter-reset: part } h2 { counter-increment: part } a::after { content: ' (' attr(title) ')' }
               h2::before { content: counter(part, upper-roman) '. ' }";
    let body = "<h2>A</h2><h2>B</h2><p><q>so <q>it</q></q> <a title='t'>is</a></p>";
    assert_eq!(text(css, body), "I. A\nII. B\n“so ‘it’” is (t)");
}

#[test]
fn lists_are_numbered_as_the_markup_says() {
    let body = "<ol start='3'><li>c<ol type='a'><li>x</li><li value='27'>y</li></ol></li><li>d</li></ol>
                <ol reversed=''><li>p</li><li>q</li></ol><ul><li>z</li></ul>";
    assert_eq!(text("", body).replace('\n', " "), "3. c a. x aa. y 4. d 2. p 1. q • z");
}

#[test]
fn calc_and_old_attributes_move_text() {
    let x = |css, body| glyphs(&first_page(css, body))[0].x;
    let flush = x("", "<p>a</p>");
    assert_eq!(x("p { margin-left: calc(2em + 10px) }", "<p>a</p>"), flush + 42.0);
    assert_eq!(x("", "<p align='right'>a</p>"), x("p { text-align: right }", "<p>a</p>"));
    assert_eq!(x("p { text-align: left }", "<p align='right'>a</p>"), flush);
}

#[test]
fn the_readers_size_beats_the_publishers_and_proportions_stay() {
    let body = format!("<h1>Head</h1>{}", prose::paragraphs(4));
    for css in ["p { font-size: 10px } h1 { font-size: 20px }", "body { font-size: 130% } h1 { font-size: 2em }"] {
        let sizes: Vec<_> = first_page(css, &body).runs().map(|run| run.size.round()).collect();
        assert_eq!([sizes[0], sizes[sizes.len() - 1]], [32.0, 16.0], "{css}");
    }
}

#[test]
fn hard_coded_colours_stay_legible_by_day_and_night() {
    for css in [
        "p { color: black }",
        "p { color: white }",
        "p { color: navy }",
        "p { color: #111; background: #eee }",
        "body { color: #fff; background: #000 }",
    ] {
        for palette in [DAY, NIGHT] {
            let pixels = render(&set(css, "<p><b>MMMM</b></p>"), palette);
            let contrast = pixels.pixels().map(|pixel| pixel.0[1].abs_diff(palette.paper[1])).max().unwrap();
            assert!(contrast > 130, "{css}: {contrast}");
        }
    }
}

#[test]
fn ruby_is_printed_but_not_read() {
    let page = first_page("", "<p><ruby>base<rp>(</rp><rt>note</rt></ruby></p>");
    assert_eq!((page.text().as_str(), lines(&page).len()), ("base", 2));
}

#[test]
fn inheriting_everything_does_not_repeat_a_page_break() {
    let css = "section { break-after: page } h2 { all: inherit }";
    assert_eq!(texts(&set(css, "<section><h2>Dusk</h2><p>Lamp</p></section><p>Dawn</p>")), ["Dusk\nLamp", "Dawn"]);
}
