//! Each way that a book can point at its cover.

use octavo_publication::fixture::{Files, Fixture, page};

use crate::lantern::*;

const FRAME: &str = r#"<svg xmlns="http://www.w3.org/2000/svg"><image xlink:href="art.png"/></svg>"#;

fn undeclared() -> Fixture {
    fixture().resource("other.png", "image/png", *b"other").resource("art.png", "image/png", *b"picture")
}

fn guided(book: Fixture, reference: &str) -> Files {
    book.files().replace(
        OPF,
        "</package>",
        &format!("<guide><reference type='cover' href='{reference}'/></guide></package>"),
    )
}

fn cover(files: Files) -> Option<String> {
    files.open().cover().map(|href| href.file_name().to_owned())
}

#[test]
fn a_book_with_only_illustrations_has_no_cover() {
    let illustrated =
        undeclared().files().replace("OPS/c1.xhtml", LINES[0], &format!("<img src='art.png'/>{}", LINES[0].repeat(20)));
    assert_eq!(cover(illustrated), None);
}

#[test]
fn the_cover_meta_holds_an_id_or_a_path() {
    let by_id = undeclared().metadata("<meta content='front' name='cover'/>").files().replace(
        OPF,
        "id=\"art.png",
        "id=\"front",
    );
    assert_sound(&by_id.open());
    assert_sound(&undeclared().metadata("<meta name='cover' content='./ART.png'/>").files().open());
}

#[test]
fn the_guide_names_a_picture_or_a_page_that_shows_one() {
    assert_sound(&guided(undeclared(), "art.png").open());
    for body in [FRAME, "<div><img src='gone.png'/><img src='art.png'/></div>"] {
        assert_sound(
            &guided(undeclared().resource("front.xhtml", "application/xhtml+xml", page("Front", body)), "front.xhtml")
                .open(),
        );
    }
}

#[test]
fn the_landmarks_name_a_cover_page() {
    let landmarks = "<nav epub:type='landmarks'><a epub:type='cover' href='c2.xhtml'>Cover</a></nav></body>";
    let files =
        undeclared().files().replace(NAV, "</body>", landmarks).replace(NIGHT, LINES[1], "<img src='art.png'/>");
    assert_eq!(cover(files).unwrap(), "art.png");
}

#[test]
fn an_svg_cover_is_kept_unless_it_only_frames_a_picture() {
    assert_sound(&undeclared().cover("front.svg", "image/svg+xml", FRAME).open());
    let lettered = FRAME.replace("</svg>", "<text>Lantern</text></svg>");
    assert_eq!(cover(undeclared().cover("front.svg", "image/svg+xml", lettered).files()).unwrap(), "front.svg");
}

#[test]
fn a_picture_called_cover_serves_when_the_declared_one_is_missing() {
    let named = ["backcover.jpg", "discovery.jpg", "Cover_1.jpg"].into_iter();
    let book =
        named.fold(fixture().cover("art.png", "image/png", []), |book, name| book.resource(name, "image/jpeg", []));
    assert_eq!(cover(book.files().remove("OPS/art.png")).unwrap(), "Cover_1.jpg");
}

#[test]
fn a_first_page_that_is_a_picture_is_the_cover() {
    assert_eq!(
        cover(undeclared().files().replace("OPS/c1.xhtml", LINES[0], "<img src='art.png'/>")).unwrap(),
        "art.png"
    );
    assert_eq!(cover(Fixture::new("Comic").item("1.jpg", "image/jpeg", []).files()).unwrap(), "1.jpg");
}
