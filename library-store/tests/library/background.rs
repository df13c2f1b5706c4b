//! The work that follows an import.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use octavo_library_store::Storage;

use crate::desk::*;

const PATIENCE: Duration = Duration::from_secs(60);

#[test]
fn faults_deep_in_a_book_join_its_warnings() {
    let desk = Desk::new();
    let book = story("Lantern")
        .chapter("Two", "<p>Sound.</p>")
        .chapter("Deep", &"<div>".repeat(200))
        .chapter("Long", &STORY.repeat(99));
    let id = desk.library.import_file(&desk.write("a.epub", &book), Storage::Copy).unwrap().id;
    assert_eq!((desk.library.pending().unwrap(), desk.library.book(id).unwrap().warnings.len()), (1, 0));
    desk.library.finish_pending().unwrap();
    assert!(desk.library.book(id).unwrap().warnings[0].contains("nests its markup"));
    assert_eq!(desk.library.pending().unwrap(), 0);
}

#[test]
fn the_thread_wakes_for_new_books_waits_out_a_pause_and_stops_when_dropped() {
    let desk = Desk::new();
    let (sender, examined) = channel();
    let background = desk.library.start_background(move |id| sender.send(id).unwrap()).unwrap();
    let (first, _) = desk.add("First", Storage::Copy);
    assert_eq!(examined.recv_timeout(PATIENCE), Ok(first));

    background.pause();
    let (second, _) = desk.add("Second", Storage::Copy);
    assert_eq!(examined.recv_timeout(Duration::from_millis(200)), Err(RecvTimeoutError::Timeout));
    background.resume();
    assert_eq!(examined.recv_timeout(PATIENCE), Ok(second));

    drop(background);
    assert_eq!(examined.recv_timeout(PATIENCE), Err(RecvTimeoutError::Disconnected));
}
