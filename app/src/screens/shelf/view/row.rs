//! One row of the bookcase as a kept picture: its timbers, its books, and their shadows on each other.
//!
//! A row is worked out about its own middle, so that it is the same wherever the scroll has put it.

use glam::{Affine3A, Mat4, Vec3, Vec4, vec2, vec3, vec4};
use octavo_geometry::{Bookcase, Facing, Lens};
use octavo_reader_fsm::Volume;

use super::art::Art;
use super::case::Case;
use super::meshes::{CaseMeshes, MOULD, Wood};
use super::shuffle::Stood;
use crate::jackets::{Covering, Patch, Placing};
use crate::render::{Depth, Layer, Node, Opening, Quality, SHADOW_DRIFT, Scene, Shadow};
use crate::screens::shelf::catalogue::{Spot, Status};
use crate::services::Services;
use crate::settings::Layout;

#[derive(Clone, Copy)]
pub struct Row<'a, 'b> {
    pub services: &'a Services,
    pub meshes: &'a CaseMeshes,
    pub art: &'a Art,
    pub case: Case<'b>,
    pub number: u32,
    /// A book that is drawn elsewhere.
    pub in_hand: Option<Volume>,
}

impl<'a> Row<'a, '_> {
    pub fn add_to(&self, scene: &mut Scene<'a>) {
        let Self { case, number, .. } = *self;
        let plan = case.plan;
        let Opening { bays, opening } = self.opening();
        let wood = Wood {
            bays,
            opening,
            lift: 1.5 * plan.case.pitch,
            row: number as f32,
            ..Wood::new(self.services, plan, self.lens())
        };
        scene.add(Node::new(Layer::Furniture, &self.meshes.case, self.clip()), wood);
        if plan.layout == Layout::List || case.motion.shuffle.left.moves() {
            return;
        }
        for spot in Bookcase::slots_in(case.slots, number..number + 1).map(Spot).filter(|spot| self.stands(*spot)) {
            self.add_standing(scene, spot);
            self.add_shadows(scene, spot);
            if case.book(spot).status() == Status::Reading {
                self.add_ribbon(scene, spot);
            }
        }
    }

    /// While books change places the rows are empty, and all of them are drawn over those, in every frame.
    pub fn add_moving_books(&self, scene: &mut Scene<'a>) {
        let case = self.case;
        let arriving = case.standing().map(Spot).filter(|spot| self.stands(*spot)).map(|spot| case.stood(spot));
        for stood in arriving.chain(case.motion.shuffle.leaving(case.plan, case.lineup, case.in_view(), case.between)) {
            self.add_book(scene, stood, Quality::InFlight, |alone| alone);
        }
    }

    fn lens(&self) -> Lens {
        let plan = self.case.plan;
        Lens { size: vec2(plan.window.x, plan.case.pitch), eye: plan.eye_over(self.number, self.case.scroll()) }
    }

    fn clip(&self) -> Mat4 {
        Depth::Room.confine(self.lens().matrix())
    }

    fn floor(&self) -> f32 {
        self.case.plan.case.board - self.case.plan.case.pitch / 2.0
    }

    /// It is at the back of the shelves' moulding.
    fn opening(&self) -> Opening {
        let case = self.case.plan.case;
        Opening {
            bays: vec3((case.bay_width() - case.width) / 2.0, case.bay_step(), case.bay_width() / 2.0),
            opening: vec3(self.floor(), case.pitch / 2.0, -0.15 * case.upright - 0.5 * case.board),
        }
    }

    fn stands(&self, spot: Spot) -> bool {
        self.in_hand.is_none() || self.case.at_home(spot) != self.in_hand
    }

    /// How much of its shadow a book casts. One that has been pulled out has none.
    fn presence(&self, spot: Spot) -> f32 {
        1.0 - self.case.pull(spot)
    }

    /// The box that a book casts its shadows from. It is upright even if the book leans.
    fn block(&self, spot: Spot) -> [Vec3; 2] {
        let size = self.case.slots[spot.0].size;
        let seen =
            if self.case.facing(spot) == Facing::Cover { size } else { vec3(size.z, size.y, size.x - 0.25 * size.z) };
        let middle = self.case.place_in_row(spot).middle;
        [middle - seen / 2.0, middle + seen / 2.0]
    }

    fn neighbour(&self, spot: Spot, step: isize) -> Option<Vec4> {
        let index = spot.0.checked_add_signed(step)?;
        self.case.slots.get(index).filter(|slot| slot.row == self.number && self.stands(Spot(index)))?;
        let [least, most] = self.block(Spot(index));
        // The shadow of a book that is being taken down shrinks, so that it does not vanish at once.
        let top = least.y + (most.y - least.y) * self.presence(Spot(index));
        Some(vec4(least.x, most.x, top, most.z))
    }

    fn add_standing(&self, scene: &mut Scene<'a>, spot: Spot) {
        let placing = Placing { lens: self.lens(), ..self.case.place_in_row(spot) };
        let stood = Stood { volume: self.case.volume(spot), facing: self.case.facing(spot), placing };
        self.add_book(scene, stood, Quality::Full, |alone| Covering {
            left: self.neighbour(spot, -1).unwrap_or(alone.left),
            right: self.neighbour(spot, 1).unwrap_or(alone.right),
            ..self.in_shelf(alone)
        });
    }

    /// `surround` is given the book's covering as if it stood alone.
    fn add_book(
        &self,
        scene: &mut Scene<'a>,
        Stood { volume, facing, placing }: Stood,
        quality: Quality,
        surround: impl FnOnce(Covering<'a>) -> Covering<'a>,
    ) {
        let book = &self.case.books[volume];
        let look = &book.look;
        let Some(mould) = self.meshes.mould(look) else { return };
        let grain = &self.services.grain;
        let (print, patch, key) = self.art.jacket(volume, book, facing).unwrap_or((grain, Patch::default(), 0));
        let covering = surround(Covering {
            growth: vec2(look.thickness() - MOULD.thickness, look.shape.height - MOULD.height),
            ..Covering::new(look, placing.transform(look), placing.lens, print, patch, grain)
        });
        // What faces the room is drawn before all the flanks that it hides.
        let faces = if facing == Facing::Spine { mould.spine } else { mould.front };
        for (layer, part) in [(Layer::Shelved, 0..faces), (Layer::Flanks, faces..mould.model.length())] {
            let node = Node::new(layer, &mould.model, Depth::Room.confine(placing.lens.matrix()));
            scene.add(node.at(quality).part(part).within(placing.bounds(look)).keyed(key), covering);
        }
    }

    fn in_shelf(&self, alone: Covering<'a>) -> Covering<'a> {
        let Opening { bays, opening } = self.opening();
        let pitch = self.case.plan.case.pitch;
        Covering { bays, opening, neighbours: vec3(-pitch, 0.5 * pitch, 1.0), ..alone }
    }

    fn add_ribbon(&self, scene: &mut Scene<'a>, spot: Spot) {
        let case = self.case.plan.case;
        let slot = &self.case.slots[spot.0];
        let across = if self.case.facing(spot) == Facing::Cover { 0.14 * slot.size.x } else { slot.size.z / 2.0 };
        let at = vec3(slot.left + across, self.floor() + 0.6, 1.0 - 0.15 * case.upright);
        let width = 0.03 * case.pitch * self.presence(spot).powi(2);
        let pose = Affine3A::from_translation(at) * Affine3A::from_scale(Vec3::splat(width));
        let grain = &self.services.grain;
        let ribbon = Covering::new(&self.case.book(spot).look, pose, self.lens(), grain, Patch::default(), grain);
        let bounds = [at - vec3(width, 4.0 * width, case.depth), at + width];
        scene.add(Node::new(Layer::Shelved, &self.meshes.ribbon, self.clip()).within(bounds), self.in_shelf(ribbon));
    }

    /// On the back of the case, on the shelf, and on the side that is away from the lamp.
    fn add_shadows(&self, scene: &mut Scene<'a>, spot: Spot) {
        let case = self.case.plan.case;
        let [least, most] = self.block(spot);
        let Opening { bays, opening } = self.opening();
        let bay = bays.x + ((least.x - bays.x) / bays.y).round() * bays.y;
        let [floor, ceiling] = [opening.x, opening.y];
        // In the middle of a run of spines, only the top of the back can be seen.
        let slots = self.case.slots;
        let is_near = |index: usize| {
            slots.get(index).is_some_and(|other| other.row == self.number && other.section == 0.0 && other.lean == 0.0)
                && self.stands(Spot(index))
                && self.case.pull(Spot(index)) == 0.0
        };
        let is_hemmed_in =
            self.case.facing(spot) == Facing::Spine && (spot.0.saturating_sub(1)..spot.0 + 4).all(is_near);
        let reach = if is_hemmed_in { 0.12 } else { 0.24 } * case.pitch;
        let thrown = if is_hemmed_in { 0.0 } else { (SHADOW_DRIFT.x + 0.3) * (most.z + case.depth) };
        let left = (least.x - reach).max(bay - bays.z);
        let right = most.x + reach.max(thrown) + 0.5 * case.pitch * slots[spot.0].lean;
        let along = Vec3::X * (right.min(bay + bays.z) - left);
        let bottom = if is_hemmed_in { floor + 0.45 * case.pitch } else { floor };
        let front = (most.z + 0.1 * case.pitch).min(opening.z + 0.2 * case.board);
        let back = (vec3(left, bottom, -case.depth), along, Vec3::Y * ((most.y + reach).min(ceiling) - bottom));
        let shelf = (vec3(left, floor, front), along, Vec3::NEG_Z * (front + case.depth));
        let side =
            (vec3(bay + bays.z, floor, -case.depth), Vec3::Z * (front + case.depth), Vec3::Y * (ceiling - floor));
        let surfaces = [Some(back), (!is_hemmed_in).then_some(shelf), (right > bay + bays.z).then_some(side)];
        for (corner, along, up) in surfaces.into_iter().flatten() {
            // A book that leans touches the shelf with its foot.
            let slip = if up.z < 0.0 { (most.y - least.y) / 2.0 * slots[spot.0].lean.sin() } else { 0.0 };
            let sides = vec4(least.x + slip, floor - case.pitch, most.x + slip, most.y);
            let depths = vec2(least.z, most.z);
            let shadow =
                Shadow { bays, opening, corner, along, up, sides, depths, reach, strength: self.presence(spot) };
            scene.add(Node::new(Layer::Shadows, &self.services.square, self.clip()).within(shadow.bounds()), shadow);
        }
    }
}
