//! Breaks lines again once it is known where on the page they fall.

use super::linebreak::{Aim, PageEnd};
use super::lines::{Line, Setter};
use super::word::Ending;
use crate::setup::Rect;

/// A justified line is loose when its word spaces are over this many times their natural width.
pub(crate) const LOOSE: f32 = 1.5;
/// Making a paragraph longer may make one line in this many loose. One with more lines than the second is not tried.
const LINES_FOR_A_LOOSE_ONE: usize = 6;
const LONGEST: usize = 64;

impl Setter<'_> {
    /// The same lines, with no hyphen at the end of the one numbered `last`, if that takes no more or fewer of them.
    pub fn unhyphenated(&mut self, lines: &[Line], last: usize) -> Option<Vec<Line>> {
        let new = self.break_again(lines, Aim { page_end: PageEnd::After(last), lines: None })?;
        let is_alike = new.len() == lines.len() && new.iter().zip(lines).all(|(new, old)| new.rect == old.rect);
        (is_alike && new[last].ending != Ending::Hyphen && loose(&new) <= loose(lines) + 1).then_some(new)
    }

    /// A paragraph's lines on a page in one line more, and how loose the loosest then is.
    pub fn one_line_longer(&mut self, lines: &[Line]) -> Option<(Vec<Line>, f32)> {
        let [_, second, ..] = lines else { return None };
        let pitch = self.frame.pitch;
        let is_plain = |line: &Line| line.rect.height == pitch && line.baseline == second.baseline;
        let is_even =
            lines[1..].iter().all(|line| (line.rect.x, line.rect.width) == (second.rect.x, second.rect.width));
        if lines.len() > LONGEST || !is_even || !lines.iter().all(is_plain) {
            return None;
        }
        let runs_on = lines.last()?.ending != Ending::Forced;
        let page_end = if runs_on { PageEnd::AfterAll } else { PageEnd::Unknown };
        let new = self.break_again(lines, Aim { page_end, lines: Some(lines.len() + 1) })?;
        let is_no_worse = loose(&new) <= loose(lines) + new.len().div_ceil(LINES_FOR_A_LOOSE_ONE);
        let loosest = new.iter().filter_map(Line::looseness).fold(1.0, f32::max);
        (is_no_worse && new.iter().all(is_plain)).then_some((new, loosest))
    }

    /// Breaks some lines of one paragraph. Each keeps the room that it had.
    fn break_again(&mut self, lines: &[Line], aim: Aim) -> Option<Vec<Line>> {
        let (last, before) = lines.split_last()?;
        let paragraph = &last.paragraph;
        let is_plain = last.scale == 1.0 && !paragraph.style.text.is_code() && !paragraph.is_pictures_only;
        if !is_plain
            || !matches!(last.ending, Ending::Forced | Ending::Space)
            || before.iter().any(|line| line.ending == Ending::Forced)
        {
            return None;
        }
        let widths: Vec<_> = lines.iter().map(|line| line.rect.width).collect();
        let mut new = self.break_range(paragraph, lines[0].text.start..last.next, &widths, last.column, aim);
        for (number, line) in new.iter_mut().enumerate() {
            let old = lines.get(number).unwrap_or(last);
            line.rect = Rect { height: line.rect.height, ..old.rect };
            line.room_outside = old.room_outside;
        }
        let end = new.last_mut()?;
        end.ending = last.ending;
        end.align = last.align;
        end.continuation = last.continuation;
        new.iter().all(|line| line.ending != Ending::Emergency).then_some(new)
    }
}

fn loose(lines: &[Line]) -> usize {
    lines.iter().filter(|line| line.looseness().is_some_and(|spaces| spaces > LOOSE)).count()
}
