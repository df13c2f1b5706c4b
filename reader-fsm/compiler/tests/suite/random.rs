//! Random machines are compiled by rustc and run beside an interpreter that shares no code with the compiler.

use std::collections::VecDeque;
use std::fmt::Write;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use proptest::{collection, option};

const STATES: usize = 4;
const GROUPS: usize = 2;
/// Event 0 carries a number. Action 0 raises the last event, whose rows never run action 0.
const EVENTS: usize = 3;

#[derive(Clone, Debug)]
struct Row {
    event: usize,
    guard: Option<usize>,
    next: Option<usize>,
    action: Option<usize>,
}

/// The first blocks are states, the rest groups. A block inherits only from a later one.
#[derive(Clone, Debug)]
struct Block {
    parent: Option<usize>,
    doors: bool,
    ignored: Option<usize>,
    rows: Vec<Row>,
}

#[derive(Clone, Debug)]
struct Case {
    queued: bool,
    blocks: Vec<Block>,
    /// An event, and a number that is its payload and also decides the guards.
    input: Vec<(usize, u8)>,
}

fn case() -> impl Strategy<Value = Case> {
    let row = (0..EVENTS, option::of(0..2usize), option::weighted(0.8, 0..STATES), option::of(0..3usize));
    let row = row.prop_map(|(event, guard, next, action)| Row {
        event,
        guard,
        next,
        action: action.filter(|&action| action > 0 || event < EVENTS - 1),
    });
    let block = (option::weighted(0.7, 1..STATES + GROUPS), any::<bool>(), option::weighted(0.2, 0..EVENTS));
    let blocks = collection::vec((block, collection::vec(row, 1..4)), STATES + GROUPS).prop_map(|blocks| {
        let block = |(index, ((parent, doors, ignored), rows)): (usize, ((Option<usize>, _, _), _))| Block {
            parent: parent.filter(|&parent| parent > index),
            doors,
            ignored,
            rows,
        };
        blocks.into_iter().enumerate().map(block).collect()
    });
    let input = collection::vec((0..EVENTS, any::<u8>()), 60);
    (any::<bool>(), blocks, input).prop_map(|(queued, blocks, input)| Case { queued, blocks, input })
}

impl Case {
    fn text(&self) -> String {
        let mode = if self.queued { "Queued" } else { "Immediate" };
        let mut text = format!("FSMName M Context C Initial S0 Transition {mode} Event E0(u8) {{\n");
        let word = |before: &str, n: Option<usize>, after: &str, none: &str| {
            n.map_or(none.into(), |n| format!("{before}{n}{after}"))
        };
        for (index, block) in self.blocks.iter().enumerate() {
            let name = if index < STATES { format!("S{index}") } else { format!("(S{index})") };
            let doors = if block.doors { format!("@entry In{index} @exit Out{index}") } else { String::new() };
            let parent = word(": S", block.parent, "", "");
            let ignored = word("@ignore E", block.ignored, "", "");
            writeln!(text, "{name} {parent} {{ {doors} {ignored}").unwrap();
            for Row { event, guard, next, action } in &block.rows {
                let guard = word(&format!("[E{event}g"), *guard, "]", "");
                let next = word("S", *next, "", "-");
                writeln!(text, "E{event} {guard} {next} {}", word(&format!("E{event}a"), *action, "", "-")).unwrap();
            }
            text += "}\n";
        }
        text + "}"
    }

    fn lineage(&self, state: usize) -> Vec<usize> {
        std::iter::successors(Some(state), |&block| self.blocks[block].parent).collect()
    }

    fn find(&self, state: usize, event: usize, number: u8) -> Option<&Row> {
        for block in self.lineage(state).into_iter().map(|index| &self.blocks[index]) {
            let row =
                block.rows.iter().find(|row| row.event == event && row.guard.is_none_or(|bit| number >> bit & 1 == 1));
            if row.is_some() || block.ignored == Some(event) {
                return row;
            }
        }
        None
    }

    fn interpret(&self) -> String {
        let doors = |way: &str, blocks: Vec<usize>| -> String {
            blocks.into_iter().filter(|&index| self.blocks[index].doors).map(|index| format!("{way}{index} ")).collect()
        };
        let mut log = doors("in", self.lineage(0).into_iter().rev().collect());
        let mut state = 0;
        let mut waiting = VecDeque::new();
        for &(event, number) in &self.input {
            waiting.push_back(event);
            let mut later = VecDeque::new();
            while let Some(event) = waiting.pop_front() {
                let Some(row) = self.find(state, event, number) else { continue };
                let mut left = self.lineage(state);
                let mut entered = self.lineage(row.next.unwrap_or(state));
                let kept = usize::from(row.next == Some(state));
                while left.len() > kept && left.last() == entered.last() {
                    (left.pop(), entered.pop()).0.unwrap();
                }
                log += &doors("out", left);
                if let Some(action) = row.action {
                    log += &if event == 0 { format!("e0a{action}({number}) ") } else { format!("e{event}a{action} ") };
                    if self.queued { &mut later } else { &mut waiting }.extend((action == 0).then_some(EVENTS - 1));
                }
                log += &doors("in", entered.into_iter().rev().collect());
                state = row.next.unwrap_or(state);
            }
            waiting = later;
            write!(log, "S{state} ").unwrap();
        }
        log
    }

    /// A module that drives the generated `code` through the input, printing what the interpreter logs.
    fn program(&self, index: usize, code: &str) -> String {
        let signatures = code.lines().map(str::trim).filter(|line| line.starts_with("fn ") && line.ends_with(';'));
        let implement = |signature: &str| {
            let name = &signature[3..signature.find('(').unwrap()];
            let carries = signature.contains("payload");
            let last = &name[name.len() - 1..];
            let body = match name.as_bytes()[2] {
                b'g' => format!("{} >> {last} & 1 == 1", if carries { "payload" } else { "self.number" }),
                kind => {
                    let payload = if carries { "({payload})" } else { "" };
                    let raises = kind == b'a' && last == "0";
                    format!("print!(\"{name}{payload} \"); self.raised += {};", u8::from(raises))
                }
            };
            format!("{} {{ {body} }}\n", signature.trim_end_matches(';'))
        };
        let methods: String = signatures.map(implement).collect();
        let send = if self.queued { "m.post(event).unwrap(); m.update(c);" } else { "m.handle(c, event);" };
        format!(
            "mod m{index} {{ {code}
            struct Log {{ number: u8, raised: u8 }}
            impl C for Log {{ {methods}
                fn raised(&mut self) -> Option<MEvent> {{ self.raised = self.raised.checked_sub(1)?; Some(MEvent::E2) }}
            }}
            pub fn run() {{
                let mut m = M::new();
                let c = &mut Log {{ number: 0, raised: 0 }};
                m.start(c);
                for (event, number) in {:?} {{
                    let event = [MEvent::E0(number), MEvent::E1, MEvent::E2][event];
                    c.number = number;
                    {send}
                    print!(\"{{}} \", m.state().name());
                }}
                println!();
            }} }}\n",
            self.input
        )
    }
}

#[test]
fn generated_code_does_what_an_interpreter_does() {
    let mut runner = TestRunner::deterministic();
    let strategy = case();
    let compiled = |case: Case| {
        let code = octavo_fsm_compiler::compile("m.fsm".as_ref(), &case.text()).ok()?.rust();
        (code.contains("    E1,") && code.contains("    E2,")).then_some((case, code))
    };
    let drawn = (0..100_000).map(|_| strategy.new_tree(&mut runner).unwrap().current());
    let cases: Vec<_> = drawn.filter_map(compiled).take(60).collect();
    assert_eq!(cases.len(), 60);
    let modules: String = cases.iter().enumerate().map(|(index, (case, code))| case.program(index, code)).collect();
    let calls: String = (0..cases.len()).map(|index| format!("m{index}::run();")).collect();
    let printed = crate::run(&format!("{modules} fn main() {{ {calls} }}")).unwrap();
    assert_eq!(printed.lines().count(), cases.len());
    for ((case, _), line) in cases.iter().zip(printed.lines()) {
        assert_eq!(line, case.interpret(), "{}", case.text());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(3), ..Default::default() })]

    #[test]
    fn a_damaged_file_compiles_or_gets_a_located_error(at in 0..crate::LAMP.len(), cut in 0..9usize, put in "[]\\[{}():@ a-cé\r\t-]{0,3}") {
        let mut text = crate::LAMP.to_string();
        text.replace_range(at..text.len().min(at + cut), &put);
        match octavo_fsm_compiler::compile("lamp.fsm".as_ref(), &text) {
            Ok(machine) => prop_assert!(machine.rust().contains("fn dispatch")),
            Err(errors) => prop_assert!(errors.to_string().starts_with("lamp.fsm:")),
        }
    }
}
