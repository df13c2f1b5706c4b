//! Fits the markup tree to the `selectors` crate.

use std::borrow::Borrow;
use std::fmt;
use std::hash::BuildHasher;
use std::num::NonZero;
use std::ptr::NonNull;

use cssparser::{ParseError, ToCss};
use octavo_publication::{Namespace, Node};
use rustc_hash::FxBuildHasher;
use selectors::OpaqueElement;
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::bloom::BloomFilter;
use selectors::matching::{ElementSelectorFlags, MatchingContext};
use selectors::parser::SelectorParseErrorKind;

#[derive(Clone, Debug)]
pub(crate) struct BookSelectors;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Name(pub Box<str>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum PseudoClass {
    Link,
    Language(String),
    /// A state that nothing on a printed page is ever in.
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    pub prefixes: Vec<(Name, Name)>,
}

/// An element being matched.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StyledElement<'a>(pub Node<'a>);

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
        let declared = self.prefixes.iter().rfind(|(name, _)| name == prefix).map(|(_, url)| url.clone());
        declared.or_else(|| (&*prefix.0 == "epub").then(|| Namespace::Epub.url().into()))
    }
}

impl<'a> StyledElement<'a> {
    /// The language that this element itself declares.
    pub fn language(self) -> Option<&'a str> {
        self.0.attribute_in(Namespace::Xml, "lang").or_else(|| self.0.attribute("lang")).filter(|tag| !tag.is_empty())
    }

    pub fn classes(self) -> impl Iterator<Item = &'a str> {
        self.0.attribute("class").unwrap_or_default().split_ascii_whitespace()
    }

    fn find(first: Option<Node<'a>>, step: fn(Node<'a>) -> Option<Node<'a>>) -> Option<Self> {
        std::iter::successors(first, |node| step(*node)).find(|node| node.is_element()).map(Self)
    }
}

impl selectors::Element for StyledElement<'_> {
    type Impl = BookSelectors;

    fn opaque(&self) -> OpaqueElement {
        OpaqueElement::from_ptr(NonNull::without_provenance(NonZero::<usize>::MIN.saturating_add(self.0.id().index())))
    }

    fn parent_element(&self) -> Option<Self> {
        self.0.parent().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        Self::find(self.0.previous_sibling(), Node::previous_sibling)
    }

    fn next_sibling_element(&self) -> Option<Self> {
        Self::find(self.0.next_sibling(), Node::next_sibling)
    }

    fn first_element_child(&self) -> Option<Self> {
        Self::find(self.0.first_child(), Node::next_sibling)
    }

    fn is_html_element_in_html_document(&self) -> bool {
        self.0.namespace() == Namespace::Html
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.name() == name
    }

    fn has_namespace(&self, url: &str) -> bool {
        self.0.namespace_url() == url
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.0.name() == other.0.name()
    }

    fn attr_matches(
        &self,
        namespace: &NamespaceConstraint<&Name>,
        name: &Name,
        test: &AttrSelectorOperation<&Name>,
    ) -> bool {
        self.0.attributes().filter(|attribute| attribute.name == &*name.0).any(|attribute| {
            let elsewhere =
                matches!(namespace, NamespaceConstraint::Specific(url) if *url.0 != *attribute.namespace_url);
            !elsewhere && test.eval_str(attribute.value)
        })
    }

    fn match_non_ts_pseudo_class(&self, class: &PseudoClass, _: &mut MatchingContext<BookSelectors>) -> bool {
        match class {
            PseudoClass::Link => self.is_link(),
            PseudoClass::Language(wanted) => {
                let tag = std::iter::once(self.0).chain(self.0.ancestors()).find_map(|node| Self(node).language());
                let tag = tag.unwrap_or_default().to_ascii_lowercase();
                tag.strip_prefix(wanted).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
            }
            PseudoClass::Never => false,
        }
    }

    fn is_link(&self) -> bool {
        self.0.name() == "a" && self.0.attribute("href").is_some()
    }

    fn has_id(&self, id: &Name, _: CaseSensitivity) -> bool {
        self.0.attribute("id") == Some(&id.0)
    }

    fn has_class(&self, name: &Name, _: CaseSensitivity) -> bool {
        self.classes().any(|class| class == &*name.0)
    }

    fn is_empty(&self) -> bool {
        self.0.first_child().is_none()
    }

    fn is_root(&self) -> bool {
        self.0.parent().is_none()
    }

    // Books have no shadow trees, and nothing is restyled.

    fn parent_node_is_shadow_root(&self) -> bool {
        false
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        None
    }

    fn is_pseudo_element(&self) -> bool {
        false
    }

    fn match_pseudo_element(&self, _: &Pseudo, _: &mut MatchingContext<BookSelectors>) -> bool {
        false
    }

    fn apply_selector_flags(&self, _: ElementSelectorFlags) {}

    fn is_html_slot_element(&self) -> bool {
        false
    }

    fn has_custom_state(&self, _: &Name) -> bool {
        false
    }

    fn imported_part(&self, _: &Name) -> Option<Name> {
        None
    }

    fn is_part(&self, _: &Name) -> bool {
        false
    }

    fn add_element_unique_hashes(&self, _: &mut BloomFilter) -> bool {
        false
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
