//! Draws a scene: first those tiles of its kept pictures that have changed, and then the frame.
//!
//! A software renderer cannot smooth many tiles in one frame. When too many change at once they are drawn plain, and
//! smoothed once nothing moves.

mod bare;
mod batches;
mod effect;
mod grain;
mod kept;
mod light;
mod material;
mod model;
mod scene;

use std::hash::{BuildHasher, Hash, Hasher};

pub use bare::Bare;
use batches::Batcher;
use foldhash::quality::FixedState;
use glam::{IVec2, Mat4, UVec2, Vec3};
pub use grain::grain;
pub use kept::Kept;
use kept::{Contents, TILE, Tile};
pub use light::{Opening, SHADOW_DRIFT, Shadow};
pub(crate) use material::material;
pub use material::{Effect, Material, Picture, Value, Values, Veil};
pub use model::Model;
pub use scene::{Layer, Need, Node, Quality, Scene};
use three_d::core::Viewport;

use crate::gl::{Framebuffer, Gpu, Kind, Smoothing, Target};

/// How many tiles a software renderer smooths in a frame: while something moves, and at rest, when it takes as long as
/// input should wait.
const TILES_IN_MOTION: usize = 2;
const TILES_AT_REST: usize = 8;
/// A picture that is about to come into view is drawn over this many frames.
const FRAMES_AHEAD: usize = 10;

/// The book in the hand is always in front of the room, so each gets half of the depth range.
#[derive(Clone, Copy)]
pub enum Depth {
    Hand,
    Room,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    Moving,
    Still,
    /// Nothing that was kept can be trusted.
    Afresh,
}

pub struct Renderer {
    pub target: Target,
    /// A real GPU draws the frame here first.
    multisampled: Option<Framebuffer>,
    /// Where tiles are drawn, by their smoothing. Each is made when it is first needed.
    easels: [Option<Framebuffer>; 2],
    batcher: Batcher,
    gpu: Gpu,
}

pub struct Rendered {
    pub calls: usize,
    /// Whether some tiles in view have yet to be smoothed.
    pub is_rough: bool,
}

/// As the effects want it.
pub fn colour(rgb: [u8; 3]) -> Vec3 {
    Vec3::from(rgb.map(f32::from)) / 255.0
}

impl Depth {
    pub fn confine(self, clip: Mat4) -> Mat4 {
        let middle = match self {
            Self::Hand => -0.5,
            Self::Room => 0.5,
        };
        Mat4::from_translation(Vec3::Z * middle) * Mat4::from_scale(Vec3::new(1.0, 1.0, 0.5)) * clip
    }
}

impl Renderer {
    pub fn new(gpu: &Gpu, pixels: UVec2) -> Result<Self, String> {
        let target = Target::new(gpu, pixels)?;
        Ok(Self { target, multisampled: None, easels: [None, None], batcher: Batcher::new(gpu), gpu: gpu.clone() })
    }

    /// Tells whether the size changed, and the last frame was lost with it.
    pub fn resize(&mut self, pixels: UVec2) -> Result<bool, String> {
        let changed = pixels != self.target.size();
        if changed {
            self.multisampled = None;
            self.target = Target::new(&self.gpu, pixels)?;
        }
        Ok(changed)
    }

    pub fn render(&mut self, scene: &mut Scene, pace: Pace) -> Result<Rendered, String> {
        scene.sort();
        self.batcher.calls = 0;
        let is_rough = self.renew_kept(scene, pace)?;
        let size = self.target.size();
        if self.gpu.kind == Kind::Hardware && self.multisampled.is_none() {
            self.multisampled = Framebuffer::new(&self.gpu, size, Smoothing::Multisample).ok();
        }
        let buffer = self.multisampled.as_ref().unwrap_or(&self.target.buffer);
        begin(scene, 0, buffer, IVec2::ZERO);
        self.batcher.draw(scene, scene.entries_of(0).iter(), Viewport::new_at_origo(size.x, size.y))?;
        if let Some(multisampled) = &self.multisampled {
            multisampled.copy_to(&self.target.buffer, size, IVec2::ZERO);
        }
        Ok(Rendered { calls: self.batcher.calls, is_rough })
    }

    /// Tells whether any tile that is needed now is left rough.
    fn renew_kept(&mut self, scene: &Scene, pace: Pace) -> Result<bool, String> {
        let pictures = |wanted: Need| {
            scene.pictures.iter().filter_map(move |&pass| {
                scene.passes[pass]
                    .kept
                    .filter(|(.., need)| *need == wanted)
                    .map(|(kept, smoothing, _)| (pass, kept, smoothing))
            })
        };
        if pace == Pace::Afresh {
            for tile in pictures(Need::Now).chain(pictures(Need::Soon)).flat_map(|(_, kept, _)| kept.tiles()) {
                tile.contents.set(None);
            }
        }
        let is_stale = |pass: usize, tile: &Tile| {
            tile.contents.get().is_none_or(|contents| contents.fingerprint != fingerprint(scene, pass, tile))
        };
        let smoothed = pictures(Need::Now).filter(|(.., smoothing)| *smoothing == Smoothing::Multisample);
        let stale: usize =
            smoothed.map(|(pass, kept, _)| kept.tiles().filter(|tile| is_stale(pass, tile)).count()).sum();
        let mut allowance = match pace {
            _ if self.gpu.kind == Kind::Hardware => usize::MAX,
            Pace::Moving if stale <= TILES_IN_MOTION => stale,
            Pace::Still if stale <= TILES_AT_REST => TILES_AT_REST,
            _ => 0,
        };
        let mut is_rough = false;
        for (pass, kept, wanted) in pictures(Need::Now) {
            let mut has_changed = false;
            for tile in kept.tiles() {
                let lacks_smoothing = |tile: &Tile| tile.contents.get().is_some_and(|there| there.smoothing != wanted);
                let may_smooth = wanted == Smoothing::Multisample && allowance > 0;
                if is_stale(pass, &tile) || may_smooth && pace != Pace::Moving && lacks_smoothing(&tile) {
                    allowance -= usize::from(may_smooth);
                    has_changed = true;
                    self.draw_tile(scene, pass, kept, &tile, if may_smooth { wanted } else { Smoothing::Off })?;
                }
                is_rough |= wanted == Smoothing::Multisample && lacks_smoothing(&tile);
            }
            if has_changed {
                kept.texture().changed();
            }
        }
        if pace == Pace::Moving && self.batcher.calls == 0 {
            for (pass, kept, smoothing) in pictures(Need::Soon) {
                let share = kept.tiles().count().div_ceil(FRAMES_AHEAD);
                for tile in kept.tiles().filter(|tile| is_stale(pass, tile)).take(share) {
                    self.draw_tile(scene, pass, kept, &tile, smoothing)?;
                    kept.texture().changed();
                }
            }
        }
        Ok(is_rough)
    }

    fn draw_tile(
        &mut self,
        scene: &Scene,
        pass: usize,
        kept: &Kept,
        tile: &Tile,
        smoothing: Smoothing,
    ) -> Result<(), String> {
        let new_easel = |smoothing| Framebuffer::new(&self.gpu, UVec2::splat(TILE), smoothing);
        let easel = match &mut self.easels[smoothing as usize] {
            Some(easel) => easel,
            none => none.insert(new_easel(smoothing).or_else(|_| new_easel(Smoothing::Off))?),
        };
        let corner = tile.corner.as_ivec2();
        begin(scene, pass, easel, corner);
        let viewport = Viewport { x: -corner.x, y: -corner.y, width: kept.size().x, height: kept.size().y };
        let entries = scene.entries_of(pass).iter().filter(|entry| tile.touches(entry.bounds));
        self.batcher.draw(scene, entries, viewport)?;
        easel.copy_to(&kept.target.buffer, tile.size, corner);
        tile.contents.set(Some(Contents { fingerprint: fingerprint(scene, pass, tile), smoothing }));
        Ok(())
    }
}

/// Readies a buffer for the nodes of a pass, of which it is the part from `corner` on.
fn begin(scene: &Scene, pass: usize, buffer: &Framebuffer, corner: IVec2) {
    for (kept, at) in &scene.passes[pass].backdrops {
        kept.target.buffer.copy_to(buffer, kept.size(), *at - corner);
    }
    buffer.begin();
}

fn fingerprint(scene: &Scene, pass: usize, tile: &Tile) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    for (kept, at) in &scene.passes[pass].backdrops {
        at.hash(&mut hasher);
        for under in kept.tiles().filter(|under| tile.overlaps(under, *at)) {
            under.contents.get().hash(&mut hasher);
        }
    }
    // A sum does not mind how nodes that are not blended happen to have been sorted.
    let entries = scene.entries_of(pass).iter().filter(|entry| tile.touches(entry.bounds));
    hasher.write_u64(entries.map(|entry| scene.fingerprint_of(entry)).fold(0, u64::wrapping_add));
    hasher.finish()
}
