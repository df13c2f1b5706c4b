//! The built-in guide, which is a book like any other but for where its bytes come from.

use std::fs;
use std::io::Write;

use octavo_formats::Format;
use octavo_publication::Publication;
use rusqlite::params;

use crate::book::Holding;
use crate::catalogue::{Fault, Sql, journal};
use crate::import::{Description, insert};
use crate::original::Hash;
use crate::{BookId, Library, Result};

impl Library {
    /// Puts the guide on the shelf, or brings it up to date and keeps its place. Call it at every start.
    ///
    /// Gives the guide's id, or `None` if the user has removed it.
    pub fn install_guide(&self, bytes: &[u8]) -> Result<Option<BookId>> {
        let hash = Hash::of(bytes);
        let path = self.0.copies.guide_path(hash);
        let shown = |guide: Holding| (!guide.removed).then_some(guide.id);
        let installed = self.0.catalogue.read(guide)?;
        let is_current = |guide: &Holding| guide.hash == hash && !guide.missing && path.is_file();
        if self.is_read_only() || installed.as_ref().is_some_and(|guide| guide.removed || is_current(guide)) {
            return Ok(installed.and_then(shown));
        }
        let description = Description::of(&Publication::from_bytes("the guide", bytes.to_vec())?, Format::Epub);
        let draft = self.0.copies.draft(|file| file.write_all(bytes))?;
        let (id, old, line) = self.0.catalogue.write(|sql| {
            draft.keep(&path)?;
            let old = guide(sql)?;
            let id = old.as_ref().map_or_else(|| insert(sql, hash), |old| Ok(old.id))?;
            let statement =
                "UPDATE books SET builtin = 1, link = NULL, missing = 0, hash = ?, size = ?, format = 'epub'
                             WHERE id = ?";
            sql.run(statement, params![hash, bytes.len() as i64, id])?;
            description.store(sql, id)?;
            Ok((id, old, journal::Line::of(sql, id)?))
        })?;
        if let Some(line) = line {
            line.append(self.0.catalogue.path());
        }
        if let Some(old) = old.filter(|old| old.hash != hash) {
            self.clear_cache(old.hash);
            let _ = fs::remove_file(self.0.copies.guide_path(old.hash));
        }
        self.0.background.wake();
        Ok(Some(id))
    }
}

fn guide(sql: &Sql) -> Result<Option<Holding>, Fault> {
    Ok(Holding::select(sql, "builtin", [])?.pop())
}
