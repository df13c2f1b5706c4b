//! Splits text into words and marks.

use std::fmt;

use crate::error::Fault;

/// Counts from 1, in characters. A tab is one column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Position {
    pub line: usize,
    pub column: usize,
}

/// A name, an `@` directive or a single mark. Words are equal when their text is.
#[derive(Clone, Debug)]
pub(crate) struct Word {
    pub text: String,
    pub at: Position,
}

/// The last word is always empty, and marks the end of the file.
pub(crate) fn split(text: &str) -> Result<Vec<Word>, Fault> {
    let in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut words = Vec::new();
    let mut end = Position { line: 1, column: 1 };
    for (line, source) in (1..).zip(text.lines()) {
        let code = source.split_once("//").map_or(source, |(code, _)| code);
        let mut chars = (1..).zip(code.chars()).peekable();
        while let Some((column, first)) = chars.next() {
            let mut word = Word { text: first.into(), at: Position { line, column } };
            if first.is_whitespace() {
                continue;
            } else if in_name(first) || first == '@' {
                word.text.extend(std::iter::from_fn(|| chars.next_if(|&(_, c)| in_name(c)).map(|(_, c)| c)));
            } else if !"{}()[]:-".contains(first) {
                let hint = "names have only letters, digits and `_`; comments start with `//`";
                return Err(word.fault(format!("unexpected character {first:?}"), hint));
            }
            end = Position { line, column: column + word.text.len() };
            words.push(word);
        }
    }
    words.push(Word { text: String::new(), at: end });
    Ok(words)
}

impl Word {
    pub fn is_name(&self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_alphabetic())
    }

    pub fn fault(&self, message: impl Into<String>, hint: impl Into<String>) -> Fault {
        Fault { at: self.at, length: self.text.chars().count(), message: message.into(), hint: hint.into() }
    }
}

impl PartialEq for Word {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
