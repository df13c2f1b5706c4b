//! The desk, and the book's shadow on it.

use std::f32::consts::PI;

use glam::{Mat4, Vec2, Vec3, Vec3Swizzles, vec2, vec4};

use super::flight::BookPose;
use crate::gl::Texture;
use crate::jackets::materials;
use crate::render::{Depth, Layer, Node, Opening, Quality, Scene, Shadow, material};
use crate::services::Services;
use crate::settings::Settings;

/// In page widths: how far the desk is below the pages of an open book, and of a shut one that a hand still holds.
const BELOW: [f32; 2] = [0.105, 0.3];
/// The red of a room that is not dimmed at all.
const BRIGHT_ROOM: f32 = 58.0;

material! {
    struct Desk<'a> from "timber.glsl", "desk.fx" {
        parameters {
            wood: Vec3,
            brightness: f32,
            /// In logical pixels.
            size: Vec2,
        }
        textures { grain: &'a Texture, }
    }
}

pub fn add<'a>(scene: &mut Scene<'a>, services: &'a Services, settings: Settings) {
    let desk = Desk {
        wood: materials::wood(settings.wood) * 0.86,
        brightness: (f32::from(settings.room()[0]) / BRIGHT_ROOM).min(1.0),
        size: services.viewport().size(),
        grain: &services.grain,
    };
    scene.add(Node::new(Layer::Furniture, &services.square, Mat4::IDENTITY), desk);
}

/// `lying` is the box round the book when it is open, in page widths.
pub fn add_shadow<'a>(scene: &mut Scene<'a>, services: &'a Services, book: &BookPose, lying: [Vec3; 2], strength: f32) {
    let BookPose { shape, page_width, .. } = *book;
    // The half that has been read reaches out only once it is past the upright.
    let swung = (-(shape.open * PI).cos()).max(0.0);
    let [least, most] = [0, 1].map(|end| {
        let is_read = lying[end].x * shape.bound.sign() < 0.0;
        lying[end].with_x(lying[end].x * if is_read { swung } else { 1.0 }).with_z(0.0)
    });
    let corners =
        [least, most, least.with_x(most.x), most.with_x(least.x)].map(|at| book.transform().transform_point3(at).xy());
    // The pages throw the shadow, and the boards hide where it starts.
    let inset = vec2(0.035, 0.02) * page_width;
    let least = corners.into_iter().fold(Vec2::MAX, Vec2::min) + inset;
    let most = (corners.into_iter().fold(Vec2::MIN, Vec2::max) - inset).max(least);
    let below = page_width * (BELOW[1] + (BELOW[0] - BELOW[1]) * shape.open);
    let reach = 1.1 * below;
    let size = most - least + 2.0 * reach;
    let shadow = Shadow {
        bays: Opening::NONE.bays,
        opening: Opening::NONE.opening,
        corner: (least - reach).extend(-below),
        along: Vec3::X * size.x,
        up: Vec3::Y * size.y,
        sides: vec4(least.x, least.y, most.x, most.y),
        depths: vec2(-0.09 * page_width, 0.0),
        reach,
        strength,
    };
    let node = Node::new(Layer::Shadows, &services.square, Depth::Room.confine(book.lens.matrix()));
    scene.add(node.clone().at(Quality::InFlight), shadow);

    // Where the boards all but touch the desk, there is a thin dark line round them.
    if shape.open > 0.8 {
        let [least, most] = [least - inset, most + inset];
        let reach = 0.04 * page_width;
        let size = most - least + 2.0 * reach;
        let contact = Shadow {
            corner: (least - reach).extend(lying[0].z * page_width - 0.012 * page_width),
            along: Vec3::X * size.x,
            up: Vec3::Y * size.y,
            sides: vec4(least.x, least.y, most.x, most.y),
            depths: (vec2(-0.008, 0.01) + lying[0].z) * page_width,
            reach,
            strength: 0.7 * (5.0 * shape.open - 4.0).powi(2),
            ..shadow
        };
        scene.add(node.at(Quality::InFlight), contact);
    }
}
