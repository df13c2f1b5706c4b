//! Books that are one pattern many times over, and a check that their cost grows no faster than they do.
//! The `layout` fuzz target uses this file too.

use std::sync::{Arc, LazyLock};

use octavo_publication::Locator;
use octavo_publication::fixture::Fixture;
use octavo_typeset::{Folio, Fonts, PageSetup, Palette, Side, Typesetter};

const SELECTORS: &[&str] = &[
    "*",
    "p",
    "div",
    "td",
    "li",
    ":root",
    ".c@",
    "#i@",
    "[k='@']",
    "[k^='@']",
    "p:nth-child(@)",
    ":nth-last-of-type(2n)",
    ":has(~ q)",
    ":has(.c@)",
    ":not(h2 ~ *)",
    ":is(.c@, b)",
    ":nth-child(odd of p)",
    ":lang(fr)",
];
const COMBINATORS: &[&str] = &[" ", " > ", " ~ ", " + ", ", "];
const PSEUDO_ELEMENTS: &[&str] = &["", "", "", "::before", "::after", "::first-letter", "::first-line", "::marker"];
const DECLARATIONS: &[&str] = &[
    "--v@: var(--v0) 1px",
    "margin: var(--v@, 1em)",
    "all: inherit",
    "float: left",
    "float: right; width: 1px",
    "clear: both",
    "display: table-cell",
    "display: list-item",
    "display: inline-block",
    "display: flex",
    "display: none",
    "position: absolute; top: @px",
    "counter-increment: n@ m",
    "counter-reset: m",
    "content: counters(m, '.') attr(k)",
    "content: open-quote",
    "font-size: 1%",
    "font-size: 300%",
    "font-family: f@, serif",
    "white-space: pre",
    "break-before: page",
    "break-inside: avoid",
    "border: 1px dotted",
    "background: linear-gradient(red, blue)",
    "opacity: .5",
    "transform: rotate(@deg)",
    "writing-mode: vertical-rl",
    "direction: rtl",
    "height: 0",
    "padding: 9em",
    "word-break: break-all",
    "text-emphasis: dot",
];
const AT_RULES: &[&str] = &["", "", "", "@media (min-width: 1px)", "@supports (color: red)"];
const WRAPPERS: &[[&str; 2]] = &[
    ["", ""],
    ["<p>", "</p>"],
    ["<pre>", "</pre>"],
    ["<table>", "</table>"],
    ["<table><tr>", "</tr></table>"],
    ["<ol reversed=''>", "</ol>"],
    ["<math>", "</math>"],
    ["<ruby>", "</ruby>"],
    ["<div dir='auto'>", "</div>"],
];
const PIECES: &[&str] = &[
    "<p>The lamp was lit.</p>",
    "<p class='c@' id='i@' k='@'>tide</p>",
    "<h2>Dusk</h2>",
    "<div>",
    "</div>",
    "<b>gull</b> ",
    "word",
    "שלום ",
    "\n",
    "<br/>",
    "<li>one</li>",
    "<tr><td rowspan='999' colspan='40'>a</td></tr>",
    "<td>b</td>",
    "<span style='--a: @; float: left'>c</span>",
    "<q>d</q>",
    "<a href='#i@'>[1]</a>",
    "<img src='gone@' alt='e'/>",
    "<rb>f</rb><rt>g</rt>",
    "<mo>(</mo><mfrac><mi>x</mi><mn>2</mn></mfrac>",
    "<style>.c@ { color: red }</style>",
    "<svg xmlns='http://www.w3.org/2000/svg' width='4' height='4'><circle r='@'/></svg>",
];

/// Each `@` that does not start a rule stands for the number of the repeat.
#[derive(Debug)]
pub struct Pattern {
    /// Written once, and then repeated.
    css: String,
    repeated_css: String,
    wrapper: [&'static str; 2],
    repeated_markup: String,
    is_fixed: bool,
}

impl Pattern {
    /// Any bytes make a pattern.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let mut choices = Choices(bytes.iter());
        Self {
            is_fixed: choices.pick(&[false, false, false, true]),
            wrapper: choices.pick(WRAPPERS),
            repeated_markup: choices.several(1, |choices| choices.pick(PIECES).into()),
            css: choices.several(0, Choices::rule),
            repeated_css: choices.several(0, Choices::rule),
        }
    }

    pub fn book(&self, repeats: usize) -> Fixture {
        let repeated = |text: &str, times| (0..times).map(|number: usize| numbered(text, number)).collect::<String>();
        let [open, close] = self.wrapper;
        let layout = if self.is_fixed { "pre-paginated" } else { "reflowable" };
        Fixture::new("Tides")
            .metadata(&format!("<meta property='rendition:layout'>{layout}</meta>"))
            .css(&(repeated(&self.css, 1) + &repeated(&self.repeated_css, repeats)))
            .chapter("Dusk", &format!("{open}{}{close}", repeated(&self.repeated_markup, repeats)))
    }

    /// Panics unless four times the repeats take about four times the memory. Work is counted in bytes allocated.
    pub fn check_growth(&self, repeats: usize) {
        // What the limits on styling leave to any document, however small.
        const SLACK: u64 = 24 << 20;
        read(&self.book(1));
        let [small, large] = [repeats, 4 * repeats].map(|repeats| {
            let book = self.book(repeats);
            allocation_counter::measure(|| read(&book))
        });
        assert!(large.bytes_max <= 6 * small.bytes_max + SLACK, "{small:?}, then {large:?}: {self:?}");
        assert!(large.bytes_total <= 6 * small.bytes_total + 8 * SLACK, "{small:?}, then {large:?}: {self:?}");
    }
}

/// Sets every page on this thread, and draws the first.
pub fn read(book: &Fixture) {
    static FONTS: LazyLock<Arc<Fonts>> = LazyLock::new(|| Arc::new(Fonts::built_in_only()));
    let book = Typesetter::new(Arc::new(book.open()), FONTS.clone(), PageSetup::new(200, 240, 12.0));
    let first = book.page_at(&Locator::start());
    assert_eq!(std::iter::successors(Some(first), |page| book.next(*page)).last(), Some(book.last()));
    book.links(&book.page(first));
    book.render(first, Folio { number: None, side: Side::Right }, Palette { paper: [255; 3], ink: [0; 3] });
}

fn numbered(text: &str, number: usize) -> String {
    let number = number.to_string();
    text.replace('@', &number)
        .replace(&format!("{number}media"), "@media")
        .replace(&format!("{number}supports"), "@supports")
}

struct Choices<'a>(std::slice::Iter<'a, u8>);

impl Choices<'_> {
    fn pick<T: Copy>(&mut self, among: &[T]) -> T {
        among[usize::from(self.0.next().copied().unwrap_or(0)) % among.len()]
    }

    fn several(&mut self, least: usize, mut make: impl FnMut(&mut Self) -> String) -> String {
        (0..least + self.pick(&[0, 1, 2])).map(|_| make(self)).collect()
    }

    fn rule(&mut self) -> String {
        let context = self.several(0, |choices| [choices.pick(SELECTORS), choices.pick(COMBINATORS)].concat());
        let selector = [context.as_str(), self.pick(SELECTORS), self.pick(PSEUDO_ELEMENTS)].concat();
        let declarations = self.several(1, |choices| format!("{};", choices.pick(DECLARATIONS)));
        match self.pick(AT_RULES) {
            "" => format!("{selector} {{ {declarations} }}"),
            condition => format!("{condition} {{ {selector} {{ {declarations} }} }}"),
        }
    }
}
