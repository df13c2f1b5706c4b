//! The controls under the book in the hand: its binding, and what to do with it.

use egui::{Rect, Ui, UiBuilder, vec2};
use octavo_reader_fsm::AppEvent;

use super::{InHand, InHandEvent};
use crate::command::{Command, Commands, Edit};
use crate::jackets::styles;
use crate::screens::shelf::catalogue::Books;
use crate::ui::{self, Emphasis, Kit};

/// How much of the window's foot it takes, in logical pixels.
pub const HEIGHT: f32 = 118.0;
const PAD: f32 = 9.0;

#[derive(Clone, Copy)]
enum Button {
    PutBack,
    TurnOver,
    Read,
}

pub fn show(ui: &mut Ui, kit: &Kit, in_hand: &mut InHand, books: &Books, commands: &mut Commands) {
    let Some(book) = in_hand.book_mut() else { return };
    let shelved = &books[book.volume];
    let window = ui.max_rect();
    let width = (window.width() - 16.0).min(540.0);
    // In a narrow window the bindings take two rows.
    let height = (2.0 + f32::from(width < 500.0)) * ui::TARGET + 3.0 * PAD;
    let rect = Rect::from_min_size(window.center_bottom() - vec2(width / 2.0, height + 10.0), vec2(width, height));
    ui::plate(ui, rect);
    kit.claim(ui, rect);
    let (bindings, row) = rect.shrink(PAD).split_top_bottom_at_y(rect.bottom() - PAD - ui::TARGET);
    let mut style = shelved.look.style;
    ui.scope_builder(UiBuilder::new().max_rect(bindings), |ui| kit.segments(ui, "binding", &mut style, &styles::ALL));
    if style != shelved.look.style {
        commands.push(Command::Edit(Edit::Rebind(shelved.book.id, style)));
    }
    let buttons = [
        (Button::PutBack, "put-back", Emphasis::Plain),
        (Button::TurnOver, "turn-over", Emphasis::Plain),
        (Button::Read, "read", Emphasis::Primary),
    ];
    match ui::buttons(ui, kit, row, &buttons) {
        Some(Button::PutBack) => drop(in_hand.handle(InHandEvent::PutBack)),
        Some(Button::TurnOver) => book.turn_by_quarters(2),
        Some(Button::Read) => commands.raise(AppEvent::Open(book.volume)),
        None => {}
    }
}
