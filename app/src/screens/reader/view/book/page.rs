//! A page at hand: what is on it, its picture, and its texture, which also has the overlays.

use std::sync::Arc;

use glam::{UVec2, Vec3, uvec2};
use image::RgbaImage;
use octavo_typeset::{Folio, Rect, Side};

use crate::document::{Page, PageContent};
use crate::gl::{Gpu, Sampling, Texture};
use crate::render::colour;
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
    pub rendered: RenderedPage,
    pub texture: Texture,
    /// Those that the texture has.
    shapes: Vec<Shape>,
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
    pub fn new(gpu: &Gpu, rendered: RenderedPage) -> Self {
        Self { texture: gpu.texture(&rendered.picture, Sampling::Bent), rendered, shapes: Vec::new() }
    }

    /// Renews the rows of the texture in which the overlays have changed.
    pub fn show(&mut self, overlays: &[Overlay], paper: [u8; 3]) {
        let mut shapes = Vec::new();
        for overlay in overlays {
            add_shapes(overlay, &self.rendered, &mut shapes);
        }
        let old = std::mem::replace(&mut self.shapes, shapes);
        let new = &self.shapes;
        let gone = old.iter().filter(|shape| !new.contains(shape));
        let come = new.iter().filter(|shape| !old.contains(shape));
        let Some(area) = gone.chain(come).map(|shape| shape.rect).reduce(Rect::union) else { return };

        let picture = &self.rendered.picture;
        let [least, most] = corners(area, picture.dimensions().into());
        let mut strip = image::imageops::crop_imm(picture, 0, least.y, picture.width(), most.y - least.y).to_image();
        for shape in new {
            let [from, to] = corners(shape.rect, picture.dimensions().into());
            for y in from.y.max(least.y)..to.y.min(most.y) {
                for x in from.x..to.x {
                    let pixel = &mut strip[(x, y - least.y)].0;
                    let painted = shape.over(colour([pixel[0], pixel[1], pixel[2]]), x, y, paper);
                    pixel[..3].copy_from_slice(&(painted * 255.0).round().to_array().map(|channel| channel as u8));
                }
            }
        }
        self.texture.write(uvec2(0, least.y), strip.dimensions().into(), &strip);
    }
}

fn add_shapes(overlay: &Overlay, page: &RenderedPage, shapes: &mut Vec<Shape>) {
    let unit = page.picture.width() as f32 / USUAL_WIDTH;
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
    fn over(&self, under: Vec3, x: u32, y: u32, paper: [u8; 3]) -> Vec3 {
        let ink = colour(self.colour);
        match self.fill {
            Fill::Tint if paper[1] > 127 => under * Vec3::ONE.lerp(ink, 0.62),
            Fill::Tint => under + (1.0 - under) * ink * ink * 0.3,
            Fill::Solid => ink,
            Fill::Pennant => {
                let from_middle = (x as f32 + 0.5 - self.rect.x - self.rect.width / 2.0).abs();
                let notch = self.rect.bottom() - self.rect.width / 2.0 + from_middle;
                under.lerp(ink, (notch - y as f32).clamp(0.0, 1.0))
            }
        }
    }
}

fn corners(rect: Rect, within: UVec2) -> [UVec2; 2] {
    [[rect.x, rect.y], [rect.right(), rect.bottom()]].map(|at| glam::Vec2::from(at).round().as_uvec2().min(within))
}
