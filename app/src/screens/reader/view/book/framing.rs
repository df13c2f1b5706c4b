//! Fits the open book to the window, with its pages on whole pixels.

use egui::{Rangef, Rect, pos2};
use glam::{UVec2, Vec2, vec2, vec3};
use octavo_geometry::{Bound, Gutter, Lens, Side, Style};
use octavo_typeset::PageSetup;

use crate::input::Viewport;
use crate::screens::reader::view::aside::Aside;
use crate::screens::reader::view::{Across, BUTTON_STRIP};
use crate::settings::Pages;

/// What the boards and the fanned edges add at a fore-edge, in page widths.
const OVERHANG: f32 = 0.075;
/// The eye's distance, in page widths: near enough that a lifted leaf looms a little, far enough that it stays in the window.
const DISTANCE: f32 = 6.0;
/// What the paper and the boards add to the print at the head and the tail, in page widths.
const SQUARE: f32 = 0.024;

/// Those that a book can be built with. Rounding to whole pixels can lead outside them.
const GUTTERS: std::ops::Range<f32> = 0.021..0.29;

#[derive(Clone, Copy)]
pub struct Framing {
    viewport: Viewport,
    pub across: Across,
    pub setup: PageSetup,
    /// In page widths.
    pub gutter: f32,
    /// One page in a wide window has no empty half beside it.
    pub is_folded_back: bool,
    /// In physical pixels: a page, how much narrower its curve makes it look, and the head of the spine.
    page: UVec2,
    inset: f32,
    head: Vec2,
    /// Less than 1 while it makes room for a panel.
    size: f32,
}

impl Across {
    pub fn fitting(viewport: Viewport, wanted: Pages) -> Self {
        let size = viewport.size();
        let is_wide = size.x >= 700.0 && size.x >= 1.1 * size.y;
        if wanted == Pages::Two || wanted == Pages::Automatic && is_wide { Self::Two } else { Self::One }
    }

    pub fn pages(self) -> i32 {
        if self == Self::One { 1 } else { 2 }
    }
}

impl Framing {
    /// `fixed` is the width over the height of pages that have proportions of their own.
    pub fn new(viewport: Viewport, across: Across, bound: Bound, text_size: f32, fixed: Option<f32>) -> Self {
        let window = viewport.pixels.as_vec2();
        let widest = window.x * if across == Across::Two { 0.48 / (1.0 + OVERHANG) } else { 0.88 };
        let [lowest, tallest] = fixed.map_or([1.12, 1.6], |fixed| [fixed.recip().clamp(0.3, 3.5); 2]);
        let between_buttons = (window.y - 2.0 * BUTTON_STRIP * viewport.scale).max(0.6 * window.y);
        let width =
            widest.min(between_buttons / (lowest + 2.0 * SQUARE)).min(0.89 * window.y / lowest).max(48.0).floor();
        let height = (between_buttons - 2.0 * SQUARE * width).min(0.89 * window.y);
        let page = vec2(width, height.clamp(lowest.min(1.1) * width, tallest * width)).as_uvec2();
        let setup = PageSetup::new(page.x, page.y, text_size * viewport.scale);
        // A fixed page is printed to its edge, so as little of it as can be curves away.
        let curve =
            if fixed.is_some() { 0.032 * width } else { setup.inner_margin().clamp(0.05 * width, 0.09 * width) };
        let gutter = Gutter::on_pixels(curve, width).ok().filter(|gutter| GUTTERS.contains(&gutter.length()));
        let (gutter, inset) = gutter.map_or((0.07, 0.0), |gutter| (gutter.length(), (gutter.inset() * width).round()));
        let is_folded_back = across == Across::One && window.x > 1.3 * width;
        let shift = match across {
            Across::Two => 0.0,
            Across::One => bound.sign() * width * if is_folded_back { 0.45 } else { 0.51 },
        };
        let head = vec2(window.x / 2.0 - shift, (window.y - page.y as f32) / 2.0).round();
        Self { viewport, across, setup, gutter, is_folded_back, page, inset, head, size: 1.0 }
    }

    /// The stretch of the window that the book takes, in logical pixels.
    pub fn span(&self) -> Rangef {
        let reach = self.page_size().x * if self.across == Across::Two { 1.0 + OVERHANG } else { 0.64 };
        Rangef::point(self.viewport.size().x / 2.0).expand(reach)
    }

    pub fn moved(self, aside: Aside) -> Self {
        let middle = self.viewport.pixels.as_vec2() / 2.0;
        let head = middle + (self.head - middle) * aside.size() + Vec2::X * aside.shift() * self.viewport.scale;
        Self { head, size: aside.size(), ..self }
    }

    /// How much taller the paper is than its print, in page widths. The head bows down to meet the print where the
    /// gutter starts, and where it is level it lies between two rows of pixels.
    pub fn headroom(&self) -> f32 {
        let width = self.page.x as f32;
        2.0 * (Style::bow(self.gutter, self.gutter) * width).ceil() / width
    }

    /// In logical pixels.
    pub fn page_size(&self) -> Vec2 {
        self.page.as_vec2() * self.size / self.viewport.scale
    }

    /// How far a page reaches from the spine, seen from above, in page widths.
    pub fn reach(&self) -> f32 {
        1.0 - self.inset / self.page.x as f32
    }

    /// The middle of the spine, in the window's own frame.
    pub fn origin(&self) -> Vec2 {
        (self.head + vec2(0.0, self.size * self.page.y as f32 / 2.0) - self.viewport.pixels.as_vec2() / 2.0)
            * vec2(1.0, -1.0)
            / self.viewport.scale
    }

    pub fn lens(&self) -> Lens {
        Lens { size: self.viewport.size(), eye: vec3(0.0, 0.0, DISTANCE * self.page_size().x) }
    }

    /// Where the flat picture of a page would lie, in logical pixels. Its corners are on physical ones.
    /// The strip that curves into the gutter takes less room than this says.
    pub fn rect(&self, side: Side) -> Rect {
        let x =
            self.head.x + self.size * if side == Side::Right { -self.inset } else { self.inset - self.page.x as f32 };
        Rect::from_min_size(pos2(x, self.head.y) / self.viewport.scale, self.page_size().to_array().into())
    }
}

#[cfg(test)]
mod tests {
    use octavo_geometry::{Book, Stiffness};

    use super::*;

    #[test]
    fn any_window_and_any_page_give_a_book_that_can_be_built() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let pixels = UVec2::new(random.u32(1..90).pow(2), random.u32(1..90).pow(2));
            let viewport = Viewport { pixels, scale: 0.25 + 3.0 * random.f32() };
            let across = [Across::One, Across::Two][random.usize(..2)];
            let fixed = random.bool().then(|| 0.05 + 6.0 * random.f32().powi(2));
            let framing = Framing::new(viewport, across, Bound::Left, 10.0 + 38.0 * random.f32(), fixed);
            let page = framing.page_size();
            let height = page.y / page.x;
            let gutter = framing.gutter;
            let book = Book { width: 1.0, height, gutter, paper_thickness: 1e-3, open: 1.0, ..Book::default() };
            assert_eq!(book.leaf(Stiffness::Limp).err(), None, "{pixels} {fixed:?}");
        }
    }
}
