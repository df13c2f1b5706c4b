//! Fills the draw list with the book in the hand, its leaves, and the dim room behind it.

use std::error::Error;
use std::ops::Range;

use arrayvec::ArrayVec;
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles, Vec4, vec2, vec3, vec4};
use octavo_geometry::{Binder, Detail, MAX_AIRBORNE, PAPER_LIFT, Parts, Shadow, Side, Stiffness, smoothstep};
use octavo_reader_fsm::{Volume, Way};

use super::BookView;
use super::binding::Textures;
use super::edition::{Edition, Face};
use super::flight::BookPose;
use super::hand::heading;
use super::paging::SpreadOffset;
use super::turning::Aloft;
use crate::gl::{Gpu, Texture};
use crate::jackets::{self, Placing};
use crate::memory::Scratch;
use crate::motion::Between;
use crate::render::{Depth, Draw, DrawList, Effect, Layer, Model, colour};
use crate::screens::reader::view::Half;
use crate::settings::PageAnimation;

/// How much of a page's ink shows through to its empty back.
const SHOW_THROUGH: f32 = 0.07;

/// They serve one book after another.
pub struct BookMeshes {
    binder: Binder,
    book: Model,
    square: Model,
}

/// The book's mesh for this frame.
pub struct Built {
    held: BookPose,
    parts: Parts,
    aloft: ArrayVec<Aloft, MAX_AIRBORNE>,
    position: f32,
}

/// What the draws of one frame's book share.
struct Scene<'a, 'b> {
    meshes: &'a BookMeshes,
    view: &'a BookView,
    textures: &'a Textures,
    built: &'b Built,
    clip: Mat4,
    paper: Vec3,
}

impl BookMeshes {
    pub fn new(gpu: &Gpu) -> Result<Self, octavo_geometry::Error> {
        Ok(Self { binder: Binder::new(Detail::Fine)?, book: Model::new(gpu), square: Model::square(gpu) })
    }

    /// The book that the shelf must leave to the view to draw.
    pub fn in_hand(view: &BookView, between: Between) -> Option<Volume> {
        (view.binding.textures.is_some() && view.flight.at(between) > 0.0).then_some(view.binding.volume)
    }

    /// `from` is where the book stands on the shelf.
    pub fn build(
        &mut self,
        view: &BookView,
        from: Option<Placing>,
        between: Between,
        scratch: &mut Scratch,
    ) -> Result<Built, Box<dyn Error>> {
        let turning = &view.leaves.turning;
        let position = turning.position(between);
        let read = view.edition().and_then(|edition| edition.share_before(position)).unwrap_or(view.progress);
        let held = BookPose::new(view.flight.at(between), &view.binding.look, &view.framing(), from, read);
        let limp = held.shape.leaf(Stiffness::Limp)?;
        let crisp = held.shape.leaf(Stiffness::Crisp)?;
        let mut aloft = ArrayVec::new();
        if view.settings.page_animation != PageAnimation::Slide {
            let shape = |stiffness| if stiffness == Stiffness::Limp { limp } else { crisp };
            aloft = turning.aloft(shape, heading(turning.way, view.bound()), between);
        }
        let leaves: ArrayVec<_, MAX_AIRBORNE> = aloft.iter().map(|leaf| leaf.airborne).collect();
        let mut mesh = scratch.mesh(Binder::ROOM)?;
        let parts = self.binder.build(&held.shape, &leaves, &mut mesh)?;
        self.book.fill(&mesh, scratch, |_| [0.0; 3])?;
        Ok(Built { held, parts, aloft, position })
    }

    pub fn draw_book<'a>(&'a self, list: &mut DrawList<'a>, view: &'a BookView, built: &Built) {
        let Some(textures) = &view.binding.textures else { return };
        let palette = view.edition().map_or(view.settings.palette(), |edition| edition.paging.format.palette);
        let clip = Depth::Hand.confine(built.held.lens.matrix()) * Mat4::from(built.held.transform());
        Scene { meshes: self, view, textures, built, clip, paper: colour(palette.paper) }.draw(list);
    }

    /// With the shadow of the book, if there is one.
    pub fn draw_room<'a>(&'a self, list: &mut DrawList<'a>, room: [u8; 3], dimness: f32, built: Option<&Built>) {
        let (book, reach) = built.map_or((Vec4::splat(-9.0), Vec2::ONE), |built| footprint(&built.held));
        let values = [colour(room).extend(dimness), book, reach.extend(0.0).extend(0.0)];
        list.push(Draw::new(Layer::Room, Effect::Room, &self.square, Mat4::IDENTITY, &values));
    }
}

/// The middle and half the size of the book's shadow on the room, and how far it spreads, in clip space.
fn footprint(held: &BookPose) -> (Vec4, Vec2) {
    let to_clip = 2.0 * held.page_width / held.lens.size;
    let sign = held.shape.bound.sign();
    let swung = (-(held.shape.open * std::f32::consts::PI).cos()).max(0.0);
    let middle = held.origin.xy() / held.page_width + vec2(sign * (1.0 - swung) / 2.0 + 0.01, -0.025);
    let half = vec2((1.0 + swung) / 2.0 + 0.02, held.shape.height / 2.0) * held.travel;
    ((middle * to_clip).extend(half.x * to_clip.x).extend(half.y * to_clip.y), 0.11 * to_clip)
}

impl<'a> Scene<'a, '_> {
    fn draw(&self, list: &mut DrawList<'a>) {
        let Built { held, parts, aloft, position } = self.built;
        let edges = jackets::PAPER.lerp(self.paper.max(Vec3::splat(0.42)), held.shape.open);
        let values =
            [vec4(1.0, 0.0, 1.0 - smoothstep(4.0 * held.travel), self.textures.jacket_height), edges.extend(0.0)];
        let instance = jackets::instance(
            &self.view.binding.look,
            held.turn,
            held.origin,
            held.page_width,
            Vec3::ZERO,
            Some(self.textures.patch),
        );
        for part in &parts.body {
            let draw = Draw::new(
                Layer::Book,
                Effect::Book,
                &self.meshes.book,
                Depth::Hand.confine(held.lens.matrix()),
                &values,
            );
            list.push_instanced(draw.part(part.clone()).with(&self.textures.jacket), [instance]);
        }
        let Some(edition) = self.view.edition() else { return };
        let turning = &self.view.leaves.turning;
        for (half, part) in [(Half::Earlier, &parts.read), (Half::Later, &parts.unread)] {
            if aloft.is_empty() && position.fract() != 0.0 {
                self.draw_sliding(list, edition, half, part.clone());
            } else {
                let is_landing_side = (half == Half::Earlier) == (turning.way == Way::Forward);
                let spread = aloft.last().map_or(SpreadOffset(*position as i32), |leaf| {
                    if is_landing_side { turning.rest } else { leaf.to }
                });
                self.draw_page(list, edition.face(spread, half), half, part.clone());
            }
        }
        for (leaf, (_, shadow)) in aloft.iter().zip(parts.leaves()) {
            self.draw_shadow(list, leaf, shadow);
        }
        for (rank, (leaf, (part, shadow))) in aloft.iter().zip(parts.leaves()).enumerate() {
            self.draw_leaf(list, edition, leaf, shadow, part.clone(), (MAX_AIRBORNE - rank) as f32);
        }
    }

    fn paper_and_gutter(&self) -> Vec4 {
        self.paper.extend(self.built.held.shape.gutter)
    }

    /// A face's texture, and the values that the effects call a face.
    fn face(&self, face: Option<Face<'a>>, half: Half) -> (&'a Texture, Vec4) {
        let flip = if half.side(self.built.held.shape.bound) == Side::Right { vec2(1.0, 0.0) } else { vec2(-1.0, 1.0) };
        let (texture, ink) = match face {
            Some(Face::Printed(texture)) => (texture, 1.0),
            // Dark paper gets dark endpapers.
            Some(Face::Endpaper) => (&self.textures.endpaper, if self.paper.x < 0.5 { 0.3 } else { 1.0 }),
            Some(Face::Blank) | None => (&self.textures.endpaper, 0.0),
        };
        (texture, flip.extend(ink).extend(0.0))
    }

    fn draw_page(&self, list: &mut DrawList<'a>, face: Option<Face<'a>>, half: Half, part: Range<u32>) {
        let (texture, face) = self.face(face, half);
        let shut = 1.0 - self.built.held.shape.open;
        let shade = if half == Half::Earlier { vec2(0.9, 0.5) * shut } else { vec2(0.8 * shut, 0.7 * shut.powi(4)) };
        let values = [self.paper_and_gutter(), face, shade.extend(0.0).extend(0.0)];
        list.push(
            Draw::new(Layer::Pages, Effect::Page, &self.meshes.book, self.clip, &values).part(part).with(texture),
        );
    }

    /// The pages are one long strip that moves under the two halves.
    fn draw_sliding(&self, list: &mut DrawList<'a>, edition: &'a Edition, half: Half, part: Range<u32>) {
        let across = edition.paging.format.across.pages();
        if across == 1 && half == Half::Earlier {
            return self.draw_page(list, None, half, part);
        }
        let along = self.built.position * across as f32 + (half as i32 * (across - 1)) as f32;
        let page = |index: i32| {
            let source = if across == 2 && index.rem_euclid(2) == 0 { Half::Earlier } else { Half::Later };
            self.face(edition.face(SpreadOffset(index.div_euclid(across)), source), half)
        };
        let [(leaving, face), (coming, _)] = [0, 1].map(|next| page(along.floor() as i32 + next));
        let values =
            [self.paper_and_gutter(), face, Vec4::X * (along - along.floor()) * self.built.held.shape.bound.sign()];
        list.push(
            Draw::new(Layer::Pages, Effect::Slide, &self.meshes.book, self.clip, &values)
                .part(part)
                .with(leaving)
                .with(coming),
        );
    }

    fn draw_shadow(&self, list: &mut DrawList<'a>, leaf: &Aloft, shadow: &Shadow) {
        let (darkness, [x, y, offset]) = penumbra(leaf, shadow, self.built.aloft.len());
        let half = vec2(1.0 - 0.2 * self.built.held.shape.gutter, self.built.held.shape.height / 2.0);
        // Only the stretch of page that the shadow can reach is drawn.
        let reach = |side: f32| {
            let limits = (0..4).filter(|&edge| x[edge] * side > 1e-3);
            limits.map(|edge| (0.75 - offset[edge] + y[edge].abs() * half.y) / x[edge].abs()).fold(half.x, f32::min)
                * side
        };
        let values = [vec4(reach(-1.0), -half.y, reach(1.0), half.y), Vec4::ZERO, Vec4::X * darkness, x, y, offset];
        list.push(Draw::new(Layer::Leaves, Effect::LeafShadow, &self.meshes.square, self.clip, &values));
    }

    fn draw_leaf(
        &self,
        list: &mut DrawList<'a>,
        edition: &'a Edition,
        leaf: &Aloft,
        shadow: &Shadow,
        part: Range<u32>,
        height_in_pile: f32,
    ) {
        let halves = if leaf.to > leaf.from { [Half::Later, Half::Earlier] } else { [Half::Earlier, Half::Later] };
        let faces = [edition.face(leaf.from, halves[0]), edition.face(leaf.to, halves[1])];
        let [front, back] = [0, 1].map(|side| match faces[side] {
            Some(Face::Blank) => {
                let (texture, face) = self.face(faces[1 - side], halves[1 - side]);
                (texture, face.with_z(SHOW_THROUGH * aloftness(leaf)))
            }
            face => self.face(face, halves[side]),
        });
        let (darkness, [x, y, offset]) = penumbra(leaf, shadow, self.built.aloft.len());
        // The leaf lies above the shadows of all the leaves, and above those that follow it.
        let bias = (0.002 + 0.001 * height_in_pile) * self.built.held.page_width / self.built.held.lens.eye.z;
        let values =
            [self.paper_and_gutter(), front.1, vec4(darkness, PAPER_LIFT, bias, aloftness(leaf)), x, y, offset, back.1];
        list.push(
            Draw::new(Layer::Leaves, Effect::Leaf, &self.meshes.book, self.clip, &values)
                .part(part)
                .with(front.0)
                .with(back.0),
        );
    }
}

/// 0 at either end of a turn, and 1 for nearly all the way between.
fn aloftness(leaf: &Aloft) -> f32 {
    smoothstep(leaf.progress / 0.01) * smoothstep((1.0 - leaf.progress) / 0.1)
}

/// A shadow's darkness, and its edges as `leaf_shadow` in the effects wants them. It softens as the leaf rises.
fn penumbra(leaf: &Aloft, shadow: &Shadow, leaves: usize) -> (f32, [Vec4; 3]) {
    let width = 0.02 + 0.55 * shadow.height.min(0.45);
    let darkness = 0.42 * aloftness(leaf) * smoothstep(shadow.height / 0.04) * (1.0 - 0.6 * shadow.height.min(1.0))
        / (leaves as f32).sqrt();
    let edges = shadow.edges.map(|edge| edge / width);
    (darkness, [vec3(1.0, 0.0, 0.0), Vec3::Y, Vec3::Z].map(|axis| Vec4::from(edges.map(|edge| edge.dot(axis)))))
}
