//! Pseudo-elements: first letters, markers, and what stands before and after an element.

use std::ops::Range;
use std::sync::Arc;

use octavo_publication::Node;

use super::build::{Builder, Container};
use super::{Block, Child, Role};
use crate::css::{Pseudo, Token};
use crate::inline::{Collector, Origin, Paragraph};
use crate::style::*;

impl<'a> Builder<'a> {
    /// Adds a text node, splitting off its first letter if a block is waiting for one.
    pub(super) fn text(&mut self, text: &str, node: Node, style: &Arc<Style>, into: &mut Container) {
        let (text, offset) = self.scope.extent.text(node, text);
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
        self.styled_text(&text[letter.clone()], origin(&text[..letter.start]), Arc::new(initial), into);
        into.text.text(&text[letter.end..], origin(&text[..letter.end]), style);
    }

    pub(super) fn pseudo_element(
        &mut self,
        matches: &Matches<'a>,
        pseudo: Pseudo,
        parent: &Style,
        into: &mut Container,
    ) {
        if !matches.has(pseudo) || !self.elements.take(1) {
            return;
        }
        let style = Arc::new(self.cascade.compute(matches, Some(pseudo), parent));
        if let Some(content) = style.own.content.as_ref().filter(|_| style.own.display != Display::None) {
            self.generator.count(&style, self.depth);
            let text = self.generate(content, matches.node, &style.text);
            self.styled_text(&text, Origin::Generated, style.clone(), into);
        }
    }

    /// Numbers a list item, and gives its marker unless that goes inside with the text.
    pub(super) fn marker(&mut self, matches: &Matches<'a>, item: &mut Container) -> Option<Arc<Paragraph>> {
        if item.style.own.display != Display::ListItem {
            return None;
        }
        self.generator.next_item(matches.node, self.depth);
        let mut style = self.cascade.compute(matches, Some(Pseudo::Marker), &item.style);
        style.text.align = Align::End;
        style.text.white_space = WhiteSpace::NoWrap;
        let text = match &style.own.content {
            _ if !self.starts_here(matches.node) => return None,
            Some(content) => self.generate(content, matches.node, &style.text),
            None => self.generator.marker(&style.text),
        };
        if style.text.marker_place == MarkerPlace::Inside {
            item.text.text(&(text + " "), Origin::Generated, &Arc::new(style));
            return None;
        }
        Collector::plain(&text, &Arc::new(style)).map(Arc::new)
    }

    fn generate(&mut self, content: &[Token], node: Node, style: &TextStyle) -> String {
        if self.generated_bytes.is_spent() {
            return String::new();
        }
        let text = self.generator.content(content, node, style);
        self.generated_bytes.spend(text.len() as u64);
        text
    }

    /// Adds a pseudo-element, which may be inline, a block or a float.
    fn styled_text(&mut self, text: &str, origin: Origin, style: Arc<Style>, into: &mut Container) {
        if style.is_inline() {
            return self.inline(&style, into, |_, into| into.text.text(text, origin, &style));
        }
        let mut collector = Collector::default();
        collector.text(text, origin, &style);
        let children = collector.finish(&style).map(|paragraph| Child::Text(Arc::new(paragraph), Vec::new()));
        let mut block = Block::new(style, children.into_iter().collect());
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
