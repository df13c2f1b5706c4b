//! Marks as Markdown, in which nothing that a book or a note says is markup.

use octavo_publication::{Locator, Publication, Quote};

use super::{opening_words, plain};
use crate::chapters::Chapters;
use crate::{Book, Mark, MarkKind, SavedMark, calendar};

/// Two lines of a passage that are no longer than this are verse, or a list, and not paragraphs.
const LONGEST_VERSE: usize = 90;

/// Gives the page that a place is on as the book is set, if that is known.
pub(super) type PageOf<'a> = dyn Fn(&Locator) -> Option<u32> + 'a;

pub(super) fn write(book: &Book, marks: &[SavedMark], publication: Option<&Publication>, page_of: &PageOf) -> String {
    let mut blocks = vec![format!("# {}", escape(&book.title)), escape(&book.authors.join(", "))];
    let chapters = publication.map(Chapters::of);
    let (adrift, placed): (Vec<_>, Vec<_>) = marks.iter().partition(|saved| saved.adrift);
    let mut heading = String::new();
    for saved in placed {
        let start = &saved.mark.start;
        let path = chapters.as_ref().map(|chapters| chapters.path(start)).unwrap_or_default();
        if path != heading && !path.is_empty() {
            blocks.push(format!("## {}", escape(&path)));
            heading = path;
        }
        let printed = chapters.as_ref().and_then(|chapters| chapters.printed_page(start));
        let page = printed.or_else(|| page_of(start).map(|number| number.to_string()));
        let place = page.map(|page| format!("Page {}", escape(&page))).or_else(|| Some(share(publication?, start)));
        blocks.extend(entry(saved, place));
    }
    if !adrift.is_empty() {
        blocks.push("## Not in this edition".to_owned());
        blocks.extend(adrift.into_iter().flat_map(|saved| entry(saved, None)));
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

/// How far through the book a place is, by the sizes of its files.
fn share(book: &Publication, place: &Locator) -> String {
    let sizes = || book.reading_order().iter().map(|item| if item.media_type.is_picture() { 0 } else { item.size });
    let within = u64::from(place.offset.0).min(sizes().nth(place.item.0).unwrap_or(0));
    let before = sizes().take(place.item.0).sum::<u64>() + within;
    format!("{}%", before * 100 / sizes().sum::<u64>().max(1))
}

fn entry(SavedMark { mark, created, .. }: &SavedMark, place: Option<String>) -> [String; 3] {
    let (colour, words) = match &mark.kind {
        MarkKind::Bookmark => match opening_words(mark) {
            words if words.is_empty() => (None, "**Bookmark**".to_owned()),
            words => (None, format!("**Bookmark:** {}…", escape(&[letters_passed(mark), &words].concat()))),
        },
        MarkKind::Highlight { text, color, .. } => (Some(colour_name(*color).to_owned()), quotation(text)),
    };
    let facts: Vec<String> = [place, colour, Some(calendar::day(*created))].into_iter().flatten().collect();
    let note: Vec<String> = plain(&mark.note).lines().map(escape).filter(|line| !line.is_empty()).collect();
    [format!("*{}*", facts.join(" · ")), words, note.join("\n\n")]
}

/// The start of the word that a bookmark is in the middle of, as those of other programs can be.
fn letters_passed(mark: &Mark) -> &str {
    let Quote { before, after } = &mark.start.quote;
    let is_letter = |c: char| c.is_lowercase() || c.is_uppercase();
    if after.starts_with(is_letter) { &before[before.trim_end_matches(is_letter).len()..] } else { "" }
}

fn quotation(text: &str) -> String {
    let text = plain(text);
    let is_verse = |line: &str| (1..=LONGEST_VERSE).contains(&line.trim().chars().count());
    let mut quoted = String::from("> ");
    let mut last = "";
    for line in text.lines() {
        let words = escape(line);
        if !words.is_empty() && quoted.len() > "> ".len() {
            // Two spaces end a line without ending its paragraph.
            quoted += if is_verse(last) && is_verse(line) { "  \n> " } else { "\n>\n> " };
        }
        quoted += &words;
        last = line;
    }
    quoted
}

/// By its hue, since highlights from other programs come in any shade.
fn colour_name(colour: [u8; 3]) -> &'static str {
    let [red, green, blue] = colour.map(f32::from);
    let most = red.max(green).max(blue);
    let chroma = most - red.min(green).min(blue);
    let sixths = match most {
        _ if chroma < 24.0 => return "Grey",
        _ if most == red => (green - blue) / chroma,
        _ if most == green => 2.0 + (blue - red) / chroma,
        _ => 4.0 + (red - green) / chroma,
    };
    match (sixths * 60.0).rem_euclid(360.0) as u32 {
        15..40 => "Orange",
        40..70 => "Yellow",
        70..170 => "Green",
        170..255 => "Blue",
        255..310 => "Purple",
        _ if green > red / 2.0 => "Pink",
        _ => "Red",
    }
}

/// One line, with a backslash before whatever could start markup.
fn escape(line: &str) -> String {
    let line = plain(line).replace('\u{fffc}', " ").split_whitespace().collect::<Vec<_>>().join(" ");
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let mut escaped = String::new();
    for (at, character) in line.char_indices() {
        let starts_block = at == digits && if digits == 0 { "-+=" } else { ".)" }.contains(character);
        if starts_block || "\\`*_[]<>#|~&$".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}
