//! Compiles state machine files to checked Rust and diagrams.
