//! Writes a machine as Rust: two enums, a trait and a `match`.

use crate::model::{Machine, Mode, Row, State, camel, snake, stem};
use crate::words::Word;

/// A queued machine holds this many events. One update step rarely sees more than a few.
const QUEUE_LENGTH: usize = 64;
const KEYWORDS: &str = "abstract as async await become box break const continue do dyn else enum extern false final \
    fn for gen if impl in let loop macro match mod move mut override priv pub ref return static struct trait true try \
    type typeof unsafe unsized use virtual where while yield";

impl Machine {
    /// Rust for this machine alone. It needs its payload types, and its children's code, in scope.
    pub fn rust(&self) -> String {
        let stem = camel(stem(self.name()));
        let mut writer = Writer {
            machine: self,
            name: camel(self.name()),
            context: camel(&self.context.text),
            states: format!("{stem}State"),
            events: format!("{stem}Event"),
            code: String::new(),
            depth: 0,
        };
        writer.enums();
        writer.context();
        writer.structure();
        writer.code
    }
}

struct Writer<'a> {
    machine: &'a Machine,
    name: String,
    context: String,
    states: String,
    events: String,
    code: String,
    depth: usize,
}

macro_rules! emit {
    ($writer:ident, $($format:tt)*) => {{ let text = format!($($format)*); $writer.lines(&text) }};
}

impl Writer<'_> {
    /// Appends lines, indented by their brackets.
    fn lines(&mut self, text: &str) {
        for line in text.split('\n').map(str::trim) {
            self.depth -= usize::from(line.starts_with(['}', ']']));
            self.code += (format!("{}{line}", "    ".repeat(self.depth))).trim_end();
            self.code.push('\n');
            self.depth += usize::from(line.ends_with(['{', '[']));
        }
    }

    fn enums(&mut self) {
        let machine = self.machine;
        let name = self.name.clone();
        emit!(
            self,
            "/// The states of [`{name}`].\n#[derive(Clone, Copy, Debug, PartialEq, Eq)]\npub enum {} {{",
            self.states
        );
        for state in machine.proper_states() {
            emit!(self, "{},", camel(&state.name.text));
        }
        emit!(self, "}}\n\nimpl {} {{\npub const fn name(self) -> &'static str {{\nmatch self {{", self.states);
        for state in machine.proper_states() {
            emit!(self, "Self::{} => \"{}\",", camel(&state.name.text), state.name);
        }
        emit!(self, "}}\n}}\n}}\n");
        emit!(
            self,
            "/// The events of [`{name}`].\n#[derive(Clone, Copy, Debug, PartialEq)]\npub enum {} {{",
            self.events
        );
        for event in machine.events() {
            emit!(
                self,
                "{}{},",
                camel(&event.text),
                machine.payload(event).map(|p| format!("({p})")).unwrap_or_default()
            );
        }
        for child in &machine.children {
            emit!(self, "{0}({0}Event),", camel(stem(child.name())));
        }
        emit!(self, "}}\n");
    }

    fn context(&mut self) {
        let machine = self.machine;
        let parameter = |name| machine.parameter(name).map(|p| format!(", payload: {p}")).unwrap_or_default();
        emit!(self, "/// What [`{}`] does and asks.\npub trait {} {{", self.name, self.context);
        for action in machine.actions() {
            emit!(self, "fn {}(&mut self{});", method(&action.text), parameter(action));
        }
        for guard in machine.guards() {
            emit!(self, "fn {}(&self{}) -> bool;", method(&guard.text), parameter(guard));
        }
        for child in &machine.children {
            emit!(self, "fn {}(&mut self) -> &mut impl {};", field(child.name()), camel(&child.context.text));
        }
        emit!(self, "/// Hands over the next event that an action has raised.");
        emit!(self, "fn raised(&mut self) -> Option<{}> {{\nNone\n}}\n}}\n", self.events);
    }

    fn structure(&mut self) {
        let machine = self.machine;
        let name = self.name.clone();
        let rows = self.machine.rows().count();
        let mut fields = vec![
            ("state".to_string(), self.states.clone(), self.variant(&machine.initial)),
            ("taken".into(), format!("[bool; {rows}]"), format!("[false; {rows}]")),
        ];
        if machine.mode == Mode::Queued {
            let queue = format!("[Option<{}>; {QUEUE_LENGTH}]", self.events);
            fields.push(("queue".into(), queue, format!("[None; {QUEUE_LENGTH}]")));
            fields.push(("queued".into(), "usize".into(), "0".into()));
        }
        for child in &machine.children {
            fields.push((field(child.name()), camel(child.name()), format!("{}::new()", camel(child.name()))));
        }
        emit!(self, "#[derive(Clone, Debug)]\npub struct {name} {{");
        for (field, kind, _) in &fields {
            emit!(self, "{field}: {kind},");
        }
        emit!(self, "}}\n\nimpl Default for {name} {{\nfn default() -> Self {{\nSelf::new()\n}}\n}}\n");
        emit!(self, "impl {name} {{\npub const fn new() -> Self {{\nSelf {{");
        for (field, _, value) in &fields {
            emit!(self, "{field}: {value},");
        }
        emit!(self, "}}\n}}\n");
        self.accessors();
        self.start_and_stop();
        self.entry_points();
        self.dispatch();
        emit!(self, "}}");
    }

    fn accessors(&mut self) {
        let machine = self.machine;
        emit!(self, "pub const fn state(&self) -> {} {{\nself.state\n}}\n", self.states);
        for child in &machine.children {
            emit!(
                self,
                "pub const fn {0}(&self) -> &{1} {{\n&self.{0}\n}}\n",
                field(child.name()),
                camel(child.name())
            );
        }
        emit!(
            self,
            "/// Shows `see` this machine and each below it: its name, state, rows, and which rows were ever taken."
        );
        emit!(
            self,
            "pub fn visit(&self, see: &mut impl FnMut(&'static str, &'static str, &[&'static str], &[bool])) {{"
        );
        emit!(self, "let rows = [");
        for (state, row) in machine.rows() {
            let guard = row.guard.as_ref().map(|guard| format!(" [{guard}]")).unwrap_or_default();
            emit!(self, "\"{} {}{guard}\",", state.name, row.event);
        }
        emit!(self, "];\nsee(\"{}\", self.state.name(), &rows, &self.taken);", machine.name);
        for child in &machine.children {
            emit!(self, "self.{}.visit(see);", field(child.name()));
        }
        emit!(self, "}}\n");
    }

    fn start_and_stop(&mut self) {
        let machine = self.machine;
        let entering: Vec<_> = machine.lineage(&machine.initial).into_iter().rev().flat_map(enter).collect();
        emit!(self, "/// Runs the entry actions of the initial state.");
        self.signature("pub fn start", !entering.is_empty(), "", "");
        for line in &entering {
            self.lines(line);
        }
        emit!(self, "}}\n\n/// Runs the exit actions of the current state, and goes back to the initial one.");
        let leaving = |state: &State| machine.lineage(&state.name).into_iter().flat_map(leave).collect::<Vec<_>>();
        let acts = machine.proper_states().any(|state| !leaving(state).is_empty());
        self.signature("pub fn stop", acts, "", "");
        if acts {
            emit!(self, "match self.state {{");
            for state in machine.proper_states() {
                emit!(self, "{} => {{", self.variant(&state.name));
                for line in &leaving(state) {
                    self.lines(line);
                }
                emit!(self, "}}");
            }
            emit!(self, "}}");
        }
        emit!(self, "self.state = {};\n}}\n", self.variant(&machine.initial));
    }

    fn entry_points(&mut self) {
        let context = self.context.clone();
        let events = self.events.clone();
        match self.machine.mode {
            Mode::Immediate => emit!(
                self,
                "/// Handles `event`, then each event that its actions raised. Tells whether `event` took a row.
                pub fn handle(&mut self, context: &mut impl {context}, event: {events}) -> bool {{
                    let taken = self.dispatch(context, event);
                    while let Some(event) = context.raised() {{
                        self.dispatch(context, event);
                    }}
                    taken
                }}\n"
            ),
            Mode::Queued => emit!(
                self,
                "/// Holds `event` for the next update. A full queue hands it back.
                pub fn post(&mut self, event: {events}) -> Result<(), {events}> {{
                    *self.queue.get_mut(self.queued).ok_or(event)? = Some(event);
                    self.queued += 1;
                    Ok(())
                }}

                /// Handles the events that are held. Those that their actions raise wait for the next update.
                pub fn update(&mut self, context: &mut impl {context}) {{
                    let held = core::mem::replace(&mut self.queue, [None; {QUEUE_LENGTH}]);
                    for event in held.into_iter().flatten() {{
                        self.dispatch(context, event);
                    }}
                    self.queue.fill_with(|| context.raised());
                    self.queued = self.queue.iter().flatten().count();
                }}\n"
            ),
        }
    }

    fn dispatch(&mut self) {
        let machine = self.machine;
        emit!(self, "#[allow(unreachable_code, unreachable_patterns, unused_imports, unused_variables)]");
        self.signature("fn dispatch", true, &format!(", event: {}", self.events), " -> bool");
        emit!(self, "use {{{} as E, {} as S}};\nmatch (self.state, event) {{", self.events, self.states);
        for child in &machine.children {
            self.pass_down(child);
        }
        for state in machine.proper_states() {
            for row in machine.live_rows(&state.name) {
                self.arm(&state.name, row);
            }
        }
        emit!(self, "_ => return false,\n}}\ntrue\n}}");
    }

    /// A running child gets its own events, and first refusal of those that its parent knows by the same name.
    fn pass_down(&mut self, child: &Machine) {
        let machine = self.machine;
        let hosts = |state: &&State| machine.lineage(&state.name).iter().any(|s| s.children.contains(&child.name));
        let hosts: Vec<_> =
            machine.proper_states().filter(hosts).map(|s| format!("S::{}", camel(&s.name.text))).collect();
        let hosts = hosts.join(" | ");
        let stem = camel(stem(child.name()));
        let handle = format!("self.{0}.handle(context.{0}()", field(child.name()));
        emit!(self, "({hosts}, E::{stem}(event)) => return {handle}, event),");
        for event in machine.events().into_iter().filter(|event| child.events().contains(event)) {
            let event = self.pattern(event);
            emit!(self, "({hosts}, E::{event}) if {handle}, {stem}Event::{event}) => {{}}");
        }
    }

    fn arm(&mut self, from: &Word, row: &Row) {
        let machine = self.machine;
        let call = |name: &Word| {
            let argument = if machine.parameter(name).is_some() { "payload" } else { "" };
            format!("context.{}({argument})", method(&name.text))
        };
        let guard = row.guard.as_ref().map(|guard| format!(" if {}", call(guard))).unwrap_or_default();
        let number = machine.rows().take_while(|(_, other)| !std::ptr::eq(*other, row)).count();
        let (left, entered) = row.next.as_ref().map(|next| machine.crossing(from, next)).unwrap_or_default();
        emit!(self, "(S::{}, E::{}){guard} => {{", camel(&from.text), self.pattern(&row.event));
        emit!(self, "self.taken[{number}] = true;");
        for line in left.into_iter().flat_map(leave) {
            self.lines(&line);
        }
        if let Some(action) = &row.action {
            emit!(self, "{};", call(action));
        }
        if let Some(next) = &row.next {
            emit!(self, "self.state = S::{};", camel(&next.text));
        }
        for line in entered.into_iter().flat_map(enter) {
            self.lines(&line);
        }
        emit!(self, "}}");
    }

    fn signature(&mut self, head: &str, uses_context: bool, more: &str, result: &str) {
        let context = if uses_context { "context" } else { "_" };
        emit!(self, "{head}(&mut self, {context}: &mut impl {}{more}){result} {{", self.context);
    }

    fn variant(&self, state: &Word) -> String {
        format!("{}::{}", self.states, camel(&state.text))
    }

    fn pattern(&self, event: &Word) -> String {
        camel(&event.text) + if self.machine.payload(event).is_some() { "(payload)" } else { "" }
    }
}

fn enter(state: &State) -> Vec<String> {
    let children = state.children.iter().map(|child| format!("self.{0}.start(context.{0}());", field(&child.text)));
    state.entry.iter().map(|action| format!("context.{}();", method(&action.text))).chain(children).collect()
}

fn leave(state: &State) -> Vec<String> {
    let children =
        state.children.iter().rev().map(|child| format!("self.{0}.stop(context.{0}());", field(&child.text)));
    children.chain(state.exit.iter().map(|action| format!("context.{}();", method(&action.text)))).collect()
}

fn method(name: &str) -> String {
    let name = snake(name);
    if KEYWORDS.split_whitespace().any(|keyword| keyword == name) { format!("r#{name}") } else { name }
}

fn field(machine: &str) -> String {
    method(stem(machine))
}
