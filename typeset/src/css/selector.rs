//! The selectors that books may use, as the `selectors` crate parses them.

use std::borrow::Borrow;
use std::fmt;
use std::hash::BuildHasher;
use std::sync::Arc;

use cssparser::{ParseError, ToCss};
use octavo_publication::Namespace;
use rustc_hash::{FxBuildHasher, FxHashMap};
use selectors::parser::{Component, Selector, SelectorParseErrorKind};

pub(super) type Part = Component<BookSelectors>;

/// The parts of a selector from its subject outwards.
pub(super) fn parts(selector: &Selector<BookSelectors>) -> &[Part] {
    selector.iter_raw_match_order().as_slice()
}

/// How many parts a selector has, with those in its brackets.
pub(super) fn size(selector: &Selector<BookSelectors>) -> usize {
    let within = |part: &Part| match part {
        Component::Is(list) | Component::Where(list) | Component::Negation(list) => list.slice().iter().map(size).sum(),
        Component::NthOf(nth) => nth.selectors().iter().map(size).sum(),
        Component::Has(list) => list.iter().map(|relative| size(&relative.selector)).sum(),
        _ => 0,
    };
    parts(selector).iter().map(|part| 1 + within(part)).sum()
}

#[derive(Clone, Debug)]
pub(crate) struct BookSelectors;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Name(pub Arc<str>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PseudoClass {
    Link,
    Language(String),
    /// A state that nothing on a printed page is ever in.
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Pseudo {
    Before,
    After,
    FirstLetter,
    FirstLine,
    Marker,
    Unprinted,
}

/// The `@namespace` rules in force.
#[derive(Default)]
pub(super) struct Namespaces {
    pub default: Option<Name>,
    pub prefixes: FxHashMap<Arc<str>, Name>,
}

impl selectors::SelectorImpl for BookSelectors {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Name;
    type Identifier = Name;
    type LocalName = Name;
    type NamespaceUrl = Name;
    type NamespacePrefix = Name;
    type BorrowedNamespaceUrl = str;
    type BorrowedLocalName = str;
    type NonTSPseudoClass = PseudoClass;
    type PseudoElement = Pseudo;
}

type Parsed<T> = Result<T, ParseError<SelectorParseErrorKind>>;

impl<'i> selectors::Parser<'i> for Namespaces {
    type Impl = BookSelectors;
    type Error = SelectorParseErrorKind;

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }

    fn parse_nth_child_of(&self) -> bool {
        true
    }

    fn parse_non_ts_pseudo_class(&self, name: &str) -> Parsed<PseudoClass> {
        let is_link = name.eq_ignore_ascii_case("link") || name.eq_ignore_ascii_case("any-link");
        Ok(if is_link { PseudoClass::Link } else { PseudoClass::Never })
    }

    fn parse_non_ts_functional_pseudo_class(
        &self,
        name: &str,
        input: &mut cssparser::Parser<'i>,
        _: bool,
    ) -> Parsed<PseudoClass> {
        let argument = input.expect_ident_or_string()?.to_ascii_lowercase();
        Ok(if name.eq_ignore_ascii_case("lang") { PseudoClass::Language(argument) } else { PseudoClass::Never })
    }

    fn parse_pseudo_element(&self, name: &str) -> Parsed<Pseudo> {
        Ok(match &*name.to_ascii_lowercase() {
            "before" => Pseudo::Before,
            "after" => Pseudo::After,
            "first-letter" => Pseudo::FirstLetter,
            "first-line" => Pseudo::FirstLine,
            "marker" => Pseudo::Marker,
            _ => Pseudo::Unprinted,
        })
    }

    fn default_namespace(&self) -> Option<Name> {
        self.default.clone()
    }

    fn namespace_for_prefix(&self, prefix: &Name) -> Option<Name> {
        let declared = self.prefixes.get(&prefix.0).cloned();
        declared.or_else(|| (&*prefix.0 == "epub").then(|| Namespace::Epub.url().into()))
    }
}

impl selectors::parser::PseudoElement for Pseudo {}

impl selectors::parser::NonTSPseudoClass for PseudoClass {
    fn is_active_or_hover(&self) -> bool {
        false
    }

    fn is_user_action_state(&self) -> bool {
        false
    }
}

/// The crate wants to be able to print selectors, which only its debug output does.
macro_rules! print_as_debug {
    ($($type:ty),*) => {$(
        impl ToCss for $type {
            fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
                write!(out, "{self:?}")
            }
        }
    )*};
}
print_as_debug!(Name, Pseudo, PseudoClass);

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Name {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl precomputed_hash::PrecomputedHash for Name {
    fn precomputed_hash(&self) -> u32 {
        FxBuildHasher.hash_one(&self.0) as u32
    }
}
