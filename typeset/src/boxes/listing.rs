//! Finds code whose numbers stand beside it in ways that could not keep step, and rebuilds it as one that can.

use std::sync::Arc;

use super::{Block, Child, Table};
use crate::inline::Paragraph;
use crate::style::{Float, Inner, LEFT, Margin};

pub(super) fn has_no_words(block: &Block) -> bool {
    let mut has_words = false;
    block.each_paragraph(&mut |paragraph| has_words |= paragraph.text.contains(char::is_alphabetic));
    !has_words
}

/// Makes a flex row of code and the numbers that float before it.
pub(super) fn unfloat_numbers(mut block: Block) -> Block {
    let [Child::Block(numbers), Child::Block(code)] = &mut *block.children else { return block };
    if numbers.style.own.float != Float::Left || !code.is_code || numbers.children.is_empty() || !has_no_words(numbers)
    {
        return block;
    }
    for item in [&mut *numbers, &mut *code] {
        let own = &mut Arc::make_mut(&mut item.style).own;
        own.float = Float::None;
        own.is_item = true;
    }
    let own = &mut Arc::make_mut(&mut code.style).own;
    own.margin[LEFT] = Margin::Unset;
    own.arrangement.grow = 1.0;
    Arc::make_mut(&mut numbers.style).own.arrangement.shrink = Some(0.0);
    Arc::make_mut(&mut block.style).own.inner = Inner::Flex;
    Block { is_code: true, ..block }
}

/// In a table with a number and an inline element of code to each row, the cells of code become blocks of it.
pub(super) fn mark_rows_of_code(mut table: Table) -> Table {
    let is_code = |block: &Block| match &*block.children {
        [Child::Text(line, _)] => line.runs.iter().all(|run| run.style.text.is_code()),
        children => children.is_empty(),
    };
    let is_numbered_code = table.columns == 2
        && table
            .cells
            .iter()
            .all(|cell| if cell.column == 0 { has_no_words(&cell.block) } else { is_code(&cell.block) });
    for cell in table.cells.iter_mut().filter(|cell| is_numbered_code && cell.column == 1) {
        if let [Child::Text(line, _)] = &mut *cell.block.children {
            take_face_of_runs(Arc::make_mut(line));
            cell.block.is_code = true;
        }
    }
    table
}

fn take_face_of_runs(paragraph: &mut Paragraph) {
    let Some(first) = paragraph.runs.first() else { return };
    let text = &mut Arc::make_mut(&mut paragraph.style).text;
    text.font.families = first.style.text.font.families.clone();
    text.white_space = first.style.text.white_space;
}
