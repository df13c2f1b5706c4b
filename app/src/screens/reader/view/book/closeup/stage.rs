//! Where flat pages lie in the window at some closeness, and how that changes as the reader moves over them.

use glam::{Vec2, vec2};
use octavo_geometry::Bound;
use octavo_reader_fsm::Way;

use crate::settings::{Closeness, Fit};

/// In logical pixels: the desk that shows beside a page that fits the width, and beyond the head and the foot.
const MARGIN: f32 = 12.0;
/// No page is drawn with more pixels than this, unless it needs them to fit the width. For A4 it is 290 to the inch.
const MOST_PIXELS: f32 = 8e6;
/// The share of the window that a step may move by. The rest keeps the last lines in sight.
const STRIDE: f32 = 0.88;
/// A page that is wider than the window by less than this share of it has only its margins out of sight.
const OVERHANG: f32 = 0.4;

/// Lengths are in physical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stage {
    pub window: Vec2,
    pub scale: f32,
    /// The size of a page in the whole book.
    pub page: Vec2,
    /// How many lie side by side.
    pub pages: u8,
    pub bound: Bound,
    pub largest_side: f32,
}

impl Stage {
    /// In whole pixels.
    pub fn page_at(self, closeness: Closeness) -> Vec2 {
        let least = self.page.x;
        let most = self.widest().max(self.page.x);
        self.page_of_width((self.fitted(closeness.fit) * closeness.times).max(least).min(most).round()).round()
    }

    pub fn page_of_width(self, width: f32) -> Vec2 {
        self.page * width / self.page.x
    }

    /// The top left corner of the pages, on whole pixels.
    pub fn corner(self, closeness: Closeness) -> Vec2 {
        let size = self.size(closeness);
        let wanted = vec2(self.window.x / 2.0, self.margin()) - Vec2::from(closeness.at) * size;
        let spare = self.window - size;
        let within = wanted.max(spare - self.margin()).min(Vec2::splat(self.margin()));
        Vec2::select(spare.cmpge(Vec2::ZERO), spare / 2.0, within).round()
    }

    /// As far as the pages' edges allow.
    pub fn moved(self, closeness: Closeness, by: Vec2) -> Closeness {
        self.placed(closeness, self.corner(closeness) + by)
    }

    /// What is at `about` in the window stays there.
    pub fn magnified(self, closeness: Closeness, by: f32, about: Vec2) -> Closeness {
        let before = self.page_at(closeness).x;
        let fitted = self.fitted(closeness.fit);
        let width = (before * by).min(self.widest());
        if width < self.page.x + 1.0 {
            return Closeness::default();
        }
        // Steps out and in again come back to the fit itself.
        let after = Closeness { times: if (width - fitted).abs() < 2.0 { 1.0 } else { width / fitted }, ..closeness };
        self.placed(after, about + (self.corner(closeness) - about) * self.page_at(after).x / before)
    }

    /// With a rectangle of the pages in view, which is given in shares of them.
    pub fn showing(self, closeness: Closeness, [least, most]: [Vec2; 2]) -> Closeness {
        let [least, most] = [least, most].map(|share| self.corner(closeness) + share * self.size(closeness));
        let is_hidden = least.cmplt(Vec2::ZERO) | most.cmpgt(self.window);
        let inner = 0.25 * self.window;
        let by = (inner - least).max((self.window - inner - most).min(Vec2::ZERO));
        self.moved(closeness, Vec2::select(is_hidden, by, Vec2::ZERO))
    }

    /// The pages are read in this many passes from head to foot.
    pub fn columns(self, closeness: Closeness) -> u8 {
        self.pages * (self.page_at(closeness).x / self.window.x - OVERHANG).ceil().clamp(1.0, 8.0) as u8
    }

    /// The column at the middle of the window, in the order of reading. `None` if all are in sight.
    pub fn column_at(self, closeness: Closeness) -> Option<u8> {
        let share = if self.bound == Bound::Left { closeness.at[0] } else { 1.0 - closeness.at[0] };
        let columns = self.columns(closeness);
        (self.size(closeness).x > self.window.x).then(|| ((share * f32::from(columns)) as u8).min(columns - 1))
    }

    /// Where a column is entered when reading goes this way.
    pub fn entering(self, closeness: Closeness, column: u8, way: Way) -> Closeness {
        let columns = self.columns(closeness);
        let share = (f32::from(column) + 0.5) / f32::from(columns);
        let across = match self.bound {
            // The reader may have moved the one column to where the print is.
            _ if columns == 1 => closeness.at[0],
            Bound::Left => share,
            Bound::Right => 1.0 - share,
        };
        self.moved(Closeness { at: [across, f32::from(way == Way::Back)], ..closeness }, Vec2::ZERO)
    }

    /// A step along the column. The steps to its end are all of one length, so that the last is not a stumble.
    pub fn stepped(self, closeness: Closeness, way: Way) -> Option<Closeness> {
        let end = Closeness { at: [closeness.at[0], f32::from(way == Way::Forward)], ..closeness };
        let left = self.corner(end).y - self.corner(closeness).y;
        let steps = (left.abs() / (STRIDE * self.window.y)).ceil();
        (left.abs() > 2.0 * self.margin()).then(|| self.moved(closeness, vec2(0.0, left / steps)))
    }

    /// Of all the pages together.
    pub fn size(self, closeness: Closeness) -> Vec2 {
        self.page_at(closeness) * vec2(self.pages.into(), 1.0)
    }

    fn placed(self, closeness: Closeness, corner: Vec2) -> Closeness {
        let at = |corner: Vec2| ((vec2(self.window.x / 2.0, self.margin()) - corner) / self.size(closeness)).to_array();
        Closeness { at: at(self.corner(Closeness { at: at(corner), ..closeness })), ..closeness }
    }

    fn fitted(self, fit: Fit) -> f32 {
        match fit {
            Fit::Book => self.page.x,
            Fit::Width => (self.window.x - 2.0 * self.margin()).max(self.page.x),
        }
    }

    fn widest(self) -> f32 {
        let affordable = (MOST_PIXELS * self.page.x / self.page.y).sqrt().max(self.fitted(Fit::Width));
        affordable.min((self.largest_side - 1.0) * self.page.x / self.page.max_element())
    }

    fn margin(self) -> f32 {
        (MARGIN * self.scale).round()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stages() -> impl Iterator<Item = (Stage, Closeness)> {
        let mut random = fastrand::Rng::with_seed(1);
        (0..2000).map(move |_| {
            let window = vec2(random.u32(300..2600) as f32, random.u32(300..1600) as f32);
            let pages = random.u8(1..3);
            let shape = vec2(1.0, 0.5 + random.f32() * 1.5);
            let page = (shape * (0.9 * window / vec2(pages.into(), 1.0) / shape).min_element()).floor();
            let stage = Stage { window, scale: 1.0, page, pages, bound: Bound::Left, largest_side: 8192.0 };
            (
                stage,
                Closeness {
                    times: 1.0 + 3.0 * random.f32(),
                    ..Closeness::of([Fit::Book, Fit::Width][random.usize(..2)])
                },
            )
        })
    }

    #[test]
    fn steps_down_a_column_pass_over_no_line_and_reach_its_foot() {
        for (stage, closeness) in stages() {
            let mut closeness = stage.entering(closeness, 0, Way::Forward);
            assert!(stage.corner(closeness).y >= 0.0);
            while let Some(next) = stage.stepped(closeness, Way::Forward) {
                assert!((1.0..0.9 * stage.window.y).contains(&(stage.corner(closeness).y - stage.corner(next).y)));
                closeness = next;
            }
            assert!(stage.corner(closeness).y + stage.size(closeness).y <= stage.window.y + MARGIN, "{stage:?}");
        }
    }

    #[test]
    fn zooming_in_keeps_what_is_under_the_pointer() {
        for (stage, closeness) in stages().filter(|(stage, at)| stage.size(*at).cmpgt(stage.window).all()) {
            let about = 0.3 * stage.window;
            let after = stage.magnified(closeness, 1.3, about);
            let under = |closeness| (about - stage.corner(closeness)) / stage.size(closeness);
            assert!(((under(after) - under(closeness)) * stage.size(after)).length() < 6.0, "{stage:?}");
        }
    }
}
