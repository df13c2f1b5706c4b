//! All that a frame shows, gathered in frame memory: nodes, each in the frame itself or in a picture that is kept.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;

use arrayvec::ArrayVec;
use bytemuck::{Pod, Zeroable};
use foldhash::quality::FixedState;
use glam::{BVec3, IVec2, Mat4, Vec2, Vec3, Vec4Swizzles};

use super::material::{MAX_INSTANCE_VALUES, MAX_PARAMETERS, MAX_TEXTURES};
use super::{Effect, Kept, Material, Model, Values};
use crate::gl::{Smoothing, Texture};
use crate::memory::Scratch;

/// What does not fit in these is left out of the frame.
const MAX_NODES: usize = 8192;
const MAX_RESOURCES: usize = 250;
const MAX_PICTURES: usize = 48;
/// The clip matrix and the room's light come before a material's parameters.
pub const UNIFORMS: usize = 20 + MAX_PARAMETERS;
const NO_TEXTURE: u8 = u8::MAX;

/// In the order of drawing. Solid things go front to back, since a hidden pixel costs almost nothing.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Layer {
    Pages,
    Book,
    Shelved,
    Flanks,
    Furniture,
    /// From here on things are blended, and keep the order in which they were added.
    Signs,
    Room,
    Shadows,
    Leaves,
    Controls,
    Dimmer,
    Dissolve,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Quality {
    Full,
    /// Its shaders have `IN_FLIGHT` defined, and leave out what cannot be seen in so fast a move.
    InFlight,
}

/// A mesh, or part of one, in a place.
#[derive(Clone)]
pub struct Node<'a> {
    layer: Layer,
    model: &'a Model,
    indices: Range<u32>,
    clip: Mat4,
    bounds: [Vec2; 2],
    key: Option<u64>,
    quality: Quality,
}

/// A node with its material.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    pub draw: Draw,
    pub instance: [[f32; 4]; MAX_INSTANCE_VALUES],
    /// In clip space.
    pub bounds: [[f32; 2]; 2],
    /// A hash of all that it is drawn from, but for the textures of one that has no key.
    values: [u32; 2],
    order: u16,
    picture: u8,
    layer: u8,
    has_key: u32,
}

/// What nodes must share to be drawn together.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Draw {
    pub indices: [u32; 2],
    pub effect: u8,
    pub quality: u8,
    pub model: u8,
    pub textures: [u8; MAX_TEXTURES],
    is_blended: u16,
    pub uniforms: [f32; UNIFORMS],
}

/// How a kept picture is wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Now,
    /// It is about to come into view, and is drawn a little at a time while frames have time to spare.
    Soon,
}

/// The frame, or a kept picture, as this scene has it.
pub(super) struct Pass<'a> {
    pub kept: Option<(&'a Kept, Smoothing, Need)>,
    /// Each with where its bottom left corner goes.
    pub backdrops: ArrayVec<(&'a Kept, IVec2), 28>,
}

pub struct Scene<'a> {
    entries: &'a mut [Entry],
    length: usize,
    room_light: Vec3,
    /// The frame is the first.
    pub(super) passes: ArrayVec<Pass<'a>, MAX_PICTURES>,
    current: usize,
    /// The passes of the kept pictures, each after all those that it shows.
    pub(super) pictures: ArrayVec<usize, MAX_PICTURES>,
    pub(super) effects: ArrayVec<&'static Effect, 32>,
    pub(super) models: ArrayVec<&'a Model, MAX_RESOURCES>,
    pub(super) textures: ArrayVec<&'a Texture, MAX_RESOURCES>,
}

impl<'a> Node<'a> {
    pub fn new(layer: Layer, model: &'a Model, clip: Mat4) -> Self {
        let bounds = [Vec2::NEG_ONE, Vec2::ONE];
        Self { layer, model, indices: 0..model.length(), clip, bounds, key: None, quality: Quality::Full }
    }

    pub fn part(self, indices: Range<u32>) -> Self {
        Self { indices, ..self }
    }

    pub fn at(self, quality: Quality) -> Self {
        Self { quality, ..self }
    }

    /// Promises that it stays in a box, in the space that its clip matrix starts from. A kept picture is then drawn
    /// again only there when it changes.
    pub fn within(self, [least, most]: [Vec3; 2]) -> Self {
        let corners = (0..8).map(|n| Vec3::select(BVec3::new(n & 1 > 0, n & 2 > 0, n & 4 > 0), most, least));
        let seen = corners.map(|corner| self.clip * corner.extend(1.0)).map(|at| at.xy() / at.w.max(1e-3));
        Self { bounds: seen.fold([Vec2::MAX, Vec2::MIN], |[least, most], at| [least.min(at), most.max(at)]), ..self }
    }

    /// The key stands for what it reads from its textures, so that a write to another part of an atlas leaves it be.
    pub fn keyed(self, key: u64) -> Self {
        Self { key: Some(key), ..self }
    }
}

impl<'a> Scene<'a> {
    /// With little memory left, it has room for fewer nodes. What is added last is what goes.
    pub fn new(scratch: &mut Scratch<'a>, room_light: Vec3) -> Self {
        let entries = scratch.take(MAX_NODES.min(scratch.room() / size_of::<Entry>())).unwrap_or_default();
        let passes = ArrayVec::from_iter([Pass { kept: None, backdrops: ArrayVec::new() }]);
        let (pictures, effects, models, textures) = Default::default();
        Self { entries, length: 0, room_light, passes, current: 0, pictures, effects, models, textures }
    }

    /// What `fill` adds goes into a kept picture. It must cover it, and is drawn only where it differs from what is there.
    pub fn keep(&mut self, kept: &'a Kept, smoothing: Smoothing, need: Need, fill: impl FnOnce(&mut Self)) {
        let is_there = self.passes.iter().any(|pass| pass.kept.is_some_and(|(other, ..)| std::ptr::eq(other, kept)));
        let pass = Pass { kept: Some((kept, smoothing, need)), backdrops: ArrayVec::new() };
        if !is_there && self.passes.try_push(pass).is_ok() {
            let outer = std::mem::replace(&mut self.current, self.passes.len() - 1);
            fill(self);
            self.pictures.push(std::mem::replace(&mut self.current, outer));
        }
    }

    /// Copies a kept picture under all nodes, with its bottom left corner `at` pixels from this one's.
    pub fn backdrop(&mut self, kept: &'a Kept, at: IVec2) {
        let _is_left_out = self.passes[self.current].backdrops.try_push((kept, at));
    }

    pub fn add<M: Material<'a>>(&mut self, node: Node<'a>, material: M) {
        let mut values = Values::default();
        material.write(&mut values);
        self.add_values(node, M::effect(), &values);
    }

    /// Two scenes with the same fingerprint make the same frame.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = FixedState::default().build_hasher();
        // A sum does not mind whether the nodes have been sorted.
        let placed = |entry: &Entry| FixedState::default().hash_one((entry.order, self.fingerprint_of(entry)));
        hasher.write_u64(self.entries[..self.length].iter().map(placed).fold(0, u64::wrapping_add));
        for pass in &self.passes {
            pass.hash(&mut hasher);
        }
        hasher.finish()
    }

    /// It changes when one of its textures is written or drawn.
    pub(super) fn fingerprint_of(&self, entry: &Entry) -> u64 {
        let revision = |number| self.textures.get(usize::from(number)).map(|texture| texture.revision());
        let revisions = (entry.has_key == 0).then(|| entry.draw.textures.map(revision));
        FixedState::default().hash_one((entry.values, revisions))
    }

    pub(super) fn sort(&mut self) {
        self.entries[..self.length].sort_unstable_by_key(|Entry { draw, picture, layer, order, .. }| {
            (*picture, *layer, (draw.is_blended == 0).then_some((draw.effect, draw.textures, draw.model)), *order)
        });
    }

    /// The scene must have been sorted.
    pub(super) fn entries_of(&self, pass: usize) -> &[Entry] {
        let entries = &self.entries[..self.length];
        let [start, end] =
            [pass, pass + 1].map(|pass| entries.partition_point(|entry| usize::from(entry.picture) < pass));
        &entries[start..end]
    }

    fn add_values(&mut self, node: Node<'a>, effect: &'static Effect, values: &Values<'a>) -> Option<()> {
        let mut uniforms = [0.0; UNIFORMS];
        uniforms[..16].copy_from_slice(node.clip.as_ref());
        self.room_light.write_to_slice(&mut uniforms[16..]);
        uniforms[20..][..values.parameters.len()].copy_from_slice(&values.parameters);
        let mut instance = [[0.0; 4]; MAX_INSTANCE_VALUES];
        instance[..values.instance.len()].copy_from_slice(&values.instance);
        let mut textures = [NO_TEXTURE; MAX_TEXTURES];
        for (slot, texture) in textures.iter_mut().zip(&values.textures) {
            *slot = number(&mut self.textures, texture)?;
        }
        let numbers: [&[u8]; 2] = [bytemuck::cast_slice(&uniforms), bytemuck::cast_slice(&instance)];
        let shape = (node.model.fingerprint(), &node.indices, node.layer as u8, node.quality as u8);
        let hash = FixedState::default().hash_one((numbers, shape, std::ptr::from_ref(effect), node.key));
        let draw = Draw {
            indices: [node.indices.start, node.indices.end],
            effect: number(&mut self.effects, effect)?,
            quality: node.quality as u8,
            model: number(&mut self.models, node.model)?,
            textures,
            is_blended: (node.layer >= Layer::Signs).into(),
            uniforms,
        };
        *self.entries.get_mut(self.length)? = Entry {
            draw,
            instance,
            bounds: node.bounds.map(Vec2::into),
            values: bytemuck::cast(hash),
            order: self.length as u16,
            picture: self.current as u8,
            layer: node.layer as u8,
            has_key: node.key.is_some().into(),
        };
        self.length += 1;
        Some(())
    }
}

impl Hash for Pass<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        for (kept, at) in &self.backdrops {
            (kept.texture().revision(), at).hash(hasher);
        }
    }
}

fn number<'a, T, const N: usize>(known: &mut ArrayVec<&'a T, N>, item: &'a T) -> Option<u8> {
    let found = known.iter().position(|other| std::ptr::eq(*other, item));
    found.or_else(|| known.try_push(item).ok().map(|()| known.len() - 1)).map(|index| index as u8)
}
