mod catalogue;
mod damage;
mod text;

use octavo_pdf::fixture::PdfFixture;
use octavo_pdf::{Pdf, PdfError};
use tempfile::NamedTempFile;

fn try_open(bytes: &[u8], password: Option<&str>) -> Result<(Pdf, NamedTempFile), PdfError> {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(file.path(), bytes).unwrap();
    Ok((Pdf::open(file.path(), password)?, file))
}

fn open(fixture: PdfFixture) -> (Pdf, NamedTempFile) {
    try_open(&fixture.bytes(), None).unwrap()
}
