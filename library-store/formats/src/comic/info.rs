//! `ComicInfo.xml`, in which ComicRack and its successors describe a comic.

use std::collections::HashMap;

use octavo_publication::{Author, Direction, Document, Metadata, Node, Series, decode_text};

#[derive(Default)]
pub(super) struct Info {
    pub metadata: Metadata,
    /// By their places among the sorted pictures, from 0.
    pub pages: HashMap<usize, Page>,
}

#[derive(Default)]
pub(super) struct Page {
    pub bookmark: Option<String>,
    pub is_cover: bool,
    pub is_deleted: bool,
}

impl Info {
    pub(super) fn read(bytes: Vec<u8>) -> Self {
        let tree = Document::parse_xml(&decode_text(bytes));
        let field = |name: &str| {
            let element = tree.root().children().find(|node| node.name().eq_ignore_ascii_case(name))?;
            Some(element.all_text().trim().to_owned()).filter(|text| !text.is_empty() && text != "-1")
        };
        let list = |names: &[&str]| -> Vec<String> {
            let lists: Vec<String> = names.iter().filter_map(|name| field(name)).collect();
            lists.iter().flat_map(|list| list.split([',', ';'])).map(|item| item.trim().to_owned()).collect()
        };
        let mut metadata = Metadata::default();
        metadata.title = title(field("Series"), field("Number"), field("Volume"), field("Title"));
        let index = field("Number").or_else(|| field("Volume")).and_then(|number| number.parse().ok());
        metadata.series = field("Series").map(|name| Series { name, index });
        let credits = list(&["Writer", "Penciller", "Artist"]);
        let names = credits.iter().filter(|name| !matches!(name.trim_end_matches('.'), "Jr" | "Sr"));
        metadata.authors = names.map(|name| Author::new(name)).collect();
        metadata.subjects = list(&["Genre", "Tags"]);
        metadata.description = field("Summary");
        metadata.publisher = field("Publisher");
        metadata.language = field("LanguageISO");
        metadata.identifier = field("GTIN");
        let date: Vec<String> =
            ["Year", "Month", "Day"].into_iter().map_while(field).map(|part| format!("{part:0>2}")).collect();
        metadata.published = Some(date.join("-"));
        if field("Manga").is_some_and(|manga| manga.eq_ignore_ascii_case("YesAndRightToLeft")) {
            metadata.direction = Direction::Rtl;
        }
        Self {
            metadata,
            pages: tree.nodes().filter(|node| node.name().eq_ignore_ascii_case("Page")).filter_map(page).collect(),
        }
    }
}

/// An issue's own title seldom says what it is an issue of.
fn title(series: Option<String>, number: Option<String>, volume: Option<String>, own: Option<String>) -> String {
    let Some(series) = series else { return own.unwrap_or_default() };
    let issue = match (number, volume) {
        (Some(number), _) => format!("{series} #{number}"),
        (None, Some(volume)) => format!("{series}, Vol. {volume}"),
        (None, None) => series.clone(),
    };
    match own {
        Some(own) if own == series => issue,
        Some(own) if own.contains(&series) => own,
        Some(own) => format!("{issue}: {own}"),
        None => issue,
    }
}

fn page(element: Node) -> Option<(usize, Page)> {
    let kind = element.any_attribute("Type").unwrap_or_default();
    let bookmark = element.any_attribute("Bookmark").filter(|label| !label.trim().is_empty()).map(str::to_owned);
    let page = Page { bookmark, is_cover: kind == "FrontCover", is_deleted: kind == "Deleted" };
    Some((element.any_attribute("Image")?.trim().parse().ok()?, page))
}
