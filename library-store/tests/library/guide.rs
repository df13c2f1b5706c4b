//! The built-in guide.

use octavo_library_store::Library;

use crate::desk::*;

#[test]
fn the_guide_is_added_once_and_then_nothing_is_written() {
    let desk = Desk::new();
    let id = desk.library.install_guide(&story("Guide").bytes()).unwrap().unwrap();
    assert!(desk.library.book(id).unwrap().builtin);
    let log = || std::fs::read(desk.folders.data.join("library.sqlite-wal")).unwrap();
    let before = log();
    assert_eq!(Library::open(&desk.folders).unwrap().install_guide(&story("Guide").bytes()).unwrap(), Some(id));
    assert_eq!((desk.titles().len(), log() == before), (1, true));
}

#[test]
fn a_new_guide_replaces_the_old_and_keeps_its_place() {
    let desk = Desk::new();
    let id = desk.library.install_guide(&story("Guide").bytes()).unwrap().unwrap();
    desk.read(id);
    assert_eq!(desk.library.install_guide(&revised("New Guide").bytes()).unwrap(), Some(id));
    desk.assert_read(id);
    assert_eq!((desk.titles(), tree(&desk.folders.data.join("guide")).len()), (vec!["New Guide".to_owned()], 1));
}

#[test]
fn a_removed_guide_stays_away_until_it_is_restored() {
    let desk = Desk::new();
    let id = desk.library.install_guide(&story("Guide").bytes()).unwrap().unwrap();
    desk.library.remove(id).unwrap();
    desk.library.empty_trash().unwrap();
    assert_eq!(
        [story("Guide"), revised("Guide")].map(|guide| desk.library.install_guide(&guide.bytes()).unwrap()),
        [None, None]
    );
    desk.library.restore(id).unwrap();
    assert!(desk.library.publication(id).is_ok());
}
