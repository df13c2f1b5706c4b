//! A style sheet, with its conditions decided and its rules indexed for matching.

use std::collections::BTreeSet;
use std::sync::Arc;

use cssparser::{
    AtRuleParser, CowRcStr, Delimiter, ParseError, Parser, ParserState, QualifiedRuleParser, StyleSheetParser,
};
use octavo_publication::{Href, Publication};
use selectors::parser::{Combinator, Component, ParseRelative, Selector, SelectorList};

use super::index::Index;
use super::media::condition;
use super::selector::{self, BookSelectors, Namespaces};
use super::{Pseudo, Token, Viewport, token};
use crate::limits::{self, Limit};
use crate::style::{Declarations, is_supported};

/// Each drawing is given the rules that may paint it, so no more bytes of them are kept.
const MAX_SVG_RULES: usize = 8 << 10;
/// The files that one `@font-face` may offer.
const MAX_FONT_SOURCES: usize = 8;

#[derive(Default)]
pub(crate) struct Sheet {
    pub(super) rules: Vec<Rule>,
    pub(super) index: Index,
    /// The sheets that come before it.
    pub imports: Vec<Href>,
    pub font_faces: Vec<FontFaceRule>,
    /// The text of the rules that paint drawings, for those that stand in the document.
    pub svg_rules: String,
    pub has_counters: bool,
    /// Whether a rule sets `display` in a state that a page never has.
    pub reveals: bool,
    /// Whether it may read differently in another viewport.
    pub asks_size: bool,
    /// How many selectors' parts, declarations and tokens it holds.
    pub items: usize,
    pub exceeded: BTreeSet<Limit>,
}

pub(super) struct Rule {
    pub selector: Selector<BookSelectors>,
    pub pseudo: Option<Pseudo>,
    pub declarations: Arc<Declarations>,
    pub reach: Reach,
}

/// How much a selector looks at.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    /// Its subject's name, attributes and ancestors, so it cannot tell like siblings apart.
    Subject,
    /// Also whether the subject is the first or last, and the name and attributes of the element before it.
    Neighbours,
    Farther,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FontFaceRule {
    /// In lower case.
    pub family: String,
    pub sources: Vec<Href>,
    /// The lightest and the heaviest that it stands for.
    pub weights: [u16; 2],
    pub italic: bool,
}

impl FontFaceRule {
    pub fn nearest_weight(&self, weight: u16) -> u16 {
        weight.min(self.weights[1]).max(self.weights[0])
    }
}

impl Sheet {
    /// `place` is the book and the file that URLs are relative to.
    pub fn parse(text: &str, place: Option<(&Publication, &Href)>, viewport: Viewport) -> Self {
        let mut reader = Reader { sheet: Self::default(), place, viewport, namespaces: Namespaces::default() };
        if token::is_too_deep(&mut Parser::new(text), 0) {
            reader.sheet.exceeded.insert(Limit::CssNesting);
        }
        reader.read_rules(&mut Parser::new(text));
        reader.sheet
    }

    pub fn declarations(&self, rule: u32) -> &Declarations {
        &self.rules[rule as usize].declarations
    }

    fn add(&mut self, selector: &Selector<BookSelectors>, declarations: &Arc<Declarations>) {
        let size = selector::size(selector);
        let pseudo = selector.pseudo_element().copied();
        if size > limits::SELECTOR_PARTS {
            self.exceeded.insert(Limit::SelectorSize);
        } else if pseudo != Some(Pseudo::Unprinted) && declarations.items > 0 {
            self.items += 1 + size;
            self.index.add(self.rules.len() as u32, selector::parts(selector));
            self.rules.push(Rule {
                selector: selector.clone(),
                pseudo,
                declarations: declarations.clone(),
                reach: reach(selector::parts(selector)),
            });
        }
    }
}

fn reach(parts: &[selector::Part]) -> Reach {
    let mut most = Reach::Subject;
    for (index, part) in parts.iter().enumerate() {
        most = most.max(match part {
            Component::Combinator(Combinator::Child | Combinator::Descendant) => break,
            Component::Combinator(Combinator::NextSibling) => {
                let is_near = reach(&parts[index + 1..]) == Reach::Subject;
                return most.max(if is_near { Reach::Neighbours } else { Reach::Farther });
            }
            Component::LocalName(_)
            | Component::ID(_)
            | Component::Class(_)
            | Component::ExplicitUniversalType
            | Component::DefaultNamespace(_)
            | Component::Namespace(..)
            | Component::PseudoElement(_)
            | Component::Combinator(Combinator::PseudoElement)
            | Component::AttributeInNoNamespaceExists { .. }
            | Component::AttributeInNoNamespace { .. }
            | Component::AttributeOther(_)
            | Component::Root
            | Component::NonTSPseudoClass(_) => Reach::Subject,
            Component::Nth(nth) if !nth.ty.is_of_type() && (nth.an_plus_b.0, nth.an_plus_b.1) == (0, 1) => {
                Reach::Neighbours
            }
            Component::Is(list) | Component::Where(list) | Component::Negation(list) => {
                list.slice().iter().map(|inner| reach(selector::parts(inner))).fold(Reach::Subject, Reach::max)
            }
            _ => return Reach::Farther,
        });
    }
    most
}

/// Reads a `style` attribute.
pub(crate) fn parse_declarations(text: &str, exceeded: &mut BTreeSet<Limit>) -> Declarations {
    let declarations = read_declarations(&mut Parser::new(text), limits::ATTRIBUTE_ITEMS, exceeded, |_| None);
    if declarations.items > limits::ATTRIBUTE_ITEMS {
        exceeded.insert(Limit::AttributeItems);
    }
    declarations
}

/// Stops once they hold more than `room` items.
fn read_declarations(
    input: &mut Parser,
    room: usize,
    exceeded: &mut BTreeSet<Limit>,
    resolve: impl Fn(&str) -> Option<Href>,
) -> Declarations {
    let mut declarations = Declarations::default();
    for (name, mut value) in pairs(input) {
        if token::count(&value) > limits::VALUE_TOKENS {
            exceeded.insert(Limit::ValueTokens);
            continue;
        }
        for token in &mut value {
            if let Token::Url(url) = token
                && let Some(file) = resolve(url)
            {
                *token = Token::File(file);
            }
        }
        declarations.push(&name, value);
        if declarations.items > room {
            break;
        }
    }
    declarations
}

/// The names and values of a block, less those that cannot be read.
fn pairs<'i>(input: &mut Parser<'i>) -> impl Iterator<Item = (CowRcStr<'i>, Vec<Token>)> {
    let pair = |input: &mut Parser<'i>| {
        let name = input.expect_ident_cloned()?;
        input.expect_colon()?;
        Ok::<_, ParseError<()>>((name, token::read(input)))
    };
    std::iter::from_fn(move || (!input.is_exhausted()).then(|| input.parse_until_after(Delimiter::Semicolon, pair)))
        .flatten()
}

struct Reader<'a> {
    sheet: Sheet,
    place: Option<(&'a Publication, &'a Href)>,
    viewport: Viewport,
    namespaces: Namespaces,
}

impl Reader<'_> {
    fn read_rules(&mut self, input: &mut Parser) {
        // Each rule is stored as it is read, and a bad one is passed over.
        let mut rules = StyleSheetParser::new(input, self);
        while rules.parser.sheet.items <= limits::STYLE_ITEMS && rules.next().is_some() {}
        if self.sheet.items > limits::STYLE_ITEMS {
            self.sheet.exceeded.insert(Limit::StyleItems);
        }
    }

    fn suits_viewport(&mut self, queries: &[Token]) -> bool {
        self.sheet.asks_size |= queries.iter().any(|token| matches!(token, Token::Function(..)));
        self.viewport.matches(queries)
    }

    fn import(&mut self, url: &str, media: &[Token]) {
        // One more than the limit is enough to be told of it.
        if self.suits_viewport(media) && self.sheet.imports.len() <= limits::SHEETS {
            self.sheet.imports.extend(resolve(self.place, url));
        }
    }

    fn font_face(&mut self, input: &mut Parser) {
        let mut rule = FontFaceRule { family: String::new(), sources: Vec::new(), weights: [400; 2], italic: false };
        for (name, value) in pairs(input) {
            match (&*name.to_ascii_lowercase(), value.first()) {
                ("font-family", _) => rule.family = family_name(&value),
                ("font-weight", Some(Token::Number(weight))) => {
                    let heaviest = if let Some(Token::Number(last)) = value.get(1) { last } else { weight };
                    rule.weights = [weight.min(*heaviest) as u16, weight.max(*heaviest) as u16];
                }
                ("font-weight", Some(word)) if word.ident() == Some("bold") => rule.weights = [700; 2],
                ("font-style", Some(word)) => rule.italic = matches!(word.ident(), Some("italic" | "oblique")),
                ("src", _) => {
                    let file =
                        |token: &Token| if let Token::Url(url) = token { resolve(self.place, url) } else { None };
                    rule.sources = value.iter().filter_map(file).take(MAX_FONT_SOURCES).collect();
                }
                _ => {}
            }
        }
        if !rule.sources.is_empty() && self.sheet.font_faces.len() <= limits::FONT_FACES {
            self.sheet.font_faces.push(rule);
        }
    }
}

fn resolve(place: Option<(&Publication, &Href)>, url: &str) -> Option<Href> {
    let (book, base) = place?;
    book.resolve(base, url)
}

/// One name of a `font-family` list, quoted or not, in lower case.
pub(crate) fn family_name(tokens: &[Token]) -> String {
    let words =
        tokens.iter().filter_map(|token| if let Token::String(text) = token { Some(&**text) } else { token.ident() });
    words.collect::<Vec<_>>().join(" ").to_lowercase()
}

impl<'i> QualifiedRuleParser<'i> for Reader<'_> {
    /// With its text.
    type Prelude = (SelectorList<BookSelectors>, &'i str);
    type QualifiedRule = ();
    type Error = ();

    fn parse_prelude(&mut self, input: &mut Parser<'i>) -> Result<Self::Prelude, ParseError<()>> {
        let state = input.state();
        let start = input.position();
        while input.next().is_ok() {}
        if input.slice_from(start).len() > limits::SELECTOR_LIST_BYTES {
            self.sheet.exceeded.insert(Limit::SelectorSize);
            return Err(ParseError::custom(()));
        }
        input.reset(&state);
        let selectors = SelectorList::parse(&self.namespaces, input, ParseRelative::No);
        Ok((selectors.map_err(|_| ParseError::custom(()))?, input.slice_from(start)))
    }

    fn parse_block(
        &mut self,
        (selectors, text): Self::Prelude,
        _: &ParserState,
        input: &mut Parser<'i>,
    ) -> Result<(), ParseError<()>> {
        let start = input.position();
        let room = limits::STYLE_ITEMS.saturating_sub(self.sheet.items);
        let declarations =
            Arc::new(read_declarations(input, room, &mut self.sheet.exceeded, |url| resolve(self.place, url)));
        self.sheet.items += declarations.items;
        self.sheet.has_counters |= declarations.sets("counter-increment");
        self.sheet.reveals |= declarations.sets("display")
            && [":hover", ":target", ":checked", ":focus"].iter().any(|state| text.contains(state));
        let block = input.slice_from(start);
        let svg_rules = &mut self.sheet.svg_rules;
        let paints = ["fill", "stroke", "stop-color"].iter().any(|name| block.contains(name));
        if paints && svg_rules.len() + text.len() + block.len() < MAX_SVG_RULES {
            svg_rules.extend([text, "{", block, "}"]);
        }
        for selector in selectors.slice() {
            self.sheet.add(selector, &declarations);
        }
        Ok(())
    }
}

impl<'i> AtRuleParser<'i> for Reader<'_> {
    type Prelude = (String, Vec<Token>);
    type AtRule = ();
    type Error = ();

    fn parse_prelude(&mut self, name: CowRcStr<'i>, input: &mut Parser<'i>) -> Result<Self::Prelude, ParseError<()>> {
        Ok((name.to_ascii_lowercase(), token::read(input)))
    }

    fn rule_without_block(&mut self, (name, prelude): Self::Prelude, _: &ParserState) -> Result<(), ()> {
        match (&*name, &*prelude) {
            ("import", [Token::Url(url) | Token::String(url), media @ ..]) => self.import(url, media),
            ("namespace", [Token::Url(url) | Token::String(url)]) => self.namespaces.default = Some((**url).into()),
            ("namespace", [Token::Ident(prefix), Token::Url(url) | Token::String(url)]) => {
                self.sheet.items += 1;
                self.namespaces.prefixes.insert((**prefix).into(), (**url).into());
            }
            _ => {}
        }
        Ok(())
    }

    fn parse_block(
        &mut self,
        (name, prelude): Self::Prelude,
        _: &ParserState,
        input: &mut Parser<'i>,
    ) -> Result<(), ParseError<()>> {
        let supports = |test: &Token| match test {
            Token::Function(name, _) if &**name == "selector" => true,
            Token::Function(_, pair) => {
                matches!(&**pair, [Token::Ident(name), _, value @ ..] if is_supported(name, value))
            }
            _ => false,
        };
        match &*name {
            "media" if self.suits_viewport(&prelude) => self.read_rules(input),
            "supports" if condition(&prelude, &supports) => self.read_rules(input),
            "layer" => self.read_rules(input),
            "font-face" => self.font_face(input),
            _ => {}
        }
        Ok(())
    }
}
