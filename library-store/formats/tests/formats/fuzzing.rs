//! Spoils sound files at random, from fixed seeds. `OCTAVO_ROUNDS` asks for more of it.

use std::cell::Cell;
use std::sync::Once;

use crate::archives::zip;
use crate::files::try_open;
use crate::palm::Half;
use crate::{comics, fb2, markup, text};

const USUAL_ROUNDS: u64 = 400;

/// What means something to one parser or another.
const SIGNS: [&str; 24] = [
    "<",
    ">",
    "</",
    "\"",
    "&",
    "#",
    "\0",
    "\n",
    "\n\n",
    "\r",
    "\t",
    "    ",
    "_",
    "--",
    "***",
    "[^",
    "第",
    "é",
    "\u{2029}",
    "<section>",
    "<a l:href=\"#n1\">",
    "kindle:pos:fid:",
    "filepos=",
    "CHAPTER ",
];

thread_local! {
    /// The door turns a panic into an error, so they are counted as they happen.
    static PANICS: Cell<usize> = const { Cell::new(0) };
}

fn count_panics() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            PANICS.set(PANICS.get() + 1);
            usual(panic);
        }));
    });
}

fn spoil(bytes: &mut Vec<u8>, random: &mut fastrand::Rng) {
    let at = random.usize(..=bytes.len());
    let end = bytes.len().min(at + random.usize(1..=4));
    let new = match random.u8(..12) {
        0 => return bytes.truncate(at),
        1 => return drop(bytes.drain(at..bytes.len().min(at + 60))),
        2 => [&bytes[at..end], &bytes[random.usize(..=at)..end]].concat(),
        3..=5 => SIGNS[random.usize(..SIGNS.len())].into(),
        6..=8 => vec![[0, 1, 0x7f, 0x80, 0xff][random.usize(..5)]; end - at],
        _ => (at..end).map(|_| random.u8(..)).collect(),
    };
    bytes.splice(at..end, new);
}

/// `wrap` makes a file of the spoilt bytes.
fn fuzz(name: &str, sound: &[u8], wrap: fn(Vec<u8>) -> Vec<u8>) {
    count_panics();
    let rounds = std::env::var("OCTAVO_ROUNDS").map_or(USUAL_ROUNDS, |rounds| rounds.parse().unwrap());
    let mut opened = 0;
    for seed in 0..rounds {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut bytes = sound.to_vec();
        for _ in 0..random.usize(1..8) {
            spoil(&mut bytes, &mut random);
        }
        let said = match try_open(name, wrap(bytes)) {
            Ok(book) => {
                opened += 1;
                book.pictures();
                assert!(book.contents().iter().all(|entry| book.item(entry.target.item).is_some()), "seed {seed}");
                assert!(!book.title().is_empty(), "seed {seed}");
                [book.title().to_owned(), book.outline().concat(), book.warned().replace('\n', "")].concat()
            }
            Err(message) => message,
        };
        assert!(PANICS.get() == 0 && !said.contains(char::is_control), "{name}, seed {seed}: {said:?}");
    }
    assert!(opened > rounds / 10, "too few get far enough to try the parser: {opened}");
}

#[test]
fn kindle_books() {
    fuzz("a.mobi", &Half::mobi().bytes(), |bytes| bytes);
    fuzz("a.azw3", &Half::kf8().bytes(), |bytes| bytes);
    fuzz("both.mobi", &Half::mobi().combined(Half::kf8()), |bytes| bytes);
}

#[test]
fn fiction_books() {
    fuzz("a.fb2", fb2::BOOK.as_bytes(), |bytes| bytes);
}

#[test]
fn plain_text() {
    fuzz("a.txt", text::gutenberg().as_bytes(), |bytes| bytes);
    fuzz("chinese.txt", text::chinese().as_bytes(), |bytes| bytes);
}

#[test]
fn markdown_and_html() {
    fuzz("a.md", markup::MARKDOWN.as_bytes(), |bytes| bytes);
    fuzz("a.html", markup::PAGE.as_bytes(), |bytes| bytes);
}

#[test]
fn comic_info_and_the_names_of_pages() {
    fuzz("a.cbz", comics::INFO, |info| zip(&[("1.png", b"1"), ("2.png", b"2"), ("ComicInfo.xml", &info)]));
    fuzz("names.cbz", "Vol 1/第０２話/p010 (a).png".as_bytes(), |name| {
        zip(&[("1/1.png", b"1"), (&String::from_utf8_lossy(&name), b"2")])
    });
}
