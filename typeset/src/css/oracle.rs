//! The `selectors` crate's own matching, which searches afresh for each element, as the oracle for ours.

use std::num::NonZero;
use std::ptr::NonNull;

use octavo_publication::{Document, Namespace, Node};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use selectors::OpaqueElement;
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::bloom::BloomFilter;
use selectors::context::{MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode, SelectorCaches};
use selectors::matching::{ElementSelectorFlags, MatchingContext, matches_selector};

use super::selector::{BookSelectors, Name, PseudoClass};
use super::{MatchedRules, Pseudo, Rule, Sheet, Viewport, element};

#[derive(Clone, Copy, Debug)]
struct StyledElement<'a>(Node<'a>);

impl selectors::Element for StyledElement<'_> {
    type Impl = BookSelectors;

    fn opaque(&self) -> OpaqueElement {
        OpaqueElement::from_ptr(NonNull::without_provenance(NonZero::<usize>::MIN.saturating_add(self.0.id().index())))
    }

    fn parent_element(&self) -> Option<Self> {
        self.0.parent().map(Self)
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        element::previous_element(self.0).map(Self)
    }

    fn next_sibling_element(&self) -> Option<Self> {
        element::next_element(self.0).map(Self)
    }

    fn first_element_child(&self) -> Option<Self> {
        self.0.children().find(|child| child.is_element()).map(Self)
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
            PseudoClass::Language(wanted) => element::has_language(self.0, wanted),
            PseudoClass::Never => false,
        }
    }

    fn is_link(&self) -> bool {
        element::is_link(self.0)
    }

    fn has_id(&self, id: &Name, _: CaseSensitivity) -> bool {
        self.0.attribute("id") == Some(&id.0)
    }

    fn has_class(&self, name: &Name, _: CaseSensitivity) -> bool {
        self.0.attribute("class").unwrap_or_default().split_ascii_whitespace().any(|class| class == &*name.0)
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

fn is_match(rule: &Rule, node: Node) -> bool {
    let mode = if rule.pseudo.is_some() { MatchingMode::ForStatelessPseudoElement } else { MatchingMode::Normal };
    let caches = &mut SelectorCaches::default();
    let mut context = MatchingContext::new(
        mode,
        None,
        caches,
        QuirksMode::NoQuirks,
        NeedsSelectorFlags::No,
        MatchingForInvalidation::No,
    );
    matches_selector(&rule.selector, 0, None, StyledElement(node), &mut context)
}

fn selector() -> impl Strategy<Value = String> {
    let simple = prop::sample::select(&[
        "",
        "",
        "",
        ".a",
        ".b",
        ".a.b",
        "#x",
        "[k]",
        "[k=v]",
        "[k='V' i]",
        "[k~=w]",
        "[k^=v]",
        "[k|=v]",
        "[*|k$=w]",
        ":first-child",
        ":last-child",
        ":only-child",
        ":nth-child(2n+1)",
        ":nth-last-child(2)",
        ":first-of-type",
        ":only-of-type",
        ":nth-last-of-type(odd)",
        ":empty",
        ":root",
        ":lang(fr)",
        ":hover",
    ]);
    let chain = |tail: BoxedStrategy<String>| {
        let link = ("( | | > | ~ | \\+ )", "(div|div|b|i|\\*)", tail)
            .prop_map(|(combinator, name, tail)| format!("{combinator}{name}{tail}"));
        prop::collection::vec(link, 1..4).prop_map(|links| links.concat())
    };
    let absolute = |text: &str| text.trim_start_matches([' ', '>', '~', '+']).to_owned();
    let tail = simple.prop_map(String::from).prop_recursive(2, 8, 2, move |inner| {
        (0..5, chain(inner)).prop_map(move |(kind, inner)| match kind {
            0 => format!(":is({}, .b)", absolute(&inner)),
            1 => format!(":not({})", absolute(&inner)),
            2 => format!(":nth-child(odd of {})", absolute(&inner)),
            _ => format!(":has({inner})"),
        })
    });
    (chain(tail.boxed()), "(|||::before)").prop_map(move |(chain, pseudo)| absolute(&chain) + &pseudo)
}

fn markup() -> impl Strategy<Value = String> {
    "t?".prop_recursive(4, 60, 5, |inner| {
        let attributes = "(||| class='a'| class='b a'| id='x'| k='v'| k='V w' class='b'| lang='fr-CA')";
        let element = ("(div|div|b|i)", attributes, inner)
            .prop_map(|(name, attributes, inner)| format!("<{name}{attributes}>{inner}</{name}> "));
        prop::collection::vec(element, 1..5).prop_map(|elements| elements.concat())
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, cases: 24, ..ProptestConfig::default() })]

    #[test]
    fn indexed_and_remembered_matching_finds_what_plain_matching_does(
        selectors in prop::collection::vec(selector(), 80),
        body in markup(),
    ) {
        let css: String = selectors.iter().map(|selector| format!("{selector} {{ color: red }}")).collect();
        let sheet = Sheet::parse(&css, None, Viewport { width: 0.0, height: 0.0 });
        let document = Document::parse(&format!("<html><body>{body}</body></html>"));
        let matched = MatchedRules::unlimited(&document, &[&sheet]);
        for node in document.nodes().filter(|node| node.is_element()) {
            for (number, rule) in (0..).zip(&sheet.rules) {
                let is_found = matched.of(node).iter().any(|found| found.rule == number);
                prop_assert_eq!(is_found, is_match(rule, node), "{:?} at {:?}", rule.selector, node.id());
            }
        }
    }
}
