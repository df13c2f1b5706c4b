//! Tells font obfuscation, which anyone may undo, from DRM.

use std::collections::HashMap;

use crate::archive::Archive;
use crate::package::Package;
use crate::{Cause, Document, Href, Item, MediaType, Node, ReadError, Warning, limits};

/// How the first bytes of TrueType, OpenType and WOFF files read.
const FONT_SIGNATURES: [&[u8]; 6] = [b"\0\x01\0\0", b"OTTO", b"true", b"ttcf", b"wOFF", b"wOF2"];

/// The files that come with Kobo's, Adobe's, Apple's and Readium's locks.
const LICENCES: [&str; 4] = ["rights.xml", "META-INF/rights.xml", "META-INF/sinf.xml", "META-INF/license.lcpl"];

#[derive(Clone, Copy, PartialEq)]
enum Scheme {
    Idpf,
    Adobe,
    Cipher,
}

/// The files that `META-INF/encryption.xml` lists.
#[derive(Default)]
pub(crate) struct Encryption(HashMap<Href, Scheme>);

impl Encryption {
    /// Refuses a book with a locked chapter. Any other locked file costs only itself.
    pub(crate) fn read(archive: &Archive, package: &Package) -> Result<Self, Cause> {
        let listing = archive.at_root("META-INF/encryption.xml");
        let text = listing.and_then(|href| archive.read_text(&href, limits::PACKAGE_BYTES).ok());
        let listing = Document::parse_xml(&text.unwrap_or_default());
        let entry = |data: Node| {
            let inside = |name| data.descendants().take(200).filter(move |node| node.is_named(name));
            let reference = inside("CipherReference").next()?.any_attribute("URI")?;
            let href = archive.at_root(reference).or_else(|| archive.find(package.href.folder(), reference))?;
            let scheme = match inside("EncryptionMethod").find_map(|method| method.any_attribute("Algorithm")) {
                Some("http://www.idpf.org/2008/embedding") => Scheme::Idpf,
                Some("http://ns.adobe.com/pdf/enc#RC") => Scheme::Adobe,
                _ => Scheme::Cipher,
            };
            Some((href, scheme))
        };
        let mut schemes: HashMap<Href, Scheme> = listing.named("EncryptedData").filter_map(entry).collect();

        // A listing can outlive its lock, and some locks have a licence but no listing, so the chapters themselves
        // decide.
        let is_listed = |item: &&Item| schemes.get(&item.href) == Some(&Scheme::Cipher);
        let is_licensed = LICENCES.iter().any(|path| archive.at_root(path).is_some());
        let is_chapter = |item: &&Item| item.media_type == MediaType::Html;
        let items = package.reading_order.iter();
        let mut suspects = items.clone().filter(is_chapter).filter(|item| is_licensed || is_listed(item));
        let is_stale = items.clone().filter(is_chapter).any(|item| is_listed(&item));
        let is_all_locked = items.clone().all(|item| is_listed(&item)) && !is_stale;
        if is_all_locked || suspects.any(|item| is_scrambled(archive, item, is_listed(&item))) {
            return Err(Cause::Drm);
        }
        if is_stale {
            schemes.retain(|_, scheme| *scheme != Scheme::Cipher);
        }
        for (href, _) in schemes.iter().filter(|(_, scheme)| **scheme == Scheme::Cipher) {
            archive.warn(Warning::LeftOut(ReadError::Encrypted { name: href.to_string() }));
        }
        Ok(Self(schemes))
    }

    /// Undoes a file's obfuscation, if it has any.
    pub(crate) fn reveal(&self, href: &Href, bytes: &mut [u8], identifiers: &[String]) -> Result<(), ReadError> {
        let (key, length) = match self.0.get(href) {
            None => return Ok(()),
            Some(Scheme::Cipher) => return Err(ReadError::Encrypted { name: href.to_string() }),
            Some(_) if is_font(bytes) => return Ok(()),
            Some(Scheme::Idpf) => (identifiers.first().map(|identifier| idpf_key(identifier)), 1040),
            Some(Scheme::Adobe) => (identifiers.iter().find_map(|identifier| adobe_key(identifier)), 1024),
        };
        for (byte, mask) in bytes.iter_mut().take(length).zip(key.iter().flatten().cycle()) {
            *byte ^= mask;
        }
        Ok(())
    }
}

/// Cipher text is full of control codes. Some locks leave a chapter that cannot even be inflated.
fn is_scrambled(archive: &Archive, chapter: &Item, is_listed: bool) -> bool {
    let start = archive.read_start(&chapter.href, 256);
    let is_binary = start.matches(|c: char| c < ' ' && !c.is_whitespace()).count() > 4;
    is_binary || (is_listed && chapter.size > 0 && !start.trim_start().starts_with('<'))
}

fn is_font(bytes: &[u8]) -> bool {
    FONT_SIGNATURES.iter().any(|signature| bytes.starts_with(signature))
}

fn idpf_key(identifier: &str) -> Vec<u8> {
    sha1_smol::Sha1::from(identifier.replace([' ', '\t', '\r', '\n'], "")).digest().bytes().to_vec()
}

/// The sixteen bytes of an identifier that is a UUID.
fn adobe_key(identifier: &str) -> Option<Vec<u8>> {
    let digits = identifier.trim().rsplit(':').next()?.replace('-', "");
    let uuid = u128::from_str_radix(&digits, 16).ok().filter(|_| digits.len() == 32)?;
    Some(uuid.to_be_bytes().to_vec())
}
