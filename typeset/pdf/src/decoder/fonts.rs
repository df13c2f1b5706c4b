//! Stand-ins for the fonts that a PDF names and does not hold.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use fontdb::{Database, FaceInfo, Source, Style};
use hayro::hayro_interpret::InterpreterSettings;
use hayro::hayro_interpret::font::{FallbackFontQuery, FontData, FontQuery};
use hayro::hayro_interpret::hayro_cmap::CidFamily;

use super::mapped::Mapped;

static INSTALLED: LazyLock<Database> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    database
});

/// A collection holds a face for each language, and is mapped once for all of them.
static FILES: LazyLock<Mutex<HashMap<PathBuf, Arc<Mapped>>>> = LazyLock::new(Mutex::default);

pub fn settings() -> InterpreterSettings {
    let font_resolver = Arc::new(|query: &FontQuery| match query {
        FontQuery::Standard(font) => Some(font.get_font_data()),
        FontQuery::Fallback(query) => installed(query).or_else(|| Some(query.pick_standard_font().get_font_data())),
    });
    InterpreterSettings { font_resolver, ..InterpreterSettings::default() }
}

/// The font itself, or else for Chinese, Japanese and Korean the nearest that has their characters.
fn installed(query: &FallbackFontQuery) -> Option<(FontData, u32)> {
    let name = query.post_script_name.as_deref().map(bare_name).unwrap_or_default();
    let itself = INSTALLED.faces().find(|face| !name.is_empty() && bare_name(&face.post_script_name) == name);
    let face = itself.or_else(|| for_ideographs(query))?;
    let (Source::File(path) | Source::SharedFile(path, _)) = &face.source else { return None };
    let mut files = FILES.lock().unwrap_or_else(PoisonError::into_inner);
    if !files.contains_key(path) {
        files.insert(path.clone(), Arc::new(Mapped::open(path).ok()?));
    }
    Some((files.get(path)?.clone(), face.index))
}

/// Producers spell one name with commas, hyphens or spaces, and with or without its foundry's letters.
fn bare_name(name: &str) -> String {
    let letters: String =
        name.replace("PS", "").replace("MT", "").chars().filter(char::is_ascii_alphanumeric).collect();
    letters.to_lowercase().replace("regular", "")
}

fn for_ideographs(query: &FallbackFontQuery) -> Option<&'static FaceInfo> {
    // Words in the names of families for the language, the best first.
    let words: &[&str] = match query.character_collection.as_ref()?.family {
        CidFamily::AdobeJapan1 => &[" JP", "IPA", "Takao", "Hiragino", "Mincho", "Yu Gothic", "Meiryo"],
        CidFamily::AdobeGB1 => &[" SC", " CN", "SimSun", "YaHei", "AR PL"],
        CidFamily::AdobeCNS1 => &[" TC", " TW", " HK", "MingLiU", "JhengHei", "AR PL"],
        CidFamily::AdobeKorea1 => &[" KR", "Nanum", "Malgun", "Batang", "Apple SD"],
        _ => return None,
    };
    let words = || words.iter().chain(&["CJK", "Source Han", "WenQuanYi", "Droid Sans Fallback"]);
    let distance = |face: &FaceInfo| {
        let family = &face.families.first()?.0;
        let rank = words().position(|word| family.contains(word))?;
        let is_serif = ["Serif", "Mincho", "Song", "Sun", "Ming", "Batang"].iter().any(|word| family.contains(word));
        let weight = face.weight.0.abs_diff(if query.is_bold { 700 } else { 400 });
        // Latin families such as "Alegreya SC" have small capitals, not Chinese.
        let is_sure = family.contains("CJK") || family.contains("Han") || !family.ends_with(" SC");
        Some((!is_sure, rank, face.monospaced, face.style != Style::Normal, is_serif != query.is_serif, weight))
    };
    let candidates = INSTALLED.faces().filter_map(|face| Some((distance(face)?, face)));
    candidates.min_by_key(|(distance, face)| (*distance, &face.post_script_name)).map(|(_, face)| face)
}
