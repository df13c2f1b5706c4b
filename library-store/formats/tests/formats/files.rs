//! Opens bytes as a file of some name, and reads what came of them.

use std::ops::Deref;

use octavo_formats::Format;
use octavo_publication::{Document, ItemIndex, Link, Publication};
use tempfile::TempDir;

/// Its file lasts as long as it does.
#[derive(Debug)]
pub struct Book {
    publication: Publication,
    pub format: Format,
    pub is_cut_short: bool,
    _folder: TempDir,
}

pub fn try_open(name: &str, bytes: impl AsRef<[u8]>) -> Result<Book, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    let opened = octavo_formats::open(&path, None).map_err(|error| error.to_string())?;
    Ok(Book {
        publication: opened.publication,
        format: opened.format,
        is_cut_short: opened.is_cut_short,
        _folder: folder,
    })
}

#[track_caller]
pub fn open(name: &str, bytes: impl AsRef<[u8]>) -> Book {
    try_open(name, bytes).unwrap()
}

/// The message must name the file and the cause.
#[track_caller]
pub fn is_refused(name: &str, bytes: impl AsRef<[u8]>, cause: &str) {
    let message = try_open(name, bytes).unwrap_err();
    assert!(message.split_once(&format!("{name}: ")).is_some_and(|(_, said)| said.contains(cause)), "{message}");
}

impl Deref for Book {
    type Target = Publication;

    fn deref(&self) -> &Publication {
        &self.publication
    }
}

impl Book {
    pub fn title(&self) -> &str {
        &self.metadata().title
    }

    pub fn authors(&self) -> Vec<&str> {
        self.metadata().authors.iter().map(|author| author.name.as_str()).collect()
    }

    pub fn documents(&self) -> Vec<Document> {
        self.item_indices().map(|item| self.document(item)).collect()
    }

    /// With single spaces.
    pub fn text(&self) -> String {
        let texts: Vec<String> = self.documents().iter().map(|document| spaced(document.text())).collect();
        texts.join(" ")
    }

    /// The text of each element of a name.
    pub fn all(&self, name: &str) -> Vec<String> {
        let documents = self.documents();
        let nodes = documents.iter().flat_map(Document::nodes).filter(|node| node.name() == name);
        nodes.map(|node| spaced(&node.all_text())).collect()
    }

    /// Each entry of the contents, after a dash for each level.
    pub fn outline(&self) -> Vec<String> {
        self.contents().iter().map(|entry| "-".repeat(entry.depth) + &entry.label).collect()
    }

    /// The text from where an entry of the contents leads.
    pub fn at_entry(&self, entry: usize) -> String {
        let target = &self.contents()[entry].target;
        self.text_from(target.item, target.fragment.as_deref())
    }

    /// The text from where the link with these words leads.
    pub fn follow(&self, words: &str) -> String {
        let reference = |item: ItemIndex| {
            let document = self.document(item);
            let link = document.nodes().find(|node| node.name() == "a" && node.all_text() == words)?;
            Some(self.link(&self.item(item)?.href, link.attribute("href")?))
        };
        match self.item_indices().find_map(reference) {
            Some(Link::Internal(target)) => self.text_from(target.item, target.fragment.as_deref()),
            other => panic!("{words} leads to {other:?}"),
        }
    }

    /// The bytes of each picture that is shown.
    pub fn pictures(&self) -> Vec<Vec<u8>> {
        let mut pictures = Vec::new();
        for (item, document) in self.reading_order().iter().zip(self.documents()) {
            for source in document.nodes().filter(|node| node.name() == "img").filter_map(|node| node.attribute("src"))
            {
                pictures.extend(self.resolve(&item.href, source).and_then(|href| self.read(&href).ok()));
            }
        }
        pictures
    }

    pub fn warned(&self) -> String {
        self.warnings().iter().map(|warning| format!("{warning}\n")).collect()
    }

    fn text_from(&self, item: ItemIndex, id: Option<&str>) -> String {
        let document = self.document(item);
        let offset = id.map_or(0, |id| document.offset_of_id(id).unwrap().0);
        spaced(&document.text().chars().skip(offset as usize).collect::<String>())
    }
}

fn spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
