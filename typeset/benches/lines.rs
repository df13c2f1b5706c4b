//! Counts the loose lines of a novel under total-fit and under greedy breaking, with the same hyphenation.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use octavo_publication::Publication;
use octavo_publication::fixture::Fixture;
use octavo_typeset::{Fonts, Method, PageSetup, Preferences, Typesetter};

#[path = "../tests/typeset/prose.rs"]
mod prose;

fn main() {
    let book = Arc::new(match std::env::var_os("OCTAVO_CORPUS") {
        Some(corpus) => Publication::open(&Path::new(&corpus).join("books/moby-dick.epub")).expect("the novel opens"),
        None => Fixture::new("Prose").chapter("One", &prose::paragraphs(2000)).open(),
    });
    let fonts = Arc::new(Fonts::new());
    let [total_fit, greedy] = [Method::TotalFit, Method::Greedy].map(|method| {
        let preferences = Preferences { method, ..Preferences::default() };
        let typesetter =
            Typesetter::with_preferences(book.clone(), fonts.clone(), PageSetup::new(600, 900, 18.0), preferences);
        typesetter.paginate(&AtomicBool::new(false)).expect("nothing cancels it").loose_lines()
    });
    eprintln!("{}: {total_fit} loose lines by total fit, {greedy} by greedy breaking", book.metadata().title);
    println!("loose_lines_vs_greedy {:.3}", f64::from(total_fit) / f64::from(greedy));
}
