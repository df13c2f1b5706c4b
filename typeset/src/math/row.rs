//! Parts side by side: the spaces between them, the height of their fences, and where a line may break among them.

use octavo_publication::Node;

use super::symbol::{Class, operator_form};
use super::{Context, Formula, parts, token_text};

/// A fence covers at least this share of what it encloses.
const FENCE_COVER: f32 = 0.9;
/// A tall fence is made of hundreds of glyphs, so any more in one row reach no further than `MODEST_REACH` ems.
const MOST_TALL_FENCES: usize = 64;
const MODEST_REACH: f32 = 1.5;

struct Atom {
    formula: Formula,
    class: Class,
    /// Whether it is a fence that grows with what it encloses.
    stretches: bool,
    /// Whether it is a word of prose that a space follows.
    ends_word: bool,
}

impl<'a> Context<'a> {
    pub(super) fn row(self, nodes: impl Iterator<Item = Node<'a>>) -> Formula {
        join(self.pieces(nodes))
    }

    /// A row, cut after each relation, binary operator and word that is outside all fences.
    pub(super) fn pieces(self, nodes: impl Iterator<Item = Node<'a>>) -> Vec<Formula> {
        let mut atoms = Vec::new();
        for node in nodes {
            self.add_atoms(node, &mut atoms);
        }
        self.space_out(atoms)
    }

    pub(super) fn fenced(self, node: Node<'a>) -> Formula {
        let sign = |text: String, class| Atom {
            formula: self.letters(&text, None),
            class,
            stretches: class != Class::Punctuation,
            ends_word: false,
        };
        let fence = |name, default, class| {
            sign(node.attribute(name).unwrap_or(default).trim().chars().map(operator_form).collect(), class)
        };
        let separators: Vec<_> =
            node.attribute("separators").unwrap_or(",").chars().filter(|c| !c.is_whitespace()).collect();
        let mut atoms = vec![fence("open", "(", Class::Open)];
        for (index, part) in parts(node).enumerate() {
            let separator = index.checked_sub(1).and_then(|index| separators.get(index).or(separators.last()));
            atoms.extend(separator.map(|separator| sign(separator.to_string(), Class::Punctuation)));
            self.add_atoms(part, &mut atoms);
        }
        atoms.push(fence("close", ")", Class::Close));
        join(self.space_out(atoms))
    }

    fn add_atoms(self, node: Node<'a>, atoms: &mut Vec<Atom>) {
        if node.name() == "mtext" {
            let context = self.within(node);
            let text = token_text(node);
            return atoms.extend(text.split_inclusive([' ', '\u{a0}']).map(|word| Atom {
                formula: context.letters(word, context.variant),
                class: Class::Ordinary,
                stretches: false,
                ends_word: word.ends_with([' ', '\u{a0}']),
            }));
        }
        let class = class_of(node);
        let stretches = node.name() == "mo" && class.is_fence() && node.attribute("stretchy") != Some("false");
        atoms.push(Atom { formula: self.element(node), class, stretches, ends_word: false });
    }

    fn space_out(self, mut atoms: Vec<Atom>) -> Vec<Formula> {
        self.stretch_fences(&mut atoms);
        let mut pieces = Vec::new();
        let mut piece = Formula::default();
        let mut last = None;
        let mut depth = 0usize;
        let mut may_break = false;
        for Atom { formula, mut class, ends_word, .. } in atoms {
            // With nothing before it to work on, a plus or minus is a sign.
            if class == Class::Binary && !matches!(last, Some(Class::Ordinary | Class::Close | Class::Bar)) {
                class = Class::Ordinary;
            }
            if class != Class::Space {
                let space = last.replace(class).map_or(0.0, |last: Class| last.space_before(class, self.level > 0));
                piece.width += std::mem::take(&mut piece.slant) + space / 18.0 * self.size();
                if may_break && !matches!(class, Class::Relation | Class::Punctuation) {
                    pieces.push(std::mem::take(&mut piece));
                }
                depth = (depth + usize::from(class == Class::Open)).saturating_sub(usize::from(class == Class::Close));
                may_break =
                    depth == 0 && (ends_word || matches!(class, Class::Relation | Class::Binary | Class::Punctuation));
            }
            piece.push(formula);
        }
        pieces.push(piece);
        pieces
    }

    /// A pair of fences covers what lies between them, and any other fence the whole row.
    fn stretch_fences(self, atoms: &mut [Atom]) {
        let axis = self.axis();
        let reach = |atom: &Atom| {
            if atom.stretches { 0.0 } else { (atom.formula.ascent - axis).max(atom.formula.descent + axis) }
        };
        let whole = atoms.iter().map(reach).fold(0.0, f32::max);
        let mut reaches = vec![whole; atoms.len()];
        let mut open = Vec::<(usize, f32)>::new();
        for (index, atom) in atoms.iter().enumerate() {
            let mut inner = reach(atom);
            if atom.class == Class::Open {
                open.push((index, 0.0));
            } else if let Some((start, within)) = open.pop_if(|_| atom.class == Class::Close) {
                reaches[start] = within;
                reaches[index] = within;
                inner = within;
            }
            if let Some((_, outer)) = open.last_mut() {
                *outer = outer.max(inner);
            }
        }
        for (number, (atom, reach)) in atoms.iter_mut().zip(reaches).filter(|(atom, _)| atom.stretches).enumerate() {
            let reach = if number < MOST_TALL_FENCES { reach } else { reach.min(MODEST_REACH) };
            // Scripts alone do not call for larger brackets.
            if 2.0 * reach * FENCE_COVER > 1.2 * atom.formula.height() {
                atom.formula = self.tall(&atom.formula.text, 2.0 * reach * FENCE_COVER);
            }
        }
    }
}

pub(super) fn join(pieces: Vec<Formula>) -> Formula {
    let joined = pieces.into_iter().reduce(|mut row, piece| {
        row.push(piece);
        row
    });
    joined.unwrap_or_default()
}

/// The token that an element stands for: itself, or the base of its scripts, or all that is in it.
pub(super) fn core(node: Node) -> Node {
    let mut children = parts(node);
    match (node.name(), children.next()) {
        ("msub" | "msup" | "msubsup" | "munder" | "mover" | "munderover", Some(base)) => core(base),
        ("mrow" | "mstyle", Some(only)) if children.next().is_none() => core(only),
        _ => node,
    }
}

pub(super) fn class_of(node: Node) -> Class {
    let core = core(node);
    match core.name() {
        "mo" => Class::of_operator(&token_text(core)),
        "mi" if token_text(core).chars().filter(char::is_ascii_alphabetic).count() > 1 => Class::Name,
        "mspace" => Class::Space,
        _ => Class::Ordinary,
    }
}
