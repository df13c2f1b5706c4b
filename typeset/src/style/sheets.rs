//! Finds a document's style sheets. Those that chapters share are parsed once.

use std::sync::{Arc, LazyLock};

use octavo_publication::{Document, Href, Namespace, Node, Publication};

use crate::cache::Cache;
use crate::css::{Sheet, Viewport, tokenize};

const SHEET_BYTES: usize = 16 << 20;
/// About how much larger a parsed sheet is than its text.
const GROWTH: usize = 12;
/// Every element is matched against every sheet, so further ones are ignored.
const MAX_SHEETS: usize = 64;

pub(super) static HOUSE: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::parse(include_str!("house.css"), None, Viewport { width: 0.0, height: 0.0 }));

pub(super) static BROWSER: LazyLock<Sheet> = LazyLock::new(|| {
    let text = concat!(include_str!("house.css"), include_str!("browser.css"));
    Sheet::parse(text, None, Viewport { width: 0.0, height: 0.0 })
});

pub(crate) struct Sheets {
    /// By source and the size of the viewport.
    parsed: Cache<(Source, [u32; 2]), Arc<Sheet>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Source {
    Linked(Href),
    /// With the document it is in, if it refers to other files.
    Embedded(String, Option<Href>),
}

impl Sheets {
    pub fn new() -> Self {
        Self { parsed: Cache::new(SHEET_BYTES) }
    }

    /// The publisher's sheets for a document, in cascade order.
    pub fn of(&self, book: &Publication, base: &Href, document: &Document, viewport: Viewport) -> Vec<Arc<Sheet>> {
        let parse = |source: Source| {
            let key = (source, [viewport.width, viewport.height].map(f32::to_bits));
            self.parsed.get_or_make(&key, || {
                let (text, base) = match &key.0 {
                    Source::Linked(href) => (book.read_text(href).unwrap_or_default(), href),
                    Source::Embedded(text, _) => (text.clone(), base),
                };
                (Arc::new(Sheet::parse(&text, Some((book, base)), viewport)), text.len() * GROWTH)
            })
        };
        document
            .nodes()
            .filter_map(|node| Self::source(book, base, node, viewport))
            .take(MAX_SHEETS)
            .map(parse)
            .collect()
    }

    fn source(book: &Publication, base: &Href, node: Node, viewport: Viewport) -> Option<Source> {
        let source = match node.name() {
            "link" => {
                let relation = node.attribute("rel")?.to_ascii_lowercase();
                let applies = relation.contains("stylesheet") && !relation.contains("alternate");
                let is_css = node.attribute("type").is_none_or(|kind| kind.contains("css"));
                Source::Linked(book.resolve(base, node.attribute("href").filter(|_| applies && is_css)?)?)
            }
            "style" if node.namespace() == Namespace::Html => {
                let text = node.all_text();
                let base = (text.contains('@') || text.contains("url(")).then(|| base.clone());
                Source::Embedded(text, base)
            }
            _ => return None,
        };
        viewport.matches(&tokenize(node.attribute("media").unwrap_or_default())).then_some(source)
    }
}
