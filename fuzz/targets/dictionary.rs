//! A StarDict dictionary's lists, dictzip header and fields, and the stems of a word.

#![no_main]

use octavo_library_store::Dictionaries;

/// The start of a gzip header that has extra fields.
const DICTZIP: &[u8] = b"\x1f\x8b\x08\x04\0\0\0\0\0\x03";

libfuzzer_sys::fuzz_target!(|input: (bool, u8, &str, &str, &[u8], &[u8])| {
    let (is_packed, size, word, types, list, articles) = input;
    let files = [
        ("ifo", format!("StarDict's dict ifo file\nsametypesequence={types}").into_bytes()),
        ("idx", [word.as_bytes(), &[0; 8], &[size], list].concat()),
        ("syn", list.to_vec()),
        if is_packed { ("dict.dz", [DICTZIP, articles].concat()) } else { ("dict", articles.to_vec()) },
    ];
    let folder = tempfile::tempdir().unwrap();
    for (ending, bytes) in files {
        std::fs::write(folder.path().join(format!("a.{ending}")), bytes).unwrap();
    }
    for found in Dictionaries::open(folder.path()).look_up(word).unwrap_or_default() {
        assert!(!found.text.contains(|c: char| c.is_control() && c != '\n'));
    }
});
