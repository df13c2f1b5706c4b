//! Time and memory grow no faster than the book. Work is counted: in bytes allocated, or in the steps that styling
//! may take for each element, which a search that is quadratic would run out of.

use octavo_publication::fixture::Fixture;
use octavo_typeset::{Typesetter, WarningKind};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::book::*;
use crate::pattern::{Pattern, read};

const MANY: usize = 10_000;

fn repeat(times: usize, piece: impl Fn(usize) -> String) -> String {
    (0..times).map(piece).collect()
}

fn limits(book: &Typesetter) -> String {
    count(book).warnings_of(WarningKind::Limit).collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn shows_only(css: &str, body: &str, expected: &str) {
    let book = set(css, body);
    assert_eq!(limits(&book), "", "{css:.60}");
    assert!(texts(&book).concat() == expected, "{css:.60}");
}

#[track_caller]
fn is_refused(css: &str, body: &str, words: &str) -> String {
    let book = set(css, body);
    let limits = limits(&book);
    assert!(limits.contains(words), "{limits:?} does not say {words:?}");
    texts(&book).concat()
}

#[track_caller]
fn grows_linearly(size: usize, book: impl Fn(usize) -> Fixture) {
    read(&book(1));
    let [small, large] = [size, 4 * size].map(book).map(|book| allocation_counter::measure(|| read(&book)));
    assert!(
        large.bytes_total < 5 * small.bytes_total && large.bytes_max < 5 * small.bytes_max,
        "{small:?}, then {large:?}"
    );
}

#[test]
fn selectors_that_look_along_siblings_take_few_steps_for_each() {
    let many = "<p>a</p>".repeat(MANY);
    let after = format!("<p>kept</p><h2></h2>{many}");
    let before = format!("{many}<h2><b></b></h2><p>kept</p>");
    for (selector, body) in [
        ("h2 ~ p", &after),
        ("h3 ~ p, h2 ~ * ~ * ~ p, :is(h2 ~ *)", &after),
        ("p:nth-of-type(n+2)", &after),
        (":nth-child(n+2 of p)", &after),
        ("p:has(~ h2)", &before),
        ("p:has(~ h2 b), p:has(~ h3)", &before),
        ("body:has(b) p:nth-last-child(n+2)", &before),
    ] {
        shows_only(&format!("{selector} {{ display: none }}"), body, "kept");
    }
}

#[test]
fn an_element_meets_only_the_rules_that_name_something_it_has() {
    let body = repeat(MANY, |n| format!("<div class='all c{n}' k='{n}' w='x w{n}' a{n}=''><p>a</p></div>")) + "kept";
    for selector in ["[k='#']", "div[w~='w#']", "[a#]", ".all.c#", ".c# p", "body [k='#'] > *"] {
        shows_only(&repeat(MANY, |n| selector.replace('#', &n.to_string()) + "{ display: none }"), &body, "kept");
    }
}

#[test]
fn long_chains_of_descendants_do_not_search_every_way_through() {
    let body = "<div>".repeat(100) + &"<p>a</p>".repeat(1000) + "<b>kept</b>";
    let nested = ":is(".repeat(8) + "h2" + &" div) *".repeat(8);
    shows_only(&format!("{nested} b, h2 {0} b, {0} p {{ display: none }}", "div ".repeat(50)), &body, "kept");
}

#[test]
fn crowds_of_rules_are_given_up_by_name_and_the_others_still_apply() {
    let body = repeat(MANY, |n| format!("<p k='{n}'>a</p>")) + "<p class='x'>hidden</p>";
    for rule in ["[k^='#x'] { color: red }", "p:nth-child(#) { color: red }", "p { margin: #px }"] {
        let css = repeat(MANY, |n| rule.replace('#', &n.to_string())) + ".x { display: none }";
        let text = is_refused(&css, &body, "steps for each element");
        assert!(text.matches('a').count() == MANY && !text.contains("hidden"), "{rule}");
    }
}

#[test]
fn custom_properties_are_shared_and_not_copied() {
    for selector in [":root", "*"] {
        let css = |size| {
            format!("{selector} {{ {} }} p {{ display: var(--v7) }}", repeat(size, |n| format!("--v{n}: none;")))
        };
        let body = |size| repeat(size, |n| format!("<p style='--a: {n}'>a</p>")) + "kept";
        grows_linearly(1000, |size| fixture(&css(size), &body(size)));
        shows_only(&css(4000), &body(4000), "kept");
    }
}

#[test]
fn each_limit_on_style_sheets_is_told_by_name() {
    let doubling = repeat(40, |n| format!("--v{}: var(--v{n}) var(--v{n});", n + 1));
    let face = |n| format!("@font-face {{ font-family: f{n}; src: url(sea.png) }}");
    for (css, words) in [
        (format!("p {{ --v0: 1px; {doubling} margin: var(--v40) }}"), "custom properties"),
        (format!("p {{ font-family: {} serif }}", "a, ".repeat(9000)), "value of more than 1024 parts"),
        (
            format!("{}p{} {{ color: red }}", ":is(* * * * ".repeat(60), ")".repeat(60)),
            "selector of more than 256 parts",
        ),
        (format!("{} p {{ color: red }}", "b,".repeat(200_000)), "256 KiB"),
        ("b { all: inherit }".repeat(10_000), "more than 1500000 parts"),
        (repeat(600, face), "512 embedded faces"),
    ] {
        assert_eq!(is_refused(&css, "<p>kept</p>", words), "kept");
    }
    assert_eq!(is_refused("", &format!("<p style='{}'>kept</p>", "all: unset;".repeat(99)), "style attribute"), "kept");
    assert_eq!(is_refused("", &("<style>b { color: red }</style>".repeat(200) + "kept"), "128 style sheets"), "kept");
}

#[test]
fn a_sheet_that_every_chapter_imports_is_parsed_once() {
    grows_linearly(40, |size| {
        let sheet = repeat(50 * size, |n| format!(".c{n} {{ margin: 0 }}"));
        let book = Fixture::new("Tides").resource("big.css", "text/css", sheet);
        (0..size).fold(book, |book, _| book.chapter("Dusk", "<style>@import 'big.css';</style><p>a</p>"))
    });
}

#[test]
fn sheets_that_import_each_other_many_times_over_end() {
    let sheet =
        |n: usize| format!("@import '{0}.css'; @import '{0}.css'; @import '0.css'; b {{ display: none }}", n + 1);
    let book = (0..40).fold(fixture("@import '0.css';", "<b>a</b>kept"), |book, n| {
        book.resource(&format!("{n}.css"), "text/css", sheet(n))
    });
    let book = open(&book, SETUP);
    assert!(limits(&book).contains("style sheets"));
    assert_eq!(texts(&book), ["kept"]);
}

#[test]
fn counters_run_on_through_a_giant_chapter_at_the_cost_of_one_pass() {
    let css = "body { counter-reset: n } p { counter-increment: n; margin: 0 } h2::before { content: counter(n) }";
    // Each of these is a section.
    let body = |sections| format!("{}<p>{}</p><h2>.</h2>", "<p></p>".repeat(999), " ".repeat(55_000)).repeat(sections);
    grows_linearly(8, |sections| fixture(css, &body(sections)));
    assert_eq!(text(css, &body(6)).replace('\n', ""), "1000.2000.3000.4000.5000.6000.");
}

#[test]
fn a_text_with_no_markup_in_it_is_cut_into_sections_and_loses_nothing() {
    let lines = repeat(60_000, |n| format!("é{n} is a line of it\n"));
    let book = set("", &format!("<pre>{lines}</pre>"));

    assert!(texts(&book).join("\n").trim_end() == lines.trim_end());
    let full = texts(&book)[0].lines().count();
    assert!(texts(&book).iter().filter(|page| page.lines().count() < full - 3).count() > 1, "no section ends early");
    let last = book.page(book.last());
    assert_eq!(book.page_at(&last.start()), book.last());
}

#[test]
fn each_limit_on_boxes_is_told_by_name() {
    let text = is_refused("", &format!("<p>{}<b>kept</b></p>", "<i></i>".repeat(120_000)), "100000 elements");
    assert_eq!(text, "kept");
    let generated = format!("i::before {{ content: '{}' }}", " ".repeat(2000));
    assert_eq!(is_refused(&generated, &("<i></i>".repeat(1000) + "kept"), "generate more than"), "kept");
    let formula = format!("<math><mi>{}</mi></math>kept", "x".repeat(1_000_001));
    assert!(is_refused("", &formula, "formulas").ends_with("kept"));
    let fixed = fixture("", &"word ".repeat(50_000)).metadata("<meta property='rendition:layout'>pre-paginated</meta>");
    assert!(limits(&open(&fixed, SETUP)).contains("200000 characters"));
}

#[test]
fn cells_that_span_everything_do_not_pile_up() {
    let row = "<tr><td colspan='64' rowspan='60000'>a</td><td colspan='64' rowspan='60000'>b</td></tr>";
    grows_linearly(500, |rows| fixture("td { border: 1px solid }", &format!("<table>{}</table>", row.repeat(rows))));
}

#[test]
fn endless_dotted_borders_become_solid() {
    let css = "div { position: absolute; width: 9999px; height: 9999px; border: 1px dotted }";
    let book =
        fixture(css, &"<div></div>".repeat(300)).metadata("<meta property='rendition:layout'>pre-paginated</meta>");
    let cost = allocation_counter::measure(|| read(&book));
    assert!(cost.bytes_max < 100 << 20, "{cost:?}");
}

#[test]
fn a_page_that_is_painted_over_and_over_keeps_its_text_and_says_so() {
    let css = "div { position: absolute; inset: 0; background: linear-gradient(#fff, #fff) } p { position: relative }";
    let book = fixture(css, &("<div></div>".repeat(5000) + "<p>kept</p>"));
    let book = open(&book.metadata("<meta property='rendition:layout'>pre-paginated</meta>"), SETUP);
    assert!(render(&book, DAY).pixels().any(|pixel| pixel.0[0] < 200));
    assert!(matches!(&*book.take_drawing_warnings(), [warning] if warning.contains("200 times over")));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(14), failure_persistence: None, max_shrink_iters: 0, cases: cases(), ..ProptestConfig::default() })]

    #[test]
    fn any_pattern_costs_in_proportion_to_its_repeats(bytes in prop::collection::vec(any::<u8>(), 96)) {
        Pattern::from_bytes(&bytes).check_growth(200);
    }
}

fn cases() -> u32 {
    std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(40)
}

#[test]
fn footnotes_items_and_pinned_boxes_cost_in_proportion() {
    let call = |n| format!("<p>a<a epub:type='noteref' href='#n{n}'>1</a></p>");
    let note = |n| format!("<li id='n{n}'>b</li>");
    grows_linearly(300, |size| fixture("", &format!("{}<ol>{}</ol>", repeat(size, call), repeat(size, note))));
    grows_linearly(300, |size| {
        fixture("div { display: flex; flex-wrap: wrap }", &format!("<div>{}</div>", "<p>a b</p>".repeat(size)))
    });
    grows_linearly(20, |size| {
        fixture("div { display: flex }", &format!("{}{}", "<div><p>a b</p>".repeat(size), "</div>".repeat(size)))
    });
    let css = "div { position: relative } p { position: absolute; top: 0 }";
    grows_linearly(300, |size| fixture(css, &format!("<div>{}</div>", "<p>a</p>".repeat(size))));
}
