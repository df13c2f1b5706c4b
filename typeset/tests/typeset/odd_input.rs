//! Books that push at the limits. Each must keep its text, with no panic and in time linear in its size.

use octavo_typeset::PageSetup;

use crate::book::*;
use crate::prose;

fn letters(text: &str) -> usize {
    text.chars().filter(|character| character.is_alphabetic()).count()
}

#[test]
fn deep_nesting_of_anything_keeps_its_text() {
    for open in
        ["<div>", "<span>", "<table><tr><td>", "<ul><li>", "<div style='float: left; padding: 1em'>", "<blockquote>"]
    {
        assert_eq!(letters(&text("", &format!("{}deep", open.repeat(2000)))), 4, "{open}");
    }
}

#[test]
fn the_deepest_markup_and_the_longest_selector_fit_on_a_small_stack_together() {
    let selector = format!("{}b{}", ":is(* * ".repeat(50), ")".repeat(50));
    for (layout, style) in [
        ("reflowable", "float: left"),
        ("reflowable", "display: table-cell"),
        ("pre-paginated", "display: flex; position: absolute; opacity: .9"),
    ] {
        let css = format!("{selector} {{ color: red }} div {{ {style}; counter-increment: n; --a: 1 }}");
        let book = fixture(&css, &format!("{}<b>deep</b>", "<div>".repeat(2000)))
            .metadata(&format!("<meta property='rendition:layout'>{layout}</meta>"));
        let read = move || {
            let book = open(&book, SETUP);
            render(&book, DAY);
            letters(&texts(&book).concat())
        };
        // Half of what a thread has by default.
        assert_eq!(std::thread::Builder::new().stack_size(1 << 20).spawn(read).unwrap().join().unwrap(), 4, "{style}");
    }
}

#[test]
fn absurd_style_sheets_do_no_harm() {
    let doubling: String = (0..40).map(|n| format!("--v{}: var(--v{n}) var(--v{n});", n + 1)).collect();
    let sheets = [
        format!("p {{ --v0: 1px; {doubling} margin: var(--v40) }}"),
        format!("p {{ width: calc({}1px{}) }}", "(".repeat(9000), ")".repeat(9000)),
        "@media all {".repeat(9000),
        format!("{}p{} {{ color: red }}", ":not(".repeat(9000), ")".repeat(9000)),
        format!("{} p {{ color: red }}", "* ".repeat(9000)),
        "* { font-size: 1e30em; line-height: 1e30; margin: 1e30px; padding: 1e30%; border: 1e30px solid; letter-spacing: 1e30px }".into(),
        "* { font-size: 0; line-height: 0; width: 0; height: 0; text-indent: 1e30%; vertical-align: -1e30px }".into(),
    ];
    for css in sheets {
        let book = set(&css, "<div><p>still <b>here</b></p></div>");
        assert_eq!(letters(&texts(&book).concat()), 9, "{}", &css[..40]);
        render(&book, DAY);
    }
}

#[test]
fn endless_paragraphs_words_floats_and_tables_are_counted() {
    let bodies = [
        format!("<p>{}</p>", prose::words(100_000, 1)),
        format!("<p>{}</p>", "x".repeat(100_000)),
        format!("<p>{}</p>", "-/".repeat(50_000)),
        format!("<p>{}</p>", "<i>a</i> ".repeat(20_000)),
        format!("<p>{}</p>", "a <b style='float: left'>b</b>".repeat(5_000)),
        format!("<table><tr>{}</tr></table>", "<td colspan='999' rowspan='999'>a</td>".repeat(3_000)),
    ];
    for body in bodies {
        assert!(count(&set("", &body)).pages() > 2, "{}", &body[..40]);
    }
}

#[test]
fn an_endless_paragraph_loses_nothing_at_its_seams() {
    let sentence = prose::words(15_000, 1);
    let book = set("p::first-line { font-weight: bold }", &format!("<p>{sentence}</p>"));
    assert!(texts(&book).concat().replace(' ', "") == sentence.replace(' ', ""));
    assert!(!texts(&book).concat().contains('\n'));
}

#[test]
fn any_setup_gives_pages_with_blank_gutters() {
    let book = fixture(
        "",
        "<h1>“Quay”</h1><ol start='1000'><li><i>fjord, of the jiffy staff</i></li></ol><img src='sea.png'/>",
    );
    for (width, height, font_size) in
        [(0, 0, 0.0), (40, 900, 200.0), (900, 40, f32::NAN), (300, 400, 30.0), (600, 690, 18.0)]
    {
        let setup = PageSetup::new(width, height, font_size);
        let book = open(&book, setup);
        assert_eq!(letters(&texts(&book).concat()), 24);
        let pixels = render(&book, DAY);
        let in_gutter = |x: u32| (x.min(setup.width - 1 - x) as f32) < setup.inner_margin();
        assert_eq!(pixels.dimensions(), (setup.width, setup.height));
        assert!(pixels.enumerate_pixels().all(|(x, _, pixel)| !in_gutter(x) || pixel.0 == [255; 4]), "{setup:?}");
    }
}
