//! Finds where a book that has never been read should open: at its title page, or else where its text starts.

use octavo_publication::{ItemIndex, Layout, Node, Publication, Target};

/// A cover and a title page are looked for in this many sections.
const FRONT: usize = 5;
/// A page with more letters than this has something to read. One that the book calls its cover may have a blurb.
const CAPTION: usize = 40;
const BLURB: usize = 300;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Cover,
    TitlePage,
    /// It is blank, or is meant to be reached only by links.
    Aside,
    Other,
}

/// `None` if it opens at its first page.
pub fn find(book: &Publication) -> Option<Target> {
    let front: Vec<_> = book.item_indices().take(FRONT).map(|item| (item, kind_of(book, item))).collect();
    let first =
        |wanted: Kind| front.iter().find(|(_, kind)| *kind == wanted).map(|&(item, _)| Target { item, fragment: None });
    // Converters point these at the cover, and careless books at anything.
    let is_sound =
        |target: &&Target| !front.contains(&(target.item, Kind::Cover)) && is_in_first_half(book, target.item);
    let landmark = |role| targets(book, role).find(is_sound).cloned();
    // Every page of a picture book is part of the story, so only its cover, and a blank inside that, are passed over.
    if book.reading_order().first()?.layout == Layout::Fixed {
        return match front[..] {
            [(_, Kind::Cover), (_, Kind::Aside), (item, Kind::TitlePage | Kind::Other), ..]
            | [(_, Kind::Cover), (item, _), ..] => Some(Target { item, fragment: None }),
            _ => None,
        };
    }
    landmark("titlepage")
        .or_else(|| first(Kind::TitlePage).filter(|target| is_sound(&target)))
        .or_else(|| landmark("bodymatter"))
        .or_else(|| first(Kind::Other).filter(|_| first(Kind::Cover).is_some()))
}

fn kind_of(book: &Publication, index: ItemIndex) -> Kind {
    let Some(item) = book.item(index) else { return Kind::Aside };
    let page = book.document(index);
    let letters = page.body().all_text().chars().filter(|c| c.is_alphanumeric()).count();
    let name: String = item.href.file_name().to_lowercase().chars().filter(char::is_ascii_alphabetic).collect();
    let is_called = |role: &str| {
        let has_role = |node: Node| attribute(node, "type").is_some_and(|roles| holds(roles, role));
        name.contains(role) || page.nodes().any(has_role) || targets(book, role).any(|target| target.item == index)
    };
    let mut pictures = page.nodes().filter(|node| matches!(node.name(), "img" | "image" | "svg")).peekable();
    let has_picture = pictures.peek().is_some();
    let shows_cover = pictures
        .filter_map(|node| book.resolve(&item.href, attribute(node, "src").or(attribute(node, "href"))?))
        .any(|picture| Some(&picture) == book.cover());
    let is_named_cover = has_picture && letters <= BLURB && is_called("cover");
    if is_named_cover || shows_cover && letters <= CAPTION || book.cover() == Some(&item.href) {
        Kind::Cover
    } else if is_called("titlepage") {
        Kind::TitlePage
    } else if !item.linear || letters == 0 && !has_picture {
        Kind::Aside
    } else {
        Kind::Other
    }
}

/// In any namespace.
fn attribute<'a>(node: Node<'a>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name == name).map(|attribute| attribute.value)
}

fn targets<'a>(book: &'a Publication, role: &str) -> impl Iterator<Item = &'a Target> {
    book.landmarks().iter().filter(move |landmark| holds(&landmark.kind, role)).map(|landmark| &landmark.target)
}

fn holds(roles: &str, role: &str) -> bool {
    roles.split_whitespace().any(|word| word == role)
}

fn is_in_first_half(book: &Publication, ItemIndex(item): ItemIndex) -> bool {
    let sizes = book.reading_order().iter().map(|item| item.size as f64);
    2.0 * sizes.clone().take(item).sum::<f64>() <= sizes.sum()
}
