//! What is printed beside the text of a line: ruby, emphasis marks and rules.

use std::ops::Range;
use std::sync::Arc;

use super::collect::Collector;
use super::lines::{Line, Setter};
use super::paragraph::Paragraph;
use super::word::Ending;
use crate::print::Item;
use crate::setup::Rect;
use crate::style::{Align, Direction, Float, Style, TextStyle};

impl Setter<'_> {
    /// Centres each annotation over the part of its base that is on this line. A long one overhangs its base,
    /// except where another is in the way.
    pub(super) fn place_ruby(&mut self, line: &Line, spans: &[(Range<usize>, Range<f32>)], out: &mut Vec<Item>) {
        let annotations = &line.paragraph.annotations;
        let style = &line.paragraph.style.text;
        let first = annotations.partition_point(|(base, _)| base.start < line.text.start);
        for (index, (base, ruby)) in annotations.iter().enumerate().skip(first) {
            if base.start >= line.text.end {
                break;
            }
            let under = spans.iter().filter(|(range, _)| base.contains(&range.start)).map(|(_, span)| span.clone());
            let Some(span) = under.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)) else { continue };
            let base_size =
                line.paragraph.runs_in(base.clone()).map(|(run, _)| run.style.text.size).fold(0.0, f32::max);
            let size = base_size * line.scale;
            let is_free = [
                annotations[..index].last().is_none_or(|(before, _)| before.end < base.start),
                annotations.get(index + 1).is_none_or(|(after, _)| after.start > base.end),
            ];
            let [before, after] = is_free.map(|is_free| f32::from(is_free) * size / 2.0);
            let natural = self.extent(ruby).most * line.scale;
            let width = natural.min(span.end - span.start + before + after).min(line.rect.width);
            let x = ((span.start + span.end - width) / 2.0).min(span.end + after - width).max(span.start - before);
            let x = x.min(line.rect.right() - width).max(line.rect.x);
            self.place_small(line, ruby.clone(), x..x + width, over(style) * size, out);
        }
    }

    /// Puts the style's emphasis mark by each letter, given with the middle of its place on the line.
    pub(super) fn place_emphasis(
        &mut self,
        line: &Line,
        style: &TextStyle,
        letters: &[(usize, f32)],
        out: &mut Vec<Item>,
    ) {
        let Some(mark) = style.emphasis.mark else { return };
        let size = style.size / 2.0;
        let color = style.emphasis.color.unwrap_or(style.color);
        let plain = TextStyle { size, color, backdrop: style.backdrop, ..TextStyle::new(style.font.clone(), size) };
        let Some(mark) = Collector::plain(&mark.to_string(), &Arc::new(Style::anonymous(&plain))) else { return };
        let mark = Arc::new(mark);
        let size = style.size * line.scale;
        let rise = if style.emphasis.line_side.is_under(style) { -0.62 } else { over(style) } * size + style.rise;
        for (_, middle) in
            letters.iter().filter(|(byte, _)| line.paragraph.text[*byte..].starts_with(char::is_alphanumeric))
        {
            self.place_small(line, mark.clone(), middle - size / 2.0..middle + size / 2.0, rise, out);
        }
    }

    /// A hooked arrow stands before the rest of a line of code.
    pub(super) fn mark_runover(&mut self, line: &Line, out: &mut Vec<Item>) {
        if !line.is_runover {
            return;
        }
        let style = &line.paragraph.style.text;
        let color = style.color.faded(0.5);
        let plain = TextStyle { color, backdrop: style.backdrop, ..TextStyle::new(style.font.clone(), style.size) };
        let Some(mark) = Collector::plain("↪", &Arc::new(Style::anonymous(&plain))) else { return };
        let size = style.size * line.scale;
        let start = if style.direction == Direction::Rtl { line.rect.right() } else { line.rect.x - size };
        self.place_small(line, Arc::new(mark), start..start + size, 0.0, out);
    }

    fn place_small(
        &mut self,
        line: &Line,
        paragraph: Arc<Paragraph>,
        span: Range<f32>,
        rise: f32,
        out: &mut Vec<Item>,
    ) {
        let rect = Rect { x: span.start, y: line.rect.y - rise, width: span.end - span.start, ..line.rect };
        let text = 0..paragraph.text.find('\n').unwrap_or(paragraph.text.len());
        self.place(
            &Line {
                paragraph,
                text,
                ending: Ending::Forced,
                align: Align::Center,
                rect,
                is_runover: false,
                ..line.clone()
            },
            out,
        );
    }
}

/// From a line's baseline to that of half-size text that just clears it, in ems.
fn over(style: &TextStyle) -> f32 {
    if style.is_vertical() { 0.92 } else { 0.98 }
}

/// The background of inline boxes, and lines under, over and through the text.
pub(super) fn decorate(
    style: &TextStyle,
    span: Range<f32>,
    baseline: f32,
    size: f32,
    is_ruled: bool,
    out: &mut Vec<Item>,
) {
    let x = span.start.round();
    let width = span.end.round() - span.start.round();
    let rect = Rect { x, y: (baseline - 0.82 * size).round(), width, height: (1.1 * size).round() };
    if !style.highlight.is_clear() {
        out.push(Item::Background { rect, color: style.highlight, radius: 0.0 });
    }
    if let Some([top, bottom]) = style.outline.as_deref().filter(|_| width > 0.0) {
        for (border, y) in [(top, rect.y - top.width), (bottom, rect.bottom())] {
            let color = border.paint.or(style.color).faded(style.opacity);
            out.extend(
                (border.width > 0.0).then_some(Item::Rule { rect: Rect { y, height: border.width, ..rect }, color }),
            );
        }
    }
    let is_on_right = || match style.underline.side {
        Float::None => matches!(style.font.language.primary(), "ja" | "ko"),
        side => side == Float::Right,
    };
    let [under, over] = if !style.is_vertical() {
        [if style.underline.under { -0.27 } else { -0.1 }, 0.78]
    } else if is_on_right() {
        [0.86, -0.3]
    } else {
        [-0.3, 0.86]
    };
    let lines = [(style.decoration.under, under), (style.decoration.through, 0.27), (style.decoration.over, over)];
    for (_, height) in lines.into_iter().filter(|(drawn, _)| *drawn && is_ruled && width > 0.0) {
        let rect = Rect { x, y: (baseline - height * size).round(), width, height: (size / 22.0).round().max(1.0) };
        out.push(Item::Rule { rect, color: style.color.faded(style.opacity) });
    }
}
