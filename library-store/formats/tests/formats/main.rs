//! Every format through the one door, on files that are built here.

mod archives;
mod comics;
mod door;
mod fb2;
mod files;
mod fuzzing;
mod kindle;
mod markup;
mod palm;
mod text;
