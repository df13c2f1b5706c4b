//! What the reader adds to a book's record: corrections, collections, being finished, and the app's values.

use octavo_library_store::{Book, BookId, Correction, Error, Storage};
use octavo_publication::fixture::Fixture;
use octavo_publication::{Locator, Series};

use crate::desk::*;

fn filed_book() -> Fixture {
    story("The Lantern").metadata(
        r##"<dc:creator id="a">Ada de la Mer</dc:creator><meta refines="#a" property="file-as">de la Mer, Ada</meta>
            <meta name="calibre:title_sort" content="Lantern, The"/>
            <meta name="calibre:series" content="Tides"/><meta name="calibre:series_index" content="2"/>"##,
    )
}

fn as_it_is(book: &Book) -> Correction {
    Correction { title: book.title.clone(), authors: book.authors.clone(), series: book.series.clone() }
}

fn correct(desk: &Desk, id: BookId, edit: impl FnOnce(&mut Correction)) -> Book {
    let mut correction = as_it_is(&desk.library.book(id).unwrap());
    edit(&mut correction);
    desk.library.correct(id, &correction).unwrap();
    desk.library.book(id).unwrap()
}

#[test]
fn a_correction_is_cleaned_and_refiles_only_what_it_changes() {
    let desk = Desk::new();
    let id = desk.library.import_file(&desk.write("a.epub", &filed_book()), Storage::Copy).unwrap().id;
    let own = desk.library.book(id).unwrap();
    assert_eq!((own.sort_title.as_str(), own.sort_author.as_str()), ("Lantern, The", "de la Mer, Ada"));

    let book = correct(&desk, id, |edit| edit.authors.extend([" ".to_owned(), "Bo\nLind".to_owned()]));
    assert_eq!(book, Book { authors: vec!["Ada de la Mer".into(), "Bo Lind".into()], ..own.clone() });

    let book = correct(&desk, id, |edit| {
        edit.title = " Lamp';\t--\x1b ".into();
        edit.authors.remove(0);
    });
    assert_eq!([book.title, book.sort_title, book.sort_author], ["Lamp'; --", "Lamp'; --", "Lind, Bo"]);

    let series = |name: &str, index| Some(Series { name: name.to_owned(), index });
    assert_eq!(correct(&desk, id, |edit| edit.series = series("Tides", Some(2.5))).series, series("Tides", Some(2.5)));
    assert_eq!(correct(&desk, id, |edit| edit.series = series("Sea", Some(f64::NAN))).series, series("Sea", None));
    assert_eq!(correct(&desk, id, |edit| edit.series = series(" ", Some(1.0))).series, None);
    assert_eq!(correct(&desk, id, |edit| edit.authors.clear()).sort_author, "");
    assert_eq!(correct(&desk, id, |edit| *edit = as_it_is(&own)), own);
}

#[test]
fn a_blank_title_or_an_unknown_book_is_refused() {
    let desk = Desk::new();
    let (id, _) = desk.add("Lantern", Storage::Copy);
    let correction = as_it_is(&desk.library.book(id).unwrap());
    let blank = desk.library.correct(id, &Correction { title: " \n".into(), ..correction.clone() });
    assert_eq!(blank.unwrap_err().to_string(), "a book's title cannot be blank");
    assert!(matches!(desk.library.correct("99".parse().unwrap(), &correction), Err(Error::NoSuchBook(_))));
}

#[test]
fn a_correction_outlasts_an_edit_of_the_file_and_a_new_import() {
    let desk = Desk::new();
    let (id, path) = desk.add("Lantern", Storage::Link);
    correct(&desk, id, |edit| edit.title = "Lamp".into());
    revised("Lantern").author("Bo Lind").write(&path);
    desk.library.refresh().unwrap();
    desk.library.remove(id).unwrap();
    assert_eq!(desk.library.import_file(&path, Storage::Copy).unwrap().id, id);
    assert_eq!(desk.titles(), ["Lamp"]);
    assert_eq!(desk.library.book(id).unwrap().authors, ["Bo Lind"]);
}

#[test]
fn a_book_is_finished_by_marking_or_by_arriving_at_its_end() {
    let desk = Desk::new();
    let (id, _) = desk.add("Lantern", Storage::Copy);
    let finished = || desk.library.book(id).unwrap().finished;
    let read_to = |progress| desk.library.save_place(id, &Locator::start(), progress).map(|()| finished()).unwrap();
    let mark = |mark| desk.library.set_finished(id, mark).map(|()| finished()).unwrap();
    assert!(!finished() && mark(true) && desk.library.place(id).is_none() && !mark(false));
    assert_eq!([read_to(0.9), read_to(1.0), read_to(0.2), read_to(1.0)], [false, true, true, true]);
    assert_eq!([mark(false), read_to(1.0), read_to(0.9), read_to(1.0)], [false, false, false, true]);
}

#[test]
fn collections_match_in_any_case_and_last_while_they_have_a_book() {
    let desk = Desk::new();
    let [a, b] = ["A", "B"].map(|title| desk.add(title, Storage::Copy).0);
    let of = |id| desk.library.book(id).unwrap().collections;
    for (name, id) in [("Sea", a), (" Été\n2 ", a), ("atlases", a), ("ÉTÉ 2", b), ("SEA", a)] {
        desk.library.add_to_collection(name, &[id]).unwrap();
    }
    assert_eq!([of(a), of(b)], [&["atlases", "Été 2", "Sea"][..], &["Été 2"]]);

    desk.library.remove_from_collection("été 2", &[a, b]).unwrap();
    desk.library.remove(a).unwrap();
    desk.library.add_to_collection("SEA", &[b]).unwrap();
    desk.library.restore(a).unwrap();
    assert_eq!([of(a), of(b)], [&["atlases", "SEA"][..], &["SEA"]]);

    assert!(desk.library.add_to_collection(" ", &[b]).is_err());
    assert!(desk.library.add_to_collection("New", &[b, "99".parse().unwrap()]).is_err());
    assert_eq!(of(b), ["SEA"]);
}

#[test]
fn values_belong_to_one_book_and_can_be_forgotten() {
    let desk = Desk::new();
    let [a, b] = ["A", "B"].map(|title| desk.add(title, Storage::Copy).0);
    for value in ["3", "4\n'"] {
        desk.library.set_book_value(a, "pin", Some(value)).unwrap();
    }
    assert_eq!([a, b].map(|id| desk.library.book_value(id, "pin")), [Some("4\n'".to_owned()), None]);
    desk.library.set_book_value(a, "pin", None).unwrap();
    assert_eq!(desk.library.book_value(a, "pin"), None);
}

#[test]
fn two_books_that_become_one_keep_what_the_reader_gave_to_either() {
    let desk = Desk::new();
    let (old, _) = desk.add("Lantern", Storage::Copy);
    let path = desk.write("new.epub", &revised("Lantern"));
    let new = desk.library.import_file(&path, Storage::Copy).unwrap().id;
    desk.library.add_to_collection("Both", &[old, new]).unwrap();
    desk.library.add_to_collection("New", &[new]).unwrap();
    desk.library.set_finished(new, true).unwrap();
    desk.library.set_book_value(new, "pin", Some("3")).unwrap();
    correct(&desk, new, |edit| edit.title = "Lamp".into());

    desk.library.replace(old, &path, Storage::Copy).unwrap();
    let book = desk.library.book(old).unwrap();
    assert_eq!((book.title.as_str(), book.finished, book.collections.join("+")), ("Lamp", true, "Both+New".into()));
    assert_eq!(desk.library.book_value(old, "pin").as_deref(), Some("3"));
}
