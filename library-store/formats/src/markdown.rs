//! Markdown, with GitHub's tables, notes, task lists and links to headings.

use std::collections::HashMap;

use octavo_publication::{Assembly, Author};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};

use crate::flow::Flow;
use crate::language;

const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_SMART_PUNCTUATION)
    .union(Options::ENABLE_HEADING_ATTRIBUTES)
    .union(Options::ENABLE_YAML_STYLE_METADATA_BLOCKS)
    .union(Options::ENABLE_GFM);

/// Whether text has enough of Markdown's signs to be taken for it whatever its name.
pub(crate) fn is_likely(text: &str) -> bool {
    let is_heading = |line: &&str| line.starts_with('#') && line.trim_start_matches('#').starts_with(' ');
    let is_marked = |line: &&str| line.starts_with("```") || line.contains("](") || line.matches("**").count() == 2;
    let headings = text.lines().filter(is_heading).count();
    let marked = text.lines().filter(is_marked).count();
    (headings > 0 && marked > 1) || (headings > 2 && text.contains("\n\n## "))
}

pub(crate) fn convert(mut book: Assembly, text: &str) -> Assembly {
    let text = text.replace('\0', "").replace("\r\n", "\n").replace('\r', "\n");
    let mut events: Vec<Event> = Parser::new_ext(&text, EXTENSIONS).collect();
    if let [Event::Start(Tag::MetadataBlock(_)), Event::Text(front), ..] = events.as_slice() {
        read_front_matter(&mut book, front);
    }
    let first_heading = name_headings(&mut events);
    if book.metadata.title.is_empty() {
        book.metadata.title = first_heading.unwrap_or_default();
    }
    book.metadata.language = language::settle(book.metadata.language.as_deref(), &text);

    let mut notes = HashMap::new();
    let mut markup = String::new();
    // A note's number goes inside its first paragraph.
    for index in 1..events.len() {
        if let [Event::Start(Tag::FootnoteDefinition(_)), Event::Start(Tag::Paragraph)] = events[index - 1..=index] {
            events[index] = Event::InlineHtml("".into());
        }
    }
    html::push_html(&mut markup, events.into_iter().map(|event| for_print(event, &mut notes)));
    let mut flow = Flow::new(book);
    flow.markup("<div class=\"markdown\">");
    flow.markup(&markup.replace("<table>", "<table class=\"grid\">"));
    flow.markup("</div>");
    flow.finish()
}

/// Reads the simple `key: value` lines of a YAML block.
fn read_front_matter(book: &mut Assembly, front: &str) {
    let bare = |value: &str| value.trim().trim_matches(['"', '\'']).to_owned();
    let mut key = String::new();
    for line in front.lines() {
        let value = match (line.trim_start().strip_prefix("- "), line.split_once(':')) {
            (Some(listed), _) => listed,
            (None, Some((name, value))) => {
                key = name.to_lowercase();
                value.trim()
            }
            (None, None) => continue,
        };
        let listed = value.strip_prefix('[').and_then(|list| list.strip_suffix(']'));
        let values = listed.map_or_else(|| vec![bare(value)], |list| list.split(',').map(bare).collect());
        let metadata = &mut book.metadata;
        match key.as_str() {
            _ if matches!(value, "" | "|" | ">") => {}
            "title" => metadata.title = bare(value),
            "author" | "authors" => metadata.authors.extend(values.iter().map(|name| Author::new(name))),
            "lang" | "language" => metadata.language = Some(bare(value)),
            "date" => metadata.published = Some(bare(value)),
            "description" => metadata.description = Some(bare(value)),
            "tags" | "keywords" => metadata.subjects.extend(values),
            _ => {}
        }
    }
}

/// Gives each heading the id that GitHub would. Returns the first one's words, if it can be the title.
fn name_headings(events: &mut [Event]) -> Option<String> {
    let mut uses = HashMap::<String, usize>::new();
    let mut top_level = Vec::new();
    for index in 0..events.len() {
        let (Event::Start(Tag::Heading { id, level, .. }), rest) = events[index..].split_first_mut()? else { continue };
        let inside = rest.iter().take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
        let words: String = inside
            .filter_map(|event| match event {
                Event::Text(text) | Event::Code(text) => Some(&**text),
                _ => None,
            })
            .collect();
        let kept = words.trim().to_lowercase().replace(' ', "-");
        let slug: String = kept.chars().filter(|c| c.is_alphanumeric() || matches!(c, '-' | '_')).collect();
        let is_first = uses.is_empty();
        let count = uses.entry(slug.clone()).or_default();
        id.get_or_insert(if *count == 0 { slug } else { format!("{slug}-{count}") }.into());
        *count += 1;
        if *level == HeadingLevel::H1 {
            top_level.push((is_first, words));
        }
    }
    // The first of several chapters is no title.
    let is_chapter = |words: &str| crate::text::Numbered::parse(words).is_some();
    top_level.into_iter().next().filter(|(is_first, words)| *is_first && !is_chapter(words)).map(|(_, words)| words)
}

/// Marks notes as the typesetter knows them, and puts signs in place of controls.
fn for_print<'a>(event: Event<'a>, notes: &mut HashMap<String, usize>) -> Event<'a> {
    let mut number = |name: &str| {
        let next = notes.len() + 1;
        *notes.entry(name.to_lowercase()).or_insert(next)
    };
    let markup = match event {
        Event::FootnoteReference(name) => {
            format!("<sup><a epub:type=\"noteref\" href=\"#octavo-note-{0}\">{0}</a></sup>", number(&name))
        }
        Event::Start(Tag::FootnoteDefinition(name)) => {
            format!(
                "<aside class=\"note\" epub:type=\"footnote\" id=\"octavo-note-{0}\"><p><sup>{0}</sup> ",
                number(&name)
            )
        }
        Event::End(TagEnd::FootnoteDefinition) => "</aside>".to_owned(),
        Event::TaskListMarker(is_done) => if is_done { "☑ " } else { "☐ " }.to_owned(),
        event => return event,
    };
    Event::InlineHtml(markup.into())
}
