//! The contents, the page list and the landmarks: from the nav document, else the NCX, else the chapters' headings.

use epub::doc::NavPoint;

use crate::package::repair;
use crate::{Document, Href, ItemIndex, Link, Namespace, Node, Publication, Target, Warning, label, limits};

/// One line of the contents.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ContentsEntry {
    /// Its words, on one line.
    pub label: String,
    /// 0 at the top level, and at most one more than the entry before.
    pub depth: usize,
    /// Where it leads. A heading with no link of its own leads where its first child does.
    pub target: Target,
}

/// Where a page of the print edition starts.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PageMark {
    /// The page's number as printed.
    pub label: String,
    /// Where it starts.
    pub target: Target,
}

/// A part of the book that has a role.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Landmark {
    /// The role, in EPUB 3's open vocabulary: `cover`, `toc`, `bodymatter` and so on.
    pub kind: String,
    /// Its name for the reader.
    pub label: String,
    /// Where it starts.
    pub target: Target,
}

/// An entry as a file gives it, before its link is followed.
struct Written {
    label: String,
    depth: usize,
    reference: String,
    kind: String,
}

pub(crate) fn contents(book: &Publication) -> Vec<ContentsEntry> {
    let from_nav = nav_list(book, "toc").map(|(base, written)| follow(book, &base, written)).unwrap_or_default();
    let from_ncx = || {
        let (base, ncx) = ncx(book)?;
        let mut written = Vec::new();
        for (depth, point) in repair::ncx(&ncx).ok()? {
            flatten(point, depth, &mut written);
        }
        Some(follow(book, &base, written))
    };
    // A nav with dead links gives way to an NCX that has more live ones.
    let is_sound = !from_nav.0.is_empty() && from_nav.1.is_empty();
    let from_ncx = if is_sound { None } else { from_ncx().filter(|from_ncx| from_ncx.0.len() > from_nav.0.len()) };
    let (entries, dead) = from_ncx.unwrap_or(from_nav);
    for label in dead {
        book.archive.warn(Warning::DeadContentsEntry(label));
    }
    level(if entries.is_empty() { headings(book) } else { entries })
}

pub(crate) fn page_list(book: &Publication) -> Vec<PageMark> {
    let from_ncx = || {
        let (base, ncx) = ncx(book)?;
        let written = ncx.named("pageTarget").take(limits::NAVIGATION_ENTRIES).map(|target| {
            let (label, reference) = repair::ncx_entry(target);
            Written { label, depth: 0, reference: reference.to_owned(), kind: String::new() }
        });
        Some((base, written.collect::<Vec<_>>())).filter(|(_, written)| !written.is_empty())
    };
    let Some((base, written)) = nav_list(book, "page-list").or_else(from_ncx).or_else(|| page_map(book)) else {
        return Vec::new();
    };
    let mark = |entry: Written| Some(PageMark { target: target(book, &base, &entry.reference)?, label: entry.label });
    written.into_iter().filter_map(mark).collect()
}

fn page_map(book: &Publication) -> Option<(Href, Vec<Written>)> {
    let href = book.package.page_map.clone()?;
    let map = Document::parse_xml(&book.archive.read_text(&href, limits::PACKAGE_BYTES).ok()?);
    let page = |page: Node| {
        let label = label::line_within(page.any_attribute("name")?.chars(), limits::LABEL_CHARS);
        let reference = page.any_attribute("href").filter(|_| !label.is_empty())?.to_owned();
        Some(Written { label, depth: 0, reference, kind: String::new() })
    };
    Some((href, map.named("page").filter_map(page).take(limits::NAVIGATION_ENTRIES).collect()))
}

pub(crate) fn landmarks(book: &Publication) -> Vec<Landmark> {
    let (base, written) = nav_list(book, "landmarks").unwrap_or_else(|| {
        let written = book.package.guide.iter().map(|entry| {
            let kind = match entry.kind.as_str() {
                "text" => "bodymatter",
                "title-page" => "titlepage",
                kind => kind,
            };
            Written { label: entry.title.clone(), depth: 0, reference: entry.reference.clone(), kind: kind.to_owned() }
        });
        (book.package.href.clone(), written.collect())
    });
    let landmark = |entry: Written| {
        Some(Landmark { target: target(book, &base, &entry.reference)?, kind: entry.kind, label: entry.label })
    };
    written.into_iter().filter_map(landmark).collect()
}

/// The entries of one of the nav document's lists, and the base of their references.
fn nav_list(book: &Publication, kind: &str) -> Option<(Href, Vec<Written>)> {
    let href = book.package.manifest.with_property("nav")?;
    let document = Document::parse(&book.archive.read_text(href, limits::PACKAGE_BYTES).ok()?);
    let has_kind = |nav: &Node| roles(*nav).any(|role| role.trim_start_matches("doc-") == kind);
    let unmarked = || match document.named("nav").next() {
        Some(_) => document.named("nav").find(|nav| nav.attribute_in(Namespace::Epub, "type").is_none()),
        None => Some(document.body()),
    };
    let nav = document.named("nav").find(has_kind).or_else(|| unmarked().filter(|_| kind == "toc"))?;
    let written: Vec<_> = nav.descendants().filter_map(nav_entry).take(limits::NAVIGATION_ENTRIES).collect();
    (!written.is_empty()).then(|| (href.clone(), written))
}

/// The entry that a link makes, or a list item that heads a sublist with words of its own.
fn nav_entry(node: Node) -> Option<Written> {
    let is_list = |node: &Node| matches!(node.name(), "ol" | "ul");
    let (label, reference) = match node.name() {
        "a" => (label::of(node), node.attribute("href")?),
        "li" => {
            let own = node.descendants().skip(1).take_while(|inner| !is_list(inner) && inner.name() != "li");
            if own.clone().any(|inner| inner.name() == "a" && inner.attribute("href").is_some()) {
                return None;
            }
            (label::line_within(own.filter_map(Node::text).flat_map(str::chars), limits::LABEL_CHARS), "")
        }
        _ => return None,
    };
    let depth = node.ancestors().filter(is_list).count();
    // A title page is often called front matter first.
    let kind = roles(node).find(|role| *role == "titlepage").or(roles(node).next());
    Some(Written { label, depth, reference: reference.to_owned(), kind: label::one_line(kind.unwrap_or("")) })
}

fn roles(node: Node<'_>) -> impl Iterator<Item = &str> {
    [node.any_attribute("type"), node.attribute("role")].into_iter().flatten().flat_map(str::split_whitespace)
}

fn ncx(book: &Publication) -> Option<(Href, Document)> {
    let href = book.package.ncx.clone()?;
    let text = book.archive.read_text(&href, limits::PACKAGE_BYTES).ok()?;
    Some((href, Document::parse_xml(&text)))
}

fn flatten(point: NavPoint, depth: usize, written: &mut Vec<Written>) {
    let reference = point.content.to_string_lossy().into_owned();
    written.push(Written { label: point.label, depth, reference, kind: String::new() });
    for child in point.children {
        flatten(child, depth + 1, written);
    }
}

/// The entries that lead somewhere, and the labels of those whose links are dead.
fn follow(book: &Publication, base: &Href, written: Vec<Written>) -> (Vec<ContentsEntry>, Vec<String>) {
    let mut entries = Vec::<ContentsEntry>::new();
    let mut dead = Vec::new();
    let mut next_depth = 0;
    for Written { label, depth, reference, .. } in written.into_iter().rev().filter(|entry| !entry.label.is_empty()) {
        let has_children = std::mem::replace(&mut next_depth, depth) > depth;
        let first_child = entries.last().filter(|next| has_children && next.depth > depth);
        match target(book, base, &reference).or_else(|| first_child.map(|child| child.target.clone())) {
            Some(target) => entries.push(ContentsEntry { label, depth, target }),
            None if reference.is_empty() || matches!(book.link(base, &reference), Link::External(_)) => {}
            None => dead.push(label),
        }
    }
    entries.reverse();
    (entries, dead)
}

fn target(book: &Publication, base: &Href, reference: &str) -> Option<Target> {
    match book.link(base, reference) {
        Link::Internal(target) if !reference.is_empty() => Some(target),
        _ => None,
    }
}

/// Contents made from the first three levels of heading, or from the chapters' titles where they have none.
fn headings(book: &Publication) -> Vec<ContentsEntry> {
    let mut entries = Vec::new();
    let mut titles = Vec::<ContentsEntry>::new();
    for item in book.item_indices() {
        let document = book.document(item);
        let rank = |node: &Node| ["h1", "h2", "h3"].iter().position(|name| *name == node.name());
        let headings = document.body().descendants().filter_map(|node| Some((node, rank(&node)?)));
        for (count, (heading, depth)) in headings.take(limits::NAVIGATION_ENTRIES - entries.len()).enumerate() {
            let id = heading.descendants().take(4).find_map(|node| node.attribute("id"));
            let fragment = id.map(str::to_owned).or_else(|| (count > 0).then(|| heading.offset().as_fragment()));
            entries.push(ContentsEntry { label: label::of(heading), depth, target: Target { item, fragment } });
        }
        titles.extend(title(item, &document).filter(|new| titles.last().is_none_or(|last| last.label != new.label)));
    }
    entries.retain(|entry| !entry.label.is_empty());
    if entries.is_empty() { titles } else { entries }
}

fn title(item: ItemIndex, document: &Document) -> Option<ContentsEntry> {
    let label = document.named("title").map(label::of).next().filter(|label| !label.is_empty())?;
    Some(ContentsEntry { label, depth: 0, target: Target { item, fragment: None } })
}

/// Renumbers depths so that they start at 0 and skip no level.
pub(crate) fn level(mut entries: Vec<ContentsEntry>) -> Vec<ContentsEntry> {
    let mut outer = Vec::new();
    for entry in &mut entries {
        outer.retain(|depth| *depth < entry.depth);
        outer.push(entry.depth);
        entry.depth = outer.len() - 1;
    }
    entries
}
