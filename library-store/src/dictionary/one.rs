//! One dictionary of either format. Its words are read into memory when it is first asked for one.

use std::collections::HashSet;
use std::path::Path;
use std::sync::OnceLock;

use octavo_publication::{decode_text, fold, one_line};

use super::articles::Articles;
use super::files::{ends_in, needed};
use super::headwords::{Headword, Headwords};
use super::stardict::Ifo;
use super::{Article, DictionaryFacts, article, dictd, fields, irregular, stems, typed};
use crate::error::at;
use crate::{Result, languages};

/// Articles that one dictionary gives for one word.
const MOST_ARTICLES: usize = 20;

/// The files of English dictionaries that systems have, which nowhere state their language.
const ENGLISH: [&str; 7] = ["wn", "gcide", "foldoc", "jargon", "devil", "vera", "moby-thesaurus"];

pub(super) struct Dictionary {
    pub facts: DictionaryFacts,
    kind: Kind,
    headwords: OnceLock<Headwords>,
    articles: Articles,
}

enum Kind {
    StarDict(Ifo),
    Dictd,
}

/// How far a headword is from what was asked for. Lower is closer.
type Distance = usize;

impl Dictionary {
    /// `path` is its `.ifo` or `.index` file.
    pub(super) fn open(path: &Path) -> Result<Self> {
        let kind = if ends_in(path, "ifo") { Kind::StarDict(Ifo::read(path)?) } else { Kind::Dictd };
        let articles = needed(path, "dict")?;
        let articles = Articles::open(&articles).map_err(at(&articles))?;
        let (name, stated) = match &kind {
            Kind::StarDict(ifo) => (ifo.name.clone(), ifo.languages.as_str()),
            Kind::Dictd => (dictd::name(path, &articles).unwrap_or_default(), ""),
        };
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = one_line(if name.is_empty() { &stem } else { &name });
        let facts = DictionaryFacts { language: language(stated, &stem, &name), name, path: path.to_owned() };
        Ok(Self { facts, kind, headwords: OnceLock::new(), articles })
    }

    /// With its words read, so that it is known to be sound.
    pub(super) fn loaded(self) -> Result<Self> {
        self.headwords()?;
        Ok(self)
    }

    pub(super) fn may_cover(&self, language: Option<&str>) -> bool {
        self.facts.language.as_ref().zip(language).is_none_or(|(own, wanted)| *own == languages::primary(wanted))
    }

    /// The articles of the nearest form of a word that it has, and those of the word that it is an irregular form of.
    pub(super) fn look_up(&self, word: &str) -> Vec<Result<(Distance, Article)>> {
        let headwords = match self.headwords() {
            Ok(headwords) => headwords,
            Err(error) => return vec![Err(error)],
        };
        let spelling = word.trim_matches(|c: char| !c.is_alphanumeric());
        let may_be_english = self.facts.language.as_deref().is_none_or(|language| language == "en");
        let base = irregular::base(&fold(spelling)).filter(|_| may_be_english);
        let of_base = base.map(|base| headwords.find(base)).unwrap_or_default();
        // "was" is no plural of "wa".
        let forms = if of_base.is_empty() { stems::forms(&fold(word)) } else { vec![fold(spelling)] };
        let mut tries = forms.iter().map(|form| headwords.find(form)).enumerate();
        let (distance, mut entries) = tries.find(|(_, entries)| !entries.is_empty()).unwrap_or_default();
        entries.sort_by_key(|entry| (entry.word != spelling, entry.word != spelling.to_lowercase()));
        entries.extend(of_base);
        let mut seen = HashSet::new();
        entries.retain(|entry| seen.insert((entry.offset, entry.size)));
        entries.iter().take(MOST_ARTICLES).map(|entry| Ok((distance, self.article(entry)?))).collect()
    }

    fn headwords(&self) -> Result<&Headwords> {
        if let Some(headwords) = self.headwords.get() {
            return Ok(headwords);
        }
        let headwords = match &self.kind {
            Kind::StarDict(ifo) => ifo.headwords(&self.facts.path)?,
            Kind::Dictd => dictd::headwords(&self.facts.path)?,
        };
        Ok(self.headwords.get_or_init(|| headwords))
    }

    fn article(&self, entry: &Headword) -> Result<Article> {
        let bytes = self.articles.read(entry.offset, entry.size).map_err(at(&self.articles.path))?;
        let headword = one_line(&entry.word);
        let (text, paragraphs) = match &self.kind {
            Kind::StarDict(ifo) => {
                let fields = fields::split(&bytes, &ifo.types);
                let text = fields::text(&fields);
                // Many articles start by repeating their headword.
                let rest = text.strip_prefix(&headword).and_then(|rest| rest.strip_prefix('\n'));
                (rest.unwrap_or(&text).to_owned(), article::tidy(fields::paragraphs(&fields), &headword))
            }
            Kind::Dictd => {
                let paragraphs = article::tidy(typed::paragraphs(&decode_text(bytes)), &headword);
                (paragraphs.iter().map(|paragraph| paragraph.text()).collect::<Vec<_>>().join("\n"), paragraphs)
            }
        };
        Ok(Article { dictionary: self.facts.name.clone(), headword, text, paragraphs })
    }
}

/// The language of a dictionary's headwords: as it states, or the first of two codes in its file's name or its own, or
/// the first language that its name spells out.
fn language(stated: &str, file: &str, name: &str) -> Option<String> {
    if !stated.is_empty() {
        return Some(languages::primary(stated));
    }
    let words = |text: &str| -> Vec<String> {
        text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
    };
    let first_of_pair =
        |text: &str| words(text).windows(2).find_map(|pair| languages::named(&pair[1]).and(languages::named(&pair[0])));
    let spelt_out = || words(name).iter().filter(|word| word.len() > 3).find_map(|word| languages::named(word));
    let known = ENGLISH.contains(&file).then_some("en");
    known.or_else(|| first_of_pair(file)).or_else(|| first_of_pair(name)).or_else(spelt_out).map(str::to_owned)
}
