//! What the panel has under its field: the switches, the count and the hits.

use egui::{Ui, UiBuilder};
use octavo_library_store::Chapters;
use octavo_publication::{Hit, Query};

use super::hits::{Hits, MOST_HITS, is_too_short, span_of};
use crate::screens::reader::tools::Reading;
use crate::strings::say;
use crate::ui::{self, Kit, Type};

/// The switches stand side by side in a panel at least this wide.
const ROOMY: f32 = 330.0;
/// What a row's heading leaves for its margins and its page number, and the size of its type.
const BESIDE_HEADING: f32 = 76.0;
const HEADING_SIZE: f32 = 14.0;

/// Tells whether either was pressed.
pub fn switches(ui: &mut Ui, kit: &Kit, query: &mut Query) -> bool {
    let before = [query.whole_words, query.match_case];
    let cells = if ui.available_width() >= ROOMY {
        ui::cells::<2>(ui).map(|cell| cell.shrink2([4.0, 0.0].into()))
    } else {
        [ui::cells::<1>(ui)[0], ui::cells::<1>(ui)[0]]
    };
    let switches = [("whole-words", &mut query.whole_words), ("match-case", &mut query.match_case)];
    for (cell, (key, is_on)) in cells.into_iter().zip(switches) {
        kit.switch(&mut ui.new_child(UiBuilder::new().id_salt(key).max_rect(cell)), key, is_on);
    }
    before != [query.whole_words, query.match_case]
}

pub fn status(ui: &mut Ui, kit: &Kit, query: &Query, hits: &Hits) {
    let exact = hits.exact_count();
    let status = match hits.all().len() {
        _ if is_too_short(query) => say!("search-advice"),
        0 if hits.is_finding() => say!("searching"),
        MOST_HITS => say!("first-hits", count = MOST_HITS),
        count if count == exact => say!("hits", count = count),
        count if exact == 0 => say!("loose-hits", count = count),
        count => say!("exact-and-loose-hits", exact = exact, loose = count - exact),
    };
    kit.prose(ui, &status, Type::QUIET);
}

/// Gives the hit that was pressed.
pub fn rows(ui: &mut Ui, kit: &Kit, hits: &Hits, bring_into_view: Option<usize>, reading: &Reading) -> Option<usize> {
    let document = reading.session.document()?;
    let first_loose = hits.exact_count();
    let mut chosen = None;
    ui::rows(ui, ui::PASSAGE, hits.all().len(), bring_into_view, |ui, index| {
        let found = &hits.all()[index];
        let Hit { before, text, after, .. } = &found.hit;
        let title = &document.publication().metadata().title;
        let entries = document.contents().iter().take(found.entry.map_or(0, |entry| entry + 1));
        let path = Chapters::labels_down_to(entries.map(|entry| (entry.depth, entry.label.as_str())), title);
        let heading =
            fitted(&path, |text| kit.width_of(ui, text, HEADING_SIZE) <= ui.available_width() - BESIDE_HEADING);
        let number =
            reading.shown.page_of(span_of(found).start).map(|page| reading.shown.name_of(page)).unwrap_or_default();
        let (row, is_pressed) =
            kit.passage(ui, &heading, &number, [before, text, after], hits.current() == Some(index));
        if !path.is_empty() {
            ui::spoken(ui, row, ui.scope_id().with("path"), &path.join(", "));
        }
        if index == first_loose && index > 0 {
            ui.painter().hline(row.x_range(), ui.painter().round_to_pixel_center(row.top()), (1.0, ui::RULE));
        }
        if is_pressed {
            chosen = Some(index);
        }
    });
    chosen
}

/// A path on one line. Its longest labels give up their last words first, so that every level shows.
fn fitted(path: &[&str], fits: impl Fn(&str) -> bool) -> String {
    const FEWEST_LETTERS: usize = 8;
    const MOST_LETTERS: usize = 64;
    let within = |letters: usize| {
        let shortened = |label: &&str| match label.char_indices().nth(letters) {
            Some((end, _)) => {
                let end = label[..end].rfind(' ').filter(|space| *space > end / 2).unwrap_or(end);
                format!("{}…", label[..end].trim_end_matches([' ', ',', '.', ':', ';']))
            }
            None => (*label).into(),
        };
        path.iter().map(shortened).collect::<Vec<_>>().join(", ")
    };
    (FEWEST_LETTERS..=MOST_LETTERS)
        .rev()
        .step_by(4)
        .map(within)
        .find(|text| fits(text))
        .unwrap_or_else(|| within(FEWEST_LETTERS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_path_shows_the_start_of_every_level() {
        let path = ["Book One: In Which the Lamp Is Lit", "Part II", "Chapter 7. The Harbour Wall at Dusk"];
        assert_eq!(fitted(&path, |_| true), path.join(", "));
        assert_eq!(fitted(&path, |text| text.chars().count() <= 34), "Book One…, Part II, Chapter 7…");
    }
}
