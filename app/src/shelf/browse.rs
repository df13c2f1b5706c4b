//! Moving about the bookcase: the actions of `shelf.fsm`, and the motion that follows from them.

use glam::{Affine3A, Vec2, Vec3};
use octavo_geometry::{Bookcase, Facing};
use octavo_reader_fsm::{AppEvent, Distance, Point, ShelfController, ShelfEvent, ShelfState, Velocity, Volume};

use super::lineup::Spot;
use super::{Shelf, shuffle};
use crate::motion::{Eased, Fade};
use crate::settings::Layout;

const PULL_SECONDS: f32 = 0.18;
/// A fling goes as far as it would in this long at its first speed. The glide's spring is tuned to match,
/// which makes it a pure exponential decay.
const GLIDE_SECONDS: f32 = 0.2;
const SCROLL_RATE: f32 = 16.0;

/// A move of the keyboard's focus.
#[derive(Clone, Copy)]
pub enum Step {
    Along(isize),
    Rows(i32),
    Windows(i32),
    First,
    Last,
}

impl Shelf {
    pub fn book_at(&mut self, at: Point) -> Option<Volume> {
        self.spot_at(at).map(|spot| self.lineup.point_at(spot))
    }

    fn spot_at(&self, Point(at): Point) -> Option<Spot> {
        self.with_slots(|plan, slots| {
            let spot = if plan.layout == Layout::List {
                ((at[1] - plan.head() + self.scroll.now()) / plan.pitch()) as usize
            } else {
                let case = Affine3A::from_translation(Vec3::Y * plan.top(self.scroll.now()));
                let ray = plan.lens().ray(Vec2::from(at)).within(case);
                let (displayed, shelved) =
                    slots.split_at(slots.partition_point(|slot| plan.facing(slot.row) != plan.facing));
                let on_display = plan.case.pick(Facing::Cover, displayed, ray);
                on_display.or_else(|| Some(displayed.len() + plan.case.pick(plan.facing, shelved, ray)?))?
            };
            (at[1] > plan.head() && spot < slots.len()).then_some(Spot(spot))
        })
    }

    /// The chosen book, or else the first that a filter has found.
    pub fn obvious(&self) -> Option<Volume> {
        self.chosen.or(self.lineup.volumes.first().copied().filter(|_| !self.query.words.is_empty()))
    }

    pub fn chosen(&self) -> Option<Volume> {
        self.chosen
    }

    pub fn choose(&mut self, volume: Option<Volume>) {
        self.last_chosen = volume.or(self.last_chosen);
        if std::mem::replace(&mut self.chosen, volume) != volume {
            self.services.refresh_controls();
        }
        if let Some(volume) = volume.filter(|volume| self.nudged.iter().all(|(other, _)| other != volume)) {
            if self.nudged.is_full() {
                self.nudged.remove(0);
            }
            self.nudged.push((volume, Eased::default()));
        }
        for (other, nudge) in self.nudged.iter_mut() {
            nudge.goal = f32::from(Some(*other) == volume);
        }
    }

    pub fn move_focus(&mut self, step: Step) {
        let next = self.with_slots(|plan, slots| {
            let last = slots.len().checked_sub(1)?;
            let in_rows = |from: usize, rows: i32| {
                let row = slots[from].row.saturating_add_signed(rows).min(slots[last].row);
                let distance = |index: &usize| (slots[*index].left - slots[from].left).abs();
                Bookcase::slots_in(slots, row..row + 1).min_by(|a, b| distance(a).total_cmp(&distance(b)))
            };
            let first_in_view = Bookcase::slots_in(slots, plan.rows_at(self.scroll.goal)).start.min(last);
            let from = self.last_chosen.and_then(|volume| self.lineup.home(volume)).map(|Spot(spot)| spot.min(last));
            match (
                step,
                from.filter(|from| self.chosen.is_some() || plan.spots_at(slots, self.scroll.goal).contains(from)),
            ) {
                (Step::First, _) => Some(0),
                (Step::Last, _) => Some(last),
                (Step::Windows(count), from) => {
                    in_rows(from.unwrap_or(first_in_view), count * (plan.rows_in_view() as i32 - 1))
                }
                (_, None) => Some(first_in_view),
                (Step::Along(count), Some(from)) => Some(from.saturating_add_signed(count).min(last)),
                (Step::Rows(count), Some(from)) => in_rows(from, count),
            }
        });
        if let Some(volume) = next.map(|spot| self.lineup.point_at(Spot(spot))) {
            self.choose(Some(volume));
            self.glide_to(volume);
        }
    }

    pub fn glide_to(&mut self, volume: Volume) {
        let distance = Distance(self.scroll_showing(volume) - self.scroll.goal);
        if distance.0 != 0.0 {
            self.services.raise(AppEvent::Shelf(ShelfEvent::Scroll(distance)));
        }
    }

    pub fn step(&mut self, state: ShelfState) {
        self.shuffle.left.step(shuffle::SECONDS);
        if self.scroll.moves() {
            self.refresh_list();
        }
        if self.services.settings.get().reduced_motion {
            return self.skip_motion();
        }
        if state != ShelfState::Dragging {
            // Only a fling has the speed that the slow spring needs; anything else would crawl on it.
            let flung = self.scroll.velocity * (self.scroll.goal - self.scroll.now()) > 0.0
                && ((self.scroll.goal - self.scroll.now()) / self.scroll.velocity - GLIDE_SECONDS).abs() < 0.02;
            self.scroll.step(if flung { GLIDE_SECONDS.recip() } else { SCROLL_RATE }, 0.4);
        }
        for (_, nudge) in self.nudged.iter_mut() {
            nudge.step(22.0, 0.01);
        }
        if (self.scroll.goal - self.scroll.now()).abs() < 30.0 || state != ShelfState::PullingOut {
            for (_, pull) in self.pulled.iter_mut() {
                pull.step(PULL_SECONDS);
            }
        }
        self.drop_what_rests();
    }

    /// The list's rows are controls, where the case's books are not.
    fn refresh_list(&self) {
        self.plan.filter(|plan| plan.layout == Layout::List).inspect(|_| self.services.refresh_controls());
    }

    fn skip_motion(&mut self) {
        if (self.scroll.goal - self.scroll.now()).abs() > 1.0 {
            self.services.dissolve();
        }
        self.scroll = Eased::at_rest(self.scroll.goal);
        for (_, nudge) in self.nudged.iter_mut() {
            *nudge = Eased::at_rest(nudge.goal);
        }
        for (_, pull) in self.pulled.iter_mut() {
            pull.finish();
        }
        self.drop_what_rests();
    }

    fn drop_what_rests(&mut self) {
        self.nudged.retain(|(_, nudge)| nudge.moves() || nudge.goal > 0.0);
        self.pulled.retain(|(_, pull)| pull.moves() || pull.is_aimed_up());
    }

    /// Whether the move that a state stands for is over.
    pub fn is_done(&self, state: ShelfState) -> bool {
        match state {
            ShelfState::Gliding => !self.scroll.moves(),
            ShelfState::PullingOut | ShelfState::PuttingBack => !self.pulled.iter().any(|(_, pull)| pull.moves()),
            ShelfState::Idle | ShelfState::Dragging | ShelfState::Carrying | ShelfState::Lent => false,
        }
    }

    pub fn moves(&self) -> bool {
        self.scroll.moves()
            || self.shuffle.left.moves()
            || self.nudged.iter().any(|(_, nudge)| nudge.moves())
            || self.pulled.iter().any(|(_, pull)| pull.moves())
    }

    fn scroll_showing(&self, volume: Volume) -> f32 {
        let showing = self.with_slots(|plan, slots| {
            Some(plan.scroll_showing(slots.get(self.lineup.home(volume)?.0)?.row, self.scroll.goal))
        });
        self.bounded(showing.unwrap_or(self.scroll.goal))
    }

    pub(super) fn bounded(&self, scroll: f32) -> f32 {
        scroll.clamp(0.0, self.plan.map_or(f32::MAX, |plan| plan.most_scroll()))
    }
}

impl ShelfController for Shelf {
    fn do_grab(&mut self, Point([_, y]): Point) {
        self.grip = self.scroll.now() + y;
        self.scroll = Eased::at_rest(self.scroll.now());
        self.choose(None);
    }

    fn do_follow(&mut self, Point([_, y]): Point) {
        self.scroll = Eased::at_rest(self.bounded(self.grip - y));
        self.refresh_list();
    }

    fn do_lift(&mut self, at: Point) {
        self.scroll = Eased::at_rest(self.scroll.now());
        let volume = self.book_at(at);
        self.desk.subject = self.selected_or(volume);
        self.choose(None);
        self.do_carry(at);
    }

    fn do_carry(&mut self, Point(at): Point) {
        self.carried_to = at.into();
        self.services.refresh_controls();
    }

    fn do_set_down(&mut self, _: Velocity) {
        self.set_down();
    }

    fn do_fling(&mut self, Velocity([_, y]): Velocity) {
        self.scroll.goal = self.bounded(self.scroll.now() - y * GLIDE_SECONDS).round();
        self.scroll.velocity = (self.scroll.goal - self.scroll.now()) / GLIDE_SECONDS;
    }

    fn do_scroll(&mut self, Distance(down): Distance) {
        self.scroll.goal = self.bounded(self.scroll.goal + down);
    }

    fn do_pull(&mut self, volume: Volume) {
        self.make_room_for(volume);
        self.choose(None);
        self.scroll.goal = self.scroll_showing(volume);
        let on_its_way_back = self.pulled.iter().position(|(other, _)| *other == volume);
        let mut pull = on_its_way_back.map(|index| self.pulled.remove(index).1).unwrap_or_default();
        pull.aim(true);
        if self.pulled.is_full() {
            self.pulled.remove(0);
        }
        self.pulled.push((volume, pull));
    }

    fn do_lend(&mut self, volume: Volume) {
        self.make_room_for(volume);
        self.scroll = Eased::at_rest(self.scroll_showing(volume));
        self.pulled.push((volume, Fade::full()));
    }

    fn do_put_back(&mut self) {
        for (_, pull) in self.pulled.iter_mut() {
            pull.aim(false);
        }
    }
}
