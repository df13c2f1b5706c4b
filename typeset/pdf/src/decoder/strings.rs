//! A PDF's text strings.

use hayro::hayro_syntax::object::{self, Dict};
use octavo_publication::one_line;

/// Where PDFDocEncoding differs from Latin-1: from 0x80 to 0xA0.
const UPPER: &str = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\u{fffd}€";

/// The string under a key as one line, unless that is empty.
pub fn line(dictionary: &Dict, key: &str) -> Option<String> {
    Some(one_line(&decode(&dictionary.get::<object::String>(key)?))).filter(|line| !line.is_empty())
}

pub fn decode(bytes: &[u8]) -> String {
    let utf_16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    match bytes {
        [0xfe, 0xff, rest @ ..] => utf_16(rest, u16::from_be_bytes),
        [0xff, 0xfe, rest @ ..] => utf_16(rest, u16::from_le_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] => String::from_utf8_lossy(rest).into_owned(),
        // Many producers write UTF-8 with no mark, and nothing else is valid as that by chance.
        _ => String::from_utf8(bytes.to_vec()).unwrap_or_else(|_| bytes.iter().copied().map(character).collect()),
    }
}

fn character(byte: u8) -> char {
    byte.checked_sub(0x80).and_then(|index| UPPER.chars().nth(index.into())).unwrap_or(byte.into())
}
