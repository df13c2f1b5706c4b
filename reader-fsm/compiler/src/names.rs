//! Checks that every name means exactly one thing.

use crate::error::{Fault, suggest};
use crate::model::{Kind, Machine, State, camel, snake, stem};
use crate::words::Word;

/// Words that Rust refuses even as raw identifiers, and the generated code's own members.
const RESERVED_METHODS: [&str; 4] = ["self", "super", "crate", "raised"];
const RESERVED_CHILDREN: [&str; 13] = [
    "new", "state", "taken", "start", "stop", "handle", "dispatch", "visit", "post", "update", "queue", "queued",
    "default",
];

pub(crate) fn check(machine: &Machine) -> Vec<Fault> {
    let mut faults = Vec::new();
    let targets = machine.rows().filter_map(|(_, row)| row.next.as_ref());
    faults.extend(targets.chain([&machine.initial]).chain(&machine.home).filter_map(|name| target(machine, name)));
    for state in &machine.states {
        faults.extend(inheritance(machine, state));
        faults.extend(repeated_rows(state));
    }
    let events = machine.events();
    for (event, _) in machine.payloads.iter().filter(|(event, _)| !events.contains(&event)) {
        let hint = suggest(&event.text, events.iter().map(|known| known.text.as_str()));
        faults.push(event.fault(format!("no row uses event `{event}`"), hint));
    }
    faults.extend(rust_names(machine));
    faults
}

fn target(machine: &Machine, name: &Word) -> Option<Fault> {
    match machine.state(name).map(|state| state.kind) {
        Some(Kind::State) => None,
        Some(Kind::Group) => {
            Some(name.fault(format!("`{name}` is a group, not a state"), "name one of the states in it"))
        }
        None => {
            let hint = suggest(&name.text, machine.proper_states().map(|state| state.name.text.as_str()));
            Some(name.fault(format!("unknown state `{name}`"), hint))
        }
    }
}

fn inheritance(machine: &Machine, state: &State) -> Option<Fault> {
    let parent = state.parent.as_ref()?;
    if machine.state(parent).is_none() {
        let hint = suggest(&parent.text, machine.states.iter().map(|state| state.name.text.as_str()));
        return Some(parent.fault(format!("unknown state `{parent}`"), hint));
    }
    let lineage: Vec<_> = machine.lineage(&state.name).iter().map(|state| state.name.text.as_str()).collect();
    let length = 2 + lineage[1..].iter().position(|name| *name == state.name.text)?;
    Some(parent.fault(format!("inheritance cycle: {}", lineage[..length].join(" : ")), "take one `:` out of the ring"))
}

fn repeated_rows(state: &State) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (index, row) in state.rows.iter().enumerate() {
        let event = &row.event;
        let name = &state.name;
        let mut earlier = state.rows[..index].iter().filter(|other| other.event == *event);
        if let Some(twin) = earlier.clone().find(|other| other.guard == row.guard) {
            let hint =
                format!("line {} already handles it; remove one, or tell them apart by a guard", twin.event.at.line);
            faults.push(event.fault(format!("duplicate row for `{event}` in `{name}`"), hint));
        } else if let (Some(guard), Some(open)) = (&row.guard, earlier.find(|other| other.guard.is_none())) {
            let hint = format!("the row on line {} has no guard and always wins; put it last", open.event.at.line);
            faults.push(guard.fault(format!("guard `{guard}` is shadowed"), hint));
        } else if row.guard.is_none() && state.ignored.contains(event) {
            faults
                .push(event.fault(format!("`{name}` both handles and ignores `{event}`"), "take it out of `@ignore`"));
        }
    }
    faults
}

/// Names that would be one name, or no name at all, in the generated code.
fn rust_names(machine: &Machine) -> Vec<Fault> {
    let variant = |name| (name, camel(&Word::to_string(name)));
    let method = |name| (name, snake(&Word::to_string(name)));
    let children = || machine.states.iter().flat_map(|state| &state.children);
    let child_variants = children().map(|name| (name, camel(stem(&name.text))));
    let child_methods = || children().map(|name| (name, snake(stem(&name.text))));
    let methods = machine.actions().into_iter().chain(machine.guards()).map(method);
    let own_types = ["State", "Event"].map(|suffix| camel(stem(&machine.name.text)) + suffix);
    let mut faults = [
        clashes(
            "type",
            [&machine.name, &machine.context].map(variant),
            &["Self", "Option", &own_types[0], &own_types[1]],
        ),
        clashes("state", machine.states.iter().map(|state| variant(&state.name)), &["Self"]),
        clashes("payload for", machine.payloads.iter().map(|(event, _)| variant(event)), &[]),
        clashes("event or child", machine.events().into_iter().map(variant).chain(child_variants), &["Self"]),
        clashes("action, guard or child", methods.chain(child_methods()), &RESERVED_METHODS),
        clashes("child", child_methods(), &RESERVED_CHILDREN),
    ]
    .into_iter()
    .flatten()
    .collect::<Vec<_>>();
    faults.sort_by_key(|fault| fault.at);
    faults.dedup_by_key(|fault| fault.at);
    faults
}

fn clashes<'a>(what: &str, names: impl IntoIterator<Item = (&'a Word, String)>, reserved: &[&str]) -> Vec<Fault> {
    let mut seen = std::collections::HashMap::new();
    let clash = |(word, rust): (&'a Word, String)| {
        if reserved.contains(&rust.as_str()) {
            return Some(word.fault(format!("`{word}` is reserved in the generated Rust"), "choose another name"));
        }
        let first: &Word = seen.insert(rust.clone(), word)?;
        let hint = format!("`{first}` on line {} is already `{rust}` in Rust; rename or remove one", first.at.line);
        Some(word.fault(format!("repeated {what} `{word}`"), hint))
    };
    names.into_iter().filter_map(clash).collect()
}
