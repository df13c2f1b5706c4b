//! What the reader may choose.

use std::collections::HashSet;
use std::sync::Arc;

use octavo_typeset::{BodyFace, Fonts, LineSpacing, Margins, Page, Preferences, Typesetter};

use crate::book::*;
use crate::prose;

fn book(change: impl FnOnce(&mut Preferences)) -> Typesetter {
    let mut preferences = Preferences::default();
    change(&mut preferences);
    let fonts = Fonts::with_installed([notosans::REGULAR_TTF.to_vec(), notosans::BOLD_TTF.to_vec()]);
    assert_eq!(fonts.families(), ["Noto Sans"]);
    let book = fixture("", &format!("<p>{}</p>", prose::words(300, 3)));
    Typesetter::with_preferences(book.open().into(), Arc::new(fonts), SETUP, preferences)
}

fn page(change: impl FnOnce(&mut Preferences)) -> Page {
    pages(&book(change)).remove(0)
}

#[test]
fn line_spacing_scales_the_leading() {
    let pitch = |factor| {
        let lines = lines(&page(|choice| choice.line_spacing = LineSpacing::new(factor)));
        lines[1][0].y - lines[0][0].y
    };
    assert_eq!([0.0, 1.0, 1.5, f32::NAN].map(pitch), [18.0, 21.0, 32.0, 21.0]);
}

#[test]
fn wider_margins_leave_less_text() {
    let lengths = [Margins::Wide, Margins::Normal, Margins::Narrow]
        .map(|margins| page(|choice| choice.margins = margins))
        .map(|page| (right_end(&lines(&page)[1]), -lines(&page)[0][0].y));
    assert!(lengths.is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1), "{lengths:?}");
}

#[test]
fn justification_and_hyphenation_can_be_turned_off() {
    let rag = |page: Page| {
        let ends = lines(&page)[..12].iter().map(|line| right_end(line)).collect::<Vec<_>>();
        ends.iter().copied().fold(0.0, f32::max) - ends.iter().copied().fold(f32::MAX, f32::min)
    };
    assert!(rag(page(|_| ())) < 5.0 && rag(page(|choice| choice.justify = false)) > 15.0);
    let has_hyphens = |page: Page| glyphs(&page).iter().any(|glyph| glyph.offset.is_none());
    assert!(has_hyphens(page(|_| ())) && !has_hyphens(page(|choice| choice.hyphenate = false)));
}

#[test]
fn an_installed_face_sets_the_text_and_an_unknown_one_does_not() {
    let with = |name: &str| glyphs(&page(|choice| choice.body_face = BodyFace::Installed(name.into())));
    assert_ne!(with("Noto Sans"), glyphs(&page(|_| ())));
    assert_eq!(with("No Such Face"), glyphs(&page(|_| ())));
}

#[test]
fn every_choice_changes_the_cache_key() {
    let changes: [fn(&mut Preferences); 6] = [
        |_| (),
        |choice| choice.body_face = BodyFace::Installed("../a b".into()),
        |choice| choice.line_spacing = LineSpacing::new(1.1),
        |choice| choice.margins = Margins::Wide,
        |choice| choice.justify = false,
        |choice| choice.hyphenate = false,
    ];
    let keys = HashSet::from(changes.map(|change| book(change).cache_key()));
    assert!(keys.len() == 6 && keys.iter().all(|key| !key.contains(['/', ' '])));
}
