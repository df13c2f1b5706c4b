//! Text for spines, covers and panels.

use octavo_typeset::{LabelFace, LabelStyle};

use crate::book::FONTS;

const STYLE: LabelStyle =
    LabelStyle { face: LabelFace::Regular, size: 20.0, min_size: 20.0, max_width: 200, max_lines: 2 };

#[test]
fn a_label_is_as_large_as_its_text_and_none_of_it_is_cut_off() {
    for face in [LabelFace::Regular, LabelFace::Italic, LabelFace::Bold, LabelFace::SmallCaps] {
        let label = FONTS.label("Quay of Gulls", &LabelStyle { face, ..STYLE });
        let inked: Vec<_> = label.enumerate_pixels().filter(|(.., pixel)| pixel.0[0] > 128).map(|(x, ..)| x).collect();
        let left = *inked.iter().min().unwrap();
        let right = label.width() - 1 - inked.iter().max().unwrap();
        assert!((1..7).contains(&left) && (1..7).contains(&right), "{face:?}: {left} and {right}");
        assert_eq!(label.height(), 24);
    }
}

#[test]
fn lines_are_balanced() {
    let label = FONTS.label("The Keeper of the Lantern", &STYLE);
    assert_eq!(label.height(), 48);
    assert!(label.width() < 130, "{}", label.width());
}

#[test]
fn a_label_shrinks_before_it_is_shortened() {
    let title = "The Keeper of the Lantern";
    let one_line = LabelStyle { max_lines: 1, ..STYLE };
    let shrunk = FONTS.label(title, &LabelStyle { min_size: 10.0, ..one_line });
    assert!(shrunk.width() <= 200 && shrunk.height() < 24);
    let shortened = FONTS.label(title, &one_line);
    assert_eq!(shortened.height(), 24);
    assert_eq!(shortened, FONTS.label(&format!("{title} and the Tide"), &one_line));
}

#[test]
fn any_text_in_any_room_gives_an_image_that_fits() {
    for text in ["", " \n", "שלום עולם (1)", "\u{202e}\0", &"W".repeat(5000)] {
        for (size, max_width, max_lines) in [(20.0, 0, 0), (f32::NAN, 30, 1), (-3.0, 50, 3), (300.0, 40, 2)] {
            let label = FONTS.label(text, &LabelStyle { size, min_size: size / 2.0, max_width, max_lines, ..STYLE });
            assert!((1..=max_width.max(1)).contains(&label.width()) && label.height() >= 1);
        }
    }
}
