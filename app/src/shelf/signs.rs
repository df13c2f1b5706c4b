//! Flat marks that move with the case: section labels, ticks on selected books, the focus, and the scrubber's thumb.
//! They are not controls, so that a glide never has to lay anything out.

use std::ops::Range;

use glam::{Mat4, Vec2, Vec3, Vec4, vec2, vec3, vec4};
use octavo_geometry::{Facing, Slot};

use super::art::Lettering;
use super::lineup::{Lineup, Spot};
use super::plan::{CORNICE, Plan};
use super::{Shelf, scrubber};
use crate::motion::Between;
use crate::render::{Draw, DrawList, Effect, Instance, Layer, Model};
use crate::settings::Layout;

const BRASS: Vec3 = vec3(0.8, 0.66, 0.4);
const ENGRAVING: Vec4 = vec4(0.13, 0.08, 0.04, 1.0);

/// A section's stretch of one shelf.
#[derive(Clone, Copy)]
pub struct Label<'a> {
    pub lettering: Lettering<'a>,
    row: u32,
    ends: [f32; 2],
}

pub fn labels<'a>(
    plan: &'a Plan,
    lineup: &'a Lineup,
    slots: &'a [Slot],
    spots: Range<usize>,
    scale: f32,
) -> impl Iterator<Item = Label<'a>> + Clone {
    let bay = |slot: &Slot| (slot.row, ((slot.left + plan.case.width / 2.0) / plan.case.bay_step()) as u32);
    let sections = lineup.sections_in(spots.clone()).iter().filter(|section| !section.label.is_empty());
    sections.flat_map(move |section| {
        let in_view = &slots[section.spots.start.max(spots.start)..section.spots.end.min(spots.end)];
        in_view.chunk_by(move |a, b| bay(a) == bay(b)).filter_map(move |run| {
            let first = run.first()?;
            let last = run.last()?;
            let right = last.left + if plan.facing(last.row) == Facing::Cover { last.size.x } else { last.size.z };
            let ends = [first.left, right.max(first.left + first.section - 0.03 * plan.case.pitch)];
            let room = ((ends[1] - ends[0] - 6.0).min(240.0) / 8.0).floor() * 8.0;
            let size = (0.055 * plan.case.pitch).clamp(10.0, 15.0);
            let lettering =
                Lettering { text: &section.label, size: (size * scale) as u32, room: (room * scale) as u32 };
            let needs = size * (section.label.chars().count() as f32 * 0.5).min(4.0);
            (room >= needs).then_some(Label { lettering, row: first.row, ends })
        })
    })
}

pub fn tick(scale: f32) -> Lettering<'static> {
    Lettering { text: "✓", size: (15.0 * scale) as u32, room: (32.0 * scale) as u32 }
}

impl Shelf {
    pub(super) fn draw_signs<'a>(
        &'a self,
        list: &mut DrawList<'a>,
        plan: &Plan,
        slots: &[Slot],
        square: &'a Model,
        between: Between,
    ) {
        let Some(atlas) = &self.art.labels else { return };
        let viewport = self.services.viewport.get();
        let scroll = self.scroll.at(between);
        let scale = viewport.scale;
        let spots = plan.spots_at(slots, scroll);
        let edge = |row: u32| CORNICE - scroll - plan.case.floor(row) + plan.case.board / 2.0;
        let lettered = |middle: Vec2, lettering: Lettering, size: &dyn Fn(Vec2) -> Vec2, radius: f32, opacity: f32| {
            let (corner, pixels) = atlas.find(lettering.key())?;
            let half = pixels.as_vec2() / 2.0;
            let texture = atlas.texture.size().as_vec2();
            let middle = ((middle * scale - half).round() + half) / scale;
            let [place, _, _, ground, _] = sign(middle, size(2.0 * half / scale), radius, opacity);
            let [at, reach] = [corner.as_vec2() + half, half].map(|pixels| pixels / texture);
            Some([
                place,
                vec4(radius, half.x / scale, half.y / scale, 0.0),
                vec4(at.x, at.y, reach.x, reach.y),
                ground,
                ENGRAVING,
            ])
        };
        let in_case = if plan.layout == Layout::Case { spots } else { 0..0 };
        let opacity = self.shuffle.share(between).powi(4);
        let labels = labels(plan, &self.lineup, slots, in_case.clone(), scale).flat_map(|label| {
            let y = edge(label.row);
            let [left, right] = label.ends.map(|x| x + plan.window.x / 2.0);
            let rule = sign(vec2((left + right) / 2.0, y.round() + 0.5), vec2(right - left, 1.0), 0.0, 0.75 * opacity);
            let plate = |text: Vec2| vec2((text.x + 14.0).min(right - left), text.y + 1.0);
            [Some(rule), lettered(vec2((left + right) / 2.0, y), label.lettering, &plate, 2.0, opacity)]
        });
        let face = |spot: usize| self.face(plan, &slots[spot], Spot(spot), between);
        let selected = in_case.clone().filter(|spot| self.selection.contains(self.lineup.volumes[*spot]));
        let ticks = selected.map(|spot| {
            let at = face(spot).center_top() + egui::vec2(0.0, 4.0);
            lettered(vec2(at.x, at.y), tick(scale), &|_| Vec2::splat(20.0), 10.0, 1.0)
        });
        let chosen = self.chosen.and_then(|volume| self.lineup.home(volume)).filter(|spot| in_case.contains(&spot.0));
        let focus = chosen.map(|Spot(spot)| {
            let rect = face(spot);
            sign(vec2(rect.center().x, rect.bottom() + 3.0), vec2(rect.width(), 4.0), 2.0, 1.0)
        });
        let thumb = scrubber::track(plan).map(|track| {
            let y = track.top() + track.height() * scroll / plan.most_scroll();
            sign(vec2(track.left() + 2.0, y), vec2(5.0, 30.0), 2.5, 1.0)
        });

        let size = plan.window;
        let clip =
            Mat4::from_translation(vec3(-1.0, 1.0, 0.0)) * Mat4::from_scale(vec3(2.0 / size.x, -2.0 / size.y, 1.0));
        let values = [vec4((size.y - CORNICE) * scale, scale, 0.0, 0.0)];
        let draw = Draw::new(Layer::Signs, Effect::Sign, square, clip, &values).with(&atlas.texture);
        let ground = (plan.layout == Layout::List).then(|| {
            let [place, shape, at, _, ink] = sign(size / 2.0, vec2(plan.case.width, 2.0 * size.y), 0.0, 1.0);
            [place, shape, at, vec4(0.125, 0.09, 0.07, 1.0), ink]
        });
        list.push_instanced(draw, labels.chain(ticks).chain([ground, focus, thumb]).flatten());
    }
}

fn sign(middle: Vec2, size: Vec2, radius: f32, opacity: f32) -> Instance {
    [
        vec4(middle.x, middle.y, size.x / 2.0, size.y / 2.0),
        Vec4::X * radius,
        Vec4::ZERO,
        BRASS.extend(opacity),
        Vec4::ZERO,
    ]
}
