//! Kindle, Mobipocket and PalmDOC books. The text is unpacked and linked in a worker; pictures are read when shown.

mod header;
mod huffman;
mod index;
mod kf8;
mod mobi;
mod parts;
mod records;
mod resources;
mod tags;
mod unpack;

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use octavo_publication::{
    Assembly, Cause, ContentsEntry, Document, ItemIndex, Landmark, Target, Warning, decode_text, limits,
};
use octavo_worker::{Decoder, Host};
use serde::{Deserialize, Serialize};

use crate::sandbox::{self, Fault, damaged};
use crate::{Format, Opened, language, text};
use header::{Header, Statement};
use parts::{Parts, Pointer, part_name};
use records::Records;
use resources::Resources;

/// Unpacks a Kindle book's text.
pub static KINDLE: Decoder = Decoder::new("kindle", serve, 1536 << 20, Duration::from_secs(30));

#[derive(Serialize, Deserialize)]
struct Converted {
    text: Text,
    resources: Resources,
    is_kf8: bool,
    has_gaps: bool,
}

#[derive(Serialize, Deserialize)]
enum Text {
    Plain(String),
    Marked(Parts),
}

pub(crate) fn open(path: &Path) -> Result<Opened, Cause> {
    let mut book = Assembly::new(path)?;
    let path: Arc<Path> = std::path::absolute(path)?.into();
    let records = Records::open(&path)?;
    let first = Header::read(&records, 0)?;
    let newer = first.newer_half(&records);
    if first.is_encrypted() || newer.as_ref().is_some_and(Header::is_encrypted) {
        return Err(Cause::Drm);
    }
    let converted: Converted = sandbox::call(&KINDLE, &path.as_os_str(), &|_| Vec::new())?;
    let header = newer.as_ref().filter(|_| converted.is_kf8).unwrap_or(&first);
    let metadata = header.metadata(&records);
    if records.is_cut_short() {
        book.warn(Warning::CutShort);
    } else if converted.has_gaps {
        book.warn(Warning::Other("the file is damaged, and part of the book is missing".to_owned()));
    }
    let cover = header.stated_number(Statement::Cover).or(first.stated_number(Statement::Cover));
    for (number, resource) in converted.resources.0 {
        let path = Arc::clone(&path);
        let size = resource.span.end - resource.span.start;
        let href = book.add_lazy_file(&resource.name, size, move || Ok(resources::read(&path, resource.span.clone())?));
        if cover == Some(number - 1) {
            book.cover = Some(href);
        }
    }
    match converted.text {
        Text::Marked(parts) => {
            book.metadata = metadata;
            add_parts(&mut book, parts);
        }
        Text::Plain(plain) => {
            book = text::convert(book, &plain);
            if book.metadata.title.is_empty() {
                book.metadata.title = metadata.title;
            }
        }
    }
    Ok(Opened::new(book.finish()?, if converted.is_kf8 { Format::Azw3 } else { Format::Mobi }))
}

fn add_parts(book: &mut Assembly, Parts { parts, files, contents, guide }: Parts) {
    if book.metadata.language.is_none() {
        let longest = parts.iter().max_by_key(|part| part.len()).map_or("", String::as_str);
        book.metadata.language = language::settle(None, Document::parse(longest).text());
    }
    // The page that shows the cover is dropped when most Kindle books are made.
    if let Some(cover) = book.cover.clone() {
        let shows = |text: &String| text.contains(cover.as_str());
        let is_framed = |part: &String| files.iter().any(|(name, file)| part.contains(name) && shows(file));
        if !parts.first().is_some_and(|part| shows(part) || is_framed(part)) {
            book.add_item(cover);
        }
    }
    let first = book.next_item().0;
    let target =
        |pointer: &Pointer| Target { item: ItemIndex(first + pointer.part), fragment: Some(pointer.id.clone()) };
    let entry =
        |(depth, pointer): (usize, Pointer)| ContentsEntry { target: target(&pointer), label: pointer.label, depth };
    book.contents = contents.into_iter().map(entry).collect();
    for (role, pointer) in guide {
        let kind = match role.as_str() {
            "text" | "start" => "bodymatter".to_owned(),
            "title-page" => "titlepage".to_owned(),
            _ => role,
        };
        book.landmarks.push(Landmark { kind, target: target(&pointer), label: pointer.label });
    }
    for (name, file) in files {
        book.add_file(&name, file.into_bytes());
    }
    for (number, part) in parts.into_iter().enumerate() {
        let href = book.add_file(&part_name(number), part.into_bytes());
        book.add_item(href);
    }
}

fn serve(request: &[u8], _: &Host) -> Vec<u8> {
    sandbox::serve(request, |path: OsString| convert(Path::new(&path)))
}

fn convert(path: &Path) -> Result<Converted, Fault> {
    let records = Records::open(path)?;
    let first = Header::read(&records, 0)?;
    let resources = Resources::list(&records, &first);
    // A combined file that is cut short still has its older half whole.
    let header = first.newer_half(&records).filter(|newer| kf8::is_whole(&records, newer)).unwrap_or(first);
    let unpack::Unpacked { text, has_gaps } = unpack::text(&records, &header)?;
    let has_gaps = has_gaps || (header.is_kf8() && !kf8::is_whole(&records, &header));
    let text = match text.trim_ascii_start() {
        [] => return Err(damaged("it has no text, and may be cut short")),
        [b'%', b'M', b'O', b'P', ..] => return Err(Fault::Unsupported("a Kindle Print Replica book".to_owned())),
        _ if header.is_kf8() => Text::Marked(kf8::convert(&text, &records, &header, &resources)),
        [b'<', ..] => Text::Marked(mobi::convert(&text, &records, &header, &resources)),
        _ if header.has_fields() && text.contains(&b'<') => {
            Text::Marked(mobi::convert(&text, &records, &header, &resources))
        }
        _ if text.len() as u64 > limits::TEXT_BYTES => return Err(Fault::TooMuchText),
        _ => Text::Plain(decode_text(text)),
    };
    Ok(Converted { text, resources, is_kf8: header.is_kf8(), has_gaps })
}
