//! A page at hand: what is on it, its texture, and the overlays that are drawn over that.

use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3};
use image::RgbaImage;
use octavo_typeset::Folio;

use crate::document::{Page, PageContent};
use crate::gl::{Gpu, Sampling, Smoothing, Texture};
use crate::render::{Kept, Layer, Model, Need, Node, Picture, Scene};
use crate::screens::reader::view::Overlay;
use crate::screens::reader::view::shapes::{Shape, Surface};

/// A page as it comes from its job.
pub struct RenderedPage {
    pub page: Arc<dyn Page>,
    pub content: PageContent,
    pub folio: Folio,
    pub picture: RgbaImage,
}

pub struct LoadedPage {
    pub page: Arc<dyn Page>,
    pub content: PageContent,
    pub folio: Folio,
    pub texture: Texture,
    shapes: Vec<Shape>,
    /// The texture with the shapes over it, while there are any. A leaf shows this, so that they curl with it.
    overlaid: Option<Kept>,
}

impl LoadedPage {
    pub fn new(gpu: &Gpu, RenderedPage { page, content, folio, picture }: RenderedPage) -> Self {
        Self {
            page,
            content,
            folio,
            texture: gpu.texture(&picture, Sampling::Bent),
            shapes: Vec::new(),
            overlaid: None,
        }
    }

    pub fn show(&mut self, gpu: &Gpu, overlays: &[Overlay]) -> Result<(), String> {
        let page = Surface { content: &self.content, width: self.texture.size().x, side: self.folio.side, strip: None };
        self.shapes = page.shapes(overlays);
        if self.shapes.is_empty() {
            self.overlaid = None;
        } else if self.overlaid.is_none() {
            self.overlaid = Some(Kept::new(gpu, self.texture.size(), Sampling::Bent)?);
        }
        Ok(())
    }

    /// The page with its overlays, which the scene then keeps up to date.
    pub fn picture<'a>(&'a self, scene: &mut Scene<'a>, square: &'a Model, paper: Vec3) -> &'a Texture {
        let Some(overlaid) = &self.overlaid else { return &self.texture };
        scene.keep(overlaid, Smoothing::Off, Need::Now, |scene| {
            scene
                .add(Node::new(Layer::Pages, square, Mat4::IDENTITY), Picture { opacity: 1.0, picture: &self.texture });
            for shape in &self.shapes {
                shape.add_to(
                    scene,
                    &Node::new(Layer::Signs, square, Mat4::IDENTITY),
                    self.texture.size().as_vec2(),
                    Vec2::ZERO,
                    paper,
                );
            }
        });
        overlaid.texture()
    }
}
