//! Watched folders, and news of other processes.

use std::fs;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use octavo_library_store::{Library, Notice, Storage};
use tokio::runtime::Runtime;

use crate::desk::*;

pub struct Watch {
    notices: Receiver<Notice>,
    _runtime: Runtime,
}

impl Watch {
    pub fn start(desk: &Desk) -> Self {
        let runtime = runtime();
        let library = desk.library.clone();
        let (sender, notices) = channel();
        runtime.spawn(async move { library.watch(|notice| drop(sender.send(notice))).await });
        Self { notices, _runtime: runtime }
    }

    /// The next notices, up to the point where the watcher has caught up.
    pub fn round(&self) -> Vec<String> {
        let describe = |notice| match notice {
            Notice::Imported(book) => Some(format!("{:?}", book.arrival)),
            Notice::Failed(failure) => Some(failure.path.file_name()?.to_string_lossy().into_owned()),
            Notice::CaughtUp => None,
            other => Some(format!("{other:?}")),
        };
        std::iter::from_fn(|| describe(self.notices.recv_timeout(Duration::from_secs(60)).unwrap())).collect()
    }

    fn news(&self) -> Vec<String> {
        std::iter::repeat_with(|| self.round()).find(|round| !round.is_empty()).unwrap()
    }
}

#[test]
fn books_arrive_from_a_watched_folder_and_a_failure_is_told_once() {
    let desk = Desk::new();
    desk.write("before.epub", &story("Before"));
    fs::write(desk.home.join("empty.epub"), "").unwrap();
    let watch = Watch::start(&desk);
    desk.library.watch_folder(&desk.home, Storage::Copy).unwrap();
    assert_eq!(watch.news(), ["New", "empty.epub"]);

    desk.write("new/folder/after.epub", &story("After"));
    assert_eq!(watch.news(), ["New"]);
    assert_eq!(desk.titles(), ["Before", "After"]);

    desk.library.unwatch_folder(&desk.home).unwrap();
    assert_eq!(desk.library.watched_folders().unwrap(), []);
}

#[test]
fn a_book_that_the_user_removed_does_not_come_back() {
    let desk = Desk::new();
    let (id, path) = desk.add("Unwanted", Storage::Copy);
    desk.library.remove(id).unwrap();
    desk.library.watch_folder(&desk.home, Storage::Copy).unwrap();
    assert!(Watch::start(&desk).round().is_empty());
    fs::rename(path, desk.home.join("renamed.epub")).unwrap();
    assert!(Watch::start(&desk).round().is_empty() && desk.titles().is_empty());
}

#[test]
fn a_replaced_edition_does_not_come_back() {
    let desk = Desk::new();
    let (id, old) = desk.add("Lantern", Storage::Copy);
    fs::copy(old, desk.home.join("twin of the old.epub")).unwrap();
    desk.library.replace(id, &desk.write("new.epub", &revised("Lantern")), Storage::Copy).unwrap();
    desk.library.empty_trash().unwrap();
    desk.library.watch_folder(&desk.home, Storage::Copy).unwrap();
    assert!(Watch::start(&desk).round().is_empty());
    assert_eq!(desk.titles(), ["Lantern"]);
}

#[test]
fn a_download_is_left_until_it_is_complete() {
    let desk = Desk::new();
    let whole = story("Lantern").bytes();
    desk.library.watch_folder(&desk.home, Storage::Copy).unwrap();
    for (bytes, news) in [(&whole[..whole.len() - 100], "a.epub"), (&whole[..], "New")] {
        fs::write(desk.home.join("a.epub"), bytes).unwrap();
        assert_eq!(Watch::start(&desk).round(), [news]);
    }
    assert_eq!(desk.titles(), ["Lantern"]);
}

#[test]
fn a_linked_book_deleted_from_a_watched_folder_is_noticed() {
    let desk = Desk::new();
    let (id, path) = desk.add("Lantern", Storage::Link);
    desk.library.watch_folder(&desk.home, Storage::Link).unwrap();
    let watch = Watch::start(&desk);
    watch.round();
    fs::remove_file(path).unwrap();
    assert_eq!(watch.news(), ["Changed"]);
    assert!(desk.library.book(id).unwrap().missing);
}

#[test]
fn a_write_through_another_opening_is_noticed() {
    let desk = Desk::new();
    let watch = Watch::start(&desk);
    watch.round();
    Library::open(&desk.folders).unwrap().import_file(&desk.write("a.epub", &story("Lantern")), Storage::Copy).unwrap();
    assert_eq!(watch.news(), ["Changed"]);
}

#[test]
fn damage_that_a_read_finds_is_repaired_and_told() {
    let desk = Desk::new();
    let (id, _) = desk.add("Lantern", Storage::Copy);
    desk.read(id);
    let watch = Watch::start(&desk);
    watch.round();
    tamper(&desk.catalogue(), "UPDATE marks SET mark = 'noise'");
    assert!(desk.library.marks(id).is_err());
    while !watch.news()[0].starts_with("Recovered") {}
    desk.assert_read(id);
}
