//! Tests of the whole program.

mod commands;
mod corpus;
mod flow;
mod monkey;
mod pixels;
mod stage;
mod story;
mod window;
