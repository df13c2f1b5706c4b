//! The record that starts a book: how its text is stored, where its other records are, and what it says of itself.

use encoding_rs::WINDOWS_1252;
use octavo_publication::{Direction, Layout, Metadata, escape, plain_text};

use super::records::{Records, number};
use crate::sandbox::{Fault, damaged};

/// In place of a record's number, this means that there is none.
const NONE: usize = 0xffff_ffff;
const UTF_8: usize = 65_001;
/// Of the key in the oldest encrypted books, whose headers have no fields.
const KEY_END: usize = 30;

/// Where the header keeps each thing that is read from it.
#[derive(Clone, Copy)]
pub(super) enum Field {
    Encoding = 0x1c,
    Version = 0x24,
    TitleStart = 0x54,
    TitleLength = 0x58,
    FirstResource = 0x6c,
    Huffman = 0x70,
    HuffmanCount = 0x74,
    Flows = 0xc0,
    Trailers = 0xf0,
    Contents = 0xf4,
    Fragments = 0xf8,
    Skeletons = 0xfc,
    Guide = 0x104,
}

/// The kinds of statement in the EXTH block after it.
#[derive(Clone, Copy)]
pub(super) enum Statement {
    Author = 100,
    Publisher = 101,
    Description = 103,
    Isbn = 104,
    Subject = 105,
    Date = 106,
    Asin = 113,
    Kf8Header = 121,
    FixedLayout = 122,
    Resolution = 126,
    Cover = 201,
    Title = 503,
    Language = 524,
    WritingMode = 525,
    Progression = 527,
}

pub(super) struct Header {
    /// Its own record, from which the others are counted.
    pub first: usize,
    bytes: Vec<u8>,
    /// Where its fields end. A PalmDOC has none.
    length: usize,
}

impl Header {
    pub(super) fn read(records: &Records, first: usize) -> Result<Self, Fault> {
        let bytes = records.read(first)?;
        if bytes.len() < 16 {
            return Err(damaged("its header is cut short"));
        }
        let stated = number(&bytes, 20, 4).filter(|_| bytes[16..].starts_with(b"MOBI"));
        Ok(Self { first, length: stated.map_or(0, |length| length.saturating_add(16)), bytes })
    }

    /// The header of the KF8 book in the second half of a combined file.
    pub(super) fn newer_half(&self, records: &Records) -> Option<Self> {
        Self::read(records, self.stated_number(Statement::Kf8Header)?).ok().filter(Self::is_kf8)
    }

    pub(super) fn compression(&self) -> usize {
        number(&self.bytes, 0, 2).unwrap_or(0)
    }

    pub(super) fn text_records(&self) -> std::ops::RangeInclusive<usize> {
        self.first + 1..=self.first + number(&self.bytes, 8, 2).unwrap_or(0)
    }

    /// A plain PalmDOC keeps its reader's place in the same bytes, and has no room after them for a key.
    pub(super) fn is_encrypted(&self) -> bool {
        matches!(number(&self.bytes, 12, 2), Some(1 | 2)) && self.bytes.len() >= KEY_END
    }

    pub(super) fn has_fields(&self) -> bool {
        self.length > 0
    }

    pub(super) fn is_kf8(&self) -> bool {
        self.field(Field::Version) == Some(8)
    }

    pub(super) fn field(&self, field: Field) -> Option<usize> {
        number(&self.bytes, field as usize, 4).filter(|value| field as usize + 4 <= self.length && *value != NONE)
    }

    /// The record that a field names.
    pub(super) fn record(&self, field: Field) -> Option<usize> {
        self.field(field).filter(|index| *index > 0)?.checked_add(self.first)
    }

    pub(super) fn decode(&self, bytes: &[u8]) -> String {
        match self.field(Field::Encoding) {
            Some(UTF_8) => String::from_utf8_lossy(bytes).into_owned(),
            _ => WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned(),
        }
    }

    fn statements(&self, kind: Statement) -> impl Iterator<Item = &[u8]> {
        let block = self.bytes.get(self.length..).filter(|block| block.starts_with(b"EXTH")).unwrap_or_default();
        let mut rest = block.get(12..).unwrap_or_default();
        let all = (0..number(block, 8, 4).unwrap_or(0)).map_while(move |_| {
            let (statement, after) = rest.split_at_checked(number(rest, 4, 4)?)?;
            rest = after;
            Some((number(statement, 0, 4)?, statement.get(8..)?))
        });
        all.filter_map(move |(found, value)| (found == kind as usize).then_some(value))
    }

    pub(super) fn stated_number(&self, kind: Statement) -> Option<usize> {
        number(self.statements(kind).next()?, 0, 4).filter(|value| *value != NONE)
    }

    fn all_stated(&self, kind: Statement) -> impl Iterator<Item = String> {
        self.statements(kind).map(|value| self.line(value)).filter(|value| !value.is_empty())
    }

    pub(super) fn stated(&self, kind: Statement) -> Option<String> {
        self.all_stated(kind).next()
    }

    /// Some tools write entities here, and others a bare `<` or `&`.
    pub(super) fn line(&self, bytes: &[u8]) -> String {
        plain_text(&escape(&self.decode(bytes)).replace("&amp;", "&"))
    }

    pub(super) fn metadata(&self, records: &Records) -> Metadata {
        let own_title = || {
            let title = self.bytes.get(self.field(Field::TitleStart)?..)?.get(..self.field(Field::TitleLength)?)?;
            Some(self.line(title)).filter(|title| !title.is_empty())
        };
        let split = |kind| -> Vec<String> {
            let lists = self.all_stated(kind).map(|list| list.split(';').map(str::to_owned).collect::<Vec<_>>());
            lists.flatten().collect()
        };
        let mut metadata = Metadata::default();
        let short_title = || self.line(&records.name).replace('_', " ");
        metadata.title = self.stated(Statement::Title).or_else(own_title).unwrap_or_else(short_title);
        let authors = split(Statement::Author).into_iter().filter(|name| name != "Unknown");
        metadata.authors = authors.map(|name| crate::names::author(&name)).collect();
        metadata.subjects = split(Statement::Subject);
        metadata.publisher = self.stated(Statement::Publisher);
        metadata.description =
            self.statements(Statement::Description).next().map(|html| plain_text(&self.decode(html)));
        // calibre dates a book of unknown date to the year 101.
        metadata.published = self.stated(Statement::Date).filter(|date| !date.starts_with("0101"));
        metadata.identifier = self.stated(Statement::Isbn).or_else(|| self.stated(Statement::Asin));
        metadata.language = self.stated(Statement::Language);
        metadata.direction = match self.stated(Statement::Progression).as_deref() {
            Some("rtl") => Direction::Rtl,
            Some("ltr") => Direction::Ltr,
            _ if self.stated(Statement::WritingMode).is_some_and(|mode| mode.ends_with("-rl")) => Direction::Rtl,
            _ => Direction::of_language(metadata.language.as_deref().unwrap_or_default()),
        };
        if self.is_kf8() && self.stated(Statement::FixedLayout).as_deref() == Some("true") {
            metadata.layout = Layout::Fixed;
        }
        metadata
    }
}
