//! Walks the part of a document that belongs to one section, styling each element on the way.

use std::collections::BTreeSet;
use std::iter::successors;
use std::sync::Arc;

use octavo_publication::{Namespace, Node, Publication};

use super::checkpoint::counters_at;
use super::generated::{Generator, integer};
use super::pseudo::initial_role;
use super::table::{gather, is_table_part, lift_caption};
use super::{Block, Child, Role, Span};
use crate::chapter::Chapter;
use crate::css::Pseudo;
use crate::cut::Cut;
use crate::fonts::Fonts;
use crate::inline::{Collector, Origin};
use crate::limits::{self, Allowance, Limit};
use crate::picture::Pictures;
use crate::style::*;
use crate::warning::Warning;

const MOST_RUBY_BASES: usize = 32;

/// What a section's boxes are made from.
pub(crate) struct Scope<'a> {
    pub chapter: &'a Chapter,
    pub extent: Extent,
    pub book: &'a Publication,
    pub pictures: &'a Pictures,
    pub fonts: &'a Fonts,
}

/// The part of a document to set.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub start: Cut,
    pub end: Cut,
    /// `None` for a note, which is shown even if hidden, at the reader's size, and without the boxes around it.
    pub section: Option<usize>,
}

impl Extent {
    /// Whether any of a node that is not before the start lies within.
    fn reaches(&self, node: Node) -> bool {
        node.id().index() < self.end.node.saturating_add(usize::from(self.end.byte > 0))
    }

    /// The part of a text node that lies within, and its offset.
    pub(super) fn text<'t>(&self, node: Node, text: &'t str) -> (&'t str, u32) {
        let text = if node.id().index() == self.end.node { &text[..self.end.byte] } else { text };
        if node.id().index() == self.start.node {
            (&text[self.start.byte..], self.start.offset)
        } else {
            (text, node.offset().0)
        }
    }
}

pub(crate) struct Builder<'a> {
    pub(super) scope: Scope<'a>,
    pub(super) cascade: Cascade<'a>,
    pub(super) generator: Generator,
    pub(super) depth: usize,
    /// The blocks whose `::first-letter` and `::first-line` wait for some text.
    pub(super) first_letter: Option<Matches<'a>>,
    first_line: Option<Matches<'a>>,
    /// Where the base of the next ruby annotation starts.
    ruby_base: usize,
    /// Where the `rb` elements that still wait for their annotations end, the first one last.
    ruby_ends: Vec<usize>,
    /// The first node of the extent.
    first: Node<'a>,
    pub(super) elements: Allowance,
    pub(super) generated_bytes: Allowance,
    formula_size: Allowance,
    pub(super) warnings: BTreeSet<Warning>,
}

/// A block being filled.
pub(super) struct Container {
    pub style: Arc<Style>,
    children: Vec<Child>,
    pub text: Collector,
    floats: Vec<(usize, Block)>,
    pinned: Vec<(usize, Block)>,
}

impl Container {
    pub fn new(style: &Arc<Style>) -> Self {
        Self {
            style: style.clone(),
            children: Vec::new(),
            text: Collector::default(),
            floats: Vec::new(),
            pinned: Vec::new(),
        }
    }
}

impl<'a> Builder<'a> {
    pub fn new(scope: Scope<'a>, cascade: Cascade<'a>) -> Self {
        let document = &scope.chapter.document;
        Self {
            first: document.nodes().nth(scope.extent.start.node).unwrap_or(document.root()),
            scope,
            cascade,
            generator: Generator::default(),
            elements: Allowance::new(limits::SECTION_ELEMENTS),
            generated_bytes: Allowance::new(limits::GENERATED_BYTES),
            formula_size: Allowance::new(limits::FORMULA_SIZE),
            depth: 0,
            first_letter: None,
            first_line: None,
            ruby_base: 0,
            ruby_ends: Vec::new(),
            warnings: BTreeSet::new(),
        }
    }

    pub fn build(mut self) -> (Block, Vec<Warning>) {
        let initial = Arc::new(self.cascade.initial.clone());
        let mut page = Container::new(&initial);
        self.element(self.scope.chapter.document.root(), &initial, &mut page);
        let root = self.close(page);
        let allowances = [
            (&self.elements, Limit::SectionElements),
            (&self.generated_bytes, Limit::GeneratedBytes),
            (&self.formula_size, Limit::FormulaSize),
        ];
        let exceeded = allowances.into_iter().filter(|(allowance, _)| allowance.has_refused()).map(|(_, limit)| limit);
        (root, exceeded.chain(self.cascade.exceeded).map(Warning::from).chain(self.warnings).collect())
    }

    fn element(&mut self, node: Node<'a>, parent: &Arc<Style>, into: &mut Container) {
        let matches = self.cascade.matches(node);
        let mut style = self.cascade.compute(&matches, None, parent);
        let Extent { start, section, .. } = self.scope.extent;
        if section.is_none() && node.parent().is_none_or(|parent| parent.id().index() < start.node) {
            self.cascade.reveal(&mut style, node.id().index() <= start.node);
        }
        self.find_backgrounds(&mut style);
        // Though it is set as a block, it lies where the line that holds it would put it.
        if is_inline_box_of_blocks(node, &style) && parent.text.align == Align::Center {
            style.own.margin[LEFT] = Margin::Auto;
            style.own.margin[RIGHT] = Margin::Auto;
        }
        let style = Arc::new(style);
        if style.own.display == Display::None {
            return;
        }
        self.generator.count(&style, self.depth);
        if let Some(picture) = self.picture(node, &style, into) {
            return self.place_picture(picture, Origin::Atom(node.offset().0), style, into);
        }
        match style.own.display {
            _ if node.name() == "br" => self.line_break(&style, into),
            _ if node.namespace() == Namespace::Svg => {}
            Display::RubyText => self.ruby_text(&matches, &style, into),
            _ if style.is_inline() && !is_inline_box_of_blocks(node, &style) => {
                self.inline(&style, into, |builder, into| builder.contents(&matches, &style, into));
            }
            _ => self.block(matches, &style, into),
        }
    }

    fn contents(&mut self, matches: &Matches<'a>, style: &Arc<Style>, into: &mut Container) {
        let node = matches.node;
        self.depth += 1;
        match node.name() {
            "ol" | "ul" | "menu" => self.generator.start_list(node, self.depth),
            "math" => self.formula(node, style, into),
            "ruby" => {
                self.ruby_base = into.text.len();
                self.ruby_ends = Vec::new();
            }
            _ => {}
        }
        if self.starts_here(node) {
            self.pseudo_element(matches, Pseudo::Before, style, into);
        }
        if node.name() != "math" {
            self.children(node, style, into);
        }
        if last_index(node) < self.scope.extent.end.node {
            self.pseudo_element(matches, Pseudo::After, style, into);
        }
        if node.name() == "rb" && self.ruby_ends.len() < MOST_RUBY_BASES {
            self.ruby_ends.insert(0, into.text.len());
        }
        self.depth -= 1;
        self.generator.leave(self.depth);
    }

    fn children(&mut self, parent: Node<'a>, style: &Arc<Style>, into: &mut Container) {
        let extent = self.scope.extent;
        let first = if self.starts_here(parent) {
            parent.first_child()
        } else {
            successors(Some(self.first), |node| node.parent()).find(|node| node.parent() == Some(parent))
        };
        for child in successors(first, |child| child.next_sibling()).take_while(|child| extent.reaches(*child)) {
            if child == self.first {
                self.resume_counters();
            }
            match child.text() {
                Some(text) => self.text(text, child, style, into),
                None if self.elements.take(1) => self.element(child, style, into),
                None => self.plain_text(child, style, into),
            }
        }
    }

    /// Takes up the counters as all that lies before the extent leaves them.
    fn resume_counters(&mut self) {
        let Scope { chapter, extent, .. } = self.scope;
        let mut find = |cuts: &[Cut]| counters_at(cuts, &chapter.document, &mut self.cascade);
        self.generator = match extent.section {
            Some(section) => chapter.counters.get_or_init(|| find(&chapter.sections)).get(section).cloned(),
            None => find(&[extent.start]).pop(),
        }
        .unwrap_or_default();
    }

    /// Adds only the words of an element, in the style of its parent.
    fn plain_text(&mut self, element: Node, style: &Arc<Style>, into: &mut Container) {
        let extent = self.scope.extent;
        for node in element.descendants().take_while(|node| extent.reaches(*node)) {
            match node.text() {
                Some(text) if node.end_offset() > node.offset() => self.text(text, node, style, into),
                None if matches!(node.name(), "br" | "td" | "th") || is_block(node) => {
                    into.text.text(" ", Origin::Generated, style)
                }
                _ => {}
            }
        }
    }

    fn block(&mut self, matches: Matches<'a>, style: &Arc<Style>, into: &mut Container) {
        let node = matches.node;
        let is_float = !style.is_in_flow();
        if !is_float {
            self.flush(into);
        }
        let waiting = is_float.then(|| (self.first_letter.take(), self.first_line.take()));
        for (pseudo, slot) in [(Pseudo::FirstLetter, &mut self.first_letter), (Pseudo::FirstLine, &mut self.first_line)]
        {
            if matches.has(pseudo) && node.id().index() >= self.scope.extent.start.node {
                *slot = Some(matches);
            }
        }
        let mut container = Container::new(style);
        let marker = self.marker(&matches, &mut container);
        self.contents(&matches, style, &mut container);
        let mut block = self.close(container);
        for slot in [&mut self.first_letter, &mut self.first_line] {
            slot.take_if(|waiting| waiting.node == node);
        }
        if let Some((letter, line)) = waiting {
            self.first_letter = letter;
            self.first_line = line;
        }
        block.marker = marker;
        block.role = self.role(node, &block, &into.style);
        self.add(block, into);
    }

    fn role(&self, node: Node, block: &Block, parent: &Style) -> Role {
        let span = |name, most| integer(node, name).unwrap_or(1).clamp(1, most) as usize;
        let is_chapter = || match node.name() {
            "h1" => true,
            "h2" | "h3" | "hgroup" | "header" => any_leads_to(&self.scope.chapter.chapter_starts, node),
            "section" => node
                .attribute_in(Namespace::Epub, "type")
                .is_some_and(|kind| kind.split(' ').any(|word| word == "chapter")),
            _ => false,
        };
        match block.style.own.display {
            Display::Cell => Role::Cell(Span { columns: span("colspan", 1000), rows: span("rowspan", 65534) }),
            _ if block.style.own.float != Float::None => initial_role(block, parent),
            _ if matches!(node.name(), "html" | "body") => Role::Canvas,
            _ if is_chapter() => Role::Chapter,
            _ => Role::Plain,
        }
    }

    /// Wraps what `fill` adds in the margins and the direction of an inline box.
    pub(super) fn inline(
        &mut self,
        style: &Arc<Style>,
        into: &mut Container,
        fill: impl FnOnce(&mut Self, &mut Container),
    ) {
        let is_rtl = style.text.direction == Direction::Rtl;
        let [start, end] = if is_rtl { [RIGHT, LEFT] } else { [LEFT, RIGHT] };
        let gap = |side: usize| style.own.margin[side].of(0.0) + style.edge(side, 0.0);
        let [open, close] = match (style.own.bidi, is_rtl) {
            (Bidi::Normal, _) => ["", ""],
            (Bidi::Isolate, false) => ["\u{2066}", "\u{2069}"],
            (Bidi::Isolate, true) => ["\u{2067}", "\u{2069}"],
            (Bidi::Override, false) => ["\u{202d}", "\u{202c}"],
            (Bidi::Override, true) => ["\u{202e}", "\u{202c}"],
        };
        into.text.gap(gap(start), style);
        into.text.controls(open, style);
        let before = into.text.len();
        fill(self, into);
        // An empty inline block is a spacer, as verse is often indented with.
        if let Some(width) =
            style.own.width.filter(|_| style.own.display == Display::InlineBlock && into.text.len() == before)
        {
            into.text.gap(width.pixels, style);
        }
        into.text.controls(close, style);
        into.text.gap(gap(end), style);
    }

    fn line_break(&mut self, style: &Arc<Style>, into: &mut Container) {
        into.text.line_break(style);
        if style.own.clear != Clear::None
            || style.own.break_after == Break::Page
            || style.own.break_before == Break::Page
        {
            self.add(Block::new(style.clone(), Vec::new()), into);
        }
    }

    /// A displayed table of equations gets a line for each row, so that it can run over many pages.
    fn formula(&mut self, math: Node, style: &Arc<Style>, into: &mut Container) {
        let size =
            math.descendants().map(|node| 1 + node.text().map_or(0, |text| text.trim_ascii().len())).sum::<usize>();
        if !self.formula_size.take(size as u64) {
            return into.text.text("…", Origin::Atom(math.offset().0), style);
        }
        let room = self.cascade.frame.measure / style.text.size;
        for (number, row) in
            crate::math::set(math, room, self.scope.fonts, style.text.font.language).into_iter().enumerate()
        {
            if number > 0 {
                into.text.line_break(style);
            }
            for piece in row {
                into.text.formula(piece, Origin::Atom(math.offset().0), style);
            }
        }
    }

    fn ruby_text(&mut self, matches: &Matches<'a>, style: &Arc<Style>, into: &mut Container) {
        // Several bases in a row take their annotations in turn, but a last annotation takes all that is left.
        let follows = successors(matches.node.next_sibling(), |node| node.next_sibling());
        let has_next =
            { follows }.find(|node| node.is_element() && node.name() != "rp").is_some_and(|node| node.name() == "rt");
        let end = self.ruby_ends.pop().filter(|_| has_next).unwrap_or(usize::MAX).min(into.text.len());
        if !has_next {
            self.ruby_ends.clear();
        }
        let base = std::mem::replace(&mut self.ruby_base, end)..end;
        if let Some(ruby) = Collector::plain(&matches.node.all_text(), style) {
            into.text.annotate(base, ruby);
        }
    }

    pub(super) fn add(&mut self, block: Block, into: &mut Container) {
        // A row is taken apart into its cells, and has no box to keep anything else in.
        let is_in_row = matches!(into.style.own.display, Display::RowGroup | Display::Row);
        if block.style.own.position == Position::Absolute && !is_in_row {
            into.pinned.push((into.children.len(), block));
        } else if block.style.own.float == Float::None || is_table_part(&block) {
            self.flush(into);
            into.children.push(Child::Block(block));
        } else {
            into.floats.push((into.text.len(), block));
        }
    }

    /// Ends the paragraph being collected.
    fn flush(&mut self, container: &mut Container) {
        let floats = std::mem::take(&mut container.floats);
        let Some(mut paragraph) = container.text.finish(&container.style) else {
            return container.children.extend(floats.into_iter().map(|(_, float)| Child::Block(float)));
        };
        paragraph.indented = container.children.is_empty();
        if let Some(matches) = self.first_line.take() {
            paragraph.first_line =
                Some(Arc::new(self.cascade.compute(&matches, Some(Pseudo::FirstLine), &container.style)));
        }
        container.children.push(Child::Text(Arc::new(paragraph), floats));
    }

    pub(super) fn close(&mut self, mut container: Container) -> Block {
        self.flush(&mut container);
        let Container { style, children, pinned, .. } = container;
        let holds_parts = matches!(style.own.display, Display::RowGroup | Display::Row);
        let children = if holds_parts { children } else { gather(children, &style) };
        lift_caption(Block { pinned, ..Block::new(style, children) })
    }

    pub(super) fn starts_here(&self, node: Node) -> bool {
        node.id().index() >= self.scope.extent.start.node
    }
}

/// An inline block with blocks in it is set as a block, so that it can run over many pages.
fn is_inline_box_of_blocks(node: Node, style: &Style) -> bool {
    style.own.display == Display::InlineBlock && (is_block(node) || node.children().any(is_block))
}

fn is_block(node: Node) -> bool {
    matches!(node.name(), "p" | "div" | "ul" | "ol" | "table" | "section" | "blockquote" | "figure" | "pre")
}

pub(crate) fn last_index(node: Node) -> usize {
    node.descendants().next_back().unwrap_or(node).id().index()
}

/// Whether a link to one of the sorted `offsets` lands in `heading`, or just before it.
fn any_leads_to(offsets: &[u32], heading: Node) -> bool {
    // Enough for the white space between a wrapper, an empty anchor and the heading.
    const REACH: u32 = 24;
    let next = offsets.partition_point(|offset| *offset < heading.offset().0.saturating_sub(REACH));
    offsets.get(next).is_some_and(|offset| *offset < heading.end_offset().0)
}
