//! The fingers on a touch screen. One is the pointer, and two are a pinch.

use arrayvec::ArrayVec;
use glam::Vec2;
use winit::event::TouchPhase;

use crate::input::{Device, Input};

#[derive(Default)]
pub struct Fingers {
    /// A third is not heeded.
    down: ArrayVec<(u64, Vec2), 2>,
    /// The one that is the pointer. What is left of a pinch is not, or it would turn a leaf.
    pointing: Option<u64>,
}

impl Fingers {
    pub fn touch(&mut self, id: u64, phase: TouchPhase, at: Vec2) -> Option<Input> {
        let index = self.down.iter().position(|(other, _)| *other == id);
        match (phase, index) {
            (TouchPhase::Started, None) if self.down.is_empty() => {
                self.down.push((id, at));
                self.pointing = Some(id);
                Some(Input::Down(at, Device::Finger))
            }
            (TouchPhase::Started, None) => {
                self.down.try_push((id, at)).ok()?;
                self.pointing.take().map(|_| Input::Cancel)
            }
            (TouchPhase::Moved, Some(index)) => {
                let before = std::mem::replace(&mut self.down[index].1, at);
                let Some(&(_, other)) = self.down.get(1 - index) else { return self.pointing.map(|_| Input::Move(at)) };
                let by = at.distance(other).max(1.0) / before.distance(other).max(1.0);
                Some(Input::Pinch { at: before.midpoint(other), by, pan: (at - before) / 2.0 })
            }
            (TouchPhase::Ended | TouchPhase::Cancelled, Some(index)) => {
                self.down.remove(index);
                self.pointing.take().map(|_| if phase == TouchPhase::Ended { Input::Up } else { Input::Cancel })
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn a_second_finger_makes_a_pinch_and_the_one_that_stays_is_no_pointer() {
        let mut fingers = Fingers::default();
        assert!(matches!(fingers.touch(1, TouchPhase::Started, vec2(100.0, 0.0)), Some(Input::Down(..))));
        assert!(matches!(fingers.touch(2, TouchPhase::Started, vec2(200.0, 0.0)), Some(Input::Cancel)));
        let Some(Input::Pinch { at, by, pan }) = fingers.touch(2, TouchPhase::Moved, vec2(300.0, 0.0)) else {
            panic!()
        };
        assert_eq!((at.x, by, pan.x), (150.0, 2.0, 50.0));
        assert!(fingers.touch(1, TouchPhase::Ended, Vec2::ZERO).is_none());
        assert!(fingers.touch(2, TouchPhase::Moved, Vec2::ZERO).is_none());
        assert!(fingers.touch(2, TouchPhase::Ended, Vec2::ZERO).is_none());
        assert!(matches!(fingers.touch(3, TouchPhase::Started, Vec2::ZERO), Some(Input::Down(..))));
    }
}
