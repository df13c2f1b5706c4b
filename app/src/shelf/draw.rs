//! Fills the draw list with the bookcase and the books in view.

use std::error::Error;

use egui::Rect;
use glam::{Mat4, Quat, Vec3, Vec4, vec3, vec4};
use octavo_geometry::{Facing, Lens, Slot, smoothstep};
use octavo_reader_fsm::Volume;

use super::furniture::{Furniture, KINDS, MOULD};
use super::lineup::Spot;
use super::plan::{CORNICE, Plan};
use super::shuffle::Stood;
use super::stock::Status;
use super::{Look, Patch, Shelf, colour};
use crate::memory::{Lasting, Scratch};
use crate::motion::Between;
use crate::render::{Depth, Draw, DrawList, Effect, Instance, Layer};
use crate::settings::Layout;

/// The colour of the page edges on the shelf.
pub const PAPER: Vec3 = vec3(0.96, 0.94, 0.88);

/// Where a shut book is, in the window's own frame.
#[derive(Clone, Copy)]
pub struct Placing {
    pub turn: Quat,
    /// Of the box round it.
    pub middle: Vec3,
    pub page_width: f32,
    pub lens: Lens,
}

/// `growth` is extra thickness, extra height and the row.
pub fn instance(
    look: &Look,
    turn: Quat,
    origin: Vec3,
    page_width: f32,
    growth: Vec3,
    patch: Option<Patch>,
) -> Instance {
    let Patch { frame, cover_start } = patch.unwrap_or(Patch { frame: Vec4::ZERO, cover_start: 0.0 });
    [
        origin.extend(page_width),
        turn.into(),
        growth.extend(cover_start),
        frame,
        colour(look.cloth).extend(f32::from(patch.is_some())),
    ]
}

impl Shelf {
    /// Builds the meshes again if the case has changed.
    pub fn furnish(&mut self, scratch: &mut Scratch) -> Result<(), Box<dyn Error>> {
        let (Some(plan), Some(furniture)) = (&self.plan, &mut self.furniture) else { return Ok(()) };
        furniture.build(plan, self.services.viewport.get().scale, scratch)
    }

    /// Where a book sets out from. One that is not on show comes from below the window.
    pub fn placing(&self, volume: Volume, lasting: Lasting, between: Between) -> Option<Placing> {
        let plan = self.plan.as_ref()?;
        let spot = self.lineup.home(volume);
        let flat = |middle, page_width| Placing { turn: Quat::IDENTITY, middle, page_width, lens: plan.lens() };
        Some(match spot.and_then(|spot| Some((spot, lasting.get(plan.slots).get(spot.0)?))) {
            Some((spot, slot)) if plan.layout == Layout::Case => self.place(plan, slot, spot, between),
            Some((_, slot)) => {
                let y = plan.top(self.scroll.at(between)) - (slot.row as f32 + 0.5) * plan.pitch();
                flat(vec3(24.0 - plan.case.width / 2.0, y, 0.0), 0.4 * plan.pitch())
            }
            None => flat(Vec3::NEG_Y * (plan.window.y / 2.0 + plan.case.pitch), 0.5 * plan.case.pitch),
        })
    }

    fn place(&self, plan: &Plan, slot: &Slot, spot: Spot, between: Between) -> Placing {
        let volume = self.lineup.volumes[spot.0];
        let facing = plan.facing(slot.row);
        let look = &self.stock[volume].look;
        let (turn, standing) = plan.case.pose(facing, slot, look.shape.bound);
        let (nudge, pull) = self.outness(spot, between);
        let (deep, nudged_by) = if facing == Facing::Cover { (slot.size.z, 0.2) } else { (slot.size.x, 0.19) };
        // It gathers speed all the way out, and keeps that speed as it flies.
        let z = standing.z
            + (deep / 2.0 + 12.0 - standing.z) * pull * pull
            + nudged_by * plan.case.pitch * nudge * (1.0 - pull);
        // Books are not pushed in to quite the same depth.
        let middle = vec3(
            standing.x,
            standing.y + plan.top(self.scroll.at(between)),
            z - 0.025 * plan.case.pitch * look.chance(8) * (1.0 - pull),
        );
        let turn = Quat::from_rotation_z(-slot.lean * smoothstep(2.0 * pull - 1.0)) * turn;
        let placing = Placing { turn, middle, page_width: slot.size.y / look.size.y, lens: plan.lens() };
        self.shuffle.arriving(plan, volume, placing, between)
    }

    /// What shows of a book in the window.
    pub(super) fn face(&self, plan: &Plan, slot: &Slot, spot: Spot, between: Between) -> Rect {
        let placing = self.place(plan, slot, spot, between);
        let half = (placing.turn * slot.size).abs() / 2.0;
        let corner = |side: f32| plan.lens().pixel(placing.middle + half * vec3(side, -side, 1.0)).to_array().into();
        Rect::from_min_max(corner(-1.0), corner(1.0))
    }

    /// How far a book has eased out to be looked at, and how far it has been pulled out.
    fn outness(&self, spot: Spot, between: Between) -> (f32, f32) {
        let volume = self.lineup.volumes[spot.0];
        let is_it = |other: Volume| other == volume && self.lineup.home(volume) == Some(spot);
        let nudge = self.nudged.iter().find(|(other, _)| is_it(*other)).map(|(_, nudge)| nudge.at(between));
        let pull = self.pulled.iter().find(|(other, _)| is_it(*other)).map(|(_, pull)| pull.at(between));
        (nudge.unwrap_or(0.0), pull.unwrap_or(0.0))
    }

    /// Every book that shows in the case.
    pub(super) fn standing(
        &self,
        plan: &Plan,
        slots: &[Slot],
        between: Between,
    ) -> impl Iterator<Item = Stood> + Clone {
        let spots = if plan.layout == Layout::Case { plan.spots_at(slots, self.scroll.at(between)) } else { 0..0 };
        spots.map(move |spot| Stood {
            volume: self.lineup.volumes[spot],
            facing: plan.facing(slots[spot].row),
            placing: self.place(plan, &slots[spot], Spot(spot), between),
        })
    }

    /// `in_hand` is a book that is drawn elsewhere.
    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>, lasting: Lasting, between: Between, in_hand: Option<Volume>) {
        let (Some(plan), Some(furniture)) = (&self.plan, &self.furniture) else { return };
        let slots = lasting.get(plan.slots);
        let scroll = self.scroll.at(between);
        let clip = Depth::Shelf.confine(plan.lens().matrix());
        let top = plan.top(scroll);
        self.draw_case(list, plan, furniture, clip, if plan.layout == Layout::Case { scroll } else { 0.0 });
        self.draw_signs(list, plan, slots, &furniture.square, between);
        if plan.layout == Layout::List {
            return;
        }
        let spots = plan.spots_at(slots, scroll);
        let is_there = move |spot: &usize| in_hand.is_none_or(|volume| self.lineup.home(volume) != Some(Spot(*spot)));
        let shelved = spots.clone().filter(is_there);
        for (facing, jackets) in [Facing::Cover, Facing::Spine].into_iter().zip(&self.art.jackets) {
            let Some((atlas, cut)) = jackets else { continue };
            let values =
                [vec4(plan.case.pitch, 0.0, 1.0, cut.height as f32 / atlas.texture.size().y as f32), PAPER.extend(top)];
            let draw = |model| Draw::new(Layer::Shelved, Effect::Book, model, clip, &values).with(&atlas.texture);
            for ((model, spine), kind) in furniture.books.iter().zip(KINDS) {
                let belongs = |volume: Volume, faces: Facing| {
                    let shape = &self.stock[volume].look.shape;
                    let art = ((shape.binding, shape.bound) == kind).then(|| self.art.patch(volume, faces));
                    art.filter(|(atlas, _)| *atlas == facing).map(|(_, patch)| patch)
                };
                let staying = shelved.clone().filter_map(|spot| {
                    let volume = self.lineup.volumes[spot];
                    let patch = belongs(volume, plan.facing(slots[spot].row))?;
                    Some(self.book(plan, top, volume, self.place(plan, &slots[spot], Spot(spot), between), patch))
                });
                let leaving = self.shuffle.leaving(plan, &self.lineup, spots.clone(), between).filter_map(|stood| {
                    Some(self.book(plan, top, stood.volume, stood.placing, belongs(stood.volume, stood.facing)?))
                });
                // Every spine is drawn before the flanks that it hides.
                list.push_instanced(
                    Draw { effect: Effect::Spine, ..draw(model).part(0..*spine) },
                    staying.chain(leaving),
                );
                list.repeat_instances(Draw { layer: Layer::Flanks, ..draw(model).part(*spine..model.length()) });
            }
            if facing == plan.facing {
                let begun =
                    shelved.clone().filter(|spot| self.stock[self.lineup.volumes[*spot]].status() == Status::Reading);
                let ribbons = begun.map(|spot| self.ribbon(plan, top, &slots[spot], Spot(spot), between));
                list.push_instanced(draw(&furniture.ribbon), ribbons);
            }
        }
        let shadows = shelved.flat_map(|spot| self.shadows(plan, slots, Spot(spot), between));
        list.push_instanced(Draw::new(Layer::Shadows, Effect::Shade, &furniture.square, clip, &[]), shadows);
    }

    fn book(&self, plan: &Plan, top: f32, volume: Volume, placing: Placing, patch: Option<Patch>) -> Instance {
        let look = &self.stock[volume].look;
        let Placing { turn, middle, page_width, .. } = placing;
        let row = ((top - middle.y) / plan.case.pitch).floor();
        let growth = vec3(look.thickness() - MOULD[1], look.shape.height - MOULD[0], row);
        instance(look, turn, middle - turn * look.middle * page_width, page_width, growth, patch)
    }

    fn ribbon(&self, plan: &Plan, top: f32, slot: &Slot, spot: Spot, between: Between) -> Instance {
        let across = if plan.facing(slot.row) == Facing::Cover { 0.14 * slot.size.x } else { slot.size.z / 2.0 };
        let at = vec3(slot.left + across, top + plan.case.floor(slot.row) + 0.6, 1.0 - 0.15 * plan.case.upright);
        let width =
            0.03 * plan.case.pitch * (1.0 - self.outness(spot, between).1) * self.shuffle.share(between).powi(8);
        instance(
            &self.stock[self.lineup.volumes[spot.0]].look,
            Quat::IDENTITY,
            at,
            width,
            Vec3::Z * slot.row as f32,
            None,
        )
    }

    fn draw_case<'a>(&self, list: &mut DrawList<'a>, plan: &Plan, furniture: &'a Furniture, clip: Mat4, scroll: f32) {
        let case = plan.case;
        let window = 2.0 / self.services.viewport.get().pixels.as_vec2();
        let top = plan.window.y / 2.0 - CORNICE;
        let lowered = ((scroll + 0.5) / case.pitch).floor() * case.pitch;
        for (model, top, lowered) in
            [(&furniture.cornice, top, 0.0), (&furniture.case, top + scroll - lowered, lowered)]
        {
            let values = [
                vec4(case.pitch, case.board, case.width / 2.0, lowered),
                window.extend(case.depth / case.pitch).extend(0.0),
                vec4(case.bay_step(), case.bay_width(), 0.0, 0.0),
            ];
            let clip = clip * Mat4::from_translation(Vec3::Y * top);
            list.push(Draw::new(Layer::Bookcase, Effect::Wood, model, clip, &values).with(&furniture.wood));
        }
    }

    /// One on the back of the case and one on the shelf.
    fn shadows(&self, plan: &Plan, slots: &[Slot], spot: Spot, between: Between) -> [Instance; 2] {
        let slot = &slots[spot.0];
        let Placing { middle, .. } = self.place(plan, slot, spot, between);
        let pitch = plan.case.pitch;
        let half = if plan.facing(slot.row) == Facing::Cover {
            slot.size
        } else {
            vec3(slot.size.z, slot.size.y, slot.size.x)
        } / 2.0;
        let darkness = (1.0 - self.outness(spot, between).1) * self.shuffle.share(between).powi(2);
        let soft =
            |axis: Vec3, half: f32, blur: f32| (axis * (half + blur)).extend((2.0 * blur / (half + blur)).min(1.0));
        let blur = 0.07 * pitch;
        let contact = 0.035 * pitch;
        // In the middle of a run of spines, only the top of a shadow can show.
        let is_near = |other: &Slot| other.row == slot.row && other.section == 0.0 && other.lean == 0.0;
        let is_hemmed_in = plan.facing(slot.row) == Facing::Spine
            && slots.get(spot.0.wrapping_sub(1)..spot.0 + 3).is_some_and(|run| run.iter().all(is_near));
        let tall = half.y * if is_hemmed_in { 0.4 } else { 1.0 };
        let behind = vec3(middle.x + 0.05 * pitch, middle.y + half.y - tall - 0.03 * pitch, 0.5 - plan.case.depth);
        let floor = plan.top(self.scroll.at(between)) + plan.case.floor(slot.row) + 0.3;
        // The shadow on the shelf stops at its edge.
        let back = middle.z - half.z - contact;
        let front = (middle.z + half.z).min(-2.0 * contact - 0.2 * plan.case.upright) + contact;
        let under = vec3(middle.x + half.y * slot.lean.sin(), floor, (back + front) / 2.0);
        [
            [
                behind.extend(0.5 * darkness),
                soft(Vec3::X, half.x, blur),
                soft(Vec3::Y, tall, blur),
                Vec4::ZERO,
                Vec4::ZERO,
            ],
            [
                under.extend(0.6 * darkness),
                soft(Vec3::X, half.x, contact),
                soft(Vec3::Z, ((front - back) / 2.0).max(0.0), contact),
                Vec4::ZERO,
                Vec4::ZERO,
            ],
        ]
    }
}
