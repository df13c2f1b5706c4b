//! StarDict dictionaries, built here in each of their forms.

use std::fs;
use std::io::Write;
use std::path::Path;

use flate2::{Compress, Compression, FlushCompress};
use octavo_library_store::Dictionaries;

pub fn write(folder: &Path, name: &str, facts: &str, entries: &[(&str, &[u8])]) {
    let mut index = Vec::new();
    let mut articles = Vec::<u8>::new();
    let offset_bytes = if facts.contains("idxoffsetbits=64") { 8 } else { 4 };
    for (word, article) in entries {
        let offset = (articles.len() as u64).to_be_bytes();
        let size = (article.len() as u32).to_be_bytes();
        index.extend([word.as_bytes(), &[0], &offset[8 - offset_bytes..], &size].concat());
        articles.extend(*article);
    }
    let ifo = format!("\u{feff}StarDict's dict ifo file\r\nversion=3.0.0\r\nbookname={name}\r\n{facts}\r\n");
    fs::create_dir_all(folder).unwrap();
    for (ending, bytes) in [("ifo", ifo.into_bytes()), ("idx", index), ("dict", articles)] {
        fs::write(folder.join(format!("{name}.{ending}")), bytes).unwrap();
    }
}

/// Puts a compressed file in the place of a plain one.
fn pack(path: &Path, ending: &str, packer: fn(&[u8]) -> Vec<u8>) {
    fs::write(path.with_added_extension(ending), packer(&fs::read(path).unwrap())).unwrap();
    fs::remove_file(path).unwrap();
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::GzBuilder::new().filename("plain").write(Vec::new(), Compression::fast());
    encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap()
}

/// With chunks of 10 bytes, so that articles span them.
fn dictzip(bytes: &[u8]) -> Vec<u8> {
    let mut deflater = Compress::new(Compression::fast(), false);
    let mut body = Vec::with_capacity(4096);
    let count = bytes.chunks(10).len();
    let mut table = vec![6 + 2 * count, 1, 10, count];
    for chunk in bytes.chunks(10) {
        let before = body.len();
        deflater.compress_vec(chunk, &mut body, FlushCompress::Full).unwrap();
        table.push(body.len() - before);
    }
    deflater.compress_vec(&[], &mut body, FlushCompress::Finish).unwrap();
    let table: Vec<u8> = table.into_iter().flat_map(|number| (number as u16).to_le_bytes()).collect();
    let header = [0x1f, 0x8b, 8, 4, 0, 0, 0, 0, 0, 3, table.len() as u8 + 2, 0, b'R', b'A'];
    [&header[..], &table, &body, &[0; 8]].concat()
}

fn look_up(folder: &Path, word: &str) -> Vec<String> {
    let found = Dictionaries::open(folder).look_up(word).unwrap();
    found.into_iter().map(|found| format!("{} {}: {}", found.dictionary, found.headword, found.text)).collect()
}

const WORDS: [(&str, &[u8]); 3] =
    [("Polish", b"Of Poland."), ("polish", b"To rub until\nit <shines>."), ("café", b"A coffee house.")];

#[test]
fn every_packing_gives_the_same_articles() {
    let root = tempfile::tempdir().unwrap();
    for name in ["plain", "dictzip", "gzip"] {
        let folder = root.path().join(name);
        let bits = if name == "gzip" { 64 } else { 32 };
        write(&folder.join("inner"), "D", &format!("sametypesequence=m\nidxoffsetbits={bits}"), &WORDS);
        if name != "plain" {
            pack(&folder.join("inner/D.idx"), "gz", gzip);
            pack(&folder.join("inner/D.dict"), "dz", if name == "gzip" { gzip } else { dictzip });
        }
        assert_eq!(look_up(&folder, "“CAFE,”"), ["D café: A coffee house."], "{name}");
        assert_eq!(look_up(&folder, "polish"), ["D polish: To rub until\nit <shines>.", "D Polish: Of Poland."]);
    }
}

#[test]
fn a_word_is_found_by_a_synonym_or_its_stem() {
    let root = tempfile::tempdir().unwrap();
    let words =
        ["go", "hop", "hope", "sing", "singe", "city", "wolf", "box", "homme", "whale", "happy", "lie", "cheval"];
    write(root.path(), "D", "sametypesequence=m", &words.map(|word| (word, &b"-"[..])));
    fs::write(root.path().join("D.syn"), b"went\0\0\0\0\0astray\0\0\0\0\x63").unwrap();
    let cases = "went go, going go, hoping hope, hopped hop, singing sing, cities city, wolves wolf, boxes box, \
                 l’homme homme, Whale’s whale, whales' whale, happiest happy, lying lie, chevaux cheval";
    for (word, stem) in cases.split(", ").filter_map(|case| case.split_once(' ')) {
        assert_eq!(look_up(root.path(), word), [format!("D {stem}: -")], "{word}");
    }
    for word in ["astray", "", "'", "ééing"] {
        assert_eq!(look_up(root.path(), word), [""; 0], "{word}");
    }
}

#[test]
fn markup_becomes_plain_text_and_the_closest_match_comes_first() {
    let root = tempfile::tempdir().unwrap();
    let html =
        b"<style>b{}</style><h1>lamp</h1><b>n.</b>\n a light&nbsp;&amp; \x1b<ol><li>oil<li>gas</ol><script>x</script>";
    write(root.path(), "A", "sametypesequence=h", &[("lamp", html)]);
    write(root.path(), "B", "sametypesequence=tx", &[("lamps", b"lamps\0<tr>x</tr>\n<abr>pl.</abr>")]);
    write(root.path(), "C", "", &[("lamps", b"W\0\0\0\x02\0\0gTwo <i>or</i>\nmore\0rimg:a.png\0")]);
    assert_eq!(
        look_up(root.path(), "lamps"),
        ["B lamps: [lamps]\n[x]\npl.", "C lamps: Two or\nmore", "A lamp: n. a light\u{a0}&\n• oil\n• gas"]
    );
}

#[test]
fn a_broken_dictionary_is_named_and_costs_only_itself() {
    let root = tempfile::tempdir().unwrap();
    assert!(Dictionaries::open(&root.path().join("absent")).is_empty());
    for name in ["A", "B", "C", "D"] {
        write(root.path(), name, "sametypesequence=m", &WORDS);
    }
    fs::write(root.path().join("A.ifo"), "DVDVIDEO").unwrap();
    fs::remove_file(root.path().join("B.dict")).unwrap();
    fs::write(root.path().join("C.idx"), b"word\0\0\0").unwrap();
    fs::write(root.path().join("D.dict"), "Of Poland.").unwrap();
    let dictionaries = Dictionaries::open(root.path());
    let mut said: Vec<String> = dictionaries.problems().iter().map(ToString::to_string).collect();
    said.push(dictionaries.look_up("café").unwrap_err().to_string());
    let causes =
        ["A.ifo: it does not", "B.ifo: its .dict file is missing", "C.idx: the list", "D.dict: the dictionary"];
    assert!(said.len() == 4 && said.iter().zip(causes).all(|(said, cause)| said.contains(cause)), "{said:?}");
    assert_eq!(look_up(root.path(), "polish"), ["D Polish: Of Poland."]);
}

#[test]
fn damage_to_any_byte_gives_an_error_or_printable_text() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), "D", "sametypesequence=mh", &WORDS);
    pack(&root.path().join("D.dict"), "dz", dictzip);
    for path in ["D.idx", "D.dict.dz"].map(|name| root.path().join(name)) {
        let sound = fs::read(&path).unwrap();
        for (at, byte) in (0..sound.len()).flat_map(|at| [(at, 0), (at, 0xff)]) {
            fs::write(&path, [&sound[..at], &[byte], &sound[at + 1..]].concat()).unwrap();
            match Dictionaries::open(root.path()).look_up("polish") {
                Ok(found) => assert!(found.iter().all(|found| !found.text.contains(|c| c < ' ' && c != '\n'))),
                Err(error) => assert!(error.to_string().contains("D.dict.dz: "), "{error}"),
            }
        }
        fs::write(&path, sound).unwrap();
    }
}

#[test]
fn the_names_of_sounds_and_pictures_are_left_out() {
    let root = tempfile::tempdir().unwrap();
    let xdxf = b"<k>lamp</k>\n<rref>lamp.wav</rref>\n<tr>lamp</tr> <RREF type=\"image/png\">a.png</RREF>a light\
                 <rref lctn=\"b.ogg\"/>, <rref>c.mp3\nsee <kref>wick</kref>";
    write(root.path(), "A", "sametypesequence=x", &[("lamp", xdxf)]);
    write(root.path(), "B", "sametypesequence=h", &[("lamp", b"<audio><a href='d.ogg'>d.ogg</a></audio>A light.")]);
    assert_eq!(look_up(root.path(), "lamp"), ["A lamp: [lamp] a light,\nsee wick", "B lamp: A light."]);
}

#[test]
fn a_dictionary_past_a_limit_is_refused_by_name_or_cut() {
    let root = tempfile::tempdir().unwrap();
    for name in ["A", "B"] {
        write(root.path(), name, "sametypesequence=m", &WORDS);
    }
    write(root.path(), "C", "", &[("lamp", &b"mx\0".repeat(1_000_000))]);
    fs::File::options().append(true).open(root.path().join("A.ifo")).unwrap().set_len(2 << 20).unwrap();
    fs::File::create(root.path().join("B.syn")).unwrap().set_len(5 * 20_000_000).unwrap();
    let dictionaries = Dictionaries::open(root.path());
    let said: Vec<String> = dictionaries.problems().iter().map(ToString::to_string).collect();
    assert!(said[0].contains("A.ifo: it is over the limit of 1 MiB"), "{said:?}");
    assert!(said[1].contains("B.idx: it is over the limit of 20000000 words"), "{said:?}");
    assert_eq!(dictionaries.look_up("lamp").unwrap()[0].text.lines().count(), 100);
}
