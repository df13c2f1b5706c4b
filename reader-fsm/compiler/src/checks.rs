//! Proves that a machine has no dead state or row and, where it asks, no dead end and no gap.
//!
//! Any guard is taken to be sometimes true and sometimes false.

use crate::error::Fault;
use crate::model::{Kind, Machine, Unhandled};
use crate::words::Word;

pub(crate) fn check(machine: &Machine) -> Vec<Fault> {
    let mut faults = unreachable(machine);
    if faults.is_empty() {
        faults.extend(dead_rows(machine));
    }
    faults.extend(machine.home.iter().flat_map(|home| dead_ends(machine, home)));
    if machine.unhandled == Unhandled::Forbid {
        faults.extend(gaps(machine));
    }
    faults
}

fn reachable<'a>(machine: &'a Machine, from: &'a Word) -> Vec<&'a Word> {
    let mut found = vec![from];
    let mut visited = 0;
    while let Some(&state) = found.get(visited) {
        for next in machine.live_rows(state).into_iter().filter_map(|row| row.next.as_ref()) {
            if !found.contains(&next) {
                found.push(next);
            }
        }
        visited += 1;
    }
    found
}

fn unreachable(machine: &Machine) -> Vec<Fault> {
    let initial = &machine.initial;
    let reached = reachable(machine, &machine.initial);
    let inherited = |name: &Word| machine.states.iter().any(|state| state.parent.as_ref() == Some(name));
    let fault = |name: &Word, kind| match kind {
        Kind::State if !reached.contains(&name) => {
            let hint = format!("no chain of rows leads here from `{initial}`; add a row, or remove the state");
            Some(name.fault(format!("state `{name}` cannot be reached"), hint))
        }
        Kind::Group if !inherited(name) => {
            Some(name.fault(format!("group `{name}` has no states"), format!("put one in it with `State : {name}`")))
        }
        _ => None,
    };
    machine.states.iter().filter_map(|state| fault(&state.name, state.kind)).collect()
}

fn dead_rows(machine: &Machine) -> Vec<Fault> {
    let live: Vec<_> = machine.proper_states().flat_map(|state| machine.live_rows(&state.name)).collect();
    let dead = machine.rows().filter(|(_, row)| !live.iter().any(|other| std::ptr::eq(*other, *row)));
    dead.map(|(group, row)| {
        let hint = format!("every state in `{}` answers the event itself first; remove this row", group.name);
        row.event.fault(format!("the inherited row for `{}` is shadowed", row.event), hint)
    })
    .collect()
}

fn dead_ends(machine: &Machine, home: &Word) -> Vec<Fault> {
    let names = machine.proper_states().map(|state| &state.name);
    let stranded = names.filter(|name| !reachable(machine, name).contains(&home));
    let hint = format!("add a row that leads from here towards `{home}`");
    stranded.map(|name| name.fault(format!("state `{name}` cannot get back home to `{home}`"), &hint)).collect()
}

fn gaps(machine: &Machine) -> Vec<Fault> {
    let gap = |name: &Word| {
        let open = machine.events().into_iter().filter(|event| !machine.response(name, event).complete);
        let open: Vec<_> = open.map(|event| event.text.as_str()).collect();
        let hint = format!("add rows with no guard, or `@ignore {{ {} }}`", open.join(" "));
        (!open.is_empty()).then(|| name.fault(format!("state `{name}` does not handle `{}`", open.join("`, `")), hint))
    };
    machine.proper_states().filter_map(|state| gap(&state.name)).collect()
}
