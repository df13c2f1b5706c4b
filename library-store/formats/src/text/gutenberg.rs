//! The header and the licence that Project Gutenberg puts round a text.

use octavo_publication::{Author, Metadata, one_line};

/// The line that starts the book is within this many bytes, even after the long licence of the oldest files.
const LONGEST_HEADER: usize = 32 << 10;

/// A text in three. All of it is the body unless it is Project Gutenberg's.
pub(super) struct Parts<'a> {
    pub header: &'a str,
    pub body: &'a str,
    pub footer: &'a str,
}

pub(super) fn split(text: &str) -> Parts<'_> {
    let is_rule = |line: &str, word: &str| {
        let words = || line.to_ascii_uppercase();
        line.starts_with("***")
            && words().trim_start_matches(['*', ' ']).starts_with(word)
            && words().contains("GUTENBERG")
    };
    let mut start = 0;
    let mut end = text.len();
    let mut position = 0;
    let mut is_in_rule = false;
    for line in text.split_inclusive('\n') {
        let next = position + line.len();
        let ends_small_print = line.starts_with("*END*") && line.contains("SMALL PRINT");
        if position < LONGEST_HEADER
            && (is_rule(line, "START") || ends_small_print || (is_in_rule && line.contains("***")))
        {
            start = next;
            is_in_rule = !line.trim_end().ends_with('*');
        } else if is_rule(line, "END")
            || (start > 0 && line.starts_with("End of") && line.contains("Project Gutenberg"))
        {
            end = position;
            break;
        } else {
            is_in_rule = false;
        }
        position = next;
    }
    Parts { header: &text[..start], body: &text[start..end], footer: &text[end..] }
}

/// Reads the header's fields, or failing those its first line.
pub(super) fn describe(header: &str, metadata: &mut Metadata) {
    let field = |name: &str| -> Vec<&str> {
        let mut lines = header.lines().skip_while(|line| !line.starts_with(name));
        let first = lines.next().and_then(|line| line.split_once(':')).map(|(_, value)| value);
        let more = lines.take_while(|line| line.starts_with([' ', '\t']) && !line.trim().is_empty());
        first.into_iter().chain(more).map(str::trim).collect()
    };
    let opening = header.trim_start().split("\n\n").next().and_then(title);
    let (first_title, first_author) = opening.unwrap_or_default();
    metadata.title = Some(field("Title:").join(" ")).filter(|title| !title.is_empty()).unwrap_or(first_title);
    metadata.authors = field("Author").into_iter().map(Author::new).collect();
    if metadata.authors.is_empty() {
        metadata.authors.extend(first_author.as_deref().map(Author::new));
    }
    metadata.publisher = (!header.is_empty()).then(|| "Project Gutenberg".to_owned());
}

/// The title and the author in a line such as "The Project Gutenberg eBook of Emma, by Jane Austen".
pub(crate) fn title(line: &str) -> Option<(String, Option<String>)> {
    let line = one_line(line);
    let rest = line.trim_matches(['*', ' ']).trim_start_matches("The ").strip_prefix("Project Gutenberg")?;
    let after = |word: &str| {
        rest.get(..word.len()).filter(|start| start.eq_ignore_ascii_case(word)).map(|_| &rest[word.len()..])
    };
    let rest = [" ebook of ", " ebook, ", " etext of ", " etext, ", "'s "].into_iter().find_map(after)?;
    Some(match rest.rsplit_once(", by ") {
        Some((title, author)) => (title.to_owned(), Some(author.trim_end_matches('.').to_owned())),
        None => (rest.to_owned(), None),
    })
}
