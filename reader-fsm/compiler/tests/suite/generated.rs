use std::process::Command;

use crate::{LAMP, run, rust};

const CONTROLLER: &str = r#"
    struct Lamp(Option<LampEvent>);
    impl LampController for Lamp {
        fn do_light(&mut self) { print!("light "); self.0 = Some(LampEvent::Empty); }
        fn do_douse(&mut self) { print!("douse "); }
        fn do_smoke(&mut self) { print!("smoke "); }
        fn raised(&mut self) -> Option<LampEvent> { self.0.take() }
    }"#;

#[test]
fn a_missing_action_is_a_compile_error() {
    let said = run(&format!("{} {} fn main() {{}}", rust(LAMP), CONTROLLER.replace("fn do_smoke", "// "))).unwrap_err();
    assert!(said.contains("missing: `do_smoke`"), "{said}");
}

#[test]
fn a_full_queue_hands_the_event_back_and_raised_events_wait_a_step() {
    let main = r#"fn main() {
        let mut fsm = LampFSM::new();
        let mut lamp = Lamp(None);
        fsm.post(LampEvent::Switch).unwrap();
        for _ in 0..2 { print!("{:?} ", fsm.state()); fsm.update(&mut lamp); }
        print!("{}", (0..100).filter(|_| fsm.post(LampEvent::Empty).is_ok()).count());
    }"#;
    let program = format!("{} {CONTROLLER} {main}", rust(&LAMP.replace("Immediate", "Queued")));
    assert_eq!(run(&program).unwrap(), "Dark light Lit smoke 64");
}

#[test]
fn keywords_lower_case_and_empty_machines_give_valid_rust() {
    let odd =
        rust("FSMName door Context hand Initial shut Transition Queued { shut { type shut Move entry shut Loop } }");
    let empty = rust("FSMName Rock Context Ground Initial Still Transition Immediate {Still{}}");
    assert_eq!(
        run(&format!("{odd} {empty} fn main() {{ print!(\"{{}}\", Door::new().state().name()) }}")).unwrap(),
        "shut"
    );
}

#[test]
fn a_child_runs_while_its_host_does_and_answers_shared_events_first() {
    let folder = tempfile::tempdir().unwrap();
    let room = "FSMName RoomFSM Context RoomController Initial Empty Transition Immediate {
        Empty { Enter Sitting - }
        (Used) { @child LampFSM  Empty Empty DoLeave }
        Sitting : Used { Rise Standing - }
        Standing : Used {} }";
    std::fs::write(folder.path().join("room.fsm"), room).unwrap();
    std::fs::write(folder.path().join("lamp.fsm"), LAMP.replace("DoDouse", "DoDouse @exit DoDouse")).unwrap();
    let code = Command::new(env!("CARGO_BIN_EXE_fsmc")).arg(folder.path().join("room.fsm")).output().unwrap().stdout;
    let main = r#"
        impl RoomController for Lamp {
            fn do_leave(&mut self) { print!("leave "); }
            fn lamp(&mut self) -> &mut impl LampController { self }
        }
        fn main() {
            use RoomEvent as E;
            let mut fsm = RoomFSM::new();
            let switch = E::Lamp(LampEvent::Switch);
            for event in [switch, E::Enter, switch, E::Rise, E::Empty, E::Empty] {
                fsm.handle(&mut Lamp(None), event);
                print!("{:?}/{:?} ", fsm.state(), fsm.lamp().state());
            }
        }"#;
    let controller = CONTROLLER.replace("self.0 = Some(LampEvent::Empty);", "");
    let printed = run(&format!("{} {controller} {main}", String::from_utf8(code).unwrap())).unwrap();
    let wanted = "Empty/Dark Sitting/Dark light Sitting/Lit Standing/Lit douse smoke Standing/Dark leave Empty/Dark ";
    assert_eq!(printed, wanted);
}

#[test]
fn fsmc_exits_1_for_a_bad_file_and_2_for_bad_usage() {
    let fsmc = |arguments: &[&str]| Command::new(env!("CARGO_BIN_EXE_fsmc")).args(arguments).output().unwrap();
    let missing = fsmc(&["missing.fsm"]);
    assert!(missing.status.code() == Some(1) && missing.stderr.starts_with(b"missing.fsm:1:1: "));
    assert_eq!(fsmc(&[]).status.code(), Some(2));
}
