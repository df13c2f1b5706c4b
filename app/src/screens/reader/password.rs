//! The card that asks for the password of a locked book.

use egui::{Ui, vec2};
use octavo_reader_fsm::AppEvent;

use crate::command::{Command, Commands};
use crate::session::{Lock, Session};
use crate::strings::say;
use crate::ui::{self, Emphasis, Entering, Field, Kit, Place, Presence, Sheet, Type, Typing};

#[derive(Default)]
pub struct PasswordCard {
    typed: String,
    /// As it was at the last update.
    lock: Option<Lock>,
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Cancel,
    Open,
}

impl PasswordCard {
    pub fn is_up(&self) -> bool {
        self.lock.is_some()
    }

    /// `lock` is `None` when there is nothing to ask.
    pub fn update(&mut self, lock: Option<Lock>, commands: &mut Commands) {
        if std::mem::replace(&mut self.lock, lock) != lock && matches!(lock, Some(Lock::Untried | Lock::Refused)) {
            commands.push(Command::Focus(Field::Password, Entering::Replaces));
        }
        if lock.is_none() {
            self.typed.clear();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, kit: &Kit, session: &mut Session, commands: &mut Commands) {
        let Some(lock) = self.lock else { return };
        let sheet = Sheet { title: say!("locked"), place: Place::Centre, most: vec2(440.0, 400.0) };
        let answers = [(Answer::Cancel, "cancel", Emphasis::Plain), (Answer::Open, "unlock", Emphasis::Primary)];
        let mut answer = None;
        let is_closed = sheet.show(ui, kit, Presence { opacity: 1.0, live: true }, |ui| {
            let mut typing = Typing::Nothing;
            answer = ui::above_buttons(ui, kit, &answers, |ui| {
                kit.prose(ui, &say!("locked-question", title = session.title.as_str()), Type::BODY);
                let [row] = ui::cells(ui);
                typing = kit.field(ui, row, Field::Password, &mut self.typed);
                let (hint, colour) =
                    if lock == Lock::Refused { ("wrong-password", ui::DANGER) } else { ("password-kept", ui::FADED) };
                kit.prose(ui, &say!(hint), Type::new(15.0, colour));
            });
            answer = answer.or((typing == Typing::Entered).then_some(Answer::Open));
        });
        match answer.or(is_closed.then_some(Answer::Cancel)) {
            Some(Answer::Open) => {
                session.unlock(&self.typed);
                commands.push(Command::Focus(Field::Password, Entering::Replaces));
            }
            Some(Answer::Cancel) => commands.raise(AppEvent::Escape),
            None => {}
        }
    }
}
