//! Messages on the terminal.

use std::io::{self, Write};

/// Text from a book or a disk, without the characters that would steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'), " ")
}

pub fn complain(message: impl ToString) {
    // With stderr closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "octavo: {}", printable(&message.to_string()));
}
