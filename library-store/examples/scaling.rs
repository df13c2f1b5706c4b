//! Measures import and listing on a generated folder: `scaling BOOKS [--link]`.
//!
//! Run it once for each size, so that the peak memory is that size's own.

use std::error::Error;
use std::fs;
use std::time::{Duration, Instant};

use octavo_library_store::{Cancel, Folders, Library, Storage};
use octavo_publication::fixture::Fixture;

fn main() -> Result<(), Box<dyn Error>> {
    let count: usize = std::env::args().nth(1).ok_or("usage: scaling BOOKS [--link]")?.parse()?;
    let storage = if std::env::args().any(|word| word == "--link") { Storage::Link } else { Storage::Copy };
    let root = tempfile::tempdir()?;
    let home = root.path().join("home");
    let folders = Folders::within(root.path().join("library"));
    for number in 0..count {
        book(number).write(&home.join(format!("{}/{number}.epub", number / 20)));
    }

    let library = Library::open(&folders)?;
    let runtime = tokio::runtime::Runtime::new()?;
    let import = || runtime.block_on(library.import(vec![home.clone()], storage, Cancel::new(), |_| {}));
    let (report, first) = timed(import);
    println!("import      {first:>9.2?}  {:.2?} a book; {report}", first / count as u32);
    let (report, again) = timed(import);
    println!("again       {again:>9.2?}  {:.3} of the first; {report}", again.div_duration_f64(first));
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    println!(
        "peak memory {}",
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")).map_or("unknown", str::trim)
    );
    drop(library);

    let (library, opening) = timed(|| Library::open(&folders));
    let library = library?;
    let (books, listing) = timed(|| library.books());
    println!("open        {opening:>9.2?}\nlist        {listing:>9.2?}  {} books", books?.len());
    let (refreshed, refreshing) = timed(|| library.refresh());
    println!("refresh     {refreshing:>9.2?}  changed: {}", refreshed?);
    Ok(())
}

/// A book of three short chapters, a blurb of 1 kB and a cover of 8 kB.
fn book(number: usize) -> Fixture {
    let mut random = fastrand::Rng::with_seed(number as u64);
    let cover: Vec<u8> = std::iter::repeat_with(|| random.u8(..)).take(8_000).collect();
    let book = Fixture::new(&format!("Book {number}")).author(&format!("Author {}", number / 20));
    let blurb = format!("<dc:description>{}</dc:description>", "A tale of rocks and waves. ".repeat(40));
    let book = book.metadata(&blurb).metadata("<dc:subject>Sea stories</dc:subject><dc:subject>Fiction</dc:subject>");
    let text: String = (0..200).map(|wave| format!("<p>Wave {wave} broke on rock {number}.</p>")).collect();
    ["One", "Two", "Three"].iter().fold(book, |book, label| book.chapter(label, &text)).cover(
        "art.png",
        "image/png",
        cover,
    )
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}
