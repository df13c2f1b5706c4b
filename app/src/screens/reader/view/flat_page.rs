//! A page that is seen square on, on a rectangle of the window.

use glam::{Mat4, Vec2, Vec4, vec2};

use crate::gl::Texture;
use crate::render::{Layer, Model, Node, Scene, material};

material! {
    struct FlatPage<'a> from "flat_page.fx" {
        parameters {
            /// Its top left and bottom right corners, in clip space.
            rect: Vec4,
        }
        textures { picture: &'a Texture, }
    }
}

/// Lengths are in physical pixels.
pub fn add<'a>(
    scene: &mut Scene<'a>,
    square: &'a Model,
    picture: &'a Texture,
    [corner, size]: [Vec2; 2],
    window: Vec2,
) {
    let [from, to] = [corner, corner + size].map(|at| (2.0 * at / window - 1.0) * vec2(1.0, -1.0));
    let rect = Vec4::new(from.x, from.y, to.x, to.y);
    scene.add(Node::new(Layer::Leaves, square, Mat4::IDENTITY), FlatPage { rect, picture });
}
