//! Remakes the order, the line-up and the plan when they are stale, and keeps the view steady through it.

use octavo_geometry::Slot;
use octavo_reader_fsm::Volume;

use super::lineup::Lineup;
use super::plan::Plan;
use super::shuffle::Shuffle;
use super::{Shelf, order};
use crate::motion::{Between, Eased};
use crate::settings::{Layout, Settings};
use crate::strings::say;

/// What has to be made again. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stale {
    Nothing,
    Plan,
    Lineup,
    Order,
}

/// A new order that can wait for a good moment.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Due {
    Never,
    /// A book that is closed goes back to where it was taken from, and moves only once the top is in view.
    AtTheTop,
    /// Books that arrive while others are sliding wait their turn.
    AtRest,
}

impl Shelf {
    pub fn fit_window(&mut self) {
        self.plan.inspect(|_| self.stale = self.stale.max(Stale::Plan));
    }

    /// Call when the settings have changed from `old`.
    pub fn follow(&mut self, old: Settings) {
        let new = self.services.settings.get();
        if (new.zoom, new.layout) != (old.zoom, old.layout) {
            self.services.dissolve();
        }
        self.pace_background();
        if (new.order, new.reverse_order) != (old.order, old.reverse_order) {
            self.stale = Stale::Order;
        } else if (new.zoom, new.layout, new.shelf) != (old.zoom, old.layout, old.shelf) {
            self.stale = self.stale.max(Stale::Lineup);
        }
    }

    /// Brings the plan up to date. With `is_idle`, that includes what was waiting for a good moment.
    pub fn keep_up(&mut self, is_idle: bool) {
        let is_calm = !self.shuffle.left.moves() && self.pulled.is_empty();
        if self.query != self.answered.0 {
            self.stale = self.stale.max(Stale::Lineup);
        }
        let is_due = match self.due {
            Due::Never => false,
            _ if self.stale >= Stale::Lineup => true,
            Due::AtTheTop => is_calm && is_idle && self.scroll.goal == 0.0,
            Due::AtRest => is_calm && self.plan.is_some(),
        };
        if is_due {
            self.stale = Stale::Order;
        }
        if self.stale > Stale::Nothing {
            self.rearrange();
        }
        let is_placed = self.due != Due::AtRest;
        for volume in self.newest.take_if(|_| is_placed).filter(|_| is_idle) {
            self.glide_to(volume);
        }
    }

    /// A book that has only just come gets its place at once, so that it can be taken from there.
    pub fn make_room_for(&mut self, volume: Volume) {
        if self.due == Due::AtRest && self.lineup.home(volume).is_none() {
            self.stale = Stale::Order;
        }
        self.keep_up(false);
    }

    fn rearrange(&mut self) {
        let services = self.services.clone();
        let stale = std::mem::replace(&mut self.stale, Stale::Nothing);
        let settings = services.settings.get();
        let old_plan = self.plan;
        let old_view = self.with_slots(|plan, slots| {
            let spots = plan.spots_at(slots, self.scroll.now());
            let rows = spots
                .clone()
                .map(|spot| (self.lineup.volumes[spot], slots[spot].row as f32 - self.scroll.now() / plan.pitch()));
            let stood =
                if stale > Stale::Plan { self.standing(plan, slots, Between(1.0)).collect() } else { Vec::new() };
            Some((spots.start, rows.collect::<Vec<_>>(), stood))
        });
        let (first, rows, stood) = old_view.unwrap_or_default();
        if stale == Stale::Order {
            self.sorted = order::sort(&self.stock, settings.order, settings.reverse_order);
            self.due = Due::Never;
        }
        let is_new_view =
            std::mem::replace(&mut self.answered, (self.query.clone(), settings.order, settings.reverse_order))
                != self.answered;
        let old_lineup = (stale > Stale::Plan).then(|| {
            std::mem::replace(&mut self.lineup, Lineup::new(&self.stock, &self.sorted, &self.query, settings))
        });
        let memory = &mut services.memory.borrow_mut();
        let plan = Plan::new(services.viewport.get().size(), settings, &self.stock, &self.lineup, memory);
        let slots = memory.lasting().get(plan.slots);
        if slots.len() < self.lineup.volumes.len() && stale == Stale::Order {
            services.notify(say!("shelf-full", count = slots.len()));
        }
        if plan.layout == Layout::Case {
            self.art.fit(&services, &plan, self.stock.iter().count());
        }
        self.plan = Some(plan);
        self.hold_view(&plan, slots, &rows, is_new_view);
        self.last_chosen.take_if(|_| is_new_view && self.chosen.is_none());
        self.chosen.take_if(|volume| self.lineup.home(*volume).is_none());
        self.selection.keep(|volume| self.lineup.home(volume).is_some());
        if let (Some(old), Some(lineup)) = (old_plan, old_lineup) {
            let slides = (old.case, old.layout, plan.layout) == (plan.case, Layout::Case, Layout::Case);
            let has_changed = lineup.volumes != self.lineup.volumes || old.facing != plan.facing;
            if slides && has_changed && !settings.reduced_motion {
                self.shuffle = Shuffle::new(stood, lineup, first);
            } else if old.case != plan.case || slides && has_changed {
                self.shuffle = Shuffle::default();
                services.dissolve();
            }
        }
        services.refresh_controls();
    }

    /// Keeps the books that were in view there. Each comes with how many rows down the window it was.
    fn hold_view(&mut self, plan: &Plan, slots: &[Slot], rows: &[(Volume, f32)], from_the_top: bool) {
        let row_of = |volume| Some(slots.get(self.lineup.home(volume)?.0)?.row);
        // The middle one of their moves is not swayed by a book that has gone to the top.
        let mut scrolls: Vec<_> =
            rows.iter().filter_map(|(volume, down)| Some(row_of(*volume)? as f32 - down)).collect();
        scrolls.truncate(5);
        scrolls.sort_by(f32::total_cmp);
        match scrolls.get(scrolls.len() / 2) {
            _ if from_the_top => self.scroll = Eased::default(),
            Some(rows) if self.scroll.now() > 0.0 => {
                let by = (rows * plan.pitch() - self.scroll.now()).round();
                self.scroll.shift(by);
                self.grip += by;
            }
            _ => {}
        }
        let lent = self.pulled.last().filter(|(_, pull)| pull.is_aimed_up()).and_then(|(volume, _)| row_of(*volume));
        let scroll = self.bounded(lent.map_or(self.scroll.goal, |row| plan.scroll_showing(row, self.scroll.goal)));
        if scroll != self.scroll.goal || self.bounded(self.scroll.now()) != self.scroll.now() {
            self.scroll = Eased::at_rest(scroll);
        }
    }
}
