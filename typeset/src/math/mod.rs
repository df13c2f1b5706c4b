//! Presentation MathML to boxes of glyphs and rules, by the rules of TeX and the measures in the maths face.

mod font;
mod formula;
mod row;
mod stack;
mod symbol;
mod table;

use octavo_publication::Node;

use font::FONT;
pub(crate) use formula::Formula;
use formula::Mark;
use symbol::{Class, operator_form, styled};

use crate::css::{Length, Units, tokenize};
use crate::fonts::{FontSpec, Fonts, Language};
use crate::setup::Rect;

/// The sizes of a formula, its scripts, and theirs.
const SIZES: [f32; 3] = [1.0, 0.72, 0.58];
/// No space is wider, in ems.
const WIDEST_SPACE: f32 = 20.0;
/// In ems.
const SHORTEST_PIECE: f32 = 2.0;

/// What an element's layout depends on.
#[derive(Clone, Copy)]
struct Context<'a> {
    fonts: &'a Fonts,
    language: Language,
    /// An index into `SIZES`.
    level: usize,
    is_display: bool,
    variant: Option<&'a str>,
}

/// A formula's rows, which is one unless it is a displayed table. A line may break between the pieces of a row.
/// `room` is the measure in ems.
pub(crate) fn set<'a>(math: Node<'a>, room: f32, fonts: &'a Fonts, language: Language) -> Vec<Vec<Formula>> {
    let is_display = math.attribute("display") == Some("block");
    let mut context = Context { fonts, language, level: 0, is_display, variant: None }.within(math);
    let mut outer = math;
    loop {
        let mut children = parts(outer);
        match (children.next(), children.next()) {
            (Some(only), None) if matches!(only.name(), "mrow" | "mstyle" | "semantics") => {
                context = context.within(only);
                outer = only;
            }
            (Some(table), None) if table.name() == "mtable" => return context.table_rows(table, room),
            _ => return vec![gather(context.pieces(parts(outer)))],
        }
    }
}

/// Joins short pieces to their neighbours, so that no line starts or ends with a scrap of a formula.
fn gather(pieces: Vec<Formula>) -> Vec<Formula> {
    let mut rest = pieces.iter().map(|piece| piece.width).sum::<f32>();
    let mut gathered = Vec::<Formula>::new();
    for piece in pieces {
        let width = piece.width;
        match gathered.last_mut() {
            Some(last) if last.width.min(rest) < SHORTEST_PIECE => last.push(piece),
            _ => gathered.push(piece),
        }
        rest -= width;
    }
    for piece in &mut gathered {
        piece.width += std::mem::take(&mut piece.slant);
    }
    gathered
}

/// The children that are shown.
fn parts(node: Node) -> impl Iterator<Item = Node> + Clone {
    let is_shown = |child: &Node| child.text().is_none_or(|text| !text.trim_ascii().is_empty());
    node.children().filter(is_shown).take(if matches!(node.name(), "semantics" | "maction") { 1 } else { usize::MAX })
}

/// A token's text, with white space collapsed.
fn token_text(token: Node) -> String {
    let text = token.all_text().split_ascii_whitespace().collect::<Vec<_>>().join(" ");
    if token.name() == "mo" { text.chars().map(operator_form).collect() } else { text }
}

impl<'a> Context<'a> {
    fn element(self, node: Node<'a>) -> Formula {
        let context = self.within(node);
        let mut children = parts(node);
        match (node.name(), [(); 4].map(|()| children.next())) {
            _ if !node.is_element() => context.letters(&token_text(node), None),
            ("mi", _) => {
                let text = token_text(node);
                context.letters(&text, context.variant.or((text.chars().count() == 1).then_some("italic")))
            }
            ("mo", _) => context.operator(&token_text(node)),
            ("mn" | "mtext", _) => context.letters(&token_text(node), context.variant),
            ("ms", _) => context.letters(&format!("“{}”", token_text(node)), context.variant),
            ("mspace", _) => Formula { width: context.length(node, "width").unwrap_or(0.0), ..Formula::default() },
            ("mfrac", [Some(over), Some(under), None, _]) => {
                context.fraction(over, under, context.length(node, "linethickness"))
            }
            ("msqrt", _) => context.root(context.row(parts(node)), None),
            ("mroot", [Some(base), degree @ Some(_), None, _]) => context.root(context.element(base), degree),
            ("msub", [Some(base), sub @ Some(_), None, _]) => context.scripts(base, [sub, None]),
            ("msup", [Some(base), sup @ Some(_), None, _]) => context.scripts(base, [None, sup]),
            ("msubsup", [Some(base), sub, sup, None]) => context.scripts(base, [sub, sup]),
            ("munder", [Some(base), under @ Some(_), None, _]) => context.limits(base, [under, None]),
            ("mover", [Some(base), over @ Some(_), None, _]) => context.limits(base, [None, over]),
            ("munderover", [Some(base), under, over, None]) => context.limits(base, [under, over]),
            ("mmultiscripts", [Some(base), ..]) => context.multiscripts(base, &parts(node).skip(1).collect::<Vec<_>>()),
            ("mtable", _) => context.table(node),
            ("mfenced", _) => context.fenced(node),
            ("menclose", _) => context.enclosed(node),
            ("mphantom", _) => Formula { marks: Vec::new(), text: String::new(), ..context.row(parts(node)) },
            ("annotation" | "annotation-xml", _) => Formula::default(),
            _ => context.row(parts(node)),
        }
    }

    /// The context that an element's attributes make.
    fn within(mut self, node: Node<'a>) -> Self {
        for attribute in node.attributes() {
            match (attribute.name, attribute.value.trim()) {
                ("mathvariant", variant) => self.variant = Some(variant),
                ("displaystyle", value) => self.is_display = value == "true",
                ("scriptlevel", value) => {
                    let from = if value.starts_with(['+', '-']) { self.level } else { 0 };
                    self.level = from.saturating_add_signed(value.parse().unwrap_or(0)).min(SIZES.len() - 1);
                }
                _ => {}
            }
        }
        self
    }

    fn size(self) -> f32 {
        SIZES[self.level]
    }

    fn smaller(self) -> Self {
        Self { level: (self.level + 1).min(SIZES.len() - 1), is_display: false, ..self }
    }

    /// The height that fractions, operators and tables are centred on.
    fn axis(self) -> f32 {
        FONT.constant(|all| all.axis_height()) * self.size()
    }

    fn length(self, node: Node, attribute: &str) -> Option<f32> {
        let units = Units { px: 1.0 / 16.0, em: self.size(), rem: 1.0, width: 0.0, height: 0.0 };
        Some(Length::parse(tokenize(node.attribute(attribute)?).first()?, &units)?.pixels.clamp(-1.0, WIDEST_SPACE))
    }

    fn letters(self, text: &str, variant: Option<&str>) -> Formula {
        let mut word = Formula::default();
        // Unicode has invisible operators, such as that of applying a function.
        for character in text.chars().filter(|character| !matches!(character, '\u{2061}'..='\u{2064}' | '\u{200b}')) {
            let form =
                if character == '\u{a0}' { ' ' } else { variant.map_or(character, |name| styled(character, name)) };
            let id = FONT.find(form).or_else(|| FONT.find(character));
            word.push(id.map_or_else(|| self.foreign(character), |id| FONT.glyph(id, self.size())));
            word.text.push(character);
        }
        word
    }

    fn foreign(self, character: char) -> Formula {
        let face = self.fonts.fallback(character, &FontSpec::new(self.language));
        let id = face.as_ref().and_then(|face| face.nominal(character)).unwrap_or(0);
        let measure = |font: swash::FontRef| font.glyph_metrics(&[]).scale(1.0).advance_width(id);
        let size = self.size();
        let advance = size * face.as_ref().and_then(|face| face.with_swash(measure)).unwrap_or(0.5).clamp(0.0, 4.0);
        let marks = vec![Mark::Glyph { face, id, at: [0.0; 2], size, advance }];
        Formula { width: advance, ascent: 0.8 * size, descent: 0.2 * size, marks, ..Formula::default() }
    }

    fn operator(self, text: &str) -> Formula {
        match Class::of_operator(text) {
            Class::Large => self.tall(text, if self.is_display { 1.3 * self.size() } else { 0.0 }),
            _ => self.letters(text, self.variant),
        }
    }

    /// A sign that is at least `height` tall if it can be, centred on the axis.
    fn tall(self, text: &str, height: f32) -> Formula {
        let mut characters = text.chars();
        match (characters.next().and_then(|sign| FONT.find(sign)), characters.next()) {
            (Some(id), None) => {
                let sign = FONT.stretched(id, self.size(), height, font::Way::Down);
                Formula { text: text.into(), ..sign.centred_on(self.axis()) }
            }
            _ => self.letters(text, None),
        }
    }

    fn enclosed(self, node: Node<'a>) -> Formula {
        let inner = self.row(parts(node));
        let notation = node.attribute("notation").unwrap_or("longdiv");
        if notation.contains("radical") {
            return self.root(inner, None);
        }
        let gap = 0.2 * self.size();
        let thickness = 0.04 * self.size();
        let all = Rect::new(0.0, -inner.ascent - gap, inner.width + 2.0 * gap, inner.height() + 2.0 * gap);
        let rules = [
            ("top box roundedbox circle longdiv actuarial", Rect { height: thickness, ..all }),
            ("bottom box roundedbox circle madruwb", Rect { y: all.bottom() - thickness, height: thickness, ..all }),
            ("left box roundedbox circle longdiv", Rect { width: thickness, ..all }),
            (
                "right box roundedbox circle actuarial madruwb",
                Rect { x: all.right() - thickness, width: thickness, ..all },
            ),
            (
                "horizontalstrike updiagonalstrike downdiagonalstrike",
                Rect { y: -self.axis(), height: thickness, ..all },
            ),
        ];
        let mut whole = Formula { width: all.width, ..Formula::default() };
        whole.put(inner, [gap, 0.0]);
        for (names, rect) in rules {
            if notation.split_whitespace().any(|word| names.split(' ').any(|name| name == word)) {
                whole.rule(rect);
            }
        }
        whole
    }
}
