//! Prints `name number` lines for whole frames of the real app, off screen at 1280x800, each drawn to its end.

use std::path::{Path, PathBuf};
use std::time::Instant;

use octavo::Player;
use octavo_publication::fixture::Fixture;

const WORDS: &str =
    "harbour lantern winter salt river orchard letter silence north garden iron evening voyage glass house of the and";

fn words(random: &mut fastrand::Rng, count: usize) -> String {
    let words: Vec<_> = WORDS.split(' ').collect();
    (0..count).map(|_| words[random.usize(..words.len())]).collect::<Vec<_>>().join(" ")
}

fn play(player: &mut Player, script: &str) {
    player.play(script, |_| Ok(())).unwrap();
}

/// The median milliseconds of a frame, the same over the median bare frame, and the most allocations in a frame.
/// `prepare` is not timed. Bare frames are drawn in between, so that both meet the same machine.
fn measure(player: &mut Player, mut prepare: impl FnMut(&mut Player, usize) -> Option<[f32; 2]>) -> (f64, f64, u64) {
    let mut bare = player.bare_frame().unwrap();
    let mut times = [vec![], vec![]];
    let mut allocations = 0;
    for frame in 0..240 {
        let pointer = prepare(player, frame);
        let started = Instant::now();
        let counted = allocation_counter::measure(|| player.finished_frame(pointer).unwrap());
        let between = Instant::now();
        bare();
        // The first frames compile shaders.
        if frame >= 40 {
            times[1].push(between.elapsed());
            times[0].push(between - started);
            allocations = allocations.max(counted.count_total);
        }
    }
    let [frame, bare] = times.map(|mut times| times.select_nth_unstable(100).1.as_secs_f64() * 1e3);
    (frame, frame / bare, allocations)
}

fn turn(folder: &Path) -> (f64, f64, u64) {
    let mut random = fastrand::Rng::with_seed(1);
    let text: String = (0..300).map(|_| format!("<p>{}.</p>", words(&mut random, 90))).collect();
    Fixture::new("A Novel").chapter("One", &text).write(&folder.join("novel.epub"));
    let mut player = Player::within(&folder.join("library")).unwrap();
    play(
        &mut player,
        &format!(
            "drop {}\nsettle\nkey Right\nkey Right\nsettle\ndown 1180 700\nmove 1100 690",
            folder.join("novel.epub").display()
        ),
    );
    // The corner goes to and fro over the middle of the turn, where the leaf and its shadow are largest.
    measure(&mut player, |player, frame| {
        let leaves = player.state()["leaves"].clone();
        let is_in_air = leaves[0].as_f64().is_some_and(|turned| (0.05..0.95).contains(&turned));
        assert!(is_in_air || frame == 0, "no leaf is in the air at frame {frame}: {leaves}");
        Some([560.0 + 300.0 * (frame as f32 / 9.0).cos(), 620.0])
    })
}

/// A band of one colour on a ground of another.
fn cover(random: &mut fastrand::Rng) -> Vec<u8> {
    let colours = [(); 2].map(|()| image::Rgb([(); 3].map(|()| random.u8(..))));
    let height = random.u32(84..104);
    let mut png = std::io::Cursor::new(Vec::new());
    let picture = image::RgbImage::from_fn(64, height, |_, y| colours[usize::from((20..44).contains(&y))]);
    picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}

fn library(folder: &Path, count: usize) -> PathBuf {
    let books = folder.join(format!("books-{count}"));
    let mut random = fastrand::Rng::with_seed(2);
    for number in 0..count {
        let title_length = random.usize(1..5);
        let paragraphs = random.usize(1..40).pow(2);
        let book =
            Fixture::new(&format!("{} {number}", words(&mut random, title_length))).author(&words(&mut random, 2));
        let book = if number % 4 == 0 { book } else { book.cover("cover.png", "image/png", cover(&mut random)) };
        book.chapter("One", &format!("<p>{}</p>", words(&mut random, 40)).repeat(paragraphs))
            .write(&books.join(format!("{number}.epub")));
    }
    let library = folder.join(format!("library-{count}"));
    let mut import = std::process::Command::new(env!("CARGO_BIN_EXE_octavo"));
    assert!(
        import.arg("--library").arg(&library).args(["import", "--link"]).arg(&books).output().unwrap().status.success()
    );
    library
}

fn glide(library: &Path) -> (f64, f64, u64) {
    let mut player = Player::within(library).unwrap();
    play(&mut player, "settle\nscroll 0 200\nsettle");
    measure(&mut player, |player, frame| {
        // It is sent back before it can come to rest.
        if frame % 10 == 0 {
            play(player, if frame % 20 == 0 { "scroll 0 -190" } else { "scroll 0 190" });
        }
        None
    })
}

/// The milliseconds from a letter to the new arrangement: the worst of a word's letters, at the best of five tries.
fn keystroke(library: &Path) -> f64 {
    let mut player = Player::within(library).unwrap();
    let mut type_word = || {
        let letter = |letter| {
            play(&mut player, "settle");
            let started = Instant::now();
            play(&mut player, &format!("type {letter}"));
            started.elapsed()
        };
        let worst = "evening".chars().map(letter).max().unwrap();
        play(&mut player, "key Escape");
        worst
    };
    (0..5).map(|_| type_word()).min().unwrap().as_secs_f64() * 1e3
}

/// The median milliseconds of the whole program, up to a shelf with all its art. The libraries take turns.
fn launch(libraries: [&Path; 2], script: &Path) -> [f64; 2] {
    std::fs::write(script, "wait 0\nwait 20").unwrap();
    let time = |library: &Path| {
        let started = Instant::now();
        let mut octavo = std::process::Command::new(env!("CARGO_BIN_EXE_octavo"));
        assert!(octavo.arg("--library").arg(library).arg("play").arg(script).status().unwrap().success());
        started.elapsed()
    };
    let runs: Vec<_> = (0..11).map(|_| libraries.map(time)).collect();
    [0, 1]
        .map(|which| runs.iter().map(|run| run[which]).collect::<Vec<_>>().select_nth_unstable(5).1.as_secs_f64() * 1e3)
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let turn = turn(folder.path());
    println!("turn_frame_ms {:.2}\nturn_frame_vs_bare {:.2}", turn.0, turn.1);
    let [small, medium, large] = [100, 200, 10_000].map(|count| library(folder.path(), count));
    let few = glide(&medium);
    let many = glide(&large);
    println!(
        "shelf_frame_ms {:.2}\nshelf_frame_vs_bare {:.2}\nshelf_frame_growth {:.2}",
        many.0,
        many.1,
        many.1 / few.1
    );
    println!("frame_allocations {}", turn.2.max(few.2).max(many.2));
    let keystroke = keystroke(&large);
    let launch = launch([&small, &large], &folder.path().join("launch.play"));
    println!("filter_keystroke_ms {keystroke:.2}\nfilter_keystroke_vs_frame {:.2}", keystroke / many.0);
    println!("launch_ms {:.0}\nlaunch_growth {:.2}", launch[1], launch[1] / launch[0]);
}
