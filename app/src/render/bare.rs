//! The least that any reader could draw: two plain textured quads that fill the window. Benchmarks compare frames with it.

use glam::UVec2;
use image::{Rgba, RgbaImage};
use three_d::core::Viewport;

use super::{Effect, Model, Quality, effect};
use crate::gl::{Gpu, Sampling, Target, Texture};

const SOURCE: &str = "blend none\ndepth none\ncull none
[vertex]
uniform float left; in vec2 uv; out vec2 at;
void main() { at = uv; gl_Position = vec4(left + uv.x, uv.y * 2.0 - 1.0, 0.0, 1.0); }
[fragment]
uniform sampler2D first; in vec2 at; out vec4 colour;
void main() { colour = texture(first, at); }";

pub struct Bare {
    target: Target,
    effect: effect::Compiled,
    square: Model,
    pages: [Texture; 2],
    gpu: Gpu,
}

impl Bare {
    pub fn new(gpu: &Gpu, size: UVec2) -> Result<Self, String> {
        let page = RgbaImage::from_fn(size.x / 2, size.y, |x, y| Rgba([x as u8, y as u8, 0, u8::MAX]));
        let pages = [(); 2].map(|()| gpu.texture(&page, Sampling::Flat));
        let target = Target::new(gpu, size)?;
        let effect = effect::compile(
            gpu,
            &Effect { files: &[("bare", SOURCE)], parameters: &[], instance: &[], textures: &[] },
            Quality::Full,
        )?;
        Ok(Self { target, effect, square: Model::square(gpu), pages, gpu: gpu.clone() })
    }

    /// Returns when the frame is finished.
    pub fn draw(&mut self) {
        let program = &self.effect.program;
        let size = self.target.size();
        self.target.buffer.begin();
        for (page, left) in self.pages.iter().zip([-1f32, 0.0]) {
            program.use_uniform("left", left);
            program.use_texture("first", &page.inner);
            self.square.bind(program);
            program.draw_elements(self.effect.states, Viewport::new_at_origo(size.x, size.y), &self.square.indices);
        }
        self.gpu.finish();
    }
}
