//! A finger in the book: tabs on the page edges, previews of far pages, and a peek at the pinned page.
//!
//! Each stack's pages are spread along its edge from head to tail, as in a thumb index.

use std::ops::RangeInclusive;
use std::time::Duration;

use egui::{Align, Align2, Color32, CornerRadius, Id, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, pos2, vec2};
use octavo_geometry::Side;
use octavo_reader_fsm::Way;
use octavo_typeset::PageNumber;

use super::edition::Half;
use super::framing::Across;
use super::marks::colour_of;
use super::search::HIT;
use super::tools::DISMISS;
use super::{Goal, Reader, Trip};
use crate::strings::say;
use crate::ui::{self, Canvas, Kit, Type};

const PREVIEW_HEIGHT: f32 = 300.0;
/// How far the edges reach from the page, in logical pixels.
const BREADTH: f32 = 26.0;
/// A click that comes sooner than this after the pointer has not seen the preview, and means a turn.
const GLANCE: Duration = Duration::from_millis(350);

#[derive(Default)]
pub struct Edges {
    /// The page under the pointer, and where that is.
    hovered: Option<(PageNumber, Pos2)>,
    /// When the pointer came to the edges.
    since: Duration,
    /// Pages are named with their edition's serial number.
    wanted: Option<(u64, PageNumber)>,
    asked: Option<(u64, PageNumber)>,
    preview: Option<((u64, PageNumber), Canvas)>,
    pinned: Vec<(Side, Canvas)>,
}

/// The edges on one side of the open book.
struct Stack {
    side: Side,
    rect: Rect,
    pages: RangeInclusive<u32>,
}

impl Stack {
    fn count(&self) -> f32 {
        (self.pages.end() + 1 - self.pages.start()) as f32
    }

    fn y_of(&self, page: PageNumber) -> f32 {
        self.rect.top() + self.rect.height() * ((page.0 - self.pages.start()) as f32 + 0.5) / self.count()
    }

    fn page_at(&self, y: f32) -> PageNumber {
        PageNumber(
            (self.pages.start() + ((y - self.rect.top()) / self.rect.height() * self.count()) as u32)
                .min(*self.pages.end()),
        )
    }
}

impl Reader {
    fn stacks(&self) -> impl Iterator<Item = Stack> {
        [Side::Left, Side::Right].into_iter().filter_map(|side| {
            let (loan, edition) = self.edition()?;
            let [first, last] = edition.numbers(loan.turning.rest)?;
            let pages = edition.press.count.as_ref()?.pages();
            let pages = if self.way_at(side) == Way::Forward { last + 1..=pages } else { 1..=first - 1 };
            // With one page across, the stack that has been read is beyond the gutter.
            let page = self.page_rect(if self.framing().across == Across::One {
                Half::Later.side(self.bound())
            } else {
                side
            });
            let across = if side == Side::Left {
                page.left() - BREADTH..=page.left()
            } else {
                page.right()..=page.right() + BREADTH
            };
            let rect = Rect::from_x_y_ranges(across, page.y_range().shrink(0.04 * page.height()));
            (!pages.is_empty()).then_some(Stack { side, rect, pages })
        })
    }

    pub(super) fn hover_over_edges(&mut self, at: Option<Pos2>) {
        let under =
            |at: Pos2| self.stacks().find(|stack| stack.rect.contains(at)).map(|stack| (stack.page_at(at.y), at));
        let hovered = at.filter(|_| self.is_at_rest()).and_then(under);
        if self.tools.edges.hovered.is_none() {
            self.tools.edges.since = self.services.now.get();
        }
        if std::mem::replace(&mut self.tools.edges.hovered, hovered) != hovered {
            self.services.refresh_controls();
        }
    }

    pub(super) fn previewed(&self) -> Option<PageNumber> {
        let Edges { hovered, since, .. } = self.tools.edges;
        hovered.filter(|_| self.services.now.get() >= since + GLANCE).map(|(page, _)| page)
    }

    pub(super) fn edge_tabs(&mut self, ui: &Ui, kit: &Kit) {
        if !self.is_at_rest() || !ui.is_enabled() {
            self.tools.edges.hovered = None;
        }
        let search = &self.tools.search;
        let hit = Color32::from_rgb(HIT[0], HIT[1], HIT[2]);
        let hits = search.carets().filter(|_| search.is_marked).map(|caret| (caret, hit, false));
        let bookmarks = self
            .tools
            .marks
            .placed()
            .map(|saved| &saved.mark)
            .filter(|mark| mark.kind == octavo_library_store::MarkKind::Bookmark);
        let tabs = hits.chain(bookmarks.map(|mark| ((&mark.start).into(), colour_of(mark), true)));
        let stacks = self.stacks().collect::<Vec<_>>();
        let mut pointed = self.tools.edges.hovered;
        let mut last = Pos2::ZERO;
        let tabs: Vec<_> =
            tabs.filter_map(|(caret, colour, is_bookmark)| Some((self.folio(caret)?, colour, is_bookmark))).collect();
        for (page, colour, is_bookmark) in tabs {
            let Some(stack) = stacks.iter().find(|stack| stack.pages.contains(&page.0)) else { continue };
            let at = pos2(stack.rect.center().x, stack.y_of(page).round());
            let is_left = stack.side == Side::Left;
            if !is_bookmark && last.distance(at) < 7.0 {
                continue;
            }
            last = at;
            let size = if is_bookmark { vec2(BREADTH - 4.0, 20.0) } else { vec2(BREADTH - 10.0, 5.0) };
            let tab = Align2([if is_left { Align::Max } else { Align::Min }, Align::Center])
                .align_size_within_rect(size, Rect::from_center_size(at, vec2(BREADTH - 2.0, size.y)));
            let round = if is_left {
                CornerRadius { nw: 4, sw: 4, ne: 0, se: 0 }
            } else {
                CornerRadius { nw: 0, sw: 0, ne: 4, se: 4 }
            };
            ui.painter().rect(tab, round, colour, Stroke::new(1.0, Color32::from_black_alpha(70)), StrokeKind::Inside);
            let target = Rect::from_center_size(at, vec2(BREADTH, if is_bookmark { ui::TARGET } else { 7.0 }));
            let response = ui.interact(target, Id::unique(("tab", page.0, is_bookmark)), Sense::CLICK);
            let response =
                ui::named(ui, response, &say!(if is_bookmark { "bookmark-on" } else { "hit-on" }, page = page.0), None);
            kit.claim(ui, target);
            pointed = pointed.filter(|_| !response.hovered()).or(response.hovered().then_some((page, at)));
            if response.clicked() {
                self.travel(Goal::Page(page), Trip::Excursion);
            }
        }
        if let Some((page, at)) = pointed {
            let is_left = at.x < ui.max_rect().center().x;
            let align = if is_left { Align2::LEFT_CENTER } else { Align2::RIGHT_CENTER };
            self.show_preview(ui, kit, page, at + vec2(if is_left { BREADTH } else { -BREADTH }, 0.0), align);
        }
    }

    /// The last picture stays until the one for `page` comes.
    pub(super) fn show_preview(&mut self, ui: &Ui, kit: &Kit, page: PageNumber, at: Pos2, align: Align2) {
        self.tools.edges.wanted = self.edition().map(|(_, edition)| (edition.serial, page));
        let window = ui.max_rect().shrink(4.0);
        let shape = self.framing().page_size();
        let picture = vec2(shape.x / shape.y, 1.0) * PREVIEW_HEIGHT.min(0.6 * window.height());
        let card = align.anchor_size(at, picture + vec2(16.0, 56.0));
        let card = Rect::from_min_size(card.min.min(window.max - card.size()).max(window.min), card.size());
        ui::plate(ui, card);
        self.tools
            .edges
            .preview
            .as_ref()
            .inspect(|(_, canvas)| canvas.paint(ui, Rect::from_min_size(card.min + vec2(8.0, 8.0), picture)));
        let lines = [
            (self.chapter_name(page).unwrap_or_default(), 34.0, Type::new(15.0, ui::CREAM)),
            (say!("page", page = page.0), 15.0, Type::new(14.0, ui::BRASS)),
        ];
        for (text, up, kind) in lines {
            kit.write(ui, card.center_bottom() - vec2(0.0, up), Align2::CENTER_CENTER, &text, kind, picture.x);
        }
    }

    /// One preview is made at a time, so that a sweep leaves no queue.
    pub(super) fn keep_preview_up(&mut self) {
        let edges = &mut self.tools.edges;
        let is_free = edges.asked == edges.preview.as_ref().map(|(shown, _)| *shown);
        let Some(wanted) = edges.wanted.filter(|_| is_free && edges.wanted != edges.asked) else { return };
        edges.asked = Some(wanted);
        let height = (PREVIEW_HEIGHT * self.services.viewport.get().scale) as u32;
        let print = move |press: &super::edition::Press| {
            let page = press.render(wanted.1).unwrap_or_else(|| image::RgbaImage::new(1, 1));
            Canvas::new(&image::imageops::resize(
                &page,
                (page.width() * height / page.height()).max(1),
                height,
                image::imageops::Triangle,
            ))
        };
        self.ask(print, move |reader, canvas| reader.tools.edges.preview = Some((wanted, canvas)));
    }

    /// Pins the open pages, or unpins them if they are the ones.
    pub fn toggle_pin(&mut self) {
        let is_pinned = |pin| self.open_pages().any(|page| page.proof.holds(pin));
        let unpins =
            self.loan.as_ref().and_then(|loan| loan.trail.kept.pin.as_ref()).is_some_and(|pin| is_pinned(pin.into()));
        for loan in self.loan.iter_mut() {
            loan.trail.kept.pin = (!unpins).then(|| loan.place.clone());
        }
        self.services.notify(say!(if unpins { "unpinned" } else { "pinned" }));
    }

    pub(super) fn print_pinned(&mut self) {
        let Some(pin) = self.loan.as_ref().and_then(|loan| loan.trail.kept.pin.clone()) else { return };
        let bound = self.bound();
        let print = move |press: &super::edition::Press| {
            let page = press.number_at(&pin).map_or(0, |page| page.0);
            let pages = match press.format.across {
                Across::One => vec![(Half::Later, page)],
                Across::Two => vec![(Half::Earlier, page & !1), (Half::Later, page | 1)],
            };
            pages
                .into_iter()
                .filter_map(|(half, page)| Some((half.side(bound), Canvas::new(&press.render(PageNumber(page))?))))
                .collect()
        };
        self.tools.edges.pinned.clear();
        self.ask(print, |reader, pinned| reader.tools.edges.pinned = pinned);
    }

    pub(super) fn peek(&mut self, ui: &mut Ui, kit: &Kit) {
        kit.pop_up(ui, Rect::ZERO, DISMISS);
        ui.painter().rect_filled(ui.max_rect(), 0, Color32::from_black_alpha(120));
        for (side, canvas) in &self.tools.edges.pinned {
            canvas.paint(ui, self.page_rect(*side));
        }
        let foot = Rect::from_center_size(ui.max_rect().center_bottom() - vec2(0.0, 24.0), vec2(300.0, ui::TARGET));
        let (Some(act), Some(loan)) = (kit.buttons(ui, foot, &[(true, "go-there"), (false, "unpin")]), &mut self.loan)
        else {
            return;
        };
        match loan.trail.kept.pin.clone().filter(|_| act) {
            Some(pin) => loan.travel(Goal::Place(pin), Trip::Excursion),
            None => loan.trail.kept.pin = None,
        }
        self.services.raise(DISMISS);
    }
}
