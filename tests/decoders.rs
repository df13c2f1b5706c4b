//! Pictures that would end a process, and the worker processes that are ended in its place.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use image::{DynamicImage, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use octavo_publication::fixture::Fixture;
use octavo_typeset::{DecodeError, try_decode_picture};
use serde_json::Value;
use tempfile::TempDir;

const OCTAVO: &str = env!("CARGO_BIN_EXE_octavo");
const SVG: &str = "image/svg+xml";

fn svg(inside: &str) -> String {
    let namespaces = "xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink'";
    format!("<svg {namespaces} width='600' height='800'>{inside}</svg>")
}

/// Each number gives another, so that no test meets what another has left in memory.
fn sound(number: u32) -> String {
    svg(&format!("<rect id='n{number}' width='600' height='800' fill='red'/><circle r='99'/>"))
}

fn deep() -> String {
    let pattern = |n| {
        format!(
            "<pattern id='p{}' width='9' height='9' patternUnits='userSpaceOnUse'><rect width='9' height='9' fill='url(#p{n})'/></pattern>",
            n + 1
        )
    };
    svg(&((0..9000).map(pattern).collect::<String>() + "<rect width='9' height='9' fill='url(#p9000)'/>"))
}

fn greedy() -> String {
    svg(
        "<pattern id='p' width='100000' height='100000' patternUnits='userSpaceOnUse'><circle r='40'/></pattern><rect width='600' height='800' fill='url(#p)'/>",
    )
}

fn endless(seed: u32) -> String {
    let filter = format!("<filter id='f'><feTurbulence seed='{seed}' baseFrequency='.1' numOctaves='30'/></filter>");
    svg(&(filter + &"<rect width='600' height='800' filter='url(#f)'/>".repeat(9000)))
}

fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let pixels = RgbImage::from_fn(width, height, |x, _| Rgb([255, 0, (x % 64) as u8]));
    pixels.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn folder_with(book: &Fixture) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    book.write(&folder.path().join("book.epub"));
    folder
}

fn command(program: impl AsRef<Path>, folder: &TempDir, arguments: &[&str]) -> Command {
    let mut command = Command::new(program.as_ref());
    command.current_dir(folder).args(["--library", "library"]).args(arguments);
    command
}

/// A script that waits at a `shot` into a pipe, after it has printed a state.
struct Paused {
    program: Child,
    folder: TempDir,
}

impl Paused {
    fn start(program: &Path, folder: TempDir, before: &str, after: &str) -> Self {
        assert!(Command::new("mkfifo").arg(folder.path().join("pipe.png")).status().unwrap().success());
        let script = format!("size 640 400;settle;{before};state;shot pipe.png;{after}");
        fs::write(folder.path().join("script"), script.replace(';', "\n")).unwrap();
        let mut program = command(program, &folder, &["play", "script"]).stdout(Stdio::piped()).spawn().unwrap();
        BufReader::new(program.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        Self { program, folder }
    }

    /// Runs the rest, and gives the folder.
    fn finish(self) -> TempDir {
        fs::read(self.folder.path().join("pipe.png")).unwrap();
        assert!(self.program.wait_with_output().unwrap().status.success());
        self.folder
    }
}

/// The workers that a process has started and that have not ended, by their folders in `/proc`.
fn workers_of(parent: u32) -> Vec<PathBuf> {
    let is_worker = |process: &PathBuf| {
        let status = fs::read_to_string(process.join("status")).unwrap_or_default();
        status.contains("Name:\toctavo-worker") && status.contains(&format!("PPid:\t{parent}\n")) && is_running(process)
    };
    fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path()).filter(is_worker).collect()
}

fn is_running(process: &Path) -> bool {
    fs::read_to_string(process.join("status")).is_ok_and(|status| !status.contains("State:\tZ"))
}

/// The bound only keeps a failure from hanging.
#[track_caller]
fn wait_until(mut holds: impl FnMut() -> bool) {
    for _ in 0..3000 {
        if holds() {
            return;
        }
        thread::sleep(Duration::from_millis(20));
    }
    panic!("it never happened");
}

/// This process has one pool of workers, so the tests that use it take turns, and start with none.
fn own_workers() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    octavo::use_worker_program(Path::new(OCTAVO));
    octavo::kill_workers();
    turn
}

fn decode(picture: &str) -> Result<image::RgbaImage, DecodeError> {
    try_decode_picture(picture.as_bytes(), 300, 400)
}

fn is_red(pixel: &Rgb<u8>) -> bool {
    pixel.0[0] > 180 && pixel.0[1] < 60
}

#[test]
fn a_cover_that_ends_its_decoder_costs_only_the_cover() {
    for cover in [deep(), greedy()] {
        let folder =
            folder_with(&Fixture::new("Lantern").cover("cover.svg", SVG, cover).chapter("One", "<p>The lamp.</p>"));
        assert!(command(OCTAVO, &folder, &["import", "book.epub"]).output().unwrap().status.success());
        fs::write(folder.path().join("script"), "size 640 400\nsettle\nactivate Lantern\nsettle\nstate\n").unwrap();
        let output = command(OCTAVO, &folder, &["play", "script"]).output().unwrap();
        assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["screen"], "reader");
    }
}

#[test]
fn a_page_is_drawn_without_a_picture_that_ends_its_decoder_and_the_picture_is_named() {
    let plain = || Fixture::new("Lantern").resource("good.svg", SVG, sound(0));
    let good = "<img src='good.svg' width='50'/>";
    for (book, name) in [
        (plain().chapter("One", &(deep() + good)), "c1.xhtml"),
        (
            plain()
                .resource("bad.svg", SVG, greedy())
                .chapter("One", &format!("<img src='bad.svg' width='200'/>{good}")),
            "bad.svg",
        ),
        (
            plain()
                .resource("bad.svg", SVG, deep())
                .chapter("One", &(svg("<circle r='1'/><image xlink:href='bad.svg'/>") + good)),
            "c1.xhtml",
        ),
    ] {
        let folder = folder_with(&book);
        let output = command(OCTAVO, &folder, &["page", "book.epub", "1", "--size", "900x1400", "-o", "1.png"])
            .output()
            .unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success() && said.contains(name) && said.contains("crashed"), "{said}");
        assert!(image::open(folder.path().join("1.png")).unwrap().into_rgb8().pixels().any(is_red));
    }
}

#[test]
fn icons_the_guide_and_bitmaps_in_wrappers_need_no_worker() {
    let wrapper = svg("<image xlink:href='art.png' width='600' height='800'/>");
    let book =
        Fixture::new("Lantern").resource("art.png", "image/png", png(60, 80)).cover("cover.svg", SVG, wrapper.clone());
    let book = book.item("plate.svg", SVG, wrapper.clone()).chapter("One", &wrapper).chapter("Two", "<p>The lamp.</p>");
    let paused =
        Paused::start(Path::new(OCTAVO), folder_with(&book), "drop book.epub;settle;shot 1.png;key Right;settle", "");
    assert_eq!(workers_of(paused.program.id()), [] as [PathBuf; 0]);
    assert!(image::open(paused.finish().path().join("1.png")).unwrap().into_rgb8().pixels().any(is_red));
}

#[test]
fn a_busy_worker_ends_with_a_program_that_is_killed() {
    let folder = folder_with(&Fixture::new("Lantern").chapter("One", &endless(0)));
    let mut program = command(OCTAVO, &folder, &["page", "book.epub", "1", "-o", "1.png"]).spawn().unwrap();
    wait_until(|| !workers_of(program.id()).is_empty());
    let workers = workers_of(program.id());
    program.kill().unwrap();
    program.wait().unwrap();
    wait_until(|| !workers.iter().any(|worker| is_running(worker)));
}

#[test]
fn workers_still_start_when_the_programs_file_has_been_replaced() {
    let folder = folder_with(&Fixture::new("Lantern").chapter("One", &sound(1)));
    let beside = tempfile::tempdir_in(Path::new(OCTAVO).parent().unwrap()).unwrap();
    let program = beside.path().join("octavo");
    fs::hard_link(OCTAVO, &program).unwrap();
    let paused = Paused::start(&program, folder, "settle", "drop book.epub;settle;shot 1.png");
    fs::remove_file(&program).unwrap();
    fs::write(&program, "another version").unwrap();
    assert!(image::open(paused.finish().path().join("1.png")).unwrap().into_rgb8().pixels().any(is_red));
}

#[test]
fn a_failure_is_remembered_and_the_next_picture_gets_a_new_worker() {
    let _turn = own_workers();
    assert!(matches!(decode(&greedy()), Err(DecodeError::Picture(_))));
    // With no program to start, only what is remembered can blame the picture.
    octavo::use_worker_program(Path::new("/nowhere/octavo"));
    assert!(matches!(try_decode_picture(greedy().as_bytes(), 30, 40), Err(DecodeError::Picture(_))));
    assert!(matches!(decode(&sound(2)), Err(DecodeError::Unavailable(_))));
    octavo::use_worker_program(Path::new(OCTAVO));
    assert!(decode(&sound(2)).is_ok());
}

#[test]
fn a_slow_picture_holds_up_no_other_outlasts_one_killing_and_is_stopped() {
    let _turn = own_workers();
    let slow = thread::spawn(|| decode(&endless(1)));
    wait_until(|| octavo::kill_workers() == 1);
    assert!(decode(&sound(3)).is_ok() && !slow.is_finished());
    let error = slow.join().unwrap().unwrap_err();
    assert!(matches!(error, DecodeError::Picture(_)) && error.to_string().contains("5 seconds"), "{error}");
}

#[test]
fn a_picture_is_not_blamed_for_workers_that_are_killed() {
    let _turn = own_workers();
    for _each_time in 0..2 {
        let slow = thread::spawn(|| decode(&endless(2)));
        wait_until(|| octavo::kill_workers() == 0 && slow.is_finished());
        assert!(matches!(slow.join().unwrap(), Err(DecodeError::Unavailable(_))));
    }
}

#[test]
fn one_worker_serves_picture_after_picture_and_goes_away_when_idle() {
    let _turn = own_workers();
    assert!(decode(&sound(4)).is_ok());
    let workers = workers_of(std::process::id());
    assert!(decode(&svg("<text y='99' font-size='99'>a→</text>")).unwrap().pixels().any(|pixel| pixel.0[3] > 0));
    assert!(workers.len() == 1 && workers_of(std::process::id()) == workers);
    wait_until(|| !workers[0].exists());
    assert!(decode(&sound(5)).is_ok());
}

#[test]
fn a_very_large_bitmap_is_drawn_by_a_worker() {
    let _turn = own_workers();
    let vast = png(6000, 5000);
    assert_eq!(try_decode_picture(&vast, 60, 60).unwrap().dimensions(), (60, 50));
    octavo::kill_workers();
    octavo::use_worker_program(Path::new("/nowhere/octavo"));
    assert!(matches!(try_decode_picture(&vast, 60, 60), Err(DecodeError::Unavailable(_))));
}

/// Four colours, one to a quarter. The last is half clear, if `has_alpha`.
fn quarters(has_alpha: bool) -> DynamicImage {
    let colors = [[220, 30, 30, 255], [30, 160, 60, 255], [40, 60, 210, 255], [240, 200, 40, 128]];
    let picture = RgbaImage::from_fn(192, 128, |x, y| Rgba(colors[(x / 96 + y / 64 * 2) as usize]));
    if has_alpha { picture.into() } else { DynamicImage::from(picture).into_rgb8().into() }
}

/// What `avifenc` or `cjxl`, with its options, makes of a picture.
fn encoded(command_line: &str, picture: &DynamicImage) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    picture.save(folder.path().join("in.png")).unwrap();
    run_encoder(command_line, &folder, "in.png")
}

fn run_encoder(command_line: &str, folder: &TempDir, input: &str) -> Vec<u8> {
    let mut words = command_line.split(' ');
    let mut encoder = Command::new(words.next().unwrap());
    let output = encoder.current_dir(folder).args(words).args([input, "out"]).output().unwrap();
    assert!(output.status.success(), "{command_line}: {output:?}");
    fs::read(folder.path().join("out")).unwrap()
}

#[track_caller]
fn assert_shows(bytes: &[u8], expected: &DynamicImage, name: &str) {
    let shown = try_decode_picture(bytes, 999, 999).unwrap_or_else(|error| panic!("{name}: {error}"));
    let expected = expected.to_rgba8();
    assert_eq!(shown.dimensions(), expected.dimensions(), "{name}");
    for [across, down] in [[1, 1], [7, 1], [1, 7], [7, 7]] {
        let place = (shown.width() * across / 8, shown.height() * down / 8);
        let shown = shown[place].0;
        let expected = expected[place].0;
        assert!(shown.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 5), "{name}: {shown:?} for {expected:?}");
    }
}

#[needs::picture_encoders]
#[test]
fn avif_and_jpeg_xl_keep_their_colours_however_they_are_stored() {
    let _turn = own_workers();
    let ways = [
        "avifenc -l",
        "avifenc -y 420",
        "avifenc -y 422 -d 10 -r limited",
        "avifenc -y 444 -d 12 --cicp 1/13/1",
        "avifenc -y 420 -d 10 --cicp 1/13/9 -r limited",
        "avifenc --cicp 1/13/8",
        "avifenc --premultiply",
        "avifenc -y 420 --grid 3x2",
        "cjxl -d 0",
        "cjxl -d 0.5",
        "cjxl -d 0.5 --container=1 --progressive",
    ];
    for way in ways {
        for picture in [quarters(false), quarters(true)] {
            assert_shows(&encoded(way, &picture), &picture, way);
        }
    }
    let odd = quarters(true).crop_imm(0, 0, 191, 127);
    let grey = quarters(true).grayscale();
    let deep = quarters(false).into_rgb16().into();
    for (way, picture) in [
        ("avifenc -y 420", &odd),
        ("avifenc -y 400", &grey),
        ("cjxl -d 0", &odd),
        ("cjxl -d 0.5", &grey),
        ("cjxl -d 0", &deep),
    ] {
        assert_shows(&encoded(way, picture), picture, way);
    }
}

#[needs::picture_encoders]
#[test]
fn avif_and_jpeg_xl_are_shown_the_right_way_up() {
    let _turn = own_workers();
    let picture = quarters(true);
    for (way, expected) in [
        ("avifenc --irot 1", picture.rotate270()),
        ("avifenc --irot 2", picture.rotate180()),
        ("avifenc --imir 0", picture.flipv()),
        ("avifenc --irot 3 --imir 1", picture.rotate90().fliph()),
        ("avifenc --crop 80,10,100,80", picture.crop_imm(80, 10, 100, 80)),
    ] {
        assert_shows(&encoded(way, &picture), &expected, way);
    }
    // cjxl takes its orientation from a JPEG's Exif data.
    let exif = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut jpeg = std::io::Cursor::new(Vec::new());
    quarters(false).write_to(&mut jpeg, ImageFormat::Jpeg).unwrap();
    let (start, rest) = jpeg.get_ref().split_at(2);
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.jpg"), [start, exif, rest].concat()).unwrap();
    assert_shows(&run_encoder("cjxl", &folder, "in.jpg"), &quarters(false).rotate90(), "a JPEG turned by Exif");
}

#[needs::picture_encoders]
#[test]
fn avif_and_jpeg_xl_are_decoded_only_by_a_worker_and_damage_is_an_error() {
    let _turn = own_workers();
    for way in ["avifenc --grid 3x2", "cjxl --container=1"] {
        let sound = encoded(way, &quarters(true));
        octavo::kill_workers();
        octavo::use_worker_program(Path::new("/nowhere/octavo"));
        assert!(matches!(try_decode_picture(&sound, 60, 60), Err(DecodeError::Unavailable(_))), "{way}");
        octavo::use_worker_program(Path::new(OCTAVO));
        for end in (0..sound.len() - 8).step_by(13) {
            assert!(matches!(try_decode_picture(&sound[..end], 60, 60), Err(DecodeError::Picture(_))), "{way} {end}");
            let mut changed = sound.clone();
            changed[end] ^= 0x81;
            assert!(!matches!(try_decode_picture(&changed, 60, 60), Err(DecodeError::Unavailable(_))), "{way} {end}");
        }
    }
}

#[needs::picture_encoders]
#[test]
fn avif_and_jpeg_xl_are_found_by_content_wherever_a_picture_can_be() {
    for way in ["avifenc", "cjxl"] {
        let art = encoded(way, &quarters(false));
        let book = Fixture::new("Lantern")
            .item("art.png", "image/png", art)
            .chapter("Linked", "<p>The lamp.</p><img src='art.png'/>")
            .chapter("Behind", "<div style='background: url(art.png); height: 9em'>The lamp.</div>")
            .chapter("Drawn", &svg("<circle r='9'/><image xlink:href='art.png' width='300' height='200'/>"));
        let folder = folder_with(&book);
        for page in ["1", "2", "3", "4"] {
            let output = command(OCTAVO, &folder, &["page", "book.epub", page, "-o", "1.png"]).output().unwrap();
            assert!(output.status.success(), "{output:?}");
            assert!(image::open(folder.path().join("1.png")).unwrap().into_rgb8().pixels().any(is_red), "{way} {page}");
        }
    }
}
