//! Draws a machine as a Mermaid state diagram.

use crate::model::{Kind, Machine, State};
use crate::words::Word;

impl Machine {
    /// A Mermaid `stateDiagram-v2`. Groups are boxes round their states; a row that stays put is a loop.
    pub fn mermaid(&self) -> String {
        let mut lines = vec!["stateDiagram-v2".to_string(), format!("    [*] --> {}", self.initial)];
        self.draw_within(None, 1, &mut lines);
        for (state, row) in self.rows() {
            let guard = row.guard.as_ref().map(|guard| format!(" [{guard}]")).unwrap_or_default();
            let action = row.action.as_ref().map(|action| format!(" / {action}")).unwrap_or_default();
            let next = row.next.as_ref().unwrap_or(&state.name);
            lines.push(format!("    {} --> {next}: {}{guard}{action}", state.name, row.event));
        }
        lines.extend(self.states.iter().filter_map(note));
        lines.join("\n") + "\n"
    }

    fn draw_within(&self, parent: Option<&Word>, depth: usize, lines: &mut Vec<String>) {
        let indent = "    ".repeat(depth);
        for state in self.states.iter().filter(|state| state.parent.as_ref() == parent) {
            let is_group = state.kind == Kind::Group;
            lines.push(if is_group {
                format!("{indent}state {} {{", state.name)
            } else {
                format!("{indent}{}", state.name)
            });
            self.draw_within(Some(&state.name), depth + usize::from(is_group), lines);
            lines.extend(is_group.then(|| format!("{indent}}}")));
        }
    }
}

fn note(state: &State) -> Option<String> {
    let lists = [("entry", &state.entry), ("exit", &state.exit), ("child", &state.children)];
    let items: Vec<_> =
        lists.iter().flat_map(|(what, names)| names.iter().map(move |name| format!("{what} {name}"))).collect();
    (!items.is_empty()).then(|| format!("    note right of {}: {}", state.name, items.join(", ")))
}
