//! What becomes of `position` on a page that flows.

use octavo_publication::Node;

use super::computed::*;
use crate::css::Length;
use crate::setup::Frame;

/// An offset of more than this many CSS pixels is meant to push content out of sight.
const OFF_SCREEN: f32 = 900.0;
/// An offset of no more than this many ems is not, however large the text.
const FARTHEST_NUDGE: f32 = 8.0;
/// In characters.
const LONGEST_SIDE_NOTE: u32 = 40;
/// A box with more characters than this fits no page, so nothing is pinned to it.
const LONGEST_ANCHOR: u32 = 3000;

/// Leaves a box absolute only if it can be pinned to another. Otherwise it is hidden, floats or stays in the flow.
pub(super) fn settle(style: &mut Style, parent: &Style, element: Option<Node>, frame: &Frame) {
    if is_off_screen(style, frame) {
        style.own.display = Display::None;
    }
    if style.own.position == Position::Flow {
        return;
    }
    let length = element.map_or(0, |node| node.end_offset().0 - node.offset().0);
    let is_code = style.text.is_code();
    let own = &mut style.own;
    let is_table_part = matches!(own.display, Display::RowGroup | Display::Row | Display::Cell);
    // The numbers that are pinned to a listing run over pages with it.
    style.text.has_anchor =
        (length <= LONGEST_ANCHOR || is_code) && !matches!(own.display, Display::RowGroup | Display::Row);
    if own.position != Position::Absolute {
        return;
    }
    let has_height = own.inset[TOP].is_some() || own.inset[BOTTOM].is_some();
    let is_backdrop = own.effects.background_image.is_some() || element.is_some_and(|node| node.name() == "img");
    if parent.text.has_anchor && (has_height || is_backdrop) && !is_table_part {
        own.float = Float::None;
        return;
    }
    own.position = Position::Relative;
    let [top, right, bottom, left] = std::mem::take(&mut own.inset);
    // A picture that is stretched from the top of the page to its foot has no other height.
    if is_backdrop && top.is_some() && bottom.is_some() {
        own.height.get_or_insert(Length { pixels: 0.0, share: 1.0 });
    }
    // Short text that is pinned to one side, such as a bullet or a line number, goes there as a float.
    if length > LONGEST_SIDE_NOTE || (own.display != Display::Inline && element.is_some()) {
        return;
    }
    own.float = match (left, right) {
        (Some(left), _) if left.of(frame.measure) < frame.measure / 2.0 => Float::Left,
        (None, None) if own.margin[LEFT].of(frame.measure) < 0.0 => Float::Left,
        (None, None) => Float::None,
        _ => Float::Right,
    };
    let (side, inset) = if own.float == Float::Left { (LEFT, left) } else { (RIGHT, right) };
    if let Some(inset) = inset.filter(|_| parent.own.position != Position::Flow) {
        let outside = inset.pixels + own.margin[side].of(0.0) - parent.own.padding[side].pixels;
        own.margin[side] = Margin::Length(Length::pixels(outside.min(0.0)));
    }
}

fn is_off_screen(style: &Style, frame: &Frame) -> bool {
    let is_far = |length: &Length| length.of(frame.measure).abs() > OFF_SCREEN * frame.px();
    let is_speck = |size: Option<Length>| size.is_some_and(|size| size.share == 0.0 && size.pixels <= frame.px());
    let own = &style.own;
    let mut insets = own.inset[LEFT].iter().chain(&own.inset[TOP]).chain(&own.inset[RIGHT]);
    let is_moved_away = insets.any(|inset| inset.pixels < -FARTHEST_NUDGE * style.text.em && is_far(inset));
    let is_clipped = own.clip == Visibility::Hidden || (is_speck(own.width) && is_speck(own.height));
    (own.position != Position::Flow && is_moved_away)
        || (own.position == Position::Absolute && is_clipped)
        || (own.display != Display::Inline
            && style.text.indent.is_some_and(|indent| indent.pixels < -30.0 * style.text.em && is_far(&indent)))
}
