//! Notices what the reader has just been sent to, which flat pages may have out of sight.

use std::ops::Range;

use super::{Overlay, OverlayKind};
use crate::document::Caret;

#[derive(Default)]
pub struct Focus {
    /// The selection, the current hit, a link's target and the place, as they last were.
    known: Option<[Option<Range<Caret>>; 4]>,
    /// The character that is to be brought into view, once its page is on show.
    pub wanted: Option<Caret>,
}

impl Focus {
    pub fn watch(&mut self, overlays: &[Overlay], place: Caret) {
        let kinds = [OverlayKind::Selection, OverlayKind::Hit { is_current: true }, OverlayKind::LinkTarget];
        let [selection, hit, target] = kinds.map(|kind| span_of(overlays, kind));
        // A turn leads to the start of a page, which need not be its head.
        self.compare([selection, hit, target, (place.offset.0 > 0).then_some(place..place)]);
    }

    /// For a view whose jumps lead to the very line.
    pub fn watch_selection(&mut self, overlays: &[Overlay]) {
        self.compare([span_of(overlays, OverlayKind::Selection), None, None, None]);
    }

    fn compare(&mut self, now: [Option<Range<Caret>>; 4]) {
        let Some(before) = self.known.replace(now.clone()) else { return };
        let moved_end = |(now, before): (Option<Range<Caret>>, Option<Range<Caret>>)| match (now?, before) {
            (now, Some(before)) if now == before => None,
            (now, Some(before)) if now.start == before.start => now.end.moved_by(-1),
            (now, _) => Some(now.start),
        };
        self.wanted = now.into_iter().zip(before).find_map(moved_end).or(self.wanted);
    }
}

fn span_of(overlays: &[Overlay], kind: OverlayKind) -> Option<Range<Caret>> {
    overlays.iter().find(|overlay| overlay.kind == kind).map(|overlay| overlay.span.clone())
}
