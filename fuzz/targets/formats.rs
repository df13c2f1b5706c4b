//! The readers of Kindle books, FictionBooks, text, Markdown and HTML. Give it a few real files as its corpus.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Other people's decoders read these, in a worker that may die.
    if [&b"Rar!"[..], b"7z"].iter().any(|start| bytes.starts_with(start)) || bytes.windows(5).any(|it| it == b"%PDF-") {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.txt", "a.md"] {
        let path = folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        if let Ok(opened) = octavo_formats::open(&path, None) {
            octavo_fuzz::use_all_of(&opened.publication);
        }
    }
});
