//! What a FictionBook says about itself.

use octavo_publication::{Author, Document, Metadata, Node, Series};

use super::{child, is, words};

pub(super) fn read(info: Node, tree: &Document, metadata: &mut Metadata) {
    let all = |name: &'static str| info.children().filter(move |node| is(*node, name));
    let section = |name: &str| tree.nodes().find(|node| is(*node, name));
    let edition = section("publish-info");
    let printed = |name: &str| field(edition?, name);
    metadata.title = field(info, "book-title").or_else(|| printed("book-name")).unwrap_or_default();
    metadata.authors = all("author").filter_map(author).collect();
    metadata.language = field(info, "lang");
    metadata.subjects = all("genre").map(|genre| words(genre).replace('_', " ")).collect();
    metadata.description = field(info, "annotation");
    metadata.series = all("sequence").chain(edition.and_then(|edition| child(edition, "sequence"))).find_map(series);
    metadata.publisher = printed("publisher");
    let dated = child(info, "date").and_then(|date| date.any_attribute("value")).map(str::to_owned);
    metadata.published = dated.or_else(|| field(info, "date")).or_else(|| printed("year"));
    metadata.identifier = section("document-info").and_then(|made| field(made, "id")).or_else(|| printed("isbn"));
}

fn field(parent: Node, name: &str) -> Option<String> {
    child(parent, name).map(words).filter(|text| !text.is_empty())
}

fn author(person: Node) -> Option<Author> {
    let given: Vec<String> = ["first-name", "middle-name"].iter().filter_map(|name| field(person, name)).collect();
    let given = given.join(" ");
    match field(person, "last-name") {
        Some(surname) if given.is_empty() => Some(Author::new(&surname)),
        Some(surname) => Some(Author { name: format!("{given} {surname}"), sort_name: format!("{surname}, {given}") }),
        None if given.is_empty() => Some(Author::new(&field(person, "nickname")?)),
        None => Some(Author::new(&given)),
    }
}

fn series(sequence: Node) -> Option<Series> {
    let name = sequence.any_attribute("name").filter(|name| !name.trim().is_empty())?.to_owned();
    Some(Series { name, index: sequence.any_attribute("number").and_then(|number| number.trim().parse().ok()) })
}
