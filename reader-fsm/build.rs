//! Compiles every file in `machines/` to Rust, and to a page of diagrams that a test compares with the docs.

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
    let mut diagrams = "# State diagrams\n\nDrawn from `reader-fsm/machines/` by `make diagrams`.\n".to_string();
    for file in files {
        let machine = octavo_fsm_compiler::compile_file(&file)?;
        rust += &(machine.rust() + "\n");
        diagrams += &format!("\n## {}\n\n```mermaid\n{}```\n", machine.name(), machine.mermaid());
    }
    let out = std::env::var("OUT_DIR")?;
    std::fs::write(Path::new(&out).join("machines.rs"), rust)?;
    Ok(std::fs::write(Path::new(&out).join("diagrams.md"), diagrams)?)
}
