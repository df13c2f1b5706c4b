//! Joins letters that a page places one by one into words, by where they stand.

use octavo_publication::{CharOffset, Document};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::inline::{Continuation, Ending, Line};
use crate::print::DisplayList;
use crate::setup::Rect;

/// As shares of a line's height. Letters that nothing but a line feed parts in the source are one word if they are nearer
/// than the first, which allows for a face that is not the publisher's. Longer pieces, and letters that a space parts, must
/// be nearer than the second.
const NEAR: f32 = 0.42;
const TOUCHING: f32 = 0.08;

/// `lines` are in the order of the source.
pub(super) fn join(lines: &mut [Line], print: &DisplayList, document: &Document) {
    let seams = document.word_seams();
    let line_feeds = (0..).zip(document.text().chars()).filter(|(_, character)| *character == '\n');
    let line_feeds: FxHashSet<u32> = line_feeds.map(|(offset, _)| offset).collect();
    let slots = || print.slots.iter().flatten();
    let starting: FxHashMap<_, _> = slots().map(|slot| (slot.source.start, slot.rect)).collect();
    let ending: FxHashMap<_, _> = slots().map(|slot| (slot.source.end, slot.rect)).collect();
    let source = |line: &Line| line.paragraph.source(line.text.clone());
    for index in 1..lines.len() {
        let (Some(own), Some(next)) = (source(&lines[index - 1]), source(&lines[index])) else { continue };
        let (Some(last), Some(first)) = (ending.get(&own.end), starting.get(&next.start)) else { continue };
        let is_letter = own.len() == 1 || next.len() == 1;
        let line = &mut lines[index - 1];
        let is_pinned_text =
            line.continuation == Continuation::SameLine && line.paragraph.source(0..line.text.end).is_some();
        if line.ending != Ending::Forced || !(is_pinned_text || own.len() == 1 && next.len() == 1) {
            continue;
        }
        let apart = distance(*last, *first) / last.height.max(first.height).max(0.001);
        let is_level = last.y < first.y + first.height / 2.0 && first.y < last.y + last.height / 2.0;
        let starts_word = own.len() == 1 && next.len() == 1 && seams.binary_search(&CharOffset(next.start)).is_ok();
        let is_joined = match (own.end == next.start, is_letter) {
            _ if starts_word => false,
            (true, true) => apart < NEAR && (is_level || (last.x - first.x).abs() < last.height),
            (true, false) => is_level && (first.x - last.right()).abs() < TOUCHING * last.height,
            (false, _) => {
                let nearest_apart = if line_feeds.contains(&own.end) { NEAR } else { TOUCHING };
                own.len() == 1 && next.len() == 1 && is_level && apart < nearest_apart && !has_space(line)
            }
        };
        if is_joined {
            line.continuation = Continuation::SameWord;
        } else if is_level {
            line.continuation = Continuation::SameLine;
        }
    }
}

fn has_space(line: &Line) -> bool {
    line.paragraph.text.ends_with(char::is_whitespace)
}

fn distance(a: Rect, b: Rect) -> f32 {
    let across = (a.x - b.right()).max(b.x - a.right()).max(0.0);
    across.hypot((a.y - b.bottom()).max(b.y - a.bottom()).max(0.0))
}
