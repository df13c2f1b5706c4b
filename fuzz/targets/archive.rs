//! The zip directory, local headers, salvage and name look-up. The input overwrites part of a sound zip, or all of it.

#![no_main]

use std::sync::LazyLock;

static SOUND: LazyLock<Vec<u8>> = LazyLock::new(|| octavo_fuzz::sound_book().bytes());

libfuzzer_sys::fuzz_target!(|input: (u16, u16, &[u8])| {
    let (start, length, bytes) = input;
    let start = usize::from(start) % SOUND.len();
    let end = SOUND.len().min(start + usize::from(length));
    octavo_fuzz::read([&SOUND[..start], bytes, &SOUND[end..]].concat());
});
