//! The counters as they stand at places in a document, so that a section can be set without those before it.

use octavo_publication::{Document, Namespace, Node};

use super::Generator;
use crate::css::Pseudo;
use crate::cut::Cut;
use crate::style::{Cascade, Style};

struct Walk<'w, 'a> {
    /// Those that have not been reached.
    cuts: &'w [Cut],
    cascade: &'w mut Cascade<'a>,
    /// Without counters in the style sheets only lists count, and nothing needs a style.
    has_counters: bool,
    generator: Generator,
    found: Vec<Generator>,
}

/// One pass serves all of `cuts`, which are in order.
pub(super) fn counters_at<'a>(cuts: &[Cut], document: &'a Document, cascade: &mut Cascade<'a>) -> Vec<Generator> {
    let has_counters = cascade.styles.sheets.iter().any(|sheet| sheet.has_counters);
    let initial = cascade.initial.clone();
    let mut walk = Walk { cuts, cascade, has_counters, generator: Generator::default(), found: Vec::new() };
    walk.visit(document.root(), &initial, 0);
    walk.found
}

impl<'a> Walk<'_, 'a> {
    fn visit(&mut self, node: Node<'a>, parent: &Style, depth: usize) {
        while let [cut, later @ ..] = self.cuts
            && cut.node <= node.id().index()
        {
            self.found.push(self.generator.clone());
            self.cuts = later;
        }
        if !node.is_element() || node.name() == "math" || node.namespace() == Namespace::Svg {
            return;
        }
        if node.name() == "li" {
            self.generator.next_item(node, depth);
        }
        let style = self.has_counters.then(|| self.count(node, parent, depth));
        if matches!(node.name(), "ol" | "ul" | "menu") {
            self.generator.start_list(node, depth + 1);
        }
        for child in node.children() {
            if self.cuts.is_empty() {
                return;
            }
            self.visit(child, style.as_ref().unwrap_or(parent), depth + 1);
        }
        self.generator.leave(depth);
    }

    fn count(&mut self, element: Node<'a>, parent: &Style, depth: usize) -> Style {
        let matches = self.cascade.matches(element);
        let style = self.cascade.compute(&matches, None, parent);
        self.generator.count(&style, depth);
        if matches.has(Pseudo::Before) {
            self.generator.count(&self.cascade.compute(&matches, Some(Pseudo::Before), &style), depth + 1);
        }
        style
    }
}
