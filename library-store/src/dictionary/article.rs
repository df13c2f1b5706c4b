//! An article with as much formatting as a small card can show.

use octavo_publication::fold;

/// Of one article, in bytes. The longest in a large dictionary, such as "set", is a little shorter.
const MOST_BYTES: usize = 60_000;

/// What one dictionary says of a word. None of it has control characters, but for line feeds in the text.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Article {
    /// The dictionary's name.
    pub dictionary: String,
    /// The word as the dictionary files it.
    pub headword: String,
    /// All of it as plain text.
    pub text: String,
    /// The same with its formatting. None is empty.
    pub paragraphs: Vec<Paragraph>,
}

/// A sense, an example or a heading.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Paragraph {
    /// How many steps it is indented.
    pub depth: usize,
    /// The number or bullet that hangs before it. It may be empty.
    pub marker: String,
    /// Its words, with single spaces.
    pub runs: Vec<Run>,
}

/// Words in one style.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Run {
    /// The words.
    pub text: String,
    /// How they are set.
    pub style: Style,
    /// The headword that they lead to. No link leads out of the dictionaries.
    pub link: Option<String>,
}

/// How words are set.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// As the text round them.
    #[default]
    Plain,
    /// A heading, or a form of the word.
    Bold,
    /// An example, or a label such as a part of speech.
    Italic,
    /// A comment, in a lighter ink.
    Quiet,
}

impl Paragraph {
    /// Its marker and its words.
    pub fn text(&self) -> String {
        let words: String = self.runs.iter().map(|run| run.text.as_str()).collect();
        if self.marker.is_empty() { words } else { format!("{} {words}", self.marker) }
    }

    /// Adds words, with their white space collapsed.
    pub(super) fn push(&mut self, words: &str, style: Style, link: Option<&str>) {
        let mut is_after_space = self.runs.last().is_none_or(|run| run.text.ends_with(' '));
        let spaced = words.chars().map(|c| if c.is_ascii_whitespace() { ' ' } else { c }).filter(|c| !c.is_control());
        let text: String =
            spaced.filter(|c| !(std::mem::replace(&mut is_after_space, *c == ' ') && *c == ' ')).collect();
        match self.runs.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.style == style && last.link.as_deref() == link => last.text += &text,
            _ => self.runs.push(Run { text, style, link: link.map(str::to_owned) }),
        }
    }

    fn trim(&mut self) {
        if let Some(first) = self.runs.first_mut() {
            first.text = first.text.trim_start().to_owned();
        }
        if let Some(last) = self.runs.last_mut() {
            last.text.truncate(last.text.trim_end().len());
        }
        self.runs.retain(|run| !run.text.is_empty());
    }
}

/// Without the headword at the start, links to itself, blank paragraphs, a margin that all have, or what is over the limit.
pub(super) fn tidy(mut paragraphs: Vec<Paragraph>, headword: &str) -> Vec<Paragraph> {
    paragraphs.retain(|paragraph| paragraph.runs.iter().any(|run| !run.text.trim().is_empty()));
    let folded = fold(headword);
    if let Some(first) = paragraphs.first_mut().and_then(|first| first.runs.first_mut())
        && let Some((start, rest)) = first.text.split_at_checked(headword.len())
        && fold(start) == folded
        && (rest.trim().is_empty() || [" /", " \\", " [", " <", " ("].iter().any(|sign| rest.starts_with(sign)))
    {
        first.text = rest.to_owned();
    }
    let mut room = MOST_BYTES;
    for paragraph in &mut paragraphs {
        for run in &mut paragraph.runs {
            run.link.take_if(|link| fold(link) == folded);
            run.text.truncate(run.text.floor_char_boundary(room));
            room -= run.text.len();
        }
        paragraph.trim();
    }
    paragraphs.retain(|paragraph| !paragraph.runs.is_empty());
    let margin = paragraphs.iter().map(|paragraph| paragraph.depth).min().unwrap_or(0);
    for paragraph in &mut paragraphs {
        paragraph.depth -= margin;
    }
    paragraphs
}
