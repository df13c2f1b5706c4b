//! Draws pages of a PDF through the worker, as the reader does, for `scripts/fixed-pages` to time.
//!
//! Its arguments are the file, the pages' height in pixels, and their numbers with commas between. With `--make` and a
//! number of pages, it writes a PDF of that length instead. With none, it prints where it is.

use std::path::Path;

use octavo_pdf::fixture::PdfFixture;
use octavo_pdf::{Area, Pdf};

fn main() {
    let arguments: Vec<_> = std::env::args().filter(|argument| argument != "--bench").collect();
    match &arguments[1..] {
        [make, pages, file] if make == "--make" => write(pages.parse().unwrap(), Path::new(file)),
        [file, height, pages] => draw(Path::new(file), height.parse().unwrap(), pages),
        _ => println!("{}", std::env::current_exe().unwrap().display()),
    }
}

fn draw(file: &Path, height: u16, pages: &str) {
    octavo::use_worker_program(Path::new(env!("CARGO_BIN_EXE_octavo")));
    let pdf = Pdf::open(file, std::env::var("OCTAVO_PASSWORD").ok().as_deref()).unwrap();
    for page in pages.split(',').map(|number| number.parse::<usize>().unwrap() - 1) {
        let [right, bottom] = pdf.catalogue().sizes[page];
        let width = (f32::from(height) * right / bottom).round() as u16;
        std::hint::black_box(pdf.draw(page, Area { left: 0.0, top: 0.0, right, bottom }, [width, height]).unwrap());
    }
    // A worker's time counts as ours once it has been waited for.
    octavo_worker::shut_down();
}

fn write(pages: usize, file: &Path) {
    let mut pdf = PdfFixture::new("/Title (Logbook)");
    for page in 1..=pages {
        let lines: Vec<_> = (1..=40)
            .map(|line| format!("Watch {line} of day {page}: the wind held, and the lamp burned on."))
            .collect();
        pdf.text_page(&lines.iter().map(String::as_str).collect::<Vec<_>>(), "");
    }
    std::fs::write(file, pdf.bytes()).unwrap();
}
