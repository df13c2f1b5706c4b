//! A frame's draws, gathered in frame memory and sorted so that like draws come together.

use std::hash::{BuildHasher, Hasher};
use std::ops::Range;

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};
use foldhash::quality::FixedState;
use glam::{Mat4, Vec3, Vec4};

use super::{Effect, Model};
use crate::gl::Texture;
use crate::memory::Scratch;

/// What does not fit in these is left out of the frame.
const MAX_DRAWS: usize = 512;
const MAX_INSTANCES: usize = 16_384;
const MAX_RESOURCES: usize = 250;
const NO_TEXTURE: u8 = u8::MAX;

pub type Instance = [Vec4; 5];

/// In the order of drawing. Solid things go front to back, since a hidden pixel costs almost nothing.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Layer {
    Pages,
    Book,
    Shelved,
    Flanks,
    Bookcase,
    /// From here on things are blended, and keep the order in which they were added.
    Shadows,
    Signs,
    Room,
    Leaves,
    Controls,
    Dimmer,
    Dissolve,
}

pub struct Draw<'a> {
    pub layer: Layer,
    pub effect: Effect,
    pub model: &'a Model,
    /// All of them, if `None`.
    pub indices: Option<Range<u32>>,
    pub textures: [Option<&'a Texture>; 2],
    pub clip: Mat4,
    pub values: [Vec4; 7],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct DrawCall {
    /// Laid out as the shaders' `Draw` block.
    pub uniforms: [f32; 48],
    pub indices: [u32; 2],
    pub instances: [u32; 2],
    pub order: u16,
    pub layer: u8,
    pub effect: u8,
    pub model: u8,
    pub textures: [u8; 2],
    blended: u8,
}

pub struct DrawList<'a> {
    calls: &'a mut [DrawCall],
    length: usize,
    room_light: Vec3,
    /// One array for each of an instance's five vectors.
    pub(super) instances: [&'a mut [[f32; 4]]; 5],
    /// The instances that were added last, which are at the end.
    latest: Range<usize>,
    pub(super) models: ArrayVec<&'a Model, MAX_RESOURCES>,
    pub(super) textures: ArrayVec<&'a Texture, MAX_RESOURCES>,
}

impl<'a> Draw<'a> {
    pub fn new(layer: Layer, effect: Effect, model: &'a Model, clip: Mat4, values: &[Vec4]) -> Self {
        let values = std::array::from_fn(|index| values.get(index).copied().unwrap_or_default());
        Self { layer, effect, model, indices: None, textures: [None; 2], clip, values }
    }

    pub fn part(self, indices: Range<u32>) -> Self {
        Self { indices: Some(indices), ..self }
    }

    /// Adds the texture that the effect calls `first`, or else `second`.
    pub fn with(mut self, texture: &'a Texture) -> Self {
        self.textures[usize::from(self.textures[0].is_some())] = Some(texture);
        self
    }
}

impl<'a> DrawList<'a> {
    /// With little memory left, it has room for less. What is added last, such as shadows, is what goes.
    pub fn new(scratch: &mut Scratch<'a>, room_light: Vec3) -> Self {
        let calls = scratch.take(MAX_DRAWS.min(scratch.room() / 2 / size_of::<DrawCall>())).unwrap_or_default();
        let room = MAX_INSTANCES.min(scratch.room() / size_of::<Instance>());
        let instances = std::array::from_fn(|_| scratch.take(room).unwrap_or_default());
        let (models, textures) = Default::default();
        Self { calls, length: 0, room_light, instances, latest: 0..0, models, textures }
    }

    pub fn push(&mut self, draw: Draw<'a>) {
        self.add(draw, 0..0);
    }

    pub fn push_instanced(&mut self, draw: Draw<'a>, instances: impl IntoIterator<Item = Instance>) {
        self.latest.start = self.latest.end;
        for instance in instances.into_iter().take(self.instances[0].len() - self.latest.start) {
            for (array, value) in self.instances.iter_mut().zip(instance) {
                array[self.latest.end] = value.into();
            }
            self.latest.end += 1;
        }
        self.repeat_instances(draw);
    }

    /// Another draw of the instances that were added last.
    pub fn repeat_instances(&mut self, draw: Draw<'a>) {
        if !self.latest.is_empty() {
            self.add(draw, self.latest.start as u32..self.latest.end as u32);
        }
    }

    fn add(&mut self, draw: Draw<'a>, instances: Range<u32>) -> Option<()> {
        let mut uniforms = [0.0; 48];
        uniforms[..16].copy_from_slice(draw.clip.as_ref());
        uniforms[16..44].copy_from_slice(bytemuck::cast_slice(&draw.values));
        self.room_light.write_to_slice(&mut uniforms[44..]);
        let indices = draw.indices.unwrap_or(0..draw.model.length());
        let [first, second] = draw
            .textures
            .map(|texture| texture.map_or(Some(NO_TEXTURE), |texture| number(&mut self.textures, texture)));
        *self.calls.get_mut(self.length)? = DrawCall {
            uniforms,
            indices: [indices.start, indices.end],
            instances: [instances.start, instances.end],
            order: self.length as u16,
            layer: draw.layer as u8,
            effect: draw.effect as u8,
            model: number(&mut self.models, draw.model)?,
            textures: [first?, second?],
            blended: u8::from(draw.layer >= Layer::Shadows),
        };
        self.length += 1;
        Some(())
    }

    /// Two lists with the same fingerprint make the same picture.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = FixedState::default().build_hasher();
        hasher.write(bytemuck::cast_slice(self.calls()));
        for array in &self.instances {
            hasher.write(bytemuck::cast_slice(&array[..self.latest.end]));
        }
        for model in &self.models {
            hasher.write_u64(model.fingerprint);
        }
        for texture in &self.textures {
            hasher.write_u64(texture.revision());
        }
        hasher.finish()
    }

    pub(super) fn sort(&mut self) {
        let look = |call: &DrawCall| (call.blended == 0).then_some((call.effect, call.textures));
        self.calls[..self.length].sort_unstable_by_key(|call| (call.layer, look(call), call.order));
    }

    pub(super) fn calls(&self) -> &[DrawCall] {
        &self.calls[..self.length]
    }
}

fn number<'a, T>(known: &mut ArrayVec<&'a T, MAX_RESOURCES>, item: &'a T) -> Option<u8> {
    let found = known.iter().position(|other| std::ptr::eq(*other, item));
    found.or_else(|| known.try_push(item).ok().map(|()| known.len() - 1)).map(|index| index as u8)
}
