//! What the first bytes of a file say that it is.

use octavo_publication::decode_text;

use crate::Format;

/// How much of a file is looked at.
pub(crate) const START_BYTES: u64 = 8 << 10;

/// A kind of file that always starts in the same way.
#[derive(Clone, Copy)]
pub(crate) enum Signature {
    Pdf,
    Kindle,
    Rar,
    SevenZip,
    /// A Kindle book that is encrypted whole.
    Locked,
    /// A book that is not read, with the name of its kind.
    Foreign(&'static str),
}

/// Each with where in the file it is.
const SIGNATURES: [(usize, &[u8], Signature); 16] = [
    (0, b"%PDF-", Signature::Pdf),
    (60, b"BOOKMOBI", Signature::Kindle),
    (60, b"TEXtREAd", Signature::Kindle),
    (0, b"Rar!\x1a\x07", Signature::Rar),
    (0, b"7z\xbc\xaf\x27\x1c", Signature::SevenZip),
    (0, b"\xeaDRMION\xee", Signature::Locked),
    (0, b"CONT\x02\0", Signature::Foreign("a Kindle book in KFX")),
    (0, b"TPZ0", Signature::Foreign("a Kindle book in Topaz")),
    (0, b"AT&TFORM", Signature::Foreign("a DjVu document")),
    (0, b"ITOLITLS", Signature::Foreign("a Microsoft Reader (LIT) book")),
    (0, b"ITSF\x03\0", Signature::Foreign("a Windows help (CHM) file")),
    (0, b"{\\rtf", Signature::Foreign("an RTF document")),
    (257, b"ustar\0", Signature::Foreign("a tar archive")),
    (257, b"ustar  \0", Signature::Foreign("a tar archive")),
    (0, b"%!PS", Signature::Foreign("a PostScript document")),
    (0, b"\xd0\xcf\x11\xe0", Signature::Foreign("a Microsoft Office document")),
];

pub(crate) fn signature(start: &[u8]) -> Option<Signature> {
    let is_there = |at: usize, bytes| start.get(at..).is_some_and(|rest| rest.starts_with(bytes));
    SIGNATURES.iter().find(|(at, bytes, _)| is_there(*at, bytes)).map(|(_, _, signature)| *signature)
}

/// Whether a PDF starts after some junk, as opposed to a text that speaks of one.
pub(crate) fn has_pdf_header(start: &[u8]) -> bool {
    memchr::memmem::find(start, b"%PDF-").is_some_and(|at| {
        let lines = start[at..].split(|byte| b"\r\n".contains(byte));
        let mut code = lines.filter(|line| !line.is_empty() && !line.starts_with(b"%"));
        code.next().is_none_or(|line| memchr::memmem::find(line, b" obj").is_some()) && !start[..at].contains(&b'`')
    })
}

/// `None` if it is not text, or is XML of some other kind. The name settles only what the content leaves open.
pub(crate) fn kind_of_text(start: Vec<u8>, claimed: Option<Format>) -> Option<Format> {
    let text = decode_text(start).to_ascii_lowercase();
    let is_noise = |c: &char| c.is_control() && !"\t\n\r\u{c}\u{1a}\u{1b}".contains(*c);
    let text = text.trim_end_matches('\0');
    if text.is_empty() || text.chars().filter(is_noise).count() * 100 > text.len() {
        return None;
    }
    let text = text.trim_start();
    let has = |tags: &[&str]| tags.iter().any(|tag| text.contains(tag));
    let is_markup = text.starts_with('<');
    let is_page = has(&["<!doctype html", "<html", "<head>", "<body"]);
    let has_elements = has(&["</p>", "<p>", "</div>", "<br", "</h1>", "</h2>", "<pre", "</a>"]);
    match claimed {
        _ if is_markup && has(&["<fictionbook", ":fictionbook "]) => Some(Format::Fb2),
        _ if is_markup && is_page && (claimed != Some(Format::Markdown) || !has(&["```"])) => Some(Format::Html),
        Some(Format::Markdown) => claimed,
        Some(Format::Text) if !text.starts_with("<?xml") => claimed,
        Some(_) if is_page || has_elements => Some(Format::Html),
        _ if text.starts_with("<?xml") || text.starts_with("<svg") => None,
        _ if is_markup && has_elements => Some(Format::Html),
        _ => Some(Format::Text),
    }
}
