//! An article in HTML, Pango or XDXF as paragraphs. Recursion is bounded by the limit on a tree's depth.

use octavo_publication::{Document, Node, one_line};
use percent_encoding::percent_decode_str;

use super::{Paragraph, Style};

/// Deeper lists stand no further in, since a card is narrow.
const DEEPEST: usize = 3;

pub(super) fn paragraphs(markup: &str) -> Vec<Paragraph> {
    let mut writer = Writer::default();
    writer.children(Document::parse(markup).body(), &Setting::default());
    writer.end_paragraph();
    writer.done
}

#[derive(Default)]
struct Writer {
    done: Vec<Paragraph>,
    open: Paragraph,
}

/// What an element passes on to those inside it.
#[derive(Clone, Default)]
struct Setting {
    style: Style,
    link: Option<String>,
    depth: usize,
}

impl Writer {
    fn children(&mut self, parent: Node, setting: &Setting) {
        let mut items = 0;
        for node in parent.children() {
            if let Some(text) = node.text() {
                if self.open.runs.is_empty() && self.open.marker.is_empty() {
                    self.open.depth = setting.depth;
                }
                self.open.push(text, setting.style, setting.link.as_deref());
            } else if node.name() == "li" {
                items += 1;
                self.end_paragraph();
                self.open.marker = if parent.name() == "ol" { format!("{items}.") } else { "•".to_owned() };
                self.open.depth = setting.depth.saturating_sub(1);
                self.children(node, setting);
                self.end_paragraph();
                self.open.marker.clear();
            } else {
                self.element(node, setting);
            }
        }
    }

    fn element(&mut self, element: Node, outer: &Setting) {
        let mut setting = outer.clone();
        let name = element.name();
        let is_heading = matches!(name, "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "dt");
        let is_inset = matches!(name, "ol" | "ul" | "dd" | "blockquote");
        match name {
            "style" | "script" | "svg" | "template" => return,
            "td" | "th" => self.open.push(" ", Style::Plain, None),
            "a" => setting.link = element.attribute("href").and_then(headword_of),
            "kref" => setting.link = Some(one_line(&element.all_text())),
            "b" | "strong" | "k" => setting.style = Style::Bold,
            "i" | "em" | "cite" | "dfn" | "ex" | "abr" | "abbr" | "gr" | "pos" => setting.style = Style::Italic,
            "small" | "co" => setting.style = Style::Quiet,
            _ if is_heading => setting.style = Style::Bold,
            _ if is_inset => setting.depth = DEEPEST.min(setting.depth + 1),
            _ => {}
        }
        let is_block = is_heading || is_inset || matches!(name, "p" | "div" | "br" | "hr" | "tr" | "section" | "def");
        if is_block {
            self.end_paragraph();
        }
        self.children(element, &setting);
        if is_block {
            self.end_paragraph();
        }
    }

    /// A marker that has no words yet waits for them.
    fn end_paragraph(&mut self) {
        if !self.open.runs.is_empty() {
            self.done.push(std::mem::take(&mut self.open));
        }
    }
}

/// The word that a link names, unless it leads to a web page, a file or a place in the same article.
fn headword_of(address: &str) -> Option<String> {
    let word = ["bword://", "bword:", "entry://"].iter().find_map(|scheme| address.strip_prefix(scheme));
    let word = word.or((!address.contains([':', '/'])).then_some(address))?.split('#').next()?;
    Some(one_line(&percent_decode_str(word).decode_utf8_lossy())).filter(|word| !word.is_empty())
}
