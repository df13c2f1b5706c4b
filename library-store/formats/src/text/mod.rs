//! Text with no markup: its chapters are found, and its lines joined into paragraphs or kept as verse.

mod blocks;
mod gutenberg;
mod headings;
mod lines;
mod numbered;

use octavo_publication::{Assembly, escape};

use crate::flow::Flow;
use crate::language;
use blocks::Block;
pub(crate) use gutenberg::title as gutenberg_title;
use headings::Heading;
use lines::{Line, Typing};
pub(crate) use numbered::{Numbered, Rank};

/// The deepest indent of a line of verse, in columns.
const DEEPEST_INDENT: usize = 16;

pub(crate) fn convert(mut book: Assembly, text: &str) -> Assembly {
    let text = text.replace("\r\n", "\n").replace(['\r', '\u{c}'], "\n");
    let parts = gutenberg::split(&text);
    gutenberg::describe(parts.header, &mut book.metadata);
    book.metadata.language = language::settle(None, parts.body);
    let lines = lines::split(parts.body);
    let typing = Typing::of(&lines);
    let headings = headings::find(&lines, typing);
    let front = &lines[..headings.first().map_or(lines.len(), |heading| heading.lines.start)];
    lines::read_labels(front, &mut book.metadata);

    let mut flow = Flow::new(book);
    write_small_print(&mut flow, parts.header);
    if !parts.header.is_empty() {
        flow.add_landmark("bodymatter");
    }
    let mut next = 0;
    let mut has_text = false;
    for heading in &headings {
        has_text |= write_blocks(&mut flow, &lines[next..heading.lines.start], typing);
        // A part's heading shares its page with its first chapter's.
        if std::mem::take(&mut has_text) {
            flow.start_chapter();
        }
        write_heading(&mut flow, heading);
        next = heading.lines.end;
    }
    write_blocks(&mut flow, &lines[next..], typing);
    if !parts.footer.is_empty() && !headings.is_empty() {
        flow.start_chapter();
        flow.add_to_contents("Project Gutenberg".to_owned(), 0);
    }
    write_small_print(&mut flow, parts.footer);
    flow.finish()
}

fn write_small_print(flow: &mut Flow, text: &str) {
    if text.is_empty() {
        return;
    }
    flow.start_chapter();
    let lines = lines::split(text);
    flow.markup("<div class=\"small\" lang=\"en\" dir=\"ltr\">");
    for block in blocks::find(&lines, Typing::GUTENBERG) {
        write_block(flow, &block);
    }
    flow.markup("</div>");
    flow.start_chapter();
}

fn write_heading(flow: &mut Flow, heading: &Heading) {
    flow.add_to_contents(heading.words.join(" ").replace('_', "").replace("--", "—"), heading.rank as usize);
    let tag = if heading.rank < Rank::Chapter { "h1" } else { "h2" };
    flow.markup(&format!("<{tag} class=\"title\">"));
    for line in heading.words.iter().flat_map(|line| phrases(line)) {
        flow.markup(&format!("<span class=\"line\">{}</span>\n", inline(line)));
    }
    flow.markup(&format!("</{tag}>\n"));
}

/// A Chinese heading is often a number and a couplet, which read best on a line each. Spaced-out characters stay together.
fn phrases(line: &str) -> Vec<&str> {
    let phrases: Vec<&str> = line.split('\u{3000}').filter(|phrase| !phrase.is_empty()).collect();
    if phrases.iter().all(|phrase| phrase.chars().count() > 1) { phrases } else { vec![line] }
}

/// Says whether there were any.
fn write_blocks(flow: &mut Flow, lines: &[Line], typing: Typing) -> bool {
    let blocks = blocks::find(lines, typing);
    for block in &blocks {
        flow.end_if_long();
        write_block(flow, block);
    }
    !blocks.is_empty()
}

fn write_block(flow: &mut Flow, block: &Block) {
    let markup = match block {
        Block::Paragraph(text) => format!("<p>{}</p>\n", inline(text)),
        Block::Quotation(text) => format!("<blockquote><p>{}</p></blockquote>\n", inline(text)),
        Block::Ornament(text) => format!("<p class=\"ornament\">{}</p>\n", escape(text)),
        Block::Table(text) => format!("<pre>{}</pre>\n", escape(text)),
        Block::Verse(lines) => {
            let margin = lines.iter().map(|line| line.indent).min().unwrap_or(0);
            let line = |line: &Line| {
                let indent = (line.indent - margin).min(DEEPEST_INDENT) as f32 / 2.0;
                format!("<p class=\"verse\" style=\"margin-inline-start: {indent}em\">{}</p>\n", inline(line.text))
            };
            format!("<div class=\"poem\">{}</div>", lines.iter().map(line).collect::<String>())
        }
    };
    flow.markup(&markup);
}

/// A typist's `_italics_` and `--` as a printer sets them.
fn inline(text: &str) -> String {
    let text = dashes(&escape(text));
    let mut markup = String::with_capacity(text.len());
    let mut rest = text.as_str();
    while let Some((before, after)) = rest.split_once('_') {
        markup.push_str(before);
        let opens = !markup.ends_with(|c: char| c.is_alphanumeric() || c == '_') && !after.starts_with([' ', '_']);
        let closes =
            |(inside, outside): &(&str, &str)| !inside.ends_with(' ') && !outside.starts_with(char::is_alphanumeric);
        match after.split_once('_').filter(|pair| opens && closes(pair)) {
            Some((inside, outside)) => {
                markup.extend(["<i>", inside, "</i>"]);
                rest = outside;
            }
            None => {
                markup.push('_');
                rest = after;
            }
        }
    }
    markup + rest
}

/// Leaves rules of hyphens as they are, and a command's `--option`.
fn dashes(text: &str) -> String {
    let mut set = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(start) = rest.find("--") {
        set.push_str(&rest[..start]);
        let after = rest[start..].trim_start_matches('-');
        let hyphens = &rest[start..rest.len() - after.len()];
        let is_option = set.ends_with(' ') && after.starts_with(|c: char| c.is_ascii_lowercase());
        set.push_str(match hyphens.len() {
            2 if !is_option => "—",
            4 => "——",
            _ => hyphens,
        });
        rest = after;
    }
    set + rest
}
