//! The newer kind of Kindle book: an EPUB's files, each taken apart into a skeleton and fragments.

use std::ops::Range;

use memchr::memmem;

use super::header::{Field, Header, Statement};
use super::index::{Entry, Index};
use super::parts::{Linker, Parts};
use super::records::{Records, number};
use super::resources::Resources;
use super::tags::{Edit, Edits, Tags};

/// The tags of a skeleton: how many fragments it has. Of an entry in the contents: its position. In the guide: its label.
const FIRST: u8 = 1;
/// The tag of a skeleton's or a fragment's start and length, and of an entry's fragment and offset.
const PLACE: u8 = 6;

/// The files of a book that has been put together again, in one run of bytes.
struct Rebuilt {
    text: Vec<u8>,
    spans: Vec<Range<usize>>,
    /// Where each fragment now starts.
    fragments: Vec<usize>,
}

/// Whether the tables that its files are rebuilt by are still there.
pub(super) fn is_whole(records: &Records, header: &Header) -> bool {
    [Field::Skeletons, Field::Fragments].into_iter().all(|field| Index::read(records, header, field).is_some())
}

pub(super) fn convert(text: &[u8], records: &Records, header: &Header, resources: &Resources) -> Parts {
    let flows = flows(text, records, header);
    let names: Vec<String> = flows.iter().enumerate().map(|(nth, flow)| flow_name(nth, flow)).collect();
    // With its tables lost, each file's fragments still follow its skeleton, which is near enough to be read.
    let whole = || Rebuilt { text: flows[0].to_vec(), spans: files(flows[0]), fragments: Vec::new() };
    let Rebuilt { text, spans, fragments } = rebuild(flows[0], records, header).unwrap_or_else(whole);
    let position = |[fragment, offset]: [usize; 2]| fragments.get(fragment)?.checked_add(offset);

    let tags = Tags::of(&text);
    let mut linker = Linker { tags: &tags, spans, edits: Vec::new() };
    let references = references(&text, &names, resources, |place| linker.reference(position(place)));
    linker.edits.extend(references);
    let entry_position = |entry: &Entry| entry.pair(PLACE).map_or(entry.value(FIRST), position);
    let contents = linker.contents(records, header, entry_position);
    let index = Index::read(records, header, Field::Guide).unwrap_or_default();
    let guide = index.entries.iter().filter_map(|entry| {
        let label = header.line(index.string(entry.value(FIRST)?)?);
        Some((header.line(&entry.name).to_lowercase(), linker.pointer(label, position(entry.pair(PLACE)?)?)?))
    });
    let guide = guide.collect();

    let file = |(nth, flow): (usize, &&[u8])| {
        let edits = Edits::new(self::references(flow, &names, resources, |_| String::new()));
        (names[nth].clone(), header.decode(&edits.apply(flow, 0..flow.len())))
    };
    let files = flows.iter().enumerate().skip(1).map(file).collect();
    let viewport = viewport(header);
    let sized = |part: String| match &viewport {
        Some(viewport) if !part.contains("\"viewport\"") => part.replacen("</head>", viewport, 1),
        _ => part,
    };
    Parts { parts: linker.into_parts(header).into_iter().map(sized).collect(), files, contents, guide }
}

/// The markup, and then each style sheet and drawing. Never empty.
fn flows<'a>(text: &'a [u8], records: &Records, header: &Header) -> Vec<&'a [u8]> {
    let table = header.record(Field::Flows).and_then(|index| records.read(index).ok());
    let table = table.filter(|table| table.starts_with(b"FDST")).unwrap_or_default();
    let mut start = 0;
    let flow = |nth: usize| {
        let end = number(&table, 16 + 8 * nth, 4)?.clamp(start, text.len());
        Some(&text[std::mem::replace(&mut start, end)..end])
    };
    let count = number(&table, 8, 4).unwrap_or(0).min(octavo_publication::limits::ENTRIES);
    let flows: Vec<&[u8]> = (0..count).map_while(flow).collect();
    if flows.is_empty() { vec![text] } else { flows }
}

fn flow_name(nth: usize, flow: &[u8]) -> String {
    let is_drawing = flow.trim_ascii_start().starts_with(b"<") && memmem::find(flow, b"<svg").is_some();
    format!("flow{nth}.{}", if is_drawing { "svg" } else { "css" })
}

fn files(markup: &[u8]) -> Vec<Range<usize>> {
    let starts: Vec<usize> =
        [0].into_iter().chain(memmem::find_iter(markup, b"<html").skip(1)).chain([markup.len()]).collect();
    starts.windows(2).map(|pair| pair[0]..pair[1]).filter(|span| !span.is_empty()).collect()
}

/// A skeleton's fragments follow it in the text, and each says where in the file so far it belongs.
fn rebuild(markup: &[u8], records: &Records, header: &Header) -> Option<Rebuilt> {
    let skeletons = Index::read(records, header, Field::Skeletons)?;
    let mut pieces = Index::read(records, header, Field::Fragments)?.entries.into_iter();
    let mut book = Rebuilt { text: Vec::with_capacity(markup.len()), spans: Vec::new(), fragments: Vec::new() };
    for skeleton in &skeletons.entries {
        let [start, length] = skeleton.pair(PLACE)?;
        let mut rest = markup.get(start..).unwrap_or_default();
        let mut take = |length: usize| rest.split_off(..length.min(rest.len())).unwrap_or_default();
        let base = book.text.len();
        book.text.extend_from_slice(take(length));
        for piece in pieces.by_ref().take(skeleton.value(FIRST)?) {
            let stated: usize = str::from_utf8(&piece.name).ok()?.parse().ok()?;
            let position = base.saturating_add(stated.saturating_sub(start)).min(book.text.len());
            book.text.splice(position..position, take(piece.pair(PLACE)?[1]).iter().copied());
            book.fragments.push(position);
        }
        book.spans.extend(Some(base..book.text.len()).filter(|span| !span.is_empty()));
        // Only tables that use the same text again and again make more of it.
        if book.text.len() > 2 * markup.len() {
            return None;
        }
    }
    (!book.spans.is_empty()).then_some(book)
}

/// Edits that turn each `kindle:` address into the name of a file. `link` gives that of a fragment and an offset.
fn references(
    text: &[u8],
    flows: &[String],
    resources: &Resources,
    mut link: impl FnMut([usize; 2]) -> String,
) -> Vec<Edit> {
    let edit = |start: usize| {
        let is_in_address = |byte: &&u8| byte.is_ascii_alphanumeric() || b":?=/+-".contains(byte);
        let end = start + text[start..].iter().take(80).take_while(is_in_address).count();
        let address = str::from_utf8(&text[start..end]).ok()?.split('?').next()?;
        let value = |digits| usize::from_str_radix(digits, 32).ok();
        let name = match address.split(':').collect::<Vec<_>>()[1..] {
            ["embed", resource] => resources.name(value(resource)?)?.to_owned(),
            ["flow", flow] => flows.get(value(flow)?)?.clone(),
            ["pos", "fid", fragment, "off", offset] => link([value(fragment)?, value(offset)?]),
            _ => return None,
        };
        Some((start..end, name))
    };
    memmem::find_iter(text, b"kindle:").filter_map(edit).collect()
}

/// The end of a head that gives a fixed page the size that the book states for all of them.
fn viewport(header: &Header) -> Option<String> {
    let resolution = header.stated(Statement::Resolution)?;
    let (width, height) = resolution.split_once('x')?;
    let [width, height]: [u32; 2] = [width.trim().parse().ok()?, height.trim().parse().ok()?];
    Some(format!("<meta name=\"viewport\" content=\"width={width}, height={height}\"/></head>"))
}
