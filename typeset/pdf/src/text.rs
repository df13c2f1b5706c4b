//! The words of a page, in the order in which they are read, and where each character is.

use serde::{Deserialize, Serialize};

use crate::Area;

/// Ends the last line of a paragraph. A line feed ends the others.
pub const PARAGRAPH_END: char = '\u{2029}';

/// A character's index is its offset in places and marks.
#[derive(Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PageText {
    pub characters: Vec<Character>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Character {
    /// The only control character is the line feed.
    pub value: char,
    /// As high as its line. The end of a line has no width.
    pub area: Area,
    pub heading: Heading,
}

/// The way from a character to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Heading {
    Right,
    Down,
    Left,
    Up,
}

impl PageText {
    /// With a line feed after each line.
    pub fn lines(&self) -> String {
        self.characters.iter().map(|character| if character.ends_line() { '\n' } else { character.value }).collect()
    }

    /// As a document in which each character has the same offset.
    pub fn markup(&self) -> String {
        let mut markup = String::from("<html><body><p>");
        for character in &self.characters {
            match character.value {
                '&' => markup.push_str("&amp;"),
                '<' => markup.push_str("&lt;"),
                '>' => markup.push_str("&gt;"),
                PARAGRAPH_END => markup.push_str("\n</p><p>"),
                other => markup.push(other),
            }
        }
        markup + "</p></body></html>"
    }
}

impl Character {
    pub fn ends_line(&self) -> bool {
        matches!(self.value, '\n' | PARAGRAPH_END)
    }
}

impl Heading {
    /// As a vector of length 1.
    pub fn vector(self) -> [f32; 2] {
        match self {
            Self::Right => [1.0, 0.0],
            Self::Down => [0.0, 1.0],
            Self::Left => [-1.0, 0.0],
            Self::Up => [0.0, -1.0],
        }
    }

    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Right => Self::Left,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Up => Self::Down,
        }
    }
}
