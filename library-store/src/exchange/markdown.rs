//! Marks as Markdown, in which nothing that a book or a note says is markup.

use std::collections::HashMap;

use octavo_publication::{CharOffset, ItemIndex, Publication};

use super::{opening_words, plain};
use crate::{Book, MarkKind, SavedMark};

pub(super) fn write(book: &Book, marks: &[SavedMark], publication: Option<&Publication>) -> String {
    let mut blocks = vec![format!("# {}", escape(&book.title)), escape(&book.authors.join(", "))];
    let chapters = publication.map(|publication| chapters(publication, marks)).unwrap_or_default();
    let (adrift, placed): (Vec<_>, Vec<_>) = marks.iter().partition(|saved| saved.adrift);
    let mut passed = 0;
    for saved in placed {
        let start = &saved.mark.start;
        let begun = chapters.partition_point(|(place, _)| *place <= (start.item, start.offset));
        if std::mem::replace(&mut passed, begun) < begun {
            blocks.push(format!("## {}", escape(chapters[begun - 1].1)));
        }
        blocks.extend(entry(saved));
    }
    if !adrift.is_empty() {
        blocks.push("## Not in this edition".to_owned());
        blocks.extend(adrift.into_iter().flat_map(entry));
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

/// Where each entry of the contents starts, in order. Only items that have marks need exact offsets.
fn chapters<'a>(book: &'a Publication, marks: &[SavedMark]) -> Vec<((ItemIndex, CharOffset), &'a str)> {
    let mut documents = HashMap::new();
    for item in marks.iter().map(|saved| saved.mark.start.item) {
        documents.entry(item).or_insert_with(|| book.document(item));
    }
    let starts = book.contents().iter().map(|entry| {
        let item = entry.target.item;
        let fragment = entry.target.fragment.as_ref();
        let offset = fragment.and_then(|id| documents.get(&item)?.offset_of_id(id));
        ((item, offset.unwrap_or_default()), entry.label.as_str())
    });
    let mut starts: Vec<_> = starts.collect();
    starts.sort_by_key(|(place, _)| *place);
    starts
}

fn entry(SavedMark { mark, .. }: &SavedMark) -> [String; 2] {
    let head = match &mark.kind {
        MarkKind::Bookmark => match opening_words(mark) {
            words if words.is_empty() => "**Bookmark**".to_owned(),
            words => format!("**Bookmark:** {}…", escape(&words)),
        },
        MarkKind::Highlight { text, .. } => format!("> {}", lines(text).join("\n>\n> ")),
    };
    [head, lines(&mark.note).join("\n\n")]
}

fn lines(text: &str) -> Vec<String> {
    plain(text).lines().map(escape).filter(|line| !line.is_empty()).collect()
}

/// One line, with a backslash before whatever could start markup.
fn escape(line: &str) -> String {
    let line = plain(line).replace('\u{fffc}', " ").split_whitespace().collect::<Vec<_>>().join(" ");
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let mut escaped = String::new();
    for (at, character) in line.char_indices() {
        let starts_block = at == digits && if digits == 0 { "-+=" } else { ".)" }.contains(character);
        if starts_block || "\\`*_[]<>#|~&$".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
