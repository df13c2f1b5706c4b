//! Where frames are drawn. The window only ever gets a copy, so it and a script see the same pixels.

use glam::UVec2;
use image::RgbaImage;
use three_d::context::{self as raw, HasContext};
use three_d::core::WriteMask;

use super::{Gpu, Sampling, Texture};

#[derive(Clone, Copy, PartialEq)]
pub enum Smoothing {
    Off,
    Multisample,
}

pub struct Target {
    gpu: Gpu,
    picture: Texture,
    plain: Buffer,
    /// Made when it is first needed.
    multisampled: Option<Buffer>,
}

struct Buffer {
    gpu: Gpu,
    frame: raw::Framebuffer,
    stores: Vec<raw::Renderbuffer>,
}

impl Target {
    pub fn new(gpu: &Gpu, size: UVec2) -> Result<Self, String> {
        let picture = gpu.blank(size, Sampling::Flat);
        let plain = Buffer::new(gpu, picture.size(), 0, &[(raw::DEPTH_ATTACHMENT, raw::DEPTH_COMPONENT24)])?;
        unsafe {
            gpu.context.framebuffer_texture_2d(
                raw::FRAMEBUFFER,
                raw::COLOR_ATTACHMENT0,
                raw::TEXTURE_2D,
                picture.id,
                0,
            );
            gpu.context.set_write_mask(WriteMask::COLOR_AND_DEPTH);
            gpu.context.clear_color(0.0, 0.0, 0.0, 1.0);
            gpu.context.clear(raw::COLOR_BUFFER_BIT);
        }
        gpu.context.error_check().map_err(|cause| format!("cannot draw a window of {}x{}: {cause}", size.x, size.y))?;
        Ok(Self { gpu: gpu.clone(), picture, plain, multisampled: None })
    }

    pub fn size(&self) -> UVec2 {
        self.picture.size()
    }

    /// It takes four times the memory of a plain frame, and then as much again for depth.
    pub fn drop_multisampling(&mut self) {
        self.multisampled = None;
    }

    /// Clears the depth and runs `draw`, which must cover every pixel.
    pub fn paint(&mut self, smoothing: Smoothing, draw: impl FnOnce()) {
        if smoothing == Smoothing::Multisample && self.multisampled.is_none() {
            let stores = [(raw::COLOR_ATTACHMENT0, raw::RGBA8), (raw::DEPTH_ATTACHMENT, raw::DEPTH_COMPONENT24)];
            self.multisampled = Buffer::new(&self.gpu, self.size(), 4, &stores).ok();
        }
        let multisampled = self.multisampled.as_ref().filter(|_| smoothing == Smoothing::Multisample);
        unsafe {
            self.gpu.context.bind_framebuffer(raw::FRAMEBUFFER, Some(multisampled.unwrap_or(&self.plain).frame));
            self.gpu.context.set_write_mask(WriteMask::COLOR_AND_DEPTH);
            self.gpu.context.clear(raw::DEPTH_BUFFER_BIT);
        }
        draw();
        if let Some(buffer) = multisampled {
            self.copy(buffer.frame, Some(self.plain.frame));
        }
    }

    /// Copies the last frame to the window.
    pub fn show(&self) {
        self.copy(self.plain.frame, None);
    }

    /// The last frame, with its bottom row first.
    pub fn snapshot(&self) -> Texture {
        let copy = self.gpu.blank(self.size(), Sampling::Flat);
        let size = self.size().as_ivec2();
        unsafe {
            self.gpu.context.bind_framebuffer(raw::FRAMEBUFFER, Some(self.plain.frame));
            self.gpu.context.copy_tex_sub_image_2d(raw::TEXTURE_2D, 0, 0, 0, 0, 0, size.x, size.y);
        }
        copy
    }

    pub fn read(&self) -> RgbaImage {
        let mut image = RgbaImage::new(self.size().x, self.size().y);
        let size = self.size().as_ivec2();
        unsafe {
            self.gpu.context.bind_framebuffer(raw::FRAMEBUFFER, Some(self.plain.frame));
            let pixels = raw::PixelPackData::Slice(Some(&mut image));
            self.gpu.context.read_pixels(0, 0, size.x, size.y, raw::RGBA, raw::UNSIGNED_BYTE, pixels);
        }
        image::imageops::flip_vertical_in_place(&mut image);
        for pixel in image.pixels_mut() {
            pixel[3] = u8::MAX;
        }
        image
    }

    fn copy(&self, from: raw::Framebuffer, to: Option<raw::Framebuffer>) {
        let context = &self.gpu.context;
        let [width, height] = self.size().as_ivec2().to_array();
        unsafe {
            context.bind_framebuffer(raw::READ_FRAMEBUFFER, Some(from));
            context.bind_framebuffer(raw::DRAW_FRAMEBUFFER, to);
            context.blit_framebuffer(0, 0, width, height, 0, 0, width, height, raw::COLOR_BUFFER_BIT, raw::NEAREST);
        }
    }
}

impl Buffer {
    /// Takes pairs of attachment and format, and leaves the buffer bound.
    fn new(gpu: &Gpu, size: UVec2, samples: i32, stores: &[(u32, u32)]) -> Result<Self, String> {
        let context = &gpu.context;
        let size = size.as_ivec2();
        unsafe {
            let mut buffer = Self { gpu: gpu.clone(), frame: context.create_framebuffer()?, stores: Vec::new() };
            context.bind_framebuffer(raw::FRAMEBUFFER, Some(buffer.frame));
            for &(attachment, format) in stores {
                let store = context.create_renderbuffer()?;
                buffer.stores.push(store);
                context.bind_renderbuffer(raw::RENDERBUFFER, Some(store));
                context.renderbuffer_storage_multisample(raw::RENDERBUFFER, samples, format, size.x, size.y);
                context.framebuffer_renderbuffer(raw::FRAMEBUFFER, attachment, raw::RENDERBUFFER, Some(store));
            }
            context
                .error_check()
                .map_err(|cause| format!("cannot make a frame buffer of {}x{}: {cause}", size.x, size.y))?;
            Ok(buffer)
        }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        unsafe {
            for &store in &self.stores {
                self.gpu.context.delete_renderbuffer(store);
            }
            self.gpu.context.delete_framebuffer(self.frame);
        }
    }
}
