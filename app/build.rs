//! Compiles the machines in `machines/`, and binds `assets/guide/` into the EPUB that a new library starts with.

use std::error::Error;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

const SOURCES: &str = "../assets/guide";

fn main() -> ExitCode {
    let out = PathBuf::from(std::env::var_os("OUT_DIR").unwrap_or_default());
    let Err(error) = compile_machines(&out).and_then(|()| bind_guide(&out)) else { return ExitCode::SUCCESS };
    eprintln!("{error}");
    ExitCode::FAILURE
}

fn compile_machines(out: &Path) -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=machines");
    for entry in std::fs::read_dir("machines")? {
        let entry = entry?;
        if entry.path().extension().is_some_and(|extension| extension == "fsm") {
            let machine = octavo_fsm_compiler::compile_file(&entry.path())?;
            std::fs::write(out.join(entry.file_name()).with_extension("rs"), machine.rust())?;
        }
    }
    Ok(())
}

fn bind_guide(out: &Path) -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={SOURCES}");
    let mut names = vec!["mimetype".to_string()];
    for folder in ["META-INF", "book"] {
        for entry in std::fs::read_dir(Path::new(SOURCES).join(folder))? {
            names.push(format!("{folder}/{}", entry?.file_name().display()));
        }
    }
    // A fixed order and date give the same bytes each time, so a library sees a new guide only when there is one.
    names[1..].sort();
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Stored)
        .last_modified_time(DateTime::default());
    let mut epub = ZipWriter::new(File::create(out.join("guide.epub"))?);
    for name in names {
        epub.start_file(&name, options)?;
        epub.write_all(&std::fs::read(Path::new(SOURCES).join(&name))?)?;
    }
    epub.finish()?;
    Ok(())
}
