//! Bytes to text, whatever encoding a file has and whatever it claims to have.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, ISO_2022_JP, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use web_atoms::C1_REPLACEMENTS;

/// How far into a file its declaration of an encoding is looked for.
const PROLOGUE_BYTES: usize = 1024;

/// Enough text for the detector to be sure, and little enough for it to be quick.
const SAMPLE_BYTES: usize = 64 << 10;

/// Decodes a file in any encoding. The bytes outrank a declaration: legacy text is almost never valid UTF-8 by chance.
pub fn decode_text(bytes: Vec<u8>) -> String {
    without_c1_controls(transcode(bytes))
}

/// These codes are Windows punctuation that an earlier tool took for Latin-1. As they are, they would steer a terminal.
fn without_c1_controls(text: String) -> String {
    let bytes = text.as_bytes();
    if !memchr::memchr_iter(0xc2, bytes).any(|at| bytes[at + 1] < 0xa0) {
        return text;
    }
    let mend =
        |c: char| (c as usize).checked_sub(0x80).and_then(|code| C1_REPLACEMENTS.get(code).copied()).unwrap_or(Some(c));
    text.chars().filter_map(mend).collect()
}

fn transcode(bytes: Vec<u8>) -> String {
    if let Some((encoding, mark)) = Encoding::for_bom(&bytes).or_else(|| unmarked_utf16(&bytes)) {
        let bytes = &bytes[mark..];
        return if encoding == UTF_8 { patched_utf8(bytes) } else { decode_as(encoding, bytes) };
    }
    let declared = declared(&bytes);
    if declared == Some(ISO_2022_JP) && bytes.is_ascii() {
        return decode_as(ISO_2022_JP, &bytes);
    }
    String::from_utf8(bytes).unwrap_or_else(|error| legacy(error.as_bytes(), declared))
}

fn legacy(bytes: &[u8], declared: Option<&'static Encoding>) -> String {
    if is_mostly_utf8(bytes) {
        return patched_utf8(bytes);
    }
    let believed = declared.filter(|encoding| encoding.is_ascii_compatible() && *encoding != UTF_8);
    match believed.and_then(|encoding| encoding.decode_without_bom_handling_and_without_replacement(bytes)) {
        Some(text) => text.into_owned(),
        None => decode_as(detect(bytes), bytes),
    }
}

fn decode_as(encoding: &'static Encoding, bytes: &[u8]) -> String {
    encoding.decode_without_bom_handling(bytes).0.into_owned()
}

/// Markup and CSS start with ASCII, which in UTF-16 has a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<(&'static Encoding, usize)> {
    match bytes {
        [1..=127, 0, 1..=127, 0, ..] => Some((UTF_16LE, 0)),
        [0, 1..=127, 0, 1..=127, ..] => Some((UTF_16BE, 0)),
        _ => None,
    }
}

/// The encoding named by an XML declaration, a `<meta>` or an `@charset`.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let prologue = bytes[..bytes.len().min(PROLOGUE_BYTES)].to_ascii_lowercase();
    [&b"encoding"[..], b"charset"].into_iter().find_map(|key| {
        let value = &prologue[memchr::memmem::find(&prologue, key)? + key.len()..];
        let mut words = value.split(|byte| b"=\"' \t\r\n;/>?".contains(byte));
        Encoding::for_label_no_replacement(words.find(|word| !word.is_empty())?)
    })
}

/// Double-byte encodings form some UTF-8 sequences by chance, but never twice as many as they break.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let mut sequences = 0;
    let mut errors = 0;
    for chunk in bytes.utf8_chunks() {
        sequences += chunk.valid().bytes().filter(|byte| *byte >= 0xc0).count();
        errors += usize::from(!chunk.invalid().is_empty());
    }
    sequences >= 2 * errors
}

/// UTF-8 with a few stray bytes, which come from text pasted in from Windows.
fn patched_utf8(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
    }
    text
}

fn detect(bytes: &[u8]) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    detector.guess(None, Utf8Detection::Deny)
}
