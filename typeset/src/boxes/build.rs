//! Walks the part of a document that belongs to one section, styling each element on the way.

use std::collections::BTreeSet;
use std::iter::successors;
use std::ops::Range;
use std::sync::Arc;

use octavo_publication::{Namespace, Node, Publication};

use super::checkpoint::counters_at;
use super::extent::{Extent, Part, last_index};
use super::generated::{Generator, integer};
use super::listing::unfloat_numbers;
use super::pseudo::initial_role;
use super::table::{TableSource, column_widths, gather, is_header, is_speaker, is_table_part, lift_caption};
use super::{Block, Child, Role, Span};
use crate::chapter::Chapter;
use crate::css::Pseudo;
use crate::cut::Cut;
use crate::fonts::Fonts;
use crate::inline::{Collector, Origin};
use crate::limits::{self, Allowance, Limit};
use crate::note::{is_arrow_back, is_note_in_sentence};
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
    /// The nodes that are set elsewhere, in order.
    pub left_out: &'a [Range<usize>],
    /// What goes before the first text.
    pub label: Option<&'a str>,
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
    /// On a flowing page, the boxes that wait for the one that they are pinned to.
    pinned: Vec<Block>,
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
    pub floats: Vec<(usize, Block)>,
    pinned: Vec<(usize, Block)>,
    /// Notes that stand within the paragraph being collected, and are set after it.
    put_off: Vec<Block>,
    table: TableSource,
}

impl Container {
    pub fn new(style: &Arc<Style>) -> Self {
        Self {
            style: style.clone(),
            children: Vec::new(),
            text: Collector::default(),
            floats: Vec::new(),
            pinned: Vec::new(),
            put_off: Vec::new(),
            table: TableSource::default(),
        }
    }
}

impl<'a> Builder<'a> {
    pub fn new(scope: Scope<'a>, cascade: Cascade<'a>) -> Self {
        let document = &scope.chapter.document;
        Self {
            first: document.nth_node(scope.extent.start.node).unwrap_or(document.root()),
            scope,
            cascade,
            generator: Generator::default(),
            elements: Allowance::new(limits::SECTION_ELEMENTS),
            generated_bytes: Allowance::new(limits::GENERATED_BYTES),
            formula_size: Allowance::new(limits::FORMULA_SIZE),
            depth: 0,
            pinned: Vec::new(),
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
        self.flush(&mut page);
        page.children.extend(self.pinned.drain(..).map(Child::Block));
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
        let Extent { start, part, .. } = self.scope.extent;
        if !matches!(part, Part::Section(_)) && node.parent().is_none_or(|parent| parent.id().index() < start.node) {
            self.reveal(node, &mut style);
        }
        if part == Part::Footnote && !style.is_inline() && style.own.display != Display::None {
            self.cascade.reveal(&mut style, false);
        }
        if style.own.display == Display::None {
            return self.notice_hidden(node);
        }
        self.find_pictures(&mut style);
        let is_interruption = into.text.has_content() && style.is_in_flow() && is_note_in_sentence(node);
        if is_interruption {
            style.own.display = Display::Block;
            style.text.rise = 0.0;
        }
        let is_box = self.becomes_box(Some(&matches), &mut style, parent);
        let style = Arc::new(style);
        self.generator.count(&style, self.depth);
        if let Some(picture) = self.picture(node, &style, into) {
            return self.place_picture(picture, Origin::Atom(node.offset().0), style, parent, into);
        }
        self.notice_unsupported(node);
        match style.own.display {
            _ if node.name() == "br" => self.line_break(&style, into),
            _ if node.namespace() == Namespace::Svg => {}
            Display::RubyText => self.ruby_text(&matches, &style, into),
            _ if is_box => {
                let block = self.block_apart(matches, &style, &into.style);
                self.add_inline_box(block, is_block(node), parent, into);
            }
            _ if style.is_inline() => {
                self.inline(&style, parent, into, |builder, into| builder.contents(&matches, &style, into));
            }
            _ if is_interruption => {
                let block = self.block_apart(matches, &style, &into.style);
                into.put_off.push(block);
            }
            _ if style.is_in_flow() => {
                self.flush(into);
                let block = self.block(matches, &style, &into.style);
                self.add(block, into);
            }
            _ => {
                let block = self.block_apart(matches, &style, &into.style);
                self.add(block, into);
            }
        }
    }

    /// Styles an element that a note or an enlarged table starts with, or lies within.
    fn reveal(&self, node: Node, style: &mut Style) {
        let Extent { start, part, .. } = self.scope.extent;
        let index = node.id().index();
        let is_first = if part == Part::Table { index < start.node } else { index <= start.node };
        self.cascade.reveal(style, is_first);
        if part == Part::Footnote && (is_first || style.own.display == Display::Cell) && !style.is_inline() {
            style.own.display = Display::Block;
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
                _ if self.is_left_out(child) => {}
                Some(text) => self.text(text, child, style, into),
                None if self.elements.take(1) => self.element(child, style, into),
                None => self.plain_text(child, style, into),
            }
        }
    }

    fn is_left_out(&self, node: Node) -> bool {
        let Scope { left_out, extent, .. } = self.scope;
        let index = node.id().index();
        left_out.get(left_out.partition_point(|nodes| nodes.end <= index)).is_some_and(|nodes| nodes.start <= index)
            || (extent.part == Part::Footnote && is_arrow_back(node))
    }

    /// Takes up the counters as all that lies before the extent leaves them.
    fn resume_counters(&mut self) {
        let Scope { chapter, extent, .. } = self.scope;
        let mut find = |cuts: &[Cut]| counters_at(cuts, &chapter.document, &mut self.cascade);
        self.generator = match extent.part {
            Part::Section(section) => chapter.counters.get_or_init(|| find(&chapter.sections)).get(section).cloned(),
            Part::Note | Part::Table => find(&[extent.start]).pop(),
            Part::Footnote => None,
        }
        .unwrap_or_default();
    }

    /// Adds only the words of an element, in the style of its parent.
    fn plain_text(&mut self, element: Node, style: &Arc<Style>, into: &mut Container) {
        let extent = self.scope.extent;
        for node in element.descendants().take_while(|node| extent.reaches(*node)) {
            match node.text() {
                _ if self.is_left_out(node) => {}
                Some(text) if node.end_offset() > node.offset() => self.text(text, node, style, into),
                None if matches!(node.name(), "br" | "td" | "th") || is_block(node) => {
                    into.text.text(" ", Origin::Generated, style)
                }
                _ => {}
            }
        }
    }

    fn block(&mut self, matches: Matches<'a>, style: &Arc<Style>, parent: &Style) -> Block {
        let node = matches.node;
        for (pseudo, slot) in [(Pseudo::FirstLetter, &mut self.first_letter), (Pseudo::FirstLine, &mut self.first_line)]
        {
            if matches.has(pseudo) && node.id().index() >= self.scope.extent.start.node {
                *slot = Some(matches);
            }
        }
        let mut container = Container::new(style);
        if style.own.display == Display::Table {
            container.table =
                TableSource { node: Some(node.id()), widths: column_widths(node, style, &mut self.cascade) };
        }
        let marker = self.marker(&matches, &mut container);
        let first_pinned = self.pinned.len();
        self.contents(&matches, style, &mut container);
        let mut block = self.close(container);
        if style.own.position != Position::Flow && style.text.has_anchor {
            block.pinned.extend(self.pinned.drain(first_pinned..).map(|pinned| (0, pinned)));
        }
        for slot in [&mut self.first_letter, &mut self.first_line] {
            slot.take_if(|waiting| waiting.node == node);
        }
        block.marker = marker;
        block.role = self.role(node, &block, parent);
        block
    }

    /// A block that the first letter and first line of the text round it are not in.
    fn block_apart(&mut self, matches: Matches<'a>, style: &Arc<Style>, parent: &Style) -> Block {
        let first_letter = self.first_letter.take();
        let first_line = self.first_line.take();
        let block = self.block(matches, style, parent);
        self.first_letter = first_letter;
        self.first_line = first_line;
        block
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
            Display::Cell => Role::Cell(Span {
                columns: span("colspan", 1000),
                rows: span("rowspan", 65534),
                is_speaker: is_speaker(node),
            }),
            Display::RowGroup if block.style.own.rows == Rows::Footer => Role::Footer,
            Display::RowGroup if block.style.own.rows == Rows::Header => Role::Header,
            Display::RowGroup | Display::Row if is_header(node) => Role::Header,
            _ if block.style.own.float != Float::None => initial_role(block, parent),
            _ if matches!(node.name(), "html" | "body") => Role::Canvas,
            _ if is_chapter() => Role::Chapter,
            _ => Role::Plain,
        }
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
        if block.style.own.position == Position::Absolute && !self.cascade.frame.is_fixed() {
            self.pinned.push(block);
        } else if block.style.own.position == Position::Absolute && !is_in_row {
            into.pinned.push((into.children.len(), block));
        } else if block.style.own.float == Float::None || is_table_part(&block) {
            self.flush(into);
            into.children.push(Child::Block(block));
        } else {
            into.floats.push((into.text.len(), block));
        }
    }

    /// Ends the paragraph being collected, and sets what waited for that.
    fn flush(&mut self, container: &mut Container) {
        self.end_paragraph(container);
        if !container.put_off.is_empty() {
            container.children.extend(container.put_off.drain(..).map(Child::Block));
        }
    }

    fn end_paragraph(&mut self, container: &mut Container) {
        let mut floats = std::mem::take(&mut container.floats);
        let Some(mut paragraph) = container.text.finish(&container.style) else {
            return container.children.extend(floats.into_iter().map(|(_, float)| Child::Block(float)));
        };
        let is_alone = |(_, block): &mut (usize, Block)| {
            block.role == Role::InlineBox { is_block_like: true } && paragraph.runs.len() == 1
        };
        if let Some((_, block)) = floats.pop_if(is_alone) {
            container.children.extend(floats.into_iter().map(|(_, float)| Child::Block(float)));
            return container.children.push(Child::Block(super::inline::as_block(block, &container.style)));
        }
        paragraph.indented = container.children.is_empty();
        if let Some(matches) = self.first_line.take() {
            paragraph.first_line =
                Some(Arc::new(self.cascade.compute(&matches, Some(Pseudo::FirstLine), &container.style)));
        }
        container.children.push(Child::Text(Arc::new(paragraph), floats));
    }

    pub(super) fn close(&mut self, mut container: Container) -> Block {
        self.flush(&mut container);
        let Container { style, children, pinned, table, .. } = container;
        let holds_parts = matches!(style.own.display, Display::RowGroup | Display::Row);
        let children = if holds_parts { children } else { gather(children, &style, &table) };
        lift_caption(unfloat_numbers(Block { pinned, ..Block::new(style, children) }))
    }

    pub(super) fn starts_here(&self, node: Node) -> bool {
        node.id().index() >= self.scope.extent.start.node
    }
}

fn is_block(node: Node) -> bool {
    matches!(node.name(), "p" | "div" | "ul" | "ol" | "table" | "section" | "blockquote" | "figure" | "pre")
}

/// Whether a link to one of the sorted `offsets` lands in `heading`, or just before it.
fn any_leads_to(offsets: &[u32], heading: Node) -> bool {
    // Enough for the white space between a wrapper, an empty anchor and the heading.
    const REACH: u32 = 24;
    let next = offsets.partition_point(|offset| *offset < heading.offset().0.saturating_sub(REACH));
    offsets.get(next).is_some_and(|offset| *offset < heading.end_offset().0)
}
