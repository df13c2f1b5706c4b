use octavo_reader_fsm::{BookUIButtonsController, BookUIButtonsEvent, BookUIButtonsFSM};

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
