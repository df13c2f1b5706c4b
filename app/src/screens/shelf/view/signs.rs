//! Flat marks that move with the case: section labels, ticks on selected and finished books, the focus, and the scrubber's thumb.
//! They are not controls, so that a glide never has to lay anything out.

use std::ops::Range;

use glam::{Mat4, Vec2, Vec3, Vec4, vec2, vec3, vec4};
use octavo_geometry::{Facing, Slot};
use octavo_reader_fsm::Volume;

use super::art::Lettering;
use super::atlas::Atlas;
use super::case::Case;
use super::plan::CORNICE;
use crate::gl::Texture;
use crate::render::{Layer, Model, Node, Scene, material};
use crate::screens::shelf::catalogue::{Spot, Status};
use crate::screens::shelf::selection::Selection;
use crate::settings::Layout;

const BRASS: Vec3 = vec3(0.8, 0.66, 0.4);
const LIST_GROUND: Vec4 = vec4(0.125, 0.09, 0.07, 1.0);
const ENGRAVING: Vec4 = vec4(0.13, 0.08, 0.04, 1.0);

const ENAMEL: Vec4 = vec4(0.13, 0.36, 0.25, 1.0);

material! {
    struct Plate<'a> from "sign.fx" {
        parameters {
            /// Nothing is drawn above this y, in physical pixels from the bottom: that is the cornice.
            ceiling: f32,
            scale: f32,
        }
        instance {
            /// In logical pixels from the top left.
            middle: Vec2,
            size: Vec2,
            radius: f32,
            lettering_size: Vec2,
            /// Its middle and half its size in the texture.
            lettering: Vec4,
            /// Each with its opacity.
            plate: Vec4,
            engraving: Vec4,
        }
        textures { labels: &'a Texture, }
    }
}

/// A section's stretch of one shelf.
#[derive(Clone, Copy)]
pub struct Label<'a> {
    pub lettering: Lettering<'a>,
    row: u32,
    ends: [f32; 2],
}

pub struct Signs<'a, 'b> {
    pub case: Case<'b>,
    pub atlas: &'a Atlas,
    pub scale: f32,
}

/// A rounded plate, in logical pixels.
struct Sign {
    middle: Vec2,
    size: Vec2,
    radius: f32,
    colour: Vec4,
}

pub fn labels(case: Case<'_>, spots: Range<usize>, scale: f32) -> impl Iterator<Item = Label<'_>> + Clone {
    let Case { plan, slots, lineup, .. } = case;
    let bay = move |slot: &Slot| (slot.row, ((slot.left + plan.case.width / 2.0) / plan.case.bay_step()) as u32);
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
            let needs = size * (section.label.chars().count() as f32 * 0.66).min(4.0);
            (room >= needs).then_some(Label { lettering, row: first.row, ends })
        })
    })
}

pub fn tick(scale: f32) -> Lettering<'static> {
    Lettering { text: "✓", size: (15.0 * scale) as u32, room: (32.0 * scale) as u32 }
}

impl<'a> Signs<'a, '_> {
    pub fn draw(&self, scene: &mut Scene<'a>, square: &'a Model, selection: &Selection, chosen: Option<Volume>) {
        let case = self.case;
        let plan = case.plan;
        let labels = labels(case, case.standing(), self.scale).flat_map(|label| self.label(label));
        let selected = case.standing().map(Spot).filter(|spot| selection.contains(case.volume(*spot)));
        let ticks = selected.map(|spot| {
            let at = case.face(spot).center_top();
            self.lettered(tick(self.scale), |_| Sign::brass(vec2(at.x, at.y + 4.0), Vec2::splat(20.0), 10.0, 1.0))
        });
        let finished = case.standing().map(Spot).filter(|spot| case.book(*spot).status() == Status::Finished);
        let seals = finished.filter(|spot| case.pull(*spot) == 0.0).map(|spot| self.seal(spot));
        let chosen =
            chosen.and_then(|volume| case.lineup.home(volume)).filter(|spot| case.standing().contains(&spot.0));
        let focus = chosen.map(|spot| {
            let face = case.face(spot);
            Sign::brass(vec2(face.center().x, face.bottom() + 3.0), vec2(face.width(), 4.0), 2.0, 1.0)
        });
        let thumb = plan.scrubber().map(|track| {
            let share = track.height() / plan.length();
            let y = track.top() + share * (case.scroll() + plan.depth() / 2.0);
            Sign::brass(vec2(track.left() + 2.0, y), vec2(5.0, (share * plan.depth()).max(30.0)), 2.5, 1.0)
        });
        let window = plan.window;
        let ground = (plan.layout == Layout::List).then(|| Sign {
            middle: window / 2.0,
            size: vec2(plan.case.width, 2.0 * window.y),
            radius: 0.0,
            colour: LIST_GROUND,
        });

        let clip =
            Mat4::from_translation(vec3(-1.0, 1.0, 0.0)) * Mat4::from_scale(vec3(2.0 / window.x, -2.0 / window.y, 1.0));
        let plain = [ground, focus, thumb].map(|sign| sign.map(|sign| self.plain(sign)));
        for plate in labels.chain(seals).chain(ticks).chain(plain).flatten() {
            scene.add(Node::new(Layer::Signs, square, clip), plate);
        }
    }

    /// A small enamel tick at the foot of a book that has been finished.
    fn seal(&self, spot: Spot) -> Option<Plate<'a>> {
        let face = self.case.face(spot);
        let side = face.width().clamp(12.0, 18.0);
        let x = if self.case.facing(spot) == Facing::Cover { face.right() - side } else { face.center().x };
        let sign = Sign {
            middle: vec2(x, face.bottom() - 0.4 * side),
            size: Vec2::splat(side),
            radius: side / 2.0,
            colour: ENAMEL,
        };
        self.lettered(tick(self.scale), |_| sign).map(|seal| Plate { engraving: vec4(0.95, 0.9, 0.75, 1.0), ..seal })
    }

    /// A rule along the edge of the shelf, and a plate on it.
    fn label(&self, label: Label) -> [Option<Plate<'a>>; 2] {
        let plan = self.case.plan;
        let opacity = self.case.motion.shuffle.share(self.case.between).powi(4);
        let y = CORNICE - self.case.scroll() - plan.case.floor(label.row) + plan.case.board / 2.0;
        let [left, right] = label.ends.map(|x| x + plan.window.x / 2.0);
        let x = (left + right) / 2.0;
        let rule = Sign::brass(vec2(x, y.round() + 0.5), vec2(right - left, 1.0), 0.0, 0.75 * opacity);
        let plate =
            |text: Vec2| Sign::brass(vec2(x, y), vec2((text.x + 14.0).min(right - left), text.y + 1.0), 2.0, opacity);
        [Some(self.plain(rule)), self.lettered(label.lettering, plate)]
    }

    /// `plate` is given the size of the words. They are put on whole pixels.
    fn lettered(&self, lettering: Lettering, plate: impl FnOnce(Vec2) -> Sign) -> Option<Plate<'a>> {
        let (corner, pixels) = self.atlas.find(lettering.key())?;
        let scale = self.scale;
        let half = pixels.as_vec2() / 2.0;
        let sign = plate(2.0 * half / scale);
        let [at, reach] = [corner.as_vec2() + half, half].map(|pixels| pixels / self.atlas.texture.size().as_vec2());
        Some(Plate {
            middle: ((sign.middle * scale - half).round() + half) / scale,
            lettering_size: 2.0 * half / scale,
            lettering: vec4(at.x, at.y, reach.x, reach.y),
            engraving: ENGRAVING,
            ..self.plain(sign)
        })
    }

    fn plain(&self, Sign { middle, size, radius, colour }: Sign) -> Plate<'a> {
        Plate {
            ceiling: (self.case.plan.window.y - CORNICE) * self.scale,
            scale: self.scale,
            middle,
            size,
            radius,
            lettering_size: Vec2::ZERO,
            lettering: Vec4::ZERO,
            plate: colour,
            engraving: Vec4::ZERO,
            labels: &self.atlas.texture,
        }
    }
}

impl Sign {
    fn brass(middle: Vec2, size: Vec2, radius: f32, opacity: f32) -> Self {
        Self { middle, size, radius, colour: BRASS.extend(opacity) }
    }
}
