//! The numbers of the pages on which overlays start, for lists and tabs.

use std::collections::HashMap;
use std::sync::Arc;

use octavo_typeset::PageNumber;

use super::Overlay;
use crate::command::Commands;
use crate::document::{Caret, PageSource};
use crate::jobs::{Jobs, Task};

#[derive(Default)]
pub struct OverlayPages {
    pub known: HashMap<Caret, PageNumber>,
    finding: Task<Vec<(Caret, PageNumber)>>,
}

impl OverlayPages {
    /// Looks for those that are missing, if the book has been counted.
    pub fn find(&mut self, jobs: &Jobs, source: &Arc<dyn PageSource>, overlays: &[Overlay]) {
        let numbered = overlays.iter().filter(|overlay| overlay.kind.is_numbered() && source.numbering().is_some());
        let starts = numbered.map(|overlay| overlay.span.start);
        let missing: Vec<_> = starts.filter(|start| !self.known.contains_key(start)).collect();
        if missing.is_empty() {
            return;
        }
        let source = source.clone();
        self.finding = jobs.spawn_streaming(move |sender| {
            let wanted = missing.into_iter().take_while(|_| !sender.is_cancelled());
            sender.send(wanted.map(|start| (start, source.number_at(start).unwrap_or(PageNumber(1)))).collect());
        });
    }

    pub fn receive(&mut self, commands: &mut Commands) {
        self.known.extend(commands.poll(&mut self.finding).into_iter().flatten());
    }
}
