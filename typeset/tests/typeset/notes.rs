//! Links, and the notes that they call up.

use octavo_publication::{ItemIndex, Locator};
use octavo_typeset::{LinkTarget, PageLink, Typesetter};

use crate::book::*;
use crate::prose;

fn links(book: &Typesetter) -> Vec<PageLink> {
    pages(book).iter().flat_map(|page| book.links(page)).collect()
}

/// The text of the note that each link calls up, or a dash if it calls up none.
fn notes(css: &str, body: &str) -> Vec<String> {
    let book = with_typography(&fixture(css, body), |typography| typography.footnotes = false);
    let note = |link: PageLink| match link.target {
        LinkTarget::Note(place) => book.note(&place, 300, DAY).unwrap().text,
        _ => "-".into(),
    };
    links(&book).into_iter().map(note).collect()
}

#[test]
fn links_lead_into_the_book_or_out_of_it_and_nowhere_else() {
    let body = "<p><a href='c2.xhtml#b'>the  end</a> <a href='https://example.org/'><img src='sea.png' alt='Sea'/></a> \
        <a href='file:///etc/hosts'>file</a> <a href='gone.xhtml'>gone</a> <a hidden='' href='c2.xhtml'>hidden</a></p>";
    let book = open(&fixture("", body).chapter("Dawn", "<p>One</p><p id='b'>Two</p>"), SETUP);
    let [inside, outside] = &links(&book)[..] else { panic!() };
    let LinkTarget::Place(place) = &inside.target else { panic!() };
    assert_eq!((&*inside.label, place.item, &*place.quote.after), ("the end", ItemIndex(1), "Two"));
    assert_eq!((&*outside.label, &outside.target), ("Sea", &LinkTarget::Outside("https://example.org/".into())));
    assert!(inside.rects[0].right() < outside.rects[0].x);
}

#[test]
fn a_marked_note_is_set_whole_though_it_is_hidden() {
    let body = "<p>Tide<a epub:type='noteref' href='#n'>see</a></p>\
        <div hidden=''><aside epub:type='footnote' id='n'><p>First.</p><p>Second.</p></aside><aside>Other.</aside></div>";
    assert_eq!(notes("aside { display: none }", body), ["First.\nSecond."]);
}

#[test]
fn a_plain_sign_calls_a_note_and_its_link_back_does_not() {
    for sign in
        ["<sup><a id='r' href='#n'>1</a></sup>", "<a id='r' href='#n'>[1]</a>", "<a id='r' class='up' href='#n'>1</a>"]
    {
        let body = format!(
            "<p>Tide{sign} rose.</p><hr/><p><a id='n' href='#r'>[1]</a> Ebb.</p><p>More.</p><p id='m'>Next.</p>"
        );
        assert_eq!(notes(".up { vertical-align: super }", &body), ["[1] Ebb.\nMore.", "-"], "{sign}");
    }
}

#[test]
fn a_page_number_in_an_index_calls_no_note() {
    assert_eq!(notes("", "<p id='p'>Tides.</p><p>Tides, <a href='#p'>12</a></p>"), ["-"]);
}

#[test]
fn notes_end_where_the_next_begins_however_they_are_listed() {
    let calls = "<p>Tide<a href='#a'>*</a> and moon<a href='#b'>†</a></p>";
    for (list, expected) in [
        ("<ol><li id='a'><p>Ebb.</p><p>Flow.</p></li><li id='b'>Full.</li></ol>", ["1. Ebb.\nFlow.", "2. Full."]),
        ("<div><a id='a'></a>Ebb.<br/>Flow.<br/><a id='b'></a>Full.</div>", ["Ebb.\nFlow.", "Full."]),
        ("<a id='a'></a><p class='n'>Ebb.</p><p>Text.</p><a id='b'></a><p class='n'>Full.</p>", ["Ebb.", "Full."]),
        ("<a id='a'></a><p>Ebb.</p><p>Flow.</p><a id='b'></a><p>Full.</p>", ["Ebb.\nFlow.", "Full."]),
        ("<dl><dt id='a'>*</dt><dd>Ebb.</dd><dt id='b'>†</dt><dd>Full.</dd></dl>", ["*\nEbb.", "†\nFull."]),
    ] {
        assert_eq!(notes("", &format!("{calls}{list}")), expected, "{list}");
    }
}

#[test]
fn a_note_is_as_wide_as_asked_and_as_tall_as_it_needs_within_a_bound() {
    let size = |words| {
        let book = set("", &format!("<aside>{}</aside>", prose::words(words, 1)));
        book.note(&Locator::start(), 200, NIGHT).unwrap().picture.dimensions()
    };
    let [short, long, endless] = [2, 200, 9000].map(size);
    assert!(short.0 == 200 && short.1 < 50 && long.1 > 600 && (8000..=8192).contains(&endless.1));
    assert!(set("", "").note(&Locator::start(), 200, DAY).is_none());
}

#[test]
fn nothing_in_the_head_is_a_note() {
    let files = fixture("", "<p>Tide <a epub:type='noteref' href='#n'>1</a></p>").files();
    let files = files.replace("OPS/c1.xhtml", "<title>", "<title id='n' epub:type='footnote'>");
    let book = Typesetter::new(files.open().into(), FONTS.clone(), SETUP);
    assert!(matches!(links(&book)[0].target, LinkTarget::Place(_)));
}

#[test]
fn a_note_is_found_whole_however_it_is_built() {
    let call = "<p>Tide<sup><a id='r' href='#a'>1</a></sup> rose.</p><hr/>";
    for (list, expected) in [
        (
            "<dl id='a'><dt>[<a href='#r'>←1</a>]</dt><dd><p>Ebb.</p></dd></dl><dl id='b'><dt>[2]</dt><dd>Full.</dd></dl>",
            "[←1]\nEbb.",
        ),
        (
            "<dl><dt id='a'>[<a href='#r'>1</a>]</dt><dd>Ebb.</dd><dd>Flow.</dd><dt>[2]</dt><dd>Full.</dd></dl>",
            "[1]\nEbb.\nFlow.",
        ),
        ("<h2 id='a'>1</h2><p>Ebb.</p><p>Flow.</p><h2 id='b'>2</h2><p>Full.</p>", "1\nEbb.\nFlow."),
        (
            "<div id='a'><div><p>Note 1</p></div><p id='x'>Ebb.</p></div><div id='b'><p>2</p><p>Full.</p></div>",
            "Note 1\nEbb.",
        ),
        (
            "<p class='n' id='a'>1. Ebb:</p><blockquote>Low.</blockquote><p class='m'>Flow.</p><p class='n' id='b'>2. Full.</p>",
            "1. Ebb:\nLow.\nFlow.",
        ),
        ("<p>[<a id='a' href='#r'>1</a>] Ebb.</p><p>[<a id='b' href='#r'>2</a>] Full.</p>", "[1] Ebb."),
        ("<table><tr><td id='a'>[1]</td><td>Ebb.</td></tr><tr><td>[2]</td><td>Full.</td></tr></table>", "[1]\nEbb."),
    ] {
        assert_eq!(notes("", &format!("{call}{list}"))[0], expected, "{list}");
    }
}

#[test]
fn an_icon_calls_a_note_but_a_linked_picture_does_not() {
    let list = "<ol><li id='a'>Ebb.</li></ol>";
    assert_eq!(notes("", &format!("<p>Tide<sup><a href='#a'><img src='sea.png'/></a></sup></p>{list}")), ["1. Ebb."]);
    assert_eq!(notes("", &format!("<p>Tide <a href='#a'><img src='sea.png'/></a></p>{list}")), ["-"]);
}
