//! Turns nodes into GL calls, through three-d. Nodes that differ only in their instance values make one call.

use arrayvec::ArrayVec;
use three_d::core::{InstanceBuffer, UniformBuffer, Viewport};

use super::effect::{self, Compiled};
use super::material::MAX_INSTANCE_VALUES;
use super::scene::{Entry, UNIFORMS};
use super::{Effect, Quality, Scene};
use crate::gl::Gpu;

const MOST_INSTANCES: usize = 128;

pub struct Batcher {
    gpu: Gpu,
    /// Each is compiled when it is first drawn, so that a launch waits only for those that it shows.
    effects: Vec<(&'static Effect, Quality, Compiled)>,
    uniforms: UniformBuffer,
    instances: [InstanceBuffer<[f32; 4]>; MAX_INSTANCE_VALUES],
    /// How many draw calls it has made.
    pub calls: usize,
}

impl Batcher {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            effects: Vec::with_capacity(32),
            uniforms: UniformBuffer::new(&gpu.context, &[UNIFORMS as u32]),
            instances: std::array::from_fn(|_| InstanceBuffer::new(&gpu.context)),
            calls: 0,
        }
    }

    pub(super) fn draw<'e>(
        &mut self,
        scene: &Scene,
        entries: impl Iterator<Item = &'e Entry>,
        viewport: Viewport,
    ) -> Result<(), String> {
        let mut batch: ArrayVec<&Entry, MOST_INSTANCES> = ArrayVec::new();
        for entry in entries {
            if batch.is_full() || batch.last().is_some_and(|last| last.draw != entry.draw) {
                self.draw_batch(scene, &batch, viewport)?;
                batch.clear();
            }
            batch.push(entry);
        }
        self.draw_batch(scene, &batch, viewport)
    }

    fn draw_batch(&mut self, scene: &Scene, batch: &[&Entry], viewport: Viewport) -> Result<(), String> {
        let Some(Entry { draw, .. }) = batch.first() else { return Ok(()) };
        let effect = scene.effects[usize::from(draw.effect)];
        let index =
            self.compiled(effect, if draw.quality == Quality::Full as u8 { Quality::Full } else { Quality::InFlight })?;
        let Compiled { program, states } = &self.effects[index].2;
        self.uniforms.update(0, &draw.uniforms);
        program.use_uniform_block("Draw", &self.uniforms);
        for (name, number) in effect.textures.iter().zip(draw.textures) {
            if program.requires_uniform(name) {
                program.use_texture(name, &scene.textures[usize::from(number)].inner);
            }
        }
        let model = scene.models[usize::from(draw.model)];
        model.bind(program);
        for (value, ((_, name), buffer)) in effect.instance.iter().zip(&mut self.instances).enumerate() {
            if program.requires_attribute(name) {
                let values: ArrayVec<_, MOST_INSTANCES> = batch.iter().map(|entry| entry.instance[value]).collect();
                buffer.fill(&values);
                program.use_instance_attribute(name, buffer);
            }
        }
        // three-d takes the first index as an offset in bytes.
        let [start, end] = draw.indices;
        let copies = batch.len() as u32;
        program.draw_subset_of_elements_instanced(*states, viewport, &model.indices, start * 4, end - start, copies);
        self.calls += 1;
        Ok(())
    }

    fn compiled(&mut self, effect: &'static Effect, quality: Quality) -> Result<usize, String> {
        if let Some(index) = self.effects.iter().position(|other| std::ptr::eq(other.0, effect) && other.1 == quality) {
            return Ok(index);
        }
        self.effects.push((effect, quality, effect::compile(&self.gpu, effect, quality)?));
        Ok(self.effects.len() - 1)
    }
}
