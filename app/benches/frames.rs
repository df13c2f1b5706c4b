//! Prints `name number` lines for whole frames of the real app, off screen, each drawn to its end.

use std::path::{Path, PathBuf};
use std::time::Instant;

use octavo::Player;
use octavo_publication::fixture::Fixture;

const WORDS: &str =
    "harbour lantern winter salt river orchard letter silence north garden iron evening voyage glass house of the and";

/// Ratios are for the first.
const SIZES: [[f32; 2]; 2] = [[1280.0, 800.0], [1920.0, 1080.0]];

fn words(random: &mut fastrand::Rng, count: usize) -> String {
    let words: Vec<_> = WORDS.split(' ').collect();
    (0..count).map(|_| words[random.usize(..words.len())]).collect::<Vec<_>>().join(" ")
}

fn play(player: &mut Player, script: &str) {
    player.play(script, |_| Ok(())).unwrap();
}

/// Frames, each with a bare frame after it, so that both meet the same machine.
#[derive(Default)]
struct Frames {
    times: Vec<f64>,
    bare: Vec<f64>,
    /// The most in one frame.
    allocations: u64,
}

impl Frames {
    fn time(&mut self, frame: impl FnOnce(), bare: &mut impl FnMut()) {
        let started = Instant::now();
        let counted = allocation_counter::measure(frame);
        let between = Instant::now();
        bare();
        self.bare.push(between.elapsed().as_secs_f64() * 1e3);
        self.times.push((between - started).as_secs_f64() * 1e3);
        self.allocations = self.allocations.max(counted.count_total);
    }

    /// The milliseconds that this share of the frames keep within.
    fn within(&self, share: f64) -> f64 {
        percentile(&self.times, share)
    }

    fn vs_bare(&self, share: f64) -> f64 {
        self.within(share) / percentile(&self.bare, 0.5)
    }
}

fn percentile(times: &[f64], share: f64) -> f64 {
    let rank = (times.len() as f64 * share) as usize;
    *times.to_vec().select_nth_unstable_by(rank, f64::total_cmp).1
}

fn launched(library: &Path, [width, height]: [f32; 2]) -> Player {
    let mut player = Player::within(library).unwrap();
    play(&mut player, &format!("size {width} {height}\nsettle"));
    player
}

fn with_novel(folder: &Path, name: &str, size: [f32; 2]) -> Player {
    let mut random = fastrand::Rng::with_seed(1);
    let text: String = (0..300).map(|_| format!("<p>{}.</p>", words(&mut random, 90))).collect();
    let novel = folder.join("novel.epub");
    Fixture::new("A Novel").chapter("One", &text).write(&novel);
    let mut player = launched(&folder.join(format!("{name}-{}", size[0])), size);
    play(&mut player, &format!("drop {}\nsettle", novel.display()));
    player
}

fn turn(folder: &Path, size: [f32; 2]) -> Frames {
    let mut player = with_novel(folder, "turning", size);
    let at = |x: f32, y: f32| [x * size[0] / 1280.0, y * size[1] / 800.0];
    let [[x, y], [to_x, to_y]] = [at(1180.0, 700.0), at(1100.0, 690.0)];
    play(&mut player, &format!("key Right\nkey Right\nsettle\ndown {x} {y}\nmove {to_x} {to_y}"));
    let mut bare = player.bare_frame().unwrap();
    let mut frames = Frames::default();
    for frame in 0..240 {
        // The first frames compile shaders.
        if frame == 40 {
            frames = Frames::default();
        }
        // The corner goes to and fro over the middle of the turn, where the leaf and its shadow are largest.
        let pointer = at(560.0 + 300.0 * (frame as f32 / 9.0).cos(), 620.0);
        frames.time(|| player.finished_frame(Some(pointer)).unwrap(), &mut bare);
        let leaves = player.state()["leaves"].clone();
        let is_in_air = leaves[0].as_f64().is_some_and(|turned| (0.05..0.95).contains(&turned));
        assert!(is_in_air, "no leaf is in the air at frame {frame}: {leaves}");
    }
    frames
}

/// A window and a half a second, on a trackpad. Tiles are drawn between frames, and asked for and uploaded within them.
fn scroll(folder: &Path, size: [f32; 2]) -> Frames {
    let mut player = with_novel(folder, "scrolling", size);
    play(&mut player, "key V\nsettle");
    let mut bare = player.bare_frame().unwrap();
    let mut frames = Frames::default();
    for frame in 0..440 {
        if frame == 40 {
            frames = Frames::default();
        }
        player.idle();
        frames.time(|| player.scrolled_frame(size[1] / 40.0).unwrap(), &mut bare);
    }
    let page = player.state()["page"].as_u64().unwrap();
    assert!((11..15).contains(&page), "the column went as far as page {page}");
    frames
}

/// From the moment that a book is clear of its shelf until it lies open.
fn opening(library: &Path, size: [f32; 2]) -> Frames {
    let mut player = launched(library, size);
    let mut bare = player.bare_frame().unwrap();
    let mut frames = Frames::default();
    for round in 0..6 {
        if round == 1 {
            frames = Frames::default();
        }
        let title = player.state()["first_titles"][2 * round].clone();
        play(&mut player, &format!("activate {}\nwait 0", title.as_str().unwrap()));
        while player.state()["machines"]["AppFSM"] == "Opening" {
            player.idle();
            if player.state()["machines"]["ShelfFSM"] == "Lent" {
                frames.time(|| player.scrolled_frame(0.0).unwrap(), &mut bare);
            } else {
                player.scrolled_frame(0.0).unwrap();
            }
        }
        play(&mut player, "settle\nkey Escape\nsettle");
    }
    frames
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

/// A new row comes every 15 frames, and at the foot of the case the glide turns back. A first launch goes the same way,
/// and leaves the jackets in the disk cache. They are read between frames, and put in the atlas within them.
fn glide(library: &Path, size: [f32; 2]) -> Frames {
    const ROWS: usize = 42;
    let rows_scrolled = |player: &Player| player.state()["rows_scrolled"].as_f64().unwrap() as f32;
    let mut frames = Frames::default();
    for _launch in 0..2 {
        let mut player = launched(library, size);
        play(&mut player, "scroll 0 100\nsettle");
        let mut step = 100.0 / rows_scrolled(&player) / 15.0;
        let mut bare = player.bare_frame().unwrap();
        let mut travelled = 0.0;
        let mut turned_at = 0;
        let mut before = rows_scrolled(&player);
        for frame in 0..15 * ROWS {
            if frame == 30 {
                frames = Frames::default();
            }
            player.idle();
            frames.time(|| player.scrolled_frame(step).unwrap(), &mut bare);
            let moved = rows_scrolled(&player) - before;
            if moved.abs() < 0.04 && frame > turned_at + 25 {
                step = -step;
                turned_at = frame;
            }
            before += moved;
            travelled += moved.abs();
        }
        let least = if turned_at == 0 { ROWS - 2 } else { ROWS / 6 };
        assert!(travelled > least as f32 && (turned_at == 0 || before < 3.0), "the glide went only {travelled} rows");
    }
    frames
}

/// The milliseconds from a letter to the new arrangement: the worst of a word's letters, at the best of five tries. Then
/// the frames in which the books change places.
fn keystroke(library: &Path) -> (f64, Frames) {
    let mut player = Player::within(library).unwrap();
    let mut bare = player.bare_frame().unwrap();
    let mut frames = Frames::default();
    let mut type_word = || {
        let letter = |letter| {
            play(&mut player, "settle");
            let started = Instant::now();
            play(&mut player, &format!("type {letter}"));
            let taken = started.elapsed();
            for _ in 0..if letter == 'v' { 20 } else { 0 } {
                player.idle();
                frames.time(|| player.scrolled_frame(0.0).unwrap(), &mut bare);
            }
            taken
        };
        let worst = "evening".chars().map(letter).max().unwrap();
        play(&mut player, "key Escape");
        worst
    };
    ((0..5).map(|_| type_word()).min().unwrap().as_secs_f64() * 1e3, frames)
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

fn report(name: &str, share: f64, [laptop, desktop]: &[Frames; 2]) {
    println!("{name}_frame_ms {:.2}\n{name}_frame_vs_bare {:.2}", laptop.within(share), laptop.vs_bare(share));
    println!("{name}_frame_1080_ms {:.2}", desktop.within(share));
}

/// With `book` or `shelf` as an argument, it measures only that.
fn main() {
    let leaves_out = |other: &str| std::env::args().any(|argument| argument == other);
    let folder = tempfile::tempdir().unwrap();
    let small = library(folder.path(), 100);
    let mut allocations = 0;
    if !leaves_out("shelf") {
        let turning = SIZES.map(|size| turn(folder.path(), size));
        report("turn", 0.5, &turning);
        report("opening", 0.5, &SIZES.map(|size| opening(&small, size)));
        let scrolling = SIZES.map(|size| scroll(folder.path(), size));
        report("scroll", 0.5, &scrolling);
        println!("scroll_frame_vs_turn {:.2}", scrolling[0].vs_bare(0.5) / turning[0].vs_bare(0.5));
        allocations = turning[0].allocations.max(scrolling[0].allocations);
    }
    if !leaves_out("book") {
        let [medium, large] = [200, 10_000].map(|count| library(folder.path(), count));
        let few = glide(&medium, SIZES[0]);
        let many = SIZES.map(|size| glide(&large, size));
        report("shelf", 0.5, &many);
        report("shelf_slow", 0.99, &many);
        println!("shelf_frame_growth {:.2}", many[0].vs_bare(0.5) / few.vs_bare(0.5));
        allocations = allocations.max(few.allocations).max(many[0].allocations);
        let (keystroke, shuffling) = keystroke(&large);
        println!("shuffle_frame_vs_bare {:.2}", shuffling.vs_bare(0.5));
        println!(
            "filter_keystroke_ms {keystroke:.2}\nfilter_keystroke_vs_frame {:.2}",
            keystroke / shuffling.within(0.5)
        );
        let launch = launch([&small, &large], &folder.path().join("launch.play"));
        println!("launch_ms {:.0}\nlaunch_growth {:.2}", launch[1], launch[1] / launch[0]);
    }
    println!("frame_allocations {allocations}");
}
