//! Comics: an archive of pictures, each a fixed page.

mod info;
mod order;
mod packed;
mod spool;
mod unpacker;

use std::path::Path;

use octavo_publication::{
    Assembly, Cause, ContentsEntry, Href, ItemIndex, Layout, MediaType, Publication, ReadError, Target, Warning, limits,
};

use crate::Format;
use info::Info;
pub(crate) use packed::open as open_packed;
pub(crate) use unpacker::Packing;
pub use unpacker::{ARCHIVE, SOLID_ARCHIVE};

/// Pictures that are pages, but that cannot be drawn.
const UNDRAWN: [&str; 7] = ["bmp", "tif", "tiff", "jp2", "heic", "heif", "psd"];

/// A web page or a text larger than this is a book, which the pictures beside it illustrate.
const LONGEST_NOTICE: u64 = 32 << 10;

/// What an archiver or a file manager leaves behind.
pub(crate) fn is_junk(name: &str) -> bool {
    name.split(['/', '\\'])
        .any(|part| (part.starts_with('.') && part != "." && part != "..") || matches!(part, "__MACOSX" | "@eaDir"))
}

fn is_page(name: &str, size: u64) -> bool {
    size > 0 && MediaType::of_name(name).is_picture() && !is_junk(name)
}

fn is_info(name: &str) -> bool {
    name.rsplit(['/', '\\']).next().is_some_and(|name| name.eq_ignore_ascii_case("ComicInfo.xml")) && !is_junk(name)
}

/// Makes a comic of an archive's files. One whose name does not say that it is a comic must be little but pictures.
pub(crate) fn assemble(mut book: Assembly, is_named_comic: bool) -> Result<Publication, Cause> {
    let files: Vec<(Href, u64)> = book.files().map(|(href, size)| (href.clone(), size)).collect();
    let (pages, others): (Vec<_>, Vec<_>) = files.into_iter().partition(|(href, size)| is_page(href.as_str(), *size));
    let undrawn: Vec<&Href> = others.iter().map(|(href, _)| href).filter(|href| is_undrawn(href.as_str())).collect();
    let bytes = |files: &[(Href, u64)]| files.iter().fold(0, |sum: u64, (_, size)| sum.saturating_add(*size));
    let is_document = |(href, size): &(Href, u64)| {
        href.as_str() == "[Content_Types].xml"
            || (Format::of_name(Path::new(href.as_str())).is_some() && *size > LONGEST_NOTICE)
    };
    if let (Some(first), []) = (undrawn.iter().min(), pages.as_slice()) {
        return Err(Cause::Unsupported(format!("a comic of {} pictures", ending(first.as_str()).to_uppercase())));
    }
    if pages.is_empty() || (!is_named_comic && (bytes(&others) > bytes(&pages) || others.iter().any(is_document))) {
        return Err(Cause::Unsupported("an archive of something other than a book or a comic's pages".to_owned()));
    }
    for href in undrawn {
        book.warn(Warning::UnsupportedItem(href.to_string()));
    }
    let shallowest = |href: &&Href| (href.as_str().matches('/').count(), (*href).clone());
    let info = others.iter().map(|(href, _)| href).filter(|href| is_info(href.as_str())).min_by_key(shallowest);
    let info = info.and_then(|href| book.read(href, limits::PACKAGE_BYTES).ok()).map(Info::read).unwrap_or_default();
    let mut pages: Vec<Href> = pages.into_iter().map(|(href, _)| href).collect();
    order::sort(&mut pages, info.pages.is_empty());
    add_pages(&mut book, pages, info)?;
    book.finish()
}

fn ending(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or_default()
}

fn is_undrawn(name: &str) -> bool {
    UNDRAWN.contains(&ending(name).to_ascii_lowercase().as_str()) && !is_junk(name)
}

fn add_pages(book: &mut Assembly, pages: Vec<Href>, mut info: Info) -> Result<(), Cause> {
    book.metadata = info.metadata;
    book.metadata.layout = Layout::Fixed;
    let mut shown = Vec::new();
    let mut first_fault = None;
    for (number, href) in pages.into_iter().enumerate() {
        let page = info.pages.remove(&number).unwrap_or_default();
        if let Err(error) = book.check(&href) {
            first_fault.get_or_insert(error.clone());
            book.warn(Warning::LeftOut(error));
        } else if !page.is_deleted {
            let target = Target { item: book.next_item(), fragment: None };
            book.contents.extend(page.bookmark.map(|label| ContentsEntry { label, depth: 0, target }));
            if page.is_cover {
                book.cover.get_or_insert(href.clone());
            }
            book.add_item(href.clone());
            shown.push(href);
        }
    }
    let first = shown.first().ok_or(match first_fault {
        Some(ReadError::Encrypted { .. }) => Cause::Password,
        Some(error) => error.into(),
        None => Cause::NoChapters,
    })?;
    book.cover.get_or_insert(first.clone());
    if book.contents.is_empty() {
        book.contents = folders(&shown);
    }
    Ok(())
}

/// An entry for each folder, but for those that hold every page.
fn folders(pages: &[Href]) -> Vec<ContentsEntry> {
    let mut paths: Vec<Vec<&str>> = pages.iter().map(|href| href.as_str().split('/').collect()).collect();
    for path in &mut paths {
        path.pop();
    }
    let shared = |a: &[&str], b: &[&str]| a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let common = paths.iter().map(|path| shared(path, &paths[0])).min().unwrap_or(0);
    let mut entries = Vec::new();
    let mut last: &[&str] = &[];
    for (item, path) in paths.iter().enumerate() {
        for (depth, name) in path.iter().enumerate().skip(shared(path, last).max(common)).take(4) {
            let target = Target { item: ItemIndex(item), fragment: None };
            entries.push(ContentsEntry { label: name.replace('_', " "), depth, target });
        }
        last = path;
    }
    entries
}
