//! A text's lines, and the habits of whoever typed them.

use octavo_publication::{Author, Metadata};

use crate::language::is_wide;

/// The columns at which text is ever wrapped.
const MEASURES: std::ops::RangeInclusive<usize> = 30..=132;

/// One line, without the white space at its ends.
#[derive(Debug, Clone, Copy)]
pub(super) struct Line<'a> {
    pub text: &'a str,
    /// In columns.
    pub indent: usize,
    /// In columns, with the indent.
    pub width: usize,
    pub blanks_before: usize,
}

/// How a text was typed.
#[derive(Debug, Clone, Copy)]
pub(super) struct Typing {
    /// The column at which its lines were wrapped, if they were.
    pub measure: Option<usize>,
    /// Whether blank lines part its paragraphs.
    pub is_spaced: bool,
    /// The indent that most of its lines have.
    pub margin: usize,
}

/// The lines that are not blank. A double-spaced text comes back single-spaced.
pub(super) fn split(text: &str) -> Vec<Line<'_>> {
    let mut lines = Vec::new();
    let mut blanks_before = 1;
    for whole in text.lines().map(str::trim_end) {
        let text = whole.trim_start_matches(|c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}');
        if text.is_empty() {
            blanks_before += 1;
            continue;
        }
        let indent = columns(&whole[..whole.len() - text.len()]);
        lines.push(Line { text, indent, width: indent + columns(text), blanks_before });
        blanks_before = 0;
    }
    let is_parted = |pair: &&[Line]| pair[1].blanks_before == 1 && pair[1].carries_on(&pair[0]);
    let spaced = lines.iter().filter(|line| line.blanks_before > 0).count();
    if spaced * 10 > lines.len() * 9 && lines.windows(2).filter(is_parted).count() * 3 > lines.len() {
        for line in &mut lines[1..] {
            line.blanks_before = line.blanks_before.saturating_sub(1);
        }
    }
    lines
}

pub(super) fn columns(text: &str) -> usize {
    let columns = |character| match character {
        '\t' => 4,
        '\u{ac00}'..='\u{d7a3}' => 2,
        _ => 1 + usize::from(is_wide(character)),
    };
    text.chars().map(columns).sum()
}

impl Line<'_> {
    pub(super) fn ends_sentence(&self) -> bool {
        let bare = self.text.trim_end_matches(['"', '\'', '”', '’', '»', '«', '“', ')', ']', '_', '」', '』', '）']);
        bare.ends_with(['.', '!', '?', ':', '…', '。', '！', '？', '：', '؟', '।'])
    }

    pub(super) fn starts_with_capital(&self) -> bool {
        self.first_letter().is_some_and(char::is_uppercase)
    }

    pub(super) fn starts_in_lower_case(&self) -> bool {
        self.first_letter().is_some_and(char::is_lowercase)
    }

    pub(super) fn is_in_capitals(&self) -> bool {
        self.text.chars().any(char::is_uppercase) && !self.text.chars().any(char::is_lowercase)
    }

    /// Whether it seems to be the rest of a sentence.
    fn carries_on(&self, before: &Self) -> bool {
        before.width >= *MEASURES.start() && !before.ends_sentence() && !self.starts_with_capital()
    }

    fn first_letter(&self) -> Option<char> {
        self.text.chars().find(|c| c.is_alphanumeric())
    }
}

impl Typing {
    pub(super) const GUTENBERG: Self = Self { measure: Some(72), is_spaced: true, margin: 0 };

    pub(super) fn of(lines: &[Line]) -> Self {
        let percentile = |value: fn(&Line) -> usize, percent: usize| {
            let mut values: Vec<usize> = lines.iter().map(value).collect();
            values.sort_unstable();
            values.get(values.len() * percent / 100).copied().unwrap_or(0)
        };
        let measure = percentile(|line| line.width, 95);
        // Of the lines that nearly fill the measure, wrapped ones mostly stop in mid-sentence.
        let full = lines.windows(2).filter(|pair| pair[0].width * 4 >= measure * 3);
        let wrapped = full.clone().filter(|pair| pair[1].blanks_before == 0 && pair[1].carries_on(&pair[0]));
        let is_wrapped = MEASURES.contains(&measure) && wrapped.count() * 5 > full.count();
        Self {
            measure: is_wrapped.then_some(measure),
            is_spaced: lines.iter().filter(|line| line.blanks_before > 0).count() * 25 > lines.len(),
            margin: percentile(|line| line.indent, 20),
        }
    }
}

/// Fills in a title and an author that the first lines give under those names.
pub(super) fn read_labels(front: &[Line], metadata: &mut Metadata) {
    for line in front.iter().take(12).filter(|line| line.width < 100) {
        let titled =
            line.text.strip_prefix('《').and_then(|rest| rest.strip_suffix('》')).map(|title| ("title", title));
        let Some((label, value)) = titled.or_else(|| line.text.split_once([':', '：'])) else { continue };
        match label.trim().to_lowercase().as_str() {
            "title" | "书名" | "書名" | "название" if metadata.title.is_empty() => {
                metadata.title = value.trim().trim_matches(['《', '》']).to_owned();
            }
            "author" | "作者" | "著者" | "автор" if metadata.authors.is_empty() => {
                metadata.authors.push(Author::new(value))
            }
            _ => {}
        }
    }
}
