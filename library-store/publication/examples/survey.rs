//! Opens each book named on the command line, parses all of it on one thread, and prints what it found and how fast.

use std::path::PathBuf;
use std::time::Instant;

use octavo_publication::Publication;

fn main() {
    for path in std::env::args_os().skip(1).map(PathBuf::from) {
        let start = Instant::now();
        let book = match Publication::open(&path) {
            Ok(book) => book,
            Err(error) => {
                println!("{error}");
                continue;
            }
        };
        let opened = start.elapsed();
        let entries = book.contents().len();
        let listed = start.elapsed();
        let characters: u64 = book.item_indices().map(|item| u64::from(book.document(item).end().0)).sum();
        println!(
            "{}: open {opened:.1?}, contents {:.1?}, chapters {:.1?}; \
             {} items, {entries} entries, {characters} characters, {}",
            book.metadata().title,
            listed - opened,
            start.elapsed() - listed,
            book.reading_order().len(),
            book.cover().map_or("no cover", |cover| cover.file_name()),
        );
        for warning in book.warnings() {
            println!("    {warning}");
        }
    }
}
