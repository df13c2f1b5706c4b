//! Where the reader's wishes, and the needs of a page, overrule what the cascade computed.

use std::sync::Arc;

use octavo_publication::Node;

use super::computed::*;
use super::position;
use crate::css::{Color, Length, previous_element};
use crate::fonts::{Families, Generic};
use crate::note::is_classed;
use crate::setup::Frame;
use crate::typography::{Paragraphs, Typography};

/// No text is smaller than this share of the reader's size, unless it is ruby.
const SMALLEST_TEXT: f32 = 0.55;
/// The leading of code, before the reader's line spacing. It has no tall marks, whatever the language round it.
const CODE_LEADING: f32 = 1.34;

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
    pub line_spacing: f32,
    pub typography: Typography,
}

impl BodyText {
    pub const AS_PUBLISHED: Self = Self {
        scale: 1.0,
        families: None,
        installed: None,
        justify: true,
        hyphenate: true,
        line_spacing: 1.0,
        typography: Typography::DEFAULT,
    };
}

pub(super) fn adjust(style: &mut Style, parent: &Style, element: Option<Node>, frame: &Frame, body_text: &BodyText) {
    if frame.is_fixed() {
        keep_as_published(style, element);
    } else {
        suit_reader(style, parent, element, frame, body_text);
        size_by_parent(style, parent);
    }
    add_readers_weight_and_spacing(&mut style.text, body_text.typography);
    style.text.font.orientation = if style.text.is_vertical() { style.text.orientation } else { Orientation::Sideways };
    for border in style.own.border.iter_mut().filter(|border| border.stroke == Stroke::None) {
        border.width = 0.0;
    }
    // Arabic letters join, and spacing would break their strokes.
    if style.text.font.language.is_right_to_left() && !matches!(style.text.font.language.primary(), "he" | "yi") {
        style.text.letter_spacing = 0.0;
    }
    // Spaced letters cannot be joined, and a ligature in a fixed-width face breaks its columns.
    style.text.font.ligatures &= style.text.letter_spacing == 0.0 && style.text.font.families.generic != Generic::Mono;

    let background = style.background();
    // White on white shows nothing, unless there is a picture or a border for it to cover.
    let may_cover = frame.is_fixed() || parent.text.is_over_art || style.own.position == Position::Absolute;
    if background.over(parent.text.backdrop) == parent.text.backdrop && !may_cover {
        style.own.background = None;
    }
    style.text.is_over_art = style.has_art() || (parent.text.is_over_art && background.is_clear());
    style.text.backdrop = background.over(parent.text.backdrop);
    if style.is_inline() {
        if style.own.background.is_some() {
            style.text.highlight = background;
        }
        let [top, right, bottom, left] = style.own.border;
        if left.width > 0.0 || right.width > 0.0 {
            style.text.outline = Some(Arc::new([top, bottom]));
        } else {
            style.text.decoration.under |= bottom.width > 0.0;
            style.text.decoration.over |= top.width > 0.0;
        }
        style.text.rise = (parent.text.rise + rise(style, parent)).clamp(-parent.text.size, parent.text.size);
        // Figures that are raised or lowered have no lower case to blend with.
        style.text.font.numerals.old_style &=
            !matches!(style.own.vertical_align, VerticalAlign::Super | VerticalAlign::Sub);
    } else {
        style.text.highlight = Color::CLEAR;
        style.text.outline = None;
        style.text.rise = 0.0;
    }
}

fn add_readers_weight_and_spacing(text: &mut TextStyle, typography: Typography) {
    text.font.weight = (text.published.weight + typography.weight.gain()).min(1000);
    text.letter_spacing = text.published.letter_spacing;
    if text.font.families.generic != Generic::Mono {
        text.letter_spacing += typography.letter_spacing.ems() * text.size;
    }
}

fn keep_as_published(Style { text, own }: &mut Style, element: Option<Node>) {
    // What these say of overflow is said of the page, which always clips.
    if element.is_some_and(|node| matches!(node.name(), "html" | "body")) {
        own.effects.overflow = Overflow::Visible;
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

fn suit_reader(style: &mut Style, parent: &Style, element: Option<Node>, frame: &Frame, body_text: &BodyText) {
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
    if style.text.font.families.generic == Generic::Mono && element.is_some_and(is_listing) {
        style.text.is_in_listing = true;
        style.text.align = if style.text.align == Align::Justify { Align::Start } else { style.text.align };
        style.text.hyphens = Hyphens::None;
    }
    match element.map(Node::name) {
        // The page has its own margins, paper and ink.
        Some("html" | "body") => {
            style.own = BoxStyle {
                display: Display::Block,
                counter_reset: style.own.counter_reset.take(),
                effects: std::mem::take(&mut style.own.effects),
                ..BoxStyle::default()
            }
        }
        Some("p") if !parent.text.holds_items && style.own.inner == Inner::Flow && !style.text.is_code() => {
            space_paragraph(style, element, body_text.typography.paragraphs)
        }
        _ => {}
    }
    if element.is_some_and(|node| matches!(node.name(), "html" | "body")) {
        style.text.color = Color::BLACK;
    }
    if parent.text.holds_items && style.own.inner != Inner::Contents {
        make_item(&mut style.own);
    }
    style.text.holds_items = match style.own.inner {
        Inner::Flex | Inner::Grid => true,
        Inner::Contents => parent.text.holds_items,
        Inner::Flow => false,
    };
    position::settle(style, parent, element, frame);
    // A paragraph's indent is not meant for the small boxes within it.
    let is_small_box = style.own.display == Display::InlineBlock || style.own.position == Position::Absolute;
    if is_small_box && style.text.indent == parent.text.indent {
        style.text.indent = None;
    }
    style.text.opacity *= 1.0 - style.own.effects.transparency;
    if style.text.opacity == 0.0 {
        style.text.visibility = Visibility::Hidden;
    }
    size_text(style, frame, body_text);
}

/// Publishers often set code as paragraphs, which they indent with spaces that do not break.
fn is_listing(element: Node) -> bool {
    matches!(element.name(), "p" | "div") && is_classed(element, &["code", "listing"])
}

fn make_item(own: &mut BoxStyle) {
    own.is_item = true;
    own.float = Float::None;
    if !matches!(own.display, Display::None | Display::Table | Display::ListItem | Display::Flex) {
        own.display = Display::Block;
    }
}

/// Layout mostly ignores a block's height, so a percentage of one is worked out here.
fn size_by_parent(style: &mut Style, parent: &Style) {
    if let Some(whole) = parent.own.height.filter(|whole| whole.share == 0.0) {
        style.own.height = style.own.height.map(|height| Length::pixels(height.of(whole.pixels)));
    }
}

fn size_text(style: &mut Style, frame: &Frame, body_text: &BodyText) {
    let text = &mut style.text;
    let smallest = if style.own.display == Display::RubyText { 0.4 } else { SMALLEST_TEXT } * frame.em();
    let relative = text.em / frame.em();
    text.size = if (relative - 1.0).abs() < 0.02 { frame.em() } else { text.em.clamp(smallest, frame.largest_text()) };
    let house = frame.pitch / frame.em();
    let house = if text.is_code() { house.min(CODE_LEADING * body_text.line_spacing + 0.03) } else { house };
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
fn space_paragraph(style: &mut Style, element: Option<Node>, wish: Paragraphs) {
    let follows_paragraph = || {
        let before = std::iter::successors(element, |node| previous_element(*node)).skip(1).take(4);
        let is_anchor = |name| matches!(name, "a" | "span");
        before.map(Node::name).find(|name| !is_anchor(name)).is_some_and(|name| matches!(name, "p" | "div" | "aside"))
    };
    if wish != Paragraphs::AsPublished && is_running_text(style) {
        return restyle_paragraph(style, wish, follows_paragraph());
    }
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

/// Centred lines, hanging indents, boxes and headings keep the spacing that they were designed with.
fn is_running_text(style: &Style) -> bool {
    matches!(style.text.align, Align::Justify | Align::Start | Align::Left)
        && style.text.indent.is_none_or(|indent| indent.of(100.0) >= 0.0)
        && !style.text.indented_lines.hanging
        && !style.is_decorated()
        && style.own.break_after != Break::Avoid
}

fn restyle_paragraph(Style { text, own }: &mut Style, wish: Paragraphs, follows_paragraph: bool) {
    let (indent, gap) = match wish {
        _ if !follows_paragraph => (0.0, 0.0),
        Paragraphs::Spaced => (0.0, 0.7),
        _ => (text.font.language.indent(), 0.0),
    };
    // More than the gap that any publisher parts paragraphs with is a change of scene, and stays.
    let is_a_pause = |margin: Margin| margin.of(0.0) > 1.25 * text.em;
    if !is_a_pause(own.margin[BOTTOM]) {
        own.margin[BOTTOM] = Margin::Length(Length::ZERO);
    }
    let opens_scene = is_a_pause(own.margin[TOP]);
    if follows_paragraph && !opens_scene {
        own.margin[TOP] = Margin::Length(Length::pixels(gap * text.em));
    }
    text.indent = Some(Length::pixels(if opens_scene { 0.0 } else { indent * text.em }));
}
