//! Makes a publication out of a book in another format, with no zip or package file.

use std::path::Path;

use crate::archive::Archive;
use crate::package::Package;
use crate::{
    Cause, ContentsEntry, Href, Item, ItemIndex, Landmark, Layout, MediaType, Metadata, PageMark, Publication,
    ReadError, Target, Warning, label, limits, navigation,
};

/// The parts of a book, gathered to make a [`Publication`]. A file's kind goes by the ending of its name.
///
/// Labels and metadata are tidied and cut to the [`limits`], and entries that lead to no item are dropped.
///
/// ```
/// use octavo_publication::{Assembly, ItemIndex};
///
/// let file = tempfile::NamedTempFile::new()?;
/// let mut book = Assembly::new(file.path())?;
/// book.metadata.title = "Tides".to_owned();
/// let page = book.add_lazy_file("1.html", 1_800, || Ok(b"<p>The lamp was lit.</p>".to_vec()));
/// book.add_item(page);
/// assert_eq!(book.finish()?.document(ItemIndex(0)).text(), "The lamp was lit.");
/// # Ok::<(), octavo_publication::Cause>(())
/// ```
pub struct Assembly {
    /// With no title, the book takes its file's name. Set the layout before adding items, which start with it.
    pub metadata: Metadata,
    /// If this is empty and the text flows, the contents are made from the headings.
    pub contents: Vec<ContentsEntry>,
    /// The pages of the print edition.
    pub page_list: Vec<PageMark>,
    /// The parts that have a role.
    pub landmarks: Vec<Landmark>,
    /// With none, a first item that is little but a picture gives the cover.
    pub cover: Option<Href>,
    items: Vec<Item>,
    archive: Archive,
    name: String,
}

/// Why a lazy file gave no bytes. Each has the cause, in words for the reader.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unread {
    /// For good. The file is left out, with a warning.
    Damaged(String),
    /// For now. It is also a [`read_failure`](Publication::read_failure).
    Unavailable(String),
}

impl Assembly {
    /// Starts with no files. Call it before reading the user's file, since it notes the state that the file is in.
    pub fn new(path: &Path) -> Result<Self, Cause> {
        Ok(Self::around(Archive::empty(path)?, path))
    }

    /// Starts with the files of a zip, which is opened and read as an EPUB's is.
    pub fn of_zip(path: &Path) -> Result<Self, Cause> {
        Ok(Self::around(Archive::open(path)?, path))
    }

    fn around(archive: Archive, path: &Path) -> Self {
        Self {
            metadata: Metadata::default(),
            contents: Vec::new(),
            page_list: Vec::new(),
            landmarks: Vec::new(),
            cover: None,
            items: Vec::new(),
            archive,
            name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        }
    }

    /// The files so far with their sizes, in no order.
    pub fn files(&self) -> impl Iterator<Item = (&Href, u64)> {
        self.archive.files().map(|href| (href, self.archive.size(href)))
    }

    /// Reads one of the files, unless it has more than `limit` bytes.
    pub fn read(&self, href: &Href, limit: u64) -> Result<Vec<u8>, ReadError> {
        self.archive.read(href, limit)
    }

    /// Says, without reading it, why one of the files cannot be read.
    pub fn check(&self, href: &Href) -> Result<(), ReadError> {
        self.archive.check(href, limits::RESOURCE_BYTES)
    }

    /// Adds a file that is kept in memory.
    pub fn add_file(&mut self, name: &str, bytes: Vec<u8>) -> Href {
        self.archive.add_held(name, bytes)
    }

    /// Adds a file that is made each time that it is read, on any thread. `size` may be an estimate.
    ///
    /// If the user's file has changed by the end of a read, the outcome is dropped and the read counts as failed.
    pub fn add_lazy_file(
        &mut self,
        name: &str,
        size: u64,
        read: impl Fn() -> Result<Vec<u8>, Unread> + Send + Sync + 'static,
    ) -> Href {
        self.archive.add_lazy(name, size, Box::new(read))
    }

    /// Puts a file next in the reading order. Its layout, side and so on can then be set.
    pub fn add_item(&mut self, href: Href) -> &mut Item {
        self.items.push_mut(Item {
            media_type: MediaType::of("", href.as_str()),
            linear: true,
            size: self.archive.size(&href),
            layout: self.metadata.layout,
            side: None,
            centred: false,
            itemref: Some(self.items.len()),
            href,
        })
    }

    /// The index that the next item will have.
    pub fn next_item(&self) -> ItemIndex {
        ItemIndex(self.items.len())
    }

    /// Notes something that was mended or left out.
    pub fn warn(&self, warning: Warning) {
        self.archive.warn(warning);
    }

    /// Fails if there is no item, if the book is over a limit, or if the user's file has changed meanwhile.
    pub fn finish(self) -> Result<Publication, Cause> {
        let Self { metadata, mut contents, mut page_list, mut landmarks, cover, items, archive, name } = self;
        if archive.has_changed() {
            return Err(Cause::Changing);
        }
        if let Some(failure) = archive.first_failure() {
            return Err(failure.clone().into());
        }
        check_size(&items)?;
        let keeps = |label: &mut String, target: &Target| {
            *label = label::one_line(label);
            target.item.0 < items.len()
        };
        contents.retain_mut(|entry| keeps(&mut entry.label, &entry.target) && !entry.label.is_empty());
        page_list.retain_mut(|page| keeps(&mut page.label, &page.target));
        landmarks.retain_mut(|landmark| keeps(&mut landmark.label, &landmark.target));
        contents.truncate(limits::NAVIGATION_ENTRIES);
        page_list.truncate(limits::NAVIGATION_ENTRIES);
        landmarks.truncate(limits::NAVIGATION_ENTRIES);

        let flows = items.iter().all(|item| item.layout == Layout::Reflowable);
        let contents = (!contents.is_empty() || !flows).then(|| navigation::level(contents));
        let package = Package::of_items(metadata.tidied(), items);
        Ok(Publication::new(archive, package, &name).knowing(contents, page_list, landmarks, cover))
    }
}

fn check_size(items: &[Item]) -> Result<(), Cause> {
    let texts = items.iter().filter(|item| !item.media_type.is_picture());
    match items.len() {
        0 => Err(Cause::NoChapters),
        count if count > limits::ENTRIES => Err(Cause::TooManyEntries),
        _ if texts.fold(0, |sum: u64, item| sum.saturating_add(item.size)) > limits::BOOK_TEXT_BYTES => {
            Err(Cause::TooMuchText)
        }
        _ => Ok(()),
    }
}
