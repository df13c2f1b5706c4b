//! Lengths, percentages and `calc()`.

use super::Token;

/// No length is longer, so that sums of them stay finite and precise.
const LONGEST: f32 = 1e5;

/// Device pixels plus a share of the containing block.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Length {
    pub pixels: f32,
    pub share: f32,
}

/// What each relative unit is worth, in device pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Units {
    pub px: f32,
    pub em: f32,
    pub rem: f32,
    /// The text block, which is the viewport.
    pub width: f32,
    pub height: f32,
}

impl Units {
    /// For values whose lengths the cascade has turned into pixels.
    pub const MEASURED: Self = Self { px: 1.0, em: 16.0, rem: 16.0, width: 0.0, height: 0.0 };
}

impl Length {
    pub const ZERO: Self = Self::pixels(0.0);

    pub const fn pixels(pixels: f32) -> Self {
        Self { pixels, share: 0.0 }
    }

    pub fn of(self, whole: f32) -> f32 {
        self.pixels + self.share * whole
    }

    pub fn parse(token: &Token, units: &Units) -> Option<Self> {
        let length = match evaluate(token, units)? {
            Term::Length(length) => length,
            Term::Number(0.0) => Self::ZERO,
            Term::Number(_) => return None,
        };
        let bounded = Self { pixels: length.pixels.clamp(-LONGEST, LONGEST), share: length.share.clamp(-100.0, 100.0) };
        bounded.of(1.0).is_finite().then_some(bounded)
    }

    pub fn times(self, factor: f32) -> Self {
        Self { pixels: self.pixels * factor, share: self.share * factor }
    }
}

#[derive(Clone, Copy)]
enum Term {
    Number(f32),
    Length(Length),
}

fn evaluate(token: &Token, units: &Units) -> Option<Term> {
    Some(match token {
        Token::Number(number) => Term::Number(*number),
        Token::Percent(share) => Term::Length(Length { pixels: 0.0, share: *share }),
        Token::Dimension(number, unit) => Term::Length(Length::pixels(number * unit_size(unit, units)?)),
        Token::Function(name, arguments) if matches!(&**name, "" | "calc" | "-webkit-calc") => sum(arguments, units)?,
        Token::Function(name, arguments) => Term::Length(compare(name, arguments, units)?),
        _ => return None,
    })
}

fn unit_size(unit: &str, units: &Units) -> Option<f32> {
    Some(match unit {
        "em" | "ic" => units.em,
        "rem" => units.rem,
        "ex" => units.em * 0.45,
        "ch" => units.em * 0.5,
        "lh" => units.em * 1.35,
        "px" => units.px,
        "pt" => units.px * 96.0 / 72.0,
        "pc" => units.px * 16.0,
        "in" => units.px * 96.0,
        "cm" => units.px * 96.0 / 2.54,
        "mm" => units.px * 96.0 / 25.4,
        "q" => units.px * 96.0 / 101.6,
        "vw" => units.width / 100.0,
        "vh" => units.height / 100.0,
        "vmin" => units.width.min(units.height) / 100.0,
        "vmax" => units.width.max(units.height) / 100.0,
        _ => return None,
    })
}

fn sum(tokens: &[Token], units: &Units) -> Option<Term> {
    let is_sign = |token: &Token| matches!(token, Token::Delim('+' | '-'));
    let mut products = tokens.split(is_sign).map(|tokens| product(tokens, units));
    let mut total = products.next()??;
    for (sign, term) in tokens.iter().filter(|token| is_sign(token)).zip(products) {
        let sign = if *sign == Token::Delim('-') { -1.0 } else { 1.0 };
        total = match (total, term?) {
            (Term::Number(a), Term::Number(b)) => Term::Number(a + sign * b),
            (Term::Length(a), Term::Length(b)) => {
                Term::Length(Length { pixels: a.pixels + sign * b.pixels, share: a.share + sign * b.share })
            }
            _ => return None,
        };
    }
    Some(total)
}

fn product(tokens: &[Token], units: &Units) -> Option<Term> {
    let (first, rest) = tokens.split_first()?;
    rest.chunks(2).try_fold(evaluate(first, units)?, |left, pair| {
        let [Token::Delim(operator), right] = pair else { return None };
        Some(match (left, operator, evaluate(right, units)?) {
            (Term::Number(a), '*', Term::Number(b)) => Term::Number(a * b),
            (Term::Number(a), '/', Term::Number(b)) => Term::Number(a / b),
            (Term::Length(a), '*', Term::Number(b)) | (Term::Number(b), '*', Term::Length(a)) => {
                Term::Length(a.times(b))
            }
            (Term::Length(a), '/', Term::Number(b)) => Term::Length(a.times(1.0 / b)),
            _ => return None,
        })
    })
}

/// `min()`, `max()` and `clamp()`. Percentages are compared as shares of the text block's width.
fn compare(name: &str, arguments: &[Token], units: &Units) -> Option<Length> {
    let length = |tokens| match sum(tokens, units)? {
        Term::Length(length) => Some(length),
        Term::Number(_) => None,
    };
    let mut lengths = arguments.split(Token::is_comma).map(length).collect::<Option<Vec<_>>>()?;
    lengths.sort_by(|a, b| a.of(units.width).total_cmp(&b.of(units.width)));
    match (name, &*lengths) {
        ("min", [chosen, ..]) | ("max", [.., chosen]) | ("clamp", [_, chosen, _]) => Some(*chosen),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::css::tokenize;

    fn pixels(text: &str) -> Option<f32> {
        let units = Units { px: 2.0, em: 20.0, rem: 32.0, width: 500.0, height: 800.0 };
        Length::parse(&tokenize(text)[0], &units).map(|length| length.of(200.0))
    }

    #[test]
    fn calc_follows_precedence_and_mixes_units() {
        assert_eq!(pixels("calc(50% - 2 * (1em + 5px) / 4)"), Some(85.0));
        assert_eq!(pixels("clamp(1em, 1rem, 10vh)"), Some(32.0));
    }

    #[test]
    fn nonsense_is_no_length() {
        for text in ["3", "calc(1em * 1em)", "calc(0px / 0)", "calc(1em +)", "2furlongs"] {
            assert_eq!(pixels(text), None, "{text}");
        }
    }
}
