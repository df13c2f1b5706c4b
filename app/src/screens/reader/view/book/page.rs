//! A page at hand: what is on it, its texture, and the overlays that are drawn over that.

use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3, Vec4, vec4};
use image::RgbaImage;
use octavo_typeset::{Folio, Rect, Side};

use crate::document::{Page, PageContent};
use crate::gl::{Gpu, Sampling, Smoothing, Texture};
use crate::render::{Kept, Layer, Model, Need, Node, Picture, Scene, colour, material};
use crate::screens::reader::view::{BOOKMARK, HIT, Overlay, OverlayKind};

const CURRENT_HIT: [u8; 3] = [255, 132, 60];
const SELECTED: [u8; 3] = [150, 184, 232];
/// Bookmarks and underlines are measured for a page of this width, and scaled to others.
const USUAL_WIDTH: f32 = 570.0;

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

material! {
    struct Wash from "overlay.glsl", "wash.fx" {
        parameters { pixels: Vec2, }
        instance { rect: Vec4, paint: Vec4, }
    }
}

material! {
    struct Patch from "overlay.glsl", "patch.fx" {
        parameters {
            pixels: Vec2,
            /// 1 to cut one in its foot.
            notch: f32,
        }
        instance { rect: Vec4, paint: Vec4, }
    }
}

/// A piece of an overlay.
#[derive(Clone, Copy, PartialEq)]
struct Shape {
    rect: Rect,
    colour: [u8; 3],
    fill: Fill,
}

#[derive(Clone, Copy, PartialEq)]
enum Fill {
    /// The text shows through.
    Tint,
    Solid,
    /// Solid, with a notch in its foot.
    Pennant,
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
        let mut shapes = Vec::new();
        for overlay in overlays {
            add_shapes(overlay, self, &mut shapes);
        }
        self.shapes = shapes;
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
                shape.add_to(scene, square, self.texture.size().as_vec2(), paper);
            }
        });
        overlaid.texture()
    }
}

fn add_shapes(overlay: &Overlay, page: &LoadedPage, shapes: &mut Vec<Shape>) {
    let unit = page.texture.size().x as f32 / USUAL_WIDTH;
    let rects = page.content.rects(overlay.span.clone());
    let tints = |colour| rects.iter().map(move |&rect| Shape { rect, colour, fill: Fill::Tint });
    match overlay.kind {
        OverlayKind::Highlight { colour, has_note } => {
            shapes.extend(tints(colour));
            if has_note {
                let height = (1.5 * unit).max(1.0);
                let dark = colour.map(|channel| (f32::from(channel) * 0.62) as u8);
                let underline = |rect: &Rect| Rect { y: rect.bottom() - height, height, ..*rect };
                shapes.extend(rects.iter().map(|rect| Shape {
                    rect: underline(rect),
                    colour: dark,
                    fill: Fill::Solid,
                }));
            }
        }
        OverlayKind::Bookmark if page.content.holds(overlay.span.start) => {
            let x = if page.folio.side == Side::Left { 22.0 } else { 530.0 } * unit;
            let rect = Rect { x, y: 0.0, width: 18.0 * unit, height: 46.0 * unit };
            shapes.push(Shape { rect, colour: BOOKMARK, fill: Fill::Pennant });
        }
        OverlayKind::Bookmark => {}
        OverlayKind::Hit { is_current } => shapes.extend(tints(if is_current { CURRENT_HIT } else { HIT })),
        OverlayKind::LinkTarget => shapes.extend(tints(HIT).next()),
        OverlayKind::Selection => shapes.extend(tints(SELECTED)),
    }
}

impl Shape {
    fn add_to<'a>(&self, scene: &mut Scene<'a>, square: &'a Model, pixels: Vec2, paper: Vec3) {
        let rect = vec4(self.rect.x, self.rect.y, self.rect.right(), self.rect.bottom()).round();
        let bounds =
            [rect.truncate().truncate(), Vec2::new(rect.z, rect.w)].map(|at| (2.0 * at / pixels - 1.0).extend(0.0));
        let node = Node::new(Layer::Signs, square, Mat4::IDENTITY).within(bounds);
        let ink = colour(self.colour);
        let patch = |paint, notch| Patch { pixels, notch, rect, paint };
        match self.fill {
            Fill::Tint if paper.y > 0.5 => {
                scene.add(node, Wash { pixels, rect, paint: Vec3::ONE.lerp(ink, 0.62).extend(1.0) })
            }
            Fill::Tint => scene.add(node, patch((0.3 * ink * ink).extend(0.12), 0.0)),
            Fill::Solid => scene.add(node, patch(ink.extend(1.0), 0.0)),
            Fill::Pennant => scene.add(node, patch(ink.extend(1.0), 1.0)),
        }
    }
}
