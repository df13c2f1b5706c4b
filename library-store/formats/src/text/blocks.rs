//! Gathers lines into paragraphs, verse and tables.

use super::lines::{Line, Typing, columns};
use crate::language::is_wide;

/// Verse is seldom wider than this, in columns.
const WIDEST_VERSE: usize = 64;

/// A run of lines longer than this, in a text with few blank lines, is a chapter and not a stanza.
const LONGEST_STANZA: usize = 40;

pub(super) enum Block<'a> {
    Paragraph(String),
    /// A paragraph that was indented as a whole.
    Quotation(String),
    Verse(&'a [Line<'a>]),
    /// Lines whose columns must stay under each other.
    Table(String),
    /// A line such as `* * *`.
    Ornament(String),
}

pub(super) fn find<'a>(lines: &'a [Line<'a>], typing: Typing) -> Vec<Block<'a>> {
    let mut blocks = Vec::new();
    for run in lines.chunk_by(|_, line| line.blanks_before == 0) {
        if is_table(run) {
            let margin = run.iter().map(|line| line.indent).min().unwrap_or(0);
            let rows: Vec<String> = run.iter().map(|line| " ".repeat(line.indent - margin) + line.text).collect();
            blocks.push(Block::Table(rows.join("\n")));
        } else if is_verse(run, typing) {
            blocks.push(Block::Verse(run));
        } else {
            add_prose(run, typing, &mut blocks);
        }
    }
    blocks
}

fn is_table(run: &[Line]) -> bool {
    let has_columns = |line: &&Line| {
        let is_gap = |(at, _): (usize, &str)| !line.text[..at].trim_end().ends_with(['.', '!', '?', ':', '"', '”']);
        line.text.match_indices("   ").take(8).any(is_gap)
            || line.text.contains(['|', '│', '\t'])
            || line.text.contains("+--")
    };
    run.len() > 1
        && run.iter().all(|line| line.width <= 132)
        && run.iter().filter(has_columns).count() * 3 > run.len() * 2
}

fn is_verse(run: &[Line], typing: Typing) -> bool {
    let [ending @ .., _] = run else { return false };
    if ending.is_empty() || (!typing.is_spaced && run.len() > LONGEST_STANZA) || run.iter().all(is_ornament) {
        return false;
    }
    let most = |count: usize| count * 5 >= ending.len() * 4;
    let Some(measure) = typing.measure else {
        // Here each line may be a paragraph, and a short one is dialogue if it is a whole sentence.
        let unfinished = ending.iter().filter(|line| !line.ends_sentence()).count();
        let is_even = run.iter().all(|line| line.width == run[0].width);
        let narrow = ending.iter().filter(|line| line.width - line.indent <= WIDEST_VERSE).count();
        return most(narrow) && run.iter().all(|line| line.width <= 100) && (unfinished * 3 >= ending.len() || is_even);
    };
    let capitals = run[1..].iter().filter(|line| line.starts_with_capital() && !line.is_in_capitals()).count();
    let short = |percent| run.windows(2).filter(|pair| !fills(&pair[0], &pair[1], measure * percent / 100)).count();
    let is_inset = run.iter().all(|line| line.indent > typing.margin);
    (most(capitals) && (ending.len() >= 3 || most(short(75))))
        || short(60) * 3 > ending.len() * 2
        || (is_inset && most(short(80)))
}

/// Whether a line would have reached a column with the next one's first word.
fn fills(line: &Line, next: &Line, column: usize) -> bool {
    let word = next.text.split(|c: char| c == ' ' || is_wide(c)).next().unwrap_or_default();
    line.width + 1 + columns(word) >= column
}

fn add_prose<'a>(run: &'a [Line<'a>], typing: Typing, blocks: &mut Vec<Block<'a>>) {
    let margin = run.iter().map(|line| line.indent).min().unwrap_or(0);
    for paragraph in run.chunk_by(|line, next| runs_on(line, next, margin, typing)) {
        let text = join(paragraph);
        blocks.push(match paragraph {
            [line] if is_ornament(line) => Block::Ornament(ornament(line.text)),
            [_, _, ..] if paragraph.iter().all(|line| line.indent > typing.margin + 1) => Block::Quotation(text),
            _ => Block::Paragraph(text),
        });
    }
}

/// Whether the next line is more of the same paragraph.
fn runs_on(line: &Line, next: &Line, margin: usize, typing: Typing) -> bool {
    let Some(measure) = typing.measure else { return false };
    if is_ornament(line)
        || is_ornament(next)
        || (starts_list_item(next) && (line.ends_sentence() || starts_list_item(line)))
    {
        return false;
    }
    if next.starts_in_lower_case() && !line.ends_sentence() {
        return true;
    }
    let is_hanging = typing.is_spaced && !line.ends_sentence() && !next.text.starts_with(is_wide);
    let is_indented = next.indent > margin && (next.indent > line.indent || line.ends_sentence()) && !is_hanging;
    // Where blank lines part the paragraphs, a short line is more often careless than the end of one.
    let percent = if typing.is_spaced || !line.ends_sentence() { 55 } else { 88 };
    !is_indented && fills(line, next, measure * percent / 100)
}

fn starts_list_item(line: &Line) -> bool {
    let marker = line.text.split(' ').next().unwrap_or_default();
    let number = marker.strip_suffix(['.', ')']).filter(|number| (1..=2).contains(&number.len()));
    matches!(marker, "-" | "*" | "•" | "—" | "–")
        || number.is_some_and(|number| number.bytes().all(|b| b.is_ascii_digit()))
}

fn is_ornament(line: &Line) -> bool {
    line.text.chars().all(|c| c.is_whitespace() || "*-=_~#•·—─＊※☆★◆◇".contains(c))
}

/// A rule as wide as a screen would not fit the page.
fn ornament(text: &str) -> String {
    let signs: Vec<String> = text.chars().filter(|c| !c.is_whitespace()).take(5).map(String::from).collect();
    signs.join("\u{2003}")
}

fn join(lines: &[Line]) -> String {
    let mut text = String::new();
    for line in lines {
        let is_closed_up =
            text.strip_suffix(['-', '—']).is_some_and(|before| !before.trim_end_matches('-').ends_with(' '));
        let is_unspaced = |c: char| is_wide(c) || ('\u{e00}'..='\u{e7f}').contains(&c);
        if !(text.is_empty() || is_closed_up || text.ends_with(is_unspaced) || line.text.starts_with(is_unspaced)) {
            text.push(' ');
        }
        text.push_str(line.text);
    }
    text
}
