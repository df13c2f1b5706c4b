//! The markup tree and its styles to a tree of blocks, tables and paragraphs.

mod build;
mod checkpoint;
mod extent;
mod generated;
mod inline;
mod listing;
mod pseudo;
mod replaced;
mod table;
mod unsupported;

use std::cell::OnceCell;
use std::sync::Arc;

pub(crate) use build::{Builder, Scope};
pub(crate) use extent::{Extent, Part, last_index};
pub(crate) use generated::Generator;
pub(crate) use table::{Cell, Table, has_too_many_columns};

use crate::inline::{Paragraph, Widths};
use crate::style::Style;

pub(crate) struct Block {
    pub style: Arc<Style>,
    pub children: Vec<Child>,
    pub role: Role,
    /// A list item's bullet or number, when it stands outside the block.
    pub marker: Option<Arc<Paragraph>>,
    /// The boxes with an absolute position, each with the number of children before it. On a flowing page they are
    /// those that are pinned to this one, however deep in it they stand.
    pub pinned: Vec<(usize, Block)>,
    /// Whether it holds nothing but code.
    pub is_code: bool,
    /// The least and the most width that the content can use, once someone has asked.
    pub extent: OnceCell<Widths>,
}

pub(crate) enum Child {
    Block(Block),
    Table(Table),
    /// With its floats and inline blocks, each at a byte of its text.
    Text(Arc<Paragraph>, Vec<(usize, Block)>),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Plain,
    /// Starts a chapter, and so a page.
    Chapter,
    /// A floated initial that spans this many lines.
    DropCapital(f32),
    /// The root or the body, whose background covers a fixed page.
    Canvas,
    /// On a fixed page, the box of a picture.
    Replaced,
    /// Stands on a line. If it `is_block_like` and has the line to itself, it is set as a block instead.
    InlineBox {
        is_block_like: bool,
    },
    /// Rows that head a table's columns.
    Header,
    /// Rows that end a table, wherever in it they are written.
    Footer,
    Cell(Span),
}

/// How much of its table a cell covers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Span {
    columns: usize,
    rows: usize,
    /// Whether the markup says that it names who speaks.
    is_speaker: bool,
}

impl Block {
    pub fn new(style: Arc<Style>, children: Vec<Child>) -> Self {
        let is_code = match &*children {
            [] => false,
            [Child::Block(only)] => only.is_code && only.role != Role::Canvas,
            [Child::Table(table)] => table.is_listing(),
            all => all.iter().all(|child| match child {
                Child::Text(paragraph, _) => paragraph.style.text.is_code(),
                Child::Block(block) => style.text.is_code() && (block.is_code || block.children.is_empty()),
                Child::Table(_) => false,
            }),
        };
        Self { is_code, style, children, role: Role::Plain, marker: None, pinned: Vec::new(), extent: OnceCell::new() }
    }

    pub fn is_inline_box(&self) -> bool {
        matches!(self.role, Role::InlineBox { .. })
    }

    /// Visits every paragraph within, but for markers and floats among text.
    pub fn each_paragraph(&self, visit: &mut dyn FnMut(&Paragraph)) {
        for child in &self.children {
            match child {
                Child::Block(block) => block.each_paragraph(visit),
                Child::Table(table) => {
                    for cell in &table.cells {
                        cell.block.each_paragraph(visit);
                    }
                }
                Child::Text(paragraph, _) => visit(paragraph),
            }
        }
    }
}
