//! A page at hand: what is on it, its picture, and the reader's marks washed over that.

use std::ops::Range;

use glam::{UVec2, Vec3, uvec2};
use image::RgbaImage;
use octavo_publication::{CharOffset, ItemIndex, Locator};
use octavo_typeset::{Folio, Page, PageId, PageLink, Rect};

use crate::gl::{Gpu, Sampling, Texture};
use crate::shelf::colour;

/// A place between two characters. Unlike a [`Locator`], it is good only for this copy of the book.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Caret(pub ItemIndex, pub CharOffset);

/// A page as it comes from the press.
pub struct Proof {
    pub id: PageId,
    pub folio: Folio,
    pub page: Page,
    pub links: Vec<PageLink>,
    pub picture: RgbaImage,
    pub text: String,
    pub start: Locator,
}

pub struct Print {
    pub proof: Proof,
    pub texture: Texture,
    washes: Vec<Wash>,
    /// The revision of the marks that it shows.
    pub revision: Option<u64>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Wash {
    pub rect: Rect,
    pub colour: [u8; 3],
    pub brush: Brush,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Brush {
    /// The text shows through.
    Tint,
    Solid,
    /// Solid, with a notch in its foot.
    Pennant,
}

impl From<&Locator> for Caret {
    fn from(place: &Locator) -> Self {
        Self(place.item, place.offset)
    }
}

impl Caret {
    /// With no quoted words.
    pub fn locator(self) -> Locator {
        Locator { item: self.0, offset: self.1, ..Locator::default() }
    }
}

impl Proof {
    pub fn holds(&self, caret: Caret) -> bool {
        caret == Caret::from(&self.start) || caret.0 == self.start.item && self.page.span().contains(&caret.1)
    }

    pub fn rects(&self, Range { start, end }: Range<Caret>) -> Vec<Rect> {
        let item = self.start.item;
        let span = self.page.span();
        let start = start.max(Caret(item, span.start));
        let end = end.min(Caret(item, span.end));
        if start < end { self.page.rects(start.1..end.1) } else { Vec::new() }
    }
}

impl Print {
    pub fn new(gpu: &Gpu, proof: Proof) -> Self {
        Self { texture: gpu.texture(&proof.picture, Sampling::Bent), proof, washes: Vec::new(), revision: None }
    }

    /// Repaints the rows of pixels in which the washes have changed.
    pub fn wash(&mut self, washes: Vec<Wash>, paper: [u8; 3]) {
        let old = std::mem::replace(&mut self.washes, washes);
        let picture = &self.proof.picture;
        let new = &self.washes;
        let changed =
            old.iter().filter(|wash| !new.contains(wash)).chain(new.iter().filter(|wash| !old.contains(wash)));
        let Some(area) = changed.map(|wash| wash.rect).reduce(Rect::union) else { return };
        let [least, most] = corners(area, picture.dimensions().into());
        let mut strip = image::imageops::crop_imm(picture, 0, least.y, picture.width(), most.y - least.y).to_image();
        for wash in new {
            let [from, to] = corners(wash.rect, picture.dimensions().into());
            for (x, y) in (from.y.max(least.y)..to.y.min(most.y)).flat_map(|y| (from.x..to.x).map(move |x| (x, y))) {
                let [r, g, b, _] = &mut strip[(x, y - least.y)].0;
                [*r, *g, *b] =
                    (wash.over(colour([*r, *g, *b]), x, y, paper) * 255.0).round().to_array().map(|c| c as u8);
            }
        }
        self.texture.write(uvec2(0, least.y), strip.dimensions().into(), &strip);
    }
}

impl Wash {
    fn over(&self, under: Vec3, x: u32, y: u32, paper: [u8; 3]) -> Vec3 {
        let dye = colour(self.colour);
        match self.brush {
            Brush::Tint if paper[1] > 127 => under * Vec3::ONE.lerp(dye, 0.62),
            Brush::Tint => under + (1.0 - under) * dye * dye * 0.3,
            Brush::Solid => dye,
            Brush::Pennant => {
                let from_middle = (x as f32 + 0.5 - self.rect.x - self.rect.width / 2.0).abs();
                let notch = self.rect.bottom() - self.rect.width / 2.0 + from_middle;
                under.lerp(dye, (notch - y as f32).clamp(0.0, 1.0))
            }
        }
    }
}

fn corners(rect: Rect, within: UVec2) -> [UVec2; 2] {
    [[rect.x, rect.y], [rect.right(), rect.bottom()]].map(|at| glam::Vec2::from(at).round().as_uvec2().min(within))
}
