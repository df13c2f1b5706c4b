//! Names of a book's resources, and what the references between them lead to.

use std::fmt;
use std::sync::Arc;

use percent_encoding::percent_decode_str;

use crate::ItemIndex;

/// A resource of one book: the path of a file that is in it, or a `data:` URL. Cheap to clone.
///
/// Every spelling of one file resolves to the same `Href`, so it serves as a cache key.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Href(Arc<str>);

impl Href {
    pub(crate) fn new(path: &str) -> Self {
        Self(path.into())
    }

    /// The path from the root of the archive, or the whole `data:` URL.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The last part of the path.
    pub fn file_name(&self) -> &str {
        file_name(&self.0)
    }

    pub(crate) fn is_data(&self) -> bool {
        scheme(&self.0).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data"))
    }

    pub(crate) fn folder(&self) -> &str {
        if self.is_data() { "" } else { self.0.rsplit_once('/').map_or("", |(folder, _)| folder) }
    }
}

impl fmt::Display for Href {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_data() { f.write_str("data: URL") } else { f.write_str(&self.0) }
    }
}

/// A place that the contents or a link points at.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Target {
    /// The item of the reading order.
    pub item: ItemIndex,
    /// The id of an element in it, for [`Document::offset_of_id`](crate::Document::offset_of_id).
    pub fragment: Option<String>,
}

/// Where a hyperlink leads.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Link {
    /// To a place in the reading order.
    Internal(Target),
    /// To a file of the book that is not in the reading order, such as a full-size picture.
    Resource(Href),
    /// Out of the book, by an `http`, `https` or `mailto` address.
    External(String),
    /// To nothing, or to something that a book may not open.
    Broken,
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// The URL scheme that a reference starts with, if any.
pub(crate) fn scheme(reference: &str) -> Option<&str> {
    let end = reference.find(|c: char| !c.is_ascii_alphanumeric() && !"+-.".contains(c))?;
    let (scheme, rest) = reference.split_at(end);
    (rest.starts_with(':') && scheme.starts_with(|c: char| c.is_ascii_alphabetic())).then_some(scheme)
}

/// Whether a reference names something outside the book. Any other colon is part of a file's name.
pub(crate) fn is_remote(reference: &str) -> bool {
    reference.starts_with("//") || scheme(reference).is_some_and(|scheme| reference[scheme.len()..].starts_with(":/"))
}

/// The decoded part of a reference after its `#`.
pub(crate) fn fragment(reference: &str) -> Option<String> {
    let (_, fragment) = reference.split_once('#')?;
    (!fragment.is_empty()).then(|| percent_decode_str(fragment).decode_utf8_lossy().into_owned())
}

/// Follows a path from a folder. `..` stops at the root, as it does in a URL.
pub(crate) fn join(folder: &str, path: &str) -> String {
    let start = if path.starts_with(['/', '\\']) { "" } else { folder };
    let mut parts = Vec::new();
    for part in start.split('/').chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => {
                parts.pop();
            }
            name => parts.push(name),
        }
    }
    parts.join("/")
}
