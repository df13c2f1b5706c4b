mod errors;
mod generated;
mod random;

use std::path::Path;
use std::process::{Command, Output};

const LAMP: &str = "FSMName LampFSM
Context LampController
Initial Dark
Transition Immediate
{
    Dark { Switch  Lit  DoLight }

    // A lit lamp can also run dry.
    Lit
    {
        Switch  Dark  DoDouse
        Empty   Dark  DoSmoke
    }
}
";

fn rust(text: &str) -> String {
    octavo_fsm_compiler::compile(Path::new("lamp.fsm"), text).unwrap().rust()
}

/// Builds a program with warnings denied and runs it. Gives what it printed, or what the compiler said.
fn run(program: &str) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    let source = folder.path().join("main.rs");
    let binary = folder.path().join("main");
    std::fs::write(&source, program).unwrap();
    let text = |Output { status, stdout, stderr }| {
        if status.success() { Ok(String::from_utf8(stdout).unwrap()) } else { Err(String::from_utf8(stderr).unwrap()) }
    };
    let flags = ["--edition=2024", "-Dwarnings", "-Adead_code", "-o"];
    text(Command::new("rustc").args(flags).arg(&binary).arg(&source).output().unwrap())?;
    text(Command::new(&binary).output().unwrap())
}
