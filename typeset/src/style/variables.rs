//! Custom properties. An element points at the definitions that it has, and never copies them.

use std::iter::successors;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::css::Token;

/// The most tokens, and the longest chain of variables, that one value may expand to.
const MAX_EXPANSION: usize = 512;
const MAX_DEPTH: usize = 16;

/// The custom properties of one rule or `style` attribute.
pub(crate) type Definitions = FxHashMap<Box<str>, Box<[Token]>>;

/// Those that are in force at an element.
#[derive(Debug)]
pub(crate) struct Variables {
    /// Weakest first.
    own: Vec<Arc<Definitions>>,
    outer: Option<Arc<Variables>>,
}

/// Why a value has no expansion.
#[derive(PartialEq)]
pub(super) enum Fault {
    Undefined,
    /// As one that depends on itself is.
    TooLarge,
}

/// Replaces the `var()`s of one element.
pub(super) struct Expander<'a> {
    variables: Option<&'a Variables>,
    /// Tokens and look-ups that the element may still have.
    steps: usize,
    /// Tokens that the value in hand may still have.
    tokens: usize,
}

impl Variables {
    /// Lays an element's own definitions over those that it inherits.
    pub(super) fn define(own: Vec<Arc<Definitions>>, outer: &Option<Arc<Self>>) -> Option<Arc<Self>> {
        let is_repeat = |outer: &Arc<Self>| outer.own.iter().map(Arc::as_ptr).eq(own.iter().map(Arc::as_ptr));
        if own.is_empty() || outer.as_ref().is_some_and(is_repeat) {
            return outer.clone();
        }
        Some(Arc::new(Self { own, outer: outer.clone() }))
    }
}

impl<'a> Expander<'a> {
    pub fn new(variables: Option<&'a Variables>) -> Self {
        Self { variables, steps: crate::limits::VARIABLE_STEPS, tokens: 0 }
    }

    pub fn expand(&mut self, value: &[Token]) -> Result<Vec<Token>, Fault> {
        self.tokens = MAX_EXPANSION;
        self.substitute(value, 0)
    }

    pub fn spend(&mut self, steps: usize) {
        self.steps = self.steps.saturating_sub(steps);
    }

    pub fn is_spent(&self) -> bool {
        self.steps == 0
    }

    fn step(&mut self, steps: usize) -> Result<(), Fault> {
        self.spend(steps);
        if self.is_spent() { Err(Fault::TooLarge) } else { Ok(()) }
    }

    fn substitute(&mut self, value: &[Token], depth: usize) -> Result<Vec<Token>, Fault> {
        let mut out = Vec::new();
        for token in value {
            let weight = token.weight();
            self.step(weight)?;
            self.tokens = self.tokens.checked_sub(weight).filter(|_| depth < MAX_DEPTH).ok_or(Fault::TooLarge)?;
            match token {
                Token::Function(name, arguments) if &**name == "var" => {
                    let name = arguments.first().and_then(Token::ident).ok_or(Fault::Undefined)?;
                    let value = self.look_up(name)?.or(arguments.get(2..)).ok_or(Fault::Undefined)?;
                    out.extend(self.substitute(value, depth + 1)?);
                }
                Token::Function(name, arguments) => {
                    out.push(Token::Function(name.clone(), self.substitute(arguments, depth + 1)?))
                }
                _ => out.push(token.clone()),
            }
        }
        Ok(out)
    }

    fn look_up(&mut self, name: &str) -> Result<Option<&'a [Token]>, Fault> {
        for definitions in
            successors(self.variables, |scope| scope.outer.as_deref()).flat_map(|scope| scope.own.iter().rev())
        {
            self.step(1)?;
            if let Some(value) = definitions.get(name) {
                return Ok(Some(value));
            }
        }
        Ok(None)
    }
}
