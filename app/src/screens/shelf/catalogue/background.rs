//! What goes on by itself while the window is open: watched folders, and the examining and indexing of new books.

use octavo_library_store::{self as store, Book, BookId, Library, Notice};

use crate::command::Commands;
use crate::jackets::{CoverFacts, JacketPainter};
use crate::jobs::Task;
use crate::services::Services;

pub struct Background {
    news: Task<News>,
    /// `None` if the library is read-only.
    indexer: Option<store::Background>,
}

pub enum News {
    Imported(Box<Book>),
    Failed(String),
    /// The catalogue should be read again.
    Changed,
    /// Its cover has been seen too, so that it has its colour before it is ever in view.
    Examined(BookId, Option<CoverFacts>),
}

impl Background {
    pub fn start(services: &Services) -> Self {
        let (news, sender) = services.jobs.channel();
        let library = services.library.clone();
        let watcher = sender.clone();
        services.jobs.spawn_endless(async move {
            let tell = |notice| {
                if let Some(news) = news_of(notice, &library) {
                    watcher.send(news);
                }
            };
            library.watch(tell).await;
        });
        let painter = JacketPainter::new(services);
        let indexer =
            services.library.start_background(move |id| sender.send(News::Examined(id, painter.measure_cover(id))));
        Self { news, indexer: indexer.ok() }
    }

    pub fn is_indexing(&self) -> bool {
        self.indexer.is_some()
    }

    /// It also pauses or resumes indexing, as the settings have it.
    pub fn next(&mut self, services: &Services, commands: &mut Commands) -> Option<News> {
        match (&self.indexer, services.settings().pause_indexing) {
            (Some(indexer), true) if !indexer.is_paused() => indexer.pause(),
            (Some(indexer), false) if indexer.is_paused() => indexer.resume(),
            _ => {}
        }
        commands.poll(&mut self.news)
    }
}

fn news_of(notice: Notice, library: &Library) -> Option<News> {
    match notice {
        Notice::Imported(imported) => Some(News::Imported(Box::new(library.book(imported.id).ok()?))),
        Notice::Failed(failure) => Some(News::Failed(failure.error.to_string())),
        Notice::Changed | Notice::Recovered(_) => Some(News::Changed),
        _ => None,
    }
}
