//! Refuses fonts that would make their decoders ask for gigabytes, which no `catch_unwind` can survive.

/// A web font that unpacks to more than this is refused.
const LARGEST_UNPACKED: u64 = 64 << 20;
/// In pixels. Emoji have 160 or so.
pub(crate) const LARGEST_GLYPH_BITMAP: u32 = 512;
/// Of one glyph in several colours.
const MOST_LAYERS: u16 = 512;

/// The bytes of a TTF or OTF font, from those or from WOFF or WOFF2.
pub(super) fn unpack(bytes: Vec<u8>) -> Option<Vec<u8>> {
    let font = match bytes.get(..4)? {
        b"wOFF" | b"wOF2" if u64::from(u32_at(&bytes, 16)?) > LARGEST_UNPACKED => return None,
        b"wOFF" if woff_table_bytes(&bytes)? > LARGEST_UNPACKED => return None,
        b"wOFF" => wuff::decompress_woff1(&bytes).ok()?,
        b"wOF2" => wuff::decompress_woff2(&bytes).ok()?,
        _ => bytes,
    };
    let face = swash::FontRef::from_index(&font, 0)?;
    let table = |tag: &[u8; 4]| face.table(u32::from_be_bytes(*tag)).unwrap_or_default();
    let is_greedy =
        has_vast_bitmap(table(b"sbix")) || has_vast_bitmap(table(b"CBDT")) || has_too_many_layers(table(b"COLR"));
    (!is_greedy).then_some(font)
}

/// What the tables say that they unpack to, which need not be what the header says.
fn woff_table_bytes(woff: &[u8]) -> Option<u64> {
    const HEADER: usize = 44;
    const ENTRY: usize = 20;
    let entries = (0..usize::from(u16_at(woff, 12)?)).map(|number| HEADER + number * ENTRY);
    // A table that is not compressed is copied at its stored length.
    entries.map(|entry| Some(u64::from(u32_at(woff, entry + 8)?.max(u32_at(woff, entry + 12)?)))).sum()
}

/// Looks at the header of every PNG picture in a table.
fn has_vast_bitmap(table: &[u8]) -> bool {
    let headers = table.windows(16).filter(|chunk| chunk.starts_with(b"\0\0\0\x0dIHDR"));
    headers.flat_map(|header| [u32_at(header, 8), u32_at(header, 12)]).any(|side| side > Some(LARGEST_GLYPH_BITMAP))
}

fn has_too_many_layers(table: &[u8]) -> bool {
    const RECORD: usize = 6;
    let Some((count, first)) = u16_at(table, 2).zip(u32_at(table, 4)) else { return false };
    let records = table.get(first as usize..).unwrap_or_default().chunks(RECORD).take(count.into());
    records.map(|record| u16_at(record, 4)).any(|layers| layers > Some(MOST_LAYERS))
}

fn u16_at(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_be_bytes(*bytes.get(at..)?.first_chunk()?))
}

fn u32_at(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn font_with(tag: &[u8; 4], table: &[u8]) -> Vec<u8> {
        let length = (table.len() as u32).to_be_bytes();
        [&[0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0][..], tag, &[0, 0, 0, 0, 0, 0, 0, 28], &length, table].concat()
    }

    #[test]
    fn a_woff_is_judged_by_its_tables_and_not_by_its_header() {
        let mut woff = vec![0; 64];
        woff[..4].copy_from_slice(b"wOFF");
        woff[13] = 1;
        woff[56..60].fill(0xff);
        assert_eq!(woff_table_bytes(&woff), Some(u32::MAX.into()));
        assert_eq!(unpack(woff), None);
    }

    #[test]
    fn a_font_with_a_vast_picture_or_endless_layers_is_refused() {
        let picture = |side: u32| [&b"\0\0\0\x0dIHDR"[..], &side.to_be_bytes(), &side.to_be_bytes()].concat();
        assert!(unpack(font_with(b"sbix", &picture(160))).is_some());
        assert!(unpack(font_with(b"sbix", &picture(100_000))).is_none());
        let layers = |count: u16| [&[0, 0, 0, 1, 0, 0, 0, 8, 0, 1, 0, 0][..], &count.to_be_bytes()].concat();
        assert!(unpack(font_with(b"COLR", &layers(40))).is_some());
        assert!(unpack(font_with(b"COLR", &layers(60_000))).is_none());
    }
}
