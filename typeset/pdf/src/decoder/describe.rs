//! Reads a PDF's [`Catalogue`].

use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::object::{Dict, Name, Stream};
use octavo_publication::{Document, decode_text, is_placeholder_title, limits, one_line};

use super::destinations::Destinations;
use super::{labels, outline, strings, trees};
use crate::{Catalogue, PdfError};

/// In points. The format allows 200 inches.
const LONGEST_SIDE: f32 = 1e6;

pub fn catalogue<'a>(pdf: &'a Pdf, destinations: &Destinations<'a>) -> Result<Catalogue, PdfError> {
    match pdf.pages().len() {
        0 => return Err(PdfError::damaged("it has no pages")),
        count if count > limits::ENTRIES => {
            return Err(PdfError::Damaged(format!("it is over the limit of {} pages", limits::ENTRIES)));
        }
        _ => {}
    }
    let root = trees::root(pdf.xref());
    let info = pdf.metadata();
    let stated =
        |field: &Option<Box<[u8]>>| Some(one_line(&strings::decode(field.as_ref()?))).filter(|line| !line.is_empty());
    let list = |field, separators: &[char]| {
        let line = stated(field).unwrap_or_default();
        let items = line.split(separators).map(str::trim).filter(|item| !item.is_empty());
        items.take(limits::NAMES).map(String::from).collect::<Vec<_>>()
    };
    let authors = Some(list(&info.author, &[';'])).filter(|authors| !authors.is_empty());
    let direction = root.get::<Dict>("ViewerPreferences").and_then(|preferences| preferences.get::<Name>("Direction"));
    let side = |side: f32| if side.is_finite() { side.clamp(1.0, LONGEST_SIDE) } else { 1.0 };
    Ok(Catalogue {
        title: stated(&info.title)
            .into_iter()
            .chain(from_xmp(&root, "title"))
            .find(|title| !is_placeholder_title(title)),
        authors: authors
            .unwrap_or_else(|| from_xmp(&root, "creator"))
            .iter()
            .flat_map(|line| names_in(line))
            .filter(|name| is_real_name(name))
            .take(limits::NAMES)
            .collect(),
        subject: stated(&info.subject),
        keywords: list(&info.keywords, &[';', ',']),
        language: strings::line(&root, "Lang"),
        is_right_to_left: direction.as_deref() == Some(b"R2L"),
        pairs_first_page: matches!(root.get::<Name>("PageLayout").as_deref(), Some(b"TwoPageLeft" | b"TwoColumnLeft")),
        sizes: pdf.pages().iter().map(|page| <[f32; 2]>::from(page.render_dimensions()).map(side)).collect(),
        labels: labels::of(pdf),
        outline: outline::entries(&root, destinations),
    })
}

/// The values of a Dublin Core element in the XMP packet, which newer PDFs have in place of the old dictionary.
fn from_xmp(root: &Dict, element: &str) -> Vec<String> {
    let Some(packet) = root.get::<Stream>("Metadata").and_then(|stream| stream.decoded().ok()) else {
        return Vec::new();
    };
    let packet = decode_text(packet.into_owned());
    let inner = packet.split_once(&format!("<dc:{element}>")).and_then(|(_, rest)| rest.split_once("</dc:"));
    let list = Document::parse(&inner.map_or("", |(inner, _)| inner).replace("rdf:", ""));
    let values = list.nodes().filter(|node| node.name() == "li").map(|value| one_line(&value.all_text()));
    values.filter(|value| !value.is_empty()).take(limits::NAMES).collect()
}

/// A line may list several people, each with an address. A comma that has one word on either side is within a name.
fn names_in(line: &str) -> Vec<String> {
    let words: Vec<_> = line
        .split_whitespace()
        .filter_map(|word| if word.contains('@') { word.ends_with(',').then_some(",") } else { Some(word) })
        .collect();
    let line = words.join(" ").replace(" ,", ",");
    let listed = line.replace(", and ", ", ").replace(" and ", ", ").replace(" & ", ", ");
    let names: Vec<_> = listed.split([',', '、']).map(str::trim).filter(|name| !name.is_empty()).collect();
    let are_people =
        names.iter().all(|name| (2..=4).contains(&name.split(' ').count()) && name.starts_with(char::is_uppercase));
    if are_people { names.into_iter().map(String::from).collect() } else { vec![line] }
}

/// Programs fill in the name of the account when the writer gives none.
fn is_real_name(name: &str) -> bool {
    let stock = "unknown|none|(anonymous)|(unspecified)|user|admin|administrator|owner|microsoft office user";
    name.contains(char::is_alphanumeric) && !stock.split('|').any(|stock| stock.eq_ignore_ascii_case(name))
}
