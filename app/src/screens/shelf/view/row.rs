//! Fills the draw list with the bookcase and the books in view.

use glam::{Mat4, Quat, Vec3, Vec4, vec3, vec4};
use octavo_geometry::{Facing, Slot};
use octavo_reader_fsm::Volume;

use super::art::{Art, Source};
use super::case::Case;
use super::meshes::{CaseMeshes, KINDS, MOULD};
use super::plan::CORNICE;
use super::shuffle::Stood;
use crate::input::Viewport;
use crate::jackets::{PAPER, Patch, Placing, instance};
use crate::render::{Depth, Draw, DrawList, Effect, Instance, Layer};
use crate::screens::shelf::catalogue::{Spot, Status};
use crate::settings::Layout;

pub fn bookcase<'a>(list: &mut DrawList<'a>, view: Case, meshes: &'a CaseMeshes, viewport: Viewport) {
    let plan = view.plan;
    let case = plan.case;
    let scroll = if plan.layout == Layout::Case { view.scroll() } else { 0.0 };
    let pixel = 2.0 / viewport.pixels.as_vec2();
    let top = plan.window.y / 2.0 - CORNICE;
    let lowered = ((scroll + 0.5) / case.pitch).floor() * case.pitch;
    for (model, top, lowered) in [(&meshes.cornice, top, 0.0), (&meshes.case, top + scroll - lowered, lowered)] {
        let values = [
            vec4(case.pitch, case.board, case.width / 2.0, lowered),
            pixel.extend(case.depth / case.pitch).extend(0.0),
            vec4(case.bay_step(), case.bay_width(), 0.0, 0.0),
        ];
        let clip = Depth::Shelf.confine(plan.lens().matrix()) * Mat4::from_translation(Vec3::Y * top);
        list.push(Draw::new(Layer::Bookcase, Effect::Wood, model, clip, &values).with(&meshes.wood));
    }
}

/// `in_hand` is a book that is drawn elsewhere.
pub fn books<'a>(list: &mut DrawList<'a>, case: Case, meshes: &'a CaseMeshes, art: &'a Art, in_hand: Option<Volume>) {
    let plan = case.plan;
    if plan.layout == Layout::List {
        return;
    }
    let clip = Depth::Shelf.confine(plan.lens().matrix());
    let top = plan.top(case.scroll());
    let shelved = case.in_view().map(Spot).filter(move |spot| in_hand.is_none() || case.at_home(*spot) != in_hand);
    for source in Source::ALL {
        let Some((atlas, size)) = art.atlas(source) else { continue };
        let values =
            [vec4(plan.case.pitch, 0.0, 1.0, size.height as f32 / atlas.texture.size().y as f32), PAPER.extend(top)];
        let draw = |model| Draw::new(Layer::Shelved, Effect::Book, model, clip, &values).with(&atlas.texture);
        for ((model, spine), kind) in meshes.books.iter().zip(KINDS) {
            let belongs = |volume: Volume, faces: Facing| {
                let book = &case.books[volume];
                let shape = &book.look.shape;
                let art = ((shape.binding, shape.bound) == kind).then(|| art.patch(volume, book, faces));
                art.filter(|(atlas, _)| *atlas == source).map(|(_, patch)| patch)
            };
            let staying = shelved.clone().filter_map(|spot| {
                let patch = belongs(case.volume(spot), case.facing(spot))?;
                Some(book(case, case.stood(spot), patch))
            });
            let leaving = case.motion.shuffle.leaving(plan, case.lineup, case.in_view(), case.between);
            let leaving = leaving.filter_map(|stood| Some(book(case, stood, belongs(stood.volume, stood.facing)?)));
            // Every spine is drawn before the flanks that it hides.
            list.push_instanced(Draw { effect: Effect::Spine, ..draw(model).part(0..*spine) }, staying.chain(leaving));
            list.repeat_instances(Draw { layer: Layer::Flanks, ..draw(model).part(*spine..model.length()) });
        }
        if source == Source::Current(plan.facing) {
            let begun = shelved.clone().filter(|spot| case.book(*spot).status() == Status::Reading);
            list.push_instanced(draw(&meshes.ribbon), begun.map(|spot| ribbon(case, spot)));
        }
    }
    let shadows = shelved.flat_map(|spot| shadows(case, spot));
    list.push_instanced(Draw::new(Layer::Shadows, Effect::Shade, &meshes.square, clip, &[]), shadows);
}

fn book(case: Case, Stood { volume, placing, .. }: Stood, patch: Option<Patch>) -> Instance {
    let look = &case.books[volume].look;
    let Placing { turn, middle, page_width, .. } = placing;
    let row = ((case.plan.top(case.scroll()) - middle.y) / case.plan.case.pitch).floor();
    let growth = vec3(look.thickness() - MOULD.thickness, look.shape.height - MOULD.height, row);
    instance(look, turn, middle - turn * look.middle * page_width, page_width, growth, patch)
}

fn ribbon(case: Case, spot: Spot) -> Instance {
    let plan = case.plan;
    let slot = &case.slots[spot.0];
    let across = if case.facing(spot) == Facing::Cover { 0.14 * slot.size.x } else { slot.size.z / 2.0 };
    let floor = plan.top(case.scroll()) + plan.case.floor(slot.row);
    let at = vec3(slot.left + across, floor + 0.6, 1.0 - 0.15 * plan.case.upright);
    let width = 0.03 * plan.case.pitch * (1.0 - case.pull(spot)) * case.motion.shuffle.share(case.between).powi(8);
    instance(&case.book(spot).look, Quat::IDENTITY, at, width, Vec3::Z * slot.row as f32, None)
}

/// One on the back of the case and one on the shelf.
fn shadows(case: Case, spot: Spot) -> [Instance; 2] {
    let plan = case.plan;
    let pitch = plan.case.pitch;
    let slot = &case.slots[spot.0];
    let middle = case.place(spot).middle;
    let shows_cover = case.facing(spot) == Facing::Cover;
    let half = if shows_cover { slot.size } else { vec3(slot.size.z, slot.size.y, slot.size.x) } / 2.0;
    let darkness = (1.0 - case.pull(spot)) * case.motion.shuffle.share(case.between).powi(2);
    let soft = |axis: Vec3, half: f32, blur: f32| (axis * (half + blur)).extend((2.0 * blur / (half + blur)).min(1.0));
    let blur = 0.07 * pitch;
    let contact = 0.035 * pitch;
    // In the middle of a run of spines, only the top of a shadow can show.
    let is_near = |other: &Slot| other.row == slot.row && other.section == 0.0 && other.lean == 0.0;
    let is_hemmed_in =
        !shows_cover && case.slots.get(spot.0.wrapping_sub(1)..spot.0 + 3).is_some_and(|run| run.iter().all(is_near));
    let tall = half.y * if is_hemmed_in { 0.4 } else { 1.0 };
    let behind = vec3(middle.x + 0.05 * pitch, middle.y + half.y - tall - 0.03 * pitch, 0.5 - plan.case.depth);
    let floor = plan.top(case.scroll()) + plan.case.floor(slot.row) + 0.3;
    // The shadow on the shelf stops at its edge.
    let back = middle.z - half.z - contact;
    let front = (middle.z + half.z).min(-2.0 * contact - 0.2 * plan.case.upright) + contact;
    let under = vec3(middle.x + half.y * slot.lean.sin(), floor, (back + front) / 2.0);
    let deep = ((front - back) / 2.0).max(0.0);
    [
        [behind.extend(0.5 * darkness), soft(Vec3::X, half.x, blur), soft(Vec3::Y, tall, blur), Vec4::ZERO, Vec4::ZERO],
        [
            under.extend(0.6 * darkness),
            soft(Vec3::X, half.x, contact),
            soft(Vec3::Z, deep, contact),
            Vec4::ZERO,
            Vec4::ZERO,
        ],
    ]
}
