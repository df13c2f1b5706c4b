//! Fallback among the fonts installed on the machine.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use fontdb::{Database, FaceInfo, ID};
use unicode_script::{Script, UnicodeScript};

use super::{Face, FontSpec, Generic, TextFamily};
use crate::cache::Cache;

/// Budgets for the loaded faces and for the rankings of the installed ones.
const FACE_BYTES: usize = 32 << 20;
const RANKING_BYTES: usize = 1 << 20;
/// What the shaping tables of a large face come to.
const BYTES_PER_FACE: usize = 512 << 10;

pub(super) struct SystemFaces {
    database: Arc<Database>,
    faces: Cache<(ID, u16), Option<Arc<Face>>>,
    rankings: Cache<FallbackQuery, Arc<[ID]>>,
    coverage: Cache<ID, Arc<[(u32, u32)]>>,
    text_families: OnceLock<Vec<TextFamily>>,
}

/// What decides the order in which faces are tried. It leaves out what was asked for before, so that the
/// choice, and with it every page break, is the same whatever order the book is set in.
#[derive(Clone, PartialEq, Eq, Hash)]
struct FallbackQuery {
    /// A word found in the names of families made for the script and language.
    script: &'static str,
    serif: bool,
    bold: bool,
}

impl SystemFaces {
    pub fn installed() -> Self {
        let mut database = Database::new();
        database.load_system_fonts();
        Self::new(database)
    }

    pub fn of(files: impl IntoIterator<Item = Vec<u8>>) -> Self {
        let mut database = Database::new();
        for file in files {
            database.load_font_data(file);
        }
        Self::new(database)
    }

    fn new(database: Database) -> Self {
        Self {
            database: Arc::new(database),
            faces: Cache::new(FACE_BYTES),
            rankings: Cache::new(RANKING_BYTES),
            coverage: Cache::new(FACE_BYTES / 4),
            text_families: OnceLock::new(),
        }
    }

    pub fn find(&self, character: char, spec: &FontSpec) -> Option<Arc<Face>> {
        let serif = spec.families.generic == Generic::Serif;
        let query = FallbackQuery { script: script_name(character, spec), serif, bold: spec.weight > 500 };
        let ranking = self.rankings.get_or_make(&query, || {
            let mut faces: Vec<_> = self.database.faces().collect();
            faces.sort_by_cached_key(|face| (query.distance(face), &face.post_script_name));
            (faces.iter().map(|face| face.id).collect(), faces.len() * size_of::<ID>())
        });
        ranking.iter().filter(|id| self.covers(**id, character)).find_map(|id| self.load(*id, spec.weight))
    }

    pub fn named(&self, family: &str, spec: &FontSpec) -> Option<Arc<Face>> {
        let style = if spec.is_italic() { fontdb::Style::Italic } else { fontdb::Style::Normal };
        let families = &[fontdb::Family::Name(family)];
        let weight = fontdb::Weight(spec.weight);
        self.load(self.database.query(&fontdb::Query { families, weight, style, ..Default::default() })?, spec.weight)
    }

    pub fn families(&self) -> Vec<String> {
        let names: BTreeSet<_> = self.database.faces().filter_map(|face| Some(&face.families.first()?.0)).collect();
        // A leading dot marks a face that the system keeps for itself.
        names.into_iter().filter(|name| !name.starts_with('.')).cloned().collect()
    }

    pub fn text_families(&self) -> &[TextFamily] {
        self.text_families.get_or_init(|| {
            // A damaged file can make the parsers panic.
            let read = |name: &String| catch_unwind(AssertUnwindSafe(|| self.text_family(name))).ok()?;
            let mut families: Vec<_> = self.families().iter().filter_map(read).collect();
            families.sort_by_cached_key(|family| (family.sample.is_some(), family.name.to_lowercase()));
            families
        })
    }

    fn text_family(&self, name: &str) -> Option<TextFamily> {
        let id =
            self.database.query(&fontdb::Query { families: &[fontdb::Family::Name(name)], ..Default::default() })?;
        self.database.with_face_data(id, |data, index| {
            TextFamily::of(name, &ttf_parser::Face::parse(data, index).ok()?, &mapped_ranges(data, index))
        })?
    }

    fn load(&self, id: ID, weight: u16) -> Option<Arc<Face>> {
        // No weight is zero, so that stands for the face as its file has it.
        let face =
            self.faces.get_or_make(&(id, 0), || (Face::system(&self.database, id).map(Arc::new), BYTES_PER_FACE))?;
        let instance = self.faces.get_or_make(&(id, weight), || {
            face.at_weight(weight).map_or((None, 0), |instance| (Some(Arc::new(instance)), BYTES_PER_FACE))
        });
        instance.or(Some(face))
    }

    pub fn fingerprint(&self) -> u64 {
        let hash = |face: &FaceInfo| {
            let mut hasher = rustc_hash::FxHasher::default();
            face.post_script_name.hash(&mut hasher);
            hasher.finish()
        };
        self.database.faces().map(hash).fold(0, u64::wrapping_add)
    }

    fn covers(&self, id: ID, character: char) -> bool {
        let ranges = self.coverage.get_or_make(&id, || {
            let ranges = self.database.with_face_data(id, mapped_ranges).unwrap_or_default();
            (ranges.as_slice().into(), size_of_val(&*ranges))
        });
        let code = u32::from(character);
        ranges.get(ranges.partition_point(|range| range.1 < code)).is_some_and(|range| range.0 <= code)
    }
}

/// The code points that a face has glyphs for, as sorted inclusive ranges.
fn mapped_ranges(data: &[u8], index: u32) -> Vec<(u32, u32)> {
    let mut ranges: Vec<(u32, u32)> = Vec::new();
    let Some(face) = swash::FontRef::from_index(data, index as usize) else { return ranges };
    face.charmap().enumerate(|code, glyph| match ranges.last_mut() {
        _ if glyph == 0 => {}
        Some(last) if last.1 + 1 == code => last.1 = code,
        _ => ranges.push((code, code)),
    });
    ranges.sort_unstable();
    ranges
}

impl FallbackQuery {
    fn distance(&self, face: &FaceInfo) -> impl Ord + use<> {
        let family = face.families.first().map_or("", |(name, _)| name);
        let is_serif = ["Serif", "Naskh", "Mincho", "Song", "Times"].iter().any(|word| family.contains(word));
        let weight = face.weight.0.abs_diff(if self.bold { 700 } else { 400 });
        let unusual = face.monospaced || face.style != fontdb::Style::Normal || face.stretch != fontdb::Stretch::Normal;
        (!family.contains(self.script), unusual, is_serif != self.serif, weight, family.len())
    }
}

fn script_name(character: char, spec: &FontSpec) -> &'static str {
    let is_wide = matches!(character, '\u{2e80}'..='\u{33ff}' | '\u{fe30}'..='\u{fe4f}' | '\u{ff00}'..='\u{ffef}');
    match character.script() {
        Script::Hiragana | Script::Katakana => " JP",
        Script::Hangul => " KR",
        script if is_wide || matches!(script, Script::Han | Script::Bopomofo) => match spec.language.tag() {
            tag if tag.starts_with("ja") || tag.starts_with("jp") => " JP",
            tag if tag.starts_with("ko") => " KR",
            "zh-hk" => " HK",
            _ if spec.language.is_traditional_chinese() => " TC",
            _ => " SC",
        },
        _ if matches!(character, '\u{1f000}'..='\u{1faff}') => "Emoji",
        Script::Common | Script::Inherited => match character {
            '\u{600}'..='\u{6ff}' => "Arabic",
            '\u{900}'..='\u{97f}' => "Devanagari",
            _ => "DejaVu",
        },
        Script::Latin | Script::Greek | Script::Cyrillic => "Noto Serif",
        script => script.full_name(),
    }
}
