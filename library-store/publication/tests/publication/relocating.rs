//! Many places found at once, held to what the plain search of each finds.

use std::cmp::Reverse;

use octavo_publication::fixture::Fixture;
use octavo_publication::{CharOffset, ItemIndex, Locator, Publication, Quotation, Quotations};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn book(chapters: &[String]) -> Publication {
    chapters.iter().fold(Fixture::new("Any"), |book, text| book.chapter("Chapter", &format!("<p>{text}</p>"))).open()
}

fn chapters(words: &'static [&'static str]) -> impl Strategy<Value = Vec<String>> {
    let chapter = prop::collection::vec(prop::sample::select(words), 0..60).prop_map(|words| words.concat());
    prop::collection::vec(chapter, 1..4)
}

const PROSE: &[&str] =
    &["The ", "lamp, ", "was ", "“Lit.” ", "Élan ", "GULL ", "山路", "… ", "tide\n", "9 ", "Straße "];
const PLAIN: &[&str] = &["lamp ", "clamp ", "lit ", "split ", "tide ", "gull "];

/// Looks at every match of a word in lower-case ASCII text.
fn plainly(texts: &[String], quotation: &Quotation) -> Option<(ItemIndex, CharOffset)> {
    let letters = |text: &str| text.replace(' ', "").into_bytes();
    let (near_item, CharOffset(near)) = quotation.near;
    let mut ranked = Vec::new();
    for (item, text) in texts.iter().enumerate() {
        for (at, word) in text.match_indices(&quotation.exact) {
            let before = letters(&text[..at]).into_iter().rev().zip(letters(&quotation.before).into_iter().rev());
            let after = letters(&text[at + word.len()..]).into_iter().zip(letters(&quotation.after));
            let context = before.take_while(|(a, b)| a == b).count() + after.take_while(|(a, b)| a == b).count();
            let is_there = item == near_item.0 && near > 0 && at == near as usize;
            let is_whole = at == 0 || text[..at].ends_with(' ');
            let distance = (item.abs_diff(near_item.0), at.abs_diff(near as usize));
            ranked.push((Reverse((context, is_there, is_whole)), distance, ItemIndex(item), CharOffset(at as u32)));
        }
    }
    ranked.into_iter().min().map(|(_, _, item, offset)| (item, offset))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 30,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn many_places_are_found_where_each_alone_is(old in chapters(PROSE), extra in chapters(PROSE), cut in 0..300_usize) {
        let edit = |text: &String| [&text[..text.floor_char_boundary(cut)], &extra[0], &text[text.floor_char_boundary(cut + 9)..]].concat();
        let revised = book(&[&extra[1..], &old.iter().map(edit).collect::<Vec<_>>(), &old[..cut % 2]].concat());
        let quotations = Quotations::new(&revised);
        let old = book(&old);
        for item in old.item_indices() {
            let document = old.document(item);
            for offset in (0..=document.end().0).step_by(5) {
                let place = Locator::new(item, &document, CharOffset(offset));
                prop_assert_eq!(quotations.find(&place), place.find_in(&revised));
            }
        }
    }

    #[test]
    fn a_short_quotation_is_placed_at_the_best_of_all_its_matches(texts in chapters(PLAIN)) {
        let quotations = Quotations::new(&book(&texts));
        let contexts = ["", "tide ", "gull gull tide ", "lit split "];
        for (item, text) in texts.iter().enumerate() {
            for offset in (0..text.len()).step_by(29) {
                for (case, exact) in ["lamp", "lit"].into_iter().cycle().take(32).enumerate() {
                    let quotation = Quotation {
                        exact: exact.to_owned(),
                        before: contexts[case / 2 % 4].to_owned(),
                        after: contexts[case / 8].to_owned(),
                        near: (ItemIndex(item), CharOffset(offset as u32)),
                    };
                    let placed = quotations.place(&quotation).map(|(start, _)| (start.item, start.offset));
                    prop_assert_eq!(placed, plainly(&texts, &quotation), "{:?}", quotation);
                }
            }
        }
    }
}
