use octavo_formats::Format;
use octavo_publication::{Direction, ItemIndex, Layout};

use crate::files::*;
use crate::palm::{COVER, Half, PICTURE, palm_doc};

#[test]
fn both_kinds_have_their_metadata_contents_notes_and_pictures() {
    for (half, format) in [(Half::mobi(), Format::Mobi), (Half::kf8(), Format::Azw3)] {
        let book = open("a.azw", half.bytes());
        assert_eq!((book.format, book.title(), book.authors()), (format, "Tides & Lamps", vec!["Ada Lovell"]));
        assert_eq!(book.outline(), ["Dusk", "Notes"]);
        assert!(book.at_entry(0).starts_with("DuskThe ") && book.at_entry(1).starts_with("Notes"));
        assert_eq!(book.follow("1"), "With colza oil.");
        assert_eq!(book.read(book.cover().unwrap()).unwrap(), COVER);
        assert_eq!(book.pictures(), [COVER, PICTURE]);
        assert_eq!((book.warned().as_str(), book.is_cut_short), ("", false));
    }
}

#[test]
fn packed_text_comes_back_whole_across_records() {
    let paragraphs = open("a.mobi", Half::mobi().bytes()).all("p");
    assert_eq!(paragraphs[0], "The café lamp was lit.1");
    assert_eq!(paragraphs[1..151], ["A gull slept on the rail all night."; 150]);
}

#[test]
fn a_combined_file_gives_its_newer_half_with_its_styles() {
    let book = open("a.mobi", Half::mobi().combined(Half::kf8()));
    assert!(book.format == Format::Azw3 && book.text().contains("The newer lamp"));
    let chapter = book.document(ItemIndex(1));
    let sheet = chapter.nodes().find(|node| node.name() == "link").unwrap().attribute("href").unwrap();
    let sheet = book.resolve(&book.reading_order()[1].href, sheet).unwrap();
    assert_eq!(book.read_text(&sheet).unwrap(), "p { color: teal }");
}

#[test]
fn a_combined_file_that_is_cut_short_gives_its_older_half_and_says_so() {
    let bytes = Half::mobi().combined(Half::kf8());
    let book = open("a.mobi", &bytes[..bytes.len() - 500]);
    assert!(book.format == Format::Mobi && book.text().contains("The café lamp"));
    assert!(book.is_cut_short && book.warned().contains("cut short"));
}

#[test]
fn direction_and_fixed_layout_are_kept() {
    let book = open("a.azw3", Half::kf8().state(122, "true").state(527, "rtl").bytes());
    assert_eq!((book.metadata().layout, book.metadata().direction), (Layout::Fixed, Direction::Rtl));
}

#[test]
fn drm_is_refused_by_name_in_either_half() {
    is_refused("a.azw", Half::mobi().with_drm().bytes(), "DRM");
    is_refused("a.azw3", Half::kf8().with_drm().bytes(), "DRM");
    is_refused("a.mobi", Half::mobi().combined(Half::kf8().with_drm()), "DRM");
    is_refused("a.azw", b"\xeaDRMION\xee and so on", "DRM");
    is_refused("a.azw", b"CONT\x02\0 and so on", "KFX");
}

#[test]
fn the_oldest_drm_is_told_from_a_place_that_a_palm_has_saved() {
    assert!(open("a.prc", palm_doc("The lamp was lit.", &[0, 1, 7, 7])).text().contains("The lamp was lit."));
    is_refused("a.prc", palm_doc("The lamp was lit.", &[&[0, 1][..], &[7; 16]].concat()), "DRM");
}

#[test]
fn a_file_that_ends_before_its_text_is_refused() {
    let bytes = Half::mobi().bytes();
    for length in [70, 100, 300] {
        is_refused("a.mobi", &bytes[..length], "cut short");
    }
}
