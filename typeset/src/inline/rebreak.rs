//! Breaks lines again once it is known where on the page they fall.

use super::lines::{Line, Setter};
use super::word::Ending;
use crate::setup::Rect;

/// A justified line is loose when its word spaces are over this many times their natural width.
pub(crate) const LOOSE: f32 = 1.5;
/// The shares of their width that lines are tried at, to make a paragraph longer.
const NARROWINGS: [f32; 6] = [0.99, 0.98, 0.97, 0.96, 0.95, 0.935];
/// In ems.
const SHORTEST_LAST_LINE: f32 = 2.0;

impl Setter<'_> {
    /// The same lines, with no hyphen at the end of the one numbered `last`, if that takes no more or fewer of them.
    pub fn unhyphenated(&mut self, lines: &[Line], last: usize) -> Option<Vec<Line>> {
        let new = self.break_again(lines, 1.0, Some(last))?;
        let is_alike = new.len() == lines.len() && new.iter().zip(lines).all(|(new, old)| new.rect == old.rect);
        (is_alike && new[last].ending != Ending::Hyphen && loose(&new) <= loose(lines) + 1).then_some(new)
    }

    /// The end of a paragraph in one line more, with no more loose ones, and how loose the loosest is.
    pub fn one_line_longer(&mut self, lines: &[Line]) -> Option<(Vec<Line>, f32)> {
        let [_, second, ..] = lines else { return None };
        let pitch = self.frame.pitch;
        let is_plain = |line: &Line| line.rect.height == pitch && line.baseline == second.baseline;
        let is_even =
            lines[1..].iter().all(|line| (line.rect.x, line.rect.width) == (second.rect.x, second.rect.width));
        if !is_even || !lines.iter().all(is_plain) {
            return None;
        }
        NARROWINGS.into_iter().find_map(|share| {
            let new = self.break_again(lines, share, None).filter(|new| new.len() == lines.len() + 1)?;
            let [.., before, last] = &*new else { return None };
            let ends_well =
                before.ending != Ending::Hyphen && last.natural >= SHORTEST_LAST_LINE * last.paragraph.style.text.size;
            let loosest = new.iter().filter_map(Line::looseness).fold(1.0, f32::max);
            (ends_well && new.iter().all(is_plain) && loose(&new) <= loose(lines)).then_some((new, loosest))
        })
    }

    /// `lines` are the last of their paragraph. They are broken as if narrower, and each keeps the room that it had.
    fn break_again(&mut self, lines: &[Line], share: f32, unhyphenated: Option<usize>) -> Option<Vec<Line>> {
        let (last, before) = lines.split_last()?;
        let paragraph = &last.paragraph;
        let is_plain = last.scale == 1.0 && !paragraph.style.text.is_code() && !paragraph.is_pictures_only;
        if !is_plain || last.ending != Ending::Forced || before.iter().any(|line| line.ending == Ending::Forced) {
            return None;
        }
        let widths: Vec<_> = lines.iter().map(|line| line.rect.width * share).collect();
        let mut new = self.break_range(paragraph, lines[0].text.start..last.next, &widths, last.column, unhyphenated);
        for (number, line) in new.iter_mut().enumerate() {
            let old = lines.get(number).unwrap_or(last);
            line.rect = Rect { height: line.rect.height, ..old.rect };
            line.room_outside = old.room_outside;
        }
        new.iter().all(|line| line.ending != Ending::Emergency).then_some(new)
    }
}

fn loose(lines: &[Line]) -> usize {
    lines.iter().filter(|line| line.looseness().is_some_and(|spaces| spaces > LOOSE)).count()
}
