//! dictd dictionaries, articles' formatting, the order of languages, and adding a dictionary.

use std::fs;
use std::io::Write;
use std::path::Path;

use octavo_library_store::{Article, FileKind, Style};

use crate::desk::*;
use crate::dictionaries::{gzip, write};

const HARBOUR: &str = "harbour
    n 1: a sheltered port where ships can take on or discharge cargo
         [syn: {sea port}, {harbour}]
    2: a place of refuge; \"a safe harbour\"
    v 1: secretly shelter
";

fn write_dictd(folder: &Path, file: &str, name: &str, entries: &[(&str, &str)]) {
    let digits = |number: usize| {
        let digit =
            |value: usize| char::from(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[value % 64]);
        String::from_iter([digit(number / 64), digit(number)])
    };
    let about = format!("00-database-short\n     {name}\n");
    let mut index = String::new();
    let mut articles = String::new();
    for (word, article) in [&[("00-database-short", about.as_str())], entries].concat() {
        index += &format!("{word}\t{}\t{}\n", digits(articles.len()), digits(article.len()));
        articles += article;
    }
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join(format!("{file}.index")), index + "a damaged line\n").unwrap();
    fs::write(folder.join(format!("{file}.dict.dz")), gzip(articles.as_bytes())).unwrap();
}

/// A line for each paragraph, with Markdown's signs for its styles.
fn shown(article: &Article) -> Vec<String> {
    let run = |run: &octavo_library_store::Run| match (&run.link, run.style) {
        (Some(link), _) => format!("[{}]({link})", run.text),
        (None, Style::Bold) => format!("**{}**", run.text),
        (None, Style::Italic) => format!("_{}_", run.text),
        _ => run.text.clone(),
    };
    let paragraphs = article.paragraphs.iter();
    paragraphs
        .map(|it| format!("{}{}|{}", ">".repeat(it.depth), it.marker, it.runs.iter().map(run).collect::<String>()))
        .collect()
}

fn tar(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut archive = Vec::new();
    let mut add = |name: &str, kind: u8, bytes: &[u8]| {
        let mut header = [0; 512];
        header[..name.len()].copy_from_slice(name.as_bytes());
        header[124..135].copy_from_slice(format!("{:011o}", bytes.len()).as_bytes());
        header[156] = kind;
        header[257..262].copy_from_slice(b"ustar");
        archive.extend([&header[..], bytes].concat());
        archive.resize(archive.len().next_multiple_of(512), 0);
    };
    add("link.ifo", b'2', b"");
    for (name, bytes) in files {
        add("././@LongLink", b'L', name.as_bytes());
        add("cut short", b'0', bytes);
    }
    [archive, vec![0; 1024]].concat()
}

/// The files of a dictionary, under paths that try to lead outside, and one that is no part of it.
fn loose_files(desk: &Desk) -> Vec<(String, Vec<u8>)> {
    write(&desk.home.join("loose"), "Tiny", "sametypesequence=m", &[("lamp", b"A light.")]);
    let files = tree(&desk.home.join("loose")).into_iter();
    let files = files.map(|(path, bytes)| (format!("../../{}", path.file_name().unwrap().display()), bytes));
    files.chain([("../../install.sh".into(), b"exit".into())]).collect()
}

#[test]
fn a_dictd_article_is_unwrapped_into_senses_with_links_and_examples() {
    let desk = Desk::new();
    write_dictd(&desk.home, "wn", "WordNet", &[("harbour", HARBOUR)]);
    assert!(desk.library.dictionaries().is_empty());
    desk.library.use_dictionaries_in(vec![desk.home.clone(), desk.home.join(".")]);
    let articles = desk.library.dictionaries().articles("Harbours,", None).unwrap();
    assert_eq!((articles.len(), articles[0].dictionary.as_str()), (1, "WordNet"));
    let expected = [
        "|_noun_",
        "1.|a sheltered port where ships can take on or discharge cargo syn: [sea port](sea port), harbour",
        "2.|a place of refuge; _“a safe harbour”_",
        "|_verb_",
        "1.|secretly shelter",
    ];
    assert_eq!(shown(&articles[0]), expected);
}

#[test]
fn markup_keeps_its_styles_and_lists_and_only_links_to_words() {
    let desk = Desk::new();
    let html = "<h1>lamp</h1><i>n.</i><ol><li><p>A <b>light</b>\x1b.</p><ul><li>See <a href='bword://oil%20lamp#n'>oil</a></ul>\
                <li><a href='https://example.org/'>Web</a> <a href='file:///etc/passwd'>file</a></ol><script>x</script>";
    write(&desk.folders.dictionaries(), "A", "sametypesequence=h", &[("lamp", html.as_bytes())]);
    write(
        &desk.folders.dictionaries(),
        "B",
        "sametypesequence=x",
        &[("lamp", b"<k>lamp</k>\n<ex>Lit.</ex> <kref>wick</kref>")],
    );
    let articles = desk.library.dictionaries().articles("lamp", None).unwrap();
    assert_eq!(shown(&articles[0]), ["|_n._", "1.|A **light**.", ">•|See [oil](oil lamp)", "2.|Web file"]);
    assert_eq!(shown(&articles[1]), ["|_Lit._ [wick](wick)"]);
}

#[test]
fn the_books_language_comes_first_and_others_only_if_it_has_nothing() {
    let desk = Desk::new();
    let folder = desk.folders.dictionaries();
    write(&folder, "Anon", "sametypesequence=m", &[("pain", b"-")]);
    write(&folder, "Duden", "sametypesequence=m\nlang=de-de", &[("pain", b"-"), ("brot", b"-")]);
    write_dictd(&folder, "freedict-fra-eng", "FreeDict", &[("pain", "bread")]);
    write_dictd(&folder, "wn", "WordNet", &[("pain", "hurt"), ("go", "move"), ("be", "exist"), ("wa", "Washington")]);
    let order = |word, language| -> Vec<String> {
        let articles = desk.library.dictionaries().articles(word, language).unwrap();
        articles.iter().map(|article| format!("{} {}", article.dictionary, article.headword)).collect()
    };
    assert_eq!(order("pain", Some("fr-CA")), ["FreeDict pain", "Anon pain"]);
    assert_eq!(order("pains", Some("eng")), ["WordNet pain", "Anon pain"]);
    assert_eq!((order("Brot", Some("en")), order("pain", None).len()), (vec!["Duden brot".to_owned()], 4));
    assert_eq!([order("went", Some("en")), order("Was", Some("en"))], [["WordNet go"], ["WordNet be"]]);
}

#[test]
fn a_dictionary_is_added_from_any_archive_its_folder_or_one_of_its_files() {
    let files = loose_files(&Desk::new());
    let plain = tar(&files);
    let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    bzip2.write_all(&plain).unwrap();
    let mut xz = lzma_rust2::XzWriter::new(Vec::new(), lzma_rust2::XzOptions::with_preset(0)).unwrap();
    xz.write_all(&plain).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&plain[..], ruzstd::encoding::CompressionLevel::Fastest);
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in &files {
        zip.start_file(name, zip::write::SimpleFileOptions::DEFAULT).unwrap();
        zip.write_all(bytes).unwrap();
    }
    let archives =
        [gzip(&plain), bzip2.finish().unwrap(), xz.finish().unwrap(), zstd, zip.finish().unwrap().into_inner(), plain];
    let sources = archives.map(|bytes| ("download", bytes)).into_iter();
    for (name, bytes) in sources.chain([("loose", vec![]), ("loose/Tiny.ifo", vec![]), ("loose/Tiny.dict", vec![])]) {
        let desk = Desk::new();
        loose_files(&desk);
        fs::write(desk.home.join("download"), bytes).unwrap();
        let source = desk.home.join(name);
        assert_eq!(FileKind::of(&source), FileKind::Dictionary);
        for _ in 0..2 {
            let added = desk.library.add_dictionary(&source).unwrap();
            assert!(added[0].name == "Tiny" && added[0].path.is_file() && added == desk.library.dictionaries().list());
        }
        assert_eq!(desk.library.dictionaries().look_up("lamps").unwrap()[0].text, "A light.");
        assert_eq!(tree(&desk.folders.dictionaries()).len(), 3);
        assert!(!desk.folders.data.join("install.sh").exists());
    }
}

#[test]
fn an_archive_that_holds_no_sound_dictionary_is_refused_by_name_and_leaves_nothing() {
    let desk = Desk::new();
    let mut files = loose_files(&desk);
    let whole = gzip(&tar(&files));
    let cases = [
        (whole[..whole.len() / 2].to_vec(), "cut short"),
        (gzip(&tar(&files[3..])), "holds no StarDict or dictd dictionary"),
        (gzip(&tar(&files[1..])), "tiny.ifo: its .dict file is missing"),
        (gzip(&[b'x'; 600]), "not a tar archive"),
        (b"Plain words.".to_vec(), "not a zip or tar archive"),
    ];
    files[1].1.truncate(6);
    let archive = desk.home.join("a.tar.gz");
    for (bytes, cause) in cases.into_iter().chain([(tar(&files), "tiny.idx: the list of words is damaged")]) {
        fs::write(&archive, bytes).unwrap();
        let message = desk.library.add_dictionary(&archive).unwrap_err().to_string();
        assert!(message.contains("a.tar.gz: ") && message.contains(cause), "{message}");
        assert!(tree(&desk.folders.dictionaries()).is_empty());
    }
}

#[test]
fn damage_to_an_archive_an_index_or_an_article_gives_an_error_or_printable_text() {
    let desk = Desk::new();
    write_dictd(&desk.home, "wn", "WordNet", &[("harbour", HARBOUR)]);
    let articles = format!("00-database-short\n     WordNet\n{HARBOUR}").into_bytes();
    let sound =
        tar(&[("wn.index".into(), fs::read(desk.home.join("wn.index")).unwrap()), ("wn.dict".into(), articles)]);
    let used: Vec<usize> = (0..sound.len()).filter(|at| sound[*at] != 0).collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..150 {
        let mut bytes = sound.clone();
        for _ in 0..3 {
            bytes[used[random.usize(..used.len())]] = b"{}[]\"\n\t\0\x1b\xff7/"[random.usize(..12)];
        }
        fs::write(desk.home.join("a.tar"), bytes).unwrap();
        let _it_may_be_refused = desk.library.add_dictionary(&desk.home.join("a.tar"));
    }
    let articles = desk.library.dictionaries().articles("harbour", None).unwrap();
    assert!(articles.len() > 20 && articles.iter().flat_map(shown).all(|line| !line.contains(char::is_control)));
}
