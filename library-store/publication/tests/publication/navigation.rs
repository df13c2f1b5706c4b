//! Contents from the nav document, the NCX or the headings; the page list; the landmarks.

use octavo_publication::fixture::{Files, Fixture, page};
use octavo_publication::{CharOffset, Publication};

use crate::lantern::*;

fn with_nav(body: &str) -> Files {
    files().set(NAV, page("Contents", body))
}

fn point(label: &str, source: &str, inner: &str) -> String {
    format!(
        "<navPoint playOrder='{}'><navLabel>\n<text>{label}</text></navLabel><content src='{source}'/>{inner}</navPoint>",
        label.len()
    )
}

fn with_ncx(xml: &str) -> Files {
    files().remove(NAV).set(NCX, format!("<ncx>{xml}</ncx>"))
}

/// Each entry as its depth, label and item.
fn outline(book: &Publication) -> String {
    book.contents().iter().map(|entry| format!("{}:{}:{} ", entry.depth, entry.label, entry.target.item.0)).collect()
}

#[test]
fn either_contents_file_is_enough() {
    assert_sound(&files().remove(NCX).open());
    assert_sound(&files().remove(NAV).replace(OPF, r#" toc="ncx""#, "").open());
}

#[test]
fn the_nav_beats_the_ncx() {
    assert_sound(&files().replace(NCX, "Dusk", "Old").open());
}

#[test]
fn the_ncx_beats_a_nav_that_leads_nowhere() {
    assert_sound(&with_nav("<nav epub:type='toc'><ol><li><span>One</span></li></ol></nav>").open());
    assert_sound(&files().replace(NAV, "c2.xhtml", "gone.xhtml").open());
    assert_sound(&files().set(NAV, "").open());
}

#[test]
fn references_start_from_the_contents_files_own_folder() {
    let moved = files().remove(NCX).replace(NAV, "href=\"c", "href=\"../c").set("OPS/nav/c1.xhtml", "decoy");
    assert_sound(&moved.rename(NAV, "OPS/nav/nav.xhtml").replace(OPF, "nav.xhtml", "nav/nav.xhtml").open());
}

#[test]
fn a_nested_nav_is_flattened_with_depths() {
    let book = with_nav(
        "<nav epub:type='landmarks'><a href='c1.xhtml'>Start</a></nav>
         <nav epub:type='toc'><h2>Contents</h2><ol>
           <li><span>Part <b>One</b></span><ol>
             <li><a href='c1.xhtml'>Dusk<br/>falls</a><ol hidden=''><li><a href='c2.xhtml#x'><ruby>夜<rt>よる</rt></ruby></a></li></ol></li>
           </ol></li>
           <li><a href='c3.xhtml'><img src='art.png' alt='Morning'/></a></li>
         </ol></nav>",
    )
    .open();
    assert_eq!(outline(&book), "0:Part One:0 1:Dusk falls:0 2:夜:1 0:Morning:2 ");
    assert_eq!(book.contents()[2].target.fragment.as_deref(), Some("x"));
}

#[test]
fn an_ncx_keeps_the_order_written_whatever_its_play_order() {
    let inner = point("", "c1.xhtml", &point("Salt & Smoke", "c2.xhtml", ""));
    let xml =
        format!("<navMap>{}{}</navMap>", point("Longest label", "c1.xhtml", &inner), point("End", "c3.xhtml", ""));
    assert_eq!(outline(&with_ncx(&xml).open()), "0:Longest label:0 1:Salt & Smoke:1 0:End:2 ");
}

#[test]
fn without_contents_files_the_headings_serve() {
    assert_sound(&files().remove(NAV).remove(NCX).open());
    let body = "<h2 id='a'>One</h2><p>Text</p><h3>Part</h3><h4>Aside</h4><h2> </h2>";
    let book = Fixture::new("Any").chapter("Page", body).files().remove(NAV).remove(NCX).open();
    assert_eq!(outline(&book), "0:One:0 1:Part:0 ");
    let offset = |entry: &octavo_publication::ContentsEntry| {
        book.document(entry.target.item).offset_of_id(entry.target.fragment.as_ref()?)
    };
    assert_eq!(book.contents().iter().map(offset).collect::<Vec<_>>(), [Some(CharOffset(0)), Some(CharOffset(7))]);
}

#[test]
fn without_headings_the_chapters_titles_serve() {
    let book = Fixture::new("Any").chapter("One", "<p>a</p>").chapter("One", "<p>b</p>").chapter("Two", "<p>c</p>");
    assert_eq!(outline(&book.files().remove(NAV).remove(NCX).open()), "0:One:0 0:Two:2 ");
}

#[test]
fn the_page_list_comes_from_the_nav_or_the_ncx() {
    let nav = with_nav("<nav epub:type='page-list'><ol><li><a href='c2.xhtml#p9'>ix</a></li></ol></nav>");
    let ncx =
        with_ncx(&format!("<pageList>{}</pageList>", point("ix", "c2.xhtml#p9", "").replace("navPoint", "pageTarget")));
    for book in [nav.open(), ncx.open()] {
        let [mark] = book.page_list() else { panic!("one page") };
        assert_eq!((mark.label.as_str(), mark.target.item.0, mark.target.fragment.as_deref()), ("ix", 1, Some("p9")));
    }
}

#[test]
fn landmarks_come_from_the_nav_or_the_guide() {
    let nav = with_nav(
        "<nav epub:type='landmarks'><ol><li><a epub:type='bodymatter' href='c2.xhtml'>Begin</a></li></ol></nav>",
    );
    let guide = files().replace(
        OPF,
        "</package>",
        "<guide><reference type='text' title='Begin' href='c2.xhtml'/></guide></package>",
    );
    for book in [nav.open(), guide.open()] {
        let [landmark] = book.landmarks() else { panic!("one landmark") };
        assert_eq!(
            (landmark.kind.as_str(), landmark.label.as_str(), landmark.target.item.0),
            ("bodymatter", "Begin", 1)
        );
    }
}
