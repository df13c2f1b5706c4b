//! A chapter's bytes: encodings, references, contents from headings, and locators.

#![no_main]

libfuzzer_sys::fuzz_target!(|chapter: &[u8]| {
    let book = octavo_fuzz::sound_book().remove("OPS/nav.xhtml").remove("OPS/toc.ncx");
    octavo_fuzz::read(book.set("OPS/c1.xhtml", chapter).bytes());
});
