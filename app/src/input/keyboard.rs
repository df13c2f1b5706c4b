//! The actions of `keyboard.fsm`.

use egui::{Key, Modifiers};
use machine::{KeyboardController, KeyboardEvent, KeyboardFSM};

use super::Stroke;
use crate::machine::{Visitor, include_machine};

include_machine!("keyboard");

/// A key, with what is held down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chord {
    pub key: Key,
    pub held: Modifiers,
    pub stroke: Stroke,
}

#[derive(Default)]
pub struct Keyboard {
    machine: KeyboardFSM,
    keys: Keys,
}

#[derive(Default)]
struct Keys {
    down: Vec<Key>,
    recognised: Vec<Chord>,
}

impl Chord {
    /// Whether the key has just gone down.
    pub fn is_first(self) -> bool {
        self.stroke == Stroke::First
    }
}

impl Keyboard {
    /// Gives the strokes that the screens are to hear of.
    pub fn stroke(&mut self, chord: Chord) -> Vec<Chord> {
        self.handle(match chord.stroke {
            Stroke::First | Stroke::Repeat => KeyboardEvent::Strike(chord),
            Stroke::Released => KeyboardEvent::Release(chord),
        })
    }

    /// Gives the release of each key that is down.
    pub fn blur(&mut self) -> Vec<Chord> {
        self.handle(KeyboardEvent::Blur)
    }

    pub fn visit(&self, mut see: &mut Visitor) {
        self.machine.visit(&mut see);
    }

    fn handle(&mut self, event: KeyboardEvent) -> Vec<Chord> {
        self.machine.handle(&mut self.keys, event);
        std::mem::take(&mut self.keys.recognised)
    }
}

impl KeyboardController for Keys {
    fn do_strike(&mut self, chord: Chord) {
        if !self.down.contains(&chord.key) {
            self.down.push(chord.key);
        }
        self.recognised.push(chord);
    }

    fn is_last_key(&self, chord: Chord) -> bool {
        self.down == [chord.key]
    }

    fn do_release(&mut self, chord: Chord) {
        self.down.retain(|key| *key != chord.key);
        self.recognised.push(chord);
    }

    fn do_release_all(&mut self) {
        let release = |key| Chord { key, held: Modifiers::NONE, stroke: Stroke::Released };
        self.recognised.extend(self.down.drain(..).map(release));
    }
}
