//! A FictionBook's bodies as chapters of XHTML. Recursion is bounded by the limit on a tree's depth.

use std::collections::{HashMap, HashSet};

use octavo_publication::{Assembly, Node, ReadError, Warning, escape, one_line};

use super::pictures::Pictures;
use super::{child, is, words};
use crate::flow::Flow;
use crate::text::{Numbered, Rank};

/// Sections within a section each start a page if they have this many bytes of text on average.
const CHAPTER_BYTES: usize = 5_000;

/// A paragraph with more characters than this is no heading.
const LONGEST_HEADING: usize = 120;

pub(super) struct Writer<'a> {
    flow: Flow,
    pictures: Pictures,
    /// The ids of the notes, and whether each has been called yet.
    notes: HashMap<&'a str, bool>,
    /// Whether no section has a title, so that paragraphs such as "Chapter 1" must serve.
    is_unstructured: bool,
    /// Whether the chapter in hand has more than headings.
    has_text: bool,
}

impl<'a> Writer<'a> {
    pub(super) fn new(flow: Flow, pictures: Pictures, bodies: &[Node<'a>]) -> Self {
        let links = bodies.iter().flat_map(|body| body.descendants()).filter(|node| is(*node, "a"));
        let calls = links.filter(|link| link.any_attribute("type") == Some("note"));
        let called: HashSet<&str> = calls.filter_map(target).collect();
        let mut notes = HashMap::new();
        for body in bodies.iter().skip(1) {
            let name = body.any_attribute("name").unwrap_or_default().to_lowercase();
            let holds_notes = name.contains("notes") || name.contains("comments");
            let innermost = body.descendants().filter(|node| is(*node, "section") && child(*node, "section").is_none());
            let ids = innermost.filter_map(|section| section.any_attribute("id"));
            notes.extend(ids.filter(|id| holds_notes || called.contains(id)).map(|id| (id, false)));
        }
        let is_titled = |node: Node| is(node, "section") && child(node, "title").is_some();
        let is_unstructured = bodies.first().is_some_and(|body| !body.descendants().any(is_titled));
        Self { flow, pictures, notes, is_unstructured, has_text: false }
    }

    pub(super) fn finish(self) -> Assembly {
        self.flow.finish()
    }

    /// The first body's title, or else the description's, and the blurb.
    pub(super) fn title_page(&mut self, body: Node<'a>, annotation: Option<Node<'a>>) {
        self.flow.add_landmark("titlepage");
        if let Some(title) = child(body, "title") {
            self.heading(title, "h1");
        } else {
            let metadata = &self.flow.book.metadata;
            let names: Vec<&str> = metadata.authors.iter().map(|author| author.name.as_str()).collect();
            let [names, title] = [&names.join(", "), &metadata.title].map(|text| escape(text));
            self.flow.markup(&format!("<p class=\"author\">{names}</p>\n<h1 class=\"title\">{title}</h1>\n"));
        }
        if let Some(annotation) = annotation {
            self.element(annotation);
        }
        self.has_text = true;
    }

    pub(super) fn body(&mut self, body: Node<'a>, is_first: bool) {
        if !is_first {
            self.start_chapter();
            let title = child(body, "title");
            let name = body.any_attribute("name").map(|name| crate::title::capitalised(&one_line(name)));
            self.flow.add_to_contents(title.map(label).or(name).unwrap_or_default(), 0);
            if let Some(title) = title {
                self.heading(title, "h2");
            }
        }
        self.contents_of(body, usize::from(!is_first));
    }

    fn start_chapter(&mut self) {
        if std::mem::take(&mut self.has_text) {
            self.flow.start_chapter();
        }
    }

    /// What a body or a section holds, but for its title. Sections leave no element, so a chapter can end anywhere.
    fn contents_of(&mut self, parent: Node<'a>, depth: usize) {
        let sections = parent.children().filter(|node| is(*node, "section")).count();
        let bytes = || parent.descendants().filter_map(Node::text).map(str::len).sum::<usize>();
        let has_chapters = sections > 0 && (depth == 0 || (depth < 3 && bytes() / sections >= CHAPTER_BYTES));
        let title = child(parent, "title");
        let bold_opening = bold_opening(parent);
        for node in parent.children().filter(|node| Some(*node) != title) {
            self.flow.end_if_long();
            let note = node.any_attribute("id").filter(|id| self.notes.contains_key(id));
            if let Some(id) = note {
                self.note(node, id);
            } else if is(node, "section") || is(node, "body") {
                self.section(node, depth, has_chapters);
            } else if let Some(rank) = self.announced(node, bold_opening) {
                self.start_chapter();
                self.flow.add_to_contents(label(node), rank as usize);
                self.wrap(node, "h2", "title");
            } else {
                self.has_text |= node.is_element() && !is(node, "epigraph") && !is(node, "empty-line");
                self.element(node);
            }
        }
    }

    fn announced(&self, node: Node, bold_opening: Option<Node>) -> Option<Rank> {
        let may_be_heading = self.is_unstructured && (is(node, "p") || is(node, "subtitle"));
        let numbered = Numbered::parse(&may_be_heading.then(|| words(node))?);
        numbered.map(|numbered| numbered.rank).or((bold_opening == Some(node)).then_some(Rank::Chapter))
    }

    fn section(&mut self, section: Node<'a>, depth: usize, is_chapter: bool) {
        let title = child(section, "title");
        if is_chapter {
            self.start_chapter();
        }
        if let Some(title) = title {
            self.flow.add_to_contents(label(title), depth);
        }
        if section.any_attribute("id").is_some() || (title.is_none() && self.has_text) {
            self.open(section, "div", if title.is_none() { "gap" } else { "" });
            self.flow.markup("</div>");
        }
        if let Some(title) = title {
            let tag = match depth {
                0 if child(section, "section").is_some() => "h1",
                _ if is_chapter => "h2",
                0..=2 => "h3",
                _ => "h4",
            };
            self.heading(title, tag);
        }
        self.contents_of(section, depth + usize::from(title.is_some()));
    }

    /// The note's title is its sign, which goes into its first paragraph and leads back to the call.
    fn note(&mut self, section: Node<'a>, id: &str) {
        self.has_text = true;
        self.flow.markup("<div class=\"note\" epub:type=\"footnote\"");
        self.flow.id(id);
        self.flow.markup("><p>");
        let title = child(section, "title");
        if let Some(title) = title {
            self.flow.markup("<a");
            if self.notes.get(id) == Some(&true) {
                self.flow.link(&format!("call of {id}"));
            }
            self.flow.markup(&format!(">{}</a> ", escape(&words(title))));
        }
        let is_blank = |node: &Node| node.text().is_some_and(|text| text.trim().is_empty());
        let mut rest = section.children().filter(|node| Some(*node) != title && !is_blank(node)).peekable();
        if let Some(first) = rest.next_if(|node| is(*node, "p")) {
            self.children(first);
        }
        self.flow.markup("</p>\n");
        for node in rest {
            self.element(node);
        }
        self.flow.markup("</div>");
    }

    fn heading(&mut self, title: Node<'a>, tag: &str) {
        self.open(title, tag, "title");
        for node in title.children().filter(|node| !is(*node, "empty-line")) {
            if is(node, "p") {
                self.wrap(node, "span", "line");
                self.flow.markup("\n");
            } else {
                self.element(node);
            }
        }
        self.flow.markup(&format!("</{tag}>\n"));
    }

    fn element(&mut self, node: Node<'a>) {
        if let Some(text) = node.text() {
            return self.flow.text(text);
        }
        let (tag, class) = match node.name().to_ascii_lowercase().as_str() {
            "p" if is_lone_picture(node) => ("p", "picture"),
            "p" => ("p", ""),
            "v" => ("p", "verse"),
            "subtitle" => ("p", "subtitle"),
            "text-author" => ("p", "source"),
            "date" => ("p", "date"),
            "title" => return self.heading(node, "div"),
            "poem" => ("div", "poem"),
            "stanza" => ("div", "stanza"),
            "epigraph" if is_lone_picture(node) => ("div", ""),
            "epigraph" => ("div", "epigraph"),
            "annotation" => ("div", "annotation"),
            "section" => ("div", "gap"),
            "cite" => ("blockquote", ""),
            "emphasis" | "i" | "em" => ("em", ""),
            "strong" | "b" => ("strong", ""),
            "strikethrough" => ("s", ""),
            "sub" => ("sub", ""),
            "sup" => ("sup", ""),
            "code" => ("code", ""),
            "table" => ("table", "grid"),
            "tr" => ("tr", ""),
            "th" => ("th", ""),
            "td" => ("td", ""),
            "empty-line" => return self.flow.markup("<div class=\"gap\"></div>"),
            "br" => return self.flow.markup("<br/>"),
            "a" => return self.link(node),
            "image" => return self.picture(node),
            "binary" | "description" | "stylesheet" => return,
            _ => ("span", ""),
        };
        self.wrap(node, tag, class);
        if tag == "p" {
            self.flow.markup("\n");
        }
    }

    fn wrap(&mut self, node: Node<'a>, tag: &str, class: &str) {
        self.open(node, tag, class);
        self.children(node);
        self.flow.markup(&format!("</{tag}>"));
    }

    fn open(&mut self, node: Node, tag: &str, class: &str) {
        self.flow.markup(&format!("<{tag}"));
        if !class.is_empty() {
            self.flow.markup(&format!(" class=\"{class}\""));
        }
        if let Some(id) = node.any_attribute("id") {
            self.flow.id(id);
        }
        for name in ["lang", "colspan", "rowspan", "align", "valign"] {
            if let Some(value) = node.any_attribute(name) {
                self.flow.markup(&format!(" {name}=\"{}\"", escape(value)));
            }
        }
        self.flow.markup(">");
    }

    fn children(&mut self, parent: Node<'a>) {
        for node in parent.children() {
            self.element(node);
        }
    }

    fn link(&mut self, link: Node<'a>) {
        let note = target(link).and_then(|id| Some((id, std::mem::replace(self.notes.get_mut(id)?, true))));
        // A call is raised unless the book has done that, or it is a phrase of the text.
        let is_raised = link.parent().into_iter().chain(link.descendants()).any(|node| is(node, "sup"));
        let raises = note.is_some() && !is_raised && link.all_text().chars().count() <= 6;
        self.flow.markup(if raises { "<sup><a" } else { "<a" });
        match target(link) {
            Some(id) => self.flow.link(id),
            None => self.flow.markup(&format!(" href=\"{}\"", escape(link.any_attribute("href").unwrap_or_default()))),
        }
        if let Some((id, was_called)) = note {
            self.flow.markup(" epub:type=\"noteref\"");
            if !was_called {
                self.flow.id(&format!("call of {id}"));
            }
        }
        self.flow.markup(">");
        if raises {
            self.flow.text(link.all_text().trim().trim_matches(['[', ']', '{', '}']));
        } else {
            self.children(link);
        }
        self.flow.markup(if raises { "</a></sup>" } else { "</a>" });
    }

    fn picture(&mut self, image: Node<'a>) {
        let Some(href) = self.pictures.shown_by(image) else {
            let name = one_line(image.any_attribute("href").unwrap_or_default().trim_start_matches('#'));
            self.flow.book.warn(Warning::LeftOut(ReadError::Missing { name }));
            return self.children(image);
        };
        let markup =
            format!("<img src=\"{href}\" alt=\"{}\"/>", escape(image.any_attribute("alt").unwrap_or_default()));
        let blocks = ["body", "section", "cite", "epigraph", "annotation", "poem"];
        if image.parent().is_some_and(|parent| blocks.iter().any(|name| is(parent, name))) {
            self.open(image, "figure", "");
            self.flow.markup(&markup);
            if let Some(caption) = image.any_attribute("title") {
                self.flow.markup(&format!("<figcaption>{}</figcaption>", escape(caption)));
            }
            self.flow.markup("</figure>");
        } else {
            self.flow.markup(&markup);
        }
        // One that was not closed holds the text after it.
        self.children(image);
    }
}

/// The id that a link within the book leads to.
fn target(link: Node<'_>) -> Option<&str> {
    let href = link.any_attribute("href")?.trim();
    href.strip_prefix('#').or((!href.contains(':')).then_some(href))
}

/// The first words of a section, if they are a short paragraph in bold, which is how calibre writes a heading.
fn bold_opening(section: Node<'_>) -> Option<Node<'_>> {
    let has_words = |node: &Node| node.text().is_some_and(|text| !text.trim().is_empty());
    let is_bold = |text: Node| text.ancestors().any(|outer| is(outer, "strong"));
    let first = section.children().find(|node| node.descendants().any(|inner| has_words(&inner)))?;
    let is_heading = is(section, "section")
        && first.descendants().filter(has_words).all(is_bold)
        && one_line(&first.all_text()).chars().count() <= LONGEST_HEADING;
    is_heading.then_some(first)
}

fn is_lone_picture(node: Node) -> bool {
    node.descendants().all(|inner| inner.text().is_none_or(|text| text.trim().is_empty()))
        && node.descendants().any(|inner| is(inner, "image"))
}

/// A title's lines as one, with a stop after each that lacks one.
fn label(title: Node) -> String {
    let mut label = String::new();
    for line in words(title).lines().map(str::trim).filter(|line| !line.is_empty()) {
        if !label.is_empty() {
            let starts_anew = label.ends_with(char::is_alphanumeric) && !line.starts_with(char::is_lowercase);
            label.push_str(if starts_anew { ". " } else { " " });
        }
        label.push_str(line);
    }
    label
}
