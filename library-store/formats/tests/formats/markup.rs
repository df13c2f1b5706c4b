//! Markdown and HTML.

use octavo_formats::Format;
use octavo_publication::Direction;

use crate::files::*;

pub const MARKDOWN: &str = "---\ntitle: Tides\nauthor: [Ada Lovell, Bo Ek]\nlang: en\n---\n
# At dusk\n\nThe lamp[^oil] was *lit*. See [the night](#at-night).\n\n## At night\n\n| a | b |\n|---|---|\n| 1 | 2 |\n
```\none\n\ntwo\n```\n\n![A chart](../outside.png)\n\n[^oil]: With colza oil.\n";

pub const PAGE: &str = r#"<!DOCTYPE html><html lang="he" dir="rtl"><meta charset="windows-1255"><title>מגדלור</title>
<meta name="author" content="Lovell, Ada"><script>hidden()</script><h1>ערב</h1><p>המנורה דלקה<br>כל הלילה<h2>לילה</h2>
<img src="data:image/png;base64,bGFtcA=="><img src="file:///etc/hostname"><img src="https://example.org/a.png">"#;

#[test]
fn markdown_has_its_front_matter_headings_links_notes_tables_and_code() {
    let book = open("a.md", MARKDOWN);
    assert_eq!((book.title(), book.authors()), ("Tides", vec!["Ada Lovell", "Bo Ek"]));
    assert_eq!(book.outline(), ["At dusk", "-At night"]);
    assert!(book.follow("the night").starts_with("At night"));
    assert_eq!(book.follow("1"), "1 With colza oil.");
    assert_eq!([book.all("td"), book.all("em"), book.all("pre")], [&["1", "2"][..], &["lit"], &["one two"]]);
}

#[test]
fn markdown_is_known_without_its_ending_and_takes_its_first_heading_as_title() {
    let book = open("README", "# Lamps\n\nA **bright** one.\n\n## Oil\n\nSee [this](#oil).\n");
    assert_eq!((book.format, book.title()), (Format::Markdown, "Lamps"));
}

#[test]
fn a_web_page_has_its_own_encoding_and_no_file_but_itself() {
    let book = open("a.html", encoding_rs::WINDOWS_1255.encode(PAGE).0);
    assert_eq!((book.format, book.title(), book.authors()), (Format::Html, "מגדלור", vec!["Ada Lovell"]));
    assert_eq!((book.metadata().direction, book.outline()), (Direction::Rtl, vec!["ערב".into(), "-לילה".into()]));
    assert_eq!(book.pictures(), [b"lamp"]);
    assert!(!book.text().contains("hidden"));
}

#[test]
fn markdown_reads_the_same_with_any_line_ending() {
    let text = open("a.md", MARKDOWN).text();
    for ending in ["\r\n", "\r"] {
        assert_eq!(open("a.md", MARKDOWN.replace('\n', ending)).text(), text);
    }
}
