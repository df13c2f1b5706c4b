//! `fsmc FILE.fsm` prints a state machine, with its children, as Rust.

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use octavo_fsm_compiler::{Machine, compile_file};

const USAGE: &str = "usage: fsmc [--mermaid] FILE.fsm\nPrints the machine as Rust, or as a Mermaid diagram.\n";

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let (file, write): (_, fn(&Machine) -> String) = match arguments.as_slice() {
        [flag] if flag == "--help" || flag == "-h" => return print(USAGE),
        [flag, file] | [file, flag] if flag == "--mermaid" => (file, Machine::mermaid),
        [file] if !file.as_encoded_bytes().starts_with(b"--") => (file, family_as_rust),
        _ => return fail(USAGE.trim_end(), 2),
    };
    match compile_file(file.as_ref()) {
        Ok(machine) => print(&write(&machine)),
        Err(errors) => fail(errors, 1),
    }
}

fn family_as_rust(machine: &Machine) -> String {
    machine.family().into_iter().map(Machine::rust).collect::<Vec<_>>().join("\n")
}

fn print(text: &str) -> ExitCode {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => fail(format!("fsmc: cannot write: {cause}"), 1),
        _ => ExitCode::SUCCESS,
    }
}

fn fail(message: impl std::fmt::Display, code: u8) -> ExitCode {
    // With stderr closed as well there is nobody left to tell.
    let _ = writeln!(std::io::stderr(), "{message}");
    ExitCode::from(code)
}
