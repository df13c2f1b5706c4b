//! A comic in RAR or 7z, whose files come from the worker.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use octavo_publication::{Assembly, Cause, Publication, limits};

use super::spool::Spool;
use super::unpacker::{self, ARCHIVE, Archive, Listing, Order, Packing};
use super::{assemble, is_info, is_page};
use crate::sandbox::{self, Fault, damaged};

pub(crate) fn open(path: &Path, packing: Packing, is_named_comic: bool) -> Result<Publication, Cause> {
    let mut book = Assembly::new(path)?;
    let archive = Archive { path: std::path::absolute(path)?.into(), packing };
    let Listing { members, is_solid } = sandbox::call(&ARCHIVE, &(&archive, Order::List), &|_| Vec::new())?;
    if members.iter().any(|member| member.is_encrypted && is_page(&member.name, member.size)) {
        return Err(Cause::Password);
    }
    let wanted = members.iter().map(|member| is_page(&member.name, member.size) || is_info(&member.name));
    let room = limits::SALVAGE_BYTES.max(path.metadata()?.len().saturating_mul(2));
    let spool = is_solid.then(|| Arc::new(Spool::new(archive.clone(), wanted.collect(), room)));
    let archive = Arc::new(archive);
    for (number, member) in
        members.into_iter().enumerate().filter(|(_, member)| member.name.len() <= limits::PATH_BYTES)
    {
        let archive = Arc::clone(&archive);
        let spool = spool.clone();
        book.add_lazy_file(&member.name, member.size, move || match &spool {
            Some(spool) => Ok(spool.read(number)?),
            None => Ok(read(&archive, number)?),
        });
    }
    assemble(book, is_named_comic)
}

fn read(archive: &Archive, number: usize) -> Result<Vec<u8>, Fault> {
    let file = OnceLock::new();
    let keep = |message: &[u8]| {
        if let Some((_, bytes)) = unpacker::received(message).filter(|(sent, _)| *sent == number) {
            file.get_or_init(|| bytes.to_vec());
        }
        Vec::new()
    };
    let _: Listing = sandbox::call(&ARCHIVE, &(archive, Order::One(number)), &keep)?;
    file.into_inner().ok_or_else(|| damaged("the archive does not hold it"))
}
