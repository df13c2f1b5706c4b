//! Fills the draw list with the bookcase and the books in view.

use std::error::Error;
use std::ops::Range;

use glam::{Mat4, Quat, Vec3, Vec4, vec3, vec4};
use octavo_geometry::{
    Binder, Binding, Book as Shape, Bookcase, Bound, Detail, Facing, Joiner, Lens, Room, Slot, smoothstep,
};
use octavo_reader_fsm::Volume;

use super::plan::{CORNICE, Plan};
use super::{Look, Patch, Shelf, colour};
use crate::gl::{Gpu, Texture};
use crate::memory::{Lasting, Scratch};
use crate::motion::Between;
use crate::render::{Depth, Draw, DrawList, Effect, Instance, Layer, Model};

/// The colour of the page edges on the shelf.
pub const PAPER: Vec3 = vec3(0.96, 0.94, 0.88);
const KINDS: [(Binding, Bound); 4] = [
    (Binding::Hardback, Bound::Left),
    (Binding::Paperback, Bound::Left),
    (Binding::Hardback, Bound::Right),
    (Binding::Paperback, Bound::Right),
];
/// The height and thickness of the book from which the others are stretched.
const MOULD: [f32; 2] = [1.5, 0.2];

pub(super) struct Furniture {
    joiner: Joiner,
    wood: Texture,
    /// What the models were last built for.
    built: Option<(Bookcase, u32)>,
    case: Model,
    cornice: Model,
    ribbon: Model,
    books: [Model; 4],
    square: Model,
}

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

impl Furniture {
    pub fn new(gpu: &Gpu, wood: Texture) -> Result<Self, octavo_geometry::Error> {
        let [case, cornice, ribbon] = [(); 3].map(|()| Model::new(gpu));
        let (books, square) = (KINDS.map(|_| Model::new(gpu)), Model::square(gpu));
        Ok(Self { joiner: Joiner::new()?, wood, built: None, case, cornice, ribbon, books, square })
    }

    /// A load step: all that it takes from `scratch` is on the GPU when it returns.
    fn build(&mut self, plan: &Plan, scale: f32, scratch: &mut Scratch) -> Result<(), Box<dyn Error>> {
        let (case, rows, still) = (plan.case, plan.rows_in_view(), |_| [0.0; 3]);
        if self.built.replace((case, rows)) == Some((case, rows)) {
            return Ok(());
        }
        let times = rows.div_ceil(24) as usize;
        let mut mesh =
            scratch.mesh(Room { vertices: Joiner::ROOM.vertices * times, indices: Joiner::ROOM.indices * times })?;
        self.joiner.build(&case, rows, &mut mesh)?;
        self.case.fill(&mesh, scratch, still)?;
        let mut mesh = scratch.mesh(Joiner::ROOM)?;
        self.joiner.build_cornice(&case, CORNICE + 8.0, &mut mesh)?;
        self.cornice.fill(&mesh, scratch, still)?;
        let mut mesh = scratch.mesh(Joiner::ROOM)?;
        self.joiner.build_ribbon(11.0, 3.6, &mut mesh)?;
        self.ribbon.fill(&mesh, scratch, still)?;

        // A shut book is linear in its thickness and height, so two samples give every book exactly.
        let binder = Binder::new(Detail::for_height(plan.tallest() * scale))?;
        for (model, (binding, bound)) in self.books.iter_mut().zip(KINDS) {
            let [mut mesh, mut grown] = [scratch.mesh(Binder::ROOM)?, scratch.mesh(Binder::ROOM)?];
            for (mesh, more) in [(&mut mesh, 0.0), (&mut grown, 1.0)] {
                let [height, paper_thickness] = MOULD.map(|measure| measure + more);
                binder.build(
                    &Shape {
                        width: 1.0,
                        height,
                        pages: 2,
                        page: 1.0,
                        paper_thickness,
                        binding,
                        bound,
                        ..Shape::default()
                    },
                    &[],
                    mesh,
                )?;
            }
            model.fill(&mesh, scratch, |vertex| {
                (Vec3::from(grown.positions()[vertex]) - Vec3::from(mesh.positions()[vertex])).into()
            })?;
        }
        Ok(())
    }
}

impl Shelf {
    /// Builds the meshes again if the case has changed.
    pub fn furnish(&mut self, scratch: &mut Scratch) -> Result<(), Box<dyn Error>> {
        let (Some(plan), Some(furniture)) = (&self.plan, &mut self.furniture) else { return Ok(()) };
        furniture.build(plan, self.services.viewport.get().scale, scratch)
    }

    pub fn placing(&self, volume: Volume, lasting: Lasting, between: Between) -> Option<Placing> {
        let plan = self.plan.as_ref()?;
        Some(self.place(plan, lasting.get(plan.slots).get(volume.0 as usize)?, volume, between))
    }

    pub(super) fn place(&self, plan: &Plan, slot: &Slot, volume: Volume, between: Between) -> Placing {
        let look = &self.entry(volume).look;
        let (turn, standing) = plan.case.pose(plan.facing, slot, look.shape.bound);
        let (nudge, pull) = self.outness(volume, between);
        let (deep, nudged_by) = if plan.facing == Facing::Cover { (slot.size.z, 0.2) } else { (slot.size.x, 0.19) };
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
        let upright = Quat::from_rotation_z(-slot.lean * smoothstep(2.0 * pull - 1.0));
        Placing { turn: upright * turn, middle, page_width: slot.size.y / look.size.y, lens: plan.lens() }
    }

    /// How far a book has eased out to be looked at, and how far it has been pulled out.
    fn outness(&self, volume: Volume, between: Between) -> (f32, f32) {
        let nudge = self.nudged.iter().find(|(other, _)| *other == volume).map(|(_, nudge)| nudge.at(between));
        let pull = self.pulled.iter().find(|(other, _)| *other == volume).map(|(_, pull)| pull.at(between));
        (nudge.unwrap_or(0.0), pull.unwrap_or(0.0))
    }

    /// `in_hand` is a book that is drawn elsewhere.
    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>, lasting: Lasting, between: Between, in_hand: Option<Volume>) {
        let (Some(plan), Some(furniture), Some(atlas)) = (&self.plan, &self.furniture, &self.atlas) else { return };
        let (case, slots, scroll) = (plan.case, lasting.get(plan.slots), self.scroll.at(between));
        let (clip, top, rows) = (Depth::Shelf.confine(plan.lens().matrix()), plan.top(scroll), plan.rows_at(scroll));
        self.draw_case(list, plan, furniture, clip, scroll, rows.clone());

        let in_view = Bookcase::slots_in(slots, rows).map(|index| (Volume(index as u32), &slots[index]));
        let shelved = in_view.filter(|(volume, _)| Some(*volume) != in_hand);
        let jacket_height = atlas.cut.height as f32 / atlas.texture.size().y as f32;
        let values = [vec4(case.pitch, 0.0, 1.0, jacket_height), PAPER.extend(top)];
        let draw = |model| Draw::new(Layer::Shelved, Effect::Book, model, clip, &values).with(&atlas.texture);
        for (model, kind) in furniture.books.iter().zip(KINDS) {
            let books = shelved.clone().map(|(volume, slot)| (volume, slot, &self.entry(volume).look));
            let books = books.filter(|(.., look)| (look.shape.binding, look.shape.bound) == kind).map(
                |(volume, slot, look)| {
                    let Placing { turn, middle, page_width, .. } = self.place(plan, slot, volume, between);
                    let growth = vec3(look.thickness() - MOULD[1], look.shape.height - MOULD[0], slot.row as f32);
                    instance(
                        look,
                        turn,
                        middle - turn * look.middle * page_width,
                        page_width,
                        growth,
                        atlas.patch(volume),
                    )
                },
            );
            list.push_instanced(draw(model), books);
        }

        let begun = shelved.clone().filter(|(volume, _)| (0.001..0.999).contains(&self.entry(*volume).book.progress));
        let ribbons = begun.map(|(volume, slot)| {
            let across = if plan.facing == Facing::Cover { 0.2 * slot.size.x } else { slot.size.z / 2.0 };
            let at = vec3(slot.left + across, top + case.floor(slot.row) + 0.6, 1.0 - 0.15 * case.upright);
            let width = 0.03 * case.pitch * (1.0 - self.outness(volume, between).1);
            instance(&self.entry(volume).look, Quat::IDENTITY, at, width, Vec3::Z * slot.row as f32, None)
        });
        list.push_instanced(draw(&furniture.ribbon), ribbons);
        let shadows = shelved.flat_map(|(volume, slot)| self.shadows(plan, slot, volume, between));
        list.push_instanced(Draw::new(Layer::Shadows, Effect::Shade, &furniture.square, clip, &[]), shadows);
    }

    fn draw_case<'a>(
        &self,
        list: &mut DrawList<'a>,
        plan: &Plan,
        furniture: &'a Furniture,
        clip: Mat4,
        scroll: f32,
        rows: Range<u32>,
    ) {
        let (case, window) = (plan.case, 2.0 / self.services.viewport.get().pixels.as_vec2());
        let lowered = rows.start as f32 * case.pitch;
        for (model, top, lowered) in
            [(&furniture.cornice, plan.top(0.0), 0.0), (&furniture.case, plan.top(scroll) - lowered, lowered)]
        {
            let values = [
                vec4(case.pitch, case.board, case.width / 2.0, lowered),
                window.extend(case.depth / case.pitch).extend(0.0),
            ];
            let clip = clip * Mat4::from_translation(Vec3::Y * top);
            list.push(Draw::new(Layer::Bookcase, Effect::Wood, model, clip, &values).with(&furniture.wood));
        }
    }

    /// One on the back of the case and one on the shelf.
    fn shadows(&self, plan: &Plan, slot: &Slot, volume: Volume, between: Between) -> [Instance; 2] {
        let (Placing { middle, .. }, pitch) = (self.place(plan, slot, volume, between), plan.case.pitch);
        let half =
            if plan.facing == Facing::Cover { slot.size } else { vec3(slot.size.z, slot.size.y, slot.size.x) } / 2.0;
        let darkness = 1.0 - self.outness(volume, between).1;
        let soft =
            |axis: Vec3, half: f32, blur: f32| (axis * (half + blur)).extend((2.0 * blur / (half + blur)).min(1.0));
        let (blur, contact) = (0.07 * pitch, 0.035 * pitch);
        let behind = vec3(middle.x + 0.05 * pitch, middle.y - 0.03 * pitch, 0.5 - plan.case.depth);
        let floor = plan.top(self.scroll.at(between)) + plan.case.floor(slot.row) + 0.3;
        // The shadow on the shelf stops at its edge.
        let (back, front) =
            (middle.z - half.z - contact, (middle.z + half.z).min(-2.0 * contact - 0.2 * plan.case.upright) + contact);
        let under = vec3(middle.x + half.y * slot.lean.sin(), floor, (back + front) / 2.0);
        [
            [
                behind.extend(0.5 * darkness),
                soft(Vec3::X, half.x, blur),
                soft(Vec3::Y, half.y, blur),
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
