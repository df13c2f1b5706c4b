//! The items that are read one after another: EPUB's spine.

use epub::doc::SpineItem;

use super::Layout;
use super::manifest::{Manifest, Resource};
use crate::archive::Archive;
use crate::{Cause, Href, MediaType, ReadError, Warning, label, limits};

/// One file of the reading order.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Item {
    /// The file, which is also the base of the references in its document.
    pub href: Href,
    /// Markup, plain text or a picture.
    pub media_type: MediaType,
    /// False for matter that is reached by links, such as notes or answers.
    pub linear: bool,
    /// Inflated bytes.
    pub size: u64,
    /// Its own layout, or else the book's.
    pub layout: Layout,
    /// Where in a spread its first page belongs, if it says.
    pub side: Option<PageSide>,
    /// Whether its text asks to be centred across the page, as a vertical title page may.
    pub centred: bool,
    /// Its position among the package's `itemref`s, which counts those that were left out, as a CFI does.
    pub itemref: Option<usize>,
}

/// A place in a spread.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum PageSide {
    /// The left-hand page.
    Left,
    /// The right-hand page.
    Right,
    /// Alone, in the middle.
    Center,
}

pub(super) fn build(
    spine: &[SpineItem],
    manifest: &Manifest,
    layout: Layout,
    archive: &Archive,
) -> Result<Vec<Item>, Cause> {
    let mut items = Vec::new();
    for (position, itemref) in spine.iter().enumerate() {
        let resource =
            manifest.by_id(&itemref.idref).ok_or_else(|| Warning::UnlistedItem(label::one_line(&itemref.idref)));
        match resource.and_then(|resource| showable(resource, manifest, layout, archive)) {
            Ok(item) => items.push(Item { itemref: Some(position), ..refine(item, itemref) }),
            Err(warning) => archive.warn(warning),
        }
    }
    if !spine.iter().any(|itemref| manifest.by_id(&itemref.idref).is_some()) {
        archive.warn(Warning::NoReadingOrder);
        let nav = manifest.with_property("nav");
        let chapters =
            manifest.present().filter(|(href, found)| found.media_type == MediaType::Html && nav != Some(href));
        items.extend(chapters.filter_map(|(_, resource)| showable(resource, manifest, layout, archive).ok()));
    }
    let text = items.iter().filter(|item| !item.media_type.is_picture()).map(|item| item.size);
    if text.sum::<u64>() > limits::BOOK_TEXT_BYTES {
        return Err(Cause::TooMuchText);
    }
    if items.is_empty() {
        let unreadable = archive.warnings().into_iter().find_map(|warning| match warning {
            Warning::LeftOut(error) => Some(Cause::Unreadable(error)),
            _ => None,
        });
        return Err(unreadable.unwrap_or(Cause::NoChapters));
    }
    Ok(items)
}

/// The first of a resource and its fallbacks that can be shown, or what is wrong with the resource.
fn showable(resource: &Resource, manifest: &Manifest, layout: Layout, archive: &Archive) -> Result<Item, Warning> {
    let item = |resource: &Resource| {
        let missing = || Warning::LeftOut(ReadError::Missing { name: label::one_line(&resource.reference) });
        let href = resource.href.clone().ok_or_else(missing)?;
        let media_type = match resource.media_type {
            known if known.can_be_shown() => known,
            _ if resource.fallback.is_none() && holds_html(&href, archive) => MediaType::Html,
            _ => return Err(Warning::UnsupportedItem(href.to_string())),
        };
        let limit = if media_type.is_picture() { limits::RESOURCE_BYTES } else { limits::TEXT_BYTES };
        archive.check(&href, limit).map_err(Warning::LeftOut)?;
        Ok(Item {
            size: archive.size(&href),
            href,
            media_type,
            linear: true,
            layout,
            side: None,
            centred: false,
            itemref: None,
        })
    };
    manifest.with_fallbacks(resource).find_map(|candidate| item(candidate).ok()).map_or_else(|| item(resource), Ok)
}

/// Looks inside a file whose declared type and name both say nothing useful.
fn holds_html(href: &Href, archive: &Archive) -> bool {
    let start = archive.read_start(href, 4096).to_ascii_lowercase();
    ["<html", "<body", "<p>", "<p "].iter().any(|tag| start.contains(tag))
}

fn refine(mut item: Item, itemref: &SpineItem) -> Item {
    item.linear = itemref.linear;
    // In reverse, so that the first of two properties that disagree wins.
    for property in itemref.properties.as_deref().unwrap_or_default().split_whitespace().rev() {
        match property.trim_start_matches("rendition:") {
            "layout-pre-paginated" => item.layout = Layout::Fixed,
            "layout-reflowable" => item.layout = Layout::Reflowable,
            "page-spread-left" => item.side = Some(PageSide::Left),
            "page-spread-right" => item.side = Some(PageSide::Right),
            "page-spread-center" => item.side = Some(PageSide::Center),
            "align-x-center" => item.centred = true,
            _ => {}
        }
    }
    item
}
