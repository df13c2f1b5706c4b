//! Faults, and how they are shown.

use std::fmt;
use std::path::Path;

use crate::words::Position;

/// One thing that is wrong with a file.
#[derive(Debug)]
pub(crate) struct Fault {
    pub at: Position,
    pub length: usize,
    pub message: String,
    pub hint: String,
}

/// All that is wrong with a file. Each error starts `FILE:LINE:COLUMN` and has the source line and a hint.
#[derive(Debug)]
pub struct Errors(Vec<String>);

impl Errors {
    pub(crate) fn locate(path: &Path, text: &str, mut faults: Vec<Fault>) -> Self {
        faults.sort_by_key(|fault| fault.at);
        let show = |Fault { at: Position { line, column }, length, message, hint }| {
            let source = text.lines().nth(line - 1).unwrap_or_default().replace(char::is_control, " ");
            let indent = " ".repeat(column - 1);
            let carets = "^".repeat(length.max(1));
            let file = path.display();
            format!("{file}:{line}:{column}: error: {message}\n  | {source}\n  | {indent}{carets}\n  hint: {hint}")
        };
        Self(faults.into_iter().map(show).collect())
    }

    pub(crate) fn unreadable(path: &Path, cause: &str) -> Self {
        Self(vec![format!("{}:1:1: error: cannot read the file: {cause}", path.display())])
    }
}

impl fmt::Display for Errors {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.join("\n\n"))
    }
}

impl std::error::Error for Errors {}

/// A hint that names the nearest of `known`, or lists them all when none is near.
pub(crate) fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let distance = |name: &str| strsim::damerau_levenshtein(&name.to_lowercase(), &word.to_lowercase());
    match known.iter().min_by_key(|name| distance(name)) {
        Some(near) if distance(near) <= 1 + word.len() / 3 => format!("did you mean `{near}`?"),
        Some(_) => format!("choose from `{}`", known.join("`, `")),
        None => "there is none to choose from yet".into(),
    }
}
