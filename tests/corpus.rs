//! Real books, checked from outside by the corpus's own checker.

use std::path::PathBuf;
use std::process::Command;

fn check(folder: &str) {
    let Some(corpus) = std::env::var_os("OCTAVO_CORPUS").map(PathBuf::from) else {
        return eprintln!("skipped: OCTAVO_CORPUS is not set");
    };
    let mut checker = Command::new("python3");
    let output = checker
        .arg(corpus.join("check-books"))
        .arg(env!("CARGO_BIN_EXE_octavo"))
        .arg(corpus.join(folder))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
}

#[test]
fn real_books_are_whole() {
    check("books");
}

#[test]
fn odd_books_open_or_are_refused_for_the_right_reason() {
    check("odd-books");
}
