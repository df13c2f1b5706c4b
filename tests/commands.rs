use std::io::Write;
use std::process::{Output, Stdio};

use serde_json::json;

use crate::stage::{Stage, novel};

#[track_caller]
fn fails(output: Output, code: i32, words: &[&str]) {
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(code) && words.iter().all(|word| said.contains(word)),
        "{:?}: {said}",
        output.status
    );
}

fn play(stage: &Stage, script: &str) -> Output {
    let mut child = stage
        .command(&["play", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

#[test]
fn import_carries_on_past_a_bad_file_and_list_shows_the_rest_beside_the_guide() {
    let stage = Stage::new();
    fails(stage.run(&["import", "paper.epub", "tides.epub", "absent.epub"]), 1, &["paper.epub", "PDF", "absent.epub"]);
    let books = stage.json(&["list", "--json"]);
    assert_eq!(
        (&books[0]["builtin"], &books[1]["title"], &books[1]["authors"]),
        (&json!(true), &json!("Tides"), &json!(["Anonymous"]))
    );
    assert_eq!(books.as_array().unwrap().len(), 2);
}

#[test]
fn remove_leaves_the_users_own_file() {
    let stage = Stage::new();
    assert!(stage.run(&["import", "--link", "tides.epub"]).status.success());
    assert!(stage.run(&["remove", "2"]).status.success() && stage.path("tides.epub").exists());
    assert_eq!(stage.json(&["list", "--json"]).as_array().unwrap().len(), 1);
    fails(stage.run(&["remove", "99"]), 1, &["99"]);
}

#[test]
fn info_text_and_page_agree_and_import_nothing() {
    let stage = Stage::new();
    let info = stage.json(&["info", "mirror.epub", "--json", "--size", "400x600"]);
    let text = String::from_utf8(stage.run(&["text", "mirror.epub", "--size", "400x600"]).stdout).unwrap();
    let pages: Vec<_> = text.split('\x0c').collect();
    assert_eq!(
        (&info["pages"], &info["direction"], &info["cover"]),
        (&json!(pages.len()), &json!("rtl"), &json!(false))
    );
    assert!(pages[info["toc"][1]["page"].as_u64().unwrap() as usize - 1].starts_with("Night 2"));
    assert!(stage.run(&["page", "mirror.epub", "2", "--size", "400x600", "-o", "page.png"]).status.success());
    assert_eq!(image::image_dimensions(stage.path("page.png")).unwrap(), (400, 600));
    fails(stage.run(&["page", "mirror.epub", "9999", "-o", "page.png"]), 1, &["mirror.epub", "no page 9999"]);
    assert!(!stage.path("library").exists());
}

#[test]
fn wrong_usage_exits_2_and_a_missing_display_exits_1() {
    let stage = Stage::new();
    fails(stage.run(&["info"]), 2, &["BOOK"]);
    fails(stage.run(&["text", "tides.epub", "--size", "0x0"]), 2, &["600x900"]);
    fails(stage.run(&["text", "tides.epub", "--font-size", "NaN"]), 2, &["number"]);
    fails(stage.run(&[]), 1, &["no display"]);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let (stage, (reader, writer)) = (Stage::new(), std::io::pipe().unwrap());
    drop(reader);
    let output = stage.command(&["text", "tides.epub"]).stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_title_cannot_steer_the_terminal() {
    let stage = Stage::new();
    novel("Red &#27;[31m &#155;2J", 1).write(&stage.path("red\x1b[0m.epub"));
    for output in
        [stage.run(&["import", "red\x1b[0m.epub", "gone\x1b[0m.epub"]), stage.run(&["list"]), stage.run(&["info", "2"])]
    {
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(printed.contains("Red") && !printed.contains(['\x1b', '\u{9b}']), "{printed:?}");
    }
}

#[test]
fn play_prints_states_and_names_the_line_that_fails() {
    let stage = Stage::new();
    let output = play(&stage, "\u{feff}# comment\r\n\r\nsettle\r\n\tstate\r\n");
    let state: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(state["controls"], json!(["Add", "Settings", "Info", "A Guide to Octavo"]));
    fails(play(&stage, "settle\nactivate Nothing\n"), 1, &["-:2:", "Nothing"]);
    fails(play(&stage, "state\n\ntap 1\n"), 1, &["-:3:", "two numbers"]);
}
