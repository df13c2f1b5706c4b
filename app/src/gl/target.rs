//! What can be drawn into. The window only ever gets a copy, so it and a script see the same pixels.

use arrayvec::ArrayVec;
use glam::{IVec2, UVec2};
use image::RgbaImage;
use three_d::context::{self as raw, HasContext};
use three_d::core::WriteMask;

use super::{Gpu, Sampling, Texture};

const DEPTH: (u32, u32) = (raw::DEPTH_ATTACHMENT, raw::DEPTH_COMPONENT24);
const COLOUR: (u32, u32) = (raw::COLOR_ATTACHMENT0, raw::RGBA8);

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Smoothing {
    Off,
    Multisample,
}

/// Pixels to draw into and copy from.
pub struct Framebuffer {
    gpu: Gpu,
    frame: raw::Framebuffer,
    stores: ArrayVec<raw::Renderbuffer, 2>,
    size: UVec2,
}

/// A frame buffer whose colours are a texture, with its bottom row first.
pub struct Target {
    pub buffer: Framebuffer,
    pub picture: Texture,
}

impl Target {
    /// It has no depth, and its pixels are undefined.
    pub fn flat(gpu: &Gpu, size: UVec2, sampling: Sampling) -> Result<Self, String> {
        Self::with_stores(gpu, gpu.blank(size, sampling), &[])
    }

    /// It has depth, and is black.
    pub fn new(gpu: &Gpu, size: UVec2) -> Result<Self, String> {
        let target = Self::with_stores(gpu, gpu.blank(size, Sampling::Flat), &[DEPTH])?;
        gpu.context.set_write_mask(WriteMask::COLOR_AND_DEPTH);
        unsafe {
            gpu.context.clear_color(0.0, 0.0, 0.0, 1.0);
            gpu.context.clear(raw::COLOR_BUFFER_BIT);
        }
        Ok(target)
    }

    pub fn size(&self) -> UVec2 {
        self.buffer.size
    }

    /// Copies it to the window.
    pub fn show(&self) {
        self.buffer.blit(None, IVec2::ZERO, self.size().as_ivec2(), IVec2::ZERO);
    }

    pub fn snapshot(&self) -> Texture {
        let gpu = &self.buffer.gpu;
        let copy = gpu.blank(self.size(), Sampling::Flat);
        let size = self.size().as_ivec2();
        self.buffer.bind();
        unsafe { gpu.context.copy_tex_sub_image_2d(raw::TEXTURE_2D, 0, 0, 0, 0, 0, size.x, size.y) };
        copy
    }

    pub fn read(&self) -> RgbaImage {
        let mut image = RgbaImage::new(self.size().x, self.size().y);
        let size = self.size().as_ivec2();
        self.buffer.bind();
        let pixels = raw::PixelPackData::Slice(Some(&mut image));
        unsafe { self.buffer.gpu.context.read_pixels(0, 0, size.x, size.y, raw::RGBA, raw::UNSIGNED_BYTE, pixels) };
        image::imageops::flip_vertical_in_place(&mut image);
        for pixel in image.pixels_mut() {
            pixel[3] = u8::MAX;
        }
        image
    }

    fn with_stores(gpu: &Gpu, picture: Texture, stores: &[(u32, u32)]) -> Result<Self, String> {
        let buffer = Framebuffer::with_stores(gpu, picture.size(), 0, stores)?;
        unsafe {
            gpu.context.framebuffer_texture_2d(
                raw::FRAMEBUFFER,
                raw::COLOR_ATTACHMENT0,
                raw::TEXTURE_2D,
                picture.id,
                0,
            );
        }
        buffer.checked().map(|buffer| Self { buffer, picture })
    }
}

impl Framebuffer {
    /// It has depth. With multisampling, it takes four times the memory.
    pub fn new(gpu: &Gpu, size: UVec2, smoothing: Smoothing) -> Result<Self, String> {
        Self::with_stores(gpu, size, if smoothing == Smoothing::Off { 0 } else { 4 }, &[COLOUR, DEPTH])?.checked()
    }

    /// Makes it the one that is drawn into, and clears its depth.
    pub fn begin(&self) {
        self.bind();
        self.gpu.context.set_write_mask(WriteMask::COLOR_AND_DEPTH);
        unsafe { self.gpu.context.clear(raw::DEPTH_BUFFER_BIT) };
    }

    /// Copies its bottom left corner, `size` large, to `at` in another, as far as that has room.
    pub fn copy_to(&self, other: &Self, size: UVec2, at: IVec2) {
        let least = (-at).max(IVec2::ZERO);
        let most = size.as_ivec2().min(other.size.as_ivec2() - at);
        if least.cmplt(most).all() {
            self.blit(Some(other.frame), least, most, at);
        }
    }

    fn bind(&self) {
        unsafe { self.gpu.context.bind_framebuffer(raw::FRAMEBUFFER, Some(self.frame)) };
    }

    fn blit(&self, to: Option<raw::Framebuffer>, least: IVec2, most: IVec2, shift: IVec2) {
        let context = &self.gpu.context;
        let [[a, b], [c, d], [e, f], [g, h]] = [least, most, least + shift, most + shift].map(|at| at.to_array());
        unsafe {
            context.bind_framebuffer(raw::READ_FRAMEBUFFER, Some(self.frame));
            context.bind_framebuffer(raw::DRAW_FRAMEBUFFER, to);
            context.blit_framebuffer(a, b, c, d, e, f, g, h, raw::COLOR_BUFFER_BIT, raw::NEAREST);
        }
    }

    /// Takes pairs of attachment and format, and leaves the buffer bound.
    fn with_stores(gpu: &Gpu, size: UVec2, samples: i32, stores: &[(u32, u32)]) -> Result<Self, String> {
        let context = &gpu.context;
        unsafe {
            let buffer = context.create_framebuffer()?;
            let mut buffer = Self { gpu: gpu.clone(), frame: buffer, stores: ArrayVec::new(), size };
            buffer.bind();
            for &(attachment, format) in stores {
                let store = context.create_renderbuffer()?;
                buffer.stores.push(store);
                context.bind_renderbuffer(raw::RENDERBUFFER, Some(store));
                context.renderbuffer_storage_multisample(
                    raw::RENDERBUFFER,
                    samples,
                    format,
                    size.x as i32,
                    size.y as i32,
                );
                context.framebuffer_renderbuffer(raw::FRAMEBUFFER, attachment, raw::RENDERBUFFER, Some(store));
            }
            Ok(buffer)
        }
    }

    fn checked(self) -> Result<Self, String> {
        let UVec2 { x, y } = self.size;
        self.gpu.context.error_check().map_err(|cause| format!("cannot draw a picture of {x}x{y}: {cause}"))?;
        Ok(self)
    }
}

impl Drop for Framebuffer {
    fn drop(&mut self) {
        unsafe {
            for &store in &self.stores {
                self.gpu.context.delete_renderbuffer(store);
            }
            self.gpu.context.delete_framebuffer(self.frame);
        }
    }
}
