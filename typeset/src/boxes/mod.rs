//! The markup tree and its styles to a tree of blocks, tables and paragraphs.

mod build;
mod checkpoint;
mod generated;
mod pseudo;
mod replaced;
mod table;

use std::cell::OnceCell;
use std::sync::Arc;

pub(crate) use build::{Builder, Extent, Scope, last_index};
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
    /// On a fixed page, the boxes with an absolute position, each with the number of children before it.
    pub pinned: Vec<(usize, Block)>,
    /// The least and the most width that the content can use, once someone has asked.
    pub extent: OnceCell<Widths>,
}

pub(crate) enum Child {
    Block(Block),
    Table(Table),
    /// With the floats anchored in it, each at a byte of its text.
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
    Cell(Span),
}

/// How much of its table a cell covers.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Span {
    columns: usize,
    rows: usize,
}

impl Block {
    pub fn new(style: Arc<Style>, children: Vec<Child>) -> Self {
        Self { style, children, role: Role::Plain, marker: None, pinned: Vec::new(), extent: OnceCell::new() }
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
