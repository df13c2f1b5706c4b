//! A book's pages at one setup, which get their numbers in the background.

use std::sync::Arc;

use octavo_typeset::PageSetup;

use crate::command::Commands;
use crate::document::{Document, PageSource};
use crate::jobs::{Jobs, Task};
use crate::session::Session;
use crate::settings::Composition;
use crate::strings::say;

#[derive(Default)]
pub struct Counter {
    count: Option<Count>,
    /// What has been said of fonts that the book lacks, and of pictures that cannot be drawn.
    complaints: Vec<String>,
}

struct Count {
    document: Arc<dyn Document>,
    setup: (PageSetup, Composition),
    source: Arc<dyn PageSource>,
    counting: Task<Arc<dyn PageSource>>,
}

impl Counter {
    /// It has all that is known so far, and is the same source for as long as nothing more is.
    pub fn source(
        &mut self,
        jobs: &Jobs,
        document: &Arc<dyn Document>,
        setup: (PageSetup, Composition),
    ) -> Arc<dyn PageSource> {
        self.count.take_if(|count| count.setup != setup || !Arc::ptr_eq(&count.document, document));
        let count = self.count.get_or_insert_with(|| {
            let source = document.clone().pages(setup.0, setup.1.preferences(), setup.1.typography);
            let uncounted = source.clone();
            let counting = jobs.spawn_streaming(move |sender| {
                if let Some(counted) = uncounted.count(sender.cancelled()) {
                    sender.send(counted);
                }
            });
            Count { document: document.clone(), setup, source, counting }
        });
        count.source.clone()
    }

    /// Takes the count if it has come, and tells the reader of what cannot be shown.
    pub fn receive(&mut self, session: &Session, commands: &mut Commands) {
        let Some(count) = &mut self.count else { return };
        let mut warnings = count.source.take_warnings();
        if let Some(counted) = commands.poll(&mut count.counting) {
            warnings.extend(counted.numbering().iter().flat_map(|numbering| numbering.missing_fonts.clone()));
            count.source = counted;
        }
        for warning in warnings {
            if !self.complaints.contains(&warning) && !count.source.has_failed() {
                commands.notify(say!("cannot-show", title = session.title.as_str(), cause = warning.as_str()));
                self.complaints.push(warning);
            }
        }
    }

    pub fn stop(&mut self) {
        if let Some(count) = &mut self.count {
            count.counting = Task::default();
        }
    }
}
