//! The jackets and labels in view, made off the frame thread and streamed into atlases.

use std::hash::{DefaultHasher, Hash, Hasher};

use glam::{UVec2, Vec4, uvec2, vec4};
use image::RgbaImage;
use octavo_geometry::Facing;
use octavo_reader_fsm::Volume;
use octavo_typeset::{LabelFace, LabelStyle};

use super::atlas::{Atlas, Key};
use super::jacket::{self, BLEED, Cut, Jacket};
use super::plan::Plan;
use super::stock::Stock;
use crate::services::Services;
use crate::work;

/// At most 32 MiB for each facing, and twice that on a dense screen.
const JACKETS: UVec2 = uvec2(4096, 2048);
/// In logical pixels: the most room that a label takes, and their atlas.
const LABEL: UVec2 = uvec2(256, 20);
const LABELS: UVec2 = uvec2(1024, 1280);
/// Pictures that may be in the making at once. Few, so that a fast glide leaves no queue behind it.
const AT_ONCE: usize = 8;

pub enum Made {
    Jacket(Volume, Facing, Box<Jacket>),
    Label(Key, RgbaImage, UVec2),
}

/// Words for a label, and their size and room in physical pixels.
#[derive(Clone, Copy, Hash)]
pub struct Lettering<'a> {
    pub text: &'a str,
    pub size: u32,
    pub room: u32,
}

/// Where a jacket is in its texture, as `book.fx` wants it.
#[derive(Clone, Copy)]
pub struct Patch {
    pub frame: Vec4,
    pub cover_start: f32,
}

#[derive(Default)]
pub struct Art {
    /// By facing. Each is made when a book first stands that way.
    pub jackets: [Option<(Atlas, Cut)>; 2],
    pub labels: Option<Atlas>,
    coming: usize,
}

impl Patch {
    pub fn new(corner: UVec2, cut: Cut, spine: u32, texture: UVec2) -> Self {
        let corner = (corner + BLEED).as_vec2() / texture.as_vec2();
        let width = texture.x as f32;
        let frame = vec4(corner.x, corner.y, spine as f32 / width, cut.cover as f32 / width);
        Self { frame, cover_start: (cut.spine + 2 * BLEED) as f32 / width }
    }
}

impl Lettering<'_> {
    pub fn key(self) -> Key {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        Key(hasher.finish())
    }
}

impl Art {
    /// Makes the atlases that a plan needs, unless they are there.
    pub fn fit(&mut self, services: &Services, plan: &Plan, books: usize) {
        let gpu = &services.gpu;
        let scale = services.viewport.get().scale;
        let largest = UVec2::splat(gpu.largest_texture());
        let size = (JACKETS * uvec2(1, if scale < 1.5 { 1 } else { 2 })).min(largest);
        for facing in [plan.facing(0), plan.facing] {
            // A book that shows its spine shows its cover only at a glancing angle.
            let (narrowest, cover) = if facing == Facing::Cover { (0.66, 0.7) } else { (0.07, 0.14) };
            // Thin books set how many jackets there can be in view, with a row to spare for gliding.
            let count = (plan.case.width / (narrowest * plan.case.pitch) + 1.0) as u32 * (plan.rows_in_view() + 1);
            // On a coarse screen, a jacket a little larger than it is seen keeps its lettering crisp.
            let steps = (plan.tallest() * scale.max(1.3) / 16.0).ceil() as u32;
            let cuts = (2..=steps).rev().map(|steps| Cut::new(16 * steps, cover));
            let cut = cuts.into_iter().find(|cut| (size / cut.size()).element_product() >= count);
            let cut = cut.unwrap_or(Cut::new(16, cover));
            let atlas = &mut self.jackets[facing as usize];
            // A small library takes only what it needs, in steps that are few as it grows.
            let rows = (books.next_power_of_two().max(8) as u32).div_ceil((size.x / cut.size().x).max(1));
            let size = size.with_y(size.y.min(rows.saturating_mul(cut.size().y)));
            if atlas.as_ref().is_none_or(|(atlas, _)| (atlas.texture.size(), atlas.cell) != (size, cut.size())) {
                *atlas = Some((Atlas::new(gpu, size, cut.size()), cut));
            }
        }
        let [size, cell] = [LABELS, LABEL].map(|size| (size.as_vec2() * scale).ceil().as_uvec2().min(largest));
        if self.labels.as_ref().is_none_or(|atlas| atlas.cell != cell) {
            self.labels = Some(Atlas::new(gpu, size, cell));
        }
    }

    pub fn is_awaited(&self) -> bool {
        self.coming > 0
    }

    /// Has the missing jackets made, in the order given.
    pub fn fetch_jackets(
        &mut self,
        services: &Services,
        stock: &Stock,
        wanted: impl Iterator<Item = (Volume, Facing)> + Clone,
    ) {
        for (atlas, _) in self.jackets.iter_mut().flatten() {
            atlas.keep(wanted.clone().map(|(volume, _)| key(volume)));
        }
        for (volume, facing) in wanted {
            if let Some((atlas, cut)) = &mut self.jackets[facing as usize]
                && self.coming < AT_ONCE
                && atlas.reserve(key(volume))
            {
                let library = services.library.clone();
                let fonts = services.fonts.clone();
                let book = stock[volume].book.clone();
                let cut = *cut;
                self.coming += 1;
                send(services, move || Made::Jacket(volume, facing, jacket::make(&library, &fonts, &book, cut).into()));
            }
        }
    }

    pub fn fetch_labels<'a>(&mut self, services: &Services, wanted: impl Iterator<Item = Lettering<'a>> + Clone) {
        let Some(atlas) = &mut self.labels else { return };
        atlas.keep(wanted.clone().map(Lettering::key));
        for lettering in wanted {
            if self.coming < AT_ONCE && atlas.reserve(lettering.key()) {
                let fonts = services.fonts.clone();
                let text = lettering.text.to_owned();
                let key = lettering.key();
                let cell = atlas.cell;
                let size = lettering.size as f32;
                let max_width = lettering.room.min(cell.x);
                let style = LabelStyle { face: LabelFace::Bold, size, min_size: 0.85 * size, max_width, max_lines: 1 };
                self.coming += 1;
                send(services, move || {
                    let label = crate::ui::lettering(&fonts, &text, &style);
                    let mut image = RgbaImage::new(cell.x, cell.y);
                    image::imageops::replace(&mut image, &label, 0, 0);
                    Made::Label(key, image, cell.min(label.dimensions().into()))
                });
            }
        }
    }

    pub fn receive(&mut self, made: &Made) {
        self.coming -= 1;
        match made {
            Made::Jacket(volume, facing, jacket) => self.jackets[*facing as usize]
                .iter_mut()
                .for_each(|(atlas, _)| atlas.put(key(*volume), &jacket.image, UVec2::X * jacket.spine)),
            Made::Label(key, image, size) => self.labels.iter_mut().for_each(|atlas| atlas.put(*key, image, *size)),
        }
    }

    pub fn forget(&mut self, volume: Volume) {
        for (atlas, _) in self.jackets.iter_mut().flatten() {
            atlas.forget(key(volume));
        }
    }

    /// The facing whose atlas is to be used, and the jacket there. One for the other facing will do until its own comes.
    pub fn patch(&self, volume: Volume, facing: Facing) -> (Facing, Option<Patch>) {
        let find = |facing: Facing| {
            let (atlas, cut) = self.jackets[facing as usize].as_ref()?;
            let (corner, spine) = atlas.find(key(volume))?;
            Some((facing, Some(Patch::new(corner, *cut, spine.x, atlas.texture.size()))))
        };
        [facing, Facing::Cover, Facing::Spine].into_iter().find_map(find).unwrap_or((facing, None))
    }
}

fn key(volume: Volume) -> Key {
    Key(volume.0.into())
}

fn send(services: &Services, make: impl FnOnce() -> Made + Send + 'static) {
    services.work.spawn(move || work::Message::Shelf(super::Message::Made(make())));
}
