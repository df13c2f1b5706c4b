//! The grounds that controls lie on: leather, the wells that are sunk in it, and paper.

use egui::epaint::Vertex;
use egui::{
    Color32, ColorImage, Id, Mesh, Rect, Shadow, Shape, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui, Vec2,
    pos2, vec2,
};

use super::style::{BRASS, LEATHER, RULE, WELL};

/// From a board's edge to its gilt line.
const BORDER: f32 = 6.0;
/// The side of the tile of grain, in texels and in logical pixels.
const GRAIN: usize = 160;
/// The lamp lights this much of a board's top.
const LIT_HEIGHT: f32 = 320.0;
const LIT: Color32 = Color32::from_rgb(62, 42, 31);
const UNLIT: Color32 = Color32::from_rgb(45, 31, 24);

/// The ground of a card or a bar.
pub fn plate(ui: &Ui, rect: Rect) {
    let shadow = Shadow { offset: [0, 5], blur: 20, spread: 0, color: Color32::from_black_alpha(120) };
    ui.painter().add(shadow.as_shape(rect, 7));
    ui.painter().rect(rect, 7, LEATHER, Stroke::new(1.0, RULE), StrokeKind::Inside);
}

/// The ground of a sheet: grained leather, tooled with a gilt line.
pub fn board(ui: &Ui, rect: Rect) {
    let shadow = Shadow { offset: [0, 8], blur: 32, spread: 0, color: Color32::from_black_alpha(150) };
    let painter = ui.painter();
    painter.add(shadow.as_shape(rect, 6));
    painter.rect(rect, 6, Color32::from_rgb(33, 22, 17), Stroke::new(1.0, LIT), StrokeKind::Inside);
    let inlay = rect.shrink(BORDER);
    painter.add(leather(ui, inlay));
    painter.rect_stroke(inlay, 1, Stroke::new(1.0, BRASS.gamma_multiply(0.42)), StrokeKind::Middle);
    for corner in [inlay.left_top(), inlay.right_top(), inlay.left_bottom(), inlay.right_bottom()] {
        lozenge(ui, corner, 3.5, RULE.lerp_to_gamma(BRASS, 0.55));
    }
}

/// A hollow for a field, a list or a set of choices.
pub fn well(ui: &Ui, rect: Rect, radius: u8) {
    ui.painter().rect(rect, radius, WELL, Stroke::new(1.0, RULE.gamma_multiply(0.55)), StrokeKind::Inside);
}

/// A slip of paper, as wide as there is room and as high as what is put on it.
pub fn slip(ui: &mut Ui, paper: Color32, contents: impl FnOnce(&mut Ui)) {
    let edge = Stroke::new(1.0, Color32::from_black_alpha(110));
    egui::Frame::NONE.fill(paper).stroke(edge).corner_radius(3).inner_margin(16).show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui);
    });
}

/// `share` is from 0 to 1.
pub fn progress_bar(ui: &Ui, track: Rect, share: f32) {
    ui.painter().rect_filled(track, 2, WELL);
    ui.painter().rect_filled(track.with_max_x(track.left() + share.clamp(0.0, 1.0) * track.width()), 2, BRASS);
}

pub fn lozenge(ui: &Ui, middle: egui::Pos2, reach: f32, colour: Color32) {
    let corners = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| middle + way * reach);
    ui.painter().add(Shape::convex_polygon(corners.into(), colour, Stroke::NONE));
}

fn leather(ui: &Ui, rect: Rect) -> Mesh {
    let mut mesh = Mesh::with_texture(grain(ui).id());
    let side = GRAIN as f32;
    let tiles = (rect.size() / side).ceil();
    for (column, row) in (0..tiles.y as u32).flat_map(|row| (0..tiles.x as u32).map(move |column| (column, row))) {
        let tile = Rect::from_min_size(rect.min + vec2(column as f32, row as f32) * side, Vec2::splat(side));
        let tile = tile.intersect(rect);
        mesh.add_rect_with_uv(tile, Rect::from_min_size(pos2(0.0, 0.0), tile.size() / side), UNLIT);
    }
    for Vertex { pos, color, .. } in &mut mesh.vertices {
        *color = LIT.lerp_to_gamma(UNLIT, ((pos.y - rect.top()) / LIT_HEIGHT).min(1.0));
    }
    mesh
}

/// Small pebbles, lit from above. It repeats both ways.
fn grain(ui: &Ui) -> TextureHandle {
    let id = Id::unique("leather grain");
    if let Some(texture) = ui.data(|data| data.get_temp(id)) {
        return texture;
    }
    let mut random = fastrand::Rng::with_seed(1);
    let noise: Vec<f32> = (0..GRAIN * GRAIN).map(|_| random.f32()).collect();
    let at = |x: usize, y: usize| noise[y % GRAIN * GRAIN + x % GRAIN];
    let height = |x, y| (0..9).map(|near| at(x + near % 3, y + near / 3)).sum::<f32>() / 9.0;
    let shade = |index: usize| {
        let slope = height(index % GRAIN, index / GRAIN + 1) - height(index % GRAIN, index / GRAIN);
        Color32::from_gray((226.0 + 130.0 * slope) as u8)
    };
    let image = ColorImage::new([GRAIN; 2], (0..GRAIN * GRAIN).map(shade).collect());
    let texture = ui.ctx().load_texture("grain", image, TextureOptions::LINEAR);
    ui.data_mut(|data| data.insert_temp(id, texture.clone()));
    texture
}
