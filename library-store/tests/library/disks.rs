//! Disks that are full or read-only: small file systems, mounted in a namespace that ends with the test.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use octavo_library_store::{BookId, Error, Folders, Library, Storage};
use octavo_publication::Locator;

use crate::desk::*;

const MOUNT_POINT: &str = "OCTAVO_TEST_MOUNT_POINT";
const PRIVATELY: [&str; 3] = ["unshare", "--map-root-user", "--mount"];
const MOUNT: [&str; 6] = ["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs"];

/// In the process that has a disk of its own, that disk. In the first process, runs that one and gives `None`.
fn small_disk(test: &str) -> Option<PathBuf> {
    if let Some(folder) = std::env::var_os(MOUNT_POINT) {
        assert!(Command::new(MOUNT[0]).args(&MOUNT[1..]).arg(&folder).status().unwrap().success());
        return Some(folder.into());
    }
    let folder = tempfile::tempdir().unwrap();
    let output = test_process(&PRIVATELY, test).env(MOUNT_POINT, folder.path()).output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.contains("1 passed"), "{said}");
    None
}

/// Fills a disk but for some bytes.
fn fill(disk: &Path, spare: u64) -> PathBuf {
    let path = disk.join("ballast");
    let mut ballast = File::create(&path).unwrap();
    while ballast.write_all(&[1; 4096]).is_ok() {}
    ballast.set_len(ballast.metadata().unwrap().len().saturating_sub(spare)).unwrap();
    path
}

fn assert_readable(library: &Library, id: BookId) {
    assert_eq!(library.publication(id).unwrap().metadata().title, "First");
    assert_eq!((library.place(id), library.book(id).unwrap().progress), (Some(Locator::start()), 0.5));
}

fn with_first_book(desk: &Desk, folders: &Folders) -> (Library, BookId) {
    let library = Library::open(folders).unwrap();
    let id = library.import_file(&desk.write("first.epub", &story("First")), Storage::Copy).unwrap().id;
    library.save_place(id, &Locator::start(), 0.5).unwrap();
    (library, id)
}

#[needs::mounts]
#[test]
fn a_disk_that_fills_at_any_point_of_an_import_leaves_the_book_whole_or_absent() {
    let Some(disk) = small_disk("disks::a_disk_that_fills_at_any_point_of_an_import_leaves_the_book_whole_or_absent")
    else {
        return;
    };
    let desk = Desk::new();
    let mut random = fastrand::Rng::with_seed(1);
    let noise: Vec<u8> = std::iter::repeat_with(|| random.u8(..)).take(20_000).collect();
    let second = desk.write("second.epub", &story("Second").resource("noise.bin", "application/octet-stream", noise));
    let mut outcomes = Vec::new();
    for spare in (0..30).map(|pages| pages * 4096) {
        let folders = Folders::within(disk.join("library"));
        let (library, id) = with_first_book(&desk, &folders);
        let ballast = fill(&disk, spare);
        let outcome = library.import_file(&second, Storage::Copy).map_err(|error| error.to_string());
        assert!(
            outcome.as_ref().err().is_none_or(|message| message.contains("No space") || message.contains("full")),
            "{outcome:?}"
        );
        assert_readable(&library, id);
        drop(library);

        let expected = 1 + usize::from(outcome.is_ok());
        assert_eq!(titles(&Library::open(&folders).unwrap()).len(), expected);
        assert_eq!((tree(&folders.data.join("books")).len(), tree(&folders.data.join("drafts")).len()), (expected, 0));
        fs::remove_file(ballast).unwrap();
        let library = Library::open(&folders).unwrap();
        library.import_file(&second, Storage::Copy).unwrap();
        assert_eq!(titles(&library), ["First", "Second"]);
        outcomes.push(outcome.is_ok());
        fs::remove_dir_all(folders.data).unwrap();
    }
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
}

#[needs::mounts]
#[test]
fn a_library_on_a_full_disk_opens_for_reading() {
    let Some(disk) = small_disk("disks::a_library_on_a_full_disk_opens_for_reading") else { return };
    let desk = Desk::new();
    let folders = Folders::within(disk.join("library"));
    let (_, id) = with_first_book(&desk, &folders);
    let ballast = fill(&disk, 0);
    let library = Library::open(&folders).unwrap();
    assert_readable(&library, id);
    let error = library.save_place(id, &Locator::start(), 1.0).unwrap_err();
    assert!(error.to_string().contains("disk is full") && error.is_transient() && library.is_read_only());

    fs::remove_file(ballast).unwrap();
    library.save_place(id, &Locator::start(), 1.0).unwrap();
    assert!(library.book(id).unwrap().finished && !library.is_read_only());
}

#[needs::mounts]
#[test]
fn a_write_that_failed_on_a_full_disk_succeeds_later_and_only_once() {
    let Some(disk) = small_disk("disks::a_write_that_failed_on_a_full_disk_succeeds_later_and_only_once") else {
        return;
    };
    let (library, id) = with_first_book(&Desk::new(), &Folders::within(disk.join("library")));
    let ballast = fill(&disk, 0);
    for _ in 0..2 {
        assert!(library.add_mark(id, &bookmark("Kept")).unwrap_err().is_transient());
        assert!(library.remove_books(&[id]).unwrap_err().is_transient());
    }
    fs::remove_file(ballast).unwrap();
    library.add_mark(id, &bookmark("Kept")).unwrap();
    assert_eq!((notes(&library, id), titles(&library).len()), (vec!["Kept".to_owned()], 1));
    assert!(!library.add_mark("99".parse().unwrap(), &bookmark("")).unwrap_err().is_transient());
}

#[needs::mounts]
#[test]
fn a_lost_catalogue_on_a_full_disk_is_read_from_its_backup_and_repaired_later() {
    let Some(disk) = small_disk("disks::a_lost_catalogue_on_a_full_disk_is_read_from_its_backup_and_repaired_later")
    else {
        return;
    };
    let folders = Folders::within(disk.join("library"));
    let (library, id) = with_first_book(&Desk::new(), &folders);
    library.refresh().unwrap();
    drop(library);
    fs::write(folders.data.join("library.sqlite"), "").unwrap();
    let ballast = fill(&disk, 0);
    let library = Library::open(&folders).unwrap();
    assert_readable(&library, id);
    assert!(library.is_read_only() && library.recovery().is_some());

    fs::remove_file(ballast).unwrap();
    library.add_mark(id, &bookmark("Kept")).unwrap();
    assert_eq!(notes(&Library::open(&folders).unwrap(), id), ["Kept"]);
}

#[needs::mounts]
#[test]
fn a_read_only_library_opens_for_reading_even_after_a_crash() {
    let Some(disk) = small_disk("disks::a_read_only_library_opens_for_reading_even_after_a_crash") else { return };
    let desk = Desk::new();
    let closed = disk.join("closed");
    let crashed = disk.join("crashed");
    let (library, id) = with_first_book(&desk, &Folders::within(&closed));
    // The files of an open library are what a crash leaves: its changes are still in the log.
    assert!(Command::new("cp").arg("-r").args([&closed, &crashed]).status().unwrap().success());
    drop(library);
    assert!(Command::new("mount").args(["-o", "remount,bind,ro"]).arg(&disk).status().unwrap().success());

    for folder in [closed, crashed] {
        let library = Library::open(&Folders::within(folder)).unwrap();
        assert_readable(&library, id);
        let import = library.import_file(&desk.write("second.epub", &story("Second")), Storage::Link);
        assert!(library.is_read_only() && matches!(import, Err(Error::ReadOnly { .. })));
        assert!(matches!(library.remove(id), Err(Error::ReadOnly { .. })));
        assert_eq!(
            (library.install_guide(&story("Guide").bytes()).unwrap(), library.refresh().unwrap()),
            (None, false)
        );
    }
    assert!(Library::open(&Folders::within(disk.join("new"))).unwrap_err().to_string().contains("Read-only"));
}
