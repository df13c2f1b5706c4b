//! Parts above one another: fractions, roots, scripts, limits and accents.

use octavo_publication::Node;

use super::font::{FONT, Way};
use super::row::{class_of, core};
use super::symbol::{Class, accent_form};
use super::{Context, Formula, token_text};
use crate::setup::Rect;

/// In ems: the room beside a fraction, and between an accent and its base.
const FRACTION_MARGIN: f32 = 0.1;
const ACCENT_GAP: f32 = 0.07;

/// One of the maths face's measures at a context's size, or one of two for displayed and inline formulas.
macro_rules! measure {
    ($context:expr, $name:ident) => {
        FONT.constant(|all| all.$name()) * $context.size()
    };
    ($context:expr, $display:ident, $inline:ident) => {
        if $context.is_display { measure!($context, $display) } else { measure!($context, $inline) }
    };
}

impl<'a> Context<'a> {
    pub(super) fn fraction(self, over: Node<'a>, under: Node<'a>, thickness: Option<f32>) -> Formula {
        let inner = if self.is_display { Self { is_display: false, ..self } } else { self.smaller() };
        let over = inner.element(over).read_after("");
        let under = inner.element(under).read_after("/");
        let axis = self.axis();
        let thickness = thickness.unwrap_or(measure!(self, fraction_rule_thickness)).clamp(0.0, 0.5);
        let gap =
            measure!(self, fraction_num_display_style_gap_min, fraction_numerator_gap_min).max(0.08) + thickness / 2.0;
        let up = measure!(self, fraction_numerator_display_style_shift_up, fraction_numerator_shift_up);
        let down = measure!(self, fraction_denominator_display_style_shift_down, fraction_denominator_shift_down);
        let up = up.max(axis + gap + over.descent);
        let down = down.max(under.ascent + gap - axis);
        let bar = over.width.max(under.width) + 0.1 * self.size();
        let margin = FRACTION_MARGIN * self.size();
        let mut whole = Formula { width: bar + 2.0 * margin, ..Formula::default() };
        for (part, y) in [(over, -up), (under, down)] {
            let x = margin + (bar - part.width) / 2.0;
            whole.put(part, [x, y]);
        }
        if thickness > 0.0 {
            whole.rule(Rect::new(margin, -axis - thickness / 2.0, bar, thickness));
        }
        whole
    }

    pub(super) fn root(self, base: Formula, degree: Option<Node<'a>>) -> Formula {
        let thickness = measure!(self, radical_rule_thickness);
        let gap = measure!(self, radical_display_style_vertical_gap, radical_vertical_gap).max(0.1 * self.size());
        let sign = self.tall("√", base.height() + gap + thickness);
        let spare = (sign.height() - base.height() - gap - thickness).max(0.0);
        let top = base.ascent + gap + thickness + spare / 2.0;
        let mut whole = Formula::default();
        let mut x = 0.0;
        if let Some(degree) = degree.map(|degree| self.smaller().smaller().element(degree)) {
            x = (degree.width - 0.4 * self.size()).max(0.0);
            let at = [x + 0.5 * self.size() - degree.width, 0.4 * sign.height() - top - degree.descent];
            whole.put(degree, at);
        }
        let start = x + sign.width;
        let y = sign.ascent - top;
        whole.put(sign, [x, y]);
        whole.rule(Rect::new(start, -top, base.width + base.slant, thickness));
        whole.put(base.read_after(""), [start, 0.0]);
        whole
    }

    /// `scripts` are the lower and the upper.
    pub(super) fn scripts(self, base: Node<'a>, scripts: [Option<Node<'a>>; 2]) -> Formula {
        let mut whole = self.element(base);
        // The advance of a large operator takes in its slant, and that of a letter does not.
        if class_of(base) == Class::Large {
            whole.width -= whole.slant;
        }
        let body = [whole.ascent, whole.descent];
        self.attach(&mut whole, body, scripts);
        whole
    }

    pub(super) fn multiscripts(self, base: Node<'a>, scripts: &[Node<'a>]) -> Formula {
        let mut sides = scripts.split(|node| node.name() == "mprescripts");
        let after = sides.next().unwrap_or_default();
        let before = sides.next().unwrap_or_default();
        let base = self.element(base);
        let mut whole = Formula::default();
        let body = [base.ascent, base.descent];
        let attach = |whole: &mut Formula, pairs: &[Node<'a>]| {
            for pair in pairs.chunks(2) {
                self.attach(
                    whole,
                    body,
                    [0, 1].map(|index| pair.get(index).copied().filter(|node| node.name() != "none")),
                );
            }
        };
        attach(&mut whole, before);
        whole.push(base);
        attach(&mut whole, after);
        whole
    }

    /// Adds scripts at the right end, for a base that reaches `body` above and below the baseline.
    fn attach(self, whole: &mut Formula, [ascent, descent]: [f32; 2], [sub, sup]: [Option<Node<'a>>; 2]) {
        let is_prime = sup.is_some_and(|sup| sup.all_text().trim().chars().all(|sign| "'′″‴".contains(sign)));
        let [sub, sup] = [(sub, "_"), (sup, if is_prime { "" } else { "^" })]
            .map(|(script, sign)| Some(self.smaller().element(script?).read_after(sign)));
        let mut down =
            measure!(self, subscript_shift_down).max(descent + measure!(self, subscript_baseline_drop_min) / 2.0);
        let mut up =
            measure!(self, superscript_shift_up).max(ascent - measure!(self, superscript_baseline_drop_max) - 0.1);
        down = down.max(sub.as_ref().map_or(0.0, |sub| sub.ascent - measure!(self, subscript_top_max)));
        up = up.max(sup.as_ref().map_or(0.0, |sup| sup.descent + measure!(self, superscript_bottom_min)));
        // The face draws a prime raised already.
        if is_prime {
            up = (ascent - 0.55 * self.size()).max(0.15 * self.size());
        }
        if let (Some(sub), Some(sup)) = (&sub, &sup) {
            let lack = (measure!(self, sub_superscript_gap_min) - (up - sup.descent + down - sub.ascent)).max(0.0);
            up += lack / 2.0;
            down += lack / 2.0;
        }
        let x = whole.width;
        let slant = std::mem::take(&mut whole.slant);
        for (script, at) in [(sub, [x, down]), (sup, [x + slant, -up])] {
            if let Some(script) = script {
                whole.put(script, at);
            }
        }
        whole.width += measure!(self, space_after_script);
        whole.accent_x = None;
    }

    /// `limits` are the lower and the upper.
    pub(super) fn limits(self, base: Node<'a>, limits: [Option<Node<'a>>; 2]) -> Formula {
        let moves = matches!(class_of(base), Class::Large | Class::Name)
            && core(base).attribute("movablelimits") != Some("false");
        if moves && !self.is_display {
            return self.scripts(base, limits);
        }
        let mut body = self.element(base);
        let [under, over] = limits.map(|limit| {
            let limit = limit?;
            Some(
                self.accent(limit, body.width)
                    .map_or_else(|| (self.smaller().element(limit), false), |accent| (accent, true)),
            )
        });
        let width = [&under, &over].into_iter().flatten().map(|(limit, _)| limit.width).fold(body.width, f32::max);
        if core(base).name() == "mo" && matches!(body.text.chars().next(), Some('←'..='⇿' | '⟵'..='⟿')) {
            body = self.wide(&body.text, width + 0.4 * self.size()).unwrap_or(body);
        }
        let width = width.max(body.width);
        let mut whole = Formula::default();
        let left = (width - body.width) / 2.0;
        let ascent = body.ascent;
        let descent = body.descent;
        let slant = body.slant;
        let accent_x = left + body.accent_x.unwrap_or(body.width / 2.0);
        whole.put(body, [left, 0.0]);
        let gap = |is_accent| if is_accent { ACCENT_GAP * self.size() } else { measure!(self, lower_limit_gap_min) };
        if let Some((limit, is_accent)) = under {
            let at = [(width - limit.width) / 2.0, descent + gap(is_accent) + limit.ascent];
            whole.put(if is_accent { limit } else { limit.read_after("_") }, at);
        }
        if let Some((limit, is_accent)) = over {
            let middle = if is_accent && limit.width < width { accent_x } else { width / 2.0 };
            let at = [middle - limit.width / 2.0, -ascent - gap(is_accent) - limit.descent];
            whole.put(if is_accent { limit } else { limit.read_after("^") }, at);
        }
        Formula { slant: if moves { 0.0 } else { slant }, ..whole }
    }

    /// A bar, hat, arrow or brace for a base that is `width` wide, if that is what `node` is.
    fn accent(self, node: Node, width: f32) -> Option<Formula> {
        let text = Some(core(node)).filter(|core| core.name() == "mo").map(token_text)?;
        let text = Some(text)
            .filter(|_| node.descendants().filter(|part| part.is_element() && part.name() != "mrow").count() == 1)?;
        let sign = text.chars().next().filter(|sign| text.len() == sign.len_utf8())?;
        if matches!(sign, '¯' | '‾' | '_' | '―' | '−' | '\u{304}' | '\u{305}' | '\u{332}') {
            let mut bar = Formula { text, ..Formula::default() };
            bar.rule(Rect::new(0.0, -0.04 * self.size() - 0.03, width, 0.04 * self.size()));
            return Some(bar);
        }
        let is_accent = "^ˆ~˜ˇ˘´`¨.˙˚←→↔⏞⏟⏜⏝⎴⎵︷︸".contains(sign)
            || matches!(sign, '\u{300}'..='\u{36f}' | '\u{20d0}'..='\u{20ef}');
        let form = match sign {
            '︷' => '⏞',
            '︸' => '⏟',
            sign => accent_form(sign),
        };
        let cover = if matches!(form, '\u{23b4}'..='\u{23df}') { 1.0 } else { 0.8 };
        Some(Formula { text, ..self.wide(&form.to_string(), cover * width).filter(|_| is_accent)? })
    }

    fn wide(self, text: &str, width: f32) -> Option<Formula> {
        let sign = FONT.stretched(FONT.find(text.chars().next()?)?, self.size(), width, Way::Across);
        Some(Formula { text: text.into(), ..sign })
    }
}
