//! The commands for dictionaries, and for the words that have been looked up in them.

use std::io::Write;
use std::path::{Path, PathBuf};

use octavo_library_store::{Dictionaries, Library, LookedUp};
use serde_json::json;

use super::{Outcome, complain, printable};

pub fn define(library: &Library, word: &str, language: Option<String>, out: &mut impl Write) -> Outcome {
    let folder = library.folders().dictionaries();
    let dictionaries = open(library);
    if dictionaries.is_empty() {
        let advice = "put a StarDict or dictd dictionary here, or add its archive with `octavo dictionaries --add`";
        return Err(format!("{}: {advice}", folder.display()).into());
    }
    let articles = dictionaries.articles(word, language.as_deref())?;
    if articles.is_empty() {
        return Err(format!("{}: no dictionary has “{word}”", folder.display()).into());
    }
    for article in articles {
        writeln!(out, "{} ({})", printable(&article.headword), printable(&article.dictionary))?;
        for line in article.text.lines() {
            writeln!(out, "    {}", printable(line))?;
        }
    }
    Ok(())
}

pub fn add(library: &Library, path: &Path) -> Outcome {
    for added in library.add_dictionary(path)? {
        complain(format!("added the dictionary “{}”", added.name));
    }
    Ok(())
}

pub fn list(library: &Library, new: Option<PathBuf>, out: &mut impl Write) -> Outcome {
    if let Some(path) = new {
        add(library, &path)?;
    }
    for dictionary in open(library).list() {
        let language = dictionary.language.as_deref().unwrap_or("-");
        let fields = [language, &dictionary.name, &dictionary.path.to_string_lossy()].map(printable);
        writeln!(out, "{}", fields.join("\t"))?;
    }
    Ok(())
}

pub fn words(library: &Library, json: bool, out: &mut impl Write) -> Outcome {
    if !json {
        return Ok(out.write_all(library.export_words()?.as_bytes())?);
    }
    let describe = |LookedUp { word, headword, meaning, sentence, book, title, .. }: &LookedUp| json!({ "word": word, "headword": headword, "meaning": meaning, "sentence": sentence, "id": book, "title": title });
    Ok(writeln!(out, "{}", library.looked_up()?.iter().map(describe).collect::<serde_json::Value>())?)
}

pub fn forget(library: &Library, word: &str) -> Outcome {
    if library.forget_word(word)? {
        Ok(())
    } else {
        Err(format!("“{word}” is not kept; see `octavo words`").into())
    }
}

fn open(library: &Library) -> Dictionaries {
    let dictionaries = library.dictionaries();
    for problem in dictionaries.problems() {
        complain(problem);
    }
    dictionaries
}
