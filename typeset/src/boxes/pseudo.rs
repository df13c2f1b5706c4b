//! Pseudo-elements: first letters, markers, and what stands before and after an element.

use std::ops::Range;
use std::sync::Arc;

use octavo_publication::Node;

use super::build::{Builder, Container};
use super::extent::Part;
use super::{Block, Child, Role};
use crate::css::{Length, Pseudo, Token};
use crate::inline::{Collector, Origin, Paragraph};
use crate::style::*;

/// In ems.
const TALLEST_MARKER: f32 = 1.5;
/// In one `content` value.
const MOST_PICTURES: usize = 8;

impl<'a> Builder<'a> {
    /// Adds a text node, splitting off its first letter if a block is waiting for one.
    pub(super) fn text(&mut self, text: &str, node: Node, style: &Arc<Style>, into: &mut Container) {
        let (text, offset) = self.scope.extent.text(node, text);
        if let Some(label) = self.scope.label.take_if(|_| !text.trim().is_empty()) {
            into.text.text(label, Origin::Generated, &into.style);
        }
        let origin = |skipped: &str| Origin::Text(offset + skipped.chars().count() as u32);
        let Some(letter) = self.first_letter.as_ref().and_then(|_| first_letter(text)) else {
            return into.text.text(text, origin(""), style);
        };

        let Some(matches) = self.first_letter.take() else { return };
        let mut initial = self.cascade.compute(&matches, Some(Pseudo::FirstLetter), style);
        if initial.own.initial_lines.is_some_and(|lines| lines > 1.0) {
            initial.own.float = if style.text.direction == Direction::Rtl { Float::Right } else { Float::Left };
        }
        into.text.text(&text[..letter.start], origin(""), style);
        let from = origin(&text[..letter.start]);
        self.pseudo_box(initial, style, into, |_, style, into| into.text(&text[letter.clone()], from, style));
        into.text.text(&text[letter.end..], origin(&text[..letter.end]), style);
    }

    pub(super) fn pseudo_element(
        &mut self,
        matches: &Matches<'a>,
        pseudo: Pseudo,
        parent: &Arc<Style>,
        into: &mut Container,
    ) {
        if !matches.has(pseudo) || !self.elements.take(1) {
            return;
        }
        let mut style = self.cascade.compute(matches, Some(pseudo), parent);
        // A footnote has the sign that calls it, and its list's counter is not kept.
        let is_own_number = |content: &[Token]| {
            self.scope.extent.part == Part::Footnote
                && content.iter().any(|token| matches!(token, Token::Function(name, _) if name.starts_with("counter")))
        };
        let content = style.own.content.clone().filter(|content| !is_own_number(content));
        let Some(content) = content.filter(|_| style.own.display != Display::None) else { return };
        self.find_pictures(&mut style);
        if pseudo == Pseudo::After && style.own.break_before == Break::Auto && style.has_art() {
            // An ornament closes what it follows, and must not open a page.
            style.own.break_before = Break::Avoid;
        }
        self.generator.count(&style, self.depth);
        self.pseudo_box(style, parent, into, |builder, style, text| {
            builder.generate(&content, matches.node, style, text)
        });
    }

    /// Numbers a list item, and gives its marker unless that goes inside with the text.
    pub(super) fn marker(&mut self, matches: &Matches<'a>, item: &mut Container) -> Option<Arc<Paragraph>> {
        if item.style.own.display != Display::ListItem {
            return None;
        }
        self.generator.next_item(matches.node, self.depth);
        if !self.starts_here(matches.node) {
            return None;
        }
        let mut style = self.cascade.compute(matches, Some(Pseudo::Marker), &item.style);
        style.text.align = Align::End;
        style.text.white_space = WhiteSpace::NoWrap;
        style.own.max_height = Some(Length::pixels(TALLEST_MARKER * style.text.size));
        let style = Arc::new(style);
        let is_inside = style.text.marker_place == MarkerPlace::Inside;
        let mut outside = Collector::default();
        let text = if is_inside { &mut item.text } else { &mut outside };
        let mut pictures = style.text.marker_picture.iter().flat_map(|value| value.iter());
        if let Some(content) = &style.own.content {
            self.generate(content, matches.node, &style, text);
        } else if let Some(picture) = pictures.find_map(|token| self.named_picture(token)) {
            text.picture(picture, Origin::Generated, &style);
        } else {
            text.text(&self.generator.marker(&style.text), Origin::Generated, &style);
        }
        text.text(" ", Origin::Generated, &style);
        outside.finish(&style).map(Arc::new)
    }

    /// Adds the text and the pictures of a `content` value.
    fn generate(&mut self, content: &[Token], node: Node, style: &Arc<Style>, into: &mut Collector) {
        let shown = content.split(Token::is_slash).next().unwrap_or_default();
        self.notice_functions(shown);
        for part in shown.split_inclusive(Token::is_picture).take(MOST_PICTURES) {
            if self.generated_bytes.is_spent() {
                return;
            }
            let text = self.generator.content(part, node, &style.text);
            self.generated_bytes.spend(text.len() as u64);
            into.text(&text, Origin::Generated, style);
            if let Some(picture) = part.last().and_then(|token| self.named_picture(token)) {
                into.picture(picture, Origin::Generated, style);
            }
        }
    }

    /// Adds a pseudo-element, which may be inline, a box on the line, a block or a float.
    fn pseudo_box(
        &mut self,
        mut style: Style,
        parent: &Arc<Style>,
        into: &mut Container,
        fill: impl FnOnce(&mut Self, &Arc<Style>, &mut Collector),
    ) {
        let is_box = self.becomes_box(None, &mut style, parent);
        let style = Arc::new(style);
        if style.is_inline() && !is_box {
            return self.inline(&style, parent, into, |builder, into| fill(builder, &style, &mut into.text));
        }
        let mut collector = Collector::default();
        fill(self, &style, &mut collector);
        let children = collector.finish(&style).map(|paragraph| Child::Text(Arc::new(paragraph), Vec::new()));
        let mut block = Block::new(style, children.into_iter().collect());
        if is_box {
            return self.add_inline_box(block, false, parent, into);
        }
        block.role = initial_role(&block, &into.style);
        self.add(block, into);
    }
}

/// The first letter of `text`, with the punctuation before it and its accents.
fn first_letter(text: &str) -> Option<Range<usize>> {
    let start = text.find(|c: char| !c.is_whitespace())?;
    let (at, letter) = text[start..].char_indices().take(4).find(|(_, c)| c.is_alphanumeric())?;
    let rest = text[start + at + letter.len_utf8()..].trim_start_matches(|c| matches!(c, '\u{300}'..='\u{36f}'));
    Some(start..text.len() - rest.len())
}

/// A float that holds one large letter is a drop capital. Publishers tune its size and line height to some
/// other face, so only the number of lines that they aimed at is kept.
pub(super) fn initial_role(block: &Block, parent: &Style) -> Role {
    let [Child::Text(paragraph, _)] = &*block.children else { return Role::Plain };
    let size = paragraph.runs.iter().map(|run| run.style.text.size).fold(0.0, f32::max) / parent.text.size;
    let is_letter = paragraph.text.chars().count() <= 4 && paragraph.text.contains(char::is_alphanumeric);
    let lines = block.style.own.initial_lines.or((size > 1.7).then_some(size * 0.55 + 0.5));
    match lines {
        Some(lines) if is_letter && block.style.own.float != Float::None => {
            Role::DropCapital(lines.round().clamp(2.0, 6.0))
        }
        _ => Role::Plain,
    }
}
