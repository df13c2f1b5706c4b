//! Finds a book's cover picture, by each convention in turn from the surest.

use crate::{Document, Href, MediaType, Node, Publication, limits};

/// A page with more letters than this is a chapter with an illustration, not a cover.
const CAPTION_LETTERS: usize = 100;
/// An SVG file with more bytes than this is the picture itself, and no frame round another file.
const FRAME_BYTES: u64 = 256 << 10;

pub(crate) fn find(book: &Publication) -> Option<Href> {
    let package = &book.package;
    let declared = package.manifest.with_property("cover-image").cloned().into_iter();
    let hinted = package.cover_hints.iter().filter_map(|hint| match package.manifest.by_id(hint) {
        Some(resource) => resource.href.clone(),
        None => book.resolve(&package.href, hint),
    });
    let is_cover = |kind: &str| kind == "cover" || kind.starts_with("other.ms-coverimage");
    let guided = package.guide.iter().filter(|entry| is_cover(&entry.kind));
    let guided = guided.filter_map(|entry| book.resolve(&package.href, &entry.reference));
    let stated = declared.chain(hinted).chain(guided).take(8).find_map(|href| picture(book, &href));
    stated.or_else(|| landmark(book)).or_else(|| named(book)).or_else(|| first_page(book))
}

fn landmark(book: &Publication) -> Option<Href> {
    let landmark = book.landmarks().iter().find(|landmark| landmark.kind == "cover")?;
    picture(book, &book.item(landmark.target.item)?.href)
}

/// A picture that is called a cover, the one with the plainest name first.
fn named(book: &Publication) -> Option<Href> {
    let says_cover = |name: &str| {
        let name = name.to_ascii_lowercase();
        let mut words = name.split(|c: char| !c.is_ascii_alphabetic());
        words.any(|word| word.starts_with("cover") || word == "frontcover") && !name.contains("back")
    };
    let pictures = book.package.manifest.present().filter(|(_, resource)| resource.media_type.is_picture());
    let covers = pictures.filter(|(href, resource)| says_cover(&resource.id) || says_cover(href.file_name()));
    covers.map(|(href, _)| href).min_by_key(|href| href.file_name().len()).cloned()
}

/// The picture of a first page that is little else.
fn first_page(book: &Publication) -> Option<Href> {
    let first = book.reading_order().first()?;
    if first.media_type.is_picture() {
        return picture(book, &first.href);
    }
    let page = page(book, &first.href)?;
    let is_bare = page.text().chars().filter(|c| c.is_alphanumeric()).nth(CAPTION_LETTERS).is_none();
    shown(book, &first.href, &page).filter(|_| is_bare)
}

/// The picture that a file is or shows. An SVG that only frames a picture gives way to it.
fn picture(book: &Publication, href: &Href) -> Option<Href> {
    match book.media_type(href) {
        MediaType::Raster => Some(href.clone()),
        MediaType::Html => shown(book, href, &page(book, href)?),
        MediaType::Svg if book.archive.size(href) > FRAME_BYTES => {
            book.archive.check(href, limits::PACKAGE_BYTES).is_ok().then(|| href.clone())
        }
        MediaType::Svg => {
            let drawing = page(book, href)?;
            let is_drawn = |node: Node| matches!(node.name(), "text" | "path" | "use" | "polygon" | "circle");
            let framed = shown(book, href, &drawing).filter(|_| !drawing.nodes().any(is_drawn));
            framed.or(Some(href.clone()))
        }
        _ => None,
    }
}

fn page(book: &Publication, href: &Href) -> Option<Document> {
    Some(Document::parse(&book.archive.read_text(href, limits::PACKAGE_BYTES).ok()?))
}

/// The first picture on a page.
fn shown(book: &Publication, base: &Href, page: &Document) -> Option<Href> {
    page.nodes().find_map(|node| {
        let reference = match node.name() {
            "img" => node.attribute("src"),
            "image" => node.any_attribute("href"),
            _ => None,
        };
        book.resolve(base, reference?).filter(|href| book.media_type(href).is_picture())
    })
}
