//! Where the reader's wishes, and the needs of a page, overrule what the cascade computed.

use std::sync::Arc;

use octavo_publication::Node;

use super::computed::*;
use crate::css::{Color, Length, previous_element};
use crate::fonts::Families;
use crate::setup::Frame;

/// No text is smaller than this share of the reader's size, unless it is ruby.
const SMALLEST_TEXT: f32 = 0.55;
/// An offset of more than this many CSS pixels is meant to push content out of sight.
const OFF_SCREEN: f32 = 900.0;
/// In characters.
const LONGEST_SIDE_NOTE: u32 = 40;

/// How the publisher sets most of the book's text, which the reader's size and face replace.
#[derive(Clone, Debug)]
pub(crate) struct BodyText {
    /// Every font size is multiplied by this.
    pub scale: f32,
    /// These families give way to the book face.
    pub families: Option<Families>,
    /// The installed family that takes the book face's place.
    pub installed: Option<Arc<str>>,
    pub justify: bool,
    pub hyphenate: bool,
}

impl BodyText {
    pub const AS_PUBLISHED: Self = Self { scale: 1.0, families: None, installed: None, justify: true, hyphenate: true };
}

pub(super) fn adjust(style: &mut Style, parent: &Style, element: Option<Node>, frame: &Frame, body_text: &BodyText) {
    if frame.is_fixed() {
        keep_as_published(style, element);
    } else {
        suit_reader(style, element, frame, body_text);
        size_by_parent(style, parent);
    }
    style.text.font.orientation = if style.text.is_vertical() { style.text.orientation } else { Orientation::Sideways };
    for border in style.own.border.iter_mut().filter(|border| border.stroke == Stroke::None) {
        border.width = 0.0;
    }
    // Arabic letters join, and spacing would break their strokes.
    if style.text.font.language.is_right_to_left() && !matches!(style.text.font.language.primary(), "he" | "yi") {
        style.text.letter_spacing = 0.0;
    }
    // Spaced letters cannot be joined, and a ligature in a fixed-width face breaks its columns.
    style.text.font.ligatures &=
        style.text.letter_spacing == 0.0 && style.text.font.families.generic != crate::fonts::Generic::Mono;

    let background = style.background();
    if background.over(parent.text.backdrop) == parent.text.backdrop && !frame.is_fixed() {
        style.own.background = None;
    }
    style.text.backdrop = background.over(parent.text.backdrop);
    if style.is_inline() {
        if style.own.background.is_some() {
            style.text.highlight = background;
        }
        style.text.decoration.under |= style.own.border[BOTTOM].width > 0.0;
        style.text.decoration.over |= style.own.border[TOP].width > 0.0;
        style.text.rise = (parent.text.rise + rise(style, parent)).clamp(-parent.text.size, parent.text.size);
        // Figures that are raised or lowered have no lower case to blend with.
        style.text.font.numerals.old_style &=
            !matches!(style.own.vertical_align, VerticalAlign::Super | VerticalAlign::Sub);
    } else {
        style.text.highlight = Color::CLEAR;
        style.text.rise = 0.0;
    }
}

fn keep_as_published(Style { text, own }: &mut Style, element: Option<Node>) {
    // What these say of overflow is said of the page, which always clips.
    if element.is_some_and(|node| matches!(node.name(), "html" | "body")) {
        own.fixed.overflow = Overflow::Visible;
    }
    text.size = text.em.max(0.01);
    text.pitch = match text.line_height {
        LineHeight::Normal => 1.2 * text.size,
        LineHeight::Ems(ems) => ems * text.size,
        LineHeight::Pixels(pixels) => pixels,
    }
    .clamp(0.01, 1e5);
    if own.position == Position::Absolute {
        own.float = Float::None;
    }
}

fn suit_reader(style: &mut Style, element: Option<Node>, frame: &Frame, body_text: &BodyText) {
    // A horizontal phrase in a vertical line is how tate-chu-yoko was once asked for.
    if frame.mode != WritingMode::Horizontal && !style.text.is_vertical() && style.is_inline() {
        style.text.combine = Combine::All;
    }
    style.text.writing_mode = frame.mode;
    if body_text.families.as_ref() == Some(&style.text.font.families) {
        style.text.font.families = Families::default();
    }
    if body_text.installed.is_some() && style.text.font.families == Families::default() {
        style.text.font.families.installed.clone_from(&body_text.installed);
    }
    if !body_text.justify && style.text.align == Align::Justify {
        style.text.align = Align::Start;
    }
    if !body_text.hyphenate && style.text.hyphens == Hyphens::Auto {
        style.text.hyphens = Hyphens::Manual;
    }
    match element.map(Node::name) {
        // The page has its own margins, paper and ink.
        Some("html" | "body") => {
            style.own = BoxStyle {
                display: Display::Block,
                counter_reset: style.own.counter_reset.take(),
                ..BoxStyle::default()
            }
        }
        Some("p") => space_paragraph(style, element),
        _ => {}
    }
    if element.is_some_and(|node| matches!(node.name(), "html" | "body")) {
        style.text.color = Color::BLACK;
    }
    // Inline text that is pinned to one side, such as a line or page number, goes there as a float.
    if style.own.position == Position::Absolute && style.own.display == Display::Inline {
        style.own.float = match [style.own.inset[LEFT], style.own.inset[RIGHT]] {
            _ if element.is_some_and(|node| node.end_offset().0 - node.offset().0 > LONGEST_SIDE_NOTE) => Float::None,
            [Some(left), _] if left.of(frame.measure) < frame.measure / 2.0 => Float::Left,
            [None, None] => Float::None,
            _ => Float::Right,
        };
    }
    if is_off_screen(style, frame) {
        style.own.display = Display::None;
    }
    if style.own.position == Position::Absolute {
        style.own.position = Position::Flow;
    }
    size_text(style, frame);
}

/// Layout ignores a block's height and an inline block's width, so percentages of those are worked out here.
fn size_by_parent(style: &mut Style, parent: &Style) {
    let width = parent.own.width.filter(|_| parent.is_inline() && parent.own.display == Display::InlineBlock);
    for (size, whole) in [(&mut style.own.width, width), (&mut style.own.height, parent.own.height)] {
        if let Some(whole) = whole.filter(|whole| whole.share == 0.0) {
            *size = size.map(|size| Length::pixels(size.of(whole.pixels)));
        }
    }
}

fn size_text(style: &mut Style, frame: &Frame) {
    let text = &mut style.text;
    let smallest = if style.own.display == Display::RubyText { 0.4 } else { SMALLEST_TEXT } * frame.em();
    let relative = text.em / frame.em();
    text.size = if (relative - 1.0).abs() < 0.02 { frame.em() } else { text.em.clamp(smallest, frame.largest_text()) };
    let house = frame.pitch / frame.em();
    let leading = match text.line_height {
        // Running text keeps the reader's leading; display sizes need less of it.
        _ if relative < 1.12 => house,
        LineHeight::Normal => house * if relative < 1.6 { 0.93 } else { 0.86 },
        LineHeight::Ems(ems) => ems,
        LineHeight::Pixels(pixels) => pixels / text.em,
    };
    text.pitch = (leading.clamp(1.05, house.max(2.0)) * text.size).round();
}

fn rise(style: &Style, parent: &Style) -> f32 {
    let outer = parent.text.size;
    let own = style.text.size;
    let aligned = match style.own.vertical_align {
        VerticalAlign::Baseline => 0.0,
        VerticalAlign::Super => 0.34 * outer,
        VerticalAlign::Sub => -0.16 * outer,
        VerticalAlign::Top => 0.75 * (outer - own),
        VerticalAlign::Middle => 0.25 * (outer - own),
        VerticalAlign::Bottom => -0.25 * (outer - own),
        VerticalAlign::Raised(pixels) => pixels,
    };
    let inset =
        |side: usize| style.own.inset[side].filter(|_| style.own.position == Position::Relative).map(|l| l.pixels);
    aligned + inset(TOP).map(|top| -top).or(inset(BOTTOM)).unwrap_or(0.0)
}

/// Paragraphs are told apart by an indent, unless the publisher has another way or has ruled that one out.
fn space_paragraph(style: &mut Style, element: Option<Node>) {
    let follows_paragraph = || {
        let before = std::iter::successors(element, |node| previous_element(*node)).skip(1).take(4);
        let is_anchor = |name| matches!(name, "a" | "span");
        before.map(Node::name).find(|name| !is_anchor(name)).is_some_and(|name| matches!(name, "p" | "div" | "aside"))
    };
    if style.own.margin[TOP] != Margin::Unset || style.own.margin[BOTTOM] != Margin::Unset || !follows_paragraph() {
        return;
    }
    let can_indent = matches!(style.text.align, Align::Justify | Align::Start | Align::Left);
    match style.text.indent {
        // An ideographic space is the author's own indent.
        None if element
            .and_then(Node::first_child)
            .and_then(Node::text)
            .is_some_and(|text| text.starts_with('\u{3000}')) => {}
        None if can_indent => {
            style.text.indent = Some(Length::pixels(style.text.font.language.indent() * style.text.em))
        }
        Some(indent) if can_indent && indent.of(100.0) != 0.0 => {}
        _ => style.own.margin[TOP] = Margin::Length(Length::pixels(0.7 * style.text.em)),
    }
}

fn is_off_screen(style: &Style, frame: &Frame) -> bool {
    let is_far = |length: &Length| length.of(frame.measure).abs() > OFF_SCREEN * frame.px();
    let is_speck = |size: Option<Length>| size.is_some_and(|size| size.share == 0.0 && size.pixels <= frame.px());
    let own = &style.own;
    let is_moved_away =
        own.inset[LEFT].iter().chain(&own.inset[TOP]).chain(&own.inset[RIGHT]).any(|l| l.pixels < 0.0 && is_far(l));
    let is_clipped = own.clip == Visibility::Hidden || (is_speck(own.width) && is_speck(own.height));
    (own.position != Position::Flow && is_moved_away)
        || (own.position == Position::Absolute && is_clipped)
        || (own.display != Display::Inline
            && style.text.indent.is_some_and(|indent| indent.pixels < -30.0 * style.text.em && is_far(&indent)))
}
