//! A style sheet, with its imports read in, its conditions decided and its rules indexed for matching.

use std::sync::Arc;

use cssparser::{
    AtRuleParser, CowRcStr, Delimiter, ParseError, Parser, ParserState, QualifiedRuleParser, StyleSheetParser,
};
use octavo_publication::{Href, Publication};
use rustc_hash::FxHashMap;
use selectors::parser::{Combinator, Component, ParseRelative, Selector, SelectorList};

use super::media::condition;
use super::selector::Namespaces;
use super::{BookSelectors, Pseudo, StyledElement, Token, Viewport, token};
use crate::style::{Declarations, is_supported};

/// One sheet reads at most this many others, which ends import loops too.
const MAX_IMPORTS: usize = 32;
/// Selectors with more parts are dropped, since matching recurses over them.
const MAX_SELECTOR_PARTS: usize = 128;
/// Each drawing gets a copy of the rules that may paint it, so no more bytes of them are kept.
const MAX_SVG_RULES: usize = 8 << 10;

#[derive(Default)]
pub(crate) struct Sheet {
    rules: Vec<Rule>,
    /// Rule numbers by the id, class or name that the subject must have.
    by_id: Index,
    by_class: Index,
    by_name: Index,
    general: Vec<usize>,
    pub font_faces: Vec<FontFaceRule>,
    /// The text of the rules that paint drawings, for those that stand in the document.
    pub svg_rules: String,
    /// Whether brackets go deeper than are read.
    pub is_too_deep: bool,
}

type Index = FxHashMap<Box<str>, Vec<usize>>;

pub(crate) struct Rule {
    pub selector: Selector<BookSelectors>,
    pub pseudo: Option<Pseudo>,
    pub declarations: Arc<Declarations>,
    /// Whether it looks at more than the subject's name, attributes and ancestors, and so can tell like siblings apart.
    pub is_positional: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct FontFaceRule {
    /// In lower case.
    pub family: String,
    pub sources: Vec<Href>,
    pub weight: u16,
    pub italic: bool,
}

impl Sheet {
    /// `place` is the book and the file that URLs are relative to.
    pub fn parse(text: &str, place: Option<(&Publication, &Href)>, viewport: Viewport) -> Self {
        let book = place.map(|(book, _)| book);
        let trail = place.iter().map(|(_, href)| (*href).clone()).collect();
        let mut reader =
            Reader { sheet: Self::default(), book, trail, viewport, namespaces: Namespaces::default(), imports: 0 };
        reader.read_file(text);
        reader.sheet
    }

    /// The rules that might match, each with its place in the sheet.
    pub fn candidates<'s>(&'s self, subject: StyledElement, mut visit: impl FnMut(usize, &'s Rule)) {
        let by_id = subject.0.attribute("id").and_then(|id| self.by_id.get(id));
        let by_class = subject.classes().filter_map(|class| self.by_class.get(class));
        let lists =
            [by_id, self.by_name.get(subject.0.name()), Some(&self.general)].into_iter().flatten().chain(by_class);
        for number in lists.flatten() {
            visit(*number, &self.rules[*number]);
        }
    }

    pub fn has_counters(&self) -> bool {
        self.rules.iter().any(|rule| rule.declarations.sets("counter-increment"))
    }

    fn add(&mut self, selector: &Selector<BookSelectors>, declarations: Arc<Declarations>) {
        let ends_subject = |part: &&Component<_>| part.as_combinator().is_some_and(|c| c != Combinator::PseudoElement);
        let keys =
            selector.iter_raw_match_order().take_while(|part| !ends_subject(part)).filter_map(|part| match part {
                Component::ID(id) => Some((0, id)),
                Component::Class(class) => Some((1, class)),
                Component::LocalName(name) => Some((2, &name.lower_name)),
                _ => None,
            });
        let list = match keys.min_by_key(|(kind, _)| *kind) {
            Some((kind, key)) => {
                [&mut self.by_id, &mut self.by_class, &mut self.by_name][kind].entry(key.0.clone()).or_default()
            }
            None => &mut self.general,
        };
        list.push(self.rules.len());
        let is_positional = !selector
            .iter_raw_match_order()
            .take_while(|part| !matches!(part.as_combinator(), Some(Combinator::Child | Combinator::Descendant)))
            .all(|part| {
                use Component::*;
                matches!(
                    part,
                    LocalName(_)
                        | ID(_)
                        | Class(_)
                        | ExplicitUniversalType
                        | DefaultNamespace(_)
                        | Namespace(..)
                        | PseudoElement(_)
                ) || matches!(
                    part,
                    AttributeInNoNamespaceExists { .. } | AttributeInNoNamespace { .. } | AttributeOther(_)
                ) || part.as_combinator().is_some_and(|combinator| combinator.is_pseudo_element())
            });
        self.rules.push(Rule {
            selector: selector.clone(),
            pseudo: selector.pseudo_element().copied(),
            declarations,
            is_positional,
        });
    }
}

/// Reads a `style` attribute.
pub(crate) fn parse_declarations(text: &str) -> Declarations {
    read_declarations(&mut Parser::new(text), |_| None)
}

fn read_declarations(input: &mut Parser, resolve: impl Fn(&str) -> Option<Href>) -> Declarations {
    let mut declarations = Declarations::default();
    read_pairs(input, |name, mut value| {
        for token in &mut value {
            if let Token::Url(url) = token
                && let Some(file) = resolve(url)
            {
                *token = Token::File(file);
            }
        }
        declarations.push(name, value);
    });
    declarations
}

fn read_pairs(input: &mut Parser, mut take: impl FnMut(&str, Vec<Token>)) {
    while !input.is_exhausted() {
        let pair = input.parse_until_after(Delimiter::Semicolon, |input| {
            let name = input.expect_ident_cloned()?;
            input.expect_colon()?;
            Ok::<_, ParseError<()>>((name, token::read(input)))
        });
        if let Ok((name, value)) = pair {
            take(&name, value);
        }
    }
}

struct Reader<'a> {
    sheet: Sheet,
    book: Option<&'a Publication>,
    /// The file being read, after those that import it.
    trail: Vec<Href>,
    viewport: Viewport,
    namespaces: Namespaces,
    imports: usize,
}

impl Reader<'_> {
    fn read_file(&mut self, text: &str) {
        self.sheet.is_too_deep |= token::is_too_deep(&mut Parser::new(text), 0);
        self.read_rules(&mut Parser::new(text));
    }

    fn read_rules(&mut self, input: &mut Parser) {
        // Each rule is stored as it is read, and a bad one is passed over.
        for _outcome in StyleSheetParser::new(input, self) {}
    }

    fn resolve(&self, url: &str) -> Option<Href> {
        self.book?.resolve(self.trail.last()?, url)
    }

    fn import(&mut self, url: &str) -> Option<()> {
        let href = self.resolve(url).filter(|href| !self.trail.contains(href) && self.imports < MAX_IMPORTS)?;
        self.imports += 1;
        let text = self.book?.read_text(&href).ok()?;
        let outer = std::mem::take(&mut self.namespaces);
        self.trail.push(href);
        self.read_file(&text);
        self.trail.pop();
        self.namespaces = outer;
        Some(())
    }

    fn font_face(&mut self, input: &mut Parser) {
        let mut rule = FontFaceRule { family: String::new(), sources: Vec::new(), weight: 400, italic: false };
        read_pairs(input, |name, value| match (&*name.to_ascii_lowercase(), value.first()) {
            ("font-family", _) => rule.family = family_name(&value),
            ("font-weight", Some(Token::Number(weight))) => rule.weight = *weight as u16,
            ("font-weight", Some(word)) if word.ident() == Some("bold") => rule.weight = 700,
            ("font-style", Some(word)) => rule.italic = matches!(word.ident(), Some("italic" | "oblique")),
            ("src", _) => {
                let file = |token: &Token| if let Token::Url(url) = token { self.resolve(url) } else { None };
                rule.sources = value.iter().filter_map(file).collect();
            }
            _ => {}
        });
        if !rule.sources.is_empty() {
            self.sheet.font_faces.push(rule);
        }
    }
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
        let start = input.position();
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
        let declarations = Arc::new(read_declarations(input, |url| self.resolve(url)));
        let block = input.slice_from(start);
        let svg_rules = &mut self.sheet.svg_rules;
        let paints = ["fill", "stroke", "stop-color"].iter().any(|name| block.contains(name));
        if paints && svg_rules.len() + text.len() + block.len() < MAX_SVG_RULES {
            svg_rules.extend([text, "{", block, "}"]);
        }
        for selector in selectors.slice().iter().filter(|selector| selector.len() <= MAX_SELECTOR_PARTS) {
            self.sheet.add(selector, declarations.clone());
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
            ("import", [Token::Url(url) | Token::String(url), media @ ..]) if self.viewport.matches(media) => {
                self.import(url);
            }
            ("namespace", [Token::Url(url) | Token::String(url)]) => self.namespaces.default = Some((**url).into()),
            ("namespace", [Token::Ident(prefix), Token::Url(url) | Token::String(url)]) => {
                self.namespaces.prefixes.push(((**prefix).into(), (**url).into()));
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
            "media" if self.viewport.matches(&prelude) => self.read_rules(input),
            "supports" if condition(&prelude, &supports) => self.read_rules(input),
            "layer" => self.read_rules(input),
            "font-face" => self.font_face(input),
            _ => {}
        }
        Ok(())
    }
}
