//! A book as set for one window, text size and theme, and those of its pages that are at hand.
//!
//! One that is made before the book has been counted has no page numbers, and another replaces it when the count comes.

use std::ops::RangeInclusive;

use octavo_geometry::Side;
use octavo_typeset::PageNumber;

use super::page::{LoadedPage, RenderedPage};
use super::paging::{Paging, SpreadOffset};
use crate::command::Commands;
use crate::document::PageOffset;
use crate::jobs::Task;
use crate::screens::reader::view::overlay_pages::OverlayPages;
use crate::screens::reader::view::{Half, Overlay};
use crate::services::Services;

/// Pages that may be being drawn at once. Few, so that what is asked for next is never far down a queue.
const AT_ONCE: usize = 3;
/// Pages that are not wanted are dropped beyond this many bytes.
const BUDGET: usize = 24 << 20;
/// How far a book is taken to reach either way, until its ends are known.
const FAR: i32 = 1_000_000;

#[derive(Clone, Copy)]
pub enum Face<'a> {
    Printed(&'a LoadedPage),
    /// Before the first page or after the last.
    Endpaper,
    /// With one page across, the backs of the leaves are empty. So is a page that could not be drawn.
    Blank,
}

pub struct Edition {
    pub paging: Paging,
    extent: RangeInclusive<PageOffset>,
    loaded: Vec<(PageOffset, LoadedPage)>,
    coming: Vec<(PageOffset, Task<Result<RenderedPage, PageOffset>>)>,
    /// The reader can turn past these. Each is tried again on coming back to it.
    failed: Vec<PageOffset>,
    /// Those that the loaded pages show.
    overlays: Vec<Overlay>,
    pub overlay_pages: OverlayPages,
    held: Option<LoadedPage>,
    held_coming: Task<Option<RenderedPage>>,
}

impl Edition {
    pub fn new(services: &Services, paging: Paging) -> Self {
        let holder = paging.format.held.map(|_| paging.clone());
        let first = paging.offset_of(PageNumber(1));
        let last = paging.renderer.source.numbering().and_then(|numbering| paging.offset_of(numbering.last));
        Self {
            paging,
            extent: first.unwrap_or(PageOffset(-FAR))..=last.unwrap_or(PageOffset(FAR)),
            loaded: Vec::new(),
            coming: Vec::new(),
            failed: Vec::new(),
            overlays: Vec::new(),
            overlay_pages: OverlayPages::default(),
            held: None,
            held_coming: holder.map(|paging| services.jobs.spawn(move || paging.render_held())).unwrap_or_default(),
        }
    }

    pub fn spreads(&self) -> RangeInclusive<SpreadOffset> {
        self.paging.spread_at(*self.extent.start())..=self.paging.spread_at(*self.extent.end())
    }

    pub fn spread_of(&self, number: PageNumber) -> Option<SpreadOffset> {
        Some(self.paging.spread_at(self.paging.offset_of(number)?))
    }

    pub fn numbers(&self, spread: SpreadOffset) -> Option<RangeInclusive<PageNumber>> {
        Some(self.paging.number(self.offsets(spread).next()?)?..=self.paging.number(self.offsets(spread).last()?)?)
    }

    /// How much of the book lies before a spread, which may be a fraction.
    pub fn share_before(&self, spread: f32) -> Option<f32> {
        let (first, last) = self.spreads().into_inner();
        self.paging.is_counted().then(|| ((spread - first.0 as f32) / (last - first).max(1) as f32).clamp(0.0, 1.0))
    }

    /// `None` if it has yet to be drawn.
    pub fn face(&self, spread: SpreadOffset, half: Half) -> Option<Face<'_>> {
        match self.paging.offset_in(spread, half) {
            None => Some(Face::Blank),
            Some(offset) if !self.extent.contains(&offset) => Some(Face::Endpaper),
            Some(offset) if self.failed.contains(&offset) => Some(Face::Blank),
            Some(offset) => self.loaded(offset).map(Face::Printed),
        }
    }

    /// What lies open on one half, which may be a page that is held there.
    pub fn top_face(&self, spread: SpreadOffset, half: Half) -> Option<Face<'_>> {
        self.held_on(half).map(Face::Printed).or_else(|| self.face(spread, half))
    }

    pub fn held_half(&self) -> Option<Half> {
        self.paging.format.held.map(|(half, _)| half)
    }

    /// How many pages lie between the held one and a spread, if they have been counted.
    pub fn pages_from_held(&self, spread: SpreadOffset) -> Option<u32> {
        Some(self.held.as_ref()?.folio.number?.0.abs_diff(self.numbers(spread)?.start().0))
    }

    /// Whether its file has failed, so that it will get no more pages.
    pub fn has_failed(&self) -> bool {
        self.paging.renderer.source.has_failed()
    }

    /// Whether a spread can be shown.
    pub fn has(&self, spread: SpreadOffset) -> bool {
        !self.held_coming.is_running()
            && self.spreads().contains(&spread)
            && self.offsets(spread).all(|offset| self.has_page(offset))
    }

    /// Those pages of a spread that are at hand, in reading order.
    pub fn pages(&self, spread: SpreadOffset) -> impl Iterator<Item = &LoadedPage> {
        self.offsets(spread).filter_map(|offset| self.loaded(offset))
    }

    /// The same with any that is held, from the left.
    pub fn open_pages(&self, spread: SpreadOffset) -> impl Iterator<Item = (Half, &LoadedPage)> {
        let mut halves = Half::BOTH;
        halves.sort_unstable_by_key(|half| half.side(self.paging.renderer.bound) == Side::Right);
        halves.into_iter().filter_map(move |half| match self.top_face(spread, half)? {
            Face::Printed(page) => Some((half, page)),
            Face::Endpaper | Face::Blank => None,
        })
    }

    /// Takes the pages and numbers that have come.
    pub fn receive(&mut self, services: &Services, commands: &mut Commands) {
        for (offset, task) in &mut self.coming {
            match task.poll() {
                Some(_) if self.paging.renderer.source.has_failed() => {}
                Some(Ok(Ok(rendered))) => {
                    let mut page = LoadedPage::new(&services.gpu, rendered);
                    commands.report(page.show(&services.gpu, &self.overlays));
                    self.loaded.push((*offset, page));
                }
                Some(Ok(Err(last))) if offset.0 > 0 => self.extent = *self.extent.start()..=last,
                Some(Ok(Err(first))) => self.extent = first..=*self.extent.end(),
                Some(Err(failure)) => {
                    self.failed.push(*offset);
                    commands.notify(failure);
                }
                None => {}
            }
        }
        self.coming.retain(|(_, task)| task.is_running());
        if let Some(rendered) = commands.poll(&mut self.held_coming).flatten() {
            let page = self.held.insert(LoadedPage::new(&services.gpu, rendered));
            commands.report(page.show(&services.gpu, &self.overlays));
        }
        self.overlay_pages.receive(commands);
    }

    /// Has the missing pages of the wanted spreads drawn, most urgent first, and drops what is over budget.
    pub fn fetch(&mut self, services: &Services, wanted: &[SpreadOffset]) {
        if self.has_failed() {
            return;
        }
        for &spread in wanted {
            for half in Half::BOTH {
                if let Some(offset) = self.paging.offset_in(spread, half).filter(|offset| self.extent.contains(offset))
                    && self.coming.len() < AT_ONCE
                    && self.coming.iter().all(|(other, _)| *other != offset)
                    && !self.has_page(offset)
                {
                    let paging = self.paging.clone();
                    self.coming.push((offset, services.jobs.spawn(move || paging.render(offset))));
                }
            }
        }
        let is_wanted = |offset: PageOffset| wanted.contains(&self.paging.spread_at(offset));
        self.failed.retain(|offset| is_wanted(*offset));
        let setup = self.paging.format.setup;
        while self.loaded.len() * setup.width as usize * setup.height as usize * 4 > BUDGET
            && let Some(oldest) = self.loaded.iter().position(|(offset, _)| !is_wanted(*offset))
        {
            self.loaded.remove(oldest);
        }
    }

    pub fn overlays(&self) -> &[Overlay] {
        &self.overlays
    }

    pub fn show(&mut self, services: &Services, overlays: &[Overlay], commands: &mut Commands) {
        if self.overlays == overlays {
            return;
        }
        overlays.clone_into(&mut self.overlays);
        for page in self.loaded.iter_mut().map(|(_, page)| page).chain(&mut self.held) {
            commands.report(page.show(&services.gpu, overlays));
        }
        self.overlay_pages.find(&services.jobs, &self.paging.renderer.source, overlays);
    }

    fn held_on(&self, half: Half) -> Option<&LoadedPage> {
        self.held.as_ref().filter(|_| self.held_half() == Some(half))
    }

    fn has_page(&self, offset: PageOffset) -> bool {
        self.loaded(offset).is_some() || self.failed.contains(&offset)
    }

    fn loaded(&self, offset: PageOffset) -> Option<&LoadedPage> {
        self.loaded.iter().find(|(other, _)| *other == offset).map(|(_, page)| page)
    }

    fn offsets(&self, spread: SpreadOffset) -> impl Iterator<Item = PageOffset> {
        let offsets = Half::BOTH.into_iter().filter_map(move |half| self.paging.offset_in(spread, half));
        offsets.filter(|offset| self.extent.contains(offset))
    }
}
