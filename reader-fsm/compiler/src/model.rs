//! A machine as its file states it, and what follows from that.

use heck::{ToSnakeCase, ToUpperCamelCase};

use crate::words::Word;

/// A state machine that has passed every check.
#[derive(Debug)]
pub struct Machine {
    pub(crate) name: Word,
    pub(crate) context: Word,
    pub(crate) initial: Word,
    pub(crate) mode: Mode,
    pub(crate) home: Option<Word>,
    pub(crate) unhandled: Unhandled,
    /// Each event that carries a value, and that value's type.
    pub(crate) payloads: Vec<(Word, Word)>,
    pub(crate) states: Vec<State>,
    pub(crate) children: Vec<Machine>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mode {
    Immediate,
    Queued,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Unhandled {
    Ignore,
    Forbid,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    State,
    /// Written `(Name)`: it only lends its rows to the states in it.
    Group,
}

#[derive(Debug)]
pub(crate) struct State {
    pub name: Word,
    pub kind: Kind,
    pub parent: Option<Word>,
    pub entry: Vec<Word>,
    pub exit: Vec<Word>,
    pub children: Vec<Word>,
    pub ignored: Vec<Word>,
    pub rows: Vec<Row>,
}

#[derive(Debug)]
pub(crate) struct Row {
    pub event: Word,
    pub guard: Option<Word>,
    pub next: Option<Word>,
    pub action: Option<Word>,
}

/// What one state does with one event.
pub(crate) struct Response<'a> {
    /// In the order in which they are tried.
    pub rows: Vec<&'a Row>,
    /// Whether the file says what happens when every guard fails.
    pub complete: bool,
}

impl Machine {
    /// The `FSMName` header.
    pub fn name(&self) -> &str {
        &self.name.text
    }

    /// This machine and all below it, each once.
    pub fn family(&self) -> Vec<&Machine> {
        let all = std::iter::once(self).chain(self.children.iter().flat_map(Machine::family));
        distinct(all, |machine| &machine.name)
    }

    pub(crate) fn state(&self, name: &Word) -> Option<&State> {
        self.states.iter().find(|state| state.name == *name)
    }

    /// The states that the machine can be in.
    pub(crate) fn proper_states(&self) -> impl Iterator<Item = &State> {
        self.states.iter().filter(|state| state.kind == Kind::State)
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = (&State, &Row)> {
        self.states.iter().flat_map(|state| state.rows.iter().map(move |row| (state, row)))
    }

    pub(crate) fn events(&self) -> Vec<&Word> {
        let ignored = self.states.iter().flat_map(|state| &state.ignored);
        distinct(self.rows().map(|(_, row)| &row.event).chain(ignored), |event| event)
    }

    pub(crate) fn payload(&self, event: &Word) -> Option<&Word> {
        self.payloads.iter().find(|(name, _)| name == event).map(|(_, payload)| payload)
    }

    pub(crate) fn guards(&self) -> Vec<&Word> {
        distinct(self.rows().filter_map(|(_, row)| row.guard.as_ref()), |guard| guard)
    }

    pub(crate) fn actions(&self) -> Vec<&Word> {
        distinct(self.rows().filter_map(|(_, row)| row.action.as_ref()).chain(self.door_actions()), |action| action)
    }

    fn door_actions(&self) -> impl Iterator<Item = &Word> {
        self.states.iter().flat_map(|state| state.entry.iter().chain(&state.exit))
    }

    /// An action or guard is handed the payload when every use of it has one of the same type.
    pub(crate) fn parameter(&self, method: &Word) -> Option<&Word> {
        let uses = self.rows().filter(|(_, row)| [&row.guard, &row.action].into_iter().flatten().any(|m| m == method));
        let at_doors = self.door_actions().filter(|action| *action == method).map(|_| None);
        let mut payloads = uses.map(|(_, row)| self.payload(&row.event)).chain(at_doors);
        let first = payloads.next()??;
        payloads.all(|payload| payload == Some(first)).then_some(first)
    }

    /// The state, then each that it inherits from. Bounded, so that a cycle can be reported.
    pub(crate) fn lineage(&self, name: &Word) -> Vec<&State> {
        let parent = |state: &&State| self.state(state.parent.as_ref()?);
        std::iter::successors(self.state(name), parent).take(self.states.len() + 1).collect()
    }

    pub(crate) fn response(&self, state: &Word, event: &Word) -> Response<'_> {
        let mut rows: Vec<&Row> = Vec::new();
        for state in self.lineage(state) {
            for row in state.rows.iter().filter(|row| row.event == *event) {
                if rows.iter().all(|earlier| earlier.guard != row.guard) {
                    rows.push(row);
                }
                if row.guard.is_none() {
                    return Response { rows, complete: true };
                }
            }
            if state.ignored.contains(event) {
                return Response { rows, complete: true };
            }
        }
        Response { rows, complete: false }
    }

    /// Every row that can be taken in a state.
    pub(crate) fn live_rows(&self, state: &Word) -> Vec<&Row> {
        self.events().into_iter().flat_map(|event| self.response(state, event).rows).collect()
    }

    /// The states that a move leaves, innermost first, and those that it enters, outermost first.
    pub(crate) fn crossing(&self, from: &Word, to: &Word) -> (Vec<&State>, Vec<&State>) {
        let outside = |of: &Word, other: &Word| -> Vec<&State> {
            let shared = self.lineage(other);
            let is_shared = |state: &State| shared.iter().any(|s| s.name == state.name);
            let crossed = |state: &&State| if from == to { state.name == *from } else { !is_shared(state) };
            self.lineage(of).into_iter().filter(crossed).collect()
        };
        (outside(from, to), outside(to, from).into_iter().rev().collect())
    }
}

fn distinct<'a, T>(items: impl Iterator<Item = &'a T>, name: impl Fn(&'a T) -> &'a Word) -> Vec<&'a T> {
    let mut seen = std::collections::HashSet::new();
    items.filter(|item| seen.insert(&name(item).text)).collect()
}

/// `LampFSM` gives `Lamp`, from which `LampState`, `LampEvent` and `lamp.fsm` are named.
pub(crate) fn stem(machine: &str) -> &str {
    machine.strip_suffix("FSM").filter(|stem| !stem.is_empty()).unwrap_or(machine)
}

pub(crate) fn snake(name: &str) -> String {
    name.to_snake_case()
}

/// A name as a Rust type or variant. One that already looks like that keeps its capitals.
pub(crate) fn camel(name: &str) -> String {
    let fits = name.starts_with(|c: char| c.is_ascii_uppercase()) && !name.contains('_');
    if fits { name.into() } else { name.to_upper_camel_case() }
}
