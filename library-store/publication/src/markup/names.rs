//! Element and attribute names, and the namespaces that books use.

/// The namespace of an element or attribute.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Namespace {
    /// No namespace, as on ordinary attributes.
    None,
    /// XHTML and HTML.
    Html,
    /// SVG.
    Svg,
    /// MathML.
    MathMl,
    /// That of `epub:type`.
    Epub,
    /// That of `xlink:href`.
    Xlink,
    /// That of `xml:lang`.
    Xml,
    /// Any other. Its node or attribute has the URL.
    Other,
}

/// Each known namespace with its usual prefix, which books often use without declaring it.
const KNOWN: [(Namespace, &str, &str); 7] = [
    (Namespace::None, "", ""),
    (Namespace::Html, "html", "http://www.w3.org/1999/xhtml"),
    (Namespace::Svg, "svg", "http://www.w3.org/2000/svg"),
    (Namespace::MathMl, "m", "http://www.w3.org/1998/Math/MathML"),
    (Namespace::Epub, "epub", "http://www.idpf.org/2007/ops"),
    (Namespace::Xlink, "xlink", "http://www.w3.org/1999/xlink"),
    (Namespace::Xml, "xml", "http://www.w3.org/XML/1998/namespace"),
];

impl Namespace {
    /// The URL that `@namespace` rules name it by. Empty for `None` and `Other`.
    pub fn url(self) -> &'static str {
        KNOWN.iter().find(|known| known.0 == self).map_or("", |known| known.2)
    }

    /// The namespace with this URL.
    pub fn from_url(url: &str) -> Self {
        KNOWN.iter().find(|known| known.2 == url).map_or(Self::Other, |known| known.0)
    }

    pub(super) fn from_prefix(prefix: &str) -> Self {
        KNOWN.iter().find(|known| known.1 == prefix).map_or(Self::Other, |known| known.0)
    }
}

/// An open element's name is split again for each end tag, so the search for its colon has to be short.
const PREFIX_BYTES: usize = 128;

/// A name as a document stores it, once.
#[derive(Debug)]
pub(super) struct Name {
    pub namespace: Namespace,
    pub url: Box<str>,
    pub local: Box<str>,
}

/// The prefix and local part of a qualified name.
pub(super) fn split(name: &str) -> (Option<&str>, &str) {
    match name.bytes().take(PREFIX_BYTES).position(|byte| byte == b':') {
        Some(colon) => (Some(&name[..colon]), &name[colon + 1..]),
        None => (None, name),
    }
}

pub(super) fn local(name: &str) -> &str {
    split(name).1
}

/// Whether an end tag was meant for a start tag, whatever their case and prefixes.
pub(super) fn same(a: &str, b: &str) -> bool {
    local(a).eq_ignore_ascii_case(local(b))
}
