//! Counts the loose and the tight lines of a novel under total-fit and under greedy breaking, with the same hyphenation.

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
        typesetter.paginate(&AtomicBool::new(false)).expect("nothing cancels it")
    });
    for (method, count) in [("total fit", &total_fit), ("greedy breaking", &greedy)] {
        eprintln!(
            "{}: {} loose and {} tight lines by {method}",
            book.metadata().title,
            count.loose_lines(),
            count.tight_lines()
        );
    }
    // Greedy breaking never shrinks a space, so the tight lines too are set against its loose ones.
    let share = |lines: u32| f64::from(lines) / f64::from(greedy.loose_lines());
    println!("loose_lines_vs_greedy {:.3}", share(total_fit.loose_lines()));
    println!("tight_lines_vs_greedy_loose {:.3}", share(total_fit.tight_lines()));
}
