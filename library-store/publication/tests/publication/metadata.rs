//! Titles, authors, series and the rest, by EPUB 2's conventions and EPUB 3's.

use octavo_publication::{Author, Direction, Metadata, Series, Spread};

use crate::lantern::*;

fn metadata(xml: &str) -> Metadata {
    fixture().metadata(xml).open().metadata().clone()
}

fn names(xml: &str) -> Vec<(String, String)> {
    metadata(xml).authors.into_iter().map(|author| (author.name, author.sort_name)).collect()
}

#[test]
fn the_main_title_beats_the_first() {
    assert_eq!(metadata("<dc:title>Second</dc:title>").title, "Lantern");
    let main = metadata(
        r##"<dc:title id="t">The Main</dc:title><meta refines="#t" property="title-type">main</meta>
            <meta refines="#t" property="file-as">Main, The</meta>"##,
    );
    assert_eq!((main.title.as_str(), main.sort_title.as_deref()), ("The Main", Some("Main, The")));
}

#[test]
fn sort_names_come_from_attributes_or_refinements() {
    let both = names(
        r##"<dc:creator opf:file-as="Second, Z">Z the Second</dc:creator>
            <dc:creator id="a">A the First</dc:creator><meta refines="#a" property="file-as">First, A</meta>"##,
    );
    assert_eq!(both, [("Z the Second".into(), "Second, Z".into()), ("A the First".into(), "First, A".into())]);
}

#[test]
fn a_name_with_no_sort_form_is_filed_under_its_surname() {
    for (name, filed) in [
        ("Given Middle Family", "Family, Given Middle"),
        ("Given Family Jr.", "Family, Given Jr."),
        ("Family, Given", "Family, Given"),
        ("Anonymous", "Anonymous"),
        ("", ""),
    ] {
        assert_eq!(Author::new(name).sort_name, filed);
    }
}

#[test]
fn illustrators_are_authors_only_when_nobody_else_is() {
    let illustrator = r#"<dc:creator opf:role="ill">Illustrator</dc:creator>"#;
    let writer = r##"<dc:creator id="w">Writer</dc:creator><meta refines="#w" property="role">aut</meta>"##;
    assert_eq!(
        names(&format!("{illustrator}{writer}<dc:creator>Writer</dc:creator>")),
        [("Writer".into(), "Writer".into())]
    );
    assert_eq!(names(illustrator)[0].0, "Illustrator");
}

#[test]
fn series_come_from_collections_or_from_calibre() {
    let collection = r##"<meta property="belongs-to-collection" id="s">Box</meta><meta refines="#s" property="collection-type">set</meta>
        <meta property="belongs-to-collection" id="c">Tides</meta><meta refines="#c" property="group-position">2</meta>"##;
    let calibre = r#"<meta name="calibre:series" content="Tides"/><meta name="calibre:series_index" content="1.5"/>"#;
    let tides = |index| Some(Series { name: "Tides".to_owned(), index });
    assert_eq!(metadata(collection).series, tides(Some(2.0)));
    assert_eq!(metadata(calibre).series, tides(Some(1.5)));
    assert_eq!(metadata(&calibre.replace("1.5", "NaN")).series, tides(None));
}

#[test]
fn a_description_loses_its_markup_and_keeps_its_paragraphs() {
    for written in [
        "&lt;p&gt;A &lt;b&gt;good&lt;/b&gt; read.&lt;/p&gt;&lt;p&gt;Buy it.",
        "<p>A <b>good</b>\n read.</p><p>Buy it.</p>",
    ] {
        let description = metadata(&format!("<dc:description>{written}</dc:description>")).description;
        assert_eq!(description.as_deref(), Some("A good read.\nBuy it."));
    }
}

#[test]
fn subjects_publisher_date_and_spread_are_read() {
    let book = metadata(
        r#"<dc:subject>Sea</dc:subject><dc:subject> Sea </dc:subject><dc:subject/><dc:subject>Birds</dc:subject>
           <dc:date opf:event="modification">2020</dc:date><dc:date opf:event="publication">1851-10-18</dc:date>
           <dc:publisher>Press</dc:publisher><meta property="rendition:spread">none</meta>"#,
    );
    assert_eq!(book.subjects, ["Sea", "Birds"]);
    assert_eq!((book.published.as_deref(), book.publisher.as_deref()), (Some("1851-10-18"), Some("Press")));
    assert_eq!(book.spread, Spread::Never);
}

#[test]
fn direction_is_stated_or_follows_the_language() {
    let direction = |files: octavo_publication::fixture::Files| files.open().metadata().direction;
    assert_eq!(direction(files()), Direction::Ltr);
    assert_eq!(direction(fixture().right_to_left().files()), Direction::Rtl);
    assert_eq!(direction(fixture().language("he-IL").files()), Direction::Rtl);
    assert_eq!(
        direction(fixture().language("ar").right_to_left().files().replace(OPF, "\"rtl\"", "\"ltr\"")),
        Direction::Ltr
    );
}

#[test]
fn a_mixed_name_that_runs_from_right_to_left_says_so_in_its_text() {
    let name = |attribute: &str, name: &str| names(&format!("<dc:creator {attribute}>{name}</dc:creator>")).remove(0).0;
    assert_eq!(name("dir='rtl'", "W3C ישראל"), "\u{200f}W3C ישראל");
    assert_eq!(name("dir='auto'", "W3C ישראל"), "W3C ישראל");
    assert_eq!(name("dir='rtl'", "Plain Name"), "Plain Name");
}
