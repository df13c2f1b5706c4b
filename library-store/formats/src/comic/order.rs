//! The order in which a person would put a comic's files.

use octavo_publication::Href;

/// A stretch of a name. Numbers come before words, and compare by their values.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Run {
    Number { length: usize, digits: String },
    Word(String),
}

/// What comes first within a folder.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Cover,
    File,
    Folder,
}

/// Page 2 comes before page 10, and a folder's own pages before its folders'. A picture called "cover" may go first.
pub(super) fn sort(pages: &mut [Href], moves_cover: bool) {
    pages.sort_by_cached_key(|href| {
        let path = href.as_str().to_lowercase();
        let mut parts: Vec<&str> = path.rsplit_once('.').map_or(&*path, |(stem, _)| stem).split('/').collect();
        let name = parts.pop().unwrap_or_default();
        let is_cover = moves_cover && matches!(name, "cover" | "front" | "frontcover" | "front cover" | "front_cover");
        let mut key: Vec<_> = parts.into_iter().map(|folder| (Kind::Folder, runs(folder))).collect();
        key.push((if is_cover { Kind::Cover } else { Kind::File }, runs(name)));
        (key, href.clone())
    });
}

/// Spaces and punctuation only part the runs, since one set of scans is seldom consistent in them.
fn runs(name: &str) -> Vec<Run> {
    let narrow =
        |c: char| if ('０'..='９').contains(&c) { char::from(b'0' + (c as u32 - '０' as u32) as u8) } else { c };
    let characters: Vec<char> = name.chars().map(narrow).collect();
    let stretches = characters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let run = |stretch: &[char]| {
        let text = String::from_iter(stretch);
        if stretch[0].is_ascii_digit() {
            let digits = text.trim_start_matches('0').to_owned();
            return Some(Run::Number { length: digits.len(), digits });
        }
        let word = text.replace(['_', '-', '.', ' ', '#', '(', ')'], "");
        (!word.is_empty()).then_some(Run::Word(word))
    };
    stretches.filter_map(run).collect()
}
