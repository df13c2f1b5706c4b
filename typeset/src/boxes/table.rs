//! Puts rows and cells on a grid, making up whatever parts of a table the markup leaves out.

use std::sync::Arc;

use octavo_publication::{Document, Node, NodeId};

use super::listing::{has_no_words, mark_rows_of_code};
use super::{Block, Child, Role, Span};
use crate::css::Length;
use crate::limits::TABLE_COLUMNS;
use crate::note::has_kind;
use crate::style::{BOTTOM, BoxStyle, Cascade, Display, Style, TOP};

/// In bytes: the longest name of someone who speaks in a play.
const LONGEST_NAME: usize = 40;

pub(crate) struct Table {
    /// The style of the table's own box.
    pub style: Arc<Style>,
    pub rows: Vec<Arc<Style>>,
    pub columns: usize,
    /// In the order of the source, which is row by row.
    pub cells: Vec<Cell>,
    /// How many rows at the top head the columns.
    pub header_rows: usize,
    pub source: TableSource,
}

/// What a `table` element says beside its rows.
#[derive(Clone, Default)]
pub(crate) struct TableSource {
    pub node: Option<NodeId>,
    /// By its `col` elements.
    pub widths: Vec<Option<Length>>,
}

pub(crate) struct Cell {
    pub block: Block,
    pub row: usize,
    pub column: usize,
    pub rows: usize,
    pub columns: usize,
}

impl Table {
    /// Whether it is code, with nothing beside that but the numbers of its lines.
    pub fn is_listing(&self) -> bool {
        self.columns <= 3
            && self.cells.iter().any(|cell| cell.block.is_code)
            && self.cells.iter().all(|cell| cell.block.is_code || has_no_words(&cell.block))
    }

    /// Whether its first column names who speaks: the markup says so, or a few short names come again and again.
    pub fn has_speakers(&self) -> bool {
        let first = || self.cells.iter().filter(|cell| cell.column == 0 && cell.columns == 1);
        if !(2..=3).contains(&self.columns) || self.header_rows > 0 {
            return false;
        }
        if first().any(|cell| matches!(cell.block.role, Role::Cell(Span { is_speaker: true, .. }))) {
            return true;
        }
        let mut names = Vec::new();
        let mut is_name = true;
        for cell in first() {
            cell.block.each_paragraph(&mut |paragraph| {
                let text = &paragraph.text;
                is_name &= text.len() <= LONGEST_NAME && text.starts_with(char::is_uppercase);
                names.extend(is_name.then(|| text.clone()));
            });
        }
        let speeches = names.len();
        names.sort_unstable();
        names.dedup();
        is_name && names.len() >= 2 && speeches >= 2 * names.len()
    }
}

pub(super) fn is_speaker(cell: Node) -> bool {
    let is_called = |class: &str| ["speaker", "persona"].iter().any(|word| class.contains(word));
    has_kind(cell, &["z3998:persona"]) || cell.attribute("class").is_some_and(is_called)
}

pub(super) fn is_header(rows: Node) -> bool {
    let cells = || rows.children().filter(|child| child.is_element());
    rows.name() == "thead" || (rows.name() == "tr" && cells().count() > 1 && cells().all(|cell| cell.name() == "th"))
}

pub(super) fn column_widths<'a>(table: Node<'a>, style: &Style, cascade: &mut Cascade<'a>) -> Vec<Option<Length>> {
    let before_rows = table.descendants().take_while(|node| node.name() != "tr").take(8 * TABLE_COLUMNS);
    let mut widths = Vec::new();
    let mut group_width = None;
    for node in before_rows.filter(|node| matches!(node.name(), "col" | "colgroup")) {
        let width = cascade.compute(&cascade.matches(node), None, style).own.width;
        if node.name() == "colgroup" {
            group_width = width;
        }
        if !node.children().any(|child| child.name() == "col") {
            let span = super::generated::integer(node, "span").unwrap_or(1).clamp(1, TABLE_COLUMNS as i32);
            widths.extend(std::iter::repeat_n(width.or(group_width), span as usize));
        }
    }
    widths.truncate(TABLE_COLUMNS);
    widths
}

/// Whether a row of the document has more columns than a table may.
pub(crate) fn has_too_many_columns(document: &Document) -> bool {
    let span = |cell: Node| cell.attribute("colspan").and_then(|span| span.trim().parse().ok()).unwrap_or(1_u64);
    let columns = |row: Node| {
        row.children().filter(|cell| matches!(cell.name(), "td" | "th")).map(span).fold(0, u64::saturating_add)
    };
    document.nodes().any(|node| node.name() == "tr" && columns(node) > TABLE_COLUMNS as u64)
}

/// Gathers each run of rows and cells among `children` into a table. Anything between them, such as a
/// caption, stays a block of its own.
pub(super) fn gather(children: Vec<Child>, style: &Arc<Style>, source: &TableSource) -> Vec<Child> {
    if !children.iter().any(is_part) {
        return children;
    }
    let mut out = Vec::new();
    let mut children = children.into_iter().peekable();
    while let Some(child) = children.next() {
        if is_part(&child) {
            let mut grid = Grid {
                table: Table {
                    style: style.clone(),
                    rows: Vec::new(),
                    columns: 0,
                    cells: Vec::new(),
                    header_rows: 0,
                    source: source.clone(),
                },
                busy_until: Vec::new(),
                column: None,
                settled: 0,
            };
            let mut parts: Vec<_> =
                std::iter::once(child).chain(std::iter::from_fn(|| children.next_if(is_part))).collect();
            parts.sort_by_key(|part| matches!(part, Child::Block(Block { role: Role::Footer, .. })));
            for part in parts {
                grid.add(part, style);
            }
            out.push(Child::Table(mark_rows_of_code(grid.finish())));
        } else {
            out.push(child);
        }
    }
    out
}

/// Moves what stands before a table's rows, such as its caption, out of the table's border.
pub(super) fn lift_caption(mut table: Block) -> Block {
    let rows = table.children.iter().position(|child| matches!(child, Child::Table(_))).unwrap_or(0);
    if rows == 0 || table.style.own.display != Display::Table || !table.style.is_decorated() {
        return table;
    }
    let BoxStyle { border, padding, background, .. } = table.style.own;
    let inner = BoxStyle { display: Display::Block, border, padding, background, ..BoxStyle::default() };
    let inner =
        Block::new(Arc::new(Style { own: inner, text: table.style.text.clone() }), table.children.split_off(rows));
    let outer = &mut Arc::make_mut(&mut table.style).own;
    outer.border = Default::default();
    outer.padding = Default::default();
    outer.background = None;
    table.children.push(Child::Block(inner));
    table
}

fn is_part(child: &Child) -> bool {
    matches!(child, Child::Block(block) if is_table_part(block))
}

pub(super) fn is_table_part(block: &Block) -> bool {
    matches!(block.style.own.display, Display::RowGroup | Display::Row | Display::Cell)
}

/// A group of rows has no box, so its rows take its colour, and the first and last its borders.
fn hand_down_decoration(group: &mut Block) {
    if group.style.own.display != Display::RowGroup || !group.style.is_decorated() {
        return;
    }
    let BoxStyle { background, border, .. } = group.style.own;
    let last = group.children.len().saturating_sub(1);
    for (number, child) in group.children.iter_mut().enumerate() {
        let Child::Block(row) = child else { continue };
        let own = &mut Arc::make_mut(&mut row.style).own;
        own.background = own.background.or(background);
        for (side, is_at_side) in [(TOP, number == 0), (BOTTOM, number == last)] {
            if is_at_side && own.border[side].width < border[side].width {
                own.border[side] = border[side];
            }
        }
    }
}

struct Grid {
    table: Table,
    /// For each column, the first row that no cell above reaches into.
    busy_until: Vec<usize>,
    /// The next free column of the open row.
    column: Option<usize>,
    /// This many cells are known to end above the open row.
    settled: usize,
}

impl Grid {
    fn add(&mut self, child: Child, parent: &Arc<Style>) {
        match child {
            Child::Block(block) if block.style.own.display == Display::Cell => self.add_cell(block, parent),
            Child::Block(mut block) if is_table_part(&block) => {
                hand_down_decoration(&mut block);
                self.column = None;
                let heads = block.role == Role::Header && self.table.header_rows == self.table.rows.len();
                let mut children = block.children.into_iter().peekable();
                while let Some(child) = children.next() {
                    if is_part(&child) {
                        self.add(child, &block.style);
                        continue;
                    }
                    // What is no cell shares one with its like, as when a narrow page makes blocks of a row's cells.
                    let others = std::iter::from_fn(|| children.next_if(|next| !is_part(next)));
                    self.add_strays(std::iter::once(child).chain(others).collect(), &block.style);
                }
                if heads {
                    self.table.header_rows = self.table.rows.len();
                }
                self.column = None;
            }
            stray => self.add_strays(vec![stray], parent),
        }
    }

    fn add_strays(&mut self, strays: Vec<Child>, parent: &Arc<Style>) {
        self.add_cell(Block::new(Arc::new(Style::anonymous(&parent.text)), strays), parent);
    }

    fn add_cell(&mut self, block: Block, row_style: &Arc<Style>) {
        let Span { columns, rows, .. } =
            if let Role::Cell(span) = block.role { span } else { Span { columns: 1, rows: 1, is_speaker: false } };

        let count = self.table.rows.len();
        let (row, column) = match self.column.and_then(|from| self.free_column(from, count - 1)) {
            Some(column) => (count - 1, column),
            None => {
                self.table.rows.push(row_style.clone());
                if self.free_column(0, count).is_none() {
                    self.end_spans(count);
                }
                (count, self.free_column(0, count).unwrap_or(0))
            }
        };
        let end = (column + columns).min(TABLE_COLUMNS);
        self.busy_until.resize(self.busy_until.len().max(end), 0);
        // A span stops short of a column that a cell above still fills.
        let end = (column + 1..end).find(|column| self.busy_until[*column] > row).unwrap_or(end);
        self.busy_until[column..end].fill(row + rows);
        self.table.columns = self.table.columns.max(column + 1);
        self.table.cells.push(Cell { block, row, column, rows, columns: end - column });
        self.column = Some(end);
    }

    fn free_column(&self, from: usize, row: usize) -> Option<usize> {
        (from..TABLE_COLUMNS).find(|column| self.busy_until.get(*column).is_none_or(|until| *until <= row))
    }

    /// Ends every cell above `row`, which they would leave no room in. Cells that overlapped could pile up without limit.
    fn end_spans(&mut self, row: usize) {
        for cell in &mut self.table.cells[self.settled..] {
            cell.rows = cell.rows.min(row - cell.row);
        }
        self.settled = self.table.cells.len();
        self.busy_until.fill(0);
    }

    /// Spans end at the last row, and at the last column that a cell starts in.
    fn finish(mut self) -> Table {
        for cell in &mut self.table.cells {
            cell.rows = cell.rows.min(self.table.rows.len() - cell.row);
            cell.columns = cell.columns.min(self.table.columns - cell.column);
        }
        self.table
    }
}
