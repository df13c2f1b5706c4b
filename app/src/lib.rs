//! The `octavo` program. It is a library only so that its tests and benchmarks run the very code that ships.
//!
//! Each group of modules uses only those below it.

// The hosts.
mod cli;
mod play;
mod window;

// The screen stack, the screens, and what they have in common.
mod app;
mod screens;
mod sheet;

mod screen;

mod command;

// Books.
mod jackets;
mod session;

mod document;

// The kit of controls, drawing and input.
mod ui;

mod services;

mod input;
mod render;
mod run_log;
mod settings;

// These know nothing of books.
mod gl;
mod jobs;
mod machine;
mod memory;
mod motion;
mod panic_log;
mod strings;
mod terminal;

pub use cli::run;
#[doc(hidden)]
pub use play::Player;

/// The book that a new library starts with.
const GUIDE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/guide.epub"));
