//! What lies under the pointer on the open pages, and what a tap or a drag there does.

use std::ops::Range;

use egui::{Id, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};
use octavo_geometry::Side;
use octavo_library_store::MarkId;
use octavo_reader_fsm::{
    AppEvent, BookUIButtonsEvent, Grip, PanelEvent, Point, ReaderEvent, SelectionEvent, SelectionState,
};
use octavo_typeset::{self as typeset, LinkTarget, PageLink, PlacedPicture};

use super::edition::Half;
use super::print::{Caret, Proof};
use super::{Goal, Reader, Trip, Unit};
use crate::input::{Cursor, Device};
use crate::strings::say;
use crate::ui;

/// A page that lies open, and where it is in the window.
#[derive(Clone, Copy)]
pub struct OpenPage<'a> {
    pub proof: &'a Proof,
    pub side: Side,
    pub rect: Rect,
}

impl OpenPage<'_> {
    fn zoom(&self) -> Vec2 {
        self.rect.size() / vec2(self.proof.picture.width() as f32, self.proof.picture.height() as f32)
    }

    pub fn in_window(&self, rect: typeset::Rect) -> Rect {
        Rect::from_min_size(
            self.rect.min + vec2(rect.x, rect.y) * self.zoom(),
            vec2(rect.width, rect.height) * self.zoom(),
        )
    }

    fn on_page(&self, at: Pos2) -> Vec2 {
        (at - self.rect.min) / self.zoom()
    }
}

/// How far from a link a tap still follows it.
fn reach(device: Device) -> f32 {
    if device == Device::Finger { 14.0 } else { 5.0 }
}

impl Reader {
    pub(super) fn open_pages(&self) -> impl Iterator<Item = OpenPage<'_>> {
        Half::BOTH.into_iter().filter_map(|half| {
            let (loan, edition) = self.edition()?;
            let side = half.side(self.bound());
            Some(OpenPage {
                proof: &edition.print_at(loan.turning.rest, half)?.proof,
                side,
                rect: self.page_rect(side),
            })
        })
    }

    pub(super) fn page_rect(&self, side: Side) -> Rect {
        let [x, y, width, height] =
            self.framing().rect(side).map(|pixels| pixels as f32 / self.services.viewport.get().scale);
        Rect::from_min_size(pos2(x, y), vec2(width, height))
    }

    pub(super) fn is_at_rest(&self) -> bool {
        self.flight.rests_at(1.0) && self.loan.as_ref().is_some_and(|loan| loan.turning.is_settled())
    }

    pub(super) fn page_near(&self, at: Pos2) -> Option<OpenPage<'_>> {
        let distance = |page: &OpenPage| page.rect.distance_to_pos(at);
        self.open_pages().filter(|_| self.is_at_rest()).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub(super) fn character_at(&self, at: Pos2) -> Option<Caret> {
        let page = self.page_near(at)?;
        Some(Caret(page.proof.start.item, page.proof.page.character_at(page.on_page(at).x, page.on_page(at).y)?))
    }

    pub(super) fn caret_near(&self, at: Pos2) -> Option<Caret> {
        let page = self.page_near(at)?;
        Some(Caret(page.proof.start.item, page.proof.page.offset_near(page.on_page(at).x, page.on_page(at).y)?))
    }

    /// Where a passage shows in the window.
    pub(super) fn rects(&self, span: Range<Caret>) -> Vec<Rect> {
        let on_page = |page: OpenPage<'_>| -> Vec<_> {
            page.proof.rects(span.clone()).into_iter().map(|rect| page.in_window(rect)).collect()
        };
        self.open_pages().flat_map(on_page).collect()
    }

    fn link_at(&self, at: Pos2, device: Device) -> Option<(&PageLink, Rect)> {
        let page = self.page_near(at)?;
        let rects =
            page.proof.links.iter().flat_map(|link| link.rects.iter().map(move |rect| (link, page.in_window(*rect))));
        let near = rects.filter(|(_, rect)| rect.distance_to_pos(at) <= reach(device));
        near.min_by(|a, b| a.1.distance_to_pos(at).total_cmp(&b.1.distance_to_pos(at)))
    }

    /// The nearest, and of several there the innermost.
    fn highlight_at(&self, at: Pos2, device: Device) -> Option<(MarkId, Range<Caret>)> {
        let distance = |span: &Range<Caret>| {
            self.rects(span.clone()).iter().map(|rect| rect.distance_to_pos(at)).fold(f32::MAX, f32::min)
        };
        let near =
            self.tools.marks.highlights().filter(|(_, span)| self.is_at_rest() && distance(span) <= reach(device));
        near.max_by(|a, b| distance(&b.1).total_cmp(&distance(&a.1)))
    }

    fn picture_at(&self, at: Pos2) -> Option<PlacedPicture> {
        let page = self.page_near(at)?;
        page.proof.page.pictures().filter(|picture| page.in_window(picture.rect).contains(at)).last().cloned()
    }

    pub fn hover(&mut self, at: Option<Point>) -> Cursor {
        let at = at.map(|Point(at)| Pos2::from(at));
        self.hover_over_edges(at);
        match at {
            Some(at) if self.link_at(at, Device::Mouse).is_some() || self.previewed().is_some() => Cursor::Hand,
            Some(at) if self.character_at(at).is_some() => Cursor::Text,
            _ => Cursor::Arrow,
        }
    }

    /// `number` counts a run of quick taps. The first acts at once, so the second undoes what it did and does more.
    pub fn tap(&mut self, point: Point, number: u32, device: Device, selection: SelectionState) {
        let at = Pos2::from(point.0);
        let services = self.services.clone();

        if selection != SelectionState::Nothing {
            match self.character_at(at).filter(|_| number > 1) {
                Some(caret) => self.select(caret, if number == 2 { Unit::Word } else { Unit::Sentence }),
                None => services.raise(AppEvent::Selection(SelectionEvent::Clear)),
            }
        } else if let Some((link, rect)) = self.link_at(at, device) {
            self.follow_link(link.target.clone(), rect);
        } else if let Some(mark) = self.highlight_at(at, device) {
            self.select_mark(mark);
        } else if let Some(page) = self.previewed() {
            self.travel(Goal::Page(page), Trip::Excursion);
            self.hover_over_edges(None);
        } else if let Some(side) = self.edge_at(point, device) {
            services.raise(AppEvent::Reader(ReaderEvent::Turn(self.way_at(side))));
        } else {
            services.raise(AppEvent::BookUIButtons(BookUIButtonsEvent::Tap));
            if number == 2 {
                self.dwell(at);
            }
        }
    }

    pub fn long_press(&mut self, Point(at): Point) {
        if !self.dwell(at.into()) {
            self.hover_over_edges(Some(at.into()));
        }
    }

    /// Selects the word or zooms the picture at a point. Tells whether there was one.
    fn dwell(&mut self, at: Pos2) -> bool {
        let word = self.character_at(at).map(|caret| self.select(caret, Unit::Word));
        word.or_else(|| self.picture_at(at).map(|picture| self.zoom_picture(picture))).is_some()
    }

    pub fn right_click(&mut self, Point(at): Point) {
        match self.character_at(at.into()) {
            Some(caret) if self.tools.selection.span().contains(&caret) => {}
            Some(caret) => match self.highlight_at(at.into(), Device::Mouse) {
                Some(mark) => self.select_mark(mark),
                None => self.select(caret, Unit::Word),
            },
            None => {
                self.tools.popups.beside = Rect::from_pos(at.into());
                self.open(PanelEvent::Menu);
            }
        }
    }

    /// `was_held` if the drag began as a long press.
    pub fn grab(&mut self, grip: Grip, device: Device, was_held: bool) {
        let from = Pos2::from(grip.from.0);
        let rects = self.rects(self.tools.selection.span());
        let ends = [rects.first().map(Rect::left_center), rects.last().map(Rect::right_center)];
        let is_at_end = ends.into_iter().flatten().any(|end| end.distance(from) < 2.0 * reach(device));
        let is_on_text = self.character_at(from).is_some();
        let event = match () {
            () if is_at_end || was_held && is_on_text && !rects.is_empty() => SelectionEvent::Extend(grip.from),
            () if is_on_text && (device == Device::Mouse || was_held) => SelectionEvent::Grab(grip.from),
            () => return self.services.raise(AppEvent::Reader(ReaderEvent::Grab(grip))),
        };
        for event in [event, SelectionEvent::Drag(grip.to)] {
            self.services.raise(AppEvent::Selection(event));
        }
    }

    fn follow_link(&mut self, target: LinkTarget, from: Rect) {
        match target {
            LinkTarget::Place(place) => self.follow_to(place),
            LinkTarget::Note(place) => self.open_note(place, from),
            LinkTarget::Outside(address) => {
                self.tools.popups.address = address;
                self.open(PanelEvent::Link);
            }
        }
    }

    /// Links and pictures, for the keyboard and for screen readers. A pointer reaches them through the page.
    pub(super) fn page_controls(&mut self, ui: &Ui) {
        let pressed = |rect: Rect, name: &str| {
            let id = Id::unique(("on page", rect.min.x as i32, rect.min.y as i32, name));
            let response = ui::named(ui, ui.interact(rect, id, Sense::click()), name, None);
            if response.has_focus() {
                ui.painter().rect_stroke(rect.expand(2.0), 3, Stroke::new(2.0, ui::RIBBON), StrokeKind::Outside);
            }
            response.clicked()
        };
        let mut link = None;
        let mut picture = None;
        for page in self.open_pages().filter(|_| self.is_at_rest()) {
            for (rect, one) in
                page.proof.links.iter().filter_map(|link| Some((page.in_window(*link.rects.first()?), link)))
            {
                link = link.or(pressed(rect, &one.label).then(|| (one.target.clone(), rect)));
            }
            for one in page.proof.page.pictures().filter(|picture| picture.rect.width.min(picture.rect.height) > 60.0) {
                picture = picture.or(pressed(page.in_window(one.rect), &say!("picture")).then(|| one.clone()));
            }
        }
        for (target, rect) in link {
            self.follow_link(target, rect);
        }
        for picture in picture {
            self.zoom_picture(picture);
        }
    }
}
