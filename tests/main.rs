//! Tests of the whole program.

mod bindings;
mod commands;
mod corpus;
mod designed;
mod flow;
mod kept;
mod machines;
mod mishaps;
mod monkey;
mod opening;
mod panels;
mod pixels;
mod room;
mod searching;
mod shape;
mod stage;
mod story;
mod window;
