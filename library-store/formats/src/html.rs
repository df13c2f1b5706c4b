//! One web page. It has no files but itself, so only pictures and styles that are written into it are shown.

use octavo_publication::{Assembly, Direction, Document};

use crate::language;

pub(crate) fn convert(mut book: Assembly, text: String) -> Assembly {
    let page = Document::parse(&text);
    let said = |names: &[&str]| -> Vec<String> {
        let metas = page.nodes().filter(|node| node.name() == "meta");
        let named = metas.filter(|meta| {
            let name = meta.attribute("name").or(meta.attribute("property")).unwrap_or_default();
            names.iter().any(|wanted| wanted.eq_ignore_ascii_case(name))
        });
        let values = named.filter_map(|meta| meta.attribute("content")).filter(|value| !value.trim().is_empty());
        values.map(str::to_owned).collect()
    };
    let first = |names: &[&str]| said(names).into_iter().next();
    let words_of = |name: &str| {
        page.nodes().find(|node| node.name() == name).map(|node| node.all_text()).filter(|text| !text.trim().is_empty())
    };
    let title =
        first(&["dc.title", "dcterms.title", "og:title"]).or_else(|| words_of("title")).or_else(|| words_of("h1"));
    let title = title.unwrap_or_default();
    let (title, named_author) = crate::text::gutenberg_title(&title).unwrap_or((title, None));
    let mut authors = said(&["author", "dc.creator", "dcterms.creator"]);
    authors.extend(named_author.filter(|_| authors.is_empty()));

    let metadata = &mut book.metadata;
    metadata.title = title;
    metadata.authors = authors.iter().map(|name| crate::names::author(name)).collect();
    metadata.description = first(&["description", "dc.description", "og:description"]);
    metadata.subjects = said(&["dc.subject"]);
    metadata.language = language::settle(page.root().any_attribute("lang"), page.text());
    metadata.direction = match page.body().attribute("dir").or(page.root().attribute("dir")) {
        Some(direction) if direction.eq_ignore_ascii_case("rtl") => Direction::Rtl,
        _ => Direction::of_language(metadata.language.as_deref().unwrap_or_default()),
    };
    let href = book.add_file("page.html", text.into_bytes());
    book.add_item(href);
    book
}
