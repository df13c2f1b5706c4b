//! The bookcase as it stands at one moment: where each book is, and which is at a point.

use std::ops::Range;

use egui::{Rect, pos2, vec2};
use glam::{Affine3A, Quat, Vec2, Vec3, vec3};
use octavo_geometry::{Bookcase, Facing, Slot, smoothstep};
use octavo_reader_fsm::{Point, Volume};

use super::motion::Motion;
use super::plan::Plan;
use super::shuffle::Stood;
use crate::jackets::Placing;
use crate::motion::Between;
use crate::screens::shelf::catalogue::{Books, Lineup, ShelfBook, Spot};
use crate::settings::Layout;

#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub plan: &'a Plan,
    /// One for each spot of the line-up, as far as there was memory for them.
    pub slots: &'a [Slot],
    pub lineup: &'a Lineup,
    pub books: &'a Books,
    pub motion: &'a Motion,
    pub between: Between,
}

/// A move of the keyboard's focus.
#[derive(Clone, Copy)]
pub enum Step {
    Along(isize),
    Rows(i32),
    Windows(i32),
    First,
    Last,
}

impl<'a> Case<'a> {
    /// It is on a physical pixel, so that the rows' pictures stay sharp.
    pub fn scroll(self) -> f32 {
        (self.motion.scroll.at(self.between) * self.plan.scale).round() / self.plan.scale
    }

    pub fn volume(self, spot: Spot) -> Volume {
        self.lineup.volumes[spot.0]
    }

    pub fn book(self, spot: Spot) -> &'a ShelfBook {
        &self.books[self.volume(spot)]
    }

    pub fn facing(self, spot: Spot) -> Facing {
        self.plan.facing(self.slots[spot.0].row)
    }

    pub fn row_of(self, volume: Volume) -> Option<u32> {
        Some(self.slots.get(self.lineup.home(volume)?.0)?.row)
    }

    pub fn in_view(self) -> Range<usize> {
        self.plan.spots_at(self.slots, self.scroll())
    }

    /// Those in view that stand as books, which in the list is none.
    pub fn standing(self) -> Range<usize> {
        if self.plan.layout == Layout::Case { self.in_view() } else { 0..0 }
    }

    /// The spots in view, then the row ahead, or two in a glide, and then the one behind. What a long glide passes is gone before it could be
    /// painted, so that gives those at its end.
    pub fn near_view(self) -> [Range<usize>; 3] {
        let is_far = self.motion.distance_left() > 2.0 * self.plan.depth();
        let rows = self.plan.rows_at(if is_far { self.motion.scroll.goal } else { self.motion.scroll.now() });
        let heading = self.motion.scroll.goal - self.motion.scroll.now();
        let [above, below] = [heading < 0.0, heading > 0.0].map(|is_ahead| 1 + u32::from(is_ahead));
        let [above, below] = [rows.start.saturating_sub(above)..rows.start, rows.end..rows.end + below];
        let near = if heading < 0.0 { [rows, above, below] } else { [rows, below, above] };
        near.map(|rows| Bookcase::slots_in(self.slots, rows))
    }

    /// The least change of the scroll's goal that shows all of a book.
    pub fn scroll_showing(self, volume: Volume) -> f32 {
        let goal = self.motion.scroll.goal;
        self.motion.bounded(self.row_of(volume).map_or(goal, |row| self.plan.scroll_showing(row, goal)))
    }

    pub fn spot_at(self, Point(at): Point) -> Option<Spot> {
        let Self { plan, slots, .. } = self;
        let spot = if plan.layout == Layout::List {
            ((at[1] - plan.head() + self.scroll()) / plan.pitch()) as usize
        } else {
            let case = Affine3A::from_translation(Vec3::Y * plan.top(self.scroll()));
            let row = ((at[1] - plan.head() + self.scroll()) / plan.pitch()) as u32;
            let ray = plan.lens_for(row, self.scroll()).ray(Vec2::from(at)).within(case);
            let (displayed, shelved) =
                slots.split_at(slots.partition_point(|slot| plan.facing(slot.row) != plan.facing));
            let on_display = plan.case.pick(Facing::Cover, displayed, ray);
            on_display.or_else(|| Some(displayed.len() + plan.case.pick(plan.facing, shelved, ray)?))?
        };
        (at[1] > plan.head() && spot < slots.len()).then_some(Spot(spot))
    }

    /// With no spot to go `from`, it starts at the first in view.
    pub fn spot_after(self, step: Step, from: Option<Spot>) -> Option<Spot> {
        let Self { plan, slots, .. } = self;
        let last = slots.len().checked_sub(1)?;
        let in_rows = |from: usize, rows: i32| {
            let row = slots[from].row.saturating_add_signed(rows).min(slots[last].row);
            let distance = |index: &usize| (slots[*index].left - slots[from].left).abs();
            Bookcase::slots_in(slots, row..row + 1).min_by(|a, b| distance(a).total_cmp(&distance(b)))
        };
        let first_in_view = plan.spots_at(slots, self.motion.scroll.goal).start.min(last);
        Some(Spot(match (step, from.map(|spot| spot.0.min(last))) {
            (Step::First, _) => 0,
            (Step::Last, _) => last,
            (Step::Windows(count), from) => {
                in_rows(from.unwrap_or(first_in_view), count * (plan.rows_in_view() as i32 - 1))?
            }
            (_, None) => first_in_view,
            (Step::Along(count), Some(from)) => from.saturating_add_signed(count).min(last),
            (Step::Rows(count), Some(from)) => in_rows(from, count)?,
        }))
    }

    /// Where a book sets out from. One that is not on show comes from below the window.
    pub fn placing(self, volume: Volume) -> Placing {
        let plan = self.plan;
        let flat = |middle, page_width| Placing { turn: Quat::IDENTITY, middle, page_width, lens: plan.lens() };
        match self.lineup.home(volume).filter(|spot| spot.0 < self.slots.len()) {
            Some(spot) if plan.layout == Layout::Case => self.place(spot),
            Some(spot) => {
                let y = plan.top(self.scroll()) - (self.slots[spot.0].row as f32 + 0.5) * plan.pitch();
                flat(vec3(24.0 - plan.case.width / 2.0, y, 0.0), 0.4 * plan.pitch())
            }
            None => flat(Vec3::NEG_Y * (plan.window.y / 2.0 + plan.case.pitch), 0.5 * plan.case.pitch),
        }
    }

    pub fn place(self, spot: Spot) -> Placing {
        let mut placing = self.place_in_row(spot);
        placing.middle.y += self.plan.middle_of(self.slots[spot.0].row, self.scroll());
        self.motion.shuffle.arriving(self.plan, self.volume(spot), placing, self.between)
    }

    /// Where it stands once no books are changing places, from the middle of its row. No scroll changes a bit of that.
    pub fn place_in_row(self, spot: Spot) -> Placing {
        let plan = self.plan;
        let slot = &self.slots[spot.0];
        let facing = self.facing(spot);
        let look = &self.book(spot).look;
        let (turn, standing) = plan.case.pose(facing, &Slot { row: 0, ..*slot }, look.shape.bound);
        let nudge = self.at_home(spot).map_or(0.0, |volume| self.motion.nudge_of(volume, self.between));
        let pull = self.pull(spot);
        let (deep, nudged_by) = if facing == Facing::Cover { (slot.size.z, 0.2) } else { (slot.size.x, 0.26) };
        // It gathers speed all the way out, and keeps that speed as it flies.
        let z = standing.z
            + (deep / 2.0 + 12.0 - standing.z) * pull * pull
            + nudged_by * plan.case.pitch * nudge * (1.0 - pull);
        // Books are not pushed in to quite the same depth.
        let pushed_in = plan.case.pitch
            * (1.0 - pull)
            * if facing == Facing::Cover { 0.17 * look.chance(8) - 0.04 } else { 0.05 * look.chance(8) };
        let mut middle = vec3(standing.x, standing.y + plan.case.pitch / 2.0, z - pushed_in);
        let mut turn = Quat::from_rotation_z(-slot.lean * smoothstep(2.0 * pull - 1.0)) * turn;
        if facing == Facing::Cover {
            // A hand leaves a cover a little askew, and tipped back. It squares up as it is looked at.
            let rests = (1.0 - pull) * (1.0 - nudge);
            let tipped = -rests * (0.05 + 0.13 * look.chance(12));
            turn = Quat::from_rotation_y(rests * 0.56 * (look.chance(13) - 0.42) * look.shape.bound.sign())
                * Quat::from_rotation_x(tipped);
            middle.y -= (slot.size.y * (1.0 - tipped.cos()) + slot.size.z * tipped.sin()) / 2.0;
        }
        Placing { turn, middle, page_width: slot.size.y / look.size.y, lens: plan.lens_for(slot.row, self.scroll()) }
    }

    /// How far a book has been pulled out, from 0 to 1.
    pub fn pull(self, spot: Spot) -> f32 {
        self.at_home(spot).map_or(0.0, |volume| self.motion.pull_of(volume, self.between))
    }

    /// What shows of a book in the window, or its row in the list.
    pub fn face(self, spot: Spot) -> Rect {
        let plan = self.plan;
        if plan.layout == Layout::List {
            let top = (plan.head() + spot.0 as f32 * plan.pitch() - self.scroll()).round();
            let left = (plan.window.x - plan.case.width) / 2.0 + 6.0;
            return Rect::from_min_size(pos2(left, top), vec2(plan.case.width - 12.0, plan.pitch()));
        }
        let placing = self.place(spot);
        let half = placing.bounds(&self.book(spot).look)[1] - placing.middle;
        let corner = |side: f32| placing.lens.pixel(placing.middle + half * vec3(side, -side, 1.0)).to_array().into();
        Rect::from_min_max(corner(-1.0), corner(1.0))
    }

    pub fn stood(self, spot: Spot) -> Stood {
        Stood { volume: self.volume(spot), facing: self.facing(spot), placing: self.place(spot) }
    }

    /// A book that is in several collections stands in several spots, and only one of them moves.
    pub fn at_home(self, spot: Spot) -> Option<Volume> {
        Some(self.volume(spot)).filter(|volume| self.lineup.home(*volume) == Some(spot))
    }
}
