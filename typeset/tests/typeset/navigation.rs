//! Finding, walking and counting pages.

use std::sync::atomic::AtomicBool;

use octavo_publication::fixture::Fixture;
use octavo_publication::{CharOffset, ItemIndex, Locator};
use octavo_typeset::{Fonts, Page, PageNumber, PageSetup, Pagination, Typesetter, WarningKind};

use crate::book::*;
use crate::prose;

fn place(item: usize, offset: u32) -> Locator {
    Locator { item: ItemIndex(item), offset: CharOffset(offset), ..Locator::start() }
}

/// Holds every way of naming a page against every other.
pub fn assert_consistent(book: &Typesetter) {
    let ids = ids(book);
    let pagination = count(book);
    assert_eq!((pagination.pages() as usize, book.last()), (ids.len(), ids[ids.len() - 1]));
    assert!(ids.is_sorted());
    for (index, id) in ids.iter().enumerate() {
        let number = PageNumber(index as u32 + 1);
        assert_eq!((pagination.number(*id), pagination.page_id(number)), (number, Some(*id)));
        assert_eq!(book.previous(*id), index.checked_sub(1).map(|before| ids[before]));
        assert_eq!(book.page_at(&book.page(*id).start()), *id);
    }
    assert_eq!([0, pagination.pages() + 1].map(|number| pagination.page_id(PageNumber(number))), [None; 2]);
}

#[test]
fn pages_of_text_of_pictures_and_of_nothing_each_have_a_place() {
    let book = fixture("img { display: block; break-after: page }", &prose::paragraphs(12))
        .chapter("Empty", "")
        .chapter("Plates", "<p><img src='sea.png'/></p><p><img src='sea.png'/></p><p><img src='sea.png'/></p>")
        .chapter("End", "<p>End.</p>");
    let book = open(&book, SETUP);
    assert_consistent(&book);
    let pagination = count(&book);
    let last = pagination.pages();
    assert_eq!(pagination.contents(), [1, last - 4, last - 3, last].map(PageNumber));
}

#[test]
fn the_pages_of_a_formula_longer_than_one_each_have_a_place() {
    let rows = "<mtr><mtd><mi>x</mi></mtd></mtr>".repeat(60);
    let formula = format!("<math xmlns='http://www.w3.org/1998/Math/MathML'><mtable>{rows}</mtable></math>");
    let book = set("", &format!("<p>{formula} holds.</p>\n  <p>{formula}</p>\n  "));
    assert!(ids(&book).len() > 4);
    assert_consistent(&book);
}

#[test]
fn a_book_with_nothing_in_it_has_one_page() {
    assert_eq!(texts(&set("", "")), [""]);
}

#[test]
fn any_locator_finds_a_page() {
    let book = open(&fixture("", &prose::paragraphs(12)).chapter("End", "<p>End.</p>"), SETUP);
    assert_eq!(book.page_at(&place(99, 0)), book.last());
    assert_eq!(Some(book.page_at(&place(0, u32::MAX))), book.previous(book.last()));
}

#[test]
fn an_id_from_another_setup_still_names_a_page() {
    let book = fixture("", &prose::paragraphs(12));
    let small = open(&book, PageSetup::new(200, 200, 16.0));
    let large = open(&book, SETUP);
    assert_eq!(large.page(small.last()).text(), large.page(large.last()).text());
    assert_ne!(small.cache_key(), large.cache_key());
}

#[test]
fn a_giant_chapter_is_set_in_sections_that_lose_nothing() {
    let item = |n: usize| format!("<li>{}</li>\n", prose::words(60, n as u64));
    let hidden = format!("<div hidden=''>{}</div>", prose::paragraphs(800));
    let book = fixture(
        "li { counter-increment: n } li::after { content: ' #' counter(n) } body { counter-reset: n }",
        &format!("<ol>{}</ol>{hidden}<p>End.</p>", (0..700).map(item).collect::<String>()),
    );
    let walked = open(&book, PageSetup::new(600, 2000, 12.0));
    let fresh = open(&book, PageSetup::new(600, 2000, 12.0));
    let pages = pages(&walked);
    let expected: String = (0..700).map(|n| format!("{0}.{1}#{0}", n + 1, prose::words(60, n as u64))).collect();
    assert!(
        pages.iter().map(Page::text).collect::<String>().replace([' ', '\n'], "") == expected.replace(' ', "") + "End."
    );
    let late = &pages[pages.len() - 3];
    assert_eq!(fresh.page(fresh.page_at(&late.start())).text(), late.text());
    assert_consistent(&walked);
}

#[test]
fn a_contents_entry_leads_to_the_page_of_its_heading() {
    let body = format!("{}<a id='late'></a>\n  <h1>Late</h1><p>x</p>", prose::paragraphs(12));
    let files =
        Fixture::new("Tides").chapter("Late", &body).files().replace("OPS/nav.xhtml", "c1.xhtml", "c1.xhtml#late");
    let book = Typesetter::new(files.open().into(), FONTS.clone(), SETUP);
    let pagination = count(&book);
    assert!(book.page(pagination.page_id(pagination.contents()[0]).unwrap()).text().starts_with("Late"));
}

#[test]
fn pagination_can_be_cancelled_and_stored() {
    let book = set("", "<p><img src='gone.png' alt='A gull'/></p>");
    assert_eq!(book.paginate(&AtomicBool::new(true)), None);
    let pagination = count(&book);
    assert!(pagination.warnings().iter().any(|warning| warning.contains("gone.png")));
    assert_eq!(serde_json::from_str::<Pagination>(&serde_json::to_string(&pagination).unwrap()).unwrap(), pagination);
    assert_eq!(texts(&book), ["A gull"]);
}

#[test]
fn warnings_are_told_apart_by_kind() {
    let pagination = count(&set("", "<p>海 <img src='no installed font.png'/></p>"));
    let of = |kind| pagination.warnings_of(kind).collect::<Vec<_>>();
    assert!(matches!(of(WarningKind::MissingFont)[..], [font] if font.contains("Chinese")));
    assert!(matches!(of(WarningKind::Picture)[..], [picture] if picture.contains("font.png")));
    assert!(of(WarningKind::Limit).is_empty());
}

#[test]
fn a_count_that_was_stored_without_kinds_is_still_read() {
    let stored = r#"{"sections":[[{"item":0,"part":0},{"start":1,"end":3}]],"pages":2,"contents":[1],
        "warnings":["a gull"],"loose_lines":0}"#;
    let pagination: Pagination = serde_json::from_str(stored).unwrap();
    assert_eq!(pagination.pages(), 2);
    assert_eq!(pagination.warnings(), ["a gull"]);
}

#[test]
fn passing_the_limit_on_css_or_on_a_table_is_told_and_costs_no_text() {
    let deep = format!("p {{ width: {}1px{} }}", "calc(".repeat(50_000), ")".repeat(50_000));
    let book = set(&deep, "<table><tr><td colspan='999999'>Wide</td><td>Next</td></tr></table>");
    let pagination = count(&book);
    let [css, table] = pagination.warnings() else { panic!("{:?}", pagination.warnings()) };
    assert!(css.contains("nested too deeply") && table.contains("64 columns"));
    assert!(texts(&book).concat().contains("Next"));
    assert!(
        count(&set("p { width: calc((1px)) }", "<table><tr><td colspan='64'>Wide</td></tr></table>"))
            .warnings()
            .is_empty()
    );
}

#[test]
fn everything_can_be_shared_between_threads() {
    fn shared<T: Send + Sync>(thing: T) -> T {
        thing
    }
    shared(Fonts::new());
    let book = shared(set("", &prose::paragraphs(20)));
    let [a, b] = std::thread::scope(|scope| {
        [0, 1].map(|_| scope.spawn(|| shared(pages(&book)))).map(|thread| thread.join().unwrap())
    });
    assert!(a.iter().map(glyphs).eq(b.iter().map(glyphs)));
}

#[test]
fn page_breaks_do_not_depend_on_what_was_set_before() {
    let chapter = |seed| format!("<p>{} <i>{}</i> שלום ∑</p>", prose::words(900, seed), prose::words(40, seed + 1));
    let fixture = (0..6).fold(fixture("", ""), |book, seed| book.chapter("Night", &chapter(seed)));
    let cold = Typesetter::new(fixture.open().into(), octavo_typeset::Fonts::built_in_only().into(), SETUP);
    let mut backwards: Vec<_> =
        std::iter::successors(Some(cold.last()), |id| cold.previous(*id)).map(|id| cold.text(id)).collect();
    backwards.reverse();

    count(&open(&fixture, octavo_typeset::PageSetup::new(300, 400, 21.0)));
    let warm = open(&fixture, SETUP);
    assert_eq!(count(&warm).pages() as usize, backwards.len());
    assert_eq!(texts(&warm), backwards);
}
