//! The books in the folder that `OCTAVO_CORPUS` names, held to the results that come with them.

use std::fs;
use std::path::PathBuf;

use octavo_publication::Publication;
use serde_json::{Map, Value};

use crate::lantern::*;

fn folder(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("OCTAVO_CORPUS").expect("OCTAVO_CORPUS is set")).join(name)
}

fn letters(text: &str) -> String {
    text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// Page counts and hidden text are left to the typesetter's tests.
#[needs::corpus]
#[test]
fn odd_books_give_their_expected_results() {
    let folder = folder("odd-books");
    let cases: Map<String, Value> = serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    assert!(!cases.is_empty());
    for (name, expected) in cases {
        let list = |key: &str| Some(expected[key].as_array()?.iter().filter_map(Value::as_str).collect::<Vec<_>>());
        let opened = Publication::open(&folder.join(&name));
        if let Some(words) = list("refusal_names_one_of") {
            let cause = opened.unwrap_err().cause.to_string().to_lowercase();
            assert!(words.iter().any(|word| cause.contains(word)), "{name}: {cause}");
            continue;
        }
        let book = opened.unwrap();
        let text = letters(&text(&book));
        let last =
            list("text").unwrap().iter().try_fold(0, |from, phrase| Some(from + text[from..].find(&letters(phrase))?));
        assert!(last.is_some(), "{name}: text is missing or out of order");
        assert_eq!(book.metadata().title, expected["title"], "{name}");
        assert!(list("toc").is_none_or(|toc| toc == labels(&book)), "{name}");
        assert!(book.cover().is_some() || expected["cover"] != true, "{name}");
        assert!(!book.warnings().is_empty() || expected["warning"] != true, "{name}");
    }
}

#[needs::corpus]
#[test]
fn real_books_open_whole_and_without_warnings() {
    let folder = folder("books");
    let table = fs::read_to_string(folder.join("SOURCES.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split('\t').collect()).collect();
    assert!(rows.len() > 1);
    for row in &rows[1..] {
        let field = |name| row[rows[0].iter().position(|heading| *heading == name).unwrap()];
        let book = Publication::open(&folder.join(field("file"))).unwrap();
        assert!(letters(&book.metadata().title).contains(&letters(field("title"))), "{book:?}");
        assert_eq!(book.reading_order().len().to_string(), field("spine_items"), "{book:?}");
        assert_eq!(book.contents().len().to_string(), field("toc_entries"), "{book:?}");
        assert!(book.item_indices().map(|item| book.document(item).end().0).sum::<u32>() > 0, "{book:?}");
        assert_eq!(warnings(&book), "", "{book:?}");
    }
}
