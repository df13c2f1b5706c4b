//! Which book stands where.

use std::f32::consts::FRAC_PI_2;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Quat, Vec3, vec3};

use crate::{Bookcase, Bound, Ray};

/// A book never leans further than this, in radians, and does not bother below a third of it.
const MOST_LEAN: f32 = 0.2;

/// What the books show to the room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Facing {
    Cover,
    Spine,
}

/// A book's place in a case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Slot {
    /// Of the box round the shut book: spine to fore-edge, height and thickness. The caller sets this.
    pub size: Vec3,
    /// Above 0, it opens a section that stands a little apart and takes at least this width. The caller sets this.
    pub section: f32,
    /// From the top.
    pub row: u32,
    /// The x of its bottom left corner.
    pub left: f32,
    /// How far it tips to the left about that corner, in radians.
    pub lean: f32,
}

impl Bookcase {
    /// Gives each slot its place, in order, and tells how many rows they take.
    pub fn arrange(&self, facing: Facing, slots: &mut [Slot]) -> u32 {
        match facing {
            Facing::Cover => self.display(slots),
            Facing::Spine => self.pack(slots),
        }
        slots.last().map_or(0, |slot| slot.row + 1)
    }

    /// How many books can stand face out in a row.
    pub fn covers_per_row(&self) -> usize {
        ((self.bay_width() / (0.66 * self.pitch)) as usize).max(1) * self.bays() as usize
    }

    /// The slots that stand in `rows`.
    pub fn slots_in(slots: &[Slot], rows: Range<u32>) -> Range<usize> {
        slots.partition_point(|slot| slot.row < rows.start)..slots.partition_point(|slot| slot.row < rows.end)
    }

    /// Where the middle of a book is, and how it is turned from facing +z.
    pub fn pose(&self, facing: Facing, slot: &Slot, bound: Bound) -> (Quat, Vec3) {
        let (seen, turn, set_back) = match facing {
            Facing::Cover => (slot.size, 0.0, 0.3 * self.depth),
            Facing::Spine => (vec3(slot.size.z, slot.size.y, slot.size.x), FRAC_PI_2 * bound.sign(), 0.1 * self.depth),
        };
        let lean = Quat::from_rotation_z(slot.lean);
        let middle = vec3(slot.left, self.floor(slot.row), -set_back) + lean * (seen * vec3(0.5, 0.5, -0.5));
        (lean * Quat::from_rotation_y(turn), middle)
    }

    /// The first book that a ray meets.
    pub fn pick(&self, facing: Facing, slots: &[Slot], ray: Ray) -> Option<usize> {
        let at_front = ray.origin - ray.direction * (ray.origin.z / ray.direction.z);
        let row = (-at_front.y / self.pitch).floor();
        let on_timber = at_front.x.abs() > self.width / 2.0 || at_front.y < self.floor(row as u32) - self.board / 2.0;
        if row < 0.0 || on_timber {
            return None;
        }
        let hits = Self::slots_in(slots, row as u32..(row as u32).saturating_add(1)).filter_map(|index| {
            let (turn, middle) = self.pose(facing, &slots[index], Bound::Left);
            Some((ray.within(Affine3A::from_rotation_translation(turn, middle)).enters_box(slots[index].size)?, index))
        });
        hits.min_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, index)| index)
    }

    /// Shelves are filled evenly, and each is centred in its bay.
    fn display(&self, slots: &mut [Slot]) {
        let bays = self.bays();
        let shelves = slots.len().div_ceil(self.covers_per_row() / bays as usize);
        let per_shelf = slots.len().div_ceil(shelves.max(1)).max(1);
        let step = (self.bay_width() / per_shelf as f32).min(0.8 * self.pitch);
        for (shelf, slots) in (0..).zip(slots.chunks_mut(per_shelf)) {
            let first = self.bay_middle(shelf % bays) + step * (1.0 - slots.len() as f32) / 2.0;
            for (column, slot) in slots.iter_mut().enumerate() {
                let left = first + column as f32 * step - slot.size.x / 2.0;
                *slot = Slot { row: shelf / bays, left, lean: 0.0, ..*slot };
            }
        }
    }

    fn pack(&self, slots: &mut [Slot]) {
        let gap = 0.004 * self.pitch;
        let apart = 0.05 * self.pitch;
        let end = self.bay_width() / 2.0 - 0.01 * self.pitch;
        let bays = self.bays();
        let mut shelf = 0;
        let mut first = 0;
        let mut x = -end;
        let mut section_end = -end;
        let mut row = 0;
        let mut middle = self.bay_middle(0);
        for index in 0..slots.len() {
            let Slot { size, section, .. } = slots[index];
            let mut left = if section > 0.0 && x > -end { (x + apart).max(section_end) } else { x };
            if left + size.z.max(section) > end && x > -end {
                lean_last(&mut slots[first..index], end - x);
                shelf += 1;
                first = index;
                left = -end;
                section_end = -end;
                row = shelf / bays;
                middle = self.bay_middle(shelf % bays);
            } else if section > 0.0 {
                lean_last(&mut slots[first..index], left - x - apart);
            }
            if section > 0.0 {
                first = index;
                section_end = left + section;
            }
            slots[index] = Slot { size, section, row, left: middle + left, lean: 0.0 };
            x = left + size.z + gap;
        }
        lean_last(&mut slots[first..], end - x);
    }
}

/// With room to spare, the last book of a run slips until it rests on its neighbour.
fn lean_last(slots: &mut [Slot], spare: f32) {
    if let [.., neighbour, last] = slots
        && spare > last.size.y * MOST_LEAN / 3.0
    {
        last.lean = (spare / last.size.y).min(MOST_LEAN);
        last.left += (last.size.y * last.lean.sin()).min(neighbour.size.y * last.lean.tan());
    }
}
