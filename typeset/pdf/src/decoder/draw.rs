//! Draws part of a page.

use hayro::hayro_interpret::TransformExt;
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Affine, Rect};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::vello_cpu::{PixmapMut, RasterizerSettings, RenderContext, Resources, TargetInit};
use hayro::{RenderCache, RenderSettings};

use super::fonts;
use crate::Area;

/// Opaque RGBA.
pub fn pixels<'a>(page: &'a Page<'a>, cache: &RenderCache<'a>, area: Area, [width, height]: [u16; 2]) -> Vec<u8> {
    let area = Rect::from(area);
    let to_pixels = Affine::scale_non_uniform(f64::from(width) / area.width(), f64::from(height) / area.height())
        * Affine::translate(-area.origin().to_vec2())
        * page.initial_transform(true).to_kurbo();
    let mut context = RenderContext::new(width, height);
    // Scans would otherwise show square pixels when they are magnified.
    let settings = RenderSettings { force_image_interpolation: true, ..RenderSettings::default() };
    if to_pixels.is_finite() {
        hayro::render_into(page, cache, &fonts::settings(), &settings, &mut context, to_pixels);
    }
    context.flush();
    let mut pixels = vec![0; usize::from(width) * usize::from(height) * 4];
    if let Some(target) = PixmapMut::new(width, height, &mut pixels) {
        let on_white = RasterizerSettings { target_init: TargetInit::Clear(WHITE), ..RasterizerSettings::default() };
        context.render_with(target, &mut Resources::default(), on_white);
    }
    pixels
}
