use octavo_formats::Format;
use octavo_publication::{Direction, Layout, limits};

use crate::archives::*;
use crate::files::*;

pub const INFO: &[u8] = br#"<?xml version="1.0"?><ComicInfo><Series>The Isles</Series><Number>3</Number><Title>Dusk</Title>
<Writer>Ada Lovell, Bo Ek</Writer><Manga>YesAndRightToLeft</Manga>
<Pages><Page Image="0" Type="Deleted"/><Page Image="1" Bookmark="Opening"/><Page Image="2" Type="FrontCover"/></Pages></ComicInfo>"#;

fn packings(entries: &Entries) -> [(Format, Vec<u8>); 4] {
    [
        (Format::Cbz, zip(entries)),
        (Format::Cbr, rar(entries, false)),
        (Format::Cb7, seven_zip(entries, false)),
        (Format::Cb7, seven_zip(entries, true)),
    ]
}

#[test]
fn pages_come_in_a_persons_order_through_folders_and_junk_is_passed_over() {
    let entries: &Entries = &[
        ("v1/Chapter 10/1.png", b"5"),
        ("v1/Chapter 2/p10.jpg", b"4"),
        ("v1/Chapter 2/P9.JPG", b"3"),
        ("v1/Chapter 2/p01.jxl", b"2"),
        ("v1/cover.webp", b"1"),
        ("v1/Thumbs.db", b"x"),
        ("v1/.hidden.png", b"x"),
        ("__MACOSX/v1/._cover.webp", b"x"),
    ];
    for (format, bytes) in packings(entries) {
        // The name claims another kind of archive, as many do.
        let book = open("[Scans] the_isles_03 (2011) (digital).cbr", bytes);
        assert_eq!((book.format, book.title(), book.metadata().layout), (format, "The Isles 03", Layout::Fixed));
        assert_eq!(book.pictures().concat(), b"12345");
        assert_eq!(book.outline(), ["Chapter 2", "Chapter 10"]);
        assert_eq!(book.read(book.cover().unwrap()).unwrap(), b"1");
    }
}

#[test]
fn comic_info_gives_the_title_series_direction_cover_and_bookmarks() {
    for (_, bytes) in packings(&[("1.png", b"1"), ("2.png", b"2"), ("3.png", b"3"), ("ComicInfo.xml", INFO)]) {
        let book = open("a.cbz", bytes);
        assert_eq!((book.title(), book.authors()), ("The Isles #3: Dusk", vec!["Ada Lovell", "Bo Ek"]));
        assert_eq!(
            (book.metadata().series.as_ref().unwrap().index, book.metadata().direction),
            (Some(3.0), Direction::Rtl)
        );
        assert_eq!((book.pictures().concat(), book.outline()), (b"23".to_vec(), vec!["Opening".to_owned()]));
        assert_eq!(book.read(book.cover().unwrap()).unwrap(), b"3");
    }
}

#[test]
fn opening_reads_no_page_and_a_header_can_be_read_alone() {
    let mut random = fastrand::Rng::with_seed(1);
    let page: Vec<u8> = (0..200_000).map(|_| random.u8(..)).collect();
    let mut bytes = zip(&[("1.png", &page), ("2.png", &page)]);
    // Reading either page to its end would find this damage.
    for at in [150_000, 350_000] {
        bytes[at] ^= 0xff;
    }
    let book = open("a.cbz", bytes);
    for item in book.reading_order() {
        assert_eq!(book.read_start(&item.href, 1_000), page[..1_000]);
    }
    assert_eq!(book.warned(), "");
    book.pictures();
    assert!(book.warned().contains("\"1.png\" is damaged"));
}

#[test]
fn a_damaged_page_costs_only_itself() {
    let mut bytes = rar(&[("1.png", b"first"), ("2.png", b"second"), ("3.png", b"third")], false);
    let at = bytes.windows(6).position(|window| window == b"second").unwrap();
    bytes[at] = b'S';
    let book = open("a.cbr", bytes);
    assert_eq!(book.pictures().concat(), b"firstthird");
    assert!(book.warned().contains("\"2.png\" cannot be read: its checksum is wrong"), "{}", book.warned());
}

#[test]
fn an_archive_that_is_cut_short_is_salvaged_or_refused() {
    let entries: &Entries = &[("1.png", &[1; 300]), ("2.png", &[2; 300])];
    let bytes = zip(entries);
    let book = open("a.cbz", &bytes[..bytes.len() - 60]);
    assert!(book.is_cut_short && book.pictures().len() == 2);
    let bytes = seven_zip(entries, true);
    is_refused("a.cb7", &bytes[..bytes.len() - 30], "cut short");
    let bytes = rar(entries, false);
    is_refused("a.cbr", &bytes[..30], "cut short");
}

#[test]
fn a_password_or_other_contents_are_refused_by_name() {
    is_refused("a.cbr", rar(&[("1.png", &[0; 16])], true), "password");
    for (_, bytes) in packings(&[("setup.exe", b"a program"), ("icon.png", b"1")]) {
        is_refused("a.bin", bytes, "something other than a book");
    }
    is_refused("a.cbz", zip(&[("1.tif", b"1")]), "TIF pictures");
}

#[test]
fn archives_have_an_epubs_limits() {
    let names: Vec<String> = (0..=limits::ENTRIES).map(|number| format!("{number}.png")).collect();
    let entries: Vec<(&str, &[u8])> = names.iter().map(|name| (name.as_str(), &b"1"[..])).collect();
    is_refused("a.cbr", rar(&entries, false), "over the limit of 100000 files");

    let mut bytes = zip(&[("1.png", b"1"), ("2.png", b"2")]);
    let record = bytes.windows(4).rposition(|window| window == b"PK\x01\x02").unwrap();
    bytes[record + 24..record + 28].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    let book = open("a.cbz", bytes);
    assert!(book.reading_order().len() == 1 && book.warned().contains("\"2.png\" is over the size limit of 256 MiB"));
}

#[test]
fn a_zipped_text_with_its_illustrations_is_no_comic() {
    let text = "The lamp was lit. ".repeat(3_000);
    is_refused("a.zip", zip(&[("a.txt", text.as_bytes()), ("1.png", &vec![1; 100_000])]), "something other than");
}
