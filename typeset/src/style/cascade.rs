//! Finds the declarations that apply to an element, and computes its style from them in order.

use std::sync::Arc;

use octavo_publication::{Document, Node, NodeId};
use rustc_hash::FxHashMap;
use selectors::context::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode, SelectorCaches,
};
use selectors::matching::matches_selector;

use super::adjust::{BodyText, adjust};
use super::computed::*;
use super::declaration::{Declaration, expand};
use super::hints::presentational;
use super::longhand::{Context, Longhand};
use super::sheets::{BROWSER, HOUSE};
use crate::css::{Color, Pseudo, Rule, Sheet, StyledElement, Token, Units, keyword, parse_declarations};
use crate::fonts::{FontLibrary, FontSpec, Language};
use crate::setup::{Frame, Rect};

/// The most tokens, and the longest chain of variables, that one value may expand to.
const MAX_EXPANSION: usize = 512;
const MAX_VARIABLE_DEPTH: usize = 16;
/// Counting the root and the body.
const MAX_WRAPPERS: usize = 4;

/// The style sheets of one document, ready to style its elements.
pub(crate) struct Cascade<'a> {
    pub sheets: &'a [Arc<Sheet>],
    library: &'a FontLibrary,
    pub frame: &'a Frame,
    body_text: &'a BodyText,
    /// The style that the root inherits from, which holds every initial value.
    pub initial: Style,
    rem: f32,
    caches: SelectorCaches,
    /// For the children of one parent that have one name and no attributes, as a chapter's paragraphs do: the rules
    /// that match them all, and those that depend on position.
    shortlists: FxHashMap<(NodeId, &'a str), Vec<(Rank, &'a Rule)>>,
}

/// The rules that match an element or its pseudo-elements, weakest first.
#[derive(Clone)]
pub(crate) struct Matches<'a> {
    pub node: Node<'a>,
    rules: Vec<(Rank, &'a Rule)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_publishers: bool,
    specificity: u32,
    sheet: usize,
    rule: usize,
}

impl Matches<'_> {
    pub fn has(&self, pseudo: Pseudo) -> bool {
        self.rules.iter().any(|(_, rule)| rule.pseudo == Some(pseudo))
    }
}

impl<'a> Cascade<'a> {
    pub fn new(
        sheets: &'a [Arc<Sheet>],
        library: &'a FontLibrary,
        frame: &'a Frame,
        body_text: &'a BodyText,
        language: Language,
    ) -> Self {
        let rem = frame.em() * body_text.scale;
        let mut initial = Style::anonymous(&TextStyle::new(FontSpec::new(language), rem));
        initial.text.writing_mode = frame.mode;
        initial.text.font.numerals.old_style = language.hyphenation().is_some() && !frame.is_fixed();
        Self {
            sheets,
            library,
            frame,
            body_text,
            initial,
            rem,
            caches: SelectorCaches::default(),
            shortlists: FxHashMap::default(),
        }
    }

    pub fn matches(&mut self, node: Node<'a>) -> Matches<'a> {
        let Self { sheets, shortlists, caches, frame, .. } = self;
        let defaults = if frame.is_fixed() { &*BROWSER } else { &*HOUSE };
        let shortlist = |caches: &mut SelectorCaches| {
            let mut rules = Vec::new();
            for (sheet_number, sheet) in
                std::iter::once(defaults).chain(sheets.iter().map(|sheet| &**sheet)).enumerate()
            {
                sheet.candidates(StyledElement(node), |number, rule| {
                    if rule.is_positional || is_match(rule, node, caches) {
                        let specificity = rule.selector.specificity();
                        rules.push((
                            Rank { is_publishers: sheet_number > 0, specificity, sheet: sheet_number, rule: number },
                            rule,
                        ));
                    }
                });
            }
            rules.sort_unstable_by_key(|(rank, _)| *rank);
            rules
        };
        let mut rules = match node.parent().filter(|_| node.attributes().next().is_none()) {
            Some(parent) => shortlists.entry((parent.id(), node.name())).or_insert_with(|| shortlist(caches)).clone(),
            None => shortlist(caches),
        };
        rules.retain(|(_, rule)| !rule.is_positional || is_match(rule, node, caches));
        Matches { node, rules }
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
        let hints = element.map(presentational).filter(|css| !css.is_empty()).map(|css| parse_declarations(&css));
        let inline = element.and_then(|node| node.attribute("style")).map(parse_declarations);
        let from = |publishers| {
            let rules = matches
                .rules
                .iter()
                .filter(move |(rank, rule)| rank.is_publishers == publishers && rule.pseudo == pseudo);
            rules.map(|(_, rule)| &*rule.declarations)
        };
        let blocks = from(false).chain(&hints).chain(from(true)).chain(&inline);
        let normal = blocks.clone().flat_map(|block| &block.normal);
        let declarations: Vec<_> = normal.chain(blocks.flat_map(|block| &block.important)).collect();

        let mut style = Style::anonymous(&parent.text);
        if let Some(tag) = element.and_then(|node| StyledElement(node).language()) {
            style.text.font.language = Language::new(tag);
        }
        define_variables(&mut style, &declarations);
        let px = self.frame.px();
        let Rect { width, height, .. } = self.frame.text_block();
        let units = Units { px, em: parent.text.em, rem: self.rem, width, height };
        let font_units = Units { px: px * self.body_text.scale, ..units };
        let mut context = Context { parent, units, font_units, library: self.library };
        for first in [true, false] {
            for declaration in &declarations {
                self.apply(declaration, first, &mut style, &context);
            }
            context.units.em = style.text.em;
        }
        if element.is_some_and(|node| node.parent().is_none()) {
            self.rem = style.text.em;
        }
        style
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
            Declaration::Deferred(name, value) => {
                let value = substitute(value, style.text.variables.as_deref(), 0, &mut { MAX_EXPANSION });
                let mut expanded = Vec::new();
                expand(name, &value.unwrap_or_else(|| vec![Token::word("unset")]), &mut expanded);
                for declaration in &expanded {
                    self.apply(declaration, first, style, context);
                }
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

fn is_match(rule: &Rule, node: Node, caches: &mut SelectorCaches) -> bool {
    let mode = if rule.pseudo.is_some() { MatchingMode::ForStatelessPseudoElement } else { MatchingMode::Normal };
    let flags = NeedsSelectorFlags::No;
    let invalidation = MatchingForInvalidation::No;
    let mut context = MatchingContext::new(mode, None, caches, QuirksMode::NoQuirks, flags, invalidation);
    matches_selector(&rule.selector, 0, None, StyledElement(node), &mut context)
}

fn define_variables(style: &mut Style, declarations: &[&Declaration]) {
    for declaration in declarations {
        if let Declaration::Custom(name, value) = declaration
            && style.text.variables.as_ref().is_none_or(|variables| variables.get(name) != Some(value))
        {
            Arc::make_mut(style.text.variables.get_or_insert_default()).insert(name.clone(), value.clone());
        }
    }
}

/// Replaces each `var()`, or fails if one is undefined, circular or too large.
fn substitute(value: &[Token], variables: Option<&Variables>, depth: usize, budget: &mut usize) -> Option<Vec<Token>> {
    let mut out = Vec::new();
    for token in value {
        *budget = budget.checked_sub(token.weight()).filter(|_| depth < MAX_VARIABLE_DEPTH)?;
        match token {
            Token::Function(name, arguments) if &**name == "var" => {
                let defined =
                    variables.zip(arguments.first()?.ident()).and_then(|(variables, name)| variables.get(name));
                out.extend(substitute(
                    defined.map(|value| &**value).or(arguments.get(2..))?,
                    variables,
                    depth + 1,
                    budget,
                )?);
            }
            Token::Function(name, arguments) => {
                out.push(Token::Function(name.clone(), substitute(arguments, variables, depth + 1, budget)?));
            }
            _ => out.push(token.clone()),
        }
    }
    Some(out)
}
