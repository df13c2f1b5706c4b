//! The worker's side. It keeps the last PDF open, with its fonts, from one call to the next.

mod collect;
mod describe;
mod destinations;
mod draw;
mod fonts;
mod glyph;
mod labels;
mod lines;
mod links;
mod mapped;
mod order;
mod outline;
mod strings;
mod trees;

use std::cell::RefCell;
use std::sync::Arc;
use std::time::Duration;

use destinations::Destinations;
use hayro::RenderCache;
use hayro::hayro_interpret::InterpreterCache;
use hayro::hayro_syntax::{DecryptionError, LoadPdfError, Pdf};
use mapped::Mapped;
use octavo_worker::{Decoder, Host};

use crate::message::{self, Job, PdfFile, Request};
use crate::{PageContents, PdfError, white_runs};

/// A scan of 600 dots to the inch in several layers takes about half of this memory.
pub static DECODER: Decoder = Decoder::new("pdf", serve, 1 << 30, Duration::from_secs(10));

/// The caches never shrink, and what has been read of the file stays in memory, so it is opened afresh after this many
/// calls.
const CALLS_BEFORE_REOPENING: u32 = 100;

thread_local! {
    static LAST: RefCell<Option<OpenPdf>> = const { RefCell::new(None) };
}

struct OpenPdf {
    file: PdfFile,
    parsed: Parsed,
    calls: u32,
}

self_cell::self_cell! {
    struct Parsed {
        owner: Pdf,
        #[not_covariant]
        dependent: Caches,
    }
}

struct Caches<'a> {
    drawing: RenderCache<'a>,
    reading: InterpreterCache<'a>,
    destinations: Destinations<'a>,
}

fn serve(request: &[u8], host: &Host) -> Vec<u8> {
    let outcome = message::decode(request).and_then(|Request { file, job }| {
        file.confirm()?;
        let last = LAST.take().filter(|last| last.file == file && last.calls < CALLS_BEFORE_REOPENING);
        let open = last.map_or_else(|| OpenPdf::open(file, host), Ok)?;
        let outcome = open.parsed.with_dependent(|pdf, caches| work(job, pdf, caches));
        LAST.set(Some(OpenPdf { calls: open.calls + 1, ..open }));
        outcome
    });
    host.exempt_memory(mapped::total());
    message::seal(outcome)
}

fn work<'a>(job: Job, pdf: &'a Pdf, caches: &Caches<'a>) -> Result<Vec<u8>, PdfError> {
    let page_at = |index: usize| pdf.pages().get(index).ok_or(PdfError::damaged("it has no such page"));
    match job {
        Job::Describe => message::encode(&describe::catalogue(pdf, &caches.destinations)?),
        Job::Read { page } => {
            let page = page_at(page)?;
            let (glyphs, pictures) = collect::glyphs_and_pictures(page, &caches.reading);
            let links = links::on(page, &caches.destinations);
            message::encode(&PageContents { text: lines::text(glyphs), links, pictures })
        }
        Job::Draw { page, area, pixels } => {
            Ok(white_runs::leave_out(draw::pixels(page_at(page)?, &caches.drawing, area, pixels)))
        }
    }
}

impl OpenPdf {
    fn open(file: PdfFile, host: &Host) -> Result<Self, PdfError> {
        host.exempt_memory(mapped::total() + std::fs::metadata(file.path())?.len());
        let bytes = Arc::new(Mapped::open(file.path())?);
        // A password that is not needed does no harm.
        let pdf = Pdf::new_with_password(bytes.clone(), &file.password).or_else(|error| match error {
            LoadPdfError::Decryption(_) if !file.password.is_empty() => Pdf::new(bytes),
            error => Err(error),
        });
        let pdf = pdf.map_err(|error| match error {
            LoadPdfError::Decryption(DecryptionError::PasswordProtected) => PdfError::Password,
            LoadPdfError::Decryption(DecryptionError::MissingIDEntry) => PdfError::damaged("its key is lost"),
            LoadPdfError::Decryption(_) => PdfError::Drm,
            LoadPdfError::Invalid => PdfError::damaged("no page can be found in this PDF; it may have been cut off"),
        })?;
        let parsed = Parsed::new(pdf, |pdf| Caches {
            drawing: RenderCache::new(),
            reading: InterpreterCache::new(),
            destinations: Destinations::new(pdf),
        });
        Ok(Self { file, parsed, calls: 0 })
    }
}
