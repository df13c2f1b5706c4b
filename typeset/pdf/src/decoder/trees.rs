//! Name trees and number trees.

use std::collections::HashSet;

use hayro::hayro_syntax::object::{Array, Dict, MaybeRef, Object};
use hayro::hayro_syntax::xref::XRef;

/// The keys and values of the tree's `Names` or `Nums`, in order. A value is not read until it is [`resolve`]d.
pub fn entries<'a>(root: Dict<'a>, kind: &str, xref: &'a XRef) -> Vec<(Object<'a>, MaybeRef<Object<'a>>)> {
    let mut entries = Vec::new();
    let mut seen = HashSet::new();
    let mut pending = vec![root];
    while let Some(node) = pending.pop() {
        if let Some(pairs) = node.get::<Array>(kind) {
            let mut items = pairs.raw_iter();
            while let (Some(key), Some(value)) = (items.next(), items.next()) {
                entries.extend(resolve(key, xref).map(|key| (key, value)));
            }
        }
        // A tree can hold itself.
        let kids = node.get::<Array>("Kids").into_iter().flat_map(|kids| kids.raw_iter());
        let new = kids.filter(|kid| kid.as_obj_ref().is_none_or(|reference| seen.insert(reference)));
        let kids: Vec<_> = new.filter_map(|kid| resolve(kid, xref)?.into_dict()).collect();
        pending.extend(kids.into_iter().rev());
    }
    entries
}

pub fn resolve<'a>(value: MaybeRef<Object<'a>>, xref: &'a XRef) -> Option<Object<'a>> {
    match value {
        MaybeRef::Ref(reference) => xref.get(reference.into()),
        MaybeRef::NotRef(object) => Some(object),
    }
}

/// The document's catalogue, where every tree starts.
pub fn root(xref: &XRef) -> Dict<'_> {
    xref.get(xref.root_id()).unwrap_or_default()
}
