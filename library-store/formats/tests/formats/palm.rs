//! Writes Kindle books: a Palm database of a header, the text, tables and pictures.

pub const PICTURE: &[u8] = b"\x89PNG of a lamp";
pub const COVER: &[u8] = b"\xff\xd8\xff of a cover";

/// Where a header has the fields that are set here.
const FIRST_RESOURCE: usize = 0x6c;
const FLOWS: usize = 0xc0;
const CONTENTS: usize = 0xf4;
const FRAGMENTS: usize = 0xf8;
const SKELETONS: usize = 0xfc;
const HEADER_BYTES: usize = 0x118;

/// One half of a book: a header, and the records that are counted from it.
pub struct Half {
    header: Vec<u8>,
    statements: Vec<(u32, Vec<u8>)>,
    records: Vec<Vec<u8>>,
}

/// An entry of a table: its name, and its values in the order of the table's tags.
type Entry = (String, Vec<usize>);

impl Half {
    fn new(version: usize, text: &[u8]) -> Self {
        let mut half = Self { header: vec![0; HEADER_BYTES], statements: Vec::new(), records: Vec::new() };
        half.records = text.chunks(4096).map(packed).collect();
        half.header[1] = 2;
        half.header[9] = half.records.len() as u8;
        half.header[16..20].copy_from_slice(b"MOBI");
        for (at, value) in [(20, HEADER_BYTES - 16), (0x1c, 65_001), (0x24, version)] {
            half.set(at, value);
        }
        half.state(503, "Tides &amp; Lamps").state(100, "Lovell, Ada").state(524, "en").state(201, 1_u32.to_be_bytes())
    }

    /// HTML 3, whose links and contents lead to byte positions.
    pub fn mobi() -> Self {
        let text = |note: usize| {
            format!(
                "<html><head></head><body><h2>Dusk</h2><p height=\"1em\">The café lamp was lit.<a filepos={note:010}>1</a></p>\
                 <img recindex=\"00001\"/>{}<mbp:pagebreak/><h2>Notes</h2><p>With colza oil.</p></body></html>",
                "<p>A gull slept on the rail all night.</p>".repeat(150)
            )
        };
        let position = |words| text(0).find(words).unwrap();
        let mut half = Self::new(6, text(position("<p>With")).as_bytes());
        let entries = [("0".into(), vec![position("<h2>Dusk"), 0]), ("1".into(), vec![position("<h2>Notes"), 5])];
        half.add_table(CONTENTS, &[(1, 1), (3, 1)], &entries, b"\x84Dusk\x85Notes");
        half.with_pictures()
    }

    /// Two files, each a skeleton and a fragment, and a style sheet.
    pub fn kf8() -> Self {
        let skeleton =
            r#"<html><head><link rel="stylesheet" href="kindle:flow:0001?mime=text/css"/></head><body></body></html>"#;
        let fragments = [
            r#"<h1>Dusk</h1><p>The newer lamp was lit.<a href="kindle:pos:fid:0001:off:000000000E">1</a></p><img src="kindle:embed:0001?mime=image/png"/>"#,
            "<h1>Notes</h1><p>With colza oil.</p>",
        ];
        let mut text = String::new();
        let mut skeletons = Vec::new();
        let mut pieces = Vec::new();
        for (nth, fragment) in fragments.into_iter().enumerate() {
            skeletons.push((format!("SKEL{nth}"), vec![1, text.len(), skeleton.len()]));
            pieces.push(((text.len() + skeleton.find("</body>").unwrap()).to_string(), vec![0, fragment.len()]));
            text.extend([skeleton, fragment]);
        }
        let markup_end = text.len();
        text += "p { color: teal }";
        let mut half = Self::new(8, text.as_bytes());
        half.add_table(SKELETONS, &[(1, 1), (6, 2)], &skeletons, b"");
        half.add_table(FRAGMENTS, &[(6, 2)], &pieces, b"");
        let entries = [("0".into(), vec![0, 0, 0]), ("1".into(), vec![5, 1, 0])];
        half.add_table(CONTENTS, &[(3, 1), (6, 2)], &entries, b"\x84Dusk\x85Notes");
        half.add(FLOWS, [b"FDST".to_vec(), numbers(&[12, 2, 0, markup_end, markup_end, text.len()])].concat());
        half.with_pictures()
    }

    pub fn state(mut self, kind: u32, value: impl AsRef<[u8]>) -> Self {
        self.statements.push((kind, value.as_ref().to_vec()));
        self
    }

    pub fn with_drm(mut self) -> Self {
        self.header[13] = 2;
        self
    }

    pub fn bytes(self) -> Vec<u8> {
        database(self.into_records())
    }

    /// An old book with a newer copy after it.
    pub fn combined(self, newer: Self) -> Vec<u8> {
        let newer_header = self.records.len() as u32 + 2;
        let mut records = self.state(121, newer_header.to_be_bytes()).into_records();
        records.push(b"BOUNDARY".to_vec());
        records.extend(newer.into_records());
        database(records)
    }

    fn with_pictures(mut self) -> Self {
        self.add(FIRST_RESOURCE, PICTURE.to_vec());
        self.records.push(COVER.to_vec());
        self
    }

    fn set(&mut self, at: usize, value: usize) {
        self.header[at..at + 4].copy_from_slice(&numbers(&[value]));
    }

    fn add(&mut self, field: usize, record: Vec<u8>) {
        self.records.push(record);
        self.set(field, self.records.len());
    }

    /// `tags` are each tag's number and how many values it has. Every entry has them all.
    fn add_table(&mut self, field: usize, tags: &[(u8, u8)], entries: &[Entry], strings: &[u8]) {
        let mut head =
            [b"INDX".to_vec(), numbers(&[56, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1]), b"TAGX".to_vec()].concat();
        head.extend(numbers(&[12 + 4 * tags.len(), 1]));
        head.extend((0..).zip(tags).flat_map(|(bit, (tag, values))| [*tag, *values, 1 << bit, 0]));
        let mut body = Vec::new();
        let mut starts = b"IDXT".to_vec();
        for (name, values) in entries {
            starts.extend((28 + body.len() as u16).to_be_bytes());
            body.extend([&[name.len() as u8], name.as_bytes(), &[(1 << tags.len()) - 1]].concat());
            body.extend(values.iter().flat_map(|value| [(value >> 7) as u8, *value as u8 | 0x80]));
        }
        self.add(field, head);
        self.records
            .push([b"INDX".to_vec(), numbers(&[28, 0, 0, 0, 28 + body.len(), entries.len()]), body, starts].concat());
        self.records.push([strings, &[0]].concat());
    }

    fn into_records(self) -> Vec<Vec<u8>> {
        let mut header = [self.header, b"EXTH".to_vec(), numbers(&[0, self.statements.len()])].concat();
        for (kind, value) in self.statements {
            header.extend([numbers(&[kind as usize, value.len() + 8]), value].concat());
        }
        [vec![header], self.records].concat()
    }
}

fn database(records: Vec<Vec<u8>>) -> Vec<u8> {
    let mut file = [&b"Tides"[..], &[0; 55], b"BOOKMOBI", &[0; 8], &(records.len() as u16).to_be_bytes()].concat();
    let mut start = file.len() + 8 * records.len();
    for record in &records {
        file.extend(numbers(&[start, 0]));
        start += record.len();
    }
    [file, records.concat()].concat()
}

fn numbers(values: &[usize]) -> Vec<u8> {
    values.iter().flat_map(|value| (*value as u32).to_be_bytes()).collect()
}

/// A book from before headers had fields. Its header ends in `rest`, which starts with the kind of encryption.
pub fn palm_doc(text: &str, rest: &[u8]) -> Vec<u8> {
    database(vec![[&[0, 2, 0, 0, 0, 0, 0, 0, 0, 1, 16, 0], rest].concat(), packed(text.as_bytes())])
}

/// PalmDOC's compression, with each of its four codes.
fn packed(text: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    let mut at = 0;
    while at < text.len() {
        let repeats =
            |distance: &usize| text.get(at..at + 10) == Some(&text[at - distance..text.len().min(at - distance + 10)]);
        let (codes, length) = match (&text[at..], (10..=at.min(100)).find(repeats)) {
            (_, Some(distance)) => ((0x8000 | (distance as u16) << 3 | 7).to_be_bytes().to_vec(), 10),
            ([b' ', next @ 0x40..=0x7f, ..], _) => (vec![next | 0x80], 2),
            ([plain @ 9..=0x7f, ..], _) => (vec![*plain], 1),
            _ => (vec![1, text[at]], 1),
        };
        packed.extend(codes);
        at += length;
    }
    packed
}
