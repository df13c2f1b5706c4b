use std::path::Path;

use octavo_fsm_compiler::{compile, compile_file};

use crate::{LAMP, rust};

/// Makes edits to the lamp, and expects the first error at `place` with each of `words` in it.
#[track_caller]
fn rejects(edits: &[(&str, &str)], place: &str, words: &[&str]) {
    let text = edits.iter().fold(LAMP.to_string(), |text, (old, new)| text.replacen(old, new, 1));
    let errors = compile(Path::new("lamp.fsm"), &text).unwrap_err().to_string();
    assert!(errors.starts_with(&format!("lamp.fsm:{place}: error: ")), "{errors}");
    assert!(words.iter().chain(&["hint: "]).all(|word| errors.contains(word)), "{errors}");
}

#[test]
fn an_error_has_its_position_the_source_line_and_a_hint() {
    let errors = compile(Path::new("lamp.fsm"), &LAMP.replace("Switch  Lit", "Switch  Litt")).unwrap_err();
    let wanted = "lamp.fsm:6:20: error: unknown state `Litt`
  |     Dark { Switch  Litt  DoLight }
  |                    ^^^^
  hint: did you mean `Lit`?";
    assert_eq!(errors.to_string(), wanted);
}

#[test]
fn bad_syntax_is_rejected() {
    rejects(&[("DoLight", "DoLight;")], "6:32", &["unexpected character ';'"]);
    rejects(&[("DoLight", "")], "6:26", &["expected an action, found `}`"]);
    rejects(&[("DoDouse", "")], "11:9", &["`Switch` is short of a word"]);
    rejects(&[("    }\n}", "    }")], "13:6", &["the file ends"]);
    rejects(&[("    }\n}", "    }\n} More")], "14:3", &["expected the end of the file"]);
    rejects(&[("Dark {", "Dark")], "6:10", &["expected `{`"]);
    rejects(&[("Switch  Lit", "Switch [Oil Lit")], "6:24", &["expected `]`"]);
    rejects(&[("Switch  Lit", "@enter DoHum Switch Lit")], "6:12", &["unknown directive", "`@entry`"]);
    rejects(&[(LAMP, "")], "1:1", &["the file ends"]);
}

#[test]
fn missing_repeated_and_unknown_headers_are_rejected() {
    for header in LAMP.lines().take(4) {
        let key = header.split(' ').next().unwrap();
        rejects(&[(header, "")], "5:1", &[&format!("missing header `{key}`")]);
        rejects(&[("\n{", &format!("\n{header}\n{{"))], "5:1", &[&format!("repeated header `{key}`")]);
    }
    rejects(&[("Initial", "Intial")], "3:1", &["unknown header", "`Initial`"]);
    rejects(&[("Initial Dark", "Initial")], "3:1", &["has no value"]);
    rejects(&[("Immediate", "queued")], "4:12", &["unknown value", "`Queued`"]);
}

#[test]
fn unknown_states_are_rejected_wherever_they_are_named() {
    rejects(&[("Initial Dark", "Initial Drak")], "3:9", &["did you mean `Dark`?"]);
    rejects(&[("\n{", " Home Elsewhere\n{")], "4:27", &["choose from `Dark`, `Lit`"]);
    rejects(&[("Dark {", "Dark : Lid {")], "6:12", &["unknown state `Lid`"]);
    rejects(&[("    Lit\n", "    (Lit)\n")], "6:20", &["is a group"]);
}

#[test]
fn repeated_things_are_rejected() {
    rejects(&[("Empty ", "Switch")], "12:9", &["duplicate row for `Switch` in `Lit`", "line 11"]);
    rejects(&[("Empty ", "Switch [Hot]"), ("Switch  Dark", "Switch [Hot] Dark")], "12:9", &["duplicate row"]);
    rejects(&[("    Lit\n", "Dark {}\nLit\n")], "9:1", &["repeated state `Dark`"]);
    rejects(&[("DoLight", "DoLight @ignore Switch")], "6:12", &["both handles and ignores"]);
    rejects(&[("\n{", " Event Empty(u8) Event Empty(u8)\n{")], "4:44", &["repeated payload"]);
}

#[test]
fn shadowed_guards_and_rows_are_rejected() {
    rejects(&[("Empty ", "Switch [Hot]")], "12:17", &["guard `Hot` is shadowed", "line 11"]);
    rejects(&[("Dark {", "(All) { Switch - DoClick } Dark : All {")], "6:13", &["inherited row", "shadowed"]);
}

#[test]
fn inheritance_cycles_are_rejected() {
    rejects(&[("Dark {", "Dark : Lit {"), ("    Lit\n", "    Lit : Dark\n")], "6:12", &["cycle: Dark : Lit : Dark"]);
    rejects(&[("Dark {", "Dark : Dark {")], "6:12", &["cycle: Dark : Dark"]);
}

#[test]
fn what_cannot_be_reached_is_rejected() {
    rejects(&[("Switch  Lit", "Switch  Dark")], "9:5", &["state `Lit` cannot be reached"]);
    rejects(&[("Dark {", "A { Go B - } B { Go A - } Dark {")], "6:5", &["`A` cannot", "`B` cannot"]);
    rejects(&[("Dark {", "(All) {} Dark {")], "6:6", &["group `All` has no states"]);
}

#[test]
fn a_dead_end_is_rejected_only_on_request() {
    let dead_end = [("Empty   Dark  DoSmoke\n    }", "Empty Spent DoSmoke\n} Spent {}"), ("\n{", " Home Dark\n{")];
    rust(&LAMP.replace(dead_end[0].0, dead_end[0].1));
    rejects(&dead_end, "13:3", &["`Spent` cannot get back home to `Dark`"]);
}

#[test]
fn an_unhandled_pair_is_rejected_only_on_request() {
    let forbid = ("\n{", " Unhandled Forbid\n{");
    rejects(&[forbid], "6:5", &["`Dark` does not handle `Empty`"]);
    rejects(&[forbid, ("DoLight", "DoLight Empty [Hot] - -")], "6:5", &["`Dark` does not handle `Empty`"]);
    rust(&LAMP.replacen(forbid.0, forbid.1, 1).replace("DoLight", "DoLight @ignore Empty"));
}

#[test]
fn names_that_rust_cannot_hold_are_rejected() {
    rejects(&[("DoSmoke", "do_light")], "12:23", &["already `do_light`"]);
    rejects(&[("DoSmoke", "Raised")], "12:23", &["reserved"]);
    rejects(&[("Empty ", "Empty [DoLight]")], "12:16", &["repeated action, guard"]);
    rejects(&[("LampController", "LampState")], "2:9", &["reserved"]);
    rejects(&[("\n{", " Event Emty(u8)\n{")], "4:28", &["no row uses", "`Empty`"]);
}

#[test]
fn a_child_must_exist_fit_and_not_be_its_own_parent() {
    let folder = tempfile::tempdir().unwrap();
    let lamp = folder.path().join("lamp.fsm");
    std::fs::write(&lamp, LAMP.replace("DoLight", "DoLight @child WickFSM")).unwrap();
    let errors = || compile_file(&lamp).unwrap_err().to_string();
    assert!(errors().contains("unknown child machine `WickFSM`") && errors().contains("wick.fsm"));
    let wick = LAMP.replace("Lamp", "Wick");
    for (text, wanted) in [
        (LAMP.to_string(), "holds `LampFSM`"),
        (wick.replace("Immediate", "Queued"), "is queued"),
        (wick.replace("Immediate", "Immediate Event Empty(u8)"), "another payload"),
        (wick.replace("DoLight", "DoLight @child LampFSM"), "would contain itself"),
    ] {
        std::fs::write(folder.path().join("wick.fsm"), text).unwrap();
        assert!(errors().contains(wanted), "{}", errors());
    }
}

#[test]
fn a_byte_order_mark_crlf_and_tabs_change_nothing() {
    let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n").replace(' ', "\t"));
    assert_eq!(rust(&saved(LAMP)), rust(LAMP));
    let broken = LAMP.replace("FSMName", "FSMNam");
    let errors = |text: &str| compile(Path::new("lamp.fsm"), text).unwrap_err().to_string();
    assert_eq!(errors(&saved(&broken)), errors(&broken));
}
