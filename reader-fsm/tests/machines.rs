use std::path::Path;

use octavo_reader_fsm::{BookUIButtonsController, BookUIButtonsEvent, BookUIButtonsFSM};

#[test]
fn the_diagrams_in_the_docs_are_current() {
    let drawn = include_str!(concat!(env!("OUT_DIR"), "/diagrams.md"));
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/state-diagrams.md");
    if std::env::var_os("OCTAVO_UPDATE_DIAGRAMS").is_some() {
        std::fs::write(&page, drawn).unwrap();
    }
    assert!(std::fs::read_to_string(page).unwrap() == drawn, "run `make diagrams`");
}

#[test]
fn every_machine_but_the_buttons_asks_for_both_proofs() {
    for file in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("machines")).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        let strict = text.contains("\nHome ") && text.contains("\nUnhandled Forbid");
        assert_eq!(strict, !text.contains("FSMName BookUIButtonsFSM"), "{text}");
    }
}

#[derive(Default)]
struct LastAction(&'static str);

impl BookUIButtonsController for LastAction {
    fn do_invisible_ui_buttons(&mut self) {
        self.0 = "Invisible";
    }
    fn do_visible_ui_buttons(&mut self) {
        self.0 = "Visible";
    }
    fn do_activate_ui_buttons(&mut self) {
        self.0 = "FadeUp";
    }
    fn do_deactivate_ui_buttons(&mut self) {
        self.0 = "FadeDown";
    }
}

#[test]
fn the_buttons_follow_their_table() {
    use BookUIButtonsEvent::{Begin, Done, Tap};
    let table = [
        ("Limbo", &[][..], ["Invisible", "", ""]),
        ("Invisible", &[Begin], ["", "FadeUp", ""]),
        ("FadeUp", &[Begin, Tap], ["", "FadeDown", "Visible"]),
        ("Visible", &[Begin, Tap, Done], ["", "FadeDown", ""]),
        ("FadeDown", &[Begin, Tap, Tap], ["", "FadeUp", "Invisible"]),
    ];
    for (state, path, row) in table {
        for (event, next) in [Begin, Tap, Done].into_iter().zip(row) {
            let mut buttons = BookUIButtonsFSM::new();
            let mut action = LastAction::default();
            assert!(path.iter().all(|&event| buttons.handle(&mut LastAction::default(), event)));
            buttons.handle(&mut action, event);
            assert_eq!(action.0, next);
            assert_eq!(buttons.state().name(), format!("{}UIButtons", if next.is_empty() { state } else { next }));
        }
    }
}
