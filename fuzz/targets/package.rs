//! The container, package, nav, NCX and encryption files. The input overwrites part of one of them.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: (u8, u16, u8, &[u8])| {
    let (choice, start, length, bytes) = input;
    let paths = ["OPS/book.opf", "OPS/nav.xhtml", "OPS/toc.ncx", "META-INF/container.xml", "META-INF/encryption.xml"];
    let book = octavo_fuzz::sound_book();
    let path = paths[usize::from(choice) % paths.len()];
    let mut file = book.text(path).into_bytes();
    let start = usize::from(start) % file.len();
    file.splice(start..file.len().min(start + usize::from(length)), bytes.iter().copied());
    // The NCX is read only when there is no nav.
    let book = if path.ends_with("ncx") { book.remove("OPS/nav.xhtml") } else { book };
    octavo_fuzz::read(book.set(path, file).bytes());
});
