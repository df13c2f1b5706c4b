//! The rules that match each element of a document, found in one pass so that every section sees the same.

use octavo_publication::{Document, Namespace, Node};
use rustc_hash::{FxHashMap, FxHashSet};

use super::element::{next_element, previous_element};
use super::index::{Buckets, Key, element_keys};
use super::matcher::Matcher;
use super::sheet::Reach;
use super::{Pseudo, Rule, Sheet};
use crate::limits::{Allowance, SPARE_STYLE_STEPS, STYLE_STEPS};

/// The least that applying a rule counts for, which bounds the memory that its place in a list takes.
const RULE_STEPS: u64 = 8;
/// Candidates are kept for no more names among one element's children.
const MOST_SHORTLISTS: usize = 8;

#[derive(Default)]
pub(crate) struct MatchedRules {
    /// Each different list once. The first is empty.
    lists: Vec<Box<[Match]>>,
    /// An index into those for each node.
    by_node: Vec<u32>,
    /// Whether rules were left out for want of steps.
    pub is_incomplete: bool,
}

/// A rule, by its place. Stronger ones compare greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Match {
    specificity: u32,
    pub sheet: u16,
    pub rule: u32,
    pub pseudo: Option<Pseudo>,
}

/// What an element's name, attributes and ancestors say of the rules, which holds for its like among its siblings.
#[derive(Default)]
struct Shortlist {
    /// Weakest first.
    matching: Vec<Match>,
    /// Those that may match, according to the element's position.
    positional: Vec<Match>,
    /// The same, less those that cannot match in the midst of a run of its like. Made when such a one is first met.
    in_a_run: Option<Vec<Match>>,
}

struct Pass<'a> {
    sheets: &'a [&'a Sheet],
    matcher: Matcher<'a>,
    /// For the declarations of the rules that match.
    applying: Allowance,
    /// What each element adds to both allowances.
    income: u64,
    /// The rules that are in play here, with their sheets' numbers: those for everywhere, then those that ancestors bring.
    in_play: Vec<(u16, &'a Buckets)>,
    brought: FxHashSet<Key>,
    lists: FxHashMap<Box<[Match]>, u32>,
    by_node: Vec<u32>,
    keys: Vec<Key>,
    found: Vec<Match>,
}

impl MatchedRules {
    /// Half of an element's steps may be spent early, on what is learnt for all. The rest are kept for it, so that the
    /// end of a document is not left bare.
    pub fn within_limits(document: &Document, sheets: &[&Sheet]) -> Self {
        let elements = document.nodes().filter(|node| node.is_element()).count() as u64;
        Self::find(document, sheets, SPARE_STYLE_STEPS + elements * STYLE_STEPS / 2, STYLE_STEPS / 2)
    }

    /// For our own sheets.
    pub fn unlimited(document: &Document, sheets: &[&Sheet]) -> Self {
        Self::find(document, sheets, u64::MAX, 0)
    }

    /// Weakest first.
    pub fn of(&self, element: Node) -> &[Match] {
        self.by_node.get(element.id().index()).map_or(&[], |list| &self.lists[*list as usize])
    }

    fn find(document: &Document, sheets: &[&Sheet], steps: u64, income: u64) -> Self {
        if sheets.iter().all(|sheet| sheet.rules.is_empty()) {
            return Self::default();
        }
        let mut pass = Pass {
            sheets,
            matcher: Matcher::new(Allowance::new(steps)),
            applying: Allowance::new(steps),
            income,
            in_play: (0..).zip(sheets.iter().map(|sheet| &sheet.index.everywhere)).collect(),
            brought: FxHashSet::default(),
            lists: FxHashMap::from_iter([(Box::default(), 0)]),
            by_node: vec![0; document.node_count()],
            keys: Vec::new(),
            found: Vec::new(),
        };
        pass.visit(document.root(), &mut Vec::new());
        let mut lists = vec![Box::default(); pass.lists.len()];
        for (list, number) in pass.lists {
            lists[number as usize] = list;
        }
        Self {
            lists,
            by_node: pass.by_node,
            is_incomplete: pass.matcher.steps.has_refused() || pass.applying.has_refused(),
        }
    }
}

impl<'a> Pass<'a> {
    /// `shortlists` are those of earlier siblings without attributes, as a chapter's paragraphs mostly are.
    fn visit(&mut self, element: Node<'a>, shortlists: &mut Vec<(&'a str, Shortlist)>) {
        self.matcher.steps.add(self.income);
        self.applying.add(self.income);
        let is_bare = element.attributes().next().is_none();
        match shortlists.iter_mut().find(|(name, _)| is_bare && *name == element.name()) {
            Some((_, shortlist)) if is_in_a_run(element) => {
                let positional = shortlist.in_a_run.get_or_insert_with(|| self.sift(&shortlist.positional, element));
                self.record(element, positional, &shortlist.matching);
            }
            Some((_, shortlist)) => self.record(element, &shortlist.positional, &shortlist.matching),
            None => {
                let shortlist = self.shortlist(element);
                self.record(element, &shortlist.positional, &shortlist.matching);
                if is_bare && shortlists.len() < MOST_SHORTLISTS {
                    shortlists.push((element.name(), shortlist));
                }
            }
        }
        // What is within these is drawn by other means, and is never styled.
        let is_opaque = element.name() == "math" || element.namespace() == Namespace::Svg;
        let mut children = element.children().filter(|child| child.is_element()).peekable();
        if is_opaque || children.peek().is_none() {
            return;
        }
        let in_play = self.in_play.len();
        let brought = self.bring_into_play(element);
        let mut shortlists = Vec::new();
        for child in children {
            self.visit(child, &mut shortlists);
        }
        self.in_play.truncate(in_play);
        for key in brought {
            self.brought.remove(&key);
        }
    }

    /// Adds the rules that are filed under an element's keys, and gives the keys that no ancestor had.
    fn bring_into_play(&mut self, element: Node) -> Vec<Key> {
        let mut brought = Vec::new();
        if self.sheets.iter().all(|sheet| sheet.index.within.is_empty()) {
            return brought;
        }
        element_keys(element, self.sheets.iter().map(|sheet| &sheet.index), &mut self.keys);
        for key in self.keys.iter().filter(|key| !self.brought.contains(key)) {
            let before = self.in_play.len();
            self.in_play.extend(
                (0..).zip(self.sheets).filter_map(|(number, sheet)| Some((number, sheet.index.within.get(key)?))),
            );
            if self.in_play.len() > before {
                brought.push(*key);
            }
        }
        self.brought.extend(&brought);
        brought
    }

    fn shortlist(&mut self, element: Node<'a>) -> Shortlist {
        element_keys(element, self.sheets.iter().map(|sheet| &sheet.index), &mut self.keys);
        let mut candidates = Vec::new();
        for (sheet, buckets) in self.in_play.iter().take_while(|_| self.matcher.steps.take(self.keys.len() as u64)) {
            candidates
                .extend(self.keys.iter().map(|key| (*sheet, buckets.get(*key))).filter(|(_, rules)| !rules.is_empty()));
        }
        // If the steps run out, it is the crowds of rules that go untried.
        candidates.sort_by_key(|(_, rules)| rules.len());
        let mut shortlist = Shortlist::default();
        for (sheet, number) in
            candidates.into_iter().flat_map(|(sheet, rules)| rules.iter().map(move |rule| (sheet, *rule)))
        {
            if !self.matcher.steps.take(1) {
                break;
            }
            let rule = self.rule(sheet, number);
            let found = Match { specificity: rule.selector.specificity(), sheet, rule: number, pseudo: rule.pseudo };
            if rule.reach > Reach::Subject {
                shortlist.positional.push(found);
            } else if self.matcher.matches(&rule.selector, element) {
                shortlist.matching.push(found);
            }
        }
        shortlist.matching.sort_unstable();
        shortlist
    }

    /// Those of `candidates` that may match an element whose neighbours are like this one's.
    fn sift(&mut self, candidates: &[Match], element: Node<'a>) -> Vec<Match> {
        let may_match = |candidate: &Match| {
            let rule = self.rule(candidate.sheet, candidate.rule);
            let is_possible = match rule.reach {
                Reach::Farther => self.matcher.suits_ancestors(&rule.selector, element),
                _ => self.matcher.matches(&rule.selector, element),
            };
            is_possible || self.matcher.steps.is_spent()
        };
        candidates.iter().copied().filter(may_match).collect()
    }

    fn record(&mut self, element: Node<'a>, positional: &[Match], matching: &[Match]) {
        self.found.clear();
        for candidate in positional {
            if !self.matcher.steps.take(1) {
                break;
            }
            let rule = self.rule(candidate.sheet, candidate.rule);
            if self.matcher.matches(&rule.selector, element) && self.applying.take(RULE_STEPS) {
                self.apply(*candidate);
            }
        }
        for found in matching.iter().rev() {
            if !self.applying.take(RULE_STEPS) {
                break;
            }
            self.apply(*found);
        }
        self.found.sort_unstable();
        let next = self.lists.len() as u32;
        let list = self.lists.get(&*self.found).copied().unwrap_or_else(|| {
            self.lists.insert(self.found.as_slice().into(), next);
            next
        });
        self.by_node[element.id().index()] = list;
    }

    fn apply(&mut self, found: Match) {
        if self.applying.take(self.rule(found.sheet, found.rule).declarations.weight) {
            self.found.push(found);
        }
    }

    fn rule(&self, sheet: u16, rule: u32) -> &'a Rule {
        &self.sheets[usize::from(sheet)].rules[rule as usize]
    }
}

/// Whether an element is not the last, and follows one of its own name that has no attributes.
fn is_in_a_run(element: Node) -> bool {
    let is_alike = |before: Node| {
        before.name() == element.name()
            && before.namespace() == element.namespace()
            && before.attributes().next().is_none()
    };
    previous_element(element).is_some_and(is_alike) && next_element(element).is_some()
}
