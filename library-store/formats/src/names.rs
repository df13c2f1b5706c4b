//! Authors' names as catalogues write them.

use octavo_publication::{Author, one_line};

/// What can follow a comma in a name that is the right way round.
const SUFFIXES: [&str; 9] = ["jr", "sr", "ii", "iii", "inc", "ltd", "llc", "phd", "md"];

/// An author from a name that may be filed surname first, and may have the years of a life after it.
pub(crate) fn author(name: &str) -> Author {
    let name = one_line(name);
    let parts: Vec<&str> = name.split(", ").filter(|part| !part.contains(|c: char| c.is_ascii_digit())).collect();
    let is_suffix = |part: &str| SUFFIXES.contains(&part.replace('.', "").to_lowercase().as_str());
    match parts[..] {
        // With spaces on both sides of the comma, it is as likely to be two people.
        [surname, given] if !(is_suffix(given) || (surname.contains(' ') && given.contains(' '))) => {
            Author { name: format!("{given} {surname}"), sort_name: format!("{surname}, {given}") }
        }
        _ => Author::new(&name),
    }
}
