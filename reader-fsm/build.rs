//! Compiles every file in `machines/` to Rust.

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

fn main() -> ExitCode {
    println!("cargo::rerun-if-changed=machines");
    let Err(error) = generate() else { return ExitCode::SUCCESS };
    eprintln!("{error}");
    ExitCode::FAILURE
}

fn generate() -> Result<(), Box<dyn Error>> {
    let mut files =
        std::fs::read_dir("machines")?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "fsm"));
    files.sort();
    let mut rust = String::new();
    for file in files {
        let machine = octavo_fsm_compiler::compile_file(&file)?;
        rust += &(machine.rust() + "\n");
    }
    let out = std::env::var("OUT_DIR")?;
    Ok(std::fs::write(Path::new(&out).join("machines.rs"), rust)?)
}
