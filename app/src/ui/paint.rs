//! Keeps egui's triangles and textures, and draws them through the scene like everything else.

use std::collections::HashMap;
use std::ops::Range;

use egui::epaint::{ImageData, Primitive};
use egui::{ClippedPrimitive, Rect, TextureId, TexturesDelta};
use glam::{Mat4, UVec2, Vec4, vec3, vec4};

use crate::gl::{Gpu, Sampling, Texture};
use crate::input::Viewport;
use crate::render::{Layer, Model, Node, Scene, material};

material! {
    struct Controls<'a> from "ui.fx" {
        parameters {
            /// Nothing is drawn outside these, in pixels from the bottom left.
            bounds: Vec4,
        }
        textures { picture: &'a Texture, }
    }
}

pub struct Painter {
    gpu: Gpu,
    textures: HashMap<TextureId, Texture>,
    model: Model,
    parts: Vec<(Range<u32>, TextureId, Rect)>,
}

impl Painter {
    pub fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), textures: HashMap::new(), model: Model::new(gpu), parts: Vec::new() }
    }

    pub fn set(&mut self, changes: &mut TexturesDelta, primitives: Vec<ClippedPrimitive>) {
        let pair = |[x, y]: [usize; 2]| UVec2::new(x as u32, y as u32);
        for (id, change) in changes.set.iter().flat_map(|(id, changes)| changes.iter().map(move |change| (id, change)))
        {
            let ImageData::Color(image) = &change.image;
            if change.pos.is_none() {
                self.textures.insert(*id, self.gpu.blank(pair(image.resolution()), Sampling::Flat));
            }
            if let Some(texture) = self.textures.get(id) {
                texture.write(pair(change.pos.unwrap_or_default()), pair(image.resolution()), image.as_raw());
            }
        }
        self.textures.retain(|id, _| !changes.free.contains(id));
        changes.clear();

        let mut positions = Vec::new();
        let mut uvs = Vec::new();
        let mut colours = Vec::new();
        let mut indices = Vec::new();
        self.parts.clear();
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let first = indices.len() as u32;
            indices.extend(mesh.indices.iter().map(|index| index + positions.len() as u32));
            for vertex in mesh.vertices {
                positions.push([vertex.pos.x, vertex.pos.y, 0.0]);
                uvs.push(vertex.uv.into());
                colours.push(vertex.color.to_normalized_gamma_f32());
            }
            self.parts.push((first..indices.len() as u32, mesh.texture_id, clip_rect));
        }
        self.model.fill_flat(&positions, &uvs, &colours, &indices);
    }

    pub fn draw<'a>(&'a self, scene: &mut Scene<'a>, viewport: Viewport) {
        let size = viewport.size();
        let clip =
            Mat4::from_translation(vec3(-1.0, 1.0, 0.0)) * Mat4::from_scale(vec3(2.0 / size.x, -2.0 / size.y, 1.0));
        for (part, texture, rect) in
            self.parts.iter().filter_map(|(part, id, rect)| Some((part, self.textures.get(id)?, rect)))
        {
            let bounds = vec4(rect.left(), size.y - rect.bottom(), rect.right(), size.y - rect.top()) * viewport.scale;
            scene.add(
                Node::new(Layer::Controls, &self.model, clip).part(part.clone()),
                Controls { bounds, picture: texture },
            );
        }
    }
}
