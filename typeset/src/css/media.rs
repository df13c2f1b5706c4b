//! Media queries. The medium is a light screen the size of the text block, whatever the theme, so that
//! changing the theme never moves a page break.

use super::{Length, Token, Units};

/// The text block in CSS pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Viewport {
    pub width: f32,
    pub height: f32,
}

impl Viewport {
    pub fn matches(&self, queries: &[Token]) -> bool {
        let test = |token: &Token| match token {
            Token::Ident(medium) => matches!(&**medium, "all" | "screen"),
            Token::Function(_, feature) => self.has(feature),
            _ => false,
        };
        queries.split(Token::is_comma).any(|query| condition(query, &test))
    }

    fn has(&self, feature: &[Token]) -> bool {
        let units = Units { px: 1.0, em: 16.0, rem: 16.0, width: self.width, height: self.height };
        let number = |tokens: &[Token]| match tokens {
            [Token::Number(a), Token::Delim('/'), Token::Number(b)] => Some(a / b),
            [Token::Number(number)] => Some(*number),
            [token] => Length::parse(token, &units).map(|length| length.pixels),
            _ => None,
        };
        let [Token::Ident(name), rest @ ..] = feature else { return false };
        let bare = name.trim_start_matches("min-").trim_start_matches("max-").trim_start_matches("device-");
        let actual = match (bare, rest) {
            ("width", _) => self.width,
            ("height", _) => self.height,
            ("aspect-ratio", _) => self.width / self.height,
            ("color", _) => 8.0,
            ("orientation", [_, Token::Ident(way)]) => return (&**way == "portrait") == (self.height >= self.width),
            ("prefers-color-scheme", [_, Token::Ident(scheme)]) => return &**scheme == "light",
            _ => return false,
        };
        match rest {
            [] => true,
            [Token::Delim(':'), value @ ..] if name.starts_with("min-") => number(value).is_some_and(|n| actual >= n),
            [Token::Delim(':'), value @ ..] if name.starts_with("max-") => number(value).is_some_and(|n| actual <= n),
            [Token::Delim(':' | '='), value @ ..] => number(value) == Some(actual),
            [Token::Delim('<'), Token::Delim('='), value @ ..] => number(value).is_some_and(|n| actual <= n),
            [Token::Delim('>'), Token::Delim('='), value @ ..] => number(value).is_some_and(|n| actual >= n),
            [Token::Delim('<'), value @ ..] => number(value).is_some_and(|n| actual < n),
            [Token::Delim('>'), value @ ..] => number(value).is_some_and(|n| actual > n),
            _ => false,
        }
    }
}

/// Evaluates the `not`, `and`, `or` and brackets that `@media` and `@supports` share.
pub(super) fn condition(tokens: &[Token], test: &dyn Fn(&Token) -> bool) -> bool {
    let is = |token: &Token, word| token.ident() == Some(word);
    let negated = tokens.first().is_some_and(|token| is(token, "not"));
    let holds = |token: &Token| match token {
        Token::Ident(word) if matches!(&**word, "and" | "only" | "not") => true,
        Token::Function(_, inner)
            if inner.first().is_some_and(|t| is(t, "not") || matches!(t, Token::Function(..))) =>
        {
            condition(inner, test)
        }
        _ => test(token),
    };
    negated != tokens.split(|token| is(token, "or")).any(|terms| terms.iter().all(holds))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::css::tokenize;

    #[test]
    fn queries_see_a_portrait_screen() {
        let holds = |query| Viewport { width: 430.0, height: 670.0 }.matches(&tokenize(query));
        for query in
            ["", "print, screen", "only screen and (min-width: 20em)", "not print", "(400px) or (width < 500px)"]
        {
            assert!(holds(query), "{query}");
        }
        for query in
            ["amzn-kf8", "(max-width: 400px)", "all and (orientation: landscape)", "(prefers-color-scheme: dark)"]
        {
            assert!(!holds(query), "{query}");
        }
    }
}
