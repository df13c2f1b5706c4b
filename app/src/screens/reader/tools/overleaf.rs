//! The corners of the book, past which a selection that is being dragged goes on overleaf.

use egui::{Align2, Pos2, Rect, Ui, vec2};
use octavo_geometry::Side;
use octavo_reader_fsm::Way;

use crate::screens::reader::view::Shown;
use crate::strings::say;
use crate::ui::{self, Icon, Kit, Type};

/// The share of the pages' height that a corner takes.
const CORNER: f32 = 0.25;

/// The way that a point turns, if it is beside the head or the foot of the pages.
pub fn way_past_corner(at: Pos2, shown: &Shown) -> Option<Way> {
    let pages = extent(shown);
    let way = shown.way_at(if at.x < pages.center().x { Side::Left } else { Side::Right });
    let from_corner = if way == Way::Forward { pages.bottom() - at.y } else { at.y - pages.top() };
    (!pages.x_range().contains(at.x) && from_corner < CORNER * pages.height()).then_some(way)
}

/// Points to the corner that leads on, once the selected `lines` come near it.
pub fn show_cue(ui: &Ui, kit: &Kit, lines: &[Rect], shown: &Shown) {
    let Some(page) = shown.turning_pages().last().map(|page| page.rect) else { return };
    if !lines.iter().any(|line| line.intersects(page.with_min_y(page.bottom() - 1.5 * CORNER * page.height()))) {
        return;
    }
    let words = say!("overleaf");
    let size = vec2(kit.width_of(ui, &words, 15.0) + 52.0, 30.0);
    let is_right = shown.way_at(Side::Right) == Way::Forward;
    let (corner, icon) =
        if is_right { (Align2::RIGHT_BOTTOM, Icon::Forward) } else { (Align2::LEFT_BOTTOM, Icon::Back) };
    let cue = corner.align_size_within_rect(size, extent(shown).expand(14.0).intersect(ui.max_rect().shrink(2.0)));
    ui::plate(ui, cue);
    let outwards = vec2(if is_right { 1.0 } else { -1.0 }, 0.0);
    kit.sized_icon(ui, cue.center() + outwards * (size.x / 2.0 - 16.0), icon, 20.0, ui::BRASS);
    kit.write(ui, cue.center() - outwards * 10.0, Align2::CENTER_CENTER, &words, Type::new(15.0, ui::CREAM), size.x);
    ui::spoken(ui, cue, ui.scope_id().with("overleaf"), &words);
}

fn extent(shown: &Shown) -> Rect {
    shown.pages.iter().fold(Rect::NOTHING, |all, page| all.union(page.rect))
}
