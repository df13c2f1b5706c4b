//! Notes at the foot of the page.

use octavo_publication::fixture::Fixture;
use octavo_publication::{ItemIndex, Locator};
use octavo_typeset::Zone;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::book::*;
use crate::navigation::assert_consistent;
use crate::prose;

const FIRST: ItemIndex = ItemIndex(0);

fn call(number: usize) -> String {
    format!("<a epub:type='noteref' href='#n{number}'><sup>{number}</sup></a>")
}

fn note(number: usize, text: &str) -> String {
    format!("<aside epub:type='footnote' id='n{number}'><p>{text}</p></aside>")
}

fn one_note(text: &str) -> String {
    format!("<p>Dusk{} fell.</p>{}<section><h2>Notes</h2>{}</section>", call(1), prose::paragraphs(14), note(1, text))
}

#[test]
fn a_footnote_stands_smaller_at_the_foot_of_the_page_that_calls_it() {
    let body = one_note("Colza oil.");
    let [(page, note), (_, text)] = places("", &body, ["Colza", "Dusk"]);
    assert!(page == 0 && note.height < text.height && note.bottom() > 520.0, "{note:?}");
    let book = set("", &body);
    assert!(glyphs(&pages(&book)[0]).iter().all(|glyph| glyph.y < note.y - 10.0 || glyph.y > note.y));
    let text = texts(&book).concat();
    assert!(text.matches("1. Colza oil.").count() == 1 && !text.contains("Notes"));
}

#[test]
fn with_footnotes_off_a_note_stays_where_it_is_but_never_within_its_sentence() {
    let book = with_typography(&fixture("", &one_note("Colza oil.")), |typography| typography.footnotes = false);
    assert!(texts(&book).last().unwrap().ends_with("Colza oil."));
    let within = fixture("", &format!("<div>The lamp{}{} was lit.</div>", call(1), note(1, "Colza.")));
    let book = with_typography(&within, |typography| typography.footnotes = false);
    assert_eq!(texts(&book), ["The lamp1 was lit.\nColza."]);
}

#[test]
fn a_long_footnote_runs_over_and_is_read_whole_between_two_paragraphs() {
    let long = format!("Colza {} Finis.", prose::words(420, 5));
    let [(first, _), (last, _)] = places("", &one_note(&long), ["Colza", "Finis"]);
    assert!(first == 0 && last > 0);
    let book = set("", &one_note(&long));
    assert!(texts(&book)[0].contains(&format!(".\n1. {long}")));
    assert_consistent(&book);
}

#[test]
fn places_and_selections_follow_a_note_to_the_foot() {
    let fixture = fixture("", &one_note("Colza oil."));
    let book = open(&fixture, SETUP);
    let span = span_of(&fixture, 0, "Colza");
    let [start, end] = [span.start, span.end].map(|offset| Locator { offset, ..Locator::start() });
    assert_eq!(book.page_at(&start), ids(&book)[0]);
    assert_eq!((book.word_at(FIRST, span.start), &*book.passage(&start, &end)), (span.clone(), "Colza"));
    let pages = pages(&book);
    let holders: Vec<_> = (0..pages.len()).filter(|page| pages[*page].holds(FIRST, span.start)).collect();
    assert_eq!(holders, [0]);
    let rect = pages[0].rects(span.clone())[0];
    assert_eq!(pages[0].character_at(rect.x + 1.0, rect.y + 5.0), Some(span.start));
    assert!(pages[0].place_near(rect.x, rect.y + 5.0, Zone::Text).unwrap().1 < pages[0].span().end);
}

#[test]
fn a_short_endnote_is_copied_to_the_foot_and_a_long_one_is_not() {
    let calls =
        "<p>Dusk<a epub:type='noteref' href='c2.xhtml#a'>1</a> fell<a epub:type='noteref' href='c2.xhtml#b'>2</a>.</p>";
    let list = format!(
        "<ol><li epub:type='endnote' id='a'>Colza.</li><li epub:type='endnote' id='b'>{}</li></ol>",
        prose::words(150, 1)
    );
    let fixture = Fixture::new("Tides").chapter("Dusk", calls).chapter("Notes", &list);
    let book = open(&fixture, SETUP);
    let page = &pages(&book)[0];
    let span = span_of(&fixture, 1, "Colza");
    assert_eq!(page.notes().map(|(item, notes)| (item, notes.start)).collect::<Vec<_>>(), [(ItemIndex(1), span.start)]);
    let rect = page.rects_between((ItemIndex(1), span.start)..(ItemIndex(1), span.end))[0];
    assert_eq!(page.place_at(rect.x + 1.0, rect.y + 5.0), Some((ItemIndex(1), span.start)));
    assert_eq!(page.character_at(rect.x + 1.0, rect.y + 5.0), None);
    assert_eq!(texts(&book).concat().matches("Colza").count(), 1);
}

#[test]
fn what_a_bracketed_number_leads_to_is_not_moved_unless_it_is_a_note() {
    let body = "<p>By <a href='#e'>(3)</a> it holds.</p><p id='e'>Energy is mass.</p><p>So it ends.</p>";
    assert_eq!(first_page("", body).notes().count(), 0);
}

#[test]
fn text_between_notes_stays_in_the_text() {
    let body =
        "<p>Dusk<a id='r' href='#a'>[1]</a> fell.</p><p><a id='a' href='#r'>[1]</a> Colza.</p><p>Dawn broke.</p>";
    let [note, text] = rects("", body, ["Colza", "Dawn"]);
    assert!(text.y < 120.0 && note.y > 500.0);
}

#[test]
fn notes_that_call_each_other_are_not_lost() {
    let body = format!(
        "<p>Dusk{}</p>{}{}",
        call(1),
        note(1, &format!("Ebb{}", call(2))),
        note(2, &format!("Flow{}", call(1)))
    );
    let text = text("", &body);
    assert_eq!(["Ebb", "Flow"].map(|word| text.matches(word).count()), [1, 1]);
}

#[test]
fn a_note_that_is_hidden_in_another_file_is_read_and_found_where_it_is_first_called() {
    let calling = "<p>Dusk<a epub:type='noteref' href='c3.xhtml#a'>1</a> fell.</p>";
    let hidden = "<h1>Notes</h1><aside epub:type='footnote' id='a' style='display: none'><p>Colza oil.</p></aside>";
    let fixture = Fixture::new("Tides").chapter("One", calling).chapter("Two", calling).chapter("Notes", hidden);
    let book = open(&fixture, SETUP);
    assert_eq!(texts(&book), ["Dusk1 fell.\n1. Colza oil.", "Dusk1 fell.", "Notes"]);
    let item = ItemIndex(2);
    let span = span_of(&fixture, 2, "oil");
    let [start, end] = [span.start, span.end].map(|offset| book.locator(item, offset));
    assert_eq!((book.word_at(item, span.start), &*book.passage(&start, &end)), (span.clone(), "oil"));
    assert_eq!(book.page_at(&start), ids(&book)[0]);
    let pages = pages(&book);
    assert!(pages[0].holds(item, span.start) && !pages[1].holds(item, span.start) && pages[1].notes().count() == 1);
    assert_consistent(&book);
}

#[test]
fn the_notes_of_converters_leave_nothing_behind() {
    let call = "<p>Dusk<a href='#n' id='r' role='doc-noteref'><sup>1</sup></a> fell.</p>";
    for notes in [
        "<section class='footnotes' role='doc-endnotes'><hr/><ol><li id='n'><p>Colza.<a href='#r'>↩︎</a></p></li></ol></section>",
        "<p class='rubric'>Footnotes</p><aside><aside id='n' role='doc-footnote'><span>[<a href='#r'>1</a>]</span><p>Colza.</p></aside></aside>",
        "<ol hidden=''><li epub:type='endnote' id='n'>Colza.</li><li epub:type='endnote'>Never called.</li></ol>",
    ] {
        assert_eq!(text("", &format!("{call}{notes}")), "Dusk1 fell.\n1. Colza.", "{notes}");
    }
}

#[test]
fn notes_follow_the_way_that_the_text_runs() {
    let body = format!("<p>Dusk{} fell.</p>{}", call(1), note(1, "Colza."));
    let [text, note] = rects("html { writing-mode: vertical-rl }", &body, ["Dusk", "Colza"]);
    assert!(text.x > 400.0 && note.right() < 100.0 && note.height > note.width, "{text:?} {note:?}");
    let [note] = rects("html { direction: rtl }", &body, ["Colza"]);
    assert!(note.x > 350.0 && note.y > 500.0, "{note:?}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, cases: 48, ..ProptestConfig::default() })]

    #[test]
    fn every_note_is_set_once_and_clear_of_the_text(parts in prop::collection::vec((3..150usize, 3..260usize), 1..12)) {
        let part = |(number, (text, own)): (usize, &(usize, usize))| {
            let own = format!("Q{number}q {}", prose::words(*own, 2));
            format!("<p>{}{}</p>\n{}\n", prose::words(*text, number as u64), call(number), note(number, &own))
        };
        let fixture = fixture("", &parts.iter().enumerate().map(part).collect::<String>());
        let book = open(&fixture, SETUP);
        let all = texts(&book).concat();
        let pages = pages(&book);
        for number in 0..parts.len() {
            let word = format!("Q{number}q");
            let span = span_of(&fixture, 0, &word);
            prop_assert_eq!(all.matches(&word).count(), 1);
            prop_assert_eq!(pages.iter().filter(|page| !page.rects(span.clone()).is_empty()).count(), 1);
        }
        for page in &pages {
            let baselines = |is_note: bool| page.runs().filter(move |run| run.size > 12.0 && (run.size < 16.0) == is_note).map(|run| run.glyphs[0].y);
            prop_assert!(baselines(false).fold(0.0, f32::max) + 20.0 < baselines(true).fold(600.0, f32::min));
            prop_assert!(baselines(true).all(|y| y < 560.0));
        }
        assert_consistent(&book);
    }
}
