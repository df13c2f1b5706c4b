//! Files each rule under something that its subject, or an ancestor, must have, so that an element meets few rules.

use std::hash::{Hash, Hasher};

use octavo_publication::{Namespace, Node};
use rustc_hash::{FxHashMap, FxHashSet, FxHasher};
use selectors::attr::{AttrSelectorOperator, ParsedAttrSelectorOperation};
use selectors::parser::{Combinator, Component};

use super::selector::Part;

/// Further rules for a subject with this many are filed under an ancestor, if they name one.
const CROWDED: usize = 8;

/// The hash of a name, id, class, attribute or attribute's value. A collision only makes a rule be tried in vain.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Key(u64);

#[derive(Hash)]
enum Kind {
    Any,
    Name,
    Id,
    Class,
    Attribute,
    Value,
}

/// Rule numbers by a key of their subjects.
#[derive(Default)]
pub(super) struct Buckets(FxHashMap<Key, Vec<u32>>);

#[derive(Default)]
pub(super) struct Index {
    pub everywhere: Buckets,
    /// Rules that match only within an element that has the key.
    pub within: FxHashMap<Key, Buckets>,
    /// The attributes that have keys for their values.
    valued: FxHashSet<Key>,
}

impl Buckets {
    pub fn get(&self, key: Key) -> &[u32] {
        self.0.get(&key).map_or(&[], Vec::as_slice)
    }
}

impl Index {
    pub fn add(&mut self, number: u32, selector: &[Part]) {
        let ends_subject =
            |part: &Part| part.as_combinator().is_some_and(|combinator| combinator != Combinator::PseudoElement);
        let (subject, context) = selector.split_at(selector.iter().position(ends_subject).unwrap_or(selector.len()));
        let keys: Vec<_> = subject.iter().filter_map(|part| Some((is_common(part), self.key(part)?))).collect();
        let rarest = keys.into_iter().min_by_key(|(is_common, key)| (*is_common, self.everywhere.get(*key).len()));
        let key = rarest.map_or(Key::new(Kind::Any, ""), |(_, key)| key);
        let ancestor = if self.everywhere.get(key).len() >= CROWDED { self.ancestor_key(context, key) } else { None };
        let buckets = match ancestor {
            Some(ancestor) => self.within.entry(ancestor).or_default(),
            None => &mut self.everywhere,
        };
        buckets.0.entry(key).or_default().push(number);
    }

    /// The key that an ancestor must have which has the fewest rules for this subject so far.
    fn ancestor_key(&mut self, context: &[Part], subject: Key) -> Option<Key> {
        let mut is_ancestor = false;
        let mut keys = Vec::new();
        for part in context {
            match part.as_combinator() {
                Some(combinator) => is_ancestor = matches!(combinator, Combinator::Child | Combinator::Descendant),
                None if is_ancestor => keys.extend(self.key(part).map(|key| (is_common(part), key))),
                None => {}
            }
        }
        let filed = |key: &Key| self.within.get(key).map_or(0, |buckets| buckets.get(subject).len());
        keys.into_iter().min_by_key(|(is_common, key)| (*is_common, filed(key))).map(|(_, key)| key)
    }

    fn key(&mut self, part: &Part) -> Option<Key> {
        let (name, value) = match part {
            Component::ID(id) => return Some(Key::new(Kind::Id, &id.0)),
            Component::Class(class) => return Some(Key::new(Kind::Class, &class.0)),
            Component::LocalName(name) => return Some(Key::folded(Kind::Name, &[&name.name.0])),
            _ => attribute_test(part)?,
        };
        let attribute = Key::folded(Kind::Attribute, &[name]);
        let Some(value) = value else { return Some(attribute) };
        self.valued.insert(attribute);
        Some(Key::folded(Kind::Value, &[name, value]))
    }
}

/// Replaces `keys` with those of an element, each once.
pub(super) fn element_keys<'a>(element: Node, indexes: impl Iterator<Item = &'a Index> + Clone, keys: &mut Vec<Key>) {
    keys.clear();
    keys.extend([Key::new(Kind::Any, ""), Key::folded(Kind::Name, &[element.name()])]);
    for attribute in element.attributes() {
        let words = attribute.value.split_ascii_whitespace();
        match (attribute.namespace, attribute.name) {
            (Namespace::None, "id") => keys.push(Key::new(Kind::Id, attribute.value)),
            (Namespace::None, "class") => keys.extend(words.clone().map(|class| Key::new(Kind::Class, class))),
            _ => {}
        }
        let key = Key::folded(Kind::Attribute, &[attribute.name]);
        keys.push(key);
        if indexes.clone().any(|index| index.valued.contains(&key)) {
            keys.extend(words.chain([attribute.value]).map(|value| Key::folded(Kind::Value, &[attribute.name, value])));
        }
    }
    keys.sort_unstable();
    keys.dedup();
}

/// The attribute that a part tests, and the value that it or one of its words must have, if there is just one.
fn attribute_test(part: &Part) -> Option<(&str, Option<&str>)> {
    let is_exact = |operator| matches!(operator, AttrSelectorOperator::Equal | AttrSelectorOperator::Includes);
    match part {
        Component::AttributeInNoNamespaceExists { local_name, .. } => Some((&local_name.0, None)),
        Component::AttributeInNoNamespace { local_name, operator, value, .. } => {
            Some((&local_name.0, is_exact(*operator).then_some(&*value.0)))
        }
        Component::AttributeOther(other) => match &other.operation {
            ParsedAttrSelectorOperation::WithValue { operator, value, .. } if is_exact(*operator) => {
                Some((&other.local_name.0, Some(&*value.0)))
            }
            _ => Some((&other.local_name.0, None)),
        },
        _ => None,
    }
}

/// Whether many elements are likely to have a part's key.
fn is_common(part: &Part) -> bool {
    matches!(part, Component::LocalName(_)) || matches!(attribute_test(part), Some((_, None)))
}

impl Key {
    fn new(kind: Kind, text: &str) -> Self {
        let mut hasher = FxHasher::default();
        (kind, text).hash(&mut hasher);
        Self(hasher.finish())
    }

    /// The same in any case.
    fn folded(kind: Kind, texts: &[&str]) -> Self {
        let mut hasher = FxHasher::default();
        kind.hash(&mut hasher);
        for text in texts {
            for byte in text.bytes() {
                hasher.write_u8(byte.to_ascii_lowercase());
            }
            hasher.write_u8(0xff);
        }
        Self(hasher.finish())
    }
}
