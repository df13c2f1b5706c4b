//! An open PDF, as the program sees it.

use std::collections::{HashMap, VecDeque};
use std::fmt;
use std::io::Cursor;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use image::{ImageFormat, RgbaImage};
use octavo_worker::Failure;

use crate::message::{self, Job, PdfFile, Request};
use crate::{Area, Catalogue, DECODER, PageContents, PdfError, white_runs};

/// The contents of this many pages are kept: those on show, those drawn ahead, and those that their links lead to.
const PAGES_KEPT: usize = 48;
/// After this many pages have run out of time no more are read, or a search could take the limit for every page.
const SLOW_PAGES: usize = 3;

/// Many threads can use it at once. All but [`catalogue`](Self::catalogue) wait for the decoder.
pub struct Pdf {
    file: PdfFile,
    catalogue: Catalogue,
    memory: Mutex<Memory>,
}

#[derive(Default)]
struct Memory {
    /// The latest is last.
    read: VecDeque<(usize, Arc<PageContents>)>,
    damaged: HashMap<usize, PdfError>,
    slow_pages: usize,
}

impl Pdf {
    pub fn open(path: &Path, password: Option<&str>) -> Result<Self, PdfError> {
        let file = PdfFile::at(path, password.unwrap_or_default())?;
        let mut pdf = Self { file, catalogue: Catalogue::default(), memory: Mutex::default() };
        pdf.catalogue = message::decode(&pdf.ask(Job::Describe)?)?;
        Ok(pdf)
    }

    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    /// `page` counts from 0.
    pub fn contents(&self, page: usize) -> Result<Arc<PageContents>, PdfError> {
        if let Some(known) = self.memory().recall(page) {
            return known;
        }
        let outcome = self.ask(Job::Read { page }).and_then(|reply| message::decode(&reply)).map(Arc::new);
        self.memory().note(page, &outcome);
        outcome
    }

    /// Part of a page on white, stretched over this many pixels.
    pub fn draw(&self, page: usize, area: Area, pixels: [u16; 2]) -> Result<RgbaImage, PdfError> {
        let pixels = pixels.map(|side| side.max(1));
        let packed = self.ask(Job::Draw { page, area, pixels })?;
        let [width, height] = pixels.map(u32::from);
        let bytes = white_runs::put_back(&packed, 4 * width as usize * height as usize);
        bytes.and_then(|bytes| RgbaImage::from_raw(width, height, bytes)).ok_or(PdfError::damaged("it was drawn short"))
    }

    /// To serve as its cover, with its longer side this many pixels.
    pub fn first_page_as_png(&self, longest_side: f32) -> Result<Vec<u8>, PdfError> {
        let [width, height] = self.catalogue.sizes.first().copied().unwrap_or([1.0; 2]);
        let pixels = [width, height].map(|side| (side * longest_side / width.max(height)).round() as u16);
        let page = self.draw(0, Area { left: 0.0, top: 0.0, right: width, bottom: height }, pixels)?;
        let mut png = Vec::new();
        page.write_to(&mut Cursor::new(&mut png), ImageFormat::Png)
            .map_err(|cause| PdfError::Damaged(cause.to_string()))?;
        Ok(png)
    }

    fn ask(&self, job: Job) -> Result<Vec<u8>, PdfError> {
        let is_reading = matches!(job, Job::Read { .. });
        let request = message::encode(&Request { file: self.file.clone(), job })?;
        let reply = DECODER.call(&request, &|_| Vec::new());
        // Whatever came of a file that was being written is not to be believed, a crash included.
        self.file.confirm()?;
        if is_reading && matches!(reply, Err(Failure::TooSlow(_))) {
            self.memory().slow_pages += 1;
        }
        message::unseal(reply?)
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// It leaves out the password.
impl fmt::Debug for Pdf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Pdf").field(&self.file.path()).finish()
    }
}

impl Memory {
    fn recall(&self, page: usize) -> Option<Result<Arc<PageContents>, PdfError>> {
        if let Some((_, contents)) = self.read.iter().find(|(number, _)| *number == page) {
            return Some(Ok(contents.clone()));
        }
        let given_up = || PdfError::damaged("its text was not read, because too many pages have been too slow");
        self.damaged.get(&page).cloned().or_else(|| (self.slow_pages >= SLOW_PAGES).then(given_up)).map(Err)
    }

    fn note(&mut self, page: usize, outcome: &Result<Arc<PageContents>, PdfError>) {
        match outcome {
            Ok(contents) => {
                if self.read.len() == PAGES_KEPT {
                    self.read.pop_front();
                }
                self.read.push_back((page, contents.clone()));
            }
            Err(error) if error.is_transient() => {}
            Err(error) => {
                self.damaged.insert(page, error.clone());
            }
        }
    }
}
