//! The cache forgets, but never lies.

use std::fs;

use octavo_library_store::Storage;

use crate::desk::*;

#[test]
fn entries_are_kept_by_book_and_key_until_the_bytes_change() {
    let desk = Desk::new();
    let id = desk.add("Lantern", Storage::Copy).0;
    let other = desk.add("Other", Storage::Copy).0;
    desk.library.cache(id, "../pages/600x900", b"212");
    assert_eq!(desk.library.cached(id, "../pages/600x900").unwrap(), b"212");
    assert_eq!((desk.library.cached(id, "pages"), desk.library.cached(other, "../pages/600x900")), (None, None));

    desk.library.replace(id, &desk.write("new.epub", &revised("Lantern")), Storage::Copy).unwrap();
    assert_eq!((desk.library.cached(id, "../pages/600x900"), tree(&desk.folders.cache).len()), (None, 0));
}

#[test]
fn a_damaged_or_deleted_cache_is_only_empty() {
    let desk = Desk::new();
    let (id, _) = desk.add("Lantern", Storage::Copy);
    for junk in [&[0; 35][..], b""] {
        desk.library.cache(id, "pages", b"212");
        for entry in tree(&desk.folders.cache).keys() {
            fs::write(entry, junk).unwrap();
        }
        assert_eq!(desk.library.cached(id, "pages"), None);
    }
    fs::remove_dir_all(&desk.folders.cache).unwrap();
    desk.library.cache(id, "pages", b"213");
    assert_eq!(desk.library.cached(id, "pages").unwrap(), b"213");
}

#[test]
fn a_books_cache_is_bounded_in_entries_and_bytes() {
    let desk = Desk::new();
    let (id, _) = desk.add("Lantern", Storage::Copy);
    for size in [10, 300_000, 5 << 20] {
        for key in 0..if size < 1 << 20 { 80 } else { 1 } {
            desk.library.cache(id, &key.to_string(), &vec![1; size]);
        }
        let entries = tree(&desk.folders.cache);
        assert!(entries.len() <= 64 && entries.values().map(Vec::len).sum::<usize>() <= 4 << 20);
        assert!(desk.library.cached(id, "79").is_some());
    }
}
