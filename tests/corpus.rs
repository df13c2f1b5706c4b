//! Real books, checked from outside by the corpus's own checker, and those of the W3C's tests that a program can judge.

use std::path::PathBuf;
use std::process::Command;

use image::RgbImage;
use serde_json::{Value, json};

fn corpus() -> PathBuf {
    std::env::var_os("OCTAVO_CORPUS").expect("OCTAVO_CORPUS names the corpus").into()
}

fn check(folder: &str) {
    let corpus = corpus();
    let mut checker = Command::new("python3");
    checker.arg(corpus.join("check-books")).arg(env!("CARGO_BIN_EXE_octavo")).arg(corpus.join(folder));
    let output = checker.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
}

#[needs::corpus]
#[test]
fn real_books_are_whole() {
    check("books");
}

#[needs::corpus]
#[test]
fn odd_books_open_or_are_refused_for_the_right_reason() {
    check("odd-books");
}

struct W3c {
    folder: PathBuf,
    scratch: tempfile::TempDir,
}

impl W3c {
    fn new() -> Self {
        Self { folder: corpus().join("w3c"), scratch: tempfile::tempdir().unwrap() }
    }

    /// What the command prints, or else its complaint.
    fn run(&self, command: &str, test: &str, arguments: &[&str]) -> Result<String, String> {
        let mut octavo = Command::new(env!("CARGO_BIN_EXE_octavo"));
        octavo.current_dir(&self.scratch).args(["--library", "library", command]);
        let output = octavo.arg(self.folder.join(format!("{test}.epub"))).args(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
    }

    fn info(&self, test: &str) -> Value {
        serde_json::from_str(&self.run("info", test, &["--json"]).unwrap()).unwrap()
    }

    fn pages(&self, test: &str) -> Vec<String> {
        self.run("text", test, &[]).unwrap().split('\x0c').map(String::from).collect()
    }

    fn picture(&self, test: &str, page: u32) -> RgbImage {
        self.run("page", test, &[&page.to_string(), "--size", "600x400", "-o", "page.png"]).unwrap();
        image::open(self.scratch.path().join("page.png")).unwrap().into_rgb8()
    }

    /// The share of a page that has a strong colour, and the share that is plain red.
    fn colours(&self, test: &str, page: u32) -> [f32; 2] {
        let picture = self.picture(test, page);
        let share = |test: fn([u8; 3]) -> bool| {
            picture.pixels().filter(|pixel| test(pixel.0)).count() as f32 / picture.pixels().len() as f32
        };
        [
            share(|[red, green, blue]| red.max(green).max(blue) - red.min(green).min(blue) > 40),
            share(|[red, green, blue]| red > 200 && green < 40 && blue < 40),
        ]
    }
}

#[needs::corpus]
#[test]
fn w3c_packages_open_at_the_right_document() {
    let w3c = W3c::new();
    let tests = "cnt-xhtml-support ocf-metainf-inc ocf-metainf-manifest ocf-package_arbitrary ocf-package_multiple \
        ocf-url_manifest ocf-url_relative pkg-collections-unknown pkg-manifest-unknown pkg-meta-unknown \
        pkg-spine-unknown pkg-version-backward pub-foreign_json-spine pub-foreign_xml-spine pub-foreign_xml-suffix-spine";
    for test in tests.split_whitespace() {
        assert!(matches!(&*w3c.pages(test), [only] if only.starts_with("Test passes if")), "{test}");
    }
    assert!(w3c.run("info", "ocf-zip-comp", &[]).unwrap_err().contains("compression"));
}

#[needs::corpus]
#[test]
fn w3c_metadata_and_contents_are_read() {
    let w3c = W3c::new();
    for (test, field, expected) in [
        ("pkg-creator-order", "/authors/0", json!("Dave Cramer")),
        ("pkg-meta-whitespace", "/authors", json!(["Dave Cramer"])),
        ("pkg-title-order", "/title", json!("pkg-title-order")),
        ("pkg-linked-records", "/title", json!("Package metadata title!")),
        ("pkg-spine-progression-default", "/direction", json!("rtl")),
        ("pkg-spine-progression-pre-paginated", "/direction", json!("ltr")),
        ("pkg-spine-progression_ltr", "/direction", json!("ltr")),
        ("pkg-spine-progression_rtl", "/direction", json!("rtl")),
        ("pkg-spine-duplicate-item-rendering", "/pages", json!(4)),
        ("pub-xml-non-validating_comment", "/pages", json!(2)),
        ("lay-fxl-layout-pre-paginated", "/pages", json!(4)),
        ("nav-access", "/toc/0/label", json!("Test passes if you can see this link")),
        ("nav-activation", "/toc/1/page", json!(3)),
        ("nav-non-text_img", "/toc/1/label", json!("Description of the Abbey of Sénanque")),
        ("nav-non-text_img_title", "/toc/1/label", json!("Description of the Abbey of Sénanque")),
        ("nav-spine_in-spine-hidden-toc-css", "/toc/1/label", json!("The second link")),
        ("nav-spine_in-spine-hidden-toc-html", "/toc/1/label", json!("The second link")),
        ("nav-spine_in-spine-no-list-style", "/toc/1/label", json!("the second link")),
        ("nav-spine_not-in-spine", "/toc/1/page", json!(2)),
    ] {
        assert_eq!(w3c.info(test).pointer(field), Some(&expected), "{test}");
    }
}

#[needs::corpus]
#[test]
fn w3c_titles_run_from_right_to_left_only_when_told_to() {
    let w3c = W3c::new();
    let is_turned = |test: &str| w3c.info(&format!("pkg-dir{test}"))["title"].as_str().unwrap().starts_with('\u{200f}');
    assert_eq!(["_rtl-root-ltr", "_rtl-root-unset", "_unset-root-rtl"].map(is_turned), [true; 3]);
    assert_eq!(["-auto_root-rtl", "-auto_root-unset", "_unset-root-unset"].map(is_turned), [false; 3]);
    assert!(w3c.pages("pkg-lang_but_not_content")[0].contains("“Le mieux"));
}

#[needs::corpus]
#[test]
fn w3c_pages_come_in_order_and_on_their_sides() {
    let w3c = W3c::new();
    let order = w3c.pages("pkg-spine-order");
    assert!(order.iter().zip(["first", "second", "third", "last"]).all(|(page, place)| page.contains(place)));
    for (test, words, is_left) in [
        ("fxl-page-spread-break", "This test passes", true),
        ("fxl-page-spread-break", "Page 2", false),
        ("lay-fxl-page-spread-combined", "Page 2.", true),
        ("lay-fxl-page-spread-combined", "Page 3.", false),
        ("lay-fxl-page-spread-left", "Page 2.", true),
        ("lay-fxl-page-spread-right", "Page 1.", false),
        ("lay-page-layout-both-spread", "Page 2.", true),
        ("lay-page-layout-both-spread", "Page 5.", true),
    ] {
        let index = w3c.pages(test).iter().position(|page| page.starts_with(words)).unwrap();
        assert_eq!(index % 2 == 1, is_left, "{test}: {words}");
    }
    for test in ["fxl-spine-overrides_behave-as-global", "fxl-spine-overrides_duplicate", "lay-fxl-layout-default"] {
        assert!(w3c.pages(test).len() > 2, "{test} does not flow");
    }
}

#[needs::corpus]
#[test]
fn w3c_fixed_pages_are_clipped_to_their_viewports() {
    let w3c = W3c::new();
    let red = |test: &str, page| w3c.colours(&format!("lay-fxl-{test}"), page)[1];
    assert_eq!([red("xhtml-icb", 1), red("xhtml-icb_multi", 1), red("svg-icb_multi", 2)], [0.0, 0.0, 1.0]);
    assert_eq!([red("xhtml-icb_invalid_meta", 2), red("xhtml-icb_repeated-in-meta", 2)], [0.0; 2]);
    assert!(
        red("xhtml-icb_multi", 2) > 0.02 && red("xhtml-icb_device_sizes", 1) > 0.02 && red("svg-icb_multi", 3) < 0.9
    );
    for test in ["lay-fxl-xhtml-icb_units", "lay-fxl-xhtml-icb_multi_declarations"] {
        assert!(w3c.picture(test, 1) == w3c.picture(test, 2), "{test}");
    }
}

#[needs::corpus]
#[test]
fn w3c_pictures_are_shown() {
    let w3c = W3c::new();
    let tests = "cnt-svg-css cnt-svg-css-inclusion cnt-svg-css-reference cnt-svg-embedded cnt-svg-support pub-cmt-gif \
        pub-cmt-jpeg pub-cmt-png pub-cmt-svg pub-cmt-webp pub-foreign_image ocf-url_link-path-absolute ocf-url_link-relative";
    for test in tests.split_whitespace() {
        assert!((1..=w3c.pages(test).len() as u32).any(|page| w3c.colours(test, page)[0] > 0.005), "{test}");
    }
}
