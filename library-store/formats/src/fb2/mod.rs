//! FictionBook 2: one XML file, with its pictures in it as Base64.

mod body;
mod description;
mod pictures;

use octavo_publication::{Assembly, Cause, Document, ItemIndex, Landmark, Node, Target, Warning, limits};

use crate::flow::Flow;
use crate::language;
use body::Writer;

/// The last tag is looked for in so many bytes, since servers add to files.
const END_BYTES: usize = 4 << 10;

pub(crate) fn convert(mut book: Assembly, text: &str) -> Result<Assembly, Cause> {
    let tree = Document::parse_xml(text);
    // An element that was left open puts these anywhere.
    let all = |name: &'static str| tree.nodes().filter(move |node| is(*node, name));
    let is_outermost = |body: &Node| !body.ancestors().any(|outer| is(outer, "body"));
    let bodies: Vec<Node> = all("body").filter(is_outermost).collect();
    let first = *bodies.first().ok_or_else(|| Cause::Damaged("this FictionBook has no body".to_owned()))?;
    if tree.node_count() * 2 > limits::MARKUP_NODES && all("binary").next().is_none() {
        book.warn(Warning::TooManyNodes("the FictionBook".to_owned()));
    } else if !has_its_end(text) {
        book.warn(Warning::CutShort);
    }
    let info = all("title-info").next();
    if let Some(info) = info {
        description::read(info, &tree, &mut book.metadata);
    }
    book.metadata.language = language::settle(book.metadata.language.as_deref(), &first.all_text());

    let pictures = pictures::add(all("binary"), &mut book);
    let cover = info.and_then(|info| child(info, "coverpage")).and_then(|page| child(page, "image"));
    book.cover = cover.and_then(|image| pictures.shown_by(image)).cloned();
    if let Some(cover) = book.cover.clone() {
        book.add_item(cover);
        let target = Target { item: ItemIndex(0), fragment: None };
        book.landmarks.push(Landmark { kind: "cover".to_owned(), label: String::new(), target });
    }
    let mut writer = Writer::new(Flow::new(book), pictures, &bodies);
    writer.title_page(first, info.and_then(|info| child(info, "annotation")));
    for (nth, body) in bodies.into_iter().enumerate() {
        writer.body(body, nth == 0);
    }
    Ok(writer.finish())
}

fn has_its_end(text: &str) -> bool {
    let end = text[text.floor_char_boundary(text.len().saturating_sub(END_BYTES))..].to_lowercase();
    end.split("</").skip(1).filter_map(|tag| tag.split_once('>')).any(|(name, _)| name.contains("fictionbook"))
}

/// Real files have no namespace, or a prefix, or capitals.
fn is(node: Node, name: &str) -> bool {
    node.name().eq_ignore_ascii_case(name)
}

fn child<'a>(parent: Node<'a>, name: &str) -> Option<Node<'a>> {
    parent.children().find(|node| is(*node, name))
}

/// An element's text, with a line for each of its paragraphs and without the signs of its notes.
fn words(element: Node) -> String {
    let mut text = String::new();
    for node in element.descendants() {
        let is_sign = node.ancestors().take(3).any(|outer| outer.any_attribute("type") == Some("note"));
        match node.text() {
            Some(_) if is_sign => {}
            Some(words) => text.push_str(&words.replace('\n', " ")),
            None if is(node, "p") || is(node, "v") => text.push('\n'),
            None => {}
        }
    }
    text.trim().to_owned()
}
