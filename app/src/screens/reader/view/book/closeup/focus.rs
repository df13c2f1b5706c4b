//! Notices what the reader has just been sent to, which a closeup may have out of sight.

use std::ops::Range;

use crate::document::Caret;
use crate::screens::reader::view::{Overlay, OverlayKind};

#[derive(Default)]
pub struct Focus {
    /// The selection, the current hit, a link's target and the place, as they last were.
    known: Option<[Option<Range<Caret>>; 4]>,
    /// The character that is to be brought into view, once its page is on show.
    pub wanted: Option<Caret>,
}

impl Focus {
    pub fn watch(&mut self, overlays: &[Overlay], place: Caret) {
        let span = |kind| overlays.iter().find(|overlay| overlay.kind == kind).map(|overlay| overlay.span.clone());
        // A turn leads to the start of a page, which need not be its head.
        let place = (place.offset.0 > 0).then_some(place..place);
        let now = [
            span(OverlayKind::Selection),
            span(OverlayKind::Hit { is_current: true }),
            span(OverlayKind::LinkTarget),
            place,
        ];
        let Some(before) = self.known.replace(now.clone()) else { return };
        let moved_end = |(now, before): (Option<Range<Caret>>, Option<Range<Caret>>)| match (now?, before) {
            (now, Some(before)) if now == before => None,
            (now, Some(before)) if now.start == before.start => now.end.moved_by(-1),
            (now, _) => Some(now.start),
        };
        self.wanted = now.into_iter().zip(before).find_map(moved_end).or(self.wanted);
    }
}
