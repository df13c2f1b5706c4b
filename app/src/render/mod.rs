//! Turns a draw list into GL calls, through three-d.

mod bare;
mod effect;
mod list;
mod model;

pub use bare::Bare;
pub use effect::Effect;
use glam::{Mat4, UVec2, Vec3};
pub use list::{Draw, DrawList, Instance, Layer};
pub use model::Model;
use three_d::core::{InstanceBuffer, UniformBuffer, Viewport};

use crate::gl::{Gpu, Smoothing, Target};

/// The book in the hand is always in front of the shelf, so each gets half of the depth range.
#[derive(Clone, Copy)]
pub enum Depth {
    Hand,
    Shelf,
}

pub struct Renderer {
    pub target: Target,
    effects: Vec<effect::Compiled>,
    uniforms: UniformBuffer,
    instances: [InstanceBuffer<[f32; 4]>; 5],
    gpu: Gpu,
}

/// As the effects want it.
pub fn colour(rgb: [u8; 3]) -> Vec3 {
    Vec3::from(rgb.map(f32::from)) / 255.0
}

impl Depth {
    pub fn confine(self, clip: Mat4) -> Mat4 {
        let middle = match self {
            Self::Hand => -0.5,
            Self::Shelf => 0.5,
        };
        Mat4::from_translation(Vec3::Z * middle) * Mat4::from_scale(Vec3::new(1.0, 1.0, 0.5)) * clip
    }
}

impl Renderer {
    pub fn new(gpu: &Gpu, pixels: UVec2) -> Result<Self, String> {
        Ok(Self {
            target: Target::new(gpu, pixels)?,
            effects: effect::compile_all(gpu)?,
            uniforms: UniformBuffer::new(&gpu.context, &[48]),
            instances: std::array::from_fn(|_| InstanceBuffer::new(&gpu.context)),
            gpu: gpu.clone(),
        })
    }

    /// Tells whether the size changed, and the last frame was lost with it.
    pub fn resize(&mut self, pixels: UVec2) -> Result<bool, String> {
        let changed = pixels != self.target.size();
        if changed {
            self.target = Target::new(&self.gpu, pixels)?;
        }
        Ok(changed)
    }

    /// Tells how many draw calls it made.
    pub fn render(&mut self, mut list: DrawList, smoothing: Smoothing) -> usize {
        let viewport = Viewport::new_at_origo(self.target.size().x, self.target.size().y);
        list.sort();
        self.target.paint(smoothing, || {
            for call in list.calls() {
                let effect::Compiled { program, states } = &self.effects[usize::from(call.effect)];
                self.uniforms.update(0, &call.uniforms);
                program.use_uniform_block("Draw", &self.uniforms);
                for (name, number) in ["first", "second"].into_iter().zip(call.textures) {
                    if let Some(texture) = list.textures.get(usize::from(number)) {
                        program.use_texture(name, &texture.inner);
                    }
                }
                let model = list.models[usize::from(call.model)];
                model.bind(program);
                let instances = call.instances[0] as usize..call.instances[1] as usize;
                let names = ["instance0", "instance1", "instance2", "instance3", "instance4"];
                for ((name, buffer), array) in names.into_iter().zip(&mut self.instances).zip(&list.instances) {
                    if program.requires_attribute(name) {
                        buffer.fill(&array[instances.clone()]);
                        program.use_instance_attribute(name, buffer);
                    }
                }
                // three-d takes the first index as an offset in bytes.
                let [start, end] = call.indices;
                let copies = instances.len().max(1) as u32;
                program.draw_subset_of_elements_instanced(
                    *states,
                    viewport,
                    &model.indices,
                    start * 4,
                    end - start,
                    copies,
                );
            }
        });
        list.calls().len()
    }
}
