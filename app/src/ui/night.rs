//! At night nothing in the controls is brighter than the page's text.

use egui::epaint::Primitive;
use egui::{ClippedPrimitive, Color32, Context};

use super::Canvas;
use crate::settings::{Appearance, Colour, Settings};

/// Holds every colour down to the ink's brightness, and leaves dimmer ones as they are.
pub fn dim(primitives: &mut [ClippedPrimitive], settings: Settings, context: &Context) {
    if settings.appearance() == Appearance::Light {
        return;
    }
    let ink = Colour(settings.palette().ink).brightness();
    for ClippedPrimitive { primitive, .. } in primitives {
        // A page or a note is in the theme's colours already.
        if let Primitive::Mesh(mesh) = primitive
            && !Canvas::owns(context, mesh.texture_id)
        {
            for vertex in &mut mesh.vertices {
                vertex.color = at_most(vertex.color, ink);
            }
        }
    }
}

fn at_most(colour: Color32, brightness: f32) -> Color32 {
    // The channels are multiplied by the alpha.
    let [red, green, blue, alpha] = colour.to_array();
    let limit = brightness * f32::from(alpha) / 255.0;
    let own = Colour([red, green, blue]).brightness();
    if own <= limit {
        return colour;
    }
    let [red, green, blue] = [red, green, blue].map(|level| (f32::from(level) * limit / own) as u8);
    Color32::from_rgba_premultiplied(red, green, blue, alpha)
}
