//! Writes a converted book's chapters, with its contents and the links between them.

use std::collections::HashMap;

use octavo_publication::{Assembly, ContentsEntry, Direction, ItemIndex, Landmark, Target, escape};

use crate::language;

/// Stands on each side of an id in a link, until it is known which chapter has that id. No book's text can hold it.
const PENDING: char = '\0';

/// A chapter with this much markup ends at the next chance, so that no place in a book is slow to reach.
const LONG_CHAPTER: usize = 1 << 20;

/// The chapters so far, and the one that is being written.
pub(crate) struct Flow {
    pub book: Assembly,
    first: ItemIndex,
    chapters: Vec<String>,
    body: String,
    chapter_of: HashMap<String, usize>,
}

impl Flow {
    pub(crate) fn new(book: Assembly) -> Self {
        Self { first: book.next_item(), book, chapters: Vec::new(), body: String::new(), chapter_of: HashMap::new() }
    }

    pub(crate) fn markup(&mut self, markup: &str) {
        self.body.push_str(markup);
    }

    pub(crate) fn text(&mut self, text: &str) {
        self.body.push_str(&escape(text));
    }

    /// Writes an `id` attribute, which a [`link`](Self::link) in any chapter can lead to.
    pub(crate) fn id(&mut self, id: &str) {
        let id = escape(id);
        self.body.extend([" id=\"", &id, "\""]);
        self.chapter_of.entry(id).or_insert(self.chapters.len());
    }

    /// Writes an `href` attribute that leads to an id.
    pub(crate) fn link(&mut self, id: &str) {
        self.body.push_str(&format!(" href=\"{PENDING}{}{PENDING}\"", escape(id)));
    }

    /// Ends the chapter in hand, unless it is empty.
    pub(crate) fn start_chapter(&mut self) {
        if !self.body.is_empty() {
            self.chapters.push(std::mem::take(&mut self.body));
        }
    }

    /// Call it between blocks.
    pub(crate) fn end_if_long(&mut self) {
        if self.body.len() > LONG_CHAPTER {
            self.start_chapter();
        }
    }

    /// Lists what is written next in the contents.
    pub(crate) fn add_to_contents(&mut self, label: String, depth: usize) {
        let target = self.here();
        self.book.contents.push(ContentsEntry { label, depth, target });
    }

    /// Gives what is written next a role.
    pub(crate) fn add_landmark(&mut self, kind: &str) {
        let target = self.here();
        self.book.landmarks.push(Landmark { kind: kind.to_owned(), label: String::new(), target });
    }

    fn here(&mut self) -> Target {
        let fragment = (!self.body.is_empty()).then(|| format!("octavo-{}", self.body.len()));
        if let Some(id) = &fragment {
            self.body.extend(["<div id=\"", id, "\"></div>"]);
        }
        Target { item: ItemIndex(self.first.0 + self.chapters.len()), fragment }
    }

    /// Adds the chapters to the book, in its language and in the style of converted books.
    pub(crate) fn finish(mut self) -> Assembly {
        self.start_chapter();
        let Self { mut book, chapters, chapter_of, .. } = self;
        book.add_file("style.css", include_bytes!("converted.css").to_vec());
        let language = book.metadata.language.clone().unwrap_or_default();
        book.metadata.direction = Direction::of_language(&language);
        let direction = if book.metadata.direction == Direction::Rtl { "rtl" } else { "ltr" };
        let script = if language::is_ideographic(&language) { "ideographic" } else { "alphabetic" };
        let head = format!(
            "<html lang=\"{}\" dir=\"{direction}\"><head><link rel=\"stylesheet\" href=\"style.css\"/></head>\
             <body class=\"{script}\">",
            escape(&language)
        );
        for (number, body) in chapters.into_iter().enumerate() {
            let mut page = head.clone();
            for (nth, piece) in body.split(PENDING).enumerate() {
                match chapter_of.get(piece).filter(|_| nth % 2 == 1) {
                    Some(chapter) => page.push_str(&format!("{chapter}.xhtml#{}", piece.replace('%', "%25"))),
                    None if nth % 2 == 1 => page.push_str("lost.xhtml"),
                    None => page.push_str(piece),
                }
            }
            page.push_str("</body></html>");
            let href = book.add_file(&format!("{number}.xhtml"), page.into_bytes());
            book.add_item(href);
        }
        book
    }
}
