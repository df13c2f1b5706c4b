//! Builds a machine from words.

use crate::error::{Fault, suggest};
use crate::model::{Kind, Machine, Mode, Row, State, Unhandled};
use crate::words::Word;

const HEADERS: [&str; 7] = ["FSMName", "Context", "Initial", "Transition", "Home", "Unhandled", "Event"];
const DIRECTIVES: [&str; 4] = ["@entry", "@exit", "@child", "@ignore"];
const ROW: &str = "a row is three words: event, next state, action; write `-` for no move or no action";
const BLOCK: &str = "a state is its name and then its rows in braces: `Dark { Switch Lit DoLight }`";

pub(crate) fn parse(words: Vec<Word>) -> Result<Machine, Fault> {
    let mut parser = Parser { words, next: 0 };
    let mut machine = parser.headers()?;
    while !parser.eat("}") {
        machine.states.push(parser.state()?);
    }
    if !parser.peek().text.is_empty() {
        return Err(parser.expected("the end of the file", "all states go inside the outer braces"));
    }
    Ok(machine)
}

struct Parser {
    words: Vec<Word>,
    next: usize,
}

impl Parser {
    /// Reads up to and including the outer opening brace.
    fn headers(&mut self) -> Result<Machine, Fault> {
        let mut given = Vec::<(Word, Word)>::new();
        let mut payloads = Vec::new();
        while self.peek().text != "{" {
            let key = self.name("a header or `{`", "a file is four headers and then its states in braces")?;
            if !HEADERS.contains(&key.text.as_str()) {
                return Err(key.fault(format!("unknown header `{key}`"), suggest(&key.text, HEADERS)));
            }
            if let Some((first, _)) = given.iter().find(|(other, _)| *other == key) {
                let hint = format!("it is already given on line {}; keep one", first.at.line);
                return Err(key.fault(format!("repeated header `{key}`"), hint));
            }
            let wanted = format!("a value for `{key}`");
            let hint = "a header is a key and one word: `Initial Dark`";
            if HEADERS.contains(&self.peek().text.as_str()) && self.peek().at.line > key.at.line {
                return Err(key.fault(format!("header `{key}` has no value"), hint));
            }
            let value = self.name(&wanted, hint)?;
            if key.text == "Event" {
                payloads.push((value, self.wrapped("(", "a type", ")", "declare a payload as `Event Turn(Way)`")?));
            } else {
                given.push((key, value));
            }
        }
        let find = |key: &str| given.iter().find(|(other, _)| other.text == key).map(|(_, value)| value.clone());
        let need = |key: &str, example: &str| {
            let hint = format!("add a line such as `{key} {example}` before this brace");
            find(key).ok_or_else(|| self.peek().fault(format!("missing header `{key}`"), hint))
        };
        let machine = Machine {
            name: need("FSMName", "LampFSM")?,
            context: need("Context", "LampController")?,
            initial: need("Initial", "Dark")?,
            mode: choose(
                &need("Transition", "Immediate")?,
                [("Immediate", Mode::Immediate), ("Queued", Mode::Queued)],
            )?,
            home: find("Home"),
            unhandled: match find("Unhandled") {
                Some(value) => choose(&value, [("Ignore", Unhandled::Ignore), ("Forbid", Unhandled::Forbid)])?,
                None => Unhandled::Ignore,
            },
            payloads,
            states: Vec::new(),
            children: Vec::new(),
        };
        self.next += 1;
        Ok(machine)
    }

    fn state(&mut self) -> Result<State, Fault> {
        let (name, kind) = match self.peek().text.as_str() {
            "(" => (self.wrapped("(", "a name", ")", "a group of states is written `(Name)`")?, Kind::Group),
            _ => (self.name("a state or `}`", BLOCK)?, Kind::State),
        };
        let parent = self.eat(":").then(|| self.name("a group", "inherit with `State : Group`")).transpose()?;
        self.mark("{", BLOCK)?;
        let mut state = State {
            name,
            kind,
            parent,
            entry: Vec::new(),
            exit: Vec::new(),
            children: Vec::new(),
            ignored: Vec::new(),
            rows: Vec::new(),
        };
        while !self.eat("}") {
            let word = self.peek();
            let list = match word.text.as_str() {
                "@entry" => &mut state.entry,
                "@exit" => &mut state.exit,
                "@child" => &mut state.children,
                "@ignore" => &mut state.ignored,
                other if other.starts_with('@') => {
                    return Err(word.fault(format!("unknown directive `{word}`"), suggest(other, DIRECTIVES)));
                }
                _ => {
                    let row = self.row();
                    state.rows.push(row.map_err(|fault| short_row(&state.rows).unwrap_or(fault))?);
                    continue;
                }
            };
            self.next += 1;
            list.extend(self.names()?);
        }
        Ok(state)
    }

    fn row(&mut self) -> Result<Row, Fault> {
        let event = self.name("an event or `}`", ROW)?;
        let guarded = self.peek().text == "[";
        let guard = guarded.then(|| self.wrapped("[", "a guard", "]", "a guard is written `[CanTurn]`")).transpose()?;
        let mut optional = |wanted| (!self.eat("-")).then(|| self.name(wanted, ROW)).transpose();
        Ok(Row { event, guard, next: optional("the next state")?, action: optional("an action")? })
    }

    /// One name, or several in braces.
    fn names(&mut self) -> Result<Vec<Word>, Fault> {
        let hint = "a directive takes one name, or several in braces";
        if !self.eat("{") {
            return Ok(vec![self.name("a name", hint)?]);
        }
        std::iter::from_fn(|| (!self.eat("}")).then(|| self.name("a name or `}`", hint))).collect()
    }

    fn wrapped(&mut self, open: &str, wanted: &str, close: &str, hint: &str) -> Result<Word, Fault> {
        self.mark(open, hint)?;
        let name = self.name(wanted, hint)?;
        self.mark(close, hint)?;
        Ok(name)
    }

    fn name(&mut self, wanted: &str, hint: &str) -> Result<Word, Fault> {
        if !self.peek().is_name() {
            return Err(self.expected(wanted, hint));
        }
        self.next += 1;
        Ok(self.words[self.next - 1].clone())
    }

    fn mark(&mut self, mark: &str, hint: &str) -> Result<(), Fault> {
        if self.eat(mark) { Ok(()) } else { Err(self.expected(&format!("`{mark}`"), hint)) }
    }

    fn eat(&mut self, mark: &str) -> bool {
        let found = self.peek().text == mark;
        self.next += usize::from(found);
        found
    }

    fn peek(&self) -> &Word {
        &self.words[self.next]
    }

    fn expected(&self, wanted: &str, hint: &str) -> Fault {
        match self.peek() {
            end if end.text.is_empty() => end.fault(format!("expected {wanted}, but the file ends"), hint),
            word => word.fault(format!("expected {wanted}, found `{word}`"), hint),
        }
    }
}

/// A row that lacks a word takes one from the next line, and the parser trips only later. This finds the true culprit.
fn short_row(rows: &[Row]) -> Option<Fault> {
    let spills = |row: &&Row| row.action.as_ref().is_some_and(|action| action.at.line > row.event.at.line);
    let row = rows.iter().find(spills)?;
    Some(row.event.fault(format!("the row for `{}` is short of a word", row.event), ROW))
}

fn choose<T: Copy>(value: &Word, choices: [(&str, T); 2]) -> Result<T, Fault> {
    let found = choices.iter().find(|(name, _)| *name == value.text).map(|&(_, choice)| choice);
    found.ok_or_else(|| {
        value.fault(format!("unknown value `{value}`"), suggest(&value.text, choices.map(|(name, _)| name)))
    })
}
