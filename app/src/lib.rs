//! The `octavo` program. It is a library only so that its tests and benchmarks run the very code that ships.

mod app;
mod chooser;
mod cli;
mod crash;
mod gesture;
mod gl;
mod importing;
mod info;
mod input;
mod keeper;
mod keys;
mod memory;
mod meter;
mod motion;
mod notice;
mod play;
mod reader;
mod render;
mod routing;
mod screens;
mod services;
mod settings;
mod shelf;
mod strings;
mod ui;
mod wheel;
mod window;
mod work;
mod worker;

#[doc(hidden)]
pub use play::Player;
#[doc(hidden)]
pub use worker::{kill_workers, use_worker_program};

pub fn run() -> std::process::ExitCode {
    worker::run_with_workers(cli::run)
}

/// The book that a new library starts with.
const GUIDE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/guide.epub"));
