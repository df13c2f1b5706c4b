//! Books are opened, read and closed over and over. It is a program of its own because it weighs the whole heap.

use std::alloc::System;

use octavo::Player;
use octavo_publication::fixture::Fixture;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const WARM_ROUNDS: usize = 6;
/// Hash tables and the pool's threads come and go by about this much.
const LEEWAY: usize = 192 << 10;

/// `make soak` sets `OCTAVO_ROUNDS` to 500.
#[test]
fn reading_leaves_the_heap_and_the_gl_objects_as_they_were() {
    let rounds = std::env::var("OCTAVO_ROUNDS").map_or(24, |rounds| rounds.parse().unwrap());
    let folder = tempfile::tempdir().unwrap();
    let mut app = Player::within(&folder.path().join("library")).unwrap();
    app.draw_one_in = 29;
    let play = |app: &mut Player, steps: &str| app.play(&steps.replace(';', "\n"), |_| Ok(())).unwrap();
    let titles = ["Ash", "Birch", "Cedar"];
    for title in titles {
        let text: String =
            (0..120).map(|n| format!("<p>{}</p>", format!("The {title} put out leaf {n}. ").repeat(12))).collect();
        Fixture::new(title)
            .chapter("One", &text)
            .chapter("Two", &text)
            .write(&folder.path().join(format!("books/{title}.epub")));
    }
    play(&mut app, &format!("drop {}; settle", folder.path().join("books").display()));
    let mut weigh = |rounds: usize| {
        for title in titles.iter().cycle().take(rounds) {
            play(
                &mut app,
                &format!("activate {title}; settle; key Right; key Right; settle; key Ctrl+F; type leaf 99; settle"),
            );
            play(
                &mut app,
                "key Enter; settle; key S; key Escape; key Ctrl+T; activate One; settle; key Escape; settle",
            );
        }
        play(&mut app, "activate A Guide to Octavo; settle; key Escape; settle");
        (HEAP.stats().bytes_allocated - HEAP.stats().bytes_deallocated, app.gl_objects())
    };
    let (before, after) = (weigh(WARM_ROUNDS), weigh(rounds));
    println!(
        "live heap bytes and GL objects: {before:?} after {WARM_ROUNDS} rounds, and {after:?} after {rounds} more"
    );
    assert!(after.0 <= before.0 + LEEWAY && after.1 == before.1);
}
