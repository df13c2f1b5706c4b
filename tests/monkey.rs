//! Random input to the whole app. A failure prints its seed and its script.

use fastrand::Rng;
use serde_json::Value;

use crate::stage::{Stage, letters};

const KEYS: &str = "Right Right Left Space Shift+Space PageDown PageUp Home End Up Down Enter Escape Tab F1 F11 F12 \
    Ctrl+T Ctrl+Comma Ctrl+Plus Ctrl+Minus Ctrl+0";
/// These would lead out of the stage's folder.
const OFF_LIMITS: [&str; 3] = ["Add", "Add this folder", "Parent folder"];

fn step(random: &mut Rng, state: &Value) -> String {
    let point = format!("{} {}", random.i32(-20..1300), random.i32(60..820));
    let controls = state["controls"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(Value::as_str)
        .filter(|name| !OFF_LIMITS.contains(name));
    match random.u8(..30) {
        _ if state["machines"]["AppFSM"] == "Chooser" => "key Escape".into(),
        0..=6 => format!("key {}", random.choice(KEYS.split_whitespace().collect::<Vec<_>>()).unwrap()),
        7..=9 => format!("tap {point}"),
        10..=11 => format!("down {point}"),
        12..=15 => format!("move {point}"),
        16..=17 => "up".into(),
        18..=22 => format!("wait {}", random.u32(..25).pow(2)),
        23..=24 => {
            random.choice(controls.collect::<Vec<_>>()).map_or("wait 16".into(), |name| format!("activate {name}"))
        }
        25 => format!("scroll {} {}", random.i32(-200..200), random.i32(-200..200)),
        26 => format!(
            "drop HERE/{}.epub",
            random.choice(["tides", "tides", "embers", "mirror", "paper", "absent"]).unwrap()
        ),
        27 => random
            .choice(["size 0 0", "size 1 1", "size 90 700", "size 1280 800", "size 600 900", "scale 1.5", "scale 1"])
            .unwrap()
            .into(),
        _ => random
            .choice(["blur", "focus", "focus", "cancel", "stall", "deliver", "settle", "type é", "wheel 2"])
            .unwrap()
            .into(),
    }
}

#[test]
fn a_monkey_always_gets_back_to_the_shelf_with_the_place_intact() {
    let seeds = std::env::var("OCTAVO_MONKEYS").map_or(6, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let (stage, mut random) = (Stage::new(), Rng::with_seed(seed));
        let mut app = stage.launch_quickly();
        println!("# seed {seed}");
        let mut play = |step: &str| {
            println!("{step}");
            stage.play(&mut app, step)
        };
        let mut state = play("drop HERE/tides.epub; settle");
        for _ in 0..300 {
            state = play(&step(&mut random, &state));
        }
        play("cancel; focus; size 1280 800; scale 1; settle");
        let reading = play("drop HERE/tides.epub; settle");
        assert!(reading["book"] == "2" && !letters(&reading).is_empty(), "{reading}");
        assert!((0..5).any(|_| play("key Escape; settle")["machines"]["AppFSM"] == "Shelf"));
        drop(app);
        assert_eq!(stage.play(&mut stage.launch_quickly(), "settle; activate Tides; settle")["text"], reading["text"]);
    }
}
