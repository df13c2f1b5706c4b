//! Finds the declarations that apply to an element, and computes its style from them in order.

use std::collections::BTreeSet;

use octavo_publication::{Document, Node};

use super::adjust::{BodyText, adjust};
use super::computed::*;
use super::declaration::{Declaration, Group, expand};
use super::hints::presentational;
use super::longhand::{Context, Longhand};
use super::sheets::DocumentStyles;
use super::variables::{Expander, Fault, Variables};
use crate::css::{Color, Match, Pseudo, Token, Units, keyword, language, parse_declarations};
use crate::fonts::{FontSpec, Language};
use crate::limits::Limit;
use crate::setup::{Frame, Rect};

/// Counting the root and the body.
const MAX_WRAPPERS: usize = 4;
/// What each longhand that a value with variables turns into counts for, against the limit on those.
const LONGHAND_STEPS: usize = 16;

/// The style sheets of one document, ready to style its elements.
pub(crate) struct Cascade<'a> {
    pub styles: &'a DocumentStyles,
    pub frame: &'a Frame,
    body_text: &'a BodyText,
    /// The style that the root inherits from, which holds every initial value.
    pub initial: Style,
    rem: f32,
    pub exceeded: BTreeSet<Limit>,
}

/// The rules that match an element or its pseudo-elements, weakest first.
#[derive(Clone, Copy)]
pub(crate) struct Matches<'a> {
    pub node: Node<'a>,
    defaults: &'a [Match],
    publishers: &'a [Match],
}

impl Matches<'_> {
    pub fn has(&self, pseudo: Pseudo) -> bool {
        self.defaults.iter().chain(self.publishers).any(|found| found.pseudo == Some(pseudo))
    }
}

impl<'a> Cascade<'a> {
    pub fn new(styles: &'a DocumentStyles, frame: &'a Frame, body_text: &'a BodyText, language: Language) -> Self {
        let rem = frame.em() * body_text.scale;
        let mut initial = Style::anonymous(&TextStyle::new(FontSpec::new(language), rem));
        initial.text.writing_mode = frame.mode;
        initial.text.font.numerals.old_style = language.hyphenation().is_some() && !frame.is_fixed();
        Self { styles, frame, body_text, initial, rem, exceeded: BTreeSet::new() }
    }

    pub fn matches(&self, node: Node<'a>) -> Matches<'a> {
        Matches {
            node,
            defaults: self.styles.default_rules.of(node),
            publishers: self.styles.publishers_rules.of(node),
        }
    }

    /// The way that a document's lines run: as in its body, or in a wrapper round all of that.
    pub fn writing_mode(&mut self, document: &'a Document) -> WritingMode {
        let wrapper = |node: &Node<'a>| {
            let is_shown = |child: &Node| child.text().map_or(child.name() != "head", |text| !text.trim().is_empty());
            let mut children = node.children().filter(is_shown);
            children.next().filter(|only| only.is_element() && children.next().is_none())
        };
        let mut style = self.initial.clone();
        for node in std::iter::successors(Some(document.root()), wrapper).take(MAX_WRAPPERS) {
            let matches = self.matches(node);
            style = self.specified(&matches, None, &style);
        }
        style.text.writing_mode
    }

    /// The style of the element, or of one of its pseudo-elements.
    pub fn compute(&mut self, matches: &Matches, pseudo: Option<Pseudo>, parent: &Style) -> Style {
        let mut style = self.specified(matches, pseudo, parent);
        adjust(&mut style, parent, pseudo.is_none().then_some(matches.node), self.frame, self.body_text);
        style
    }

    fn specified(&mut self, matches: &Matches, pseudo: Option<Pseudo>, parent: &Style) -> Style {
        let element = pseudo.is_none().then_some(matches.node);
        let hints = element.map(presentational).filter(|css| !css.is_empty());
        let hints = hints.map(|css| parse_declarations(&css, &mut self.exceeded));
        let inline =
            element.and_then(|node| node.attribute("style")).map(|css| parse_declarations(css, &mut self.exceeded));
        let styles = self.styles;
        let applies = |found: &&Match| found.pseudo == pseudo;
        let defaults = matches.defaults.iter().filter(applies).map(|found| styles.defaults.declarations(found.rule));
        let publishers = matches.publishers.iter().filter(applies);
        let publishers = publishers.map(|found| styles.sheets[usize::from(found.sheet)].declarations(found.rule));
        let blocks = defaults.chain(&hints).chain(publishers).chain(&inline);
        let mut groups = Vec::with_capacity(2 * (matches.defaults.len() + matches.publishers.len()) + 4);
        let is_used = |group: &&Group| !group.list.is_empty() || group.variables.is_some();
        groups.extend(blocks.clone().map(|block| &block.normal).filter(is_used));
        groups.extend(blocks.map(|block| &block.important).filter(is_used));

        let mut style = Style::anonymous(&parent.text);
        if let Some(tag) = element.and_then(language) {
            style.text.font.language = Language::new(tag);
        }
        let definitions = groups.iter().filter_map(|group| group.variables.clone()).collect();
        style.text.variables = Variables::define(definitions, &parent.text.variables);
        let expansions = self.expand_variables(&groups, style.text.variables.as_deref());
        let px = self.frame.px();
        let Rect { width, height, .. } = self.frame.text_block();
        let units = Units { px, em: parent.text.em, rem: self.rem, width, height };
        let font_units = Units { px: px * self.body_text.scale, ..units };
        let mut context = Context { parent, units, font_units, library: &styles.library };
        for first in [true, false] {
            let mut expansions = expansions.iter();
            for declaration in groups.iter().flat_map(|group| &group.list) {
                let longhands = match declaration {
                    Declaration::Deferred(..) => expansions.next().map_or(&[][..], Vec::as_slice),
                    plain => std::slice::from_ref(plain),
                };
                for longhand in longhands {
                    self.apply(longhand, first, &mut style, &context);
                }
            }
            context.units.em = style.text.em;
        }
        if element.is_some_and(|node| node.parent().is_none()) {
            self.rem = style.text.em;
        }
        style
    }

    /// The longhands of each declaration that has a `var()` in it. One that cannot be expanded is unset.
    fn expand_variables(&mut self, groups: &[&Group], variables: Option<&Variables>) -> Vec<Vec<Declaration>> {
        let mut expander = Expander::new(variables);
        let mut expansions = Vec::new();
        for declaration in groups.iter().flat_map(|group| &group.list) {
            let Declaration::Deferred(name, value) = declaration else { continue };
            let value = expander.expand(value);
            if value == Err(Fault::TooLarge) {
                self.exceeded.insert(Limit::Variables);
            }
            let mut longhands = Vec::new();
            if !expander.is_spent() {
                expand(name, &value.unwrap_or_else(|_| vec![Token::word("unset")]), &mut longhands);
            }
            expander.spend(longhands.len() * LONGHAND_STEPS);
            expansions.push(longhands);
        }
        expansions
    }

    /// Makes a block of a note visible and of the reader's size. The first loses its box, as do those around it.
    pub fn reveal(&self, style: &mut Style, is_first: bool) {
        let Style { text, own } = style;
        if matches!(own.display, Display::Inline | Display::InlineBlock) && own.float == Float::None {
            return;
        }
        text.em = self.frame.em();
        text.size = self.frame.em();
        text.pitch = self.frame.pitch;
        text.visibility = Visibility::Visible;
        if is_first || own.display == Display::None {
            let display =
                if matches!(own.display, Display::ListItem | Display::Row) { own.display } else { Display::Block };
            let counter_reset = own.counter_reset.take();
            let counter_increment = own.counter_increment.take();
            *own = BoxStyle { display, counter_reset, counter_increment, ..BoxStyle::default() };
            text.color = Color::BLACK;
            text.backdrop = Color::WHITE;
            text.indent = None;
        }
    }

    /// Applies a declaration if it belongs to this pass: `first` is for those that others depend on.
    fn apply(&self, declaration: &Declaration, first: bool, style: &mut Style, context: &Context) {
        match declaration {
            Declaration::Longhand(longhand, value) if longhand.comes_first() == first => {
                self.set(longhand.turned(self.frame.mode), value, style, context);
            }
            Declaration::Logical(longhands, value) if !first => {
                self.set(longhands[usize::from(style.text.direction == Direction::Rtl)], value, style, context);
            }
            _ => {}
        }
    }

    fn set(&self, longhand: &Longhand, value: &[Token], style: &mut Style, context: &Context) {
        match keyword(value) {
            Some("inherit") => (longhand.copy)(style, context.parent),
            Some("unset" | "revert") if longhand.inherited => (longhand.copy)(style, context.parent),
            Some("initial" | "unset" | "revert") => (longhand.copy)(style, &self.initial),
            _ => {
                (longhand.apply)(style, value, context);
            }
        }
    }
}
