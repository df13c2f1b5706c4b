//! The real window, under Xvfb, driven by xdotool.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use crate::stage::Stage;

/// Ends with the test, however that ends.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

#[track_caller]
fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(60), "never happened: {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

#[test]
fn a_book_is_read_in_a_real_window_and_its_place_is_kept() {
    let stage = Stage::new();
    let mut xvfb = Command::new("Xvfb");
    xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x800x24", "-fbdir"]).arg(stage.path(""));
    let mut server = Running(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
    let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
    let xdotool = |words: &str| {
        Command::new("xdotool")
            .env("DISPLAY", &display)
            .args(words.split(' '))
            .output()
            .expect("xdotool is installed")
            .status
            .success()
    };
    // The screen's file ends with its pixels, four bytes each. This is the green of one in the right page's margin.
    let shows_paper = || {
        std::fs::read(stage.path("Xvfb_screen0"))
            .is_ok_and(|screen| screen[screen.len() - 4 * (1280 * 400 - 1185) + 1] == 245)
    };
    let progress = || stage.json(&["list", "--json"])[1]["progress"].as_f64().unwrap();

    let mut window = stage.command(&["tides.epub"]);
    window.env("DISPLAY", &display).env("WINIT_X11_SCALE_FACTOR", "1").env_remove("DBUS_SESSION_BUS_ADDRESS");
    let mut app = Running(window.spawn().unwrap());
    eventually("the book lies open", shows_paper);
    assert!(xdotool("search --name ^Tides windowfocus --sync sleep 0.5"));

    assert!(xdotool("key Right"));
    eventually("a key turns", || progress() > 0.0);
    let after_key = progress();
    eventually("the leaf lands", shows_paper);
    assert!(xdotool(
        "sleep 1 mousemove 1180 700 mousedown 1 mousemove 900 660 sleep 0.1 mousemove 250 660 sleep 0.4 mouseup 1"
    ));
    eventually("a drag turns", || progress() > after_key);

    assert!(xdotool("key ctrl+q"));
    eventually("it quits", || app.0.try_wait().unwrap().is_some());
    assert!(app.0.wait().unwrap().success());
    let state = stage.play(&mut stage.launch_quickly(), "settle");
    assert_eq!((state["screen"].as_str(), state["page"].as_u64()), (Some("reader"), Some(4)));
}
