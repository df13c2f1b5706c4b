//! Finds a file by any spelling of its path that a book might use.

use std::collections::HashMap;

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, IBM866, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;

use crate::href::{self, Href};

/// Zip tools that predate UTF-8 write names in the system's code page, and do not say which.
const CODE_PAGES: [&Encoding; 7] = [WINDOWS_1252, SHIFT_JIS, GBK, BIG5, EUC_KR, IBM866, WINDOWS_1251];

/// The letters of the DOS code page 437 from 0x80 on, which is zip's own default and which `encoding_rs` lacks.
const DOS_LETTERS: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑ";

/// The forgiving half of path look-up: the exact half is the archive's own map.
#[derive(Default)]
pub(super) struct Spellings {
    by_path: HashMap<String, Href>,
    /// `None` where several files share a name.
    by_file_name: HashMap<String, Option<Href>>,
}

impl Spellings {
    pub(super) fn add(&mut self, href: &Href, raw_name: &[u8]) {
        let mut spellings = vec![href.as_str().to_owned()];
        if str::from_utf8(raw_name).is_err() {
            let decode = |page: &'static Encoding| page.decode_without_bom_handling(raw_name).0.into_owned();
            spellings.extend(CODE_PAGES.map(decode));
            spellings.push(raw_name.iter().map(|byte| dos_letter(*byte)).collect());
        }
        for spelling in spellings {
            let key = fold(&spelling);
            let named = self.by_file_name.entry(href::file_name(&key).to_owned()).or_insert(Some(href.clone()));
            named.take_if(|other| other != href);
            self.by_path.entry(key).or_insert_with(|| href.clone());
        }
    }

    /// The file whose path differs from this one only in case, escapes or the composition of accents.
    pub(super) fn by_path(&self, path: &str) -> Option<&Href> {
        self.by_path.get(&fold(path))
    }

    /// The only file with this path's last part, in whichever folder.
    pub(super) fn by_file_name(&self, path: &str) -> Option<&Href> {
        self.by_file_name.get(href::file_name(&fold(path)))?.as_ref()
    }
}

fn dos_letter(byte: u8) -> char {
    byte.checked_sub(0x80).and_then(|index| DOS_LETTERS.chars().nth(index.into())).unwrap_or(byte.into())
}

fn fold(path: &str) -> String {
    let path = href::join("", percent_decode_str(path).decode_utf8_lossy().trim());
    if path.is_ascii() { path.to_ascii_lowercase() } else { path.to_lowercase().nfc().collect() }
}
