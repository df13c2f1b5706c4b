//! The command line.

mod catalogue;
mod pages;

use std::error::Error;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use octavo_library_store::{Folders, Library};
use pages::Setting;

use crate::Player;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// A desktop EPUB reader. With no command it opens its window.
#[derive(Parser)]
#[command(name = "octavo", version, subcommand_precedence_over_arg = true)]
struct Arguments {
    /// Keep the catalogue, books, settings and caches in this folder
    #[arg(long, global = true, value_name = "DIR")]
    library: Option<PathBuf>,
    /// Books and folders to import; a single book is opened
    paths: Vec<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Add files and folders to the library
    Import {
        #[arg(required = true)]
        paths: Vec<PathBuf>,
        /// Leave the books where they are instead of copying them
        #[arg(long)]
        link: bool,
    },
    /// List the books in the library
    List {
        #[arg(long)]
        json: bool,
    },
    /// Take a book out of the library; a file of your own is never deleted
    Remove { id: String },
    /// Set a whole book, and describe it
    Info {
        #[command(flatten)]
        setting: Setting,
        #[arg(long)]
        json: bool,
    },
    /// Print the text of a book's pages, with a form feed between them
    Text {
        #[command(flatten)]
        setting: Setting,
    },
    /// Draw one flat page
    Page {
        #[command(flatten)]
        setting: Setting,
        /// Pages count from 1
        number: u32,
        #[arg(short, long, value_name = "FILE.png")]
        output: PathBuf,
    },
    /// Run the app off screen from a script; `-` is standard input
    Play { script: PathBuf },
}

/// Where the library is. It is opened only by the commands that need it.
struct Whereabouts(Option<PathBuf>);

pub fn run() -> ExitCode {
    let Arguments { library, paths, command } = Arguments::parse();
    if command.is_some() && !paths.is_empty() {
        let mut usage = <Arguments as clap::CommandFactory>::command();
        usage.error(clap::error::ErrorKind::ArgumentConflict, "paths cannot come before a command").exit();
    }
    let library =
        library.or_else(|| std::env::var_os("OCTAVO_LIBRARY").filter(|folder| !folder.is_empty()).map(PathBuf::from));
    match perform(command, paths, &Whereabouts(library)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            complain(error);
            ExitCode::FAILURE
        }
    }
}

fn perform(command: Option<Command>, paths: Vec<PathBuf>, library: &Whereabouts) -> Outcome {
    let out = &mut io::BufWriter::new(io::stdout().lock());
    match command {
        None => crate::window::run(library.open()?, paths),
        Some(Command::Import { paths, link }) => catalogue::import(&library.open()?, paths, link, out),
        Some(Command::List { json }) => catalogue::list(&library.open()?, json, out),
        Some(Command::Remove { id }) => catalogue::remove(&library.open()?, &id),
        Some(Command::Info { setting, json }) => setting.open(library)?.info(json, out),
        Some(Command::Text { setting }) => setting.open(library)?.text(out),
        Some(Command::Page { setting, number, output }) => setting.open(library)?.page(number, &output),
        Some(Command::Play { script }) => play(library, &script, out),
    }?;
    Ok(out.flush()?)
}

fn play(library: &Whereabouts, path: &Path, out: &mut impl Write) -> Outcome {
    let mut bytes = Vec::new();
    let read = if path == "-" {
        io::stdin().read_to_end(&mut bytes)
    } else {
        std::fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes))
    };
    read.map_err(|cause| format!("{}: {cause}", path.display()))?;
    let played = Player::new(library.open()?, Vec::new())?
        .play(&encoding_rs::UTF_8.decode(&bytes).0, |state| writeln!(out, "{state}").and_then(|()| out.flush()));
    played.map_err(|error| if error.is::<io::Error>() { error } else { format!("{}:{error}", path.display()).into() })
}

impl Whereabouts {
    fn open(&self) -> Outcome<Library> {
        let folders = match &self.0 {
            Some(folder) => {
                Folders::within(std::path::absolute(folder).map_err(|cause| format!("{}: {cause}", folder.display()))?)
            }
            None => {
                let own = directories::ProjectDirs::from("", "", "Octavo")
                    .ok_or("there is no home folder; name a folder with --library")?;
                Folders { data: own.data_dir().into(), config: own.config_dir().into(), cache: own.cache_dir().into() }
            }
        };
        Ok(Library::open(&folders)?)
    }
}

/// Text from a book or a disk, without the characters that would steer a terminal.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'), " ")
}

fn complain(message: impl ToString) {
    // With stderr closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "octavo: {}", printable(&message.to_string()));
}
