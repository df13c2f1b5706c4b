//! The command that chooses watched folders, and brings their books in.

use std::io::Write;
use std::path::PathBuf;
use std::sync::mpsc::channel;

use octavo_library_store::{Library, Notice};

use super::catalogue::{line, stock};
use super::{Keeping, Outcome, complain, printable};

#[derive(clap::Args)]
pub struct Watch {
    /// Folders to add to those watched
    #[arg(value_name = "FOLDER")]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    keeping: Keeping,
    /// Keep running, and import books as they appear
    #[arg(long)]
    follow: bool,
    /// Stop watching these folders; their books stay
    #[arg(long, requires = "folders", conflicts_with_all = ["link", "follow"])]
    forget: bool,
    /// Whether to import the PDFs in these folders, or with none named, in every watched folder
    #[arg(long, value_enum, conflicts_with_all = ["forget", "list"])]
    pdfs: Option<Answer>,
    /// Only list the watched folders
    #[arg(long, conflicts_with_all = ["folders", "link", "follow"])]
    list: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Answer {
    Yes,
    No,
}

impl Watch {
    pub fn run(self, library: &Library, out: &mut impl Write) -> Outcome {
        if self.list {
            for folder in library.watched_folders()? {
                writeln!(out, "{}", printable(&folder.path.to_string_lossy()))?;
            }
            return Ok(());
        }
        for folder in &self.folders {
            if !self.forget {
                library.watch_folder(folder, self.keeping.storage())?;
            } else if !library.unwatch_folder(folder)? {
                return Err(format!("{}: it is not watched; see `octavo watch --list`", folder.display()).into());
            }
        }
        if self.forget {
            return Ok(());
        }
        self.settle_pdfs(library)?;
        self.catch_up(library, out)
    }

    fn settle_pdfs(&self, library: &Library) -> Outcome {
        if let Some(answer) = self.pdfs {
            let all: Vec<PathBuf> = library.watched_folders()?.into_iter().map(|folder| folder.path).collect();
            for folder in if self.folders.is_empty() { &all } else { &self.folders } {
                library.set_takes_pdfs(folder, answer == Answer::Yes)?;
            }
        }
        for folder in library.folders_without_pdfs()?.iter().filter(|folder| folder.awaits_answer()) {
            complain(format!(
                "{}: its PDFs ({}) wait for an answer; `octavo watch --pdfs yes` imports them, and `--pdfs no` leaves them",
                folder.path.display(),
                folder.pdfs
            ));
        }
        Ok(())
    }

    fn catch_up(&self, library: &Library, out: &mut impl Write) -> Outcome {
        stock(library);
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_time().build()?;
        let (sender, notices) = channel();
        let watched = library.clone();
        runtime.spawn(async move { watched.watch(move |notice| drop(sender.send(notice))).await });
        let mut failed = 0;
        for notice in notices {
            match notice {
                Notice::Imported(imported) => {
                    library.book(imported.id).iter().try_for_each(|book| line(book, out))?;
                    out.flush()?;
                }
                Notice::Failed(failure) => {
                    complain(failure);
                    failed += 1;
                }
                Notice::Recovered(recovery) if self.follow => complain(recovery),
                Notice::CaughtUp if !self.follow => break,
                _ => {}
            }
        }
        if failed == 0 { Ok(()) } else { Err(format!("{failed} could not be imported").into()) }
    }
}
