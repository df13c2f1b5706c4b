//! Tests a selector against an element. What is learnt of ancestors and siblings is kept, so that one selector costs
//! no more than a pass over the document, however many elements it is tested against.

use std::iter::successors;
use std::rc::Rc;

use octavo_publication::{Namespace, Node, NodeId};
use rustc_hash::FxHashMap;
use selectors::attr::{
    AttrSelectorOperator, CaseSensitivity, NamespaceConstraint, ParsedAttrSelectorOperation, ParsedCaseSensitivity,
};
use selectors::parser::{Combinator, Component, NthSelectorData, Selector};

use super::element::{has_language, is_link, next_element, previous_element};
use super::selector::{BookSelectors, Name, Part, PseudoClass, parts};
use crate::limits::Allowance;

/// Everything is forgotten once about this many bytes have been learnt.
const MEMORY_BYTES: usize = 48 << 20;
const ENTRY_BYTES: usize = 48;
/// Searching this many bytes of an attribute counts as a step.
const BYTES_PER_STEP: u64 = 16;
/// What a walk to the root counts for.
const LANGUAGE_STEPS: u64 = 16;

pub(super) struct Matcher<'a> {
    /// Once these are spent nothing matches, and nothing is learnt.
    pub steps: Allowance,
    /// Whether an element, or for a descendant combinator any of its ancestors, matches what is left of a selector.
    outer: FxHashMap<(Address, NodeId), bool>,
    /// The children of an element that pass a test, in order.
    children: FxHashMap<(TestKey<'a>, NodeId), Rc<[NodeId]>>,
    /// For the selector in a `:has()`, whether each node has it.
    anchors: FxHashMap<Address, Vec<bool>>,
    bytes: usize,
}

/// Names a stretch of a selector by where it lies.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Address(usize);

#[derive(Clone, Copy)]
enum Test<'a> {
    Element,
    Named(&'a str),
    Parts(&'a [Part]),
    AnyOf(&'a [Selector<BookSelectors>]),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum TestKey<'a> {
    Element,
    Named(&'a str),
    Selector(Address),
}

impl<'a> Matcher<'a> {
    pub fn new(steps: Allowance) -> Self {
        Self {
            steps,
            outer: FxHashMap::default(),
            children: FxHashMap::default(),
            anchors: FxHashMap::default(),
            bytes: 0,
        }
    }

    /// A pseudo-element matches wherever its element does.
    pub fn matches(&mut self, selector: &'a Selector<BookSelectors>, element: Node<'a>) -> bool {
        self.chain(parts(selector), element) && !self.steps.is_spent()
    }

    /// Whether the ancestors of an element and its siblings are as a selector needs them.
    pub fn suits_ancestors(&mut self, selector: &'a Selector<BookSelectors>, element: Node<'a>) -> bool {
        let parts = parts(selector);
        let upwards = parts.iter().enumerate().find_map(|(index, part)| match part.as_combinator()? {
            combinator @ (Combinator::Child | Combinator::Descendant) => Some((combinator, &parts[index + 1..])),
            _ => None,
        });
        upwards.is_none_or(|(combinator, rest)| self.across(combinator, rest, element))
    }

    fn chain(&mut self, parts: &'a [Part], element: Node<'a>) -> bool {
        for (index, part) in parts.iter().enumerate() {
            if let Component::Combinator(combinator) = part {
                return self.across(*combinator, &parts[index + 1..], element);
            }
            if !self.steps.take(1) || !self.simple(part, element) {
                return false;
            }
        }
        true
    }

    fn across(&mut self, combinator: Combinator, rest: &'a [Part], element: Node<'a>) -> bool {
        match combinator {
            Combinator::PseudoElement => self.chain(rest, element),
            Combinator::Child => self.any_ancestor(rest, element, 1),
            Combinator::Descendant => self.any_ancestor(rest, element, usize::MAX),
            Combinator::NextSibling => previous_element(element).is_some_and(|before| self.chain(rest, before)),
            Combinator::LaterSibling => {
                self.siblings(Test::Parts(rest), element).first().is_some_and(|first| *first < element.id())
            }
            Combinator::Part | Combinator::SlotAssignment => false,
        }
    }

    /// Whether one of the nearest `reach` ancestors matches.
    fn any_ancestor(&mut self, parts: &'a [Part], element: Node<'a>, reach: usize) -> bool {
        let mut verdict = false;
        let mut tried = 0;
        for ancestor in element.ancestors().take(reach) {
            if let Some(known) = self.outer.get(&(Address::of(parts), ancestor.id())) {
                verdict = *known;
                break;
            }
            tried += 1;
            verdict = self.chain(parts, ancestor);
            if verdict {
                break;
            }
        }
        if self.may_learn(tried * ENTRY_BYTES) {
            self.outer
                .extend(element.ancestors().take(tried).map(|ancestor| ((Address::of(parts), ancestor.id()), verdict)));
        }
        verdict
    }

    /// Those of an element and its siblings that pass a test.
    fn siblings(&mut self, test: Test<'a>, element: Node<'a>) -> Rc<[NodeId]> {
        let first = element.parent().and_then(Node::first_child).unwrap_or(element);
        let key = (test.key(), first.id());
        if let Some(known) = self.children.get(&key) {
            return known.clone();
        }
        let mut passed = Vec::new();
        for sibling in successors(Some(first), |node| node.next_sibling()).filter(|node| node.is_element()) {
            if !self.steps.take(1) {
                break;
            }
            if self.passes(test, sibling) {
                passed.push(sibling.id());
            }
        }
        let passed = Rc::<[NodeId]>::from(passed);
        if self.may_learn(2 * ENTRY_BYTES + size_of_val(&*passed)) {
            self.children.insert(key, passed.clone());
        }
        passed
    }

    fn passes(&mut self, test: Test<'a>, element: Node<'a>) -> bool {
        match test {
            Test::Element => true,
            Test::Named(name) => element.name() == name,
            Test::Parts(parts) => self.chain(parts, element),
            Test::AnyOf(list) => list.iter().any(|selector| self.chain(parts(selector), element)),
        }
    }

    fn nth(
        &mut self,
        NthSelectorData { ty, an_plus_b, .. }: NthSelectorData,
        among: Test<'a>,
        element: Node<'a>,
    ) -> bool {
        // The commonest of these need no count.
        if matches!(among, Test::Element) && (an_plus_b.0, an_plus_b.1) == (0, 1) {
            let is_first = previous_element(element).is_none();
            let is_last = next_element(element).is_none();
            return if ty.is_only() {
                is_first && is_last
            } else if ty.is_from_end() {
                is_last
            } else {
                is_first
            };
        }
        let siblings = self.siblings(among, element);
        let Ok(before) = siblings.binary_search(&element.id()) else { return false };
        let place = if ty.is_from_end() { siblings.len() - before } else { before + 1 };
        if ty.is_only() { siblings.len() == 1 } else { an_plus_b.matches_index(place as i32) }
    }

    /// Works from every element that the selector's subject matches back to those that it would be anchored at.
    fn has(&mut self, relative: &'a [Part], element: Node<'a>) -> bool {
        if let Some(known) = self.anchors.get(&Address::of(relative)) {
            return known[element.id().index()];
        }
        let document = element.document();
        let mut marks = Vec::new();
        for stretch in relative.split_inclusive(Component::is_combinator) {
            let Some((Component::Combinator(combinator), compound)) = stretch.split_last() else { break };
            if !self.steps.take(document.node_count() as u64) {
                // A `:not()` round this must not take it for a mismatch.
                self.steps.spend(u64::MAX);
                return false;
            }
            let mut reached = vec![false; document.node_count()];
            for node in document.nodes().rev().filter(|node| node.is_element()) {
                let index = node.id().index();
                let passes_on =
                    matches!(combinator, Combinator::Descendant | Combinator::LaterSibling) && reached[index];
                let next = if combinator.is_sibling() { previous_element(node) } else { node.parent() };
                // Before the first step, any element will do.
                let is_marked = marks.get(index).copied().unwrap_or(true);
                if let Some(next) = next
                    && (passes_on || is_marked && self.chain(compound, node))
                {
                    reached[next.id().index()] = true;
                }
            }
            marks = reached;
        }
        let verdict = marks.get(element.id().index()) == Some(&true);
        if !marks.is_empty() && self.may_learn(marks.len()) {
            self.anchors.insert(Address::of(relative), marks);
        }
        verdict
    }

    fn simple(&mut self, part: &'a Part, element: Node<'a>) -> bool {
        let is_html = || element.namespace() == Namespace::Html;
        let cased = |name: &'a Name, lower: &'a Name| if is_html() { &*lower.0 } else { &*name.0 };
        match part {
            Component::LocalName(name) => element.name() == cased(&name.name, &name.lower_name),
            Component::ID(id) => self.any_attribute(element, Some(""), "id", |own| own == &*id.0),
            Component::Class(class) => self.any_attribute(element, Some(""), "class", |own| {
                own.split_ascii_whitespace().any(|own| own == &*class.0)
            }),
            Component::AttributeInNoNamespaceExists { local_name, local_name_lower } => {
                self.any_attribute(element, Some(""), cased(local_name, local_name_lower), |_| true)
            }
            Component::AttributeInNoNamespace { local_name, operator, value, case_sensitivity } => {
                let test = |own: &str| compare(own, *operator, value, *case_sensitivity, is_html());
                self.any_attribute(element, Some(""), &local_name.0, test)
            }
            Component::AttributeOther(other) => {
                let namespace = match other.namespace() {
                    Some(NamespaceConstraint::Any) => None,
                    Some(NamespaceConstraint::Specific(url)) => Some(&*url.0),
                    None => Some(""),
                };
                let test = |own: &str| match &other.operation {
                    ParsedAttrSelectorOperation::Exists => true,
                    ParsedAttrSelectorOperation::WithValue { operator, case_sensitivity, value } => {
                        compare(own, *operator, value, *case_sensitivity, is_html())
                    }
                };
                self.any_attribute(element, namespace, cased(&other.local_name, &other.local_name_lower), test)
            }
            Component::ExplicitUniversalType | Component::ExplicitAnyNamespace | Component::PseudoElement(_) => true,
            Component::ExplicitNoNamespace => element.namespace_url().is_empty(),
            Component::DefaultNamespace(url) | Component::Namespace(_, url) => element.namespace_url() == &*url.0,
            Component::Is(list) | Component::Where(list) => self.passes(Test::AnyOf(list.slice()), element),
            Component::Negation(list) => !self.passes(Test::AnyOf(list.slice()), element),
            Component::Has(list) => list.iter().any(|relative| self.has(parts(&relative.selector), element)),
            Component::Root | Component::Scope | Component::ImplicitScope | Component::ParentSelector => {
                element.parent().is_none()
            }
            Component::Empty => element.first_child().is_none(),
            Component::Nth(nth) if nth.ty.is_of_type() => self.nth(*nth, Test::Named(element.name()), element),
            Component::Nth(nth) => self.nth(*nth, Test::Element, element),
            Component::NthOf(nth) => self.nth(*nth.nth_data(), Test::AnyOf(nth.selectors()), element),
            Component::NonTSPseudoClass(PseudoClass::Link) => is_link(element),
            Component::NonTSPseudoClass(PseudoClass::Language(wanted)) => {
                self.steps.spend(LANGUAGE_STEPS);
                has_language(element, wanted)
            }
            // Books have no shadow trees, and a printed page has no states.
            _ => false,
        }
    }

    /// With no `namespace`, any will do.
    fn any_attribute(&self, element: Node, namespace: Option<&str>, name: &str, test: impl Fn(&str) -> bool) -> bool {
        element.attributes().any(|attribute| {
            let is_named = attribute.name == name && namespace.is_none_or(|url| url == attribute.namespace_url);
            self.steps.spend(if is_named { attribute.value.len() as u64 / BYTES_PER_STEP } else { 1 });
            is_named && test(attribute.value)
        })
    }

    /// Makes room for something learnt, unless it may be wrong because the steps ran out.
    fn may_learn(&mut self, bytes: usize) -> bool {
        self.bytes += bytes;
        if self.bytes > MEMORY_BYTES {
            self.outer.clear();
            self.children.clear();
            self.anchors.clear();
            self.bytes = bytes;
        }
        !self.steps.is_spent()
    }
}

fn compare(
    own: &str,
    operator: AttrSelectorOperator,
    value: &Name,
    case: ParsedCaseSensitivity,
    is_html: bool,
) -> bool {
    let case = match case {
        ParsedCaseSensitivity::AsciiCaseInsensitive => CaseSensitivity::AsciiCaseInsensitive,
        ParsedCaseSensitivity::AsciiCaseInsensitiveIfInHtmlElementInHtmlDocument if is_html => {
            CaseSensitivity::AsciiCaseInsensitive
        }
        _ => CaseSensitivity::CaseSensitive,
    };
    operator.eval_str(own, &value.0, case)
}

impl Address {
    fn of<T>(slice: &[T]) -> Self {
        Self(slice.as_ptr().addr())
    }
}

impl<'a> Test<'a> {
    fn key(self) -> TestKey<'a> {
        match self {
            Self::Element => TestKey::Element,
            Self::Named(name) => TestKey::Named(name),
            Self::Parts(parts) => TestKey::Selector(Address::of(parts)),
            Self::AnyOf(list) => TestKey::Selector(Address::of(list)),
        }
    }
}
