//! The contents panel, and the card that goes to a page.

use egui::Ui;
use octavo_publication::fold;
use octavo_typeset::PageNumber;

use super::tools::DISMISS;
use super::{Goal, Reader, Trip};
use crate::strings::say;
use crate::ui::{self, Kit, Type, Typing};

pub const PAGE_FIELD: &str = "page-or-percent";

#[derive(Default)]
pub struct Contents {
    pub bring_into_view: Option<usize>,
    page: String,
    printed_page: String,
}

impl Reader {
    /// The page of each entry of the contents, once the book has been counted.
    pub(super) fn chapter_starts(&self) -> &[PageNumber] {
        self.edition().and_then(|(_, edition)| edition.press.count.as_ref()).map_or(&[], |count| count.contents())
    }

    /// The last entry that starts on or before a page.
    fn chapter_at(&self, page: PageNumber) -> Option<usize> {
        let starts = self.chapter_starts();
        (0..starts.len()).filter(|&entry| starts[entry] <= page).max_by_key(|&entry| starts[entry])
    }

    pub(super) fn chapter(&self) -> Option<usize> {
        let (loan, edition) = self.edition()?;
        self.chapter_at(PageNumber(edition.numbers(loan.turning.target)?[1]))
    }

    pub(super) fn chapter_name(&self, page: PageNumber) -> Option<String> {
        Some(self.loan.as_ref()?.publication.as_ref()?.contents().get(self.chapter_at(page)?)?.label.clone())
    }

    pub(super) fn contents(&mut self, ui: &mut Ui, kit: &Kit) {
        let Some(book) = self.loan.as_ref().and_then(|loan| loan.publication.clone()) else { return };
        let current = self.chapter();
        let show = self.tools.contents.bring_into_view.take();
        if book.contents().is_empty() {
            kit.prose(ui, &say!("no-contents"), Type::QUIET);
        }
        ui::rows(ui, ui::TARGET, book.contents().len(), show, |ui, index| {
            let entry = &book.contents()[index];
            let is_current = current == Some(index);
            let (row, chosen) = kit.row(ui, &entry.label, ui::TARGET, is_current);
            let text = row.with_min_x(row.left() + 16.0 * entry.depth.min(5) as f32).with_max_x(row.right() - 46.0);
            kit.line(ui, text, &entry.label, Type::new(17.0, if is_current { ui::BRASS } else { ui::CREAM }));
            self.chapter_starts().get(index).inspect(|page| kit.aside(ui, row, page.0));
            if chosen {
                self.services.raise(DISMISS);
                self.travel(Goal::Entry(index), Trip::Move);
            }
        });
    }

    pub(super) fn has_printed_pages(&self) -> bool {
        self.loan.iter().flat_map(|loan| &loan.publication).any(|book| !book.page_list().is_empty())
    }

    pub(super) fn go_to(&mut self, ui: &mut Ui, kit: &Kit) {
        let Some(book) = self.loan.as_ref().and_then(|loan| loan.publication.clone()) else { return };
        let pages = self.showing().pages.unwrap_or(u32::MAX);
        let typed = &mut self.tools.contents;
        let mut wanted = None;
        let mut ask = |ui: &mut Ui,
                       heading: String,
                       key,
                       button: &str,
                       text: &mut String,
                       parse: &dyn Fn(&str) -> Option<Goal>| {
            kit.heading(ui, &heading);
            let [field, _, go] = ui::cells(ui);
            let entered = kit.field(ui, field.with_max_x(go.left() - 6.0), key, text) == Typing::Entered;
            if kit.button(ui, go, &say!(button), None) || entered {
                wanted = Some(
                    parse(text.trim())
                        .inspect(|_| text.clear())
                        .ok_or_else(|| say!("no-such-page", page = text.trim())),
                );
            }
        };
        ask(ui, say!("pages-from-one", pages = pages), PAGE_FIELD, "go", &mut typed.page, &|text| match text
            .strip_suffix('%')
        {
            Some(percent) => percent
                .trim()
                .parse()
                .ok()
                .filter(|percent| (0.0..=100.0).contains(percent))
                .map(|percent: f32| Goal::Share(percent / 100.0)),
            None => {
                text.parse().ok().filter(|page| (1..=pages).contains(page)).map(|page| Goal::Page(PageNumber(page)))
            }
        });
        if let (Some(first), Some(last)) = (book.page_list().first(), book.page_list().last()) {
            let heading = say!("printed-pages", first = first.label.as_str(), last = last.label.as_str());
            // Some books bracket their page numbers.
            let bare = |label: &str| fold(label).trim_matches(|c: char| !c.is_alphanumeric()).to_owned();
            ask(ui, heading, "printed-page", "go-printed", &mut typed.printed_page, &|text| {
                book.page_list()
                    .iter()
                    .find(|page| bare(&page.label) == bare(text))
                    .map(|page| Goal::Target(page.target.clone()))
            });
        }
        match wanted {
            Some(Ok(goal)) => {
                self.services.raise(DISMISS);
                self.travel(goal, Trip::Excursion);
            }
            Some(Err(complaint)) => self.services.notify(complaint),
            None => {}
        }
    }
}
