//! Brings a page that was cut short down to the foot, so that facing pages end on the same line. It moves no text from
//! one page to another, so it is done only for a page that is printed.

use std::sync::Arc;

use super::{PageSlice, SLACK};
use crate::inline::{Line, Setter};
use crate::style::Break;

/// A page that lacks more lines than this is left short.
const MOST_LINES: f32 = 5.0;
/// The most that is added between two lines, in lines, and how many times that a gap of half a line takes.
const MOST_LEADING: f32 = 0.1;
const GAP_WEIGHT: f32 = 8.0;
/// A page with more lines than this is not of running text.
const CROWDED: usize = 400;

impl PageSlice {
    /// The page with its last line at the foot, if it falls short and that can be done unseen. As a compositor would, it
    /// first sets paragraphs a line longer and adds lines to wide gaps, which keep to the grid, and only then adds leading.
    pub fn evened(&self, setter: &mut Setter) -> Option<Self> {
        let pitch = setter.frame.pitch;
        let foot = self.top + setter.frame.depth;
        let bottom = self.lines.iter().map(|line| line.rect.bottom()).reduce(f32::max)?;
        let closing =
            self.panels.iter().map(|panel| panel.rect.bottom()).filter(|bottom| *bottom <= self.span.end + 1.0);
        let mut short = (foot - closing.fold(bottom, f32::max)).round();
        if !self.runs_on
            || setter.frame.is_continuous
            || self.foot.is_some()
            || self.lines.len() > CROWDED
            || !(1.0..=MOST_LINES * pitch).contains(&short)
        {
            return None;
        }
        let mut page = self.clone();
        if short >= pitch {
            let mut longer = page.longer_paragraphs(setter);
            longer.sort_by(|a, b| a.strain.total_cmp(&b.strain));
            longer.truncate((short / pitch) as usize);
            longer.sort_by_key(|paragraph| std::cmp::Reverse(paragraph.first));
            for Longer { first, mut lines, .. } in longer {
                let old = first..first + lines.len() - 1;
                page.push_down(page.lines[old.end - 1].rect.bottom(), pitch);
                for (line, number) in lines.iter_mut().zip(0_u16..) {
                    line.rect.y = page.lines[first].rect.y + f32::from(number) * pitch;
                }
                page.lines.splice(old, lines);
                short -= pitch;
            }
        }
        short -= page.add_whole_lines(short, pitch);
        (short < 1.0 || page.add_space(short, pitch)).then_some(page)
    }

    fn longer_paragraphs(&self, setter: &mut Setter) -> Vec<Longer> {
        let mut found = Vec::new();
        let mut first = 0;
        for lines in self.lines.chunk_by(|a, b| Arc::ptr_eq(&a.paragraph, &b.paragraph)) {
            let span = lines[0].rect.y + SLACK..lines[lines.len() - 1].rect.bottom() - SLACK;
            let beside = self.lines.iter().filter(|line| line.rect.y < span.end && line.rect.bottom() > span.start);
            if beside.count() == lines.len()
                && let Some((lines, strain)) = setter.one_line_longer(lines)
            {
                found.push(Longer { first, lines, strain });
            }
            first += lines.len();
        }
        found
    }

    /// The places between lines that nothing reaches across, each with the gap that is there.
    fn seams(&self) -> Vec<(f32, f32)> {
        let mut rects: Vec<_> = self.lines.iter().map(|line| line.rect).collect();
        rects.sort_by(|a, b| a.y.total_cmp(&b.y));
        let mut seams = Vec::new();
        let mut bottom = rects[0].bottom();
        for rect in &rects[1..] {
            if rect.y + SLACK >= bottom {
                seams.push((bottom, rect.y - bottom));
            }
            bottom = bottom.max(rect.bottom());
        }
        seams
    }

    /// Adds a line to the gaps above headings and then to those round pictures, while `short` lasts, and gives what it
    /// has added.
    fn add_whole_lines(&mut self, short: f32, pitch: f32) -> f32 {
        let rank = |(at, gap): (f32, f32)| {
            let above = self.lines.iter().find(|line| (line.rect.bottom() - at).abs() <= SLACK)?;
            let below = self.lines.iter().find(|line| (line.rect.y - at - gap).abs() <= SLACK)?;
            let is_heading = below.paragraph.style.own.break_after == Break::Avoid;
            let is_caption = below.paragraph.style.own.break_before == Break::Avoid;
            let is_by_picture = below.paragraph.is_pictures_only || (above.paragraph.is_pictures_only && !is_caption);
            (gap > 2.0 && (is_heading || is_by_picture)).then_some((at, !is_heading))
        };
        let mut seams: Vec<_> = self.seams().into_iter().filter_map(rank).collect();
        seams.sort_by_key(|(_, rank)| *rank);
        seams.truncate((short / pitch) as usize);
        seams.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        for (at, _) in seams.iter().rev() {
            self.push_down(*at, pitch);
        }
        seams.len() as f32 * pitch
    }

    /// Shares `short` out among the seams.
    fn add_space(&mut self, short: f32, pitch: f32) -> bool {
        let weighted = |(at, gap): (f32, f32)| (at, (2.0 * GAP_WEIGHT * gap / pitch).clamp(1.0, GAP_WEIGHT));
        let seams: Vec<_> = self.seams().into_iter().map(weighted).collect();
        let mut weight: f32 = seams.iter().map(|(_, weight)| weight).sum();
        let unit = short / weight;
        if unit > MOST_LEADING * pitch {
            return false;
        }
        for (at, own) in seams.into_iter().rev() {
            self.push_down(at, (weight * unit).round() - ((weight - own) * unit).round());
            weight -= own;
        }
        true
    }

    /// Moves down all that lies below a height, and stretches the boxes that reach it.
    fn push_down(&mut self, from: f32, by: f32) {
        let boxes =
            self.panels.iter_mut().map(|panel| &mut panel.rect).chain(self.squeezed.iter_mut().map(|(rect, _)| rect));
        for rect in boxes {
            if rect.y + SLACK >= from {
                rect.y += by;
            } else if rect.bottom() + SLACK >= from {
                rect.height += by;
            }
        }
        for line in self.lines.iter_mut().filter(|line| line.rect.y + SLACK >= from) {
            line.rect.y += by;
        }
        self.span.end += by;
    }
}

/// A paragraph's lines from the one numbered `first` on the page, set one longer.
struct Longer {
    first: usize,
    lines: Vec<Line>,
    strain: f32,
}
