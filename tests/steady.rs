//! Books are opened, read and closed over and over. It is a program of its own because it weighs the whole heap.

use std::alloc::System;

use octavo::Player;
use octavo_publication::fixture::Fixture;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const WARM_ROUNDS: usize = 6;
/// In bytes. A leak shows in most rounds. A cache that a new thread fills, which is a matter of timing, shows in few.
const USUAL_GROWTH: isize = 512;
const WHOLE_GROWTH: isize = 8 << 20;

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
    let mut weights = Vec::new();
    for title in titles.iter().cycle().take(WARM_ROUNDS + rounds) {
        play(
            &mut app,
            &format!("activate {title}; settle; key Right; key Right; settle; key Ctrl+F; type leaf 99; settle"),
        );
        play(
            &mut app,
            "key Enter; settle; key S; key Escape; key Escape; key Ctrl+T; activate One; settle; key Escape; settle",
        );
        weights
            .push((HEAP.stats().bytes_allocated as isize - HEAP.stats().bytes_deallocated as isize, app.gl_objects()));
    }
    let weights = &weights[WARM_ROUNDS - 1..];
    let mut growths: Vec<_> =
        weights.iter().zip(&weights[titles.len()..]).map(|(before, after)| after.0 - before.0).collect();
    growths.sort();
    let before = weights[0];
    let after = weights[rounds];
    let usual = growths[growths.len() / 2];
    println!(
        "live heap bytes and GL objects: {before:?}, then {after:?} after {rounds} rounds; median growth {usual} bytes"
    );
    assert!(usual < USUAL_GROWTH && after.0 < before.0 + WHOLE_GROWTH && after.1 == before.1);
}
