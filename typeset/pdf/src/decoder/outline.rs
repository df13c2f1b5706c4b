//! The outline, made flat.

use std::collections::HashSet;

use hayro::hayro_syntax::object::Dict;
use octavo_publication::limits;

use super::destinations::Destinations;
use super::strings;
use crate::OutlineEntry;

struct Item {
    label: Option<String>,
    depth: usize,
    page: Option<usize>,
}

pub fn entries<'a>(root: &Dict<'a>, destinations: &Destinations<'a>) -> Vec<OutlineEntry> {
    let mut items = items(root, destinations);
    // A heading that leads nowhere leads where its first child does.
    for index in (1..items.len()).rev() {
        if items[index - 1].page.is_none() && items[index].depth > items[index - 1].depth {
            items[index - 1].page = items[index].page;
        }
    }
    let mut entries: Vec<OutlineEntry> = Vec::new();
    for Item { label, depth, page } in items {
        let deepest = entries.last().map_or(0, |last| last.depth + 1);
        entries.extend(label.zip(page).map(|(label, page)| OutlineEntry { label, depth: depth.min(deepest), page }));
    }
    entries
}

fn items<'a>(root: &Dict<'a>, destinations: &Destinations<'a>) -> Vec<Item> {
    let mut items = Vec::new();
    // An item can follow itself.
    let mut seen = HashSet::new();
    let mut follow = |from: &Dict<'a>, key: &str| {
        from.get_ref(key).is_none_or(|reference| seen.insert(reference)).then(|| from.get::<Dict>(key))?
    };
    let first = follow(root, "Outlines").and_then(|outlines| follow(&outlines, "First"));
    let mut pending = Vec::from_iter(first.map(|first| (first, 0)));
    while let Some((item, depth)) = pending.pop().filter(|_| items.len() < limits::NAVIGATION_ENTRIES) {
        let page = destinations.of(&item).map(|destination| destination.page);
        items.push(Item { label: strings::line(&item, "Title"), depth, page });
        pending.extend(follow(&item, "Next").map(|next| (next, depth)));
        pending.extend(follow(&item, "First").map(|child| (child, depth + 1)));
    }
    items
}
