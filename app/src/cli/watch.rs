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
    /// Only list the watched folders
    #[arg(long, conflicts_with_all = ["folders", "link", "follow"])]
    list: bool,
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
        if self.forget { Ok(()) } else { self.catch_up(library, out) }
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
