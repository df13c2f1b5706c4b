//! The tokenizer, entities, tree builder, recovery and serialiser.

#![no_main]

use octavo_publication::{Document, plain_text};

libfuzzer_sys::fuzz_target!(|markup: &str| {
    let document = Document::parse(markup);
    octavo_fuzz::check(&document);
    octavo_fuzz::check(&Document::parse(&document.root().to_xml()));
    assert!(!plain_text(markup).contains(|c: char| c.is_control() && c != '\n'));
});
