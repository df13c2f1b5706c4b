//! Tests of the whole program.

mod commands;
mod corpus;
mod flow;
mod machines;
mod mishaps;
mod monkey;
mod pixels;
mod shape;
mod stage;
mod story;
mod window;
