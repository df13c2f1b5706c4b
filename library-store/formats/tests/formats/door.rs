use std::path::Path;

use octavo_formats::{Format, title_from_name};
use octavo_pdf::fixture::PdfFixture;
use octavo_publication::fixture::Fixture;

use crate::archives::zip;
use crate::files::*;
use crate::palm::Half;
use crate::{fb2, markup};

fn pdf(title: &str) -> Vec<u8> {
    let mut pdf = PdfFixture::new(&format!("/Title ({title})"));
    pdf.text_page(&["The lamp was lit."], "");
    pdf.bytes()
}

#[test]
fn a_files_content_decides_its_format() {
    let books = [
        (Format::Epub, Fixture::new("Tides").chapter("One", "<p>Lit.</p>").bytes()),
        (Format::Pdf, pdf("Tides")),
        (Format::Pdf, [b"HTTP/1.1 200 OK\r\n\r\n".to_vec(), pdf("Tides")].concat()),
        (Format::Mobi, Half::mobi().bytes()),
        (Format::Azw3, Half::kf8().bytes()),
        (Format::Fb2, fb2::BOOK.into()),
        (Format::Cbz, zip(&[("1.png", b"1")])),
    ];
    for (format, bytes) in books {
        for name in ["a.epub", "a.pdf", "a.mobi", "a.fb2", "a.cbz", "a.txt", "a"] {
            assert_eq!(try_open(name, &bytes).map(|book| book.format), Ok(format), "as {name}");
        }
    }
}

#[test]
fn what_a_server_said_in_place_of_a_book_is_refused() {
    for name in ["a.epub", "a.pdf", "a.azw3", "a.cbz", "a.fb2"] {
        is_refused(name, markup::PAGE, "saved web page");
        is_refused(name, "403 Forbidden", "not a");
        is_refused(name, "", "empty");
    }
}

#[test]
fn other_kinds_of_file_are_refused_by_name() {
    is_refused("a.djvu", "AT&TFORM and so on", "DjVu");
    is_refused("a.doc", r"{\rtf1 and so on}", "RTF");
    is_refused("a.docx", zip(&[("[Content_Types].xml", b"<a/>"), ("media/1.png", &[0; 99])]), "something other");
    is_refused("a.bin", [0, 1, 2, 3, 4, 5, 6, 7, 0x80, 0x81].repeat(50), "not a book in a format");
    is_refused("a.txt", " \n ", "empty");
}

#[test]
fn a_title_that_a_program_filled_in_gives_way_to_the_files_name() {
    let junk = [
        "(pixel.eps)",
        "untitled",
        "Untitled-3",
        "Microsoft Word - x.doc",
        "Microsoft PowerPoint - talk",
        "a.pdf",
        "--",
    ];
    for title in junk {
        assert_eq!(open("the_lamp_keeper.pdf", pdf(title)).title(), "The Lamp Keeper", "{title}");
    }
    for title in ["Node.js", "1984", "The Unknown Shore", "Dr. No"] {
        assert_eq!(open("a.pdf", pdf(title)).title(), title);
    }
    assert_eq!(open("lamps.html", "<html><title>Untitled Document</title><p>Lit.").title(), "Lamps");
}

#[test]
fn a_files_name_is_tidied_into_a_title() {
    let cases = [
        ("war-of-the-worlds.pdf", "War of the Worlds"),
        ("The%20Lamp_Keeper (z-lib.org).FB2.ZIP", "The Lamp Keeper"),
        ("Isles (Vol. 2) [HQ].cbz", "Isles (Vol. 2)"),
        ("2301.01234v2.pdf", "2301.01234v2"),
        ("война_и_мир.txt", "Война и мир"),
        ("___.txt", "___.txt"),
    ];
    for (name, title) in cases {
        assert_eq!(title_from_name(Path::new(name)), title);
    }
}

#[test]
fn a_pdf_without_its_end_is_known_to_be_cut_short() {
    let bytes = pdf("Tides");
    assert!(!open("a.pdf", &bytes).is_cut_short);
    assert!(open("a.pdf", &bytes[..bytes.len() - 8]).is_cut_short);
    is_refused("a.pdf", &bytes[..40], "damaged");
}

#[test]
fn text_over_the_limit_is_refused_before_it_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.txt");
    std::fs::write(&path, "The lamp was lit.\n".repeat(1_000)).unwrap();
    std::fs::File::options().append(true).open(&path).unwrap().set_len(65 << 20).unwrap();
    let message = octavo_formats::open(&path, None).unwrap_err().to_string();
    assert!(message.contains("a.txt\" is over the size limit of 64 MiB"), "{message}");
}
