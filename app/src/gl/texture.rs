//! three-d's texture, with uploads that neither copy nor flip. Row 0 is the top of a picture.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::UVec2;
use image::RgbaImage;
use three_d::context::{self as raw, HasContext};
use three_d::core::{Interpolation, Mipmap, Texture2D, Wrapping};

use super::{Gpu, Kind};

pub struct Texture {
    pub inner: Texture2D,
    pub(super) id: Option<raw::Texture>,
    revision: Cell<u64>,
    gpu: Gpu,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sampling {
    /// Seen at about its own size.
    Flat,
    /// Seen at a slant when it moves: mipmapped and anisotropic, where that is cheap.
    Bent,
    /// Repeated, and never seen much smaller than it is.
    Tiled,
}

impl Gpu {
    /// A texture whose texels are undefined.
    pub fn blank(&self, size: UVec2, sampling: Sampling) -> Texture {
        let mipmap = match (sampling, self.kind) {
            (Sampling::Flat | Sampling::Tiled, _) | (_, Kind::Software) => None,
            (Sampling::Bent, Kind::Hardware) => {
                Some(Mipmap { filter: Interpolation::Linear, max_levels: 5, max_ratio: 8 })
            }
        };
        let wrap = if sampling == Sampling::Tiled { Wrapping::Repeat } else { Wrapping::ClampToEdge };
        let size = size.max(UVec2::ONE);
        let linear = Interpolation::Linear;
        let inner = Texture2D::new_empty::<[u8; 4]>(&self.context, size.x, size.y, linear, linear, mipmap, wrap, wrap);
        // three-d keeps the name to itself, but leaves the texture bound.
        let id = unsafe { self.context.get_parameter_texture(raw::TEXTURE_BINDING_2D) };
        Texture { inner, id, revision: next_revision().into(), gpu: self.clone() }
    }

    pub fn texture(&self, image: &RgbaImage, sampling: Sampling) -> Texture {
        let texture = self.blank(image.dimensions().into(), sampling);
        texture.write(UVec2::ZERO, image.dimensions().into(), image);
        texture
    }
}

fn next_revision() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed)
}

impl Texture {
    /// No other texture has the same, and it changes with every write.
    pub fn revision(&self) -> u64 {
        self.revision.get()
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.inner.width(), self.inner.height())
    }

    /// Replaces a rectangle. One that does not fit, or has the wrong number of bytes, is left out.
    pub fn write(&self, at: UVec2, size: UVec2, rgba: &[u8]) {
        if (at + size).cmpgt(self.size()).any() || rgba.len() != size.element_product() as usize * 4 {
            return;
        }
        let context = &self.gpu.context;
        let at = at.as_ivec2();
        let size = size.as_ivec2();
        let pixels = raw::PixelUnpackData::Slice(Some(rgba));
        unsafe {
            context.bind_texture(raw::TEXTURE_2D, self.id);
            context.tex_sub_image_2d(
                raw::TEXTURE_2D,
                0,
                at.x,
                at.y,
                size.x,
                size.y,
                raw::RGBA,
                raw::UNSIGNED_BYTE,
                pixels,
            );
        }
        self.changed();
    }

    /// To be called once it has been drawn into.
    pub fn changed(&self) {
        self.revision.set(next_revision());
        if self.inner.number_of_mip_maps() > 1 {
            unsafe {
                self.gpu.context.bind_texture(raw::TEXTURE_2D, self.id);
                self.gpu.context.generate_mipmap(raw::TEXTURE_2D);
            }
        }
    }
}
