//! Style sheets and layout: patterns that are repeated must cost in proportion, and must not panic.

#![no_main]

#[path = "../../typeset/tests/typeset/pattern.rs"]
mod pattern;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pattern::Pattern::from_bytes(bytes).check_growth(200));
