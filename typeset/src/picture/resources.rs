//! What a drawing may refer to: the book's files and our faces, and nothing else.

use std::hash::Hash;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use octavo_publication::{Href, Publication};
use rustc_hash::FxHashMap;

use super::message::{Question, pack, unpack};
use crate::cache::lock;
use crate::fonts::{Face, FontSpec, Fonts, Language};

/// No drawing is sent more bytes of files than this, since reading them is not counted against its time.
const MOST_BYTES: usize = 512 << 20;

pub(super) struct Resources<'a> {
    fonts: &'a Fonts,
    /// The book, and the file that references start from.
    place: Option<(&'a Publication, &'a Href)>,
    found: Mutex<Found>,
    has_lost_sandbox: AtomicBool,
}

/// What has been asked for, numbered so that every spelling of one thing gets one number.
#[derive(Default)]
struct Found {
    all: Vec<Resource>,
    files: FxHashMap<Href, usize>,
    bytes_sent: usize,
}

enum Resource {
    File(Href),
    Face(Arc<Face>),
}

impl<'a> Resources<'a> {
    pub fn new(fonts: &'a Fonts, place: Option<(&'a Publication, &'a Href)>) -> Self {
        Self { fonts, place, found: Mutex::default(), has_lost_sandbox: AtomicBool::new(false) }
    }

    /// Tells the same markup apart where its references lead to other files.
    pub fn identity(&self) -> impl Hash {
        self.place.map(|(book, base)| (&book.metadata().title, base))
    }

    /// Notes that the sandbox gave no reply for the picture that these serve.
    pub fn lose_sandbox(&self) {
        self.has_lost_sandbox.store(true, Relaxed);
    }

    pub fn has_lost_sandbox(&self) -> bool {
        self.has_lost_sandbox.load(Relaxed)
    }

    /// An empty answer means that there is no such thing.
    pub fn answer(&self, question: &[u8]) -> Vec<u8> {
        unpack(question).and_then(|(question, _)| self.look_up(question)).unwrap_or_default()
    }

    fn look_up(&self, question: Question) -> Option<Vec<u8>> {
        let found = &mut *lock(&self.found);
        let number = match question {
            Question::File { reference } => {
                let (book, base) = self.place?;
                found.file(book.resolve(base, &reference)?)
            }
            Question::Face { generic, weight, italic } => found.face(self.fonts.builtin(generic, weight, italic)),
            Question::FaceWith(character) => {
                found.face(self.fonts.fallback(character, &FontSpec::new(Language::default()))?)
            }
            Question::Content(number) => {
                let (bytes, index) = self.content(found.all.get(number).filter(|_| found.bytes_sent < MOST_BYTES)?)?;
                found.bytes_sent += bytes.len();
                return Some(pack(&index, bytes));
            }
        };
        Some(pack(&number, Vec::new()))
    }

    fn content(&self, resource: &Resource) -> Option<(Vec<u8>, u32)> {
        match resource {
            Resource::File(href) => {
                let (book, _) = self.place?;
                Some((book.read(href).ok()?, 0))
            }
            Resource::Face(face) => face.file(),
        }
    }
}

impl Found {
    fn file(&mut self, href: Href) -> usize {
        *self.files.entry(href.clone()).or_insert_with(|| {
            self.all.push(Resource::File(href));
            self.all.len() - 1
        })
    }

    fn face(&mut self, face: Arc<Face>) -> usize {
        let is_same = |known: &Resource| matches!(known, Resource::Face(known) if known.is_same(&face));
        self.all.iter().position(is_same).unwrap_or_else(|| {
            self.all.push(Resource::Face(face));
            self.all.len() - 1
        })
    }
}
