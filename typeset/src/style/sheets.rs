//! Finds a document's style sheets, and matches their rules. Those that chapters share are parsed once.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use octavo_publication::{Document, Href, Namespace, Node, Publication};

use crate::cache::Cache;
use crate::css::{MatchedRules, Sheet, Viewport, tokenize};
use crate::fonts::{EmbeddedFaces, FontLibrary};
use crate::limits::{self, Limit};
use crate::setup::Frame;

/// About what a selector's part, a declaration or a token takes.
const ITEM_BYTES: usize = 64;
/// Room for all that one document may link to, since parsing that again for each chapter would be quadratic.
const LINKED_BYTES: usize = 3 * limits::STYLE_ITEMS * ITEM_BYTES;
const EMBEDDED_BYTES: usize = 16 << 20;
/// The most bytes of rules that a drawing is given.
const SVG_CSS_BYTES: usize = 32 << 10;

static HOUSE: LazyLock<Sheet> =
    LazyLock::new(|| Sheet::parse(include_str!("house.css"), None, Viewport { width: 0.0, height: 0.0 }));

static BROWSER: LazyLock<Sheet> = LazyLock::new(|| {
    let text = concat!(include_str!("house.css"), include_str!("browser.css"));
    Sheet::parse(text, None, Viewport { width: 0.0, height: 0.0 })
});

/// One book's parsed sheets.
pub(crate) struct Sheets {
    book: Arc<Publication>,
    faces: Arc<EmbeddedFaces>,
    linked: Cache<Key, Parsed>,
    embedded: Cache<Key, Parsed>,
}

/// All that styles one document.
pub(crate) struct DocumentStyles {
    pub defaults: &'static Sheet,
    pub default_rules: MatchedRules,
    /// The publisher's, in cascade order.
    pub sheets: Vec<Arc<Sheet>>,
    pub publishers_rules: MatchedRules,
    pub library: FontLibrary,
    /// The rules that may paint a drawing.
    pub svg_css: Arc<str>,
    pub exceeded: BTreeSet<Limit>,
}

/// A sheet is kept without a size, and again with each further size only if it asks about that.
type Key = (Source, Option<Size>);
/// The bits of a viewport's width and height.
type Size = [u32; 2];
/// A sheet, and the size that it was read for.
type Parsed = (Arc<Sheet>, Size);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Source {
    Linked(Href),
    /// With the document it is in, if it refers to other files.
    Embedded(String, Option<Href>),
}

/// Gathers one document's sheets.
struct Gatherer<'a> {
    all: &'a Sheets,
    base: &'a Href,
    viewport: Viewport,
    /// The sheets whose imports are being read, so that a loop ends.
    importers: Vec<Source>,
    sheets: Vec<Arc<Sheet>>,
    loaded: usize,
    items: usize,
    exceeded: BTreeSet<Limit>,
}

impl Sheets {
    pub fn new(book: Arc<Publication>) -> Self {
        Self {
            faces: EmbeddedFaces::new(book.clone()),
            book,
            linked: Cache::new(LINKED_BYTES),
            embedded: Cache::new(EMBEDDED_BYTES),
        }
    }

    pub fn of(&self, base: &Href, document: &Document, frame: &Frame) -> DocumentStyles {
        let viewport = frame.viewport();
        let mut gatherer = Gatherer {
            all: self,
            base,
            viewport,
            importers: Vec::new(),
            sheets: Vec::new(),
            loaded: 0,
            items: 0,
            exceeded: BTreeSet::new(),
        };
        for source in document.nodes().filter_map(|node| Self::source(&self.book, base, node, viewport)) {
            gatherer.add(source);
        }
        let Gatherer { sheets, mut exceeded, .. } = gatherer;

        let mut faces = sheets.iter().flat_map(|sheet| &sheet.font_faces);
        let library = self.faces.library(faces.by_ref().take(limits::FONT_FACES));
        exceeded.extend(faces.next().map(|_| Limit::FontFaces));
        let mut svg_css = String::new();
        for sheet in sheets.iter().filter(|sheet| !sheet.svg_rules.is_empty()) {
            if svg_css.len() < SVG_CSS_BYTES {
                svg_css += &sheet.svg_rules;
            }
        }
        let defaults = if frame.is_fixed() { &*BROWSER } else { &*HOUSE };
        let default_rules = MatchedRules::unlimited(document, &[defaults]);
        let publishers_rules =
            MatchedRules::within_limits(document, &sheets.iter().map(Arc::as_ref).collect::<Vec<_>>());
        exceeded.extend(publishers_rules.is_incomplete.then_some(Limit::StyleSteps));
        DocumentStyles { defaults, default_rules, sheets, publishers_rules, library, svg_css: svg_css.into(), exceeded }
    }

    fn parsed(&self, source: &Source, base: &Href, viewport: Viewport) -> Arc<Sheet> {
        let size = [viewport.width, viewport.height].map(f32::to_bits);
        let parse = || {
            let (sheet, text_bytes) = match source {
                Source::Linked(href) => {
                    let text = self.book.read_text(href).unwrap_or_default();
                    (Sheet::parse(&text, Some((&self.book, href)), viewport), text.len())
                }
                Source::Embedded(text, _) => (Sheet::parse(text, Some((&self.book, base)), viewport), text.len()),
            };
            let bytes = text_bytes + sheet.items * ITEM_BYTES;
            ((Arc::new(sheet), size), bytes)
        };
        let cache = if matches!(source, Source::Linked(_)) { &self.linked } else { &self.embedded };
        let (first, first_size) = cache.get_or_make(&(source.clone(), None), parse);
        if first_size == size || !first.asks_size {
            return first;
        }
        let (sheet, _) = cache.get_or_make(&(source.clone(), Some(size)), parse);
        sheet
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

impl Gatherer<'_> {
    /// Adds what a sheet imports, and then the sheet.
    fn add(&mut self, source: Source) {
        if self.importers.contains(&source) {
            return;
        }
        if self.loaded >= limits::SHEETS || self.items > limits::STYLE_ITEMS {
            self.exceeded.insert(if self.loaded >= limits::SHEETS { Limit::Sheets } else { Limit::StyleItems });
            return;
        }
        let sheet = self.all.parsed(&source, self.base, self.viewport);
        self.loaded += 1;
        self.items += sheet.items;
        self.exceeded.extend(&sheet.exceeded);
        self.importers.push(source);
        for href in &sheet.imports {
            self.add(Source::Linked(href.clone()));
        }
        self.importers.pop();
        self.sheets.push(sheet);
    }
}
