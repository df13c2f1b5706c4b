//! A book's cover: the reader's choice, or else calibre's, or else its own.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use rusqlite::params;

use crate::book::Holding;
use crate::catalogue::{Fault, Sql};
use crate::library::confirm_reads;
use crate::original::Hash;
use crate::{BookId, Error, Library, Result};

impl Library {
    /// A book's cover as it is stored: JPEG, PNG, GIF, WebP, JPEG XL, AVIF or SVG.
    pub fn cover(&self, id: BookId) -> Result<Option<Vec<u8>>> {
        let chosen = self.0.catalogue.read(|sql| chosen(sql, id))?;
        if let Some(cover) = chosen.and_then(|picture| fs::read(self.cover_path(picture)).ok()) {
            return Ok(Some(cover));
        }
        if let Some(cover) = self.calibre_cover(id)? {
            return Ok(Some(cover));
        }
        let query = "SELECT has_cover FROM books WHERE id = ? AND removed IS NULL";
        let has_cover: Option<bool> = self.0.catalogue.read(|sql| sql.first(query, [id], |row| row.get(0)))?;
        if !has_cover.ok_or(Error::NoSuchBook(id))? {
            return Ok(None);
        }
        let book = self.peek_without_password(id)?.0.publication;
        let cover = book.cover().and_then(|cover| book.read(cover).ok());
        confirm_reads(&book, &self.file_of(&self.holding(id)?))?;
        Ok(cover)
    }

    /// Keeps a copy of a picture as a book's cover, or with `None` goes back to the book's own. Its file is not changed.
    pub fn set_cover(&self, id: BookId, picture: Option<&[u8]>) -> Result<()> {
        let new = picture.map(Hash::of);
        let draft = picture.map(|bytes| self.0.copies.draft(|file| file.write_all(bytes))).transpose()?;
        let (book, old) = self.0.catalogue.write(|sql| {
            let book = Holding::of(sql, id)?;
            let old = chosen(sql, id)?;
            sql.run("DELETE FROM chosen_covers WHERE book = ?", [id])?;
            if let Some((hash, draft)) = new.zip(draft) {
                draft.keep(&self.cover_path(hash))?;
                sql.run("INSERT INTO chosen_covers VALUES (?, ?)", params![id, hash])?;
            }
            Ok((book, old))
        })?;
        self.clear_cache(book.hash);
        old.map_or(Ok(()), |old| self.delete_unused_cover(old))
    }

    /// The file goes inside a transaction, so that no other book can take it into use meanwhile.
    fn delete_unused_cover(&self, picture: Hash) -> Result<()> {
        self.0.catalogue.write(|sql| {
            if sql.first("SELECT book FROM chosen_covers WHERE hash = ?", [picture], |_| Ok(()))?.is_none() {
                let _it_only_takes_up_room = fs::remove_file(self.cover_path(picture));
            }
            Ok(())
        })
    }

    fn cover_path(&self, picture: Hash) -> PathBuf {
        self.0.folders.data.join("covers").join(picture.to_string())
    }
}

fn chosen(sql: &Sql, id: BookId) -> Result<Option<Hash>, Fault> {
    sql.first("SELECT hash FROM chosen_covers WHERE book = ?", [id], |row| row.get(0))
}
