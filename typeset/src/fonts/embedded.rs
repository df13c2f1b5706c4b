//! The faces that a book brings with it.

use std::hash::{Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};

use octavo_publication::{Href, Publication};

use super::vet::unpack;
use super::{Face, FaceId, Families, Family, Generic};
use crate::cache::Cache;
use crate::css::{FontFaceRule, Token, family_name};

const FACE_BYTES: usize = 48 << 20;
/// An instance shares its file, and keeps it in memory.
const INSTANCES: usize = 16;
const INSTANCE_BYTES: usize = 1 << 20;
/// The files tried for one family and style, as when it is split by Unicode range.
const MAX_SUBSETS: usize = 8;
/// Families are compared rule by rule, so earlier ones than these are dropped.
const MAX_FAMILY_RULES: usize = 128;

/// One book's font files, each read when text first needs it.
pub(crate) struct EmbeddedFaces {
    id: u64,
    book: Arc<Publication>,
    faces: Cache<Href, Option<Arc<Face>>>,
    /// Of variable faces, by weight.
    instances: Cache<(FaceId, u16), Option<Arc<Face>>>,
}

/// The `@font-face` rules that share a name.
#[derive(Debug)]
pub(crate) struct EmbeddedFamily {
    /// Weak, so that a shaper's caches do not keep a closed book open.
    files: Weak<EmbeddedFaces>,
    book_id: u64,
    rules: Vec<FontFaceRule>,
}

/// The families that one document's style sheets define.
#[derive(Default)]
pub(crate) struct FontLibrary(Vec<Family>);

impl EmbeddedFaces {
    pub fn new(book: Arc<Publication>) -> Arc<Self> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Arc::new(Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            book,
            faces: Cache::new(FACE_BYTES),
            instances: Cache::new(INSTANCES * INSTANCE_BYTES),
        })
    }

    pub fn library<'a>(self: &Arc<Self>, rules: impl Iterator<Item = &'a FontFaceRule>) -> FontLibrary {
        let mut rules: Vec<_> = rules.cloned().collect();
        rules.sort_by(|a, b| a.family.cmp(&b.family));
        let family = |rules: &[FontFaceRule]| EmbeddedFamily {
            files: Arc::downgrade(self),
            book_id: self.id,
            rules: rules[rules.len().saturating_sub(MAX_FAMILY_RULES)..].to_vec(),
        };
        FontLibrary(rules.chunk_by(|a, b| a.family == b.family).map(family).map(Arc::new).collect())
    }

    fn load(&self, href: &Href, weight: u16) -> Option<Arc<Face>> {
        let face = self.load_file(href)?;
        let instance = self.instances.get_or_make(&(face.id, weight), || {
            let instance = catch_unwind(AssertUnwindSafe(|| face.at_weight(weight))).ok().flatten();
            instance.map_or((None, 0), |instance| (Some(Arc::new(instance)), INSTANCE_BYTES))
        });
        instance.or(Some(face))
    }

    fn load_file(&self, href: &Href) -> Option<Arc<Face>> {
        self.faces.get_or_make(href, || {
            let bytes = self.book.read(href).unwrap_or_default();
            // The font parsers are not ours, and the file may be anything.
            let parse = || unpack(bytes).and_then(|bytes| Some((bytes.len(), Face::from_bytes(Arc::new(bytes))?)));
            catch_unwind(parse).ok().flatten().map_or((None, 0), |(size, face)| (Some(Arc::new(face)), size))
        })
    }
}

impl EmbeddedFamily {
    /// The faces nearest to a weight and slant, the last declared first.
    pub fn faces(&self, weight: u16, italic: bool) -> Vec<Arc<Face>> {
        let Some(files) = self.files.upgrade() else { return Vec::new() };
        let distance = |rule: &FontFaceRule| {
            let own = rule.nearest_weight(weight);
            (rule.italic != italic, (own > 500) != (weight > 500), own.abs_diff(weight))
        };
        let nearest = self.rules.iter().map(distance).min();
        let rules = self.rules.iter().rev().filter(|rule| Some(distance(rule)) == nearest).take(MAX_SUBSETS);
        let load = |rule: &FontFaceRule| {
            // A rule that says nothing of weight leaves a variable face its whole range.
            let weight = if rule.weights == [400; 2] { weight } else { rule.nearest_weight(weight) };
            rule.sources.iter().find_map(|href| files.load(href, weight))
        };
        rules.filter_map(load).collect()
    }
}

impl PartialEq for EmbeddedFamily {
    fn eq(&self, other: &Self) -> bool {
        self.book_id == other.book_id && self.rules == other.rules
    }
}

impl Eq for EmbeddedFamily {}

impl Hash for EmbeddedFamily {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.book_id, &self.rules[0].family).hash(state);
    }
}

impl FontLibrary {
    pub fn has(&self, character: char) -> bool {
        self.0.iter().flat_map(|family| family.faces(400, false)).any(|face| face.has(character))
    }

    /// Reads a `font-family` value. Installed fonts are never chosen by name: a name that the book does not
    /// embed stands for its class, so that the book's pages are the same on every machine.
    pub fn families(&self, value: &[Token]) -> Option<Families> {
        let mut embedded = Vec::new();
        let mut generic = None;
        for name in value.split(Token::is_comma).map(family_name) {
            match self.0.binary_search_by(|family| family.rules[0].family.cmp(&name)) {
                Ok(index) if embedded.len() < MAX_SUBSETS => embedded.push(self.0[index].clone()),
                _ => generic = generic.or(Generic::of(&name)),
            }
        }
        let embedded = (!embedded.is_empty()).then(|| embedded.into());
        (!value.is_empty()).then(|| Families { embedded, installed: None, generic: generic.unwrap_or_default() })
    }
}
