//! A book in the hand: its pictures at full size, and its nodes.

use glam::{Affine3A, UVec2};
use image::RgbaImage;
use octavo_geometry::{Lens, Pieces};
use octavo_library_store::Book;

use super::{Covering, Jacket, JacketPainter, JacketSize, Look, Patch, materials, tooling};
use crate::gl::{Gpu, Sampling, Texture};
use crate::render::{Node, Scene};

/// In pixels.
pub const TALLEST: u32 = 1200;
const COVER_WIDTH: f32 = 0.7;

/// As they come from their job.
pub struct Pictures {
    size: JacketSize,
    pub jacket: Jacket,
    endpaper: RgbaImage,
}

pub struct Wrappings {
    jacket: Texture,
    patch: Patch,
    pub endpaper: Texture,
    /// Without these, the back is bare and the edges are even.
    pub back: Option<Texture>,
    pub edges: Option<Texture>,
}

impl Pictures {
    /// It blocks.
    pub fn paint(painter: &JacketPainter, book: &Book, look: &Look, height: u32) -> Self {
        let size = JacketSize::new(height.clamp(48, TALLEST), COVER_WIDTH);
        let jacket = painter.jacket(book, look.chosen, size);
        Self { size, endpaper: materials::endpaper(&jacket.look), jacket }
    }
}

impl Wrappings {
    pub fn new(gpu: &Gpu, Pictures { size, jacket, endpaper }: &Pictures) -> Self {
        let texture = gpu.texture(&jacket.image, Sampling::Bent);
        let patch = Patch::new(UVec2::ZERO, *size, jacket.spine, texture.size());
        Self { jacket: texture, patch, endpaper: gpu.texture(endpaper, Sampling::Bent), back: None, edges: None }
    }

    /// With no pictures.
    pub fn bare(gpu: &Gpu, look: &Look) -> Self {
        let [jacket, endpaper] =
            [(); 2].map(|()| gpu.texture(&RgbaImage::from_pixel(1, 1, tooling::plain(look.cloth)), Sampling::Flat));
        Self { jacket, patch: Patch::default(), endpaper, back: None, edges: None }
    }

    /// In pixels.
    pub fn height(&self) -> u32 {
        self.jacket.size().y
    }

    pub fn covering<'a>(&'a self, look: &Look, pose: Affine3A, lens: Lens, grain: &'a Texture) -> Covering<'a> {
        Covering::new(look, pose, lens, &self.jacket, self.patch, grain)
    }

    /// Adds all but the leaves. `node` is the whole of a mesh that has these pieces.
    pub fn add_case<'a>(&'a self, scene: &mut Scene<'a>, node: &Node<'a>, pieces: &Pieces, covering: Covering<'a>) {
        for (part, covering) in [
            (pieces.spine.start..pieces.front.end, covering),
            (pieces.back.clone(), self.back.as_ref().map_or(covering, |back| covering.printed_with(back))),
            (pieces.endpapers.clone(), covering.printed_with(&self.endpaper)),
            (pieces.trimmings.clone(), covering),
        ] {
            scene.add(node.clone().part(part), covering);
        }
    }

    pub fn on_edges<'a>(&'a self, covering: Covering<'a>) -> Covering<'a> {
        self.edges.as_ref().map_or(covering, |edges| covering.printed_with(edges))
    }
}
