//! The small card that stands beside a word which has been looked up.

use egui::{Id, Rect, Ui, UiBuilder, Vec2, pos2, vec2};

use super::Answer;
use super::article::{self, Inks};
use super::web::Site;
use crate::strings::say;
use crate::ui::{self, Emphasis, Icon, Kit, Type};

const WIDTH: f32 = 440.0;
const TALLEST: f32 = 390.0;
/// Round the articles, and under them for the buttons.
const PAD: f32 = 18.0;
const FOOT: f32 = 52.0;
/// Between the card and the words, or the window's edge.
const CLEARANCE: f32 = 8.0;
/// With less room than this above and below the words, it goes beside them or over them.
const LOWEST: f32 = 190.0;

#[derive(Clone)]
pub enum Press {
    Close,
    /// To the article that a link led away from.
    Back,
    Link(String),
    Web(Site),
    AddDictionary,
    GetDictionaries,
}

/// `words` is where those that were looked up are in the window.
pub fn show(ui: &mut Ui, kit: &Kit, answer: &Answer, words: Option<Rect>, can_go_back: bool) -> Option<Press> {
    let window = ui.max_rect().shrink(CLEARANCE);
    let words = words.unwrap_or(Rect::from_pos(window.center()));
    let (room, hangs) = room_beside(words.expand(CLEARANCE), window);
    let measure = Id::unique("look-up card's height");
    let height = ui.data(|data| data.get_temp(measure)).unwrap_or(TALLEST).min(room.height());
    let card = if hangs { room.with_max_y(room.top() + height) } else { room.with_min_y(room.bottom() - height) };
    let is_left = kit.pop_up(ui, card);
    ui::plate(ui, card);
    let (paper, foot) = card.split_top_bottom_at_y(card.bottom() - FOOT);
    let inks = Inks::of(kit.settings().palette());
    ui.painter().rect_filled(paper.shrink(4.0), 4, inks.paper);

    let most = (room.size() - vec2(2.0 * PAD + 4.0, 2.0 * PAD + FOOT - 8.0)).max(Vec2::splat(8.0));
    let body = Rect::from_min_size(card.min + vec2(PAD, PAD - 4.0), most);
    let mut body = ui.new_child(UiBuilder::new().id_salt(&answer.words).max_rect(body));
    let mut pressed = None;
    ui::scrolled(&mut body, |ui| pressed = contents(ui, kit, answer, inks));
    let needed = (body.min_rect().height() + 2.0 * PAD + FOOT - 8.0).round().min(room.height());
    // Rounding alone can make a pixel's difference.
    if (needed - height).abs() > 1.0 {
        ui.data_mut(|data| data.insert_temp(measure, needed));
        ui.ctx().request_discard("a card takes the height of its contents");
        if !ui.ctx().will_discard() {
            ui.ctx().request_repaint();
        }
    }
    buttons(ui, kit, foot, can_go_back).or(pressed).or(is_left.then_some(Press::Close))
}

/// The most that the card may take, and whether it hangs from the top of that or stands on its foot.
fn room_beside(words: Rect, window: Rect) -> (Rect, bool) {
    let width = WIDTH.min(window.width());
    let above = words.top() - window.top();
    let below = window.bottom() - words.bottom();
    let at = |left: f32, top: f32, height: f32| {
        let left = left.min(window.right() - width).max(window.left());
        Rect::from_min_size(pos2(left, top).round(), vec2(width, height))
    };
    let centred = words.center().x - width / 2.0;
    if above.max(below) < LOWEST {
        let height = TALLEST.min(window.height());
        let left = if words.center().x > window.center().x { words.left() - width } else { words.right() };
        (at(left, window.center().y - height / 2.0, height), true)
    } else if below >= TALLEST.min(above) {
        (at(centred, words.bottom(), TALLEST.min(below)), true)
    } else {
        (at(centred, words.top() - TALLEST.min(above), TALLEST.min(above)), false)
    }
}

fn contents(ui: &mut Ui, kit: &Kit, answer: &Answer, inks: Inks) -> Option<Press> {
    ui.spacing_mut().item_spacing.y = 3.0;
    let mut link = None;
    for (index, article) in answer.articles.iter().enumerate() {
        ui.add_space(if index > 0 { 12.0 } else { 0.0 });
        link = ui.push_id(index, |ui| article::show(ui, kit, article, inks)).inner.or(link);
    }
    for remark in &answer.remarks {
        ui.add_space(4.0);
        kit.prose(ui, remark, Type::new(16.5, inks.text));
    }
    if answer.has_dictionary || !answer.articles.is_empty() {
        return link.map(Press::Link);
    }
    ui.add_space(8.0);
    let [row] = ui::cells(ui);
    let buttons = [(false, "get-dictionaries", Emphasis::Plain), (true, "add-dictionary", Emphasis::Primary)];
    let pressed = ui::buttons(ui, kit, row, &buttons);
    ui.add_space(2.0);
    pressed.map(|adds| if adds { Press::AddDictionary } else { Press::GetDictionaries })
}

fn buttons(ui: &Ui, kit: &Kit, foot: Rect, can_go_back: bool) -> Option<Press> {
    let row = Rect::from_x_y_ranges(foot.shrink(8.0).x_range(), foot.top() + 4.0..=foot.top() + 4.0 + ui::TARGET);
    let is_closed = kit.bare_button(ui, row.right_center() - vec2(20.0, 0.0), Icon::Close, &say!("close"), ui::BRASS);
    let back = row.left_center() + vec2(20.0, 0.0);
    let goes_back = can_go_back && kit.bare_button(ui, back, Icon::Back, &say!("previous-word"), ui::BRASS);
    let sites = [(Site::Wikipedia, "wikipedia"), (Site::Wiktionary, "wiktionary"), (Site::Translation, "translate")];
    let between = row.with_min_x(row.left() + if can_go_back { 46.0 } else { 0.0 }).with_max_x(row.right() - 46.0);
    let site = ui::buttons(ui, kit, between, &sites.map(|(site, key)| (site, key, Emphasis::Plain)));
    site.map(Press::Web).or(goes_back.then_some(Press::Back)).or(is_closed.then_some(Press::Close))
}
